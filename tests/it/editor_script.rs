//! The script for Unreal's editor, run against a stand-in for the editor. These tests need Python.

use std::process::Command;

use curtaincall::internals::scene::Document;
use curtaincall::internals::world::{CameraTrack, StagedMarker};
use glam::DVec3;
use regex::Regex;
use serde_json::{Value, json};

use crate::handoff::{AWKWARD_NAME, export, small_scene};
use crate::support::{Folder, Ran, assert_mentions, in_project, preview_of};

fn python(folder: &Folder, arguments: &[&str]) -> Ran {
    let mut python = Command::new("python3");
    python
        .arg("-B")
        .args(arguments)
        .current_dir(folder.path(""))
        .env("PYTHONPATH", in_project("unreal"));
    Ran::from(python.env("PYTHONUTF8", "1")).expect(0)
}

#[test]
fn the_editor_script_passes_its_own_tests() {
    let modules = ["test_curtaincall_data", "test_curtaincall_pull", "test_curtaincall_push"];
    let ran = python(&Folder::new(), &[&["-m", "unittest"], &modules[..]].concat());
    assert!(!ran.stderr.contains("Ran 0 tests"));
    assert_mentions(ran.stderr, &["OK"]);
}

/// Pushes the hand-off in `out` with its own copy of the script, and gives the value of `result`.
fn push(folder: &Folder, result: &str) -> Value {
    let script = format!(
        "import json, pathlib, stand_in as unreal, stand_in_project as project
editor = unreal.start(pathlib.Path('project'))
cameras = project.camera_table()
editor.selected_assets = [cameras]
editor.has_plug_in = True
told = project.run(pathlib.Path('out/unreal'), 'YES', 'YES')
assert told[-1].startswith('Pushed'), told
print(json.dumps({result}))"
    );
    serde_json::from_str(&python(folder, &["-c", &script]).stdout).unwrap()
}

#[test]
fn a_push_changes_only_the_cells_that_were_edited() {
    let folder = Folder::new();
    export(&folder, &small_scene("role = [{ role_id = 7, duration = 2 }]"));
    let mut tables = push(&folder, "[project.camera_table().rows, cameras.rows]");
    tables[0]["Knight"]["TweenDuration"] = json!(2.0);
    assert_eq!(tables[0], tables[1]);
}

#[test]
fn the_pushed_materials_nodes_compile_and_have_the_parameters_that_the_plug_in_sets() {
    /// All that the nodes use of the engine.
    const ENGINE: &str = "struct ViewState { float4x4 ClipToTranslatedWorld; };
static ViewState ResolvedView;
float4 main() : SV_Target { return 0; }
";
    let folder = Folder::new();
    export(&folder, &small_scene(""));
    let material = push(
        &folder,
        "[(built := editor.assets['/Game/CurtainCall/M_Popups']).hlsl, \
         sorted(it.parameter_name for it in built.nodes if hasattr(it, 'parameter_name'))]",
    );
    let (nodes, parameters): (String, Vec<String>) = serde_json::from_value(material).unwrap();
    assert_mentions(&nodes, &["cc_popup_vertex", "cc_popup_pixel"]);
    let mapped = nodes.replace("\"/CurtainCall/", "\"out/runtime/shaders/");
    folder.write("material.hlsl", format!("{ENGINE}{mapped}"));
    let mut compiler = Command::new("glslangValidator");
    compiler.args("-D -V -S frag -e main material.hlsl".split(' ')).current_dir(folder.path(""));
    let compiled = Ran::from(&mut compiler);
    assert_eq!(compiled.status, 0, "{}", compiled.stdout);

    let painter =
        folder.read("out/runtime/unreal/Source/CurtainCall/Private/CurtainCallPainter.cpp");
    let setter = Regex::new(r#"Set\w+\(TEXT\("(\w+)"#).unwrap();
    let mut set: Vec<_> = setter.captures_iter(&painter).map(|it| it[1].to_owned()).collect();
    set.sort();
    assert_eq!(set, parameters);
}

#[test]
fn a_pushed_close_up_plays_as_it_was_previewed() {
    let folder = Folder::new();
    let keys = "[[close_up]]
role_id = 7
key = [
  { time = 0, location = [300, -80, 120], rotation = [0, 170, 0], fov = 60 },
  { time = 0.7, location = [200, 0, 190], rotation = [-10, -175, 5], fov = 20 },
  { time = 2, location = [260, 90, 180], rotation = [-5, -160, 0], fov = 35, easing = 'cut' },
  { time = 2.31, location = [-150, 150, 100], look_at = 'face', easing = 'ease' },
  { time = 4, location = [150, 150, 160], look_at = 'face' },
]";
    export(&folder, &(small_scene(keys) + "height = 240\n"));
    let played = push(
        &folder,
        "[editor.assets['/Game/CurtainCall/CloseUp_Role_7'].play(step * 0.013, 120) for step in range(320)]",
    );
    let opened = Document::open(Some(&folder.path("scene.toml")), &[]).unwrap();
    let preview = preview_of(opened.scene);
    let track = CameraTrack::of_role(7, &preview.scene.body_of_role(7), &preview.scene);
    let played: Vec<[f64; 7]> = serde_json::from_value(played).unwrap();
    assert_eq!(played.len(), 320);
    for (step, [x, y, z, roll, pitch, yaw, fov]) in played.into_iter().enumerate() {
        let eye = track.eye(step as f64 * 0.013, StagedMarker { feet: DVec3::ZERO, yaw: 0.0 });
        let turned = eye.pose.rotation;
        let misses = [roll - turned.roll, pitch - turned.pitch, yaw - turned.yaw, fov - eye.fov];
        assert!(eye.pose.location.distance(DVec3::new(x, y, z)) < 0.1, "step {step}");
        assert!(misses.iter().all(|it| (it / 2.0).to_radians().sin().abs() < 5e-4), "step {step}");
    }
}

#[test]
fn a_pulled_scene_opens_and_its_bounds_win() {
    let folder = Folder::new();
    folder.write("hero.glb", crate::adventurer::adventurer(6).to_glb());
    let script = "import pathlib, sys, stand_in as unreal, stand_in_project as project
editor = unreal.start(pathlib.Path('project' + sys.argv[2]))
editor.glb = pathlib.Path('hero.glb').read_bytes()
project.level()
editor.selected_assets = [project.knight(sys.argv[1]), project.undressed('BP_Late')]
editor.selected_assets += [project.body_table()] * int(sys.argv[2])
project.run(project.SCRIPTS)
print(next(editor.folder.rglob('scene.toml')))";
    for (tables, radius) in [("0", 45.0), ("1", 50.0)] {
        let path = python(&folder, &["-c", script, AWKWARD_NAME, tables]).stdout;
        let opened = Document::open(Some(&folder.path(path.trim())), &[]).unwrap();
        assert_eq!((opened.warnings, &*opened.scene.members[0].name), (Vec::new(), AWKWARD_NAME));
        let preview = preview_of(opened.scene);
        let body = preview.scene.body_of(&preview.scene.members[0]);
        assert_eq!(
            (body.radius, body.bounds.max.to_array(), body.figure().is_some()),
            (radius, [50.0, 150.0, 250.0], true)
        );
    }
}
