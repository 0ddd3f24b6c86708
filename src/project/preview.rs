//! One state of a project, and the values that are derived from it.

use std::sync::{Mutex, OnceLock, PoisonError};

use image::RgbaImage;

use super::logged_camera::with_logged_camera;
use super::{Art, LinkedFile};
use crate::analysis::arena;
use crate::analysis::assumed_health::AssumedHealth;
use crate::analysis::framing::{FlawRules, Inspection, SweepInputs};
use crate::base::language::Text;
use crate::base::problem::{Problem, Result};
use crate::base::shared::Shared;
use crate::base::time::Ticks;
use crate::formats::hit_log::HitLog;
use crate::popup::{Combat, Styling, UnknownName};
use crate::scene::PlayedHits;
use crate::sim::RunSetup;
use crate::world::tables::roles::Roles;
use crate::world::{GameCamera, Level, LoadedScene, Stage, camera_for_hits};

/// All that a [`Preview`] follows from.
#[derive(Clone, Debug, PartialEq)]
pub struct PreviewInputs {
    /// It is in the dungeon that is on show.
    pub scene: LoadedScene,
    /// For each dungeon, the level that it links to, or why that cannot be used.
    pub levels: Vec<Result<Option<Level>>>,
    pub art: Art,
    pub hit_log: Option<Shared<HitLog>>,
    /// The game's own picture, to check the photo against.
    pub screenshot: Option<Shared<RgbaImage>>,
    /// The other linked files that something stands in for, each with the reason.
    pub unread_files: Vec<(LinkedFile, Problem)>,
    pub unknown_keys: Vec<Problem>,
    /// Which of the scene's variants it is: its place in the list, and its title.
    pub variant: Option<(usize, Text)>,
    /// Only the scene's own preview has them.
    pub variants: Vec<Shared<Preview>>,
    /// See [`Preview::own`]. That preview itself has none.
    pub(super) own: Option<Shared<Preview>>,
}

/// It never changes: an edit gives the project another. Each derived value is worked out when it is
/// first asked for and lives as long as this does, so none can be stale.
#[derive(Debug)]
pub struct Preview {
    inputs: PreviewInputs,
    cache: PreviewCache,
}

#[derive(Debug, Default)]
struct PreviewCache {
    stage: OnceLock<Stage>,
    inspection: OnceLock<Inspection>,
    dungeons: OnceLock<Vec<Result<SweepInputs>>>,
    scant_arena_floor: OnceLock<Option<f64>>,
    roles: OnceLock<Roles>,
    role_problems: OnceLock<Vec<Problem>>,
    /// With the camera that the player sees it through.
    combat: OnceLock<(Combat, GameCamera)>,
    assumed_health: OnceLock<Option<AssumedHealth>>,
    run_setup: OnceLock<RunSetup>,
    /// An earlier preview's, until this has its own. Its plan for ten million hits may still serve.
    earlier_combat: Mutex<Option<Combat>>,
}

impl Preview {
    fn new(inputs: PreviewInputs, earlier: Option<&Self>) -> Self {
        let earlier_combat = earlier.and_then(|earlier| {
            let own = earlier.cache.combat.get().map(|(combat, _)| combat.clone());
            own.or_else(|| earlier.take_earlier_combat())
        });
        let cache = PreviewCache { earlier_combat: earlier_combat.into(), ..Default::default() };
        Self { inputs, cache }
    }

    /// It is the very same preview if the inputs are the same.
    pub(super) fn updated(earlier: Option<&Shared<Self>>, inputs: PreviewInputs) -> Shared<Self> {
        match earlier {
            Some(same) if same.inputs == inputs => same.clone(),
            _ => Shared::new(Self::new(inputs, earlier.map(|it| &**it))),
        }
    }

    /// The scene with its own party in its first dungeon, whatever is on show. This is what gets judged
    /// and exported, so that looking at something changes neither.
    pub fn own(shown: &Shared<Self>) -> &Shared<Self> {
        shown.own.as_ref().unwrap_or(shown)
    }

    /// The same for the variant that is on show.
    pub fn own_in_variant(shown: &Shared<Self>) -> &Shared<Self> {
        shown.stands_in_for().unwrap_or(shown)
    }

    fn stands_in_for(&self) -> Option<&Shared<Self>> {
        let own = self.own.as_ref()?;
        Some(self.variant.as_ref().map_or(own, |&(index, _)| &own.variants[index]))
    }

    /// It fails if that dungeon's level cannot be used.
    pub fn in_dungeon(preview: &Shared<Self>, index: usize) -> Result<Shared<Self>> {
        let scene = preview.scene_in_dungeon(index)?;
        Ok(Self::updated(Some(preview), PreviewInputs { scene, ..preview.inputs.clone() }))
    }

    fn take_earlier_combat(&self) -> Option<Combat> {
        self.cache.earlier_combat.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    /// The scene's own party, or the trial party, laid out for the photo.
    pub fn stage(&self) -> &Stage {
        self.cache.stage.get_or_init(|| Stage::new(&self.scene))
    }

    /// What is wrong with that party's photo.
    pub fn inspection(&self) -> &Inspection {
        self.cache
            .inspection
            .get_or_init(|| Inspection::new(self.stage(), &FlawRules::of(&self.scene)))
    }

    /// The level of the dungeon that is on show. While it cannot be used, the stage is on a plane.
    pub fn shown_level(&self) -> Result<Option<Level>> {
        self.levels[self.scene.dungeon_index].clone()
    }

    /// What to sweep in the dungeon that is on show.
    pub fn sweep_inputs(&self) -> Result<&SweepInputs> {
        self.dungeons()[self.scene.dungeon_index].as_ref().map_err(Problem::clone)
    }

    /// What to sweep in each dungeon, or why one cannot be swept.
    pub fn dungeons(&self) -> &[Result<SweepInputs>] {
        if let Some(own) = self.stands_in_for() {
            return own.dungeons();
        }
        self.cache.dungeons.get_or_init(|| {
            let inputs = |index| Ok(SweepInputs::new(&self.scene_in_dungeon(index)?));
            (0..self.levels.len()).map(inputs).collect()
        })
    }

    /// The scene as it would be with another dungeon on show.
    fn scene_in_dungeon(&self, index: usize) -> Result<LoadedScene> {
        Ok(self.scene.in_dungeon(index, self.levels[index].clone()?))
    }

    /// The share of the arena that is on the level's floor, if that is too little.
    pub fn scant_arena_floor(&self) -> Option<f64> {
        *self
            .cache
            .scant_arena_floor
            .get_or_init(|| arena::scant_floor(&self.scene.dungeon().arena, &self.stage().site))
    }

    /// The rows of the linked camera table.
    pub fn roles(&self) -> &Roles {
        self.cache.roles.get_or_init(|| Roles::of(&self.scene))
    }

    /// What is wrong with the role cameras, if the scene has any.
    pub fn role_problems(&self) -> &[Problem] {
        self.cache.role_problems.get_or_init(|| self.roles().lint(&self.scene))
    }

    pub fn styling<'a>(&'a self, earlier: Option<&'a Combat>) -> Styling<'a> {
        Styling { settings: &self.scene.popup, files: &self.art.lettering, earlier }
    }

    /// Where the player sees the log or the stream from, unless the log has the game's camera.
    pub fn player_camera(&self) -> GameCamera {
        self.combat_and_camera().1
    }

    /// Where the player sees them from at this time.
    pub fn player_camera_at(&self, time: Ticks) -> GameCamera {
        match self.hit_log.as_ref().and_then(|log| log.camera_at(time)) {
            Some(logged) => with_logged_camera(self.player_camera(), logged, &self.scene),
            None => self.player_camera(),
        }
    }

    /// The hits of the log or the stream, and everyone whom they land on.
    pub fn combat(&self) -> &Combat {
        &self.combat_and_camera().0
    }

    fn combat_and_camera(&self) -> &(Combat, GameCamera) {
        const HITS_SAMPLED: usize = 500;
        self.cache.combat.get_or_init(|| {
            let earlier = self.take_earlier_combat();
            let styling = self.styling(earlier.as_ref());
            let mut combat = Combat::new(&self.scene, self.stage(), self.hit_log.clone(), styling);
            let count = combat.hits.count();
            // The camera would tremble if each new hit of a followed log moved it.
            let is_live = self.hit_log.as_ref().is_some_and(|log| log.is_live);
            let count = count.checked_ilog2().filter(|_| is_live).map_or(count, |bits| 1 << bits);
            let sample = (0..count).step_by(count.div_ceil(HITS_SAMPLED).max(1));
            let places: Vec<_> = sample.map(|it| combat.place_of(&combat.hits.hit(it))).collect();
            // A mean would follow a few hits on the other side of the map.
            let median = |axis: usize| {
                let mut along: Vec<_> = places.iter().map(|place| place[axis]).collect();
                along.sort_by(f64::total_cmp);
                along.get(along.len() / 2).copied().unwrap_or(self.stage().site.origin[axis])
            };
            let camera = camera_for_hits(&self.scene, self.stage(), [0, 1, 2].map(median).into());
            combat.camera_location = camera.pose.location;
            (combat, camera)
        })
    }

    /// The names that the hit log has and the scene does not.
    pub fn unknown_names(&self) -> &[UnknownName] {
        if self.hit_log.is_some() { self.combat().hits.unknown_names() } else { &[] }
    }

    /// What the tiers take for granted, while a log plays that does not give its targets' health.
    pub fn assumed_health(&self) -> Option<AssumedHealth> {
        let plays_log = self.hit_log.is_some() && self.scene.played_hits() == PlayedHits::Log;
        let find = || AssumedHealth::find(self.combat(), &self.scene);
        *self.cache.assumed_health.get_or_init(|| plays_log.then(find).flatten())
    }

    /// What the run is recorded from. An edit that leaves it equal needs no new recording.
    pub fn run_setup(&self) -> &RunSetup {
        self.cache.run_setup.get_or_init(|| RunSetup::new(&self.scene, self.hit_log.as_deref()))
    }
}

impl std::ops::Deref for Preview {
    type Target = PreviewInputs;

    fn deref(&self) -> &PreviewInputs {
        &self.inputs
    }
}
