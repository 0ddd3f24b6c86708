//! Where the window opens.

use winit::dpi::{LogicalSize, PhysicalPosition};
use winit::event_loop::ActiveEventLoop;
use winit::monitor::MonitorHandle;
use winit::window::{Window, WindowAttributes};

use crate::ui::WindowPlacement;

/// A point this far in from a window's corner is on its title bar.
const TITLE_BAR_INSET_PX: i64 = 40;

/// Whether a window with its corner here could be taken hold of on this monitor.
fn shows_title_bar(monitor: &MonitorHandle, [x, y]: [i32; 2]) -> bool {
    let is_inside = |corner: i32, start: i32, length: u32| {
        let offset = i64::from(corner) + TITLE_BAR_INSET_PX - i64::from(start);
        (0..i64::from(length)).contains(&offset)
    };
    let origin = monitor.position();
    let size = monitor.size();
    is_inside(x, origin.x, size.width) && is_inside(y, origin.y, size.height)
}

/// A window as it was left, as far as the present monitors allow.
pub fn attributes(
    events: &ActiveEventLoop,
    remembered: Option<WindowPlacement>,
) -> WindowAttributes {
    let mut attributes = Window::default_attributes();
    let mut monitor = events.primary_monitor().or_else(|| events.available_monitors().next());
    if let Some(position) = remembered.and_then(|placement| placement.position)
        && let Some(home) = events.available_monitors().find(|home| shows_title_bar(home, position))
    {
        attributes = attributes.with_position(PhysicalPosition::<i32>::from(position));
        monitor = Some(home);
    }
    let screen_size = monitor.map_or([f64::MAX; 2], |monitor| {
        monitor.size().to_logical::<f64>(monitor.scale_factor()).into()
    });
    let placement = WindowPlacement::on_screen(remembered, screen_size);
    attributes
        .with_inner_size(LogicalSize::<f64>::from(placement.size))
        .with_maximized(placement.maximized)
}

/// What to remember of a window. One that is minimised or maximised keeps its size from `before`.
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
