//! The Core sets lens: the slabs, their core points and the fit to those alone, or the sparse fit.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::answer::{Absent, Answer, Known};
use super::feature::{Column, Feature, Given, column, yes_or_no};
use super::fit::FitReport;
use super::fresh::{Draw, test_points};
use super::slabs::{InSlab, SlabReport, in_slabs, show_slabs};
use super::slot::{HasTime, Progress, Slot};
use crate::figure::{Ghost, Picture};
use crate::scene::Point;
use crate::slab::{SparseFit, SparseModel, TwoStage, TwoStageFit};
use crate::svm::{Classifier, Optimum, Problem};
use crate::table::Cell;
use crate::validation::Testing;

/// What the lens shows: one of the two-stage method's steps, or the sparse fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    /// A plane through each class.
    Planes,
    /// Each plane's slab.
    Slabs,
    /// The points that hold the slabs.
    CorePoints,
    /// The fit to those alone.
    Fit,
    /// The sparse fit.
    Sparse,
}

/// The slabs, and a fit that keeps few points.
#[derive(Clone, Debug, Default, Deserialize, TS)]
pub struct CoreSetsRequest {
    /// Without one, the slabs and the two-stage fit are added to the picture, and nothing gives way to them.
    pub stage: Option<Stage>,
    /// Whether the two-stage fit is repaired.
    pub repair: bool,
    /// The threshold whose two slabs are drawn. Without one, all are.
    pub pair: Option<usize>,
    /// The sparse fit's size. Without one, it is the least that is near enough.
    pub size: Option<usize>,
    /// Where test points come from if the scene has none.
    pub fresh: Option<Draw>,
}

impl CoreSetsRequest {
    fn is_sparse(&self) -> bool {
        self.stage == Some(Stage::Sparse)
    }
}

/// The sparse fit.
#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct SparseReport {
    /// Its basis points.
    size: usize,
    /// False if nothing smaller than the full fit was near enough.
    is_reduced: bool,
    errors: usize,
    /// The share of points that it predicts as the full fit does.
    agreement: f64,
    /// The selected point's coefficient, if it is a basis point.
    coefficient: Option<f64>,
}

/// The shares of test points that two fits get wrong.
#[derive(Debug, Serialize, TS)]
struct TestErrors {
    points: usize,
    /// The fit on show: the sparse one, or else the two-stage one.
    reduced: Option<f64>,
    full: Option<f64>,
}

/// Both stages, and the sparse fit.
#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct CoreSetsReport {
    slabs: Vec<SlabReport>,
    core_points: usize,
    /// How many points the last fit saw.
    used: usize,
    repairs: usize,
    /// Stage two.
    fit: Answer<FitReport>,
    /// The share of points that it predicts as the full fit does.
    agreement: Option<f64>,
    /// Absent unless it is on show.
    sparse: Option<Answer<SparseReport>>,
    /// Absent if there are no test points.
    test: Option<TestErrors>,
    /// The selected point's slabs.
    point: Vec<InSlab>,
}

type TestError = Slot<Testing, f64>;

#[derive(Default)]
pub(super) struct CoreSets {
    result: Slot<TwoStageFit, TwoStage>,
    /// An earlier result, whose slabs may be reused, and which is never shown.
    previous: Option<Arc<TwoStage>>,
    sparse: Slot<SparseFit, SparseModel>,
    test_points: Option<Arc<[Point]>>,
    reduced_error: TestError,
    full_error: TestError,
}

impl CoreSets {
    pub fn known(&self) -> Known<&Arc<TwoStage>> {
        self.result.known()
    }

    fn successor(&self) -> Self {
        Self { previous: self.known().ok().cloned(), ..Self::default() }
    }

    fn stage_two(&self) -> Known<&Optimum> {
        Ok(self.known()?.fit.model.outcome()?)
    }

    fn sparse_report(&self, given: &Given) -> Known<SparseReport> {
        let (full, sparse) = (given.fit()?, self.sparse.known()?);
        Ok(SparseReport {
            size: sparse.basis.len(),
            is_reduced: sparse.is_reduced,
            errors: sparse.classifier.errors(),
            agreement: agreement(&sparse.classifier, full),
            coefficient: given.selected.and_then(|point| sparse.coefficient_of(point)),
        })
    }
}

fn agreement(fit: &Classifier, full: &Classifier) -> f64 {
    full.predictions().zip(fit.predictions()).filter(|(a, b)| a == b).count() as f64 / fit.scores.len() as f64
}

fn measure(error: &mut TestError, fit: Known<&Classifier>, points: &Arc<[Point]>, has_time: HasTime) -> Progress {
    let start = || Ok(Testing::new(fit?, points.clone()));
    error.advance(start, |tested| Ok(tested.confusion.performance().ok_or(Absent::Pending)?.error()), has_time)
}

impl Feature for CoreSets {
    type Request = CoreSetsRequest;
    type Report = CoreSetsReport;

    fn forget(&mut self, old: &CoreSetsRequest, new: &CoreSetsRequest) {
        if old.repair != new.repair {
            *self = self.successor();
        }
        if old.size != new.size {
            self.sparse = Slot::Empty;
        }
        if old.fresh != new.fresh {
            (self.test_points, self.full_error) = (None, Slot::Empty);
        }
        if (old.size, old.is_sparse(), &old.fresh) != (new.size, new.is_sparse(), &new.fresh) {
            self.reduced_error = Slot::Empty;
        }
    }

    fn after_edit(self, _: &CoreSetsRequest, _: &Problem, _: &Problem) -> Self {
        self.successor()
    }

    fn advance(&mut self, request: &CoreSetsRequest, given: &Given, has_time: HasTime) -> Progress {
        let start = || {
            let job = TwoStageFit::new(given.with_classes()?.clone(), request.repair);
            Ok(if let Some(previous) = self.previous.take() { job.reusing(&previous) } else { job })
        };
        self.result.advance(start, |result| Ok(result?), has_time)?;
        let Ok(result) = self.result.known() else { return Ok(()) };
        let reduced = if request.is_sparse() {
            let start = || Ok(SparseFit::new(given.fit()?.clone(), &result.core_set, request.size));
            self.sparse.advance(start, Ok, has_time)?;
            self.sparse.known().map(|sparse| &sparse.classifier)
        } else {
            result.fit.model.outcome().map(|fit| &fit.classifier).map_err(Absent::from)
        };
        let points = self.test_points.get_or_insert_with(|| test_points(given.problem.scene(), request.fresh.as_ref()));
        if points.is_empty() {
            return Ok(());
        }
        measure(&mut self.reduced_error, reduced, points, has_time)?;
        measure(&mut self.full_error, given.fit().map(|fit| &fit.classifier), points, has_time)
    }

    fn report(&self, request: &CoreSetsRequest, given: &Given) -> Known<CoreSetsReport> {
        let (result, fit, points) = (self.known()?, self.stage_two(), &given.problem.scene().points);
        let [reduced, full] = [&self.reduced_error, &self.full_error].map(|error| Some(**error.known().ok()?));
        let test_points = self.test_points.as_ref().map_or(0, |points| points.len());
        Ok(CoreSetsReport {
            slabs: result.slabs.iter().map(|slab| SlabReport::of(slab)).collect(),
            core_points: result.core_set.len(),
            used: result.fit.used.len(),
            repairs: result.fit.repairs,
            agreement: fit.clone().ok().zip(given.fit().ok()).map(|(fit, full)| agreement(fit, full)),
            fit: fit.map(|fit| FitReport::of(fit)).into(),
            sparse: request.is_sparse().then(|| self.sparse_report(given).into()),
            test: (test_points > 0).then_some(TestErrors { points: test_points, reduced, full }),
            point: given.selected.map_or(Vec::new(), |point| in_slabs(result, points[point].class, point)),
        })
    }

    fn stage<'a>(&'a self, request: &CoreSetsRequest, _: &Given<'a>, picture: &mut Picture<'a>) {
        if request.is_sparse() {
            picture.reduction.fades_others = true;
            let Ok(sparse) = self.sparse.known() else { return };
            picture.reduction.kept = sparse.basis.iter().map(|term| (term.point, None)).collect();
            return picture.ghosts.push((Ghost::Sparse, &sparse.classifier));
        }
        let stage = request.stage.unwrap_or(Stage::Fit);
        picture.reduction.hides_boundaries = stage < Stage::Fit;
        let Ok(result) = self.known() else { return };
        let slabs = request.pair.and_then(|pair| result.slabs.chunks(2).nth(pair)).unwrap_or(&result.slabs);
        show_slabs(slabs.iter().map(Arc::as_ref).collect(), picture);
        let kept = match stage {
            Stage::Planes | Stage::Slabs => Vec::new(),
            Stage::CorePoints => slabs.iter().flat_map(|slab| result.core_set_of(slab)).collect(),
            Stage::Fit | Stage::Sparse => {
                picture.focus = None;
                picture.ghosts.extend(self.stage_two().ok().map(|fit| (Ghost::TwoStage, &fit.classifier)));
                result.fit.used.clone()
            }
        };
        let reduction = &mut picture.reduction;
        reduction.kept = kept.into_iter().map(|point| (point, None)).collect();
        reduction.hides_widths = stage == Stage::Planes;
        reduction.hides_boundaries = stage < Stage::Fit;
        reduction.fades_others = request.stage == Some(Stage::Fit);
    }

    fn columns<'a>(&'a self, _: &'a Given) -> Vec<Column<'a>> {
        let Ok(result) = self.known() else { return Vec::new() };
        let mut columns = vec![column("core point", |point| yes_or_no(result.core_set.binary_search(&point).is_ok()))];
        columns.extend(self.sparse.known().ok().map(|sparse| {
            column("coefficient in the sparse fit", |point| Cell::Number(sparse.coefficient_of(point).unwrap_or(0.0)))
        }));
        columns
    }
}
