//! The settlement's characters.

use super::Character;
use crate::base::color::Color;
use crate::sim::{Phase, Place, RunAtTime};

/// How long a like's light and text last.
pub const LIKE_SECS: f64 = 1.4;
const UNDRESSED: Color = Color::hex(0x8a8a8a);

pub fn characters(show: &RunAtTime) -> Vec<Character> {
    let (settlement, setup) = (&show.sim.client.settlement, show.setup());
    let is_photo = settlement.phase == Some(Phase::Photo);
    let is_close_up = matches!(settlement.phase, Some(Phase::Prepare | Phase::CloseUp));
    let actor =
        settlement.holds.sequence.filter(|sequence| sequence.started.is_some() && !is_photo);
    let actor = actor.map(|sequence| (sequence.who, Place::Marker(0), sequence.outfit));
    let stand_ins = settlement.holds.stand_ins.iter().filter(|stand_in| stand_in.is_shown);
    let character = |(who, place, outfit): (usize, Place, Option<Color>)| {
        let (feet, yaw) = match place {
            Place::Marker(marker) => {
                (setup.stage.markers[marker].feet, setup.stage.markers[marker].yaw)
            }
            Place::Slot => (setup.slot_of(who).feet, setup.slot_of(who).yaw),
        };
        let liked = settlement.fresh_likes.iter().rfind(|&&(_, _, to)| to == who && is_photo);
        let flow = liked
            .map(|&(since, _, _)| (show.now - since).secs() / LIKE_SECS)
            .filter(|share| *share < 1.0);
        Character {
            is_outlined: is_close_up,
            flow: flow.map(|share| share as f32),
            ..Character::standing(&setup.party[who].body, feet, yaw, outfit.unwrap_or(UNDRESSED))
        }
    };
    stand_ins.map(|it| (it.who, it.place, it.outfit)).chain(actor).map(character).collect()
}
