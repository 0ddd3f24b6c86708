//! The characters of the settlement: the members' stand-ins, and the MVP of the close-up.

use super::timing::LIKE_SECS;
use super::{Character, DepthOfField, colors};
use crate::base::color::Color;
use crate::sim::{Phase, Place, RunAtTime};
use crate::world::{Action, View};

pub fn characters(run: &RunAtTime) -> Vec<Character> {
    let settlement = &run.sim.client.settlement;
    let mut characters = Vec::new();
    for stand_in in settlement.holds.stand_ins.iter().filter(|stand_in| stand_in.is_shown) {
        characters.push(
            character(run, stand_in.who, stand_in.place, stand_in.outfit)
                .playing(Action::Photo, run.photo_secs()),
        );
    }
    // The close-up brings a copy of the MVP of its own.
    if let Some(close_up) = settlement.holds.sequence
        && let Some(started) = close_up.started
        && settlement.phase != Some(Phase::Photo)
    {
        let mvp = character(run, close_up.who, Place::MVP_MARKER, close_up.outfit);
        characters.push(mvp.playing(Action::CloseUp, (run.now - started).secs()));
    }
    characters
}

/// What is sharp on the player's screen.
pub fn depth_of_field(run: &RunAtTime, view: &View) -> Option<DepthOfField> {
    let (settings, shown) = (&run.setup().stage.site.presentation.depth_of_field, characters(run));
    match run.sim.client.settlement.phase? {
        Phase::CloseUp => DepthOfField::of_close_up(settings, view, shown.last()?),
        Phase::Photo => {
            let stage = run.photo_stage();
            let mvp = shown.iter().position(|it| {
                stage.slots.get(stage.mvp_slot).is_some_and(|slot| slot.feet == it.feet)
            });
            DepthOfField::of_photo(settings, view, &shown, mvp.unwrap_or(0))
        }
        _ => None,
    }
}

fn character(run: &RunAtTime, who: usize, place: Place, outfit: Option<Color>) -> Character {
    let setup = run.setup();
    let (body, feet, yaw) = match place {
        Place::Marker(index) => (
            &setup.party[who].body,
            setup.stage.markers[index].feet,
            setup.stage.markers[index].yaw,
        ),
        Place::Slot => (&run.slot_of(who).body, run.slot_of(who).feet, run.slot_of(who).yaw),
    };
    let phase = run.sim.client.settlement.phase;
    let outfit = outfit.unwrap_or(colors::UNDRESSED);
    Character {
        toon: setup.stage.site.presentation.toon_of(setup.party[who].member.role_id),
        is_outlined: matches!(phase, Some(Phase::Prepare | Phase::CloseUp)),
        flow: if phase == Some(Phase::Photo) { like_progress(run, who) } else { None },
        ..Character::standing(body, feet, yaw, outfit)
    }
}

/// How far a member's latest like has played, from 0 to 1, if it is still playing.
fn like_progress(run: &RunAtTime, who: usize) -> Option<f32> {
    let likes = &run.sim.client.settlement.received_likes;
    let like = likes.iter().rfind(|like| like.to == who)?;
    let progress = (run.now - like.time).secs() / LIKE_SECS;
    (progress < 1.0).then_some(progress as f32)
}
