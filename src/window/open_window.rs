//! Everything that exists only while there is a window, and the drawing of one frame in it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{ColorImage, ViewportCommand, ViewportId, ViewportOutput};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy};
use winit::window::Window;

use super::painter::SurfacePainter;
use super::placement;
use super::shaders::ShaderWatch;
use crate::base::color::Color;
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::ui::{App, MenuCommand, WindowRequest, install_theme};

/// A device that fails in this many frames running will not be mended by another.
const MAX_FAILED_FRAMES: u32 = 3;
/// About how long a driver takes to reset itself.
const DRIVER_RESET_TIME: Duration = Duration::from_millis(1500);
const UNSEEN_FRAME_INTERVAL: Duration = Duration::from_secs(1);
/// The latest frame's share in the times that the status bar shows.
const LATEST_FRAME_WEIGHT: f32 = 0.2;

/// Another thread sends this when there is something new to show.
pub struct Wake;

pub struct OpenWindow {
    painter: SurfacePainter,
    input: egui_winit::State,
    window: Arc<Window>,
    shaders: Option<ShaderWatch>,
    title: String,
    redraw_at: Option<Instant>,
    is_hidden: bool,
    failed_frames: u32,
}

impl OpenWindow {
    pub fn new(
        events: &ActiveEventLoop,
        app: &mut App,
        waker: &EventLoopProxy<Wake>,
    ) -> Result<Self> {
        let title = app.title();
        let attributes = placement::attributes(events, app.user_state.preferences.window);
        let window = events.create_window(attributes.with_title(&title)).map_err(|error| {
            Problem::new(text!("cannot open a window: {error}", error = Text::foreign(error)))
        })?;
        let window = Arc::new(window);
        let [width, height]: [u32; 2] = window.inner_size().into();
        log::info!("the window is {width}x{height} pixels, at scale {}", window.scale_factor());
        let painter = SurfacePainter::new(window.clone(), events.owned_display_handle())?;
        record_adapter(&painter, app);

        let input = egui_winit::State::new(
            egui_context(waker.clone()),
            ViewportId::ROOT,
            &window,
            Some(window.scale_factor() as f32),
            None,
            Some(painter.max_texture_side() as usize),
        );
        let waker = waker.clone();
        Ok(Self {
            shaders: ShaderWatch::in_checkout(move || _ = waker.send_event(Wake)),
            redraw_at: Some(Instant::now()),
            is_hidden: false,
            failed_frames: 0,
            input,
            title,
            painter,
            window,
        })
    }

    pub fn request_redraw(&self) {
        self.window.request_redraw();
    }

    /// Asks for a frame if one is due, and returns how long the event loop may sleep.
    pub fn schedule_redraw(&mut self) -> ControlFlow {
        if self.redraw_at.take_if(|due| *due <= Instant::now()).is_some() {
            self.request_redraw();
        }
        self.redraw_at.map_or(ControlFlow::Wait, ControlFlow::WaitUntil)
    }

    pub fn take_event(&mut self, event: &WindowEvent, app: &mut App) {
        match event {
            WindowEvent::CloseRequested => app.run(self.input.egui_ctx(), MenuCommand::Quit),
            WindowEvent::Occluded(is_hidden) => self.is_hidden = *is_hidden,
            WindowEvent::Resized(_) | WindowEvent::Moved(_) => {
                let remembered = &mut app.user_state.preferences.window;
                *remembered = placement::of(&self.window, *remembered);
            }
            _ => {}
        }
        if self.input.on_window_event(&self.window, event).repaint {
            self.request_redraw();
        }
    }

    /// Fails only if no new graphics device mends the failure.
    pub fn redraw(&mut self, app: &mut App) -> Result<()> {
        let started = Instant::now();
        let ctx = self.input.egui_ctx().clone();
        let output = ctx.run_ui(self.input.take_egui_input(&self.window), |ui| app.ui(ui));
        self.input.handle_platform_output(&self.window, output.platform_output);
        let requests = output.viewport_output.get(&ViewportId::ROOT);
        self.redraw_at = requests.and_then(|requests| started.checked_add(requests.repaint_delay));
        if let Some(requests) = requests {
            self.answer_paste_request(requests);
        }
        self.set_title(app.title());
        self.painter.textures.update(output.textures_delta);
        if self.is_hidden || self.window.is_minimized() == Some(true) {
            self.slow_down();
            return Ok(());
        }

        self.reload_shaders(app);
        self.draw_pictures(app);
        let primitives = ctx.tessellate(output.shapes, output.pixels_per_point);
        let stats = &mut app.user_state.stats;
        stats.cpu_ms += (millis_since(started) - stats.cpu_ms) * LATEST_FRAME_WEIGHT;
        let presented = self.painter.present(&primitives, output.pixels_per_point);
        stats.frame_ms += (millis_since(started) - stats.frame_ms) * LATEST_FRAME_WEIGHT;
        stats.ring_bytes = self.painter.renderer.popups.ring_bytes();
        match presented {
            Ok(is_shown) => {
                self.failed_frames = 0;
                if !is_shown {
                    self.slow_down();
                }
                Ok(())
            }
            Err(problem) => self.recover_from(problem, app),
        }
    }

    fn answer_paste_request(&mut self, requests: &ViewportOutput) {
        if requests.commands.contains(&ViewportCommand::RequestPaste) {
            let text = self.input.clipboard_text().unwrap_or_default();
            self.input.egui_input_mut().events.push(egui::Event::Paste(text));
            self.request_redraw();
        }
    }

    fn set_title(&mut self, title: String) {
        if self.title != title {
            self.window.set_title(&title);
            self.title = title;
        }
    }

    /// With no frame shown there is no display to wait for, and an animation would spin.
    fn slow_down(&mut self) {
        self.redraw_at = self.redraw_at.map(|due| due.max(Instant::now() + UNSEEN_FRAME_INTERVAL));
    }

    fn draw_pictures(&mut self, app: &mut App) {
        let request = app.request.take();
        if request == Some(WindowRequest::LoseDevice) {
            log::info!("destroying the graphics device, as the user asked");
            self.painter.renderer.gpu.destroy();
        }
        let mut drawn = self.painter.draw_pictures(&app.frames(), request.is_some());
        self.redraw_at = self.redraw_at.into_iter().chain(self.painter.pictures.sharp_at()).min();

        if request == Some(WindowRequest::CopyPicture) {
            drawn = drawn.and_then(|()| self.copy_main_picture(app));
        }
        if let Some(WindowRequest::PickColor { picture, pixel }) = request {
            let picked = drawn.and_then(|()| self.painter.read_picture(picture));
            drawn = picked.map(|picture| app.give_picked_color(Color(picture[pixel.into()].0)));
            self.request_redraw();
        }
        // A failure of the device itself is dealt with after presenting.
        if self.painter.renderer.gpu.check().is_ok() {
            app.notices().report(drawn);
        }
        for warning in self.painter.renderer.take_warnings() {
            app.notices().warn(&warning);
        }
    }

    fn copy_main_picture(&self, app: &mut App) -> Result<()> {
        let Some(picture) = app.main_picture(|index| self.painter.read_picture(index))? else {
            return Ok(());
        };
        let (width, height) = picture.dimensions();
        let ctx = self.input.egui_ctx();
        ctx.copy_image(ColorImage::from_rgb([width as usize, height as usize], &picture));
        let news = text!("The picture is on the clipboard, at {width} × {height}.", width, height);
        app.notices().tell(news);
        // The clipboard is written with the output of the next pass.
        self.request_redraw();
        Ok(())
    }

    fn reload_shaders(&mut self, app: &mut App) {
        let Some(shaders) = &mut self.shaders else { return };
        if !shaders.watch.poll().is_empty() {
            let reloaded = shaders.reload(&self.painter.renderer, &app.frames());
            app.notices().forget(&shaders.folder);
            if let Some(renderer) = app.notices().report(reloaded) {
                self.painter.replace_renderer(renderer);
            }
            self.window.request_redraw();
        }
    }

    /// Nothing that matters lives on the device, so any failure is met with a new one.
    fn recover_from(&mut self, failure: Problem, app: &mut App) -> Result<()> {
        self.failed_frames += 1;
        log::error!("the graphics device is lost: {failure}");
        if self.failed_frames > MAX_FAILED_FRAMES {
            return Err(failure);
        }
        app.write_user_state();
        match self.painter.restart() {
            Ok(()) => {
                record_adapter(&self.painter, app);
                app.notices().tell(text!("The graphics device was restarted. Nothing is lost."));
            }
            Err(problem) if self.failed_frames == MAX_FAILED_FRAMES => return Err(problem),
            Err(problem) => {
                log::warn!("there is no new device yet: {problem}");
                std::thread::sleep(DRIVER_RESET_TIME);
            }
        }
        self.request_redraw();
        Ok(())
    }
}

/// A context with our theme, which other threads can wake the window through.
fn egui_context(waker: EventLoopProxy<Wake>) -> egui::Context {
    let ctx = egui::Context::default();
    install_theme(&ctx);
    let ui_thread = std::thread::current().id();
    // What this thread asks for comes back with each pass.
    ctx.set_request_repaint_callback(move |_| {
        if std::thread::current().id() != ui_thread {
            _ = waker.send_event(Wake);
        }
    });
    ctx
}

/// Names the graphics adapter in the status bar and in the log.
fn record_adapter(painter: &SurfacePainter, app: &mut App) {
    let gpu = &painter.renderer.gpu;
    let info = gpu.adapter.get_info();
    log::info!("drawing with {}, driver {} {}", gpu.description(), info.driver, info.driver_info);
    app.user_state.stats.adapter = gpu.description();
}

pub fn millis_since(start: Instant) -> f32 {
    start.elapsed().as_secs_f32() * 1e3
}
