//! The shaders, and the few kinds of pipeline they are built into.

use super::Gpu;
use super::resources::{COLOR_FORMAT, DEPTH_FORMAT, SAMPLES};

#[derive(Clone, Copy, Debug)]
pub struct Shader {
    pub name: &'static str,
    pub source: &'static str,
    /// The files that make it up, in order.
    pub files: &'static [&'static str],
}

/// WGSL has no includes, so a shader is its shared files followed by its own.
macro_rules! shader {
    ($name:literal $(, $shared:literal)*) => {
        Shader {
            name: $name,
            files: &[$(concat!($shared, ".wgsl"),)* concat!($name, ".wgsl")],
            source: concat!(
                $(include_str!(concat!("../../shaders/", $shared, ".wgsl")),)*
                include_str!(concat!("../../shaders/", $name, ".wgsl")),
            ),
        }
    };
}

impl Shader {
    pub const GROUND: Self = shader!("ground", "globals", "lighting");
    pub const CHARACTERS: Self = shader!("characters", "globals", "lighting");
    pub const LINES: Self = shader!("lines", "globals");
    pub const MARKS: Self = shader!("marks");
    pub const POPUPS: Self = shader!("popups");
    pub const FILTERS: Self = shader!("filters");
    pub const ALL: &[Self] =
        &[Self::GROUND, Self::CHARACTERS, Self::LINES, Self::MARKS, Self::POPUPS, Self::FILTERS];

    pub fn module(&self, gpu: &Gpu) -> wgpu::ShaderModule {
        let source = gpu.edited_shaders.get(self.name).map_or(self.source, String::as_str);
        let source = wgpu::ShaderSource::Wgsl(source.into());
        gpu.device
            .create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(self.name), source })
    }
}

/// Where a pipeline draws. Depth is reversed everywhere: nearer is greater.
#[derive(Clone, Copy, PartialEq)]
pub enum Output {
    /// Opaque, in the multisampled lit pass.
    Solid,
    /// Blended into the lit pass where the depth test holds.
    Blended(wgpu::CompareFunction),
    DepthOnly,
    /// Blended over the finished picture.
    Flat,
    /// The same, except where something solid is nearer.
    FlatBehindSolids,
}

#[derive(Clone, Copy)]
pub struct Pipeline<'a> {
    pub shader: Shader,
    /// The vertex and fragment functions.
    pub entry_points: [&'a str; 2],
    pub layouts: &'a [&'a wgpu::BindGroupLayout],
    pub buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    pub constants: &'a [(&'a str, f64)],
    pub primitive: wgpu::PrimitiveState,
}

impl<'a> Pipeline<'a> {
    pub fn new(shader: Shader, layouts: &'a [&'a wgpu::BindGroupLayout]) -> Self {
        let (entry_points, primitive) = (["vertex", "fragment"], Default::default());
        Self { shader, entry_points, layouts, buffers: &[], constants: &[], primitive }
    }

    pub fn build(&self, gpu: &Gpu, output: Output) -> wgpu::RenderPipeline {
        let label = Some(self.shader.name);
        let module = self.shader.module(gpu);
        let layouts: Vec<_> = self.layouts.iter().copied().map(Some).collect();
        let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts: &layouts,
            immediate_size: 0,
        });
        let options =
            wgpu::PipelineCompilationOptions { constants: self.constants, ..Default::default() };
        let blend =
            (output != Output::Solid).then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let targets = [Some(wgpu::ColorTargetState { blend, ..COLOR_FORMAT.into() })];
        let samples =
            if matches!(output, Output::Solid | Output::Blended(_)) { SAMPLES } else { 1 };
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: Some(self.entry_points[0]),
                compilation_options: options.clone(),
                buffers: self.buffers,
            },
            fragment: (output != Output::DepthOnly).then(|| wgpu::FragmentState {
                module: &module,
                entry_point: Some(self.entry_points[1]),
                compilation_options: options,
                targets: &targets,
            }),
            primitive: self.primitive,
            depth_stencil: depth_state(output),
            multisample: wgpu::MultisampleState { count: samples, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }

    /// For something opaque. The first layout is all that its vertex function may use.
    pub fn build_solid(&self, gpu: &Gpu) -> SolidPipelines {
        let depth_only = Pipeline { layouts: &self.layouts[..1], ..*self };
        SolidPipelines([self.build(gpu, Output::Solid), depth_only.build(gpu, Output::DepthOnly)])
    }
}

fn depth_state(output: Output) -> Option<wgpu::DepthStencilState> {
    let (writes, compare, slope_scale) = match output {
        Output::Solid => (true, wgpu::CompareFunction::GreaterEqual, 0.0),
        Output::Blended(compare) => (false, compare, 0.0),
        Output::DepthOnly => (true, wgpu::CompareFunction::GreaterEqual, -2.0),
        Output::FlatBehindSolids => (false, wgpu::CompareFunction::GreaterEqual, 0.0),
        Output::Flat => return None,
    };
    Some(wgpu::DepthStencilState {
        format: DEPTH_FORMAT,
        depth_write_enabled: Some(writes),
        depth_compare: Some(compare),
        stencil: Default::default(),
        bias: wgpu::DepthBiasState { slope_scale, ..Default::default() },
    })
}

/// The two ways an opaque thing is drawn.
#[derive(Clone, Copy)]
pub enum Phase {
    Lit,
    Depth,
}

pub struct SolidPipelines([wgpu::RenderPipeline; 2]);

impl SolidPipelines {
    pub fn set(&self, pass: &mut wgpu::RenderPass, phase: Phase) {
        pass.set_pipeline(&self.0[phase as usize]);
    }
}

pub const fn vertex_layout<T>(
    step_mode: wgpu::VertexStepMode,
    attributes: &[wgpu::VertexAttribute],
) -> Option<wgpu::VertexBufferLayout<'_>> {
    Some(wgpu::VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes })
}
