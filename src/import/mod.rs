//! Levels, characters, cameras, pictures and fonts from other programs.

mod camera_csv;
mod gltf_camera;
mod gltf_checks;
mod gltf_scene;
mod landscape;

pub use camera_csv::write as close_up_csv;

use std::path::Path;

use glam::{DVec2, DVec3};
use image::{DynamicImage, ImageError, ImageReader};

use crate::files;
use crate::language::{t, tr};
use crate::problem::{Problem, Result};
use crate::progress::Progress;
use crate::scene::{CameraKey, Facing, MAX_CAMERA_KEYS};
use crate::stage::{Mesh, Model, Triangles};

const MAX_TRIANGLES: u64 = 5_000_000;
const MAX_PICTURE_SIDE: u32 = 8192;

fn check_triangle_count(count: u64) -> Result<()> {
    if count <= MAX_TRIANGLES {
        return Ok(());
    }
    Err(Problem::new(tr!(
        "has {count} triangles, and the limit is 5 million; export only the area around the party"
    )))
}

/// Reading counts one step for each triangle, and building the hierarchy one more.
fn begin(progress: &Progress, triangles: u64) -> Result<()> {
    progress.begin(2 * triangles);
    check_triangle_count(triangles)
}

/// `columns` is for raw files, and 0 if they are square.
pub fn heightmap(path: &Path, scale: DVec3, columns: u32, progress: &Progress) -> Result<Mesh> {
    Mesh::new(landscape::read(path, scale, columns, progress)?)
}

pub fn level(path: &Path, progress: &Progress) -> Result<Mesh> {
    Mesh::new(gltf_scene::read(path, progress)?)
}

pub fn model(path: &Path, facing: Facing, progress: &Progress) -> Result<Model> {
    let mut triangles: Triangles = gltf_scene::read(path, progress)?;
    // glTF's +Z has become Unreal's +Y by now.
    let turn = match facing {
        Facing::PlusX => DVec2::X,
        Facing::PlusZ => DVec2::NEG_Y,
        Facing::MinusX => DVec2::NEG_X,
        Facing::MinusZ => DVec2::Y,
    };
    for position in &mut triangles.positions {
        *position = turn.rotate(position.truncate()).extend(position.z);
    }
    Model::new(triangles)
}

pub fn model_warning(model: &Model) -> Option<Problem> {
    let bounds = model.mesh.bounds();
    let height = bounds.max.z - bounds.min.z;
    let message = if !(10.0..=3000.0).contains(&height) {
        tr!("the character is {height:.1} cm tall; glTF is in metres, so check the export's scale")
    } else if bounds.min.z < -0.2 * height {
        tr!(
            "the character reaches {:.0} cm below its origin; export it with its feet there",
            -bounds.min.z
        )
    } else {
        return None;
    };
    Some(Problem::new(message))
}

fn check_key_count(count: usize) -> Result<()> {
    if count <= MAX_CAMERA_KEYS {
        return Ok(());
    }
    Err(Problem::new(tr!(
        "needs {count} keys, and the limit is {MAX_CAMERA_KEYS}; export less of it, or at a lower rate"
    )))
}

/// In time order. `aspect` is for a glTF camera that does not give its own.
pub fn close_up(path: &Path, aspect: f64) -> Result<Vec<CameraKey>> {
    let mut keys = match files::has_extension(path, &["glb", "gltf"]) {
        true => gltf_camera::read(path, aspect)?,
        false => {
            camera_csv::read(&files::decode(&files::read_limited(path, 64, t("a close-up"))?))?
        }
    };
    check_key_count(keys.len())?;
    keys.sort_by(|a, b| a.time.total_cmp(&b.time));
    if let Some(pair) = keys.windows(2).find(|pair| pair[0].time == pair[1].time) {
        return Err(
            Problem::new(tr!("two keys are at {} s; remove one", pair[0].time)).in_field("time")
        );
    }
    if keys.is_empty() {
        return Err(Problem::new(t("has no keys; add a row for each")));
    }
    Ok(keys)
}

/// A PNG or a JPEG, whatever its name says.
pub fn picture(path: &Path) -> Result<DynamicImage> {
    let mut reader = ImageReader::open(path)
        .and_then(ImageReader::with_guessed_format)
        .map_err(|error| files::cannot_read(path, &error))?;
    let mut limits = image::Limits::default();
    (limits.max_image_width, limits.max_image_height) =
        (Some(MAX_PICTURE_SIDE), Some(MAX_PICTURE_SIDE));
    reader.limits(limits);
    reader.decode().map_err(|error| {
        Problem::new(match error {
            ImageError::Limits(_) => {
                tr!("is past the limit of {MAX_PICTURE_SIDE} pixels a side; make it smaller")
            }
            _ => tr!("is not a whole PNG or JPEG picture ({error}); export it again"),
        })
    })
}

pub fn cutout(path: &Path) -> Result<image::RgbaImage> {
    let picture = picture(path)?.into_rgba8();
    let has = |solid: bool| picture.pixels().any(|pixel| (pixel.0[3] >= 128) == solid);
    if has(true) && has(false) {
        return Ok(picture);
    }
    Err(Problem::new(t("has no shape to cut out; save it as a PNG with a transparent background")))
}

pub fn font(path: &Path) -> Result<Vec<u8>> {
    let bytes = files::read_limited(path, 128, t("a font"))?;
    let mut faces = glyphon::fontdb::Database::new();
    faces.load_font_data(bytes.clone());
    let mut system = glyphon::FontSystem::new_with_locale_and_db(String::new(), faces);
    let first = system.db().faces().next().map(|face| (face.id, face.weight));
    match first.and_then(|(id, weight)| system.get_font(id, weight)) {
        Some(_) => Ok(bytes),
        None => Err(Problem::new(t(
            "is not a whole TrueType or OpenType font; choose a .ttf or .otf file",
        ))),
    }
}
