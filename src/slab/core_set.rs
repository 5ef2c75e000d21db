//! One slab, by the core-set method.
//!
//! ```text
//! min ᾱᵀK̄ᾱ + 2qᵀᾱ     ᾱ = [α; α*] ≥ 0,  Σ ᾱ = 1,  q = [p; -p],  K̄ = [G + C'I, -G + C'I; -G + C'I, G + C'I]
//! G = K + ½,   C' = m Cn / C,   p_i = (mean over the other class of K(x_i, ·) + ½) / C
//! ```
//!
//! That is an enclosing ball over the `2m` indices. It is solved on a small set, which the furthest index joins until
//! none is beyond `(1 + ε) R`. Only that set's part of `K̄` is ever formed.

use std::task::{Poll, ready};

use super::cells::{Cells, first_largest};
use super::fallback::Fallback;
use super::plane::{CorePoint, Growth, Index, Slab, SlabParameters};
use super::sample;
use crate::job::Job;
use crate::kernel::{Cloud, Kernel};
use crate::qp::{ActiveSet, Edge, End, Hessian, Variable};
use crate::svm::{Expansion, Problem, Sums, working_frame};
use crate::vector::{add_scaled, dot};

/// With a curved kernel, a larger class's mean comes from a seeded sample of this many points.
pub const MEAN_SAMPLE: usize = 2000;
/// The most indices in one slab's core set. Only a tiny ε asks for more.
pub const MAX_CORE_SET: usize = 3000;
/// The most kernel values kept between scans (16 MB). Adding one up takes a tenth of the time of computing it.
const KEPT_KERNEL_VALUES: usize = 2 << 20;

#[derive(Clone, Debug)]
enum Stage {
    Averaging(Sums),
    Solving(Box<ActiveSet>),
    /// Summing `-f/C` at every member.
    Scanning(Box<ActiveSet>, Sums),
    Done,
}

/// Computes a [`Slab`], or `None` if its core set outgrows [`MAX_CORE_SET`] or its numbers overflow.
#[derive(Clone, Debug)]
pub struct SlabFit {
    slab: Slab,
    cloud: Cloud,
    /// `C'`
    ridge: f64,
    p: Vec<f64>,
    /// `max (K̄_jj + 2 q_j)`
    eta: f64,
    indices: Vec<Index>,
    /// `α + α*` of each member.
    totals: Vec<f64>,
    /// The kernel from each index to every member, as far as it is kept.
    kernel_rows: Vec<Vec<f64>>,
    /// Only for a large class.
    cells: Option<Cells>,
    /// A replay ends after its first solve.
    is_replay: bool,
    /// `None` if the slab's `C` was chosen for it.
    fallback: Option<Fallback>,
    stage: Stage,
}

impl SlabFit {
    /// The slab of `class` against `against`. Both must have points.
    pub(crate) fn new(problem: &Problem, class: usize, against: usize) -> Self {
        let scene = problem.scene();
        let points_of = |class: usize| scene.points.iter().filter(move |point| point.class == class);
        let frame = working_frame(scene, points_of(class));
        let [cloud, others]: [Cloud; 2] =
            [class, against].map(|class| points_of(class).map(|point| frame.place(point.position())).collect());
        let is_sampled = scene.kernel != Kernel::Linear && others.len() > MEAN_SAMPLE;
        let chosen = if is_sampled { sample(others.len(), MEAN_SAMPLE) } else { (0..others.len()).collect() };
        let share = 1.0 / chosen.len() as f64;
        let mean = Expansion::new(scene.kernel, frame, chosen.into_iter().map(|other| (others.at(other), share)));
        let parameters = SlabParameters::of(scene, cloud.len());
        let (values, core, growth, indices, means) = Default::default();
        Self {
            stage: Stage::Averaging(Sums::new(vec![0.5; cloud.len()], mean.terms.clone())),
            slab: Slab {
                class,
                against,
                parameters,
                rho: 0.0,
                function: mean,
                values,
                core,
                growth,
                is_sampled,
                indices,
                means,
            },
            ridge: 0.0,
            totals: vec![0.0; cloud.len()],
            fallback: scene.slab.c.is_none().then(Fallback::default),
            cells: Cells::of(&cloud, scene.kernel),
            cloud,
            kernel_rows: Vec::new(),
            p: Vec::new(),
            eta: 0.0,
            indices: Vec::new(),
            is_replay: false,
        }
    }

    /// A finished slab as it was at one of its solves, counted from 0. Only that solve is done again.
    pub(crate) fn replaying(problem: &Problem, slab: &Slab, solve: usize) -> Self {
        let fresh = Self::new(problem, slab.class, slab.against);
        Self {
            slab: Slab { parameters: slab.parameters, ..fresh.slab },
            indices: slab.indices.iter().copied().take(solve.saturating_add(2)).collect(),
            stage: Stage::Averaging(Sums::new(slab.means.clone(), Vec::new())),
            is_replay: true,
            fallback: None,
            cells: None,
            ..fresh
        }
    }

    fn kernel(&self) -> Kernel {
        self.slab.function.kernel
    }

    fn variable(&self, index: Index, value: f64, gradient: f64) -> Variable {
        Variable {
            point: index.member,
            position: self.cloud.at(index.member),
            sign: index.sign,
            edge: Edge::in_equation(0, 1.0),
            bounds: [0.0, f64::INFINITY],
            value,
            gradient,
        }
    }

    /// Starts from the `α` of the largest `p` and the `α*` of the smallest, unless it has indices to replay.
    fn start(&mut self, means: Vec<f64>) -> Box<ActiveSet> {
        let SlabParameters { c, cn, .. } = self.slab.parameters;
        self.ridge = self.cloud.len() as f64 * cn / c;
        self.p = means.iter().map(|mean| mean / c).collect();
        self.slab.means = means;
        let (kernel, p) = (self.kernel(), &self.p);
        self.eta = (self.cloud.iter().zip(p))
            .map(|(at, p)| kernel.diagonal(at) + 0.5 + self.ridge + 2.0 * p.abs())
            .fold(0.0, f64::max);
        if self.indices.is_empty() {
            let index = |sign: f64| Index { member: first_largest(p.iter().map(|p| sign * p)).0, sign };
            self.indices = vec![index(1.0), index(-1.0)];
        }
        // All the weight is on the first index.
        let first = self.indices[0];
        let variable = |&index: &Index| {
            let product = kernel.between(self.cloud.at(first.member), self.cloud.at(index.member)) + 0.5;
            let gradient =
                index.sign * (product + p[index.member]) + f64::from(index.member == first.member) * self.ridge;
            self.variable(index, f64::from(index == first), gradient)
        };
        let variables: Vec<Variable> = self.indices.iter().map(variable).collect();
        Box::new(ActiveSet::new(Hessian { kernel, constant: 0.5, ridge: self.ridge }, 1, self.eta, &variables))
    }

    /// `Σ (α - α*) (K(x_i, ·) + ½)`
    fn pull(&self, solver: &ActiveSet) -> Expansion {
        let weights =
            || self.indices.iter().zip(solver.values()).map(|(index, value)| (index.member, index.sign * value));
        let terms = weights().map(|(member, weight)| (self.cloud.at(member), weight));
        let constant = weights().map(|(_, weight)| weight / 2.0).sum();
        Expansion { constant, ..Expansion::new(self.kernel(), self.slab.function.frame, terms) }
    }

    fn begin_scan(&mut self, solver: &ActiveSet) -> Sums {
        let pull = self.pull(solver);
        let mut values = std::mem::take(&mut self.slab.values);
        values.clear();
        values.extend(self.p.iter().map(|p| p + pull.constant));
        let scans_often = self.cells.is_none() && !self.is_replay;
        if pull.kernel == Kernel::Linear || !scans_often || self.indices.len() > KEPT_KERNEL_VALUES / values.len() {
            return Sums::new(values, pull.terms);
        }
        let newest = self.indices[self.kernel_rows.len()..].iter();
        self.kernel_rows.extend(newest.map(|index| self.cloud.row(pull.kernel, self.cloud.at(index.member))));
        for ((index, &value), row) in self.indices.iter().zip(solver.values()).zip(&self.kernel_rows) {
            if value > 0.0 {
                add_scaled(index.sign * value, row, &mut values);
            }
        }
        Sums::new(values, Vec::new())
    }

    /// The further of a member's two indices, and how far it reaches. `sum` is `-f/C` at the member.
    fn reach(&self, member: usize, sum: f64) -> (Index, f64) {
        (Index { member, sign: if sum > 0.0 { -1.0 } else { 1.0 } }, sum.abs() - self.ridge * self.totals[member])
    }

    fn furthest_in_scan(&self) -> (Index, f64) {
        let sums = &self.slab.values;
        let (member, _) = first_largest(sums.iter().enumerate().map(|(member, &sum)| self.reach(member, sum).1));
        self.reach(member, sums[member])
    }

    /// With a curved kernel, an index that is likely to be the furthest.
    fn likely_furthest(&self, cells: &Cells, pull: &Expansion) -> Option<(Index, f64)> {
        let reaches = |members: &[usize]| {
            let cloud: Cloud = members.iter().map(|&member| self.cloud.at(member)).collect();
            let starts = members.iter().map(|&member| self.p[member] + pull.constant);
            let mut sums = Sums::new(starts.collect(), pull.terms.clone());
            while sums.advance(pull.kernel, &cloud).is_pending() {}
            members.iter().zip(sums.values).map(|(&member, sum)| self.reach(member, sum)).collect::<Vec<_>>()
        };
        let lengths = |members: &[usize]| reaches(members).iter().map(|reach| reach.1).collect();
        let likely = reaches(&cells.likely(|member| self.totals[member] == 0.0, lengths));
        likely.get(first_largest(likely.iter().map(|reach| reach.1)).0).copied()
    }

    /// The furthest index without a scan, if the class has cells.
    fn furthest_in_cells(&self, solver: &ActiveSet) -> Option<(Index, f64)> {
        let (cells, pull, c) = (self.cells.as_ref()?, self.pull(solver), self.slab.parameters.c);
        if pull.kernel != Kernel::Linear {
            return self.likely_furthest(cells, &pull);
        }
        let (own, mean) = (pull.terms[0].0, [0, 1].map(|axis| self.slab.function.terms[0].0[axis] / c));
        let at = |member: usize| {
            self.reach(member, self.p[member] + pull.constant + Kernel::Linear.between(own, self.cloud.at(member)))
        };
        let size = [own.x, own.y].iter().chain(&mean).map(|part| part.abs()).sum();
        let w = [own[0] + mean[0], own[1] + mean[1]];
        Some(at(cells.furthest(w, pull.constant + 0.5 / c, size, |member| at(member).1)))
    }

    /// Records the ball, and lets the furthest index join unless it is near enough. Says whether it joined.
    fn grow(&mut self, solver: &mut ActiveSet, (index, reach): (Index, f64)) -> bool {
        let level = dot(solver.values(), solver.gradient());
        let linear: f64 = self
            .indices
            .iter()
            .zip(solver.values())
            .map(|(index, value)| value * index.sign * self.p[index.member])
            .sum();
        let distance = |gradient: f64| (level - linear + self.eta - 2.0 * gradient).max(0.0).sqrt();
        let is_second_side = self.indices.iter().any(|other| other.member == index.member);
        let growth =
            Growth { radius: distance(level), furthest: distance(-reach), member: index.member, is_second_side };
        self.slab.rho = -self.slab.parameters.c * level;
        self.slab.growth.push(growth);
        let goes_on = growth.furthest > (1.0 + self.slab.parameters.epsilon) * growth.radius
            && !self.indices.contains(&index)
            && !self.is_replay;
        if goes_on {
            self.indices.push(index);
            solver.push(self.variable(index, 0.0, -reach));
        }
        goes_on
    }

    /// Ends with this result, or starts again with a lower `C` if the slab is too thin for a default.
    fn settle(&mut self, result: Option<Slab>) -> Poll<Option<Slab>> {
        let (c, rho) = (self.slab.parameters.c, result.as_ref().map_or(f64::NEG_INFINITY, |slab| slab.rho));
        let next = self.fallback.as_mut().and_then(|fallback| fallback.after(c, rho, &self.cloud, &self.slab.function));
        let Some(next) = next else { return Poll::Ready(result) };
        self.slab.parameters.c = next;
        self.slab.growth.clear();
        self.kernel_rows.clear();
        self.indices.drain(..).for_each(|index| self.totals[index.member] = 0.0);
        self.stage = Stage::Averaging(Sums::new(std::mem::take(&mut self.slab.means), Vec::new()));
        Poll::Pending
    }

    fn finish(&mut self, solver: &ActiveSet) -> Option<Slab> {
        let (pull, SlabParameters { c, cn, .. }) = (self.pull(solver), self.slab.parameters);
        let mean = self.slab.function.terms.iter().map(|&(at, weight)| (at, -weight));
        let terms = mean.chain(pull.terms.iter().map(|&(at, weight)| (at, -c * weight)));
        let function =
            Expansion { constant: -0.5 - c * pull.constant, ..Expansion::new(pull.kernel, pull.frame, terms) };
        let values: Vec<f64> = std::mem::take(&mut self.slab.values).into_iter().map(|sum| -c * sum).collect();
        let mut core: Vec<CorePoint> = Vec::new();
        for &Index { member, .. } in &self.indices {
            if core.iter().all(|point| point.member != member) {
                core.push(CorePoint { member, slack: values.len() as f64 * cn * self.totals[member] });
            }
        }
        let is_finite = self.slab.rho.is_finite() && values.iter().all(|value| value.is_finite());
        is_finite.then(|| Slab { function, values, core, indices: self.indices.clone(), ..self.slab.clone() })
    }
}

impl Job for SlabFit {
    type Output = Option<Slab>;

    fn step(&mut self) -> Poll<Option<Slab>> {
        let kernel = self.kernel();
        match &mut self.stage {
            Stage::Averaging(sums) | Stage::Scanning(_, sums) => ready!(sums.advance(kernel, &self.cloud)),
            Stage::Solving(solver) => {
                if ready!(solver.advance()) != End::Optimal || self.indices.len() > MAX_CORE_SET {
                    return self.settle(None);
                }
            }
            Stage::Done => return Poll::Ready(None),
        }
        self.stage = match std::mem::replace(&mut self.stage, Stage::Done) {
            Stage::Averaging(sums) => Stage::Solving(self.start(sums.values)),
            Stage::Solving(mut solver) => {
                self.indices.iter().for_each(|index| self.totals[index.member] = 0.0);
                self.indices.iter().zip(solver.values()).for_each(|(index, value)| self.totals[index.member] += value);
                let solves = self.slab.growth.len();
                if self.furthest_in_cells(&solver).is_some_and(|furthest| self.grow(&mut solver, furthest)) {
                    Stage::Solving(solver)
                } else {
                    // Only a scan may end the growth, and it records this solve again.
                    self.slab.growth.truncate(solves);
                    let sums = self.begin_scan(&solver);
                    Stage::Scanning(solver, sums)
                }
            }
            Stage::Scanning(mut solver, sums) => {
                self.slab.values = sums.values;
                if !self.grow(&mut solver, self.furthest_in_scan()) {
                    let result = self.finish(&solver);
                    return self.settle(result);
                }
                Stage::Solving(solver)
            }
            Stage::Done => Stage::Done,
        };
        Poll::Pending
    }

    /// How far the furthest point has come toward the stop, on a logarithmic scale.
    fn progress(&self) -> f64 {
        let excess = |growth: &Growth| ((growth.furthest / growth.radius - 1.0) / self.slab.parameters.epsilon).ln();
        let least = self.slab.growth.iter().map(excess).fold(f64::INFINITY, f64::min);
        self.slab.growth.first().map_or(0.0, |first| (1.0 - least / excess(first)).clamp(0.0, 1.0).powi(2))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::{Point, Scene};

    #[test]
    fn a_replay_is_the_slab_as_it_was() {
        let point = |index: usize| {
            let turn = index as f64;
            Point { x: (index % 2) as f64 + (1.3 * turn).sin(), y: (0.7 * turn).cos(), class: index % 2 }
        };
        let scene = Scene::new(["a", "b"], (0..300).map(point).collect::<Vec<_>>());
        for kernel in [Kernel::Linear, Kernel::Rbf { gamma: 1.0 }] {
            let problem = Problem::new(Scene { kernel, ..scene.clone() }).unwrap();
            let slab = SlabFit::new(&problem, 0, 1).run().unwrap();
            assert!(slab.growth.len() > 5);
            for (solve, then) in slab.growth.iter().enumerate() {
                let again = SlabFit::replaying(&problem, &slab, solve).run().unwrap().growth[0];
                assert!((again.radius - then.radius).abs() < 1e-9 && (again.furthest - then.furthest).abs() < 1e-7);
            }
        }
    }

    #[test]
    fn cells_find_the_members_that_a_scan_finds() {
        // Apart, overlapping until the slab collapses, and on one line with many repeats.
        for (width, height, grain) in [(0.5, 1.0, 1e9), (3.0, 1.0, 1e9), (0.5, 0.0, 50.0)] {
            let point = |index: usize| {
                let (turn, class) = (index as f64, index % 2);
                let radius = (-(1.0 - (turn * 0.754_877).fract()).ln()).sqrt();
                let x = class as f64 * 2.0 + (width * radius * turn.cos() * grain).round() / grain;
                Point { x, y: height * radius * turn.sin(), class }
            };
            let problem = Problem::new(Scene::new(["a", "b"], (0..10_000).map(point).collect::<Vec<_>>())).unwrap();
            let joined = |fit: SlabFit| fit.run().unwrap().growth.iter().map(|step| step.member).collect::<Vec<_>>();
            let fit = SlabFit::new(&problem, 0, 1);
            assert!(fit.cells.is_some());
            assert_eq!(joined(fit.clone()), joined(SlabFit { cells: None, ..fit }));
        }
    }
}
