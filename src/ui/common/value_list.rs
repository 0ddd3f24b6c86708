//! The boxes to tick for the values of a log's column, which row filters and rules both have.

use egui::Ui;

use crate::base::language::tr;
use crate::base::user_text::excerpt;
use crate::scene::Condition;

pub const MOST_OFFERED: usize = 200;

pub fn title(ui: &Ui, value: &str) -> String {
    if value == Condition::ANY { tr!(ui, "anything but empty").into() } else { excerpt(value) }
}

/// Case does not tell values apart. Returns one that was clicked, and whether it is now ticked.
pub fn show(ui: &mut Ui, values: Vec<&str>, ticked: &[String]) -> Option<(String, bool)> {
    let offered = [vec![Condition::ANY], values].concat();
    let mut clicked = None;
    for (index, &value) in offered.iter().enumerate() {
        let is_same = |other: &str| other.eq_ignore_ascii_case(value);
        let is_repeat = offered[..index].iter().any(|other| is_same(other));
        let mut is_ticked = ticked.iter().any(|other| is_same(other));
        if !is_repeat && ui.checkbox(&mut is_ticked, title(ui, value)).changed() {
            clicked = Some((value.to_owned(), is_ticked));
        }
    }
    clicked
}
