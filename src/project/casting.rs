//! Bringing models into a scene, with the choices that their files suggest.

use std::path::{Path, PathBuf};

use crate::base::files::has_extension;
use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::formats::gltf::GltfContents;
use crate::scene::{CastRole, FigureSettings, MAX_CAST, MODEL_FILES, Scene};
use crate::world::idle_among;

/// The settings for a new model, which stands idle if it has a clip for that.
pub fn figure_for(model: &Path, clip_files: Vec<PathBuf>) -> FigureSettings {
    let files = std::iter::once(model).chain(clip_files.iter().map(PathBuf::as_path));
    let names: Vec<_> = files.flat_map(|file| GltfContents::of(file).clip_names).collect();
    let pose = idle_among(names.iter().map(String::as_str)).map(String::from);
    FigureSettings { model: Some(model.into()), pose, clip_files, ..FigureSettings::default() }
}

/// In a folder and those just inside it, in the order of their paths.
pub fn gltf_files_in(folder: &Path) -> Vec<PathBuf> {
    let entries =
        walkdir::WalkDir::new(folder).max_depth(2).sort_by_file_name().into_iter().flatten();
    entries
        .map(walkdir::DirEntry::into_path)
        .filter(|path| has_extension(path, MODEL_FILES))
        .collect()
}

/// Makes a role of each model in a folder. A file with no mesh holds clips: for the model whose name
/// it has in its own, or else for all that lie beside it.
pub fn add_cast(scene: &mut Scene, folder: &Path) -> Result<()> {
    let (models, clip_files): (Vec<_>, Vec<_>) =
        gltf_files_in(folder).into_iter().partition(|it| GltfContents::of(it).has_meshes);
    let is_new =
        |model: &&PathBuf| scene.cast.iter().all(|role| role.figure.model.as_ref() != Some(model));
    let new_models: Vec<_> = models.iter().filter(is_new).collect();
    if new_models.is_empty() {
        return Err(Problem::new(text!("has no glTF model that is not in the cast already"))
            .in_file(folder));
    }
    if scene.cast.len() + new_models.len() > MAX_CAST {
        let advice = text!(
            "has {count} models, and a cast has at most {limit} roles; move some away",
            count = models.len(),
            limit = MAX_CAST
        );
        return Err(Problem::new(advice).in_file(folder));
    }
    let is_named_for = |clips: &Path, model: &Path| stem(clips).contains(&stem(model));
    let usual_body_type =
        scene.body_types.get(scene.body_types.len() / 2).map(|body_type| body_type.id);
    for model in new_models {
        let is_for_it = |clips: &&PathBuf| {
            is_named_for(clips, model)
                || (clips.parent() == model.parent()
                    && !models.iter().any(|other| is_named_for(clips, other)))
        };
        let role_id = free_role_id(scene, &stem(model));
        let has_member = scene.members.iter().any(|member| member.role_id == role_id);
        scene.cast.push(CastRole {
            role_id,
            name: stem(model),
            body_type: usual_body_type.filter(|_| !has_member),
            figure: figure_for(model, clip_files.iter().filter(is_for_it).cloned().collect()),
            ..CastRole::default()
        });
    }
    Ok(())
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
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
