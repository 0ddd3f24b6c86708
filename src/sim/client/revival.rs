//! Playing a revival, and holding the local player's far one behind black until it has streamed in.

use glam::Vec2;

use super::{Client, ClientTimer, Notice};
use crate::scene::Fault;
use crate::sim::{BlackOwner, EventKind, Life, LifeNews, Revival, RevivalKind, Step};

impl Client {
    /// `news` is that of the message in which the client first saw this revival.
    pub(super) fn receive_revival(
        &mut self,
        who: usize,
        revival: Revival,
        news: LifeNews,
        step: &mut Step,
    ) {
        let was_missed = news != LifeNews::Revived;
        let needs_streaming =
            revival.kind == RevivalKind::Far || self.own_death.held_revival.is_some();
        if who == step.setup.local && needs_streaming && !was_missed {
            self.hold_revival(revival, step);
        } else {
            self.play_revival(who, revival, was_missed, step);
        }
    }

    /// A later revival takes the place of one that is still held, under the same black.
    fn hold_revival(&mut self, revival: Revival, step: &mut Step) {
        let settings = &step.setup.settings.life;
        self.own_death.held_revival = Some(revival);
        if revival.kind == RevivalKind::Far {
            self.timers.cancel(ClientTimer::StreamingEnds);
            if !self.faults.contains(&Fault::StreamingNeverEnds) {
                self.timers.set(ClientTimer::StreamingEnds, step.after(settings.streaming));
            }
        }
        let is_newly_black = self.cut_to_black(BlackOwner::Revive, step);
        if is_newly_black && settings.watchdog {
            self.timers.set(ClientTimer::StreamingWatchdog, step.after(settings.black_limit));
        }
    }

    pub(super) fn release_held_revival(&mut self, step: &mut Step) {
        if let Some(revival) = self.own_death.held_revival {
            let was_missed = false;
            self.play_revival(step.setup.local, revival, was_missed, step);
            // They may have fallen again behind the black.
            self.show_any_fall(step.setup.local, step);
        }
    }

    pub(super) fn give_up_on_streaming(&mut self, step: &mut Step) {
        step.emit(EventKind::Watchdog { name: "streaming" });
        self.release_held_revival(step);
        self.notice = Some((step.now, Notice::StreamingHung));
    }

    fn play_revival(&mut self, who: usize, revival: Revival, was_missed: bool, step: &mut Step) {
        if who == step.setup.local {
            self.end_own_death(revival, step);
        }
        self.show_life(who, Life::Alive, step);
        // A missed rescue is long over, so its animation is left out.
        let is_getting_up = revival.kind == RevivalKind::Rescue && !was_missed;
        let mirror = &mut self.mirrors[who];
        mirror.placed = Some((revival.time, revival.spot));
        mirror.is_getting_up = is_getting_up;
        step.emit(EventKind::Revival {
            uid: step.uid(who),
            number: revival.number,
            missed: was_missed,
            rescued: is_getting_up,
        });
    }

    fn end_own_death(&mut self, revival: Revival, step: &mut Step) {
        self.lift_black(BlackOwner::Revive, step);
        self.timers.cancel(ClientTimer::StreamingEnds);
        self.timers.cancel(ClientTimer::StreamingWatchdog);
        let death = std::mem::take(&mut self.own_death);
        if death.input_locked {
            step.emit(EventKind::InputLock { on: false });
        }
        self.heading = (revival.look_at - revival.spot).normalize_or(Vec2::NEG_X);
        self.notice = Some((step.now, Notice::Revived));
    }
}
