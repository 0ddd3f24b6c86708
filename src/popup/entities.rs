//! Everyone on a stage whom the hits of a stream or a log can land on.

use glam::DVec3;

use crate::scene::{DEFAULT_HEALTH, EnemyType, PopupOverrides, Scene};
use crate::world::{Body, Stage};

/// What a scene or a fight says about someone who can be hit.
pub(super) struct EntityDescription<'a> {
    pub location: DVec3,
    pub radius: f64,
    pub max_health: f64,
    pub overrides: &'a PopupOverrides,
}

pub(super) struct StagedEntities<'a> {
    /// The staged enemies come first, since a stream hits those by their numbers.
    pub all: Vec<EntityDescription<'a>>,
    /// For each enemy type, its entities. One that is not staged has one where the enemies stand.
    of_enemy_type: Vec<Vec<u32>>,
    /// In the party's order.
    of_member: Vec<Option<u32>>,
    /// For a named target in a scene that has no enemy types.
    spare_enemy: u32,
    nobody: u32,
}

impl<'a> StagedEntities<'a> {
    pub fn on_stage(scene: &'a Scene, stage: &Stage, no_overrides: &'a PopupOverrides) -> Self {
        let mut all = Vec::new();
        let mut add = |entity| {
            all.push(entity);
            all.len() as u32 - 1
        };
        let enemy_at = |feet, enemy_type: &EnemyType, overrides| {
            let body = Body::capsule(enemy_type.radius, enemy_type.height);
            let max_health = enemy_type.health;
            EntityDescription {
                location: body.centre(feet),
                radius: body.radius,
                max_health,
                overrides,
            }
        };

        let mut of_enemy_type = vec![Vec::new(); scene.enemy_types.len()];
        for enemy in &stage.enemies {
            let enemy_type = &scene.enemy_types[enemy.type_index];
            of_enemy_type[enemy.type_index].push(add(enemy_at(
                enemy.feet,
                enemy_type,
                &enemy_type.popup,
            )));
        }
        let mut of_member = vec![None; scene.members.len()];
        for slot in &stage.slots {
            let entity = add(EntityDescription {
                location: slot.body.centre(slot.feet),
                radius: slot.body.radius,
                max_health: slot.member.max_health,
                overrides: &scene.popup.party,
            });
            if let Some(place) = scene.member_index(slot.member.uid) {
                of_member[place] = Some(entity);
            }
        }
        let site = &stage.site;
        let ahead = site.axes.world_from_local(scene.hits.enemies_at.extend(0.0));
        let enemies_place = site.stand(site.origin + ahead).feet;
        for (entities, enemy_type) in of_enemy_type.iter_mut().zip(&scene.enemy_types) {
            if entities.is_empty() {
                entities.push(add(enemy_at(enemies_place, enemy_type, &enemy_type.popup)));
            }
        }
        let spare_enemy = add(enemy_at(enemies_place, &EnemyType::default(), no_overrides));
        let nobody = add(EntityDescription {
            location: site.origin,
            radius: scene.formation.default_radius,
            max_health: DEFAULT_HEALTH,
            overrides: no_overrides,
        });
        Self { all, of_enemy_type, of_member, spare_enemy, nobody }
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    pub fn member(&self, place: usize) -> Option<u32> {
        *self.of_member.get(place)?
    }

    /// One of the enemies of a type. After the last, the numbers start again from the first.
    pub fn enemy(&self, enemy_type: Option<usize>, number: usize) -> u32 {
        let Some(enemy_type) = enemy_type else { return self.spare_enemy };
        let entities = &self.of_enemy_type[enemy_type];
        entities[number % entities.len()]
    }

    /// For a hit whose log names no target.
    pub fn nobody(&self) -> u32 {
        self.nobody
    }
}
