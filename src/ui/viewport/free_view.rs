//! The party from the free camera, with the photo as an inset.

use egui::{Align2, Rect, Response, Sense, Ui, vec2};

use super::lens::Lens;
use super::{ViewMode, Viewport, level_parts, spot_overlay};
use crate::base::language::tr;
use crate::frame::Layers;
use crate::ui::command::PanelCommand;
use crate::ui::context::PanelContext;
use crate::ui::pictures::{frame_inset, inset_in};
use crate::ui::selection::ListEntry;
use crate::ui::widgets::form::named;
use crate::ui::widgets::theme;
use crate::ui::workspace::Subject;

impl Viewport {
    /// Flies the free camera of any subject. In the line-up, the party's handles come first.
    pub(super) fn take_free_view_input(
        &mut self,
        ui: &mut Ui,
        context: &mut PanelContext,
        room: Rect,
    ) {
        let response = named(ui.allocate_rect(room, Sense::click_and_drag()), tr!(ui, "Viewport"));
        let mut may_orbit = true;
        if context.subject == Subject::LineUp {
            let lens = self.on_party.camera.lens(room);
            let selected = context.selection.slots(context.project).next();
            self.handles.interact(
                &response,
                &lens,
                context.preview.stage(),
                selected,
                context.scene,
            );
            match (&self.spot_map, self.picked_part_list) {
                (Some(map), _) => spot_overlay::take_click(context, map, &response, &lens),
                (None, Some(part_list)) => {
                    level_parts::take_click(context, part_list, &response, &lens)
                }
                (None, None) => select_on_click(context, &response, &lens),
            }
            may_orbit = !self.handles.is_held();
        }
        self.vantage(context.subject).camera.navigate(&response, may_orbit);
    }

    pub(super) fn show_free_view(&mut self, ui: &mut Ui, context: &mut PanelContext, room: Rect) {
        let lens = self.vantage(context.subject).camera.lens(room);
        if context.subject == Subject::LineUp {
            let slots: Vec<_> = context.selection.slots(context.project).collect();
            let selected = slots.iter().fold(0, |bits, slot| bits | 1 << slot);
            let layers =
                Layers { selected, fight: self.shows_fight(context.subject), ..self.layers };
            let layers = Layers { names: layers.names && self.spot_map.is_none(), ..layers };
            let painter = self.paint_stage(ui, context, room, |_| lens.view, layers);
            if let Some(map) = &self.spot_map {
                spot_overlay::paint(ui, &painter, map, &lens);
            }
            self.handles.paint(&painter, &lens, context.preview.stage(), slots.first().copied());
        } else {
            self.paint_stage(ui, context, room, |_| lens.view, self.photo_layers(context.subject));
        }
        let hint = match self.picked_part_list {
            Some(_) => tr!(ui, "Click parts of the level. Press Esc when you have finished."),
            None => {
                tr!(ui, "Drag: orbit  ·  Right-drag + WASD: fly  ·  Middle-drag: pan  ·  F: frame")
            }
        };
        let corner = room.left_top() + vec2(8.0, 8.0);
        theme::caption(&ui.painter_at(room), corner, Align2::LEFT_TOP, hint, theme::FAINT);
        self.annotate_comparison(ui, room);
        self.show_photo_inset(ui, context, room);
    }

    fn show_photo_inset(&mut self, ui: &mut Ui, context: &mut PanelContext, room: Rect) {
        let screen = self.screen(context.preview);
        let rect = inset_in(room, screen.pixels(), Align2::LEFT_BOTTOM);
        self.paint_screen(
            ui,
            context,
            rect,
            screen,
            Layers { names: false, ..self.photo_layers(context.subject) },
        );
        let hint = tr!(ui, "The photo at {screen}. Click, or press P, for full size.", screen);
        if named(frame_inset(ui, rect), tr!(ui, "Photo inset")).on_hover_text(hint).clicked() {
            self.vantage(context.subject).mode = ViewMode::Photo;
        }
    }

    /// The chosen layers, without the aids for framing.
    pub(super) fn photo_layers(&self, subject: Subject) -> Layers {
        Layers {
            acting: self.layers.acting,
            names: self.layers.names,
            fight: self.shows_fight(subject),
            ..Layers::PHOTO
        }
    }
}

/// A click selects the member under it, or nobody.
pub fn select_on_click(context: &mut PanelContext, response: &Response, lens: &Lens) {
    if response.clicked()
        && let Some(pointer) = response.interact_pointer_pos()
    {
        let slot = lens.pick(context.preview.stage(), pointer);
        let entry = slot.and_then(|slot| ListEntry::of_slot(context.project, slot));
        context.outbox.send(PanelCommand::SelectEntry(entry));
    }
}
