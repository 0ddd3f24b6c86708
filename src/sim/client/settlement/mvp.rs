//! The MVP screen: the preparation behind black, the close-up, and the ways to settle.

use super::{Claim, MvpScreen, Place, Sequence, StandIn, Wait};
use crate::base::language::text;
use crate::scene::Fault;
use crate::sim::{BlackOwner, Client, EventKind, Phase, PrepareStep, Refusal, Step};

const CLOSING_SECS: f64 = 0.3;

impl Client {
    pub(super) fn open_mvp_screen(&mut self, step: &mut Step) {
        let (settings, settlement) = (&step.setup.settings.settlement, &mut self.settlement);
        settlement.enter(Phase::Prepare, step);
        settlement.screen = Some(MvpScreen { opened: step.now, shows_button: false });
        settlement.holds.timers.set(Wait::AutoSettle, step.after(settings.auto_settle));
        if !settlement.is_staged {
            return self.finish_close_up(step);
        }
        // The tween's would stray into the close-up.
        settlement.holds.stand_ins.clear();
        self.set_black(BlackOwner::Mvp, true, step);
        self.take_step(PrepareStep::HideWorld, step);
        self.settlement.holds.hide_world(&mut self.entities);
        self.take_step(PrepareStep::LoadSequence, step);
        let timers = &mut self.settlement.holds.timers;
        if !step.faults.contains(&Fault::SequenceNeverLoads) {
            timers.set(Wait::Loading, step.after(settings.load_time));
        }
        timers.set(Wait::PreparationLimit, step.after(settings.prepare_timeout));
    }

    fn take_step(&mut self, next: PrepareStep, step: &mut Step) {
        self.settlement.holds.pending = Some(next);
        step.emit(EventKind::Preparation { step: next });
    }

    pub(super) fn dress(&mut self, step: &mut Step) {
        let Some(who) = self.settlement.star() else { return };
        self.take_step(PrepareStep::Dress, step);
        let (settings, holds) = (&step.setup.settings.settlement, &mut self.settlement.holds);
        let has_close_up = step.setup.party[who].camera.close_up.is_some();
        holds.sequence = has_close_up.then_some(Sequence { who, outfit: None, started: None });
        holds.stand_ins.push(StandIn {
            who,
            place: Place::Marker(0),
            outfit: None,
            is_shown: true,
        });
        if !step.faults.contains(&Fault::OutfitNeverLoads) {
            holds.timers.set(Wait::Dressing, step.after(settings.dress_time));
        }
        holds.timers.set(Wait::DressingLimit, step.after(settings.dress_timeout));
    }

    pub(super) fn finish_dressing(&mut self, step: &mut Step) {
        let outfit = self.settlement.star().map(|who| self.outfit_of(who, step.setup));
        let holds = &mut self.settlement.holds;
        holds.stand_ins.iter_mut().for_each(|stand_in| stand_in.outfit = outfit);
        holds.sequence.iter_mut().for_each(|sequence| sequence.outfit = outfit);
        self.start_close_up(step);
    }

    pub(super) fn give_up_on(&mut self, name: &'static str, step: &mut Step) {
        step.emit(EventKind::Watchdog { name });
        // If the sequence never came, there is no stand-in yet, and the shot would be empty.
        if let Some(who) =
            self.settlement.star().filter(|_| self.settlement.holds.stand_ins.is_empty())
        {
            self.make_stand_in(who, Place::Marker(0), step.setup);
        }
        self.start_close_up(step);
    }

    fn start_close_up(&mut self, step: &mut Step) {
        let Some(who) = self.settlement.star() else { return };
        let (camera, sequence) = (&step.setup.party[who].camera, self.settlement.holds.sequence);
        if sequence.is_some() {
            self.take_step(PrepareStep::FreezeFirstFrame, step);
        }
        self.take_step(PrepareStep::SwitchCamera, step);
        self.settlement.holds.camera = Some(sequence.map_or(Claim::TablePose, |_| Claim::CloseUp));
        self.release_wait(step);

        let holds = &mut self.settlement.holds;
        if let Some((sequence, track)) = holds.sequence.as_mut().zip(camera.close_up.as_ref()) {
            // It plays before the stand-ins hide, so that no frame is without the MVP.
            sequence.started = Some(step.now);
            holds.stand_ins.iter_mut().for_each(|stand_in| stand_in.is_shown = false);
            holds.timers.set(Wait::CloseUp, step.after(track.secs));
        }
        if !step.faults.contains(&Fault::CloseUpEventLost) {
            holds.timers.set(Wait::Button, step.after(camera.button_secs));
            self.settlement.enter(Phase::CloseUp, step);
        }
        if sequence.is_none() {
            self.finish_close_up(step);
        }
    }

    /// Ends the preparation, once, however far it has come.
    pub(super) fn release_wait(&mut self, step: &mut Step) {
        let holds = &mut self.settlement.holds;
        if holds.pending.take().is_some() {
            for wait in [Wait::Loading, Wait::Dressing, Wait::DressingLimit, Wait::PreparationLimit]
            {
                holds.timers.cancel(wait);
            }
            self.set_black(BlackOwner::Mvp, false, step);
        }
    }

    /// Also for the lack of one, when the stand-ins stay.
    pub(super) fn finish_close_up(&mut self, step: &mut Step) {
        if self.settlement.holds.sequence.is_some() {
            self.settlement.holds.stand_ins.clear();
        }
        if step.setup.settings.settlement.debug {
            self.settle(step);
        }
    }

    pub(super) fn show_button(&mut self, step: &mut Step) {
        if let Some(screen) =
            self.settlement.screen.as_mut().filter(|_| !self.settlement.is_settled)
        {
            screen.shows_button = true;
            step.emit(EventKind::SettleButton);
        }
    }

    fn open_screen(&self) -> Result<MvpScreen, Refusal> {
        match self.settlement.screen {
            _ if self.settlement.is_settled => Err(text!("it has settled already")),
            None => Err(text!("the MVP screen is not open yet")),
            Some(_) if !self.settlement.is_staged => {
                Err(text!("with nothing staged, the screen only counts down"))
            }
            Some(screen) => Ok(screen),
        }
    }

    pub(super) fn press_settle(&mut self, step: &mut Step) -> Result<(), Refusal> {
        self.open_screen()?
            .shows_button
            .then(|| self.settle(step))
            .ok_or(text!("the Settle button is not showing"))
    }

    pub(super) fn hold_skip(&mut self, secs: Option<f64>, step: &Step) -> Result<(), Refusal> {
        self.open_screen()?;
        let timers = &mut self.settlement.holds.timers;
        if timers.get(Wait::SkipHeld).is_none() {
            timers.set(Wait::SkipHeld, step.after(step.setup.settings.settlement.skip_hold));
        }
        timers.cancel(Wait::SkipReleased);
        secs.into_iter().for_each(|secs| timers.set(Wait::SkipReleased, step.after(secs)));
        Ok(())
    }

    /// The screen's timers run on while it closes, so this may be reached again.
    pub(super) fn settle(&mut self, step: &mut Step) {
        if !std::mem::replace(&mut self.settlement.is_settled, true) {
            step.emit(EventKind::Settled);
            self.release_wait(step);
            self.settlement.holds.timers.set(Wait::ScreenClosing, step.after(CLOSING_SECS));
            self.open_results(step);
        }
    }

    pub(super) fn remove_mvp_screen(&mut self) {
        self.settlement.screen = None;
        for wait in [Wait::Button, Wait::SkipHeld, Wait::SkipReleased, Wait::AutoSettle] {
            self.settlement.holds.timers.cancel(wait);
        }
    }
}
