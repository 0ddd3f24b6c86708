//! Folders of characters and animations, laid out as Unreal exports them.

use curtaincall::internals::project::casting::add_cast;
use curtaincall::internals::scene::Scene;
use serde_json::json;

use crate::adventurer::adventurer;
use crate::gltf_writer::GltfParts;
use crate::support::{Folder, assert_mentions, party, preview_of};

/// The adventurer with one clip or none. Skeletons with different names share no joint.
fn exported(mesh: &str, skeleton: &str, clip: Option<&str>) -> GltfParts {
    let mut file = adventurer(6);
    file.json["meshes"][0]["name"] = mesh.into();
    for node in file.json["nodes"].as_array_mut().unwrap() {
        node["name"] = format!("{skeleton}{}", node["name"].as_str().unwrap_or_default()).into();
    }
    let clips = file.json["animations"].as_array_mut().unwrap();
    clips.truncate(usize::from(clip.is_some()));
    if let Some(asset) = clip {
        clips[0]["name"] = format!("{asset}_0").into();
    }
    file
}

fn write_character(folder: &Folder, mesh: &str, skeleton: &str) {
    folder.write(&format!("Game/Meshes/{mesh}.glb"), exported(mesh, skeleton, None).to_glb());
}

fn write_animation(folder: &Folder, asset: &str, mesh: &str, skeleton: &str) {
    folder
        .write(&format!("Game/Moves/{asset}.glb"), exported(mesh, skeleton, Some(asset)).to_glb());
}

/// Returns the warnings too.
fn cast_of(folder: &Folder) -> (Scene, String) {
    let mut scene = party(&[1]);
    let warnings = add_cast(&mut scene, &folder.path("")).unwrap();
    (scene, warnings.iter().map(|warning| format!("{warning}\n")).collect())
}

fn clip_counts(scene: &Scene) -> Vec<(&str, usize)> {
    scene.cast.iter().map(|role| (&*role.name, role.figure.clip_files.len())).collect()
}

#[test]
fn three_characters_and_twelve_animations_make_three_roles() {
    let folder = Folder::new();
    for (number, mesh) in ["SK_Bard", "SK_Mage", "SK_Monk"].into_iter().enumerate() {
        write_character(&folder, mesh, "");
        for action in ["Idle", "Run", "Cheer", "Fall"] {
            write_animation(&folder, &format!("A{number}_{action}"), mesh, "");
        }
    }
    let (scene, warnings) = cast_of(&folder);
    assert_eq!(clip_counts(&scene), [("SK_Bard", 4), ("SK_Mage", 4), ("SK_Monk", 4)]);
    assert_eq!((scene.cast[1].figure.pose.as_deref(), &*warnings), (Some("A1_Idle_0"), ""));
    assert_eq!(preview_of(scene).unread_files, []);
}

#[test]
fn a_name_wins_over_the_preview_mesh_and_a_character_without_clips_borrows() {
    let folder = Folder::new();
    for mesh in ["SK_Bard", "SK_Mage", "SK_Monk"] {
        write_character(&folder, mesh, "");
    }
    for asset in ["A_Mage_Idle", "A_Magenta_Wave", "A_Idle"] {
        write_animation(&folder, asset, "SK_Bard", "");
    }
    let (scene, warnings) = cast_of(&folder);
    assert_eq!(clip_counts(&scene), [("SK_Bard", 2), ("SK_Mage", 1), ("SK_Monk", 2)]);
    assert_mentions(warnings, &["SK_Monk.glb", "borrows"]);
}

#[test]
fn a_preview_mesh_is_a_role_only_if_no_character_has_its_skeleton() {
    let folder = Folder::new();
    write_character(&folder, "SK_Bard", "");
    write_animation(&folder, "A_Idle", "SK_Dummy", "");
    write_animation(&folder, "B_Howl", "SK_Wolf", "wolf_");
    write_animation(&folder, "B_Idle", "SK_Wolf", "wolf_");
    assert_eq!(clip_counts(&cast_of(&folder).0), [("SK_Bard", 1), ("SK_Wolf", 1)]);
}

#[test]
fn each_file_that_is_left_out_is_named() {
    let folder = Folder::new();
    write_character(&folder, "SK_Bard", "");
    let (mut prop, mut stray) = (exported("SM_Lute", "", None), exported("", "bird_", Some("Fly")));
    prop.json["skins"] = json!([]);
    stray.json["meshes"] = json!([]);
    folder.write("SM_Lute.glb", prop.to_glb());
    folder.write("Fly.glb", stray.to_glb());
    folder.write("Broken.glb", "glTF");
    let (scene, warnings) = cast_of(&folder);
    assert_eq!(clip_counts(&scene), [("SK_Bard", 0)]);
    assert_mentions(warnings, &["SM_Lute.glb", "Fly.glb", "Broken.glb"]);
}
