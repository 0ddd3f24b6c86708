//! Pairs of settings that are the two ends of a range, such as the camera's least and greatest
//! distance.

use super::{Scene, Value};
use crate::base::language::text;
use crate::base::problem::{Problem, Result};

/// A setting's key as `--set` spells it, and its value unless that end is left open.
type RangeEnd = (String, Option<f64>);

/// Every range in a scene, with its low end first.
fn ranges(Scene { camera, popup, enemy_types, .. }: &Scene) -> Vec<[RangeEnd; 2]> {
    let tiers = |table: &str, white, orange| {
        [(format!("{table}.white_below"), white), (format!("{table}.orange_above"), orange)]
    };
    let max_px = Some(popup.size.max_px).filter(|&max_px| max_px > 0.0);
    let mut ranges = vec![
        [
            ("camera.min_distance".into(), Some(camera.min_distance)),
            ("camera.max_distance".into(), Some(camera.max_distance)),
        ],
        tiers("popup", Some(popup.white_below), Some(popup.orange_above)),
        [
            ("popup.size.min_px".into(), Some(popup.size.min_px)),
            ("popup.size.max_px".into(), max_px),
        ],
    ];
    for (index, own) in enemy_types.iter().map(|enemy| &enemy.popup).enumerate() {
        ranges.push(tiers(&format!("enemy_type.{index}.popup"), own.white_below, own.orange_above));
    }
    ranges.push(tiers("popup.party", popup.party.white_below, popup.party.orange_above));
    ranges
}

/// The ranges whose low end is above their high end.
fn reversed_ranges(scene: &Scene) -> impl Iterator<Item = [(String, f64); 2]> + use<> {
    let closed = |[(low_key, low), (high_key, high)]: [RangeEnd; 2]| {
        Some([(low_key, low?), (high_key, high?)])
    };
    ranges(scene).into_iter().filter_map(closed).filter(|[(_, low), (_, high)]| low > high)
}

pub(super) fn check_ranges(scene: &Scene) -> Result<()> {
    let Some([(low_key, low), (high_key, high)]) = reversed_ranges(scene).next() else {
        return Ok(());
    };
    let message =
        text!("{low} is above {high_key}, {high}; lower this or raise that", low, high_key, high);
    Err(Problem::new(message).in_field(low_key))
}

/// The key of the high end of the range that starts at `low_key`.
pub(super) fn high_end_of(scene: &Scene, low_key: &str) -> Option<String> {
    ranges(scene).into_iter().find_map(|[(low, _), (high, _)]| (low == low_key).then_some(high))
}

impl Scene {
    /// After an edit that moved one end of a range past the other, takes the other end along.
    pub fn keep_ranges_ordered(&mut self, before: &Self) {
        // The party sizes are the one range that is a single setting.
        let [smallest, largest] = self.check.party_size;
        self.check.party_size = match smallest == before.check.party_size[0] {
            true => [smallest.min(largest), largest],
            false => [smallest, largest.max(smallest)],
        };
        for [(low_key, low), (high_key, high)] in reversed_ranges(self) {
            let low_end = (low_key, Some(low));
            let is_low_unchanged = ranges(before).iter().any(|[old, _]| *old == low_end);
            let (key, value) = if is_low_unchanged { (low_end.0, high) } else { (high_key, low) };
            // A value beyond the limits is refused here, and validation then names the range.
            _ = self.set_at(&key, &Value::Number(value));
        }
    }
}
