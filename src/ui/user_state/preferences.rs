//! The user's choices that are remembered between runs.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::window_placement::WindowPlacement;
use crate::base::files;
use crate::base::language::{Language, Text};
use crate::base::output::OutputFile;
use crate::ui::workspace::Workspace;

const FILE_NAME: &str = "preferences.json";
const MAX_FILE_SIZE_MB: u64 = 1;
const MAX_RECENT_SCENES: usize = 10;
const MAX_PRESETS: usize = 16;
const MIN_SCALE: f32 = 0.5;
const MAX_SCALE: f32 = 3.0;

/// The fields' names are the file's keys, which every later release must still read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// `None` follows the system.
    pub language: Option<Language>,
    /// How much the interface is enlarged.
    pub scale: f32,
    pub window: Option<WindowPlacement>,
    /// The width or height in points of each panel that was resized, by the panel's name.
    pub panels: BTreeMap<String, f32>,
    pub workspace: Workspace,
    /// The scenes that were opened or saved, latest first.
    pub recent: Vec<PathBuf>,
    /// The presets that were saved or loaded, latest first.
    pub presets: Vec<PathBuf>,
    /// Whether the jobs that a newcomer is offered have been taken up or declined.
    #[serde(rename = "has_seen_the_sweep")]
    pub has_chosen_a_job: bool,
    /// Whether the inspector leaves out the settings that the game does not have today.
    pub hides_what_needs_code: bool,
    /// Whether the network's lanes and faults, the console and the timings are on show.
    pub shows_programmer_tools: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            language: None,
            scale: 1.0,
            window: None,
            panels: BTreeMap::new(),
            workspace: Workspace::LineUp,
            recent: Vec::new(),
            presets: Vec::new(),
            has_chosen_a_job: false,
            hides_what_needs_code: false,
            shows_programmer_tools: false,
        }
    }
}

impl Preferences {
    /// Nothing in them is worth an error message, so a damaged file means the defaults.
    pub(super) fn load(home: &Path) -> Self {
        let bytes = files::read_limited(&home.join(FILE_NAME), MAX_FILE_SIZE_MB, Text::default());
        let mut preferences: Self =
            serde_json::from_slice(&bytes.unwrap_or_default()).unwrap_or_default();
        preferences.scale = nearest_allowed_scale(preferences.scale);
        preferences.recent.truncate(MAX_RECENT_SCENES);
        preferences
    }

    /// A failure is passed over, for the same reason.
    pub(super) fn store(&self, home: &Path) {
        if std::fs::create_dir_all(home).is_ok()
            && let Ok(bytes) = serde_json::to_vec_pretty(self)
        {
            _ = OutputFile::unprotected(&home.join(FILE_NAME)).and_then(|file| file.write(&bytes));
        }
    }

    /// Adds `step` to the interface's scale.
    pub fn rescale(&mut self, step: f32) {
        self.scale = nearest_allowed_scale(self.scale + step);
    }

    /// Puts a scene first among the recent ones.
    pub fn remember(&mut self, scene: &Path) {
        put_first(&mut self.recent, scene, MAX_RECENT_SCENES);
    }

    pub fn list_preset(&mut self, preset: &Path) {
        put_first(&mut self.presets, preset, MAX_PRESETS);
    }
}

/// Scales are whole tenths, so that steps up and down return to exactly 1.
fn nearest_allowed_scale(scale: f32) -> f32 {
    ((scale * 10.0).round() / 10.0).clamp(MIN_SCALE, MAX_SCALE)
}

fn put_first(list: &mut Vec<PathBuf>, path: &Path, limit: usize) {
    let path = files::real_path(path);
    list.retain(|other| *other != path);
    list.insert(0, path);
    list.truncate(limit);
}
