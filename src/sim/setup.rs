//! All that a run follows from. It never changes while the run plays.

use std::sync::Arc;

use super::{EnemyKind, Field, MatchStatistics, RunSettings};
use crate::base::time::Ticks;
use crate::formats::hit_log::HitLog;
use crate::scene::{CueClock, CueCommand, Member, Scene};
use crate::world::tables::roles::Roles;
use crate::world::{Body, LoadedScene, RoleCamera, Stage};

/// A member, with what the scene's tables say about them.
#[derive(Clone, Debug, PartialEq)]
pub struct Participant {
    pub member: Member,
    pub body: Body,
    pub camera: RoleCamera,
}

/// A cue whose command has been read.
#[derive(Clone, Debug, PartialEq)]
pub struct PlannedCue {
    /// Its place among the scene's cues.
    pub index: usize,
    /// From the start of its clock.
    pub at: Ticks,
    pub command: CueCommand,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RunSetup {
    pub settings: RunSettings,
    pub stage: Stage,
    /// The stage with each member of the party as its MVP. It is empty if that changes nothing.
    stages_by_mvp: Vec<Stage>,
    pub field: Arc<Field>,
    pub party: Vec<Participant>,
    /// The local player's place in the party.
    pub local: usize,
    pub enemy_kinds: Vec<EnemyKind>,
    /// Typed or logged figures, which the results use in place of the fight's.
    pub given_statistics: Option<MatchStatistics>,
    /// Each clock's cues, in time order.
    pub cues: [Vec<PlannedCue>; CueClock::ALL.len()],
}

impl RunSetup {
    pub fn new(scene: &LoadedScene, log: Option<&HitLog>) -> Self {
        // The run has enemies of its own. Those on the stage only take a stream's or a log's hits.
        let stage_with = |mvp_uid| {
            let mut stage = Stage::with_mvp(scene, mvp_uid);
            stage.enemies.clear();
            stage
        };
        let stage = stage_with(scene.assumed_mvp());
        let uids =
            scene.members.iter().map(|member| member.uid).filter(|_| scene.photo_depends_on_mvp());
        let stages_by_mvp = uids.map(|uid| stage_with(Some(uid))).collect();
        let roles = Roles::of(scene);
        let participant = |member: &Member| {
            let body = scene.body_of(member);
            let camera = RoleCamera::new(member.role_id, &body, scene, &roles);
            Participant { member: member.clone(), body, camera }
        };
        Self {
            settings: RunSettings::new(scene),
            field: Arc::new(Field::new(&scene.dungeon().arena, &stage.site)),
            stage,
            stages_by_mvp,
            party: scene.members.iter().map(participant).collect(),
            local: scene.local_player(),
            enemy_kinds: EnemyKind::all(scene),
            given_statistics: MatchStatistics::given_by(scene, log),
            cues: plan_cues(scene),
        }
    }

    /// Keeps the level and the party, which are slow to set up, and takes the rules and the cues
    /// from `scene`.
    pub(super) fn with_rules_of(&self, scene: &Scene) -> Self {
        Self {
            settings: RunSettings::new(scene),
            local: scene.local_player(),
            cues: plan_cues(scene),
            ..self.clone()
        }
    }

    /// The place in the party of a member whom a planned cue or an event names.
    pub fn index_of(&self, uid: i64) -> usize {
        self.settings.member_index(uid).expect("cues that name a stranger are left out")
    }

    /// The match ends by this time, whatever happens in it.
    pub fn longest_match(&self) -> Ticks {
        Ticks::from_secs(self.settings.game.warmup + self.settings.game.round)
    }

    /// The line-up around this member of the party, if the results feature one.
    pub fn photo_stage(&self, featured: Option<usize>) -> &Stage {
        featured.and_then(|who| self.stages_by_mvp.get(who)).unwrap_or(&self.stage)
    }
}

/// Leaves out the cues that cannot be read, which [`Scene::cue_problems`] reports.
fn plan_cues(scene: &Scene) -> [Vec<PlannedCue>; CueClock::ALL.len()] {
    std::array::from_fn(|clock| {
        let mut planned = Vec::new();
        for (index, cue) in scene.cues.iter().enumerate() {
            if cue.after == CueClock::ALL[clock]
                && let Ok(command) = scene.command(&cue.command)
            {
                planned.push(PlannedCue { index, at: Ticks::from_secs(cue.at), command });
            }
        }
        planned.sort_by_key(|cue| cue.at);
        planned
    })
}
