//! A run as rows of labelled spans, for the timeline to draw.

use super::client::ClientTimer;
use super::{Life, MatchState, Phase, SettlementTimer, Simulation, Vitals};
use crate::base::language::{Text, text};
use crate::base::time::Ticks;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LaneKind {
    Match,
    /// A member's life as the server has it.
    Server(usize),
    /// A member's life as the client shows it.
    Client(usize),
    Link,
    Black,
    Watchdog,
    Phase,
    Preparation,
    Camera,
    TimeOuts,
}

/// What a span means, which decides its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Quiet,
    Good,
    Busy,
    Caution,
    Bad,
    Dark,
}

/// It lasts until the lane's next span.
#[derive(Clone, Debug, PartialEq)]
pub struct LaneSpan {
    pub from: Ticks,
    pub label: Text,
    /// `None` is a gap in the lane.
    pub tone: Option<Tone>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Lane {
    pub row: LaneKind,
    pub spans: Vec<LaneSpan>,
}

impl Lane {
    /// Every lane of a run, empty, from top to bottom.
    pub(super) fn all(party_size: usize) -> Vec<Self> {
        let party = (0..party_size).flat_map(|who| [LaneKind::Server(who), LaneKind::Client(who)]);
        let rows = [LaneKind::Match, LaneKind::Link, LaneKind::Black, LaneKind::Watchdog]
            .into_iter()
            .chain(party)
            .chain([LaneKind::Phase, LaneKind::Preparation, LaneKind::Camera, LaneKind::TimeOuts]);
        rows.map(|row| Self { row, spans: Vec::new() }).collect()
    }

    pub fn end_of(&self, span: usize, run_end: Ticks) -> Ticks {
        self.spans.get(span + 1).map_or(run_end, |next| next.from)
    }

    /// Starts a span if the last step changed what the lane says.
    pub(super) fn record(&mut self, sim: &Simulation) {
        let (label, tone) = self.row.state(sim).unzip();
        let label = label.unwrap_or_default();
        if self.spans.last().is_none_or(|last| last.label != label) {
            self.spans.push(LaneSpan { from: sim.now, label, tone });
        }
    }
}

impl LaneKind {
    fn state(self, sim: &Simulation) -> Option<(Text, Tone)> {
        let client = &sim.client;
        let holds = &client.settlement.holds;
        match self {
            Self::Match => Some(match sim.server.status.state {
                state @ MatchState::InProgress => (state.label(), Tone::Busy),
                state => (state.label(), Tone::Quiet),
            }),
            Self::Server(who) => {
                let player = &sim.server.players[who];
                player.pawn.in_play.then(|| life_state(player.vitals.life, &player.vitals))
            }
            Self::Client(who) => {
                let mirror = &client.mirrors[who];
                client.snapshot.pawn_in_play(who).map(|_| life_state(mirror.life, &mirror.vitals))
            }
            Self::Link => Some(link_state(sim)),
            Self::Black => client.is_black().then_some((text!("Black"), Tone::Dark)),
            Self::Watchdog => {
                client.timers.pending().iter().rev().find_map(|&(_, timer)| watchdog_state(timer))
            }
            Self::Phase => client.settlement.phase.map(|phase| match phase {
                Phase::Ended => (phase.label(), Tone::Quiet),
                _ => (phase.label(), Tone::Busy),
            }),
            Self::Preparation => holds.pending.map(|step| (step.label(), Tone::Dark)),
            Self::Camera => Some(match holds.camera {
                Some(claim) => (claim.name(), Tone::Good),
                None => (text!("Player"), Tone::Quiet),
            }),
            Self::TimeOuts => {
                holds.timers.pending().iter().find_map(|&(_, timer)| time_out_state(timer))
            }
        }
    }
}

fn life_state(life: Life, vitals: &Vitals) -> (Text, Tone) {
    match life {
        Life::Alive => (life.label(), Tone::Good),
        Life::Downed if vitals.rescue.is_some() => (text!("Being rescued"), Tone::Busy),
        Life::Collapsing | Life::Downed => (life.label(), Tone::Caution),
        Life::Dead => (life.label(), Tone::Bad),
    }
}

fn link_state(sim: &Simulation) -> (Text, Tone) {
    if sim.link.is_down() {
        (text!("Disconnected"), Tone::Bad)
    } else if sim.client.is_teleporting() {
        (text!("Teleporting"), Tone::Caution)
    } else if sim.link.settings.loss > 0.0 {
        (text!("Losing packets"), Tone::Caution)
    } else {
        (text!("Connected"), Tone::Quiet)
    }
}

fn watchdog_state(timer: ClientTimer) -> Option<(Text, Tone)> {
    match timer {
        ClientTimer::StreamingWatchdog => Some((text!("Streaming"), Tone::Caution)),
        ClientTimer::AnimationLength(_) => Some((text!("Death animation"), Tone::Quiet)),
        _ => None,
    }
}

fn time_out_state(timer: SettlementTimer) -> Option<(Text, Tone)> {
    use SettlementTimer::{AutoSettle, DressingLimit, PreparationLimit, ServerEnd, SkipHeld};
    match timer {
        DressingLimit | PreparationLimit | SkipHeld => Some((timer.label(), Tone::Caution)),
        AutoSettle | ServerEnd => Some((timer.label(), Tone::Quiet)),
        _ => None,
    }
}
