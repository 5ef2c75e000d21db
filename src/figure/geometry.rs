//! From scene positions to pixels, and paths cut to a rectangle or into dashes.

use serde::Deserialize;
use ts_rs::TS;

pub use crate::space::Pixel;
use crate::space::Position;
use crate::vector::{larger, smaller};

/// A line may be off by this many CSS pixels.
const UNSEEN: f64 = 0.1;

/// Width and height in CSS pixels.
pub type Size = [f64; 2];

/// The part of the scene on show.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, TS)]
pub struct Viewport {
    /// The scene position in the middle.
    pub centre: Position,
    /// CSS pixels in one scene unit, on each axis.
    pub scale: [f64; 2],
    /// The plot's size.
    pub size: Size,
}

impl Viewport {
    pub(super) fn pixel(&self, Position { x, y }: Position) -> Pixel {
        Pixel::new(
            self.size[0] / 2.0 + (x - self.centre.x) * self.scale[0],
            self.size[1] / 2.0 - (y - self.centre.y) * self.scale[1],
        )
    }

    pub(super) fn position(&self, Pixel { x, y }: Pixel) -> Position {
        Position::new(
            self.centre.x + (x - self.size[0] / 2.0) / self.scale[0],
            self.centre.y - (y - self.size[1] / 2.0) / self.scale[1],
        )
    }

    pub(super) fn shows(&self, Pixel { x, y }: Pixel) -> bool {
        x >= 0.0 && y >= 0.0 && x <= self.size[0] && y <= self.size[1]
    }
}

pub(super) fn between(from: Pixel, to: Pixel, share: f64) -> Pixel {
    Pixel::from_fn(|axis| from[axis] + share * (to[axis] - from[axis]))
}

pub(super) fn distance(from: Pixel, to: Pixel) -> f64 {
    ((to.x - from.x).powi(2) + (to.y - from.y).powi(2)).sqrt()
}

/// The path without the corners that make no visible difference, by Douglas and Peucker's method. A browser takes long
/// over each corner.
pub(super) fn thinned(path: &[Pixel]) -> Vec<Pixel> {
    let (mut kept, mut start) = (path[..path.len().min(1)].to_vec(), 0);
    let mut ends: Vec<usize> = (1..path.len()).next_back().into_iter().collect();
    while let Some(&end) = ends.last() {
        let (mut furthest, mut largest) = (None, UNSEEN * UNSEEN);
        for (index, &corner) in (start + 1..end).zip(&path[start + 1..]) {
            let squared = squared_distance_to_segment(corner, path[start], path[end]);
            if squared > largest {
                (furthest, largest) = (Some(index), squared);
            }
        }
        if let Some(index) = furthest {
            ends.push(index);
        } else {
            kept.push(path[end]);
            start = end;
            ends.pop();
        }
    }
    kept
}

fn squared_distance_to_segment(pixel: Pixel, from: Pixel, to: Pixel) -> f64 {
    let (x, y, along_x, along_y) = (pixel.x - from.x, pixel.y - from.y, to.x - from.x, to.y - from.y);
    let share = smaller(1.0, larger(0.0, (x * along_x + y * along_y) / (along_x * along_x + along_y * along_y)));
    (x - share * along_x).powi(2) + (y - share * along_y).powi(2)
}

/// The pieces of a path that lie in the rectangle from the origin to `size`.
pub(super) fn clip_path(path: &[Pixel], size: Size) -> Vec<Vec<Pixel>> {
    let mut pieces: Vec<Vec<Pixel>> = Vec::new();
    let mut is_open = false;
    for pair in path.windows(2) {
        let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
        for axis in 0..2 {
            let (start, change) = (pair[0][axis], pair[1][axis] - pair[0][axis]);
            if change != 0.0 {
                let (near, far) = (-start / change, (size[axis] - start) / change);
                (enter, leave) = (enter.max(near.min(far)), leave.min(near.max(far)));
            } else if !(0.0..=size[axis]).contains(&start) {
                leave = -1.0;
            }
        }
        if enter <= leave {
            let [start, end] = [enter, leave].map(|share| between(pair[0], pair[1], share));
            match pieces.last_mut().filter(|_| is_open) {
                Some(piece) => piece.push(end),
                None => pieces.push(vec![start, end]),
            }
        }
        is_open = enter <= leave && leave == 1.0;
    }
    pieces
}

/// A path cut into even dashes.
pub(super) fn dashes(path: &[Pixel], pattern: [f64; 2]) -> Vec<Vec<Pixel>> {
    let (mut finished, mut dash) = (Vec::new(), vec![path[0]]);
    let (mut in_gap, mut left) = (false, pattern[0]);
    for pair in path.windows(2) {
        let (length, mut done) = (distance(pair[0], pair[1]), 0.0);
        while length - done > left {
            done += left;
            let cut = between(pair[0], pair[1], done / length);
            dash.push(cut);
            finished.extend(Some(std::mem::replace(&mut dash, vec![cut])).filter(|_| !in_gap));
            in_gap = !in_gap;
            left = pattern[usize::from(in_gap)];
        }
        left -= length - done;
        dash.push(pair[1]);
    }
    finished.extend(Some(dash).filter(|_| !in_gap));
    finished
}

#[cfg(test)]
mod tests {
    use super::*;

    fn path<const N: usize>(corners: [[f64; 2]; N]) -> Vec<Pixel> {
        corners.map(Pixel::from).to_vec()
    }

    #[test]
    fn clipping_keeps_the_slope() {
        let pieces = clip_path(&path([[-1000.0, -190.0], [1000.0, 210.0]]), [100.0, 100.0]);
        assert_eq!(pieces.len(), 1);
        assert!(
            distance(pieces[0][0], Pixel::new(0.0, 10.0)) < 1e-9
                && distance(pieces[0][1], Pixel::new(100.0, 30.0)) < 1e-9
        );
    }

    #[test]
    fn a_path_that_leaves_and_returns_is_two_pieces() {
        let whole = path([[5.0, 5.0], [15.0, 5.0], [15.0, 8.0], [5.0, 8.0]]);
        assert_eq!(clip_path(&whole, [10.0, 10.0]), [path([[5.0, 5.0], [10.0, 5.0]]), path([[10.0, 8.0], [5.0, 8.0]])]);
    }

    #[test]
    fn thinning_keeps_ends_and_turns_and_stays_near_every_corner() {
        let there_and_back = path([[0.0, 0.0], [2.0, 0.0], [9.0, 0.0], [4.0, 0.0], [3.0, 0.0]]);
        assert_eq!(thinned(&there_and_back), path([[0.0, 0.0], [9.0, 0.0], [3.0, 0.0]]));
        assert_eq!([thinned(&[]).len(), thinned(&there_and_back[..1]).len()], [0, 1]);

        let corner = |step: u32| (f64::from(step % 1000) * std::f64::consts::TAU / 1000.0).sin_cos();
        let ring: Vec<Pixel> = (0..=1000).map(corner).map(|(sin, cos)| Pixel::new(90.0 * cos, 40.0 * sin)).collect();
        let kept = thinned(&ring);
        assert!(kept.len() < 100 && kept.first() == kept.last());
        let is_near = |at| kept.windows(2).any(|pair| squared_distance_to_segment(at, pair[0], pair[1]) <= 0.1 * 0.1);
        assert!(ring.iter().copied().all(is_near));
    }

    #[test]
    fn dashes_run_on_around_corners() {
        let cut = dashes(&path([[0.0, 0.0], [8.0, 0.0], [8.0, 4.0]]), [4.0, 2.0]);
        assert_eq!(cut, [path([[0.0, 0.0], [4.0, 0.0]]), path([[6.0, 0.0], [8.0, 0.0], [8.0, 2.0]])]);
    }
}
