//! The textures that one picture is drawn into.

use std::cell::OnceCell;

use glam::UVec2;
use image::RgbImage;
use wgpu::{TextureFormat, TextureUsages, TextureView};

use super::Gpu;
use super::gpu::resources::{
    BYTES_PER_PIXEL, COLOR_FORMAT, DEPTH_FORMAT, ENCODED_FORMAT, LIGHT_FORMAT, MSAA_SAMPLES,
};
use crate::base::language::{Text, text};
use crate::base::memo::Memo;
use crate::base::problem::{Problem, Result};
use crate::frame::Scenery;

const ATTACHMENT_USAGE: TextureUsages = TextureUsages::RENDER_ATTACHMENT;
const COLOR_USAGE: TextureUsages = ATTACHMENT_USAGE
    .union(TextureUsages::TEXTURE_BINDING)
    .union(TextureUsages::COPY_SRC)
    .union(TextureUsages::COPY_DST);
pub(super) const CONTACT_FORMATS: [TextureFormat; 2] =
    [TextureFormat::Rg16Float, TextureFormat::R8Unorm];
/// The popups' bloom is blurred in a texture this many times smaller on each side.
const BLOOM_DOWNSCALE: u32 = 4;

/// A draft of a small picture keeps this many rows, as fewer would save next to nothing.
const MIN_DRAFT_HEIGHT_PX: f32 = 120.0;

/// A draft leaves out multisampling and effects. It also indexes what there is one of for each.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Sharpness {
    Full,
    Draft,
}

impl Sharpness {
    /// A software rasteriser shades even what is hidden, unless there is only one sample a pixel.
    pub fn sample_count(self) -> u32 {
        match self {
            Self::Full => MSAA_SAMPLES,
            Self::Draft => 1,
        }
    }
}

/// The scenery alone.
pub(super) struct LitPicture {
    pub size: UVec2,
    /// A draft has none, and is drawn straight into `light`.
    pub multisampled: Option<TextureView>,
    pub depth: TextureView,
    pub light: TextureView,
    /// That light after the lens, in a format that is sampled without decoding sRGB.
    pub encoded: TextureView,
    /// What it shows.
    pub scenery: Option<Scenery>,
    effects: OnceCell<EffectTextures>,
}

/// What only a sharp picture needs. All are at half size or less.
pub(super) struct EffectTextures {
    pub depth: TextureView,
    /// Before and after it is smoothed.
    pub contact: [TextureView; 2],
    /// Before and after it is gathered.
    pub blur: [TextureView; 2],
    /// Each is half the size of the one before.
    pub bloom: Vec<TextureView>,
}

impl LitPicture {
    fn new(gpu: &Gpu, size: UVec2, sample_count: u32) -> Self {
        let of_pass =
            |label, format| gpu.texture(label, size, format, sample_count, ATTACHMENT_USAGE);
        Self {
            size,
            multisampled: (sample_count > 1).then(|| of_pass("multisampled", LIGHT_FORMAT)),
            depth: of_pass("depth", DEPTH_FORMAT),
            light: gpu.attachment("light", size, LIGHT_FORMAT),
            encoded: gpu.texture("lit", size, ENCODED_FORMAT, 1, COLOR_USAGE),
            scenery: None,
            effects: OnceCell::new(),
        }
    }

    pub fn effects(&self, gpu: &Gpu) -> &EffectTextures {
        /// Bloom is halved until it has about this many rows, so it spreads as far in a picture of any size.
        const WIDEST_BLOOM_ROWS: u32 = 12;
        let halved = |size: UVec2| (size + 1) / 2;
        let half = halved(self.size);
        let bloom_sizes = std::iter::successors(Some(halved(half)), |&size| {
            Some(halved(size)).filter(|it| it.y >= WIDEST_BLOOM_ROWS)
        });
        self.effects.get_or_init(|| EffectTextures {
            depth: gpu.attachment("half depth", half, DEPTH_FORMAT),
            contact: CONTACT_FORMATS.map(|format| gpu.attachment("contact", half, format)),
            blur: [(); 2].map(|()| gpu.attachment("blur", half, LIGHT_FORMAT)),
            bloom: bloom_sizes.map(|size| gpu.attachment("bloom", size, LIGHT_FORMAT)).collect(),
        })
    }
}

/// Keep one from frame to frame: while only popups move, its scenery is not drawn again.
pub struct Target {
    /// In pixels.
    pub size: UVec2,
    /// The share of its width and height at which the scenery is drawn. Only the window lowers it.
    pub(super) scenery_scale: f32,
    /// Whether it is a draft even at full size.
    is_always_draft: bool,
    /// At full size, and as a draft. Both are kept, since a window goes back and forth between them.
    lit: [Memo<UVec2, LitPicture>; 2],
    /// The scenery or a backdrop, with nameplates, popups and the HUD over it.
    pub(super) picture: TextureView,
    /// The finished picture, in a format that is sampled without decoding sRGB, as egui expects.
    pub encoded: TextureView,
    /// The scenery whose depth `occluder_depth` holds.
    pub(super) occluder_scenery: Option<Scenery>,

    // These are made when an effect first needs them.
    occluder_depth: OnceCell<TextureView>,
    scratch: OnceCell<TextureView>,
    bloom: OnceCell<TextureView>,
}

impl Target {
    pub fn new(gpu: &Gpu, size: UVec2) -> Result<Self> {
        gpu.check_picture_size(size)?;
        let color = |label, format| gpu.texture(label, size, format, 1, COLOR_USAGE);
        let target = Self {
            size,
            scenery_scale: 1.0,
            is_always_draft: false,
            lit: Default::default(),
            picture: color("picture", COLOR_FORMAT),
            encoded: color("encoded", ENCODED_FORMAT),
            occluder_scenery: None,
            occluder_depth: OnceCell::new(),
            scratch: OnceCell::new(),
            bloom: OnceCell::new(),
        };
        gpu.check()?;
        Ok(target)
    }

    /// For a picture whose scenery is only what lies behind the popups. It does without a sharp one's effects.
    pub fn draft(gpu: &Gpu, size: UVec2) -> Result<Self> {
        Ok(Self { is_always_draft: true, ..Self::new(gpu, size)? })
    }

    /// The size at which the scenery is drawn.
    pub(super) fn scenery_size(&self) -> UVec2 {
        let scale = self.scenery_scale.max(MIN_DRAFT_HEIGHT_PX / self.size.y as f32).min(1.0);
        (self.size.as_vec2() * scale).ceil().as_uvec2()
    }

    pub(super) fn sharpness(&self) -> Sharpness {
        if self.scenery_size() == self.size && !self.is_always_draft {
            Sharpness::Full
        } else {
            Sharpness::Draft
        }
    }

    pub(super) fn lit(&mut self, gpu: &Gpu) -> &mut LitPicture {
        let (size, sharpness) = (self.scenery_size(), self.sharpness());
        self.lit[sharpness as usize]
            .get(&size, |_| LitPicture::new(gpu, size, sharpness.sample_count()))
    }

    pub(super) fn drawn_lit(&self) -> &LitPicture {
        self.lit[self.sharpness() as usize].last().expect("the scenery is drawn first")
    }

    /// The depth that hides popups. It is always at full size, with one sample a pixel.
    pub(super) fn occluder_depth(&self, gpu: &Gpu) -> &TextureView {
        self.occluder_depth.get_or_init(|| gpu.attachment("occluders", self.size, DEPTH_FORMAT))
    }

    /// A second texture like `picture`, which any step may overwrite.
    pub(super) fn scratch(&self, gpu: &Gpu) -> &TextureView {
        self.scratch.get_or_init(|| gpu.texture("scratch", self.size, COLOR_FORMAT, 1, COLOR_USAGE))
    }

    /// The small texture between the two halves of the bloom's blur.
    pub(super) fn bloom(&self, gpu: &Gpu) -> &TextureView {
        let size = self.size / BLOOM_DOWNSCALE + 1;
        self.bloom.get_or_init(|| gpu.texture("bloom", size, COLOR_FORMAT, 1, COLOR_USAGE))
    }

    /// Waits for the picture and fetches it.
    pub fn read(&self, gpu: &Gpu) -> Result<RgbImage> {
        self.read_part(gpu, UVec2::ZERO, self.size)
    }

    /// The same for a rectangle in it, which is given by its top left corner.
    pub fn read_part(&self, gpu: &Gpu, corner: UVec2, size: UVec2) -> Result<RgbImage> {
        let row_bytes =
            (size.x * BYTES_PER_PIXEL).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let size_bytes = u64::from(row_bytes) * u64::from(size.y);
        let buffer = gpu.empty_buffer("readback", size_bytes, wgpu::BufferUsages::MAP_READ);
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..Default::default() };
        let texture = self.encoded.texture();
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x: corner.x, y: corner.y, z: 0 },
                ..texture.as_image_copy()
            },
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        );
        gpu.queue.submit([encoder.finish()]);

        // A failure to map shows below, when the range is asked for.
        buffer.map_async(wgpu::MapMode::Read, .., |_| {});
        gpu.wait()?;
        let bytes = buffer.get_mapped_range(..).map_err(|error| {
            Problem::new(text!(
                "cannot fetch the picture from the device: {error}",
                error = Text::foreign(error)
            ))
        })?;
        let mut picture = RgbImage::new(size.x, size.y);
        for (row, fetched) in picture
            .chunks_exact_mut(3 * size.x as usize)
            .zip(bytes.chunks_exact(row_bytes as usize))
        {
            for (pixel, &[red, green, blue, _]) in
                row.as_chunks_mut().0.iter_mut().zip(fetched.as_chunks().0)
            {
                *pixel = [red, green, blue];
            }
        }
        Ok(picture)
    }
}
