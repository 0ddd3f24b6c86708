//! The fixes for a flawed photo, and the spot finder.

use curtaincall::internals::analysis::framing::{
    Fix, FixKind, FixRequest, Lock, PhotoReport, SpotGrade, SpotMap, SweepInputs,
};
use curtaincall::internals::base::language::ToText;
use curtaincall::internals::base::progress::Progress;
use curtaincall::internals::checks::Scope;
use curtaincall::internals::scene::{
    CastRole, Dungeon, Fit, Flaw, GroundKind, Marker, Scene, UiRect,
};
use glam::dvec3;

use crate::flaws::{sweep, three_types};
use crate::poses::adventurers;
use crate::standing::among_blocks;
use crate::support::{Folder, assert_mentions, assert_near, demo, preview_of};
use crate::sweep::inputs;

fn report_on(scene: &Scene) -> PhotoReport {
    PhotoReport::new(
        &Scope::of(&preview_of(scene.clone())).sweep_inputs(),
        12,
        &Progress::default(),
    )
    .unwrap()
}

/// Each fix with the scene that it makes, which must sweep just as the fix says.
fn fixes_for(scene: &Scene, locks: Vec<Lock>) -> Vec<(Fix, Scene)> {
    let request =
        FixRequest::new(scene, Scope::of(&preview_of(scene.clone())).sweep_inputs(), locks);
    let fixes = request.find_fixes(&report_on(scene), &Progress::default()).unwrap();
    let applied = |fix: Fix| {
        let mut fixed = scene.clone();
        fix.apply(&mut fixed).unwrap();
        let report = report_on(&fixed);
        assert_eq!((report.flawed(), report.height()), (fix.report.flawed(), fix.report.height()));
        (fix, fixed)
    };
    fixes.into_iter().map(applied).collect()
}

fn keys(fix: &Fix) -> Vec<&str> {
    fix.changes.iter().map(|change| change.key.as_str()).collect()
}

/// Three body types who face a wall of the generated dungeon, 1.5 m ahead.
fn facing_a_wall() -> Scene {
    let mut scene = three_types();
    scene.camera.fit = Fit::Adaptive;
    scene.check.party_size = [1, 4];
    scene.unlisted_dungeon.ground.kind = GroundKind::Dungeon;
    scene.unlisted_dungeon.spot.origin = dvec3(2750.0, 0.0, -45.0);
    scene
}

#[test]
fn each_fix_for_the_demo_leaves_no_flaw_and_keeps_to_its_cost() {
    let constants =
        "camera.fov camera.aspect camera.min_distance camera.max_distance formation.space";
    let code = format!("{constants} camera.margin camera.headroom camera.aim_height camera.pitch");
    let expected = [
        (FixKind::Constants, constants, 0.235),
        (FixKind::Code, &code, 0.235),
        (FixKind::NewFit, "camera.fit camera.frame", 0.39),
    ];
    let fixes = fixes_for(&demo(), Vec::new());
    assert_eq!(fixes.len(), expected.len());
    for ((fix, mut fixed), (kind, allowed, least_height)) in fixes.into_iter().zip(expected) {
        assert_eq!((fix.kind, fix.report.flawed()), (kind, 0));
        assert!(fix.report.height() >= least_height, "{kind:?}: {}", fix.report.height());
        assert!(keys(&fix).iter().all(|key| allowed.contains(key)), "{:?}", keys(&fix));
        assert!((25.0..=75.0).contains(&fixed.camera.fov));

        fixed.unlisted_dungeon.spot.origin += dvec3(3.0, 4.0, 0.0);
        fixed.formation.z_offset -= 1.0;
        assert_eq!(sweep(&fixed).flawed(), 0, "{kind:?} has some slack");
    }
}

#[test]
fn a_locked_constant_stays_and_what_is_left_is_told() {
    let locks = Lock::ALL.to_vec();
    let mut scene = three_types();
    scene.formation.space = -45.0;
    for (fix, _) in fixes_for(&scene, locks) {
        let locked = ["distance", "fov", "space", "margin"];
        assert!(
            keys(&fix).iter().all(|key| locked.iter().all(|word| !key.ends_with(word))),
            "{:?}",
            keys(&fix)
        );
        assert!(fix.report.counted_flaws().contains(Flaw::FaceHidden));
    }
    assert_eq!(fixes_for(&scene, Vec::new())[0].0.report.flawed(), 0);
}

#[test]
fn the_new_fit_frames_the_party_clear_of_a_banner() {
    let mut scene = three_types();
    scene.ui_rects.push(UiRect {
        name: "Victory".into(),
        edges: [0.3, 0.0, 0.7, 0.3],
        ..UiRect::default()
    });
    let (fix, fixed) = &fixes_for(&scene, Vec::new())[2];
    assert_eq!(fix.report.flawed(), 0);
    assert!(fixed.camera.frame.unwrap()[1] > 0.2, "{:?}", fixed.camera.frame);
}

#[test]
fn the_spot_fix_moves_only_the_dungeon_whose_level_is_in_the_way() {
    let mut scene = facing_a_wall();
    scene
        .unlisted_dungeon
        .markers
        .push(Marker { location: scene.unlisted_dungeon.spot.origin, yaw: 0.0 });
    scene.copy_dungeon(0);
    scene.listed_dungeons[0] = Dungeon::default();
    let (fix, fixed) = fixes_for(&scene, Vec::new()).pop().unwrap();
    assert_eq!((fix.kind, fix.report.flawed()), (FixKind::Spot, 0));
    assert!(keys(&fix).iter().all(|key| key.starts_with("dungeon.1.")), "{:?}", keys(&fix));
    let moved = &fixed.listed_dungeons[1];
    assert_near(moved.markers[0].location, moved.spot.origin);
    assert_eq!(moved.markers[0].yaw, moved.spot.yaw);
}

#[test]
fn the_spots_that_work_pass_the_sweep_and_none_is_on_a_wall() {
    let scene = facing_a_wall();
    let map = SpotMap::new(&inputs(&scene), &Progress::default()).unwrap();
    let working: Vec<_> =
        map.spots.iter().filter(|spot| spot.grade() == SpotGrade::Works).collect();
    assert!(working.len() > 100, "{}", working.len());
    assert!(working.len() < map.spots.len());
    assert!(working.iter().all(|spot| spot.base.z <= 105.0));
    for spot in working.iter().step_by(25) {
        let mut moved = scene.clone();
        moved.unlisted_dungeon.move_to(spot.base, spot.yaw);
        assert_eq!(sweep(&moved).flawed(), 0, "{spot:?}");
    }
}

#[test]
fn a_role_that_reaches_into_its_neighbours_is_given_a_larger_radius() {
    let folder = Folder::new();
    let mut scene = adventurers(1, "Idle");
    let figure = std::mem::take(&mut scene.body_types[0].figure);
    scene.body_types.clear();
    scene.body_table.file = Some(
        folder.write("bodies.csv", "---,BodyType,Radius,Height\nThin,1,15,180\nWide,2,90,180\n"),
    );
    let role = |(role_id, name): (i64, &str)| CastRole {
        toon: Default::default(),
        role_id,
        name: name.into(),
        body_type: Some(role_id),
        figure: figure.clone(),
        bounds: None,
        card: None,
    };
    scene.cast = [(1, "Squire"), (2, "Baron")].map(role).into();
    scene.members.clear();
    scene.check.party_size = [2, 3];
    for (fix, fixed) in fixes_for(&scene, Vec::new()) {
        assert_eq!(fix.report.total().with(Flaw::Clipping).parties, 0);
        let [needed] = &fix.needed_radii[..] else { panic!("{:?}", fix.needed_radii) };
        assert_mentions(needed.to_text().english(), &["Squire reaches 55 cm", "(now 15)"]);
        assert_eq!((fixed.body_types[0].id, fixed.body_types[0].radius), (1, Some(needed.to)));
    }
    assert!(
        fixes_for(&scene, vec![Lock::Spacing]).iter().all(|(fix, _)| fix.needed_radii.is_empty())
    );
}

#[test]
fn every_fix_brings_a_floating_party_down_and_those_with_code_face_it() {
    let mut scene = three_types();
    scene.check.party_size = [1, 2];
    (scene.formation.z_offset, scene.camera.pitch) = (120.0, -75.0);
    for (fix, _) in fixes_for(&scene, Vec::new()) {
        let left = fix.report.counted_flaws();
        assert!(!left.contains(Flaw::Footing), "{:?}", fix.kind);
        assert!(fix.kind == FixKind::Constants || left.is_empty(), "{:?}: {left:?}", fix.kind);
    }
}

#[test]
fn among_equal_spots_the_best_has_the_level_behind_the_party() {
    let folder = Folder::new();
    let wall = ("Wall", [-3000.0, 2000.0, 0.0], [3000.0, 2100.0, 600.0]);
    let mut scene = among_blocks(three_types(), &folder, &[wall]);
    (scene.camera.fit, scene.check.party_size) = (Fit::Adaptive, [1, 2]);
    let map =
        SpotMap::new(&SweepInputs::new(&preview_of(scene).scene), &Progress::default()).unwrap();
    let best = map.spots[0];
    assert_eq!((best.grade(), best.yaw, best.emptiness), (SpotGrade::Works, -90.0, 0));
}

#[test]
fn a_search_can_be_cancelled() {
    let scene = three_types();
    let progress = Progress::default();
    progress.cancel();
    let request = FixRequest::new(&scene, vec![inputs(&scene)], Vec::new());
    assert!(request.find_fixes(&report_on(&scene), &progress).is_err());
    assert!(SpotMap::new(&inputs(&facing_a_wall()), &progress).is_err());
}

#[test]
fn the_commands_fixes_can_be_given_back_to_it() {
    let folder = Folder::new();
    let check = "check --only photo --json --set check.party_size=1,3";
    let json = folder.run(&format!("{check} --suggest")).expect(1).json();
    assert_eq!(json["fixes"].as_array().unwrap().len(), 3);
    for fix in json["fixes"].as_array().unwrap() {
        let set = fix["set"].as_object().unwrap().iter();
        let options: String = set.map(|(key, value)| format!(" --set {key}={value}")).collect();
        let fixed = folder.run(&format!("{check}{options}")).expect(0).json();
        assert_eq!(fixed["photo"]["height"], fix["height"]);
    }
}
