//! A photo that a designer composes: its angle, its height, and the screen that it is seen on.

use curtaincall::internals::base::rotation::Rotation;
use curtaincall::internals::scene::{Fit, Flaw, FormationOrder, FormationShape, Scene, Screen};
use curtaincall::internals::world::{Action, Pose, StagedMember, View};
use glam::{DVec3, dvec2, dvec3};
use proptest::prelude::*;

use crate::poses::adventurers;
use crate::support::{Folder, assert_near, parse, party, preview_of, seeded, stage_of};
use crate::ui::User;

fn adaptive(body_types: &[i64]) -> Scene {
    let mut scene = party(body_types);
    scene.camera.fit = Fit::Adaptive;
    scene
}

/// How far the party is inside its frame on the first screen, at the nearest of the four edges.
fn room_left(scene: &Scene) -> f64 {
    let stage = stage_of(scene);
    let span = stage.with_framed(|framed| {
        framed.spans(stage.shot.pose.location).flatten().reduce(|a, b| a.union(&b)).unwrap()
    });
    let frame = stage.rig.screens[0].frame;
    (span.min - frame.min).min(frame.max - span.max).min_element()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_camera_at_any_angle_and_height_just_holds_the_party(
        types in prop::collection::vec(1_i64..=6, 1..=8),
        (pitch, yaw, roll) in (-5.0..4.0, -50.0..50.0, -10.0..10.0),
        height in prop::option::of(25.0..150.0),
    ) {
        let mut scene = adaptive(&types);
        let camera = &mut scene.camera;
        (camera.pitch, camera.yaw, camera.roll, camera.height) = (pitch, yaw, roll, height);
        prop_assert!(room_left(&scene).abs() < 1e-9);
        let Pose { location, rotation } = stage_of(&scene).shot.pose;
        let expected = Rotation { roll, ..Rotation::new(pitch, 180.0 + yaw) };
        prop_assert!(DVec3::from(rotation).abs_diff_eq(expected.into(), 1e-9));
        // Everyone's feet are 10 cm up.
        prop_assert!(height.map_or(location.z >= 30.0 - 1e-9, |height| (location.z - 10.0 - height).abs() < 1e-9));
    }
}

#[test]
fn a_camera_that_looks_up_stays_above_the_floor() {
    let mut scene = adaptive(&[1, 2, 3, 4, 5, 6]);
    scene.camera.pitch = 6.0;
    assert!(
        (stage_of(&scene).shot.pose.location.z - 30.0).abs() < 1e-9 && room_left(&scene) > -1e-9
    );
}

#[test]
fn a_view_becomes_settings_that_take_the_same_picture() {
    let mut scene = party(&[2, 6, 4]);
    scene.unlisted_dungeon.spot.yaw = 30.0;
    let mut view = View {
        pose: Pose { location: dvec3(500.0, 700.0, 260.0), rotation: Rotation::new(-10.0, -118.0) },
        tangents: dvec2(16.0, 9.0) / 25.0,
    };
    let screen = Screen::shape(16.0, 9.0);
    scene.camera = stage_of(&scene).camera_for(&view, screen).unwrap();
    let taken = stage_of(&scene).photo_view(screen.aspect());
    assert!(
        taken.pose.location.distance(view.pose.location) < 3.0
            && taken.tangents.abs_diff_eq(view.tangents, 1e-3),
        "{taken:?}"
    );
    assert_eq!((scene.camera.pitch, scene.camera.yaw), (-10.0, 32.0));
    view.pose.rotation.yaw += 40.0;
    assert_eq!(stage_of(&scene).camera_for(&view, screen), None);
}

#[test]
fn the_free_cameras_view_is_taken_with_one_click() {
    let mut user = User::opens(None);
    user.clicks("Use this view");
    let [free, photo] = [0, 1].map(|it| user.app().frames()[it].world.view.pose);
    assert!(
        free.location.distance(photo.location) < 5.0 && user.scene().camera.yaw != 0.0,
        "{free:?} {photo:?}"
    );
}

#[test]
fn a_fix_keeps_a_chosen_angle() {
    let folder = Folder::new();
    folder.write("a.toml", "format = 2\ncamera = { fit = 'adaptive', pitch = -31, yaw = 40, roll = 5 }\ncheck.party_size = [3, 3]\nbody_type = [{ id = 1, height = 110 }, { id = 2, height = 300, radius = 90 }]");
    let fixes = folder.run("check a.toml --only photo --suggest --json").expect(1).json()["fixes"]
        .to_string();
    assert!(
        fixes.contains("formation.")
            && !["pitch", "camera.yaw", "roll"].iter().any(|key| fixes.contains(key)),
        "{fixes}"
    );
}

#[test]
fn a_notch_covers_only_its_own_screens() {
    let mut user = User::opens(None);
    user.edits(|scene| {
        scene.ui_rects = parse("ui_rect = [{ edges = [0, 0, 1, 0.7] }]").unwrap().scene.ui_rects
    });
    user.settle();
    user.clicks("Only on 4:3");
    let preview = preview_of(user.scene().clone());
    let is_covered = |screen: &_| format!("{screen:?}").contains("UI");
    assert_eq!(
        preview.inspection().screens.iter().map(is_covered).collect::<Vec<_>>(),
        [false, false, true]
    );

    let folder = Folder::new();
    for (screens, status) in [("'4:3'", 0), ("'2400x1080'", 1), ("", 1)] {
        folder.write("a.toml", format!("format = 2\ncamera = {{ fit = 'adaptive', screens = ['16:9', '20:9'] }}\nbody_type = [{{ id = 1 }}]\ncheck.party_size = [1, 1]\nui_rect = [{{ edges = [0, 0, 1, 0.4], screens = [{screens}] }}]"));
        folder.run("check a.toml --only photo").expect(status);
    }
}

/// Each slot's clip, and how far into it they begin.
fn clips_of(scene: Scene) -> Vec<(String, f64)> {
    let preview = preview_of(scene);
    let clip_of = |slot: &StagedMember| {
        let figure = slot.body.figure().unwrap();
        let playing = slot.body.playing(Action::Photo, 0.0);
        (figure.clips[playing.clip.unwrap()].name.clone(), playing.secs)
    };
    preview.stage().slots.iter().map(clip_of).collect()
}

fn triplets() -> Scene {
    let mut scene = adventurers(3, "Cheer");
    scene.members.iter_mut().for_each(|member| member.role_id = 1);
    (scene.formation.order, scene.settlement.mvp) =
        (FormationOrder::MvpFirst, Some(scene.members[2].uid));
    scene
}

#[test]
fn the_mvp_strikes_their_own_pose_and_twins_are_out_of_step() {
    let mut scene = triplets();
    assert!(clips_of(scene.clone()).iter().all(|it| *it == ("Cheer".into(), 0.0)));
    scene.formation.twin_offset = 0.25;
    scene.body_types[0].figure.poses.mvp = Some("Attack".into());
    let [left, middle, right] = &clips_of(scene)[..] else { panic!("there are three") };
    assert_eq!([&*left.0, &middle.0, &right.0], ["Cheer", "Attack", "Cheer"]);
    assert!(left.1 > 0.0 && right.1 > 0.0 && left.1 != right.1, "{left:?} {right:?}");
}

#[test]
fn the_sweep_finds_a_flaw_that_only_the_mvps_pose_has() {
    let folder = Folder::new();
    folder.write("hero.glb", crate::adventurer::adventurer(6).to_glb());
    for (poses, status) in [("", 0), ("mvp = 'Cheer'", 1)] {
        folder.write(
            "a.toml",
            format!(
                "format = 2
            camera = {{ fit = 'adaptive', frame = [0.2, 0.1, 0.8, 0.65] }}
            check.party_size = [1, 1]
            body_type = [{{ id = 1, model = 'hero.glb', pose = 'Idle', poses = {{ {poses} }} }}]"
            ),
        );
        folder.run("check a.toml --only photo").expect(status);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_moving_camera_holds_the_party_all_along_its_way(
        types in prop::collection::vec(1_i64..=6, 1..=8),
        (push, drift, share) in (0.0..0.5, -0.5..0.5, 0.0..1.0),
        (pitch, yaw) in (-20.0..0.0, -30.0..30.0),
    ) {
        let mut scene = adaptive(&types);
        (scene.camera.pitch, scene.camera.yaw) = (pitch, yaw);
        let at_rest = stage_of(&scene).shot.pose;
        (scene.camera.push, scene.camera.drift) = (push, drift);
        let stage = stage_of(&scene);
        prop_assert_eq!(stage.shot.pose_at(scene.camera.move_time), at_rest);
        prop_assert_ne!(stage.shot.pose_at(0.0), at_rest);
        let eye = stage.shot.pose_at(share * scene.camera.move_time).location;
        let span = stage.with_framed(|framed| framed.spans(eye).flatten().reduce(|a, b| a.union(&b)).unwrap());
        let frame = stage.rig.screens[0].frame;
        prop_assert!((span.min - frame.min).min(frame.max - span.max).min_element() > -1e-9);
    }
}

#[test]
fn a_flaw_at_the_start_of_the_move_counts() {
    let has_flaw = |push| {
        let mut scene = adaptive(&[3, 3]);
        (scene.camera.push, scene.check.min_height) = (push, 0.45);
        preview_of(scene).inspection().counted_flaws().contains(Flaw::Small)
    };
    assert_eq!([0.0, 0.5].map(has_flaw), [false, true]);
}

#[test]
fn risers_lift_those_behind_and_the_mvp() {
    let mut scene = party(&[3, 3, 3]);
    let formation = &mut scene.formation;
    (formation.shape, formation.order) = (FormationShape::V, FormationOrder::MvpFirst);
    (formation.rise, formation.mvp_rise) = (0.5, 30.0);
    let stage = stage_of(&scene);
    let [end, middle] = [0, 1].map(|slot| stage.slots[slot].feet);
    assert!(middle.x > end.x);
    assert_near(dvec3(end.z, middle.z, 0.0), [10.0 + 0.5 * (middle.x - end.x), 40.0, 0.0]);
}

#[test]
fn places_by_hand_start_from_the_shape_on_show_and_carry_over_to_other_sizes() {
    let mut user = User::opens(None);
    user.edits(|scene| {
        scene.members.truncate(5);
        scene.formation.shape = FormationShape::V;
    });
    let feet =
        |user: &User| user.preview().stage().slots.iter().map(|slot| slot.feet).collect::<Vec<_>>();
    let in_a_v = feet(&user);
    user.clicks("Formation");
    user.clicks("Choose By hand");
    assert_eq!(user.scene().formation.shape, FormationShape::Custom);
    assert!(feet(&user).iter().zip(in_a_v).all(|(now, was)| now.distance(was) < 1.0));

    user.edits(|scene| scene.members.truncate(3));
    let [left, middle, right] = feet(&user)[..] else { panic!("there are three") };
    assert!(middle.x > left.x.max(right.x) + 20.0, "it is still a V: {left} {middle} {right}");
}

#[test]
fn every_party_size_is_shown_at_once() {
    let mut user = User::opens(None);
    user.clicks("Every size");
    let sizes: Vec<_> =
        user.app().frames().iter().map(|frame| frame.world.characters.len()).collect();
    assert_eq!(sizes, [1, 2, 3, 4, 5, 6, 7, 8]);
}

#[test]
fn a_composition_is_chosen_by_its_picture_and_one_undo_takes_it_back() {
    let mut user = User::opens(None);
    user.edits(|scene| scene.check.party_size = [1, 2]);
    let before = user.scene().clone();
    user.clicks("Compose");
    user.waits_until(|user| user.sees("None flawed") && !user.sees("Fitting them"));
    user.clicks("Choose Hero wedge");
    let Scene { formation, camera, .. } = user.scene();
    assert_eq!(
        (formation.shape, camera.fit, camera.height),
        (FormationShape::V, Fit::Adaptive, Some(95.0))
    );
    user.waits_until(|user| user.sees("None of 27 parties is flawed"));
    user.presses(egui::Modifiers::COMMAND, egui::Key::Z);
    assert_eq!(*user.scene(), before);
}

#[test]
fn the_line_up_features_the_member_whom_the_run_does() {
    let mut user = User::opens(None);
    user.edits(|scene| scene.formation.order = FormationOrder::MvpFirst);
    user.clicks("Sequence");
    let run = user.run();
    let featured = run.setup().party[run.recording.results().featured().unwrap().who].member.uid;
    assert_ne!(featured, user.scene().members[0].uid);
    user.clicks("Line-up");
    user.waits_until(|user| user.preview().scene.assumed_mvp() == Some(featured));
}
