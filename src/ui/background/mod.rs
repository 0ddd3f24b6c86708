//! Values that follow from the project and take long to work out, or change with time.
//!
//! Each is keyed by its inputs, so nobody has to say when it is stale.

mod keyed_task;
mod run_player;
mod sweep_runner;
mod task;

pub use keyed_task::KeyedTask;
use run_player::RunPlayer;
use sweep_runner::SweepRunner;
pub use task::Task;

use crate::base::memo::Memo;
use crate::base::shared::Shared;
use crate::base::time::Ticks;
use crate::popup::Playback;
use crate::project::Preview;

/// Those that several panels read. One that a single panel needs belongs to that panel.
pub struct Derived {
    pub sweep: SweepRunner,
    pub run: RunPlayer,
    hit_playback: Memo<Shared<Preview>, Playback>,
}

impl Derived {
    pub fn new(preview: &Shared<Preview>) -> Self {
        let mut hit_playback = Memo::default();
        hit_playback.get(preview, |preview| preview.playback());
        Self { sweep: SweepRunner::default(), run: RunPlayer::default(), hit_playback }
    }

    pub fn follow_hits(&mut self, preview: &Shared<Preview>, now: Ticks) {
        self.hit_playback.get(preview, |preview| preview.playback()).go_to(now);
    }

    /// The popups of the stream or the hit log.
    pub fn hit_playback(&self) -> &Playback {
        self.hit_playback.last().expect("`new` made one")
    }
}
