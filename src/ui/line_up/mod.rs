//! The Line-up workspace: the party, its photo, and what is wrong with it.

mod body_table;
mod camera;
mod compose_tab;
mod dungeons_tab;
mod figure;
mod fix_dialog;
mod formation_tab;
mod game_check;
mod ground;
mod inspection_tab;
mod inspector;
mod own_screen;
mod party_tab;
mod presentation;
mod screens;
mod selected;
mod size_plans;
mod spots_tab;
mod sweep_tab;

use super::tabs::TabSet;
use super::workspace::TabId;

pub fn tabs() -> TabSet {
    let mut inspector = inspector::LineUpInspector::default();
    TabSet::new(vec![
        (TabId::Party, Box::new(party_tab::PartyTab)),
        (TabId::Compose, Box::new(compose_tab::ComposeTab::default())),
        (TabId::Formation, Box::new(formation_tab::FormationTab::default())),
        (TabId::Dungeons, Box::new(dungeons_tab::DungeonsTab::default())),
        (TabId::Spots, Box::new(spots_tab::SpotsTab::default())),
        (TabId::Inspection, Box::new(inspection_tab::InspectionTab)),
        (TabId::Sweep, Box::new(sweep_tab::SweepTab::default())),
    ])
    .with_footer(|ui, context| camera::show_readout(ui, context.preview.stage()))
    .with_inspector(move |ui, context| inspector.show(ui, context))
}
