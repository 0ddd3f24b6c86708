//! Where the game's interface puts something for each member, such as a nameplate or a card.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::{PerMember, ScreenOptics, Span};
use crate::NEAR_PLANE;
use crate::rotation::Axes;

/// Badges are measured in pixels of a screen whose shorter side has this many.
const SHORT_SIDE_PX: f64 = 1080.0;
/// Neighbouring badges keep this many of their own sizes apart, from middle to middle.
const PITCH: f64 = 1.04;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BadgeAnchor {
    /// Over the top of their pose.
    Head,
    Feet,
    /// Under them, on the screen's bottom edge.
    Bottom,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BadgeLayout {
    pub at: BadgeAnchor,
    pub size: [f64; 2],
    /// From the anchor to its nearer edge.
    pub gap: f64,
}

/// One kind of badge, for a whole party.
#[derive(Clone, Debug, PartialEq)]
pub struct PlacedBadges {
    pub spans: PerMember<Span>,
    /// They all shrink by this, where they would otherwise overlap.
    pub scale: f64,
}

impl BadgeLayout {
    /// Each member comes as their feet, measured from the camera, and their height.
    pub fn place(
        &self,
        members: impl Iterator<Item = (DVec3, f64)>,
        camera: &Axes,
        optics: &ScreenOptics,
    ) -> PlacedBadges {
        let screen = optics.span_of([DVec2::ZERO, DVec2::ONE]);
        let px = screen.size().min_element() / SHORT_SIDE_PX;
        let seen = |point| {
            let point = camera.view_from_world(point);
            point.truncate() / point.z.max(NEAR_PLANE)
        };
        let anchor = |(feet, height): (DVec3, f64)| match self.at {
            BadgeAnchor::Head => seen(feet + DVec3::Z * height),
            BadgeAnchor::Feet => seen(feet),
            BadgeAnchor::Bottom => seen(feet + DVec3::Z * height / 2.0).with_y(screen.min.y),
        };
        let anchors: PerMember<_> = members.map(anchor).collect();
        let size = DVec2::from(self.size) * px;
        let mut scale: f64 = 1.0;
        for (index, &a) in anchors.iter().enumerate() {
            for &b in &anchors[..index] {
                scale = scale.min(((a - b).abs() / size).max_element() / PITCH);
            }
        }
        let half = size * scale / 2.0;
        let way = if self.at == BadgeAnchor::Feet { DVec2::NEG_Y } else { DVec2::Y };
        let middles = anchors.iter().map(|anchor| anchor + way * (self.gap * px + half.y));
        PlacedBadges {
            spans: middles.map(|it| Span { min: it - half, max: it + half }).collect(),
            scale,
        }
    }
}
