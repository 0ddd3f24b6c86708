//! Triangle meshes on the device.

use std::ops::Range;

use bytemuck::Pod;
use glam::Vec3;

use crate::render::Gpu;
use crate::render::gpu::pipeline::vertex_layout;

/// The layout of vertices that are bare positions, as a mesh's are.
pub const POSITION_LAYOUT: Option<wgpu::VertexBufferLayout> =
    vertex_layout::<Vec3>(wgpu::VertexStepMode::Vertex, &wgpu::vertex_attr_array![0 => Float32x3]);

/// A handle to indexed triangles.
pub struct GpuMesh {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    index_count: u32,
}

impl GpuMesh {
    pub fn new<V: Pod>(gpu: &Gpu, label: &str, vertices: &[V], triangles: &[[u32; 3]]) -> Self {
        Self {
            vertices: gpu.buffer(label, vertices, wgpu::BufferUsages::VERTEX),
            indices: gpu.buffer(label, triangles, wgpu::BufferUsages::INDEX),
            index_count: 3 * triangles.len() as u32,
        }
    }

    /// Sets the index buffer and vertex buffer 0.
    pub fn bind(&self, pass: &mut wgpu::RenderPass) {
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, instances: Range<u32>) {
        self.bind(pass);
        pass.draw_indexed(0..self.index_count, 0, instances);
    }
}
