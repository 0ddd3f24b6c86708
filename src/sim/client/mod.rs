//! The local player's machine. It knows only what messages have told it.
//!
//! This file holds its state and routes what reaches it: messages and timers. Each of the other
//! files adds the methods for one part of what it shows.

mod bodies;
mod camera;
mod entities;
mod life;
mod revival;
mod settlement;

use std::sync::Arc;

pub use camera::held_weapon;
pub use entities::{Entities, Entity};
use glam::Vec2;
use life::Mirror;
pub use life::OwnDeath;
use settlement::Settlement;
pub use settlement::{CameraClaim, Holds, Place, SettlementTimer};

use super::deadlines::Deadlines;
use super::{
    AnimationEnd, BlackOwner, EventKind, Hazard, LifeNews, MatchStatus, RescueStep, Results,
    RunSetup, Snapshot, Step, ToClient, ToServer,
};
use crate::base::time::Ticks;
use crate::scene::Fault;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ClientTimer {
    /// A member's death animation sends its end event.
    AnimationEvent(usize),
    /// That animation's length has passed, whether or not the event came.
    AnimationLength(usize),
    StreamingEnds,
    StreamingWatchdog,
    TeleportEnds,
}

/// A passing line on the player's screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Notice {
    Revived,
    Rescue(RescueStep),
    Returned(Hazard),
    StreamingHung,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Client {
    pub status: MatchStatus,
    /// Each member's life, in the party's order.
    pub mirrors: Vec<Mirror>,
    pub own_death: OwnDeath,
    pub entities: Entities,
    pub settlement: Settlement,
    /// The newest one that has arrived.
    pub snapshot: Arc<Snapshot>,
    snapshot_arrived: Ticks,
    /// The screen is black for as long as anything asks for that.
    black_owners: Vec<BlackOwner>,
    /// The latest notice, and when it appeared.
    pub notice: Option<(Ticks, Notice)>,
    pub timers: Deadlines<ClientTimer>,
    /// The faults that commands have armed so far.
    pub faults: Vec<Fault>,
    /// The way that the player's camera looks, on the field.
    pub heading: Vec2,
    /// The messages that are yet to be put on the link.
    pub outbox: Vec<ToServer>,
    /// The snapshots of this step whose blows are yet to become popups.
    pub snapshots_with_blows: Vec<Arc<Snapshot>>,
}

impl Client {
    pub fn new(setup: &RunSetup) -> Self {
        let mirrors = vec![Mirror::default(); setup.party.len()];
        Self { mirrors, heading: Vec2::NEG_X, ..Self::default() }
    }

    pub fn handle_message(&mut self, message: ToClient, step: &mut Step) {
        if self.is_teleporting() {
            return;
        }
        match message {
            ToClient::Match { status, results } => self.receive_match(status, results, step),
            ToClient::Liked { from, to } => self.receive_like(from, to, step),
            ToClient::Life { who, vitals, news } => self.receive_vitals(who, vitals, news, step),
            ToClient::Returned { who, spot, from, time } => {
                self.mirrors[who].placed = Some((time, spot));
                self.announce_return(who, from, step);
            }
            ToClient::Snapshot(snapshot) => self.receive_snapshot(snapshot, step),
            ToClient::CatchUp { status, party, results, likes } => {
                for (who, vitals) in party.into_iter().enumerate() {
                    self.receive_vitals(who, vitals, LifeNews::Changed, step);
                }
                self.receive_match(status, results, step);
                self.settlement.likes = likes;
            }
        }
    }

    pub fn handle_time(&mut self, step: &mut Step) {
        while let Some(timer) = self.timers.pop_due(step.now) {
            match timer {
                ClientTimer::AnimationEvent(who) => {
                    self.finish_death_animation(who, AnimationEnd::EndEvent, step);
                }
                ClientTimer::AnimationLength(who) => {
                    self.finish_death_animation(who, AnimationEnd::Timer, step);
                }
                ClientTimer::StreamingEnds => self.release_held_revival(step),
                ClientTimer::StreamingWatchdog => self.give_up_on_streaming(step),
                ClientTimer::TeleportEnds => {
                    step.emit(EventKind::Teleport { on: false });
                    self.request_catch_up(step);
                }
            }
        }
        self.handle_settlement_time(step);
        self.turn_camera(step);
    }

    pub fn is_teleporting(&self) -> bool {
        self.timers.get(ClientTimer::TeleportEnds).is_some()
    }

    /// Starts a teleport, or makes the current one longer.
    pub fn teleport_until(&mut self, end: Ticks, step: &mut Step) {
        let current_end = self.timers.get(ClientTimer::TeleportEnds);
        if current_end.is_none() {
            step.emit(EventKind::Teleport { on: true });
        }
        self.timers.set(ClientTimer::TeleportEnds, end.max(current_end.unwrap_or(end)));
    }

    /// To be called at the end of any time in which messages were lost.
    pub fn request_catch_up(&mut self, step: &Step) {
        if step.setup.settings.life.catch_up {
            self.outbox.push(ToServer::RequestCatchUp);
        }
    }

    pub fn is_black(&self) -> bool {
        !self.black_owners.is_empty()
    }

    /// Returns whether this is new. Asking twice adds nothing.
    fn cut_to_black(&mut self, owner: BlackOwner, step: &mut Step) -> bool {
        let is_new = !self.black_owners.contains(&owner);
        if is_new {
            self.black_owners.push(owner);
            step.emit(EventKind::BlackScreen { on: true, owner });
        }
        is_new
    }

    fn lift_black(&mut self, owner: BlackOwner, step: &mut Step) {
        if self.black_owners.contains(&owner) {
            self.black_owners.retain(|&other| other != owner);
            step.emit(EventKind::BlackScreen { on: false, owner });
        }
    }

    fn receive_match(
        &mut self,
        status: MatchStatus,
        results: Option<Arc<Results>>,
        step: &mut Step,
    ) {
        self.status = status;
        // A catch-up brings the results again, and must not start a second settlement.
        if let Some(results) = results
            && self.settlement.phase.is_none()
        {
            self.start_settlement(results, step);
        }
    }
}
