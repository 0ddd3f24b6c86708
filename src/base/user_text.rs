//! Text that a user typed: reading it leniently, and quoting it safely.

use super::language::{Text, text};
pub use curtaincall_runtime::popups::half_width;

/// Users' text, made short and printable enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 60;
    let mut shown: String = printable(text).chars().take(LONGEST).collect();
    if text.chars().nth(LONGEST).is_some() {
        shown.push('…');
    }
    shown
}

/// The first of some names, to list in a message. It ends in an ellipsis if there are more.
pub fn excerpts(names: impl IntoIterator<Item = impl AsRef<str>>, at_most: usize) -> String {
    let mut names = names.into_iter();
    let mut shown: Vec<_> = names.by_ref().take(at_most).map(|it| excerpt(it.as_ref())).collect();
    shown.extend(names.next().map(|_| "…".into()));
    shown.join(", ")
}

/// A name fit for a label or a table's cell, made up from the id if there is none.
pub fn name_or(name: &str, noun: Text, id: i64) -> Text {
    match name.trim() {
        "" => text!("{noun} {id}", noun, id),
        name => excerpt(name).into(),
    }
}

/// Replaces control characters, which would break a table's rows or drive the terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// The candidate that `typed` was most likely meant to be.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = excerpt(typed).to_lowercase();
    known
        .into_iter()
        .map(|name| (strsim::jaro_winkler(&typed, &name.to_lowercase()), name))
        .max_by(|(a, _), (b, _)| a.total_cmp(b))
        .map(|(_, name)| name)
}

/// Says what is lacking, and then what may have been meant.
pub fn with_nearest(lack: Text, nearest: Option<&str>) -> Text {
    let Some(nearest) = nearest.map(excerpt) else { return lack };
    text!("{lack}; the nearest is \"{nearest}\"", lack, nearest)
}

/// Keeps a spreadsheet from running a user's text as a formula.
pub fn defuse_formula(text: &str) -> String {
    let text = printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}
