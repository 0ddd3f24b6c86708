//! The window: winit's events in, the interface's pictures out.

mod painter;

use std::sync::Arc;
use std::time::Instant;

use egui::ViewportId;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

use crate::problem::{Problem, Result};
use crate::scene::Opened;
use crate::ui::{App, Command, install_theme};
use painter::Painter;

/// Runs until the user quits.
pub fn open(opened: Opened) -> Result<()> {
    let events = EventLoop::new().map_err(|_| {
        Problem::new(
            "there is no display for a window; `curtaincall render -o picture.png` needs none",
        )
    })?;
    let mut handler = Handler { app: App::new(opened), shell: None, outcome: Ok(()) };
    events
        .run_app(&mut handler)
        .map_err(|error| Problem::new(format!("the window failed: {error}")))?;
    handler.outcome
}

struct Handler {
    app: App,
    shell: Option<Shell>,
    outcome: Result<()>,
}

impl ApplicationHandler for Handler {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        match Shell::new(events, &mut self.app) {
            Ok(shell) => self.shell = Some(shell),
            Err(problem) => self.outcome = Err(problem),
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(shell) = &mut self.shell else { return };
        match event {
            WindowEvent::RedrawRequested => self.outcome = shell.redraw(&mut self.app),
            WindowEvent::CloseRequested => {
                self.app.run(shell.input.egui_ctx(), Command::Quit);
                shell.window.request_redraw();
            }
            event if shell.input.on_window_event(&shell.window, &event).repaint => {
                shell.window.request_redraw()
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if self.app.has_quit || self.outcome.is_err() {
            // The surface must go while the display it belongs to is still there.
            self.shell = None;
            events.exit();
        }
        let Some(shell) = &mut self.shell else { return };
        if shell.redraw_at.take_if(|at| *at <= Instant::now()).is_some() {
            shell.window.request_redraw();
        }
        events.set_control_flow(shell.redraw_at.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }
}

/// Everything that exists only while there is a window.
struct Shell {
    painter: Painter,
    input: egui_winit::State,
    window: Arc<Window>,
    title: String,
    redraw_at: Option<Instant>,
}

impl Shell {
    fn new(events: &ActiveEventLoop, app: &mut App) -> Result<Self> {
        let mut size = LogicalSize::new(1600.0_f64, 900.0);
        if let Some(monitor) =
            events.primary_monitor().or_else(|| events.available_monitors().next())
        {
            let screen = monitor.size().to_logical::<f64>(monitor.scale_factor());
            size = LogicalSize::new(size.width.min(screen.width), size.height.min(screen.height));
        }
        let attributes = Window::default_attributes().with_title(app.title()).with_inner_size(size);
        let window = events
            .create_window(attributes)
            .map_err(|error| Problem::new(format!("cannot open a window: {error}")))?;
        let window = Arc::new(window);
        let painter = Painter::new(window.clone(), events.owned_display_handle())?;
        app.stats.adapter = painter.renderer.gpu.description();

        let ctx = egui::Context::default();
        install_theme(&ctx);
        let (scale, max_side) = (window.scale_factor() as f32, painter.max_texture_side() as usize);
        let input = egui_winit::State::new(
            ctx,
            ViewportId::ROOT,
            &window,
            Some(scale),
            None,
            Some(max_side),
        );
        Ok(Self { painter, input, window, title: app.title(), redraw_at: Some(Instant::now()) })
    }

    fn redraw(&mut self, app: &mut App) -> Result<()> {
        let started = Instant::now();
        let ctx = self.input.egui_ctx().clone();
        let output = ctx.run_ui(self.input.take_egui_input(&self.window), |ui| app.ui(ui));
        self.input.handle_platform_output(&self.window, output.platform_output);
        let viewport = output.viewport_output.get(&ViewportId::ROOT);
        self.redraw_at = viewport.and_then(|viewport| started.checked_add(viewport.repaint_delay));
        if viewport.is_some_and(|viewport| {
            viewport.commands.contains(&egui::ViewportCommand::RequestPaste)
        }) {
            let text = self.input.clipboard_text().unwrap_or_default();
            self.input.egui_input_mut().events.push(egui::Event::Paste(text));
            self.window.request_redraw();
        }
        if self.title != app.title() {
            self.title = app.title();
            self.window.set_title(&self.title);
        }

        if let Err(problem) = self.painter.draw_pictures(&app.frames()) {
            app.notices.error(&problem);
        }
        for warning in self.painter.renderer.take_font_warnings() {
            app.notices.warn(&warning);
        }
        let primitives = ctx.tessellate(output.shapes, output.pixels_per_point);
        let smooth = |average: &mut f32| {
            *average += (started.elapsed().as_secs_f32() * 1e3 - *average) * 0.2
        };
        smooth(&mut app.stats.cpu_ms);
        self.painter.present(primitives, output.textures_delta, output.pixels_per_point)?;
        smooth(&mut app.stats.frame_ms);
        app.stats.ring_bytes = self.painter.renderer.popups.ring_bytes();
        Ok(())
    }
}
