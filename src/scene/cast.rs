//! The settings of a character's model and clips, and of the roles that have their own.

use std::path::PathBuf;

use glam::DVec3;

use super::{
    Changes, LinkKind, LooseText, OVERLAY_FILES, Scene, Section, ToonSettings, label, section,
};
use crate::base::choice::choice;
use crate::base::language::{Text, text};
use crate::base::user_text::name_or;

pub const MAX_CAST: usize = 64;
pub const MODEL_FILES: &[&str] = &["glb", "gltf", "fbx", "vrm"];

choice! {
    /// The axis along which a character faces in its model's file.
    pub enum Facing {
        PlusZ = "+z", "+Z (glTF's front)";
        PlusX = "+x", "+X";
        MinusZ = "-z", "-Z";
        MinusX = "-x", "-X";
    }
}

impl Facing {
    /// The yaw that brings it round to Unreal's +X. glTF's +Z is Unreal's +Y.
    pub fn turn_degrees(self) -> f64 {
        match self {
            Self::PlusX => 0.0,
            Self::PlusZ => -90.0,
            Self::MinusX => 180.0,
            Self::MinusZ => 90.0,
        }
    }
}

section! {
    /// A member strikes the first of these that applies to them, and otherwise their pose.
    pub struct StationPoses: needs_code {
        /// The clip that they play as the MVP.
        mvp: Option<String> = None => label("As the MVP");
        /// The clip that they play in the front row, of two rows or of places by hand.
        front: Option<String> = None => label("In front");
        /// The clip that they play in the back row.
        back: Option<String> = None => label("At the back");
        /// The clip that they play furthest to the left or to the right.
        end: Option<String> = None => label("At an end");
        /// The clip that they play as the second or a later member of one role.
        twin: Option<String> = None => label("As a twin");
    }
}

section! {
    pub struct FigureSettings {
        /// A character to use in place of the capsule. It sets the height and the bounds.
        model: Option<PathBuf> = None => label("Model").parts(MODEL_FILES).preview_only();
        /// The way the character faces in its file.
        model_faces: Facing = Facing::PlusZ => label("Model faces").preview_only();
        /// Enlarges the model.
        scale: f64 = 1.0 => label("Model scale").unit("×").limits(1e-4, 1e4).slider(0.25, 4.0);
        /// The clip that plays in the photo. Left out, the model stands as its file has it.
        pose: Option<String> = None => label("Pose");
        /// The moment of that clip at which the photo begins, and the game fits its camera.
        pose_time: f64 = 0.0 => label("Pose time").unit("s").limits(0.0, 1e6).slider(0.0, 2.0);
        /// The nodes that are left out, with their children. In a name, * stands for anything.
        hide: Vec<LooseText> = Vec::new() => label("Hidden nodes");
        /// More files of clips, for any humanoid or for joints of the same names.
        clip_files: Vec<PathBuf> = Vec::new() => label("Clip files").parts(MODEL_FILES).preview_only();
        /// The clip that plays in the MVP's close-up. Left out, it is the pose.
        close_up_clip: Option<String> = None => label("In the close-up");
        /// The clip that plays while they move in the fight.
        run_clip: Option<String> = None => label("Running");
        /// The clip that plays when they strike.
        attack_clip: Option<String> = None => label("Attacking");
        /// The clip in which they fall. They lie as its end leaves them.
        down_clip: Option<String> = None => label("Falling down");
        /// The centre of the face, from the feet. Left out, it is the middle of a model's head, or else at 0.85 of the height.
        face: Option<DVec3> = None => label("Face").cm().limits(-1e6, 1e6).parts(&["Ahead", "Right", "Up"]);
        /// They are meant to be in the air, so it is no flaw that their feet are off the ground.
        flying: bool = false => label("Flying").preview_only();
    }
    tables {
        poses: StationPoses;
    }
}

impl FigureSettings {
    /// Whether the two pose one model alike, at whatever size.
    pub fn has_same_shape(&self, other: &Self) -> bool {
        self.model == other.model
            && self.model_faces == other.model_faces
            && self.pose == other.pose
            && self.poses == other.poses
            && self.pose_time == other.pose_time
            && self.hide == other.hide
            && self.clip_files == other.clip_files
            && self.close_up_clip == other.close_up_clip
    }
}

section! {
    /// A role that looks like itself, and not only like its body type.
    pub struct CastRole {
        /// The role, as members and the camera table number it.
        role_id: i64 = 0 => label("Role id").id();
        /// What the role is called. Left out, it has its name in the camera table.
        name: String = String::new() => label("Role name");
        /// The body type that spaces and ranks it. Left out, it is that of the role's first member.
        body_type: Option<i64> = None => label("Body type").any_size();
        /// The box the game frames. Left out, it is the model's, or the body type's.
        bounds: Option<DVec3> = None => label("Bounds").size().parts(&["Depth", "Width", "Height"]);
        /// A picture for the badges that show a role's card art.
        card: Option<PathBuf> = None => label("Card art").parts(OVERLAY_FILES).links(LinkKind::Overlay).needs_code();
    }
    includes {
        figure: FigureSettings;
    }
    tables {
        toon: Changes<ToonSettings>;
    }
}

impl CastRole {
    pub fn title(&self) -> Text {
        name_or(&self.name, text!("Role"), self.role_id)
    }
}

impl Scene {
    pub fn cast_role(&self, role_id: i64) -> Option<&CastRole> {
        self.cast.iter().find(|role| role.role_id == role_id)
    }

    /// It is 0, the default body, for a role that nothing gives a body type.
    pub fn body_type_of_role(&self, role_id: i64) -> i64 {
        let member = self.members.iter().find(|member| member.role_id == role_id);
        let own = self.cast_role(role_id).and_then(|role| role.body_type);
        own.or(member.map(|member| member.body_type)).unwrap_or(0)
    }

    /// A role with no model of its own has its body type's, with whatever it sets differently.
    pub fn figure_of(&self, role: &CastRole) -> FigureSettings {
        let body_type = self.body_type(self.body_type_of_role(role.role_id));
        let Some(body_type) = body_type.filter(|_| role.figure.model.is_none()) else {
            return role.figure.clone();
        };
        let mut figure = body_type.figure.clone();
        take_what_is_set(&mut figure, &role.figure);
        take_what_is_set(&mut figure.poses, &role.figure.poses);
        figure
    }

    /// Each body type's, and then each role's.
    pub fn figures(&self) -> impl Iterator<Item = FigureSettings> {
        let of_types = self.body_types.iter().map(|body_type| body_type.figure.clone());
        of_types.chain(self.cast.iter().map(|role| self.figure_of(role)))
    }
}

fn take_what_is_set<T: Section + Default>(section: &mut T, from: &T) {
    let unset = T::default();
    for key in unset.settings().iter().map(|setting| setting.key) {
        if from.get(key) != unset.get(key) {
            section.set(key, &from.get(key)).expect("both are of one type");
        }
    }
}
