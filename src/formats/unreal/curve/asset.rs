//! A curve asset's file, which may be CSV, the editor's JSON or FModel's.

use std::path::Path;

use super::{CHANNEL_NAMES, Curve, csv, json};
use crate::base::files;
use crate::base::language::{Text, text};
use crate::base::problem::Result;
use crate::formats::unreal::MAX_SIZE_MB;
use crate::formats::unreal::json::looks_like_json;

/// A `CurveFloat` has one channel, and a `CurveVector` has three.
#[derive(Clone, Debug, PartialEq)]
pub struct CurveAsset {
    pub channels: Vec<Curve>,
}

impl CurveAsset {
    pub fn open(path: &Path) -> Result<Self> {
        let bytes = files::read_limited(path, MAX_SIZE_MB, text!("a curve"))?;
        Self::parse(&files::decode(&bytes)).map_err(|problem| problem.in_file(path))
    }

    pub fn parse(text: &str) -> Result<Self> {
        let channels = if looks_like_json(text) { json::read(text)? } else { csv::read(text)? };
        Ok(Self::of_channels(channels))
    }

    pub(super) fn of_channels(mut channels: Vec<Curve>) -> Self {
        for channel in &mut channels {
            channel.keys.sort_by(|a, b| a.time.total_cmp(&b.time));
        }
        Self { channels }
    }

    pub fn channel_name(&self, index: usize) -> Text {
        if self.channels.len() == 1 { text!("value") } else { CHANNEL_NAMES[index].into() }
    }

    pub fn warnings(&self) -> Vec<Text> {
        (0..self.channels.len())
            .filter(|&index| self.channels[index].keys.is_empty())
            .map(|index| self.channel_name(index))
            .map(|channel| text!("the {channel} channel has no keys, so it never moves", channel))
            .collect()
    }
}
