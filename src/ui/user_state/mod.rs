//! What outlives any one scene: preferences, and the copy of unsaved work.

mod autosave;
mod preferences;
mod window_placement;

use std::path::{Path, PathBuf};

pub use autosave::{Autosave, Orphan};
pub use preferences::Preferences;
pub use window_placement::WindowPlacement;

use super::widgets::Picker;
use crate::base::language::{Language, text};
use crate::base::output::OutputFile;
use crate::base::problem::{Problem, Result};
use crate::project::Project;
use crate::scene::{Document, Example, OpenedScene};

/// What the window measured of the last frames.
#[derive(Clone, Default)]
pub struct FrameStats {
    pub adapter: String,
    /// The time spent building the interface and the draw commands.
    pub cpu_ms: f32,
    /// The same, with the wait for the device.
    pub frame_ms: f32,
    pub ring_bytes: usize,
    pub first_frame_ms: Option<f32>,
}

#[derive(Default)]
pub struct UserState {
    /// The folder that holds the preferences and unsaved work. Without one, nothing is written.
    home: Option<PathBuf>,
    pub preferences: Preferences,
    /// The preferences as their file has them.
    stored: Preferences,
    pub system_language: Language,
    pub autosave: Autosave,
    /// Unsaved work that an earlier window left behind.
    pub orphans: Vec<Orphan>,
    pub picker: Picker,
    pub stats: FrameStats,
}

impl UserState {
    /// The state in the folder that `CURTAINCALL_HOME` names, or else in the user's data folder.
    pub fn of_user() -> Self {
        let data_folder = || {
            Some(directories::ProjectDirs::from("", "", "curtaincall")?.data_local_dir().to_owned())
        };
        let home = std::env::var_os("CURTAINCALL_HOME").map(PathBuf::from).or_else(data_folder);
        Self { system_language: Language::of_system(), ..home.map(Self::at).unwrap_or_default() }
    }

    /// Reads the preferences in `home`, and finds the unsaved work left there.
    pub fn at(home: PathBuf) -> Self {
        let preferences = Preferences::load(&home);
        let recovery = home.join("recovery");
        Self {
            stored: preferences.clone(),
            preferences,
            orphans: Orphan::all_in(&recovery),
            autosave: Autosave::in_folder(recovery),
            home: Some(home),
            ..Self::default()
        }
    }

    /// An example that links to files is unpacked first. A copy that is there already may have been
    /// edited, and is left alone.
    pub fn open_example(&self, example: Example) -> Result<OpenedScene> {
        let Some((scene_file, _)) = example.files.first() else {
            return Document::example(example);
        };
        let folder = self.folder_for("examples");
        // If this fails, so does the write, which says why.
        _ = std::fs::create_dir_all(&folder);
        for (name, contents) in example.files.iter().filter(|(name, _)| !folder.join(name).exists())
        {
            OutputFile::unprotected(&folder.join(name))?.write(contents.as_bytes())?;
        }
        Document::open(Some(&folder.join(scene_file)), &[])
    }

    /// Where built-in files of one kind are unpacked.
    pub fn folder_for(&self, kind: &str) -> PathBuf {
        self.home.clone().unwrap_or_else(|| std::env::temp_dir().join("curtaincall")).join(kind)
    }

    pub fn language(&self) -> Language {
        self.preferences.language.unwrap_or(self.system_language)
    }

    /// They show only where declining them can be remembered.
    pub fn offers_jobs(&self) -> bool {
        self.home.is_some() && !self.preferences.has_chosen_a_job
    }

    /// Where the preferences are kept, with the log beside them.
    pub fn folder(&self) -> Option<&Path> {
        self.home.as_deref()
    }

    /// Whether there is anything for [`Self::write`] to do. The copy of work that has been saved or
    /// undone is dropped at once.
    pub(super) fn is_behind(&mut self, project: &Project) -> bool {
        if !project.has_unsaved_changes() {
            self.autosave.discard();
        }
        self.lacks_a_copy_of(project) || (self.home.is_some() && self.preferences != self.stored)
    }

    fn lacks_a_copy_of(&self, project: &Project) -> bool {
        project.has_unsaved_changes() && self.autosave.is_behind(project.scene())
    }

    /// Whoever has quit was asked about their unsaved work, so no copy of it is kept.
    pub(super) fn write(&mut self, project: &Project, has_quit: bool) -> Result<()> {
        if let Some(home) = &self.home
            && self.preferences != self.stored
        {
            self.preferences.store(home);
            self.stored = self.preferences.clone();
        }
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
