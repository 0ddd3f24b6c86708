//! A photo that a designer composes: its angle, its height, and the screen that it is seen on.

use curtaincall::internals::base::rotation::Rotation;
use curtaincall::internals::scene::{Fit, Scene, Screen};
use curtaincall::internals::world::{Pose, View};
use glam::{DVec3, dvec2, dvec3};
use proptest::prelude::*;

use crate::support::{Folder, party, preview_of, seeded, stage_of};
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
        scene.ui_rects =
            crate::support::parse("ui_rect = [{ edges = [0, 0, 1, 0.7] }]").unwrap().scene.ui_rects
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
