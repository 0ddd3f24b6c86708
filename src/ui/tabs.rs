//! A workspace's side panels: its tabs on the left, and its inspector on the right.

use egui::{Button, Color32, Context, Frame, Id, Margin, Panel, ScrollArea, TextStyle, Ui};

use super::context::PanelContext;
use super::widgets::theme;
use super::workspace::TabId;
use crate::base::language::Translator;

const FOOTER_MARGIN: Margin = Margin::symmetric(0, 6);

/// One tab. To add one, give it a [`TabId`], implement this and list both in its workspace's `mod.rs`.
pub trait TabPanel {
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext);

    /// Its own groups in the inspector, above those that the workspace's tabs share.
    fn show_inspector(&mut self, _: &mut Ui, _: &mut PanelContext) {}

    /// Runs in every pass, even while the tab is hidden, to look after its background work.
    fn update(&mut self, _: &Context, _: &mut PanelContext) {}
}

/// Shows a panel that belongs to a whole workspace. It captures the panel's state, if there is any.
type SharedPanel = Box<dyn FnMut(&mut Ui, &mut PanelContext)>;

pub struct TabSet {
    tabs: Vec<(TabId, Box<dyn TabPanel>)>,
    open_index: usize,
    footer: Option<SharedPanel>,
    inspector: Option<SharedPanel>,
}

impl TabSet {
    pub fn new(tabs: Vec<(TabId, Box<dyn TabPanel>)>) -> Self {
        Self { tabs, open_index: 0, footer: None, inspector: None }
    }

    /// Adds a strip under the tabs, which does not scroll with them.
    pub fn with_footer(self, show: impl FnMut(&mut Ui, &mut PanelContext) + 'static) -> Self {
        Self { footer: Some(Box::new(show)), ..self }
    }

    /// Adds the inspector's groups that show whichever tab is open.
    pub fn with_inspector(self, show: impl FnMut(&mut Ui, &mut PanelContext) + 'static) -> Self {
        Self { inspector: Some(Box::new(show)), ..self }
    }

    pub fn open_tab(&self) -> TabId {
        self.tabs[self.open_index].0
    }

    pub fn open(&mut self, tab: TabId) {
        if let Some(index) = self.tabs.iter().position(|&(id, _)| id == tab) {
            self.open_index = index;
        }
    }

    pub fn update(&mut self, ctx: &Context, context: &mut PanelContext) {
        for (_, tab) in &mut self.tabs {
            tab.update(ctx, context);
        }
    }

    pub fn show_tabs(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        self.show_titles(ui);
        ui.separator();
        let (id, tab) = &mut self.tabs[self.open_index];
        if id.has_footer()
            && let Some(show_footer) = &mut self.footer
        {
            Panel::bottom(Id::unique(("footer", id.workspace())))
                .frame(Frame::new().inner_margin(FOOTER_MARGIN))
                .show(ui, |ui| show_footer(ui, context));
        }
        let area = ScrollArea::vertical().id_salt(*id).auto_shrink(false);
        area.show(ui, |ui| tab.show(ui, context));
    }

    /// They are dealt evenly into as few rows as they fit in, so that none is left alone.
    fn show_titles(&mut self, ui: &mut Ui) {
        const GAP: f32 = 2.0;
        let titles: Vec<_> = self.tabs.iter().map(|(id, _)| ui.translate(id)).collect();
        let font = TextStyle::Button.resolve(ui.style());
        const LEAST_PADDING: f32 = 3.0;
        let padding = 2.0 * LEAST_PADDING + GAP;
        let width_of = |title: &String| {
            ui.painter().layout_no_wrap(title.clone(), font.clone(), Color32::WHITE).size().x
                + padding
        };
        let widths: Vec<_> = titles.iter().map(width_of).collect();
        let (room, tab_count) = (ui.available_width() + GAP, titles.len());
        let in_rows = |count: usize| {
            (0..count).map(move |row| {
                (row * tab_count).div_ceil(count)..((row + 1) * tab_count).div_ceil(count)
            })
        };
        let fits =
            |&count: &usize| in_rows(count).all(|row| widths[row].iter().sum::<f32>() <= room);
        for row in in_rows((1..tab_count).find(fits).unwrap_or(tab_count)) {
            let widths = &widths[row.clone()];
            let spare = (room - widths.iter().sum::<f32>()) / widths.len() as f32;
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = GAP;
                ui.spacing_mut().button_padding.x = LEAST_PADDING;
                for (index, width) in row.zip(widths) {
                    let button = Button::selectable(index == self.open_index, &titles[index]);
                    if ui
                        .add_sized(
                            [(width + spare - GAP).floor(), theme::ROW_HEIGHT],
                            button.wrap_mode(egui::TextWrapMode::Extend),
                        )
                        .clicked()
                    {
                        self.open_index = index;
                    }
                }
            });
        }
    }

    pub fn show_inspector(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let (id, tab) = &mut self.tabs[self.open_index];
        let shared = self.inspector.as_mut().filter(|_| id.has_shared_inspector());
        // Each tab, and each thing that is selected, starts at the top of the panel.
        let scrolled = ("inspector", *id, context.selection.entry);
        ScrollArea::vertical().id_salt(scrolled).auto_shrink(false).show(ui, |ui| {
            tab.show_inspector(ui, context);
            if let Some(show_shared) = shared {
                show_shared(ui, context);
            }
        });
    }
}
