//! Damage numbers, in one draw call.
//!
//! The CPU writes a popup into the ring once. From then on the vertex shader works out its place,
//! size and opacity from its age, so a frame costs the CPU only the popups that are new in it.

mod atlas;
mod glyphs;
mod ring;
mod uniforms;

use std::collections::HashMap;
use std::sync::Arc;

use atlas::Atlas;
pub use atlas::AtlasPictures;
use glam::{DVec3, UVec2};
use glyphs::Recipe;
#[cfg(feature = "internals")]
pub use glyphs::em_per_digit_height;
use ring::Ring;
use uniforms::Uniforms;
use wgpu::BindingResource;

use super::pipeline::{Output, Pipeline, Shader};
use super::resources::{COLOR_BINDING, SAMPLER_BINDING, UNIFORM_BINDING, texture_binding};
use super::{Fonts, Gpu, recently_used};
use crate::base::problem::Problem;
use crate::frame::PopupLayer;
use crate::world::View;

/// What the next draw call will use.
struct Prepared {
    atlas: Arc<Atlas>,
    group: wgpu::BindGroup,
    /// Whether tiles are painted, and whether the world hides popups.
    variant: (bool, bool),
    vertices: u32,
}

pub struct PopupPainter {
    pipelines: HashMap<(bool, bool), wgpu::RenderPipeline>,
    layout: wgpu::BindGroupLayout,
    uniforms: wgpu::Buffer,
    sampler: wgpu::Sampler,
    atlases: Vec<(Recipe, Arc<Atlas>)>,
    ring: Ring,
    prepared: Option<Prepared>,
}

impl PopupPainter {
    pub fn new(gpu: &Gpu) -> Self {
        let ring = texture_binding(wgpu::TextureSampleType::Uint);
        Self {
            pipelines: HashMap::new(),
            layout: gpu.layout(
                "popups",
                &[UNIFORM_BINDING, ring, COLOR_BINDING, COLOR_BINDING, SAMPLER_BINDING],
            ),
            uniforms: gpu.uniform_buffer::<Uniforms>("popups"),
            sampler: gpu.linear_sampler(None),
            atlases: Vec::new(),
            ring: Ring::with_room_for(gpu, 0),
            prepared: None,
        }
    }

    pub fn ring_bytes(&self) -> usize {
        self.ring.size_in_bytes()
    }

    /// How many entries of the ring the last frame wrote.
    #[cfg(feature = "internals")]
    pub fn entries_written(&self) -> usize {
        self.ring.written
    }

    /// The characters of the last popups that no font has.
    pub fn undrawable(&self) -> Option<&Problem> {
        self.prepared.as_ref()?.atlas.undrawable.as_ref()
    }

    /// Returns what is wrong with the lettering, the first time that it is used.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        fonts: &mut Fonts,
        popups: &PopupLayer,
        view: &View,
        focus: DVec3,
        size: UVec2,
    ) -> Vec<Problem> {
        let count = popups.live.serials().len();
        if count > self.ring.capacity() {
            (self.ring, self.prepared) = (Ring::with_room_for(gpu, count), None);
        }
        self.ring.update(gpu, popups, focus);

        let (recipe, mut warnings) = (Recipe::new(popups.settings, popups.art), Vec::new());
        let atlas = recently_used(&mut self.atlases, &recipe, || {
            let glyphs = recipe.cut(fonts);
            warnings.extend(glyphs.substituted.iter().chain(&glyphs.undrawable).cloned());
            Arc::new(Atlas::new(gpu, glyphs))
        })
        .clone();
        let uniforms = Uniforms::new(popups, view, focus, size, &self.ring, &atlas);
        gpu.queue.write_buffer(&self.uniforms, 0, bytemuck::bytes_of(&uniforms));

        let variant @ (painted, hidden) =
            (recipe.is_painted(), popups.settings.size.behind_geometry);
        self.pipelines.entry(variant).or_insert_with(|| {
            let layouts = [&self.layout];
            let pipeline = Pipeline {
                constants: &[("painted", painted.into())],
                ..Pipeline::new(Shader::POPUPS, &layouts)
            };
            pipeline.build(gpu, if hidden { Output::FlatBehindSolids } else { Output::Flat })
        });
        let kept = self.prepared.take().filter(|last| Arc::ptr_eq(&last.atlas, &atlas));
        let group = kept.map_or_else(|| self.bind(gpu, &atlas), |last| last.group);
        self.prepared = Some(Prepared {
            atlas,
            group,
            variant,
            vertices: 6 * count as u32 * uniforms.quads_per_popup(),
        });
        warnings
    }

    fn bind(&self, gpu: &Gpu, atlas: &Atlas) -> wgpu::BindGroup {
        let [ring, distances, paints] =
            [&self.ring.texture, &atlas.distances, &atlas.paints].map(BindingResource::TextureView);
        gpu.bind(
            &self.layout,
            [
                self.uniforms.as_entire_binding(),
                ring,
                distances,
                paints,
                BindingResource::Sampler(&self.sampler),
            ],
        )
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        if let Some(prepared) = self.prepared.as_ref().filter(|prepared| prepared.vertices > 0) {
            pass.set_pipeline(&self.pipelines[&prepared.variant]);
            pass.set_bind_group(0, &prepared.group, &[]);
            pass.draw(0..prepared.vertices, 0..1);
        }
    }
}
