//! The look of each kind of mark, shared by the plot and its legend.

use super::geometry::Pixel;
use super::paint::{Paint, Rgb, Stroke, Type, mix};
use super::picture::{Ghost, Look, Theme};
use crate::loo::Verdict;
use crate::slab::Place;
use crate::svm::Role;

/// Draws marks around points of one radius.
#[derive(Clone, Copy)]
pub(super) struct Marks<'a> {
    pub theme: &'a Theme,
    pub zoom: f64,
    pub radius: f64,
}

/// White or near-black, whichever reads better on `colour`.
fn legible_on(colour: Rgb) -> Rgb {
    let [red, green, blue] = colour.map(|channel| (f64::from(channel) / 255.0).powi(2));
    if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.26 { [17, 20, 28] } else { [255; 3] }
}

impl<'a> Marks<'a> {
    pub fn new(look: &'a Look, radius: f64) -> Self {
        Self { theme: &look.theme, zoom: look.zoom, radius: radius * look.zoom }
    }

    pub fn stroke(&self, colour: Rgb, width: f64) -> Stroke {
        Stroke::new(colour, width * self.zoom)
    }

    pub fn text(&self, colour: Rgb, size: f64) -> Type {
        Type::new(colour, size * self.zoom)
    }

    pub fn threshold(&self) -> Stroke {
        self.stroke(self.theme.ink, 1.7)
    }

    pub fn margin(&self) -> Stroke {
        self.stroke(self.theme.ink, 1.0).faded(0.6).dashed(5.0 * self.zoom, 4.0 * self.zoom)
    }

    pub fn slack(&self) -> Stroke {
        self.stroke(self.theme.danger, 2.0)
    }

    pub fn ghost(&self, ghost: Ghost) -> Stroke {
        let (colour, width, dash, gap) = match ghost {
            Ghost::Pinned => (self.theme.ghost, 2.2, 2.5, 3.5),
            Ghost::Optimum => (self.theme.ghost, 2.2, 10.0, 5.0),
            // These often lie on the fit's own boundaries, and must still show as dashes there.
            Ghost::TwoStage | Ghost::Sparse => (self.theme.ghost, 3.6, 9.0, 9.0),
            Ghost::Refit => (self.theme.accent, 2.2, 7.0, 4.0),
        };
        self.stroke(colour, width).dashed(dash * self.zoom, gap * self.zoom)
    }

    /// A disc with its class's rank inside.
    pub fn point(&self, paint: &mut dyn Paint, at: Pixel, class: usize, is_dimmed: bool) {
        let colour = mix(self.theme.paper, self.theme.class(class), if is_dimmed { 0.3 } else { 1.0 });
        paint.disc(at, self.radius + 0.9, self.theme.paper, 0.9);
        paint.disc(at, self.radius, colour, 1.0);
        let ink = mix(colour, legible_on(colour), if is_dimmed { 0.5 } else { 1.0 });
        let size = self.radius * if class < 9 { 1.32 } else { 1.1 };
        paint.text(&(class + 1).to_string(), at.moved(0.0, 0.05 * size), Type::new(ink, size).bold());
    }

    /// A ring, thicker for a larger `share` of the largest multiplier, a square for a multiplier at `C`, or a
    /// dotted ring for a point on the margin with none.
    pub fn support_vector(&self, paint: &mut dyn Paint, at: Pixel, role: Role, share: f64) {
        let reach = self.radius + 3.5 * self.zoom;
        if role == Role::Bound {
            self.polygon(
                paint,
                at,
                &[[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]],
                reach,
                self.stroke(self.theme.ink, 1.5),
            );
        } else if role == Role::Touching {
            paint.ring(at, reach, self.stroke(self.theme.ink, 1.4).dashed(2.0 * self.zoom, 2.6 * self.zoom));
        } else {
            let stroke = self.stroke(self.theme.ink, 1.0 + 3.0 * share);
            paint.ring(at, reach + stroke.width / 2.0 - 0.5, stroke);
        }
    }

    /// A diamond: bold outside the slab, plain on its edge, dotted inside.
    pub fn core_point(&self, paint: &mut dyn Paint, at: Pixel, place: Place) {
        let stroke = match place {
            Place::Outside => self.stroke(self.theme.ink, 1.6),
            Place::On => self.stroke(self.theme.accent, 2.4),
            Place::Inside => self.stroke(self.theme.ink, 1.2).dashed(2.0, 2.5),
        };
        self.polygon(
            paint,
            at,
            &[[0.0, -1.0], [1.0, 0.0], [0.0, 1.0], [-1.0, 0.0]],
            1.41 * self.radius + 2.5 * self.zoom,
            stroke,
        );
    }

    /// Nothing for a point that is safe, `?` for one that may be an error, and `×` for one that is.
    pub fn verdict(&self, paint: &mut dyn Paint, at: Pixel, verdict: Verdict) {
        let (colour, width, sign) = match verdict {
            Verdict::Certified => return,
            Verdict::Uncertain => (self.theme.ink, 1.2, "?"),
            Verdict::Error => (self.theme.danger, 2.6, "×"),
        };
        let reach = self.radius + (0.4 * self.radius).min(2.8 * self.zoom);
        let is_marker = self.radius >= 6.0 * self.zoom;
        paint.ring(at, reach, self.stroke(colour, if is_marker { width } else { 0.6 * width }));
        if is_marker {
            let badge = at.moved(0.85 * reach, -0.85 * reach);
            paint.disc(badge, 6.0 * self.zoom, colour, 1.0);
            paint.text(sign, badge, self.text(legible_on(colour), 10.0).bold());
        }
    }

    pub fn selection(&self, paint: &mut dyn Paint, at: Pixel) {
        paint.ring(at, self.radius + 11.0 * self.zoom, self.stroke(self.theme.accent, 2.2));
    }

    /// Text on a patch of paper, so that it reads over lines.
    pub fn tag(&self, paint: &mut dyn Paint, text: &str, at: Pixel, style: Type) {
        let half = [style.width_of(text) / 2.0 + 3.0, 0.7 * style.size];
        let [width, height] = paint.size();
        let at = Pixel::new(at.x.max(half[0]).min(width - half[0]), at.y.max(half[1]).min(height - half[1]));
        paint.rectangle(at.moved(-half[0], -half[1]), at.moved(half[0], half[1]), self.theme.paper, 0.88);
        paint.text(text, at, style);
    }

    fn polygon(&self, paint: &mut dyn Paint, at: Pixel, corners: &[[f64; 2]; 4], reach: f64, stroke: Stroke) {
        // Going round to the second corner again mitres the first.
        let path = corners.iter().cycle().take(if stroke.dash.is_some() { 5 } else { 6 });
        paint.line(&path.map(|corner| at.moved(reach * corner[0], reach * corner[1])).collect::<Vec<_>>(), stroke);
    }
}
