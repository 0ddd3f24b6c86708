//! The tween, close-ups, their files and their checks.

use curtaincall::internals::analysis::framing::{FlawRules, MoveFlaw, MoveJudge};
use curtaincall::internals::base::language::ToText;
use curtaincall::internals::base::problem::Result;
use curtaincall::internals::base::rotation::Rotation;
use curtaincall::internals::formats::close_up::CameraChoices;
use curtaincall::internals::formats::unreal::Curve;
use curtaincall::internals::scene::{CameraKey, CloseUp, Document, Marker, Role};
use curtaincall::internals::sim::Tween;
use curtaincall::internals::world::{Body, CameraTrack, StagedMarker};
use glam::{DVec3, dvec3};
use proptest::prelude::*;
use serde_json::json;

use crate::runs::Run;
use crate::settlement::scene;
use crate::support::{
    Folder, assert_mentions, assert_near, demo, gbk, output, read_asset, seeded, stage_of, utf16,
};

fn read_close_up(path: &std::path::Path) -> Result<Vec<CameraKey>> {
    let choices = CameraChoices { aspect: 1.0, ..CameraChoices::default() };
    read_asset(|reader| reader.close_up(path, &choices)).map(|(keys, _)| keys)
}

fn track_of(keys: &[CameraKey]) -> CameraTrack {
    CameraTrack::new(keys, &Body::capsule(40.0, 180.0))
}

/// In results order Ann, Cy and Bo, on markers 1000 apart that are turned by 90°.
fn tweened() -> Run {
    let mut scene = scene("settlement.tween=true", "");
    scene.unlisted_dungeon.markers =
        [0.0, 1000.0, 2000.0].map(|x| Marker { location: DVec3::X * x, yaw: 90.0 }).into();
    let role = |role_id, offset, rotation, duration| Role {
        role_id,
        offset: Some(offset),
        rotation: Some(rotation),
        duration: Some(duration),
        ..Role::default()
    };
    let late = Some(Curve::through(&[(0.0, 0.0), (0.5, 0.1), (1.0, 1.0)]));
    scene.roles = vec![
        Role {
            curve_y: late,
            ..role(11, dvec3(500.0, 100.0, 90.0), dvec3(-40.0, 100.0, 0.0), 2.0)
        },
        role(12, dvec3(0.0, 0.0, 190.0), dvec3(0.0, 170.0, 0.0), 9.0),
        role(13, dvec3(0.0, 300.0, 90.0), dvec3(0.0, -170.0, 0.0), 1.0),
    ];
    Run::of(scene)
}

#[test]
fn the_tween_travels_back_to_the_mvp_by_each_goals_duration_and_curve() {
    let run = tweened();
    let tween = Tween::new(run.show.setup(), &run.show.recording.results().order());
    assert!((tween.secs() - 3.9).abs() < 1e-9);
    for (secs, location) in [
        (0.29, [2000.0, 0.0, 200.0]),
        (0.8, [1500.0, 150.0, 150.0]),
        (1.5, [1000.0, 300.0, 100.0]),
        (2.6, [750.0, 280.0, 100.0]),
        (3.9, [500.0, 100.0, 100.0]),
    ] {
        assert_near(tween.eye(secs).pose.location, location);
    }
    assert_near(tween.eye(0.8).pose.rotation.axes().forward, [-1.0, 0.0, 0.0]);
}

#[test]
fn the_tweens_check_finds_the_roll_that_slerp_brings() {
    let run = tweened();
    let judge = MoveJudge { stage: run.preview.stage(), rules: &FlawRules::of(&run.preview.scene) };
    let flaws = judge.tween(run.show.setup(), &run.show.recording.results().order());
    let roll = flaws.iter().find(|stretch| stretch.flaw == MoveFlaw::Rolls).unwrap();
    assert!(roll.secs[0] > 1.6, "{roll:?}");
    assert!(roll.secs[1] < 3.6, "{roll:?}");
    assert!(roll.worst > 5.0, "{roll:?}");
    assert!(
        flaws
            .iter()
            .filter(|stretch| stretch.flaw != MoveFlaw::Rolls)
            .all(|stretch| stretch.secs[0] >= 3.6 - 1e-9)
    );
}

proptest! {
    #![proptest_config(seeded(200))]
    #[test]
    fn a_rotation_survives_its_axes(pitch in prop_oneof![Just(90.0), Just(-90.0), -90.0..90.0], yaw in -360.0..360.0, roll in -180.0..180.0) {
        let axes = Rotation { pitch, yaw, roll }.axes();
        let again = Rotation::looking(axes.forward, axes.up).axes();
        prop_assert!(again.forward.distance(axes.forward) + again.up.distance(axes.up) < 1e-6);
    }
}

fn key(time: f64, location: [f64; 3], rotation: [f64; 3]) -> CameraKey {
    CameraKey {
        time,
        location: location.into(),
        rotation: rotation.into(),
        fov: 50.0,
        ..CameraKey::default()
    }
}

#[test]
fn a_close_up_turns_with_its_marker_and_takes_the_short_way_round() {
    let track = track_of(&[
        key(2.0, [300.0, 0.0, 90.0], [0.0, -170.0, 0.0]),
        key(0.0, [500.0, 0.0, 90.0], [0.0, 170.0, 0.0]),
    ]);
    let pose = track.eye(1.0, StagedMarker { feet: dvec3(10.0, 20.0, 30.0), yaw: 90.0 }).pose;
    assert_near(pose.location, [10.0, 420.0, 120.0]);
    assert_near(pose.rotation.into(), [0.0, -90.0, 0.0]);
}

#[test]
fn the_check_gives_the_times_of_crops_on_each_screen_and_of_a_camera_in_the_level() {
    let stage = stage_of(&scene("", ""));
    let rules = FlawRules::of(&scene("", "").into());
    let flaws = |to| {
        MoveJudge { stage: &stage, rules: &rules }.close_up(
            &stage.slots[0].body,
            &track_of(&[key(0.0, [900.0, 0.0, 90.0], [0.0, 180.0, 0.0]), to]),
        )
    };
    assert_eq!(flaws(key(2.0, [600.0, 0.0, 90.0], [0.0, 180.0, 0.0])), []);
    let near = flaws(key(2.0, [320.0, 0.0, 90.0], [0.0, 180.0, 0.0]));
    let screens: Vec<_> = near
        .iter()
        .map(|stretch| stretch.to_text().english().rsplit(' ').next().unwrap().to_owned())
        .collect();
    assert_eq!(screens, ["21:9", "16:9"]);
    assert!(near[0].secs[0] > 1.0);
    assert!(near[0].secs[0] < near[1].secs[0]);
    assert!(near[0].secs[1] == 2.0);
    let sunk = flaws(key(2.0, [900.0, 0.0, -110.0], [0.0, 180.0, 0.0]));
    assert!(
        (sunk.iter().find(|stretch| stretch.flaw == MoveFlaw::InLevel).unwrap().secs[0] - 1.0)
            .abs()
            < 0.02
    );
}

#[test]
fn the_default_close_up_suits_every_body_and_screen_of_the_demo() {
    let folder = Folder::new();
    assert_eq!(
        folder.run("cameras --json --set settlement.tween=true").json()["moves"]
            .as_array()
            .unwrap()
            .len(),
        1 + 7 + 8,
        "the tween, its end at each other member, and the close-ups"
    );
    assert_eq!(folder.run("cameras").expect(0).stdout.matches("fine").count(), 8);
    folder.run("cameras --set settlement.close_up=false").expect(0);
    assert_mentions(
        folder
            .run("cameras --set settlement.close_up=false --set role.5.offset=400,0,120")
            .expect(1)
            .stdout,
        &["铁山: 0.00 to 0.00 s: the MVP is cropped"],
    );
}

#[test]
fn the_tween_must_end_well_whichever_role_is_the_mvp() {
    let folder = Folder::new();
    // Role 9's table camera faces away from it.
    let roles =
        "role = [{ role_id = 1, offset = [900, 0, 90] }, { role_id = 9, rotation = [0, 0, 0] }]";
    let one = "member = [{ uid = 1, role_id = 1 }]";
    for (party, name) in [
        (one.to_owned(), "role 9"),
        (format!("{one}\ncast = [{{ role_id = 9, name = 'Bo' }}]"), "Bo"),
        ("member = [{ uid = 1, role_id = 1 }, { uid = 2, role_id = 9, name = 'Cy' }]".into(), "Cy"),
    ] {
        folder.write("a.toml", format!("format = 1\n{roles}\n{party}"));
        folder.run("cameras a.toml").expect(0);
        let found =
            folder.run("cameras a.toml --json --set settlement.tween=true").expect(1).json();
        let mut moves = found["moves"].as_array().unwrap().iter();
        let end = moves.find(|it| it["move"] == "tween_end" && it["role_id"] == 9).unwrap();
        assert_eq!(end["name"], format!("The tween's end at {name}"));
        assert_eq!(end["flaws"][0]["flaw"], "cropped");
    }
}

#[test]
fn a_close_up_survives_its_csv_and_its_scene() {
    let folder = Folder::new();
    let keys = vec![
        key(0.0, [400.125, -3.0, 1e-7], [-5.0, 180.0, 2.0]),
        key(1.0 / 3.0, [1.0, 2.0, 3.0], [0.0; 3]),
    ];
    let mut scene = demo();
    scene.close_ups = [1101, 7]
        .map(|role_id| CloseUp { role_id, file: None, keys: keys.clone(), ..CloseUp::default() })
        .into();
    let mut document = Document::open(None, &[]).unwrap().document;
    let path = folder.path("a.toml");
    for _ in 0..3 {
        document.save(&scene, &output(&path)).unwrap();
        assert_eq!(Document::open(Some(&path), &[]).unwrap().scene, scene);
        scene.close_ups[0].keys.insert(1, key(0.1, [9.0; 3], [9.0; 3]));
        scene.close_ups.reverse();
    }
    document
        .save(
            &curtaincall::internals::scene::Scene {
                close_ups: vec![CloseUp {
                    role_id: 7,
                    file: None,
                    keys: keys.clone(),
                    ..CloseUp::default()
                }],
                ..demo()
            },
            &output(&path),
        )
        .unwrap();
    folder.run("cameras a.toml --role 7 -o out.csv").expect(0);
    assert_eq!(read_close_up(&folder.path("out.csv")).unwrap(), keys);

    folder.write(
        "b.toml",
        "format = 1\n[[member]]\nuid = 1\nrole_id = 7\n[[close_up]]\nrole_id = 7\nfile = 'out.csv'",
    );
    assert_mentions(
        folder.run("cameras b.toml").expect(1).stdout,
        &["the MVP is cropped", "rolls"],
    );
}

#[test]
fn a_close_ups_csv_is_read_as_people_save_it() {
    let folder = Folder::new();
    let read = |bytes: Vec<u8>| read_close_up(&folder.write("a.csv", bytes));
    for text in [
        "time,x,y,z,pitch,yaw,roll,fov\n1.5,1200,2,3,4,5,0,50",
        "特写\r\n\r\nTime (s);Location.X;Location.Y;Location.Z;Rotation Pitch;YAW\r\n1,5;1200;2;3;4;5\r\n;;;;;\r\n",
        "yaw\tpitch\tz\ty\tx\ttime\tnote\r5\t4\t3\t2\t１２００\t1.5\t好\r",
        "time,x,y,z,pitch,yaw,fov\n1.5,\"1,200\", 2 ,3,4,5,,",
    ] {
        for bytes in [text.into(), utf16(text), gbk(text)] {
            assert_eq!(
                read(bytes).unwrap(),
                [key(1.5, [1200.0, 2.0, 3.0], [4.0, 5.0, 0.0])],
                "{text}"
            );
        }
    }
    for (text, words) in [
        ("time,x,y,z,pitch\n0,1,2,3,4", &["line 1", "yaw", "needs this column"][..]),
        ("time,x,y,z,pitch,yaw\n\n0,1,two,3,4,5", &["line 3", "y: found \"two\""]),
        ("time,x,y,z,pitch,yaw\n0,5,1,2,3,4,5", &["line 2", "more cells"]),
        ("time,x,y,z,pitch,yaw,fov\n0,1,2,3,4,5,0", &["line 2", "fov", "1 to 170"]),
        ("time,x,y,z,pitch,yaw\n0,1,2,3,4,5\n0,1,2,3,4,5", &["two keys are at 0 s"]),
        ("time,x,y,z,pitch,yaw", &["no keys"]),
        ("", &["no header"]),
    ] {
        assert_mentions(read(text.into()).unwrap_err(), words);
    }
}

#[test]
fn a_gltf_camera_on_a_turning_rig_becomes_keys_in_unreals_axes() {
    let folder = Folder::new();
    let half = std::f32::consts::FRAC_1_SQRT_2;
    let numbers: [f32; 10] = [1.0, 2.0, 0.0, 0.0, 0.0, 1.0, 0.0, half, 0.0, half];
    folder.write("a.bin", numbers.map(f32::to_le_bytes).concat());
    let file = json!({
        "asset": { "version": "2.0" },
        "buffers": [{ "uri": "a.bin", "byteLength": 40 }],
        "bufferViews": [{ "buffer": 0, "byteLength": 40 }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR" },
            { "bufferView": 0, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "VEC4" },
        ],
        "cameras": [{ "type": "perspective", "perspective": { "yfov": 2.0 * 0.5f64.atan(), "aspectRatio": 2.0, "znear": 0.1 } }],
        "nodes": [{ "children": [1] }, { "camera": 0, "translation": [0.0, 1.5, 4.0] }],
        "animations": [{ "samplers": [{ "input": 0, "output": 1 }], "channels": [{ "sampler": 0, "target": { "node": 0, "path": "rotation" } }] }],
    });
    let read = |file: &serde_json::Value| read_close_up(&folder.write("a.gltf", file.to_string()));
    let keys = read(&file).unwrap();
    assert_eq!((keys.len(), keys[0].time, keys[10].time, keys[0].fov), (11, 0.0, 1.0, 90.0));
    for (index, location, yaw) in [
        (0, [0.0, 400.0, 150.0], -90.0),
        (5, [282.8427, 282.8427, 150.0], -135.0),
        (10, [400.0, 0.0, 150.0], 180.0),
    ] {
        assert_near(keys[index].location, location);
        assert_near(
            Rotation::from(keys[index].rotation).axes().forward,
            Rotation::new(0.0, yaw).axes().forward,
        );
        assert_eq!(keys[index].rotation.z, 0.0);
    }
    for (pointer, value) in [
        ("/animations/0/channels/0/target/node", json!(9)),
        ("/animations/0/channels/0/target/path", json!("spin")),
        ("/animations/0/channels/0/sampler", json!(3)),
        ("/animations/0/samplers/0/output", json!(0)),
        ("/accessors/1/count", json!(1)),
        ("/accessors/0/count", json!(900)),
        ("/nodes/0/children", json!([0, 1])),
        ("/cameras/0/type", json!("orthographic")),
        ("/cameras/0/perspective", json!(null)),
        ("/cameras/0/perspective/yfov", json!(0)),
    ] {
        let mut broken = file.clone();
        *broken.pointer_mut(pointer).unwrap() = value;
        assert!(read(&broken).is_err(), "{pointer}");
    }
}
