//! One line on where the sweep stands. It is green only if all that it speaks for is known to be fine.

use egui::{RichText, Ui};

use crate::base::language::{Translator, text};
use crate::ui::context::PanelContext;
use crate::ui::widgets::theme;
use crate::wording::{describe_flawed, describe_own_flaws};

pub fn headline(ui: &Ui, context: &PanelContext) -> RichText {
    let runner = &context.derived.sweep;
    let unusable = context.preview.dungeons().iter().filter(|dungeon| dungeon.is_err()).count();
    let (text, color) = match runner.shown() {
        None if runner.running().is_some() || context.project.wanted_file().is_some() => {
            (text!("Judging the parties…"), theme::FAINT)
        }
        Some(report) if report.flawed() > 0 => {
            (describe_flawed(&report.total(), report.parties()), theme::BAD)
        }
        _ if unusable > 0 => {
            (text!("Levels that cannot be read: {count}", count = unusable), theme::BAD)
        }
        None => (text!("The parties are not judged yet"), theme::CAUTION),
        Some(report) => match runner.own_flaws().first() {
            Some(&(_, flaws)) => (describe_own_flaws(flaws), theme::BAD),
            None => (describe_flawed(&report.total(), report.parties()), theme::GOOD),
        },
    };
    let is_outdated = runner.running().is_some();
    RichText::new(ui.translate(text)).color(if is_outdated { theme::FAINT } else { color })
}
