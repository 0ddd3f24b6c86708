//! Which times `render` draws, and as much of the run as they need.

use std::sync::Arc;

use crate::base::problem::{Problem, Result};
use crate::base::shared::Shared;
use crate::base::time::Ticks;
use crate::cli::output::{warn, with_progress};
use crate::frame::Play;
use crate::popup::Playback;
use crate::project::Preview;
use crate::sim::{EventKind, Interest, Phase, Recording};

/// Three years. A time past this is a date, as Unix time is, and no run's own clock.
const EARLIEST_DATE_SECS: f64 = 1e8;

/// The times as the options give them.
#[derive(Clone, Copy)]
pub struct AskedTimes {
    pub from: Option<Ticks>,
    pub to: Option<Ticks>,
    pub phase: Option<Phase>,
    pub is_clip: bool,
}

impl AskedTimes {
    /// The log or the stream, with the first and the last time to draw.
    pub fn among_hits(self, preview: &Shared<Preview>) -> Result<(Play, [Ticks; 2])> {
        if self.phase.is_some() {
            return Err(Problem::new("needs --camera timeline").in_field("--phase"));
        }
        let play = Play::of_stage(preview);
        let playback = &play.playback;
        let date = first_date(playback);
        let counts_from_first_hit = |time: &Ticks| date.is_some() && !is_date(*time);
        if self.from.iter().chain(&self.to).any(counts_from_first_hit) {
            warn(&Problem::new(
                "the log's times are dates, so --time and --to count from its first hit",
            ));
        }
        let place = |time| date.filter(|_| !is_date(time)).unwrap_or_default() + time;
        let asked = Self { from: self.from.map(place), to: self.to.map(place), ..self };
        let range = asked.range(Ticks(0), playback.span(), playback.lively_time());
        if preview.hit_log.is_some() {
            warn_if_outside(range, playback);
        }
        Ok((play, range))
    }

    /// A clip of the photo lasts until its camera and its poses have played, and at least a second.
    pub fn in_photo(self, preview: &Shared<Preview>) -> (Play, [Ticks; 2]) {
        let end = Ticks::from_secs(preview.stage().photo_secs().max(1.0));
        (Play::of_stage(preview), self.range(Ticks(0), [Ticks(0), end], Ticks(0)))
    }

    /// Like [`Self::among_hits`], in the run. With `shows_log`, the log's hits stand in for the fight's.
    pub fn in_run(
        mut self,
        preview: &Shared<Preview>,
        shows_log: bool,
    ) -> Result<(Play, [Ticks; 2])> {
        let logged = shows_log.then(|| Play::of_stage(preview));
        let hits_start =
            logged.as_ref().and_then(|it| first_date(&it.playback)).unwrap_or_default();
        if self.wants_lively_time() {
            self.from = logged.as_ref().map(|it| it.playback.lively_time() - hits_start);
        }
        let recording = Arc::new(self.record(preview)?);
        let origin = self.phase.map_or(Ok(Ticks(0)), |phase| start_of(phase, &recording))?;
        let span = [origin, recording.end];
        let play = match logged {
            Some(logged) => logged.over(recording, hits_start),
            None => Play::of_run(preview, recording, None),
        };
        let range = self.range(origin, span, play.playback.lively_time());
        if shows_log {
            warn_if_outside(range.map(|time| hits_start + time), &play.playback);
        }
        Ok((play, range))
    }

    fn wants_lively_time(&self) -> bool {
        !self.is_clip && self.from.is_none() && self.phase.is_none()
    }

    /// The times that were given count from `origin`. A picture's range is one time, twice.
    fn range(&self, origin: Ticks, [start, end]: [Ticks; 2], lively_time: Ticks) -> [Ticks; 2] {
        let usual_start = if self.wants_lively_time() { lively_time } else { start };
        let from = self.from.map_or(usual_start, |time| origin + time);
        [from, if self.is_clip { self.to.map_or(end, |time| origin + time) } else { from }]
    }

    /// Plays the run no further than the last time that is drawn.
    fn record(&self, preview: &Preview) -> Result<Recording> {
        // A lively time comes within this long of the first hit.
        let lively_span = Ticks(3 * preview.combat().looks.longest_lifetime().0);
        let last = if self.is_clip { self.to } else { Some(self.from.unwrap_or_default()) };
        let mut origin = self.phase.is_none().then_some(Ticks(0));
        with_progress("Playing the run", |progress| {
            Recording::of_part(preview.run_setup().clone(), progress, |now, events, fight| {
                if self.wants_lively_time() {
                    let Some(first_hit) = fight.hits.first() else { return Interest::NotYet };
                    return interest_at(now, first_hit.time, Some(first_hit.time + lively_span));
                }
                if let (None, Some(phase)) = (origin, self.phase) {
                    let mut latest = events.iter().rev().take_while(|event| event.t == now);
                    origin =
                        latest.any(|event| event.what == EventKind::Phase { phase }).then_some(now);
                }
                let Some(origin) = origin else { return Interest::NotYet };
                interest_at(now, origin + self.from.unwrap_or_default(), last.map(|it| origin + it))
            })
        })
    }
}

fn interest_at(now: Ticks, first: Ticks, last: Option<Ticks>) -> Interest {
    match now {
        _ if now <= first => Interest::NotYet,
        _ if last.is_some_and(|last| now > last) => Interest::NoMore,
        _ => Interest::Now,
    }
}

fn start_of(phase: Phase, recording: &Recording) -> Result<Ticks> {
    let never =
        format!("this run never reaches {}; `curtaincall timeline` lists its phases", phase.key());
    recording.start_of(phase).ok_or_else(|| Problem::new(never).in_field("--phase"))
}

fn is_date(time: Ticks) -> bool {
    time.secs() > EARLIEST_DATE_SECS
}

/// The time of the first hit, if it is a date.
fn first_date(playback: &Playback) -> Option<Ticks> {
    playback.combat.hits.span().map(|[first, _]| first).filter(|&first| is_date(first))
}

fn warn_if_outside([from, to]: [Ticks; 2], playback: &Playback) {
    let [_, last_popup_ends] = playback.span();
    if let Some([first, last]) = playback.combat.hits.span()
        && (to < first || from > last_popup_ends)
    {
        let [first, last] = [first, last].map(Ticks::secs);
        let message =
            format!("shows no popup, because the log's hits run from {first} to {last} s");
        warn(&Problem::new(message).in_field("--time"));
    }
}
