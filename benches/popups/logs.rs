//! Loading a hit log, and seeking in it with merging on.

use std::io::{BufWriter, Write};
use std::sync::Arc;
use std::time::Instant;

use curtaincall::internals::base::progress::Progress;
use curtaincall::internals::base::time::Ticks;
use curtaincall::internals::formats::hit_log::HitLog;
use curtaincall::internals::popup::{Combat, Playback, random};
use curtaincall::internals::scene::Document;
use curtaincall::internals::world::Stage;

use crate::measure::memory;

const HITS_PER_SECOND: usize = 1000;

/// Every column, 200 targets, and times a little out of order.
fn write_log(hits: usize) -> tempfile::NamedTempFile {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut out = BufWriter::new(file.as_file());
    writeln!(out, "time,amount,max_health,critical,kind,source,target,x,y,z").unwrap();
    for hit in 0..hits {
        let roll = |lane, most: f64| (random(1, hit, lane) * most) as u32;
        let time = (hit as f64 + f64::from(roll(0, 50.0))) / HITS_PER_SECOND as f64;
        let (amount, critical, source, target) =
            (roll(1, 9e4), roll(2, 1.1), 1 + roll(3, 8.0), roll(4, 200.0));
        writeln!(
            out,
            "{time:.4},{amount},100000,{critical},damage,{source},mob{target},-{}.5,{},150",
            roll(5, 900.0),
            roll(6, 400.0)
        )
        .unwrap();
    }
    drop(out);
    file
}

pub fn run() {
    let scene = Document::open(None, &["popup.crowd.merge_window=0.3".into()]).unwrap().scene;
    let stage = Stage::new(&scene.clone().into());
    println!(
        "\n| Hits | Load | Plan the merges | Seek | Peak memory |\n| ---: | ---: | ---: | ---: | ---: |"
    );
    for hits in [1_000_000, 10_000_000] {
        let file = write_log(hits);
        let started = Instant::now();
        let log = Arc::new(HitLog::open(file.path(), &Progress::default()).unwrap());
        let loaded = Instant::now();
        let mut playback =
            Playback::new(Combat::new(&scene, &stage, Some(log), None), Ticks::from_secs(1.0));
        let planned = Instant::now();
        for seek in 0..100 {
            playback.go_to(Ticks::from_secs(random(2, seek, 0) * (hits / HITS_PER_SECOND) as f64));
        }
        let [load, plan, seeks] =
            [loaded - started, planned - loaded, planned.elapsed()].map(|time| time.as_secs_f64());
        println!(
            "| {hits} | {load:.2} s | {plan:.2} s | {:.2} ms | {} |",
            seeks * 10.0,
            memory("VmHWM")
        );
    }
}
