//! Random parties, with the runtime's answers for them. `runtime/typescript/self_test.ts` reads these.

use curtaincall_runtime::data;
use curtaincall_runtime::photo::{BodyShape, Cast, PartyMember, Photo, Shot, Standing};
use glam::{DVec3, dvec2, dvec3};
use serde_json::{Value, json};

use super::dice::CaseDice;
use super::rounded;
use crate::scene::MAX_MEMBERS;
use crate::world::Bounds;

const PARTIES: usize = 500;
const MADE_UP_BODIES: usize = 24;

/// Each body and each party has one line.
pub fn text(photo: &Photo) -> String {
    let bodies: Vec<_> = (0..MADE_UP_BODIES).map(made_up_body).collect();
    let party = |case| party(photo, &bodies, CaseDice::for_case(MADE_UP_BODIES + case));
    format!(
        "{{\"version\":{},\"bodies\":[\n{}\n],\"parties\":[\n{}\n]}}\n",
        data::VERSION,
        lines(bodies.iter().map(|body| json!(body))),
        lines((0..PARTIES).filter_map(party)),
    )
}

fn lines(values: impl Iterator<Item = Value>) -> String {
    values.map(|value| value.to_string()).collect::<Vec<_>>().join(",\n")
}

/// Half of them have a weapon that widens their bounds.
fn made_up_body(case: usize) -> BodyShape {
    let mut dice = CaseDice::for_case(case);
    let capsule = BodyShape::capsule(dice.between(20.0, 90.0), dice.between(100.0, 300.0));
    let tip =
        dvec3(dice.between(-90.0, 90.0), dice.between(-150.0, 150.0), dice.between(0.0, 330.0));
    let bounds =
        if dice.chance(0.5) { capsule.bounds.union(Bounds::at(tip)) } else { capsule.bounds };
    BodyShape { bounds, has_own_bounds: bounds != capsule.bounds, ..capsule }
}

/// A random party on a random slope, which is steep enough for some ground rays to miss. There is
/// none if the runtime refuses it.
fn party(photo: &Photo, bodies: &[BodyShape], mut dice: CaseDice) -> Option<Value> {
    let base = dvec3(dice.between(-1e5, 1e5), dice.between(-1e5, 1e5), dice.between(-1e3, 1e3));
    let (yaw, screen) = (dice.between(-180.0, 180.0), dice.between(0.45, 3.6));
    let slope = dvec2(dice.between(-0.6, 0.6), dice.between(-0.6, 0.6));
    // The odd digits keep the ground off the very ends of a ray.
    let ground_at_zero = rounded((base.z - slope.dot(base.truncate())).round() + 0.123_456);
    let trace = |start: DVec3, length: f64| {
        let ground = ground_at_zero + slope.dot(start.truncate());
        (0.0..=length).contains(&(start.z - ground)).then_some(ground)
    };

    let count = 1 + dice.below(MAX_MEMBERS);
    let mvp = dice.below(count);
    let (members, written_members): (Vec<_>, Vec<_>) =
        (0..count).map(|index| member(&photo.data().cast, bodies, index == mvp, &mut dice)).unzip();
    let slots = photo.line_up(&members, base, yaw, trace).ok()?;
    let camera = photo.fit_camera(&members, &slots, yaw, screen).ok()?;

    let boxes: Vec<_> = (0..=dice.below(3)).map(|_| box_near(base, &mut dice)).collect();
    let mean_radius = dice.between(20.0, 90.0);
    let camera_for_boxes = photo.fit_camera_to_bounds(&boxes, mean_radius, yaw, screen).ok()?;

    let badge = |badge| {
        let placed =
            photo.place_badge(badge, &members, &slots, camera.pose_at(1.0), screen).ok()?;
        Some(
            placed
                .as_flattened()
                .iter()
                .flat_map(|corner| (corner * 1e3).to_array().map(rounded))
                .collect::<Vec<_>>(),
        )
    };
    let badges: Vec<_> = (0..photo.data().badges.len()).map(badge).collect::<Option<_>>()?;

    let point = |point: DVec3| point.to_array().map(rounded);
    let written_slot = |Standing { member, footing, yaw, pose }: Standing| {
        json!([member, point(footing.feet), rounded(yaw), footing.grounded, pose])
    };
    let written_camera = |shot @ Shot { pose, .. }: Shot| {
        json!([
            point(pose.location),
            pose.rotation.pitch,
            rounded(pose.rotation.yaw),
            pose.rotation.roll,
            point(shot.pose_at(1.0).location)
        ])
    };
    Some(json!({
        "base": point(base),
        "yaw": yaw,
        "screen": screen,
        "ground": [slope.x, slope.y, ground_at_zero],
        "members": written_members,
        "slots": slots.into_iter().map(written_slot).collect::<Value>(),
        "camera": written_camera(camera),
        "badges": badges,
        "boxes": boxes.iter().map(|it| json!([point(it.centre()), point(it.extent())])).collect::<Value>(),
        "mean_radius": mean_radius,
        "camera_for_boxes": written_camera(camera_for_boxes),
    }))
}

/// Their body is made up, or else that of a role, a body type or nobody in the cast.
fn member<'a>(
    cast: &Cast,
    bodies: &'a [BodyShape],
    is_mvp: bool,
    dice: &mut CaseDice,
) -> (PartyMember<'a>, Value) {
    let body_type = any_id(cast.body_types.iter().map(|it| it.body_type), dice);
    let role_id = any_id(cast.roles.iter().map(|it| it.role_id), dice);
    let body = dice.chance(0.6).then(|| dice.below(bodies.len()));
    let member = PartyMember { body_type, role_id, is_mvp, body: body.map(|index| &bodies[index]) };
    (member, json!([body_type, role_id, is_mvp, body]))
}

fn any_id(listed: impl Iterator<Item = i64>, dice: &mut CaseDice) -> i64 {
    let ids: Vec<_> = listed.chain(0..3).collect();
    ids[dice.below(ids.len())]
}

fn box_near(base: DVec3, dice: &mut CaseDice) -> Bounds {
    let mut point = |low, high| DVec3::from_array([(); 3].map(|()| dice.between(low, high)));
    let min = base + point(-400.0, 200.0);
    Bounds { min, max: min + point(0.0, 300.0) }
}
