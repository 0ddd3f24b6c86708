//! One state of a project, and the values that are derived from it.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use image::RgbaImage;

use super::Art;
use crate::analysis::framing::{SweepInputs, Verdicts};
use crate::analysis::hit_statistics::HitStatistics;
use crate::base::problem::{Problem, Result};
use crate::base::shared::Shared;
use crate::base::time::Ticks;
use crate::formats::hit_log::HitLog;
use crate::popup::{Combat, Playback};
use crate::sim::RunSetup;
use crate::world::tables::roles::Roles;
use crate::world::{LoadedScene, Stage};

/// All that a [`Preview`] follows from.
#[derive(Debug, PartialEq)]
pub struct PreviewInputs {
    pub scene: LoadedScene,
    pub art: Art,
    pub hit_log: Option<Arc<HitLog>>,
    /// The game's own picture, to check the photo against.
    pub screenshot: Option<Shared<RgbaImage>>,
}

/// It never changes: an edit gives the project another. Each derived value is worked out when it is
/// first asked for and lives as long as this does, so none can be stale.
#[derive(Debug)]
pub struct Preview {
    inputs: PreviewInputs,
    stage: OnceLock<Stage>,
    verdicts: OnceLock<Verdicts>,
    sweep_inputs: OnceLock<Result<SweepInputs>>,
    roles: OnceLock<Roles>,
    role_problems: OnceLock<Vec<Problem>>,
    combat: OnceLock<Combat>,
    hit_statistics: OnceLock<HitStatistics>,
    run_setup: OnceLock<RunSetup>,
    /// An earlier preview's, until this has its own. Its plan for ten million hits may still serve.
    earlier_combat: Mutex<Option<Combat>>,
}

impl Preview {
    pub(super) fn new(inputs: PreviewInputs, earlier: Option<&Self>) -> Self {
        let earlier_combat = earlier.and_then(|earlier| {
            earlier.combat.get().cloned().or_else(|| earlier.take_earlier_combat())
        });
        Self {
            inputs,
            stage: OnceLock::new(),
            verdicts: OnceLock::new(),
            sweep_inputs: OnceLock::new(),
            roles: OnceLock::new(),
            role_problems: OnceLock::new(),
            combat: OnceLock::new(),
            hit_statistics: OnceLock::new(),
            run_setup: OnceLock::new(),
            earlier_combat: Mutex::new(earlier_combat),
        }
    }

    pub(super) fn is_of(&self, inputs: &PreviewInputs) -> bool {
        self.inputs == *inputs
    }

    fn take_earlier_combat(&self) -> Option<Combat> {
        self.earlier_combat.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    /// The scene's own party, or the trial party, laid out for the photo.
    pub fn stage(&self) -> &Stage {
        self.stage.get_or_init(|| Stage::new(&self.scene))
    }

    /// What is wrong with that party's photo.
    pub fn verdicts(&self) -> &Verdicts {
        self.verdicts.get_or_init(|| Verdicts::new(self.stage(), &self.scene.covered_areas()))
    }

    /// What to sweep, unless there are no parties or too many.
    pub fn sweep_inputs(&self) -> Result<&SweepInputs> {
        self.sweep_inputs
            .get_or_init(|| SweepInputs::new(&self.scene))
            .as_ref()
            .map_err(Problem::clone)
    }

    /// The rows of the linked camera table.
    pub fn roles(&self) -> &Roles {
        self.roles.get_or_init(|| Roles::of(&self.scene))
    }

    /// What is wrong with the role cameras, if the scene has any.
    pub fn role_problems(&self) -> &[Problem] {
        self.role_problems.get_or_init(|| self.roles().lint_if_used(&self.scene))
    }

    /// The hits of the log or the stream, and everyone whom they land on.
    pub fn combat(&self) -> &Combat {
        self.combat.get_or_init(|| {
            let earlier = self.take_earlier_combat();
            Combat::new(&self.scene, self.stage(), self.hit_log.clone(), earlier.as_ref())
        })
    }

    pub fn hit_statistics(&self) -> &HitStatistics {
        self.hit_statistics.get_or_init(|| HitStatistics::new(self.combat()))
    }

    /// A new playback of those hits' popups. Whoever shows them owns it, and so owns the time.
    pub fn playback(&self) -> Playback {
        Playback::new(self.combat().clone(), Ticks::from_secs(self.scene.popup.motion.lifetime))
    }

    /// What the run is recorded from. An edit that leaves it equal needs no new recording.
    pub fn run_setup(&self) -> &RunSetup {
        self.run_setup.get_or_init(|| RunSetup::new(&self.scene, self.hit_log.as_deref()))
    }
}

impl std::ops::Deref for Preview {
    type Target = PreviewInputs;

    fn deref(&self) -> &PreviewInputs {
        &self.inputs
    }
}
