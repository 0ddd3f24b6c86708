//! The Line-up workspace: the party, its photo, and who gets cropped.

mod body_table;
mod camera;
mod game_check;
mod ground;
mod inspector;
mod party_tab;
mod screens;
mod selected;
mod suggestion;
mod sweep_tab;
mod verdicts_tab;

pub use ground::show_stranded_banner;
pub use sweep_tab::{SWEEP_TAB, sweep_headline};

use super::tabs::TabSet;

pub fn tabs() -> TabSet {
    TabSet::new(vec![
        Box::new(party_tab::PartyTab),
        Box::new(verdicts_tab::VerdictsTab),
        Box::new(sweep_tab::SweepTab::default()),
    ])
    .with_footer(|ui, context| camera::show_readout(ui, context.preview.stage()))
    .with_inspector(inspector::show)
}
