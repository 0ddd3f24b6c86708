//! Finds what later popups hide, so that the main draw can leave it out.
//!
//! In a crowd nearly all the time goes to filling pixels that are then painted over. So some popups are
//! first drawn into a depth texture, newest first. Wherever one is opaque, it leaves its place in the
//! drawing order as the depth. The main draw tests against that, and a hidden pixel is never shaded.
//!
//! In a great crowd even the hidden glyphs' triangles cost too much. A small pass then finds the least
//! order in each tile, and the vertex shader collapses a glyph that lies wholly on later tiles.
//!
//! Only what is certainly hidden is left out, and the rest is drawn as ever, so the picture is the same.

use curtaincall_runtime::popups::gpu::PopupFrame;
use glam::UVec2;
use wgpu::TextureView;

use crate::render::Gpu;
use crate::render::gpu::resources::{DEPTH_FORMAT, NUMBER_FORMAT};

const COVER_TILE_PX: u32 = 8;

// Each of these was chosen by trying others in `cargo bench --bench popups`.
/// With fewer, the cover costs popups that are spread out more than it saves a pile.
const LEAST_LIVE_FOR_COVER: usize = 1500;
const LEAST_LIVE_FOR_TILES: usize = 3000;
/// The cover has this many popups for each unit of the live count's square root.
const COVER_PER_ROOT: f64 = 12.0;
/// The oldest are fading, and so cover nothing.
const NEWEST_SHARE: f64 = 0.7;

/// How the cover is found for some number of live popups.
#[derive(Clone, Copy, Default)]
pub struct CoverPlan {
    /// This many popups are drawn into it. With none, the main draw is a plain one.
    pub count: u32,
    /// They are taken from this many of the newest.
    pub span: u32,
    pub tests_tiles: bool,
}

impl CoverPlan {
    pub fn of(frame: &PopupFrame) -> Self {
        // An underlay is wider than its text and covers nothing, so there is more to save and it pays sooner.
        let (live_count, lines) = (frame.live_count as usize, frame.lines_per_popup as usize);
        if live_count * lines * lines < LEAST_LIVE_FOR_COVER {
            return Self::default();
        }
        let live = live_count as f64;
        let span = live * NEWEST_SHARE;
        Self {
            count: (live.sqrt() * COVER_PER_ROOT * lines as f64).min(span) as u32,
            span: span as u32,
            tests_tiles: live_count >= LEAST_LIVE_FOR_TILES,
        }
    }
}

#[derive(Clone)]
pub struct CoverTextures {
    pub pixel_orders: TextureView,
    pub tile_orders: TextureView,
}

impl CoverTextures {
    pub fn new(gpu: &Gpu, picture_size_px: UVec2) -> Self {
        let tiles = picture_size_px.map(|side| side.div_ceil(COVER_TILE_PX));
        Self {
            pixel_orders: gpu.attachment("popup cover", picture_size_px, DEPTH_FORMAT),
            tile_orders: gpu.attachment("popup cover tiles", tiles, NUMBER_FORMAT),
        }
    }
}
