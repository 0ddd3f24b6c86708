//! The photo of a typical party of each size, on one screen.

use egui::Ui;

use super::photo_view::paint_wall_caption;
use super::state::ViewState;
use super::wall_layout::{self, GAP};
use crate::analysis::framing::{FlawSet, Inspection, Party};
use crate::base::language::tr;
use crate::base::memo::Memo;
use crate::base::shared::Shared;
use crate::frame::Layers;
use crate::project::Preview;
use crate::ui::context::PanelContext;
use crate::world::Stage;

#[derive(Default)]
pub struct SizesView(Memo<Shared<Preview>, Vec<(Inspection, Stage)>>);

impl SizesView {
    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext, state: &mut ViewState) {
        let photos = self.0.get(context.preview, |preview| {
            let Ok(inputs) = preview.sweep_inputs() else { return Vec::new() };
            let stages = inputs
                .rules
                .limits
                .party_sizes()
                .map(|size| inputs.stage(Party::mixed(size, inputs.type_count())));
            stages.map(|stage| (Inspection::new(&stage, &inputs.rules), stage)).collect()
        });
        let (screen, room) = state.screens.show_buttons_above(ui, context.preview, state.room);
        let layers = Layers { names: false, ..state.layers.of_photo() };
        let rects = wall_layout::lay_out(
            &vec![screen.aspect() as f32; photos.len()],
            room.shrink(GAP / 2.0),
        );
        for ((inspection, stage), rect) in photos.iter().zip(rects) {
            let view = stage.photo_view_at(screen.aspect(), layers.acting.photo_secs());
            context.pictures.paint_still(ui, rect, stage, view, layers);
            let seen = inspection.screens.iter().find(|it| it.screen == screen);
            let title = tr!(ui, "Party of {party_size}", party_size = stage.slots.len());
            paint_wall_caption(
                ui,
                rect,
                &title,
                seen.map_or(FlawSet::NONE, |it| it.counted_flaws()),
            );
        }
    }
}
