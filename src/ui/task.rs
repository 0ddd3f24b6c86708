//! Long work on another thread, so that the window stays live.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::Duration;

use super::notices::Notices;
use crate::base::language::{text, tr};
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;

/// Dropping a job cancels it.
pub struct Task<T> {
    progress: Arc<Progress>,
    result: Receiver<Result<T>>,
}

impl<T: Send + 'static> Task<T> {
    pub fn start(work: impl FnOnce(&Progress) -> Result<T> + Send + 'static) -> Self {
        let progress = Arc::new(Progress::default());
        let (sender, result) = mpsc::channel();
        let shared = progress.clone();
        // Nobody receives the result of a job that was dropped.
        std::thread::spawn(move || _ = sender.send(work(&shared)));
        Self { progress, result }
    }

    /// The result, once. Until then it keeps the window redrawing.
    pub fn poll(&self, ctx: &egui::Context) -> Option<Result<T>> {
        ctx.request_repaint_after(Duration::from_millis(60));
        match self.result.try_recv() {
            Ok(result) => Some(result),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => {
                Some(Err(Problem::new(text!("the work stopped unexpectedly"))))
            }
        }
    }

    /// Empties `slot` once its job has ended. A failure goes to `notices`.
    pub fn finish(
        slot: &mut Option<Self>,
        ctx: &egui::Context,
        notices: &mut Notices,
    ) -> Option<T> {
        let result = slot.as_ref()?.poll(ctx)?;
        *slot = None;
        result.inspect_err(|problem| notices.error(problem)).ok()
    }

    /// A progress bar with a Cancel button. Returns whether that was clicked.
    pub fn show(&self, ui: &mut egui::Ui, title: &str) -> bool {
        ui.horizontal(|ui| {
            let fraction = self.progress.fraction();
            let text = format!("{title} {:.0}%", fraction * 100.0);
            let width = (ui.available_width() - 70.0).clamp(60.0, 360.0);
            ui.add(egui::ProgressBar::new(fraction).desired_width(width).text(text));
            ui.button(tr!(ui, "Cancel")).clicked()
        })
        .inner
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
