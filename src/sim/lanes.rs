//! A run as rows of spans, for the timeline to draw.

use super::{Life, MatchState, Phase, Simulation, Timer, Wait};
use crate::base::language::{Text, text};
use crate::base::time::Ticks;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LaneKind {
    Match,
    Server(usize),
    Client(usize),
    Link,
    Black,
    Watchdog,
    Phase,
    Preparation,
    Camera,
    TimeOuts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Quiet,
    Good,
    Busy,
    Caution,
    Bad,
    Dark,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LaneSpan {
    pub from: Ticks,
    pub label: Text,
    /// `None` leaves the lane empty. Either lasts until the next span.
    pub tone: Option<Tone>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Lane {
    pub row: LaneKind,
    pub spans: Vec<LaneSpan>,
}

impl Lane {
    pub fn all(party_size: usize) -> Vec<Self> {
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

    pub fn record(&mut self, sim: &Simulation) {
        let (label, tone) =
            self.row.read(sim).map_or((Text::default(), None), |(label, tone)| (label, Some(tone)));
        if self.spans.last().is_none_or(|last| last.label != label) {
            self.spans.push(LaneSpan { from: sim.now, label, tone });
        }
    }
}

impl LaneKind {
    pub fn read(self, sim: &Simulation) -> Option<(Text, Tone)> {
        let (client, holds) = (&sim.client, &sim.client.settlement.holds);
        let life = |life: Life, is_in_rescue: bool| match life {
            Life::Alive => (life.name(), Tone::Good),
            Life::Downed if is_in_rescue => (text!("Being rescued"), Tone::Busy),
            Life::Collapsing | Life::Downed => (life.name(), Tone::Caution),
            Life::Dead => (life.name(), Tone::Bad),
        };
        match self {
            Self::Match => {
                let state = sim.server.standing.state;
                Some((
                    state.name(),
                    if state == MatchState::InProgress { Tone::Busy } else { Tone::Quiet },
                ))
            }
            Self::Server(who) => {
                let player = &sim.server.players[who];
                player
                    .figure
                    .in_play
                    .then(|| life(player.vitals.life, player.vitals.rescue.is_some()))
            }
            Self::Client(who) => {
                let mirror = &client.mirrors[who];
                let has_body = client.world.party.get(who).is_some_and(|figure| figure.in_play);
                has_body.then(|| life(mirror.life, mirror.vitals.rescue.is_some()))
            }
            Self::Link if sim.link.down_until.is_some() => Some((text!("Disconnected"), Tone::Bad)),
            Self::Link if client.is_teleporting() => Some((text!("Teleporting"), Tone::Caution)),
            Self::Link if sim.link.settings.loss > 0.0 => {
                Some((text!("Losing packets"), Tone::Caution))
            }
            Self::Phase => client.settlement.phase.map(|phase| {
                (phase.label(), if phase == Phase::Ended { Tone::Quiet } else { Tone::Busy })
            }),
            Self::Preparation => holds.pending.map(|step| (step.name(), Tone::Dark)),
            Self::Camera => Some(
                holds
                    .camera
                    .map_or((text!("Player"), Tone::Quiet), |claim| (claim.name(), Tone::Good)),
            ),
            Self::TimeOuts => holds.timers.pending().iter().find_map(|&(_, wait)| match wait {
                Wait::DressingLimit | Wait::PreparationLimit | Wait::SkipHeld => {
                    Some((wait.name(), Tone::Caution))
                }
                Wait::AutoSettle | Wait::ServerEnd => Some((wait.name(), Tone::Quiet)),
                _ => None,
            }),
            Self::Link => Some((text!("Connected"), Tone::Quiet)),
            Self::Black => (!client.black.is_empty()).then_some((text!("Black"), Tone::Dark)),
            Self::Watchdog => {
                client.timers.pending().iter().rev().find_map(|(_, timer)| match timer {
                    Timer::StreamingWatchdog => Some((text!("Streaming"), Tone::Caution)),
                    Timer::AnimationLength(_) => Some((text!("Death animation"), Tone::Quiet)),
                    _ => None,
                })
            }
        }
    }
}
