//! What the tests share.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use curtaincall::internals::base::language::Language;
use curtaincall::internals::base::output::OutputFile;
use curtaincall::internals::base::problem::Result;
use curtaincall::internals::base::progress::Progress;
use curtaincall::internals::base::shared::Shared;
use curtaincall::internals::formats::hit_log::{HitLog, LogMapping};
use curtaincall::internals::popup::{Playback, Sight};
use curtaincall::internals::project::read_asset::AssetReader;
use curtaincall::internals::project::{FileNeeds, Preview, Project};
use curtaincall::internals::render::{Gpu, Renderer};
use curtaincall::internals::scene::{
    AxisRule, BodyType, CameraSettings, Document, Member, OpenedScene, PopupSettings, Preset, Scene,
};
use curtaincall::internals::world::Stage;
use glam::DVec3;
use proptest::test_runner::{Config, RngSeed};

/// Radius and height of the demo's six body types, whose ids count from 1.
pub const BODIES: [(f64, f64); 6] =
    [(28.0, 115.0), (34.0, 145.0), (40.0, 168.0), (45.0, 188.0), (60.0, 215.0), (85.0, 270.0)];

/// A scene on a plane, with one member of each body type listed. Uids count from 1.
pub fn party(body_types: &[i64]) -> Scene {
    let body_type = |(&(radius, height), id)| BodyType {
        id,
        radius: Some(radius),
        height: Some(height),
        ..BodyType::default()
    };
    let member = |(&body_type, uid)| Member { uid, body_type, ..Member::default() };
    Scene {
        body_types: BODIES.iter().zip(1..).map(body_type).collect(),
        members: body_types.iter().zip(1..).map(member).collect(),
        camera: CameraSettings { axis: AxisRule::MaintainX, ..CameraSettings::default() },
        ..Scene::default()
    }
}

pub fn stage_of(scene: &Scene) -> Stage {
    Stage::new(&scene.clone().into())
}

/// A project of these settings, with all of its files read.
pub fn project_of(scene: Scene) -> Project {
    let opened = OpenedScene { scene, ..parse("").unwrap() };
    let mut project = Project::new(opened, FileNeeds::Everything);
    project.load_files(|file| file.load(&Progress::default())).unwrap();
    project
}

pub fn preview_of(scene: Scene) -> Shared<Preview> {
    project_of(scene).preview().clone()
}

pub fn demo() -> Scene {
    Document::open(None, &[]).unwrap().scene
}

/// Parses `text` as the lines after `format = 1` in `test.toml`.
pub fn parse(text: &str) -> Result<OpenedScene> {
    Document::parse(&format!("format = 1\n{text}"), Some("test.toml".as_ref()), &[])
}

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn read_log(bytes: impl AsRef<[u8]>) -> Result<HitLog> {
    HitLog::read(bytes.as_ref(), &LogMapping::default())
}

pub fn output(path: &Path) -> OutputFile {
    OutputFile::unprotected(path).unwrap()
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

#[track_caller]
pub fn assert_near(actual: DVec3, expected: impl Into<DVec3>) {
    let expected = expected.into();
    assert!(actual.distance(expected) < 1e-3, "got {actual}, expected {expected}");
}

#[track_caller]
pub fn assert_mentions(text: impl ToString, words: &[&str]) {
    let text = text.to_string();
    for word in words {
        assert!(text.contains(word), "{word:?} is not in: {text}");
    }
}

pub fn utf16(text: &str) -> Vec<u8> {
    "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
}

pub fn gbk(text: &str) -> Vec<u8> {
    encoding_rs::GBK.encode(text).0.into_owned()
}

/// One renderer for all tests, which also shows that its caches never leak into a picture.
pub fn renderer() -> MutexGuard<'static, Renderer> {
    static RENDERER: LazyLock<Mutex<Renderer>> = LazyLock::new(|| {
        Mutex::new(Renderer::new(Gpu::headless().expect("these tests need an adapter")))
    });
    RENDERER.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A scratch folder, and the binary run inside it with no display.
pub struct Folder(tempfile::TempDir);

pub struct Ran {
    pub status: i32,
    pub stdout: String,
    /// Without the lines of progress, which come only if the machine is slow enough.
    pub stderr: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        dunce::canonicalize(self.0.path()).unwrap().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, contents).unwrap();
        path
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names of what lies in it, hidden or not, in order.
    pub fn names(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// `arguments` are separated by spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_curtaincall"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .env("XDG_RUNTIME_DIR", self.0.path())
            .env("CURTAINCALL_HOME", self.path("home"));
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        Ran::from(&mut self.command(arguments))
    }
}

impl From<&mut Command> for Ran {
    fn from(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr)
                .split_inclusive('\n')
                .filter(|line| !is_progress(line))
                .collect(),
        }
    }
}

/// Such as "Judging: 40%". A warning or an error starts in lower case.
fn is_progress(line: &str) -> bool {
    let percent = line.trim_end().strip_suffix('%').and_then(|rest| rest.rsplit_once(": "));
    line.starts_with(char::is_uppercase) && percent.is_some_and(|(_, it)| it.parse::<u8>().is_ok())
}

impl Ran {
    #[track_caller]
    pub fn expect(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}", self.stderr);
        self
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

pub fn preset(name: &str) -> PopupSettings {
    Preset::ALL.iter().find(|preset| preset.name == name).unwrap().look(Language::English)
}

/// Reads one asset on its own. It comes with its warnings, as text.
pub fn read_asset<T>(read: impl FnOnce(&mut AssetReader) -> Result<T>) -> Result<(T, String)> {
    let (known, progress) = Default::default();
    let mut reader = AssetReader::new(&known, &progress);
    let asset = read(&mut reader)?;
    Ok((asset, reader.warnings.iter().map(|warning| format!("{warning}\n")).collect()))
}

/// The popups of the log or the stream, spread as the photo camera sees them on the first screen.
pub fn playback_of(preview: &Preview) -> Playback {
    let view = preview.stage().photo_view(preview.scene.camera.screens[0].aspect());
    Playback::new(preview.combat().clone(), Some(Shared::new(Sight::through(view))))
}
