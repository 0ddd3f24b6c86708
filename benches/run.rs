//! How fast the run simulates, and what a seek costs in time and memory.

use std::time::Instant;

use curtaincall::internals::base::progress::Progress;
use curtaincall::internals::base::time::Ticks;
use curtaincall::internals::frame::Play;
use curtaincall::internals::popup::random;
use curtaincall::internals::project::{FileNeeds, Project};
use curtaincall::internals::scene::{Document, Example, OpenedScene, Scene};
use curtaincall::internals::sim::Recording;

const SEEKS: usize = 200;

/// Each seek's milliseconds, with the fastest first.
fn time_random_seeks(run: &mut Play, match_secs: f64) -> Vec<f64> {
    let mut times_ms = Vec::new();
    for seek in 0..SEEKS {
        let started = Instant::now();
        run.go_to(Ticks::from_secs(random(1, seek, 0) * match_secs));
        times_ms.push(started.elapsed().as_secs_f64() * 1e3);
    }
    times_ms.sort_by(f64::total_cmp);
    times_ms
}

/// Prints a row of the table.
fn measure_run(name: &str, scene: Scene) {
    let opened = OpenedScene { scene, ..Document::open(None, &[]).unwrap() };
    let project = Project::new(opened, FileNeeds::Run);
    let preview = project.preview();
    let record = |setup| Recording::new(setup, &Progress::default()).unwrap();

    let setup = preview.run_setup().clone();
    let started = Instant::now();
    let recording = record(setup);
    let recording_secs = started.elapsed().as_secs_f64();
    // The settlement that follows costs next to nothing, and would flatter the figure.
    let match_secs = recording.match_end.secs();

    let mut run = Play::of_run(preview, recording.into(), None);
    let seeks_ms = time_random_seeks(&mut run, match_secs);

    // The counter sees only one thread, so that thread does all the work.
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let heap = one_thread
        .install(|| allocation_counter::measure(|| drop(record(preview.run_setup().clone()))));
    println!(
        "| {name} | {match_secs:.0} s | {} | {:.0} times | {:.2} ms | {:.2} ms | {:.1} MB |",
        run.playback.combat.hits.count(),
        match_secs / recording_secs,
        seeks_ms[SEEKS / 2],
        seeks_ms[SEEKS - 1],
        heap.bytes_max as f64 / 1e6,
    );
}

/// The scene, changed so that its fight lasts the whole round.
fn with_nobody_dying(scene: &Scene, round_secs: f64) -> Scene {
    let mut scene = scene.clone();
    for enemy_type in &mut scene.enemy_types {
        enemy_type.health = 1e9;
    }
    scene.fight.enemy_damage = 1.0;
    scene.game.round = round_secs;
    scene
}

fn main() {
    println!("{} threads\n", rayon::current_num_threads());
    println!(
        "| Run | Match | Hits | Faster than real time | Median seek | Slowest seek | Peak heap |"
    );
    println!("| --- | ---: | ---: | ---: | ---: | ---: | ---: |");
    let demo = Document::example(Example::DEMO).unwrap().scene;
    let battle = Document::example(Example::RUNS[4]).unwrap().scene;
    measure_run("The demo", demo.clone());
    measure_run("The demo, nobody dying", with_nobody_dying(&demo, 300.0));
    measure_run("10,000 enemies", battle.clone());
    measure_run("10,000, nobody dying", with_nobody_dying(&battle, 300.0));
    measure_run("The same, four times as long", with_nobody_dying(&battle, 1200.0));
}
