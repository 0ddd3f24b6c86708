//! How one popup fares from moment to moment, and what that comes to.

use curtaincall_runtime::popups::Extent;

use super::Loss;
use crate::base::time::Ticks;

/// The losses that hold or do not hold at one moment. They come first among all.
pub const MOMENTARY_LOSSES: usize = Loss::Brief as usize;

/// What became of one popup.
#[derive(Clone, Copy)]
pub struct PopupFate {
    pub hit_number: u32,
    /// An index into the looks.
    pub look: u16,
    /// A time at which it is to be seen.
    pub shown_at: Ticks,
    /// In the middle of its life, on a screen whose shorter side is 1080 pixels.
    pub height_px: Option<f32>,
    pub loss: Option<Loss>,
}

/// How one live popup has fared so far.
pub struct Reading {
    pub fate: PopupFate,
    pub is_judged: bool,
    pub is_read: bool,
    /// Its extent, and the value and the count of joined hits that this is for.
    pub extent: Extent,
    pub measured: (f32, u16),
    pub visible_moments: u32,
    pub legible_streak: u32,
    /// How much of it is mixed up with other popups now, if it has no outline to part it from them.
    pub muddled_share: f32,
    pub is_hidden: bool,
    pub moments_lost_to: [u32; MOMENTARY_LOSSES],
}

impl Reading {
    pub fn note(
        &mut self,
        losses: [bool; MOMENTARY_LOSSES],
        is_settled: bool,
        moments_to_read: u32,
    ) {
        self.visible_moments += 1;
        for (count, holds) in self.moments_lost_to.iter_mut().zip(losses) {
            *count += u32::from(holds);
        }
        self.legible_streak =
            if losses.contains(&true) || !is_settled { 0 } else { self.legible_streak + 1 };
        self.is_read = self.legible_streak >= moments_to_read;
    }

    pub fn fate(&self) -> Option<PopupFate> {
        let held_for_half = |&count: &u32| count > 0 && 2 * count >= self.visible_moments;
        let loss = self
            .moments_lost_to
            .iter()
            .position(held_for_half)
            .map_or(Loss::Brief, |index| Loss::ALL[index]);
        self.is_judged.then_some(PopupFate { loss: (!self.is_read).then_some(loss), ..self.fate })
    }
}
