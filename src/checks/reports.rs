//! The reports that a verdict is read from. Each is made only if no known verdict has one that holds.

use super::{CameraReport, PopupReport, Scope, Verdict};
use crate::analysis::framing::PhotoReport;
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::base::shared::Shared;
use crate::project::Preview;
use crate::render::Renderer;
use crate::scene::{CheckPart, Scene};

/// How many of each dungeon's worst parties the photo's report holds.
pub const WORST_PARTIES_KEPT: usize = 500;

/// A part has none if it is skipped, or while it is still being judged.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reports {
    pub photo: Option<Shared<PhotoReport>>,
    pub popups: Option<Shared<PopupReport>>,
    pub cameras: Option<Shared<CameraReport>>,
    /// One for each of the scope's others.
    pub others: Option<Shared<Vec<Verdict>>>,
}

impl Reports {
    /// On `scope.preview` alone. Whatever of the `known` verdicts holds for it too is not judged again.
    pub(super) fn of(
        scope: &Scope,
        known: &[Verdict],
        renderer: &mut Option<Renderer>,
        progress: &Progress,
    ) -> Result<Self> {
        let mut reports = Self::default();
        if scope.includes(CheckPart::Photo) {
            let inputs = scope.sweep_inputs();
            let same = known
                .iter()
                .filter(|it| it.scope.sweep_inputs() == inputs)
                .find_map(|it| it.reports.photo.clone());
            let judge = || PhotoReport::new(&inputs, WORST_PARTIES_KEPT, progress).map(Shared::new);
            reports.photo = Some(same.map_or_else(judge, Ok)?);
        }
        if scope.includes(CheckPart::Popups) {
            let of_same =
                known.iter().filter(|it| it.scope.preview.variant == scope.preview.variant);
            let earlier = of_same.chain(known).find_map(|it| it.reports.popups.as_deref());
            let in_play = PopupReport::in_play(scope, earlier, renderer, progress)?;
            reports.popups = Some(Shared::new(in_play.with_contrast(renderer, progress)?));
        }
        if scope.includes(CheckPart::Cameras) {
            let alike =
                known.iter().filter(|it| have_same_cameras(&it.scope.preview, &scope.preview));
            let same = alike.filter_map(|it| it.reports.cameras.clone()).next();
            reports.cameras =
                Some(same.map_or_else(|| CameraReport::new(scope, progress).map(Shared::new), Ok)?);
        }
        Ok(reports)
    }
}

fn have_same_cameras(a: &Preview, b: &Preview) -> bool {
    let without_popups = |it: &Preview| Scene {
        popup: Default::default(),
        display: Default::default(),
        ..Scene::clone(&it.scene)
    };
    let models = |it: &Preview| -> Vec<_> {
        it.scene.figures().map(|figure| it.scene.model(&figure).cloned()).collect()
    };
    without_popups(a) == without_popups(b)
        && models(a) == models(b)
        && (&a.scene.tables, &a.levels) == (&b.scene.tables, &b.levels)
        && a.run_setup() == b.run_setup()
}
