//! What outlives any one scene: preferences, and the copy of unsaved work.

mod autosave;
mod preferences;
mod upkeep;

use std::path::PathBuf;

pub use autosave::{Autosave, Orphan};
pub use preferences::{Preferences, WindowPlacement};

use super::status::FrameStats;
use crate::base::language::Language;
use crate::ui::widgets::picker::Picker;

#[derive(Default)]
pub struct UserState {
    /// Where it is all kept. With none, nothing is.
    home: Option<PathBuf>,
    pub preferences: Preferences,
    /// As the file has them.
    stored: Preferences,
    pub system_language: Language,
    pub autosave: Autosave,
    /// Unsaved work that an earlier window left behind.
    pub orphans: Vec<Orphan>,
    pub picker: Picker,
    pub stats: FrameStats,
}

impl UserState {
    /// The user's own, or the one that `CURTAINCALL_HOME` names.
    pub fn of_user() -> Self {
        let usual = || {
            Some(directories::ProjectDirs::from("", "", "curtaincall")?.data_local_dir().to_owned())
        };
        let home = std::env::var_os("CURTAINCALL_HOME").map(PathBuf::from).or_else(usual);
        Self { system_language: Language::of_system(), ..home.map(Self::at).unwrap_or_default() }
    }

    pub fn at(home: PathBuf) -> Self {
        let (preferences, recovery) = (Preferences::load(&home), home.join("recovery"));
        Self {
            stored: preferences.clone(),
            preferences,
            orphans: Orphan::all_in(&recovery),
            autosave: Autosave::in_folder(recovery),
            home: Some(home),
            ..Self::default()
        }
    }

    pub fn language(&self) -> Language {
        self.preferences.language.unwrap_or(self.system_language)
    }

    pub fn shows_first_hint(&self) -> bool {
        self.home.is_some() && !self.preferences.has_seen_the_sweep
    }

    pub fn has_unstored_preferences(&self) -> bool {
        self.home.is_some() && self.preferences != self.stored
    }

    pub fn store_preferences(&mut self) {
        if let Some(home) = self.home.as_ref().filter(|_| self.preferences != self.stored) {
            self.preferences.store(home);
            self.stored = self.preferences.clone();
        }
    }
}
