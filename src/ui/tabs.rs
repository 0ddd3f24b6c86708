//! A workspace's side panels: its tabs on the left, and its inspector on the right.

use egui::{Context, Frame, Id, Margin, Panel, ScrollArea, Ui};

use super::context::{PanelContext, Subject};
use crate::base::language::{Text, Translator};

const FOOTER_MARGIN: Margin = Margin::symmetric(0, 6);

/// One tab. To add one, implement this and list it in its workspace's `mod.rs`.
pub trait TabPanel {
    fn title(&self) -> Text;

    /// What the viewport and the timeline show while it is open.
    fn subject(&self) -> Subject;

    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext);

    /// Its own groups in the inspector, above those that the workspace's tabs share.
    fn show_inspector(&mut self, _: &mut Ui, _: &mut PanelContext) {}

    /// Whether the workspace's footer shows under it.
    fn has_footer(&self) -> bool {
        true
    }

    /// Whether the groups that the workspace's tabs share show under its own.
    fn has_shared_inspector(&self) -> bool {
        true
    }

    /// Runs in every pass, even while the tab is hidden, to look after its background work.
    fn update(&mut self, _: &Context, _: &mut PanelContext) {}
}

/// Shows a panel that belongs to a whole workspace. It captures the panel's state, if there is any.
type SharedPanel = Box<dyn FnMut(&mut Ui, &mut PanelContext)>;

pub struct TabSet {
    tabs: Vec<Box<dyn TabPanel>>,
    open_index: usize,
    footer: Option<SharedPanel>,
    inspector: Option<SharedPanel>,
}

impl TabSet {
    pub fn new(tabs: Vec<Box<dyn TabPanel>>) -> Self {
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

    pub fn subject(&self) -> Subject {
        self.tabs[self.open_index].subject()
    }

    pub fn is_open(&self, title: &Text) -> bool {
        self.tabs[self.open_index].title() == *title
    }

    pub fn open(&mut self, title: &Text) {
        if let Some(index) = self.tabs.iter().position(|tab| tab.title() == *title) {
            self.open_index = index;
        }
    }

    pub fn update(&mut self, ctx: &Context, context: &mut PanelContext) {
        for tab in &mut self.tabs {
            tab.update(ctx, context);
        }
    }

    pub fn show_tabs(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        ui.horizontal_wrapped(|ui| {
            for (index, tab) in self.tabs.iter().enumerate() {
                ui.selectable_value(&mut self.open_index, index, ui.translate(tab.title()));
            }
        });
        ui.separator();
        let tab = &mut self.tabs[self.open_index];
        if tab.has_footer()
            && let Some(show_footer) = &mut self.footer
        {
            let workspace = context.user_state.preferences.workspace as usize;
            Panel::bottom(Id::unique(("footer", workspace)))
                .frame(Frame::new().inner_margin(FOOTER_MARGIN))
                .show(ui, |ui| show_footer(ui, context));
        }
        let area = ScrollArea::vertical().id_salt(tab.title().english()).auto_shrink(false);
        area.show(ui, |ui| tab.show(ui, context));
    }

    pub fn show_inspector(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        // A shared inspector stays scrolled where it is when the tab changes.
        let mut shared =
            self.inspector.as_mut().filter(|_| self.tabs[self.open_index].has_shared_inspector());
        let scrolled_tab = shared.is_none().then_some(self.open_index);
        let workspace = context.user_state.preferences.workspace as usize;
        ScrollArea::vertical().id_salt((workspace, scrolled_tab)).auto_shrink(false).show(
            ui,
            |ui| {
                self.tabs[self.open_index].show_inspector(ui, context);
                if let Some(show_shared) = &mut shared {
                    show_shared(ui, context);
                }
            },
        );
    }
}
