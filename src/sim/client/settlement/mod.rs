//! The settlement sequence, from its start checks to its end.

mod holds;
mod mvp;

use std::sync::Arc;

pub use holds::*;

use super::Client;
use crate::base::language::{Text, text};
use crate::base::time::Ticks;
use crate::scene::CueCommand;
use crate::sim::{EventKind, Likes, Phase, Refusal, Results, RunSetup, Step, ToServer, Tween};
use crate::world::GameCamera;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settlement {
    /// `None` until it starts.
    pub phase: Option<Phase>,
    pub results: Option<Arc<Results>>,
    /// False if a start check failed.
    pub is_staged: bool,
    pub screen: Option<MvpScreen>,
    pub is_settled: bool,
    pub likes: Likes,
    /// When each came, from whom and to whom.
    pub fresh_likes: Vec<(Ticks, usize, usize)>,
    pub holds: Holds,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MvpScreen {
    pub opened: Ticks,
    pub shows_button: bool,
}

impl Settlement {
    pub fn is_running(&self) -> bool {
        self.phase.is_some_and(|phase| phase != Phase::Ended)
    }

    fn star(&self) -> Option<usize> {
        Some(self.results.as_ref()?.featured()?.who)
    }

    fn enter(&mut self, phase: Phase, step: &mut Step) {
        self.phase = Some(phase);
        step.emit(EventKind::Phase { phase });
    }

    /// The camera that it has claimed, if any.
    pub fn eye(&self, setup: &RunSetup, now: Ticks) -> Option<GameCamera> {
        let (marker, fov) = (setup.stage.markers[0], setup.settings.camera.fov);
        let camera = &setup.party[self.star()?].camera;
        Some(match self.holds.camera? {
            Claim::Tween { started } => {
                Tween::new(setup, &self.results.as_ref()?.order()).eye((now - started).secs())
            }
            Claim::CloseUp => {
                let played =
                    self.holds.sequence?.started.map_or(0.0, |started| (now - started).secs());
                camera.close_up.as_ref()?.eye(played, marker)
            }
            Claim::TablePose => GameCamera { pose: camera.pose(marker.feet), fov },
            Claim::Photo => GameCamera { pose: setup.stage.shot.pose, fov },
        })
    }
}

fn start_check(setup: &RunSetup) -> Result<(), Text> {
    let settings = &setup.settings.settlement;
    [
        (settings.staging, text!("the dungeon has no staging")),
        (settings.spawn_point, text!("the dungeon has no settlement spawn point")),
        (!setup.party.is_empty(), text!("the party has no members")),
    ]
    .into_iter()
    .try_for_each(|(holds, why)| holds.then_some(()).ok_or(why))
}

impl Client {
    pub fn start_settlement(&mut self, results: Arc<Results>, step: &mut Step) {
        // The settlement takes the screen, so a revival cannot go on waiting behind black.
        self.release_revival(step);
        let (order, checked) = (results.order(), start_check(step.setup));
        step.emit(EventKind::Results {
            mvp: results.mvp.map(|who| step.uid(who)),
            order: order.iter().map(|&who| step.uid(who)).collect(),
        });
        self.settlement = Settlement {
            results: Some(results),
            is_staged: checked.is_ok(),
            ..Settlement::default()
        };
        self.settlement.holds.timers.set(Wait::ServerEnd, self.standing.until);
        if let Err(why) = checked {
            step.emit(EventKind::Unstaged { why });
            return self.open_mvp_screen(step);
        }
        self.settlement.holds.markers = order.len();
        if !step.setup.settings.settlement.tween {
            return self.open_mvp_screen(step);
        }
        self.settlement.enter(Phase::Tween, step);
        for (marker, &who) in order.iter().enumerate() {
            self.make_stand_in(who, Place::Marker(marker), step.setup);
        }
        let holds = &mut self.settlement.holds;
        holds.camera = Some(Claim::Tween { started: step.now });
        holds.timers.set(Wait::Tween, step.after(Tween::new(step.setup, &order).secs()));
    }

    /// Never touches the camera.
    fn make_stand_in(&mut self, who: usize, place: Place, setup: &RunSetup) {
        let outfit = Some(self.outfit_of(who, setup));
        self.settlement.holds.stand_ins.push(StandIn { who, place, outfit, is_shown: true });
    }

    pub(super) fn play_settlement(&mut self, step: &mut Step) {
        while let Some(wait) = self.settlement.holds.timers.pop_due(step.now) {
            match wait {
                Wait::Tween => self.open_mvp_screen(step),
                Wait::Loading => self.dress(step),
                Wait::Dressing => self.finish_dressing(step),
                Wait::DressingLimit => self.give_up_on("dressing", step),
                Wait::PreparationLimit => self.give_up_on("preparation", step),
                Wait::CloseUp => self.finish_close_up(step),
                Wait::Button => self.show_button(step),
                Wait::SkipHeld | Wait::AutoSettle => self.settle(step),
                Wait::SkipReleased => self.settlement.holds.timers.cancel(Wait::SkipHeld),
                Wait::ScreenClosing => self.remove_mvp_screen(),
                Wait::ServerEnd => self.end_settlement(step),
            }
        }
    }

    pub fn handle_settlement_command(
        &mut self,
        command: &CueCommand,
        step: &mut Step,
    ) -> Result<(), Refusal> {
        match self.settlement.phase {
            None => return Err(text!("the settlement has not started")),
            Some(Phase::Ended) => return Err(text!("the settlement has ended")),
            Some(_) => {}
        }
        match *command {
            CueCommand::Skip(secs) => self.hold_skip(secs, step)?,
            CueCommand::Settle => self.press_settle(step)?,
            CueCommand::Like { from, to } => {
                let [from, to] = [from, to].map(|uid| step.setup.index_of(uid));
                // Only the server's answer changes the count.
                self.settlement.likes.check(from, to)?;
                self.outbox.push(ToServer::Like { from, to });
            }
            _ => self.end_settlement(step),
        }
        Ok(())
    }

    fn open_results(&mut self, step: &mut Step) {
        self.settlement.enter(Phase::Photo, step);
        let Some(star) = self.settlement.star().filter(|_| self.settlement.is_staged) else {
            return;
        };
        for who in 0..step.setup.party.len() {
            let outfit = Some(self.outfit_of(who, step.setup));
            match self.settlement.holds.stand_ins.iter_mut().find(|stand_in| stand_in.who == who) {
                Some(stand_in) => {
                    *stand_in = StandIn { who, place: Place::Slot, outfit, is_shown: true }
                }
                None => self.make_stand_in(who, Place::Slot, step.setup),
            }
        }
        let holds = &mut self.settlement.holds;
        // Or its end would remove the line-up.
        holds.timers.cancel(Wait::CloseUp);
        let computed = step.setup.settings.settlement.computed_camera.then_some(Claim::Photo);
        let table = step.setup.party[star].camera.has_row.then_some(Claim::TablePose);
        holds.camera = computed.or(table).or(holds.camera);
        holds.hide_world(&mut self.entities);
    }

    /// May come in any phase, or twice.
    pub fn end_settlement(&mut self, step: &mut Step) {
        if self.settlement.is_running() {
            self.release_wait(step);
            self.settlement.holds.show_world(&mut self.entities);
            (self.settlement.holds, self.settlement.screen) = Default::default();
            self.settlement.fresh_likes.clear();
            self.settlement.enter(Phase::Ended, step);
        }
    }

    pub(super) fn hear_like(&mut self, from: usize, to: usize, step: &Step) {
        if self.settlement.likes.add(from, to).is_ok() && self.settlement.is_running() {
            self.settlement.fresh_likes.push((step.now, from, to));
        }
    }
}
