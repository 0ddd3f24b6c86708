//! The texture that holds the runtime's ring of records.

use curtaincall_runtime::popups::gpu::{PopupRecord, RECORDS_PER_ROW, Ring, TEXELS_PER_RECORD};
use glam::{DVec3, UVec2};

use crate::base::shared::Shared;
use crate::frame::PopupLayer;
use crate::popup::Looks;
use crate::render::Gpu;

/// With more changed popups than this, one write across them all is cheaper than one write each.
const MAX_SEPARATE_WRITES: usize = 32;

pub struct PopupRing {
    pub texture: wgpu::TextureView,
    pub contents: Ring,
    /// What the records in the texture were made with.
    looks: Option<Shared<Looks>>,
}

impl PopupRing {
    pub fn with_room_for(gpu: &Gpu, popup_count: usize) -> Self {
        let mut contents = Ring::with_room_for(popup_count);
        contents.most_separate_writes = MAX_SEPARATE_WRITES;
        let size = to_texels(RECORDS_PER_ROW, contents.capacity / RECORDS_PER_ROW);
        let texture = gpu.data_texture("popup ring", size, wgpu::TextureFormat::Rgba32Uint);
        Self { texture, contents, looks: None }
    }

    pub fn size_bytes(&self) -> usize {
        self.contents.capacity * size_of::<PopupRecord>()
    }

    pub fn update(&mut self, gpu: &Gpu, popups: &PopupLayer, focus: DVec3) {
        if self.looks.replace(popups.looks.clone()).as_ref() != Some(popups.looks) {
            self.contents.forget();
        }
        self.contents.update(popups.live, popups.looks, focus, |patch, records| {
            let (corner, size) =
                (to_texels(patch.column, patch.row), to_texels(patch.columns, patch.rows));
            gpu.write_texels(&self.texture, corner, size, bytemuck::cast_slice(records));
        });
    }
}

/// Converts a place or a size in the ring from records to texels.
fn to_texels(columns: usize, rows: usize) -> UVec2 {
    UVec2::new((columns * TEXELS_PER_RECORD) as u32, rows as u32)
}
