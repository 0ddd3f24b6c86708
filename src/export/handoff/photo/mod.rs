//! The photo's data for the runtime, and the runtime's answers for the self-test of `photo.ts`.

mod answers;
mod dice;

use curtaincall_runtime::data;
use curtaincall_runtime::photo::{
    BodyShape, Cast, CastBodyType, CastMember, ClipStart, Photo, PhotoData,
};
use glam::DVec3;

use crate::base::language::ToText;
use crate::base::rounding::to_decimals;
use crate::export::handoff::Handoff;
use crate::scene::{BodyType, CastRole};
use crate::world::{Action, Body, Bounds, LoadedScene, Repertoire};

pub fn add_answers(handoff: &mut Handoff, scene: &LoadedScene) {
    // The answers come from the file's own text, as a game's will.
    match Photo::load(data_text(scene).as_bytes()) {
        Ok(photo) => handoff.add("proof/photo_answers.json", answers::text(&photo)),
        Err(error) => handoff.faults.push(error.0.to_text()),
    }
}

/// Only what the game loads. It is quick enough to follow every edit.
pub fn add_data(handoff: &mut Handoff, scene: &LoadedScene) {
    handoff.add("data/photo.json", data_text(scene));
}

fn data_text(scene: &LoadedScene) -> String {
    let formation = &scene.formation;
    let shapes_of = |body: Body| body.repertoire(formation.twin_offset).map(shape_of);
    let of_type = |it: &BodyType| {
        let Repertoire { usual, others } = shapes_of(scene.body(it.id));
        CastBodyType { body_type: it.id, body: usual, poses: others }
    };
    let of_role = |it: &CastRole| {
        let Repertoire { usual, others } = shapes_of(scene.body_of_role(it.role_id));
        CastMember { role_id: it.role_id, body: usual, poses: others }
    };
    data::write(&PhotoData {
        formation: formation.into(),
        camera: (&scene.camera).into(),
        panel_height: scene.settlement.panel_height,
        badges: scene.badges.iter().map(Into::into).collect(),
        cast: Cast {
            default_body: shape_of(&Body::capsule(
                formation.default_radius,
                formation.default_height,
            )),
            body_types: scene.body_types.iter().map(of_type).collect(),
            roles: scene.cast.iter().map(of_role).collect(),
        },
    })
}

fn shape_of(body: &Body) -> BodyShape {
    let point = |point: DVec3| point.map(rounded);
    BodyShape {
        radius: body.radius,
        height: rounded(body.height),
        bounds: Bounds { min: point(body.bounds.min), max: point(body.bounds.max) },
        has_own_bounds: body.has_own_bounds,
        hull: body.hull().map(point).collect(),
        clip: clip_of(body),
    }
}

fn clip_of(body: &Body) -> Option<ClipStart> {
    let start = body.playing(Action::Photo, 0.0);
    let name = body.figure()?.clips[start.clip?].name.clone().try_into().ok()?;
    Some(ClipStart { name, secs: rounded(start.secs) })
}

/// Six decimals keep a file short.
fn rounded(length: f64) -> f64 {
    to_decimals(length, 6)
}
