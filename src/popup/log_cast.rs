//! Which entity each of a log's names means, and the names that the scene does not know.

use std::collections::{HashMap, HashSet};

use super::targets::StagedEntities;
use crate::formats::hit_log::{HitLog, LoggedName};
use crate::scene::{Combatant, NameIndex, Scene};

/// Past this many, unknown names are not compared with the scene's, so that a log of ids stays quick.
const MAX_UNKNOWN_NAMES: usize = 200;

/// The runtime's name for any member.
const PARTY: &str = "party";

/// Who a name in the log is taken for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CastEntry {
    /// Whose place, size and settings their popups get.
    pub entity: u32,
    /// Tells apart those who share an entity. Hits merge only on one individual.
    pub individual: u32,
    /// Whether several enemies may go by this name, and only the hits' places tell them apart.
    pub may_be_several: bool,
    pub is_member: bool,
    /// Whether the scene has them. If not, the entity only stands in, and its health is not theirs.
    pub is_known: bool,
}

/// Names that the scene lacks, and that differ at most in the number at their end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownName {
    /// The name, or what they start with and `*`.
    pub pattern: String,
    /// The first of them.
    pub example: String,
    /// The place of the enemy type that stands in for them. A scene with no enemies has none.
    pub stand_in: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LogCast {
    /// In the order of [`HitLog::names`].
    pub entries: Vec<CastEntry>,
    /// The local player's entity, if the party has that member.
    pub local_player: Option<u32>,
    pub unknown: Vec<UnknownName>,
    /// The health that the user gave for those who are not known.
    pub unknown_health: Option<f64>,
    /// Whether the user has placed the camera, which wins over the log's.
    pub is_camera_placed: bool,
}

impl LogCast {
    pub(super) fn new(log: &HitLog, scene: &Scene, entities: &StagedEntities) -> Self {
        let known = NameIndex::new(scene);
        let mut unknown = UnknownNames { scene, names: Vec::new(), by_stem: HashMap::new() };
        let targets = log.names.iter().filter(|it| it.is_target && it.id.is_empty());
        let targets: HashSet<_> = targets.map(|it| it.name.to_lowercase()).collect();
        let is_also_a_target = |name: &str| targets.contains(&name.to_lowercase());
        // By name in lower case, and id.
        let mut enemies = HashMap::new();
        let mut individuals_of_type: HashMap<Option<usize>, usize> = HashMap::new();

        let local_player = entities.member(scene.local_player());
        // A game that writes such columns has told its own hits from the others' already.
        let needs_sources = !log.has_sides() && !log.has_camera();
        let entries = log.names.iter().map(|LoggedName { name, id, is_target }| {
            let found = known.find(name);
            if let Some(Combatant::Member(place)) = found
                && let Some(entity) = entities.member(place)
            {
                return CastEntry {
                    entity,
                    individual: entity,
                    may_be_several: false,
                    is_member: true,
                    is_known: true,
                };
            }
            let individual = (entities.all.len() + enemies.len()) as u32;
            *enemies.entry((name.to_lowercase(), id)).or_insert_with(|| {
                if found.is_none() && name.eq_ignore_ascii_case(PARTY) {
                    let by_id = match known.find(id) {
                        Some(Combatant::Member(place)) => entities.member(place),
                        _ => None,
                    };
                    if let Some(entity) = by_id.or(local_player).or_else(|| entities.member(0)) {
                        let may_be_several = id.is_empty();
                        return CastEntry {
                            entity,
                            individual,
                            may_be_several,
                            is_member: true,
                            is_known: true,
                        };
                    }
                }
                let is_nameless = name.is_empty() && id.is_empty();
                let entity =
                    if is_nameless || !(*is_target || needs_sources || is_also_a_target(name)) {
                        entities.nobody
                    } else {
                        let enemy_type = match found {
                            Some(Combatant::EnemyType(place)) => Some(place),
                            _ => unknown.stand_in_for(name),
                        };
                        // Each individual gets an enemy of their own, for as long as there are any.
                        let count = individuals_of_type.entry(enemy_type).or_default();
                        *count += 1;
                        entities.enemy(enemy_type, *count - 1)
                    };
                CastEntry {
                    entity,
                    individual,
                    may_be_several: id.is_empty(),
                    is_member: false,
                    is_known: matches!(found, Some(Combatant::EnemyType(_))),
                }
            })
        });
        Self {
            entries: entries.collect(),
            local_player,
            unknown: unknown.names,
            unknown_health: scene.hits.target_health,
            is_camera_placed: scene.hits.camera.location.is_some(),
        }
    }
}

struct UnknownNames<'a> {
    scene: &'a Scene,
    names: Vec<UnknownName>,
    by_stem: HashMap<String, usize>,
}

impl UnknownNames<'_> {
    /// Notes the name too.
    fn stand_in_for(&mut self, name: &str) -> Option<usize> {
        // Unreal numbers each actor of a class: BP_Dragon_C_0, BP_Dragon_C_1.
        let stem = match name.trim_end_matches(|letter: char| letter.is_ascii_digit()) {
            "" => name,
            stem => stem,
        };
        if let Some(&index) = self.by_stem.get(&stem.to_lowercase()) {
            let known = &mut self.names[index];
            if known.example.to_lowercase() != name.to_lowercase() {
                known.pattern = format!("{stem}*");
            }
            return known.stand_in;
        }
        if name.is_empty() || self.names.len() == MAX_UNKNOWN_NAMES {
            return (!self.scene.enemy_types.is_empty()).then_some(0);
        }
        let stand_in = self.scene.stand_in_for(stem);
        self.by_stem.insert(stem.to_lowercase(), self.names.len());
        self.names.push(UnknownName { pattern: name.into(), example: name.into(), stand_in });
        stand_in
    }
}
