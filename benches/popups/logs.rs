//! Loading a hit log, and seeking in it with merging on.

use std::io::{BufWriter, Write};
use std::time::Instant;

use curtaincall::internals::base::progress::Progress;
use curtaincall::internals::base::shared::Shared;
use curtaincall::internals::base::time::Ticks;
use curtaincall::internals::formats::hit_log::{HitLog, LogMapping};
use curtaincall::internals::lettering::LetteringFiles;
use curtaincall::internals::popup::{Combat, Playback, Styling, random};
use curtaincall::internals::scene::Document;
use curtaincall::internals::world::Stage;

use crate::measure::memory;

const HITS_PER_SECOND: usize = 1000;
const SEEKS: usize = 100;

#[derive(Clone, Copy)]
enum LogKind {
    Csv,
    JsonLines,
    Unreal,
}

/// A log with ten columns, 200 targets, and times that are a little out of order.
fn write_log(kind: LogKind, hit_count: usize) -> tempfile::NamedTempFile {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut out = BufWriter::new(file.as_file());
    if let LogKind::Csv = kind {
        writeln!(out, "time,amount,max_health,critical,kind,source,target,x,y,z").unwrap();
    }
    for hit in 0..hit_count {
        let whole_below = |column, limit: f64| (random(1, hit, column) * limit) as u32;
        let millis = hit + whole_below(0, 50.0) as usize;
        let time = millis as f64 / HITS_PER_SECOND as f64;
        let amount = whole_below(1, 9e4);
        // This is 1 for one hit in eleven.
        let critical = whole_below(2, 1.1);
        let source = 1 + whole_below(3, 8.0);
        let target = whole_below(4, 200.0);
        let (x, y) = (whole_below(5, 900.0), whole_below(6, 400.0));
        let written = match kind {
            LogKind::Csv => writeln!(
                out,
                "{time:.4},{amount},100000,{critical},damage,{source},mob{target},-{x}.5,{y},150"
            ),
            LogKind::JsonLines => writeln!(
                out,
                r#"{{"time":{time:.4},"amount":{amount},"max_health":100000,"critical":{critical},"kind":"damage","source":{source},"target":"mob{target}","x":-{x}.5,"y":{y},"z":150}}"#
            ),
            LogKind::Unreal => writeln!(
                out,
                "[{}][ 27]LogCombat: Hit Amount={amount} MaxHealth=100000 Critical={critical} Kind=damage Source={source} Target=mob{target} X=-{x}.5 Y={y} Z=150",
                unreal_stamp(millis)
            ),
        };
        written.unwrap();
    }
    drop(out);
    file
}

fn unreal_stamp(millis: usize) -> String {
    let secs = millis / 1000;
    format!(
        "2026.03.01-{:02}.{:02}.{:02}:{:03}",
        secs / 3600,
        secs / 60 % 60,
        secs % 60,
        millis % 1000
    )
}

/// What some work returns, and the seconds that it took.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let started = Instant::now();
    let result = work();
    (result, started.elapsed().as_secs_f64())
}

pub fn print_table() {
    let scene = Document::open(None, &["popup.crowd.merge_window=0.3".into()]).unwrap().scene;
    let stage = Stage::new(&scene.clone().into());
    println!("\n| Log | Hits | Load | Plan the merges | Seek | Peak memory |");
    println!("| --- | ---: | ---: | ---: | ---: | ---: |");
    for (name, kind, hit_count) in [
        ("CSV", LogKind::Csv, 1_000_000),
        ("CSV", LogKind::Csv, 10_000_000),
        ("JSON Lines", LogKind::JsonLines, 10_000_000),
        ("Unreal's log", LogKind::Unreal, 10_000_000),
    ] {
        let file = write_log(kind, hit_count);
        let log_secs = (hit_count / HITS_PER_SECOND) as f64;
        let (log, load_secs) = timed(|| {
            Shared::new(
                HitLog::open(file.path(), &LogMapping::default(), &Progress::default()).unwrap(),
            )
        });
        let (mut playback, plan_secs) = timed(|| {
            let files = LetteringFiles::default();
            let styling = Styling { settings: &scene.popup, files: &files, earlier: None };
            Playback::new(Combat::new(&scene, &stage, Some(log), styling), None)
        });
        let ((), all_seeks_secs) = timed(|| {
            for seek in 0..SEEKS {
                playback.go_to(Ticks::from_secs(random(2, seek, 0) * log_secs));
            }
        });
        let seek_ms = all_seeks_secs / SEEKS as f64 * 1e3;
        let peak = memory("VmHWM");
        println!(
            "| {name} | {hit_count} | {load_secs:.2} s | {plan_secs:.2} s | {seek_ms:.2} ms | {peak} |"
        );
    }
}
