//! Saved work survives a kill half way through a save, a full disk and an upgrade.
#![cfg(unix)]

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use curtaincall::internals::popup::random;
use curtaincall::internals::scene::Document;

use crate::support::{Folder, Ran, assert_mentions, output, parse};

/// The process that is killed runs this same test, with the scene's path in `PATH_VARIABLE`.
const KILL_TEST: &str = "nothing_lost::a_save_that_is_killed_leaves_a_whole_file";
const PATH_VARIABLE: &str = "CURTAINCALL_TEST_SAVES_TO";
/// What that process prints when it begins to save.
const READY: &str = "saving";
/// It saves the scene with each of these in turn.
const FOVS: [f64; 2] = [50.0, 60.0];

/// The text is long, so that most kills land while it is being written.
fn scene_text(fov: f64) -> String {
    let padding = "-".repeat(200_000);
    format!(
        "format = 2\nunknown = 'kept'\n[camera]\nfov = {fov:.1} # tuned\n#{padding}\n# The end.\n"
    )
}

fn save_until_killed(path: &Path) -> ! {
    let mut opened = Document::open(Some(path), &[]).unwrap();
    println!("{READY}");
    loop {
        let fov = &mut opened.scene.camera.fov;
        *fov = if *fov == FOVS[0] { FOVS[1] } else { FOVS[0] };
        opened.document.save(&opened.scene, &output(path)).unwrap();
    }
}

/// Starts a process that saves over and over, and waits until it has begun.
fn start_saving(path: &Path) -> Child {
    let mut saver = Command::new(std::env::current_exe().unwrap())
        .args([KILL_TEST, "--exact", "--nocapture"])
        .env(PATH_VARIABLE, path)
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(saver.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().ends_with(READY)), "the process never began to save");
    saver
}

#[test]
fn a_save_that_is_killed_leaves_a_whole_file() {
    const KILLS: usize = 300;
    const MAX_DELAY_SECS: f64 = 0.03;

    if let Some(path) = std::env::var_os(PATH_VARIABLE) {
        save_until_killed(path.as_ref());
    }
    let folder = Folder::new();
    let versions = FOVS.map(scene_text);
    let path = folder.write("a.toml", &versions[0]);
    let mut was_seen = [false; 2];
    for kill in 0..KILLS {
        let mut saver = start_saving(&path);
        std::thread::sleep(Duration::from_secs_f64(random(1, kill, 0) * MAX_DELAY_SECS));
        saver.kill().unwrap();
        saver.wait().unwrap();

        let on_disk = folder.read("a.toml");
        let Some(version) = versions.iter().position(|whole| *whole == on_disk) else {
            panic!("kill {kill} left a broken file of {} bytes", on_disk.len());
        };
        was_seen[version] = true;
    }
    assert_eq!(was_seen, [true; 2], "no save ever finished");
}

#[test]
fn a_full_disk_is_reported_and_the_old_file_stays() {
    let folder = Folder::new();
    folder.write("a.toml", "format = 2"); // A limit on the size of files fails a write just as a full disk does.
    let script = "trap '' XFSZ; ulimit -f 1; \
                  exec \"$0\" soak --seeds 200 --set life.watchdog=false -o a.toml";
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_curtaincall")]).current_dir(folder.path(""));

    assert_mentions(Ran::from(&mut shell).expect(2).stderr, &["a.toml", "the disk is full"]);
    assert_eq!(folder.read("a.toml"), "format = 2");
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 1, "a draft was left behind");
}

/// Recovered work keeps its file's fingerprint. If a new version took fingerprints differently, it
/// would say that the file had been changed since.
#[test]
fn a_scenes_fingerprint_outlives_an_upgrade() {
    assert_eq!(parse("").unwrap().document.fingerprint(), "068643e1");
}
