//! Choosing a file: the system's dialog, or a typed path where the system has none.
//!
//! The question and its answer live in egui's memory, so any widget can ask.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use egui::{Context, Id};

use crate::base::language::tr;

/// No person dismisses a dialog this fast, so it never appeared.
const NEVER_SHOWN: Duration = Duration::from_millis(400);

#[derive(Clone)]
pub struct Question {
    asker: Id,
    title: String,
    /// None asks for a folder.
    extensions: &'static [&'static str],
    /// The name to offer, if a file is to be written.
    save_as: Option<String>,
    typed: String,
    needs_confirming: bool,
}

impl Question {
    pub fn open(asker: Id, title: &str, extensions: &'static [&'static str]) -> Self {
        Self {
            asker,
            title: title.into(),
            extensions,
            save_as: None,
            typed: String::new(),
            needs_confirming: false,
        }
    }

    pub fn save(asker: Id, title: &str, extensions: &'static [&'static str], name: &str) -> Self {
        Self { save_as: Some(name.into()), ..Self::open(asker, title, extensions) }
    }

    pub fn ask(self, ctx: &Context) {
        ctx.data_mut(|data| data.insert_temp(Id::NULL, self));
        ctx.request_repaint();
    }

    fn ask_system(&self, folder: Option<&Path>) -> Option<PathBuf> {
        let dialog = rfd::FileDialog::new()
            .set_title(&self.title)
            .set_directory(folder.unwrap_or(".".as_ref()));
        if self.extensions.is_empty() {
            return dialog.pick_folder();
        }
        let dialog = dialog.add_filter(self.extensions.join(", "), self.extensions);
        match &self.save_as {
            Some(name) => dialog.set_file_name(name).save_file(),
            None => dialog.pick_file(),
        }
    }

    /// `Some` once the user has answered or cancelled.
    fn ask_typed(&mut self, ui: &mut egui::Ui, folder: Option<&Path>) -> Option<Option<PathBuf>> {
        ui.set_width(460.0);
        ui.strong(&self.title);
        let label = ui.label(tr!(ui, "Path"));
        let hint = match (&self.save_as, self.extensions) {
            (Some(name), _) => name.clone(),
            (None, []) => tr!(ui, "a folder").into(),
            (None, extensions) => {
                tr!(ui, "a .{extensions} file", extensions = extensions.join(tr!(ui, " or .")))
            }
        };
        let field = egui::TextEdit::singleline(&mut self.typed)
            .hint_text(hint)
            .desired_width(f32::INFINITY);
        ui.add(field).labelled_by(label.id).request_focus();
        // Explorer's "Copy as path" adds quotes.
        let typed = self.typed.trim().trim_matches('"');
        let path = self.completed(folder.unwrap_or("".as_ref()).join(typed));
        let replaces = self.save_as.is_some() && path.is_file();
        let entered = !replaces && ui.input(|input| input.key_pressed(egui::Key::Enter));
        ui.horizontal(|ui| {
            let accept = egui::Button::new(if replaces {
                tr!(ui, "Replace the file")
            } else {
                tr!(ui, "OK")
            });
            if (ui.add_enabled(!typed.is_empty(), accept).clicked() || entered) && !typed.is_empty()
            {
                return Some(Some(path));
            }
            ui.button(tr!(ui, "Cancel")).clicked().then_some(None)
        })
        .inner
    }

    fn completed(&self, mut path: PathBuf) -> PathBuf {
        if self.save_as.is_some() && path.extension().is_none() {
            path.set_extension(self.extensions[0]);
        }
        std::path::absolute(&path).unwrap_or(path)
    }
}

/// The file that was chosen for `asker`, once.
pub fn answer(ctx: &Context, asker: Id) -> Option<PathBuf> {
    ctx.data_mut(|data| data.remove_temp(asker))
}

pub struct Picker {
    pub system_has_dialog: bool,
    question: Option<Question>,
}

impl Default for Picker {
    fn default() -> Self {
        Self { system_has_dialog: true, question: None }
    }
}

impl Picker {
    pub fn is_open(&self) -> bool {
        self.question.is_some()
    }

    /// Puts any waiting question to the user, starting in `folder`.
    pub fn show(&mut self, ctx: &Context, folder: Option<&Path>) {
        if let Some(question) = ctx.data(|data| data.get_temp::<Question>(Id::NULL)) {
            ctx.data_mut(|data| data.remove::<Question>(Id::NULL));
            self.question = Some(question);
        }
        let Some(question) = &mut self.question else { return };
        let outcome = if self.system_has_dialog && !question.needs_confirming {
            let asked = Instant::now();
            let path = question.ask_system(folder);
            self.system_has_dialog = path.is_some() || asked.elapsed() > NEVER_SHOWN;
            ctx.request_repaint();
            let whole = path.clone().map(|path| question.completed(path));
            // The system asked about replacing the name as it was typed, not with its extension.
            let unasked = whole.as_ref().filter(|whole| {
                question.save_as.is_some()
                    && whole.is_file()
                    && path.as_ref().is_some_and(|it| it.extension().is_none())
            });
            question.typed = unasked.map(|path| path.display().to_string()).unwrap_or_default();
            question.needs_confirming = unasked.is_some();
            (self.system_has_dialog && unasked.is_none()).then_some(whole)
        } else {
            let modal = egui::Modal::new(Id::unique("picker"))
                .show(ctx, |ui| question.ask_typed(ui, folder));
            modal.should_close().then_some(None).or(modal.inner)
        };
        if let Some(Some(path)) = &outcome {
            ctx.data_mut(|data| data.insert_temp(question.asker, path.clone()));
        }
        if outcome.is_some() {
            self.question = None;
            ctx.request_repaint();
        }
    }
}
