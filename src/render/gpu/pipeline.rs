//! The few kinds of render pipeline that shaders are built into.
//!
//! Depth is reversed everywhere, so nearer is greater. Blended colours are premultiplied by alpha.

use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::Hash;

use wgpu::CompareFunction;

use super::Gpu;
use super::resources::{COLOR_FORMAT, DEPTH_FORMAT, LIGHT_FORMAT};
use super::shader::Shader;

/// Pushes sloped surfaces back in a depth-only pass, so that they do not shadow themselves.
const DEPTH_ONLY_SLOPE_BIAS: f32 = -2.0;

/// Which pass a pipeline draws in, and how it blends and tests depth there.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum DrawMode {
    /// Opaque, in the lit pass.
    LitOpaque,
    /// Light that is blended into the lit pass, in front of what is there.
    LitBlended,
    /// A colour that is blended into the lit pass where this depth test holds, and is to be shown as it is.
    LitOverlay(CompareFunction),
    /// With no colour, as for the shadow map.
    DepthOnly,
    /// Blended over the picture, with no depth.
    Overlay,
    /// Only the depth of flat things, for `OccludedOverlay`.
    Cover,
    /// Blended over the picture, except where the depth is greater.
    OccludedOverlay,
    /// Replaces what is in the texture.
    Overwrite,
}

impl DrawMode {
    fn blend_state(self) -> Option<wgpu::BlendState> {
        let over = wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING;
        match self {
            Self::LitOpaque | Self::Overwrite => None,
            // The lit picture's alpha is the share of it that goes through the tone curve.
            Self::LitOverlay(_) => Some(wgpu::BlendState {
                alpha: wgpu::BlendComponent { src_factor: wgpu::BlendFactor::Zero, ..over.alpha },
                ..over
            }),
            _ => Some(over),
        }
    }

    fn depth_state(self) -> Option<wgpu::DepthStencilState> {
        use CompareFunction::GreaterEqual;

        let (compare, writes, slope_scale) = match self {
            Self::LitOpaque | Self::Cover => (GreaterEqual, true, 0.0),
            Self::DepthOnly => (GreaterEqual, true, DEPTH_ONLY_SLOPE_BIAS),
            Self::LitOverlay(compare) => (compare, false, 0.0),
            Self::LitBlended | Self::OccludedOverlay => (GreaterEqual, false, 0.0),
            Self::Overlay | Self::Overwrite => return None,
        };
        Some(wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(writes),
            depth_compare: Some(compare),
            stencil: Default::default(),
            bias: wgpu::DepthBiasState { slope_scale, ..Default::default() },
        })
    }
}

/// What a pipeline is built from, apart from its [`DrawMode`].
#[derive(Clone, Copy)]
pub struct PipelineSpec<'a> {
    pub shader: Shader,
    pub vertex_entry_point: &'a str,
    pub fragment_entry_point: &'a str,
    pub bind_group_layouts: &'a [&'a wgpu::BindGroupLayout],
    pub vertex_buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    /// Values for the shader's `override` declarations.
    pub overrides: &'a [(&'a str, f64)],
    pub color_format: wgpu::TextureFormat,
    pub sample_count: u32,
    pub topology: wgpu::PrimitiveTopology,
    pub culled: Option<wgpu::Face>,
    /// What discards pixels in a depth-only pass, if anything does.
    pub depth_fragment_entry_point: Option<&'a str>,
}

/// Only the lit pass has it, because the shadow map cannot be bound while it is being drawn.
pub const SURROUNDINGS_GROUP: u32 = 1;

impl<'a> PipelineSpec<'a> {
    /// A list of triangles, with no vertex buffers.
    pub fn new(shader: Shader, bind_group_layouts: &'a [&'a wgpu::BindGroupLayout]) -> Self {
        Self {
            shader,
            vertex_entry_point: "vertex",
            fragment_entry_point: "fragment",
            bind_group_layouts,
            vertex_buffers: &[],
            overrides: &[],
            color_format: COLOR_FORMAT,
            sample_count: 1,
            topology: wgpu::PrimitiveTopology::TriangleList,
            culled: None,
            depth_fragment_entry_point: None,
        }
    }

    pub fn build(&self, gpu: &Gpu, mode: DrawMode) -> wgpu::RenderPipeline {
        let label = Some(self.shader.name);
        let module = self.shader.compile(gpu);
        let is_lit =
            matches!(mode, DrawMode::LitOpaque | DrawMode::LitBlended | DrawMode::LitOverlay(_));
        let unless_shadow = |(&layout, group)| {
            (mode != DrawMode::DepthOnly || group != SURROUNDINGS_GROUP).then_some(layout)
        };
        let layouts: Vec<_> = self.bind_group_layouts.iter().zip(0..).map(unless_shadow).collect();
        let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts: &layouts,
            immediate_size: 0,
        });
        let options =
            wgpu::PipelineCompilationOptions { constants: self.overrides, ..Default::default() };
        let format = if is_lit { LIGHT_FORMAT } else { self.color_format };
        let color = [Some(wgpu::ColorTargetState { blend: mode.blend_state(), ..format.into() })];
        let (fragment_entry_point, targets) = match mode {
            DrawMode::DepthOnly | DrawMode::Cover => (self.depth_fragment_entry_point, &[][..]),
            _ => (Some(self.fragment_entry_point), &color[..]),
        };
        let count = self.sample_count;
        let fragment = fragment_entry_point.map(|entry_point| wgpu::FragmentState {
            module: &module,
            entry_point: Some(entry_point),
            compilation_options: options.clone(),
            targets,
        });
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: Some(self.vertex_entry_point),
                compilation_options: options,
                buffers: self.vertex_buffers,
            },
            fragment,
            primitive: wgpu::PrimitiveState {
                topology: self.topology,
                // Unreal's axes are left-handed, so a face that points at the eye turns clockwise.
                front_face: wgpu::FrontFace::Cw,
                cull_mode: self.culled,
                ..Default::default()
            },
            depth_stencil: mode.depth_state(),
            multisample: wgpu::MultisampleState { count, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }
}

/// Pipelines that are built when they are first drawn with, since most scenes use few of them.
pub struct LazyPipelines<Key>(RefCell<HashMap<Key, wgpu::RenderPipeline>>);

impl<Key> Default for LazyPipelines<Key> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<Key: Eq + Hash> LazyPipelines<Key> {
    pub fn get(
        &self,
        key: Key,
        build: impl FnOnce() -> wgpu::RenderPipeline,
    ) -> wgpu::RenderPipeline {
        self.0.borrow_mut().entry(key).or_insert_with(build).clone()
    }
}

/// The layout of a buffer that holds one `T` for each vertex or instance.
pub const fn vertex_layout<T>(
    step_mode: wgpu::VertexStepMode,
    attributes: &[wgpu::VertexAttribute],
) -> Option<wgpu::VertexBufferLayout<'_>> {
    Some(wgpu::VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes })
}
