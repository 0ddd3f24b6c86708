//! What is known of the real game's picture: where its interface is, and a shot to check against.

use std::path::PathBuf;

use glam::{DVec2, DVec3};

use super::{LinkKind, Screen, label, section};
use crate::base::choice::choice;
use crate::base::language::{Text, text};
use crate::base::user_text::name_or;

pub const MAX_UI_RECTS: usize = 32;
pub const OVERLAY_FILES: &[&str] = &["png", "tga", "webp", "jpg", "jpeg"];
pub const PICTURE_FILES: &[&str] = &["png", "jpg", "jpeg"];

choice! {
    pub enum ShownIn {
        Photo = "photo", "The photo";
        Fight = "fight", "The fight";
        Both = "both", "Both";
    }
}

section! {
    pub struct UiRect {
        /// What the game shows here.
        name: String = String::new() => label("Rectangle name");
        /// Its edges, as shares of the screen from the top left.
        edges: [f64; 4] = [0.3, 0.8, 0.7, 1.0]
            => label("Edges").limits(0.0, 1.0).parts(&["Left", "Top", "Right", "Bottom"]);
        /// It is drawn in the rectangle with its alpha, and covers only where that is over a half.
        picture: Option<PathBuf> = None => label("UI picture").parts(OVERLAY_FILES).links(LinkKind::Overlay);
        /// When the game shows it.
        shown: ShownIn = ShownIn::Photo => label("Shown in");
        /// The screens that have it, as for a phone's notch. With none, they all do.
        screens: Vec<Screen> = Vec::new() => label("On screens");
    }
}

impl UiRect {
    pub fn title(&self, index: usize) -> Text {
        name_or(&self.name, text!("UI"), index as i64 + 1)
    }

    /// The top left and the bottom right, whichever way round the edges were written.
    pub fn corners(&self) -> [DVec2; 2] {
        let [left, top, right, bottom] = self.edges;
        let a = DVec2::new(left, top);
        let b = DVec2::new(right, bottom);
        [a.min(b), a.max(b)]
    }
}

section! {
    pub struct GameReference: preview_only {
        /// A screenshot of the game, to lay over the photo.
        screenshot: Option<PathBuf> = None => label("Screenshot").parts(PICTURE_FILES).links(LinkKind::Picture);
        /// How strongly the screenshot shows.
        opacity: f64 = 0.5 => label("Opacity").range(0.0, 1.0);
        /// How far across the screenshot reaches, from the left.
        wipe: f64 = 1.0 => label("Wipe").range(0.0, 1.0);
        /// The camera's location, as the game reported it.
        location: Option<DVec3> = None => label("Game location").cm().parts(&["X", "Y", "Z"]);
        /// The camera's rotation, as the game reported it.
        rotation: Option<DVec3> = None => label("Game rotation").unit("°").parts(&["Pitch", "Yaw", "Roll"]);
        /// The camera's field of view, as the game reported it.
        fov: Option<f64> = None => label("Game FOV").unit("°").limits(1.0, 170.0);
    }
}
