//! Opens a glTF file's JSON and its buffers.
//!
//! The `gltf` crate's own validation refuses many valid files, and its readers panic on damaged
//! ones. So only its JSON types are used, and each index is checked where it is followed.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT as BASE64;
use gltf::json::mesh::Semantic;
use gltf::json::root::Get;
use gltf::json::validation::Checked::Valid;
use gltf::json::{Index, Mesh, Root, buffer};
use serde::Deserialize;
use serde_json::Value;

use super::material;
use crate::base::files;
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::base::user_text::excerpt;
use crate::formats::fbx;

const MAX_SIZE_MB: u64 = 2048;
/// A binary file opens with its signature, its version and its length, and then the length and the
/// type of its JSON chunk. Each takes 4 bytes.
const GLB_JSON_START: usize = 20;
const GLB_CHUNK_HEADER_BYTES: usize = 8;
/// Those that we follow, besides the materials'.
const EXTENSIONS: [&str; 8] = [
    "KHR_lights_punctual",
    "KHR_mesh_quantization",
    "KHR_node_visibility",
    "KHR_texture_transform",
    "EXT_mesh_gpu_instancing",
    "EXT_texture_webp",
    "VRM",
    "VRMC_vrm",
];
/// Words in the names of the extensions that compress geometry, which exporters forget to call required.
const COMPRESSIONS: [&str; 2] = ["draco", "meshopt"];

pub struct GltfFile {
    pub path: PathBuf,
    pub root: Root,
    /// The JSON of each material, and of the extensions of the file and of each node, which the crate's types leave out.
    pub extensions: Value,
    pub raw_materials: Vec<Value>,
    pub node_extensions: Vec<Value>,
    buffers: Vec<Vec<u8>>,
}

impl GltfFile {
    /// An FBX file is converted as it is opened, and `warnings` get what that loses.
    pub fn open(path: &Path, warnings: &mut Vec<Problem>) -> Result<Self> {
        let (mut json, mut binary_chunk) = if fbx::is_one(path) {
            fbx::as_gltf(path, warnings).map(|(json, buffer)| (json, Some(buffer)))?
        } else {
            json_and_binary_chunk(path)?
        };
        let extensions = json["extensions"].clone();
        let raw_materials: Vec<_> = items_of(&mut json, "materials").map(|it| it.clone()).collect();
        let node_extensions: Vec<_> =
            items_of(&mut json, "nodes").map(|it| it["extensions"].take()).collect();
        let root = into_root(json)?;
        // The crate's types take a list for an object, and the two readings would then be out of step.
        if (raw_materials.len(), node_extensions.len()) != (root.materials.len(), root.nodes.len())
        {
            return Err(damaged(text!("it names data that is not there")));
        }
        let is_unknown =
            |name: &&String| !EXTENSIONS.iter().chain(&material::EXTENSIONS).any(|it| it == name);
        let compression = root
            .extensions_used
            .iter()
            .find(|name| COMPRESSIONS.iter().any(|word| name.contains(word)));
        if let Some(name) = root.extensions_required.iter().find(is_unknown).or(compression) {
            return Err(Problem::new(text!(
                "uses {name}; export it again with that switched off",
                name = excerpt(name)
            )));
        }
        let buffers = root.buffers.iter().map(|buffer| match &buffer.uri {
            Some(uri) => read_uri(uri, path),
            None => binary_chunk.take().ok_or_else(cut_short),
        });
        let buffers = buffers.collect::<Result<_>>()?;
        Ok(Self { path: path.into(), root, extensions, raw_materials, node_extensions, buffers })
    }

    pub fn get<T>(&self, index: Index<T>) -> Result<&T>
    where
        Root: Get<T>,
    {
        self.root.get(index).ok_or_else(|| damaged(text!("it names data that is not there")))
    }

    pub fn bytes_of(&self, view: Index<buffer::View>) -> Result<&[u8]> {
        let view = self.get(view)?;
        let start = view.byte_offset.map_or(0, |offset| offset.0 as usize);
        let rest = self.buffers.get(view.buffer.value()).and_then(|buffer| buffer.get(start..));
        rest.and_then(|rest| rest.get(..view.byte_length.0 as usize)).ok_or_else(cut_short)
    }
}

fn json_and_binary_chunk(path: &Path) -> Result<(Value, Option<Vec<u8>>)> {
    let mut bytes = files::read_limited(path, MAX_SIZE_MB, text!("a glTF file"))?;
    let Some(json_end) = glb_json_end(&bytes) else { return Ok((parse_json(&bytes)?, None)) };
    let json = parse_json(bytes.get(GLB_JSON_START..json_end).ok_or_else(cut_short)?)?;
    // The binary chunk is moved within the file's own bytes, because it may be very large.
    bytes.drain(..bytes.len().min(json_end + GLB_CHUNK_HEADER_BYTES));
    Ok((json, Some(bytes)))
}

/// What a model's file holds, as far as its JSON tells. For glTF it is quick to find, whatever the file's size.
#[derive(Default)]
pub struct GltfContents {
    /// Each mesh's name and its count of vertices, by which a copy in another file is recognised.
    pub meshes: Vec<(String, u64)>,
    pub has_skins: bool,
    pub node_names: BTreeSet<String>,
    /// The names of the nodes that its clips move.
    pub moved_nodes: BTreeSet<String>,
    pub clip_names: Vec<String>,
}

impl GltfContents {
    /// Any other kind of file holds nothing, and so does one that cannot be read.
    pub fn of(path: &Path) -> Self {
        let json = match fbx::is_one(path) {
            true => fbx::as_gltf(path, &mut Vec::new()).ok().map(|(json, _)| json),
            false => read_json_alone(path).and_then(|json| parse_json(&json).ok()),
        };
        let root = json.and_then(|json| into_root(json).ok());
        let Some(root) = root else { return Self::default() };
        let channels = root.animations.iter().flat_map(|animation| &animation.channels);
        Self {
            meshes: root.meshes.iter().map(|mesh| name_and_size(mesh, &root)).collect(),
            has_skins: !root.skins.is_empty(),
            node_names: root.nodes.iter().filter_map(|node| node.name.clone()).collect(),
            moved_nodes: channels.filter_map(|it| root.get(it.target.node)?.name.clone()).collect(),
            clip_names: clip_names(&root, path),
        }
    }
}

/// The files beside a model's file that hold its data and its textures. Any other kind of file has none.
pub fn files_beside(path: &Path) -> Vec<PathBuf> {
    /// Skipping all else is twenty times as fast for a character with many clips.
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct Links {
        buffers: Vec<UriHolder>,
        images: Vec<UriHolder>,
    }
    #[derive(Deserialize)]
    struct UriHolder {
        uri: Option<String>,
    }
    if fbx::is_one(path) {
        return fbx::texture_files(path);
    }
    let links =
        read_json_alone(path).and_then(|json| serde_json::from_slice(without_mark(&json)).ok());
    let Links { buffers, images } = links.unwrap_or_default();
    buffers.into_iter().chain(images).filter_map(|link| file_at(&link.uri?, path)).collect()
}

fn name_and_size(mesh: &Mesh, root: &Root) -> (String, u64) {
    let positions =
        mesh.primitives.iter().filter_map(|it| it.attributes.get(&Valid(Semantic::Positions)));
    let counts = positions.filter_map(|&accessor| Some(root.get(accessor)?.count.0));
    (mesh.name.clone().unwrap_or_default(), counts.fold(0, u64::saturating_add))
}

fn read_json_alone(path: &Path) -> Option<Vec<u8>> {
    let mut file =
        files::has_extension(path, &["glb", "gltf", "vrm"]).then(|| File::open(path).ok())??;
    let mut bytes = vec![0; GLB_JSON_START];
    file.read_exact(&mut bytes).ok()?;
    let (start, end) =
        glb_json_end(&bytes).map_or((0, MAX_SIZE_MB << 20), |end| (GLB_JSON_START, end as u64));
    file.take(end - GLB_JSON_START as u64).read_to_end(&mut bytes).ok()?;
    Some(bytes.split_off(start))
}

fn without_mark(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text)
}

/// One for each animation. One that has no name goes by its file's.
pub fn clip_names(root: &Root, path: &Path) -> Vec<String> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let name = |(index, name): (usize, Option<&str>)| match name.map(str::trim) {
        None | Some("") if index == 0 => stem.to_string(),
        None | Some("") => format!("{stem} {}", index + 1),
        Some(name) => name.into(),
    };
    root.animations
        .iter()
        .map(|animation| animation.name.as_deref())
        .enumerate()
        .map(name)
        .collect()
}

/// A text file has none.
fn glb_json_end(bytes: &[u8]) -> Option<usize> {
    let ([signature, _version, _length, json_length, ..], _) = bytes.as_chunks() else {
        return None;
    };
    (signature == b"glTF").then(|| GLB_JSON_START + u32::from_le_bytes(*json_length) as usize)
}

fn parse_json(text: &[u8]) -> Result<Value> {
    serde_json::from_slice(without_mark(text))
        .map_err(|error| refused_by_library(&error).at_line(error.line() as u64))
}

/// The objects in one of an object's lists.
fn items_of<'a>(json: &'a mut Value, key: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    json.get_mut(key)
        .and_then(Value::as_array_mut)
        .into_iter()
        .flatten()
        .filter(|it| it.is_object())
}

/// The crate's types insist on two things that glTF leaves optional, and know nothing of WebP.
fn into_root(mut json: Value) -> Result<Root> {
    for texture in items_of(&mut json, "textures") {
        if let Some(source) = texture.pointer("/extensions/EXT_texture_webp/source").cloned() {
            texture["source"] = source;
        }
    }
    for scene in items_of(&mut json, "scenes").filter(|scene| scene["nodes"].is_null()) {
        scene["nodes"] = Value::Array(Vec::new());
    }
    for channels in items_of(&mut json, "animations").filter_map(|it| it["channels"].as_array_mut())
    {
        channels.retain(|channel| !channel["target"]["node"].is_null());
    }
    serde_json::from_value(json).map_err(refused_by_library)
}

/// Reads a file beside the glTF file, or a data URI.
pub fn read_uri(uri: &str, gltf_path: &Path) -> Result<Vec<u8>> {
    if let Some(path) = file_at(uri, gltf_path) {
        return files::read_limited(&path, MAX_SIZE_MB, text!("a glTF buffer"));
    }
    let (_, data) = uri.split_once(";base64,").ok_or_else(cut_short)?;
    BASE64.decode(data).map_err(refused_by_library)
}

/// A data URI names no file.
pub fn file_name_in(uri: &str) -> Option<Cow<'_, str>> {
    (!uri.starts_with("data:"))
        .then(|| percent_encoding::percent_decode_str(uri).decode_utf8_lossy())
}

fn file_at(uri: &str, gltf_path: &Path) -> Option<PathBuf> {
    file_name_in(uri).map(|name| gltf_path.with_file_name(&*name))
}

pub fn damaged(why: Text) -> Problem {
    Problem::new(text!("is damaged or is not glTF 2 ({why}); export it again", why))
}

pub fn cut_short() -> Problem {
    damaged(text!("its data is cut short"))
}

/// The library's message may quote the file at any length, so it is shortened.
fn refused_by_library(error: impl std::fmt::Display) -> Problem {
    damaged(Text::foreign(excerpt(&error.to_string())))
}
