//! The window: winit's events in, the interface's pictures out.

mod alert;
mod painter;
mod placement;
mod shaders;
mod textures;

use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::ViewportId;
use painter::Painter;
use shaders::ShaderWatch;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::window::{Window, WindowId};

use crate::base::language::{Language, text};
use crate::base::problem::{Problem, Result};
use crate::base::watch::SETTLES;
use crate::project::Project;
use crate::ui::{App, Command, Request, UserState, install_theme};

/// A device that fails in this many frames running will not be mended by another.
const MOST_FAILURES: u32 = 3;
const DRIVER_RESET: Duration = Duration::from_millis(1500);
const UNSEEN_FRAME: Duration = Duration::from_secs(1);

/// From another thread: there is something new to show.
struct Wake;

/// Runs until the user quits. `language` stands in for the system's.
pub fn open(opened: Result<Project>, language: Option<Language>) -> Result<()> {
    let opened = opened.inspect_err(alert::of_bad_scene)?;
    let started = Instant::now();
    let mut events = EventLoop::with_user_event();
    // Its Quit would end the process without asking about unsaved work.
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut events, false);
    let events = events.build().map_err(|_| {
        Problem::new(
            "there is no display for a window; `curtaincall render -o picture.png` needs none",
        )
    })?;
    let mut user_state = UserState::of_user();
    user_state.preferences.language = language.or(user_state.preferences.language);
    let mut handler = Handler {
        app: App::with_user_state(opened, user_state),
        shell: None,
        outcome: Ok(()),
        waker: events.create_proxy(),
        started,
    };
    let ran = events.run_app(&mut handler);
    ran.map_err(|error| {
        Problem::new(text!("the window failed: {error}", error = error.to_string()))
    })?;
    handler.outcome.inspect_err(alert::of_failed_window)
}

struct Handler {
    app: App,
    shell: Option<Shell>,
    outcome: Result<()>,
    waker: EventLoopProxy<Wake>,
    started: Instant,
}

impl ApplicationHandler<Wake> for Handler {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.shell.is_none() {
            self.outcome = Shell::new(events, &mut self.app, &self.waker)
                .map(|shell| self.shell = Some(shell));
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, _: Wake) {
        self.shell.iter().for_each(|shell| shell.window.request_redraw());
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let (Some(shell), app) = (&mut self.shell, &mut self.app) else { return };
        match event {
            WindowEvent::RedrawRequested => {
                self.outcome = shell.redraw(app);
                app.user_state
                    .stats
                    .first_frame_ms
                    .get_or_insert_with(|| self.started.elapsed().as_secs_f32() * 1e3);
                return;
            }
            WindowEvent::CloseRequested => app.run(shell.input.egui_ctx(), Command::Quit),
            WindowEvent::Occluded(is_hidden) => shell.is_hidden = is_hidden,
            WindowEvent::Resized(_) | WindowEvent::Moved(_) => {
                app.user_state.preferences.window =
                    placement::of(&shell.window, app.user_state.preferences.window);
            }
            _ => {}
        }
        if shell.input.on_window_event(&shell.window, &event).repaint {
            shell.window.request_redraw();
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.app.write_user_state();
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
    shaders: Option<ShaderWatch>,
    title: String,
    redraw_at: Option<Instant>,
    is_hidden: bool,
    failures: u32,
}

impl Shell {
    fn new(events: &ActiveEventLoop, app: &mut App, waker: &EventLoopProxy<Wake>) -> Result<Self> {
        let attributes = placement::attributes(events, app.user_state.preferences.window)
            .with_title(app.title());
        let window = events.create_window(attributes);
        let window = Arc::new(window.map_err(|error| {
            Problem::new(text!("cannot open a window: {error}", error = error.to_string()))
        })?);
        let painter = Painter::new(window.clone(), events.owned_display_handle())?;
        app.user_state.stats.adapter = painter.renderer.gpu.description();

        let ctx = egui::Context::default();
        install_theme(&ctx);
        let (ui_thread, ui_waker, shader_waker) =
            (std::thread::current().id(), waker.clone(), waker.clone());
        // What this thread asks for comes back with each pass.
        ctx.set_request_repaint_callback(move |_| {
            if std::thread::current().id() != ui_thread {
                _ = ui_waker.send_event(Wake);
            }
        });
        let (scale, max_side) = (window.scale_factor() as f32, painter.max_texture_side() as usize);
        Ok(Self {
            input: egui_winit::State::new(
                ctx,
                ViewportId::ROOT,
                &window,
                Some(scale),
                None,
                Some(max_side),
            ),
            shaders: ShaderWatch::in_checkout(move || _ = shader_waker.send_event(Wake)),
            title: app.title(),
            redraw_at: Some(Instant::now()),
            is_hidden: false,
            failures: 0,
            painter,
            window,
        })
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
        self.painter.update_textures(output.textures_delta);
        if self.is_hidden || self.window.is_minimized() == Some(true) {
            self.slow_down();
            return Ok(());
        }

        self.reload_shaders(app);
        self.draw_pictures(app, &ctx);
        let primitives = ctx.tessellate(output.shapes, output.pixels_per_point);
        let smooth = |average: &mut f32| {
            *average += (started.elapsed().as_secs_f32() * 1e3 - *average) * 0.2
        };
        smooth(&mut app.user_state.stats.cpu_ms);
        let presented = self.painter.present(primitives, output.pixels_per_point);
        smooth(&mut app.user_state.stats.frame_ms);
        app.user_state.stats.ring_bytes = self.painter.renderer.popups.ring_bytes();
        if presented == Ok(false) {
            self.slow_down();
        }
        self.recover_from(presented.map(drop), app)
    }

    /// With no frame shown there is no display to wait for, and an animation would spin.
    fn slow_down(&mut self) {
        self.redraw_at = self.redraw_at.map(|at| at.max(Instant::now() + UNSEEN_FRAME));
    }

    fn draw_pictures(&mut self, app: &mut App, ctx: &egui::Context) {
        let request = app.request.take();
        if request == Some(Request::LoseDevice) {
            self.painter.renderer.gpu.destroy();
        }
        let mut drawn = self.painter.draw_pictures(&app.frames());
        if request == Some(Request::CopyPicture) {
            drawn = drawn
                .and_then(|()| self.painter.main_picture())
                .map(|picture| app.copy_picture(ctx, picture));
        }
        // A failure of the device itself is dealt with after presenting.
        if let (Err(problem), Ok(())) = (drawn, self.painter.renderer.gpu.check()) {
            app.notices.error(&problem);
        }
        self.painter
            .renderer
            .take_font_warnings()
            .iter()
            .for_each(|warning| app.notices.warn(warning));
    }

    fn reload_shaders(&mut self, app: &mut App) {
        let Some(shaders) = &mut self.shaders else { return };
        let reloaded =
            shaders.has_news().then(|| shaders.reload(&self.painter.renderer, &app.frames()));
        if shaders.watch.is_settling() {
            self.redraw_at =
                Some(self.redraw_at.into_iter().fold(Instant::now() + SETTLES, Instant::min));
        }
        if let Some(result) = reloaded {
            app.notices.forget(&shaders.folder);
            match result {
                Ok(renderer) => self.painter.replace_renderer(renderer),
                Err(problem) => app.notices.error(&problem),
            }
            self.window.request_redraw();
        }
    }

    /// Nothing that matters lives on the device, so any failure is met with a new one.
    fn recover_from(&mut self, presented: Result<()>, app: &mut App) -> Result<()> {
        self.failures = if presented.is_ok() { 0 } else { self.failures + 1 };
        if self.failures == 0 || self.failures > MOST_FAILURES {
            return presented;
        }
        app.write_user_state();
        match self.painter.restart() {
            Ok(()) => {
                app.notices.tell(text!("The graphics device was restarted. Nothing is lost."))
            }
            Err(problem) if self.failures == MOST_FAILURES => return Err(problem),
            // A driver that is being reset needs a moment.
            Err(_) => std::thread::sleep(DRIVER_RESET),
        }
        app.user_state.stats.adapter = self.painter.renderer.gpu.description();
        self.window.request_redraw();
        Ok(())
    }
}
