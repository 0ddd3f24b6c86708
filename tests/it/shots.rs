//! Directing a close-up: ready-made shots, look-at, easing, cuts, and what must stay in frame.

use curtaincall::internals::analysis::framing::{FlawRules, MoveFlaw, MoveJudge};
use curtaincall::internals::formats::close_up::CameraChoices;
use curtaincall::internals::scene::{BodyPart, CameraKey, CloseUp, Easing, Scene, ShotKind};
use curtaincall::internals::world::{Body, CameraTrack, StagedMarker};
use glam::{DVec3, dvec3};
use serde_json::json;

use crate::gltf_writer::GltfParts;
use crate::import::cube;
use crate::levels::{among, block};
use crate::poses::adventurers;
use crate::support::{Folder, assert_mentions, assert_near, party, preview_of, read_asset};

const AT_ORIGIN: StagedMarker = StagedMarker { feet: DVec3::ZERO, yaw: 0.0 };

/// The first member's close-up, with its flaws.
fn directed(mut scene: Scene, close_up: CloseUp) -> (CameraTrack, Vec<MoveFlaw>) {
    let role_id = scene.members[0].role_id;
    scene.close_ups = vec![CloseUp { role_id, ..close_up }];
    let preview = preview_of(scene);
    let body = preview.scene.body_of_role(role_id);
    let track = CameraTrack::of_role(role_id, &body, &preview.scene);
    let flaws = MoveJudge { stage: preview.stage(), rules: &FlawRules::of(&preview.scene) }
        .close_up(&body, &track)
        .iter()
        .map(|stretch| stretch.flaw)
        .collect();
    (track, flaws)
}

fn shot(kind: ShotKind) -> CloseUp {
    CloseUp { shot: Some(kind), ..CloseUp::default() }
}

fn key(time: f64, location: DVec3, easing: Easing) -> CameraKey {
    CameraKey { time, location, easing, look_at: Some(BodyPart::Face), ..CameraKey::default() }
}

#[test]
fn every_shot_fits_a_tiny_a_giant_and_a_cheering_mvp() {
    for scene in [party(&[1]), party(&[6]), adventurers(1, "Cheer")] {
        let mut distances = Vec::new();
        for &kind in ShotKind::ALL {
            let (track, flaws) = directed(scene.clone(), shot(kind));
            assert_eq!(flaws, [], "{kind:?}");
            let camera = track.eye(track.secs, AT_ORIGIN);
            distances.push(
                camera.pose.location.truncate().length() * (camera.fov / 2.0).to_radians().tan(),
            );
        }
        assert!(
            distances[..3].is_sorted(),
            "a face is closer than a bust, and that than a figure: {distances:?}"
        );
    }
}

#[test]
fn a_tilted_bust_earns_no_warning_once_the_shot_says_what_it_keeps() {
    let (bust, _) = directed(party(&[3]), shot(ShotKind::Bust));
    let tilted = |key: &CameraKey| CameraKey { rotation: key.rotation.with_z(4.0), ..key.clone() };
    let flaws_keeping = |keeps| {
        directed(
            party(&[3]),
            CloseUp { keeps, keys: bust.keys.iter().map(tilted).collect(), ..CloseUp::default() },
        )
        .1
    };
    assert_eq!(flaws_keeping(Some(BodyPart::Bust)), []);
    assert!(matches!(flaws_keeping(Some(BodyPart::Whole))[..], [MoveFlaw::Cropped(_), ..]));
    assert!(flaws_keeping(None).contains(&MoveFlaw::Rolls));
}

#[test]
fn an_mvp_behind_a_pillar_is_a_flaw() {
    let folder = Folder::new();
    let scene = among(&folder, &[block("Pillar", [1.0, 0.0, -0.3], [0.6, 4.0, 0.6])]);
    assert_eq!(directed(scene.clone(), shot(ShotKind::Full)).1, [MoveFlaw::Hidden]);
    assert_eq!(directed(scene, CloseUp::default()).1, [MoveFlaw::Hidden]);
}

#[test]
fn a_key_that_looks_at_the_face_does_so_between_keys_too() {
    let body = Body::capsule(40.0, 200.0);
    let keys = [
        key(0.0, dvec3(300.0, -400.0, 50.0), Easing::Linear),
        key(2.0, dvec3(100.0, 400.0, 250.0), Easing::Linear),
    ];
    let pose = CameraTrack::new(&keys, &body).eye(0.5, AT_ORIGIN).pose;
    assert_near(pose.location, [250.0, -200.0, 100.0]);
    assert_near(
        pose.rotation.axes().forward * 100.0,
        (body.face - pose.location).normalize() * 100.0,
    );
}

#[test]
fn easing_stops_at_a_key_and_a_cut_jumps_and_both_survive_the_file() {
    let body = Body::capsule(40.0, 200.0);
    let along = |time, y, easing| key(time, dvec3(300.0, y, 150.0), easing);
    let keys = [
        along(0.0, 0.0, Easing::Smooth),
        along(1.0, 100.0, Easing::Ease),
        along(2.0, 200.0, Easing::Cut),
        along(3.0, -500.0, Easing::Smooth),
    ];
    let track = CameraTrack::new(&keys, &body);
    let y_at = |secs| track.eye(secs, AT_ORIGIN).pose.location.y;
    assert!((y_at(1.25) - 115.625).abs() < 1e-6, "{}", y_at(1.25));
    assert_eq!([y_at(2.99), y_at(3.0)], [200.0, -500.0]);

    let folder = Folder::new();
    let path =
        folder.write("a.csv", curtaincall::internals::formats::close_up::to_csv(&track.samples()));
    let read_back = CameraTrack::new(
        &read_asset(|it| it.close_up(&path, &CameraChoices::default())).unwrap().0,
        &body,
    );
    for secs in [0.41, 1.25, 1.77, 2.99, 3.0] {
        let [ours, theirs] = [&track, &read_back].map(|it| it.eye(secs, AT_ORIGIN).pose);
        assert!(ours.location.distance(theirs.location) < 0.1, "{secs}");
        assert!(
            ours.rotation.axes().forward.distance(theirs.rotation.axes().forward) < 1e-3,
            "{secs}"
        );
    }
}

/// A character at the origin, and two cameras in front of it. Each steps back after a second.
fn filmed_character() -> GltfParts {
    let mut file = cube(
        json!([{ "mesh": 0 }, { "name": "Main", "camera": 0 }, { "name": "Wide", "camera": 0 }]),
    );
    file.add(
        "cameras",
        json!({ "type": "perspective", "perspective": { "yfov": 0.7, "znear": 0.1 } }),
    );
    file.add_clip("Take");
    for (node, metres) in [(1, 3.0), (2, 8.0)] {
        file.add_track(
            (node, "translation"),
            "STEP",
            &[0.0, 1.0],
            &[0.0, 1.0, metres, 0.0, 1.0, metres + 1.0],
        );
    }
    file
}

#[test]
fn a_gltf_camera_faces_its_character_keeps_its_cut_and_names_the_other_camera() {
    let folder = Folder::new();
    let file = folder.write("a.glb", filmed_character().to_glb());
    let (track, _) =
        directed(party(&[1]), CloseUp { file: Some(file.clone()), ..CloseUp::default() });
    for (secs, ahead) in [(0.0, 300.0), (0.95, 300.0), (0.999, 300.0), (1.0, 400.0)] {
        let pose = track.eye(secs, AT_ORIGIN).pose;
        assert_near(pose.location, [ahead, 0.0, 100.0]);
        assert_near(pose.rotation.axes().forward, [-1.0, 0.0, 0.0]);
    }
    let (wide, _) = directed(
        party(&[1]),
        CloseUp { file: Some(file.clone()), camera: Some("wide".into()), ..CloseUp::default() },
    );
    assert_near(wide.keys[0].location, [800.0, 0.0, 100.0]);

    let choices = CameraChoices { aspect: 1.0, ..CameraChoices::default() };
    assert_mentions(
        read_asset(|it| it.close_up(&file, &choices)).unwrap().1,
        &["Main, Wide", "first is used"],
    );
}
