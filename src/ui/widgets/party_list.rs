//! A sweep's worst parties.

use egui::{RichText, Ui, vec2};

use super::form::named;
use super::theme;
use crate::analysis::framing::{Sweep, SweepInputs, SweptParty, is_cropped};
use crate::base::language::{Translator, tr};
use crate::wording::describe_reach;

const LISTED: usize = 30;

/// Returns a party that was clicked.
pub fn show(ui: &mut Ui, inputs: &SweepInputs, sweep: &Sweep) -> Option<SweptParty> {
    let mut clicked = None;
    for case in sweep.worst.iter().take(LISTED) {
        let color = if is_cropped(case.reach) { theme::BAD } else { theme::FAINT };
        let (party, screen) =
            (crate::wording::describe_party(inputs, case.party), sweep.screens[case.screen]);
        let detail =
            RichText::new(format!("{screen}  {}", ui.translate(describe_reach(case.reach))))
                .color(color);
        let button =
            egui::Button::selectable(false, ui.translate(&party)).right_text(detail).truncate();
        let hint = tr!(
            ui,
            "{party}\nThe number is its reach: above 1, someone is past the picture's edge.",
            party
        );
        if named(
            ui.add_sized(vec2(ui.available_width(), theme::ROW_HEIGHT), button),
            &ui.translate(&party),
        )
        .on_hover_text(hint)
        .clicked()
        {
            clicked = Some(*case);
        }
    }
    clicked
}
