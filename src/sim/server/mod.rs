//! The server, which alone has the match's rules and decides who is down, dead or revived.

mod aftermath;
mod crowd;
mod horde;
mod life;
mod party;
mod respawn;

use std::sync::Arc;

use glam::Vec2;
use horde::Horde;
use party::Errand;

use super::deadlines::Deadlines;
use super::{
    BEAT, Blow, EventKind, Figure, Likes, MatchState, News, Refusal, RescueStep, Results, RunSetup,
    Snapshot, Standing, Step, Summon, ToClient, ToServer, Vitals,
};
use crate::base::language::text;
use crate::base::time::Ticks;
use crate::scene::{CueCommand, Statistics};

const RETRY_RESCUE_SECS: f64 = 3.0;
const BETWEEN_WAVES_SECS: f64 = 1.5;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Player {
    pub vitals: Vitals,
    pub figure: Figure,
    pub tally: Statistics,
    errand: Option<Errand>,
    last_safe: Vec2,
    next_cast: Ticks,
    /// After a rescue of theirs has timed out, bots leave them until then.
    left_until: Ticks,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Due {
    StateEnds,
    NextWave,
    Collapsed(usize),
    BleedOut(usize),
    Rescued(usize),
    RescueTimeOut(usize),
    Respawn(usize),
    BackInside(usize),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Server {
    pub standing: Standing,
    pub players: Vec<Player>,
    pub deadlines: Deadlines<Due>,
    pub outbox: Vec<ToClient>,
    pub results: Option<Arc<Results>>,
    pub likes: Likes,
    summons: Vec<Summon>,
    summoned: u32,
    horde: Horde,
    /// Since the last snapshot.
    blows: Vec<Blow>,
}

impl Server {
    pub fn new(setup: &RunSetup) -> Self {
        Self { players: vec![Player::default(); setup.party.len()], ..Self::default() }
    }

    /// Everyone gets a player state now. A bot's body comes only when the match starts.
    pub fn open(&mut self, step: &mut Step) {
        self.enter(MatchState::Waiting, step.setup.settings.game.warmup, step);
        for participant in &step.setup.party {
            step.emit(EventKind::PlayerState {
                uid: participant.member.uid,
                bot: participant.member.bot,
            });
        }
        self.begin_play(false, step);
    }

    pub fn handle_message(&mut self, message: ToServer, step: &mut Step) {
        match message {
            // The client checked it, so it can only be one that was on its way twice.
            ToServer::Like { from, to } => _ = self.like(from, to, step),
            ToServer::WhatDidIMiss => {
                let party = self.players.iter().map(|player| player.vitals).collect();
                self.outbox.push(ToClient::Truth {
                    standing: self.standing,
                    party,
                    results: self.results.clone(),
                    likes: self.likes,
                });
            }
        }
    }

    pub fn handle_command(&mut self, command: &CueCommand, step: &mut Step) -> Result<(), Refusal> {
        let who = |uid| step.setup.index_of(uid);
        match (command, self.standing.state) {
            (CueCommand::ForceMatchStart, MatchState::Waiting) => self.start(step),
            (CueCommand::FinishMatch, MatchState::InProgress) => self.finish(step),
            (&CueCommand::Like { from, to }, _) => self.like(who(from), who(to), step)?,
            (&CueCommand::Summon(uid), _) => self.summon(who(uid))?,
            (&CueCommand::Dismiss(uid), _) => self.dismiss(who(uid))?,
            (&CueCommand::SwitchRole { uid, role_id }, _) => self.switch_role(who(uid), role_id)?,
            (&CueCommand::Quit(uid), _) => self.quit(who(uid), step)?,
            (_, MatchState::PostMatch) => return Err(text!("the match is over")),
            (CueCommand::ForceMatchStart, _) => return Err(text!("the match has started already")),
            (CueCommand::FinishMatch, _) => return Err(text!("the match has not started")),
            (&CueCommand::Down(uid), _) => self.lose_all_health(self.living(who(uid))?, step),
            (&CueCommand::Kill(uid), _) => self.kill(who(uid), step)?,
            (&CueCommand::Hit { uid, amount }, _) => {
                self.hurt(self.living(who(uid))?, amount, step)
            }
            (&CueCommand::Rescue { rescuer, downed }, _) => {
                self.start_rescue(who(rescuer), who(downed), step)?;
            }
            (&CueCommand::Revive { uid, far }, _) => self.revive_now(who(uid), far, step)?,
            (&CueCommand::Walk(uid), _) => self.walk_off(self.living(who(uid))?, step),
            (&CueCommand::Fall(uid), _) => self.run_into_pit(self.living(who(uid))?, step)?,
            (&CueCommand::Stray(uid), _) => self.stray(self.living(who(uid))?, step),
            _ => return Err(text!("that is not for the server")),
        }
        Ok(())
    }

    pub fn handle_time(&mut self, step: &mut Step) {
        while let Some(due) = self.deadlines.pop_due(step.now) {
            match due {
                Due::StateEnds if self.standing.state == MatchState::Waiting => self.start(step),
                Due::StateEnds => self.finish(step),
                Due::NextWave => self.next_wave(step),
                Due::Collapsed(who) => self.finish_collapse(who, step),
                Due::BleedOut(who) => self.die(who, step),
                Due::Rescued(who) => self.complete_rescue(who, step),
                Due::RescueTimeOut(who) => {
                    self.end_rescue(who, RescueStep::TimedOut, step);
                    self.players[who].left_until = step.after(RETRY_RESCUE_SECS);
                }
                Due::Respawn(who) => self.respawn(who, step),
                Due::BackInside(who) => self.bring_inside(who, step),
            }
        }
        if step.now.0 % BEAT.0 == 0 {
            self.beat(step);
        }
    }

    fn beat(&mut self, step: &mut Step) {
        if self.standing.state != MatchState::PostMatch {
            let strikes = self.move_party(step);
            let blows = self.horde.beat(&self.players, &strikes, step);
            blows.into_iter().for_each(|blow| self.land(blow, step));
            if self.horde.was_just_cleared() {
                self.deadlines.set(Due::NextWave, step.after(BETWEEN_WAVES_SECS));
            }
        }
        // Also after the match, when nothing changes, since any one of these may be lost.
        self.outbox.push(ToClient::World(Arc::new(Snapshot {
            time: step.now,
            party: self.players.iter().map(|player| player.figure).collect(),
            wave: self.horde.wave,
            enemies: self.horde.enemies.clone(),
            summons: self.summons.clone(),
            blows: std::mem::take(&mut self.blows),
        })));
    }

    fn enter(&mut self, state: MatchState, secs: f64, step: &mut Step) {
        self.standing = Standing { state, since: step.now, until: step.after(secs) };
        if state != MatchState::PostMatch {
            self.deadlines.set(Due::StateEnds, self.standing.until);
        }
        step.emit(EventKind::MatchState { state });
        self.outbox.push(ToClient::Match(self.standing, self.results.clone()));
    }

    fn start(&mut self, step: &mut Step) {
        self.enter(MatchState::InProgress, step.setup.settings.game.round, step);
        self.begin_play(true, step);
        if step.setup.enemy_count() > 0 {
            self.next_wave(step);
        }
    }

    fn next_wave(&mut self, step: &mut Step) {
        if !self.horde.send_next_wave(step) {
            self.finish(step);
        }
    }

    fn finish(&mut self, step: &mut Step) {
        (0..self.players.len()).for_each(|who| self.freeze(who, step));
        self.horde.freeze();
        self.deadlines.clear();
        self.award_titles(step);
        self.enter(MatchState::PostMatch, step.setup.settings.settlement.leave_after, step);
    }

    fn tell(&mut self, who: usize, news: News) {
        self.outbox.push(ToClient::Life { who, vitals: self.players[who].vitals, news });
    }
}
