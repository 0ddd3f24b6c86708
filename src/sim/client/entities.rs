//! The client's entities, and whether each is shown.

use super::Client;
use crate::base::color::Color;
use crate::sim::{RunSetup, Snapshot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entity {
    Member(usize),
    Summon(u32),
    /// A wave's enemies come, go and hide together.
    Wave(usize),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entities {
    pub present: Vec<Entity>,
    /// Those of the present ones that are hidden, by the settlement or by anything else.
    pub invisible: Vec<Entity>,
}

impl Entities {
    pub fn is_shown(&self, entity: Entity) -> bool {
        self.present.contains(&entity) && !self.invisible.contains(&entity)
    }

    pub fn set_shown(&mut self, entity: Entity, is_shown: bool) {
        self.invisible.retain(|&other| other != entity);
        if !is_shown {
            self.invisible.push(entity);
        }
    }
}

fn entities_in(snapshot: &Snapshot) -> impl Iterator<Item = Entity> {
    let summons = snapshot.summons.iter().map(|summon| Entity::Summon(summon.id));
    let in_play = (0..snapshot.party.len()).filter(|&who| snapshot.party[who].in_play);
    let wave = (snapshot.wave > 0).then_some(Entity::Wave(snapshot.wave));
    summons.chain(in_play.map(Entity::Member)).chain(wave)
}

impl Client {
    /// Creates and removes entities to match the newest snapshot.
    pub(super) fn update_entities(&mut self) {
        let Self { entities, settlement, snapshot, .. } = self;
        // Nearly every snapshot changes nothing, and then this allocates nothing.
        if entities_in(snapshot).eq(entities.present.iter().copied()) {
            return;
        }
        let before = std::mem::replace(&mut entities.present, entities_in(snapshot).collect());
        for &gone in before.iter().filter(|entity| !entities.present.contains(entity)) {
            entities.invisible.retain(|&other| other != gone);
            settlement.holds.entity_removed(gone);
        }
        for new in entities_in(snapshot).filter(|entity| !before.contains(entity)) {
            settlement.holds.entity_created(new, entities);
        }
    }

    /// What a member's stand-in wears: their live body's outfit for the role that they entered
    /// with, or else the one that it has on. Without a body, it is the one recorded on entering.
    pub(super) fn outfit_of(&self, who: usize, setup: &RunSetup) -> Color {
        let member = &setup.party[who].member;
        let body = self.snapshot.pawn_in_play(who);
        let live = body.and_then(|pawn| pawn.outfit_for_role(member.role_id).or(pawn.outfit));
        live.map_or(member.outfit_color(), |outfit| outfit.color)
    }
}
