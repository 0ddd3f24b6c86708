//! Files and cells that are easily taken for something else.

use curtaincall::internals::formats::hit_log::HitLog;
use curtaincall::internals::formats::unreal::{Format, Table, whole_number_in};
use curtaincall::internals::formats::{font, picture};
use curtaincall::internals::project::{FileNeeds, Project};
use image::{Rgba, RgbaImage};
use serde_json::{Value, json};

use crate::support::{Folder, assert_mentions, read_asset};

/// The radius and the height of a body type of the folder's `scene.toml`.
pub fn capsule_in(folder: &Folder, id: i64) -> [f64; 2] {
    let project = Project::open(Some(&folder.path("scene.toml")), &[], FileNeeds::Geometry);
    let mut project = project.unwrap();
    project.load_files(|file| file.load(&Default::default())).unwrap();
    project.preview().scene.body_type(id).unwrap().capsule()
}

fn as_json(table: &str) -> Value {
    let bytes = Table::parse(table.as_bytes()).unwrap().to_bytes(Format::EditorJson).unwrap();
    serde_json::from_slice(&bytes).unwrap()
}

#[test]
fn every_reader_names_a_pointer_and_a_packed_file() {
    let folder = Folder::new();
    let pointer = &b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n"[..];
    for (bytes, word) in [(pointer, "git lfs pull"), (b"\x1f\x8b\x08\0\0\0\0\0", "gzip")] {
        let path = folder.write("file.glb", bytes);
        let problems = [
            Table::open(&path).err(),
            HitLog::open(&path, &Default::default(), &Default::default()).err(),
            picture::read(&path).err(),
            font::read(&path).err(),
            read_asset(|reader| reader.level(&path, &[], &[])).err(),
        ];
        problems.into_iter().for_each(|problem| assert_mentions(problem.unwrap(), &[word]));
        assert_mentions(folder.run("solve file.glb").expect(2).stderr, &[word]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_name_that_differs_only_by_case_is_suggested() {
    let folder = Folder::new();
    folder.write("Data/Roles.CSV", "---,A\n");
    assert_mentions(folder.run("table data/roles.csv").expect(2).stderr, &["Data/Roles.CSV"]);
    assert_mentions(folder.run("table data/other.csv").expect(2).stderr, &["no such file"]);
}

#[test]
fn a_null_stays_and_a_missing_field_stays_missing() {
    let rows = json!([{"Name": "A", "X": null, "Y": 1}, {"Name": "B", "Y": null}]);
    assert_eq!(as_json(&rows.to_string()), rows);
}

#[test]
fn a_code_keeps_its_spelling_in_json() {
    let rows = json!([
        {"Name": "A", "Patch": "1.9", "Time": 0.5, "Size": 2.0},
        {"Name": "B", "Patch": "1.10", "Time": 1.25, "Size": 3},
    ]);
    assert_eq!(as_json("---,Patch,Time,Size\nA,1.9,0.500000,2.0\nB,1.10,1.25,3\n"), rows);
}

#[test]
fn an_id_may_have_a_fraction_of_zero() {
    let ids = [json!(1.0), json!("2.00"), json!(1.5), json!(1e30)];
    assert_eq!(ids.each_ref().map(whole_number_in), [Some(1), Some(2), None, None]);
    let folder = Folder::new();
    crate::linked_tables::linked_scene(
        &folder,
        &crate::linked_tables::CAMERAS.replace("1101", "1101.0"),
    );
    folder.run("lint scene.toml").expect(0);
}

#[test]
fn heights_are_half_ones_by_their_columns_name_but_not_in_an_old_scene() {
    let folder = Folder::new();
    folder.write("bodies.csv", "---,BodyType,Radius,CapsuleHalfHeight\nA,1.0,30.50,90\n");
    for (format, choice, height) in [(2, "", 180.0), (2, "height_is = 'full'", 90.0), (1, "", 90.0)]
    {
        let link = "file = 'bodies.csv'\ncolumns.height = 'CapsuleHalfHeight'";
        folder.write("scene.toml", format!("format = {format}\n[body_table]\n{link}\n{choice}\n"));
        assert_eq!(capsule_in(&folder, 1), [30.5, height]);
    }
}

#[test]
fn an_icon_may_be_opaque_but_not_blank() {
    let folder = Folder::new();
    let path =
        folder.write("scene.toml", "format = 2\n[popup.style.critical]\nicon = 'icon.png'\n");
    let save =
        |alpha| RgbaImage::from_pixel(8, 8, Rgba([200, 0, 0, alpha])).save(folder.path("icon.png"));
    save(255).unwrap();
    let mut project = Project::open(Some(&path), &[], FileNeeds::Pictures).unwrap();
    project.load_files(|file| file.load(&Default::default())).unwrap();
    save(0).unwrap();
    assert_mentions(picture::read_icon(&folder.path("icon.png")).unwrap_err(), &["blank"]);
}

#[test]
fn a_picture_with_no_pixels_is_refused() {
    let folder = Folder::new();
    let path = folder.write("a.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 0 +X 0\n");
    assert!(picture::read(&path).is_err());
}

#[test]
fn a_material_that_is_no_object_is_refused() {
    let folder = Folder::new();
    let path = folder.write("a.gltf", r#"{ "asset": { "version": "2.0" }, "materials": [[]] }"#);
    assert_mentions(read_asset(|reader| reader.level(&path, &[], &[])).unwrap_err(), &["damaged"]);
}
