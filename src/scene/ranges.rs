//! Pairs of settings that are the two ends of a range, such as the camera's least and greatest
//! distance.

use super::{PopupOverrides, Scene};
use crate::base::language::text;
use crate::base::problem::{Problem, Result};

/// One end of a range.
struct RangeEnd<'a> {
    /// Its full name, as `--set` spells it.
    key: String,
    /// `None` while this end is left open.
    value: Option<&'a mut f64>,
}

/// Every range in a scene, with its low end first.
fn ranges(scene: &mut Scene) -> Vec<[RangeEnd<'_>; 2]> {
    let end = |key: &str, value| RangeEnd { key: key.into(), value };
    let Scene { camera, popup, enemy_types, .. } = scene;
    let max_px = Some(&mut popup.size.max_px).filter(|max_px| **max_px > 0.0);
    let mut ranges = vec![
        [
            end("camera.min_distance", Some(&mut camera.min_distance)),
            end("camera.max_distance", Some(&mut camera.max_distance)),
        ],
        [
            end("popup.white_below", Some(&mut popup.white_below)),
            end("popup.orange_above", Some(&mut popup.orange_above)),
        ],
        [end("popup.size.min_px", Some(&mut popup.size.min_px)), end("popup.size.max_px", max_px)],
    ];
    for (index, enemy_type) in enemy_types.iter_mut().enumerate() {
        ranges.push(tier_range(&format!("enemy_type.{index}.popup"), &mut enemy_type.popup));
    }
    ranges.push(tier_range("popup.party", &mut popup.party));
    ranges
}

fn tier_range<'a>(table: &str, overrides: &'a mut PopupOverrides) -> [RangeEnd<'a>; 2] {
    [
        RangeEnd { key: format!("{table}.white_below"), value: overrides.white_below.as_mut() },
        RangeEnd { key: format!("{table}.orange_above"), value: overrides.orange_above.as_mut() },
    ]
}

/// Fails for the first range whose low end is above its high end.
pub(super) fn check_ranges(scene: &mut Scene) -> Result<()> {
    for [low_end, high_end] in ranges(scene) {
        if let (Some(&mut low), Some(&mut high)) = (low_end.value, high_end.value)
            && low > high
        {
            let message = text!(
                "{low} is above {high_key}, {high}; lower this or raise that",
                low,
                high_key = high_end.key,
                high
            );
            return Err(Problem::new(message).in_field(low_end.key));
        }
    }
    Ok(())
}

/// The key of the high end of the range that starts at `low_key`.
pub(super) fn high_end_of(scene: &Scene, low_key: &str) -> Option<String> {
    let mut scene = scene.clone();
    let [_, high] = ranges(&mut scene).into_iter().find(|[low, _]| low.key == low_key)?;
    Some(high.key)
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
        let mut before = before.clone();
        let ranges_before = ranges(&mut before);
        for [low_end, high_end] in ranges(self) {
            let (Some(low), Some(high)) = (low_end.value, high_end.value) else { continue };
            let is_low_unchanged = ranges_before
                .iter()
                .any(|[old, _]| old.key == low_end.key && old.value.as_deref() == Some(low));
            if is_low_unchanged {
                *low = low.min(*high);
            } else {
                *high = high.max(*low);
            }
        }
    }
}
