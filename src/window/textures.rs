//! A copy of egui's textures. egui sends each only once, and a new device needs them again.

use std::collections::HashMap;
use std::sync::Arc;

use egui::epaint::ImageDelta;
use egui::{ImageData, TextureId};

#[derive(Default)]
pub struct KeptTextures(HashMap<TextureId, ImageDelta>);

impl KeptTextures {
    /// Each as a change that sets the whole texture.
    pub fn all(&self) -> impl Iterator<Item = (&TextureId, &ImageDelta)> {
        self.0.iter()
    }

    pub fn remove(&mut self, id: TextureId) {
        self.0.remove(&id);
    }

    pub fn apply(&mut self, id: TextureId, delta: &ImageDelta) {
        let (Some([left, top]), Some(whole)) = (delta.pos, self.0.get_mut(&id)) else {
            self.0.insert(id, delta.clone());
            return;
        };
        let ImageData::Color(whole) = &mut whole.image;
        let ImageData::Color(patch) = &delta.image;
        let whole = Arc::make_mut(whole);
        for (row, y) in patch.pixels().chunks(patch.width().max(1)).zip(top..) {
            let start = y * whole.width() + left;
            whole.pixels_mut()[start..start + row.len()].copy_from_slice(row);
        }
    }
}
