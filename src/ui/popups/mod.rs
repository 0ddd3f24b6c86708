//! The Popups workspace: the hits, and how their numbers look.

mod conditions;
mod fix_dialog;
mod hits_tab;
mod inspector;
mod log_names;
mod presets_tab;
mod readability_tab;
mod screen_tab;
mod style_editor;
mod styles_tab;
mod tiers;

pub use presets_tab::PRESETS_TAB;
pub use readability_tab::READABILITY_TAB;

use super::tabs::TabSet;

pub fn tabs() -> TabSet {
    TabSet::new(vec![
        Box::new(hits_tab::HitsTab),
        Box::new(styles_tab::StylesTab::default()),
        Box::new(presets_tab::PresetsTab::default()),
        Box::new(screen_tab::ScreenTab),
        Box::new(readability_tab::ReadabilityTab),
    ])
    .with_inspector(inspector::show)
}
