//! Puts the interface and its pictures on the window's surface.

use std::sync::Arc;

use egui::TextureId;
use egui::epaint::ClippedPrimitive;
use egui::epaint::textures::TexturesDelta;
use wgpu::CurrentSurfaceTexture;
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

use super::interface::InterfacePainter;
use super::textures::KeptTextures;
use crate::base::language::text;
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
    textures: KeptTextures,
    /// The textures that the last pass freed. They go at the next, as it could still draw them.
    freed: Vec<TextureId>,
    window: Arc<Window>,
}

/// How to draw to a surface with a device, and the interface's painter for that.
fn configure(
    gpu: &Gpu,
    surface: &wgpu::Surface,
) -> Result<(wgpu::SurfaceConfiguration, InterfacePainter)> {
    let mut config = surface
        .get_default_config(&gpu.adapter, 1, 1)
        .ok_or_else(|| Problem::new(text!("the graphics adapter cannot draw to this display")))?;
    // egui blends in encoded values, and passes the pictures' bytes through untouched.
    let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
    let formats = surface.get_capabilities(&gpu.adapter).formats;
    config.format =
        formats.into_iter().find(|format| plain.contains(format)).unwrap_or(config.format);
    config.present_mode = wgpu::PresentMode::AutoVsync;
    let interface = InterfacePainter::new(gpu, config.format);
    Ok((config, interface))
}

impl SurfacePainter {
    pub fn new(window: Arc<Window>, display: OwnedDisplayHandle) -> Result<Self> {
        let instance = wgpu::Instance::new(
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display)),
        );
        // With no driver at all it is the surface that fails first, and the adapter's advice is wanted.
        let surface = create_surface(&instance, &window);
        let gpu = Gpu::new(&instance, surface.as_ref().ok())?;
        let surface = surface?;
        let (config, interface) = configure(&gpu, &surface)?;
        Ok(Self {
            renderer: Renderer::new(gpu),
            is_configured: false,
            surface: Some(surface),
            interface,
            pictures: LivePictures::default(),
            textures: KeptTextures::default(),
            freed: Vec::new(),
            instance,
            config,
            window,
        })
    }

    /// Carries on with a new device.
    pub fn restart(&mut self) -> Result<()> {
        // A window can have one swap chain at a time, so the old one goes first.
        self.surface = None;
        let surface = create_surface(&self.instance, &self.window)?;
        let gpu = Gpu::new(&self.instance, Some(&surface))?;
        (self.config, self.interface) = configure(&gpu, &surface)?;
        self.textures.forget_device();
        self.pictures = LivePictures::default();
        self.renderer = Renderer::new(gpu);
        self.surface = Some(surface);
        self.is_configured = false;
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

    pub fn update_textures(&mut self, mut changes: TexturesDelta) {
        for id in std::mem::replace(&mut self.freed, changes.free.drain().collect()) {
            self.textures.remove(id);
        }
        for (id, deltas) in changes.set.drain() {
            for delta in deltas.iter() {
                self.textures.apply(id, delta);
            }
        }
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

        let surface_texture = self.acquire()?;
        let is_shown = surface_texture.is_some();
        if let Some(surface_texture) = surface_texture {
            let texture_of = |id| match id {
                TextureId::User(index) => {
                    self.pictures.targets().nth(index as usize).map(|target| target.encoded.clone())
                }
                TextureId::Managed(_) => self.textures.on_device(&gpu, id),
            };
            self.interface.draw(
                &gpu,
                &surface_texture.texture,
                primitives,
                pixels_per_point,
                texture_of,
            );
            self.window.pre_present_notify();
            gpu.queue.present(surface_texture);
        }
        gpu.check().map(|()| is_shown)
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
        Problem::new(text!("cannot draw to the window: {error}", error = error.to_string()))
    })
}
