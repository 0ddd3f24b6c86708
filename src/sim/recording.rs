//! A whole run, played once: its events, lanes and hits, and enough states to seek by.

use std::sync::Arc;

use super::{Event, EventKind, Lane, Phase, Results, RunSetup, STEP, Simulation, Snapshot};
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::base::time::Ticks;
use crate::formats::hit_log::MAX_HITS;
use crate::popup::{FightHit, FightHits, FightTarget};

/// Past this, every second keyframe goes, so memory does not grow with the run's length.
const MAX_KEYFRAMES: usize = 224;
/// The same for a crowd, whose lists each keyframe keeps alive: its own, and those on the link.
const MAX_KEPT_ENEMIES: usize = 6_000_000;
/// The timeline goes on this long after the last thing has happened.
const TAIL: Ticks = Ticks(1_000_000);

#[derive(Debug)]
pub struct Recording {
    pub setup: RunSetup,
    pub events: Vec<Event>,
    pub lanes: Vec<Lane>,
    pub hits: Arc<FightHits>,
    pub results: Arc<Results>,
    pub match_end: Ticks,
    pub end: Ticks,
    /// At multiples of `interval`.
    keyframes: Vec<Simulation>,
    interval: Ticks,
}

impl Recording {
    pub fn new(setup: RunSetup, progress: &Progress) -> Result<Self> {
        let (mut sim, mut events, mut hits) =
            (Simulation::new(&setup), Vec::new(), no_hits(&setup));
        let (mut lanes, mut keyframes) = (Lane::all(setup.party.len()), Vec::new());
        let mut interval = Ticks::from_secs(1.0);
        progress.begin(
            Ticks::from_secs(setup.settings.game.warmup + setup.settings.game.round).0 as u64,
        );
        while !sim.is_over(&setup) {
            for snapshot in sim.step(&setup, &mut events) {
                record_hits(&mut hits, &snapshot, &sim, &setup);
            }
            lanes.iter_mut().for_each(|lane| lane.record(&sim));
            progress.advance(STEP.0 as u64)?;
            if sim.now.0 % interval.0 != 0 {
                continue;
            }
            keyframes.push(sim.clone());
            let kept_enemies: usize = keyframes.iter().map(Simulation::enemies_kept).sum();
            if keyframes.len() > MAX_KEYFRAMES
                || (kept_enemies > MAX_KEPT_ENEMIES && keyframes.len() > 2)
            {
                interval = interval + interval;
                keyframes.retain(|keyframe| keyframe.now.0 % interval.0 == 0);
            }
        }
        hits.hits.shrink_to_fit();
        Ok(Self {
            setup,
            events,
            lanes,
            hits: Arc::new(hits),
            results: sim.server.results.expect("a run is over only after the match"),
            match_end: sim.server.standing.since,
            end: sim.now + TAIL,
            keyframes,
            interval,
        })
    }

    pub fn start(&self) -> Simulation {
        self.keyframes[0].clone()
    }

    /// Takes `sim`, which is some state of this run, to the last step at or before `time`.
    pub fn seek(&self, sim: &mut Simulation, time: Ticks) {
        let time = time.clamp(Ticks(0), self.end);
        let keyframe =
            &self.keyframes[((time.0 / self.interval.0) as usize).min(self.keyframes.len() - 1)];
        if !(keyframe.now..=time).contains(&sim.now) {
            sim.clone_from(keyframe);
        }
        let mut recorded_already = Vec::new();
        while sim.now + STEP <= time {
            sim.step(&self.setup, &mut recorded_already);
        }
    }

    pub fn events_until(&self, time: Ticks) -> &[Event] {
        &self.events[..self.events.partition_point(|event| event.t <= time)]
    }

    pub fn start_of(&self, phase: Phase) -> Option<Ticks> {
        self.events
            .iter()
            .find(|event| event.what == EventKind::Phase { phase })
            .map(|event| event.t)
    }
}

fn no_hits(setup: &RunSetup) -> FightHits {
    let party = setup.party.iter().map(|participant| FightTarget {
        radius: participant.body.radius,
        max_health: participant.member.max_health,
        enemy_type: None,
    });
    let enemies = (0..setup.enemy_count()).map(|number| {
        let enemy_kind = &setup.enemy_kinds[setup.kind_of_enemy(number)];
        let (radius, max_health) = (enemy_kind.body.radius, enemy_kind.health.into());
        FightTarget { radius, max_health, enemy_type: Some(enemy_kind.type_index) }
    });
    let origin = setup.field.world(glam::Vec2::ZERO);
    FightHits {
        origin,
        targets: party.chain(enemies).collect(),
        hits: Vec::new(),
        cameras: Vec::new(),
    }
}

fn record_hits(record: &mut FightHits, snapshot: &Snapshot, sim: &Simulation, setup: &RunSetup) {
    record.cameras.push((sim.now, sim.client.camera(setup, sim.now).pose.location));
    for blow in snapshot.blows.iter().take(MAX_HITS - record.hits.len()) {
        let body = match (blow.target as usize).checked_sub(setup.party.len()) {
            Some(enemy) => &setup.enemy_kinds[setup.kind_of_enemy(enemy)].body,
            None => &setup.party[blow.target as usize].body,
        };
        record.hits.push(FightHit {
            time: sim.now,
            offset: (body.centre(setup.field.world(blow.spot)) - record.origin).as_vec3(),
            amount: blow.amount,
            target: blow.target,
            kind: blow.kind,
            is_own: blow.source == Some(setup.local as u8),
        });
    }
}
