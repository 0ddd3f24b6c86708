//! The run as a whole: determinism, seeking, popups, the soak, the examples and the commands.

use curtaincall::internals::base::progress::Progress;
use curtaincall::internals::base::time::Ticks;
use curtaincall::internals::popup::{Popup, Style, random};
use curtaincall::internals::scene::{Document, Example, Scene, Stat};
use curtaincall::internals::sim::{RunSetup, Simulation, soak};

use crate::runs::{Run, play, scene};
use crate::support::{Folder, assert_mentions, demo, in_project, renderer};

fn battle() -> Scene {
    let settings =
        "match.enemies=3000 match.round=12 fight.waves=1 fight.splash=900 fight.enemy_damage=2";
    scene(&format!("{settings} arena.size=9000,9000 link.loss=0.2 link.jitter=0.2"), "")
}

#[test]
fn a_run_is_the_same_on_any_number_of_threads() {
    let [mut one, mut many] = [1, 5].map(|threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| Run::of(battle()))
    });
    assert!(one.show.recording.hits.hits.len() > 1000);
    assert!(one.show.recording.hits.hits == many.show.recording.hits.hits);
    assert_eq!(one.show.recording.events, many.show.recording.events);
    assert!(one.at(12.0) == many.at(12.0));
}

#[test]
fn seeking_equals_playing() {
    let mut lossy = demo();
    (lossy.link.loss, lossy.link.jitter) = (0.3, 0.2);
    let mut run = Run::of(lossy);
    let setup = run.show.setup().clone();
    let mut sim = Simulation::new(&setup);
    let mut played = Vec::new();
    while sim.now < run.show.recording.end {
        sim.step(&setup, &mut Vec::new());
        played.push(sim.clone());
    }
    for jump in 0..300 {
        let state = &played[(random(1, jump, 0) * played.len() as f64) as usize];
        assert!(run.at(state.now.secs()) == state, "at {:?}", state.now);
    }
}

#[test]
fn a_picture_of_the_fight_does_not_depend_on_the_way_there() {
    let mut run = Run::of(demo());
    run.at(20.0);
    let sought = renderer().picture(&run.frame(9.0)).unwrap();
    let mut played = Run::of(demo());
    for frame in 0..=90 {
        played.frame(f64::from(frame) * 0.1);
    }
    assert!(!played.play.playback.live().serials().is_empty());
    assert!(sought == renderer().picture(&played.frame(9.0)).unwrap());
}

/// Every popup of a run, and whether it was culled.
fn final_popups(run: &mut Run) -> Vec<(Popup, bool)> {
    let mut popups = Vec::new();
    let hits = 0..run.play.playback.combat.hits.count();
    let visited = run.play.playback.for_each_final(hits, |popup, culled| {
        popups.push((*popup, culled));
        Ok::<_, ()>(())
    });
    visited.unwrap();
    popups
}

#[test]
fn the_fight_feeds_the_popups_and_the_statistics() {
    let mut run = Run::of(demo());
    let popups = final_popups(&mut run);
    for style in [Style::White, Style::Critical, Style::Heal] {
        assert!(popups.iter().any(|(popup, _)| popup.style == style), "{style:?}");
    }
    let shown: f64 = popups.iter().map(|(popup, _)| f64::from(popup.value)).sum();
    let total = run.show.recording.results().total;
    assert_eq!(shown, total[Stat::Damage] + total[Stat::DamageTaken] + total[Stat::Healing]);
}

#[test]
fn the_players_camera_culls_the_fights_popups() {
    let mut scene = demo();
    scene.popup.cull_distance = 900.0;
    let mut run = Run::of(scene);
    let popups = final_popups(&mut run);
    assert!(popups.iter().any(|&(_, culled)| culled));
    assert!(popups.iter().any(|&(_, culled)| !culled));
    for (popup, culled) in popups {
        run.at(popup.birth.secs());
        assert_eq!(culled, run.show.view(1.0).pose.location.distance(popup.location) > 900.0);
    }
}

#[test]
fn hits_made_while_the_link_is_down_never_show() {
    let run = play("match.enemies=40", "5 Disconnect 5");
    let hits = &run.play.playback.combat.hits;
    let until = |secs| hits.count_until(Ticks::from_secs(secs));
    assert!(until(5.0) > 0);
    assert_eq!(until(5.0), until(10.0));
    assert!(until(15.0) > until(10.0));

    let connected =
        play("match.enemies=40", "").play.playback.combat.hits.count_until(Ticks::from_secs(10.0));
    assert!(connected > until(10.0), "there were hits to miss");
}

fn first_soak_failure(scene: &Scene, seeds: u32) -> Option<String> {
    let setup = RunSetup::new(&scene.clone().into(), None);
    let report = soak(scene, &setup, seeds, &Progress::default()).unwrap();
    report.first.map(|failure| format!("seed {}: {}", failure.seed, failure.what))
}

#[test]
fn the_soak_passes() {
    assert_eq!(first_soak_failure(&demo(), 300), None);
    assert_eq!(first_soak_failure(&scene("", ""), 100), None);
    assert_eq!(first_soak_failure(&Scene::default(), 10), None);
}

#[test]
fn the_soak_notices_when_the_catch_up_or_the_watchdog_is_taken_out() {
    assert_mentions(
        first_soak_failure(&scene("life.catch_up=false", ""), 60).unwrap(),
        &["the client"],
    );
    assert_mentions(
        first_soak_failure(&scene("life.watchdog=false", ""), 200).unwrap(),
        &["outlived its watchdog"],
    );
}

#[test]
fn a_broken_soak_leaves_a_scene_that_replays_it() {
    let folder = Folder::new();
    assert_eq!(folder.run("soak --seeds 5 --json").expect(0).json()["failures"], 0);
    let report = folder.run("soak --seeds 200 --json --set life.watchdog=false").expect(1).json();
    assert_eq!(report["runs"], 200);
    let path = folder.path(report["first"]["scene"].as_str().unwrap());
    let run = Run::of(Document::open(Some(&path), &[]).unwrap().scene);
    let what = report["first"]["what"].as_str().unwrap();
    let broke_at: f64 = what.split(' ').nth(1).unwrap().parse().unwrap();
    assert!(
        run.times("black_screen on=true")
            .iter()
            .any(|since| (broke_at - since - 60.0).abs() < 0.03)
    );
}

#[test]
fn timeline_prints_an_event_a_line() {
    let folder = Folder::new();
    folder.write("a.toml", "format = 1\n[[member]]\nuid = 7\n[[cue]]\nat = 1\ncommand = 'kill 7'\n[[cue]]\nat = 2\ncommand = 'FinishMatch'");
    let ran = folder.run("timeline a.toml --until 11 --json").expect(0);
    let lines: Vec<serde_json::Value> =
        ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        lines[0],
        serde_json::json!({ "t": 0.0, "event": "match_state", "state": "waiting" })
    );
    let last = serde_json::json!({ "t": 11.0, "event": "life_state", "uid": 7, "side": "server", "state": "alive" });
    assert_eq!(lines.last(), Some(&last));
    assert_mentions(ran.stderr, &["warning: at 2 s: FinishMatch did nothing"]);
    assert_mentions(folder.run("timeline a.toml").expect(0).stdout, &["315.00  Match: Post match"]);
}

#[test]
fn a_bad_cue_stops_a_run_and_nothing_else() {
    let folder = Folder::new();
    folder.write("a.toml", "format = 1\n[[cue]]\nat = 1\ncommand = 'Donw 1'");
    let words = ["a.toml, line 4: cue.0.command", "did you mean Down"];
    assert_mentions(folder.run("timeline a.toml").expect(2).stderr, &words);
    assert_mentions(folder.run("solve a.toml").expect(0).stderr, &words);
    folder.write("a.toml", "format = 1\n\n[[cue]]\nat = 1");
    assert_mentions(folder.run("timeline a.toml").expect(2).stderr, &["line 3", "no command"]);
}

#[test]
fn render_draws_the_players_screen() {
    let folder = Folder::new();
    std::fs::copy(in_project("assets/examples/streaming-hangs.toml"), folder.path("a.toml"))
        .unwrap();
    let brightest = |time: u32| {
        folder
            .run(&format!("render a.toml --camera timeline --size 320x180 --time {time} -o a.png"))
            .expect(0);
        image::open(folder.path("a.png")).unwrap().into_bytes().into_iter().max().unwrap()
    };
    assert!(brightest(3) > 200);
    assert_eq!(brightest(30), 0);
}

#[test]
fn each_example_shows_what_it_is_named_for() {
    let shows = [
        "rescue uid=1 step=completed",
        "wipe",
        "revival missed=true",
        "watchdog",
        "wave enemies=9999",
    ];
    assert_eq!(Example::RUNS.len(), shows.len());
    for (example, event) in Example::RUNS.into_iter().zip(shows) {
        let mut opened = Document::example(example).unwrap();
        assert_eq!(opened.warnings.len(), 0);
        assert_eq!(opened.bad_cues.len(), 0);
        if opened.scene.game.enemies > 1000 {
            opened.scene.game.round = 1.0;
        }
        let run = Run::of(opened.scene);
        assert!(!run.events(event).is_empty(), "{}", example.name);
        assert_eq!(run.story("refused", "why"), "", "{}", example.name);
    }
}

#[test]
fn the_first_frame_has_the_party_and_the_clock() {
    assert_mentions(play("link.delay=1", "").screen(0.0), &["Bo", "1:40", "Ann | 1000"]);
}
