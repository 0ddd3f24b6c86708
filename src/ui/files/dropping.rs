//! Files that are dropped on the window. One that could be several things asks which.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use egui::{Button, Context, Id, Modal};

use super::file_use::FileUse;
use super::importing::put_to_use;
use crate::base::files;
use crate::base::language::{Translator, text, tr};
use crate::base::problem::Problem;
use crate::ui::context::PanelContext;
use crate::ui::dialog::{Dialog, DialogState};

const QUESTION_WIDTH: f32 = 320.0;

enum DropAnswer {
    Use(FileUse),
    Cancel,
}

pub struct DroppedFiles {
    /// Each with what it could be. The first is being asked about.
    waiting: VecDeque<(PathBuf, &'static [FileUse])>,
}

impl DroppedFiles {
    /// The files that were dropped in this pass, if any were.
    pub fn from_input(ctx: &Context) -> Option<Self> {
        let files = ctx.input(|input| input.raw.dropped_files.clone());
        let paths = files.iter().map(|file| file.path());
        let waiting: VecDeque<_> =
            paths.map(|path| (path.to_owned(), FileUse::possible_for(path))).collect();
        (!waiting.is_empty()).then_some(Self { waiting })
    }
}

impl Dialog for DroppedFiles {
    fn show(&mut self, ctx: &Context, context: &mut PanelContext) -> DialogState {
        while let Some((path, uses)) = self.waiting.pop_front() {
            match uses {
                [] => {
                    let advice = text!(
                        "is not a kind of file that Curtain Call reads; drop a scene, a hit log, a table, a curve, glTF, a picture or a font"
                    );
                    context.outbox.warn(Problem::new(advice).in_file(&path));
                }
                [only_use] => put_to_use(context, path, *only_use),
                _ => {
                    match ask(ctx, &path, uses) {
                        None => {
                            self.waiting.push_front((path, uses));
                            break;
                        }
                        Some(DropAnswer::Use(chosen)) => put_to_use(context, path, chosen),
                        Some(DropAnswer::Cancel) => {}
                    }
                    // The next question waits a frame, or the same click would answer it.
                    ctx.request_repaint();
                    break;
                }
            }
        }
        if self.waiting.is_empty() { DialogState::Closed } else { DialogState::Open }
    }
}

fn ask(ctx: &Context, path: &Path, uses: &[FileUse]) -> Option<DropAnswer> {
    let mut answer = None;
    let modal = Modal::new(Id::unique("dropped")).show(ctx, |ui| {
        ui.set_width(QUESTION_WIDTH);
        ui.strong(tr!(ui, "What is {file}?", file = files::name_of(path)));
        ui.add_space(6.0);
        for &file_use in uses {
            if ui.add_sized([QUESTION_WIDTH, 26.0], Button::new(ui.translate(file_use))).clicked() {
                answer = Some(DropAnswer::Use(file_use));
            }
        }
        ui.add_space(6.0);
        if ui.button(tr!(ui, "Cancel")).clicked() {
            answer = Some(DropAnswer::Cancel);
        }
    });
    if modal.should_close() { Some(DropAnswer::Cancel) } else { answer }
}
