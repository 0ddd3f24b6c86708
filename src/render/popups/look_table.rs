//! The textures that hold a row for every look, and the phrases.

use curtaincall_runtime::popups::SLOTS_PER_ROW;
use curtaincall_runtime::popups::gpu::{Features, LookRow};

use crate::base::shared::Shared;
use crate::base::tone_curve::filmic;
use crate::frame::{Ink, PopupLayer};
use crate::popup::Looks;
use crate::render::Gpu;

#[derive(Clone, PartialEq)]
pub struct LookTableInputs {
    looks: Shared<Looks>,
    /// What colours are multiplied by before the tone curve, if that is on.
    exposure: Option<f32>,
    ink: Ink,
}

impl LookTableInputs {
    pub fn new(&PopupLayer { looks, display, ink, .. }: &PopupLayer) -> Self {
        Self {
            looks: looks.clone(),
            exposure: display.tone_curve.then(|| display.exposure.exp2() as f32),
            ink,
        }
    }
}

#[derive(Clone)]
pub struct LookTable {
    pub texture: wgpu::TextureView,
    pub phrases: wgpu::TextureView,
    pub features: Features,
}

impl LookTable {
    pub fn new(gpu: &Gpu, inputs: &LookTableInputs) -> Self {
        let row = |look| {
            let whole = LookRow::new(look, |color| {
                inputs.exposure.map_or(color, |gain| filmic(color * gain))
            });
            match inputs.ink {
                Ink::Whole => whole,
                Ink::BehindFill => whole.behind_fill(),
                Ink::FillMask => whole.fill_mask(),
            }
        };
        let rows: Vec<_> = inputs.looks.all.iter().map(row).collect();
        Self {
            texture: gpu.table_texture("popup looks", &rows),
            phrases: gpu.table_texture(
                "popup phrases",
                inputs.looks.phrases.table().as_chunks::<SLOTS_PER_ROW>().0,
            ),
            features: Features::of(&inputs.looks, &rows),
        }
    }
}
