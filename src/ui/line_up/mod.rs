//! The Line-up workspace: the party, its photo, and what is wrong with it.

mod body_table;
mod camera;
mod dungeons_tab;
mod figure;
mod fixes_dialog;
mod formation_tab;
mod game_check;
mod ground;
mod inspector;
mod party_tab;
mod screens;
mod selected;
mod spots_tab;
mod sweep_tab;
mod verdicts_tab;

pub use sweep_tab::SWEEP_TAB;

use super::tabs::TabSet;

pub fn tabs() -> TabSet {
    TabSet::new(vec![
        Box::new(party_tab::PartyTab),
        Box::new(formation_tab::FormationTab::default()),
        Box::new(dungeons_tab::DungeonsTab::default()),
        Box::new(spots_tab::SpotsTab::default()),
        Box::new(verdicts_tab::VerdictsTab),
        Box::new(sweep_tab::SweepTab::default()),
    ])
    .with_footer(|ui, context| camera::show_readout(ui, context.preview.stage()))
    .with_inspector(inspector::show)
}
