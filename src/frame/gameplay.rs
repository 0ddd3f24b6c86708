//! The hits that a scene's popups are judged on, as its player sees them.

use std::sync::Arc;

use super::SightRules;
use crate::analysis::legibility::LegibilityRequest;
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::base::shared::Shared;
use crate::popup::{Combat, Sight};
use crate::project::Preview;
use crate::scene::{PlayedHits, Screen};
use crate::sim::Recording;

pub struct Gameplay {
    pub combat: Combat,
    /// One for each screen that was asked for.
    pub sights: Vec<Shared<Sight>>,
}

impl Gameplay {
    /// On every listed screen. If the scene plays the fight, that is recorded first.
    pub fn new(preview: &Preview, progress: &Progress) -> Result<Self> {
        let screens = &preview.scene.camera.screens;
        if preview.scene.played_hits() != PlayedHits::Fight {
            return Ok(Self::of_stage(preview, screens));
        }
        let recording = Arc::new(Recording::of_match(preview.run_setup().clone(), progress)?);
        Ok(Self {
            sights: SightRules::new(&preview.scene, screens).of_run(&recording, progress)?,
            combat: Combat::of_fight(&preview.scene, recording.hits.clone(), preview.styling(None)),
        })
    }

    /// The log or the stream.
    pub fn of_stage(preview: &Preview, screens: &[Screen]) -> Self {
        let mut combat = preview.combat().clone();
        combat.camera_location = preview.player_camera().pose.location;
        Self { combat, sights: SightRules::new(&preview.scene, screens).of_stage(preview) }
    }

    pub fn into_request(self, preview: &Preview) -> LegibilityRequest {
        LegibilityRequest::new(&preview.scene, self.combat, self.sights)
    }
}
