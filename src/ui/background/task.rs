//! Long work on another thread, so that the window stays live.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::Duration;

use egui::{Context, ProgressBar, Ui};

use crate::base::language::{text, tr};
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;

const POLL_INTERVAL: Duration = Duration::from_millis(60);
const CANCEL_BUTTON_WIDTH: f32 = 70.0;

/// Dropping a task cancels it.
pub struct Task<T> {
    progress: Arc<Progress>,
    result: Receiver<Result<T>>,
}

impl<T: Send + 'static> Task<T> {
    pub fn start(work: impl FnOnce(&Progress) -> Result<T> + Send + 'static) -> Self {
        let progress = Arc::new(Progress::default());
        let (sender, result) = mpsc::channel();
        let workers_progress = progress.clone();
        // Nobody receives the result of a task that was dropped.
        std::thread::spawn(move || _ = sender.send(work(&workers_progress)));
        Self { progress, result }
    }

    /// The result, once. Until then it keeps the window redrawing.
    pub fn poll(&self, ctx: &Context) -> Option<Result<T>> {
        ctx.request_repaint_after(POLL_INTERVAL);
        match self.result.try_recv() {
            Ok(result) => Some(result),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => {
                Some(Err(Problem::new(text!("the work stopped unexpectedly"))))
            }
        }
    }

    /// Empties `slot` once its task has ended, and returns the result.
    pub fn take_finished(slot: &mut Option<Self>, ctx: &Context) -> Option<Result<T>> {
        let result = slot.as_ref()?.poll(ctx)?;
        *slot = None;
        Some(result)
    }

    /// Shows a progress bar with a Cancel button. Returns whether that was clicked.
    pub fn show_progress(&self, ui: &mut Ui, title: &str) -> bool {
        let row = ui.horizontal(|ui| {
            let fraction = self.progress.fraction();
            let width = (ui.available_width() - CANCEL_BUTTON_WIDTH).clamp(60.0, 360.0);
            // Before and after the part that is counted, a number would only seem to be stuck.
            let bar = if 0.0 < fraction && fraction < 1.0 {
                ProgressBar::new(fraction).text(format!("{title} {:.0}%", fraction * 100.0))
            } else {
                let pulse = 0.6 + 0.3 * (3.0 * ui.input(|input| input.time)).sin() as f32;
                ProgressBar::new(1.0)
                    .fill(ui.visuals().selection.bg_fill.gamma_multiply(pulse))
                    .text(format!("{title}…"))
            };
            ui.add(bar.desired_width(width));
            ui.button(tr!(ui, "Cancel")).clicked()
        });
        row.inner
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
