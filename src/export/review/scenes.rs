//! The two scenes that a review compares.

use crate::base::language::{Language, Text};
use crate::base::problem::Result;
use crate::base::shared::Shared;
use crate::project::{Preview, Project};
use crate::scene::{CheckPart, Scene};

/// A scene as it is now, and the one that it is compared with.
pub struct Review {
    pub(super) name: Text,
    pub(super) after: Shared<Preview>,
    pub(super) before: Shared<Preview>,
    pub(super) is_against_defaults: bool,
    pub(super) language: Language,
    /// What its author wants the lead to know.
    pub note: String,
}

impl Review {
    /// With no `before`, it is the same scene with the game's default settings.
    pub fn new(
        project: &Project,
        before: Option<Shared<Preview>>,
        language: Language,
    ) -> Result<Self> {
        let untuned = || {
            let mut project = project.clone();
            project.edit(Scene::forget_tuning).map(|()| project.preview().clone())
        };
        Ok(Self {
            name: project.document().name(),
            after: Preview::own(project.preview()).clone(),
            is_against_defaults: before.is_none(),
            before: Preview::own(&before.map_or_else(untuned, Ok)?).clone(),
            language,
            note: String::new(),
        })
    }

    /// Those of the scene's parts that have been tuned, or all of them if none has.
    pub fn tuned_parts(&self) -> Vec<CheckPart> {
        let changes = super::changes::between(&self.before, &self.after);
        let all = &self.after.scene.check.parts;
        let tuned: Vec<_> = all
            .iter()
            .copied()
            .filter(|&part| changes.iter().any(|it| it.part == Some(part)))
            .collect();
        if tuned.is_empty() { all.clone() } else { tuned }
    }
}
