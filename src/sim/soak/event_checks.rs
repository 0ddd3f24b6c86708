//! Follows a run's events, to catch whatever plays twice or lasts too long.

use std::mem::{replace, take};

use crate::base::time::Ticks;
use crate::sim::{BlackOwner, Event, EventKind, Life, RunSetup, STEP, Side};

pub struct EventChecker {
    black_since: Vec<(BlackOwner, Ticks)>,
    /// For each member, the number of the last revival that was played.
    last_revivals: Vec<u32>,
    /// For each member, whether a death animation has started and not yet finished.
    is_animating: Vec<bool>,
    /// The events so far that a settlement may have only once.
    seen_once: Vec<EventKind>,
}

impl EventChecker {
    pub fn new(setup: &RunSetup) -> Self {
        Self {
            black_since: Vec::new(),
            last_revivals: vec![0; setup.party.len()],
            is_animating: vec![false; setup.party.len()],
            seen_once: Vec::new(),
        }
    }

    pub fn check_event(&mut self, event: &Event, setup: &RunSetup) -> Result<(), String> {
        let is_in_turn = match event.what {
            EventKind::Revival { uid, number, .. } => {
                let last_number = replace(&mut self.last_revivals[setup.index_of(uid)], number);
                number > last_number
            }
            EventKind::LifeState { uid, side: Side::Client, state } => {
                let is_animating = &mut self.is_animating[setup.index_of(uid)];
                let was_animating = replace(is_animating, state == Life::Collapsing);
                !was_animating
            }
            EventKind::DeathAnimation { uid, .. } => {
                take(&mut self.is_animating[setup.index_of(uid)])
            }
            EventKind::BlackScreen { on, owner } => {
                let was_on = self.black_since.iter().any(|&(other, _)| other == owner);
                self.black_since.retain(|&(other, _)| other != owner);
                if on {
                    self.black_since.push((owner, event.t));
                }
                was_on != on
            }
            EventKind::Settled
            | EventKind::SettleButton
            | EventKind::Phase { .. }
            | EventKind::Preparation { .. }
            | EventKind::Like { .. } => {
                let is_new = !self.seen_once.contains(&event.what);
                self.seen_once.push(event.what.clone());
                is_new
            }
            _ => true,
        };
        if !is_in_turn {
            let json = serde_json::to_string(event).unwrap_or_default();
            return Err(format!("this played twice or out of turn: {json}"));
        }
        Ok(())
    }

    pub fn check_black_screens(&self, now: Ticks, setup: &RunSetup) -> Result<(), String> {
        for &(owner, since) in &self.black_since {
            let limit_secs = match owner {
                BlackOwner::Revive => setup.settings.life.black_limit,
                BlackOwner::Mvp => setup.settings.settlement.prepare_timeout,
            };
            if now - since > Ticks::from_secs(limit_secs) + STEP {
                return Err(format!("a black screen has outlived its watchdog of {limit_secs} s"));
            }
        }
        Ok(())
    }
}
