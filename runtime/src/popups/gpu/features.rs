//! What some looks use, so that they pay for nothing else.

use super::LookRow;
use crate::popups::Looks;

/// Each flag is the constant of its name in `tables.wgsl`, which explains it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Features {
    /// Whether any look has a shadow, a glow, a second outline and a merged one, which are drawn in that
    /// order. Each takes a line of quads in every popup.
    pub underlays: [bool; 4],
    pub has_effects: bool,
    pub has_parts: bool,
    pub has_glyph_motion: bool,
    pub has_ramps: bool,
    pub has_lanes: bool,
}

impl Features {
    /// `rows` are those of `looks`.
    pub fn of(looks: &Looks, rows: &[LookRow]) -> Self {
        let all = || looks.all.iter();
        Self {
            underlays: std::array::from_fn(|kind| rows.iter().any(|row| row.has_underlay(kind))),
            has_effects: rows.iter().any(LookRow::has_effects),
            has_parts: !looks.phrases.are_all_bare_amounts()
                || all().any(|it| it.appearance.parts.first_digit != 1.0),
            has_glyph_motion: all()
                .any(|it| it.animation.glyphs.is_some() || it.animation.count_up > 0.0),
            has_lanes: !looks.data.lanes.is_empty(),
            has_ramps: all().any(|it| !it.appearance.stops.is_empty()),
        }
    }
}
