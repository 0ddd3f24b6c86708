//! All that crosses the link. Members are named by their place in the party.

use std::sync::Arc;

use glam::Vec2;
use serde::Serialize;

use super::{Hazard, Likes, RescueStep, Results};
use crate::base::color::Color;
use crate::base::language::{Text, text};
use crate::base::time::Ticks;
use crate::formats::hit_log::HitKind;

#[derive(Clone, Debug, PartialEq)]
pub enum ToClient {
    /// The results come with the match's end.
    Match(Standing, Option<Arc<Results>>),
    Liked {
        from: usize,
        to: usize,
    },
    Life {
        who: usize,
        vitals: Vitals,
        news: News,
    },
    Returned {
        who: usize,
        spot: Vec2,
        from: Hazard,
        time: Ticks,
    },
    /// The only message that is not sent again when it is lost.
    World(Arc<Snapshot>),
    /// The answer to [`ToServer::WhatDidIMiss`].
    Truth {
        standing: Standing,
        party: Vec<Vitals>,
        results: Option<Arc<Results>>,
        likes: Likes,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum ToServer {
    WhatDidIMiss,
    Like { from: usize, to: usize },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum MatchState {
    #[default]
    Waiting,
    InProgress,
    PostMatch,
}

/// The match's state, which is mirrored to all.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Standing {
    pub state: MatchState,
    pub since: Ticks,
    /// After the match, this is the server's end time.
    pub until: Ticks,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Life {
    #[default]
    Alive,
    Collapsing,
    Downed,
    Dead,
}

/// All that the server has decided about one member's life. Every message about it carries the
/// whole, so one that was missed leaves no gap.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vitals {
    pub life: Life,
    /// To bleeding out, or for the dead to their revival.
    pub countdown: Option<Countdown>,
    pub rescue: Option<Rescue>,
    /// The latest.
    pub revival: Option<Revival>,
    pub deaths: u32,
    /// Of the whole party, since this member's last revival.
    pub wipes: u32,
    /// When they will be brought back inside the boundary.
    pub outside_until: Option<Ticks>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Countdown {
    Until(Ticks),
    Paused { left: Ticks },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rescue {
    pub by: usize,
    pub completes_at: Ticks,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Revival {
    /// Counts a member's revivals from 1, so that none is played twice.
    pub number: u32,
    pub time: Ticks,
    pub spot: Vec2,
    /// What the camera is to look toward.
    pub face: Vec2,
    pub far: bool,
    pub rescued: bool,
}

/// Why vitals were sent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum News {
    Changed,
    Rescue(RescueStep),
    Revived,
}

/// One beat of the fight. Spots are on the [`super::Field`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snapshot {
    pub time: Ticks,
    pub party: Vec<Figure>,
    pub wave: usize,
    pub enemies: Arc<Vec<Enemy>>,
    pub summons: Vec<Summon>,
    pub blows: Vec<Blow>,
}

/// Where a body was a beat ago, where it is, and the way it faces.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stride {
    pub from: Vec2,
    pub to: Vec2,
    pub facing: Vec2,
}

/// A member's body.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Figure {
    pub stride: Stride,
    pub in_play: bool,
    pub health: f64,
    /// When it went over the pit's edge.
    pub falling_since: Option<Ticks>,
    /// When it last struck or healed, and where.
    pub cast: Option<(Ticks, Vec2)>,
    /// The one that it wears, and the one before.
    pub outfits: [Option<Outfit>; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outfit {
    pub role_id: i64,
    pub color: Color,
}

/// An entity of a player's that has no outfit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Summon {
    pub id: u32,
    pub owner: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Enemy {
    pub stride: Stride,
    pub health: f32,
    /// Its place among the setup's breeds.
    pub enemy_kind: u8,
    /// In beats.
    pub since_strike: u8,
    pub since_death: u8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blow {
    /// The member who dealt it, if one did.
    pub source: Option<u8>,
    /// The party comes first, then every enemy of the match.
    pub target: u32,
    pub spot: Vec2,
    pub amount: f32,
    pub kind: HitKind,
}

impl MatchState {
    pub fn name(self) -> Text {
        [text!("Waiting"), text!("In progress"), text!("Post match")][self as usize].clone()
    }
}

impl Life {
    pub fn name(self) -> Text {
        [text!("Alive"), text!("Collapsing"), text!("Downed"), text!("Dead")][self as usize].clone()
    }
}

impl Countdown {
    pub fn left(self, now: Ticks) -> Ticks {
        match self {
            Self::Until(end) => (end - now).max(Ticks(0)),
            Self::Paused { left } => left,
        }
    }
}

impl Stride {
    pub fn standing(spot: Vec2, facing: Vec2) -> Self {
        Self { from: spot, to: spot, facing }
    }

    /// Turns part of the way toward a point, which takes a few beats.
    pub fn turn_toward(&mut self, point: Vec2) {
        let wanted = (point - self.to).normalize_or(self.facing);
        self.facing = (self.facing + wanted * 1.2).normalize_or(wanted);
    }
}

impl Enemy {
    pub fn is_alive(&self) -> bool {
        self.health > 0.0
    }
}
