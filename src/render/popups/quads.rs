//! Any number of quads from one small index buffer, so that each has four vertices and not six.
//!
//! The quads are cut into batches of one size, and each instance of the draw is one batch of one layer.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::render::Gpu;

/// As many as 16-bit indices reach, short of the last index, which OpenGL keeps for itself.
const MAX_QUADS_PER_BATCH: u32 = 16_383;
const VERTICES_PER_QUAD: u16 = 4;
const CORNERS_OF_TRIANGLES: [u16; 6] = [0, 1, 2, 1, 3, 2];

pub fn index_buffer(gpu: &Gpu) -> wgpu::Buffer {
    let of_quad = |quad: u16| CORNERS_OF_TRIANGLES.map(|corner| quad * VERTICES_PER_QUAD + corner);
    let indices: Vec<_> = (0..MAX_QUADS_PER_BATCH as u16).map(of_quad).collect();
    gpu.buffer("quads", &indices, wgpu::BufferUsages::INDEX)
}

/// Mirrors `QuadBatches` in `popups.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct QuadBatches {
    quad_count: u32,
    batch_count: u32,
    quads_per_batch: u32,
    padding: u32,
}

impl QuadBatches {
    pub fn new(quad_count: u32) -> Self {
        let batch_count = quad_count.div_ceil(MAX_QUADS_PER_BATCH).max(1);
        Self {
            quad_count,
            batch_count,
            quads_per_batch: quad_count.div_ceil(batch_count),
            padding: 0,
        }
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, indices: &wgpu::Buffer, layers: &Range<u32>) {
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint16);
        let index_count = self.quads_per_batch * CORNERS_OF_TRIANGLES.len() as u32;
        pass.draw_indexed(0..index_count, 0, 0..self.batch_count * layers.len() as u32);
    }
}
