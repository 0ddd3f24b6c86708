//! Where the nameplates and the cards are at one moment, and whose cannot be read.

use glam::{DVec2, DVec3};

use super::{FlawRules, UiCover};
use crate::scene::BadgeAt;
use crate::world::{Badge, FramedParty, ScreenOptics, Span};

/// WCAG's least contrast for large text.
const LEAST_NAME_CONTRAST: f32 = 3.0;
/// Art that must shrink further than this, to clear its neighbour's, is no longer what was designed.
const LEAST_SCALE: f64 = 0.5;

/// Every badge of a party, on one screen.
#[derive(Default)]
pub struct SeenBadges {
    pub spans: Vec<Span>,
    /// A bit for each slot whose member has one that is lost.
    pub lost: u8,
}

pub struct BadgeJudge<'a> {
    /// Each with the least scale at which it can be read.
    badges: Vec<(&'a Badge, f64)>,
}

impl<'a> BadgeJudge<'a> {
    pub fn new(rules: &'a FlawRules) -> Self {
        let least_scale = |badge: &Badge| match badge.settings.name_size {
            0.0 => LEAST_SCALE,
            _ if badge.name_contrast() < LEAST_NAME_CONTRAST => f64::INFINITY,
            // A name is drawn no taller than its badge.
            size => LEAST_SCALE.max(rules.limits.min_name / size.min(badge.settings.size.y)),
        };
        Self { badges: rules.badges.iter().map(|badge| (badge, least_scale(badge))).collect() }
    }

    pub fn is_idle(&self) -> bool {
        self.badges.is_empty()
    }

    pub fn see(
        &self,
        framed: &FramedParty,
        eye: DVec3,
        optics: &ScreenOptics,
        interface: &[UiCover],
    ) -> SeenBadges {
        let usable = optics.span_of([DVec2::ZERO, DVec2::ONE]).intersection(&optics.usable);
        let mut seen = SeenBadges::default();
        // The later ones are drawn over the earlier.
        for &(badge, least_scale) in self.badges.iter().rev() {
            let members = framed.bodies.iter().map(|it| (it.footing.feet - eye, it.body().height));
            let placed = badge.layout().place(members, &framed.axes, optics);
            for (slot, span) in placed.spans.iter().enumerate() {
                let name_spot = DVec2::new(
                    span.min.x.midpoint(span.max.x),
                    span.max.y - span.height() * badge.settings.name_at,
                );
                // A card is meant to stand on the interface, and to reach down to the screen's very edge.
                let (is_cut, is_under_ui) = match badge.settings.at {
                    BadgeAt::Bottom => (
                        ![span.min.x, span.max.x]
                            .iter()
                            .all(|&x| usable.contains(name_spot.with_x(x))),
                        false,
                    ),
                    _ => (
                        !usable.contains(span.min) || !usable.contains(span.max),
                        interface.iter().any(|it| it.contains(name_spot)),
                    ),
                };
                let is_under_badge = seen.spans.iter().any(|other| other.contains(name_spot));
                seen.lost |=
                    u8::from(is_cut || is_under_ui || is_under_badge || placed.scale < least_scale)
                        << slot;
            }
            seen.spans.extend(placed.spans);
        }
        seen
    }
}
