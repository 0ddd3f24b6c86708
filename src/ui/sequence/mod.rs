//! The Sequence workspace: the run, and each role's camera.

mod close_up;
mod close_ups_tab;
mod console;
mod cues_tab;
mod fight_tab;
mod flaw_list;
mod holds;
mod member_row;
mod role_curve;
mod roles_tab;
mod settlement_tab;
mod titles;
mod tween;

pub use close_ups_tab::CLOSE_UPS_TAB;
pub use role_curve::link_curve;
pub use roles_tab::ROLES_TAB;

use super::tabs::TabSet;

pub fn tabs() -> TabSet {
    let mut console = console::Console::default();
    TabSet::new(vec![
        Box::new(fight_tab::FightTab::default()),
        Box::new(settlement_tab::SettlementTab::default()),
        Box::new(close_ups_tab::CloseUpsTab::default()),
        Box::new(cues_tab::CuesTab),
        Box::new(roles_tab::RolesTab::default()),
    ])
    .with_footer(move |ui, context| console.show(ui, context))
}
