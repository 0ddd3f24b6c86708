//! All that a widget is given of the app. It is a panel's context without the project.

use std::path::PathBuf;

use egui::{AsIdSalt, CollapsingHeader, Id, RichText, Ui};

use super::parts::note;
use super::picker::Question;
use crate::base::color::Color;
use crate::base::language::{Text, Translator, text};
use crate::base::problem::Problem;

/// A widget that asks gives its id, and looks for the reply in every pass.
pub enum WidgetCommand {
    /// Says what was wrong with something that was typed or pasted.
    Complain(Problem),
    AskForFile(Question),
    AskForColor(Id),
    AskToPaste(Id),
}

pub enum WidgetReply {
    File(PathBuf),
    Color(Color),
    Pasted(String),
}

#[derive(Clone, Copy)]
pub struct WidgetContext<'a> {
    /// It puts a command in the panel's outbox.
    pub send: &'a dyn Fn(WidgetCommand),
    /// With the id of the widget that it is for. It lasts for one pass.
    pub reply: Option<&'a (Id, WidgetReply)>,
    pub hides_what_needs_code: bool,
}

impl WidgetContext<'_> {
    pub fn complain(self, problem: Problem) {
        (self.send)(WidgetCommand::Complain(problem));
    }

    /// The reply is read with [`Self::chosen_file`].
    pub fn ask_for_file(self, question: Question) {
        (self.send)(WidgetCommand::AskForFile(question));
    }

    /// Puts the question if it `is_asked` in this pass. Returns the file in the pass that brings it.
    pub fn choose_file(self, is_asked: bool, question: Question) -> Option<PathBuf> {
        let chosen = self.file_for(question.asker);
        if is_asked {
            self.ask_for_file(question);
        }
        chosen
    }

    /// The reply to a question that was put elsewhere, such as from a menu.
    pub fn chosen_file(self, asker: impl AsIdSalt) -> Option<PathBuf> {
        self.file_for(Id::unique(asker))
    }

    fn file_for(self, asker: Id) -> Option<PathBuf> {
        match self.reply? {
            (id, WidgetReply::File(path)) if *id == asker => Some(path.clone()),
            _ => None,
        }
    }

    /// A part of an inspector that folds away. egui knows it by its English title, so it stays open
    /// or folded when the language changes.
    pub fn group(self, ui: &mut Ui, title: Text, starts_open: bool, show: impl FnOnce(&mut Ui)) {
        self.titled_group(ui, &title.english(), &ui.translate(&title), starts_open, show);
    }

    /// A group whose title may change. egui knows it by `key`.
    pub fn titled_group(
        self,
        ui: &mut Ui,
        key: &str,
        title: &str,
        starts_open: bool,
        show: impl FnOnce(&mut Ui),
    ) {
        let contents = |ui: &mut Ui| {
            ui.add_space(2.0);
            let top = ui.cursor().top();
            show(ui);
            if ui.cursor().top() == top && self.hides_what_needs_code {
                note(ui, text!("Everything here needs code."));
            }
            ui.add_space(4.0);
        };
        let header = CollapsingHeader::new(RichText::new(title).strong()).id_salt(key);
        // Without a scope of its own, a row would take the reply to its namesake in another group.
        ui.push_id(key, |ui| header.default_open(starts_open).show_unindented(ui, contents));
    }
}
