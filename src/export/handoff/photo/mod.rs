//! The values and the answers for `photo.h` and `photo.ts`.

mod dice;
mod literals;

use glam::{DVec3, dvec2, dvec3};
use serde_json::{Map, Value, json};

use crate::export::handoff::Handoff;
use crate::formats::unreal::float;
use crate::scene::{MAX_MEMBERS, Member, Section};
use crate::world::{Body, Bounds, Ground, LoadedScene, PhotoRig, Site, Stage, ranked};
use dice::{CASE_COUNT, CaseDice};
use literals::{AnswerSheet, GENERATED, cpp_header};

const MADE_UP_BODIES: usize = 24;

pub fn add_to(handoff: &mut Handoff, scene: &LoadedScene) {
    let values = values(scene);
    let header = cpp_header("photo.h", "PhotoSettings", "photo_settings", &values);
    handoff.add("code/photo_values.h", header);
    handoff.add(
        "code/photo_values.ts",
        format!("{GENERATED}\nimport {{ PhotoSettings }} from \"./photo\";\n\nexport const photoSettings: PhotoSettings = {values:#};\n"),
    );
    let answers = answers(scene);
    handoff.add("code/photo_answers.txt", answers.joined_by(" "));
    let list = answers.joined_by(", ");
    let module = format!("{GENERATED}\nexport const photoAnswers: number[] = [\n{list}];\n");
    handoff.add("code/photo_answers.ts", module);
}

/// The settings of a section, less some.
fn fields_of(section: &dyn Section, left_out: &[&str]) -> Map<String, Value> {
    let keys =
        section.settings().iter().map(|setting| setting.key).filter(|key| !left_out.contains(key));
    keys.map(|key| (key.into(), section.get(key).to_json())).collect()
}

fn values(scene: &LoadedScene) -> Value {
    // The game supplies the site and the bodies.
    let mut formation = fields_of(&scene.formation, &["default_radius", "default_height"]);
    let places = scene.formation.places.iter().map(|place| fields_of(place, &[]));
    formation.insert("places".into(), places.collect());
    let settings = &scene.camera;
    let mut camera = fields_of(settings, &[]);
    camera["frame"] = settings.frame.into_iter().flatten().collect();
    camera["aspect"] = settings.aspect.aspect().into();
    camera["screens"] = settings.screens.iter().map(|screen| screen.aspect()).collect();
    camera.insert("panel_height".into(), scene.settlement.panel_height.into());

    let point = |point: DVec3| point.to_array().map(float);
    let cast = cast_of(scene).into_iter().map(|(body_type, role_id, body)| {
        let body = json!({
            "radius": body.radius,
            "height": float(body.height),
            "bounds_min": point(body.bounds.min),
            "bounds_max": point(body.bounds.max),
            "has_own_bounds": body.has_own_bounds,
            "hull": body.hull().map(point).collect::<Vec<_>>(),
        });
        json!({ "body_type": body_type, "role_id": role_id, "is_mvp": false, "body": body })
    });
    json!({ "formation": formation, "camera": camera, "cast": cast.collect::<Value>() })
}

/// Each body, after its type and its role.
fn cast_of(scene: &LoadedScene) -> Vec<(i64, i64, Body)> {
    let types = scene.body_types.iter().map(|it| (it.id, 0, scene.body(it.id)));
    let roles = scene.cast.iter().map(|it| {
        (scene.body_type_of_role(it.role_id), it.role_id, scene.body_of_role(it.role_id))
    });
    types.chain(roles).collect()
}

/// `check_photos` in `self_test.cpp` reads these.
fn answers(scene: &LoadedScene) -> AnswerSheet {
    let own_bodies = cast_of(scene).into_iter().map(|(.., body)| body);
    let bodies: Vec<_> = own_bodies.chain((0..MADE_UP_BODIES).map(made_up_body)).collect();
    let mut sheet = AnswerSheet::default();
    sheet.new_line().numbers([bodies.len()]);
    for body in &bodies {
        let Bounds { min, max } = body.bounds;
        sheet
            .new_line()
            .numbers([body.radius, body.height])
            .numbers(min.to_array())
            .numbers(max.to_array());
        sheet
            .numbers([usize::from(body.has_own_bounds), body.hull().count()])
            .numbers(body.hull().flat_map(|corner| corner.to_array()));
    }
    sheet.new_line().numbers([CASE_COUNT]);
    for case in 0..CASE_COUNT {
        add_party(sheet.new_line(), scene, &bodies, CaseDice::for_case(MADE_UP_BODIES + case));
    }
    sheet
}

/// Half of them have a weapon that widens their bounds.
fn made_up_body(case: usize) -> Body {
    let mut dice = CaseDice::for_case(case);
    let capsule = Body::capsule(dice.between(20.0, 90.0), dice.between(100.0, 300.0));
    let tip =
        dvec3(dice.between(-90.0, 90.0), dice.between(-150.0, 150.0), dice.between(0.0, 330.0));
    let bounds =
        if dice.chance(0.5) { capsule.bounds.union(Bounds::at(tip)) } else { capsule.bounds };
    Body { bounds, has_own_bounds: bounds != capsule.bounds, ..capsule }
}

/// A random party on a random slope, which is steep enough for some ground rays to miss.
fn add_party(sheet: &mut AnswerSheet, scene: &LoadedScene, bodies: &[Body], mut dice: CaseDice) {
    let origin = dvec3(dice.between(-1e5, 1e5), dice.between(-1e5, 1e5), dice.between(-1e3, 1e3));
    let yaw = dice.between(-180.0, 180.0);
    let formation = &scene.formation;
    let screen = dice.between(0.45, 3.6);
    let slope = dvec2(dice.between(-0.6, 0.6), dice.between(-0.6, 0.6));
    let z = (origin.z - slope.dot(origin.truncate())).round() + 0.123_456;
    sheet.numbers(origin.to_array()).numbers([yaw, screen, slope.x, slope.y, z]);

    let count = 1 + dice.below(MAX_MEMBERS);
    let mvp = dice.below(count);
    sheet.numbers([count]);
    let mut members = Vec::new();
    let mut body_indices = Vec::new();
    for uid in 0..count {
        let [body_type, role_id, body] = [4, 4, bodies.len()].map(|choices| dice.below(choices));
        sheet.numbers([body_type, role_id, usize::from(uid == mvp), body]);
        members.push(Member {
            uid: uid as i64,
            body_type: body_type as i64,
            role_id: role_id as i64,
            ..Member::default()
        });
        body_indices.push(body);
    }

    let party = ranked(&members, formation, Some(mvp as i64)).into_iter();
    let party =
        party.map(|member| (member.clone(), bodies[body_indices[member.uid as usize]].clone()));
    let site = Site::new(origin, yaw, formation, Ground::Plane { z, slope }, Default::default());
    let rig = PhotoRig::new(&scene.camera, scene.settlement.panel_height, site.yaw);
    let stage = Stage::of_party(party, formation, site, rig);
    for slot in &stage.slots {
        sheet.numbers([slot.member.uid]).rounded(slot.feet.to_array()).rounded([slot.yaw]);
    }
    sheet.rounded(stage.shot_on(screen).pose.location.to_array());
}
