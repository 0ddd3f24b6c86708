//! The server's part in the settlement: results, likes, and entities that come and go.

use std::sync::Arc;

use super::Server;
use crate::base::language::text;
use crate::scene::Member;
use crate::sim::{
    EventKind, MatchState, MatchStatistics, Outfit, Refusal, Results, Step, Summon, ToClient,
};

const MAX_SUMMONS: usize = 64;

impl Server {
    /// Must come while the standing is still that of the round.
    pub(super) fn award_titles(&mut self, step: &mut Step) {
        let tallies = self.players.iter().map(|player| player.tally).collect();
        let fought = MatchStatistics { tallies, secs: (step.now - self.standing.since).secs() };
        let results =
            Results::new(&step.setup.settings, step.setup.record.as_ref().unwrap_or(&fought));
        self.results = Some(Arc::new(results));
    }

    pub(super) fn like(&mut self, from: usize, to: usize, step: &mut Step) -> Result<(), Refusal> {
        if self.standing.state != MatchState::PostMatch {
            return Err(text!("the settlement has not started"));
        }
        if step.now >= self.standing.until {
            return Err(text!("the settlement has ended"));
        }
        self.in_play(from)?;
        self.likes.add(from, to)?;
        step.emit(EventKind::Like { from: step.uid(from), to: step.uid(to) });
        self.outbox.push(ToClient::Liked { from, to });
        Ok(())
    }

    pub(super) fn summon(&mut self, owner: usize) -> Result<(), Refusal> {
        self.in_play(owner)?;
        if self.summons.len() == MAX_SUMMONS {
            return Err(text!("there are 64 summons already, which is the limit"));
        }
        self.summoned += 1;
        self.summons.push(Summon { id: self.summoned, owner });
        Ok(())
    }

    pub(super) fn dismiss(&mut self, owner: usize) -> Result<(), Refusal> {
        let oldest = self.summons.iter().position(|summon| summon.owner == owner);
        self.summons.remove(oldest.ok_or(text!("that member has no summon"))?);
        Ok(())
    }

    /// A body keeps the outfit of the role before, and no earlier one.
    pub(super) fn switch_role(&mut self, who: usize, role_id: i64) -> Result<(), Refusal> {
        self.in_play(who)?;
        let outfits = &mut self.players[who].figure.outfits;
        if outfits[0].is_some_and(|worn| worn.role_id == role_id) {
            return Err(text!("that member has that role already"));
        }
        let kept = outfits.iter().flatten().find(|outfit| outfit.role_id == role_id).copied();
        let color = Member { role_id, ..Member::default() }.outfit_color();
        *outfits = [kept.or(Some(Outfit { role_id, color })), outfits[0]];
        Ok(())
    }

    pub(super) fn quit(&mut self, who: usize, step: &Step) -> Result<(), Refusal> {
        self.in_play(who)?;
        if self.standing.state != MatchState::PostMatch {
            return Err(text!("members leave only after the match"));
        }
        if who == step.setup.local {
            return Err(text!("the local player goes with Leave"));
        }
        self.players[who].figure.in_play = false;
        self.summons.retain(|summon| summon.owner != who);
        Ok(())
    }
}
