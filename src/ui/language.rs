//! The interface's language. It is kept in egui's context, as the theme is, so any widget can ask.

use egui::{Context, Id};

use crate::base::language::{Language, ToText, Translator};

pub fn set_language(ctx: &Context, language: Language) {
    if language == Language::Chinese && ctx.language() != language {
        super::widgets::theme::install_chinese_font(ctx);
    }
    ctx.data_mut(|data| data.insert_temp(Id::NULL, language));
}

impl Translator for Context {
    fn language(&self) -> Language {
        self.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
    }

    fn translate(&self, text: impl ToText) -> String {
        with_quotes_for_backticks(text.to_text().in_language(self.language()))
    }
}

/// Backticks mark code in a terminal, but the window's font draws them as accents.
fn with_quotes_for_backticks(text: String) -> String {
    let paired = text.matches('`').count() / 2 * 2;
    if paired == 0 {
        return text;
    }
    let mut quotes = ['“', '”'].into_iter().cycle().take(paired);
    text.chars()
        .map(|character| if character == '`' { quotes.next().unwrap_or('`') } else { character })
        .collect()
}
