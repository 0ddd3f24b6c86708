//! The settings of the settlement: its timings, its titles and its close-ups.

use std::path::PathBuf;

use glam::{DVec2, DVec3};

use super::{Scene, Section, Stat, label, section};
use crate::base::choice::choice;
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::formats::close_up::{CameraSample, MAX_CAMERA_KEYS};

pub const MAX_TITLES: usize = 32;

pub const CLOSE_UP_FILES: &[&str] = &["csv", "glb", "gltf"];

choice! {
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
        load_time: f64 = 0.3 => label("Loading").duration(12.0);
        /// How long the MVP's outfit takes to load.
        dress_time: f64 = 0.3 => label("Dressing").duration(12.0);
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
        debug: bool = false => label("Debug mode");
        /// Off, the photo falls back on the MVP's table pose, or else the camera in use.
        computed_camera: bool = true => label("Computed camera");
        /// The server's end time, from the end of the match.
        leave_after: f64 = 90.0 => label("Dungeon closes").duration(180.0);
        /// The share of the screen that the results panel covers, from the bottom.
        panel_height: f64 = 0.25 => label("Panel height").range(0.1, 0.5);
        /// Where the statistics come from.
        results: ResultsFrom = ResultsFrom::Fight => label("Results from");
        /// The length of the match that typed statistics are from.
        typed_duration: f64 = 120.0 => label("Match length").duration(600.0);
        /// The uid of whoever gets the title with no statistic. Left out, the server chooses.
        mvp: Option<i64> = None => label("MVP").any_size();
    }
}

section! {
    pub struct Title {
        /// Shown on the MVP screen and on its holder's card.
        name: String = String::new() => label("Title");
        /// Its data type. The holder of a title that has none is the MVP.
        stat: Option<Stat> = None => label("For the most");
        /// 1 goes to whoever has the most, 2 to the next, and so on.
        level: i64 = 1 => label("Level").range(1.0, 8.0);
    }
}

section! {
    pub struct CameraKey {
        /// From the close-up's start.
        time: f64 = 0.0 => label("Key time").unit("s").limits(0.0, 3600.0);
        /// From the MVP's feet: ahead of them, to their right, and up.
        location: DVec3 = DVec3::ZERO => label("Key location").cm().parts(&["X", "Y", "Z"]);
        /// A yaw of 180 looks the MVP in the face.
        rotation: DVec3 = DVec3::ZERO => label("Key rotation").unit("°").parts(&["Pitch", "Yaw", "Roll"]);
        /// The horizontal field of view.
        fov: f64 = 50.0 => label("Key FOV").unit("°").limits(1.0, 170.0).slider(10.0, 120.0);
    }
}

section! {
    pub struct CloseUp {
        /// The role whose MVP gets this close-up.
        role_id: i64 = 0 => label("Role id").id();
        /// A camera animation. It is used while there are no keys.
        file: Option<PathBuf> = None => label("Close-up file").parts(CLOSE_UP_FILES);
    }
    lists {
        keys as "key": [CameraKey; MAX_CAMERA_KEYS];
    }
}

/// A title as it is awarded and shown.
#[derive(Clone, Debug, PartialEq)]
pub struct TitleInUse {
    pub name: Text,
    pub stat: Option<Stat>,
    pub level: i64,
}

/// A part of the screen that the game's interface covers.
#[derive(Clone, Debug, PartialEq)]
pub struct CoveredArea {
    pub name: Text,
    /// The top left and the bottom right, as shares of the screen.
    pub corners: [DVec2; 2],
}

impl Scene {
    /// The scene's own titles, or else the default ones.
    pub fn titles_in_use(&self) -> Vec<TitleInUse> {
        if !self.titles.is_empty() {
            let in_use = |title: &Title| TitleInUse {
                name: title.shown_name(),
                stat: title.stat,
                level: title.level,
            };
            return self.titles.iter().map(in_use).collect();
        }
        let defaults = [
            (text!("MVP"), None),
            (text!("Top damage"), Some(Stat::Damage)),
            (text!("Bulwark"), Some(Stat::DamageTaken)),
            (text!("Lifesaver"), Some(Stat::Healing)),
        ];
        defaults.map(|(name, stat)| TitleInUse { name, stat, level: 1 }).into()
    }

    /// All that lies over the photo: the scene's rectangles, and the results panel.
    pub fn covered_areas(&self) -> Vec<CoveredArea> {
        let own = self
            .ui_rects
            .iter()
            .enumerate()
            .map(|(index, rect)| CoveredArea { name: rect.title(index), corners: rect.corners() });
        let top_left = DVec2::new(0.0, 1.0 - self.settlement.panel_height);
        let panel =
            CoveredArea { name: text!("the results panel"), corners: [top_left, DVec2::ONE] };
        own.chain([panel]).collect()
    }
}

impl CameraKey {
    /// Refuses a file's sample if a scene could not hold it.
    pub fn from_sample(sample: &CameraSample) -> Result<Self> {
        let CameraSample { time, location, rotation, fov, line } = *sample;
        let key = Self { time, location, rotation, fov: fov.unwrap_or(Self::default().fov) };
        for setting in key.settings() {
            let accepted = Self::default().set(setting.key, &key.get(setting.key));
            accepted.map_err(|why| Problem::new(why).in_field(setting.key).at_line(line))?;
        }
        Ok(key)
    }

    pub fn to_sample(&self) -> CameraSample {
        let Self { time, location, rotation, fov } = *self;
        CameraSample { time, location, rotation, fov: Some(fov), line: None }
    }
}

impl Title {
    pub fn shown_name(&self) -> Text {
        match (self.name.trim(), self.stat) {
            ("", None) => text!("MVP"),
            ("", Some(stat)) => stat.label(),
            (name, _) => crate::base::user_text::excerpt(name).into(),
        }
    }
}
