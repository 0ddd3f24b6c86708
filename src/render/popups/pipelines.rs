//! The popups' pipelines. Each is built when it is first needed, with only the features that it must have.

use curtaincall_runtime::popups::gpu::Features;
use wgpu::{BindGroupLayout, RenderPipeline};

use crate::render::Gpu;
use crate::render::gpu::pipeline::{DrawMode, PipelineSpec};
use crate::render::gpu::resources::{
    FLOAT_TEXTURE_BINDING, NUMBER_FORMAT, SAMPLER_BINDING, UINT_TEXTURE_BINDING,
    UNFILTERED_TEXTURE_BINDING, UNIFORM_BINDING,
};
use crate::render::gpu::shader::Shader;

pub struct PopupLayouts {
    pub popups: BindGroupLayout,
    /// The scenery's depth, and the cover's tiles.
    pub hiders: BindGroupLayout,
    pub pixel_orders: BindGroupLayout,
}

impl PopupLayouts {
    pub fn new(gpu: &Gpu) -> Self {
        let bindings = [
            UNIFORM_BINDING,
            UINT_TEXTURE_BINDING,
            UINT_TEXTURE_BINDING,
            UINT_TEXTURE_BINDING,
            FLOAT_TEXTURE_BINDING,
            FLOAT_TEXTURE_BINDING,
            SAMPLER_BINDING,
            UINT_TEXTURE_BINDING,
        ];
        let hiders = [UNFILTERED_TEXTURE_BINDING, UINT_TEXTURE_BINDING];
        Self {
            popups: gpu.bind_group_layout("popups", &bindings),
            hiders: gpu.bind_group_layout("popup hiders", &hiders),
            pixel_orders: gpu.bind_group_layout("popup orders", &[UNFILTERED_TEXTURE_BINDING]),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PipelineVariant {
    pub has_painted_glyphs: bool,
    pub features: Features,
    pub is_hidden_by_scenery: bool,
    pub has_cover: bool,
    pub tests_tiles: bool,
}

pub struct PopupPipelines {
    pub main: RenderPipeline,
    pub cover: Option<RenderPipeline>,
    pub tiles: Option<RenderPipeline>,
}

impl PipelineVariant {
    pub fn build(self, gpu: &Gpu, layouts: &PopupLayouts) -> PopupPipelines {
        let main_layouts = [&layouts.popups, &layouts.hiders];
        let main = PipelineSpec {
            overrides: &[
                ("has_painted_glyphs", self.has_painted_glyphs.into()),
                ("has_effects", self.features.has_effects.into()),
                ("has_parts", self.features.has_parts.into()),
                ("has_glyph_motion", self.features.has_glyph_motion.into()),
                ("has_lanes", self.features.has_lanes.into()),
                ("has_ramps", self.features.has_ramps.into()),
                ("is_hidden_by_scenery", self.is_hidden_by_scenery.into()),
                ("tests_tiles", self.tests_tiles.into()),
            ],
            ..PipelineSpec::new(Shader::POPUPS, &main_layouts)
        };
        let cover = PipelineSpec {
            vertex_entry_point: "cover_vertex",
            depth_fragment_entry_point: Some("cover_fragment"),
            ..main
        };
        let tiles = PipelineSpec {
            vertex_entry_point: "tiles_vertex",
            fragment_entry_point: "tiles_fragment",
            bind_group_layouts: &[&layouts.pixel_orders],
            color_format: NUMBER_FORMAT,
            ..main
        };
        let main_mode = if self.has_cover { DrawMode::OccludedOverlay } else { DrawMode::Overlay };
        PopupPipelines {
            main: main.build(gpu, main_mode),
            cover: self.has_cover.then(|| cover.build(gpu, DrawMode::Cover)),
            tiles: self.tests_tiles.then(|| tiles.build(gpu, DrawMode::Overwrite)),
        }
    }
}
