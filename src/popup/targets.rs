//! Everyone whom hits can land on, in a fight or on a stage.

use glam::DVec3;

use super::EntitySettings;
use crate::scene::{DEFAULT_HEALTH, EnemyType, PopupOverrides, PopupSettings, Scene};
use crate::world::{Body, Stage};

/// Says whose popup settings an entity has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntityKind {
    Member,
    /// With its place among the enemy types.
    Enemy(usize),
    Other,
}

/// What a scene or a fight says about someone who can be hit.
#[derive(Clone, Copy, Debug)]
pub struct EntityDescription {
    pub location: DVec3,
    pub radius: f64,
    pub height: f64,
    pub max_health: f64,
    pub kind: EntityKind,
}

/// Everyone whom some hits land on. No look changes any of it.
#[derive(Debug)]
pub(super) struct Targets {
    pub entities: Vec<EntityDescription>,
    /// By enemy type.
    enemy_overrides: Vec<PopupOverrides>,
    no_overrides: PopupOverrides,
    pub tag_seed: i64,
}

impl Targets {
    pub fn new(scene: &Scene, entities: Vec<EntityDescription>) -> Self {
        Self {
            entities,
            enemy_overrides: scene.enemy_types.iter().map(|it| it.popup.clone()).collect(),
            no_overrides: PopupOverrides::default(),
            tag_seed: scene.hits.seed,
        }
    }

    pub fn settings_of(&self, kind: EntityKind, settings: &PopupSettings) -> EntitySettings {
        settings.of_entity(self.overrides(kind, settings))
    }

    pub fn overrides<'a>(
        &'a self,
        kind: EntityKind,
        settings: &'a PopupSettings,
    ) -> &'a PopupOverrides {
        match kind {
            EntityKind::Member => &settings.party,
            EntityKind::Enemy(place) => {
                self.enemy_overrides.get(place).unwrap_or(&self.no_overrides)
            }
            EntityKind::Other => &self.no_overrides,
        }
    }
}

pub(super) struct StagedEntities {
    /// The staged enemies come first, since a stream hits those by their numbers.
    pub all: Vec<EntityDescription>,
    /// For each enemy type, its entities. One that is not staged has one where the enemies stand.
    of_enemy_type: Vec<Vec<u32>>,
    /// In the party's order.
    of_member: Vec<Option<u32>>,
    /// For a named target in a scene that has no enemy types.
    spare_enemy: u32,
    /// For a hit whose log names no target.
    pub nobody: u32,
}

impl StagedEntities {
    pub fn on_stage(scene: &Scene, stage: &Stage) -> Self {
        let mut all = Vec::new();
        let mut add = |entity| {
            all.push(entity);
            all.len() as u32 - 1
        };
        let spare_type = EnemyType::default();
        let enemy_at = |feet, place: Option<usize>| {
            let enemy_type = place.map_or(&spare_type, |place| &scene.enemy_types[place]);
            let kind = place.map_or(EntityKind::Other, EntityKind::Enemy);
            let body = Body::capsule(enemy_type.radius, enemy_type.height);
            let max_health = enemy_type.health;
            EntityDescription {
                location: body.centre(feet),
                radius: body.radius,
                height: body.height,
                max_health,
                kind,
            }
        };

        let mut of_enemy_type = vec![Vec::new(); scene.enemy_types.len()];
        for enemy in &stage.enemies {
            let (of_type, body) = (enemy_at(enemy.feet, Some(enemy.type_index)), &enemy.body);
            let own = EntityDescription {
                location: body.centre(enemy.feet),
                radius: body.radius,
                height: body.height,
                ..of_type
            };
            of_enemy_type[enemy.type_index].push(add(own));
        }
        let mut of_member = vec![None; scene.members.len()];
        for slot in &stage.slots {
            let entity = add(EntityDescription {
                location: slot.body.centre(slot.feet),
                radius: slot.body.radius,
                height: slot.body.height,
                max_health: slot.member.max_health,
                kind: EntityKind::Member,
            });
            if let Some(place) = scene.member_index(slot.member.uid) {
                of_member[place] = Some(entity);
            }
        }
        let site = &stage.site;
        let ahead = site.axes.world_from_local(scene.hits.enemies_at.extend(0.0));
        let enemies_place = site.stand(site.origin + ahead).feet;
        for (place, entities) in of_enemy_type.iter_mut().enumerate() {
            if entities.is_empty() {
                entities.push(add(enemy_at(enemies_place, Some(place))));
            }
        }
        let spare_enemy = add(enemy_at(enemies_place, None));
        let nobody = add(EntityDescription {
            location: site.origin,
            radius: scene.formation.default_radius,
            height: scene.formation.default_height,
            max_health: DEFAULT_HEALTH,
            kind: EntityKind::Other,
        });
        Self { all, of_enemy_type, of_member, spare_enemy, nobody }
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
}
