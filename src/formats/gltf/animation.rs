//! Samples the animation of a glTF file's nodes.

use glam::{DMat4, DQuat, DVec4, Vec3, Vec4};
use gltf::Node;
use gltf::accessor::DataType::F32;
use gltf::accessor::{Dimensions, Iter};
use gltf::animation::{Channel, Interpolation, Property};

use super::file::{GltfFile, check_accessor, cut_short, damaged};
use crate::base::language::text;
use crate::base::problem::Result;
use crate::formats::close_up::check_key_count;

/// A key of a cubic spline has its arriving tangent, its value and its leaving tangent.
const VALUES_PER_SPLINE_KEY: usize = 3;

/// The keys of one node's translation, rotation or scale.
pub struct AnimatedProperty {
    node_index: usize,
    property: Property,
    interpolation: Interpolation,
    /// In seconds and in order. There is at least one.
    pub times: Vec<f64>,
    /// Quaternions, or vectors whose W is 0.
    values: Vec<DVec4>,
}

impl AnimatedProperty {
    pub fn read(channel: &Channel, file: &GltfFile) -> Result<Self> {
        let sampler = channel.sampler();
        let property = channel.target().property();
        let is_rotation = property == Property::Rotation;
        let dimensions = if is_rotation { Dimensions::Vec4 } else { Dimensions::Vec3 };
        check_accessor(&sampler.input(), Dimensions::Scalar, &[F32])?;
        check_accessor(&sampler.output(), dimensions, &[F32])?;
        let fewest_keys = sampler.output().count() / VALUES_PER_SPLINE_KEY;
        check_key_count(sampler.input().count().max(fewest_keys))?;

        let times = Iter::<f32>::new(sampler.input(), file.buffer_data()).ok_or_else(cut_short)?;
        let times: Vec<_> = times.map(f64::from).collect();
        let values: Vec<_> = if is_rotation {
            let values = Iter::new(sampler.output(), file.buffer_data()).ok_or_else(cut_short)?;
            values.map(|xyzw| Vec4::from_array(xyzw).as_dvec4()).collect()
        } else {
            let values = Iter::new(sampler.output(), file.buffer_data()).ok_or_else(cut_short)?;
            values.map(|xyz| Vec3::from_array(xyz).as_dvec3().extend(0.0)).collect()
        };

        let interpolation = sampler.interpolation();
        let values_per_key =
            if interpolation == Interpolation::CubicSpline { VALUES_PER_SPLINE_KEY } else { 1 };
        if times.is_empty()
            || values.len() != times.len() * values_per_key
            || !times.is_sorted()
            || !times.iter().all(|time| time.is_finite())
        {
            return Err(damaged(text!("an animation's times do not fit its values")));
        }
        let node_index = channel.target().node().index();
        Ok(Self { node_index, property, interpolation, times, values })
    }

    /// Before the first key and after the last, that key's value holds.
    fn value_at(&self, time: f64) -> DVec4 {
        let keys_passed = self.times.partition_point(|&key_time| key_time <= time);
        let from = keys_passed.saturating_sub(1);
        let to = keys_passed.min(self.times.len() - 1);
        let duration = self.times[to] - self.times[from];
        let t = if duration > 0.0 { (time - self.times[from]) / duration } else { 0.0 };
        match self.interpolation {
            Interpolation::Step => self.values[from],
            Interpolation::Linear if self.property == Property::Rotation => {
                let rotation = |key: usize| DQuat::from_vec4(self.values[key]).normalize();
                rotation(from).slerp(rotation(to), t).into()
            }
            Interpolation::Linear => self.values[from].lerp(self.values[to], t),
            Interpolation::CubicSpline => {
                let (keys, _) = self.values.as_chunks::<VALUES_PER_SPLINE_KEY>();
                let [_, start, leaving] = keys[from];
                let [arriving, end, _] = keys[to];
                // Hermite's polynomial, as a smoothstep plus the pull of the two tangents.
                start.lerp(end, t * t * (3.0 - 2.0 * t))
                    + (leaving * (1.0 - t) - arriving * t) * t * (1.0 - t) * duration
            }
        }
    }
}

/// A node's transform at a time. A property that is not animated keeps the node's own value.
pub fn parent_from_node(node: &Node, animation: &[AnimatedProperty], time: f64) -> DMat4 {
    let (translation, rotation, scale) = node.transform().decomposed();
    let value_of = |property, at_rest: Vec4| {
        animation
            .iter()
            .find(|animated| animated.node_index == node.index() && animated.property == property)
            .map_or(at_rest.as_dvec4(), |animated| animated.value_at(time))
    };
    DMat4::from_scale_rotation_translation(
        value_of(Property::Scale, Vec3::from(scale).extend(0.0)).truncate(),
        DQuat::from_vec4(value_of(Property::Rotation, rotation.into())).normalize(),
        value_of(Property::Translation, Vec3::from(translation).extend(0.0)).truncate(),
    )
}
