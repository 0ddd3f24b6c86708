//! The settings of body types and members.

use glam::DVec3;

use super::{FigureSettings, Scene, Statistics, label, section};
use crate::base::choice::choice;
use crate::base::color::Color;
use crate::base::language::{Text, text};
use crate::base::user_text::name_or;

pub const MAX_MEMBERS: usize = curtaincall_runtime::photo::MAX_MEMBERS;
pub const MAX_BODY_TYPES: usize = 64;
/// The health of a target that the scene and the hit log say nothing about.
pub const DEFAULT_HEALTH: f64 = 1000.0;

section! {
    pub struct BodyType {
        /// Lower ids stand nearer the middle of the row.
        id: i64 = 0 => label("Body type id").id();
        /// What the body type is called here.
        name: String = String::new() => label("Body type name");
        /// The capsule's radius, which spaces the row. Left out, it is the linked table's, or else 50.
        radius: Option<f64> = None => label("Radius").size().slider(10.0, 150.0);
        /// The capsule's height. Less than twice the radius counts as twice the radius. Left out, it is the linked table's, or else 180.
        height: Option<f64> = None => label("Height").size().slider(50.0, 400.0);
        /// The box the game frames, weapons and wings included. Left out, it is the capsule's.
        bounds: Option<DVec3> = None => label("Bounds").size().parts(&["Depth", "Width", "Height"]);
        /// Its own bounds are used even with a model, as for a game that takes them from a physics asset.
        bounds_win: bool = false => label("Bounds win").preview_only();
    }
    includes {
        figure: FigureSettings;
    }
}

impl BodyType {
    /// The settings that a row of the linked table gives, unless the scene names them.
    pub const KEYS_OF_A_ROW: [&str; 3] = ["name", "radius", "height"];

    /// The radius and the height.
    pub fn capsule(&self) -> [f64; 2] {
        [self.radius.unwrap_or(50.0), self.height.unwrap_or(180.0)]
    }

    /// The name to show for it.
    pub fn title(&self) -> Text {
        name_or(&self.name, text!("Body"), self.id)
    }
}

choice! {
    /// How a member fights.
    pub enum Job {
        Striker = "striker", "Striker";
        Guard = "guard", "Guard";
        Healer = "healer", "Healer";
    }
}

section! {
    pub struct Member: preview_only {
        /// Names the member in hit logs and results.
        uid: i64 = 0 => label("Uid").id();
        /// Shown on the nameplate.
        name: String = String::new() => label("Name");
        /// Among equal body types, lower roles stand nearer the middle.
        role_id: i64 = 0 => label("Role").any_size();
        /// The id of a body type. Left out, the member has the default body.
        body_type: i64 = 0 => label("Body type").any_size();
        /// What hits on this member are compared with.
        max_health: f64 = DEFAULT_HEALTH => label("Max health").limits(0.001, 1e30);
        /// The outfit's colour. Left out, it follows the role.
        outfit: Option<Color> = None => label("Outfit");
        /// How they fight. Enemies prefer a guard, who stands close.
        job: Job = Job::Striker => label("Job");
        /// A bot is run by the server, and rescues the downed unasked.
        bot: bool = false => label("Bot");
        /// What they wear for their role by now, if the outfit above is a stale record.
        live_outfit: Option<Color> = None => label("Live outfit");
        /// When they joined. Results list the latest first, and among equals the later member.
        joined: f64 = 0.0 => label("Joined at").unit("s").limits(-1e11, 1e11);
        /// Their statistics, for results that are typed in.
        results: Statistics = Statistics::default()
            => label("Results").limits(0.0, 1e30).parts(Statistics::COLUMNS);
    }
}

impl Member {
    /// The name to show for it.
    pub fn title(&self) -> Text {
        name_or(&self.name, text!("Player"), self.uid)
    }

    pub fn outfit_color(&self) -> Color {
        self.outfit.unwrap_or(role_color(self.role_id))
    }
}

/// The colour of a role's outfit, for a member who has none of their own.
pub fn role_color(role_id: i64) -> Color {
    const COLORS: [u32; 8] =
        [0x8a6fd1, 0x3f7fd6, 0x4fa862, 0xd1a43a, 0xc9504a, 0x3aa9ad, 0xd9793a, 0xc96aa5];
    Color::hex(COLORS[role_id.rem_euclid(COLORS.len() as i64) as usize])
}

impl Scene {
    /// The local player's place in the party.
    pub fn local_player(&self) -> usize {
        self.game.local_player.and_then(|uid| self.member_index(uid)).unwrap_or(0)
    }

    /// A member's place in the party.
    pub fn member_index(&self, uid: i64) -> Option<usize> {
        self.members.iter().position(|member| member.uid == uid)
    }

    pub(super) fn no_such_member(&self, uid: i64) -> Text {
        let uids: Vec<_> = self.members.iter().map(|member| member.uid.to_string()).collect();
        text!("no member has uid {uid}; the party's uids are [{uids}]", uid, uids = uids.join(", "))
    }
}
