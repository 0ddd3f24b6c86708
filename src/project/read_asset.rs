//! Turns the plain data of a file into what the world is built from.

use std::ops::RangeInclusive;
use std::path::Path;

use glam::{DVec2, DVec3};

use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::formats::{close_up, gltf, landscape};
use crate::scene::{CameraKey, Facing};
use crate::world::{Level, Model};

/// `columns` is for raw files, and 0 if they are square.
pub fn heightmap(path: &Path, scale: DVec3, columns: u32, progress: &Progress) -> Result<Level> {
    Level::new(landscape::read(path, scale, columns, progress)?)
}

pub fn level(path: &Path, progress: &Progress) -> Result<Level> {
    Level::new(gltf::read_triangles(path, progress)?)
}

pub fn model(path: &Path, facing: Facing, progress: &Progress) -> Result<Model> {
    let mut triangles = gltf::read_triangles(path, progress)?;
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

/// Warns of a model that was probably exported at the wrong scale or from the wrong origin.
pub fn model_warning(model: &Model) -> Option<Problem> {
    const LIKELY_HEIGHTS: RangeInclusive<f64> = 10.0..=3000.0;
    const MOST_SHARE_BELOW_FEET: f64 = 0.2;
    let bounds = model.shape.mesh.bounds();
    let height = bounds.max.z - bounds.min.z;
    let message = if !LIKELY_HEIGHTS.contains(&height) {
        text!(
            "the character is {height:.1} cm tall; glTF is in metres, so check the export's scale",
            height
        )
    } else if bounds.min.z < -MOST_SHARE_BELOW_FEET * height {
        text!(
            "the character reaches {depth:.0} cm below its origin; export it with its feet there",
            depth = -bounds.min.z
        )
    } else {
        return None;
    };
    Some(Problem::new(message))
}

/// The keys come in time order. `aspect` is for a glTF camera that does not give its own.
pub fn close_up(path: &Path, aspect: f64) -> Result<Vec<CameraKey>> {
    let samples = close_up::read(path, aspect)?;
    let mut keys = samples.iter().map(CameraKey::from_sample).collect::<Result<Vec<_>>>()?;
    keys.sort_by(|a, b| a.time.total_cmp(&b.time));
    if let Some(pair) = keys.windows(2).find(|pair| pair[0].time == pair[1].time) {
        return Err(Problem::new(text!(
            "two keys are at {secs} s; remove one",
            secs = pair[0].time
        ))
        .in_field("time"));
    }
    if keys.is_empty() {
        return Err(Problem::new(text!("has no keys; add a row for each")));
    }
    Ok(keys)
}
