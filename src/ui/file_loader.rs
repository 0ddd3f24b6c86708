//! Reads the files that the project wants, one at a time, in the background.

use egui::{Context, Ui};

use super::notices::Notices;
use super::task::Task;
use crate::base::files;
use crate::base::language::tr;
use crate::project::{Asset, FileRequest, Project};

#[derive(Default)]
pub struct FileLoader {
    reading: Option<(FileRequest, Task<Asset>)>,
}

impl FileLoader {
    /// Hands the project a file that has been read, and starts on the next.
    pub fn update(&mut self, ctx: &Context, project: &mut Project, notices: &mut Notices) {
        self.reading.take_if(|(request, _)| project.wanted_file().as_ref() != Some(request));
        if let Some((FileRequest { file, .. }, task)) = &self.reading
            && let Some(result) = task.poll(ctx)
        {
            notices.forget(&file.path);
            match result {
                Ok(asset) => {
                    asset.warnings(&file.path).iter().for_each(|warning| notices.warn(warning));
                    project.receive_file(file, asset);
                    if project.scene().body_table.file.as_ref() == Some(&file.path) {
                        notices.warn_of_all(project.bodies_missing_from_table().iter());
                    }
                }
                Err(problem) => {
                    notices.error(&problem);
                    project.give_up_file(file);
                }
            }
            self.reading = None;
        }
        if self.reading.is_none()
            && let Some(request) = project.wanted_file()
        {
            let file = request.file.clone();
            self.reading = Some((request, Task::start(move |progress| file.load(progress))));
            ctx.request_repaint();
        }
    }

    pub fn show_progress(&mut self, ui: &mut Ui, project: &mut Project) {
        if let Some((FileRequest { file, .. }, task)) = &self.reading
            && task.show(ui, &tr!(ui, "Reading {file}", file = files::name_of(&file.path)))
        {
            project.give_up_file(file);
        }
    }
}
