//! The swatch board: every style, still and at its 1080p size, on three backgrounds.

use egui::{Align2, Rect, Ui, vec2};

use super::pictures::Content;
use crate::analysis::readability::Background;
use crate::base::language::{ToText, Translator};
use crate::frame::{Layers, Swatches};
use crate::ui::App;
use crate::ui::widgets::theme;

impl App {
    pub(super) fn board(&mut self, ui: &mut Ui, room: Rect) {
        let size = vec2(room.width().min(1200.0), (room.height() / 3.0).floor().min(300.0));
        let corner = room.center() - size * vec2(0.5, 1.5);
        for (background, row) in Background::ALL.into_iter().zip([0.0, 1.0, 2.0]) {
            let rect = Rect::from_min_size(corner + vec2(0.0, size.y * row), size);
            let swatches =
                |swatches: &Swatches| Content::Swatches(Box::new(swatches.clone()), background);
            let current = swatches(self.popup_panel.swatches(&self.preview));
            self.paint_compared(
                ui,
                rect,
                current,
                |compare| swatches(&compare.swatches),
                Layers::PHOTO,
            );
            theme::caption(
                ui.painter(),
                rect.left_top() + vec2(6.0, 6.0),
                Align2::LEFT_TOP,
                &ui.translate(background.to_text()),
                theme::TEXT,
            );
            self.annotate_comparison(ui, rect);
        }
    }
}
