//! From hits to popups: damage is applied on many threads, then drained into one batch.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use glam::DVec3;
use rayon::prelude::*;

use super::{EntitySettings, Hit, HitKind, HitLog, Hits, PopupComponent, Stream, Style};
use crate::scene::{DEFAULT_HEALTH, Scene};
use crate::stage::Stage;
use crate::time::Ticks;

const LIFT_IN_RADII: f64 = 1.1;
/// Fewer hits than this are applied sooner than another thread wakes.
const HITS_PER_TASK: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Popup {
    pub hit_number: u32,
    pub birth: Ticks,
    pub location: DVec3,
    pub value: f32,
    pub style: Style,
    pub text_scale: f32,
    pub lift: f32,
}

#[derive(Clone, Debug)]
struct Entity {
    location: DVec3,
    radius: f64,
    max_health: f64,
    popups: PopupComponent,
}

impl Entity {
    fn take(&self, hit_number: u32, hit: &Hit) {
        let settings = &self.popups.settings;
        let max_health = hit.max_health.unwrap_or(self.max_health);
        let style = match hit.kind {
            HitKind::Damage => settings.tier(settings.measure(hit.amount, max_health)),
            HitKind::Critical => Style::Critical,
            HitKind::Heal => Style::Heal,
        };
        let location =
            std::array::from_fn(|axis| hit.location[axis].unwrap_or(self.location[axis]));
        let lift = (LIFT_IN_RADII * self.radius) as f32;
        let packed = [hit.amount as f32, f32::from(style as u8), settings.text_scale, lift];
        self.popups.push(hit_number, location.into(), packed);
    }
}

/// Everyone who can be hit, and the hits they will take.
#[derive(Clone, Debug)]
pub struct Combat {
    pub hits: Hits,
    /// The enemies, then the party, then one that stands for every other target.
    entities: Vec<Entity>,
    camera: DVec3,
    /// Kept between frames for its memory. One place per hit, and whether it was culled.
    batch: Vec<Option<(Popup, bool)>>,
}

impl Combat {
    pub fn new(scene: &Scene, stage: &Stage, log: Option<Arc<HitLog>>) -> Self {
        let settings = EntitySettings::new(&scene.popup);
        let entity = |location, radius, max_health| Entity {
            location,
            radius,
            max_health,
            popups: PopupComponent::new(settings),
        };
        let enemies = stage.enemies.iter().map(|enemy| {
            let health = scene.enemy_types[enemy.type_index].health;
            entity(enemy.body.centre(enemy.feet), enemy.body.radius, health)
        });
        let party = stage.slots.iter().map(|slot| {
            entity(slot.body.centre(slot.feet), slot.body.radius, slot.member.max_health)
        });
        let other = entity(scene.formation.origin, scene.formation.default_radius, DEFAULT_HEALTH);
        let hits = match log {
            Some(log) => Hits::Log { entity_of_name: resolve_names(&log.names, scene, stage), log },
            None => Hits::Stream(Stream {
                settings: scene.hits.clone(),
                enemy_count: stage.enemies.len(),
            }),
        };
        Self {
            hits,
            entities: enemies.chain(party).chain([other]).collect(),
            camera: stage.shot.pose.location,
            batch: Vec::new(),
        }
    }

    /// Applies these hits and gives their popups in hit order, each with whether it is culled.
    pub fn popups(&mut self, numbers: Range<usize>) -> impl Iterator<Item = (Popup, bool)> {
        self.apply(numbers.clone());
        self.drain(numbers);
        self.batch.drain(..).flatten()
    }

    fn apply(&self, numbers: Range<usize>) {
        let apply_one = |number| {
            let hit = self.hits.hit(number);
            self.entities[hit.entity as usize].take(number as u32, &hit);
        };
        if numbers.len() < 2 * HITS_PER_TASK {
            numbers.for_each(apply_one);
        } else {
            numbers.into_par_iter().with_min_len(HITS_PER_TASK).for_each(apply_one);
        }
    }

    fn drain(&mut self, numbers: Range<usize>) {
        let Self { hits, entities, camera, batch } = self;
        batch.resize(numbers.len(), None);
        // Visiting only who was hit keeps the cost to the hits, however large the crowd.
        for number in numbers.clone() {
            if batch[number - numbers.start].is_some() {
                continue;
            }
            let component = &mut entities[hits.entity(number) as usize].popups;
            let settings = component.settings;
            component.drain(|hit_number, location, [value, style, text_scale, lift]| {
                let (birth, style) = (hits.time(hit_number as usize), Style::ALL[style as usize]);
                let popup = Popup { hit_number, birth, location, value, style, text_scale, lift };
                let culled = settings.culls(location.distance_squared(*camera));
                batch[hit_number as usize - numbers.start] = Some((popup, culled));
            });
        }
    }
}

/// A uid wins over a member's name, and that over an enemy type's. Case is ignored.
fn resolve_names(names: &[String], scene: &Scene, stage: &Stage) -> Vec<u32> {
    let party = || stage.slots.iter().map(|slot| &slot.member).zip(stage.enemies.len()..);
    let uids = party().map(|(member, entity)| (member.uid.to_string(), entity));
    let members = party().map(|(member, entity)| (member.name.clone(), entity));
    let enemies =
        stage.enemies.iter().map(|enemy| scene.enemy_types[enemy.type_index].name.clone());
    let mut known = HashMap::new();
    for (name, entity) in uids.chain(members).chain(enemies.zip(0..)) {
        known.entry(name.trim().to_lowercase()).or_insert(entity);
    }
    known.remove("");
    let other = stage.enemies.len() + stage.slots.len();
    let find = |name: &String| {
        // A spreadsheet may have turned uid 7 into 7.0.
        let whole = || known.get(name.strip_suffix(".0")?);
        *known.get(&name.to_lowercase()).or_else(whole).unwrap_or(&other) as u32
    };
    names.iter().map(find).collect()
}
