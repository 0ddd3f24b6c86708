//! Puts the interface and its pictures on the window's surface.

use std::sync::Arc;

use egui::TextureId;
use egui::epaint::ClippedPrimitive;
use wgpu::CurrentSurfaceTexture;
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

use super::interface::InterfacePainter;
use super::textures::KeptTextures;
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::frame::Frame;
use crate::render::{Gpu, LivePictures, Renderer};

pub struct SurfacePainter {
    instance: wgpu::Instance,
    /// `None` between a lost one and the next.
    surface: Option<wgpu::Surface<'static>>,
    config: wgpu::SurfaceConfiguration,
    is_configured: bool,
    pub renderer: Renderer,
    interface: InterfacePainter,
    pub pictures: LivePictures,
    pub textures: KeptTextures,
    window: Arc<Window>,
}

impl SurfacePainter {
    pub fn new(window: Arc<Window>, display: OwnedDisplayHandle) -> Result<Self> {
        let descriptor =
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display));
        Self::with_new_device(wgpu::Instance::new(descriptor), window)
    }

    fn with_new_device(instance: wgpu::Instance, window: Arc<Window>) -> Result<Self> {
        // With no driver at all it is the surface that fails first, and the adapter's advice is wanted.
        let surface = create_surface(&instance, &window);
        let gpu = Gpu::new(&instance, surface.as_ref().ok())?;
        let surface = surface?;

        let mut config = surface.get_default_config(&gpu.adapter, 1, 1).ok_or_else(|| {
            Problem::new(text!("the graphics adapter cannot draw to this display"))
        })?;
        // egui blends in encoded values, and passes the pictures' bytes through untouched.
        let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
        let mut formats = surface.get_capabilities(&gpu.adapter).formats.into_iter();
        config.format = formats.find(|format| plain.contains(format)).unwrap_or(config.format);
        config.present_mode = wgpu::PresentMode::AutoVsync;
        Ok(Self {
            interface: InterfacePainter::new(&gpu, config.format),
            renderer: Renderer::new(gpu),
            is_configured: false,
            surface: Some(surface),
            pictures: LivePictures::default(),
            textures: KeptTextures::default(),
            instance,
            config,
            window,
        })
    }

    /// Carries on with a new device.
    pub fn restart(&mut self) -> Result<()> {
        // A window can have one swap chain at a time, so the old one goes first.
        self.surface = None;
        let new = Self::with_new_device(self.instance.clone(), self.window.clone())?;
        self.textures.uploaded.clear();
        *self = Self { textures: std::mem::take(&mut self.textures), ..new };
        Ok(())
    }

    /// The pictures go too, as they remember what they last showed.
    pub fn replace_renderer(&mut self, renderer: Renderer) {
        self.renderer = renderer;
        self.pictures = LivePictures::default();
    }

    /// One of the pictures that were last drawn.
    pub fn read_picture(&self, index: usize) -> Result<image::RgbImage> {
        self.pictures.targets().nth(index).expect("the picture was drawn").read(&self.renderer.gpu)
    }

    pub fn max_texture_side(&self) -> u32 {
        self.renderer.gpu.device.limits().max_texture_dimension_2d
    }

    pub fn draw_pictures(&mut self, frames: &[Frame], will_be_read: bool) -> Result<()> {
        self.pictures.draw(&mut self.renderer, frames)?;
        if will_be_read {
            self.pictures.sharpen(&mut self.renderer, frames)?;
        }
        Ok(())
    }

    /// Returns whether the frame was shown.
    pub fn present(
        &mut self,
        primitives: &[ClippedPrimitive],
        pixels_per_point: f32,
    ) -> Result<bool> {
        let gpu = self.renderer.gpu.clone();
        gpu.check()?;

        let Some(output) = self.acquire()? else { return gpu.check().map(|()| false) };
        let texture_of = |id| match id {
            TextureId::User(index) => {
                self.pictures.targets().nth(index as usize).map(|target| target.encoded.clone())
            }
            TextureId::Managed(_) => self.textures.on_device(&gpu, id),
        };
        self.interface.draw(&gpu, &output.texture, primitives, pixels_per_point, texture_of);
        self.window.pre_present_notify();
        gpu.queue.present(output);
        gpu.check().map(|()| true)
    }

    /// The texture to draw this frame into, or `None` if the frame must be skipped.
    fn acquire(&mut self) -> Result<Option<wgpu::SurfaceTexture>> {
        let size = self.window.inner_size();
        let size = [size.width, size.height].map(|side| side.min(self.max_texture_side()));
        if size.contains(&0) {
            return Ok(None);
        }
        let surface =
            self.surface.take().map_or_else(|| create_surface(&self.instance, &self.window), Ok)?;
        let surface = self.surface.insert(surface);
        if !self.is_configured || size != [self.config.width, self.config.height] {
            [self.config.width, self.config.height] = size;
            surface.configure(&self.renderer.gpu.device, &self.config);
            self.renderer.gpu.check()?;
            self.is_configured = true;
        }
        match surface.get_current_texture() {
            CurrentSurfaceTexture::Success(texture) => return Ok(Some(texture)),
            CurrentSurfaceTexture::Suboptimal(texture) => {
                self.is_configured = false;
                return Ok(Some(texture));
            }
            // The system asks for a frame when the window shows again; `check` reports the other.
            CurrentSurfaceTexture::Occluded | CurrentSurfaceTexture::Validation => return Ok(None),
            CurrentSurfaceTexture::Timeout => {}
            CurrentSurfaceTexture::Outdated => self.is_configured = false,
            CurrentSurfaceTexture::Lost => {
                self.surface = None;
                self.is_configured = false;
            }
        }
        self.window.request_redraw();
        Ok(None)
    }
}

fn create_surface(
    instance: &wgpu::Instance,
    window: &Arc<Window>,
) -> Result<wgpu::Surface<'static>> {
    instance.create_surface(window.clone()).map_err(|error| {
        Problem::new(text!("cannot draw to the window: {error}", error = Text::foreign(error)))
    })
}
