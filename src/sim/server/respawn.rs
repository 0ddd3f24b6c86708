//! The respawn policies, and finding room for a body.

use glam::Vec2;

use super::{Due, Server};
use crate::scene::{Occupied, Respawn};
use crate::sim::{Countdown, EventKind, News, Outfit, RunSettings, Step, Stride};

pub enum Place {
    WhereTheyFell,
    FarAway,
    PlayerStart,
}

/// What becomes of a member whose health runs out.
pub trait Policy {
    /// Whether they go down, where they can be rescued, before they die.
    fn allows_rescue(&self) -> bool;
    fn dead_for_secs(&self, settings: &RunSettings) -> f64;
    fn returns_to(&self, settings: &RunSettings) -> Place;
}

struct DownThenRescue;
struct QuickRestart;

impl Policy for DownThenRescue {
    fn allows_rescue(&self) -> bool {
        true
    }

    fn dead_for_secs(&self, settings: &RunSettings) -> f64 {
        settings.life.revive_after
    }

    fn returns_to(&self, settings: &RunSettings) -> Place {
        if settings.life.revive_far { Place::FarAway } else { Place::WhereTheyFell }
    }
}

impl Policy for QuickRestart {
    fn allows_rescue(&self) -> bool {
        false
    }

    fn dead_for_secs(&self, settings: &RunSettings) -> f64 {
        settings.game.restart_secs()
    }

    fn returns_to(&self, _: &RunSettings) -> Place {
        Place::PlayerStart
    }
}

pub fn policy(settings: &RunSettings) -> &'static dyn Policy {
    match settings.game.respawn {
        Respawn::Rescue => &DownThenRescue,
        Respawn::Instant => &QuickRestart,
    }
}

impl Server {
    /// Gives the bots, or the players, their bodies: in two ranks before the player start.
    pub(super) fn begin_play(&mut self, bots: bool, step: &mut Step) {
        let setup = step.setup;
        for (who, participant) in
            setup.party.iter().enumerate().filter(|(_, participant)| participant.member.bot == bots)
        {
            let side = if who % 2 == 0 { 1.0 } else { -1.0 };
            let offset =
                Vec2::new(-260.0 - 70.0 * who as f32, side * 130.0 * who.div_ceil(2) as f32);
            let spot = self.free_spot_near(who, setup.field.safe_points()[0] + offset, step);
            let player = &mut self.players[who];
            (player.figure.in_play, player.figure.health) = (true, participant.member.max_health);
            (player.figure.stride, player.last_safe) = (Stride::standing(spot, Vec2::NEG_X), spot);
            let color = participant.member.live_outfit.unwrap_or(participant.member.outfit_color());
            player.figure.outfits =
                [Some(Outfit { role_id: participant.member.role_id, color }), None];
            step.emit(EventKind::BeginPlay { uid: participant.member.uid });
        }
    }

    pub(super) fn await_respawn(&mut self, who: usize, step: &Step) {
        let at = step.after(policy(&step.setup.settings).dead_for_secs(&step.setup.settings));
        self.deadlines.set(Due::Respawn(who), at);
        self.players[who].vitals.countdown = Some(Countdown::Until(at));
        self.tell(who, News::Changed);
    }

    pub(super) fn respawn(&mut self, who: usize, step: &mut Step) {
        let place = policy(&step.setup.settings).returns_to(&step.setup.settings);
        match self.spot_for(who, &place, step) {
            Ok(spot) => self.revive(who, spot, matches!(place, Place::FarAway), false, step),
            Err(other) => {
                step.emit(EventKind::SpawnFailed {
                    uid: step.uid(who),
                    blocked_by: step.uid(other),
                });
                self.await_respawn(who, step);
            }
        }
    }

    /// The error is whoever is in the way, which can happen only at the player start.
    pub(super) fn spot_for(&self, who: usize, place: &Place, step: &Step) -> Result<Vec2, usize> {
        let (field, here) = (&step.setup.field, self.players[who].figure.stride.to);
        let points = field.safe_points();
        Ok(match place {
            Place::WhereTheyFell if field.is_safe(here) => here,
            Place::WhereTheyFell => self.players[who].last_safe,
            Place::FarAway => {
                let furthest = points.into_iter().max_by_key(|point| point.distance(here) as i64);
                self.free_spot_near(who, furthest.unwrap_or(here), step)
            }
            Place::PlayerStart => match step.setup.settings.game.occupied {
                Occupied::Spawn => points[0],
                Occupied::Move => self.free_spot_near(who, points[0], step),
                Occupied::Fail => self.occupant(who, points[0], step).map_or(Ok(points[0]), Err)?,
            },
        })
    }

    fn occupant(&self, who: usize, spot: Vec2, step: &Step) -> Option<usize> {
        let radius = |who: usize| step.setup.party[who].body.radius as f32;
        (0..self.players.len()).find(|&other| {
            let player = &self.players[other];
            other != who
                && player.is_up()
                && player.figure.stride.to.distance(spot) < radius(who) + radius(other)
        })
    }

    /// Searches outward in rings. A party too large for the arena has to overlap.
    pub(super) fn free_spot_near(&self, who: usize, spot: Vec2, step: &Step) -> Vec2 {
        const RING_GAP: f32 = 20.0;
        let ways = [[-1, 0], [0, 1], [0, -1], [-1, 1], [-1, -1], [1, 0], [1, 1], [1, -1]]
            .map(|way| glam::IVec2::from(way).as_vec2().normalize());
        (0..60)
            .flat_map(|ring| ways.map(|way| spot + way * RING_GAP * ring as f32))
            .find(|&spot| {
                step.setup.field.is_safe(spot) && self.occupant(who, spot, step).is_none()
            })
            .unwrap_or(step.setup.field.keep_safe(spot))
    }
}
