//! The settings of how the cast and the level are drawn: the light, the toon look and the depth of field.

use std::path::PathBuf;

use super::{CastRole, LinkKind, Scene, label, section};
use crate::base::choice::choice;
use crate::base::color::Color;

choice! {
    pub enum LightRig {
        Studio = "studio", "Studio";
        Daylight = "daylight", "Daylight";
        Sunset = "sunset", "Sunset";
        Torchlight = "torchlight", "Torchlight";
        Moonlight = "moonlight", "Moonlight";
    }
}

section! {
    /// It lights only the preview. The rig gives whatever is left out.
    pub struct LightSettings: preview_only {
        /// A ready set of lights. Left out, it suits the level: by its own lamps or sun, or else daylight if it has materials.
        rig: Option<LightRig> = None => label("Rig");
        /// The way that the key light shines.
        yaw: Option<f64> = None => label("Light yaw").unit("°").slider(-180.0, 180.0);
        /// At -90 it shines straight down.
        pitch: Option<f64> = None => label("Light pitch").unit("°").range(-90.0, -10.0);
        /// The key light's tint.
        color: Option<Color> = None => label("Light colour");
        /// Multiplies the key light, which casts the shadows.
        strength: f64 = 1.0 => label("Light strength").unit("×").limits(0.0, 100.0).slider(0.0, 3.0);
        /// A panorama that lights the scene and shows behind it. The key light follows its sun.
        sky: Option<PathBuf> = None => label("Sky picture").parts(&["hdr", "png", "jpg", "jpeg", "webp"]).links(LinkKind::Sky);
        /// Turns that picture. At 0, its middle is behind the party.
        sky_yaw: f64 = 0.0 => label("Sky turn").unit("°").slider(-180.0, 180.0);
        /// The tint of the light from all around.
        ambient_color: Option<Color> = None => label("Ambient colour");
        /// Multiplies the light from all around.
        ambient: f64 = 1.0 => label("Ambient strength").unit("×").limits(0.0, 100.0).slider(0.0, 3.0);
        /// Multiplies the level's own lamps.
        lamps: f64 = 1.0 => label("Lamps").unit("×").limits(0.0, 100.0).slider(0.0, 3.0);
        /// Multiplies a soft light from the camera, which falls only on characters.
        fill: f64 = 1.0 => label("Fill light").unit("×").limits(0.0, 100.0).slider(0.0, 3.0);
        /// Multiplies a light from behind the characters, which sets them off from the level.
        rim: f64 = 1.0 => label("Rim light").unit("×").limits(0.0, 100.0).slider(0.0, 3.0);
        /// Brightens the scene before Unreal's tone curve. Popups keep their colours.
        exposure: f64 = 0.0 => label("Scene exposure").unit("stops").limits(-10.0, 10.0).slider(-3.0, 3.0);
        /// The glow around what is brighter than white.
        bloom: f64 = 0.6 => label("Scene bloom").range(0.0, 3.0);
    }
}

section! {
    pub struct ToonSettings: preview_only {
        /// Draws the cast in flat steps of light, with an outline.
        enable: bool = false => label("Toon shading");
        /// It multiplies whatever the key light does not reach.
        shade_color: Color = Color::hex(0xc9b6d6) => label("Shade colour");
        /// How many steps lead from the shade to the light.
        steps: i64 = 1 => label("Steps").range(1.0, 4.0);
        /// How much each step is blurred.
        softness: f64 = 0.04 => label("Softness").range(0.0, 1.0);
        /// The strength of a bright edge, on the side away from the key light.
        rim: f64 = 0.5 => label("Toon rim").range(0.0, 2.0);
        /// The outline's width at 1080p. It gets thinner on someone far away.
        outline: f64 = 2.5 => label("Toon outline").unit("px").range(0.0, 10.0);
        /// The outline's colour.
        outline_color: Color = Color::hex(0x241a26) => label("Outline colour");
    }
}

choice! {
    pub enum FocusOn {
        Party = "party", "The whole party";
        Mvp = "mvp", "The MVP's face";
    }
}

section! {
    pub struct DepthOfFieldSettings: needs_code {
        /// The blur of what is far behind, in the photo and the close-ups, as a radius at 1080p. 0 keeps all sharp.
        blur: f64 = 0.0 => label("Background blur").unit("px").range(0.0, 24.0);
        /// What is sharp in the photo. In a close-up it is the MVP's face.
        focus: FocusOn = FocusOn::Party => label("Focus on");
    }
}

impl Scene {
    /// The cast's, with what the role changes.
    pub fn toon_of(&self, role: &CastRole) -> ToonSettings {
        let mut toon = self.toon.clone();
        role.toon.apply_to(&mut toon);
        toon
    }
}
