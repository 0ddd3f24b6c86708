//! The flat shapes of the game's interface, in one instanced draw.
//!
//! Each is a quad whose fragments measure their distance to the shape, so edges are smooth at any size.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2, vec2};

use super::Gpu;
use super::pipeline::{Output, Pipeline, Shader, vertex_layout};
use crate::frame::{Mark, Shape};

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Instance {
    centre: Vec2,
    half_size: Vec2,
    picture_size: Vec2,
    measures: Vec2,
    /// Premultiplied.
    color: [f32; 4],
    shape: u32,
}

pub struct MarkPainter(wgpu::RenderPipeline);

impl MarkPainter {
    pub fn new(gpu: &Gpu) -> Self {
        let attributes = wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Float32x2, 3 => Float32x2, 4 => Float32x4, 5 => Uint32];
        let topology = wgpu::PrimitiveTopology::TriangleStrip;
        let pipeline = Pipeline {
            buffers: &[vertex_layout::<Instance>(wgpu::VertexStepMode::Instance, &attributes)],
            primitive: wgpu::PrimitiveState { topology, ..Default::default() },
            ..Pipeline::new(Shader::MARKS, &[])
        };
        Self(pipeline.build(gpu, Output::Flat))
    }

    pub fn draw(&self, gpu: &Gpu, pass: &mut wgpu::RenderPass, marks: &[Mark], size: UVec2) {
        if marks.is_empty() {
            return;
        }
        let instance = |mark: &Mark| {
            let (shape, measures) = match mark.shape {
                Shape::Plate { corner } => (0, vec2(corner, 0.0)),
                Shape::Heart => (2, Vec2::ZERO),
                Shape::Ring { width, share } => (1, vec2(width, share)),
            };
            Instance {
                centre: mark.area.centre(),
                half_size: mark.area.size / 2.0,
                picture_size: size.as_vec2(),
                measures,
                color: (mark.color.linear().extend(1.0) * mark.opacity).to_array(),
                shape,
            }
        };
        let instances: Vec<_> = marks.iter().map(instance).collect();
        pass.set_pipeline(&self.0);
        pass.set_vertex_buffer(
            0,
            gpu.buffer("marks", &instances, wgpu::BufferUsages::VERTEX).slice(..),
        );
        pass.draw(0..4, 0..instances.len() as u32);
    }
}
