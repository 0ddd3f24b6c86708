//! The sweep over every party, and its reports.

use std::collections::BTreeSet;

use curtaincall::internals::analysis::framing::{
    FlawRules, FlawSweep, Inspection, Party, PhotoReport, SweepInputs, TypicalParties,
};
use curtaincall::internals::base::progress::Progress;
use curtaincall::internals::scene::{AxisRule, BodyType, Fit, Flaw, GroundKind, Scene};

use crate::support::{Folder, assert_mentions, demo, party, stage_of};

pub fn inputs(scene: &Scene) -> SweepInputs {
    SweepInputs::new(&scene.clone().into())
}

fn sweep(scene: &Scene) -> FlawSweep {
    inputs(scene).flaw_sweep(20, &Progress::default()).unwrap()
}

/// How many parties are cropped on each screen.
fn cropped(scene: &Scene) -> Vec<u64> {
    let tallies = sweep(scene).tallies;
    tallies
        .iter()
        .map(|sizes| sizes.iter().map(|it| it.with(Flaw::Cropped).parties).sum())
        .collect()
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
    assert_eq!(sweep(&scene).tallies[0][0].with(Flaw::Cropped).parties, 6, "every solo");
    scene.camera.axis = AxisRule::MaintainY;
    assert_eq!(cropped(&scene), [79, 79, 2996]);
    scene.camera.fit = Fit::Exact;
    assert_eq!(cropped(&scene), [0, 0, 0]);
}

#[test]
fn a_swept_party_stages_as_it_was_swept_on_real_ground() {
    let mut scene = party(&[]);
    scene.body_types.reverse();
    scene.unlisted_dungeon.ground.kind = GroundKind::Dungeon;
    scene.unlisted_dungeon.spot.origin.y = 330.0;
    assert_ne!(cropped(&scene), [79, 261, 0]);
    for swept in sweep(&scene).worst {
        let staged =
            stage_of(&Scene { members: inputs(&scene).members(swept.party), ..scene.clone() });
        let inspection = Inspection::new(&staged, &FlawRules::of(&scene.clone().into()));
        assert_eq!(inspection.screens[swept.screen].counted_flaws(), swept.counted_flaws);
    }
}

#[test]
fn a_sweep_is_the_same_on_any_number_of_threads() {
    let [one, many] = [1, 5].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| sweep(&party(&[])))
    });
    assert!(one == many);
}

#[test]
fn a_sweep_can_be_cancelled() {
    let progress = Progress::default();
    progress.cancel();
    assert!(inputs(&party(&[])).flaw_sweep(1, &progress).is_err());
}

#[test]
fn exact_cameras_for_too_many_parties_are_refused_at_once() {
    let body_types = (1..=34).map(|id| BodyType { id, ..BodyType::default() }).collect();
    let cameras =
        inputs(&Scene { body_types, ..Scene::default() }).exact_cameras(&Progress::default());
    assert_mentions(cameras.unwrap_err(), &["100 million", "33 types"]);
}

#[test]
fn the_spreadsheet_keeps_names_as_text_and_the_sheet_marks_crops() {
    let folder = Folder::new();
    folder.write(
        "a.toml",
        "format = 1\nbody_type = [{ id = 1, name = '=1+1' }]\ndungeon = [{ name = '=A1' }]",
    );
    folder.run("check a.toml --only photo --csv out.csv --sheet out.png").expect(1);

    assert_mentions(folder.read("out.csv"), &["\n'=A1,party of =1+1,1,21:9 screen,yes,"]);
    let sheet = image::open(folder.path("out.png")).unwrap().into_rgb8();
    assert!(sheet.pixels().any(|pixel| pixel.0 == [0xff, 0x3b, 0x3b]), "crops are marked");
}

#[test]
fn typical_parties_are_the_same_under_other_settings() {
    let report =
        |scene: &Scene| PhotoReport::new(&[inputs(scene)], 5, &Progress::default()).unwrap();
    let mut scene = demo();
    scene.check.party_size = [2, 4];
    let present = report(&scene);
    let worst_screen = present.worst_flawed().next().unwrap().1.screen;
    scene.camera.fit = Fit::Adaptive;
    let typical = TypicalParties::of(&present);
    let [before, after] = [&present, &report(&scene)].map(|report| {
        let photos = typical.judged_in(report).into_iter();
        photos.map(|(_, it)| (it.party.types().to_vec(), it.screen)).collect::<Vec<_>>()
    });
    assert_eq!(before, [(vec![1, 4], worst_screen), (vec![0, 2, 3, 5], worst_screen)]);
    assert_eq!(before, after);

    scene.check.party_size = [3, 3];
    let one_size = report(&scene);
    assert_eq!(TypicalParties::of(&one_size).judged_in(&one_size).len(), 1);
}

#[test]
fn no_report_calls_a_party_that_is_fine_one_of_the_worst() {
    let folder = Folder::new();
    folder.write("a.toml", curtaincall::internals::scene::Example::GROUP_PHOTO.text);
    folder.run("check a.toml --only photo --csv out.csv --sheet out.png --html out.html").expect(0);
    assert_eq!(folder.read("out.csv").lines().count(), 1, "only the header");
    let sheet = image::open(folder.path("out.png")).unwrap();
    assert_eq!((sheet.width(), sheet.height()), (1236, 412), "one row of two photos");
    let page = folder.read("out.html");
    assert!(page.contains("Typical parties now") && !page.contains("worst parties"));

    let mixed = folder.run("check --only photo --json --csv out.csv --set check.party_size=1,2 --set camera.fit=adaptive --set check.min_height=0.5").json();
    let rows = folder.read("out.csv").lines().count() as u64 - 1;
    assert_eq!(mixed["photo"]["flawed"], rows);
    assert!(rows > 0 && Some(rows) < mixed["photo"]["parties"].as_u64(), "{mixed}");
}
