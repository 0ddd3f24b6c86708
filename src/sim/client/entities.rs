//! The client's entities, and whether each is shown.

use super::Client;
use crate::base::color::Color;
use crate::sim::{Outfit, RunSetup, Snapshot};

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
    pub invisible: Vec<Entity>,
}

impl Entities {
    pub fn is_shown(&self, entity: Entity) -> bool {
        self.present.contains(&entity) && !self.invisible.contains(&entity)
    }

    pub fn set_shown(&mut self, entity: Entity, shown: bool) {
        self.invisible.retain(|&other| other != entity);
        self.invisible.extend((!shown).then_some(entity));
    }
}

fn entities_of(world: &Snapshot) -> impl Iterator<Item = Entity> {
    let members = world.party.iter().enumerate().filter(|(_, figure)| figure.in_play);
    let members = members.map(|(who, _)| Entity::Member(who));
    let summons = world.summons.iter().map(|summon| Entity::Summon(summon.id));
    summons.chain(members).chain((world.wave > 0).then_some(Entity::Wave(world.wave)))
}

impl Client {
    /// Creates and removes entities to match the newest snapshot.
    pub(super) fn update_entities(&mut self) {
        if entities_of(&self.world).eq(self.entities.present.iter().copied()) {
            return;
        }
        let Self { entities, settlement, world, .. } = self;
        let before = std::mem::replace(&mut entities.present, entities_of(world).collect());
        for &gone in before.iter().filter(|entity| !entities.present.contains(entity)) {
            entities.invisible.retain(|&other| other != gone);
            settlement.holds.entity_removed(gone);
        }
        for new in entities_of(world).filter(|entity| !before.contains(entity)) {
            settlement.holds.entity_created(new, entities);
        }
    }

    /// What a member's stand-in wears. The record from entering the dungeon is the last resort.
    pub fn outfit_of(&self, who: usize, setup: &RunSetup) -> Color {
        let member = &setup.party[who].member;
        let has_body = self.entities.present.contains(&Entity::Member(who));
        let live = if has_body { self.world.party[who].outfits } else { [None; 2] };
        let for_role = live.into_iter().flatten().find(|outfit| outfit.role_id == member.role_id);
        for_role.or(live[0]).map_or(member.outfit_color(), |Outfit { color, .. }| color)
    }
}
