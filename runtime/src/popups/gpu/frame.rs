//! What the shader needs that changes from one picture to the next.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, UVec2, Vec2, Vec4};
use serde::{Deserialize, Serialize};

use super::{Features, Ring};
use crate::popups::{
    Lane, LaneProgress, LivePopups, Looks, MAX_LANES, REFERENCE_HEIGHT_PX, SizedIn,
};
use crate::{NEAR_PLANE, Ticks, View};

/// How to read an atlas's distance field.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FieldScale {
    /// How far a step of one digit height, right and up, moves in it.
    pub uv_per_height: [f32; 2],
    /// A texel times the first, plus the second, is the distance outside the glyph in digit heights.
    pub distance_scale_bias: [f32; 2],
}

/// After the matrix, each paragraph of fields is one texel.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct PopupFrame {
    pub clip_from_focus: Mat4,

    pub uv_per_height: Vec2,
    pub distance_scale: f32,
    pub distance_bias: f32,

    pub half_size_px: Vec2,
    pub focal_length_px: f32,
    /// The pixels in a unit of a popup's height. Zero if that is in cm and shrinks with distance.
    pub fixed_px_per_unit: f32,

    pub min_height_px: f32,
    pub max_height_px: f32,
    /// The most that style and value can enlarge a popup, which a stack leaves room for.
    pub stack_max_size: f32,
    /// From one line of a stack to the next. Zero if popups are not stacked.
    pub stack_line_spacing: f32,

    /// A popup's slot in the ring is its serial number, masked.
    pub first_serial: u32,
    pub slot_mask: u32,
    pub live_count: u32,
    /// Only the low bits, which are enough to tell a popup's age.
    pub now_ticks: u32,

    pub quads_per_line: u32,
    pub lines_per_popup: u32,
    pub first_layer: u32,
    pub layer_count: u32,

    /// Which of a popup's lines each of [`Features::underlays`] is. One that no look has is past the last.
    pub underlay_lines: [u32; 4],

    /// 1 or 0.
    pub keeps_on_screen: u32,
    pub near_plane_cm: f32,
    padding: [u32; 2],

    /// For each lane: its place from the picture's middle, its spacing, and its [`Lane::shift`].
    lane_places: Mat4,

    lane_line_counts: [u32; MAX_LANES],

    lane_lags: Vec4,

    /// How many lines each shows.
    lane_lengths: Vec4,
}

impl PopupFrame {
    /// The ring must be up to date.
    pub fn new(
        looks: &Looks,
        (live, ring): (&LivePopups, &Ring),
        (Features { underlays, .. }, field): (Features, FieldScale),
        now: Ticks,
        view: &View,
        size_px: UVec2,
    ) -> Self {
        let sizing = &looks.data.sizing;
        let eye_from_focus = Mat4::from_translation((ring.focus() - view.pose.location).as_vec3());
        let px_per_reference_px = f64::from(size_px.y) / REFERENCE_HEIGHT_PX;
        let [min_height_px, max_height_px] =
            sizing.pixel_limits().map(|limit| (limit * px_per_reference_px) as f32);
        let lines_before =
            |kind: usize| underlays[..kind].iter().copied().map(u32::from).sum::<u32>();
        let layers = ring.layers();
        let (lanes, progress) = (&looks.data.lanes, LaneProgress::of(live, looks, now));
        let place_of = |lane: &Lane| {
            let Vec2 { x, y } = lane.place_px(size_px.as_vec2());
            [x, y, lane.spacing * px_per_reference_px as f32, lane.shift()]
        };
        Self {
            clip_from_focus: view.clip_from_eye() * eye_from_focus,
            uv_per_height: field.uv_per_height.into(),
            distance_scale: field.distance_scale_bias[0],
            distance_bias: field.distance_scale_bias[1],
            half_size_px: size_px.as_vec2() / 2.0,
            focal_length_px: (f64::from(size_px.y) / 2.0 / view.tangents.y) as f32,
            fixed_px_per_unit: if sizing.mode == SizedIn::Screen {
                px_per_reference_px as f32
            } else {
                0.0
            },
            min_height_px,
            max_height_px,
            stack_max_size: looks.stack.max_size,
            stack_line_spacing: looks.stack.line,
            first_serial: ring.serials().start as u32,
            slot_mask: ring.capacity as u32 - 1,
            live_count: ring.serials().len() as u32,
            now_ticks: now.0 as u32,
            quads_per_line: ring.longest_text() as u32,
            lines_per_popup: lines_before(underlays.len()) + 1,
            underlay_lines: std::array::from_fn(|kind| {
                if underlays[kind] { lines_before(kind) } else { u32::MAX }
            }),
            padding: [0; _],
            lane_places: Mat4::from_cols_array_2d(&std::array::from_fn(|index| {
                lanes.get(index).map_or([0.0; 4], place_of)
            })),
            lane_line_counts: progress.line_counts,
            lane_lags: progress.lags.into(),
            lane_lengths: Vec4::from_array(std::array::from_fn(|index| {
                lanes.get(index).map_or(-1.0, |lane| lane.lines.into())
            })),
            first_layer: layers.start,
            layer_count: layers.len() as u32,
            keeps_on_screen: looks.data.crowd.keep_on_screen.into(),
            near_plane_cm: NEAR_PLANE as f32,
        }
    }

    pub fn quads_per_layer(&self) -> u32 {
        self.live_count * self.lines_per_popup * self.quads_per_line
    }
}
