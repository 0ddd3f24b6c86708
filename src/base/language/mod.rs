//! English and Chinese.
//!
//! Code says what it means as a [`Text`], which has no language. Only what shows a text to someone
//! turns it into words: the command line in English, and the window and its pictures in the
//! [`Language`] that they were given.
//!
//! A text is written in English where it is used, and that is its key in `assets/zh-Hans.toml`.

mod text;

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
pub use text::{Text, ToText, Translator};
pub(crate) use text::{shown_as_it_is, text};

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

pub static CHINESE: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
    let catalogue = toml_edit::Document::parse(include_str!("../../../assets/zh-Hans.toml"));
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

    /// Finds one of our own texts in this language's catalogue. Never give it a user's text.
    pub fn look_up(self, english: &'static str) -> &'static str {
        match self {
            Self::English => english,
            Self::Chinese => CHINESE.get(english).map_or(english, String::as_str),
        }
    }
}

/// Makes a [`text!`] and words it at once for a [`Translator`]: `tr!(ui, "{count} hits", count)`.
macro_rules! tr {
    ($translator:expr, $english:literal $(,)?) => {{
        use $crate::base::language::Translator as _;
        $translator.language().look_up(const { $crate::base::language::check_arguments!($english) })
    }};
    ($translator:expr, $($text:tt)+) => {{
        use $crate::base::language::Translator as _;
        $translator.translate($crate::base::language::text!($($text)+))
    }};
}
pub(crate) use tr;

/// Gives back a template, which does not compile unless it has exactly these arguments.
macro_rules! check_arguments {
    ($english:literal $(, $name:ident)*) => {{
        // `concat!` keeps `format_args!` from taking a missing argument from the variables in scope.
        _ = format_args!(concat!($english) $(, $name = "")*);
        $english
    }};
}
pub(crate) use check_arguments;

/// A count with commas between its thousands.
pub fn grouped(count: u64) -> String {
    let digits = count.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}
