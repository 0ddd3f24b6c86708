//! The server, the link and the client, stepped together.

use std::sync::Arc;

use super::link::Link;
use super::server::Server;
use super::{Client, Event, EventKind, MatchState, Refusal, RunSetup, STEP, Snapshot, Step};
use crate::base::language::text;
use crate::base::time::Ticks;
use crate::scene::{CueCommand, Fault, NetMode};

#[derive(Clone, Debug, PartialEq)]
pub struct Simulation {
    /// The time of the last step. The first is at 0.
    pub now: Ticks,
    pub server: Server,
    pub link: Link,
    pub client: Client,
    faults: Vec<Fault>,
    /// How many of each clock's cues have been given.
    cues_given: [usize; 2],
}

impl Simulation {
    pub fn new(setup: &RunSetup) -> Self {
        Self {
            now: Ticks(-STEP.0),
            server: Server::new(setup),
            link: Link::new(setup),
            client: Client::new(setup),
            faults: Vec::new(),
            cues_given: [0; 2],
        }
    }

    /// Returns the snapshots with blows in them that reached the client.
    pub fn step(&mut self, setup: &RunSetup, events: &mut Vec<Event>) -> Vec<Arc<Snapshot>> {
        self.now = self.now + STEP;
        let now = self.now;
        if now == Ticks(0) {
            self.server.open(&mut Step { setup, now, faults: &self.faults, events });
        }
        self.play_server(setup, events);
        if now == Ticks(0) {
            // A client shows nothing until it has joined, so it starts with the opening state.
            let step = &mut Step { setup, now, faults: &self.faults, events };
            self.server
                .outbox
                .drain(..)
                .for_each(|message| self.client.handle_message(message, step));
        }
        while let Some((cue, command)) = self.due_cue(setup) {
            events.push(Event {
                t: now,
                what: EventKind::Command { cue, command: command.to_string() },
            });
            if let Err(why) = self.give(command, setup, events) {
                events.push(Event {
                    t: now,
                    what: EventKind::Refused { cue, command: command.to_string(), why },
                });
            }
            self.deliver(setup, events);
        }
        self.deliver(setup, events);
        self.client.handle_time(&mut Step { setup, now, faults: &self.faults, events });
        self.client.outbox.drain(..).for_each(|message| self.link.send_to_server(now, message));
        std::mem::take(&mut self.client.arrivals)
    }

    fn play_server(&mut self, setup: &RunSetup, events: &mut Vec<Event>) {
        let step = &mut Step { setup, now: self.now, faults: &self.faults, events };
        if self.link.down_until.take_if(|until| *until <= step.now).is_some() {
            step.emit(EventKind::Link { up: true });
            self.client.ask_what_was_missed(step);
        }
        while let Some(message) = self.link.poll_server(step.now) {
            self.server.handle_message(message, step);
        }
        self.server.handle_time(step);
    }

    fn deliver(&mut self, setup: &RunSetup, events: &mut Vec<Event>) {
        let step = &mut Step { setup, now: self.now, faults: &self.faults, events };
        self.server
            .outbox
            .drain(..)
            .for_each(|message| self.link.send_to_client(step.now, message));
        while let Some(message) = self.link.poll_client(step.now) {
            self.client.handle_message(message, step);
        }
    }

    fn due_cue<'a>(&mut self, setup: &'a RunSetup) -> Option<(usize, &'a CueCommand)> {
        let standing = self.server.standing;
        let starts =
            [Some(Ticks(0)), (standing.state == MatchState::PostMatch).then_some(standing.since)];
        (0..starts.len()).find_map(|clock| {
            let cue = setup.cues[clock].get(self.cues_given[clock])?;
            (starts[clock]? + cue.at <= self.now).then(|| {
                self.cues_given[clock] += 1;
                (cue.index, &cue.command)
            })
        })
    }

    fn give(
        &mut self,
        command: &CueCommand,
        setup: &RunSetup,
        events: &mut Vec<Event>,
    ) -> Result<(), Refusal> {
        if let CueCommand::Fault(fault) = *command {
            self.faults.push(fault);
            return Ok(());
        }
        let step = &mut Step { setup, now: self.now, faults: &self.faults, events };
        match command {
            CueCommand::Disconnect(_) | CueCommand::Link(_)
                if setup.settings.game.net_mode != NetMode::Client =>
            {
                return Err(text!("only a client has a link"));
            }
            CueCommand::Disconnect(secs) => {
                if self.link.down_until.is_none() {
                    step.emit(EventKind::Link { up: false });
                }
                self.link.cut_until(step.after(*secs));
            }
            CueCommand::Link(settings) => self.link.settings = settings.clone(),
            CueCommand::Teleport(secs) => self.client.teleport_until(step.after(*secs), step),
            CueCommand::Skip(_) | CueCommand::Settle | CueCommand::Leave => {
                return self.client.handle_settlement_command(command, step);
            }
            CueCommand::Like { from, .. } if setup.index_of(*from) == setup.local => {
                return self.client.handle_settlement_command(command, step);
            }
            _ => return self.server.handle_command(command, step),
        }
        Ok(())
    }

    /// How many enemies' states are here, counting each snapshot's. After the match all share one list.
    pub fn enemies_kept(&self) -> usize {
        let is_over = self.client.standing.state == MatchState::PostMatch;
        if is_over {
            0
        } else {
            self.client.world.enemies.len() * (1 + self.link.on_the_way_to_client())
        }
    }

    /// Whether nothing more will happen.
    pub fn is_over(&self, setup: &RunSetup) -> bool {
        self.server.standing.state == MatchState::PostMatch
            && self.link.is_quiet(self.now)
            && self.client.timers.pending().is_empty()
            && !self.client.settlement.is_running()
            && self.cues_given == setup.cues.each_ref().map(Vec::len)
    }
}
