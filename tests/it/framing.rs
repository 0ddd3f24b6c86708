//! Reach, the exact fit and the inspection.

use curtaincall::internals::analysis::framing::{
    Edge, FlawRules, GameCheck, Inspection, MemberOnScreen,
};
use curtaincall::internals::base::language::{Text, ToText};
use curtaincall::internals::frame::Layers;
use curtaincall::internals::scene::{
    AxisRule, Fit, Flaw, GameReference, GroundKind, Scene, Screen, UiRect,
};
use curtaincall::internals::wording::describe_game_check;
use curtaincall::internals::world::DistanceTerm;
use glam::dvec3;
use image::RgbImage;
use proptest::prelude::*;

use crate::render::{SIZE, extent, is_white, photo, preview_at};
use crate::stage::any_scene;
use crate::support::{Folder, assert_mentions, assert_near, party, seeded, stage_of};

fn judge(scene: &Scene) -> Inspection {
    // The last is the results panel, which would cover every member's feet.
    let mut rules = FlawRules::of(&scene.clone().into());
    rules.covered_areas.pop();
    Inspection::new(&stage_of(scene), &rules)
}

pub fn worst_reach(members: &[MemberOnScreen]) -> f64 {
    members.iter().map(|member| member.reach).fold(0.0, f64::max)
}

/// Fails unless the white pixels reach as far as `reach` says, to within a pixel or so.
pub fn assert_matte_reaches(matte: &RgbImage, reach: f64) {
    let half = SIZE.as_dvec2() / 2.0;
    let [min, max] = extent(matte, is_white);
    let drawn = ((half - min).max(max - half) / half).max_element();
    assert!((drawn - reach.min(1.0)).abs() * half.y <= 1.2, "drawn to {drawn}, computed {reach}");
}

/// One ball of radius 50, filling half the height of a 16:9 picture.
fn ball() -> Scene {
    let mut scene = party(&[1]);
    scene.body_types[0].radius = Some(50.0);
    scene.body_types[0].height = Some(100.0);
    let tangent = 30f64.to_radians().tan() * 9.0 / 16.0 / 2.0;
    scene.camera.min_distance = 50.0 / tangent.atan().sin();
    scene
}

#[test]
fn reach_and_height_follow_the_screen() {
    let inspection = judge(&ball());
    for (verdict, reach, height) in [(0, 0.5, 540.0), (1, 0.65625, 708.75), (2, 0.375, 405.0)] {
        let member = &inspection.screens[verdict].members[0];
        assert!((member.reach - reach).abs() < 1e-9);
        assert!((member.height_px.unwrap() - height).abs() < 1e-6);
        assert_eq!(member.findings(), []);
    }
}

#[test]
fn a_crop_names_its_edges_and_their_pixels() {
    let mut scene = ball();
    // 48:9 shows a third of 16:9's height, so the ball reaches 1.5 and loses a quarter of 900 twice.
    scene.camera.screens = vec![Screen::size(4800.0, 900.0), Screen::shape(30.0, 9.0)];
    let inspection = judge(&scene);
    let [cropped, tight] = [0, 1].map(|screen| &inspection.screens[screen].members[0]);
    assert_eq!(
        cropped.cropped.iter().map(|&(edge, px)| (edge, px.round())).collect::<Vec<_>>(),
        [(Edge::Top, 225.0), (Edge::Bottom, 225.0)]
    );
    assert_eq!(tight.findings()[0].to_text().english(), "outside the safe area");

    let mut pair = party(&[1, 6]);
    pair.camera.axis = AxisRule::MaintainY;
    pair.camera.screens = vec![Screen::shape(1.0, 2.0)];
    assert!(
        judge(&pair).screens[0].members[0].cropped.iter().any(|&(edge, _)| edge == Edge::Right),
        "slot 0 is on the right"
    );
}

#[test]
fn a_body_across_the_near_plane_has_no_reach_and_is_cropped() {
    let mut scene = ball();
    for (distance, has_reach) in [(60.0, true), (59.9, false)] {
        scene.camera.min_distance = distance;
        scene.camera.max_distance = distance;
        let member = &judge(&scene).screens[0].members[0];
        assert_eq!((member.reach.is_finite(), member.is_cropped()), (has_reach, true));
    }
}

#[test]
fn the_exact_fit_backs_away_from_the_near_plane_and_is_never_clamped() {
    let mut scene = ball();
    scene.camera.fit = Fit::Exact;
    scene.camera.fov = 170.0;
    let stage = stage_of(&scene);
    assert_eq!((stage.shot.distance, stage.shot.set_by), (60.0, DistanceTerm::NearPlane));
    assert_mentions(
        judge(&scene).camera_findings(&stage)[0].to_text().english(),
        &["outside the distance limits"],
    );
}

#[test]
fn shares_under_the_ui_and_the_ground_are_measured() {
    let mut scene = ball();
    scene.ui_rects.push(UiRect {
        name: "Results".into(),
        edges: [0.5, 1.0, 1.0, 0.5],
        ..UiRect::default()
    });
    scene.ui_rects.push(UiRect {
        name: "Clock".into(),
        edges: [0.0, 0.0, 0.1, 0.1],
        ..UiRect::default()
    });
    let covered = &judge(&scene).screens[0].members[0].under_ui;
    assert!(covered.len() == 1, "{covered:?}");
    assert!(covered[0].0.english() == "Results", "{covered:?}");
    assert!((covered[0].1 - 0.25).abs() < 0.02, "{covered:?}");

    assert_eq!(judge(&scene).members[0].hidden_by_level, 0.0);
    // Sunk to its middle, and seen from just above the ground.
    scene.formation.z_offset = -50.0;
    scene.camera.aim_height = 3.0;
    assert!((judge(&scene).members[0].hidden_by_level - 0.5).abs() < 0.02);
}

#[test]
fn a_teammate_in_front_hides_its_share() {
    let mut scene = party(&[1, 1, 1]);
    scene.body_types[0].radius = Some(50.0);
    scene.body_types[0].height = Some(100.0);
    // From far away the balls are discs, and the middle one stands nearer.
    scene.formation.space = -13.0;
    scene.camera.min_distance = 1e5;
    scene.camera.max_distance = 1e5;
    let hidden: Vec<_> =
        judge(&scene).members.iter().map(|member| member.hidden_by_teammates).collect();
    // Two discs 1.74 radii apart share this much of each.
    let lens =
        (2.0 * 0.87f64.acos() - 0.87 * (4.0 - 1.74f64.powi(2)).sqrt()) / std::f64::consts::PI;
    assert!(hidden[1] == 0.0, "{hidden:?} {lens}");
    assert!((hidden[0] - lens).abs() < 0.015, "{hidden:?} {lens}");
    assert!((hidden[2] - lens).abs() < 0.015, "{hidden:?} {lens}");
}

#[test]
fn a_camera_inside_or_under_the_level_is_told() {
    let mut scene = party(&[3]);
    scene.camera.pitch = 40.0;
    assert!(judge(&scene).camera_in_level);
    scene.unlisted_dungeon.ground.kind = GroundKind::Dungeon;
    let ground = stage_of(&scene).site.ground;
    for (place, buried) in [
        (dvec3(800.0, 0.0, 100.0), false),
        (dvec3(0.0, 0.0, 100.0), false),
        (dvec3(650.0, 825.0, 100.0), false),
        (dvec3(650.0, 900.0, 100.0), true),
        (dvec3(2950.0, 0.0, 100.0), true),
        (dvec3(0.0, 0.0, -5.0), true),
    ] {
        assert_eq!(ground.buries(place), buried, "{place}");
    }
}

#[test]
fn a_camera_that_only_starts_under_the_level_is_told() {
    let mut scene = party(&[3]);
    (scene.camera.push, scene.camera.move_time) = (0.5, 1.0);
    let mut rises_out = false;
    for pitch in 0..40 {
        scene.camera.pitch = pitch.into();
        let (stage, inspection) = (stage_of(&scene), judge(&scene));
        let is_flawed = inspection.counted_flaws().contains(Flaw::CameraInLevel);
        assert_eq!(inspection.camera_in_level, is_flawed, "at a pitch of {pitch}");
        rises_out |= is_flawed && !stage.site.ground.buries(stage.shot.pose.location);
    }
    assert!(rises_out);
}

#[test]
fn being_hidden_is_told_however_strict_the_limit() {
    let mut scene = party(&[1, 1, 1]);
    (scene.body_types[0].radius, scene.body_types[0].height) = (Some(50.0), Some(100.0));
    (scene.camera.min_distance, scene.camera.max_distance) = (1e5, 1e5);
    scene.check.hidden = 0.0;
    for overlap in 1..14 {
        scene.formation.space = -f64::from(overlap);
        for member in &judge(&scene).screens[0].members {
            let hidden = [Flaw::Hidden].into_iter().collect();
            let findings = [member.findings(), member.hidden.findings()].concat();
            let is_told = findings.iter().any(|finding| finding.is_among(hidden));
            assert!(is_told || !member.flaws.contains(Flaw::Hidden), "overlapping by {overlap}");
        }
    }
}

#[test]
fn the_games_camera_is_compared_in_our_cameras_terms() {
    let mut scene = party(&[3]);
    scene.camera.min_distance = 540.0;
    let game = GameReference {
        location: Some(dvec3(530.0, 40.0, 94.0)),
        rotation: Some(dvec3(0.0, -178.0, 0.0)),
        fov: Some(60.0),
        ..GameReference::default()
    };
    let check = GameCheck::new(&stage_of(&scene), &game);
    assert_near(check.offset.unwrap(), [30.0, 40.0, 0.0]);
    let expected = [
        "Our camera is 50.0 cm from the game's: 30.0 cm nearer, 40.0 cm to the right.",
        "Ours looks 2.0° further left.",
        "Our FOV matches the game's.",
    ];
    assert_eq!(describe_game_check(&check).iter().map(Text::english).collect::<Vec<_>>(), expected);
}

#[test]
fn solve_carries_the_verdicts() {
    let folder = Folder::new();
    folder.write("solo.toml", "format = 1\n[[member]]\nuid = 1\n[[ui_rect]]\nname = \"Results\"\n");
    assert_mentions(
        folder.run("solve solo.toml").expect(0).stdout,
        &["px at the top", "% under Results", "exact"],
    );
    let json = folder
        .run("solve solo.toml --json --set camera.min_distance=0 --set camera.max_distance=20")
        .expect(0)
        .json();
    assert!(json["screens"][0]["reach"][0].is_null());
    assert!(json["screens"][2]["screen"] == "4:3");
    assert!(json["camera"]["clamped"] == true);
    assert!(json["screens"][0]["verdicts"][0]["cropped"] == true);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_exact_fit_never_crops_and_touches_the_safe_edge(mut scene in any_scene(), axis in 0..5usize, safe in 0.5..=1.0) {
        scene.camera.fit = Fit::Exact;
        scene.camera.axis = AxisRule::ALL[axis];
        scene.camera.safe = safe;
        scene.camera.screens.push(Screen::shape(9.0, 16.0));
        let members: Vec<_> = judge(&scene).screens.into_iter().flat_map(|screen| screen.members).collect();
        prop_assert!(members.iter().all(|member| !member.is_cropped()));
        prop_assert!(members.iter().all(|member| !member.is_outside_safe_area()));
        prop_assert!((worst_reach(&members) - safe).abs() < 1e-9 || stage_of(&scene).shot.set_by == DistanceTerm::NearPlane);
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn reach_agrees_with_the_rendered_matte(mut scene in any_scene(), exact: bool) {
        scene.camera.fit = if exact { Fit::Exact } else { Fit::Game };
        let reach = worst_reach(&judge(&scene).screens[0].members);
        prop_assume!(reach.is_finite());
        assert_matte_reaches(&photo(&preview_at(scene, 0.0), Layers::MATTE), reach);
    }
}
