//! The server, the link and the client, stepped together.

use std::sync::Arc;

use super::link::Link;
use super::server::Server;
use super::setup::PlannedCue;
use super::{Client, Event, EventKind, Refusal, RunSetup, STEP, Snapshot, Step};
use crate::base::language::text;
use crate::base::time::Ticks;
use crate::scene::{CueClock, CueCommand, NetMode};

/// The whole state of a run at one time.
#[derive(Clone, Debug, PartialEq)]
pub struct Simulation {
    /// The time of the last step. The first step is at 0.
    pub now: Ticks,
    pub server: Server,
    pub link: Link,
    pub client: Client,
    /// How many of each clock's cues have been given.
    cues_given: [usize; CueClock::ALL.len()],
}

impl Simulation {
    pub fn new(setup: &RunSetup) -> Self {
        Self {
            now: Ticks(0) - STEP,
            server: Server::new(setup),
            link: Link::new(setup),
            client: Client::new(setup),
            cues_given: Default::default(),
        }
    }

    /// Plays one step. Returns the snapshots that brought blows to the client during it.
    pub fn step(&mut self, setup: &RunSetup, events: &mut Vec<Event>) -> Vec<Arc<Snapshot>> {
        self.now = self.now + STEP;
        let step = &mut Step { setup, now: self.now, events };
        self.step_server(step);
        while let Some(cue) = self.take_due_cue(setup) {
            self.play_cue(cue, step);
            self.deliver_to_client(step);
        }
        self.deliver_to_client(step);
        self.client.handle_time(step);
        for message in self.client.outbox.drain(..) {
            self.link.send_to_server(self.now, message);
        }
        std::mem::take(&mut self.client.snapshots_with_blows)
    }

    /// Whether nothing more will happen.
    pub fn is_over(&self, setup: &RunSetup) -> bool {
        self.server.status.is_over()
            && self.link.is_quiet(self.now)
            && self.client.timers.pending().is_empty()
            && !self.client.settlement.is_running()
            && self.cues_given == setup.cues.each_ref().map(Vec::len)
    }

    /// About how many [`super::Enemy`] values this state keeps in memory, over all its snapshots.
    pub(super) fn enemies_kept(&self) -> usize {
        // After the match, every snapshot shares one list.
        if self.client.status.is_over() {
            return 0;
        }
        self.client.snapshot.enemies.len() * (1 + self.link.count_in_flight_to_client())
    }

    fn step_server(&mut self, step: &mut Step) {
        let is_first_step = step.now == Ticks(0);
        if is_first_step {
            self.server.open(step);
        }
        if self.link.reconnect_if_due(step.now) {
            step.emit(EventKind::Link { up: true });
            self.client.request_catch_up(step);
        }
        while let Some(message) = self.link.poll_server(step.now) {
            self.server.handle_message(message, step);
        }
        self.server.handle_time(step);
        if is_first_step {
            // A real client shows nothing until it has joined, so the opening state has no delay.
            for message in self.server.outbox.drain(..) {
                self.client.handle_message(message, step);
            }
        }
    }

    fn deliver_to_client(&mut self, step: &mut Step) {
        for message in self.server.outbox.drain(..) {
            self.link.send_to_client(step.now, message);
        }
        while let Some(message) = self.link.poll_client(step.now) {
            self.client.handle_message(message, step);
        }
    }

    fn take_due_cue<'a>(&mut self, setup: &'a RunSetup) -> Option<&'a PlannedCue> {
        let status = self.server.status;
        for (index, clock) in CueClock::ALL.iter().enumerate() {
            let clock_start = match clock {
                CueClock::Start => Ticks(0),
                CueClock::MatchEnd if status.is_over() => status.since,
                CueClock::MatchEnd => continue,
            };
            if let Some(cue) = setup.cues[index].get(self.cues_given[index])
                && clock_start + cue.at <= self.now
            {
                self.cues_given[index] += 1;
                return Some(cue);
            }
        }
        None
    }

    fn play_cue(&mut self, planned: &PlannedCue, step: &mut Step) {
        let cue = planned.index;
        let command = planned.command.to_string();
        step.emit(EventKind::Command { cue, command: command.clone() });
        if let Err(why) = self.route_command(&planned.command, step) {
            step.emit(EventKind::Refused { cue, command, why });
        }
    }

    /// Hands a command to the link, the client or the server.
    fn route_command(&mut self, command: &CueCommand, step: &mut Step) -> Result<(), Refusal> {
        let setup = step.setup;
        let has_link = setup.settings.game.net_mode == NetMode::Client;
        match *command {
            CueCommand::Fault(fault) => self.client.faults.push(fault),
            CueCommand::Disconnect(_) | CueCommand::Link(_) if !has_link => {
                return Err(text!("only a client has a link"));
            }
            CueCommand::Disconnect(secs) => {
                if !self.link.is_down() {
                    step.emit(EventKind::Link { up: false });
                }
                self.link.disconnect_until(step.after(secs));
            }
            CueCommand::Link(ref settings) => self.link.settings = settings.clone(),
            CueCommand::Teleport(secs) => self.client.teleport_until(step.after(secs), step),
            CueCommand::Skip(secs) => self.client.hold_skip(secs, step)?,
            CueCommand::Settle => self.client.press_settle(step)?,
            CueCommand::Leave => self.client.press_leave(step)?,
            // Other members' likes reach the server from machines that are not simulated.
            CueCommand::Like { from, to } if setup.index_of(from) == setup.local => {
                self.client.press_like(setup.local, setup.index_of(to))?;
            }
            _ => self.server.handle_command(command, step)?,
        }
        Ok(())
    }
}
