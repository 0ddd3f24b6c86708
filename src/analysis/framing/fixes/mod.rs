//! The best fix for a flawed photo at each cost to the studio.
//!
//! Three kinds turn settings that all dungeons share. `dials` says which settings each may turn,
//! `search` turns them, and `trial` scores one try on a small set of parties. The fourth kind moves
//! the party within each dungeon (`spot`). Roles that reach into their neighbours are first given room
//! (`radii`). Whatever they find is then swept like any scene, so a
//! fix's figures are the ones that applying it gives.

mod dials;
mod distance_limits;
mod fix;
mod radii;
mod search;
mod spot;
mod trial;

pub use dials::Lock;
use dials::Tuning;
use fix::WORST_KEPT;
pub use fix::{Fix, FixKind, SettingChange};
pub use radii::NeededRadius;
use search::TuningSearch;

use super::{PhotoReport, SweepInputs};
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::scene::{Flaw, Scene, Value};

/// All that the fixes follow from.
#[derive(Clone, Debug, PartialEq)]
pub struct FixRequest {
    /// The dungeons to mend. There is at least one.
    pub inputs: Vec<SweepInputs>,
    /// A scene with nothing but the lists whose entries a fix may change.
    places: Scene,
    locks: Vec<Lock>,
}

impl FixRequest {
    /// `inputs` are of those of the scene's dungeons that are to be mended.
    pub fn new(scene: &Scene, inputs: Vec<SweepInputs>, locks: Vec<Lock>) -> Self {
        let Scene { unlisted_dungeon, listed_dungeons, body_types, .. } = scene.clone();
        let places = Scene { unlisted_dungeon, listed_dungeons, body_types, ..Scene::default() };
        Self { inputs, places, locks }
    }

    /// `present` is the report on the inputs as they are. With no flawed party there is no fix.
    pub fn find_fixes(&self, present: &PhotoReport, progress: &Progress) -> Result<Vec<Fix>> {
        if present.flawed() == 0 {
            return Ok(Vec::new());
        }
        // No setting that a fix turns moves a role's own camera, so each fix starts by computing one.
        let has_fallback = self.inputs[0].has_fallback_cameras();
        let [from, to] = [false, true].map(Value::Flag);
        let switch = SettingChange { key: "settlement.computed_camera".into(), from, to };

        let may_widen = present.counted_flaws().contains(Flaw::Clipping)
            && !self.locks.contains(&Lock::Spacing);
        let needed_radii =
            if may_widen { NeededRadius::all_in(&self.inputs[0]) } else { Vec::new() };
        let radii = NeededRadius::by_body_type(&needed_radii);

        let mut first_changes = Vec::from_iter(has_fallback.then_some(switch));
        first_changes.extend(NeededRadius::changes(&needed_radii, &self.places.body_types));
        if first_changes.is_empty() {
            return self.search(present, progress);
        }
        let prepared =
            |it: &SweepInputs| it.with_computed_camera().with_radii(|id| Some(radii.get(&id)?.to));
        let inputs: Vec<_> = self.inputs.iter().map(prepared).collect();
        let report = PhotoReport::new(&inputs, WORST_KEPT, progress)?;
        let fixes = match report.flawed() {
            0 => vec![Fix::new(FixKind::Constants, Vec::new(), report)],
            _ => Self { inputs, ..self.clone() }.search(&report, progress)?,
        };
        let unchanged = Fix::new(FixKind::Constants, Vec::new(), present.clone());
        let completed = |fix: Fix| {
            let changes = [first_changes.clone(), fix.changes].concat();
            Fix { changes, needed_radii: needed_radii.clone(), ..fix }.or_else(&unchanged)
        };
        Ok(fixes.into_iter().map(completed).collect())
    }

    fn search(&self, present: &PhotoReport, progress: &Progress) -> Result<Vec<Fix>> {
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
            Result::<_>::Ok((Fix::new(kind, tuning.changes_from(&own), report), tuning))
        };
        let (constants, tuned_constants) = tune(FixKind::Constants, &own)?;
        let (code, _) = tune(FixKind::Code, &tuned_constants)?;
        let (new_fit, _) = tune(FixKind::NewFit, &own.with_adaptive_fit())?;

        let unchanged = Fix::new(FixKind::Constants, Vec::new(), present.clone());
        let constants = constants.or_else(&unchanged);
        let code = code.or_else(&constants);
        let spot = spot::find(&self.places, present, progress)?.map(|fix| fix.or_else(&unchanged));
        Ok([constants, code, new_fit.or_else(&unchanged)].into_iter().chain(spot).collect())
    }
}
