//! Mirroring who has fallen. News of a teammate changes only their [`Mirror`], while news of the
//! local player also changes [`OwnDeath`].

use glam::Vec2;

use super::{Client, ClientTimer, Notice};
use crate::base::time::Ticks;
use crate::scene::Fault;
use crate::sim::{
    AnimationEnd, EventKind, Life, LifeNews, RescueStep, Revival, Side, Step, Vitals,
};

/// The client's copy of one member's life.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mirror {
    /// The server's latest word.
    pub vitals: Vitals,
    /// What is shown. It lags the vitals during the death animation and while a revival is held.
    pub life: Life,
    /// When the shown state began.
    pub since: Ticks,
    /// Whether that state began with the animation of being rescued.
    pub is_getting_up: bool,
    /// A spot that the server put them on, and when. It wins over any older snapshot.
    pub(super) placed: Option<(Ticks, Vec2)>,
}

/// What the local player's own death does to their screen and controls. A revival resets it all.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct OwnDeath {
    pub input_locked: bool,
    pub hud_hidden: bool,
    /// While the death screen is open, when the death that it tracks began.
    pub death_screen: Option<Ticks>,
    /// Whether the picture is drained of colour.
    pub greyed: bool,
    pub wipes: u32,
    /// A revival that waits behind black for streaming to end.
    pub held_revival: Option<Revival>,
}

impl Client {
    /// Whom `rescuer` is rescuing.
    pub fn patient_of(&self, rescuer: usize) -> Option<usize> {
        self.mirrors.iter().position(|mirror| mirror.vitals.is_being_rescued_by(rescuer))
    }

    pub fn team_deaths(&self) -> u32 {
        self.mirrors.iter().map(|mirror| mirror.vitals.deaths).sum()
    }

    pub(super) fn receive_vitals(
        &mut self,
        who: usize,
        vitals: Vitals,
        news: LifeNews,
        step: &mut Step,
    ) {
        let before = std::mem::replace(&mut self.mirrors[who].vitals, vitals);
        if let Some(revival) = vitals.last_revival
            && before.last_revival != Some(revival)
        {
            self.receive_revival(who, revival, news, step);
        }
        let local = step.setup.local;
        if let LifeNews::Rescue(how) = news
            && !matches!(how, RescueStep::Started | RescueStep::Completed)
            && (who == local || before.is_being_rescued_by(local))
        {
            self.notice = Some((step.now, Notice::Rescue(how)));
        }
        self.show_any_fall(who, step);
    }

    /// Brings what is shown down to the server's word. Only a revival brings it up again.
    pub(super) fn show_any_fall(&mut self, who: usize, step: &mut Step) {
        let is_local = who == step.setup.local;
        if is_local && self.own_death.held_revival.is_some() {
            return;
        }
        let Mirror { vitals, life: shown, .. } = self.mirrors[who];
        match (shown, vitals.life) {
            (Life::Alive, Life::Collapsing) => self.start_death_animation(who, step),
            (Life::Alive, Life::Downed) => self.show_life(who, Life::Downed, step),
            (Life::Alive | Life::Collapsing | Life::Downed, Life::Dead) => {
                self.show_life(who, Life::Dead, step);
            }
            _ => {}
        }
        if !is_local {
            return;
        }
        self.own_death.wipes = vitals.wipes;
        if shown == Life::Alive && vitals.life != Life::Alive {
            self.own_death.input_locked = true;
            self.own_death.hud_hidden = true;
            self.own_death.greyed = true;
            self.own_death.death_screen = Some(step.now);
            step.emit(EventKind::InputLock { on: true });
        }
    }

    pub(super) fn show_life(&mut self, who: usize, life: Life, step: &mut Step) {
        if self.timers.get(ClientTimer::AnimationLength(who)).is_some() {
            self.stop_death_animation(who, AnimationEnd::Interrupted, step);
        }
        let mirror = &mut self.mirrors[who];
        if mirror.life != life {
            mirror.life = life;
            mirror.since = step.now;
            mirror.is_getting_up = false;
            step.emit(EventKind::LifeState { uid: step.uid(who), side: Side::Client, state: life });
        }
    }

    fn start_death_animation(&mut self, who: usize, step: &mut Step) {
        self.show_life(who, Life::Collapsing, step);
        let end = step.after(step.setup.settings.life.collapse);
        // The event is set first, so that it comes before the timer that stands in for it.
        if !self.faults.contains(&Fault::DeathAnimationEndLost) {
            self.timers.set(ClientTimer::AnimationEvent(who), end);
        }
        self.timers.set(ClientTimer::AnimationLength(who), end);
        if self.faults.contains(&Fault::DeathAnimationFails) {
            self.finish_death_animation(who, AnimationEnd::FailedToStart, step);
        }
    }

    pub(super) fn finish_death_animation(&mut self, who: usize, by: AnimationEnd, step: &mut Step) {
        self.stop_death_animation(who, by, step);
        self.show_life(who, Life::Downed, step);
    }

    /// Cancelling both timers is what makes the animation finish only once.
    fn stop_death_animation(&mut self, who: usize, by: AnimationEnd, step: &mut Step) {
        step.emit(EventKind::DeathAnimation { uid: step.uid(who), finished_by: by });
        self.timers.cancel(ClientTimer::AnimationEvent(who));
        self.timers.cancel(ClientTimer::AnimationLength(who));
    }
}
