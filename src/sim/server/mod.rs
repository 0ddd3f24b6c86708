//! The server, which alone has the match's rules and decides who is down, dead or revived.
//!
//! This file holds its state and routes what reaches it: messages, commands and timers. Each of the
//! other files adds the methods for one part of the rules.

mod crowd_grid;
mod damage;
mod enemy_beat;
mod entities;
mod hazards;
mod horde;
mod life;
mod match_flow;
mod party;
mod player;
mod rescue;
mod respawn;
mod spawning;

use std::sync::Arc;

use horde::Horde;
use player::Player;

use super::deadlines::Deadlines;
use super::{
    BEAT, Blow, Life, Likes, MatchState, MatchStatus, Refusal, Results, RunSetup, Step, Summon,
    ToClient, ToServer,
};
use crate::base::language::text;
use crate::scene::CueCommand;

#[derive(Clone, Copy, Debug, PartialEq)]
enum ServerTimer {
    MatchStateEnds,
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
    pub status: MatchStatus,
    /// In the party's order.
    pub players: Vec<Player>,
    /// `None` until the match is over.
    pub results: Option<Arc<Results>>,
    pub likes: Likes,
    /// The messages that are yet to be put on the link.
    pub outbox: Vec<ToClient>,
    timers: Deadlines<ServerTimer>,
    /// Oldest first.
    summons: Vec<Summon>,
    last_summon_id: u32,
    horde: Horde,
    /// The blows for the next snapshot.
    blows: Vec<Blow>,
}

impl Server {
    pub fn new(setup: &RunSetup) -> Self {
        Self { players: vec![Player::default(); setup.party.len()], ..Self::default() }
    }

    pub fn handle_message(&mut self, message: ToServer, step: &mut Step) {
        match message {
            // The client has checked it, so a refusal means that it came twice or too late.
            ToServer::Like { from, to } => _ = self.like(from, to, step),
            ToServer::RequestCatchUp => self.outbox.push(ToClient::CatchUp {
                status: self.status,
                party: self.players.iter().map(|player| player.vitals).collect(),
                results: self.results.clone(),
                likes: self.likes,
            }),
        }
    }

    pub fn handle_command(&mut self, command: &CueCommand, step: &mut Step) -> Result<(), Refusal> {
        let who = |uid| step.setup.index_of(uid);
        let is_waiting = self.status.state == MatchState::Waiting;
        match *command {
            CueCommand::Like { from, to } => self.like(who(from), who(to), step)?,
            CueCommand::Summon(uid) => self.summon(who(uid))?,
            CueCommand::Dismiss(uid) => self.dismiss(who(uid))?,
            CueCommand::SwitchRole { uid, role_id } => self.switch_role(who(uid), role_id)?,
            CueCommand::Quit(uid) => self.quit(who(uid), step)?,

            // Only the commands above work after the match.
            _ if self.status.is_over() => return Err(text!("the match is over")),
            CueCommand::ForceMatchStart if is_waiting => self.start_round(step),
            CueCommand::ForceMatchStart => return Err(text!("the match has started already")),
            CueCommand::FinishMatch if is_waiting => {
                return Err(text!("the match has not started"));
            }
            CueCommand::FinishMatch => self.finish_round(step),
            CueCommand::Down(uid) => self.lose_all_health(self.require_alive(who(uid))?, step),
            CueCommand::Kill(uid) => self.kill(who(uid), step)?,
            CueCommand::Hit { uid, amount } => {
                self.hurt(self.require_alive(who(uid))?, amount, step)
            }
            CueCommand::Rescue { rescuer, downed } => {
                self.start_rescue(who(rescuer), who(downed), step)?;
            }
            CueCommand::Revive { uid, far } => self.revive_now(who(uid), far, step)?,
            CueCommand::Walk(uid) => self.walk_off(self.require_alive(who(uid))?, step),
            CueCommand::Fall(uid) => self.run_into_pit(self.require_alive(who(uid))?, step)?,
            CueCommand::Stray(uid) => self.stray(self.require_alive(who(uid))?, step),
            _ => return Err(text!("that is not for the server")),
        }
        Ok(())
    }

    pub fn handle_time(&mut self, step: &mut Step) {
        while let Some(timer) = self.timers.pop_due(step.now) {
            match timer {
                ServerTimer::MatchStateEnds => match self.status.state {
                    MatchState::Waiting => self.start_round(step),
                    _ => self.finish_round(step),
                },
                ServerTimer::NextWave => self.send_next_wave(step),
                ServerTimer::Collapsed(who) => self.finish_collapse(who, step),
                ServerTimer::BleedOut(who) => self.die(who, step),
                ServerTimer::Rescued(who) => self.complete_rescue(who, step),
                ServerTimer::RescueTimeOut(who) => self.time_out_rescue(who, step),
                ServerTimer::Respawn(who) => self.respawn(who, step),
                ServerTimer::BackInside(who) => self.bring_inside(who, step),
            }
        }
        if step.now.0 % BEAT.0 == 0 {
            self.play_beat(step);
        }
    }

    /// Refuses a member who has no body, and otherwise gives their state.
    fn require_body(&self, who: usize) -> Result<Life, Refusal> {
        let player = &self.players[who];
        if !player.pawn.in_play {
            return Err(text!("that member has no body in play"));
        }
        Ok(player.vitals.life)
    }

    /// Refuses a member who is not alive, and otherwise gives `who` back.
    fn require_alive(&self, who: usize) -> Result<usize, Refusal> {
        match self.require_body(who)? {
            Life::Alive => Ok(who),
            _ => Err(text!("that member is not alive")),
        }
    }

    /// The distance between the surfaces of two members' bodies.
    fn gap_cm(&self, a: usize, b: usize, step: &Step) -> f32 {
        let radii = step.setup.party[a].body.radius + step.setup.party[b].body.radius;
        self.players[a].spot().distance(self.players[b].spot()) - radii as f32
    }
}
