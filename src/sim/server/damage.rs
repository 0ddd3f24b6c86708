//! What a blow does to the party's health and statistics.

use super::Server;
use crate::formats::hit_log::HitKind;
use crate::scene::HitEnd;
use crate::sim::{Blow, Step};

impl Server {
    /// Damage that comes from a command, and so from nobody.
    pub(super) fn hurt(&mut self, who: usize, amount: f64, step: &mut Step) {
        let blow = Blow {
            source: None,
            target: who as u32,
            spot: self.players[who].spot(),
            amount: amount as f32,
            kind: HitKind::Damage,
        };
        self.land(blow, step);
    }

    /// Counts a blow, and applies it if it is on a member. An enemy has taken its own already.
    pub(super) fn land(&mut self, blow: Blow, step: &mut Step) {
        let who = blow.target as usize;
        let amount = f64::from(blow.amount);
        // An earlier blow of the same beat may have felled them.
        if self.players.get(who).is_some_and(|player| !player.is_up()) {
            return;
        }
        self.blows.push(blow);
        if let Some(source) = blow.source {
            self.players[usize::from(source)].tally.count_hit(HitEnd::Source, blow.kind, amount);
        }
        let Some(player) = self.players.get_mut(who) else { return };
        player.tally.count_hit(HitEnd::Target, blow.kind, amount);
        if blow.kind == HitKind::Heal {
            let max_health = step.setup.party[who].member.max_health;
            player.pawn.health = (player.pawn.health + amount).min(max_health);
            return;
        }
        player.pawn.health -= amount;
        if player.pawn.health <= 0.0 {
            self.lose_all_health(who, step);
        } else if let Some(patient) = self.patient_of(who) {
            self.delay_rescue(patient, step);
        }
    }
}
