//! Opens a glTF file, first checking what the `gltf` crate would panic on.

use std::path::Path;

use gltf::accessor::{DataType, Dimensions};
use gltf::{Accessor, Document, Gltf, buffer};

use crate::base::files;
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::base::user_text::excerpt;

/// Extensions that change how geometry is stored. The others only change its look.
const COMPRESSIONS: [&str; 4] = ["draco", "meshopt", "quantization", "gpu_instancing"];

pub fn open(path: &Path) -> Result<(Document, Vec<buffer::Data>)> {
    let bytes = files::read_limited(path, 2048, text!("a glTF file"))?;
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    if bytes.starts_with(b"glTF")
        && bytes
            .get(8..12)
            .is_some_and(|length| length < &[12, 0, 0, 0][..] && length[1..] == [0; 3])
    {
        return Err(damaged(text!("its length is wrong")));
    }
    let Gltf { document, mut blob } =
        Gltf::from_slice_without_validation(bytes).map_err(|error| match error {
            gltf::Error::Deserialize(error) => {
                refused_by_library(&error).at_line(error.line() as u64)
            }
            other => refused_by_library(other),
        })?;

    let mut json = document.into_json();
    if let Some(name) =
        json.extensions_used.iter().find(|name| COMPRESSIONS.iter().any(|word| name.contains(word)))
    {
        return Err(Problem::new(text!(
            "uses {name}; export it again with that switched off",
            name = excerpt(name)
        )));
    }
    json.extensions_required.clear();
    let primitives = json.meshes.iter().flat_map(|mesh| &mesh.primitives);
    if primitives
        .flat_map(|primitive| primitive.attributes.values())
        .any(|index| index.value() >= json.accessors.len())
    {
        return Err(damaged(text!("a mesh names data that is not there")));
    }
    let channels = json.animations.iter().flat_map(|animation| &animation.channels);
    if channels.map(|channel| &channel.target).any(|target| {
        target.node.value() >= json.nodes.len()
            || matches!(target.path, gltf::json::validation::Checked::Invalid)
    }) {
        // A level or a character needs no animation, and a camera will be found to have none.
        json.animations.clear();
    }
    let document = Document::from_json(json).map_err(refused_by_library)?;
    let buffers =
        document.buffers().map(|buffer| load(&buffer, path, &mut blob)).collect::<Result<_>>()?;
    Ok((document, buffers))
}

fn load(buffer: &gltf::Buffer, path: &Path, blob: &mut Option<Vec<u8>>) -> Result<buffer::Data> {
    match buffer.source() {
        buffer::Source::Uri(uri) if !uri.starts_with("data:") => {
            let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
            files::read_limited(&path.with_file_name(&*name), 2048, text!("a glTF buffer"))
                .map(buffer::Data)
        }
        source => {
            buffer::Data::from_source_and_blob(source, None, blob).map_err(refused_by_library)
        }
    }
}

/// Fails unless the accessor is of a kind that its use allows, and lies inside its buffer view.
pub fn check(accessor: &Accessor, dimensions: Dimensions, types: &[DataType]) -> Result<()> {
    let fits = |view: buffer::View, offset: usize, count: usize, size: usize| {
        let stride = view.stride().unwrap_or(size) as u128;
        let end = offset as u128 + stride * count.saturating_sub(1) as u128 + size as u128;
        count > 0
            && stride >= size as u128
            && end <= view.length() as u128
            && view.offset().checked_add(view.length()).is_some()
    };
    let sparse_fits = |sparse: gltf::accessor::sparse::Sparse| {
        let (indices, values) = (sparse.indices(), sparse.values());
        fits(indices.view(), indices.offset(), sparse.count(), indices.index_type().size())
            && fits(values.view(), values.offset(), sparse.count(), accessor.size())
    };
    let holds = accessor.dimensions() == dimensions
        && types.contains(&accessor.data_type())
        && accessor
            .view()
            .is_none_or(|view| fits(view, accessor.offset(), accessor.count(), accessor.size()))
        && accessor.sparse().is_none_or(sparse_fits);
    if holds {
        Ok(())
    } else {
        Err(damaged(text!(
            "accessor {accessor} does not fit its data",
            accessor = accessor.index()
        )))
    }
}

pub fn damaged(why: Text) -> Problem {
    Problem::new(text!("is damaged or is not glTF 2 ({why}); export it again", why))
}

/// The library's message may quote the file at any length.
fn refused_by_library(error: impl std::fmt::Display) -> Problem {
    damaged(excerpt(&error.to_string()).into())
}
