//! A function sampled on a grid over the plot, and its level sets by marching squares.
//!
//! Linear functions use a single cell, on which interpolation is exact, so lines and curves share all drawing code.

use super::geometry::{Pixel, Size, Viewport, between, thinned};
use crate::job::Job;
use crate::kernel::{Cloud, Kernel};
use crate::space::{KernelPosition, Position};
use crate::svm::{Expansion, add_products};
use crate::vector::{larger, smaller};

/// The finest and coarsest spacing of a curved field's grid, in pixels.
const SPACING: [f64; 2] = [4.0, 16.0];
/// Nor is it finer than this many nodes to a kernel's width, unless its cells would then be half again the finest.
const NODES_IN_A_WIDTH: f64 = 10.0;
/// The grid is as fine as about this many multiplications allow.
const WORK: f64 = 2.5e6;
/// A contour is looked for among this many neighbouring values at a time.
const STRETCH: usize = 12;

#[derive(Clone, Debug)]
pub(super) struct Field {
    size: Size,
    columns: usize,
    rows: usize,
    /// Row by row, inside a border of minus infinity that closes every contour along the plot's edge.
    values: Vec<f64>,
    /// The lowest and the highest of each [`STRETCH`] of values and the one after it. Few hold any one level.
    ranges: Vec<[f64; 2]>,
}

impl Field {
    /// `sharing` is how many fields share this frame's time.
    pub fn new(function: &Expansion, viewport: &Viewport, sharing: usize) -> Self {
        let size = viewport.size;
        let cost = (function.terms.len() * sharing) as f64
            * if let Kernel::Polynomial { .. } = function.kernel { 4.0 } else { 1.0 };
        let unit = smaller(viewport.scale[0] * function.frame.unit[0], viewport.scale[1] * function.frame.unit[1]);
        let enough =
            function.kernel.width().map_or(0.0, |width| smaller(width * unit / NODES_IN_A_WIDTH, 1.5 * SPACING[0]));
        let spacing = larger(enough, (size[0] * size[1] * cost / WORK).sqrt()).clamp(SPACING[0], SPACING[1]);
        let [columns, rows] =
            size.map(|length| if function.kernel == Kernel::Linear { 2 } else { (length / spacing) as usize + 2 });
        Self::of_values(size, [columns, rows], &sample_over(function, viewport, [columns, rows]))
    }

    /// From values row by row, on nodes that are spread evenly from edge to edge.
    pub fn of_values(size: Size, [columns, rows]: [usize; 2], values: &[f64]) -> Self {
        let mut bordered = vec![f64::NEG_INFINITY; (columns + 2) * (rows + 2)];
        for (row, values) in values.chunks(columns).enumerate() {
            let start = (row + 1) * (columns + 2) + 1;
            bordered[start..start + columns].copy_from_slice(values);
        }
        let range = |start: usize| range_of(bordered[start..].iter().take(STRETCH + 1));
        Self {
            size,
            columns,
            rows,
            ranges: (0..bordered.len()).step_by(STRETCH).map(range).collect(),
            values: bordered,
        }
    }

    fn pixel(&self, column: usize, row: usize) -> Pixel {
        let share = |index: usize, count: usize| (index.clamp(1, count) - 1) as f64 / (count - 1) as f64;
        Pixel::new(self.size[0] * share(column, self.columns), self.size[1] * share(row, self.rows))
    }

    /// How many nodes it has across and down. They are evenly spaced, from edge to edge.
    pub fn shape(&self) -> [usize; 2] {
        [self.columns, self.rows]
    }

    /// The value at a node, counted from 0.
    pub fn node(&self, column: usize, row: usize) -> f64 {
        self.values[(row + 1) * (self.columns + 2) + column + 1]
    }

    /// The lowest and the highest value.
    pub fn range(&self) -> [f64; 2] {
        range_of(self.values.iter().filter(|value| value.is_finite()))
    }

    /// About what share of the plot has a value that `counts`.
    pub fn share(&self, counts: &dyn Fn(f64) -> bool) -> f64 {
        const SAMPLES: usize = 600;
        // The golden ratio spreads the samples evenly, and lines them up in no direction.
        let sample = |index: usize| {
            let shares =
                [(index as f64 + 0.5) / SAMPLES as f64, (index as f64 * std::f64::consts::GOLDEN_RATIO).fract()];
            self.probe(Pixel::from_fn(|axis| shares[axis] * self.size[axis])).0
        };
        (0..SAMPLES).filter(|&index| counts(sample(index))).count() as f64 / SAMPLES as f64
    }

    /// The interpolated value and its gradient.
    fn probe(&self, pixel: Pixel) -> (f64, [f64; 2]) {
        let (counts, stride) = ([self.columns, self.rows], self.columns + 2);
        let steps = [0, 1].map(|axis| self.size[axis] / (counts[axis] - 1) as f64);
        let cell = [0, 1].map(|axis| ((pixel[axis] / steps[axis]) as usize).min(counts[axis] - 2));
        let [u, v] = [0, 1].map(|axis| pixel[axis] / steps[axis] - cell[axis] as f64);
        let [a, b, c, d] =
            [0, 1, stride, stride + 1].map(|offset| self.values[(cell[1] + 1) * stride + cell[0] + 1 + offset]);
        let twist = a - b - c + d;
        (
            a + (b - a) * u + (c - a) * v + twist * u * v,
            [(b - a + twist * v) / steps[0], (c - a + twist * u) / steps[1]],
        )
    }

    /// Where the slope leads from `start` to `level`, if it gets there.
    pub fn foot(&self, start: Pixel, level: f64) -> Option<Pixel> {
        let longest_step = if self.columns == 2 { f64::INFINITY } else { 24.0 };
        let mut pixel = start;
        for _ in 0..24 {
            let (value, slope) = self.probe(pixel);
            let steepness = (slope[0] * slope[0] + slope[1] * slope[1]).sqrt();
            let step = (level - value) / steepness;
            if step.abs() < 0.05 {
                // Beyond the plot a curved field is not known, and its edge cells would be extrapolated.
                let is_known =
                    self.columns == 2 || [0, 1].iter().all(|&axis| (0.0..=self.size[axis]).contains(&pixel[axis]));
                return is_known.then_some(pixel);
            }
            pixel =
                Pixel::from_fn(|axis| pixel[axis] + step.clamp(-longest_step, longest_step) * slope[axis] / steepness);
        }
        None
    }

    /// The outline of the region at or above `level`.
    pub fn contour(&self, level: f64) -> Contour {
        let stride = self.columns + 2;
        let above = |node: usize| self.values[node] >= level;
        let mut visited = vec![false; self.values.len()];
        let mut rings = Vec::new();
        let crossed = self.ranges.iter().enumerate().filter(|&(_, &[low, high])| low < level && level <= high);
        for start in crossed.flat_map(|(index, _)| index * STRETCH..((index + 1) * STRETCH).min(self.values.len() - 1))
        {
            if above(start) || !above(start + 1) || visited[start] {
                continue;
            }
            // Walk along the edges that have one end above and one below, keeping the end above on the right.
            let (mut ring, mut below, mut inside) = (Vec::new(), start, start + 1);
            loop {
                visited[below] |= inside == below + 1;
                ring.push(self.crossing(below, inside, level));
                let ahead = match inside as isize - below as isize {
                    1 => -(stride as isize),
                    -1 => stride as isize,
                    across => across.signum(),
                };
                let (below_ahead, inside_ahead) = (below.wrapping_add_signed(ahead), inside.wrapping_add_signed(ahead));
                (below, inside) = match (above(below_ahead), above(inside_ahead)) {
                    (_, false) => (inside_ahead, inside),
                    (false, true) => (below_ahead, inside_ahead),
                    (true, true) => (below, below_ahead),
                };
                if (below, inside) == (start, start + 1) {
                    break;
                }
            }
            ring.push(ring[0]);
            rings.push(ring);
        }
        Contour { rings }
    }

    fn crossing(&self, below: usize, inside: usize, level: f64) -> Vertex {
        let pixel = |node: usize| self.pixel(node % (self.columns + 2), node / (self.columns + 2));
        let (from, to) = (pixel(inside), pixel(below));
        let share = (self.values[inside] - level) / (self.values[inside] - self.values[below]);
        Vertex { pixel: between(from, to, if share.is_finite() { share } else { 0.0 }), is_on_level: from != to }
    }
}

fn range_of<'a>(values: impl Iterator<Item = &'a f64>) -> [f64; 2] {
    values.fold([f64::MAX, f64::MIN], |[low, high], &value| [smaller(low, value), larger(high, value)])
}

/// The function at the nodes of a [`Field`] over the viewport.
pub(super) fn sample_over(function: &Expansion, viewport: &Viewport, nodes: [usize; 2]) -> Vec<f64> {
    let [xs, ys] = [0, 1].map(|axis| {
        let pixel = |node: usize| Pixel::from_fn(|_| viewport.size[axis] * (node as f64 / (nodes[axis] - 1) as f64));
        (0..nodes[axis]).map(|node| viewport.position(pixel(node))[axis]).collect::<Vec<_>>()
    });
    sample(function, &xs, &ys)
}

/// The function at every `(x, y)`, row by row.
fn sample(function: &Expansion, xs: &[f64], ys: &[f64]) -> Vec<f64> {
    let Kernel::Rbf { .. } = function.kernel else {
        return function.evaluate(ys.iter().flat_map(|&y| xs.iter().map(move |&x| Position { x, y }))).run();
    };
    // This kernel is a product of one factor for each axis, so a grid needs no exponential at its nodes.
    let across: Cloud =
        xs.iter().map(|&x| KernelPosition::new(function.frame.place(Position::new(x, 0.0)).x, 0.0)).collect();
    let down: Cloud =
        ys.iter().map(|&y| KernelPosition::new(0.0, function.frame.place(Position::new(0.0, y)).y)).collect();
    let mut values = vec![function.constant; xs.len() * ys.len()];
    let factors = |KernelPosition { x, y }| {
        (
            across.row(function.kernel, KernelPosition::new(x, 0.0)),
            down.row(function.kernel, KernelPosition::new(0.0, y)),
        )
    };
    add_products(&function.terms, &factors, &mut values);
    values
}

#[derive(Clone, Copy, Debug)]
struct Vertex {
    pixel: Pixel,
    /// False where the outline only follows the plot's edge.
    is_on_level: bool,
}

/// Closed rings, wound so that holes cancel.
#[derive(Clone, Debug)]
pub(super) struct Contour {
    rings: Vec<Vec<Vertex>>,
}

impl Contour {
    /// The curves on which the function equals the level.
    pub fn lines(&self) -> impl Iterator<Item = Vec<Pixel>> {
        let runs = self.rings.iter().flat_map(|ring| ring.split(|vertex| !vertex.is_on_level));
        runs.filter(|run| run.len() > 1).map(|run| run.iter().map(|vertex| vertex.pixel).collect())
    }

    /// The region as one polygon, its rings joined by bridges of no width.
    pub fn region(&self) -> Vec<Pixel> {
        let mut polygon = Vec::new();
        for ring in &self.rings {
            polygon.extend(thinned(&ring.iter().map(|vertex| vertex.pixel).collect::<Vec<_>>()));
            polygon.push(polygon[0]);
        }
        polygon
    }

    /// The region up to a higher contour.
    pub fn band_up_to(&self, higher: &Self) -> Vec<Pixel> {
        let mut polygon = self.region();
        polygon.extend(higher.region().into_iter().rev());
        polygon
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::figure::geometry::distance;
    use crate::scene::Frame;

    const VIEWPORT: Viewport = Viewport { centre: Position::ZERO, scale: [100.0; 2], size: [600.0, 400.0] };

    fn area(polygon: &[Pixel]) -> f64 {
        let edges = polygon.iter().zip(polygon.iter().cycle().skip(1));
        edges.map(|(a, b)| a[0] * b[1] - a[1] * b[0]).sum::<f64>().abs() / 2.0
    }

    #[test]
    fn a_linear_contour_is_the_exact_line() {
        let function =
            Expansion::new(Kernel::Linear, Frame::default(), [(KernelPosition::new(-0.2, 1.0), 1.0)].into_iter());
        let contour = Field::new(&function, &VIEWPORT, 1).contour(0.0);
        let lines: Vec<_> = contour.lines().collect();
        assert_eq!(lines.len(), 1);
        assert!(lines[0].iter().all(|pixel| (pixel.y - (260.0 - 0.2 * pixel.x)).abs() < 1e-9));
        assert!((area(&contour.region()) - 120_000.0).abs() < 1e-6);
    }

    #[test]
    fn a_level_that_a_curved_field_never_reaches_has_no_foot() {
        let function =
            Expansion::new(Kernel::Rbf { gamma: 0.3 }, Frame::default(), [(KernelPosition::ZERO, -1.0)].into_iter());
        let field = Field::new(&function, &VIEWPORT, 1);
        assert!(field.foot(Pixel::new(300.0, 250.0), -0.5).is_some());
        assert_eq!(field.foot(Pixel::new(300.0, 250.0), 0.1), None);
    }

    #[test]
    fn a_well_leaves_a_round_hole() {
        let function =
            Expansion::new(Kernel::Rbf { gamma: 1.0 }, Frame::default(), [(KernelPosition::ZERO, -1.0)].into_iter());
        let contour = Field::new(&function, &VIEWPORT, 1).contour(-(-1.0_f64).exp());
        assert!(
            contour.lines().flatten().all(|pixel| (distance(pixel, Pixel::new(300.0, 200.0)) - 100.0).abs() < 0.05)
        );
        assert!((area(&contour.region()) - (240_000.0 - 10_000.0 * std::f64::consts::PI)).abs() < 30.0);
    }
}
