//! Bringing models into a scene, with the choices that their files suggest.

use std::path::{Path, PathBuf};

use super::cast_folder::{CastFolder, FolderCharacter};
use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::formats::gltf::GltfContents;
use crate::scene::{CastRole, FigureSettings, MAX_CAST, Member, Scene};
use crate::world::idle_among;

/// The settings for a new model, which stands idle if it has a clip for that.
pub fn figure_for(model: &Path, clip_files: Vec<PathBuf>) -> FigureSettings {
    let files = std::iter::once(model).chain(clip_files.iter().map(PathBuf::as_path));
    let names: Vec<_> = files.flat_map(|file| GltfContents::of(file).clip_names).collect();
    let pose = idle_among(names.iter().map(String::as_str)).map(String::from);
    FigureSettings { model: Some(model.into()), pose, clip_files, ..FigureSettings::default() }
}

/// Makes a role of each character in a folder, with its animations. Returns the warnings about the folder's files.
pub fn add_cast(scene: &mut Scene, folder: &Path) -> Result<Vec<Problem>> {
    let CastFolder { mut characters, warnings } = CastFolder::read(folder);
    let count = characters.len();
    characters
        .retain(|it| scene.cast.iter().all(|role| role.figure.model.as_ref() != Some(&it.model)));
    if characters.is_empty() {
        return Err(
            Problem::new(text!("has no model that is not in the cast already")).in_file(folder)
        );
    }
    if scene.cast.len() + characters.len() > MAX_CAST {
        let advice = text!(
            "has {count} models, and a cast has at most {limit} roles; move some away",
            count,
            limit = MAX_CAST
        );
        return Err(Problem::new(advice).in_file(folder));
    }
    let usual_body_type =
        scene.body_types.get(scene.body_types.len() / 2).map(|body_type| body_type.id);
    for FolderCharacter { name, model, clip_files } in characters {
        let role_id = free_role_id(scene, &name);
        let has_member = scene.members.iter().any(|member| member.role_id == role_id);
        scene.cast.push(CastRole {
            role_id,
            name,
            body_type: usual_body_type.filter(|_| !has_member),
            figure: figure_for(&model, clip_files),
            ..CastRole::default()
        });
    }
    cast_remaining_members(scene);
    Ok(warnings)
}

/// Members who would stay capsules play the cast's roles in turn, unless their own role means something to the scene.
fn cast_remaining_members(scene: &mut Scene) {
    let has_meaning = |member: &Member| {
        let id = member.role_id;
        scene.camera_table.file.is_some()
            || scene.cast_role(id).is_some()
            || scene.roles.iter().any(|role| role.role_id == id)
            || scene.close_ups.iter().any(|close_up| close_up.role_id == id)
            || scene.body_type(member.body_type).is_some_and(|it| it.figure.model.is_some())
    };
    let remaining: Vec<_> =
        (0..scene.members.len()).filter(|&index| !has_meaning(&scene.members[index])).collect();
    for (index, role) in remaining.into_iter().zip(scene.cast.iter().cycle()) {
        scene.members[index].role_id = role.role_id;
    }
}

/// An id that the cast lacks: a long number in the name, or else a member's role, or else the next.
pub fn free_role_id(scene: &Scene, name: &str) -> i64 {
    const LEAST_DIGITS: usize = 3;
    let numbers = name.split(|it: char| !it.is_ascii_digit()).filter(|it| it.len() >= LEAST_DIGITS);
    let of_members = scene.members.iter().map(|member| member.role_id);
    let next = scene.cast.iter().map(|role| role.role_id).max().and_then(|id| id.checked_add(1));
    let mut ids =
        numbers.filter_map(|digits| digits.parse().ok()).chain(of_members).chain(next).chain(1..);
    ids.find(|&id| scene.cast_role(id).is_none()).unwrap_or_default()
}
