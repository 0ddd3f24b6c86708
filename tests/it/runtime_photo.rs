//! The photo as a game gets it: its data, the runtime's interface, the headers and the TypeScript port.
//! The C functions are called in `runtime/tests`, because this package forbids `unsafe`.

use std::mem::offset_of;
use std::process::Command;

use curtaincall::internals::base::progress::Progress;
use curtaincall::internals::project::{FileNeeds, Project};
use curtaincall::internals::world::{Bounds, LoadedScene, Stage, View};
use curtaincall_runtime::c::photo::{
    CcPhotoBody, CcPhotoBox, CcPhotoCamera, CcPhotoMember, CcPhotoSite, CcPhotoSlot,
};
use curtaincall_runtime::data;
use curtaincall_runtime::photo::{
    BodyShape, FitMethod, HandPlace, KeptAngle, Layout, MAX_BOXES, MAX_MEMBERS, PartyMember, Photo,
    PhotoData, Standing,
};
use glam::{DVec3, dvec3};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use crate::handoff::export;
use crate::support::{Folder, Ran, assert_mentions, assert_near, in_project, seeded};

const FROZEN: &str = "tests/fixtures/data-1/photo.json";
const BUILD: &str =
    "tsc --strict --target es2020 --module commonjs --outDir built runtime/typescript/self_test.ts";
const SELF_TEST: &str = "node built/self_test.js";

fn run_in(folder: &Folder, line: &str) -> Ran {
    let mut words = line.split_whitespace();
    let ran =
        Ran::from(Command::new(words.next().unwrap()).args(words).current_dir(folder.path("out")));
    Ran { stderr: ran.stderr + &ran.stdout, ..ran }
}

/// Exports a party of six with these settings. The runtime must agree with the previewer's stage, and
/// the TypeScript with the runtime.
#[track_caller]
fn assert_all_agree(folder: &Folder, settings: &str) {
    let party = "format = 1
        check.party_size = [1, 2]
        hits.duration = 3
        body_type = [{ id = 1 }, { id = 2, radius = 71.5, height = 240 }]
        member = [
        { uid = 1, role_id = 7, body_type = 1 }, { uid = 2, role_id = 3, body_type = 2 }, { uid = 3, role_id = 2, body_type = 2 },
        { uid = 4, role_id = 4 }, { uid = 5, role_id = 7, body_type = 1 }, { uid = 6, role_id = 1, body_type = 1 }]
        settlement.mvp = 2
        ground.slope = [0.2, -0.1]";
    export(folder, &format!("{party}\n{settings}"));

    let photo = Photo::load(folder.read("out/data/photo.json").as_bytes()).unwrap();
    let mut project =
        Project::open(Some(&folder.path("scene.toml")), &[], FileNeeds::Everything).unwrap();
    project.load_files(|file| file.load(&Progress::default())).unwrap();
    assert_agrees_with_stage(&photo, &project.preview().scene);
    run_in(folder, BUILD).expect(0);
    assert_mentions(run_in(folder, SELF_TEST).expect(0).stdout, &["500 parties agree"]);
}

#[track_caller]
fn assert_agrees_with_stage(photo: &Photo, scene: &LoadedScene) {
    let stage = Stage::new(scene);
    let site = &stage.site;
    let members = scene.members.iter().map(|member| PartyMember {
        body_type: member.body_type,
        role_id: member.role_id,
        is_mvp: Some(member.uid) == scene.assumed_mvp(),
        body: None,
    });
    let members: Vec<_> = members.collect();
    let trace =
        |start: DVec3, length: f64| Some(start.z - site.ground.cast(start, DVec3::NEG_Z, length)?);
    let slots = photo.line_up(&members, site.origin, site.yaw, trace).unwrap();
    assert_eq!(slots.len(), 6);
    for (slot, staged) in slots.iter().zip(&stage.slots) {
        assert_eq!(scene.members[slot.member].uid, staged.member.uid);
        assert_near(slot.footing.feet, staged.feet);
        assert!((slot.yaw - staged.yaw).abs() < 1e-4, "{} {}", slot.yaw, staged.yaw);
    }
    for screen in [0.5, 16.0 / 9.0, 3.5] {
        let pose = photo.fit_camera(&members, &slots, site.yaw, screen).unwrap().pose;
        assert_near(pose.location, stage.shot_on(screen).pose.location);
        assert_eq!(pose.rotation, stage.shot.pose.rotation);
    }
}

#[test]
fn the_games_own_settings_agree_and_a_wrong_answer_is_noticed() {
    let folder = Folder::new();
    assert_all_agree(&folder, "");
    let exported = folder.read("out/data/photo.json");
    for (from, to, complaint) in [
        ("\"space\": 20.0", "\"space\": 20.1", "a member's place"),
        ("\"aim_height\": 0.0", "\"aim_height\": 0.1", "the camera is"),
        ("\"version\": 2", "\"version\": 3", "it has version 3"),
        ("\"cast\"", "\"crew\"", "it has no cast"),
    ] {
        folder.write("out/data/photo.json", exported.replacen(from, to, 1));
        assert_mentions(run_in(&folder, SELF_TEST).expect(1).stderr, &[complaint]);
    }
}

#[test]
fn a_v_of_models_agrees() {
    let folder = Folder::new();
    folder.write("hero.glb", crate::adventurer::adventurer(6).to_glb());
    assert_all_agree(
        &folder,
        "formation = { shape = 'v', order = 'mvp_first', mvp_step = 60, turn_in = 0.7 }
         camera = { fit = 'adaptive', pitch = -12, axis = 'major_axis' }
         cast = [{ role_id = 7, model = 'hero.glb', pose = 'Cheer', scale = 1.2 }]",
    );
    let photo = Photo::load(folder.read("out/data/photo.json").as_bytes()).unwrap();
    assert!(photo.data().cast.poses_of(1, 7).usual.hull.len() > 8);
}

#[test]
fn an_arc_with_wings_between_black_bars_agrees() {
    assert_all_agree(
        &Folder::new(),
        "formation = { shape = 'arc', arc_radius = 300, arc_wraps = 'away', turn_in = 0.4 }
         camera = { fit = 'adaptive', axis = 'constrained', frame = [0.05, 0.2, 0.7, 0.8] }
         cast = [{ role_id = 3, bounds = [90, 400, 280] }]",
    );
}

#[test]
fn a_turned_and_rolled_camera_at_a_given_height_agrees() {
    assert_all_agree(
        &Folder::new(),
        "camera = { fit = 'adaptive', pitch = 4, yaw = 25, roll = -8, height = 45 }\nformation.turn_in = 0.5",
    );
}

#[test]
fn two_rows_agree() {
    assert_all_agree(
        &Folder::new(),
        "formation = { shape = 'two_rows', two_rows_from = 3 }
         camera = { fit = 'exact', axis = 'maintain_y', pitch = 6 }",
    );
}

#[test]
fn places_by_hand_and_distance_limits_agree() {
    assert_all_agree(
        &Folder::new(),
        "formation = { shape = 'custom', place = [{ party_size = 6, slot = 1, at = [40, 90], turn = 25 }] }
         camera = { margin = 2, headroom = 30, aim_height = -20, pitch = -8, min_distance = 500, max_distance = 1100 }",
    );
}

#[test]
fn poses_by_standing_risers_a_move_and_badges_agree() {
    let folder = Folder::new();
    folder.write("hero.glb", crate::adventurer::adventurer(6).to_glb());
    assert_all_agree(
        &folder,
        "formation = { shape = 'two_rows', two_rows_from = 3, order = 'mvp_first', row_depth = 40, rise = 0.3, mvp_rise = 25, twin_offset = 0.3 }
        badge = [{}, { at = 'feet' }, { at = 'bottom', size = [300, 200] }]
        cast = [{ role_id = 7, model = 'hero.glb', pose = 'Cheer', poses = { mvp = 'Attack', front = 'Idle', end = 'Run' } }]
        [camera]
        fit = 'adaptive'
        push = 0.2
        drift = -0.1
        safe_area = [{ screen = '16:9', edges = [0.2, 0.1, 0.9, 0.95] }]",
    );
}

#[test]
fn places_that_carry_over_and_a_move_under_the_games_formula_agree() {
    assert_all_agree(
        &Folder::new(),
        "camera = { push = 0.3, drift = 0.2 }
        [formation]
        shape = 'custom'
        carry_over = true
        place = [
            { party_size = 3, slot = 0, at = [-120, 90], up = 40, turn = 20 },
            { party_size = 3, slot = 1, at = [0, 0] },
            { party_size = 3, slot = 2, at = [120, 90], up = 40, turn = -20 }]",
    );
}

fn frozen_text() -> String {
    std::fs::read_to_string(in_project(FROZEN)).unwrap()
}

fn frozen_with(change: impl FnOnce(&mut PhotoData)) -> Photo {
    let mut data = Photo::load(frozen_text().as_bytes()).unwrap().data().clone();
    change(&mut data);
    Photo::load(data::write(&data).as_bytes()).unwrap()
}

/// One has their body type's body, one their role's and one the default.
fn trio() -> [PartyMember<'static>; 3] {
    [(1, 0, false), (2, 7, true), (9, 0, false)].map(|(body_type, role_id, is_mvp)| PartyMember {
        body_type,
        role_id,
        is_mvp,
        body: None,
    })
}

fn flat(_: DVec3, _: f64) -> Option<f64> {
    Some(0.0)
}

#[test]
fn data_of_version_1_keeps_its_meaning() {
    let photo = Photo::load(frozen_text().as_bytes()).unwrap();
    let slots = photo.line_up(&trio(), DVec3::ZERO, 0.0, flat).unwrap();
    assert_eq!(slots.iter().map(|slot| slot.member).collect::<Vec<_>>(), [0, 1, 2]);
    for (slot, feet) in
        slots.iter().zip([[-55.0, -110.0, 10.0], [25.0, -10.0, 10.0], [-55.0, 110.0, 10.0]])
    {
        assert_near(slot.footing.feet, feet);
    }
    // The party's box is 220 high around (-15, 10, 120), and the FOV is 90 degrees.
    let pose = photo.fit_camera(&trio(), &slots, 0.0, 2.0).unwrap().pose;
    assert_near(pose.location, [-15.0 + 110.0 * 16.0 / 9.0, 10.0, 120.0]);

    let PhotoData { formation, camera, panel_height, cast, .. } = photo.data();
    assert_eq!(
        formation.places,
        [HandPlace { party_size: 2, slot: 1, at: [40.0, 90.0], up: 0.0, turn: 25.0 }]
    );
    assert_eq!((camera.frame, camera.axis), (Some([0.1, 0.2, 0.9, 0.7]), KeptAngle::MaintainX));
    assert_eq!(*panel_height, 0.25);
    assert!(cast.poses_of(2, 7).usual.has_own_bounds);
    assert!(cast.poses_of(1, 8).usual.hull.len() > 8);
}

#[test]
fn every_fit_frames_actors_bounds() {
    let boxes = [
        Bounds { min: dvec3(950.0, -260.0, 0.0), max: dvec3(1040.0, -100.0, 170.0) },
        Bounds { min: dvec3(880.0, 20.0, 30.0), max: dvec3(1100.0, 300.0, 290.0) },
    ];
    let whole = boxes[0].union(boxes[1]);
    for boxes in [&boxes[..], &[whole]] {
        let shot = frozen_with(|_| ()).fit_camera_to_bounds(boxes, 45.0, 0.0, 1.0).unwrap();
        // Half the width is 280, and the margin is one radius.
        assert_near(shot.pose.location, whole.centre() + DVec3::X * 325.0);

        // With one listed screen, the exact fit fills its safe area.
        let safe_area = [[-0.9, -0.9], [0.9, 0.9]];
        for (fit, frame) in
            [(FitMethod::Exact, safe_area), (FitMethod::Adaptive, [[-0.8, -0.4], [0.8, 0.6]])]
        {
            let photo = frozen_with(|data| {
                (data.camera.fit, data.camera.pitch, data.camera.screens) = (fit, -10.0, vec![1.5]);
            });
            let pose = photo.fit_camera_to_bounds(boxes, 0.0, 35.0, 1.5).unwrap().pose;
            let view = View { pose, tangents: photo.data().camera.tangents_on(1.5) };
            let spots = boxes.iter().flat_map(Bounds::corners).map(|it| view.project(it).unwrap());
            let seen = Bounds::around(spots.map(|spot| spot.extend(0.0)));
            let room = [0, 1]
                .map(|axis| [seen.min[axis] - frame[0][axis], frame[1][axis] - seen.max[axis]]);
            assert!(
                room.as_flattened().iter().all(|&side| side > -1e-9),
                "{fit:?} crops: {room:?}"
            );
            assert!(
                room.iter().any(|sides| sides[0] + sides[1] < 1e-9),
                "{fit:?} is loose: {room:?}"
            );
        }
    }
}

#[test]
fn a_bad_value_in_the_data_is_named() {
    for (pointer, value, complaint) in [
        ("/version", json!(3), "it has version 3"),
        ("/formation/shape", json!("ring"), "unknown variant `ring`"),
        (
            "/formation/two_rows_from",
            json!(0),
            "formation.two_rows_from is 0, and must be from 2 to 8",
        ),
        ("/formation/places/0/slot", json!(2), "formation.places[0].slot is 2"),
        ("/camera/fov", json!(180), "camera.fov is 180"),
        ("/camera/frame/2", json!(0.1), "camera.frame's shorter side is 0"),
        ("/camera/min_distance", json!(3000), "camera.min_distance is 3000"),
        ("/camera/screens", json!([]), "camera.screens is empty"),
        ("/cast/body_types/1/body/radius", json!(-1), "cast.body_types[1].body.radius is -1"),
        ("/cast/roles/1/role_id", json!(7), "cast.roles[1].role_id is repeated"),
    ] {
        let mut data: Value = serde_json::from_str(&frozen_text()).unwrap();
        *data.pointer_mut(pointer).unwrap() = value;
        let error = Photo::load(data.to_string().as_bytes()).unwrap_err();
        assert_mentions(error, &["photo.json", complaint]);
    }
}

#[test]
fn a_bad_argument_is_named() {
    let photo = frozen_with(|_| ());
    let refusal =
        |members: &[PartyMember], base: DVec3| photo.line_up(members, base, 0.0, flat).unwrap_err();
    let [plain, mvp, _] = trio();
    assert_mentions(refusal(&[plain; 9], DVec3::ZERO), &["members is 9", "to 8"]);
    assert_mentions(refusal(&[mvp; 2], DVec3::ZERO), &["MVPs is 2"]);
    assert_mentions(refusal(&[plain], DVec3::NAN), &["base is NaN"]);
    let thin = BodyShape::capsule(0.0, 100.0);
    assert_mentions(
        refusal(&[plain, PartyMember { body: Some(&thin), ..plain }], DVec3::ZERO),
        &["members[1].body.radius is 0"],
    );
    let lost = photo.line_up(&[plain], DVec3::ZERO, 0.0, |_, _| Some(f64::INFINITY));
    assert_mentions(lost.unwrap_err(), &["traced height is inf"]);
    assert_eq!(photo.line_up(&[], DVec3::ZERO, 0.0, flat), Ok(Vec::new()));

    let slots = photo.line_up(&[plain], DVec3::ZERO, 0.0, flat).unwrap();
    let refusal =
        |slots: &[Standing], screen| photo.fit_camera(&[plain], slots, 0.0, screen).unwrap_err();
    assert_mentions(refusal(&slots, 0.0), &["screen_aspect is 0"]);
    assert_mentions(refusal(&[], 1.0), &["slots is 0"]);
    assert_mentions(refusal(&[Standing { member: 1, ..slots[0] }], 1.0), &["slots[0].member is 1"]);
    let refusal = |boxes: &[Bounds]| photo.fit_camera_to_bounds(boxes, 40.0, 0.0, 1.0).unwrap_err();
    assert_mentions(refusal(&[]), &["boxes is 0"]);
    assert_mentions(
        refusal(&[Bounds { min: DVec3::ONE, max: DVec3::ZERO }]),
        &["boxes[0]", "negative"],
    );
}

/// Where each part of some data is, but for a hull's many corners.
fn pointers_in(value: &Value, at: &str) -> Vec<String> {
    let inner: Vec<_> = match value {
        Value::Object(fields) => fields.iter().map(|(key, it)| (key.clone(), it)).collect(),
        Value::Array(items) => {
            items.iter().take(4).enumerate().map(|(index, it)| (index.to_string(), it)).collect()
        }
        _ => Vec::new(),
    };
    let below = inner.into_iter().flat_map(|(key, it)| pointers_in(it, &format!("{at}/{key}")));
    below.chain([at.into()]).collect()
}

fn odd_values() -> Vec<Value> {
    let numbers = [0.0, 1e-300, 1e-9, 0.01, 0.5, 1.0, -1.0, -60.0, 90.0, 1e12, -1e12, 1e308];
    let others =
        [json!(0), json!(1), json!(8), json!(u64::MAX), json!(null), json!([]), json!("legacy_y")];
    numbers.map(Value::from).into_iter().chain(others).collect()
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn mutated_data_is_refused_or_gives_finite_answers(
        shape in select(vec![Layout::Row, Layout::V, Layout::Arc, Layout::TwoRows, Layout::Custom]),
        fit in select(vec![FitMethod::Game, FitMethod::Exact, FitMethod::Adaptive]),
        changes in prop::collection::vec((any::<Index>(), select(odd_values())), 1..3),
        damage in prop::option::weighted(0.15, any::<(Index, u8)>()),
        count in 1..=MAX_MEMBERS,
    ) {
        let mut data: Value = serde_json::from_str(&frozen_text()).unwrap();
        (data["formation"]["shape"], data["camera"]["fit"]) = (json!(shape), json!(fit));
        data["formation"]["turn_in"] = json!(0.5);
        for (place, value) in changes {
            let pointers = pointers_in(&data, "");
            *data.pointer_mut(place.get::<String>(&pointers)).unwrap() = value;
        }
        let mut bytes = data.to_string().into_bytes();
        if let Some((place, byte)) = damage {
            *place.get_mut(&mut bytes) = byte;
        }
        let Ok(photo) = Photo::load(&bytes) else { return Ok(()) };

        let shot = photo.fit_camera_to_bounds(&[Bounds::at(DVec3::ONE)], 40.0, 10.0, 1.5).unwrap();
        prop_assert!(shot.pose.location.is_finite());
        let member = |index: i64| PartyMember { body_type: index % 3, role_id: index + 4, is_mvp: index == 1, body: None };
        let members: Vec<_> = (0..count as i64).map(member).collect();
        if let Ok(slots) = photo.line_up(&members, DVec3::ZERO, 10.0, flat) {
            prop_assert!(slots.iter().all(|slot| slot.footing.feet.is_finite() && slot.yaw.is_finite()));
            let shot = photo.fit_camera(&members, &slots, 10.0, 1.5);
            prop_assert!(shot.map_or(true, |shot| shot.pose.location.is_finite()));
        }
    }
}

/// C expressions that hold if a struct has the size and the offsets that it has in Rust.
macro_rules! same_layout {
    ($($name:ident { $($field:ident)* })*) => {
        [$(
            format!("sizeof({}) == {}", stringify!($name), size_of::<$name>()),
            $(format!("offsetof({}, {}) == {}", stringify!($name), stringify!($field), offset_of!($name, $field)),)*
        )*]
    };
}

const USE_OF_THE_WRAPPER: &str = r#"
#include "curtaincall_photo.hpp"
bool take_photo(const char* json, size_t size, CcPhotoCamera& camera) {
    curtaincall::Photo photo;
    const CcPhotoMember members[] = {{1, 7, 1, nullptr}};
    const CcPhotoBox box{{0, 0, 90}, {40, 40, 90}};
    CcPhotoSlot slots[CC_PHOTO_MAX_MEMBERS];
    const auto trace = [](const double* start, double length, double& height) { height = 0; return start[2] <= length; };
    return photo.load(json, size) == CC_OK && photo.is_loaded()
        && photo.line_up(members, 1, {0, 0, 0}, 90, trace, slots) == CC_OK
        && photo.fit_camera(members, slots, 1, 90, 1.5, camera) == CC_OK
        && photo.fit_camera_to_bounds(&box, 1, 40, 90, 1.5, camera) == CC_OK;
}
"#;

#[test]
fn the_headers_compile_and_lay_their_structs_out_as_rust_does() {
    let layouts = same_layout! {
        CcPhotoBox { centre extent }
        CcPhotoBody { radius height bounds hull hull_count }
        CcPhotoMember { body_type role_id is_mvp body }
        CcPhotoSite { base yaw trace context }
        CcPhotoSlot { member is_grounded feet yaw riser pose clip clip_time }
        CcPhotoCamera { location pitch yaw roll fov aspect start_offset move_time }
    };
    let limits = [
        format!("CC_PHOTO_MAX_MEMBERS == {MAX_MEMBERS}"),
        format!("CC_PHOTO_MAX_BOXES == {MAX_BOXES}"),
    ];
    let mut source = String::from("#include \"curtaincall_photo.h\"\n");
    for (index, claim) in layouts.iter().chain(&limits).enumerate() {
        // C99 has no static assertion, but refuses an array of negative size.
        source += &format!("typedef char claim_{index}[({claim}) ? 1 : -1];\n");
    }
    let folder = Folder::new();
    for (compiler, options, file) in [
        ("cc", "-std=c99", folder.write("photo.c", &source)),
        (
            "c++",
            "-std=c++17 -fno-exceptions -fno-rtti",
            folder.write("photo.cpp", source.clone() + USE_OF_THE_WRAPPER),
        ),
    ] {
        let options = format!("{options} -Wall -Wextra -Wpedantic -Werror -fsyntax-only -I");
        let mut command = Command::new(compiler);
        Ran::from(command.args(options.split(' ')).arg(in_project("runtime/include")).arg(file))
            .expect(0);
    }
}
