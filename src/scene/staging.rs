//! The settings of the ground and the photo camera.

use std::path::PathBuf;

use glam::{DVec2, DVec3};

use super::{LightSettings, LooseText, MAX_SCREENS, Screen, label, section};
use crate::base::choice::choice;
use crate::base::language::text;

choice! {
    pub enum GroundKind {
        Plane = "plane", "Plane";
        Dungeon = "dungeon", "Generated dungeon";
        Heightmap = "heightmap", "Heightmap";
        Mesh = "mesh", "glTF or FBX level";
    }
}

impl GroundKind {
    /// The extensions of the file that this kind is read from, if it is.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Plane | Self::Dungeon => &[],
            Self::Heightmap => &["png", "r16", "raw"],
            Self::Mesh => &["glb", "gltf", "fbx"],
        }
    }
}

section! {
    pub struct GroundSettings: preview_only {
        /// What the party stands on.
        kind: GroundKind = GroundKind::Plane => label("Ground");
        /// A plane's height at X = Y = 0, or the height of a level's own origin.
        z: f64 = 0.0 => label("Ground height").cm();
        /// A plane's rise per cm along X and along Y.
        slope: DVec2 = DVec2::ZERO => label("Slope").parts(&["X", "Y"]).limits(-1000.0, 1000.0);
        /// Where a level's own origin lies in the world.
        location: DVec2 = DVec2::ZERO => label("Level location").cm().parts(&["X", "Y"]);
        /// The heightmap or the glTF level.
        file: Option<PathBuf> = None => label("Level file").parts(&["glb", "gltf", "fbx", "png", "r16", "raw"]);
        /// A heightmap's scale, as on the Landscape actor. At Z = 100 it spans 512 m of height.
        scale: DVec3 = DVec3::splat(100.0) => label("Landscape scale").limits(0.001, 1e5).parts(&["X", "Y", "Z"]);
        /// The samples in each row of an .r16 file. 0 means that it is square.
        columns: i64 = 0 => label("Columns").limits(0.0, 1e5);
        /// A glTF level's nodes that are left out, with their children. In a name, * stands for anything.
        hide: Vec<LooseText> = Vec::new() => label("Hidden nodes");
        /// Its nodes that are drawn and can hide someone, but that ground rays pass through.
        not_ground: Vec<LooseText> = Vec::new() => label("Not ground");
    }
    tables {
        light: LightSettings => text!("Light");
    }
}

choice! {
    /// Which of a camera's angles Unreal keeps when the screen has another shape.
    pub enum AxisRule {
        MaintainX = "maintain_x", "Keep width (up to 5.2)";
        MaintainY = "maintain_y", "Keep height (from 5.3)";
        Major = "major_axis", "Keep the longer side";
        LegacyY = "legacy_y", "Vertical FOV (older UE4)";
        Constrained = "constrained", "Black bars";
    }
}

choice! {
    pub enum Fit {
        Game = "game", "The game's";
        Exact = "exact", "Exact";
        Adaptive = "adaptive", "Adaptive";
    }
}

section! {
    pub struct CameraSettings {
        /// The game's formula; the nearest camera that keeps everyone in the safe area of every screen; or the nearest that keeps them in the frame on the player's own screen.
        fit: Fit = Fit::Game => label("Fit").needs_code();
        /// The part of the screen that the adaptive fit fills, as shares from the top left. Left out, it is the safe area above the results panel.
        frame: Option<[f64; 4]> = None
            => label("Frame").limits(0.0, 1.0).parts(&["Left", "Top", "Right", "Bottom"]).needs_code();
        /// The horizontal field of view.
        fov: f64 = 60.0 => label("FOV").unit("°").limits(1.0, 170.0).slider(10.0, 120.0).game("CameraFov");
        /// The shape the game frames for, whatever the player's screen is.
        aspect: Screen = Screen::shape(16.0, 9.0) => label("Aspect").game("CameraAspectRatio");
        /// Unreal's rule for screens of another shape. It is a project setting, and its default
        /// changed in 5.3.
        axis: AxisRule = AxisRule::MaintainY => label("Axis rule").fact();
        /// The camera never stands nearer than this.
        min_distance: f64 = 120.0
            => label("Min distance").cm().limits(0.0, 1e9).slider(0.0, 2000.0).game("CameraMinDistance");
        /// The camera never stands further than this.
        max_distance: f64 = 2500.0
            => label("Max distance").cm().limits(0.0, 1e9).slider(100.0, 5000.0).game("CameraMaxDistance");
        /// Room on each side of the party, in mean body radii.
        margin: f64 = 1.0 => label("Margin").unit("radii").limits(-1e3, 1e3).slider(0.0, 5.0).needs_code();
        /// Room above and below the party.
        headroom: f64 = 0.0 => label("Headroom").cm().slider(0.0, 200.0).needs_code();
        /// How far above the party's centre the camera aims.
        aim_height: f64 = 0.0 => label("Aim height").cm().slider(-150.0, 150.0).needs_code();
        /// Negative looks down on the party.
        pitch: f64 = 0.0 => label("Pitch").unit("°").limits(-90.0, 90.0).slider(-45.0, 45.0);
        /// Turns the camera around the party. At 0 it is straight in front.
        yaw: f64 = 0.0 => label("Around the party").unit("°").limits(-180.0, 180.0).slider(-60.0, 60.0).needs_code();
        /// Tilts the horizon.
        roll: f64 = 0.0 => label("Camera roll").unit("°").limits(-45.0, 45.0).slider(-20.0, 20.0).needs_code();
        /// How far above the lowest feet the exact or the adaptive fit stands. Left out, it centres the party, but stays 20 cm above them.
        height: Option<f64> = None => label("Camera height").cm().slider(20.0, 400.0).needs_code();
        /// The camera pushes in to its place, from where the party is this share smaller.
        push: f64 = 0.0 => label("Push in").percent().limits(0.0, 0.5).slider(0.0, 0.3).needs_code();
        /// The camera drifts sideways to its place, by this share of the frame. Positive goes to the right.
        drift: f64 = 0.0 => label("Sideways drift").percent().limits(-0.5, 0.5).slider(-0.3, 0.3).needs_code();
        /// How long the push and the drift take. They slow down as they end.
        move_time: f64 = 4.0 => label("Move time").unit("s").limits(1.0, 60.0).slider(1.0, 10.0).needs_code();
        /// The share of the picture that the exact fit and the check count as safe.
        safe: f64 = 0.9 => label("Safe area").fact().limits(0.01, 1.0).slider(0.5, 1.0);
        /// The screens that players have.
        screens: Vec<Screen> =
            vec![Screen::shape(16.0, 9.0), Screen::shape(21.0, 9.0), Screen::shape(4.0, 3.0)]
            => label("Screens").fact();
    }
    lists {
        safe_areas as "safe_area": [DeviceSafeArea; MAX_SCREENS] => text!("Devices' safe areas");
    }
}

section! {
    /// The part of a screen that a device leaves to the game. The exact and the adaptive fit keep within it.
    pub struct DeviceSafeArea: needs_code {
        /// The shape of screen that has it.
        screen: Screen = Screen::shape(19.5, 9.0) => label("Screen").fact();
        /// Its edges, as shares of the screen from the top left.
        edges: [f64; 4] = [0.07, 0.0, 0.93, 0.95] => label("Edges").fact().limits(0.0, 1.0).parts(&["Left", "Top", "Right", "Bottom"]);
    }
}

impl CameraSettings {
    /// Whether a designer has chosen its angle, which no fix may then change.
    pub fn has_chosen_angle(&self) -> bool {
        self.yaw != 0.0
            || self.roll != 0.0
            || self.height.is_some()
            || (self.pitch != 0.0 && self.frame.is_some())
    }
}
