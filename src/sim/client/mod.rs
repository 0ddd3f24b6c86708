//! The local player's machine. It knows only what messages have told it.

mod camera;
mod entities;
mod life;
mod settlement;

use std::sync::Arc;

pub use camera::held_weapon;
pub use entities::{Entities, Entity};
use glam::Vec2;
pub use life::{Mirror, Own};
pub use settlement::*;

use super::deadlines::Deadlines;
use super::{
    BEAT, BlackOwner, EventKind, Hazard, News, RescueStep, Results, RunSetup, Side, Snapshot,
    Standing, Step, Stride, ToClient, ToServer,
};
use crate::base::time::Ticks;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Timer {
    AnimationEvent(usize),
    AnimationLength(usize),
    Streamed,
    StreamingWatchdog,
    TeleportEnds,
}

/// A line on the player's screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Notice {
    Revived,
    Rescue(RescueStep),
    Returned(Hazard),
    StreamingHung,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Client {
    pub standing: Standing,
    pub mirrors: Vec<Mirror>,
    pub own: Own,
    pub entities: Entities,
    pub settlement: Settlement,
    /// The newest snapshot, and when it came.
    pub world: Arc<Snapshot>,
    world_arrived: Ticks,
    /// Whoever has asked for a black screen.
    pub black: Vec<BlackOwner>,
    pub notice: Option<(Ticks, Notice)>,
    pub timers: Deadlines<Timer>,
    /// The way the camera looks, on the field.
    pub heading: Vec2,
    pub outbox: Vec<ToServer>,
    /// Snapshots whose blows are yet to become popups.
    pub arrivals: Vec<Arc<Snapshot>>,
}

impl Client {
    pub fn new(setup: &RunSetup) -> Self {
        let mirrors = vec![Mirror::default(); setup.party.len()];
        Self { mirrors, heading: Vec2::NEG_X, ..Self::default() }
    }

    pub fn is_teleporting(&self) -> bool {
        self.timers.get(Timer::TeleportEnds).is_some()
    }

    pub fn teleport_until(&mut self, end: Ticks, step: &mut Step) {
        let earlier = self.timers.get(Timer::TeleportEnds);
        if earlier.is_none() {
            step.emit(EventKind::Teleport { on: true });
        }
        self.timers.set(Timer::TeleportEnds, end.max(earlier.unwrap_or(end)));
    }

    /// For the end of any time in which messages were lost.
    pub fn ask_what_was_missed(&mut self, step: &Step) {
        if step.setup.settings.life.catch_up {
            self.outbox.push(ToServer::WhatDidIMiss);
        }
    }

    pub fn handle_message(&mut self, message: ToClient, step: &mut Step) {
        if self.is_teleporting() {
            return;
        }
        match message {
            ToClient::Match(standing, results) => self.hear_standing(standing, results, step),
            ToClient::Liked { from, to } => self.hear_like(from, to, step),
            ToClient::Life { who, vitals, news } => self.hear(who, vitals, news, step),
            ToClient::Returned { who, spot, from, time } => {
                self.mirrors[who].placed = Some((time, spot));
                step.emit(EventKind::Returned { uid: step.uid(who), side: Side::Client, from });
                if who == step.setup.local {
                    self.notice = Some((step.now, Notice::Returned(from)));
                }
            }
            ToClient::World(snapshot) => {
                if !snapshot.blows.is_empty() {
                    self.arrivals.push(snapshot.clone());
                }
                // Jitter can bring an older one later.
                if snapshot.time >= self.world.time {
                    (self.world, self.world_arrived) = (snapshot, step.now);
                    self.update_entities();
                }
            }
            ToClient::Truth { standing, party, results, likes } => {
                for (who, vitals) in party.into_iter().enumerate() {
                    self.hear(who, vitals, News::Changed, step);
                }
                self.hear_standing(standing, results, step);
                self.settlement.likes = likes;
            }
        }
    }

    fn hear_standing(
        &mut self,
        standing: Standing,
        results: Option<Arc<Results>>,
        step: &mut Step,
    ) {
        self.standing = standing;
        if let Some(results) = results.filter(|_| self.settlement.phase.is_none()) {
            self.start_settlement(results, step);
        }
    }

    pub fn handle_time(&mut self, step: &mut Step) {
        while let Some(timer) = self.timers.pop_due(step.now) {
            match timer {
                Timer::AnimationEvent(who) => {
                    self.finish_animation(who, super::AnimationEnd::EndEvent, step)
                }
                Timer::AnimationLength(who) => {
                    self.finish_animation(who, super::AnimationEnd::Timer, step)
                }
                Timer::Streamed => self.release_revival(step),
                Timer::StreamingWatchdog => {
                    step.emit(EventKind::Watchdog { name: "streaming" });
                    self.release_revival(step);
                    self.notice = Some((step.now, Notice::StreamingHung));
                }
                Timer::TeleportEnds => {
                    step.emit(EventKind::Teleport { on: false });
                    self.ask_what_was_missed(step);
                }
            }
        }
        self.play_settlement(step);
        self.follow_the_fight(step);
    }

    /// Asking twice adds nothing. Returns whether anything changed.
    fn set_black(&mut self, owner: BlackOwner, on: bool, step: &mut Step) -> bool {
        let changes = self.black.contains(&owner) != on;
        if changes {
            self.black.retain(|&other| other != owner);
            self.black.extend(on.then_some(owner));
            step.emit(EventKind::BlackScreen { on, owner });
        }
        changes
    }

    /// How far through the newest snapshot's beat bodies are shown.
    pub fn beat_share(&self, now: Ticks) -> f32 {
        ((now - self.world_arrived).0 as f32 / BEAT.0 as f32).clamp(0.0, 1.0)
    }

    /// The server's time that bodies are shown at. It stands still when no news comes.
    pub fn shown_time(&self, now: Ticks) -> Ticks {
        self.world.time + (now - self.world_arrived).min(BEAT)
    }

    /// Where a member is shown. A position from the server wins over any older snapshot.
    pub fn spot_of(&self, who: usize, now: Ticks) -> Option<Vec2> {
        let figure = self.world.party.get(who).filter(|figure| figure.in_play)?;
        let Stride { from, to, .. } = figure.stride;
        let placed = self.mirrors[who].placed.filter(|&(time, _)| time > self.world.time);
        Some(placed.map_or(from.lerp(to, self.beat_share(now)), |(_, spot)| spot))
    }

    /// Whom `rescuer` is rescuing.
    pub fn patient_of(&self, rescuer: usize) -> Option<usize> {
        self.mirrors.iter().position(|one| one.vitals.rescue.is_some_and(|it| it.by == rescuer))
    }

    pub fn team_deaths(&self) -> u32 {
        self.mirrors.iter().map(|mirror| mirror.vitals.deaths).sum()
    }
}
