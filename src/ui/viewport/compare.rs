//! A pinned state of the scene, A, to flip or wipe against the current one, B.

use egui::{Align2, Color32, CursorIcon, Rect, Sense, Stroke, Ui, pos2, vec2};

use crate::base::language::tr;
use crate::base::shared::Shared;
use crate::frame::Swatches;
use crate::project::Preview;
use crate::ui::widgets::form::named;
use crate::ui::widgets::theme;

#[derive(Clone, Copy, PartialEq)]
enum Showing {
    A,
    B,
    Wipe,
}

pub struct Compare {
    pub pinned: Shared<Preview>,
    pub playback: crate::popup::Playback,
    pub swatches: Swatches,
    showing: Showing,
    /// How far across A reaches.
    wipe: f32,
}

impl Compare {
    pub fn new(pinned: Shared<Preview>) -> Self {
        Self {
            playback: pinned.playback(),
            swatches: Swatches::new(&pinned),
            pinned,
            showing: Showing::B,
            wipe: 0.5,
        }
    }

    pub fn flip(&mut self) {
        self.showing = if self.showing == Showing::A { Showing::B } else { Showing::A };
    }

    pub fn switches(&mut self, ui: &mut Ui) {
        ui.selectable_value(&mut self.showing, Showing::A, "A")
            .on_hover_text(tr!(ui, "The pinned state. B flips."));
        ui.selectable_value(&mut self.showing, Showing::B, "B")
            .on_hover_text(tr!(ui, "The current state. B flips."));
        named(
            ui.selectable_value(&mut self.showing, Showing::Wipe, tr!(ui, "Wipe")),
            tr!(ui, "Wipe between A and B"),
        );
    }

    fn divider(&self, screen: Rect) -> f32 {
        match self.showing {
            Showing::A => screen.right(),
            Showing::B => screen.left(),
            Showing::Wipe => screen.left() + screen.width() * self.wipe,
        }
    }

    /// A's part of a screen, and B's.
    pub fn split(&self, screen: Rect) -> (Rect, Rect) {
        screen.split_left_right_at_x(self.divider(screen))
    }

    /// Says which side is which, and lets the divider be dragged.
    pub fn annotate(&mut self, ui: &mut Ui, screen: Rect) {
        let (x, y) = (self.divider(screen), screen.top() + screen.height().min(200.0) * 0.2);
        if self.showing != Showing::B {
            theme::caption(
                ui.painter(),
                pos2(x - 4.0, y),
                Align2::RIGHT_CENTER,
                "A",
                theme::ACCENT,
            );
        }
        if self.showing != Showing::Wipe {
            return;
        }
        theme::caption(ui.painter(), pos2(x + 4.0, y), Align2::LEFT_CENTER, "B", theme::ACCENT);
        ui.painter().vline(x, screen.y_range(), Stroke::new(1.5, Color32::WHITE));
        let grip = Rect::from_center_size(pos2(x, screen.center().y), vec2(12.0, screen.height()));
        let grip = named(ui.allocate_rect(grip, Sense::drag()), tr!(ui, "Divider"));
        if let Some(pointer) =
            grip.on_hover_cursor(CursorIcon::ResizeHorizontal).interact_pointer_pos()
        {
            self.wipe = ((pointer.x - screen.left()) / screen.width()).clamp(0.02, 0.98);
        }
    }
}
