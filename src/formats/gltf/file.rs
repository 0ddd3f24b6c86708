//! Opens a glTF file, first checking for the damage that the `gltf` crate would panic on.

use std::path::{Path, PathBuf};

use gltf::accessor::{DataType, Dimensions};
use gltf::json::Root;
use gltf::json::validation::Checked;
use gltf::{Accessor, Document, Gltf, buffer};

use crate::base::files;
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::base::user_text::excerpt;

const MAX_SIZE_MB: u64 = 2048;
const GLB_HEADER_BYTES: u32 = 12;
/// Words in the names of extensions that change how geometry is stored. The other extensions only
/// change its look.
const UNSUPPORTED_EXTENSIONS: [&str; 4] = ["draco", "meshopt", "quantization", "gpu_instancing"];

pub struct GltfFile {
    pub document: Document,
    buffers: Vec<buffer::Data>,
}

impl GltfFile {
    pub fn open(path: &Path) -> Result<Self> {
        let bytes = files::read_limited(path, MAX_SIZE_MB, text!("a glTF file"))?;
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        if stated_glb_length(bytes).is_some_and(|length| length < GLB_HEADER_BYTES) {
            return Err(damaged(text!("its length is wrong")));
        }
        let Gltf { document, mut blob } =
            Gltf::from_slice_without_validation(bytes).map_err(|error| match error {
                gltf::Error::Deserialize(error) => {
                    refused_by_library(&error).at_line(error.line() as u64)
                }
                other => refused_by_library(other),
            })?;
        let document = validate(document.into_json())?;
        let buffers = document.buffers().map(|buffer| load_buffer(&buffer, path, &mut blob));
        let buffers = buffers.collect::<Result<_>>()?;
        Ok(Self { document, buffers })
    }

    /// The function that the `gltf` crate's readers ask for a buffer's bytes.
    pub fn buffer_data<'a>(&'a self) -> impl Clone + Fn(gltf::Buffer) -> Option<&'a [u8]> {
        |buffer| self.buffers.get(buffer.index()).map(|data| &data[..])
    }
}

/// A binary glTF file opens with its signature, its version and its length, of 4 bytes each.
fn stated_glb_length(bytes: &[u8]) -> Option<u32> {
    let ([signature, _version, length, ..], _) = bytes.as_chunks() else { return None };
    (signature == b"glTF").then(|| u32::from_le_bytes(*length))
}

fn validate(mut json: Root) -> Result<Document> {
    for name in &json.extensions_used {
        if UNSUPPORTED_EXTENSIONS.iter().any(|word| name.contains(word)) {
            return Err(Problem::new(text!(
                "uses {name}; export it again with that switched off",
                name = excerpt(name)
            )));
        }
    }
    // The crate refuses a required extension that it does not know, but the geometry needs none.
    json.extensions_required.clear();

    let primitives = json.meshes.iter().flat_map(|mesh| &mesh.primitives);
    let mut attributes = primitives.flat_map(|primitive| primitive.attributes.values());
    if attributes.any(|accessor| accessor.value() >= json.accessors.len()) {
        return Err(damaged(text!("a mesh names data that is not there")));
    }

    let mut channels = json.animations.iter().flat_map(|animation| &animation.channels);
    let has_bad_channel = channels.any(|channel| {
        channel.target.node.value() >= json.nodes.len()
            || matches!(channel.target.path, Checked::Invalid)
    });
    if has_bad_channel {
        // A level or a character needs no animation, and a camera will be found to have none.
        json.animations.clear();
    }
    Document::from_json(json).map_err(refused_by_library)
}

/// A buffer is a file beside the glTF file, a data URI, or the binary chunk (`blob`) of a `.glb`.
fn load_buffer(
    buffer: &gltf::Buffer,
    gltf_path: &Path,
    blob: &mut Option<Vec<u8>>,
) -> Result<buffer::Data> {
    let uri = if let buffer::Source::Uri(uri) = buffer.source() { Some(uri) } else { None };
    match uri.and_then(|uri| file_at(uri, gltf_path)) {
        Some(path) => {
            files::read_limited(&path, MAX_SIZE_MB, text!("a glTF buffer")).map(buffer::Data)
        }
        None => buffer::Data::from_source_and_blob(buffer.source(), None, blob)
            .map_err(refused_by_library),
    }
}

/// A data URI names no file.
fn file_at(uri: &str, gltf_path: &Path) -> Option<PathBuf> {
    let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
    (!uri.starts_with("data:")).then(|| gltf_path.with_file_name(&*name))
}

/// The files beside a `.gltf` file that hold its data. Any other kind of file has none.
pub fn buffer_files(path: &Path) -> Vec<PathBuf> {
    if !files::has_extension(path, &["gltf"]) {
        return Vec::new();
    }
    let bytes = files::read_limited(path, MAX_SIZE_MB, Text::default()).unwrap_or_default();
    let root = Root::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes))
        .unwrap_or_default();
    root.buffers.iter().filter_map(|buffer| file_at(buffer.uri.as_deref()?, path)).collect()
}

/// Fails unless the accessor is of a kind that its use allows, and lies inside its buffer view.
pub fn check_accessor(
    accessor: &Accessor,
    dimensions: Dimensions,
    data_types: &[DataType],
) -> Result<()> {
    let is_sound = accessor.dimensions() == dimensions
        && data_types.contains(&accessor.data_type())
        && accessor.view().is_none_or(|view| {
            view_holds(&view, accessor.offset(), accessor.count(), accessor.size())
        })
        && accessor.sparse().is_none_or(|sparse| {
            let indices = sparse.indices();
            let values = sparse.values();
            let index_bytes = indices.index_type().size();
            view_holds(&indices.view(), indices.offset(), sparse.count(), index_bytes)
                && view_holds(&values.view(), values.offset(), sparse.count(), accessor.size())
        });
    if is_sound {
        return Ok(());
    }
    Err(damaged(text!("accessor {accessor} does not fit its data", accessor = accessor.index())))
}

/// Whether `count` items from `offset` on lie inside the view. The sums are in `u128`, so that no
/// number in a file can overflow them.
fn view_holds(view: &buffer::View, offset: usize, count: usize, item_bytes: usize) -> bool {
    let stride = view.stride().unwrap_or(item_bytes);
    let end =
        offset as u128 + stride as u128 * count.saturating_sub(1) as u128 + item_bytes as u128;
    count > 0
        && stride >= item_bytes
        && end <= view.length() as u128
        && view.offset().checked_add(view.length()).is_some()
}

pub fn damaged(why: Text) -> Problem {
    Problem::new(text!("is damaged or is not glTF 2 ({why}); export it again", why))
}

pub fn cut_short() -> Problem {
    damaged(text!("its data is cut short"))
}

/// The library's message may quote the file at any length, so it is shortened.
fn refused_by_library(error: impl std::fmt::Display) -> Problem {
    damaged(excerpt(&error.to_string()).into())
}
