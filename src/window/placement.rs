//! Where the window opens.

use winit::dpi::{LogicalSize, PhysicalPosition};
use winit::event_loop::ActiveEventLoop;
use winit::monitor::MonitorHandle;
use winit::window::{Window, WindowAttributes};

use crate::ui::WindowPlacement;

/// Whether the title bar of a window there could be taken hold of.
fn holds(monitor: &MonitorHandle, [x, y]: [i32; 2]) -> bool {
    let (corner, size) = (monitor.position(), monitor.size());
    let inside = |at: i32, start: i32, length: u32| {
        (0..i64::from(length)).contains(&(i64::from(at) + 40 - i64::from(start)))
    };
    inside(x, corner.x, size.width) && inside(y, corner.y, size.height)
}

/// As it was left, as far as the monitors that are there now allow.
pub fn attributes(
    events: &ActiveEventLoop,
    placement: Option<WindowPlacement>,
) -> WindowAttributes {
    let position = placement.and_then(|it| it.position);
    let home = position.and_then(|at| events.available_monitors().find(|it| holds(it, at)));
    let mut attributes = Window::default_attributes();
    if let Some(at) = position.filter(|_| home.is_some()) {
        attributes = attributes.with_position(PhysicalPosition::<i32>::from(at));
    }
    let monitor = home.or_else(|| events.primary_monitor());
    let screen = monitor
        .or_else(|| events.available_monitors().next())
        .map_or([f64::MAX; 2], |it| it.size().to_logical::<f64>(it.scale_factor()).into());
    let WindowPlacement { size, maximized, .. } = WindowPlacement::on_screen(placement, screen);
    attributes.with_inner_size(LogicalSize::<f64>::from(size)).with_maximized(maximized)
}

pub fn of(window: &Window, before: Option<WindowPlacement>) -> Option<WindowPlacement> {
    let size = window.inner_size().to_logical::<f64>(window.scale_factor());
    if window.is_minimized() == Some(true) || size.width.min(size.height) == 0.0 {
        return before;
    }
    Some(match window.is_maximized() {
        true => WindowPlacement { maximized: true, ..before.unwrap_or(WindowPlacement::FIRST) },
        false => WindowPlacement {
            size: size.into(),
            position: window.outer_position().ok().map(Into::into),
            maximized: false,
        },
    })
}
