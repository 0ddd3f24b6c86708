//! What every painter of the scenery is told of the pass that it draws in.

use glam::Mat4;
use wgpu::Face;

use crate::formats::gltf::LampShape;
use crate::frame::Scenery;
use crate::render::Gpu;
use crate::render::gpu::pipeline::{DrawMode, PipelineSpec};
use crate::render::target::Sharpness;

const LAMPS_PER_GROUP: usize = 4;
const MAX_LAMPS_IN_DRAFT: usize = 12;

pub struct SceneryPass<'a, 'commands> {
    pub commands: &'a mut wgpu::RenderPass<'commands>,
    pub gpu: &'a Gpu,
    /// Those of the globals and of the surroundings.
    pub layouts: &'a [wgpu::BindGroupLayout; 2],
    pub scenery: &'a Scenery,
    pub sharpness: Sharpness,
    /// A pass that draws only depth has none.
    pub lighting: Option<Lighting>,
    /// It leaves out the slope, so it is right only for a level.
    pub clip_from_ground: Mat4,
}

/// What `lighting.wgsl` is compiled for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Lighting {
    pub sharpness: Sharpness,
    pub lamp_groups: usize,
    pub has_spots: bool,
    pub has_toons: bool,
    pub is_character: bool,
    pub is_glossy: bool,
}

impl Lighting {
    pub fn of(scenery: &Scenery, sharpness: Sharpness) -> Self {
        let (is_sharp, lamps) = (sharpness == Sharpness::Full, &scenery.light.lamps);
        Self {
            sharpness,
            lamp_groups: lamps
                .len()
                .min(if is_sharp { usize::MAX } else { MAX_LAMPS_IN_DRAFT })
                .div_ceil(LAMPS_PER_GROUP),
            has_spots: lamps.iter().any(|lamp| matches!(lamp.shape, LampShape::Spot(_))),
            has_toons: false,
            is_character: false,
            is_glossy: true,
        }
    }
}

/// What one draw puts on a shape.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Coat {
    Depth,
    Lit(Lighting),
    /// One colour, shown as it is.
    Flat(Sharpness),
    /// The same on the backs of its faces, for a toon's line.
    Line(Sharpness),
}

impl Coat {
    pub fn mode(self) -> DrawMode {
        if self == Self::Depth { DrawMode::DepthOnly } else { DrawMode::LitOpaque }
    }

    /// `spec` is for the lit coat.
    pub fn build(self, gpu: &Gpu, spec: PipelineSpec, mode: DrawMode) -> wgpu::RenderPipeline {
        let sample_count = match self {
            Self::Depth => 1,
            Self::Lit(Lighting { sharpness, .. })
            | Self::Flat(sharpness)
            | Self::Line(sharpness) => sharpness.sample_count(),
        };
        let spec = PipelineSpec { sample_count, ..spec };
        let spec = match self {
            Self::Depth => spec,
            Self::Flat(_) => PipelineSpec { fragment_entry_point: "flat_fragment", ..spec },
            Self::Line(_) => PipelineSpec {
                fragment_entry_point: "flat_fragment",
                culled: Some(Face::Front),
                ..spec
            },
            Self::Lit(Lighting {
                sharpness,
                lamp_groups,
                has_spots,
                has_toons,
                is_character,
                is_glossy,
            }) => {
                let flags = [
                    ("is_sharp", sharpness == Sharpness::Full),
                    ("has_spots", has_spots),
                    ("has_toons", has_toons),
                    ("is_character", is_character),
                    ("is_glossy", is_glossy),
                ];
                let flags = flags.map(|(name, flag)| (name, flag.into()));
                let overrides =
                    &[spec.overrides, &flags, &[("lamp_groups", lamp_groups as f64)]].concat();
                return PipelineSpec { overrides, ..spec }.build(gpu, mode);
            }
        };
        spec.build(gpu, mode)
    }
}

impl SceneryPass<'_, '_> {
    /// The coat of a shape itself, as against its lines.
    pub fn coat(&self, change: impl FnOnce(&mut Lighting)) -> Coat {
        match self.lighting {
            None => Coat::Depth,
            Some(_) if self.scenery.matte => Coat::Flat(self.sharpness),
            Some(mut lighting) => {
                change(&mut lighting);
                Coat::Lit(lighting)
            }
        }
    }

    /// Lines cast no shadow, hide no popup and are no part of a matte.
    pub fn draws_lines(&self) -> bool {
        self.lighting.is_some() && !self.scenery.matte
    }
}
