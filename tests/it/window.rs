//! The real window, under Xvfb. These fail without Xvfb and xdotool.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::support::{Folder, Ran, assert_mentions};

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

#[track_caller]
fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let gives_up = Instant::now() + Duration::from_secs(180);
    loop {
        if let Some(result) = attempt() {
            return result;
        }
        assert!(Instant::now() < gives_up, "never saw {what}");
        std::thread::sleep(Duration::from_millis(200));
    }
}

#[test]
fn the_window_opens_draws_and_quits() {
    let folder = Folder::new();
    let mut xvfb = Command::new("Xvfb");
    xvfb.args([
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-noreset",
        "-screen",
        "0",
        "1280x720x24",
        "-fbdir",
    ])
    .arg(folder.path(""));
    let mut xvfb = Process(xvfb.stdout(Stdio::piped()).spawn().expect("this test needs Xvfb"));
    let number = BufReader::new(xvfb.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let display = format!(":{number}");
    let xdotool = |arguments: &str| {
        Ran::from(Command::new("xdotool").args(arguments.split(' ')).env("DISPLAY", &display))
    };

    folder.write(
        "green.toml",
        "format = 1\npopup.colors.white = '#12fe34'\n[[enemy_type]]\nid = 1\nhealth = 1e9\n",
    );
    let mut app = Process(folder.command("green.toml").env("DISPLAY", &display).spawn().unwrap());
    eventually("a popup in the picked colour on the screen", || {
        assert_eq!(app.0.try_wait().unwrap(), None, "the window closed by itself");
        let screen = std::fs::read(folder.path("Xvfb_screen0")).unwrap();
        screen.chunks_exact(4).any(|pixel| pixel[..3] == [0x34, 0xfe, 0x12]).then_some(())
    });
    let title = xdotool("search --name Curtain getwindowname").expect(0).stdout;
    assert_eq!(title.trim(), "green.toml - Curtain Call");

    let status = eventually("the window quit", || {
        xdotool("search --name Curtain windowfocus");
        xdotool("key ctrl+q");
        app.0.try_wait().unwrap()
    });
    assert!(status.success());
}

#[test]
fn with_no_display_the_window_points_to_render() {
    assert_mentions(Folder::new().run("").expect(2).stderr, &["no display", "render"]);
}
