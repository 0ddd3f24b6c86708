//! Changes which items a TOML array has, while each keeps its comments.
//!
//! The parser gives an item all the text since the comma before it. But a comment on that comma's
//! line is about the item before, so it has to travel with that one.

use toml_edit::{Array, RawString, Value};

fn text_of(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or("")
}

/// What ends the line that this text starts on, and the lines after it.
fn split_at_line_end(text: &str) -> (&str, &str) {
    text.split_at(text.find('\n').unwrap_or(0))
}

/// Makes `array` hold `items`. Each comes with the index of the old item that it continues, if any.
pub fn set_items(array: &mut Array, items: Vec<(Option<usize>, Value)>) {
    let old = array.clone();
    // With no comma after the last item, what stands before the bracket is counted as that item's.
    let last_suffix = text_of(old.iter().last().and_then(|last| last.decor().suffix()));
    let mut ending = text_of(Some(old.trailing())).to_owned();
    if !old.trailing_comma() {
        ending.insert_str(0, last_suffix);
    }
    let prefixes = old.iter().map(|item| text_of(item.decor().prefix()));
    let gaps: Vec<_> = prefixes.chain([ending.as_str()]).map(split_at_line_end).collect();
    let mut item_lines =
        gaps[..old.len()].iter().filter_map(|(_, lines)| lines.rfind('\n').map(|at| &lines[at..]));
    let new_line = item_lines.next_back();

    array.clear();
    let mut line_end = gaps[0].0;
    for (index, (source, mut item)) in items.into_iter().enumerate() {
        let before = match source.map(|source| gaps[source].1).filter(|lines| lines.contains('\n'))
        {
            Some(own_lines) => own_lines,
            None if source.is_none() || !line_end.is_empty() => new_line.unwrap_or(" "),
            None => " ",
        };
        let before = match before {
            // Whatever follows a comment on its line would become part of it.
            " " if line_end.contains('#') => "\n",
            " " if index == 0 => "",
            before => before,
        };
        item.decor_mut().set_prefix(format!("{line_end}{before}"));
        if source.is_none_or(|source| source + 1 == old.len() && !old.trailing_comma()) {
            item.decor_mut().set_suffix("");
        }
        array.push_formatted(item);
        line_end = source.map_or("", |source| gaps[source + 1].0);
    }
    let last_lines = gaps[old.len()].1;
    let line_break = if line_end.contains('#') && !last_lines.contains('\n') { "\n" } else { "" };
    array.set_trailing(format!("{line_end}{line_break}{last_lines}"));
}
