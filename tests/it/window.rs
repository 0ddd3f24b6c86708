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

/// A display with the window on it.
struct Desktop {
    app: Process,
    _xvfb: Process,
    display: String,
    folder: Folder,
}

/// Popups of one colour, which nothing else on the screen has.
fn scene(color: &str) -> String {
    format!("format = 1\npopup.colors.white = '#{color}'\n[[enemy_type]]\nid = 1\nhealth = 1e9\n")
}

impl Desktop {
    fn new(backend: &str) -> Self {
        let folder = Folder::new();
        let mut xvfb = Command::new("Xvfb");
        xvfb.args("-displayfd 1 -nolisten tcp -noreset -screen 0 1280x720x24 -fbdir".split(' '))
            .arg(folder.path(""));
        let mut xvfb = Process(xvfb.stdout(Stdio::piped()).spawn().expect("this test needs Xvfb"));
        let number = BufReader::new(xvfb.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        folder.write("green.toml", scene("12fe34"));
        folder.write("home/preferences.json", r#"{"workspace": "Popups"}"#);
        let app = folder
            .command("green.toml --language en")
            .env("DISPLAY", &display)
            .env("WGPU_BACKEND", backend)
            .spawn();
        Self { app: Process(app.unwrap()), _xvfb: xvfb, display, folder }
    }

    fn xdotool(&self, arguments: &str) -> Ran {
        Ran::from(Command::new("xdotool").args(arguments.split(' ')).env("DISPLAY", &self.display))
    }

    #[track_caller]
    fn shows(&mut self, what: &str, [red, green, blue]: [u8; 3]) {
        eventually(what, || {
            assert_eq!(self.app.0.try_wait().unwrap(), None, "the window closed by itself");
            let screen = std::fs::read(self.folder.path("Xvfb_screen0")).unwrap();
            screen.chunks_exact(4).any(|pixel| pixel[..3] == [blue, green, red]).then_some(())
        });
    }

    /// Only a window that is still drawing can follow a change to its file.
    #[track_caller]
    fn still_draws(&mut self, red: u8) {
        self.folder.write("green.toml", scene(&format!("{red:02x}fe34")));
        self.shows("popups in the file's new colour", [red, 0xfe, 0x34]);
    }

    fn quits(mut self) -> Folder {
        let status = eventually("the window quit", || {
            self.xdotool("search --name Curtain windowfocus");
            self.xdotool("key ctrl+q");
            self.app.0.try_wait().unwrap()
        });
        assert!(status.success());
        self.folder
    }
}

#[test]
fn the_window_outlives_any_size_and_remembers_its_last() {
    let mut desktop = Desktop::new("vulkan");
    desktop.shows("a popup in the picked colour", [0x12, 0xfe, 0x34]);
    let title = desktop.xdotool("search --name Curtain getwindowname").expect(0).stdout;
    assert_eq!(title.trim(), "green.toml - Curtain Call");
    for size in ["1 1", "30 700", "20000 200", "1200 700"] {
        desktop.xdotool(&format!("search --name Curtain windowsize --sync {size}")).expect(0);
        std::thread::sleep(Duration::from_millis(500));
    }
    desktop.still_draws(0x13);
    let preferences: serde_json::Value =
        serde_json::from_str(&desktop.quits().read("home/preferences.json")).unwrap();
    assert_eq!(preferences["window"]["size"], serde_json::json!([1200.0, 700.0]));
}

#[test]
fn the_window_carries_on_after_its_device_is_destroyed() {
    for backend in ["vulkan", "gl"] {
        let mut desktop = Desktop::new(backend);
        desktop.shows("a popup in the picked colour", [0x12, 0xfe, 0x34]);
        desktop.xdotool("search --name Curtain windowfocus --sync key ctrl+shift+F12").expect(0);
        desktop.shows(
            "the green notice, in text that the new device was given again",
            [0x7b, 0xd0, 0x8f],
        );
        desktop.still_draws(0x14);
        let log = desktop.quits().read("home/curtaincall.log");
        let version = concat!("Curtain Call ", env!("CARGO_PKG_VERSION"));
        assert_mentions(
            &log,
            &[version, "green.toml", "device is lost", "was restarted", "closed"],
        );
        assert_eq!(log.matches("drawing with").count(), 2, "each device is named: {log}");
    }
}

#[test]
fn with_no_display_the_window_points_to_render() {
    assert_mentions(Folder::new().run("").expect(2).stderr, &["no display", "render"]);
}
