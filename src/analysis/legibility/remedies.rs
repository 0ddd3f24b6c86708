//! The changes that a fix for the popups may make.

use glam::{DVec2, Vec3};

use super::LegibilityRequest;
use crate::analysis::framing::SettingChange;
use crate::base::choice::choice;
use crate::base::color::{Color, contrast, luminance};
use crate::base::rounding::to_decimals;
use crate::popup::{NamedStyle, SettledStyle};
use crate::scene::{PopupSettings, SettingType, Stops};

/// An outline of this width is solid at the least height of digits.
const SOLID_OUTLINE: f64 = 0.11;
/// It serves digits of any height, and leaves some room for fading.
const AMPLE_CONTRAST: f32 = 4.5;
/// Above this luminance a fill has ample contrast with black, and below it with white.
const MIDDLE_LUMINANCE: f32 = 0.18;

choice! {
    /// A side of the look that a fix can change, and that an artist can lock.
    pub enum PopupAspect {
        Placing = "placing", "Placing";
        Merging = "merging", "Merging";
        Size = "size", "Size";
        Timing = "timing", "Timing";
        Colours = "colours", "Colours";
    }
}

/// Changes that make sense only together.
#[derive(Clone)]
pub struct Remedy {
    pub aspect: PopupAspect,
    pub changes: Vec<SettingChange>,
}

fn change<T: SettingType + PartialEq>(key: &str, from: T, to: T) -> Option<SettingChange> {
    (from != to).then(|| SettingChange {
        key: format!("popup.{key}"),
        from: from.to_value(),
        to: to.to_value(),
    })
}

/// From the gentlest. The same setting may have several, each harsher than the last.
pub fn in_order(request: &LegibilityRequest) -> Vec<Remedy> {
    use PopupAspect::{Merging, Placing, Size, Timing};
    let settings = &request.combat.looks.settings;
    let PopupSettings { crowd, size, motion, .. } = settings;
    // The least size applies before the scale curve, which may shrink a popup as it goes.
    let settled_scale =
        request.combat.looks.all.iter().map(|it| it.animation.at(0.5).x).fold(1.0, f32::min);
    let least_px = (request.least_height_px / f64::from(settled_scale.max(0.25))).ceil() + 1.0;
    let [roomy_secs, brisk_secs] =
        [3.0, 2.0].map(|times| to_decimals(request.limits.read_time * times, 1).clamp(0.1, 30.0));
    let raise = |key, from: f64, to: f64| change(key, from, from.max(to));
    let lower = |key, from: f64, to: f64| change(key, from, from.min(to));
    let cap_size = |times: f64| {
        let to = (least_px * times).round().max(size.min_px);
        change("size.max_px", size.max_px, to).filter(|_| size.max_px == 0.0 || size.max_px > to)
    };
    let merge_within = |secs| (Merging, raise("crowd.merge_window", crowd.merge_window, secs));
    let singles = [
        (Placing, change("size.behind_geometry", size.behind_geometry, false)),
        (Placing, change("cull_distance", settings.cull_distance, 0.0)),
        (Placing, change("crowd.spread", crowd.spread, true)),
        (Placing, change("crowd.keep_on_screen", crowd.keep_on_screen, true)),
        (Placing, change("motion.offset", motion.offset, DVec2::ZERO)),
        (Size, raise("size.max_px", size.max_px, least_px).filter(|_| size.max_px > 0.0)),
        (Size, raise("size.min_px", size.min_px, least_px)),
        (Timing, raise("motion.lifetime", motion.lifetime, roomy_secs)),
        (Size, cap_size(3.0)),
        merge_within(0.2),
        (Placing, lower("motion.scatter", motion.scatter, 0.0)),
        (Placing, lower("motion.rise", motion.rise, 60.0)),
        merge_within(0.5),
        (Size, cap_size(2.0)),
        (Timing, lower("motion.lifetime", motion.lifetime, brisk_secs)),
        merge_within(1.0),
        (Size, cap_size(1.4)),
        (Merging, change("crowd.merge_targets", crowd.merge_targets, true)),
    ];
    let singles = singles
        .into_iter()
        .map(|(aspect, change)| Remedy { aspect, changes: Vec::from_iter(change) });
    let outlines =
        NamedStyle::all(settings).into_iter().flat_map(|style| outlining(style, settings).changes);
    let outlines = Remedy { aspect: PopupAspect::Colours, changes: outlines.collect() };
    [outlines].into_iter().chain(singles).filter(|remedy| !remedy.changes.is_empty()).collect()
}

/// Gives a style a solid outline that its fill stands out from, so that no background matters.
pub fn outlining(named: NamedStyle, settings: &PopupSettings) -> Remedy {
    let SettledStyle { color, style, .. } = named.settled(settings);
    let (table, fill_key) = match named {
        NamedStyle::Tier(tier) => {
            (format!("style.{}", tier.key()), format!("colors.{}", tier.key()))
        }
        NamedStyle::Rule(index) => (format!("rule.{index}"), format!("rule.{index}.color")),
    };
    let inner = style.stops.0.iter().map(|&(_, color)| color);
    let fills: Vec<_> =
        [color, style.foot_color(color)].into_iter().chain(inner).map(Color::linear).collect();
    let outline_color = match () {
        _ if fills
            .iter()
            .all(|&fill| contrast(fill, style.outline_color.linear()) >= AMPLE_CONTRAST) =>
        {
            style.outline_color
        }
        _ if fills.iter().all(|&fill| luminance(fill) < MIDDLE_LUMINANCE) => Color::hex(0xffffff),
        _ => Color::hex(0x000000),
    };
    // A gradient from light to dark suits neither outline, so its dark end is lightened.
    let lightened = |fill: Color| {
        let light = luminance(fill.linear());
        let is_lost = outline_color == Color::hex(0x000000) && light < MIDDLE_LUMINANCE;
        if is_lost {
            Color::from_linear(
                fill.linear().lerp(Vec3::ONE, (MIDDLE_LUMINANCE - light) / (1.0 - light)),
            )
        } else {
            fill
        }
    };
    let changes = [
        change(&format!("{table}.outline"), style.outline, style.outline.max(SOLID_OUTLINE)),
        change(&format!("{table}.outline_color"), style.outline_color, outline_color),
        change(&fill_key, color, lightened(color)),
        change(
            &format!("{table}.stops"),
            style.stops.clone(),
            Stops(style.stops.0.iter().map(|&(at, color)| (at, lightened(color))).collect()),
        ),
        style
            .gradient_to
            .and_then(|foot| change(&format!("{table}.gradient_to"), foot, lightened(foot))),
    ];
    Remedy { aspect: PopupAspect::Colours, changes: changes.into_iter().flatten().collect() }
}
