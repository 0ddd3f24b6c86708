//! Sorts a folder's model files into characters and the animations of each.
//!
//! Unreal exports an animation with a copy of its preview mesh, so a mesh does not make a character.

use std::path::{Path, PathBuf};

use crate::base::files::has_extension;
use crate::base::language::{Text, text};
use crate::base::problem::Problem;
use crate::formats::gltf::GltfContents;
use crate::scene::MODEL_FILES;

/// Unreal's bulk export repeats the content's folders, as in `Game/Heroes/Mage/Animations`.
const MAX_DEPTH: usize = 6;
/// Unreal names an exported animation's one clip after the asset, with this at its end.
const UNREAL_CLIP_SUFFIX: &str = "_0";

pub struct FolderCharacter {
    pub name: String,
    pub model: PathBuf,
    pub clip_files: Vec<PathBuf>,
}

pub struct CastFolder {
    pub characters: Vec<FolderCharacter>,
    /// They tell of the files that are left out, and of the characters that borrow animations.
    pub warnings: Vec<Problem>,
}

/// In a folder and those inside it, in the order of their paths.
pub fn gltf_files_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = walkdir::WalkDir::new(folder)
        .max_depth(MAX_DEPTH)
        .sort_by_file_name()
        .into_iter()
        .flatten();
    entries.map(walkdir::DirEntry::into_path).filter(|path| has_extension(path, MODEL_FILES))
}

impl CastFolder {
    pub fn read(folder: &Path) -> Self {
        let files: Vec<_> = gltf_files_in(folder).map(ExportedFile::read).collect();
        let mut warnings = Vec::new();
        let (models, animations) = sort(&files, &mut warnings);
        let owners: Vec<_> = animations.iter().map(|it| it.owners_among(&models)).collect();
        for (animation, _) in animations.iter().zip(&owners).filter(|(_, owners)| owners.is_empty())
        {
            warnings.push(animation.problem(text!(
                "is left out, because no character in the folder has the joints that it moves"
            )));
        }
        let character = |model: &ExportedFile| {
            let own = animations
                .iter()
                .zip(&owners)
                .filter(|(_, owners)| owners.iter().any(|it| it.path == model.path));
            let mut clip_files: Vec<_> = own.map(|(it, _)| it.path.clone()).collect();
            // A skeleton's animations are all exported on one mesh, and without a clip this one would stand in its bind pose.
            if clip_files.is_empty() && model.contents.clip_names.is_empty() {
                let shared = animations.iter().filter(|it| {
                    it.moves(model) && !models.iter().any(|other| it.is_named_for(other))
                });
                clip_files.extend(shared.map(|it| it.path.clone()));
                if !clip_files.is_empty() {
                    warnings.push(model.problem(text!(
                        "has no animations of its own, so it borrows others for its skeleton"
                    )));
                }
            }
            FolderCharacter { name: model.character_name(), model: model.path.clone(), clip_files }
        };
        let characters = models.iter().copied().map(character).collect();
        Self { characters, warnings }
    }
}

/// Returns the models and the animations.
fn sort<'a>(
    files: &'a [ExportedFile],
    warnings: &mut Vec<Problem>,
) -> (Vec<&'a ExportedFile>, Vec<&'a ExportedFile>) {
    let has_skins = files.iter().any(|file| file.contents.has_skins);
    let (mut models, mut animations) = (Vec::new(), Vec::new());
    for file in files {
        let has_clips = !file.contents.clip_names.is_empty();
        if !has_clips && !file.has_meshes() {
            warnings.push(
                file.problem(text!(
                    "is left out, because no mesh or animation can be read from it"
                )),
            );
        } else if !has_clips && has_skins && !file.contents.has_skins {
            warnings.push(file.problem(text!("is left out as a prop, because it has no skeleton; if it is a character, add a role and choose it as the model")));
        } else if file.is_animation(files) {
            animations.push(file);
        } else {
            models.push(file);
        }
    }
    // A character that was not exported by itself is still there, as its animations' preview mesh.
    let exported = models.len();
    animations.retain(|animation| {
        let is_new = animation.has_meshes()
            && !models[..exported].iter().any(|model| animation.moves(model))
            && !models.iter().any(|model| animation.has_mesh_of(model));
        if is_new {
            models.push(animation);
        }
        !is_new
    });
    (models, animations)
}

struct ExportedFile {
    path: PathBuf,
    stem: String,
    contents: GltfContents,
}

impl ExportedFile {
    fn read(path: PathBuf) -> Self {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().into();
        Self { contents: GltfContents::of(&path), stem, path }
    }

    fn problem(&self, message: Text) -> Problem {
        Problem::new(message).in_file(&self.path)
    }

    fn has_meshes(&self) -> bool {
        !self.contents.meshes.is_empty()
    }

    fn has_mesh_of(&self, other: &Self) -> bool {
        self.has_meshes() && self.contents.meshes == other.contents.meshes
    }

    /// The name of the animation asset, if its only clip is named as Unreal names one.
    fn unreal_asset(&self) -> Option<&str> {
        let [clip] = &self.contents.clip_names[..] else { return None };
        clip.strip_suffix(UNREAL_CLIP_SUFFIX)
    }

    fn is_animation(&self, files: &[Self]) -> bool {
        // A file that was renamed gives itself away by the copy of a character's mesh.
        let copies = |other: &Self| other.contents.clip_names.is_empty() && self.has_mesh_of(other);
        !self.has_meshes()
            || self
                .unreal_asset()
                .is_some_and(|asset| asset == self.stem || files.iter().any(copies))
    }

    /// An animation that stands in for its character is named after its mesh.
    fn character_name(&self) -> String {
        match self.contents.meshes.first() {
            Some((mesh, _)) if !mesh.is_empty() && self.unreal_asset() == Some(&self.stem) => {
                mesh.clone()
            }
            _ => self.stem.clone(),
        }
    }

    /// Skeletons of every shape share a root and a pelvis, so most of the joints must be there,
    /// unless the name says whose animation it is.
    fn moves(&self, model: &Self) -> bool {
        let moved = &self.contents.moved_nodes;
        let shared = moved.intersection(&model.contents.node_names).count();
        2 * shared > moved.len() || (shared > 0 && self.is_named_for(model))
    }

    fn is_named_for(&self, model: &Self) -> bool {
        self.length_of_name_of(model) > 0
    }

    /// It is 0 unless this file's name has the model's in it, less Unreal's prefix for a mesh.
    fn length_of_name_of(&self, model: &Self) -> usize {
        let name = model.character_name();
        let name =
            ["SKM_", "SK_"].iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(&name);
        // `Mage` is in `MageIdle` and `A_Mage_Idle`, but not in `Magenta`.
        let is_in_it =
            self.stem.split(name).skip(1).any(|rest| !rest.starts_with(char::is_lowercase));
        if is_in_it { name.len() } else { 0 }
    }

    /// Of the models that it can move, the name decides, then the preview mesh, and then the nearest folder.
    fn owners_among<'a>(&self, models: &[&'a Self]) -> Vec<&'a Self> {
        let claim = |model: &Self| {
            let folders = self.path.components().zip(model.path.components());
            let shared_folders = folders.take_while(|(own, other)| own == other).count();
            (self.length_of_name_of(model), self.has_mesh_of(model), shared_folders)
        };
        let moved = models.iter().copied().filter(|model| self.moves(model));
        let strongest = moved.clone().map(claim).max();
        moved.filter(|model| Some(claim(model)) == strongest).collect()
    }
}
