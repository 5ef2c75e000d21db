//! The points, and the marks on them.

use super::field::Field;
use super::geometry::{Pixel, distance};
use super::marks::Marks;
use super::paint::{DotStyle, Paint};
use super::picture::{Layer, Look, Picture};
use crate::loo::Verdict;
use crate::svm::{Classifier, Multiplier, Role, Solution};

/// With more points than this in view, they become dots, and each class gets one numbered badge.
const MOST_MARKERS: usize = 300;
/// More rings, diamonds or slack lines than this would hide the picture, so only dots carry the role.
const MOST_MARKS: usize = 1500;
/// Slack lines that are together longer than this many sides of the plot fade, or they would hide the regions.
const MOST_SLACK: f64 = 8.0;
/// A class's badge is placed among about this many of the points.
const BADGE_SAMPLE: usize = 2000;
/// More callouts than this would hide the points that they are about.
const MOST_CALLOUTS: usize = 24;

/// The points in view, and the size at which they stay legible.
pub(super) struct Crowd<'a> {
    picture: &'a Picture<'a>,
    look: &'a Look,
    pub marks: Marks<'a>,
    count: usize,
    pub is_dense: bool,
    badges: Vec<Pixel>,
}

impl<'a> Crowd<'a> {
    pub fn new(picture: &'a Picture<'a>, look: &'a Look) -> Self {
        let viewport = &look.viewport;
        let count = picture
            .problem
            .scene()
            .points
            .iter()
            .filter(|point| viewport.shows(viewport.pixel(point.position())))
            .count();
        let room = (viewport.size[0] * viewport.size[1] / count.max(1) as f64).sqrt() / look.zoom;
        // Many markers would bury the test points that lie under them.
        let buried = if look.has(Layer::TestPoints) { picture.problem.scene().test.len().min(count) } else { 0 };
        let is_dense = count + buried > MOST_MARKERS || room < 24.0;
        // Dots grow in steps, so that a point which leaves the view does not restamp them all.
        let radius = if is_dense { (2.0 * room).round().clamp(8.0, 36.0) / 10.0 } else { (room / 7.0).clamp(6.0, 8.5) };
        Self { picture, look, marks: Marks::new(look, radius), count, is_dense, badges: Vec::new() }
    }

    pub fn pixel(&self, point: usize) -> Pixel {
        self.look.viewport.pixel(self.picture.problem.scene().points[point].position())
    }

    pub fn shows(&self, point: usize) -> bool {
        self.look.viewport.shows(self.pixel(point))
    }

    fn in_view(&self) -> impl Iterator<Item = (usize, Pixel)> {
        (0..self.picture.problem.len())
            .map(|point| (point, self.pixel(point)))
            .filter(|&(_, at)| self.look.viewport.shows(at))
    }

    /// The markers or badges that a label should keep clear of.
    pub fn obstacles(&self) -> Vec<Pixel> {
        if self.is_dense { self.badges.clone() } else { self.in_view().map(|(_, at)| at).collect() }
    }

    /// From each violator to where it would meet its margin.
    pub fn slack(&self, paint: &mut dyn Paint, model: &Classifier, field: &Field) {
        let mut lines = Vec::new();
        for (point, at) in self.in_view().take(if self.is_dense { 0 } else { MOST_MARKERS }) {
            for row in model.problem.rows_of(point).filter(|&row| model.slack(row) > 1e-6) {
                lines.extend(field.foot(at, model.thresholds[row.threshold].value + row.side).map(|foot| [at, foot]));
            }
        }
        let side = paint.size()[0].min(paint.size()[1]);
        let length: f64 = lines.iter().map(|&[at, foot]| (distance(at, foot) / side).min(1.0)).sum();
        let strength = (MOST_SLACK / length).min(1.0);
        for [at, foot] in lines {
            paint.line(&[at, foot], self.marks.slack().faded(strength));
            paint.disc(foot, 2.2 * self.marks.zoom, self.look.theme.danger, strength);
        }
    }

    fn is_out_of_focus(&self, class: usize) -> bool {
        self.picture.focus.is_some_and(|focus| !focus.contains(&class))
    }

    fn is_dimmed(&self, class: usize) -> bool {
        (self.picture.reduction.fades_others && self.look.has(Layer::CorePoints)) || self.is_out_of_focus(class)
    }

    pub fn markers(&self, paint: &mut dyn Paint) {
        let points = &self.picture.problem.scene().points;
        let places: Vec<_> = self.in_view().map(|(point, at)| (at, points[point].class)).collect();
        let marker = |paint: &mut dyn Paint, at, class| self.marks.point(paint, at, class, self.is_dimmed(class));
        paint.repeat(self.marks.radius + 1.5, &places, &marker);
    }

    /// Draws a dense crowd, and remembers where its classes' badges went.
    pub fn dots(&mut self, paint: &mut dyn Paint) {
        let points = &self.picture.problem.scene().points;
        let (theme, classes) = (&self.look.theme, self.picture.problem.scene().classes.len());
        let opacity = if self.count > 20_000 { 0.45 } else { 0.8 };
        let plain = |class: usize| DotStyle {
            radius: self.marks.radius,
            colour: theme.class(class),
            opacity: if self.is_dimmed(class) { opacity / 4.0 } else { opacity },
            rim: None,
        };
        let rimmed = |class: usize| DotStyle {
            radius: self.marks.radius + 0.4,
            opacity: 1.0,
            rim: Some(theme.ink),
            ..plain(class)
        };
        let styles: Vec<DotStyle> = (0..classes).map(plain).chain((0..classes).map(rimmed)).collect();
        let mut sums = vec![[0.0; 3]; classes];
        let dots = self.in_view().map(|(point, at)| (at, points[point].class)).inspect(|&(at, class)| {
            sums[class] = [sums[class][0] + at.x, sums[class][1] + at.y, sums[class][2] + 1.0];
        });
        let bound = self.support_vectors().filter(|&(_, role)| role == Role::Bound).map(|(rows, _)| rows[0].row.point);
        paint.dots(&styles, &mut dots.chain(bound.map(|point| (self.pixel(point), classes + points[point].class))));
        for (class, [x, y, count]) in sums.into_iter().enumerate().filter(|(_, sum)| sum[2] > 0.0) {
            // The mean itself can be outside the class, and rings all have the same one.
            let mean = Pixel::new(x / count, y / count);
            let own = points.iter().enumerate().filter(|(_, point)| point.class == class);
            let sample = own.step_by(points.len() / BADGE_SAMPLE + 1).map(|(point, _)| self.pixel(point));
            let in_view = sample.filter(|&at| self.look.viewport.shows(at));
            let at = in_view.min_by(|&a, &b| distance(a, mean).total_cmp(&distance(b, mean))).unwrap_or(mean);
            paint.disc(at, 13.5 * self.look.zoom, theme.paper, 0.95);
            Marks::new(self.look, 10.5).point(paint, at, class, self.is_out_of_focus(class));
            self.badges.push(at);
        }
    }

    fn support_vectors(&self) -> impl Iterator<Item = (&'a [Multiplier], Role)> + use<'a> {
        let model = self.picture.solution.filter(|_| self.look.has(Layer::SupportVectors));
        model.into_iter().flat_map(|model| model.support_vectors().map(|rows| (rows, model.role(rows))))
    }

    pub fn marks(&self, paint: &mut dyn Paint) {
        let (marks, picture) = (self.marks, self.picture);
        let size = |rows: &[Multiplier]| rows.iter().map(|m| m.value).fold(0.0, f64::max);
        let largest = self.support_vectors().map(|(rows, _)| size(rows)).fold(0.0, f64::max);
        let marked = self.support_vectors().filter(|&(_, role)| role == Role::Margin || !self.is_dense);
        let marked = marked.map(|(rows, role)| (self.pixel(rows[0].row.point), role, size(rows) / largest));
        let solution = picture.solution.filter(|_| self.look.has(Layer::SupportVectors) && !self.is_dense);
        let touching =
            solution.into_iter().flat_map(Solution::touching).map(|point| (self.pixel(point), Role::Touching, 0.0));
        for (at, role, share) in marked.chain(touching).filter(|mark| self.look.viewport.shows(mark.0)).take(MOST_MARKS)
        {
            marks.support_vector(paint, at, role, share);
        }
        if let Some(results) = picture.leave_one_out.filter(|_| self.look.has(Layer::Verdicts)) {
            const MARKED: [Verdict; 2] = [Verdict::Uncertain, Verdict::Error];
            let kind = |point: usize| MARKED.iter().position(|&verdict| verdict == results.verdict(point));
            let places: Vec<_> = self.in_view().filter_map(|(point, at)| Some((at, kind(point)?))).collect();
            paint.repeat(marks.radius + 9.0 * marks.zoom, &places, &|paint, at, kind| {
                marks.verdict(paint, at, MARKED[kind])
            });
        }
    }

    /// The selection and the callouts, over everything else.
    pub fn highlights(&self, paint: &mut dyn Paint) {
        let marks = self.marks;
        if let Some(point) = self.picture.selected {
            marks.selection(paint, self.pixel(point));
        }
        let in_view = self.picture.callouts.iter().filter(|callout| self.shows(callout.0));
        let (style, mut tagged) = (marks.text(marks.theme.danger, 12.0).bold(), Vec::<Pixel>::new());
        for &(point, word) in in_view.take(MOST_CALLOUTS) {
            let (at, reach) = (self.pixel(point), marks.radius + 8.0 * marks.zoom);
            let side = if at.y < paint.size()[1] / 3.0 { 1.0 } else { -1.0 };
            let spot = at.moved(0.0, side * (reach + 11.0 * marks.zoom));
            // One word serves all the points of a cluster.
            let room = [style.width_of(word) + 8.0, 2.0 * reach + 2.0 * style.size];
            if tagged.iter().all(|other| (other.x - spot.x).abs() > room[0] || (other.y - spot.y).abs() > room[1]) {
                tagged.push(spot);
                marks.tag(paint, word, spot, style);
            }
            paint.ring(at, reach, marks.stroke(marks.theme.danger, if self.is_dense { 1.2 } else { 2.6 }));
        }
    }
}
