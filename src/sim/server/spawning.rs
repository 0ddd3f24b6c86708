//! Giving members their bodies, and finding room for one.

use glam::{IVec2, Vec2, vec2};

use super::Server;
use crate::scene::Member;
use crate::sim::{EventKind, Outfit, Step, Stride};

impl Server {
    /// Gives a body to each of the chosen members.
    pub(super) fn begin_play(&mut self, is_chosen: impl Fn(&Member) -> bool, step: &mut Step) {
        let setup = step.setup;
        for (who, participant) in setup.party.iter().enumerate() {
            let member = &participant.member;
            if !is_chosen(member) {
                continue;
            }
            let spot =
                self.free_spot_near(who, setup.field.player_start() + entry_offset(who), step);
            let color = member.live_outfit.unwrap_or(member.outfit_color());
            let player = &mut self.players[who];
            player.pawn.in_play = true;
            player.pawn.health = member.max_health;
            player.pawn.stride = Stride::still(spot, Vec2::NEG_X);
            player.pawn.outfit = Some(Outfit { role_id: member.role_id, color });
            player.last_safe_spot = spot;
            step.emit(EventKind::BeginPlay { uid: member.uid });
        }
    }

    /// A living member whose body would overlap that of `who` at this spot.
    pub(super) fn occupant(&self, who: usize, spot: Vec2, step: &Step) -> Option<usize> {
        let radius = |who: usize| step.setup.party[who].body.radius as f32;
        (0..self.players.len()).find(|&other| {
            let player = &self.players[other];
            other != who
                && player.is_up()
                && player.spot().distance(spot) < radius(who) + radius(other)
        })
    }

    /// Searches outward in rings. A party that is too large for the arena has to overlap.
    pub(super) fn free_spot_near(&self, who: usize, wanted: Vec2, step: &Step) -> Vec2 {
        const RINGS: usize = 60;
        const RING_GAP_CM: f32 = 20.0;
        /// The ways that lead into the arena from the player start are tried first.
        const WAYS: [[i32; 2]; 8] =
            [[-1, 0], [0, 1], [0, -1], [-1, 1], [-1, -1], [1, 0], [1, 1], [1, -1]];

        let field = &step.setup.field;
        let ways = WAYS.map(|way| IVec2::from(way).as_vec2().normalize());
        (0..RINGS)
            .flat_map(|ring| ways.map(|way| wanted + way * RING_GAP_CM * ring as f32))
            .find(|&spot| field.is_safe(spot) && self.occupant(who, spot, step).is_none())
            .unwrap_or(field.keep_safe(wanted))
    }
}

/// The party enters in a V that opens toward the enemies, and leaves the player start free.
fn entry_offset(who: usize) -> Vec2 {
    const FIRST_AHEAD_CM: f32 = 260.0;
    const AHEAD_PER_MEMBER_CM: f32 = 70.0;
    const ASIDE_PER_PAIR_CM: f32 = 130.0;
    let side = if who.is_multiple_of(2) { 1.0 } else { -1.0 };
    vec2(
        -FIRST_AHEAD_CM - AHEAD_PER_MEMBER_CM * who as f32,
        side * ASIDE_PER_PAIR_CM * who.div_ceil(2) as f32,
    )
}
