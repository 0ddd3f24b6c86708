//! What a popup says, from a text such as `{reaction} {amount}`.

use super::plain_name;

const AMOUNT: &str = "amount";

/// Each quoted column after the plain text before it, and then the plain text that is left. A brace
/// with no partner is plain text.
fn split(template: &str) -> (Vec<(&str, &str)>, &str) {
    let mut quotes = Vec::new();
    let mut rest = template;
    while let Some((plain, after)) = rest.split_once('{')
        && let Some((column, after)) = after.split_once('}')
    {
        quotes.push((plain, column));
        rest = after;
    }
    (quotes, rest)
}

/// The columns that it quotes. The first `{amount}` is the number, and is not among them.
pub fn quoted_columns(template: &str) -> Vec<&str> {
    let mut columns: Vec<_> = split(template).0.into_iter().map(|(_, column)| column).collect();
    columns
        .iter()
        .position(|name| plain_name(name) == AMOUNT)
        .inspect(|&it| _ = columns.remove(it));
    columns
}

/// The text before the number, and that after it. With no number there is nothing after it.
pub fn fill<'a>(template: &str, cell_in: impl Fn(&str) -> &'a str) -> (String, Option<String>) {
    let (quotes, rest) = split(template);
    let mut before = None;
    let mut text = String::new();
    for (plain, column) in quotes {
        text += plain;
        if before.is_none() && plain_name(column) == AMOUNT {
            before = Some(std::mem::take(&mut text));
        } else {
            text += cell_in(column);
        }
    }
    text += rest;
    // An empty cell would leave the space that was meant to follow it.
    match before {
        Some(before) => (before.trim_start().into(), Some(text.trim_end().into())),
        None => (text.trim().into(), None),
    }
}
