//! All that a run follows from. It never changes while the run plays.

use std::ops::Range;
use std::sync::Arc;

use super::{Field, MatchStatistics, RoleCamera, RunSettings};
use crate::base::language::Text;
use crate::base::time::Ticks;
use crate::formats::hit_log::HitLog;
use crate::popup::random;
use crate::scene::{CueClock, CueCommand, EnemyType, Member, Scene};
use crate::world::tables::roles::Roles;
use crate::world::{Body, LoadedScene, Stage, StagedMember};

const BOSS_SIZE: f64 = 1.4;

#[derive(Clone, Debug, PartialEq)]
pub struct Participant {
    pub member: Member,
    pub body: Body,
    pub camera: RoleCamera,
}

/// A kind of enemy, as it fights.
#[derive(Clone, Debug, PartialEq)]
pub struct EnemyKind {
    /// Its place among the scene's enemy types.
    pub type_index: usize,
    pub name: Text,
    pub body: Body,
    pub health: f32,
    pub is_boss: bool,
    /// False if it asks for more detail than the scene has.
    pub is_drawn: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PlannedCue {
    pub index: usize,
    pub at: Ticks,
    pub command: CueCommand,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RunSetup {
    pub settings: RunSettings,
    pub stage: Stage,
    pub field: Arc<Field>,
    pub party: Vec<Participant>,
    /// The local player's place in the party.
    pub local: usize,
    /// The scene's enemy types, and then the boss.
    pub enemy_kinds: Vec<EnemyKind>,
    /// Statistics that stand in for the fight's.
    pub record: Option<MatchStatistics>,
    /// For each [`CueClock`], in time order.
    pub cues: [Vec<PlannedCue>; 2],
}

impl RunSetup {
    pub fn new(scene: &LoadedScene, log: Option<&HitLog>) -> Self {
        // The run has enemies of its own. Those on the stage only take a stream's or a log's hits.
        let mut stage = Stage::new(scene);
        stage.enemies.clear();
        let roles = Roles::of(scene);
        let participant = |member: &Member| {
            let body = scene.body(member.body_type);
            Participant {
                member: member.clone(),
                camera: RoleCamera::new(member, &body, scene, &roles),
                body,
            }
        };
        Self {
            field: Arc::new(Field::new(&scene.arena, &stage.site)),
            party: scene.members.iter().map(participant).collect(),
            local: scene.local_player(),
            enemy_kinds: enemy_kinds(scene),
            record: MatchStatistics::given_by(scene, log),
            cues: plan_cues(scene),
            stage,
            settings: RunSettings::new(scene),
        }
    }

    /// The same level and party, with other cues, rules or timings.
    pub fn replayed_as(&self, scene: &Scene) -> Self {
        Self {
            cues: plan_cues(scene),
            local: scene.local_player(),
            settings: RunSettings::new(scene),
            ..self.clone()
        }
    }

    pub fn index_of(&self, uid: i64) -> usize {
        self.settings.member_index(uid).expect("cues that name a stranger are left out")
    }

    pub fn slot_of(&self, who: usize) -> &StagedMember {
        let slot =
            self.stage.slots.iter().find(|slot| slot.member.uid == self.party[who].member.uid);
        slot.expect("every member has a slot")
    }

    pub fn enemy_count(&self) -> usize {
        self.settings.game.enemies as usize
    }

    fn has_boss(&self) -> bool {
        self.settings.fight.boss_health > 0.0 && self.enemy_count() > 0
    }

    /// The numbers of the enemies in a wave, counted from 1. The boss has a wave to itself.
    pub fn wave(&self, number: usize) -> Option<Range<usize>> {
        let common = self.enemy_count() - usize::from(self.has_boss());
        let waves = (self.settings.fight.waves as usize).min(common);
        match number.checked_sub(1)? {
            wave if wave < waves => Some(common * wave / waves..common * (wave + 1) / waves),
            wave => (wave == waves && self.has_boss()).then_some(common..common + 1),
        }
    }

    /// Types are as common as their `count` makes them.
    pub fn kind_of_enemy(&self, enemy: usize) -> usize {
        if self.has_boss() && enemy + 1 == self.enemy_count() {
            return self.enemy_kinds.len() - 1;
        }
        let counts = || self.settings.enemy_counts.iter().copied();
        let mut ticket = (self.roll(enemy, 0) * counts().sum::<i64>() as f32) as i64;
        let wins = |count| {
            ticket -= count;
            ticket < 0
        };
        counts().position(wins).unwrap_or(0)
    }

    /// From 0 to 1, and a function of the seed and the arguments alone.
    pub fn roll(&self, number: usize, lane: u8) -> f32 {
        random(self.settings.game.seed, number, lane) as f32
    }
}

fn enemy_kinds(scene: &Scene) -> Vec<EnemyKind> {
    let stand_by = [EnemyType { id: 1, ..EnemyType::default() }];
    let types = if scene.enemy_types.is_empty() { &stand_by[..] } else { &scene.enemy_types };
    let enemy_kind = |(type_index, kind): (usize, &EnemyType)| EnemyKind {
        type_index,
        name: kind.title(),
        body: Body::capsule(kind.radius, kind.height),
        health: kind.health as f32,
        is_boss: false,
        is_drawn: kind.detail <= scene.game.detail,
    };
    let mut enemy_kinds: Vec<_> = types.iter().enumerate().map(enemy_kind).collect();
    let toughest = enemy_kinds.iter().max_by(|a, b| a.health.total_cmp(&b.health));
    let boss = toughest.map(|base| EnemyKind {
        body: Body::capsule(base.body.radius * BOSS_SIZE, base.body.height * BOSS_SIZE),
        health: (base.health * scene.fight.boss_health as f32).max(1.0),
        is_boss: true,
        ..base.clone()
    });
    enemy_kinds.extend(boss);
    enemy_kinds
}

fn plan_cues(scene: &Scene) -> [Vec<PlannedCue>; 2] {
    [CueClock::Start, CueClock::MatchEnd].map(|clock| {
        let own = scene.cues.iter().enumerate().filter(|(_, cue)| cue.after == clock);
        let mut planned: Vec<_> = own
            .filter_map(|(index, cue)| {
                let command = scene.command(&cue.command).ok()?;
                Some(PlannedCue { index, at: Ticks::from_secs(cue.at), command })
            })
            .collect();
        planned.sort_by_key(|cue| cue.at);
        planned
    })
}
