//! Reads the files that the project wants, one at a time, in the background.

use egui::Context;

use super::log_import::LogImport;
use crate::project::{FileRequest, LinkedFile, LoadedAsset, Project};
use crate::ui::background::Task;
use crate::ui::shell::notices::Notices;
use crate::wording::warn_of_unknown_names;

#[derive(Default)]
pub struct FileLoader {
    reading: Option<(FileRequest, Task<LoadedAsset>)>,
}

impl FileLoader {
    /// Hands the project a file that has been read, and starts on the next. It returns a dialog for a
    /// new log that does not load as it is.
    pub fn update(
        &mut self,
        ctx: &Context,
        project: &mut Project,
        notices: &mut Notices,
    ) -> Option<LogImport> {
        let mut import = None;
        self.reading.take_if(|(request, _)| project.wanted_file().as_ref() != Some(request));
        if let Some((file, task)) = self.reading()
            && let Some(result) = task.poll(ctx)
        {
            notices.forget(&file.path);
            match result {
                Ok(asset) => deliver(file, asset, project, notices),
                Err(problem) => {
                    project.give_up_file(file, problem.clone());
                    let was_new = !project.linked_files().contains(file);
                    match file.log_mapping().filter(|_| was_new) {
                        Some(mapping) => {
                            import = Some(LogImport::new(&file.path, mapping, Some(problem)))
                        }
                        None => notices.error(&problem),
                    }
                }
            }
            self.reading = None;
        }
        if self.reading.is_none()
            && let Some(request) = project.wanted_file()
        {
            self.reading =
                Some((request.clone(), Task::start(move |progress| request.load_live(progress))));
            ctx.request_repaint();
        }
        import
    }

    pub fn reading(&self) -> Option<(&LinkedFile, &Task<LoadedAsset>)> {
        self.reading.as_ref().map(|(request, task)| (&request.file, task))
    }
}

fn deliver(file: &LinkedFile, asset: LoadedAsset, project: &mut Project, notices: &mut Notices) {
    log::info!("read {}", file.path.display());
    asset.warnings.iter().for_each(|warning| notices.warn(warning));
    project.receive_file(file, asset);
    if file.log_mapping().is_some() {
        let unknown = project.preview().unknown_names();
        notices.warn_of_all(warn_of_unknown_names(unknown, project.scene()).iter());
        // The columns that rules name may be still to come.
        if !file.is_followed_log() {
            notices.warn_of_all(project.preview().combat().rule_warnings().iter());
        }
    }
    if project.scene().body_table.file.as_ref() == Some(&file.path) {
        notices.warn_of_all(project.bodies_missing_from_table().iter());
    }
}
