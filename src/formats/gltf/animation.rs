//! A glTF file's animations, and their values at any time.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{DQuat, DVec4};
use gltf::json::animation::{Channel, Interpolation, Property};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Animation, Index};
use smallvec::SmallVec;

use super::file::{GltfFile, clip_names, damaged};
use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::base::user_text::excerpt;

/// A key of a cubic spline has its arriving tangent, its value and its leaving tangent.
const VALUES_PER_SPLINE_KEY: usize = 3;

#[derive(Clone, Debug)]
pub struct Clip {
    pub name: String,
    /// The time of its last key.
    pub secs: f64,
    pub tracks: Vec<Track>,
}

/// The keys of one node's translation, rotation, scale or morph weights.
#[derive(Clone, Debug)]
pub struct Track {
    pub node: usize,
    pub property: Property,
    pub(super) interpolation: Interpolation,
    /// In seconds and in order. There is at least one.
    pub times: Arc<[f32]>,
    values: Arc<[f32]>,
    /// How many numbers make one value.
    width: usize,
}

/// A damaged clip is left out, with a warning.
pub fn read_clips(file: &GltfFile, warnings: &mut Vec<Problem>) -> Vec<Clip> {
    let mut reader = TrackReader { file, floats: HashMap::new() };
    let mut clips = Vec::new();
    for (animation, name) in file.root.animations.iter().zip(clip_names(&file.root, &file.path)) {
        let tracks =
            animation.channels.iter().filter_map(|it| reader.read(animation, it).transpose());
        match tracks.collect::<Result<Vec<_>>>() {
            Ok(tracks) => {
                let ends = tracks.iter().filter_map(|track| track.times.last());
                let secs = ends.fold(0.0_f32, |a, &b| a.max(b)).into();
                clips.push(Clip { name, secs, tracks });
            }
            Err(problem) => {
                warnings.push(problem.in_field(text!("clip {name}", name = excerpt(&name))))
            }
        }
    }
    clips
}

struct TrackReader<'a> {
    file: &'a GltfFile,
    /// By accessor and width. Most tracks of a clip share their times.
    floats: HashMap<(usize, usize), Arc<[f32]>>,
}

impl TrackReader<'_> {
    /// There is none for a property that only an extension knows.
    fn read(&mut self, animation: &Animation, channel: &Channel) -> Result<Option<Track>> {
        let misfit = || damaged(text!("an animation's times do not fit its values"));
        let Valid(property) = channel.target.path else { return Ok(None) };
        self.file.get(channel.target.node)?;
        let sampler = animation.samplers.get(channel.sampler.value()).ok_or_else(misfit)?;
        let Valid(interpolation) = sampler.interpolation else { return Err(misfit()) };
        let stored_width = match property {
            Property::Translation | Property::Scale => 3,
            Property::Rotation => 4,
            Property::MorphTargetWeights => 1,
        };
        let times = self.floats(sampler.input, 1)?;
        let values = self.floats(sampler.output, stored_width)?;
        let values_per_key =
            if interpolation == Interpolation::CubicSpline { VALUES_PER_SPLINE_KEY } else { 1 };
        let value_count = times.len() * values_per_key;
        let width = if property == Property::MorphTargetWeights {
            values.len() / value_count
        } else {
            stored_width
        };
        if values.len() != value_count * width || !times.is_sorted() {
            return Err(misfit());
        }
        let node = channel.target.node.value();
        Ok(Some(Track { node, property, interpolation, times, values, width }))
    }

    fn floats(&mut self, accessor: Index<Accessor>, width: usize) -> Result<Arc<[f32]>> {
        let key = (accessor.value(), width);
        if !self.floats.contains_key(&key) {
            self.floats.insert(key, self.file.floats(accessor, width)?.into());
        }
        Ok(self.floats[&key].clone())
    }
}

impl Track {
    /// It goes straight from each value to the next. There must be one for each time.
    pub fn linear<const WIDTH: usize>(
        node: usize,
        property: Property,
        times: Arc<[f32]>,
        values: &[[f32; WIDTH]],
    ) -> Self {
        Self {
            node,
            property,
            interpolation: Interpolation::Linear,
            times,
            values: values.as_flattened().into(),
            width: WIDTH,
        }
    }

    pub fn on(&self, node: usize) -> Self {
        Self { node, ..self.clone() }
    }

    /// Before the first key and after the last, that key's value holds.
    pub fn value_at(&self, secs: f64) -> SmallVec<[f64; 4]> {
        let keys_passed = self.times.partition_point(|&time| time <= secs as f32);
        let from = keys_passed.saturating_sub(1);
        let to = keys_passed.min(self.times.len() - 1);
        let duration = f64::from(self.times[to]) - f64::from(self.times[from]);
        let t = if duration > 0.0 { (secs - f64::from(self.times[from])) / duration } else { 0.0 };
        let number = |value: usize, part: usize| f64::from(self.values[value * self.width + part]);
        let parts = 0..self.width;
        match self.interpolation {
            Interpolation::Step => parts.map(|part| number(from, part)).collect(),
            Interpolation::Linear if self.property == Property::Rotation => {
                let [start, end] = [from, to].map(|key| {
                    let xyzw = DVec4::from_array(std::array::from_fn(|part| number(key, part)));
                    DQuat::from_vec4(xyzw.normalize_or(DVec4::W))
                });
                start.slerp(end, t).to_array().into()
            }
            Interpolation::Linear => {
                parts.map(|part| number(from, part) * (1.0 - t) + number(to, part) * t).collect()
            }
            Interpolation::CubicSpline => {
                let hermite = |part| {
                    let [_, start, leaving] =
                        [0, 1, 2].map(|it| number(VALUES_PER_SPLINE_KEY * from + it, part));
                    let [arriving, end, _] =
                        [0, 1, 2].map(|it| number(VALUES_PER_SPLINE_KEY * to + it, part));
                    // This is a smoothstep, plus the pull of the two tangents.
                    start
                        + (end - start) * t * t * (3.0 - 2.0 * t)
                        + (leaving * (1.0 - t) - arriving * t) * t * (1.0 - t) * duration
                };
                parts.map(hermite).collect()
            }
        }
    }

    /// The times at which its value jumps.
    pub(super) fn jumps(&self) -> impl Iterator<Item = f64> {
        let value = |key: usize| &self.values[key * self.width..][..self.width];
        let keys = (1..self.times.len()).filter(|_| self.interpolation == Interpolation::Step);
        keys.filter(move |&key| value(key) != value(key - 1)).map(|key| self.times[key].into())
    }
}
