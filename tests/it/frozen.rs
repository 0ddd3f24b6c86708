//! What the commands answer and draw for the built-in scenes, held against `tests/frozen`.
//!
//! When a result is meant to change, run these tests with `CURTAINCALL_REFREEZE=1` and review the diff.

use std::path::Path;

use image::RgbImage;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::support::{Folder, in_project};

/// Maths libraries differ in their last digits.
const NUMBER_TOLERANCE: f64 = 1e-6;
/// A pixel whose channels are all within this many levels of the reference is the same pixel.
const LEVEL_TOLERANCE: u8 = 6;
/// Drivers also smooth edges differently, so this share of a picture may be further off.
const EDGE_SHARE: f64 = 0.004;

/// Each picture's name, and the arguments of `render` that draw it.
const PICTURES: [(&str, &str); 7] = [
    ("overview", "--time 3"),
    ("photo", "--camera photo --names"),
    ("hit-log", "--camera player --time 0.8 --hits hits.csv --set popup.text_scale=900"),
    ("fight", "--camera timeline --time 30"),
    ("rescue", "rescue.toml --camera timeline --time 8"),
    ("close-up", "--phase close_up --time 3.5"),
    ("results", "--phase photo --time 1"),
];

/// One line of a file in `tests/frozen/answers`.
#[derive(Serialize, Deserialize)]
struct Answer {
    arguments: String,
    status: i32,
    /// Most commands print one JSON value, and `timeline` prints one for each event.
    printed: Vec<Value>,
}

fn is_refreezing() -> bool {
    std::env::var_os("CURTAINCALL_REFREEZE").is_some()
}

/// A scratch folder that holds the example scenes and the frozen inputs.
fn folder_with_inputs() -> Folder {
    let folder = Folder::new();
    for source in ["assets/examples", "tests/frozen/inputs"] {
        for entry in std::fs::read_dir(in_project(source)).unwrap() {
            let entry = entry.unwrap();
            folder.write(entry.file_name().to_str().unwrap(), std::fs::read(entry.path()).unwrap());
        }
    }
    folder
}

/// Describes the first place where two values differ.
fn difference(expected: &Value, actual: &Value, tolerance: f64) -> Option<String> {
    let inside = |place: &dyn ToString, expected: &Value, actual: &Value| {
        Some(format!("/{}{}", place.to_string(), difference(expected, actual, tolerance)?))
    };
    match (expected, actual) {
        (Value::Object(expected), Value::Object(actual)) if expected.keys().eq(actual.keys()) => {
            expected.iter().find_map(|(key, value)| inside(key, value, &actual[key]))
        }
        (Value::Array(expected), Value::Array(actual)) if expected.len() == actual.len() => {
            (0..expected.len()).find_map(|index| inside(&index, &expected[index], &actual[index]))
        }
        _ => {
            let is_same = match (expected.as_f64(), actual.as_f64()) {
                (Some(a), Some(b)) if expected.is_f64() && actual.is_f64() => {
                    (a - b).abs() <= tolerance * a.abs().max(1.0)
                }
                _ => expected == actual,
            };
            (!is_same).then(|| format!(": expected {expected}, got {actual}"))
        }
    }
}

fn check_answers(path: &Path, folder: &Folder) {
    let mut refrozen = String::new();
    for line in std::fs::read_to_string(path).unwrap().lines() {
        let Answer { arguments, status, printed } = serde_json::from_str(line).unwrap();
        let ran = folder.run(&arguments);
        let values = serde_json::Deserializer::from_str(&ran.stdout).into_iter();
        let values: Vec<Value> = values.collect::<Result<_, _>>().unwrap();
        if is_refreezing() {
            let answer = Answer { arguments, status: ran.status, printed: values };
            refrozen += &(serde_json::to_string(&answer).unwrap() + "\n");
            continue;
        }
        assert_eq!(ran.status, status, "{arguments}: {}", ran.stderr);
        assert_eq!(
            difference(&printed.into(), &values.into(), NUMBER_TOLERANCE),
            None,
            "{arguments}"
        );
    }
    if is_refreezing() {
        std::fs::write(path, refrozen).unwrap();
    }
}

#[test]
fn every_command_gives_its_frozen_answers() {
    let folder = folder_with_inputs();
    let files: Vec<_> = std::fs::read_dir(in_project("tests/frozen/answers")).unwrap().collect();
    assert!(!files.is_empty());
    for entry in files {
        check_answers(&entry.unwrap().path(), &folder);
    }
}

/// The share of pixels that are not the same in two pictures of one size.
fn share_that_differs(expected: &RgbImage, actual: &RgbImage) -> f64 {
    assert_eq!(expected.dimensions(), actual.dimensions());
    let differing = expected.pixels().zip(actual.pixels()).filter(|(expected, actual)| {
        expected.0.iter().zip(actual.0).any(|(a, b)| a.abs_diff(b) > LEVEL_TOLERANCE)
    });
    differing.count() as f64 / expected.pixels().len() as f64
}

fn render(folder: &Folder, arguments: &str) -> RgbImage {
    folder.run(&format!("render -o picture.png --size 384x216 {arguments}")).expect(0);
    image::open(folder.path("picture.png")).unwrap().into_rgb8()
}

fn reference_picture(name: &str) -> std::path::PathBuf {
    in_project(&format!("tests/frozen/pictures/{name}.png"))
}

#[test]
fn every_view_matches_its_reference_picture() {
    let folder = folder_with_inputs();
    for (name, arguments) in PICTURES {
        let drawn = render(&folder, arguments);
        if is_refreezing() {
            drawn.save(reference_picture(name)).unwrap();
        }
        let reference = image::open(reference_picture(name)).unwrap().into_rgb8();
        let share = share_that_differs(&reference, &drawn);
        assert!(share <= EDGE_SHARE, "{:.2}% of {name}.png differs", share * 100.0);
    }
}

#[test]
fn a_small_change_to_the_scene_does_not_pass_for_the_reference() {
    let reference = image::open(reference_picture("photo")).unwrap().into_rgb8();
    for change in ["camera.fov=59", "member.7.outfit=#ffffff"] {
        let drawn = render(&Folder::new(), &format!("--camera photo --names --set {change}"));
        assert!(share_that_differs(&reference, &drawn) > EDGE_SHARE, "{change}");
    }
}
