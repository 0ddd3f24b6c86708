//! The close-up, and the preparation for it that happens behind black.

use super::holds::{CloseUpSequence, StandIn};
use super::{CameraClaim, Place, SettlementTimer};
use crate::scene::Fault;
use crate::sim::{BlackOwner, Client, EventKind, Phase, PrepareStep, Step};

impl Client {
    pub(super) fn start_preparation(&mut self, step: &mut Step) {
        // The tween's stand-ins would stray into the close-up.
        self.settlement.holds.stand_ins.clear();
        self.cut_to_black(BlackOwner::Mvp, step);
        self.begin_prepare_step(PrepareStep::HideWorld, step);
        self.settlement.holds.hide_world(&mut self.entities);
        self.begin_prepare_step(PrepareStep::LoadSequence, step);
        let settings = &step.setup.settings.settlement;
        let timers = &mut self.settlement.holds.timers;
        if !self.faults.contains(&Fault::SequenceNeverLoads) {
            timers.set(SettlementTimer::Loading, step.after(settings.load_time));
        }
        timers.set(SettlementTimer::PreparationLimit, step.after(settings.prepare_timeout));
    }

    fn begin_prepare_step(&mut self, next: PrepareStep, step: &mut Step) {
        self.settlement.holds.pending = Some(next);
        step.emit(EventKind::Preparation { step: next });
    }

    pub(super) fn start_dressing(&mut self, step: &mut Step) {
        let Some(who) = self.settlement.featured() else { return };
        self.begin_prepare_step(PrepareStep::Dress, step);
        let settings = &step.setup.settings.settlement;
        let holds = &mut self.settlement.holds;
        if step.setup.party[who].camera.close_up.is_some() {
            holds.sequence = Some(CloseUpSequence { who, outfit: None, started: None });
        }
        holds.stand_ins.push(StandIn {
            who,
            place: Place::MVP_MARKER,
            outfit: None,
            is_shown: true,
        });
        if !self.faults.contains(&Fault::OutfitNeverLoads) {
            holds.timers.set(SettlementTimer::Dressing, step.after(settings.dress_time));
        }
        holds.timers.set(SettlementTimer::DressingLimit, step.after(settings.dress_timeout));
    }

    pub(super) fn finish_dressing(&mut self, step: &mut Step) {
        let outfit = self.settlement.featured().map(|who| self.outfit_of(who, step.setup));
        let holds = &mut self.settlement.holds;
        for stand_in in &mut holds.stand_ins {
            stand_in.outfit = outfit;
        }
        if let Some(sequence) = &mut holds.sequence {
            sequence.outfit = outfit;
        }
        self.start_close_up(step);
    }

    /// Goes ahead with whatever is ready. `watchdog` names the time-out in the event.
    pub(super) fn give_up_waiting(&mut self, watchdog: &'static str, step: &mut Step) {
        step.emit(EventKind::Watchdog { name: watchdog });
        // If the sequence never loaded, there is no stand-in yet, and the picture would be empty.
        if self.settlement.holds.stand_ins.is_empty()
            && let Some(who) = self.settlement.featured()
        {
            self.place_stand_in(who, Place::MVP_MARKER, step.setup);
        }
        self.start_close_up(step);
    }

    fn start_close_up(&mut self, step: &mut Step) {
        let Some(who) = self.settlement.featured() else { return };
        let camera = &step.setup.party[who].camera;
        let has_sequence = self.settlement.holds.sequence.is_some();
        if has_sequence {
            self.begin_prepare_step(PrepareStep::FreezeFirstFrame, step);
        }
        self.begin_prepare_step(PrepareStep::SwitchCamera, step);
        let claim = if has_sequence { CameraClaim::CloseUp } else { CameraClaim::TablePose };
        self.settlement.holds.camera = Some(claim);
        self.end_preparation(step);

        let holds = &mut self.settlement.holds;
        if let (Some(sequence), Some(track)) = (&mut holds.sequence, &camera.close_up) {
            // It starts before the stand-ins hide, so that no frame is without the MVP.
            sequence.started = Some(step.now);
            for stand_in in &mut holds.stand_ins {
                stand_in.is_shown = false;
            }
            holds.timers.set(SettlementTimer::CloseUp, step.after(track.secs));
        }
        if !self.faults.contains(&Fault::CloseUpEventLost) {
            holds.timers.set(SettlementTimer::Button, step.after(camera.button_secs));
            self.settlement.enter(Phase::CloseUp, step);
        }
        if !has_sequence {
            self.finish_close_up(step);
        }
    }

    /// Lifts the black, however far the preparation has come. A second call does nothing.
    pub(super) fn end_preparation(&mut self, step: &mut Step) {
        use SettlementTimer::{Dressing, DressingLimit, Loading, PreparationLimit};
        let holds = &mut self.settlement.holds;
        if holds.pending.take().is_some() {
            holds.timers.cancel_all(&[Loading, Dressing, DressingLimit, PreparationLimit]);
            self.lift_black(BlackOwner::Mvp, step);
        }
    }

    /// This is also called when there is no close-up to play, and then the stand-ins stay.
    pub(super) fn finish_close_up(&mut self, step: &mut Step) {
        if self.settlement.holds.sequence.is_some() {
            self.settlement.holds.stand_ins.clear();
        }
        if step.setup.settings.settlement.debug {
            self.settle(step);
        }
    }
}
