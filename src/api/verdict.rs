//! The one verdict on a scene.

use super::{Error, Scene};
use crate::base::language::Text;
use crate::base::progress::Progress;
pub use crate::checks::PartStatus;
use crate::checks::{self, Scope};
use crate::scene::CheckPart;

/// What `curtaincall check`, the window's corner, the review page and the hand-off all show.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// Whether every part has passed or is skipped, and the scene has no unknown key.
    pub passed: bool,
    /// The group photo of every party.
    pub photo: PartStatus,
    /// Whether the damage numbers can be read in play.
    pub popups: PartStatus,
    /// The camera table, the close-ups and the tween.
    pub cameras: PartStatus,
    /// All that keeps it from passing, a line each.
    pub problems: Vec<String>,
    /// What it takes for granted, such as the axis rule.
    pub rests_on: Vec<String>,
}

impl Scene {
    /// Judges the parts in `check.parts`, in every dungeon. It fails if a linked file cannot be read.
    /// With no graphics adapter, the popups are not judged.
    ///
    /// ```
    /// use curtaincall::PartStatus;
    /// let mut scene = curtaincall::Scene::demo();
    /// scene.set("check.parts", "photo")?;
    /// let verdict = scene.check()?;
    /// assert_eq!((verdict.photo, verdict.popups), (PartStatus::Failed, PartStatus::Skipped));
    /// # Ok::<(), curtaincall::Error>(())
    /// ```
    pub fn check(&self) -> Result<Verdict, Error> {
        let verdict = self.judge(&self.preview().scene.check.parts)?;
        let in_english = |lines: Vec<Text>| lines.iter().map(Text::english).collect();
        Ok(Verdict {
            passed: verdict.has_passed(),
            photo: verdict.part(CheckPart::Photo).status,
            popups: verdict.part(CheckPart::Popups).status,
            cameras: verdict.part(CheckPart::Cameras).status,
            problems: in_english(verdict.problems()),
            rests_on: in_english(verdict.rests_on()),
        })
    }

    pub(super) fn judge(&self, parts: &[CheckPart]) -> Result<checks::Verdict, Error> {
        let progress = Progress::default();
        let mut project = self.project.clone();
        parts.iter().for_each(|&part| project.need(part.into()));
        project.load_files(|request| request.load(&progress)).map_err(Error::new)?;
        let scope = Scope { parts: parts.into(), ..Scope::of(project.preview()) };
        let unusable_level = scope.unusable_levels().next();
        unusable_level
            .map_or_else(|| checks::Verdict::judge(scope, &progress), Err)
            .map_err(Error::new)
    }
}
