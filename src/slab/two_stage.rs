//! The two-stage method: both slabs of each two consecutive classes, then the ordinary fit to their core points.

use std::sync::Arc;
use std::task::{Poll, ready};

use super::core_set::SlabFit;
use super::plane::Slab;
use super::subset_fit::{SubsetFit, SubsetModel};
use crate::error::Error;
use crate::job::Job;
use crate::svm::{Model, NoFit, Problem};

/// Both stages' results.
#[derive(Clone, Debug)]
pub struct TwoStage {
    /// For each threshold, the lower class against the upper, then the upper against the lower.
    pub slabs: Vec<Arc<Slab>>,
    /// For each class, its points' indices in the scene. A slab numbers its members by this list.
    pub members: Vec<Vec<usize>>,
    /// The union of the slabs' core sets, ascending.
    pub core_set: Vec<usize>,
    /// Stage two. Its status is the whole method's.
    pub fit: SubsetModel,
}

impl TwoStage {
    /// A slab's core set, as ascending indices into the scene's points.
    pub fn core_set_of(&self, slab: &Slab) -> Vec<usize> {
        union(&self.members, [slab].into_iter())
    }
}

fn union<'a>(members: &[Vec<usize>], slabs: impl Iterator<Item = &'a Slab>) -> Vec<usize> {
    let mut points: Vec<usize> =
        slabs.flat_map(|slab| slab.core.iter().map(|point| members[slab.class][point.member])).collect();
    points.sort_unstable();
    points.dedup();
    points
}

/// Computes a [`TwoStage`]. It fails only if a repair with a curved kernel outgrows the full fit's limit.
#[derive(Clone, Debug)]
pub struct TwoStageFit {
    problem: Arc<Problem>,
    repair: bool,
    members: Vec<Vec<usize>>,
    slabs: Vec<Arc<Slab>>,
    reusable: Vec<Arc<Slab>>,
    slab_fit: Option<SlabFit>,
    stage_two: Option<SubsetFit>,
}

impl TwoStageFit {
    /// With `repair`, points that violate a margin are added until none does, which gives the full fit.
    pub fn new(problem: Arc<Problem>, repair: bool) -> Self {
        let mut members = vec![Vec::new(); problem.scene().classes.len()];
        for (index, point) in problem.scene().points.iter().enumerate() {
            members[point.class].push(index);
        }
        Self { problem, repair, members, slabs: Vec::new(), reusable: Vec::new(), slab_fit: None, stage_two: None }
    }

    /// Keeps the slabs of an earlier result whose two classes and settings have not changed.
    pub fn reusing(mut self, previous: &TwoStage) -> Self {
        let (old, new) = (previous.fit.model.problem.scene(), self.problem.scene());
        if (old.kernel, old.frame, old.slab) == (new.kernel, new.frame, new.slab) {
            let is_same = |(before, now): (&Vec<usize>, &Vec<usize>)| {
                before.iter().map(|&point| old.points[point]).eq(now.iter().map(|&point| new.points[point]))
            };
            let unchanged: Vec<bool> = previous.members.iter().zip(&self.members).map(is_same).collect();
            let holds =
                |slab: &&Arc<Slab>| [slab.class, slab.against].iter().all(|&class| unchanged.get(class) == Some(&true));
            self.reusable = previous.slabs.iter().filter(holds).cloned().collect();
        }
        self
    }

    fn core_set(&self) -> Vec<usize> {
        union(&self.members, self.slabs.iter().map(Arc::as_ref))
    }

    fn output(&mut self, fit: SubsetModel) -> TwoStage {
        TwoStage {
            core_set: self.core_set(),
            slabs: std::mem::take(&mut self.slabs),
            members: std::mem::take(&mut self.members),
            fit,
        }
    }
}

impl Job for TwoStageFit {
    type Output = Result<TwoStage, Error>;

    fn step(&mut self) -> Poll<Self::Output> {
        if let Some(stage_two) = &mut self.stage_two {
            return stage_two.step().map_ok(|fit| self.output(fit));
        }
        if let Some(slab_fit) = &mut self.slab_fit {
            let Some(slab) = ready!(slab_fit.step()) else {
                self.slabs.clear();
                let model = Model::new(&self.problem, Err(NoFit::Unfinished));
                return Poll::Ready(Ok(self.output(SubsetModel { model, used: Vec::new(), repairs: 0 })));
            };
            self.slabs.push(Arc::new(slab));
            self.slab_fit = None;
        }
        let (threshold, upper) = (self.slabs.len() / 2, self.slabs.len() % 2);
        if threshold == self.problem.threshold_count() {
            self.stage_two = Some(SubsetFit::new(self.problem.clone(), self.core_set(), self.repair));
            return Poll::Pending;
        }
        let [class, against] = [upper, 1 - upper].map(|side| self.problem.present()[threshold + side]);
        match self.reusable.iter().find(|slab| (slab.class, slab.against) == (class, against)) {
            Some(slab) => self.slabs.push(slab.clone()),
            None => self.slab_fit = Some(SlabFit::new(&self.problem, class, against)),
        }
        Poll::Pending
    }

    fn progress(&self) -> f64 {
        let in_hand = self.slab_fit.as_ref().map(Job::progress).or(self.stage_two.as_ref().map(Job::progress));
        (self.slabs.len() as f64 + in_hand.unwrap_or(0.0)) / (2 * self.problem.threshold_count() + 1) as f64
    }
}
