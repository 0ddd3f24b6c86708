//! From hits to popups: damage is applied on many threads, then drained into one batch.

use std::ops::Range;
use std::sync::Arc;

use glam::DVec3;
use rayon::prelude::*;

use super::crowd::{CrowdOutcome, CrowdPlan, CrowdRules};
use super::{
    EntityDescription, EntitySettings, FightHits, Hit, Hits, LogCast, PopupComponent,
    StagedEntities, Stream, Style,
};
use crate::base::time::Ticks;
use crate::formats::hit_log::{HitKind, HitLog};
use crate::scene::{PopupOverrides, Scene};
use crate::world::Stage;

/// How far above its target's centre a popup starts, in the target's radii.
const LIFT_IN_RADII: f64 = 1.1;
/// Applying fewer hits than this takes less time than waking another thread.
const HITS_PER_TASK: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Popup {
    /// The number of its first hit, which identifies the popup.
    pub hit_number: u32,
    /// When its first hit landed.
    pub opened: Ticks,
    /// When its latest hit landed. Its animation starts from here.
    pub birth: Ticks,
    pub location: DVec3,
    pub value: f32,
    /// An index into [`Hits::words`], if it says a word in place of its value.
    pub word: Option<u8>,
    pub style: Style,
    pub text_scale: f32,
    /// How far above `location` the text starts, in cm.
    pub lift: f32,
    /// Its place in its target's stack, from the bottom.
    pub lane: u8,
    /// Whether a cap has pushed it out, so that it is not drawn.
    pub evicted: bool,
}

/// One entry for each hit: its popup, if its target shows popups, and whether distance culls it.
pub type Batch = Vec<Option<(Popup, bool)>>;

/// An entity that can be hit.
#[derive(Clone, Debug)]
struct Damageable {
    location: DVec3,
    radius: f64,
    max_health: f64,
    popups: PopupComponent,
}

impl Damageable {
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

    fn take_hit(&self, hit_number: u32, hit: &Hit) {
        let style_number = f32::from(self.style(hit) as u8);
        let location =
            std::array::from_fn(|axis| hit.location[axis].unwrap_or(self.location[axis]));
        let lift = (LIFT_IN_RADII * self.radius) as f32;
        let packed = [hit.amount as f32, style_number, self.popups.settings.text_scale, lift];
        self.popups.push(hit_number, location.into(), packed);
    }
}

/// Everyone who can be hit, and the hits they will take.
#[derive(Clone, Debug)]
pub struct Combat {
    pub hits: Hits,
    /// In a fight, its targets, and otherwise those on the stage.
    entities: Vec<Damageable>,
    /// Culling measures from here, unless the hits come with a moving camera.
    camera_location: DVec3,
    crowd: Arc<CrowdPlan>,
}

impl Combat {
    /// The hits of `log`, or made-up ones without it, on everyone who stands on the stage.
    ///
    /// `earlier` is the combat before an edit. Its crowd plan is reused if it still holds.
    pub fn new(
        scene: &Scene,
        stage: &Stage,
        log: Option<Arc<HitLog>>,
        earlier: Option<&Self>,
    ) -> Self {
        let no_overrides = PopupOverrides::default();
        let entities = StagedEntities::on_stage(scene, stage, &no_overrides);
        let hits = match log {
            Some(log) => Hits::Log { cast: Arc::new(LogCast::new(&log, scene, &entities)), log },
            None => Hits::Stream(Arc::new(Stream {
                settings: scene.hits.clone(),
                enemy_count: stage.enemies.len(),
                party_size: stage.slots.len(),
            })),
        };
        Self::assemble(scene, hits, &entities.all, stage.shot.pose.location, earlier)
    }

    /// The hits of a simulated fight. `earlier` is as for [`Self::new`].
    pub fn of_fight(scene: &Scene, fight: Arc<FightHits>, earlier: Option<&Self>) -> Self {
        let no_overrides = PopupOverrides::default();
        let overrides_of = |type_index: usize| {
            scene.enemy_types.get(type_index).map_or(&no_overrides, |enemy_type| &enemy_type.popup)
        };
        // Each of a fight's hits has a location of its own, so its targets need none.
        let origin = fight.origin;
        let entities = fight.targets.iter().map(|target| EntityDescription {
            location: origin,
            radius: target.radius,
            max_health: target.max_health,
            overrides: target.enemy_type.map_or(&scene.popup.party, overrides_of),
        });
        let entities: Vec<_> = entities.collect();
        Self::assemble(scene, Hits::Fight(fight), &entities, origin, earlier)
    }

    fn assemble(
        scene: &Scene,
        hits: Hits,
        entities: &[EntityDescription],
        camera_location: DVec3,
        earlier: Option<&Self>,
    ) -> Self {
        let rules = CrowdRules::new(&scene.popup, entities);
        let crowd = match earlier {
            Some(earlier) if earlier.hits == hits && earlier.crowd.rules == rules => {
                earlier.crowd.clone()
            }
            _ => Arc::new(CrowdPlan::new(rules, &hits)),
        };
        let entities = entities.iter().map(|entity| Damageable {
            location: entity.location,
            radius: entity.radius,
            max_health: entity.max_health,
            popups: PopupComponent::new(EntitySettings::new(&scene.popup, entity.overrides)),
        });
        Self { hits, entities: entities.collect(), camera_location, crowd }
    }

    /// Applies the hits with these numbers, and fills `batch` with their popups in hit order.
    pub fn collect(&mut self, numbers: Range<usize>, batch: &mut Batch) {
        self.apply(numbers.clone());
        self.drain(numbers, batch);
    }

    /// A hit's style, and the number that its target's thresholds are compared with.
    pub fn classify(&self, hit: &Hit) -> (Style, f32) {
        let entity = &self.entities[hit.entity as usize];
        (entity.style(hit), entity.measure(hit))
    }

    pub fn shows_own_hits_only(&self) -> bool {
        self.crowd.rules.own_only
    }

    /// What the crowd settings make of a hit's popup.
    pub(super) fn outcome(&self, popup: &Popup) -> CrowdOutcome {
        self.crowd.outcome(popup.hit_number)
    }

    /// How long after a popup opens another hit may still join it.
    pub(super) fn longest_merge(&self) -> Ticks {
        self.crowd.rules.longest_merge()
    }

    /// `total` with the hit of `next` added. The sum decides the tier, but a popup that has taken a
    /// critical hit stays critical.
    pub(super) fn merged(&self, total: &Popup, next: &Popup) -> Popup {
        let value = (total.value + next.value).clamp(f32::MIN, f32::MAX);
        let hit = Hit { amount: value.into(), ..self.hits.hit(next.hit_number as usize) };
        let style = match total.style {
            Style::Critical => Style::Critical,
            _ => self.entities[hit.entity as usize].style(&hit),
        };
        Popup { value, style, birth: next.birth, ..*total }
    }

    /// Pushes each hit into its target's buffer, in whatever order the threads reach them.
    fn apply(&self, numbers: Range<usize>) {
        let apply_hit = |number| {
            let hit = self.hits.hit(number);
            self.entities[hit.entity as usize].take_hit(number as u32, &hit);
        };
        if numbers.len() < 2 * HITS_PER_TASK {
            numbers.for_each(apply_hit);
        } else {
            numbers.into_par_iter().with_min_len(HITS_PER_TASK).for_each(apply_hit);
        }
    }

    /// Empties the buffers into `batch`. Each popup goes to its hit's place, which restores the order.
    fn drain(&mut self, numbers: Range<usize>, batch: &mut Batch) {
        let Self { hits, entities, camera_location, .. } = self;
        batch.clear();
        batch.resize(numbers.len(), None);
        // Only the entities that were hit are visited, so the size of the crowd costs nothing.
        for number in numbers.clone() {
            let is_drained = batch[number - numbers.start].is_some();
            if is_drained {
                continue;
            }
            let component = &mut entities[hits.entity(number) as usize].popups;
            let settings = component.settings;
            component.drain(|hit_number, location, [value, style_number, text_scale, lift]| {
                let time = hits.time(hit_number as usize);
                let popup = Popup {
                    hit_number,
                    opened: time,
                    birth: time,
                    location,
                    value,
                    word: hits.word(hit_number as usize),
                    style: Style::ALL[style_number as usize],
                    text_scale,
                    lift,
                    lane: 0,
                    evicted: false,
                };
                let camera = hits.camera_at(time).unwrap_or(*camera_location);
                let culled = settings.culls(location.distance_squared(camera));
                batch[hit_number as usize - numbers.start] = Some((popup, culled));
            });
        }
    }
}
