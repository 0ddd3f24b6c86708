//! A glTF file's animated camera, as keys. The file's origin is the MVP's feet.

use std::path::Path;

use glam::{DMat4, DQuat, DVec3, DVec4, Vec3, Vec4};
use gltf::accessor::DataType::F32;
use gltf::accessor::{Dimensions, Iter};
use gltf::animation::{Channel, Interpolation, Property};
use gltf::json::camera::Type;
use gltf::json::validation::Checked;
use gltf::{Document, Node, buffer};

use super::checks::{check, damaged, open};
use super::geometry::{cut_short, to_unreal};
use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::base::rotation::Rotation;
use crate::formats::close_up::{CameraSample, check_key_count};

/// Keys are added between sparse ones, so that our curves follow the file's interpolation.
const LEAST_KEYS_PER_SEC: f64 = 10.0;

/// One animated property of one node.
struct Samples {
    node: usize,
    property: Property,
    interpolation: Interpolation,
    times: Vec<f64>,
    /// For a cubic spline, three for each time: the tangent in, the value and the tangent out.
    values: Vec<DVec4>,
}

impl Samples {
    fn read(channel: &Channel, buffers: &[buffer::Data]) -> Result<Self> {
        let (sampler, property) = (channel.sampler(), channel.target().property());
        let data = |buffer: gltf::Buffer| buffers.get(buffer.index()).map(|data| &data[..]);
        let is_rotation = property == Property::Rotation;
        check(&sampler.input(), Dimensions::Scalar, &[F32])?;
        check(
            &sampler.output(),
            if is_rotation { Dimensions::Vec4 } else { Dimensions::Vec3 },
            &[F32],
        )?;
        check_key_count(sampler.input().count().max(sampler.output().count() / 3))?;
        let times: Vec<_> =
            Iter::<f32>::new(sampler.input(), data).ok_or_else(cut_short)?.map(f64::from).collect();
        let values: Option<Vec<_>> = match is_rotation {
            true => Iter::new(sampler.output(), data)
                .map(|all| all.map(|it| Vec4::from_array(it).as_dvec4()).collect()),
            false => Iter::new(sampler.output(), data)
                .map(|all| all.map(|it| Vec3::from_array(it).as_dvec3().extend(0.0)).collect()),
        };
        let (values, interpolation) = (values.ok_or_else(cut_short)?, sampler.interpolation());
        let per_time = if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
        if times.is_empty()
            || values.len() != times.len() * per_time
            || !times.is_sorted()
            || !times.iter().all(|time| time.is_finite())
        {
            return Err(damaged(text!("an animation's times do not fit its values")));
        }
        Ok(Self { node: channel.target().node().index(), property, interpolation, times, values })
    }

    fn at(&self, time: f64) -> DVec4 {
        let after = self.times.partition_point(|&other| other <= time);
        let (from, to) = (after.saturating_sub(1), after.min(self.times.len() - 1));
        let length = self.times[to] - self.times[from];
        let t = if length > 0.0 { (time - self.times[from]) / length } else { 0.0 };
        match self.interpolation {
            Interpolation::Step => self.values[from],
            Interpolation::Linear if self.property == Property::Rotation => {
                let [a, b] = [from, to].map(|key| DQuat::from_vec4(self.values[key]).normalize());
                a.slerp(b, t).into()
            }
            Interpolation::Linear => self.values[from].lerp(self.values[to], t),
            Interpolation::CubicSpline => {
                let [a, out, into, b] =
                    [3 * from + 1, 3 * from + 2, 3 * to, 3 * to + 1].map(|it| self.values[it]);
                a.lerp(b, t * t * (3.0 - 2.0 * t))
                    + (out * (1.0 - t) - into * t) * t * (1.0 - t) * length
            }
        }
    }
}

/// The camera's node, then its parent, and so on.
fn lineage<'a>(document: &'a Document, camera: Node<'a>) -> Result<Vec<Node<'a>>> {
    let mut nodes = vec![camera];
    let is_last =
        |nodes: &[Node], child: Node| Some(child.index()) == nodes.last().map(Node::index);
    while let Some(parent) =
        document.nodes().find(|node| node.children().any(|child| is_last(&nodes, child)))
    {
        if nodes.iter().any(|node| node.index() == parent.index()) {
            return Err(damaged(text!("a node is its own parent")));
        }
        nodes.push(parent);
    }
    Ok(nodes)
}

fn local_at(node: &Node, samples: &[Samples], time: f64) -> DMat4 {
    let (translation, rotation, scale) = node.transform().decomposed();
    let value = |property, resting: Vec4| {
        let own = samples.iter().find(|it| it.node == node.index() && it.property == property);
        own.map_or(resting.as_dvec4(), |samples| samples.at(time))
    };
    DMat4::from_scale_rotation_translation(
        value(Property::Scale, Vec3::from(scale).extend(0.0)).truncate(),
        DQuat::from_vec4(value(Property::Rotation, rotation.into())).normalize(),
        value(Property::Translation, Vec3::from(translation).extend(0.0)).truncate(),
    )
}

/// Takes the first camera that moves. `aspect` is for one that does not give its own.
pub fn read(path: &Path, aspect: f64) -> Result<Vec<CameraSample>> {
    let (document, buffers) = open(path)?;
    for node in document.nodes() {
        let Some(camera) = node.camera() else { continue };
        // The crate's own accessor panics on a camera that lacks what its type promises.
        let Some(lens) = &document.as_json().cameras[camera.index()].perspective else { continue };
        if document.as_json().cameras[camera.index()].type_ != Checked::Valid(Type::Perspective) {
            continue;
        }
        let nodes = lineage(&document, node)?;
        let moves_it = |channel: &Channel| {
            channel.target().property() != Property::MorphTargetWeights
                && nodes.iter().any(|node| node.index() == channel.target().node().index())
        };
        let channels =
            document.animations().flat_map(|animation| animation.channels()).filter(moves_it);
        let samples = channels
            .map(|channel| Samples::read(&channel, &buffers))
            .collect::<Result<Vec<_>>>()?;
        if samples.is_empty() {
            continue;
        }
        let half_height = (f64::from(lens.yfov) / 2.0).tan();
        let fov =
            2.0 * (half_height * lens.aspect_ratio.map_or(aspect, f64::from)).atan().to_degrees();
        let times = key_times(&samples)?;
        let key = |&time: &f64| {
            let world = nodes
                .iter()
                .fold(DMat4::IDENTITY, |below, node| local_at(node, &samples, time) * below);
            let [forward, up] = [DVec3::NEG_Z, DVec3::Y]
                .map(|way| to_unreal(world.transform_vector3(way)).normalize());
            let (location, rotation) =
                (to_unreal(world.w_axis.truncate()), Rotation::looking(forward, up));
            let tidy = |number: f64| (number * 1e4).round() / 1e4 + 0.0;
            let rotation = DVec3::from(rotation).map(tidy);
            Ok(CameraSample {
                time: tidy(time - times[0]),
                location: location.map(tidy),
                rotation,
                fov: Some(tidy(fov)),
                line: None,
            })
        };
        return times.iter().map(key).collect();
    }
    Err(Problem::new(text!(
        "has no animated perspective camera; export it with cameras and animation switched on"
    )))
}

fn key_times(samples: &[Samples]) -> Result<Vec<f64>> {
    let mut times: Vec<_> =
        samples.iter().flat_map(|samples| samples.times.iter().copied()).collect();
    times.sort_by(f64::total_cmp);
    times.dedup_by(|a, b| *a - *b < 1e-3);
    check_key_count(((times[times.len() - 1] - times[0]) * LEAST_KEYS_PER_SEC) as usize)?;
    let filled = times.windows(2).flat_map(|ends| {
        let pieces = ((ends[1] - ends[0]) * LEAST_KEYS_PER_SEC - 1e-3).ceil().max(1.0);
        (0..pieces as u32)
            .map(move |piece| ends[0] + (ends[1] - ends[0]) * f64::from(piece) / pieces)
    });
    Ok(filled.chain(times.last().copied()).collect())
}
