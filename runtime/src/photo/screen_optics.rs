//! Where the parts of one screen lie among the photo camera's tangents.

use glam::DVec2;

use super::{Lens, MIN_FRAME_SIDE, Span, is_same_shape, picture_size};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ScreenOptics {
    /// The tangents of the picture's half angles.
    pub tangents: DVec2,
    /// The same for the whole screen. They are larger where it has black bars.
    with_bars: DVec2,
    /// What the adaptive fit fills.
    pub frame: Span,
    /// What the devices of this shape leave to the game. With none, it has no edges.
    pub usable: Span,
}

impl ScreenOptics {
    /// `panel_height` is the share of the screen's height that the results panel covers.
    pub fn new(lens: &Lens, panel_height: f64, aspect: f64) -> Self {
        let tangents = lens.tangents_on(aspect);
        let screen = DVec2::new(aspect, 1.0);
        let with_bars = tangents * screen / picture_size(tangents, screen);
        let safe_area = Span::centred(tangents * lens.safe);
        let mut optics = Self { tangents, with_bars, frame: safe_area, usable: Span::ALL };
        for area in lens.safe_areas.iter().filter(|area| is_same_shape(area.screen, aspect)) {
            let [left, top, right, bottom] = area.edges;
            optics.usable = optics
                .usable
                .intersection(&optics.span_of([DVec2::new(left, top), DVec2::new(right, bottom)]));
        }

        let (wanted, within) = match lens.frame {
            Some([left, top, right, bottom]) => {
                ([DVec2::new(left, top), DVec2::new(right, bottom)], Span::centred(tangents))
            }
            None => ([DVec2::ZERO, DVec2::new(1.0, 1.0 - panel_height)], safe_area),
        };
        let frame = optics.span_of(wanted).intersection(&within).intersection(&optics.usable);
        // If the bars or the panel leave nothing, the safe area stands in and the flaws say why.
        if (frame.size() / tangents).min_element() >= MIN_FRAME_SIDE {
            optics.frame = frame;
        }
        optics
    }

    /// A rectangle of the game's interface, which is laid out on the whole screen. Its top left and
    /// bottom right are shares of that.
    #[inline]
    pub fn span_of(&self, [top_left, bottom_right]: [DVec2; 2]) -> Span {
        let tangent_at = |x: f64, y: f64| DVec2::new(2.0 * x - 1.0, 1.0 - 2.0 * y) * self.with_bars;
        Span {
            min: tangent_at(top_left.x, bottom_right.y),
            max: tangent_at(bottom_right.x, top_left.y),
        }
    }

    /// The reverse of [`Self::span_of`].
    pub fn corners_of(&self, span: Span) -> [DVec2; 2] {
        Span { min: span.min / self.with_bars, max: span.max / self.with_bars }.in_picture()
    }

    /// A silhouette's height as a share of the picture's shorter side.
    #[inline]
    pub fn height_share(&self, span: &Span) -> f64 {
        span.height() / (2.0 * self.tangents.min_element())
    }
}
