//! The interface's language. It is kept in egui's context, as the theme is, so any widget can ask.

use egui::{Context, Id, Painter, Ui};

use crate::base::language::{Language, Translator};

pub fn set_language(ctx: &Context, language: Language) {
    ctx.data_mut(|data| data.insert_temp(Id::NULL, language));
}

impl Translator for Context {
    fn language(&self) -> Language {
        self.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
    }
}

impl Translator for Ui {
    fn language(&self) -> Language {
        self.ctx().language()
    }
}

impl Translator for Painter {
    fn language(&self) -> Language {
        self.ctx().language()
    }
}
