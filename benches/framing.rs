//! The sweep for flaws, the searches for fixes and spots, and a million-triangle level.

#[allow(dead_code, reason = "each benchmark uses a part of it")]
mod measure;

use std::hint::black_box;
use std::io::Write;
use std::time::Instant;

use curtaincall::internals::analysis::framing::{
    FixRequest, FlawRules, Inspection, PhotoReport, SpotMap, SweepInputs,
};
use curtaincall::internals::base::progress::Progress;
use curtaincall::internals::formats::landscape::LandscapeLayout;
use curtaincall::internals::project::read_asset::AssetReader;
use curtaincall::internals::scene::{BodyType, Document, Fit, GroundKind, GroundSettings, Scene};
use curtaincall::internals::world::{Ground, LoadedGeometry, LoadedScene, Stage};
use glam::DVec3;
use tempfile::NamedTempFile;

const RUNS: usize = 5;
/// How many of the worst parties a sweep keeps.
const WORST_KEPT: usize = 500;
/// In samples. Each cell is two triangles, so there are a million.
const HEIGHTMAP_SIDE: u32 = 709;
const HEIGHTMAP_SCALE: DVec3 = DVec3::splat(100.0);
const HEIGHTMAP_MIDDLE_CM: DVec3 = DVec3::new(35_000.0, 35_000.0, 0.0);

fn median_secs<T>(mut work: impl FnMut() -> T) -> f64 {
    let mut times: [_; RUNS] = std::array::from_fn(|_| {
        let started = Instant::now();
        black_box(work());
        started.elapsed()
    });
    times.sort_unstable();
    times[RUNS / 2].as_secs_f64()
}

/// Prints a row of the table of tasks.
fn time_task<T>(task: &str, work: impl FnMut() -> T) {
    println!("| {task} | {:.0} |", median_secs(work) * 1e3);
}

/// A sweep on flat ground, of body types that each are a little larger than the last.
fn sweep_inputs(body_type_count: i64, fit: Fit) -> SweepInputs {
    let body_type = |id| BodyType {
        id,
        radius: Some(25.0 + 3.0 * id as f64),
        height: Some(110.0 + 8.0 * id as f64),
        ..BodyType::default()
    };
    let body_types = (1..=body_type_count).map(body_type).collect();
    let mut scene = Scene { body_types, ..Scene::default() };
    scene.camera.fit = fit;
    SweepInputs::new(&scene.into())
}

fn time_sweeps() {
    println!(
        "| Body types | Fit | Parties | Seconds | Parties a second | On one thread | Peak heap |"
    );
    println!("| ---: | --- | ---: | ---: | ---: | ---: | ---: |");
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    for (body_type_count, fit) in [(10, Fit::Game), (10, Fit::Exact), (10, Fit::Adaptive)] {
        let inputs = sweep_inputs(body_type_count, fit);
        let sweep = || drop(inputs.flaw_sweep(WORST_KEPT, &Progress::default()).unwrap());
        let secs = median_secs(sweep);
        let one_thread_secs = one_thread.install(|| median_secs(sweep));
        // The counter sees only one thread, so that thread does all the work.
        let heap = one_thread.install(|| allocation_counter::measure(sweep));

        let parties = inputs.party_count();
        let rate = |secs: f64| format!("{:.0} thousand", parties as f64 / secs / 1e3);
        println!(
            "| {body_type_count} | {} | {parties} | {secs:.2} | {} | {} | {} KB |",
            fit.label().english(),
            rate(secs),
            rate(one_thread_secs),
            heap.bytes_max / 1024,
        );
    }
}

fn judge(dungeons: &[SweepInputs]) -> PhotoReport {
    PhotoReport::new(dungeons, WORST_KEPT, &Progress::default()).unwrap()
}

fn time_flaws_and_fixes(demo: Scene) {
    let inputs = vec![SweepInputs::new(&demo.clone().into())];
    time_task("Count the demo's flaws", || judge(&inputs));
    let present = judge(&inputs);
    let request = FixRequest::new(&demo, inputs.clone(), Vec::new());
    time_task("Find its three fixes", || {
        request.find_fixes(&present, &Progress::default()).unwrap()
    });
    time_task("Map its spots", || SpotMap::new(&inputs[0], &Progress::default()).unwrap());
}

/// It is long, and so is measured once. Each dungeon is another spot in the generated one.
fn time_a_whole_game() {
    const DUNGEONS: u32 = 12;
    let mut inputs = sweep_inputs(30, Fit::Game);
    inputs.site.ground =
        Ground::new(&GroundSettings { kind: GroundKind::Dungeon, ..Default::default() }, None);
    let spot = |index| {
        inputs.at_spot(
            DVec3::new(-100.0, -150.0, 0.0) + DVec3::new(20.0, 30.0, 0.0) * f64::from(index),
            0.0,
        )
    };
    let dungeons: Vec<_> = (0..DUNGEONS).map(spot).collect();
    let started = Instant::now();
    let report = judge(&dungeons);
    let secs = started.elapsed().as_secs_f64();
    println!(
        "\n30 body types in {DUNGEONS} dungeons: {} of {} parties judged in {secs:.0} s",
        report.total().judged,
        report.parties()
    );
    println!("Peak memory so far: {}\n", measure::memory("VmHWM"));
}

/// A raw 16-bit heightmap of gentle hills.
fn write_hills() -> NamedTempFile {
    const ZERO_LEVEL: f64 = 32_768.0;
    const WAVE_LEVELS: f64 = 150.0;
    let mut bytes = Vec::new();
    for y in 0..HEIGHTMAP_SIDE {
        for x in 0..HEIGHTMAP_SIDE {
            let waves = (f64::from(x) / 9.0).sin() + (f64::from(y) / 7.0).sin();
            bytes.extend(((ZERO_LEVEL + WAVE_LEVELS * waves) as u16).to_le_bytes());
        }
    }
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(&bytes).unwrap();
    file
}

fn time_large_level(mut demo: Scene) {
    let file = write_hills();
    let layout = LandscapeLayout::around(HEIGHTMAP_MIDDLE_CM.truncate(), HEIGHTMAP_SCALE, 0);
    let load = || {
        AssetReader::new(&Default::default(), &Progress::default())
            .heightmap(file.path(), &layout)
            .unwrap()
    };
    time_task("Load a million triangles", load);

    demo.unlisted_dungeon.ground.kind = GroundKind::Heightmap;
    demo.unlisted_dungeon.spot.origin = HEIGHTMAP_MIDDLE_CM;
    let geometry = LoadedGeometry { level: Some(load()), ..LoadedGeometry::default() };
    let on_hills = LoadedScene::new(demo, geometry, Default::default());
    time_task("Stage and judge eight members on them", || {
        Inspection::new(&Stage::new(&on_hills), &FlawRules::default())
    });
    time_task("Sweep six body types on them", || {
        SweepInputs::new(&on_hills).flaw_sweep(WORST_KEPT, &Progress::default())
    });
}

fn main() {
    println!("{} threads\n", rayon::current_num_threads());
    time_sweeps();
    time_a_whole_game();

    println!("\n| Task | Milliseconds |\n| --- | ---: |");
    let demo = Document::open(None, &[]).unwrap().scene;
    time_flaws_and_fixes(demo.clone());
    time_large_level(demo);
}
