//! The best fix for a flawed photo at each cost to the studio.
//!
//! Three kinds turn settings that all dungeons share. `dials` says which settings each may turn,
//! `search` turns them, and `trial` scores one try on a small set of parties. The fourth kind moves
//! the party within each dungeon (`spot`). Whatever they find is then swept like any scene, so a
//! fix's figures are the ones that applying it gives.

mod dials;
mod distance_limits;
mod fix;
mod search;
mod spot;
mod trial;

pub use dials::Lock;
use dials::Tuning;
use fix::WORST_KEPT;
pub use fix::{Fix, FixKind, SettingChange};
use search::TuningSearch;

use super::{PhotoReport, SweepInputs};
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::scene::{Scene, Value};

/// All that the fixes follow from.
#[derive(Clone, Debug, PartialEq)]
pub struct FixRequest {
    /// The dungeons to mend. There is at least one.
    pub inputs: Vec<SweepInputs>,
    /// A scene with nothing but the dungeons, for their spots and markers.
    places: Scene,
    locks: Vec<Lock>,
}

impl FixRequest {
    /// `inputs` are of those of the scene's dungeons that are to be mended.
    pub fn new(scene: &Scene, inputs: Vec<SweepInputs>, locks: Vec<Lock>) -> Self {
        let Scene { unlisted_dungeon, listed_dungeons, .. } = scene.clone();
        let places = Scene { unlisted_dungeon, listed_dungeons, ..Scene::default() };
        Self { inputs, places, locks }
    }

    /// `present` is the report on the inputs as they are. With no flawed party there is no fix.
    pub fn find_fixes(&self, present: &PhotoReport, progress: &Progress) -> Result<Vec<Fix>> {
        if present.flawed() == 0 {
            return Ok(Vec::new());
        }
        if self.inputs[0].has_fallback_cameras() {
            return self.find_fixes_with_computed_camera(progress);
        }
        let work_of_kind = TuningSearch::work(&self.inputs) + PhotoReport::work(&self.inputs);
        progress.begin(3 * work_of_kind + spot::work(present));

        let own = Tuning::of(&self.inputs[0]);
        let mut search = TuningSearch::new(&self.inputs, present, &self.locks);
        let mut kinds_done = 0;
        let mut tune = |kind, start: &Tuning| {
            let tuning = search.run(kind, start, progress)?;
            let tuned: Vec<_> =
                self.inputs.iter().map(|inputs| tuning.applied_to(inputs)).collect();
            let report = PhotoReport::as_part_of(&tuned, WORST_KEPT, progress)?;
            kinds_done += 1;
            progress.skip_to(kinds_done * work_of_kind);
            Result::<_>::Ok((Fix { kind, changes: tuning.changes_from(&own), report }, tuning))
        };
        let (constants, tuned_constants) = tune(FixKind::Constants, &own)?;
        let (code, _) = tune(FixKind::Code, &tuned_constants)?;
        let (new_fit, _) = tune(FixKind::NewFit, &own.with_adaptive_fit())?;

        let unchanged =
            Fix { kind: FixKind::Constants, changes: Vec::new(), report: present.clone() };
        let constants = constants.or_else(&unchanged);
        let code = code.or_else(&constants);
        let spot = spot::find(&self.places, present, progress)?.map(|fix| fix.or_else(&unchanged));
        Ok([constants, code, new_fit.or_else(&unchanged)].into_iter().chain(spot).collect())
    }

    /// No setting that a fix turns moves a role's own camera, so each fix starts by computing one.
    fn find_fixes_with_computed_camera(&self, progress: &Progress) -> Result<Vec<Fix>> {
        let inputs: Vec<_> = self.inputs.iter().map(SweepInputs::with_computed_camera).collect();
        let report = PhotoReport::new(&inputs, WORST_KEPT, progress)?;
        let mut fixes = Self { inputs, ..self.clone() }.find_fixes(&report, progress)?;
        if fixes.is_empty() {
            fixes.push(Fix { kind: FixKind::Constants, changes: Vec::new(), report });
        }
        let [from, to] = [false, true].map(Value::Flag);
        let switch = SettingChange { key: "settlement.computed_camera".into(), from, to };
        fixes.iter_mut().for_each(|fix| fix.changes.insert(0, switch.clone()));
        Ok(fixes)
    }
}
