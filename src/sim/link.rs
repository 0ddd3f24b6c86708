//! The simulated network between the server and the local player.
//!
//! A reliable message that is lost is sent again a round trip later, and holds up those behind it.
//! A disconnection loses everything, reliable or not: that is what the client's catch-up is for.

use std::collections::VecDeque;

use super::{RunSetup, STEP, ToClient, ToServer};
use crate::base::time::Ticks;
use crate::popup::random;
use crate::scene::{LinkSettings, NetMode};

#[derive(Clone, Debug, PartialEq)]
struct Wire<M> {
    /// In order of arrival.
    in_flight: VecDeque<(Ticks, M)>,
    last_reliable: Ticks,
}

impl<M> Wire<M> {
    fn new() -> Self {
        Self { in_flight: VecDeque::new(), last_reliable: Ticks(i64::MIN) }
    }

    fn put(&mut self, mut arrives: Ticks, message: M, reliable: bool) {
        if reliable {
            arrives = arrives.max(self.last_reliable);
            self.last_reliable = arrives;
        }
        let place = self.in_flight.partition_point(|&(other, _)| other <= arrives);
        self.in_flight.insert(place, (arrives, message));
    }

    fn take(&mut self, now: Ticks) -> Option<M> {
        self.in_flight.pop_front_if(|(arrives, _)| *arrives <= now).map(|(_, message)| message)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub settings: LinkSettings,
    pub down_until: Option<Ticks>,
    to_client: Wire<ToClient>,
    to_server: Wire<ToServer>,
    seed: i64,
    packets: usize,
}

impl Link {
    pub fn new(setup: &RunSetup) -> Self {
        let settings = match setup.settings.game.net_mode {
            NetMode::Client => setup.settings.link.clone(),
            NetMode::Host | NetMode::Standalone => {
                LinkSettings { delay: 0.0, ..Default::default() }
            }
        };
        let (to_client, to_server, seed) = (Wire::new(), Wire::new(), !setup.settings.game.seed);
        Self { settings, down_until: None, to_client, to_server, seed, packets: 0 }
    }

    pub fn cut_until(&mut self, time: Ticks) {
        self.down_until = self.down_until.max(Some(time));
        (self.to_client, self.to_server) = (Wire::new(), Wire::new());
    }

    pub fn send_to_client(&mut self, now: Ticks, message: ToClient) {
        let reliable = !matches!(message, ToClient::World(_));
        if let Some(arrives) = self.arrival(now, reliable) {
            self.to_client.put(arrives, message, reliable);
        }
    }

    pub fn send_to_server(&mut self, now: Ticks, message: ToServer) {
        if let Some(arrives) = self.arrival(now, true) {
            self.to_server.put(arrives, message, true);
        }
    }

    pub fn poll_client(&mut self, now: Ticks) -> Option<ToClient> {
        self.to_client.take(now)
    }

    pub fn poll_server(&mut self, now: Ticks) -> Option<ToServer> {
        self.to_server.take(now)
    }

    pub fn on_the_way_to_client(&self) -> usize {
        self.to_client.in_flight.len()
    }

    /// Whether it is up and every reliable message has arrived.
    pub fn is_quiet(&self, now: Ticks) -> bool {
        self.down_until.is_none()
            && self.to_client.last_reliable <= now
            && self.to_server.in_flight.is_empty()
    }

    fn arrival(&mut self, now: Ticks, reliable: bool) -> Option<Ticks> {
        if self.down_until.is_some() {
            return None;
        }
        let LinkSettings { delay, jitter, loss } = self.settings;
        let mut sent = now;
        loop {
            self.packets += 1;
            if random(self.seed, self.packets, 0) >= loss {
                let late = jitter * random(self.seed, self.packets, 1);
                return Some(sent + Ticks::from_secs(delay + late));
            }
            if !reliable {
                return None;
            }
            sent = sent + Ticks::from_secs(2.0 * delay) + STEP;
        }
    }
}
