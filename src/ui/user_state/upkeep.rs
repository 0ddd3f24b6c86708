//! Bringing the stored preferences and the copy of unsaved work up to date.

use std::path::Path;

use super::UserState;
use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::project::Project;

impl UserState {
    /// Where the preferences are kept, with the log beside them.
    pub fn folder(&self) -> Option<&Path> {
        self.home.as_deref()
    }

    /// Whether there is anything for [`Self::write`] to do. The copy of work that has been saved or
    /// undone is dropped at once.
    pub(in crate::ui) fn is_behind(&mut self, project: &Project) -> bool {
        if !project.has_unsaved_changes() {
            self.autosave.discard();
        }
        self.lacks_a_copy_of(project) || self.has_unstored_preferences()
    }

    fn lacks_a_copy_of(&self, project: &Project) -> bool {
        project.has_unsaved_changes() && self.autosave.is_behind(project.scene())
    }

    /// Whoever has quit was asked about their unsaved work, so no copy of it is kept.
    pub(in crate::ui) fn write(&mut self, project: &Project, has_quit: bool) -> Result<()> {
        self.store_preferences();
        if has_quit {
            self.autosave.discard();
        } else if self.lacks_a_copy_of(project) || self.autosave.has_failed {
            self.autosave.write(project.document(), project.scene()).map_err(|problem| {
                Problem::new(text!("Unsaved work has no safety copy: {problem}", problem))
            })?;
        }
        Ok(())
    }
}
