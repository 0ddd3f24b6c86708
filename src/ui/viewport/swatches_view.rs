//! The swatches: every style, still and at its 1080p size, on three backgrounds.

use egui::{Align2, Rect, Ui, Vec2, vec2};

use super::Viewport;
use super::compare::Compare;
use crate::analysis::readability::Background;
use crate::base::language::Translator;
use crate::frame::{Layers, Swatches};
use crate::ui::context::PanelContext;
use crate::ui::pictures::PictureContent;
use crate::ui::widgets::theme;

const MAX_STRIP_SIZE: Vec2 = vec2(1200.0, 300.0);

impl Viewport {
    pub(super) fn show_swatches(&mut self, ui: &mut Ui, context: &mut PanelContext, room: Rect) {
        let strip_count = Background::ALL.len() as f32;
        let size = vec2(room.width(), (room.height() / strip_count).floor()).min(MAX_STRIP_SIZE);
        let mut rect =
            Rect::from_min_size(room.center() - size * vec2(1.0, strip_count) / 2.0, size);
        for background in Background::ALL {
            let strip_of = |swatches: &Swatches| {
                PictureContent::Swatches(Box::new(swatches.clone()), background)
            };
            let current =
                strip_of(self.swatches.get(context.preview, |preview| Swatches::new(preview)));
            let pinned = |compare: &Compare| strip_of(&compare.swatches);
            self.paint_compared(ui, context, rect, current, pinned, Layers::PHOTO);
            let corner = rect.left_top() + vec2(6.0, 6.0);
            let name = ui.translate(background);
            theme::caption(ui.painter(), corner, Align2::LEFT_TOP, &name, theme::TEXT);
            self.annotate_comparison(ui, rect);
            rect = rect.translate(vec2(0.0, size.y));
        }
    }
}
