//! The generators of the seeded examples. Each gives point `i` of a scene.

use std::f64::consts::TAU;

use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;
use rand_pcg::Pcg32;

use crate::scene::Point;

/// A seeded source of noise.
pub(super) struct Dice {
    generator: Pcg32,
    noise: f64,
}

impl Dice {
    pub fn new(seed: u32, noise: f64) -> Self {
        Self { generator: Pcg32::seed_from_u64(seed.into()), noise }
    }

    /// Noise that no training seed gives, since those have only 32 bits.
    pub fn for_testing(seed: u32, noise: f64) -> Self {
        Self { generator: Pcg32::seed_from_u64(1 << 32 | u64::from(seed)), noise }
    }

    fn within(&mut self, reach: f64) -> f64 {
        reach * (2.0 * self.generator.random::<f64>() - 1.0)
    }

    fn jitter(&mut self) -> f64 {
        self.noise * self.generator.sample::<f64, _>(StandardNormal)
    }
}

/// Three decimals keep links short and let a reader retype a scene.
fn point(x: f64, y: f64, class: usize) -> Point {
    let [x, y] = [x, y].map(|value| (value * 1000.0).round() / 1000.0 + 0.0);
    Point { x, y, class }
}

/// A point at `across` on the tilted axis that the classes are ordered along.
fn tilted(across: f64, along: f64, class: usize) -> Point {
    point(0.92 * across - 0.39 * along, 0.39 * across + 0.92 * along, class)
}

pub(super) fn bands(dice: &mut Dice, index: usize, classes: usize) -> Point {
    let class = index % classes;
    tilted(1.6 * (class as f64 - (classes - 1) as f64 / 2.0) + dice.jitter(), dice.within(1.9), class)
}

pub(super) fn far_apart(dice: &mut Dice, index: usize, _: usize) -> Point {
    let outward = 0.7 + 2.0 * dice.jitter().abs();
    tilted(if index.is_multiple_of(2) { -outward } else { outward }, dice.within(1.9), index % 2)
}

pub(super) fn outlier(dice: &mut Dice, index: usize, classes: usize) -> Point {
    if index == 0 { tilted(0.75, 1.3, 0) } else { far_apart(dice, index, classes) }
}

pub(super) fn rings(dice: &mut Dice, index: usize, classes: usize) -> Point {
    let (class, angle) = (index % classes, dice.within(TAU / 2.0));
    let radius = 0.45 + 1.05 * class as f64 + dice.jitter();
    point(radius * angle.cos(), radius * angle.sin(), class)
}

pub(super) fn arches(dice: &mut Dice, index: usize, classes: usize) -> Point {
    let (class, x) = (index % classes, dice.within(2.8));
    point(x, 1.3 * class as f64 - 0.5 - 0.25 * x * x + dice.jitter(), class)
}

/// A small middle class that runs across the others, so that each of its thresholds is pushed past the other.
pub(super) fn thin_middle(dice: &mut Dice, index: usize, _: usize) -> Point {
    let (class, across) = match index % 9 {
        4 => (1, 0.0),
        turn if turn < 4 => (0, -0.9),
        _ => (2, 0.9),
    };
    tilted(across + dice.jitter(), dice.within(1.9), class)
}

/// Three strips around a corner: each two are separable, but not all by parallel lines.
pub(super) fn fan(dice: &mut Dice, index: usize, classes: usize) -> Point {
    let (class, radius) = (index % classes, 2.6 + dice.within(1.7));
    let angle = 2.45 - 0.88 * class as f64 + dice.jitter();
    point(radius * angle.cos(), radius * angle.sin() - 2.2, class)
}

/// Two classes on either side of a wave, with noise that carries some points across it.
pub(super) fn wave(dice: &mut Dice, index: usize, _: usize) -> Point {
    let (class, x) = (index % 2, dice.within(3.6));
    let depth = 0.9 + dice.within(0.9) + dice.jitter();
    point(x, 0.9 * (1.2 * x).sin() + if class == 0 { -depth } else { depth }, class)
}

/// Narrow bands for many classes, further apart the higher they are.
pub(super) fn steps(dice: &mut Dice, index: usize, classes: usize) -> Point {
    let class = index % classes;
    let rank = class as f64;
    tilted(0.5 * rank + 0.09 * rank * rank - 3.6 + dice.jitter(), dice.within(2.2), class)
}

/// A narrow band between two wide ones, with a fifth of the points.
pub(super) fn sandwich(dice: &mut Dice, index: usize, _: usize) -> Point {
    let class = [0, 2, 1, 0, 2][index % 5];
    let depth = 1.6 + dice.within(1.3);
    let across = [-depth, dice.within(0.4), depth][class];
    tilted(across + dice.jitter(), dice.within(1.9), class)
}

/// Clusters on a circle, so that no direction puts them in order.
pub(super) fn clusters(dice: &mut Dice, index: usize, classes: usize) -> Point {
    let class = index % classes;
    let angle = TAU * (0.625 - class as f64 / classes as f64);
    point(1.9 * angle.cos() + dice.jitter(), 1.9 * angle.sin() + dice.jitter(), class)
}

/// One point in ten belongs to the upper class, which overlaps the lower.
pub(super) fn rare(dice: &mut Dice, index: usize, _: usize) -> Point {
    let class = usize::from(index % 10 == 9);
    tilted(1.6 * class as f64 - 0.5 + dice.jitter(), dice.within(1.9), class)
}

/// Four clusters, of which opposite ones share a class.
pub(super) fn xor(dice: &mut Dice, index: usize, _: usize) -> Point {
    let [x, y] = [[-1.4, 1.4], [1.4, 1.4], [1.4, -1.4], [-1.4, -1.4]][index % 4];
    point(x + dice.jitter(), y + dice.jitter(), index % 2)
}

/// Two half circles, each with an end in the other's hollow.
pub(super) fn moons(dice: &mut Dice, index: usize, _: usize) -> Point {
    let (class, angle) = (index % 2, TAU / 2.0 * evenly(index / 2));
    let side = if class == 0 { -1.0 } else { 1.0 };
    point(side * (1.8 * angle.cos() - 0.9) + dice.jitter(), side * (1.8 * angle.sin() - 0.45) + dice.jitter(), class)
}

/// Two arms that wind round each other, a turn and a quarter each.
pub(super) fn spiral(dice: &mut Dice, index: usize, _: usize) -> Point {
    // The root spaces the points evenly along an arm.
    let (class, along) = (index % 2, (0.015 + 0.985 * evenly(index / 2)).sqrt());
    let (radius, angle) = (3.0 * along, TAU * (1.25 * along + class as f64 / 2.0));
    point(radius * angle.cos() + dice.jitter(), radius * angle.sin() + dice.jitter(), class)
}

/// Shares from 0 to 1 that leave no gap, however many are taken.
fn evenly(index: usize) -> f64 {
    (index as f64 * std::f64::consts::GOLDEN_RATIO).fract()
}
