//! English and Chinese.
//!
//! Text is written in English where it is used, and that is its key in `assets/zh-Hans.toml`. The
//! language belongs to a thread, and is English until something asks for another.

use std::cell::Cell;
use std::collections::HashMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
pub enum Language {
    #[default]
    #[serde(rename = "en")]
    #[value(name = "en")]
    English,
    #[serde(rename = "zh")]
    #[value(name = "zh")]
    Chinese,
}

thread_local!(static CURRENT: Cell<Language> = const { Cell::new(Language::English) });

pub static CHINESE: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
    let catalogue = toml_edit::Document::parse(include_str!("../../assets/zh-Hans.toml"));
    let catalogue = catalogue.expect("a test reads the catalogue");
    catalogue
        .iter()
        .filter_map(|(english, chinese)| Some((english.into(), chinese.as_str()?.into())))
        .collect()
});

impl Language {
    pub fn of_locale(locale: &str) -> Self {
        if locale.to_lowercase().starts_with("zh") { Self::Chinese } else { Self::English }
    }

    pub fn of_system() -> Self {
        Self::of_locale(&sys_locale::get_locale().unwrap_or_default())
    }

    pub fn current() -> Self {
        CURRENT.get()
    }

    /// For this thread, from now on.
    pub fn speak(self) {
        CURRENT.set(self);
    }

    pub fn during<T>(self, work: impl FnOnce() -> T) -> T {
        let before = CURRENT.replace(self);
        let result = work();
        before.speak();
        result
    }
}

/// Our own text in the current language. Never give it a user's.
pub fn t(english: &str) -> &str {
    match Language::current() {
        Language::English => english,
        Language::Chinese => CHINESE.get(english).map_or(english, String::as_str),
    }
}

/// `format!` in the current language. A translation names the arguments by place: `{0}`, `{1}`.
macro_rules! tr {
    ($template:literal $($arguments:tt)*) => {
        $crate::base::language::reword($template, format!($template $($arguments)*))
    };
}
pub(crate) use tr;

/// The text around a format string's arguments.
pub fn literal_pieces(template: &str) -> Vec<String> {
    let (mut pieces, mut piece) = (Vec::new(), String::new());
    let mut characters = template.chars().peekable();
    while let Some(character) = characters.next() {
        if matches!(character, '{' | '}') && characters.next_if_eq(&character).is_none() {
            characters.by_ref().find(|&next| next == '}');
            pieces.push(std::mem::take(&mut piece));
        } else {
            piece.push(character);
        }
    }
    pieces.push(piece);
    pieces
}

/// Lifts the arguments out of the English, which the compiler has checked and formatted.
pub fn reword(template: &str, english: String) -> String {
    let translation = t(template);
    if translation == template {
        return english;
    }
    let pieces = literal_pieces(template);
    let arguments = || {
        let [first, between @ .., last] = &pieces[..] else { return Some(Vec::new()) };
        let (mut rest, mut arguments) =
            (english.strip_prefix(first)?.strip_suffix(last)?, Vec::new());
        for piece in between {
            let (argument, after) = rest.split_once(piece)?;
            arguments.push(argument);
            rest = after;
        }
        arguments.push(rest);
        Some(arguments)
    };
    let Some(arguments) = arguments() else { return english };
    // One pass, so that braces in a user's text are not taken for places.
    let mut parts = translation.split('{');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let filled = part.split_once('}').and_then(|(place, after)| {
            Some([*arguments.get(place.parse::<usize>().ok()?)?, after])
        });
        text.extend(filled.unwrap_or(["{", part]));
    }
    text
}

/// A count with commas between its thousands.
pub fn grouped(count: u64) -> String {
    let digits = count.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}
