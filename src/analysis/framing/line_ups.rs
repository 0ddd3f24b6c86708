//! Lines up any party of a sweep, in each way that it may come to stand.

use std::sync::Arc;

use curtaincall_runtime::photo::Formation;

use super::cast_memory::OutlinedCast;
use super::{CastMemory, Party, PlayerType, SweepInputs};
use crate::scene::FormationOrder;
use crate::world::{Entrant, FramedParty, OutlinedBody, PerMember, PhotoRig, Site, Station};

/// One way in which a party may come to stand.
pub struct LineUp<'a, 'body> {
    /// It says who is the MVP.
    pub party: Party,
    /// An index into [`LineUps::rigs`].
    pub rig: usize,
    /// It is lent, because it is large and a sweep makes millions.
    pub framed: &'a FramedParty<'body>,
}

/// Every type of player outlined once, ready to line up any party.
#[derive(Clone)]
pub struct LineUps<'a> {
    pub inputs: &'a SweepInputs,
    formation: Formation,
    /// A search may move the site's origin and the rig's distance limits. Neither changes an outline.
    pub site: Site,
    /// The one that the game computes with, or else one for each type of MVP.
    pub rigs: Vec<PhotoRig>,
    pub(super) memory: Arc<CastMemory>,
    /// One for each rig.
    bodies: Vec<OutlinedCast>,
    /// Whether anyone has more than one pose.
    has_other_poses: bool,
}

impl SweepInputs {
    pub fn line_ups(&self) -> LineUps<'_> {
        self.line_ups_with(&Arc::default())
    }

    /// All inputs that share a `memory` must have the same players, poses, level and limits of clipping.
    pub(super) fn line_ups_with(&self, memory: &Arc<CastMemory>) -> LineUps<'_> {
        let (rig, players) = (self.rig(), self.player_types());
        let rigs = match self.has_fallback_cameras() {
            true => players.iter().map(|player| rig.fixed_at(player.fallback)).collect(),
            false => vec![rig],
        };
        let outline = |rig: &PhotoRig| {
            let of_player = |it: &PlayerType| {
                let poses = it.body.repertoire(self.formation.twin_offset);
                poses.map(|body| {
                    OutlinedBody::for_many_parties(body.clone(), &self.site.axes, &rig.axes)
                })
            };
            memory.outlined([self.site.axes, rig.axes], || players.iter().map(of_player).collect())
        };
        let bodies: Vec<_> = rigs.iter().map(outline).collect();
        LineUps {
            inputs: self,
            formation: (&self.formation).into(),
            site: self.site.clone(),
            has_other_poses: bodies[0].iter().any(|poses| !poses.others.is_empty()),
            rigs,
            bodies,
            memory: memory.clone(),
        }
    }
}

impl LineUps<'_> {
    /// Lends out a party's line-ups. It has one, unless it matters who the MVP is or who are twins.
    pub fn of<R>(&self, party: Party, use_them: impl FnOnce(&[LineUp]) -> R) -> R {
        let party = party.without_mvp();
        if !self.mvp_moves_anything() && !self.has_other_poses {
            return use_them(&[LineUp { party, rig: 0, framed: &self.frame(party) }]);
        }
        let ways = self.ways_of(party);
        let framed: Vec<_> = ways.iter().map(|&way| self.frame(way)).collect();
        let line_up = |(party, framed)| LineUp { party, rig: self.rig_of(party), framed };
        use_them(&ways.into_iter().zip(&framed).map(line_up).collect::<PerMember<_>>())
    }

    fn mvp_moves_anything(&self) -> bool {
        self.inputs.formation.order == FormationOrder::MvpFirst || self.rigs.len() > 1
    }

    fn ways_of(&self, party: Party) -> PerMember<Party> {
        let poses_of = |place: u8| &self.bodies[0][usize::from(place)];
        let is_twin_pair =
            |pair: &[u8]| pair[0] == pair[1] && poses_of(pair[0]).tells_twins_apart();
        let twin_types =
            || party.types().windows(2).filter(|pair| is_twin_pair(pair)).map(|pair| pair[0]);

        // An MVP who stays in their place changes a pose there, and is nobody's twin.
        let mvp_changes_poses = twin_types().next().is_some()
            || party.types().iter().any(|&it| poses_of(it).has_pose_for(Station::Mvp));
        let mut ways: PerMember<_> = match self.inputs.formation.order {
            FormationOrder::Size if mvp_changes_poses => party.with_anyone_as_mvp().collect(),
            _ if self.mvp_moves_anything() => party.with_each_mvp().collect(),
            _ => [party].into_iter().collect(),
        };
        // Those who play one body type may have one role or several.
        if twin_types()
            .any(|place| self.inputs.player_types()[usize::from(place)].role_id.is_none())
        {
            ways.extend(ways.clone().into_iter().map(Party::as_twins));
        }
        ways
    }

    fn rig_of(&self, party: Party) -> usize {
        party.mvp_type().min(self.rigs.len() - 1)
    }

    #[inline]
    fn frame(&self, party: Party) -> FramedParty<'_> {
        let (rig, (types, mvp_rank)) = (self.rig_of(party), self.inputs.as_it_stands(party));
        let entrant = |(rank, &place): (usize, &usize)| {
            let shares_role =
                party.has_twins || self.inputs.player_types()[place].role_id.is_some();
            let role = if shares_role { place as i64 } else { -1 - rank as i64 };
            Entrant { poses: &self.bodies[rig][place], role, is_mvp: rank == mvp_rank }
        };
        let ranked: PerMember<_> = types.iter().enumerate().map(entrant).collect();
        self.site.line_up(&self.formation, &self.rigs[rig], &ranked)
    }
}
