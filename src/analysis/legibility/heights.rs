//! How tall the popups of one style are on the player's screen.

/// Taller popups count as this tall.
const MAX_HEIGHT_PX: usize = 1080;

/// How many popups have each height, in whole pixels.
#[derive(Clone, Default)]
pub struct Heights(Vec<u64>);

impl Heights {
    pub fn count(&mut self, height_px: f32) {
        // A least size of exactly 18 must not come out as 17.
        let index = ((height_px + 0.01) as usize).min(MAX_HEIGHT_PX);
        self.0.resize(self.0.len().max(index + 1), 0);
        self.0[index] += 1;
    }

    /// The greatest height that this share of them reach. It is `None` if none was counted.
    pub fn reached_by(&self, share: f64) -> Option<f64> {
        let mut wanted = (self.0.iter().sum::<u64>() as f64 * share).ceil() as u64;
        let is_enough = |&count: &u64| {
            wanted = wanted.saturating_sub(count);
            wanted == 0
        };
        self.0.iter().rposition(is_enough).map(|index| index as f64)
    }
}
