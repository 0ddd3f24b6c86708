//! The part of a scene that a run reads while it plays.

use crate::scene::{
    CameraSettings, Fight, LifeSettings, LinkSettings, MatchSettings, Member, Respawn, Scene,
    SettlementSettings, TitleInUse,
};

/// It leaves out whatever only styles popups, so that restyling them does not replay the run.
#[derive(Clone, Debug, PartialEq)]
pub struct RunSettings {
    pub game: MatchSettings,
    pub fight: Fight,
    pub life: LifeSettings,
    pub link: LinkSettings,
    pub settlement: SettlementSettings,
    pub camera: CameraSettings,
    pub members: Vec<Member>,
    pub titles: Vec<TitleInUse>,
    /// How common each enemy type is, relative to the others.
    pub enemy_weights: Vec<i64>,
}

impl RunSettings {
    pub fn new(scene: &Scene) -> Self {
        Self {
            game: scene.game.clone(),
            fight: scene.fight.clone(),
            life: scene.life.clone(),
            link: scene.link.clone(),
            settlement: scene.settlement.clone(),
            camera: scene.camera.clone(),
            members: scene.members.clone(),
            titles: scene.titles_in_use(),
            enemy_weights: scene.enemy_types.iter().map(|enemy_type| enemy_type.count).collect(),
        }
    }

    /// How long the dead wait before they come back.
    pub fn dead_for_secs(&self) -> f64 {
        match self.game.respawn {
            Respawn::Rescue => self.life.revive_after,
            // The game never restarts anyone in less than a second.
            Respawn::Instant => self.game.respawn_delay.max(1.0),
        }
    }

    /// A member's place in the party.
    pub fn member_index(&self, uid: i64) -> Option<usize> {
        self.members.iter().position(|member| member.uid == uid)
    }
}
