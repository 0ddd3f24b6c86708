//! The Popups workspace: the hits, and how their numbers look.

mod conditions;
mod fix_dialog;
mod font_editor;
pub mod health_question;
mod hits_tab;
mod inspector;
mod lanes;
mod log_names;
mod presets_tab;
mod readability_tab;
mod screen_tab;
mod style_editor;
mod styles_tab;
mod tiers;

use super::tabs::TabSet;
use super::workspace::TabId;

pub fn tabs() -> TabSet {
    TabSet::new(vec![
        (TabId::Hits, Box::new(hits_tab::HitsTab)),
        (TabId::Styles, Box::new(styles_tab::StylesTab::default())),
        (TabId::Presets, Box::new(presets_tab::PresetsTab::default())),
        (TabId::Screen, Box::new(screen_tab::ScreenTab)),
        (TabId::Readability, Box::new(readability_tab::ReadabilityTab)),
    ])
    .with_inspector(inspector::show)
}
