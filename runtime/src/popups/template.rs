//! What a popup says, from a text such as `{reaction} {amount} x{hits}`.

use super::plain_name;

/// A stretch of what a popup says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    Word(String),
    Amount,
    /// How many hits its total holds.
    Hits,
}

impl Piece {
    fn number_named(name: &str) -> Option<Self> {
        match &*plain_name(name) {
            "amount" => Some(Self::Amount),
            "hits" => Some(Self::Hits),
            _ => None,
        }
    }
}

/// Each name in braces after the plain text before it, and then the plain text that is left. A brace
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

/// The columns that it quotes. The two numbers are not among them.
pub fn quoted_columns(template: &str) -> Vec<&str> {
    let names = split(template).0.into_iter().map(|(_, name)| name);
    names.filter(|name| Piece::number_named(name).is_none()).collect()
}

/// Whether it says how many hits a total holds.
pub fn counts_hits(template: &str) -> bool {
    split(template).0.into_iter().any(|(_, name)| Piece::number_named(name) == Some(Piece::Hits))
}

pub fn fill<'a>(template: &str, cell_in: impl Fn(&str) -> &'a str) -> Vec<Piece> {
    let (quotes, rest) = split(template);
    let quoted = quotes.into_iter().flat_map(|(plain, name)| {
        [
            Piece::Word(plain.into()),
            Piece::number_named(name).unwrap_or_else(|| Piece::Word(cell_in(name).into())),
        ]
    });
    let mut pieces = joined(quoted.chain([Piece::Word(rest.into())]));
    // An empty cell would leave the space that was meant to stand beside it.
    if let Some(Piece::Word(first)) = pieces.first_mut() {
        *first = first.trim_start().into();
    }
    if let Some(Piece::Word(last)) = pieces.last_mut() {
        *last = last.trim_end().into();
    }
    joined(pieces)
}

/// The same, with no word that is empty or next to another.
pub fn joined(pieces: impl IntoIterator<Item = Piece>) -> Vec<Piece> {
    let mut whole = Vec::new();
    for piece in pieces {
        match (whole.last_mut(), piece) {
            (_, Piece::Word(word)) if word.is_empty() => {}
            (Some(Piece::Word(earlier)), Piece::Word(word)) => *earlier += &word,
            (_, piece) => whole.push(piece),
        }
    }
    whole
}
