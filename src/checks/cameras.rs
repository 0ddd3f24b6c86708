//! The report on the role cameras: their table, the close-up of whoever can be the MVP, and the tween.

use std::collections::BTreeSet;

use super::Scope;
use super::findings::{PartFindings, under_title};
use crate::analysis::framing::{FlawRules, FlawedStretch, MoveJudge};
use crate::base::language::{Text, ToText, text};
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::project::Preview;
use crate::sim::Results;
use crate::world::{Body, RoleCamera};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum MoveKind {
    /// As it goes in the scene's own run.
    #[default]
    Tween,
    /// Where the tween ends if another role is the MVP: at that role's table camera.
    TweenEnd,
    CloseUp,
}

/// One move of the camera in the settlement, with its flaws.
#[derive(Clone, Debug, Default)]
pub struct CheckedMove {
    pub kind: MoveKind,
    pub dungeon_index: usize,
    /// It starts with its dungeon's, if that has one.
    pub name: Text,
    /// The tween has none.
    pub role_id: Option<i64>,
    /// The member whom it shows, if they are in the party.
    pub uid: Option<i64>,
    pub flaws: Vec<FlawedStretch>,
}

#[derive(Debug)]
pub struct CameraReport {
    pub moves: Vec<CheckedMove>,
}

impl CameraReport {
    pub fn new(scope: &Scope, progress: &Progress) -> Result<Self> {
        let mut moves = Vec::new();
        for preview in scope.dungeons() {
            let title = preview.scene.dungeon_title(preview.scene.dungeon_index);
            let named = |it: CheckedMove| CheckedMove {
                name: under_title(&title, it.name),
                dungeon_index: preview.scene.dungeon_index,
                ..it
            };
            moves.extend(moves_in(&preview, progress)?.into_iter().map(named));
        }
        Ok(Self { moves })
    }

    pub(super) fn findings(&self, scope: &Scope) -> PartFindings {
        let mut faults: Vec<_> =
            scope.preview.role_problems().iter().map(Problem::to_text).collect();
        for CheckedMove { name, flaws, .. } in &self.moves {
            faults.extend(flaws.iter().map(|flaw| Problem::new(flaw).in_field(name).to_text()));
        }
        let count = self.moves.len();
        let summary =
            match (self.moves.iter().filter(|it| !it.flaws.is_empty()).count(), faults.len()) {
                (_, 0) if count == 1 => text!("The only camera move is fine"),
                (_, 0) => text!("None of {count} camera moves is flawed", count),
                (0, problems) => text!("Problems in the camera table: {problems}", problems),
                _ if count == 1 => text!("The only camera move is flawed"),
                (1, _) => text!("1 of {count} camera moves is flawed", count),
                (flawed, _) => text!("{flawed} of {count} camera moves are flawed", flawed, count),
            };
        let has_nothing = count == 0 && faults.is_empty();
        let lacks = has_nothing.then(|| text!("There is no member and no role to be the MVP"));
        PartFindings {
            summary: (!has_nothing).then_some(summary),
            is_complete: true,
            lacks: lacks.into_iter().collect(),
            faults,
        }
    }
}

fn moves_in(preview: &Preview, progress: &Progress) -> Result<Vec<CheckedMove>> {
    let (scene, roles, setup) = (&preview.scene, preview.roles(), preview.run_setup());
    let judge = MoveJudge { stage: &setup.stage, rules: &FlawRules::of(scene) };
    let mut moves = Vec::new();
    let mut tweens_mvp = None;
    if scene.settlement.tween && !scene.members.is_empty() {
        let order = Results::of_run(setup, progress)?.order();
        tweens_mvp = order.first().map(|&mvp| setup.party[mvp].member.uid);
        let flaws = judge.tween(setup, &order);
        moves.push(CheckedMove { name: text!("The tween"), flaws, ..CheckedMove::default() });
    }

    // A role with no close-up is shown by its table camera, so that one is not judged twice.
    let kinds_of = |role_id: i64, body: &Body| {
        let has_close_up = RoleCamera::new(role_id, body, scene, roles).close_up.is_some();
        let tween_end = (scene.settlement.tween && has_close_up).then_some(MoveKind::TweenEnd);
        tween_end.into_iter().chain([MoveKind::CloseUp])
    };
    let check = |kind: MoveKind, role_id: i64, name: Text, body: &Body| {
        let mut camera = RoleCamera::new(role_id, body, scene, roles);
        let name = if kind == MoveKind::TweenEnd {
            camera.close_up = None;
            text!("The tween's end at {name}", name)
        } else {
            text!("Close-up of {name}", name)
        };
        let flaws = judge.role(body, &camera, scene.camera.fov);
        CheckedMove { kind, name, role_id: Some(role_id), flaws, ..CheckedMove::default() }
    };
    for member in &scene.members {
        progress.advance(0)?;
        let (body, uid) = (scene.body_of(member), Some(member.uid));
        for kind in kinds_of(member.role_id, &body) {
            if kind == MoveKind::CloseUp || uid != tweens_mvp {
                moves.push(CheckedMove {
                    uid,
                    ..check(kind, member.role_id, member.title(), &body)
                });
            }
        }
    }

    let mut others: BTreeSet<_> = roles.ids(scene).into_iter().collect();
    others.extend(
        scene.cast.iter().map(|it| it.role_id).chain(scene.close_ups.iter().map(|it| it.role_id)),
    );
    others.retain(|&id| scene.members.iter().all(|member| member.role_id != id));
    let listed_bodies = scene.body_types.iter().map(|body_type| body_type.id);
    let any_body: Vec<_> = listed_bodies.chain([0]).map(|id| scene.body(id)).collect();
    for role_id in others {
        progress.advance(0)?;
        // The default close-up is made for whichever body it shows, so without one it says nothing.
        let has_own_camera = scene.tables.has_own_close_up(scene, role_id)
            || !scene.settlement.close_up
            || roles.names_no_close_up(scene, role_id);
        if let Some(role) = scene.cast_role(role_id) {
            let body = scene.body_of_role(role_id);
            moves.extend(
                kinds_of(role_id, &body).map(|kind| check(kind, role_id, role.title(), &body)),
            );
            continue;
        }
        let kinds = kinds_of(role_id, &any_body[0]);
        for kind in kinds.filter(|&kind| kind == MoveKind::TweenEnd || has_own_camera) {
            // Nothing says how this role is built, so its camera is flawed only if it suits no body.
            let mut tries = any_body
                .iter()
                .map(|body| check(kind, role_id, text!("role {id}", id = role_id), body));
            let first = tries.next().expect("there is always the default body");
            moves.push(if first.flaws.is_empty() {
                first
            } else {
                tries.find(|it| it.flaws.is_empty()).unwrap_or(first)
            });
        }
    }
    Ok(moves)
}
