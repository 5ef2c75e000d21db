//! What lies under the points: class regions, margins, thresholds, slabs and ghosts.

use super::field::{Contour, Field};
use super::geometry::{Pixel, between, distance};
use super::labels::threshold_name;
use super::marks::Marks;
use super::paint::{Paint, Stroke, mix};
use super::picture::{Layer, Look};
use crate::order::sort_by;
use crate::svm::Classifier;

/// How much of its class's colour a region takes.
const TINT: f64 = 0.13;
/// The same inside a margin: pale where margins are streets between the regions, and nearly as strong where they are
/// all that there is to see.
const MARGIN_TINTS: [f64; 2] = [0.035, 0.11];
/// The same when shaded by score: on a threshold, and furthest from any.
const SHADED_TINTS: [f64; 2] = [0.08, 0.40];
/// The shading has about this many steps over the points' scores.
const SHADES: f64 = 12.0;
/// An interval's opacity, and the share of the plot beyond which it thins, so that it never greys the regions out.
const INTERVAL: (f64, f64) = (0.11, 0.12);

pub(super) fn outline(paint: &mut dyn Paint, contour: &Contour, stroke: Stroke) {
    contour.lines().for_each(|line| paint.line(&line, stroke));
}

/// How far a score is from the nearest threshold, in margins.
fn depth(model: &Classifier, score: f64) -> f64 {
    model.thresholds.iter().map(|b| (score - b.value).abs()).fold(f64::INFINITY, f64::min)
}

/// Paints from the lowest scores up, each range over the last, so that no seam shows between them.
pub(super) fn regions(paint: &mut dyn Paint, model: &Classifier, field: &Field, look: &Look) {
    let (theme, reach) = (&look.theme, f64::from(look.has(Layer::Margins)));
    let is_in_margin = |score: f64| depth(model, score) < reach;
    let mut levels: Vec<f64> =
        model.thresholds.iter().flat_map(|b| [b.value - reach, b.value, b.value + reach]).collect();
    let shades = look.has(Layer::Shading).then(|| Shades::of(model));
    levels.extend(shades.iter().flat_map(|shades| shades.levels(model)));
    sort_by(&mut levels, f64::total_cmp);
    levels.dedup();
    let margin_tint = MARGIN_TINTS[0] + (MARGIN_TINTS[1] - MARGIN_TINTS[0]) * field.share(&is_in_margin).powi(2);
    let colour_at = |score: f64| {
        let tint = match &shades {
            Some(shades) => shades.tint(depth(model, score)),
            None if !look.has(Layer::Regions) => {
                return mix(theme.paper, theme.ink, 0.05 * f64::from(is_in_margin(score)));
            }
            None if is_in_margin(score) => margin_tint,
            None => TINT,
        };
        mix(theme.paper, theme.class(model.class_for(score)), tint)
    };
    if model.is_flat() && model.function.weights().is_some() {
        return paint.background(colour_at(model.scores[0]));
    }
    let beyond = shades.as_ref().map_or(1.0, |shades| shades.step / 2.0);
    paint.background(colour_at(levels[0] - beyond));
    for (index, &level) in levels.iter().enumerate() {
        let inside = levels.get(index + 1).map_or(level + beyond, |next| (level + next) / 2.0);
        paint.fill(&field.contour(level).region(), colour_at(inside), 1.0);
    }
}

/// Steps of colour that deepen with the distance from the nearest threshold, as far as the points' scores go.
struct Shades {
    /// A whole number of steps make a margin, or a whole number of margins a step.
    step: f64,
    range: [f64; 2],
    deepest: f64,
}

impl Shades {
    fn of(model: &Classifier) -> Self {
        let range = score_range(model, model.scores.iter().copied());
        // `exp2` and `log2` would add 4 kB of tables to the embed.
        let step = 2_f64.powi((((range[1] - range[0]) / SHADES).log10() * std::f64::consts::LOG2_10).round() as i32);
        let middles = model.thresholds.windows(2).map(|pair| (pair[0].value + pair[1].value) / 2.0);
        let deepest = range.into_iter().chain(middles).map(|score| depth(model, score)).fold(1.0, f64::max);
        Self { step, range, deepest }
    }

    /// The scores that are a whole number of steps from their nearest threshold.
    fn levels(&self, model: &Classifier) -> Vec<f64> {
        let mut levels = Vec::new();
        for (b, side) in model.thresholds.iter().flat_map(|b| [(b.value, -1.0), (b.value, 1.0)]) {
            let is_own = |&away: &f64| {
                let level = b + side * away;
                (self.range[0]..=self.range[1]).contains(&level) && depth(model, level) > away - self.step / 2.0
            };
            let distances = (1..=2 * SHADES as u32).map(|steps| f64::from(steps) * self.step).take_while(is_own);
            levels.extend(distances.map(|away| b + side * away));
        }
        levels
    }

    fn tint(&self, depth: f64) -> f64 {
        SHADED_TINTS[0] + (SHADED_TINTS[1] - SHADED_TINTS[0]) * (depth / self.deepest).min(1.0)
    }
}

/// The lowest and the highest of some scores and of the margins.
pub(super) fn score_range(model: &Classifier, scores: impl Iterator<Item = f64>) -> [f64; 2] {
    let margins = model.thresholds.iter().flat_map(|b| [b.value - 1.0, b.value + 1.0]);
    scores.chain(margins).fold([f64::MAX, f64::MIN], |[low, high], score| [low.min(score), high.max(score)])
}

fn intervals(paint: &mut dyn Paint, model: &Classifier, field: &Field, marks: Marks) {
    let wide = || model.thresholds.iter().filter(|b| b.is_interval());
    let covered: f64 = wide().map(|b| field.share(&|score| (b.low..b.high).contains(&score))).sum();
    let strength = (INTERVAL.1 / covered).min(1.0);
    for b in wide() {
        let ends = [b.low, b.high].map(|level| field.contour(level));
        paint.fill(&ends[0].band_up_to(&ends[1]), marks.theme.ink, INTERVAL.0 * strength);
        // Its ends take over as its body fades.
        if strength < 1.0 {
            ends.iter()
                .for_each(|end| outline(paint, end, marks.stroke(marks.theme.ink, 3.0).faded(0.16 * (1.0 - strength))));
        }
    }
}

pub(super) fn thresholds(paint: &mut dyn Paint, model: &Classifier, field: &Field, look: &Look, marks: Marks) {
    if look.has(Layer::Intervals) {
        intervals(paint, model, field, marks);
    }
    for b in &model.thresholds {
        if look.has(Layer::Margins) {
            [-1.0, 1.0].into_iter().for_each(|side| outline(paint, &field.contour(b.value + side), marks.margin()));
        }
        if look.has(Layer::Thresholds) {
            outline(paint, &field.contour(b.value), marks.threshold());
        }
    }
}

/// Names each threshold on its line, near the top, clear of `obstacles` and of the other names, which join them.
pub(super) fn threshold_names(
    paint: &mut dyn Paint,
    model: &Classifier,
    field: &Field,
    marks: Marks,
    obstacles: &mut Vec<Pixel>,
) {
    let ([width, height], room) = (paint.size(), 26.0 * marks.zoom);
    for (index, b) in model.thresholds.iter().enumerate() {
        let mut spots: Vec<Pixel> = Vec::new();
        for line in field.contour(b.value).lines() {
            let steps = if line.len() == 2 { 60 } else { 1 };
            let along = |pair: &[Pixel]| {
                (0..steps).map(|step| between(pair[0], pair[1], f64::from(step) / f64::from(steps))).collect::<Vec<_>>()
            };
            spots.extend(line.windows(2).step_by(3).flat_map(along));
        }
        let cost = |&spot: &Pixel| {
            let to_edge = spot.x.min(width - spot.x).min(spot.y).min(height - spot.y) - room / 2.0;
            let clearance = obstacles.iter().map(|&other| distance(spot, other)).fold(to_edge.min(room), f64::min);
            (spot.y - 0.17 * height).abs() + 40.0 * (room - clearance)
        };
        if let Some((_, spot)) = spots.iter().map(|spot| (cost(spot), *spot)).min_by(|a, b| a.0.total_cmp(&b.0)) {
            paint.disc(spot, 10.5 * marks.zoom, marks.theme.paper, 0.92);
            paint.text(&threshold_name(index), spot, marks.text(marks.theme.ink, 13.0));
            obstacles.push(spot);
        }
    }
}
