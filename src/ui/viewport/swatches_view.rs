//! The swatches: every style, still and at its 1080p size, on three backgrounds.

use egui::{Rect, Ui, Vec2, vec2};

use super::state::ViewState;
use crate::analysis::readability::Background;
use crate::base::language::Translator;
use crate::base::memo::Memo;
use crate::base::shared::Shared;
use crate::checks::PopupReport;
use crate::frame::Swatches;
use crate::project::Preview;
use crate::ui::context::PanelContext;

const MAX_STRIP_SIZE: Vec2 = vec2(1600.0, 400.0);

#[derive(Default)]
pub struct SwatchesView(Memo<(Shared<Preview>, Option<Shared<PopupReport>>), Swatches>);

impl SwatchesView {
    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext, state: &mut ViewState) {
        let room = state.room;
        let inputs = (context.preview.clone(), context.derived.checks.latest_popups.clone());
        let current = &*self.0.get(&inputs, |_| context.derived.swatches_of(context.preview));
        let layers = state.layers.of_popups();
        let language = Some(ui.language());
        let strip_count = Background::ALL.len() as f32;
        let size = vec2(room.width(), (room.height() / strip_count).floor()).min(MAX_STRIP_SIZE);
        let mut rect =
            Rect::from_min_size(room.center() - size * vec2(1.0, strip_count) / 2.0, size);
        for &background in Background::ALL {
            state.compare.paint(ui, rect, |painter, rect, pinned| {
                context.pictures.paint_samples(painter, rect, layers, |size| match pinned {
                    Some(pinned) => {
                        pinned.swatches.in_scene_of(current).strip(size, background, language)
                    }
                    None => current.strip(size, background, language),
                });
            });
            state.compare.annotate(ui, rect);
            rect = rect.translate(vec2(0.0, size.y));
        }
    }
}
