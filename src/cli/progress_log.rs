//! Progress as plain lines, for a build log or anything else that cannot redraw a bar.

use std::time::Duration;

/// Work that ends sooner says nothing.
const FIRST_LINE_AFTER: Duration = Duration::from_secs(3);
const SHORTEST_PAUSE: Duration = Duration::from_secs(5);
/// A build server may stop a job that has been silent for some minutes.
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

pub struct ProgressLog {
    title: String,
    next_line_at: Duration,
}

impl ProgressLog {
    pub fn new(title: &str) -> Self {
        // A title may quote a file's name, which can hold anything.
        Self { title: title.replace(char::is_control, " "), next_line_at: FIRST_LINE_AFTER }
    }

    /// The line to write, if one is due when the work has lasted this long.
    pub fn line_at(&mut self, elapsed: Duration, fraction: f32) -> Option<String> {
        if elapsed < self.next_line_at {
            return None;
        }
        // The pauses grow with the work, so that a long job does not bury the rest of the log.
        self.next_line_at = elapsed + (elapsed / 5).clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
        Some(format!("{}: {}%", self.title, (fraction * 100.0) as u32))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_start_after_three_seconds_and_thin_out_to_one_a_minute() {
        let mut log = ProgressLog::new("Judging");
        let has_line = |secs: &u64| log.line_at(Duration::from_secs(*secs), 0.0).is_some();
        let times: Vec<_> = (0..3600).filter(has_line).collect();
        assert_eq!(times[..4], [3, 8, 13, 18]);
        let pauses: Vec<_> = times.windows(2).map(|pair| pair[1] - pair[0]).collect();
        assert!(pauses.is_sorted(), "{pauses:?}");
        assert_eq!(pauses.last(), Some(&60));
    }

    #[test]
    fn a_line_is_plain_and_never_claims_more_than_is_done() {
        let line = |title, fraction| ProgressLog::new(title).line_at(FIRST_LINE_AFTER, fraction);
        assert_eq!(line("Judging", 0.4).unwrap(), "Judging: 40%");
        assert_eq!(line("Reading a\n\u{1b}.csv", 0.999).unwrap(), "Reading a  .csv: 99%");
    }
}
