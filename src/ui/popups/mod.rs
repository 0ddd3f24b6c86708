//! The Popups workspace: the hits, and how their numbers look.

mod hits_tab;
mod inspector;
mod log_names;
mod presets_tab;
mod readability_tab;
mod rules;
mod style_editor;

use super::tabs::TabSet;

pub fn tabs() -> TabSet {
    let mut inspector = inspector::PopupInspector::default();
    TabSet::new(vec![
        Box::new(hits_tab::HitsTab),
        Box::new(presets_tab::PresetsTab),
        Box::new(readability_tab::ReadabilityTab::default()),
    ])
    .with_inspector(move |ui, context| inspector.show(ui, context))
}
