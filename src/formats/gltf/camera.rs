//! A glTF file's animated camera, as the keys of a close-up. The file's origin is the MVP's feet.

use std::path::Path;

use glam::{DMat4, DVec3};
use gltf::animation::Property;
use gltf::json::camera::{Perspective, Type};
use gltf::json::validation::Checked;
use gltf::{Document, Node};

use super::animation::{AnimatedProperty, parent_from_node};
use super::file::{GltfFile, damaged};
use super::unreal_from_gltf;
use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::base::rotation::Rotation;
use crate::formats::close_up::{CameraSample, check_key_count};

/// Keys are added between sparse ones, so that our curves follow the file's interpolation.
const MIN_KEYS_PER_SEC: f64 = 10.0;
/// Keys that are nearer than this count as one.
const SAME_KEY_SECS: f64 = 1e-3;
/// Keeps a gap of exactly one key's length from being cut in two for its rounding error.
const ROUNDING_SLACK_KEYS: f64 = 1e-3;

/// Takes the first camera that moves. `aspect` is for one that does not give its own.
pub fn read(path: &Path, aspect: f64) -> Result<Vec<CameraSample>> {
    let file = GltfFile::open(path)?;
    for node in file.document.nodes() {
        let Some(lens) = perspective_of(&node, &file.document) else { continue };
        let lineage = lineage_of(node, &file.document)?;
        let animation = animation_of(&lineage, &file)?;
        if !animation.is_empty() {
            return sample(&lineage, &animation, horizontal_fov_degrees(lens, aspect));
        }
    }
    Err(Problem::new(text!(
        "has no animated perspective camera; export it with cameras and animation switched on"
    )))
}

/// Reads the JSON, because the crate's own accessor panics on a camera that lacks its lens.
fn perspective_of<'a>(node: &Node, document: &'a Document) -> Option<&'a Perspective> {
    let camera = &document.as_json().cameras[node.camera()?.index()];
    camera.perspective.as_ref().filter(|_| camera.type_ == Checked::Valid(Type::Perspective))
}

fn horizontal_fov_degrees(lens: &Perspective, default_aspect: f64) -> f64 {
    let tan_half_height = (f64::from(lens.yfov) / 2.0).tan();
    let aspect = lens.aspect_ratio.map_or(default_aspect, f64::from);
    2.0 * (tan_half_height * aspect).atan().to_degrees()
}

/// The node, then its parent, and so on up to the root.
fn lineage_of<'a>(node: Node<'a>, document: &'a Document) -> Result<Vec<Node<'a>>> {
    let parent_of = |index: usize| {
        document.nodes().find(|parent| parent.children().any(|child| child.index() == index))
    };
    let mut lineage = vec![node];
    while let Some(parent) = lineage.last().and_then(|child| parent_of(child.index())) {
        if lineage.iter().any(|node| node.index() == parent.index()) {
            return Err(damaged(text!("a node is its own parent")));
        }
        lineage.push(parent);
    }
    Ok(lineage)
}

/// Everything that moves one of these nodes, in any of the file's animations.
fn animation_of(nodes: &[Node], file: &GltfFile) -> Result<Vec<AnimatedProperty>> {
    let channels = file.document.animations().flat_map(|animation| animation.channels());
    channels
        .filter(|channel| channel.target().property() != Property::MorphTargetWeights)
        .filter(|channel| nodes.iter().any(|node| node.index() == channel.target().node().index()))
        .map(|channel| AnimatedProperty::read(&channel, file))
        .collect()
}

/// The samples' times count from the first key.
fn sample(lineage: &[Node], animation: &[AnimatedProperty], fov: f64) -> Result<Vec<CameraSample>> {
    let times = key_times(animation)?;
    let sample_at = |&time: &f64| {
        let mut world_from_camera = DMat4::IDENTITY;
        for node in lineage {
            world_from_camera = parent_from_node(node, animation, time) * world_from_camera;
        }
        // A glTF camera looks along its own -Z, with +Y up.
        let [forward, up] = [DVec3::NEG_Z, DVec3::Y]
            .map(|axis| unreal_from_gltf(world_from_camera.transform_vector3(axis)).normalize());
        CameraSample {
            time: to_four_decimals(time - times[0]),
            location: unreal_from_gltf(world_from_camera.w_axis.truncate()).map(to_four_decimals),
            rotation: DVec3::from(Rotation::looking(forward, up)).map(to_four_decimals),
            fov: Some(to_four_decimals(fov)),
            line: None,
        }
    };
    Ok(times.iter().map(sample_at).collect())
}

/// Hides the noise of the file's `f32`s. Adding 0 turns -0 into 0.
fn to_four_decimals(number: f64) -> f64 {
    (number * 1e4).round() / 1e4 + 0.0
}

/// The times of all the file's keys, with the long gaps between them cut into equal pieces.
fn key_times(animation: &[AnimatedProperty]) -> Result<Vec<f64>> {
    let mut file_times: Vec<_> =
        animation.iter().flat_map(|animated| &animated.times).copied().collect();
    file_times.sort_by(f64::total_cmp);
    file_times.dedup_by(|later, earlier| *later - *earlier < SAME_KEY_SECS);
    let last = file_times[file_times.len() - 1];
    check_key_count(((last - file_times[0]) * MIN_KEYS_PER_SEC) as usize)?;

    let mut times = Vec::new();
    for &[from, to] in file_times.array_windows() {
        let gap = to - from;
        let pieces = (gap * MIN_KEYS_PER_SEC - ROUNDING_SLACK_KEYS).ceil().max(1.0);
        times.extend((0..pieces as u32).map(|piece| from + gap * f64::from(piece) / pieces));
    }
    times.push(last);
    Ok(times)
}
