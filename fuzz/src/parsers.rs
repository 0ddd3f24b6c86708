//! Feeds one parser, named by `PARSER`, whatever libFuzzer makes up. `scripts/fuzz` runs it.
#![no_main]

use std::sync::LazyLock;

use curtaincall::internals::formats::hit_log::HitLog;
use curtaincall::internals::formats::unreal::{CameraActor, Format, Table, parse_struct_text, struct_text};

static PARSER: LazyLock<String> = LazyLock::new(|| std::env::var("PARSER").unwrap_or_default());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    match PARSER.as_str() {
        "struct-text" => {
            if let Ok(value) = parse_struct_text(&text) {
                let written = struct_text(&value);
                assert!(parse_struct_text(&written).is_ok() || written.matches('(').count() > 64, "{written}");
            }
        }
        "actor-text" => {
            if let Ok(camera) = CameraActor::parse(&text) {
                assert!(CameraActor::parse(&camera.text(&text, 1.0, false)).is_ok());
            }
        }
        "hit-log" => {
            if let Ok(log) = HitLog::read(bytes) {
                assert!(log.rows.is_sorted_by_key(|row| row.time));
            }
        }
        "table" => {
            if let Ok(table) = Table::parse(bytes) {
                let written = table.to_bytes(Format::Csv).unwrap();
                assert!(table.format != Format::Csv || !table.warnings.is_empty() || written == bytes);
                _ = table.to_bytes(Format::EditorJson);
            }
        }
        other => panic!("there is no parser called {other:?}"),
    }
});
