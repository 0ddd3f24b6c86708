//! From hits to popups: damage is applied on many threads, then drained into one batch.

use std::ops::Range;
use std::sync::Arc;

use curtaincall_runtime::popups::HitClass;
use glam::{DVec3, Vec2, dvec2};
use rayon::prelude::*;

use super::crowd::{CrowdPlan, CrowdRules};
use super::looks::{ClassInputs, HitClasses};
use super::targets::{EntityDescription, EntityKind, StagedEntities, Targets};
use super::{
    FightHits, Hit, HitColumns, Hits, LogCast, Looks, Popup, PopupComponent, Stream, Style,
};
use crate::base::problem::Problem;
use crate::base::shared::Shared;
use crate::formats::hit_log::HitLog;
use crate::lettering::LetteringFiles;
use crate::scene::{PopupOverrides, PopupSettings, Scene};
use crate::world::Stage;

/// Applying fewer hits than this takes less time than waking another thread.
const HITS_PER_TASK: usize = 4096;

/// One entry for each hit: its popup, if its target shows popups, and whether distance culls it.
pub type Batch = Vec<Option<(Popup, bool)>>;

/// An entity that can be hit.
#[derive(Clone, Debug)]
struct Damageable {
    location: DVec3,
    radius: f64,
    half_size: Vec2,
    is_member: bool,
    max_health: f64,
    popups: PopupComponent,
}

impl Damageable {
    fn measure(&self, hit: &Hit) -> f32 {
        self.popups.settings.measure(hit.amount, hit.max_health.unwrap_or(self.max_health))
    }

    fn style(&self, hit: &Hit) -> Style {
        self.popups.settings.style(hit.kind, hit.amount, hit.max_health.unwrap_or(self.max_health))
    }

    fn place_of(&self, hit: &Hit) -> DVec3 {
        std::array::from_fn(|axis| hit.location[axis].unwrap_or(self.location[axis])).into()
    }

    fn take_hit(&self, hit_number: u32, hit: &Hit) {
        let packed = self.popups.settings.pack(hit.amount, self.style(hit), self.radius);
        self.popups.push(hit_number, self.place_of(hit), packed);
    }
}

/// Everyone who can be hit, and the hits they will take.
#[derive(Clone, Debug)]
pub struct Combat {
    pub hits: Hits,
    pub looks: Shared<Looks>,
    /// Culling measures from here, unless the hits come with a moving camera.
    pub camera_location: DVec3,
    targets: Arc<Targets>,
    /// One for each of the targets.
    entities: Vec<Damageable>,
    classes: Shared<HitClasses>,
    pub(super) crowd: Arc<CrowdPlan>,
}

/// The settings and the files that popups are drawn with.
#[derive(Clone, Copy)]
pub struct Styling<'a> {
    pub settings: &'a PopupSettings,
    pub files: &'a LetteringFiles,
    /// The same hits before an edit. Whatever was worked out over all of them is reused if it still holds.
    pub earlier: Option<&'a Combat>,
}

impl Combat {
    /// The hits of `log`, or made-up ones without it, on everyone who stands on the stage.
    pub fn new(
        scene: &Scene,
        stage: &Stage,
        log: Option<Shared<HitLog>>,
        styling: Styling,
    ) -> Self {
        let entities = StagedEntities::on_stage(scene, stage);
        let hits = match log {
            Some(log) => Hits::Log { cast: Arc::new(LogCast::new(&log, scene, &entities)), log },
            None => Hits::Stream(Arc::new(Stream {
                settings: scene.hits.clone(),
                enemy_count: stage.enemies.len(),
                party_size: stage.slots.len(),
            })),
        };
        Self::assemble(hits, Targets::new(scene, entities.all).into(), stage.site.origin, styling)
    }

    /// The hits of a simulated fight.
    pub fn of_fight(scene: &Scene, fight: Shared<FightHits>, styling: Styling) -> Self {
        let targets = Targets::new(scene, fight.targets.clone());
        Self::assemble(Hits::Fight(fight.clone()), targets.into(), fight.origin, styling)
    }

    /// The same hits on the same targets, with other popups.
    pub fn restyled(&self, styling: Styling) -> Self {
        let styling = Styling { earlier: styling.earlier.or(Some(self)), ..styling };
        Self::assemble(self.hits.clone(), self.targets.clone(), self.camera_location, styling)
    }

    fn assemble(
        hits: Hits,
        targets: Arc<Targets>,
        camera_location: DVec3,
        styling: Styling,
    ) -> Self {
        let Styling { settings, files, earlier } = styling;
        let inputs = ClassInputs::new(settings, &hits, targets.tag_seed);
        let earlier = earlier.filter(|earlier| earlier.classes.inputs == inputs);
        let classes =
            earlier.map_or_else(|| Shared::new(HitClasses::new(inputs)), |it| it.classes.clone());
        let looks = Shared::new(Looks::of_hits(settings, files, &classes));
        let rules = CrowdRules::new(&looks, classes.all.len(), &targets);
        let crowd = match earlier {
            Some(earlier) if earlier.crowd.rules == rules => earlier.crowd.clone(),
            _ => Arc::new(CrowdPlan::new(rules, &looks, &hits, &classes)),
        };
        let damageable = |entity: &EntityDescription| {
            let &EntityDescription { location, radius, height, max_health, kind } = entity;
            let (half_size, is_member) =
                (dvec2(radius, height / 2.0).as_vec2(), kind == EntityKind::Member);
            let settings = targets.settings_of(kind, settings);
            Damageable {
                location,
                radius,
                half_size,
                is_member,
                max_health,
                popups: PopupComponent::new(settings),
            }
        };
        let entities = targets.entities.iter().map(damageable).collect();
        Self { hits, looks, camera_location, targets, entities, classes, crowd }
    }

    /// What the rules can ask about these hits.
    pub fn columns(&self) -> HitColumns<'_> {
        self.classes.inputs.columns()
    }

    /// They tell of the columns that rules name and these hits lack.
    pub fn rule_warnings(&self) -> &[Problem] {
        &self.classes.warnings
    }

    /// Where a hit lands.
    pub fn place_of(&self, hit: &Hit) -> DVec3 {
        self.entities[hit.entity as usize].place_of(hit)
    }

    /// The health that a hit's amount is compared with.
    pub fn max_health(&self, hit: &Hit) -> f64 {
        hit.max_health.unwrap_or(self.entities[hit.entity as usize].max_health)
    }

    /// The radius and the half height of a hit's target, and what that changes about its popups.
    pub fn target_of(&self, hit: &Hit) -> (Vec2, &PopupOverrides) {
        let kind = self.targets.entities[hit.entity as usize].kind;
        (
            self.entities[hit.entity as usize].half_size,
            self.targets.overrides(kind, &self.looks.settings),
        )
    }

    /// Each thing that the rules make of these hits.
    pub fn classes(&self) -> &[HitClass] {
        &self.classes.all
    }

    /// Whether any hit may fail to get a popup of its own.
    pub fn merges_or_filters(&self) -> bool {
        !self.crowd.rules.are_all_off()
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
        self.crowd.rules.shared.own_only
    }

    /// The tier of a total that the hit of `latest` has joined.
    pub(super) fn style_of_total(&self, latest: &Popup, amount: f64) -> Style {
        let hit = Hit { amount, ..self.hits.hit(latest.hit_number as usize) };
        self.entities[hit.entity as usize].style(&hit)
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
        let Self { hits, entities, camera_location, classes, looks, .. } = self;
        batch.clear();
        batch.resize(numbers.len(), None);
        // Only the entities that were hit are visited, so the size of the crowd costs nothing.
        for number in numbers.clone() {
            let is_drained = batch[number - numbers.start].is_some();
            if is_drained {
                continue;
            }
            let entity = &mut entities[hits.entity(number) as usize];
            let (target_half_size, is_on_party, component) =
                (entity.half_size, entity.is_member, &mut entity.popups);
            let settings = component.settings;
            component.drain(|hit_number, location, packed| {
                let time = hits.time(hit_number as usize);
                let class = classes.of_hit(hit_number as usize);
                let popup =
                    Popup::new((hit_number, time), location, packed, class, &settings, looks);
                let camera = hits.camera_at(time).unwrap_or(*camera_location);
                let culled = settings.culls(location.distance_squared(camera));
                batch[hit_number as usize - numbers.start] =
                    Some((Popup { target_half_size, is_on_party, ..popup }, culled));
            });
        }
    }
}
