//! One line on whether the numbers can be read. It is green only once both checks have passed.

use egui::Color32;

use crate::base::language::{Text, text};
use crate::ui::context::PanelContext;
use crate::ui::widgets::theme;
use crate::wording::describe_read;

#[derive(Clone, Copy, PartialEq)]
pub enum NumberVerdict {
    Pending,
    NothingToRead,
    Fails,
    Passes,
}

impl NumberVerdict {
    pub fn color(self) -> Color32 {
        match self {
            Self::Pending => theme::FAINT,
            Self::NothingToRead => theme::CAUTION,
            Self::Fails => theme::BAD,
            Self::Passes => theme::GOOD,
        }
    }
}

pub fn headline(context: &PanelContext) -> (Text, NumberVerdict) {
    let checks = &context.derived.numbers;
    if context.derived.hit_playback().combat.looks.refusal.is_some() {
        return (text!("The rules make too many looks"), NumberVerdict::Fails);
    }
    let Some(report) = checks.legibility.current() else {
        let earlier = checks.legibility.latest().map(|report| describe_read(report));
        return (earlier.unwrap_or(text!("Reading the numbers…")), NumberVerdict::Pending);
    };
    let read = describe_read(report);
    match checks.contrast.current().map(|contrast| contrast.failures.len()) {
        _ if !report.has_passed() => (read, NumberVerdict::Fails),
        Some(count @ 1..) => (
            text!("{read}, but checks of the styles fail: {count}", read, count),
            NumberVerdict::Fails,
        ),
        _ if report.worst().total.popups == 0 => (read, NumberVerdict::NothingToRead),
        Some(0) => (read, NumberVerdict::Passes),
        None => (read, NumberVerdict::Pending),
    }
}
