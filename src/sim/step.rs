//! How time passes in a run, and what each part is given while it does.

use super::{Event, EventKind, RunSetup};
use crate::base::language::Text;
use crate::base::time::Ticks;

/// Timers, messages and commands are looked at this often.
pub const STEP: Ticks = Ticks(10_000);
/// Bodies move and strike this often, and the server sends a snapshot each time.
pub const BEAT: Ticks = Ticks(100_000);

/// Why a command did nothing.
pub type Refusal = Text;

/// What the server and the client may read and report during one step.
pub struct Step<'a> {
    pub setup: &'a RunSetup,
    pub now: Ticks,
    pub events: &'a mut Vec<Event>,
}

impl Step<'_> {
    pub fn emit(&mut self, what: EventKind) {
        self.events.push(Event { t: self.now, what });
    }

    /// The time that is `secs` from now.
    pub fn after(&self, secs: f64) -> Ticks {
        self.now + Ticks::from_secs(secs)
    }

    /// How many whole beats have passed since the run began.
    pub fn beat_number(&self) -> usize {
        (self.now.0 / BEAT.0) as usize
    }

    pub fn uid(&self, who: usize) -> i64 {
        self.setup.party[who].member.uid
    }
}
