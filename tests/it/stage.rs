//! The line-up, the ground rays and the game's camera.

use curtaincall::internals::scene::{
    AxisRule, CustomPlace, FormationSettings, FormationShape, GroundKind, Scene,
};
use curtaincall::internals::world::{
    Body, Bounds, DistanceTerm, Entrant, OutlinedBody, Stage, focal_length_mm, fov_of_focal_length,
    screen_tangents,
};
use glam::{DVec2, DVec3, dvec2, dvec3};
use proptest::prelude::*;

use crate::support::{assert_near, party, seeded, stage_of};

const ROOT_3: f64 = 1.732_050_807_568_877_2;

fn uids(scene: &Scene) -> Vec<i64> {
    stage_of(scene).slots.iter().map(|slot| slot.member.uid).collect()
}

#[test]
fn small_bodies_stand_in_the_middle() {
    assert_eq!(uids(&party(&[1, 2, 3, 4, 5])), [4, 2, 1, 3, 5]);
    assert_eq!(uids(&party(&[4, 3, 2, 1])), [1, 3, 4, 2]);
}

#[test]
fn ties_go_to_the_lower_role_and_then_the_earlier_member() {
    let mut scene = party(&[2, 2, 2]);
    scene.members[0].role_id = 5;
    assert_eq!(uids(&scene), [3, 2, 1]);
}

#[test]
fn the_row_is_centred_and_its_ends_step_back() {
    let stage = stage_of(&party(&[1, 3, 6]));
    // Gaps of 40 + 28 + 20 and 28 + 85 + 20.
    assert_near(stage.slots[0].feet, [-40.0, -110.5, 10.0]);
    assert_near(stage.slots[1].feet, [0.0, -22.5, 10.0]);
    assert_near(stage.slots[2].feet, [-85.0, 110.5, 10.0]);
    assert_near(stage_of(&party(&[5])).slots[0].feet, [-60.0, 0.0, 10.0]);
}

#[test]
fn bodies_have_defaults_and_are_never_flatter_than_a_sphere() {
    assert_eq!(stage_of(&party(&[99])).slots[0].body, Body::capsule(50.0, 180.0));
    assert_eq!(Body::capsule(70.0, 100.0).bounds, Bounds::standing(DVec3::splat(140.0)));
}

#[test]
fn a_ray_that_misses_leaves_feet_at_the_base() {
    let mut scene = party(&[1]);
    scene.unlisted_dungeon.spot.origin.z = 50.0;
    for (ground, feet, grounded) in
        [(350.0, 360.0, true), (351.0, 60.0, false), (-650.0, -640.0, true), (-651.0, 60.0, false)]
    {
        scene.unlisted_dungeon.ground.z = ground;
        let slot = &stage_of(&scene).slots[0];
        assert_eq!((slot.feet.z, slot.grounded), (feet, grounded), "ground at {ground}");
    }
}

#[test]
fn the_dungeon_has_steps_and_a_slope() {
    let mut scene = party(&[]);
    scene.unlisted_dungeon.ground.kind = GroundKind::Dungeon;
    let site = stage_of(&scene).site;
    for (y, z) in [(0.0, 0.0), (-300.0, -15.0), (-500.0, -30.0), (-700.0, -45.0), (450.0, -22.5)] {
        assert_near(site.stand(dvec3(0.0, y, 0.0)).feet, [0.0, y, z + 10.0]);
    }
    assert!(!site.stand(dvec3(0.0, 5000.0, 0.0)).grounded);
}

#[test]
fn the_larger_term_sets_the_distance_until_a_limit_does() {
    let shot = |scene: &Scene| stage_of(scene).shot;
    let solo = shot(&party(&[4]));
    assert_eq!(solo.set_by, DistanceTerm::Height);
    assert_near(solo.pose.location, [-45.0 + 94.0 * ROOT_3 * 16.0 / 9.0, 0.0, 104.0]);

    let mut scene = party(&[3; 8]);
    let wide = shot(&scene);
    assert_eq!(wide.set_by, DistanceTerm::Width);
    assert!((wide.distance - (390.0 + 40.0) * ROOT_3).abs() < 1e-9);

    scene.camera.max_distance = 500.0;
    assert_eq!((shot(&scene).distance, shot(&scene).set_by), (500.0, DistanceTerm::MaxDistance));
    scene.camera.min_distance = 900.0;
    scene.camera.max_distance = 1000.0;
    assert_eq!((shot(&scene).distance, shot(&scene).set_by), (900.0, DistanceTerm::MinDistance));
}

#[test]
fn the_box_is_world_aligned_so_turning_the_party_widens_it() {
    let mut scene = party(&[1]);
    scene.body_types[0].bounds = Some(dvec3(100.0, 600.0, 120.0));
    scene.unlisted_dungeon.spot.yaw = 45.0;
    // The turned box spans (100 + 600) / √2 on both axes, and projects to 700.
    assert!((stage_of(&scene).shot.for_width - (350.0 + 28.0) * ROOT_3).abs() < 1e-9);
}

#[test]
fn pitch_and_aim_height_move_the_camera_around_its_aim() {
    let mut scene = party(&[3]);
    scene.camera.pitch = -30.0;
    scene.camera.aim_height = 6.0;
    scene.camera.min_distance = 400.0;
    assert_near(stage_of(&scene).shot.pose.location, [-40.0 + 200.0 * ROOT_3, 0.0, 300.0]);
}

#[test]
fn each_axis_rule_gives_its_own_picture() {
    let mut camera = Scene::default().camera;
    camera.fov = 90.0;
    camera.aspect = "2:1".parse().unwrap();
    for (axis, screen, tangents) in [
        (AxisRule::MaintainX, 4.0, [1.0, 0.25]),
        (AxisRule::MaintainY, 4.0, [2.0, 0.5]),
        (AxisRule::Major, 4.0, [1.0, 0.25]),
        (AxisRule::Major, 1.0, [0.5, 0.5]),
        (AxisRule::LegacyY, 4.0, [4.0, 1.0]),
        (AxisRule::Constrained, 4.0, [1.0, 0.5]),
    ] {
        camera.axis = axis;
        assert!(
            screen_tangents(&camera, screen).abs_diff_eq(DVec2::from(tangents), 1e-12),
            "{axis:?}"
        );
    }
}

#[test]
fn focal_length_and_fov_convert_both_ways() {
    assert!((focal_length_mm(90.0) - 18.0).abs() < 1e-9);
    assert!((fov_of_focal_length(50.0) - 39.5978).abs() < 1e-4);
}

prop_compose! {
    pub fn any_scene()(
        bodies in prop::collection::vec(1..=7i64, 1..=8),
        yaw in -360.0..360.0,
        space in 0.0..100.0,
        pitch in -40.0..40.0,
        fov in 20.0..110.0,
        slope in (-0.3..0.3, -0.3..0.3),
    ) -> Scene {
        let mut scene = party(&bodies);
        scene.unlisted_dungeon.spot.yaw = yaw;
        scene.formation.space = space;
        scene.camera.pitch = pitch;
        scene.camera.fov = fov;
        scene.unlisted_dungeon.ground.slope = dvec2(slope.0, slope.1);
        scene
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn each_member_is_placed_once(scene in any_scene()) {
        let mut placed = uids(&scene);
        placed.sort_unstable();
        prop_assert_eq!(placed, (1..=scene.members.len() as i64).collect::<Vec<_>>());
    }

    #[test]
    fn neighbours_never_overlap(scene in any_scene()) {
        for pair in stage_of(&scene).slots.windows(2) {
            let apart = (pair[0].feet - pair[1].feet).truncate().length();
            prop_assert!(apart >= pair[0].body.radius + pair[1].body.radius + scene.formation.space - 1e-9);
        }
    }

    #[test]
    fn moving_the_scene_moves_the_result(
        mut scene in any_scene(),
        by in prop::array::uniform3(-9e5..9e5),
        in_dungeon: bool,
    ) {
        let by = DVec3::from(by);
        if in_dungeon {
            scene.unlisted_dungeon.ground.kind = GroundKind::Dungeon;
            scene.unlisted_dungeon.ground.slope = DVec2::ZERO;
        }
        let here = stage_of(&scene);
        scene.unlisted_dungeon.spot.origin += by;
        scene.unlisted_dungeon.ground.location += by.truncate();
        scene.unlisted_dungeon.ground.z += by.z - scene.unlisted_dungeon.ground.slope.dot(by.truncate());
        let there = stage_of(&scene);
        assert_near(there.shot.pose.location, here.shot.pose.location + by);
        for (here, there) in here.slots.iter().zip(&there.slots) {
            assert_near(there.feet, here.feet + by);
        }
    }
}

#[test]
fn a_member_who_turns_is_framed_as_turned() {
    let Stage { site, rig, .. } = stage_of(&party(&[1]));
    let long =
        Body { bounds: Bounds::standing(dvec3(200.0, 60.0, 180.0)), ..Body::capsule(30.0, 180.0) };
    let poses =
        &long.repertoire(0.0).map(|it| OutlinedBody::new(it.clone(), &site.axes, &rig.axes));
    for (turn, half_size) in [(0.0, [100.0, 30.0, 90.0]), (90.0, [30.0, 100.0, 90.0])] {
        let places = vec![CustomPlace { turn, ..CustomPlace::default() }];
        let formation =
            FormationSettings { shape: FormationShape::Custom, places, ..Default::default() };
        let framed =
            site.line_up(&(&formation).into(), &rig, &[Entrant { poses, role: 0, is_mvp: true }]);
        assert_eq!(framed.bodies[0].yaw, turn);
        assert_near(framed.bounds.extent(), half_size);
    }
}
