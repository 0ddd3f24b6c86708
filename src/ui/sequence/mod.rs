//! The Sequence workspace: the run, and each role's camera.

mod close_ups_tab;
mod console;
mod cues_tab;
mod fight_tab;
mod flaw_list;
mod holds;
mod role_curve;
mod roles_tab;
mod settlement_tab;
mod titles;
mod tween;

pub use role_curve::link_curve;

use super::tabs::TabSet;
use super::workspace::TabId;

pub fn tabs() -> TabSet {
    let mut console = console::Console::default();
    TabSet::new(vec![
        (TabId::Fight, Box::new(fight_tab::FightTab::default())),
        (TabId::Settlement, Box::new(settlement_tab::SettlementTab::default())),
        (TabId::CloseUps, Box::new(close_ups_tab::CloseUpsTab::default())),
        (TabId::Cues, Box::new(cues_tab::CuesTab)),
        (TabId::Roles, Box::new(roles_tab::RolesTab::default())),
    ])
    .with_footer(move |ui, context| console.show(ui, context))
}
