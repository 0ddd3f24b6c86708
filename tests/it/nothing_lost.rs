//! Saves that are killed half way, or that meet a full disk.
#![cfg(unix)]

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use curtaincall::internals::popup::random;
use curtaincall::internals::scene::Document;

use crate::support::{Folder, Ran, assert_mentions};

const THIS_TEST: &str = "nothing_lost::a_save_that_is_killed_leaves_a_whole_file";
const VICTIM: &str = "CURTAINCALL_TEST_SAVES_TO";

/// Large, so that most kills land while it is being written.
fn text(fov: u32) -> String {
    format!(
        "format = 1\nunknown = 'kept'\n[camera]\nfov = {fov}.0 # tuned\n#{}\n# The end.\n",
        "-".repeat(200_000)
    )
}

fn save_until_killed(path: PathBuf) -> ! {
    let mut opened = Document::open(Some(&path), &[]).unwrap();
    println!("saving");
    loop {
        opened.scene.camera.fov = 110.0 - opened.scene.camera.fov;
        opened.document.save(&opened.scene, &path).unwrap();
    }
}

#[test]
fn a_save_that_is_killed_leaves_a_whole_file() {
    // The victim is this same test, in a process of its own.
    if let Some(path) = std::env::var_os(VICTIM) {
        save_until_killed(path.into());
    }
    let (folder, versions, mut seen) = (Folder::new(), [50, 60].map(text), [0; 2]);
    let path = folder.write("a.toml", &versions[0]);
    for kill in 0..300 {
        let mut victim = Command::new(std::env::current_exe().unwrap());
        victim
            .args([THIS_TEST, "--exact", "--nocapture"])
            .env(VICTIM, &path)
            .stdout(Stdio::piped());
        let mut victim = victim.spawn().unwrap();
        assert!(
            BufReader::new(victim.stdout.take().unwrap())
                .lines()
                .any(|line| line.unwrap().ends_with("saving"))
        );
        std::thread::sleep(Duration::from_secs_f64(random(1, kill, 0) * 0.03));
        victim.kill().unwrap();
        victim.wait().unwrap();
        let left = folder.read("a.toml");
        seen[versions
            .iter()
            .position(|whole| *whole == left)
            .unwrap_or_else(|| panic!("kill {kill} left {} bytes", left.len()))] += 1;
    }
    assert!(seen.iter().all(|&count| count > 0), "no save ever finished: {seen:?}");
}

#[test]
fn a_full_disk_is_reported_and_the_old_file_stays() {
    let folder = Folder::new();
    folder.write("a.toml", "old");
    // A limit on file sizes fails a write just as a full disk does.
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" soak --seeds 200 --set life.watchdog=false -o a.toml";
    let mut command = Command::new("sh");
    command.args(["-c", script, env!("CARGO_BIN_EXE_curtaincall")]).current_dir(folder.path(""));
    assert_mentions(Ran::from(&mut command).expect(2).stderr, &["a.toml", "the disk is full"]);
    assert_eq!(
        (folder.read("a.toml").as_str(), std::fs::read_dir(folder.path("")).unwrap().count()),
        ("old", 1)
    );
}

#[test]
fn a_scenes_fingerprint_outlives_an_upgrade() {
    assert_eq!(crate::support::parse("").unwrap().document.fingerprint(), "068643e1");
}
