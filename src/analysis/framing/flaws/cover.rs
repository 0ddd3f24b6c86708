//! A part of the game's interface, among the photo camera's tangents.

use glam::DVec2;

use crate::formats::overlay::Overlay;
use crate::world::{CoveredArea, ScreenOptics, Span};

#[derive(Clone, Copy)]
pub struct UiCover<'a> {
    span: Span,
    /// With none, all of the span is covered.
    picture: Option<&'a Overlay>,
}

impl<'a> UiCover<'a> {
    pub fn of(area: &'a CoveredArea, optics: &ScreenOptics) -> Self {
        Self { span: optics.span_of(area.corners), picture: area.picture.as_deref() }
    }

    pub fn whole(span: Span) -> Self {
        Self { span, picture: None }
    }

    /// If this says no, it covers nothing of the span.
    #[inline]
    pub fn may_overlap(&self, other: &Span) -> bool {
        let corners = || {
            [other.min.with_y(other.max.y), other.max.with_y(other.min.y)]
                .map(|it| self.shares_of(it))
        };
        self.span.overlaps(other) && self.picture.is_none_or(|it| it.may_be_solid_in(corners()))
    }

    #[inline]
    pub fn contains(&self, spot: DVec2) -> bool {
        self.span.contains(spot)
            && self.picture.is_none_or(|it| it.is_solid_at(self.shares_of(spot)))
    }

    /// How far a spot is from being covered, which is 0 or less if it is. A clear pixel is not measured.
    #[inline]
    pub fn clearance(&self, spot: DVec2) -> f64 {
        let from_edge = self.span.clearance(spot);
        if from_edge <= 0.0 && !self.contains(spot) { f64::INFINITY } else { from_edge }
    }

    fn shares_of(&self, spot: DVec2) -> DVec2 {
        DVec2::new(spot.x - self.span.min.x, self.span.max.y - spot.y) / self.span.size()
    }
}
