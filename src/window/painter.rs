//! Puts the interface and its pictures on the window's surface.

use std::sync::Arc;

use egui::TextureId;
use egui::epaint::textures::TexturesDelta;
use egui::epaint::{ClippedPrimitive, Primitive};
use wgpu::CurrentSurfaceTexture;
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

use super::textures::KeptTextures;
use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::frame::Frame;
use crate::render::{Gpu, Renderer, Target, flat_pass};

pub struct SurfacePainter {
    instance: wgpu::Instance,
    /// `None` between a lost one and the next.
    surface: Option<wgpu::Surface<'static>>,
    config: wgpu::SurfaceConfiguration,
    is_configured: bool,
    pub renderer: Renderer,
    egui: egui_wgpu::Renderer,
    /// One for each of the interface's pictures, with the id egui knows its texture by.
    targets: Vec<(Target, TextureId)>,
    textures: KeptTextures,
    /// The textures that the last pass freed. They go at the next, as it could still draw them.
    freed: Vec<TextureId>,
    window: Arc<Window>,
}

/// How to draw to a surface with a device, and egui's renderer for that.
fn configure(
    gpu: &Gpu,
    surface: &wgpu::Surface,
) -> Result<(wgpu::SurfaceConfiguration, egui_wgpu::Renderer)> {
    let mut config = surface
        .get_default_config(&gpu.adapter, 1, 1)
        .ok_or_else(|| Problem::new(text!("the graphics adapter cannot draw to this display")))?;
    // egui blends in encoded values, and passes the pictures' bytes through untouched.
    let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
    let formats = surface.get_capabilities(&gpu.adapter).formats;
    config.format =
        formats.into_iter().find(|format| plain.contains(format)).unwrap_or(config.format);
    config.present_mode = wgpu::PresentMode::AutoVsync;
    let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
    let egui = egui_wgpu::Renderer::new(&gpu.device, config.format, options);
    Ok((config, egui))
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
        let (config, egui) = configure(&gpu, &surface)?;
        Ok(Self {
            renderer: Renderer::new(gpu),
            is_configured: false,
            surface: Some(surface),
            egui,
            targets: Vec::new(),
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
        (self.config, self.egui) = configure(&gpu, &surface)?;
        for (id, whole) in self.textures.all() {
            self.egui.update_texture(&gpu.device, &gpu.queue, *id, whole);
        }
        self.targets.clear();
        self.renderer = Renderer::new(gpu);
        self.surface = Some(surface);
        self.is_configured = false;
        Ok(())
    }

    /// The targets go too, as they remember what they last showed.
    pub fn replace_renderer(&mut self, renderer: Renderer) {
        self.renderer = renderer;
        self.drop_targets_from(0);
    }

    fn drop_targets_from(&mut self, first: usize) {
        for (_, id) in self.targets.drain(first.min(self.targets.len())..) {
            self.egui.free_texture(&id);
        }
    }

    /// One of the pictures that were last drawn.
    pub fn read_picture(&self, index: usize) -> Result<image::RgbImage> {
        self.targets[index].0.read(&self.renderer.gpu)
    }

    pub fn update_textures(&mut self, mut changes: TexturesDelta) {
        let gpu = &self.renderer.gpu;
        for id in std::mem::replace(&mut self.freed, changes.free.drain().collect()) {
            self.egui.free_texture(&id);
            self.textures.remove(id);
        }
        for (id, deltas) in changes.set.drain() {
            for delta in deltas.iter() {
                self.textures.apply(id, delta);
                self.egui.update_texture(&gpu.device, &gpu.queue, id, delta);
            }
        }
    }

    pub fn max_texture_side(&self) -> u32 {
        self.renderer.gpu.device.limits().max_texture_dimension_2d
    }

    pub fn draw_pictures(&mut self, frames: &[Frame]) -> Result<()> {
        self.drop_targets_from(frames.len());
        for (index, frame) in frames.iter().enumerate() {
            if self.targets.get(index).is_none_or(|(target, _)| target.size != frame.size) {
                let gpu = &self.renderer.gpu;
                let target = Target::new(gpu, frame.size)?;
                let id = self.egui.register_native_texture(
                    &gpu.device,
                    &target.encoded,
                    wgpu::FilterMode::Nearest,
                );
                match self.targets.get_mut(index) {
                    Some(slot) => {
                        let (_, old_id) = std::mem::replace(slot, (target, id));
                        self.egui.free_texture(&old_id);
                    }
                    None => self.targets.push((target, id)),
                }
            }
            self.renderer.draw(frame, &mut self.targets[index].0)?;
        }
        Ok(())
    }

    /// Returns whether the frame was shown.
    pub fn present(
        &mut self,
        mut primitives: Vec<ClippedPrimitive>,
        pixels_per_point: f32,
    ) -> Result<bool> {
        let gpu = self.renderer.gpu.clone();
        gpu.check()?;
        self.attach_pictures(&mut primitives);

        let surface_texture = self.acquire()?;
        let is_shown = surface_texture.is_some();
        if let Some(surface_texture) = surface_texture {
            let size_in_pixels = [self.config.width, self.config.height];
            let screen = egui_wgpu::ScreenDescriptor { size_in_pixels, pixels_per_point };
            let mut encoder = gpu.device.create_command_encoder(&Default::default());
            let uploads = self.egui.update_buffers(
                &gpu.device,
                &gpu.queue,
                &mut encoder,
                &primitives,
                &screen,
            );
            let view = surface_texture.texture.create_view(&Default::default());
            let pass = flat_pass(
                &mut encoder,
                "interface",
                &view,
                wgpu::LoadOp::Clear(wgpu::Color::BLACK),
            );
            self.egui.render(&mut pass.forget_lifetime(), &primitives, &screen);
            gpu.queue.submit(uploads.into_iter().chain([encoder.finish()]));
            self.window.pre_present_notify();
            gpu.queue.present(surface_texture);
        }
        gpu.check().map(|()| is_shown)
    }

    /// Swaps the interface's picture numbers for the textures that were drawn for them.
    fn attach_pictures(&self, primitives: &mut [ClippedPrimitive]) {
        for clipped in primitives {
            if let Primitive::Mesh(mesh) = &mut clipped.primitive
                && let TextureId::User(index) = mesh.texture_id
            {
                mesh.texture_id =
                    self.targets.get(index as usize).map_or_else(Default::default, |(_, id)| *id);
            }
        }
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
