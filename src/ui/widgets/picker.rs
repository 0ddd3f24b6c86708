//! Choosing a file: the system's dialog, or a typed path where the system has none.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use egui::{AsIdSalt, Button, Context, Id, Key, Modal, TextEdit, Ui};

use crate::base::language::tr;

/// rfd reports a dialog that could not open as cancelled. No person cancels faster than this.
const QUICKEST_CANCEL: Duration = Duration::from_millis(400);
const TYPED_DIALOG_WIDTH: f32 = 460.0;

/// A request for a file or a folder.
pub struct Question {
    /// The id that comes back with the reply.
    pub asker: Id,
    title: String,
    /// With no extensions, a folder is asked for.
    extensions: &'static [&'static str],
    /// The name to offer, if a file is to be written.
    save_as: Option<String>,
    typed_path: String,
    /// Whether the system's dialog gave a name that the user has yet to agree to replace.
    needs_confirming: bool,
}

enum PickerReply {
    Waiting,
    Cancelled,
    Chosen(PathBuf),
}

impl Question {
    pub fn open(asker: impl AsIdSalt, title: &str, extensions: &'static [&'static str]) -> Self {
        Self {
            asker: Id::unique(asker),
            title: title.into(),
            extensions,
            save_as: None,
            typed_path: String::new(),
            needs_confirming: false,
        }
    }

    pub fn save(
        asker: impl AsIdSalt,
        title: &str,
        extensions: &'static [&'static str],
        name: &str,
    ) -> Self {
        Self { save_as: Some(name.into()), ..Self::open(asker, title, extensions) }
    }

    /// Blocks until the dialog closes.
    fn show_system_dialog(&self, folder: Option<&Path>) -> Option<PathBuf> {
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

    /// The system warns only of replacing the name as it was typed. If adding the extension makes it
    /// the name of another file, the typed dialog asks again.
    fn accept_from_system(&mut self, path: PathBuf) -> PickerReply {
        let lacked_extension = path.extension().is_none();
        let path = self.completed(path);
        if lacked_extension && self.would_replace(&path) {
            self.typed_path = path.display().to_string();
            self.needs_confirming = true;
            return PickerReply::Waiting;
        }
        PickerReply::Chosen(path)
    }

    fn show_typed_dialog(&mut self, ui: &mut Ui, folder: Option<&Path>) -> PickerReply {
        ui.set_width(TYPED_DIALOG_WIDTH);
        ui.strong(&self.title);
        let label = ui.label(tr!(ui, "Path"));
        let hint = self.hint(ui);
        let field =
            TextEdit::singleline(&mut self.typed_path).hint_text(hint).desired_width(f32::INFINITY);
        ui.add(field).labelled_by(label.id).request_focus();

        // Explorer's "Copy as path" adds quotes.
        let typed = self.typed_path.trim().trim_matches('"');
        let has_path = !typed.is_empty();
        let path = self.completed(folder.unwrap_or("".as_ref()).join(typed));
        // Replacing a file takes a click, so that a habitual Enter destroys nothing.
        let replaces = self.would_replace(&path);
        let entered = !replaces && ui.input(|input| input.key_pressed(Key::Enter));
        let buttons = ui.horizontal(|ui| {
            let title = if replaces { tr!(ui, "Replace the file") } else { tr!(ui, "OK") };
            let accepted = ui.add_enabled(has_path, Button::new(title)).clicked() || entered;
            if accepted && has_path {
                PickerReply::Chosen(path)
            } else if ui.button(tr!(ui, "Cancel")).clicked() {
                PickerReply::Cancelled
            } else {
                PickerReply::Waiting
            }
        });
        buttons.inner
    }

    fn hint(&self, ui: &Ui) -> String {
        match (&self.save_as, self.extensions) {
            (Some(name), _) => name.clone(),
            (None, []) => tr!(ui, "a folder").into(),
            (None, extensions) => {
                tr!(ui, "a .{extensions} file", extensions = extensions.join(tr!(ui, " or .")))
            }
        }
    }

    fn would_replace(&self, path: &Path) -> bool {
        self.save_as.is_some() && path.is_file()
    }

    /// The path made absolute. A file to write gets the first extension if it has none.
    fn completed(&self, mut path: PathBuf) -> PathBuf {
        if self.save_as.is_some() && path.extension().is_none() {
            path.set_extension(self.extensions[0]);
        }
        std::path::absolute(&path).unwrap_or(path)
    }
}

/// Puts questions to the user, one at a time.
pub struct Picker {
    /// Assumed until a dialog fails to open.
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

    pub fn ask(&mut self, question: Question) {
        self.question = Some(question);
    }

    /// Puts any waiting question to the user, starting in `folder`. Returns who asked and what was chosen.
    pub fn show(&mut self, ctx: &Context, folder: Option<&Path>) -> Option<(Id, PathBuf)> {
        let question = self.question.as_mut()?;
        let reply = if self.system_has_dialog && !question.needs_confirming {
            let opened_at = Instant::now();
            let chosen = question.show_system_dialog(folder);
            ctx.request_repaint();
            match chosen {
                Some(path) => question.accept_from_system(path),
                None if opened_at.elapsed() > QUICKEST_CANCEL => PickerReply::Cancelled,
                None => {
                    self.system_has_dialog = false;
                    PickerReply::Waiting
                }
            }
        } else {
            let modal = Modal::new(Id::unique("picker"))
                .show(ctx, |ui| question.show_typed_dialog(ui, folder));
            if modal.should_close() { PickerReply::Cancelled } else { modal.inner }
        };
        let chosen = match reply {
            PickerReply::Waiting => return None,
            PickerReply::Cancelled => None,
            PickerReply::Chosen(path) => Some((question.asker, path)),
        };
        self.question = None;
        ctx.request_repaint();
        chosen
    }
}
