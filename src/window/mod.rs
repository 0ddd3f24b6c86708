//! The window: winit's events in, the interface's pictures out.

mod alert;
mod interface;
mod open_window;
mod painter;
mod placement;
mod shaders;
mod textures;

use std::time::Instant;

use open_window::{OpenWindow, Wake, millis_since};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop, EventLoopProxy};
use winit::window::WindowId;

use crate::base::language::{Language, text};
use crate::base::log_file;
use crate::base::problem::{Problem, Result};
use crate::project::Project;
use crate::ui::{App, UserState};

/// Runs until the user quits. A `language` is remembered, as if it were chosen from the menu.
pub fn open(opened: Result<Project>, language: Option<Language>) -> Result<()> {
    let project = opened.inspect_err(alert::of_bad_scene)?;
    let started = Instant::now();
    let events = event_loop()?;
    let mut user_state = UserState::of_user();
    user_state.preferences.language = language.or(user_state.preferences.language);
    if let Some(folder) = user_state.folder() {
        // The window works just as well where no log can be written.
        _ = log_file::start(folder);
    }
    let mut handler = EventHandler {
        app: App::new(project, user_state),
        window: None,
        outcome: Ok(()),
        waker: events.create_proxy(),
        started,
    };
    if let Err(error) = events.run_app(&mut handler) {
        let error = error.to_string();
        log::error!("the event loop failed: {error}");
        return Err(Problem::new(text!("the window failed: {error}", error)));
    }
    match &handler.outcome {
        Ok(()) => log::info!("closed"),
        Err(problem) => {
            log::error!("{problem}");
            alert::of_failed_window(problem);
        }
    }
    handler.outcome
}

fn event_loop() -> Result<EventLoop<Wake>> {
    let mut builder = EventLoop::with_user_event();
    // The default menu's Quit would end the process without asking about unsaved work.
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);
    let advice = "there is no display for a window; `curtaincall render -o picture.png` needs none";
    builder.build().map_err(|_| Problem::new(advice))
}

struct EventHandler {
    app: App,
    window: Option<OpenWindow>,
    /// A failure here ends the program.
    outcome: Result<()>,
    waker: EventLoopProxy<Wake>,
    started: Instant,
}

impl ApplicationHandler<Wake> for EventHandler {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.window.is_none() {
            match OpenWindow::new(events, &mut self.app, &self.waker) {
                Ok(window) => self.window = Some(window),
                Err(problem) => self.outcome = Err(problem),
            }
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, _: Wake) {
        if let Some(window) = &self.window {
            window.request_redraw();
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(window) = &mut self.window else { return };
        if event != WindowEvent::RedrawRequested {
            return window.take_event(&event, &mut self.app);
        }
        self.outcome = window.redraw(&mut self.app);
        let stats = &mut self.app.user_state.stats;
        if stats.first_frame_ms.is_none() {
            let elapsed_ms = millis_since(self.started);
            stats.first_frame_ms = Some(elapsed_ms);
            log::info!("the first frame took {elapsed_ms:.0} ms");
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.app.write_user_state();
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if self.app.has_quit || self.outcome.is_err() {
            // The surface must go while the display that it belongs to is still there.
            self.window = None;
            events.exit();
        }
        if let Some(window) = &mut self.window {
            events.set_control_flow(window.schedule_redraw());
        }
    }
}
