//! A whole run, played once: its events, lanes and hits, and enough states to seek by.

use std::sync::Arc;

use glam::Vec2;

use super::{Event, EventKind, Lane, Phase, Results, RunSetup, STEP, Simulation, Snapshot};
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::base::shared::Shared;
use crate::base::time::Ticks;
use crate::formats::hit_log::MAX_HITS;
use crate::popup::{EntityDescription, EntityKind, FightHit, FightHits};
use crate::world::Body;

/// The timeline goes on this long after the last thing has happened.
const TAIL_SECS: f64 = 1.0;

/// Whether a moment of a run is going to be looked at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Interest {
    NotYet,
    Now,
    NoMore,
}

#[derive(Debug)]
pub struct Recording {
    pub setup: RunSetup,
    pub events: Vec<Event>,
    pub lanes: Vec<Lane>,
    /// The hits that reached the client, which become its popups.
    pub hits: Shared<FightHits>,
    /// A part of a run may end before there are any.
    results: Option<Arc<Results>>,
    pub match_end: Ticks,
    pub end: Ticks,
    keyframes: Keyframes,
}

impl Recording {
    /// All of a run, to go back and forth in.
    pub fn new(setup: RunSetup, progress: &Progress) -> Result<Self> {
        let mut lanes = Lane::all(setup.party.len());
        let recording = Self::play(setup, progress, |sim, _, _, keyframes| {
            lanes.iter_mut().for_each(|lane| lane.record(sim));
            keyframes.record(sim);
            true
        })?;
        Ok(Self { lanes, ..recording })
    }

    /// A run up to the end of one part, to be played through once from that part's start. It has no
    /// lanes, and keeps two states. `interest` is given the time, the events and the hits so far.
    pub fn of_part(
        setup: RunSetup,
        progress: &Progress,
        mut interest: impl FnMut(Ticks, &[Event], &FightHits) -> Interest,
    ) -> Result<Self> {
        Self::play(setup, progress, |sim, events, hits, keyframes| {
            let interest = interest(sim.now, events, hits);
            if interest == Interest::NotYet || keyframes.states.is_empty() {
                keyframes.record_only_latest(sim);
            }
            interest != Interest::NoMore
        })
    }

    /// The match, and what is left of its last popups. It has no lanes either.
    pub fn of_match(setup: RunSetup, progress: &Progress) -> Result<Self> {
        const LINGERING_SECS: f64 = 5.0;
        /// The checks seek only a few times, so they need fewer states than a timeline does.
        const STATE_KEPT_EVERY: Ticks = Ticks(8_000_000);
        Self::play(setup, progress, |sim, _, _, keyframes| {
            if sim.now.0 % STATE_KEPT_EVERY.0 == 0 {
                keyframes.record(sim);
            }
            let status = &sim.server.status;
            !status.is_over() || (sim.now - status.since).secs() < LINGERING_SECS
        })
    }

    /// `after_step` returns whether to go on.
    fn play(
        setup: RunSetup,
        progress: &Progress,
        mut after_step: impl FnMut(&Simulation, &[Event], &FightHits, &mut Keyframes) -> bool,
    ) -> Result<Self> {
        let mut sim = Simulation::new(&setup);
        let mut events = Vec::new();
        let mut hits = targets_without_hits(&setup);
        let mut keyframes = Keyframes::new();
        progress.begin(setup.longest_match().0 as u64);
        while !sim.is_over(&setup) {
            for snapshot in sim.step(&setup, &mut events) {
                record_hits(&mut hits, &snapshot, &sim, &setup);
            }
            progress.advance(STEP.0 as u64)?;
            if !after_step(&sim, &events, &hits, &mut keyframes) {
                break;
            }
        }
        hits.hits.shrink_to_fit();
        Ok(Self {
            setup,
            events,
            lanes: Vec::new(),
            hits: Shared::new(hits),
            results: sim.server.results,
            match_end: sim.server.status.since,
            end: sim.now + Ticks::from_secs(TAIL_SECS),
            keyframes,
        })
    }

    pub fn results(&self) -> &Results {
        self.results.as_deref().expect("only a whole run is asked for its results")
    }

    /// The state after the first step.
    pub fn start(&self) -> Simulation {
        self.keyframes.last_until(Ticks(0)).clone()
    }

    /// Takes `sim`, which is any state of this run, to the last step at or before `time`.
    pub fn seek(&self, sim: &mut Simulation, time: Ticks) {
        let time = time.clamp(Ticks(0), self.end);
        let keyframe = self.keyframes.last_until(time);
        let is_on_the_way = (keyframe.now..=time).contains(&sim.now);
        if !is_on_the_way {
            sim.clone_from(keyframe);
        }
        let mut replayed_events = Vec::new();
        while sim.now + STEP <= time {
            sim.step(&self.setup, &mut replayed_events);
        }
    }

    pub fn events_until(&self, time: Ticks) -> &[Event] {
        &self.events[..self.events.partition_point(|event| event.t <= time)]
    }

    /// `None` if the settlement skipped that phase.
    pub fn start_of(&self, phase: Phase) -> Option<Ticks> {
        let start = self.events.iter().find(|event| event.what == EventKind::Phase { phase })?;
        Some(start.t)
    }
}

impl Results {
    /// Plays a run only until its match has ended.
    pub fn of_run(setup: &RunSetup, progress: &Progress) -> Result<Arc<Self>> {
        let mut sim = Simulation::new(setup);
        progress.begin(setup.longest_match().0 as u64);
        loop {
            sim.step(setup, &mut Vec::new());
            if let Some(results) = sim.server.results {
                return Ok(results);
            }
            progress.advance(STEP.0 as u64)?;
        }
    }
}

/// Whole states at even intervals. The interval doubles whenever they would take too much memory,
/// so memory does not grow with the run's length.
#[derive(Debug)]
struct Keyframes {
    states: Vec<Simulation>,
    interval: Ticks,
}

impl Keyframes {
    const FIRST_INTERVAL_SECS: f64 = 1.0;
    const MAX_STATES: usize = 224;
    /// In a mass battle the enemies are nearly all of a state's size.
    const MAX_ENEMIES: usize = 6_000_000;
    /// This many states are kept however many enemies they hold.
    const MIN_STATES: usize = 2;

    fn new() -> Self {
        Self { states: Vec::new(), interval: Ticks::from_secs(Self::FIRST_INTERVAL_SECS) }
    }

    /// Keeps the state if one is due.
    fn record(&mut self, sim: &Simulation) {
        if sim.now.0 % self.interval.0 != 0 {
            return;
        }
        self.states.push(sim.clone());
        let count = self.states.len();
        let enemies: usize = self.states.iter().map(Simulation::enemies_kept).sum();
        if count > Self::MAX_STATES || (enemies > Self::MAX_ENEMIES && count > Self::MIN_STATES) {
            self.interval = self.interval + self.interval;
            self.states.retain(|state| state.now.0 % self.interval.0 == 0);
        }
    }

    /// The same, but the state takes the place of all but the first.
    fn record_only_latest(&mut self, sim: &Simulation) {
        if sim.now.0 % self.interval.0 == 0 {
            self.states.truncate(1);
            self.states.push(sim.clone());
        }
    }

    fn last_until(&self, time: Ticks) -> &Simulation {
        let count = self.states.partition_point(|state| state.now <= time);
        &self.states[count.saturating_sub(1)]
    }
}

/// The targets are numbered as [`super::Blow::target`] numbers them.
fn targets_without_hits(setup: &RunSetup) -> FightHits {
    let origin = setup.field.ground_at(Vec2::ZERO);
    let target = |&Body { radius, height, .. }: &Body, max_health, kind| EntityDescription {
        location: origin,
        radius,
        height,
        max_health,
        kind,
    };
    let party =
        setup.party.iter().map(|it| target(&it.body, it.member.max_health, EntityKind::Member));
    let enemies = (0..setup.enemy_count()).map(|enemy| {
        let kind = &setup.enemy_kinds[setup.kind_index_of(enemy)];
        target(&kind.body, kind.health.into(), EntityKind::Enemy(kind.type_index))
    });
    let targets = party.chain(enemies).collect();
    FightHits {
        origin,
        targets,
        local_player: setup.local as u32,
        hits: Vec::new(),
        cameras: Vec::new(),
    }
}

/// Also notes where the player's camera is, because popups are culled against it.
fn record_hits(fight: &mut FightHits, snapshot: &Snapshot, sim: &Simulation, setup: &RunSetup) {
    fight.cameras.push((sim.now, sim.client.camera(setup, sim.now).pose.location));
    for blow in snapshot.blows.iter().take(MAX_HITS - fight.hits.len()) {
        let target = blow.target as usize;
        let body = match target.checked_sub(setup.party.len()) {
            Some(enemy) => &setup.enemy_kinds[setup.kind_index_of(enemy)].body,
            None => &setup.party[target].body,
        };
        fight.hits.push(FightHit {
            time: sim.now,
            offset: (body.centre(setup.field.ground_at(blow.spot)) - fight.origin).as_vec3(),
            amount: blow.amount,
            target: blow.target,
            kind: blow.kind,
            source: blow.source,
            is_own: blow.source == Some(setup.local as u8),
        });
    }
}
