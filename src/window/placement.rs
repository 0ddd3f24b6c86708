//! Where the window opens.

use winit::dpi::{LogicalSize, PhysicalPosition};
use winit::event_loop::ActiveEventLoop;
use winit::monitor::MonitorHandle;
use winit::window::{Window, WindowAttributes};

use crate::ui::Placement;

const FIRST: Placement = Placement { size: [1600.0, 900.0], position: None, maximized: false };
const LEAST_REMEMBERED: f64 = 320.0;

/// Whether the title bar of a window there could be taken hold of.
fn holds(monitor: &MonitorHandle, [x, y]: [i32; 2]) -> bool {
    let (corner, size) = (monitor.position(), monitor.size());
    let inside = |at: i32, start: i32, length: u32| {
        (0..i64::from(length)).contains(&(i64::from(at) + 40 - i64::from(start)))
    };
    inside(x, corner.x, size.width) && inside(y, corner.y, size.height)
}

/// As it was left, as far as the monitors that are there now allow.
pub fn attributes(events: &ActiveEventLoop, placement: Option<Placement>) -> WindowAttributes {
    let Placement { size, position, maximized } = placement.unwrap_or(FIRST);
    let home = position
        .and_then(|at| Some((at, events.available_monitors().find(|monitor| holds(monitor, at))?)));
    let mut attributes = Window::default_attributes().with_maximized(maximized);
    let mut size = LogicalSize::<f64>::from(size.map(|side| side.max(LEAST_REMEMBERED)));
    if let Some((at, _)) = &home {
        attributes = attributes.with_position(PhysicalPosition::<i32>::from(*at));
    }
    let monitor = home.map(|(_, monitor)| monitor).or_else(|| events.primary_monitor());
    if let Some(monitor) = monitor.or_else(|| events.available_monitors().next()) {
        let screen = monitor.size().to_logical::<f64>(monitor.scale_factor());
        size = LogicalSize::new(size.width.min(screen.width), size.height.min(screen.height));
    }
    attributes.with_inner_size(size)
}

pub fn of(window: &Window, before: Option<Placement>) -> Option<Placement> {
    let size = window.inner_size().to_logical::<f64>(window.scale_factor());
    if window.is_minimized() == Some(true) || size.width.min(size.height) == 0.0 {
        return before;
    }
    Some(match window.is_maximized() {
        true => Placement { maximized: true, ..before.unwrap_or(FIRST) },
        false => Placement {
            size: size.into(),
            position: window.outer_position().ok().map(Into::into),
            maximized: false,
        },
    })
}
