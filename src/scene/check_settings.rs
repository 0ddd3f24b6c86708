//! What a team counts as a flaw, and which parties are judged.

use std::ops::RangeInclusive;

use super::{MAX_MEMBERS, label, section};
use crate::base::choice::choice;

choice! {
    /// Something that keeps a player from accepting their photo. `analysis::framing::flaws` finds each.
    pub enum Flaw {
        Cropped = "cropped", "Cropped";
        OutsideSafeArea = "outside_safe_area", "Outside the safe area";
        FaceHidden = "face_hidden", "Face hidden";
        FaceUnderUi = "face_under_ui", "Face under the UI";
        Hidden = "hidden", "Body hidden";
        UnderUi = "under_ui", "Under the UI";
        Small = "small", "Too small";
        Ungrounded = "ungrounded", "Off the ground";
        CameraInLevel = "camera_in_level", "Camera in the level";
        TurnedAway = "turned_away", "Turned away";
        Clipping = "clipping", "Clipping";
        Footing = "footing", "Floating or sunk";
        Uneven = "uneven", "On uneven ground";
        Badge = "badge", "Nameplate or card lost";
    }
}

choice! {
    /// One of the three parts of a verdict.
    pub enum CheckPart {
        Photo = "photo", "Photo";
        Popups = "popups", "Popups";
        Cameras = "cameras", "Cameras";
    }
}

section! {
    pub struct CheckSettings: preview_only {
        /// What the scene is for. The verdict skips the other parts.
        parts: Vec<CheckPart> = CheckPart::ALL.into() => label("Checked parts");
        /// The share of a member that teammates and the level may hide.
        hidden: f64 = 0.25 => label("Most hidden").percent().range(0.0, 1.0);
        /// The share of a member that may lie under the game's interface.
        under_ui: f64 = 0.25 => label("Most under UI").percent().range(0.0, 1.0);
        /// The least height of a member, as a share of the picture's shorter side.
        min_height: f64 = 0.1 => label("Least height").percent().limits(0.0, 1.0).slider(0.0, 0.5);
        /// How far from the camera a face may point, for most of the pose.
        turn_limit: f64 = 60.0 => label("Most turned").unit("°").range(0.0, 180.0);
        /// How far a member may reach into a teammate or into the level.
        clip_depth: f64 = 5.0 => label("Deepest clipping").cm().limits(0.0, 1e3).slider(0.0, 30.0);
        /// This much of a member, from their lowest point up, may reach into the level, so that stairs pass.
        clip_above: f64 = 30.0 => label("Clipping above").cm().limits(0.0, 1e4).slider(0.0, 100.0);
        /// How far above the ground the lowest point of a pose may stay, unless the role is flying.
        hover: f64 = 20.0 => label("Most above ground").cm().limits(0.0, 1e6).slider(0.0, 100.0);
        /// How far below the ground a member's feet may be.
        sink: f64 = 10.0 => label("Most below ground").cm().limits(0.0, 1e6).slider(0.0, 100.0);
        /// How much the ground under two neighbours may differ.
        step: f64 = 60.0 => label("Highest step").cm().limits(0.0, 1e6).slider(0.0, 200.0);
        /// The least height of a name on a badge, on a screen whose shorter side is 1080 pixels.
        min_name: f64 = 18.0 => label("Least name size").unit("px").limits(0.0, 200.0).slider(0.0, 40.0);
        /// The smallest and the largest party that your game has.
        party_size: [i64; 2] = [1, MAX_MEMBERS as i64]
            => label("Party size").limits(1.0, MAX_MEMBERS as f64).parts(&["Smallest", "Largest"]);
        /// The flaws that your team accepts. They are still counted, but make no party flawed.
        ignore: Vec<Flaw> = Vec::new() => label("Accepted flaws");
        /// A popup is read once it has been legible for this long on end.
        read_time: f64 = 0.3 => label("Time to read").unit("s").limits(0.0, 30.0).slider(0.1, 1.0);
        /// The share of popups that must be read on every screen.
        least_read: f64 = 0.9 => label("Least read").percent().range(0.0, 1.0);
        /// The share of a popup that may lie under the interface, under other popups, or behind the level and bodies.
        popup_covered: f64 = 0.15 => label("Most covered").percent().range(0.0, 1.0);
        /// How far from its target a popup's middle may be, in digit heights.
        stray_limit: f64 = 4.0 => label("Furthest from target").limits(0.0, 1e3).slider(1.0, 10.0);
        /// With more parties than this in a dungeon, a sample of this many is judged, and then searched from for worse ones.
        sample_above: i64 = 100_000 => label("Sample above").limits(100.0, 1e8).slider(1e3, 1e6);
        /// The same seed always gives the same sample.
        seed: i64 = 1 => label("Sample seed").any_size();
    }
}

impl CheckSettings {
    pub fn party_sizes(&self) -> RangeInclusive<usize> {
        let [smallest, largest] = self.party_size;
        smallest as usize..=largest as usize
    }
}
