//! Mirroring deaths and revivals. News of a teammate changes only their [`Mirror`]; news of the
//! local player also changes [`Own`].

use glam::Vec2;

use super::{Client, Notice, Timer};
use crate::base::time::Ticks;
use crate::scene::Fault;
use crate::sim::{
    AnimationEnd, BlackOwner, EventKind, Life, News, RescueStep, Revival, Side, Step, Vitals,
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mirror {
    /// The server's latest word.
    pub vitals: Vitals,
    /// What is shown, which lags that during the death animation and while a revival is held.
    pub life: Life,
    pub since: Ticks,
    /// Whether the rescued animation has been playing since then.
    pub is_getting_up: bool,
    /// A position that the server sent, and when.
    pub(super) placed: Option<(Ticks, Vec2)>,
}

/// What the local player's own death does to their screen and controls.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Own {
    pub input_locked: bool,
    pub hud_hidden: bool,
    /// The death screen is open, and tracks the death that began then.
    pub death_screen: Option<Ticks>,
    /// The picture is drained of colour.
    pub greyed: bool,
    pub wipes: u32,
    /// Waits for streaming to end.
    pub held: Option<Revival>,
}

impl Client {
    pub(super) fn hear(&mut self, who: usize, vitals: Vitals, news: News, step: &mut Step) {
        let is_own = who == step.setup.local;
        let before = std::mem::replace(&mut self.mirrors[who].vitals, vitals);
        if let Some(revival) = vitals.revival.filter(|_| vitals.revival != before.revival) {
            let missed = news != News::Revived;
            if is_own && !missed && (revival.far || self.own.held.is_some()) {
                self.hold(revival, step);
            } else {
                self.play_revival(who, revival, missed, step);
            }
        }
        let concerns_us =
            is_own || before.rescue.is_some_and(|rescue| rescue.by == step.setup.local);
        if let News::Rescue(how) = news
            && concerns_us
            && !matches!(how, RescueStep::Started | RescueStep::Completed)
        {
            self.notice = Some((step.now, Notice::Rescue(how)));
        }
        self.show_any_fall(who, step);
    }

    fn show_any_fall(&mut self, who: usize, step: &mut Step) {
        let (is_own, Mirror { vitals, life, .. }) =
            (who == step.setup.local, self.mirrors[who].clone());
        if is_own && self.own.held.is_some() {
            return;
        }
        match (life, vitals.life) {
            (Life::Alive, Life::Collapsing) => self.start_animation(who, step),
            (Life::Alive, Life::Downed) => self.show(who, Life::Downed, step),
            (Life::Alive | Life::Collapsing | Life::Downed, Life::Dead) => {
                self.show(who, Life::Dead, step)
            }
            _ => {}
        }
        if is_own {
            self.own.wipes = vitals.wipes;
            if life == Life::Alive && vitals.life != Life::Alive {
                let own = &mut self.own;
                (own.input_locked, own.hud_hidden, own.greyed) = (true, true, true);
                own.death_screen = Some(step.now);
                step.emit(EventKind::InputLock { on: true });
            }
        }
    }

    fn show(&mut self, who: usize, life: Life, step: &mut Step) {
        self.stop_animation(who, AnimationEnd::Interrupted, step);
        let mirror = &mut self.mirrors[who];
        if mirror.life != life {
            (mirror.life, mirror.since, mirror.is_getting_up) = (life, step.now, false);
            step.emit(EventKind::LifeState { uid: step.uid(who), side: Side::Client, state: life });
        }
    }

    fn start_animation(&mut self, who: usize, step: &mut Step) {
        self.show(who, Life::Collapsing, step);
        let end = step.after(step.setup.settings.life.collapse);
        if !step.faults.contains(&Fault::DeathAnimationEndLost) {
            self.timers.set(Timer::AnimationEvent(who), end);
        }
        self.timers.set(Timer::AnimationLength(who), end);
        if step.faults.contains(&Fault::DeathAnimationFails) {
            self.finish_animation(who, AnimationEnd::FailedToStart, step);
        }
    }

    pub(super) fn finish_animation(&mut self, who: usize, by: AnimationEnd, step: &mut Step) {
        step.emit(EventKind::DeathAnimation { uid: step.uid(who), finished_by: by });
        self.cancel_animation_timers(who);
        self.show(who, Life::Downed, step);
    }

    fn stop_animation(&mut self, who: usize, by: AnimationEnd, step: &mut Step) {
        if self.timers.get(Timer::AnimationLength(who)).is_some() {
            step.emit(EventKind::DeathAnimation { uid: step.uid(who), finished_by: by });
            self.cancel_animation_timers(who);
        }
    }

    fn cancel_animation_timers(&mut self, who: usize) {
        self.timers.cancel(Timer::AnimationEvent(who));
        self.timers.cancel(Timer::AnimationLength(who));
    }

    /// A later revival takes the place of one that is still held, under the same black.
    fn hold(&mut self, revival: Revival, step: &mut Step) {
        let timings = &step.setup.settings.life;
        self.own.held = Some(revival);
        if revival.far {
            self.timers.cancel(Timer::Streamed);
            if !step.faults.contains(&Fault::StreamingNeverEnds) {
                self.timers.set(Timer::Streamed, step.after(timings.streaming));
            }
        }
        if self.set_black(BlackOwner::Revive, true, step) && timings.watchdog {
            self.timers.set(Timer::StreamingWatchdog, step.after(timings.black_limit));
        }
    }

    pub(super) fn release_revival(&mut self, step: &mut Step) {
        if let Some(revival) = self.own.held {
            self.play_revival(step.setup.local, revival, false, step);
            // They may have fallen again behind the black.
            self.show_any_fall(step.setup.local, step);
        }
    }

    fn play_revival(&mut self, who: usize, revival: Revival, missed: bool, step: &mut Step) {
        let (is_own, rescued) = (who == step.setup.local, revival.rescued && !missed);
        if is_own {
            self.set_black(BlackOwner::Revive, false, step);
            self.timers.cancel(Timer::Streamed);
            self.timers.cancel(Timer::StreamingWatchdog);
            if std::mem::take(&mut self.own).input_locked {
                step.emit(EventKind::InputLock { on: false });
            }
            self.heading = (revival.face - revival.spot).normalize_or(Vec2::NEG_X);
            self.notice = Some((step.now, Notice::Revived));
        }
        self.show(who, Life::Alive, step);
        let mirror = &mut self.mirrors[who];
        (mirror.placed, mirror.is_getting_up) = (Some((revival.time, revival.spot)), rescued);
        step.emit(EventKind::Revival {
            uid: step.uid(who),
            number: revival.number,
            missed,
            rescued,
        });
    }
}
