//! What the commands share in putting out their results.

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::progress_log::ProgressLog;
use crate::base::output::{FileKind, OutputFile, ProtectedFiles};
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::base::rounding::to_decimals;

/// The exit status of a command that checks something.
pub fn exit_status(has_passed: bool) -> ExitCode {
    if has_passed { ExitCode::SUCCESS } else { ExitCode::from(1) }
}

/// Writes one line to standard error. `level` is its first word, such as "error".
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

/// Rounds a number for printing, which drops the noise in its last bits and the sign of a zero.
pub fn tidy(number: f64) -> f64 {
    to_decimals(number, 7)
}

/// Does `work`, and shows how far it is if it takes a while: as a bar on a terminal, or else as lines.
pub fn with_progress<T>(title: &str, work: impl FnOnce(&Progress) -> T) -> T {
    const STEPS: u64 = 1000;
    const REDRAW_EVERY: Duration = Duration::from_millis(150);

    let progress = &Progress::default();
    // Nothing is ever sent. Dropping the sender, also by a panic, is what stops the bar.
    let (sender, receiver) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%");
            let bar = ProgressBar::new(STEPS).with_message(title.to_owned());
            bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
            let mut log = bar.is_hidden().then(|| ProgressLog::new(title));
            while receiver.recv_timeout(REDRAW_EVERY) == Err(RecvTimeoutError::Timeout) {
                let fraction = progress.fraction();
                bar.set_position((fraction * STEPS as f32) as u64);
                if let Some(line) =
                    log.as_mut().and_then(|log| log.line_at(bar.elapsed(), fraction))
                {
                    _ = writeln!(io::stderr(), "{line}");
                }
            }
            bar.finish_and_clear();
        });
        let _dropped_after_the_work = sender;
        work(progress)
    })
}

/// The file that an option names, if it was given. Ask for it before any long work.
pub fn output_file(
    path: Option<&Path>,
    kind: FileKind,
    protected: &ProtectedFiles,
) -> Result<Option<OutputFile>> {
    path.map(|path| OutputFile::new(path, kind, protected)).transpose()
}
