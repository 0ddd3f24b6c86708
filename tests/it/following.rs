//! Following a log that a game is still writing.

use std::io::Write;
use std::path::Path;

use curtaincall::internals::base::progress::Progress;
use curtaincall::internals::formats::hit_log::{HitLog, LogExtent, LogMapping};
use curtaincall::internals::ui::Subject;

use crate::popups::alive;
use crate::support::{Folder, assert_mentions, utf16};
use crate::ui::User;

fn line(secs: f64, amount: u32) -> String {
    format!("{{\"time\":{secs:.6},\"amount\":{amount},\"max_health\":1000,\"element\":\"火\"}}\n")
}

fn append(path: &Path, bytes: impl AsRef<[u8]>) {
    let mut file = std::fs::File::options().create(true).append(true).open(path).unwrap();
    file.write_all(bytes.as_ref()).unwrap();
}

fn read(path: &Path, extent: LogExtent) -> HitLog {
    HitLog::open_growing(path, &LogMapping::default(), extent, &Progress::default()).unwrap()
}

fn amounts(log: &HitLog) -> Vec<f64> {
    log.rows.iter().map(|row| row.amount).collect()
}

#[test]
fn a_growing_log_gives_its_finished_lines_wherever_it_is_cut() {
    let folder = Folder::new();
    let json = line(1.0, 10) + &line(2.0, 20);
    let table = "time,amount,element\r\n1,10,上\r\n2,20,上\r\n";
    for (bytes, header_lines) in [(json.into_bytes(), 0), (table.into(), 1), (utf16(table), 1)] {
        let line_end: &[u8] = if bytes[0] == 0xff { b"\n\0" } else { b"\n" };
        for length in 0..=bytes.len() {
            let path = folder.write("a.log", &bytes[..length]);
            let units = bytes[..length].chunks(line_end.len());
            let hits = units.filter(|it| *it == line_end).count().saturating_sub(header_lines);
            let recent = read(&path, LogExtent::Recent);
            assert_eq!((amounts(&recent), recent.warnings), ([10.0, 20.0][..hits].into(), vec![]));
            assert_eq!(read(&path, LogExtent::Whole).rows.len(), hits);
        }
    }
}

#[test]
fn only_the_recent_part_of_a_long_log_is_kept_and_its_times_stay() {
    let folder = Folder::new();
    let row =
        |at: u32| format!("{:02}:{:02}:{:02},{at:05}\n", 1 + at / 3600, at / 60 % 60, at % 60);
    let path = folder
        .write("a.csv", "time,amount\n".to_owned() + &String::from_iter((0..35_000).map(row)));
    let before = read(&path, LogExtent::Recent);
    assert!(before.lacks_earlier_hits && (9_000..21_000).contains(&before.rows.len()));
    assert!(before.rows.iter().all(|row| row.time == row.amount));
    assert_eq!(read(&path, LogExtent::Whole).rows.len(), 35_000);

    append(&path, "nonsense\n".to_owned() + &row(35_000));
    let after = read(&path, LogExtent::Recent);
    assert_eq!(amounts(&after), [amounts(&before), vec![35_000.0]].concat());
    assert_mentions(&after.warnings[0], &["skipped: 1", "lines 35002"]);
}

#[test]
fn a_clock_that_restarts_starts_the_hits_afresh() {
    let folder = Folder::new();
    let hits = [(50.0, 1), (60.0, 2), (0.5, 3), (0.4, 4), (70.0, 5)];
    let path = folder.write("a.jsonl", hits.map(|(secs, amount)| line(secs, amount)).concat());
    assert_eq!(amounts(&read(&path, LogExtent::Recent)), [4.0, 3.0, 5.0]);
}

#[test]
fn a_command_leaves_out_an_unfinished_line_only_of_a_followed_log() {
    let folder = Folder::new();
    folder.write("a.jsonl", line(1.0, 10) + "{\"time\":2,\"amo");
    folder.run("popups --hits a.jsonl").expect(2);
    let ran = folder.run("popups --hits a.jsonl --set hits.follow=true --json").expect(0);
    assert_eq!((ran.json()["popups"].as_array().unwrap().len(), &*ran.stderr), (1, ""));
}

#[test]
fn the_window_plays_each_hit_that_arrives_and_returns_to_live_with_a_click() {
    let folder = Folder::new();
    let path = folder.path("a.jsonl");
    let scene = folder.write("a.toml", "format = 2\n[hits]\nlog = 'a.jsonl'\nfollow = true\n");
    let mut user = User::opens(Some(&scene));
    user.clicks("Popups");
    user.waits_until(|user| user.sees("Waiting for the game"));
    let shows = |amount: f32| {
        move |user: &User| {
            alive(user.app().derived().hit_playback()).iter().any(|popup| popup.value == amount)
        }
    };
    append(&path, line(100.0, 11));
    user.waits_until(shows(11.0));
    append(&path, line(500.0, 22));
    user.waits_until(shows(22.0));
    folder.write("a.jsonl", line(3.0, 33));
    user.waits_until(shows(33.0));

    user.clicks("Pause");
    let paused_at = user.0.state_mut().clock(Subject::Popups).now;
    append(&path, line(900.0, 44));
    user.waits_until(|user| user.sees("2 hits from the log."));
    assert_eq!(user.0.state_mut().clock(Subject::Popups).now, paused_at);
    user.clicks("Live");
    let clock = *user.0.state_mut().clock(Subject::Popups);
    assert!(clock.playing && clock.now.secs() >= 900.0);
    assert_eq!(user.0.state_mut().notices().lines().count(), 0);
    assert!(!user.has_unsaved_changes());
}
