//! The MVP screen, which lies over the close-up, and the ways to settle it.

use super::SettlementTimer;
use crate::base::language::text;
use crate::sim::{Client, EventKind, Phase, Refusal, Step};

const CLOSING_SECS: f64 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MvpScreen {
    pub shows_button: bool,
}

impl Client {
    pub(super) fn open_mvp_screen(&mut self, step: &mut Step) {
        let settles_at = step.after(step.setup.settings.settlement.auto_settle);
        let settlement = &mut self.settlement;
        settlement.enter(Phase::Prepare, step);
        settlement.screen = Some(MvpScreen { shows_button: false });
        settlement.holds.timers.set(SettlementTimer::AutoSettle, settles_at);
        if settlement.is_staged {
            self.start_preparation(step);
        } else {
            self.finish_close_up(step);
        }
    }

    pub(super) fn show_settle_button(&mut self, step: &mut Step) {
        if !self.settlement.is_settled
            && let Some(screen) = &mut self.settlement.screen
        {
            screen.shows_button = true;
            step.emit(EventKind::SettleButton);
        }
    }

    pub fn press_settle(&mut self, step: &mut Step) -> Result<(), Refusal> {
        if !self.screen_for_input()?.shows_button {
            return Err(text!("the Settle button is not showing"));
        }
        self.settle(step);
        Ok(())
    }

    /// Holds the skip key for `secs`, or else for as long as it takes.
    pub fn hold_skip(&mut self, secs: Option<f64>, step: &Step) -> Result<(), Refusal> {
        self.screen_for_input()?;
        let timers = &mut self.settlement.holds.timers;
        if timers.get(SettlementTimer::SkipHeld).is_none() {
            let skips_at = step.after(step.setup.settings.settlement.skip_hold);
            timers.set(SettlementTimer::SkipHeld, skips_at);
        }
        match secs {
            Some(secs) => timers.set(SettlementTimer::SkipReleased, step.after(secs)),
            None => timers.cancel(SettlementTimer::SkipReleased),
        }
        Ok(())
    }

    /// The screen, or why it takes no input.
    fn screen_for_input(&self) -> Result<MvpScreen, Refusal> {
        let settlement = &self.settlement;
        settlement.require_running()?;
        if settlement.is_settled {
            return Err(text!("it has settled already"));
        }
        let screen = settlement.screen.ok_or(text!("the MVP screen is not open yet"))?;
        if !settlement.is_staged {
            return Err(text!("with nothing staged, the screen only counts down"));
        }
        Ok(screen)
    }

    pub(super) fn settle(&mut self, step: &mut Step) {
        // The screen's timers run on while it closes, so one of them may get here again.
        if self.settlement.is_settled {
            return;
        }
        self.settlement.is_settled = true;
        step.emit(EventKind::Settled);
        self.end_preparation(step);
        self.settlement.holds.timers.set(SettlementTimer::ScreenClosing, step.after(CLOSING_SECS));
        self.open_results(step);
    }

    pub(super) fn remove_mvp_screen(&mut self) {
        use SettlementTimer::{AutoSettle, Button, SkipHeld, SkipReleased};
        self.settlement.screen = None;
        self.settlement.holds.timers.cancel_all(&[Button, SkipHeld, SkipReleased, AutoSettle]);
    }
}
