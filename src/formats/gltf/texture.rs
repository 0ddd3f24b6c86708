//! A glTF file's textures, decoded and with their mipmaps. One that cannot be read is only a warning.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use gltf::json::Image;
use gltf::json::texture::{MagFilter, WrappingMode};
use gltf::json::validation::Checked::{self, Valid};
use image::RgbaImage;
use rayon::prelude::*;

use super::file::{GltfFile, cut_short, file_name_in, read_uri};
use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::base::shared::Shared;
use crate::base::user_text::excerpt;
use crate::formats::material::{MaterialTexture, TextureWrap};
use crate::formats::picture;

/// Every device takes a texture this large, and no face in a photo needs more.
const MAX_KEPT_SIDE_PX: u32 = 2048;
/// A file with many textures keeps each of them smaller, so that they fit in 256 MB.
const MAX_KEPT_TEXELS: u32 = 48 << 20;

pub struct Textures<'a> {
    file: &'a GltfFile,
    /// By the image's index.
    mipmaps: HashMap<usize, Shared<Vec<RgbaImage>>>,
}

impl<'a> Textures<'a> {
    pub fn read(
        file: &'a GltfFile,
        used: impl Iterator<Item = usize>,
        warnings: &mut Vec<Problem>,
    ) -> Self {
        let source_of = |texture: usize| {
            Some(file.root.textures.get(texture)?.source.value())
                .filter(|&it| it < file.root.images.len())
        };
        let sources: BTreeSet<_> = used.map(source_of).collect();
        if sources.contains(&None) {
            warnings.push(Problem::new(text!(
                "a texture has no PNG, JPEG or WebP picture, so its material's plain colour is shown; export it without KTX2"
            )));
        }
        let sources: Vec<_> = sources.into_iter().flatten().collect();
        let max_side_px =
            (MAX_KEPT_TEXELS / sources.len().max(1) as u32).isqrt().clamp(1, MAX_KEPT_SIDE_PX);
        let decoded: Vec<_> = sources
            .par_iter()
            .map(|&it| decode(file, &file.root.images[it], max_side_px))
            .collect();
        let mut mipmaps = HashMap::new();
        for (source, result) in sources.into_iter().zip(decoded) {
            match result {
                Ok(levels) => _ = mipmaps.insert(source, Shared::new(levels)),
                Err(problem) => warnings.push(unread(&file.root.images[source], source, problem)),
            }
        }
        Self { file, mipmaps }
    }

    pub fn get(&self, index: usize) -> Option<MaterialTexture> {
        let texture = self.file.root.textures.get(index)?;
        let sampler = texture.sampler.and_then(|sampler| self.file.root.get(sampler));
        let wrap = |mode: Checked<WrappingMode>| match mode {
            Valid(WrappingMode::ClampToEdge) => TextureWrap::Clamp,
            Valid(WrappingMode::MirroredRepeat) => TextureWrap::Mirror,
            _ => TextureWrap::Repeat,
        };
        Some(MaterialTexture {
            mipmaps: self.mipmaps.get(&texture.source.value())?.clone(),
            uv_set: 0,
            wrap: sampler.map_or([TextureWrap::Repeat; 2], |it| [it.wrap_s, it.wrap_t].map(wrap)),
            is_blocky: sampler.is_some_and(|it| it.mag_filter == Some(Valid(MagFilter::Nearest))),
        })
    }
}

/// Its file's, or else its own.
fn name_of(image: &Image) -> Option<Cow<'_, str>> {
    image.uri.as_deref().and_then(file_name_in).or(image.name.as_deref().map(Cow::from))
}

fn decode(file: &GltfFile, image: &Image, max_side_px: u32) -> Result<Vec<RgbaImage>> {
    let bytes: &[u8] = match (&image.uri, image.buffer_view) {
        (Some(uri), _) => &read_uri(uri, &file.path)?,
        (None, view) => file.bytes_of(view.ok_or_else(cut_short)?)?,
    };
    let picture = picture::decode(bytes, Path::new(&*name_of(image).unwrap_or_default()))?;
    Ok(picture::mipmaps(picture.into_rgba8(), max_side_px))
}

fn unread(image: &Image, index: usize, why: Problem) -> Problem {
    let name = name_of(image).map_or(index.to_string(), |name| excerpt(&name));
    Problem::new(text!(
        "a plain colour stands in for the texture {name}: {why}",
        name,
        why = why.message
    ))
}
