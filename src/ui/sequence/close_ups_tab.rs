//! The Close-ups tab: the camera move that each role gets as the MVP.

use egui::Ui;

use super::close_up::CloseUpPanel;
use super::roles_tab::show_role_list;
use crate::base::language::text;
use crate::ui::common::markers;
use crate::ui::context::PanelContext;
use crate::ui::tabs::TabPanel;
use crate::ui::widgets::note;

#[derive(Default)]
pub struct CloseUpsTab {
    close_up: CloseUpPanel,
}

impl TabPanel for CloseUpsTab {
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        note(ui, text!("Each role has its own close-up, which plays when it is the MVP."));
        show_role_list(ui, context);
    }

    fn show_inspector(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        if let Some(role) = context.selected_role() {
            context.widgets.group(ui, text!("Role's close-up"), true, |ui| {
                self.close_up.show(ui, context, role.role_id)
            });
        }
        markers::show_group(ui, context);
    }
}
