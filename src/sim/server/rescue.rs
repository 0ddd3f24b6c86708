//! A rescue, from its start to its end. The *patient* is the downed member who is getting it.

use glam::Vec2;

use super::{Server, ServerTimer};
use crate::base::language::text;
use crate::base::time::Ticks;
use crate::sim::{EventKind, Life, LifeNews, Refusal, Rescue, RescueStep, RevivalKind, Step};

/// The widest gap between two bodies across which a rescue can be given.
pub const RESCUE_RANGE_CM: f32 = 90.0;
/// A rescue pauses the bleeding, so without this wait a bot whose rescues always time out would
/// keep its patient alive for ever.
const BOT_RETRY_SECS: f64 = 3.0;

impl Server {
    /// Whom `rescuer` is rescuing.
    pub(super) fn patient_of(&self, rescuer: usize) -> Option<usize> {
        self.players.iter().position(|player| player.vitals.is_being_rescued_by(rescuer))
    }

    pub(super) fn start_rescue(
        &mut self,
        rescuer: usize,
        patient: usize,
        step: &mut Step,
    ) -> Result<(), Refusal> {
        if !self.players[rescuer].is_up() {
            return Err(text!("the rescuer, who is named first, is not alive"));
        }
        let vitals = self.players[patient].vitals;
        let (Life::Downed, Some(countdown)) = (vitals.life, vitals.countdown) else {
            return Err(text!("only a downed member can be rescued"));
        };
        if vitals.rescue.is_some() || self.patient_of(rescuer).is_some() {
            return Err(text!("one of them is in a rescue already"));
        }
        self.place_rescuer(rescuer, patient, step);

        let settings = &step.setup.settings.life;
        let completes_at = step.after(settings.rescue);
        let vitals = &mut self.players[patient].vitals;
        vitals.rescue = Some(Rescue { by: rescuer, completes_at });
        vitals.countdown = Some(countdown.paused(step.now));
        self.timers.cancel(ServerTimer::BleedOut(patient));
        self.timers.set(ServerTimer::Rescued(patient), completes_at);
        self.timers.set(ServerTimer::RescueTimeOut(patient), step.after(settings.rescue_timeout));
        self.report_rescue(rescuer, patient, RescueStep::Started, step);
        Ok(())
    }

    /// Puts the rescuer well within range at once, so that a command works from any distance.
    fn place_rescuer(&mut self, rescuer: usize, patient: usize, step: &Step) {
        let here = self.players[rescuer].spot();
        let way = (self.players[patient].spot() - here).normalize_or(Vec2::NEG_X);
        let distance = (self.gap_cm(rescuer, patient, step) - RESCUE_RANGE_CM / 2.0).max(0.0);
        self.players[rescuer].put_at(here + way * distance, way);
    }

    /// A hit on the rescuer sets the rescue back, but never past its beginning.
    pub(super) fn delay_rescue(&mut self, patient: usize, step: &Step) {
        let Some(rescue) = &mut self.players[patient].vitals.rescue else { return };
        let settings = &step.setup.settings.life;
        let delayed = rescue.completes_at + Ticks::from_secs(settings.stagger);
        rescue.completes_at = delayed.min(step.after(settings.rescue));
        self.timers.set(ServerTimer::Rescued(patient), rescue.completes_at);
        self.send_vitals(patient, LifeNews::Changed);
    }

    pub(super) fn complete_rescue(&mut self, patient: usize, step: &mut Step) {
        self.end_rescue(patient, RescueStep::Completed, step);
        self.revive_in_place(patient, RevivalKind::Rescue, step);
    }

    pub(super) fn time_out_rescue(&mut self, patient: usize, step: &mut Step) {
        self.end_rescue(patient, RescueStep::TimedOut, step);
        self.players[patient].next_bot_rescue = step.after(BOT_RETRY_SECS);
    }

    /// Ends the rescue that `patient` is getting, if there is one, and lets them bleed on.
    pub(super) fn end_rescue(&mut self, patient: usize, how: RescueStep, step: &mut Step) {
        let vitals = &mut self.players[patient].vitals;
        let (Some(rescue), Some(countdown)) = (vitals.rescue.take(), vitals.countdown) else {
            return;
        };
        self.timers.cancel(ServerTimer::Rescued(patient));
        self.timers.cancel(ServerTimer::RescueTimeOut(patient));
        self.bleed_until(patient, step.now + countdown.left(step.now));
        self.report_rescue(rescue.by, patient, how, step);
    }

    /// The first downed member to whom `bot` is the nearest bot that is free to help.
    pub(super) fn patient_for_bot(&self, bot: usize, step: &Step) -> Option<usize> {
        let party = || 0..self.players.len();
        let needs_help = |&who: &usize| {
            let player = &self.players[who];
            player.vitals.life == Life::Downed
                && player.vitals.rescue.is_none()
                && step.now >= player.next_bot_rescue
                && !step.setup.field.is_outside(player.spot())
        };
        let is_free_bot = |&who: &usize| {
            step.setup.party[who].member.bot
                && self.players[who].is_up()
                && self.patient_of(who).is_none()
        };
        party().filter(needs_help).find(|&patient| {
            let gap = |&helper: &usize| self.gap_cm(helper, patient, step) as i64;
            party().filter(is_free_bot).min_by_key(gap) == Some(bot)
        })
    }

    fn report_rescue(&mut self, rescuer: usize, patient: usize, how: RescueStep, step: &mut Step) {
        step.emit(EventKind::Rescue {
            uid: step.uid(patient),
            rescuer: step.uid(rescuer),
            step: how,
        });
        self.send_vitals(patient, LifeNews::Rescue(how));
    }
}
