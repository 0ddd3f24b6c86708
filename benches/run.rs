//! How fast the run simulates, and what a seek costs in time and memory.

use std::time::Instant;

use curtaincall::internals::base::progress::Progress;
use curtaincall::internals::base::time::Ticks;
use curtaincall::internals::popup::random;
use curtaincall::internals::project::{FileNeeds, Project};
use curtaincall::internals::scene::{Document, Example, Opened, Scene};
use curtaincall::internals::sim::{Recording, RunAtTime};

const SEEKS: usize = 200;

fn measure(name: &str, scene: Scene) {
    let project =
        Project::new(Opened { scene, ..Document::open(None, &[]).unwrap() }, FileNeeds::Run);
    let preview = project.preview();
    let record = |setup| Recording::new(setup, &Progress::default()).unwrap();
    let (setup, started) = (preview.run_setup().clone(), Instant::now());
    let recording = record(setup);
    // The settlement that follows costs next to nothing, and would flatter the figure.
    let (fought, took) = (recording.match_end.secs(), started.elapsed().as_secs_f64());

    let mut show = RunAtTime::new(recording.into(), &preview.scene, None);
    let mut seeks: Vec<_> = (0..SEEKS)
        .map(|seek| {
            let started = Instant::now();
            show.go_to(Ticks::from_secs(random(1, seek, 0) * fought));
            started.elapsed().as_secs_f64() * 1e3
        })
        .collect();
    seeks.sort_by(f64::total_cmp);

    // The counter sees one thread, so that one does all the work.
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let heap = one_thread
        .install(|| allocation_counter::measure(|| drop(record(preview.run_setup().clone()))));
    println!(
        "| {name} | {fought:.0} s | {} | {:.0} times | {:.2} ms | {:.2} ms | {:.1} MB |",
        show.recording.hits.hits.len(),
        fought / took,
        seeks[SEEKS / 2],
        seeks[SEEKS - 1],
        heap.bytes_max as f64 / 1e6,
    );
}

fn main() {
    println!("{} threads\n", rayon::current_num_threads());
    println!(
        "| Run | Match | Hits | Faster than real time | Median seek | Slowest seek | Peak heap |"
    );
    println!("| --- | ---: | ---: | ---: | ---: | ---: | ---: |");
    let [demo, battle] =
        [Example::DEMO, Example::RUNS[4]].map(|it| Document::example(it).unwrap().scene);
    let endless = |mut scene: Scene, round| {
        scene.enemy_types.iter_mut().for_each(|kind| kind.health = 1e9);
        (scene.game.round, scene.fight.enemy_damage) = (round, 1.0);
        scene
    };
    measure("The demo", demo.clone());
    measure("The demo, nobody dying", endless(demo, 300.0));
    measure("10,000 enemies", battle.clone());
    measure("10,000, nobody dying", endless(battle.clone(), 300.0));
    measure("The same, four times as long", endless(battle, 1200.0));
}
