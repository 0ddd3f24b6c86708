//! The match from its opening to its results: the wait, the round and its waves, and the likes.

use std::sync::Arc;

use super::{Server, ServerTimer};
use crate::base::language::text;
use crate::sim::{
    EventKind, MatchState, MatchStatistics, MatchStatus, Refusal, Results, Snapshot, Step, ToClient,
};

const BETWEEN_WAVES_SECS: f64 = 1.5;

impl Server {
    /// Everyone gets a player state now, but a bot gets its body only when the round starts.
    pub fn open(&mut self, step: &mut Step) {
        self.enter(MatchState::Waiting, step.setup.settings.game.warmup, step);
        for participant in &step.setup.party {
            let member = &participant.member;
            step.emit(EventKind::PlayerState { uid: member.uid, bot: member.bot });
        }
        self.begin_play(|member| !member.bot, step);
    }

    pub(super) fn start_round(&mut self, step: &mut Step) {
        self.enter(MatchState::InProgress, step.setup.settings.game.round, step);
        self.begin_play(|member| member.bot, step);
        if step.setup.enemy_count() > 0 {
            self.send_next_wave(step);
        }
    }

    /// When there is no wave left to send, the round is over.
    pub(super) fn send_next_wave(&mut self, step: &mut Step) {
        match self.horde.next_wave(step) {
            Some(horde) => self.horde = horde,
            None => self.finish_round(step),
        }
    }

    pub(super) fn finish_round(&mut self, step: &mut Step) {
        for who in 0..self.players.len() {
            self.freeze(who, step);
        }
        self.horde.freeze();
        self.timers.clear();
        let fought = MatchStatistics {
            tallies: self.players.iter().map(|player| player.tally).collect(),
            secs: (step.now - self.status.since).secs(),
        };
        let statistics = step.setup.given_statistics.as_ref().unwrap_or(&fought);
        self.results = Some(Arc::new(Results::new(&step.setup.settings, statistics)));
        self.enter(MatchState::PostMatch, step.setup.settings.settlement.leave_after, step);
    }

    fn enter(&mut self, state: MatchState, lasts_secs: f64, step: &mut Step) {
        let status = MatchStatus { state, since: step.now, until: step.after(lasts_secs) };
        self.status = status;
        if !status.is_over() {
            self.timers.set(ServerTimer::MatchStateEnds, status.until);
        }
        step.emit(EventKind::MatchState { state });
        self.outbox.push(ToClient::Match { status, results: self.results.clone() });
    }

    pub(super) fn play_beat(&mut self, step: &mut Step) {
        if !self.status.is_over() {
            let strikes = self.move_party(step);
            for blow in self.horde.play_beat(&self.players, &strikes, step) {
                self.land(blow, step);
            }
            if self.horde.was_just_cleared() {
                self.timers.set(ServerTimer::NextWave, step.after(BETWEEN_WAVES_SECS));
            }
        }
        // Snapshots go on after the match, although nothing moves, because any one may be lost.
        self.outbox.push(ToClient::Snapshot(Arc::new(Snapshot {
            time: step.now,
            party: self.players.iter().map(|player| player.pawn).collect(),
            wave: self.horde.wave,
            enemies: self.horde.enemies.clone(),
            summons: self.summons.clone(),
            blows: std::mem::take(&mut self.blows),
        })));
    }

    pub(super) fn like(&mut self, from: usize, to: usize, step: &mut Step) -> Result<(), Refusal> {
        if !self.status.is_over() {
            return Err(text!("the settlement has not started"));
        }
        if step.now >= self.status.until {
            return Err(text!("the settlement has ended"));
        }
        self.require_body(from)?;
        self.likes.add(from, to)?;
        step.emit(EventKind::Like { from: step.uid(from), to: step.uid(to) });
        self.outbox.push(ToClient::Liked { from, to });
        Ok(())
    }
}
