//! Writing to the terminal.

use std::io::{self, BufWriter, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;

pub fn report(level: &str, problem: &Problem) {
    // With standard error gone, there is nobody left to tell.
    _ = writeln!(io::stderr(), "{level}: {problem}");
}

pub fn warn(problem: &Problem) {
    report("warning", problem);
}

/// Writes results. A reader that stops early, as `head` does, is no failure.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Problem::new(format!("cannot write the result: {error}")))
        }
        _ => Ok(()),
    }
}

pub fn print_json(value: &serde_json::Value) -> Result<()> {
    print(|out| writeln!(out, "{value:#}"))
}

/// Drops the last bits of rounding noise, and the sign of zero.
pub fn tidy(number: f64) -> f64 {
    (number * 1e7).round() / 1e7 + 0.0
}

/// Does `work`, showing a bar on a terminal if it takes more than a moment.
pub fn with_progress<T>(title: &str, work: impl FnOnce(&Progress) -> T) -> T {
    with_bar(title, &Progress::default(), work)
}

/// The same for work that tidies up after itself when Ctrl+C stops it.
pub fn with_cancellable_progress<T>(title: &str, work: impl FnOnce(&Progress) -> T) -> T {
    let progress = std::sync::Arc::new(Progress::default());
    let shared = progress.clone();
    // Without a handler, Ctrl+C still stops the process.
    _ = ctrlc::set_handler(move || shared.cancel());
    with_bar(title, &progress, work)
}

fn with_bar<T>(title: &str, progress: &Progress, work: impl FnOnce(&Progress) -> T) -> T {
    let (working, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%");
            let bar = ProgressBar::new(1000).with_message(title.to_owned());
            bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
            while finished.recv_timeout(Duration::from_millis(150))
                == Err(RecvTimeoutError::Timeout)
            {
                bar.set_position((progress.fraction() * 1000.0) as u64);
            }
            bar.finish_and_clear();
        });
        let _working = working;
        work(progress)
    })
}
