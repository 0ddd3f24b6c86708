//! Commands that send a member somewhere, and what the server does when one falls or strays.

use glam::Vec2;

use super::party::MEMBER_CM_PER_BEAT;
use super::player::Errand;
use super::{Server, ServerTimer};
use crate::base::language::text;
use crate::base::time::Ticks;
use crate::sim::{EventKind, Hazard, LifeNews, Refusal, Side, Step, ToClient};

const WALK_OFF_CM: f32 = 400.0;
/// A body falls this long before it is deep enough for the server to notice.
const FALL_SECS: f64 = 0.9;

impl Server {
    /// A rescuer walks away from their patient, and anyone else toward the middle of the arena.
    pub(super) fn walk_off(&mut self, who: usize, step: &Step) {
        let here = self.players[who].spot();
        let outward = here * 2.0;
        let from = self.patient_of(who).map_or(outward, |patient| self.players[patient].spot());
        let away = (here - from).normalize_or(Vec2::X) * WALK_OFF_CM;
        // The boundary or the pit may be in the way, so both sides are tried too.
        let ways = [away, away.perp(), -away.perp()];
        let ends = ways.map(|way| step.setup.field.keep_safe(here + way));
        let to = ends.into_iter().max_by_key(|end| end.distance(from) as i64).unwrap_or(here);
        self.players[who].errand = Some(Errand { to, stays: false });
    }

    pub(super) fn run_into_pit(&mut self, who: usize, step: &Step) -> Result<(), Refusal> {
        let field = &step.setup.field;
        if !field.is_over_pit(field.pit()) {
            return Err(text!("the arena has no pit"));
        }
        self.players[who].errand = Some(Errand { to: field.pit(), stays: true });
        Ok(())
    }

    pub(super) fn stray(&mut self, who: usize, step: &Step) {
        let to = step.setup.field.outside_near(self.players[who].spot());
        self.players[who].errand = Some(Errand { to, stays: true });
    }

    pub(super) fn run_errand(&mut self, who: usize, errand: Errand) {
        let player = &mut self.players[who];
        let here = player.spot();
        player.pawn.stride.turn_toward(errand.to);
        player.pawn.stride.to = here.move_towards(errand.to, MEMBER_CM_PER_BEAT);
        if here == errand.to && !errand.stays {
            player.errand = None;
        }
    }

    /// Notices a member who has stepped into the pit or across the boundary.
    pub(super) fn check_footing(&mut self, who: usize, step: &mut Step) {
        let field = &step.setup.field;
        let player = &mut self.players[who];
        let here = player.spot();
        if field.is_safe(here) {
            player.last_safe_spot = here;
        } else if field.is_over_pit(here) {
            player.pawn.falling_since = Some(step.now);
        }
        let is_outside = field.is_outside(here);
        if is_outside == player.vitals.outside_until.is_some() {
            return;
        }
        if is_outside {
            let deadline = step.after(step.setup.settings.life.outside_limit);
            player.vitals.outside_until = Some(deadline);
            self.timers.set(ServerTimer::BackInside(who), deadline);
        } else {
            player.vitals.outside_until = None;
            self.timers.cancel(ServerTimer::BackInside(who));
        }
        step.emit(EventKind::Boundary { uid: step.uid(who), outside: is_outside });
        self.send_vitals(who, LifeNews::Changed);
    }

    pub(super) fn continue_fall(&mut self, who: usize, since: Ticks, step: &mut Step) {
        if step.now - since >= Ticks::from_secs(FALL_SECS) {
            self.bring_back(who, self.players[who].last_safe_spot, Hazard::Pit, step);
        }
    }

    pub(super) fn bring_inside(&mut self, who: usize, step: &mut Step) {
        self.players[who].vitals.outside_until = None;
        self.send_vitals(who, LifeNews::Changed);
        let here = self.players[who].spot();
        let points = step.setup.field.safe_points();
        let nearest = points.into_iter().min_by_key(|point| point.distance(here) as i64);
        let spot = self.free_spot_near(who, nearest.unwrap_or(here), step);
        self.bring_back(who, spot, Hazard::Boundary, step);
    }

    fn bring_back(&mut self, who: usize, spot: Vec2, from: Hazard, step: &mut Step) {
        let player = &mut self.players[who];
        player.put_at(spot, player.pawn.stride.facing);
        step.emit(EventKind::Returned { uid: step.uid(who), side: Side::Server, from });
        self.outbox.push(ToClient::Returned { who, spot, from, time: step.now });
    }
}
