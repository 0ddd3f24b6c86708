//! What a popup says, from a text such as `{reaction} {amount}`.

use crate::formats::hit_log::plain_name;

const AMOUNT: &str = "amount";

enum TemplatePart<'a> {
    Plain(&'a str),
    Column(&'a str),
}

/// A brace with no partner is plain text.
fn parts(template: &str) -> Vec<TemplatePart<'_>> {
    let mut parts = Vec::new();
    let mut rest = template;
    while let Some((plain, after)) = rest.split_once('{')
        && let Some((column, after)) = after.split_once('}')
    {
        parts.extend([TemplatePart::Plain(plain), TemplatePart::Column(column)]);
        rest = after;
    }
    parts.push(TemplatePart::Plain(rest));
    parts
}

/// The columns that it quotes. The first `{amount}` is the number, and is not among them.
pub fn quoted_columns(template: &str) -> Vec<&str> {
    let named = parts(template).into_iter().filter_map(|part| match part {
        TemplatePart::Column(name) => Some(name),
        TemplatePart::Plain(_) => None,
    });
    let mut columns: Vec<_> = named.collect();
    columns
        .iter()
        .position(|name| plain_name(name) == AMOUNT)
        .inspect(|&it| _ = columns.remove(it));
    columns
}

/// The same text, with each column under its [`plain_name`].
pub fn with_plain_names(template: &str) -> String {
    let written = |part| match part {
        TemplatePart::Plain(text) => text.to_owned(),
        TemplatePart::Column(name) => format!("{{{}}}", plain_name(name)),
    };
    parts(template).into_iter().map(written).collect()
}

/// The text before the number, and that after it. With no number there is nothing after it.
pub fn fill<'a>(template: &str, cell_in: impl Fn(&str) -> &'a str) -> (String, Option<String>) {
    let mut before = String::new();
    let mut after: Option<String> = None;
    for part in parts(template) {
        let text = match part {
            TemplatePart::Column(name) if after.is_none() && plain_name(name) == AMOUNT => {
                after = Some(String::new());
                ""
            }
            TemplatePart::Column(name) => cell_in(name),
            TemplatePart::Plain(text) => text,
        };
        after.as_mut().unwrap_or(&mut before).push_str(text);
    }
    // An empty cell would leave the space that was meant to follow it.
    match after {
        Some(after) => (before.trim_start().into(), Some(after.trim_end().into())),
        None => (before.trim().into(), None),
    }
}
