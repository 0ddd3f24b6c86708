//! FBX files, in the text form that anyone can read.

use curtaincall::internals::formats::gltf::GltfContents;
use curtaincall::internals::scene::FigureSettings;
use proptest::prelude::*;

use crate::support::{Folder, assert_mentions, in_project, read_asset, seeded};

/// A slab that is 180 cm tall, in a file with Z up. Its top follows a joint, which its one take lifts by 50 cm in a
/// second. It comes with a collision mesh that is far taller, and a lamp.
fn slab() -> String {
    std::fs::read_to_string(in_project("fuzz/seeds/fbx-1")).unwrap()
}

#[test]
fn a_character_has_its_height_its_material_and_its_clip() {
    let folder = Folder::new();
    let path = folder.write("slab.fbx", slab());
    assert_eq!(GltfContents::of(&path).clip_names, ["Stretch"]);
    for (pose_time, height) in [(0.0, 180.0), (0.5, 205.0)] {
        let settings =
            FigureSettings { pose: Some("Stretch".into()), pose_time, ..FigureSettings::default() };
        let (model, _) = read_asset(|reader| reader.model(&path, &settings)).unwrap();
        assert!(
            (model.in_photo.moments[0].bounds.max.z - height).abs() < 0.01,
            "{:?}",
            model.in_photo.moments[0].bounds
        );
        let mesh = &model.figure.file.mesh;
        assert_eq!(
            mesh.materials[mesh.parts[0].material].base_color,
            glam::vec4(0.0, 0.5, 1.0, 1.0)
        );
    }
}

#[test]
fn a_level_has_its_lamps_and_no_collision_meshes() {
    let folder = Folder::new();
    let (level, _) =
        read_asset(|reader| reader.level(&folder.write("slab.fbx", slab()), &[], &[])).unwrap();
    assert!((level.solid.bounds().max.z - 180.0).abs() < 0.01);
    assert!((level.lamps[0].position.z - 300.0).abs() < 0.01);
}

#[test]
fn a_damaged_file_is_refused_and_never_panics() {
    let folder = Folder::new();
    let read = |text: &str| {
        read_asset(|reader| reader.model(&folder.write("a.fbx", text), &FigureSettings::default()))
    };
    assert_mentions(read("not a model").unwrap_err(), &["a.fbx", "FBX"]);
    let text = slab();
    let numbers: Vec<_> = regex::Regex::new(r"-?\b[0-9.]+\b")
        .unwrap()
        .find_iter(&text)
        .map(|it| it.range())
        .collect();
    let odd = prop::sample::select(vec!["0", "-1", "7", "99999", "1e30", "-1e300", "nan"]);
    proptest!(seeded(400), |(which: prop::sample::Index, odd in odd)| {
        let mut changed = text.clone();
        changed.replace_range(which.get(&numbers).clone(), odd);
        if let Ok((model, _)) = read(&changed) {
            prop_assert!(model.in_photo.bounds.max.is_finite());
        }
    });
}

#[test]
fn a_take_goes_by_its_own_name_and_not_its_armatures_or_layers() {
    let folder = Folder::new();
    for take in ["Rig|Cheer", "Rig|Rig|Cheer|BaseLayer", "Rig|Cheer|Layer0.001"] {
        let path = folder.write("slab.fbx", slab().replace("Stretch", take));
        assert_eq!(GltfContents::of(&path).clip_names, ["Cheer"]);
    }
}
