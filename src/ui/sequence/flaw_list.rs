//! The list of what goes wrong during a camera's move.

use egui::{Label, RichText, Sense, Ui};

use crate::analysis::framing::FlawedStretch;
use crate::base::language::{Translator, tr};
use crate::base::time::Ticks;
use crate::ui::widgets::{note_the_rest, theme};

const MAX_FLAWS_LISTED: usize = 12;

/// Returns how far into the move a flaw starts, if one was clicked.
pub fn show(ui: &mut Ui, flaws: &[FlawedStretch]) -> Option<Ticks> {
    if flaws.is_empty() {
        ui.colored_label(theme::GOOD, tr!(ui, "Fine on every listed screen."));
    }
    let mut clicked = None;
    for flaw in flaws.iter().take(MAX_FLAWS_LISTED) {
        let text = RichText::new(ui.translate(flaw)).color(theme::CAUTION);
        let line = ui.add(Label::new(text).sense(Sense::click()));
        if line.on_hover_text(tr!(ui, "Click to go there.")).clicked() {
            clicked = Some(Ticks::from_secs(flaw.secs[0]));
        }
    }
    note_the_rest(ui, flaws.len(), MAX_FLAWS_LISTED);
    clicked
}
