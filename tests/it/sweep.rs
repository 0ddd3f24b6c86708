//! The sweep, the search for a fix, and their reports.

use std::collections::BTreeSet;

use curtaincall::internals::analysis::framing::{
    CropSweep, FlawRules, Locks, Party, Suggestion, SweepInputs, Verdicts, suggest,
};
use curtaincall::internals::base::progress::Progress;
use curtaincall::internals::scene::{AxisRule, BodyType, Fit, GroundKind, Scene, Screen, Value};
use glam::dvec3;
use proptest::prelude::*;

use crate::framing::worst_reach;
use crate::stage::any_scene;
use crate::support::{Folder, assert_mentions, party, seeded, stage_of};

const ONLY_LIMITS: Locks = Locks { distance: false, fov: true, spacing: true, margin: true };

pub fn inputs(scene: &Scene) -> SweepInputs {
    SweepInputs::new(&scene.clone().into())
}

fn sweep(scene: &Scene) -> CropSweep {
    inputs(scene).sweep(20, &Progress::default()).unwrap()
}

fn cropped(scene: &Scene) -> Vec<u64> {
    let sweep = sweep(scene);
    (0..sweep.screens.len()).map(|screen| sweep.total(screen).cropped).collect()
}

/// The suggestion, and the scene with it applied.
fn mend(scene: &Scene, locks: Locks) -> (Suggestion, Scene) {
    let found = suggest(&[inputs(scene)], locks, &Progress::default()).unwrap();
    let mut mended = scene.clone();
    for change in found.changes(&[inputs(scene)]) {
        mended.set_at(change.key, &Value::Number(change.to)).unwrap();
    }
    mended.validate().unwrap();
    (found, mended)
}

#[test]
fn every_party_comes_once_from_wherever_the_count_starts() {
    assert_eq!([1, 6, 20].map(|types| Party::numbers(types, 1..=8).end), [8, 3002, 3_108_104]);
    let all: Vec<_> = Party::numbered(4, Party::numbers(4, 1..=8)).collect();
    assert_eq!(all.iter().collect::<BTreeSet<_>>().len(), 494);
    for (party, number) in all.iter().zip(0..) {
        assert!(party.types().is_sorted());
        assert_eq!(party.number(4), number);
        assert_eq!(Party::numbered(4, number..number + 1).next(), Some(*party));
    }
}

#[test]
fn the_games_formula_crops_the_known_counts() {
    let mut scene = party(&[]);
    assert_eq!(cropped(&scene), [79, 261, 0]);
    assert_eq!(sweep(&scene).tallies[0][0].cropped, 6, "every solo");
    scene.camera.axis = AxisRule::MaintainY;
    assert_eq!(cropped(&scene), [79, 79, 2996]);
    scene.camera.fit = Fit::Exact;
    assert_eq!(cropped(&scene), [0, 0, 0]);
}

#[test]
fn a_swept_party_stages_as_it_was_swept_on_real_ground() {
    let mut scene = party(&[]);
    scene.body_types.reverse();
    scene.ground.kind = GroundKind::Dungeon;
    scene.formation.origin.y = 330.0;
    assert_ne!(cropped(&scene), [79, 261, 0]);
    for swept in sweep(&scene).worst {
        let staged =
            stage_of(&Scene { members: inputs(&scene).members(swept.party), ..scene.clone() });
        assert!(
            (worst_reach(
                &Verdicts::new(&staged, &FlawRules::default()).screens[swept.screen].members
            ) - swept.reach)
                .abs()
                < 1e-12
        );
    }
}

#[test]
fn a_sweep_is_the_same_on_any_number_of_threads() {
    let [one, many] = [1, 5].map(|threads| {
        let sweep = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| sweep(&party(&[])));
        (sweep.tallies, sweep.worst, sweep.heights)
    });
    assert!(one == many);
}

#[test]
fn a_sweep_can_be_cancelled_and_too_large_a_one_is_refused() {
    let progress = Progress::default();
    progress.cancel();
    assert!(inputs(&party(&[])).sweep(1, &progress).is_err());
    let with_types = |count| {
        let body_types = (1..=count).map(|id| BodyType { id, ..BodyType::default() }).collect();
        SweepInputs::new(&Scene { body_types, ..Scene::default() }.into()).check_party_count()
    };
    assert!(with_types(33).is_ok());
    assert_mentions(with_types(34).unwrap_err(), &["100 million"]);
    assert_mentions(with_types(0).unwrap_err(), &["add a body type"]);
}

#[test]
fn the_suggested_minimum_is_the_least_that_works() {
    let (limits_only, mut mended) = mend(&party(&[]), ONLY_LIMITS);
    assert_eq!(limits_only.changes(&[inputs(&party(&[]))]).len(), 1);
    assert_eq!(cropped(&mended), [0, 0, 0]);
    assert_eq!(limits_only.heights(), sweep(&mended).heights);
    mended.camera.min_distance -= 1.0;
    assert_ne!(cropped(&mended), [0, 0, 0]);

    let (unlocked, mended) = mend(&party(&[]), Locks::default());
    assert!(unlocked.heights().mean() > limits_only.heights().mean());
    assert!(mended.camera.margin == 1.0);
}

#[test]
fn the_margin_is_the_last_resort_and_without_it_the_obstacles_are_named() {
    let (found, mended) = mend(&party(&[]), Locks { distance: true, ..Locks::default() });
    assert!(found.cropped() == 0);
    assert!(mended.camera.margin > 1.0);
    assert!(mended.camera.min_distance == 120.0);
    let (found, _) = mend(&party(&[]), Locks { distance: true, ..ONLY_LIMITS });
    assert_eq!((found.cropped(), found.after[0].worst[0].screen), (261, 1));
}

#[test]
fn a_fix_never_backs_the_camera_into_a_wall() {
    let mut scene = party(&[]);
    scene.body_types.truncate(2);
    // A wall 6 m ahead leaves no room to back away for a screen this wide.
    scene.ground.kind = GroundKind::Dungeon;
    scene.formation.origin.x = 2300.0;
    scene.camera.screens = vec![Screen::shape(48.0, 9.0)];
    scene.camera.max_distance = 500.0;
    assert!(mend(&scene, ONLY_LIMITS).0.cropped() > 0);
    let (found, mended) = mend(&scene, Locks::default());
    assert!(found.cropped() == 0);
    assert!(mended.camera.fov > 60.0);
    assert!(mended.camera.min_distance < 640.0);
}

#[test]
fn a_suggestion_never_leaves_the_party_behind_the_level() {
    let mut scene = party(&[]);
    // The wall is 3 m ahead, so the formula already puts most cameras behind it.
    scene.ground.kind = GroundKind::Dungeon;
    scene.formation.origin = dvec3(2600.0, 0.0, -45.0);
    scene.body_types.truncate(3);
    let behind_level =
        |scene: &Scene| inputs(scene).flaw_sweep(0, &Progress::default()).unwrap().behind_level;
    assert!(behind_level(&scene) > 100);

    let (found, mended) = mend(&scene, Locks::default());
    assert_eq!((found.cropped(), behind_level(&mended)), (0, 0));
    let (found, _) = mend(&scene, ONLY_LIMITS);
    assert!(found.cropped() > 0, "the limits alone can only back further into the wall");
}

#[test]
fn the_command_checks_several_scenes_and_finds_one_fix_for_all() {
    let folder = Folder::new();
    folder.write("=a.toml", "format = 1\n[[body_type]]\nid = 1\nname = \"=1+1\"\n");
    folder.write("b.toml", "format = 1\n[[body_type]]\nid = 1\nheight = 400\n");
    let json = folder
        .run("sweep =a.toml b.toml --suggest --json --csv out.csv --sheet out.png")
        .expect(1)
        .json();
    assert!(json["parties"] == 16);
    assert!(json["scenes"][1]["parties"] == 8);
    assert!(json["screens"].as_array().unwrap().len() == 3);
    let sets: String = json["suggested"]
        .as_object()
        .unwrap()
        .iter()
        .map(|(key, value)| format!(" --set {key}={value}"))
        .collect();
    assert_mentions(
        folder.run(&format!("sweep =a.toml b.toml {sets}")).expect(0).stdout,
        &["b.toml: 0 of 8"],
    );

    assert_mentions(
        folder.read("out.csv"),
        &["\n'=a.toml,party of =1+1,1,21:9 screen,1.", ",yes\n"],
    );
    let sheet = image::open(folder.path("out.png")).unwrap().into_rgb8();
    assert!(sheet.pixels().any(|pixel| pixel.0 == [0xff, 0x3b, 0x3b]), "crops are marked");

    let stuck = folder
        .run("sweep b.toml --suggest --lock distance,fov,spacing,margin --json")
        .expect(1)
        .json();
    assert!(stuck["suggested"].is_null());
    assert!(stuck["prevented_by"][0]["screen"] == "21:9");
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn a_suggestion_mends_every_crop_and_touches_nothing_else(mut scene in any_scene(), axis in 0..5usize, aim in -50.0..50.0) {
        scene.body_types.drain(1..4);
        scene.camera.axis = AxisRule::ALL[axis];
        scene.camera.aim_height = aim;
        // Looking down from above the steepest slope, so that the ground is never in the way.
        scene.camera.pitch = -25.0 - scene.camera.pitch.abs() / 2.0;
        let (found, mut mended) = mend(&scene, Locks::default());
        prop_assert_eq!((found.cropped(), cropped(&mended)), (0, vec![0; 3]));
        mended.camera.min_distance = 120.0;
        mended.camera.max_distance = 2500.0;
        mended.camera.fov = scene.camera.fov;
        mended.formation.space = scene.formation.space;
        prop_assert_eq!(mended, scene);
    }
}
