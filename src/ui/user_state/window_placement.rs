//! The window's remembered size and position, and how they are fitted to a screen.

use serde::{Deserialize, Serialize};

/// A window never opens narrower or shorter than this, in points.
const MIN_SIDE: f64 = 320.0;
/// About the height of a title bar and a task bar together, in points.
const SYSTEM_BARS_HEIGHT: f64 = 90.0;

/// The fields' names are keys of the preferences file.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WindowPlacement {
    /// In points, when the window is not maximised.
    pub size: [f64; 2],
    /// In pixels. Wayland does not tell a window where it is.
    pub position: Option<[i32; 2]>,
    pub maximized: bool,
}

impl WindowPlacement {
    /// For the first run, when nothing is remembered.
    pub const FIRST: Self = Self { size: [1600.0, 900.0], position: None, maximized: false };

    /// How a window opens on a screen of this size in points. One that would reach past it is
    /// maximised, as only the system knows how much room its title bar and task bar leave.
    pub fn on_screen(remembered: Option<Self>, [screen_width, screen_height]: [f64; 2]) -> Self {
        let wanted = remembered.unwrap_or(Self::FIRST);
        // A size that the user chose already leaves room for the bars.
        let bars_height = if remembered.is_some() { 0.0 } else { SYSTEM_BARS_HEIGHT };
        let [width, height] = wanted.size.map(|side| side.max(MIN_SIDE));
        let is_too_large = width > screen_width || height + bars_height > screen_height;
        Self {
            size: [width.min(screen_width), height.min(screen_height)],
            position: wanted.position,
            maximized: wanted.maximized || is_too_large,
        }
    }
}
