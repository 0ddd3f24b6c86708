//! Feeds one parser, named by `PARSER`, whatever libFuzzer makes up. `scripts/fuzz` runs it.
//!
//! A parser may refuse its input, but must not panic or hang. What it accepts is checked further.
#![no_main]

use std::path::PathBuf;
use std::sync::LazyLock;

use curtaincall::internals::formats::close_up::CameraChoices;
use curtaincall::internals::formats::gltf::GltfContents;
use curtaincall::internals::formats::hit_log::{HitLog, LogMapping, LogSample};
use curtaincall::internals::formats::sheet::BitmapFont;
use curtaincall::internals::formats::spreadsheet::Workbook;
use curtaincall::internals::formats::unreal::{
    CameraActor, Format, StructTextError, Table, parse_struct_text, struct_text,
};
use curtaincall::internals::project::read_asset::AssetReader;
use curtaincall::internals::scene::FigureSettings;
use curtaincall_runtime::Pose;
use curtaincall_runtime::popups::{Camera, GameHit, PopupFiles, Popups};

static PARSER: LazyLock<String> = LazyLock::new(|| std::env::var("PARSER").unwrap_or_default());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match PARSER.as_str() {
        "struct-text" => struct_text_reads_back(&String::from_utf8_lossy(bytes)),
        "actor-text" => camera_reads_back(&String::from_utf8_lossy(bytes)),
        "hit-log" => hits_are_sorted(bytes),
        "game-data" => data_is_played(bytes),
        "gltf" | "fbx" => model_is_posed(bytes),
        "table" => table_is_written_back(bytes),
        "workbook" => sheets_are_text(bytes),
        "bmfont" => _ = BitmapFont::parse(bytes),
        other => panic!("there is no parser called {other:?}"),
    }
});

fn struct_text_reads_back(text: &str) {
    let Ok(value) = parse_struct_text(text) else { return };
    let written = struct_text(&value);
    // An empty item is written with brackets, which may take the text past the limit on nesting.
    assert!(
        matches!(parse_struct_text(&written), Ok(_) | Err(StructTextError::TooDeep)),
        "{written}"
    );
}

/// The input also serves as the label, to try its quoting.
fn camera_reads_back(text: &str) {
    let Ok(camera) = CameraActor::parse(text) else { return };
    CameraActor::parse(&camera.text(text, 1.0, false)).unwrap();
}

/// The log is read as it is, and as the import dialog would propose.
fn hits_are_sorted(bytes: &[u8]) {
    let plain = LogMapping::default();
    let guess = LogSample::read(bytes, &plain).map(|sample| sample.guess(&plain));
    for mapping in guess.into_iter().chain([plain]) {
        let Ok(log) = HitLog::read(bytes, &mapping) else { continue };
        assert!(log.rows.is_sorted_by_key(|row| row.time));
    }
}

fn table_is_written_back(bytes: &[u8]) {
    let Ok(table) = Table::parse(bytes) else { return };
    let written = table.to_bytes(Format::Csv).unwrap();
    if table.format == Format::Csv && table.can_be_written_back() && table.warnings.is_empty() {
        assert_eq!(written, bytes);
    }
    // JSON is refused for a table with two columns of one name.
    _ = table.to_bytes(Format::EditorJson);
}

fn sheets_are_text(bytes: &[u8]) {
    let Ok(mut workbook) = Workbook::parse(bytes) else { return };
    for sheet in workbook.sheets() {
        let Ok(csv) = workbook.csv(Some(&sheet), &Default::default()) else { continue };
        assert!(str::from_utf8(&csv).is_ok());
    }
}

/// The file is read as a level, as a close-up, and as a character in each of its first clips.
fn model_is_posed(bytes: &[u8]) {
    static PATH: LazyLock<PathBuf> = LazyLock::new(|| {
        std::env::temp_dir().join(format!("fuzz-{}.{}", std::process::id(), *PARSER))
    });
    std::fs::write(&*PATH, bytes).unwrap();
    let (known, progress) = Default::default();
    let mut reader = AssetReader::new(&known, &progress);
    _ = reader.level(&PATH, &[], &[]);
    _ = reader.close_up(&PATH, &CameraChoices { aspect: 1.0, ..Default::default() });
    for pose in GltfContents::of(&PATH).clip_names.into_iter().take(2).map(Some).chain([None]) {
        // As its own clip file, it goes through retargeting too.
        let settings = FigureSettings {
            clip_files: pose.iter().map(|_| PATH.clone()).collect(),
            pose,
            ..Default::default()
        };
        let Ok(model) = reader.model(&PATH, &settings) else { continue };
        assert!(
            model.in_photo.moments.iter().flat_map(|it| &it.hull).all(|corner| corner.is_finite())
        );
    }
}

/// The input is `popups.json` and `glyphs.json`, with a zero byte between them.
fn data_is_played(bytes: &[u8]) {
    let mut files = bytes.splitn(2, |&byte| byte == 0);
    let (Some(popups), Some(glyphs)) = (files.next(), files.next()) else { return };
    let Ok(mut game) = Popups::new(PopupFiles { popups, glyphs }, 16) else { return };
    let pose = Pose { location: Default::default(), rotation: Default::default() };
    let camera = Camera { pose, fov: 90.0, size_px: [1920, 1080].into(), hud: None };
    let tags = [("kind", "Miss"), ("element", "fire")]
        .map(|(it, value)| game.sender().tag(it, value).unwrap());
    for step in 0..32 {
        let (time, amount) = (f64::from(step) / 10.0, f64::from(step).powi(9));
        let mut hit =
            GameHit { time, amount, flags: step, place: [900.0, 0.0, 0.0], ..Default::default() };
        hit.tags[0] = tags[step as usize % 3 / 2];
        game.sender().push(&hit).unwrap();
        _ = game.tick(time, &camera);
        assert!(game.draw().frame.live_count <= 16);
    }
    game.reload(PopupFiles { popups, glyphs }).unwrap();
}
