//! The simulated network between the server and the local player.
//!
//! A reliable message that is lost is sent again a round trip later, and holds up those behind it.
//! A disconnection loses everything, reliable or not, which is why the client has to catch up.

use std::collections::VecDeque;

use super::{RunSetup, STEP, ToClient, ToServer};
use crate::base::time::Ticks;
use crate::popup::random;
use crate::scene::{LinkSettings, NetMode};

/// The channels of a packet's two random numbers.
const LOSS_CHANNEL: u8 = 0;
const JITTER_CHANNEL: u8 = 1;

#[derive(Clone, Copy, PartialEq)]
enum Delivery {
    Reliable,
    Unreliable,
}

/// One direction of the link.
#[derive(Clone, Debug, PartialEq)]
struct Wire<Message> {
    /// Sorted by the time of arrival.
    in_flight: VecDeque<(Ticks, Message)>,
    last_reliable_arrival: Ticks,
}

impl<Message> Wire<Message> {
    fn new() -> Self {
        Self { in_flight: VecDeque::new(), last_reliable_arrival: Ticks(i64::MIN) }
    }

    fn put(&mut self, mut arrival: Ticks, message: Message, delivery: Delivery) {
        if delivery == Delivery::Reliable {
            arrival = arrival.max(self.last_reliable_arrival);
            self.last_reliable_arrival = arrival;
        }
        let place = self.in_flight.partition_point(|&(other, _)| other <= arrival);
        self.in_flight.insert(place, (arrival, message));
    }

    fn take_arrived(&mut self, now: Ticks) -> Option<Message> {
        self.in_flight.pop_front_if(|(arrival, _)| *arrival <= now).map(|(_, message)| message)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub settings: LinkSettings,
    down_until: Option<Ticks>,
    to_client: Wire<ToClient>,
    to_server: Wire<ToServer>,
    seed: i64,
    packets_sent: usize,
}

impl Link {
    pub fn new(setup: &RunSetup) -> Self {
        let settings = match setup.settings.game.net_mode {
            NetMode::Client => setup.settings.link.clone(),
            NetMode::Host | NetMode::Standalone => {
                LinkSettings { delay: 0.0, jitter: 0.0, loss: 0.0 }
            }
        };
        Self {
            settings,
            down_until: None,
            to_client: Wire::new(),
            to_server: Wire::new(),
            // Inverting the seed keeps the link's luck apart from the fight's.
            seed: !setup.settings.game.seed,
            packets_sent: 0,
        }
    }

    pub fn is_down(&self) -> bool {
        self.down_until.is_some()
    }

    /// Loses all that is on its way. It never shortens a disconnection.
    pub fn disconnect_until(&mut self, end: Ticks) {
        self.down_until = self.down_until.max(Some(end));
        self.to_client = Wire::new();
        self.to_server = Wire::new();
    }

    /// Ends a disconnection whose time is up, and returns whether there was one.
    pub fn reconnect_if_due(&mut self, now: Ticks) -> bool {
        self.down_until.take_if(|end| *end <= now).is_some()
    }

    pub fn send_to_client(&mut self, now: Ticks, message: ToClient) {
        let delivery = match message {
            ToClient::Snapshot(_) => Delivery::Unreliable,
            _ => Delivery::Reliable,
        };
        if let Some(arrival) = self.transmit(now, delivery) {
            self.to_client.put(arrival, message, delivery);
        }
    }

    pub fn send_to_server(&mut self, now: Ticks, message: ToServer) {
        if let Some(arrival) = self.transmit(now, Delivery::Reliable) {
            self.to_server.put(arrival, message, Delivery::Reliable);
        }
    }

    pub fn poll_client(&mut self, now: Ticks) -> Option<ToClient> {
        self.to_client.take_arrived(now)
    }

    pub fn poll_server(&mut self, now: Ticks) -> Option<ToServer> {
        self.to_server.take_arrived(now)
    }

    pub fn count_in_flight_to_client(&self) -> usize {
        self.to_client.in_flight.len()
    }

    /// Whether it is up and every reliable message has arrived.
    pub fn is_quiet(&self, now: Ticks) -> bool {
        !self.is_down()
            && self.to_client.last_reliable_arrival <= now
            && self.to_server.in_flight.is_empty()
    }

    /// Decides when a message that is sent now will arrive, if it ever does.
    fn transmit(&mut self, now: Ticks, delivery: Delivery) -> Option<Ticks> {
        if self.is_down() {
            return None;
        }
        let LinkSettings { delay, jitter, loss } = self.settings;
        let mut sent = now;
        loop {
            self.packets_sent += 1;
            if random(self.seed, self.packets_sent, LOSS_CHANNEL) >= loss {
                let late_secs = jitter * random(self.seed, self.packets_sent, JITTER_CHANNEL);
                return Some(sent + Ticks::from_secs(delay + late_secs));
            }
            if delivery == Delivery::Unreliable {
                return None;
            }
            let round_trip = Ticks::from_secs(2.0 * delay);
            sent = sent + round_trip + STEP;
        }
    }
}
