//! The commands, as scripts see them.

use serde_json::json;

use crate::support::{Folder, Ran, assert_mentions};

const SOLO: &str =
    "format = 1\n[camera]\nmin_distance = 500\n[[member]]\nuid = 7\nname = \"Pip\"\n";

#[test]
fn solve_prints_the_line_up_and_the_camera() {
    let folder = Folder::new();
    folder.write("solo.toml", SOLO);
    let result = folder
        .run("--set formation.z_offset=0 solve solo.toml --json --set formation.yaw=90")
        .expect(0)
        .json();
    for (pointer, expected) in [
        ("/slots/0/uid", json!(7)),
        ("/slots/0/radius", json!(50.0)),
        ("/slots/0/height", json!(180.0)),
        ("/slots/0/feet", json!([0.0, -50.0, 0.0])),
        ("/slots/0/grounded", json!(true)),
        ("/camera/location", json!([0.0, 450.0, 90.0])),
        ("/camera/rotation", json!([0.0, -90.0, 0.0])),
        ("/camera/distance", json!(500.0)),
        ("/camera/set_by", json!("min_distance")),
    ] {
        assert_eq!(result.pointer(pointer), Some(&expected), "{pointer}");
    }
    assert_mentions(
        folder.run("solve solo.toml").expect(0).stdout,
        &["Pip", "set by the minimum distance"],
    );
}

#[test]
fn popups_lists_hits_in_time_order() {
    let folder = Folder::new();
    folder.write("hits.csv", "time,amount,x\n2,16777217,9000\n1,400,0\n");
    let ran = folder.run("popups --hits hits.csv --json --set popup.cull_distance=3000 --set hits.camera.location=0,0,0").expect(0);
    let expected = json!({"popups": [
        {"time": 1.0, "value": 400.0, "style": 1, "text": "400", "culled": false, "color": "#ffd84a", "size": 1.0, "rules": []},
        {"time": 2.0, "value": 16777216.0, "style": 2, "text": "16777216", "culled": true, "color": "#ff8a1f", "size": 1.0, "rules": []},
    ]});
    assert_eq!(ran.json(), expected);
    assert_mentions(ran.stderr, &["warning", "lose digits"]);
}

#[test]
fn render_writes_a_png_with_black_bars_where_the_game_has_them() {
    let folder = Folder::new();
    folder
        .run("render -o a.png --size 200x200 --camera photo --set camera.axis=constrained")
        .expect(0);
    let picture = image::open(folder.path("a.png")).unwrap().into_rgb8();
    let lit_rows = picture.rows().filter(|row| row.clone().any(|pixel| pixel.0 != [0; 3])).count();
    assert_eq!(picture.dimensions(), (200, 200));
    assert!(lit_rows.abs_diff(112) <= 1, "{lit_rows}");
}

#[test]
fn bad_input_exits_2_and_prints_no_result() {
    for (arguments, words) in [
        ("solve nowhere.toml", &["nowhere.toml", "no such file"][..]),
        ("first.toml check second.toml", &["first.toml", "left out"]),
        ("solve --set camera.fov=0", &["camera.fov"]),
        ("popups --hits nowhere.csv", &["nowhere.csv"]),
        ("render -o a.png --size 0x5", &["--size"]),
        ("render -o a.png --time nan", &["--time"]),
        ("render -o a.png --size 99999x10", &["--size", "limit"]),
        ("render -o a.jpg", &["PNG"]),
        ("render -o nowhere/a.png --size 8x8", &["a.png", "cannot be written"]),
    ] {
        let ran = Folder::new().run(arguments).expect(2);
        assert_mentions(&ran.stderr, words);
        assert_eq!(ran.stdout, "");
    }
}

#[test]
fn with_no_adapter_only_drawing_fails_and_says_what_to_install() {
    let folder = Folder::new();
    let without_backends =
        |arguments| Ran::from(folder.command(arguments).env("WGPU_BACKEND", "noop"));
    assert_mentions(
        without_backends("render -o a.png").expect(2).stderr,
        &["no graphics adapter", "install"],
    );
    without_backends("solve").expect(0);
}

#[test]
fn a_language_before_the_commands_name_is_warned_of() {
    let ran = Folder::new().run("--language zh schema").expect(0);
    assert_mentions(ran.stderr, &["--language", "only for the window"]);
}

#[test]
fn help_and_version_answer() {
    let folder = Folder::new();
    assert_mentions(folder.run("--help").expect(0).stdout, &["solve", "render", "popups", "--set"]);
    assert_mentions(folder.run("--version").expect(0).stdout, &[env!("CARGO_PKG_VERSION")]);
}
