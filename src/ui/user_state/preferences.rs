//! What is remembered between runs.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::base::files;
use crate::base::language::{Language, Text};
use crate::ui::Workspace;

const FILE: &str = "preferences.json";
const MOST_RECENT: usize = 10;
const LEAST_REMEMBERED: f64 = 320.0;
/// About the height of a title bar and a task bar, in points.
const SYSTEM_BARS: f64 = 90.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WindowPlacement {
    /// In points, as it is when not maximised.
    pub size: [f64; 2],
    /// In pixels. Wayland does not tell.
    pub position: Option<[i32; 2]>,
    pub maximized: bool,
}

impl WindowPlacement {
    pub const FIRST: Self = Self { size: [1600.0, 900.0], position: None, maximized: false };

    /// How a window opens on a screen of this size in points. One that would reach past it is
    /// maximised, as only the system knows how much room its title bar and task bar leave.
    pub fn on_screen(remembered: Option<Self>, screen: [f64; 2]) -> Self {
        let (wanted, bars) = remembered.map_or((Self::FIRST, SYSTEM_BARS), |it| (it, 0.0));
        let [width, height] = wanted.size.map(|side| side.max(LEAST_REMEMBERED));
        Self {
            size: [width.min(screen[0]), height.min(screen[1])],
            maximized: wanted.maximized || width > screen[0] || height + bars > screen[1],
            ..wanted
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// `None` follows the system.
    pub language: Option<Language>,
    pub scale: f32,
    pub window: Option<WindowPlacement>,
    /// Widths and heights, by name.
    pub panels: BTreeMap<String, f32>,
    pub workspace: Workspace,
    pub recent: Vec<PathBuf>,
    pub has_seen_the_sweep: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        let (language, window, panels, recent) = Default::default();
        Self {
            language,
            scale: 1.0,
            window,
            panels,
            workspace: Workspace::LineUp,
            recent,
            has_seen_the_sweep: false,
        }
    }
}

impl Preferences {
    /// Nothing in them is worth an error message, so a damaged file means the defaults.
    pub(super) fn load(home: &Path) -> Self {
        let bytes = files::read_limited(&home.join(FILE), 1, Text::default()).unwrap_or_default();
        let mut preferences: Self = serde_json::from_slice(&bytes).unwrap_or_default();
        preferences.rescale(0.0);
        preferences.recent.truncate(MOST_RECENT);
        preferences
    }

    pub(super) fn store(&self, home: &Path) {
        if let (Ok(()), Ok(bytes)) =
            (std::fs::create_dir_all(home), serde_json::to_vec_pretty(self))
        {
            _ = files::write_atomically(&home.join(FILE), &bytes);
        }
    }

    pub fn rescale(&mut self, by: f32) {
        self.scale = (((self.scale + by) * 10.0).round() / 10.0).clamp(0.5, 3.0);
    }

    pub fn remember(&mut self, scene: &Path) {
        let path = files::real_path(scene);
        self.recent.retain(|other| *other != path);
        self.recent.insert(0, path);
        self.recent.truncate(MOST_RECENT);
    }
}
