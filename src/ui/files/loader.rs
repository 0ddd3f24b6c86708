//! Reads the files that the project wants, one at a time, in the background.

use egui::Context;

use crate::base::problem::Result;
use crate::project::{Asset, FileRequest, LinkedFile, Project};
use crate::ui::background::Task;
use crate::ui::shell::notices::Notices;

#[derive(Default)]
pub struct FileLoader {
    reading: Option<(FileRequest, Task<Asset>)>,
}

impl FileLoader {
    /// Hands the project a file that has been read, and starts on the next.
    pub fn update(&mut self, ctx: &Context, project: &mut Project, notices: &mut Notices) {
        self.reading.take_if(|(request, _)| project.wanted_file().as_ref() != Some(request));
        if let Some((file, task)) = self.reading()
            && let Some(result) = task.poll(ctx)
        {
            deliver(file, result, project, notices);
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

    pub fn reading(&self) -> Option<(&LinkedFile, &Task<Asset>)> {
        self.reading.as_ref().map(|(request, task)| (&request.file, task))
    }
}

fn deliver(file: &LinkedFile, result: Result<Asset>, project: &mut Project, notices: &mut Notices) {
    notices.forget(&file.path);
    let asset = match result {
        Ok(asset) => asset,
        Err(problem) => {
            notices.error(&problem);
            return project.give_up_file(file, problem);
        }
    };
    log::info!("read {}", file.path.display());
    for warning in asset.warnings(&file.path) {
        notices.warn(&warning);
    }
    project.receive_file(file, asset);
    if project.scene().body_table.file.as_ref() == Some(&file.path) {
        notices.warn_of_all(project.bodies_missing_from_table().iter());
    }
}
