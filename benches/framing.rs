//! The sweep, the search for a fix, and a million-triangle level.

use std::hint::black_box;
use std::time::Instant;

use curtaincall::internals::analysis::framing::{Locks, SweepInputs, Verdicts, suggest};
use curtaincall::internals::base::progress::Progress;
use curtaincall::internals::project::read_asset;
use curtaincall::internals::scene::{BodyType, Document, Fit, GroundKind, Scene};
use curtaincall::internals::world::{LoadedGeometry, LoadedScene, Stage};
use glam::DVec3;

/// The median of five runs, in seconds.
fn time<T>(mut work: impl FnMut() -> T) -> f64 {
    let mut times = [0; 5].map(|_| {
        let started = Instant::now();
        black_box(work());
        started.elapsed()
    });
    times.sort_unstable();
    times[2].as_secs_f64()
}

fn with_types(count: i64, fit: Fit) -> SweepInputs {
    let body_type = |id| BodyType {
        id,
        radius: 25.0 + 3.0 * id as f64,
        height: 110.0 + 8.0 * id as f64,
        ..BodyType::default()
    };
    let mut scene = Scene { body_types: (1..=count).map(body_type).collect(), ..Scene::default() };
    scene.camera.fit = fit;
    SweepInputs::new(&scene.clone().into()).unwrap()
}

fn sweeps() {
    println!(
        "| Body types | Fit | Parties | Seconds | Parties a second | On one thread | Peak heap |"
    );
    println!("| ---: | --- | ---: | ---: | ---: | ---: | ---: |");
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    for (types, fit) in [(10, Fit::Game), (20, Fit::Game), (20, Fit::Exact)] {
        let inputs = with_types(types, fit);
        let sweep = || drop(inputs.sweep(500, &Progress::default()).unwrap());
        let (parties, secs, alone) =
            (inputs.party_count(), time(sweep), one_thread.install(|| time(sweep)));
        // The counter sees one thread, so that one does all the work.
        let peak = one_thread.install(|| allocation_counter::measure(sweep)).bytes_max >> 10;
        let [rate, rate_alone] = [secs, alone].map(|secs| parties as f64 / secs / 1e6);
        println!(
            "| {types} | {} | {parties} | {secs:.2} | {rate:.1} million | {rate_alone:.1} million | {peak} KB |",
            fit.label().english()
        );
    }
}

fn main() {
    println!("{} threads\n", rayon::current_num_threads());
    sweeps();

    let mut demo = Document::open(None, &[]).unwrap().scene;
    let inputs = [SweepInputs::new(&demo.clone().into()).unwrap()];
    println!("\n| Task | Milliseconds |\n| --- | ---: |");
    let report = |task: &str, secs: f64| println!("| {task} | {:.0} |", secs * 1e3);
    let fixed_limits = Locks { distance: true, ..Locks::default() };
    for (task, locks) in [
        ("Suggest, on the demo", Locks::default()),
        ("Suggest, when only the margin can do it", fixed_limits),
    ] {
        report(task, time(|| suggest(&inputs, locks, &Progress::default()).unwrap()));
    }

    const SIDE: u32 = 709;
    let hills = |at: u32| {
        (32_768.0
            + 150.0 * ((f64::from(at % SIDE) / 9.0).sin() + (f64::from(at / SIDE) / 7.0).sin()))
            as u16
    };
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(
        &file,
        (0..SIDE * SIDE).map(hills).flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    )
    .unwrap();
    let load = || {
        read_asset::heightmap(file.path(), DVec3::splat(100.0), 0, &Progress::default()).unwrap()
    };
    report("Load a million triangles", time(load));
    let shapes = LoadedGeometry { level: Some(load()), ..LoadedGeometry::default() };
    (demo.ground.kind, demo.formation.origin) =
        (GroundKind::Heightmap, DVec3::new(35_000.0, 35_000.0, 0.0));
    let on_hills = LoadedScene::new(demo, shapes, Default::default());
    report(
        "Stage and judge eight members on them",
        time(|| Verdicts::new(&Stage::new(&on_hills), &[])),
    );
    report(
        "Sweep six body types on them",
        time(|| SweepInputs::new(&on_hills).unwrap().sweep(500, &Progress::default())),
    );
}
