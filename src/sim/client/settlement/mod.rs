//! The settlement sequence, from its start checks to its end.
//!
//! It runs through the tween, if that is on, then the MVP screen with its close-up, and then the
//! results with the group photo.

mod close_up;
mod holds;
mod mvp_screen;
mod results_panel;

use std::sync::Arc;

use holds::StandIn;
pub use holds::{CameraClaim, Holds, Place, SettlementTimer};
use mvp_screen::MvpScreen;
use results_panel::ReceivedLike;

use super::Client;
use crate::base::language::{Text, text};
use crate::base::time::Ticks;
use crate::sim::{EventKind, Likes, Phase, Refusal, Results, RunSetup, Step, Tween};
use crate::world::GameCamera;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settlement {
    /// `None` until it starts.
    pub phase: Option<Phase>,
    pub results: Option<Arc<Results>>,
    /// False if a start check failed, so that nothing is shown in 3D.
    pub is_staged: bool,
    pub screen: Option<MvpScreen>,
    /// Whether the MVP screen has given way to the results.
    pub is_settled: bool,
    pub likes: Likes,
    /// The likes that came while it ran, oldest first, for their animations.
    pub received_likes: Vec<ReceivedLike>,
    pub holds: Holds,
}

impl Settlement {
    pub fn is_running(&self) -> bool {
        self.phase.is_some_and(|phase| phase != Phase::Ended)
    }

    /// The camera that it has put in place of the player's, if any.
    pub(super) fn claimed_camera(&self, setup: &RunSetup, now: Ticks) -> Option<GameCamera> {
        let claim = self.holds.camera?;
        let role_camera = &setup.party[self.featured()?].camera;
        let marker = setup.stage.markers[0];
        let fov = setup.settings.camera.fov;
        Some(match claim {
            CameraClaim::Tween { started } => {
                Tween::new(setup, &self.results.as_ref()?.order()).eye((now - started).secs())
            }
            CameraClaim::CloseUp => {
                let started = self.holds.sequence?.started.unwrap_or(now);
                role_camera.close_up.as_ref()?.eye((now - started).secs(), marker)
            }
            CameraClaim::TablePose => GameCamera { pose: role_camera.pose(marker.feet), fov },
            CameraClaim::Photo => {
                GameCamera { pose: setup.photo_stage(self.featured()).shot.pose, fov }
            }
        })
    }

    /// The member whom the close-up shows.
    pub fn featured(&self) -> Option<usize> {
        Some(self.results.as_ref()?.featured()?.who)
    }

    fn enter(&mut self, phase: Phase, step: &mut Step) {
        self.phase = Some(phase);
        step.emit(EventKind::Phase { phase });
    }

    fn require_running(&self) -> Result<(), Refusal> {
        match self.phase {
            None => Err(text!("the settlement has not started")),
            Some(Phase::Ended) => Err(text!("the settlement has ended")),
            Some(_) => Ok(()),
        }
    }
}

/// The first of the start checks that fails.
fn why_unstaged(setup: &RunSetup) -> Option<Text> {
    let settings = &setup.settings.settlement;
    if !settings.staging {
        Some(text!("the dungeon has no staging"))
    } else if !settings.spawn_point {
        Some(text!("the dungeon has no settlement spawn point"))
    } else if setup.party.is_empty() {
        Some(text!("the party has no members"))
    } else {
        None
    }
}

impl Client {
    pub fn start_settlement(&mut self, results: Arc<Results>, step: &mut Step) {
        // The settlement takes the screen, so a revival cannot go on waiting behind black.
        self.release_held_revival(step);
        let order = results.order();
        step.emit(EventKind::Results {
            mvp: results.mvp.map(|who| step.uid(who)),
            order: order.iter().map(|&who| step.uid(who)).collect(),
        });
        self.settlement = Settlement { results: Some(results), ..Settlement::default() };
        self.settlement.holds.timers.set(SettlementTimer::ServerEnd, self.status.until);
        if let Some(why) = why_unstaged(step.setup) {
            step.emit(EventKind::Unstaged { why });
            return self.open_mvp_screen(step);
        }
        self.settlement.is_staged = true;
        self.settlement.holds.markers = order.len();
        if step.setup.settings.settlement.tween {
            self.start_tween(&order, step);
        } else {
            self.open_mvp_screen(step);
        }
    }

    fn start_tween(&mut self, order: &[usize], step: &mut Step) {
        self.settlement.enter(Phase::Tween, step);
        for (marker, &who) in order.iter().enumerate() {
            self.place_stand_in(who, Place::Marker(marker), step.setup);
        }
        let end = step.after(Tween::new(step.setup, order).secs());
        self.settlement.holds.camera = Some(CameraClaim::Tween { started: step.now });
        self.settlement.holds.timers.set(SettlementTimer::Tween, end);
    }

    /// Dresses and shows a member's stand-in, making one if there is none. The camera stays put.
    fn place_stand_in(&mut self, who: usize, place: Place, setup: &RunSetup) {
        let placed =
            StandIn { who, place, outfit: Some(self.outfit_of(who, setup)), is_shown: true };
        let stand_ins = &mut self.settlement.holds.stand_ins;
        match stand_ins.iter_mut().find(|stand_in| stand_in.who == who) {
            Some(stand_in) => *stand_in = placed,
            None => stand_ins.push(placed),
        }
    }

    pub(super) fn handle_settlement_time(&mut self, step: &mut Step) {
        while let Some(timer) = self.settlement.holds.timers.pop_due(step.now) {
            match timer {
                SettlementTimer::Tween => self.open_mvp_screen(step),
                SettlementTimer::Loading => self.start_dressing(step),
                SettlementTimer::Dressing => self.finish_dressing(step),
                SettlementTimer::DressingLimit => self.give_up_waiting("dressing", step),
                SettlementTimer::PreparationLimit => self.give_up_waiting("preparation", step),
                SettlementTimer::CloseUp => self.finish_close_up(step),
                SettlementTimer::Button => self.show_settle_button(step),
                SettlementTimer::SkipHeld | SettlementTimer::AutoSettle => self.settle(step),
                SettlementTimer::SkipReleased => {
                    self.settlement.holds.timers.cancel(SettlementTimer::SkipHeld);
                }
                SettlementTimer::ScreenClosing => self.remove_mvp_screen(),
                SettlementTimer::ServerEnd => self.end_settlement(step),
            }
        }
    }

    pub fn press_leave(&mut self, step: &mut Step) -> Result<(), Refusal> {
        self.settlement.require_running()?;
        self.end_settlement(step);
        Ok(())
    }

    /// Gives back all that the settlement holds. It may be called in any phase, or twice.
    pub fn end_settlement(&mut self, step: &mut Step) {
        if !self.settlement.is_running() {
            return;
        }
        self.end_preparation(step);
        let settlement = &mut self.settlement;
        settlement.holds.show_world(&mut self.entities);
        settlement.holds = Holds::default();
        settlement.screen = None;
        settlement.received_likes.clear();
        settlement.enter(Phase::Ended, step);
    }
}
