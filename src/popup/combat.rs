//! From hits to popups: damage is applied on many threads, then drained into one batch.

use std::ops::Range;
use std::sync::Arc;

use glam::DVec3;
use rayon::prelude::*;

use super::crowd::{CrowdOutcome, CrowdPlan, CrowdRules};
use super::{EntitySettings, FightHits, Hit, Hits, PopupComponent, Stream, Style};
use crate::base::time::Ticks;
use crate::formats::hit_log::{HitKind, HitLog};
use crate::scene::{DEFAULT_HEALTH, EnemyType, PopupOverrides, Scene};
use crate::world::Stage;

const LIFT_IN_RADII: f64 = 1.1;
/// Fewer hits than this are applied sooner than another thread wakes.
const HITS_PER_TASK: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Popup {
    /// Of its first hit.
    pub hit_number: u32,
    pub opened: Ticks,
    /// When its latest hit landed, from which it is animated.
    pub birth: Ticks,
    pub location: DVec3,
    pub value: f32,
    pub style: Style,
    pub text_scale: f32,
    pub lift: f32,
    /// Its place in a stack.
    pub lane: u8,
    /// Whether a cap has pushed it out.
    pub evicted: bool,
}

/// One place for each hit: its popup if it has one, and whether that is culled.
pub type Batch = Vec<Option<(Popup, bool)>>;

#[derive(Clone, Debug)]
struct Entity {
    location: DVec3,
    radius: f64,
    max_health: f64,
    popups: PopupComponent,
}

impl Entity {
    fn measure(&self, hit: &Hit) -> f32 {
        self.popups.settings.measure(hit.amount, hit.max_health.unwrap_or(self.max_health))
    }

    fn style(&self, hit: &Hit) -> Style {
        match hit.kind {
            HitKind::Damage => self.popups.settings.tier(self.measure(hit)),
            HitKind::Critical => Style::Critical,
            HitKind::Heal => Style::Heal,
        }
    }

    fn take(&self, hit_number: u32, hit: &Hit) {
        let (settings, style) = (&self.popups.settings, self.style(hit));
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
    /// Outside the fight: the enemies, the party, then one that stands for every other target.
    entities: Vec<Entity>,
    camera: DVec3,
    crowd: Arc<CrowdPlan>,
}

impl Combat {
    /// `earlier` is the combat before an edit, whose crowd plan may still serve.
    pub fn new(
        scene: &Scene,
        stage: &Stage,
        log: Option<Arc<HitLog>>,
        earlier: Option<&Self>,
    ) -> Self {
        let shared = PopupOverrides::default();
        let enemies = stage.enemies.iter().map(|enemy| {
            let kind = &scene.enemy_types[enemy.type_index];
            (enemy.body.centre(enemy.feet), enemy.body.radius, kind.health, &kind.popup)
        });
        let party = stage.slots.iter().map(|slot| {
            (
                slot.body.centre(slot.feet),
                slot.body.radius,
                slot.member.max_health,
                &scene.popup.party,
            )
        });
        let other = (stage.site.origin, scene.formation.default_radius, DEFAULT_HEALTH, &shared);

        let (enemy_count, party_size) = (stage.enemies.len(), stage.slots.len());
        let local_slot = stage
            .slots
            .iter()
            .position(|slot| Some(&slot.member) == scene.members.get(scene.local_player()));
        let local_player = local_slot.map(|slot| (enemy_count + slot) as u32);
        let hits = match log {
            Some(log) => Hits::Log {
                entity_of_name: resolve_names(&log.names, scene, stage),
                log,
                local_player,
            },
            None => Hits::Stream(Stream { settings: scene.hits.clone(), enemy_count, party_size }),
        };
        Self::assemble(
            scene,
            hits,
            enemies.chain(party).chain([other]),
            stage.shot.pose.location,
            earlier,
        )
    }

    pub fn of_fight(scene: &Scene, fight: Arc<FightHits>, earlier: Option<&Self>) -> Self {
        let shared = PopupOverrides::default();
        let targets = fight.targets.iter().map(|target| {
            let own = |index| {
                scene.enemy_types.get(index).map_or(&shared, |kind: &EnemyType| &kind.popup)
            };
            (
                fight.origin,
                target.radius,
                target.max_health,
                target.enemy_type.map_or(&scene.popup.party, own),
            )
        });
        Self::assemble(scene, Hits::Fight(fight.clone()), targets, fight.origin, earlier)
    }

    /// A target is its location, its radius, its health and its own settings.
    fn assemble<'a>(
        scene: &Scene,
        hits: Hits,
        targets: impl Iterator<Item = (DVec3, f64, f64, &'a PopupOverrides)>,
        camera: DVec3,
        earlier: Option<&Self>,
    ) -> Self {
        let (entities, overrides): (Vec<_>, Vec<_>) = targets
            .map(|(location, radius, max_health, own)| {
                let popups = PopupComponent::new(EntitySettings::new(&scene.popup, own));
                (Entity { location, radius, max_health, popups }, own)
            })
            .unzip();
        let rules = CrowdRules::new(&scene.popup, &overrides);
        let crowd = match earlier {
            Some(earlier) if earlier.hits == hits && earlier.crowd.rules == rules => {
                earlier.crowd.clone()
            }
            _ => Arc::new(CrowdPlan::new(rules, &hits)),
        };
        Self { hits, entities, camera, crowd }
    }

    /// Applies these hits, and fills `batch` with their popups in hit order.
    pub fn collect(&mut self, numbers: Range<usize>, batch: &mut Batch) {
        self.apply(numbers.clone());
        self.drain(numbers, batch);
    }

    /// What the crowd settings make of a hit's popup.
    pub fn role(&self, popup: &Popup) -> CrowdOutcome {
        self.crowd.role(popup.hit_number)
    }

    pub fn shows_own_hits_only(&self) -> bool {
        self.crowd.rules.own_only
    }

    /// How long after a popup opens another hit may still join it.
    pub fn longest_merge(&self) -> Ticks {
        self.crowd.rules.longest_merge()
    }

    /// A running total with one more hit in it. It takes the total's tier, and stays critical once it is.
    pub fn merged(&self, total: &Popup, next: &Popup) -> Popup {
        let value = (total.value + next.value).clamp(f32::MIN, f32::MAX);
        let hit = Hit { amount: value.into(), ..self.hits.hit(next.hit_number as usize) };
        let style = match total.style {
            Style::Critical => Style::Critical,
            _ => self.entities[hit.entity as usize].style(&hit),
        };
        Popup { value, style, birth: next.birth, ..*total }
    }

    /// A hit's style, and what its target's thresholds are compared with.
    pub fn classify(&self, hit: &Hit) -> (Style, f32) {
        let entity = &self.entities[hit.entity as usize];
        (entity.style(hit), entity.measure(hit))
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

    fn drain(&mut self, numbers: Range<usize>, batch: &mut Batch) {
        let Self { hits, entities, camera, .. } = self;
        batch.clear();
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
                let popup = Popup {
                    hit_number,
                    opened: birth,
                    birth,
                    location,
                    value,
                    style,
                    text_scale,
                    lift,
                    lane: 0,
                    evicted: false,
                };
                let culled = settings
                    .culls(location.distance_squared(hits.camera_at(birth).unwrap_or(*camera)));
                batch[hit_number as usize - numbers.start] = Some((popup, culled));
            });
        }
    }
}

/// A member wins over an enemy type of the same name. Case is ignored.
fn resolve_names(names: &[String], scene: &Scene, stage: &Stage) -> Vec<u32> {
    let mut enemies = std::collections::HashMap::new();
    for (entity, enemy) in stage.enemies.iter().enumerate() {
        enemies
            .entry(scene.enemy_types[enemy.type_index].name.trim().to_lowercase())
            .or_insert(entity);
    }
    enemies.remove("");
    let member = |name: &str| {
        let uid = scene.members[scene.member_called(name)?].uid;
        Some(stage.enemies.len() + stage.slots.iter().position(|slot| slot.member.uid == uid)?)
    };
    let other = stage.enemies.len() + stage.slots.len();
    let find = |name: &String| member(name).or_else(|| enemies.get(&name.to_lowercase()).copied());
    names.iter().map(|name| find(name).unwrap_or(other) as u32).collect()
}
