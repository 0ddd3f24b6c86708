//! The settings of the settlement.

use super::{label, section};
use crate::base::choice::choice;

choice! {
    /// Where the results' statistics come from.
    pub enum ResultsFrom {
        Fight = "fight", "The fight";
        Typed = "typed", "Typed in";
        HitLog = "hit_log", "The hit log";
    }
}

section! {
    pub struct SettlementSettings {
        /// Off, the dungeon has no staging, and the MVP screen only counts down.
        staging: bool = true => label("Has staging");
        /// Off, it has no settlement spawn point, with the same result.
        spawn_point: bool = true => label("Has spawn point");
        /// The camera travels along the party first. The game has this off.
        tween: bool = false => label("Tween");
        /// How long the tween stops at each member.
        tween_hold: f64 = 0.3 => label("Hold").duration(2.0);
        /// Off, there is no close-up to play, whatever the role.
        close_up: bool = true => label("Close-up");
        /// How long the close-up takes to load. Raise it to see a slow machine.
        load_time: f64 = 0.3 => label("Loading").duration(12.0).preview_only();
        /// How long the MVP's outfit takes to load.
        dress_time: f64 = 0.3 => label("Dressing").duration(12.0).preview_only();
        /// After this long, the close-up goes ahead without the outfit.
        dress_timeout: f64 = 5.0 => label("Dressing limit").duration(12.0);
        /// After this long in all, the black lifts on whatever is ready.
        prepare_timeout: f64 = 10.0 => label("Preparation limit").duration(20.0);
        /// From the close-up's announcement to the Settle button, for a role that does not say.
        button_delay: f64 = 3.0 => label("Button after").duration(10.0);
        /// How long skip must be held.
        skip_hold: f64 = 2.0 => label("Hold to skip").duration(5.0);
        /// The MVP screen settles by itself after this long.
        auto_settle: f64 = 60.0 => label("Settles after").duration(90.0);
        /// The close-up's end goes straight to the photo.
        debug: bool = false => label("Debug mode").preview_only();
        /// Off, the photo falls back on the MVP's table pose, or else the camera in use.
        computed_camera: bool = true => label("Computed camera");
        /// The server's end time, from the end of the match.
        leave_after: f64 = 90.0 => label("Dungeon closes").duration(180.0);
        /// The share of the screen that the results panel covers, from the bottom. At 0 there is none.
        panel_height: f64 = 0.25 => label("Panel height").percent().fact().range(0.0, 0.5);
        /// Where the statistics come from.
        results: ResultsFrom = ResultsFrom::Fight => label("Results from").preview_only();
        /// The length of the match that typed statistics are from.
        typed_duration: f64 = 120.0 => label("Match length").duration(600.0).preview_only();
        /// The uid of whoever gets the title with no statistic. Left out, the server chooses.
        mvp: Option<i64> = None => label("MVP").any_size().preview_only();
    }
}
