//! Files that are dropped on the window. One that could be several things asks which.

use std::path::{Path, PathBuf};

use egui::{Button, Context, Ui};

use super::file_use::FileUse;
use super::importing::put_to_use;
use crate::base::files;
use crate::base::language::{Translator, text, tr};
use crate::base::problem::Problem;
use crate::ui::context::PanelContext;
use crate::ui::dialog::{Dialog, DialogState};

const QUESTION_WIDTH: f32 = 320.0;

pub struct DroppedFile {
    path: PathBuf,
    possible_uses: &'static [FileUse],
}

impl DroppedFile {
    pub fn new(path: &Path) -> Self {
        Self { path: path.to_owned(), possible_uses: FileUse::possible_for(path) }
    }

    /// Returns whether the user has answered.
    fn ask(&self, ui: &mut Ui, context: &mut PanelContext) -> bool {
        ui.set_width(QUESTION_WIDTH);
        ui.strong(tr!(ui, "What is {file}?", file = files::name_of(&self.path)));
        ui.add_space(6.0);
        let mut is_used = false;
        for &file_use in self.possible_uses {
            if ui.add_sized([QUESTION_WIDTH, 26.0], Button::new(ui.translate(file_use))).clicked() {
                put_to_use(context, self.path.clone(), file_use);
                is_used = true;
            }
        }
        ui.add_space(6.0);
        ui.button(tr!(ui, "Cancel")).clicked() || is_used
    }
}

impl Dialog for DroppedFile {
    fn show(&mut self, ctx: &Context, context: &mut PanelContext) -> DialogState {
        match self.possible_uses {
            [] => {
                let advice = text!(
                    "is not a kind of file that Curtain Call reads; drop a scene, a hit log, a table, a curve, a model, a picture, a video or a font"
                );
                // Opening it tells a packed file, such as `hits.csv.gz`, for what it is.
                let opened = self.path.is_file().then(|| files::open(&self.path).err()).flatten();
                context
                    .outbox
                    .warn(opened.unwrap_or_else(|| Problem::new(advice).in_file(&self.path)));
            }
            &[only_use] => put_to_use(context, self.path.clone(), only_use),
            _ => return DialogState::of_modal(ctx, "dropped", |ui| self.ask(ui, context)),
        }
        DialogState::Closed
    }
}
