//! Panels that open at the size that they were last dragged to.

use egui::{Panel, Ui, UiBuilder};

use crate::ui::context::PanelContext;

#[derive(Clone, Copy)]
pub enum ResizablePanel {
    Lists,
    Inspector,
    Lanes,
}

impl ResizablePanel {
    /// Its key in the preferences.
    fn name(self) -> &'static str {
        match self {
            Self::Lists => "lists",
            Self::Inspector => "inspector",
            Self::Lanes => "lanes",
        }
    }

    pub fn show(
        self,
        ui: &mut Ui,
        context: &mut PanelContext,
        contents: impl FnOnce(&mut Ui, &mut PanelContext),
    ) {
        let name = self.name();
        let height = ui.available_height();
        let (panel, first_size) = match self {
            Self::Lists => (Panel::left(name).size_range(250.0..=460.0), 284.0),
            Self::Inspector => (Panel::right(name).size_range(310.0..=520.0), 340.0),
            Self::Lanes => {
                let heights = 70.0..=(height * 0.7).max(70.0);
                (Panel::bottom(name).resizable(true).size_range(heights), height * 0.32)
            }
        };
        let remembered = context.preferences.panels.get(name).copied();
        let opening_size = remembered.unwrap_or(first_size);
        let shown = panel.default_size(opening_size).show(ui, |ui| {
            // The contents are laid out apart, or a row that is too wide would widen the panel for good.
            let room = ui.available_rect_before_wrap();
            let mut inside = ui.new_child(UiBuilder::new().max_rect(room));
            inside.add_space(4.0);
            contents(&mut inside, context);
            ui.advance_cursor_after_rect(room);
        });
        let size = match self {
            Self::Lists | Self::Inspector => shown.response.rect.width().round(),
            Self::Lanes => shown.response.rect.height().round(),
        };
        if ui.input(|input| input.pointer.any_released()) && (size - opening_size).abs() > 1.0 {
            context.preferences.panels.insert(name.into(), size);
        }
    }
}
