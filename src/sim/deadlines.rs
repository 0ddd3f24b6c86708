//! Timers kept as data and not as callbacks, so that they can be cloned, listed and checked.

use crate::base::time::Ticks;

/// Sorted soonest first. Timers that are due together fire in the order in which they were set.
#[derive(Clone, Debug, PartialEq)]
pub struct Deadlines<Timer>(Vec<(Ticks, Timer)>);

impl<Timer> Default for Deadlines<Timer> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<Timer: Copy + PartialEq> Deadlines<Timer> {
    /// Replaces the timer's deadline if it is running already.
    pub fn set(&mut self, timer: Timer, deadline: Ticks) {
        self.cancel(timer);
        let place = self.0.partition_point(|&(other, _)| other <= deadline);
        self.0.insert(place, (deadline, timer));
    }

    pub fn cancel(&mut self, timer: Timer) {
        self.0.retain(|&(_, other)| other != timer);
    }

    pub fn cancel_all(&mut self, timers: &[Timer]) {
        self.0.retain(|(_, timer)| !timers.contains(timer));
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn get(&self, timer: Timer) -> Option<Ticks> {
        self.0.iter().find(|&&(_, other)| other == timer).map(|&(deadline, _)| deadline)
    }

    /// Takes out the soonest timer, if its time has come.
    pub fn pop_due(&mut self, now: Ticks) -> Option<Timer> {
        let &(deadline, _) = self.0.first()?;
        (deadline <= now).then(|| self.0.remove(0).1)
    }

    pub fn pending(&self) -> &[(Ticks, Timer)] {
        &self.0
    }
}
