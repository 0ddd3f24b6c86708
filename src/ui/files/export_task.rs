//! An export that runs in the background, and tells of its outcome.

use egui::{Context, Ui};

use crate::base::language::Text;
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::ui::background::Task;
use crate::ui::command::{Outbox, PanelCommand};

/// The news to tell, and any warnings.
pub type ExportOutcome = (Text, Vec<Problem>);

#[derive(Default)]
pub struct ExportTask(Option<Task<ExportOutcome>>);

impl ExportTask {
    pub fn start(
        &mut self,
        outbox: &Outbox,
        work: impl FnOnce(&Progress) -> Result<ExportOutcome> + Send + 'static,
    ) {
        outbox.send(PanelCommand::ForgetOutdatedNotices);
        self.0 = Some(Task::start(work));
    }

    pub fn is_running(&self) -> bool {
        self.0.is_some()
    }

    pub fn cancel(&mut self) {
        self.0 = None;
    }

    pub fn show_progress(&mut self, ui: &mut Ui, title: &str) {
        self.0.take_if(|task| task.show_progress(ui, title));
    }

    pub fn poll(&mut self, ctx: &Context, outbox: &Outbox) {
        if let Some(result) = Task::take_finished(&mut self.0, ctx)
            && let Some((news, warnings)) = outbox.report(result)
        {
            outbox.warn_of_all(warnings);
            outbox.tell(news);
        }
    }
}
