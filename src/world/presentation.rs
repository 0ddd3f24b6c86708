//! How a place and the characters in it are drawn. No rule of the photo depends on it.

use super::{Badge, CoveredArea, LoadedScene, Sky};
use crate::base::shared::Shared;
use crate::scene::{BadgeAt, DepthOfFieldSettings, LightSettings, ShownIn, ToonSettings};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Presentation {
    pub light: LightSettings,
    /// The picture that the light's settings link to, once it is loaded.
    pub sky: Option<Shared<Sky>>,
    pub depth_of_field: DepthOfFieldSettings,
    /// The game's own interface over the photo.
    pub interface: Vec<CoveredArea>,
    pub badges: Vec<Badge>,
    toon: ToonSettings,
    /// By the role's id.
    role_toons: Vec<(i64, ToonSettings)>,
}

impl Presentation {
    pub fn new(scene: &LoadedScene, light: &LightSettings, sky: Option<Shared<Sky>>) -> Self {
        Self {
            light: light.clone(),
            sky,
            depth_of_field: scene.depth_of_field.clone(),
            interface: scene.ui_shown_in(ShownIn::Photo),
            badges: scene.loaded_badges(),
            toon: scene.toon.clone(),
            role_toons: scene.cast.iter().map(|role| (role.role_id, scene.toon_of(role))).collect(),
        }
    }

    /// Whether the team's own art takes the place of our stand-in for the results.
    pub fn has_own_results_screen(&self) -> bool {
        self.interface.iter().any(|area| area.picture.is_some())
            || self.badges.iter().any(|it| it.settings.at == BadgeAt::Bottom)
    }

    /// There is none if the role is not drawn as a toon.
    pub fn toon_of(&self, role_id: i64) -> Option<ToonSettings> {
        let own = self.role_toons.iter().find(|(id, _)| *id == role_id);
        Some(own.map_or(&self.toon, |(_, toon)| toon)).filter(|toon| toon.enable).cloned()
    }
}
