//! The parts of the script for Unreal's editor that run outside it. These tests need Python.

use std::process::Command;

use crate::handoff::{AWKWARD_NAME, export, small_scene};
use crate::support::{Folder, Ran, assert_mentions, in_project};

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
fn the_editor_script_merges_and_does_its_sums() {
    let ran = python(&Folder::new(), &["-m", "unittest", "test_curtaincall_data"]);
    assert_mentions(ran.stderr, &["Ran 12 tests", "OK"]);
}

#[test]
fn a_push_changes_only_the_cells_that_were_edited() {
    let folder = Folder::new();
    export(&folder, &small_scene("role = [{ role_id = 7, duration = 2 }]"));
    let table = "---,RoleId,CameraOffset,TweenDuration,Seq2\nOurs,\"7\",\"(X=1)\",\"1\",\"/Game/A.A\"\nTheirs,\"8\",\"\",\"1\",\"\"\n";
    let script = "import json, curtaincall_data as data
print(data.merge_table(open('t.csv').read(), json.load(open('out/unreal/push.json'))['tables'][0])[0], end='')";
    folder.write("t.csv", table);
    assert_eq!(
        python(&folder, &["-c", script]).stdout.replace('\r', ""),
        table.replacen("\"1\",\"/", "\"2.000000\",\"/", 1)
    );
}

#[test]
fn a_pulled_scene_opens_and_its_bounds_win() {
    let folder = Folder::new();
    folder.write("hero.glb", crate::adventurer::adventurer(6).to_glb());
    folder.write("bodies.csv", "---,BodyType,Radius,Height\nSmall,1,30,150\nLarge,2,50,200\n");
    let script = "import sys, curtaincall_data as data
hero = data.PulledCharacter(sys.argv[1], 45, 180, (100, 300, 250), 'hero.glb')
project = data.PulledProject(sys.argv[1], (10, 20, 0), 90, axis='maintain_y', characters=[hero, hero])
if sys.argv[2]:
    project.body_table, project.table_bodies = sys.argv[2], data.bodies_in(open(sys.argv[2]).read(), 'BodyType', 'Radius')
print(data.scene_text(project))";
    for (table, radius) in [("", 45.0), ("bodies.csv", 50.0)] {
        let text = python(&folder, &["-c", script, AWKWARD_NAME, table]).stdout;
        let opened = curtaincall::internals::scene::Document::open(
            Some(&folder.write("scene.toml", text)),
            &[],
        )
        .unwrap();
        assert_eq!((opened.warnings, &*opened.scene.members[1].name), (Vec::new(), AWKWARD_NAME));
        let preview = crate::support::preview_of(opened.scene);
        let body = &preview.stage().slots[0].body;
        assert_eq!(
            (body.radius, body.bounds.max.to_array(), body.figure().is_some()),
            (radius, [50.0, 150.0, 250.0], true)
        );
    }
}
