//! The hand-off does no harm, and drops nothing.

use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

use curtaincall::internals::scene::{Child, InGame, Section};
use serde_json::{Value, json};

use crate::architecture::files_in;
use crate::support::{Folder, Ran, assert_mentions, parse};

/// Each would end a string, a comment, a tag or a line in one of the files that are written.
pub const AWKWARD_NAME: &str = "a\"b'</script>*/??/\\\n#error 龙";

/// A scene of one member, who is quick to check, and the lines after that.
pub fn small_scene(more: &str) -> String {
    format!(
        "format = 1\nmember = [{{ uid = 1, role_id = 7, body_type = 1 }}]\ncheck.party_size = [1, 2]\nhits.duration = 3\n{more}\n[[body_type]]\nid = 1\n"
    )
}

/// Exports `scene.toml` to `out`, with no graphics adapter.
pub fn export(folder: &Folder, scene: &str) -> Ran {
    try_export(folder, scene).expect(0)
}

fn try_export(folder: &Folder, scene: &str) -> Ran {
    folder.write("scene.toml", scene);
    Ran::from(folder.command("export scene.toml -o out").env("WGPU_BACKEND", "noop"))
}

/// Each file in `out`, with its date and its contents.
fn snapshot(folder: &Folder) -> Vec<(PathBuf, SystemTime, Vec<u8>)> {
    let mut paths = files_in(&folder.path("out"));
    paths.sort();
    let state = |path: PathBuf| {
        (path.clone(), path.metadata().unwrap().modified().unwrap(), fs::read(path).unwrap())
    };
    paths.into_iter().map(state).collect()
}

#[test]
fn an_export_that_would_replace_an_edit_names_it_and_writes_nothing() {
    let folder = Folder::new();
    folder.write("out/values.json", "theirs");
    assert_mentions(try_export(&folder, &small_scene("")).expect(2).stderr, &["values.json"]);
    fs::remove_file(folder.path("out/values.json")).unwrap();

    export(&folder, &small_scene(""));
    let edited = ["out/data/photo.json", "out/framing/constants.ini"];
    for name in edited {
        folder.write(name, folder.read(name) + "// Ours.\n");
    }
    let before = snapshot(&folder);
    let refusal = try_export(&folder, &small_scene("camera.fov = 33")).expect(2).stderr;
    assert_mentions(refusal, &["data/photo.json", "framing/constants.ini", "another folder"]);
    assert!(snapshot(&folder) == before);

    edited.iter().for_each(|name| fs::remove_file(folder.path(name)).unwrap());
    export(&folder, &small_scene("camera.fov = 33"));
    assert_mentions(folder.read("out/framing/constants.ini"), &["CameraFov=33"]);
}

#[test]
fn a_list_that_does_not_say_what_was_written_is_refused_by_line() {
    let folder = Folder::new();
    export(&folder, &small_scene(""));
    let heading = folder.read("out/files.txt").lines().next().unwrap().to_owned();
    for (list, line) in [(heading + "\nREADME.txt\n", "line 2"), ("Our notes".into(), "line 1")] {
        folder.write("out/files.txt", &list);
        let refusal = try_export(&folder, &small_scene("")).expect(2).stderr;
        assert_mentions(refusal, &["files.txt", line]);
        assert_eq!(folder.read("out/files.txt"), list);
    }
}

#[test]
fn files_under_version_control_are_touched_only_if_they_change() {
    let folder = Folder::new();
    let scene = |more| small_scene(&format!("close_up = [{{ role_id = 7, shot = '{more}' }}]"));
    export(&folder, &scene("orbit"));
    let writable = folder.path("scene.toml").metadata().unwrap().permissions();
    let mut checked_in = writable.clone();
    checked_in.set_readonly(true);
    for (path, _, bytes) in snapshot(&folder) {
        if let Ok(text) = String::from_utf8(bytes) {
            let [from, to] = if text.contains('\r') { ["\r\n", "\n"] } else { ["\n", "\r\n"] };
            fs::write(&path, text.replace(from, to)).unwrap();
        }
        fs::set_permissions(path, checked_in.clone()).unwrap();
    }
    let before = snapshot(&folder);
    export(&folder, &scene("orbit"));
    assert!(snapshot(&folder) == before);

    let changed = scene("orbit").replace("id = 1\n", "id = 1\nheight = 250\n");
    assert_mentions(try_export(&folder, &changed).expect(2).stderr, &["read-only"]);
    assert!(snapshot(&folder) == before);
    for (path, ..) in before.iter().filter(|(path, ..)| !path.ends_with("photo.ts")) {
        fs::set_permissions(path, writable.clone()).unwrap();
    }
    export(&folder, &changed);
    let close_up = folder.path("out/close_ups/Role_7.csv");
    assert!(snapshot(&folder).iter().any(|file| file.0 == close_up && !before.contains(file)));
}

#[test]
fn a_checksum_may_be_of_a_file_with_its_own_line_ends() {
    let folder = Folder::new();
    export(&folder, &small_scene(""));
    folder.write("out/curves/Old.csv", "0,0\r\n");
    let entry = format!("{:08x} curves/Old.csv\n", crc32fast::hash(b"0,0\r\n"));
    folder.write("out/files.txt", folder.read("out/files.txt") + &entry);
    export(&folder, &small_scene(""));
    assert!(!folder.path("out/curves/Old.csv").exists());
}

#[test]
fn earlier_pictures_stay_until_new_ones_can_be_drawn() {
    let folder = Folder::new();
    let export_with_pictures = |more| {
        folder.write("scene.toml", small_scene(more));
        folder.run("export scene.toml -o out").expect(0).stderr
    };
    export_with_pictures("camera.screens = ['4:3']");
    let picture = folder.path("out/pictures/Dungeon_1_Screen_1_4x3.png");
    let warnings = export(&folder, &small_scene("camera.screens = ['1:1']")).stderr;
    assert_mentions(warnings, &["no pictures", "Screen_1_4x3.png", "out of date"]);
    assert!(picture.exists() && folder.path("out/proof/frame.png").exists());
    assert!(!export_with_pictures("camera.screens = ['1:1']").contains("also holds"));
    assert!(!picture.exists());
}

#[test]
fn with_no_linked_table_nothing_is_offered_to_import_over_one() {
    let folder = Folder::new();
    export(&folder, &small_scene("role = [{ role_id = 7, duration = 2 }]"));
    let mut tables = files_in(&folder.path("out/tables"));
    tables.sort();
    let expected = ["BodyTypes_Patch.txt", "Cameras_Patch.txt", "Rows.h"];
    assert_eq!(tables, expected.map(|name| folder.path("out/tables").join(name)));
    let patch = folder.read("out/tables/Cameras_Patch.txt");
    assert_mentions(
        &patch,
        &[
            "RoleId is 7:\n  Set TweenDuration to 2.000000\n  If there is no such row, add it as Role_7",
            "CameraOffset = (X=400",
        ],
    );
    let readme = folder.read("out/README.txt");
    assert!(readme.contains("Cameras_Patch.txt") && !readme.contains("Import it over"));
}

#[test]
fn a_push_marks_only_the_sizes_that_the_scene_changes() {
    let folder = Folder::new();
    let changed = |scene: String| {
        export(&folder, &scene);
        let push: Value = serde_json::from_str(&folder.read("out/unreal/push.json")).unwrap();
        let rows = push["tables"][1]["rows"].as_array().unwrap();
        assert!(rows.iter().all(|row| row["whole"].as_object().unwrap().len() == 2));
        rows.iter().map(|row| json!([row["id"], row["changed"]])).collect::<Value>()
    };
    let second = "[[body_type]]\nid = 2\nradius = 40\n";
    let radius_alone = json!([2, { "Radius": "40.000000" }]);
    assert_eq!(changed(small_scene("") + second), json!([[1, {}], radius_alone]));

    folder.write("bodies.csv", "---,BodyType,Radius,Height\nA,1,50,180\nB,2,30,180\n");
    let linked = small_scene("body_table.file = 'bodies.csv'");
    assert_eq!(changed(linked + second), json!([radius_alone]));
}

#[test]
fn a_linked_table_goes_back_in_its_own_form() {
    let folder = Folder::new();
    let row = json!({ "RoleId": 7, "CameraOffset": { "X": 400 }, "CameraRotationOffset": { "Yaw": 180 }, "TweenDuration": 1, "Costs": { "Red": 1 } });
    folder.write("cameras.json", json!([row]).to_string());
    export(
        &folder,
        &small_scene(
            "camera_table.file = 'cameras.json'\nrole = [{ role_id = 7, duration = 2.5 }, { role_id = 8 }]",
        ),
    );
    let rows: Value = serde_json::from_str(&folder.read("out/tables/Cameras.json")).unwrap();
    let mut edited = row.clone();
    edited["TweenDuration"] = 2.5.into();
    edited["RoleId"] = "7".into();
    assert_eq!((&rows[0], &rows[1]["RoleId"]), (&edited, &"8".into()));
}

#[test]
fn every_setting_is_exported_or_marked_as_only_for_the_preview() {
    fn fill_lists(section: &mut dyn Section) {
        for (_, child) in section.children() {
            match child {
                Child::Table(mut table) => fill_lists(&mut *table),
                Child::List { entries, .. } => fill_lists(entries.push_default()),
            }
        }
    }
    let mut scene = parse("").unwrap().scene;
    fill_lists(&mut scene);
    // A scene's own markers count only while it lists no dungeons, so it is exported both ways.
    let mut exported = serde_json::Map::new();
    for dungeons in [scene.listed_dungeons.clone(), Vec::new()] {
        let scene =
            curtaincall::internals::scene::Scene { listed_dungeons: dungeons, ..scene.clone() };
        let preview = crate::support::preview_of(scene);
        let handoff = curtaincall::internals::export::handoff::Handoff::new(
            &preview,
            0.001,
            &Default::default(),
        )
        .unwrap();
        let (_, values) = handoff.files.iter().find(|(name, _)| name == "values.json").unwrap();
        exported.append(&mut serde_json::from_slice(values).unwrap());
    }
    let all = scene.all_values();
    assert!(all.len() > 300);
    for listed in all {
        let expected =
            (listed.setting.in_game != InGame::PreviewOnly).then(|| listed.value.to_json());
        assert_eq!(exported.get(&listed.key), expected.as_ref(), "{}", listed.key);
    }
    assert_eq!(exported["camera.fov"], 60.0);
}

#[test]
fn markers_close_ups_fonts_structs_and_pictures_go_with_it() {
    let folder = Folder::new();
    folder.write("my font.ttf", ttf_noto_sans::BOLD);
    let more = "marker = [{ location = [5, 6, 0], yaw = 30 }]\nclose_up = [{ role_id = 7, shot = 'orbit' }]\npopup.font.file = 'my font.ttf'";
    folder.write("scene.toml", small_scene(more));
    folder.run("export scene.toml -o out").expect(0);
    for (file, words) in [
        (
            "framing/Markers.csv",
            &["Dungeon_1_Marker_0", "(X=5.000000,Y=6.000000,Z=0.000000)", "Yaw=30"][..],
        ),
        ("framing/Dungeons.csv", &["(X=5.000000,Y=6.000000"]),
        (
            "framing/constants.ini",
            &[
                "SettlementSettings]\n",
                "\nCameraFov=60\n",
                "[CurtainCall.life]",
                "\nbleed_out=30\n",
            ],
        ),
        ("close_ups/Role_7.csv", &["time,x,y,z"]),
        ("values.json", &["\"popup.font.file\": \"lettering/1_my_font.ttf\""]),
        (
            "tables/Rows.h",
            &[
                "FCurtainCallStylesRow",
                "FLinearColor Color =",
                "FText Prefix;",
                "FVector2D StartArea",
                "int32 PartySize",
            ],
        ),
        ("data/glyphs.json", &["\"file\": \"my font.ttf\"", "\"Miss\""]),
    ] {
        assert_mentions(folder.read(&format!("out/{file}")), words);
    }
    assert_eq!(fs::read(folder.path("out/lettering/1_my_font.ttf")).unwrap(), ttf_noto_sans::BOLD);
    assert_eq!(
        image::image_dimensions(folder.path("out/pictures/Dungeon_1_Screen_3_4x3.png")).unwrap(),
        (960, 720)
    );

    // A slab is a long run of one level that is neither far outside a glyph nor deep inside one.
    let atlas = image::open(folder.path("out/data/glyphs.png")).unwrap().into_luma8();
    let slab_rows = atlas
        .chunks(atlas.width() as usize)
        .filter(|row| row.chunk_by(|a, b| a == b).any(|run| run.len() > 55 && run[0] == 191));
    assert!(slab_rows.count() < 10);
}

#[test]
fn its_readme_opens_with_what_is_still_wrong() {
    let folder = Folder::new();
    let ran = export(
        &folder,
        &small_scene("ground.kind = 'dungeon'\ncamera.fov = 4\ncamera.max_distance = 300"),
    );
    assert_mentions(&ran.stderr, &["still fail", "no pictures"]);
    let readme = folder.read("out/README.txt");
    let (top, _) = readme.split_once("Lengths are in cm").unwrap();
    assert_mentions(
        top,
        &["NOT PASSED", "Cropped: 2", "ExactCameras.csv: the level stands between", "1, 2"],
    );

    export(&folder, &small_scene("camera.fit = 'adaptive'\ncheck.parts = ['photo']"));
    assert_mentions(folder.read("out/README.txt"), &["\nPASSED. Photo: Passed. Popups: Skipped."]);
}

#[test]
fn its_readme_lists_only_what_is_there_and_tuning_changes_no_code() {
    let folder = Folder::new();
    export(&folder, &small_scene(""));
    let readme = folder.read("out/README.txt");
    assert_mentions(
        &readme,
        &["\ndata/popups.json ", "\nruntime/ ", "\nframing/ExactCameras", "\nfiles.txt "],
    );
    for absent in ["Places.csv", "Rules.csv", "lettering/", "close_ups/", "A slot with no row"] {
        assert!(!readme.contains(absent), "{absent}");
    }

    let before = snapshot(&folder);
    export(&folder, &small_scene("popup.colors.heal = '#010203'\ncamera.fov = 33"));
    let changed: Vec<_> = snapshot(&folder)
        .into_iter()
        .filter(|file| !before.contains(file))
        .map(|file| file.0)
        .collect();
    assert!(
        changed.contains(&folder.path("out/data/popups.json"))
            && changed.contains(&folder.path("out/data/photo.json"))
    );
    assert!(!changed.iter().any(|path| path.starts_with(folder.path("out/runtime"))));
}
