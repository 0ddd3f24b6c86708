//! Commands that add, change and remove a member's entities. They are there to try how the
//! settlement hides the world and finds outfits.

use super::Server;
use crate::base::language::text;
use crate::scene::role_color;
use crate::sim::{Outfit, Refusal, Step, Summon};

const MAX_SUMMONS: usize = 64;

impl Server {
    pub(super) fn summon(&mut self, owner: usize) -> Result<(), Refusal> {
        self.require_body(owner)?;
        if self.summons.len() == MAX_SUMMONS {
            return Err(text!("there are 64 summons already, which is the limit"));
        }
        self.last_summon_id += 1;
        self.summons.push(Summon { id: self.last_summon_id, owner });
        Ok(())
    }

    pub(super) fn dismiss(&mut self, owner: usize) -> Result<(), Refusal> {
        let oldest = self.summons.iter().position(|summon| summon.owner == owner);
        self.summons.remove(oldest.ok_or(text!("that member has no summon"))?);
        Ok(())
    }

    pub(super) fn switch_role(&mut self, who: usize, role_id: i64) -> Result<(), Refusal> {
        self.require_body(who)?;
        let pawn = &mut self.players[who].pawn;
        if pawn.outfit.is_some_and(|worn| worn.role_id == role_id) {
            return Err(text!("that member has that role already"));
        }
        let default = Outfit { role_id, color: role_color(role_id) };
        let outfit = pawn.outfit_for_role(role_id).unwrap_or(default);
        pawn.previous_outfit = pawn.outfit.replace(outfit);
        Ok(())
    }

    pub(super) fn quit(&mut self, who: usize, step: &Step) -> Result<(), Refusal> {
        self.require_body(who)?;
        if !self.status.is_over() {
            return Err(text!("members leave only after the match"));
        }
        if who == step.setup.local {
            return Err(text!("the local player goes with Leave"));
        }
        self.players[who].pawn.in_play = false;
        self.summons.retain(|summon| summon.owner != who);
        Ok(())
    }
}
