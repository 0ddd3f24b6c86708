//! What a sweep depends on, and how it visits every party.

use rayon::prelude::*;

use super::Party;
use crate::base::language::{grouped, text};
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::scene::{BodyType, CameraSettings, FormationSettings, Member};
use crate::world::{
    Body, FramedParty, LoadedScene, OutlinedBody, PerMember, PhotoRig, Site, Stage,
};

const MAX_PARTIES: u64 = 100_000_000;
const PARTIES_PER_TASK: u64 = 1024;

/// The part of a scene that bears on the photo of any party. Two that are equal sweep alike.
#[derive(Clone, Debug, PartialEq)]
pub struct SweepInputs {
    pub site: Site,
    pub formation: FormationSettings,
    pub camera: CameraSettings,
    /// Sorted by id. A [`Party`] is a list of places among these.
    body_types: Vec<BodyType>,
    /// The body of each of those types.
    bodies: Vec<Body>,
}

impl SweepInputs {
    /// Fails if there are no parties to make, or too many.
    pub fn new(scene: &LoadedScene) -> Result<Self> {
        let mut body_types = scene.body_types.clone();
        body_types.sort_by_key(|body_type| body_type.id);
        check_party_count(body_types.len()).map_err(|problem| problem.in_field("body_type"))?;
        Ok(Self {
            site: scene.site(),
            formation: scene.formation.clone(),
            camera: scene.camera.clone(),
            bodies: body_types.iter().map(|body_type| scene.body(body_type.id)).collect(),
            body_types,
        })
    }

    pub fn party_count(&self) -> u64 {
        Party::count(self.body_types.len())
    }

    pub fn rig(&self) -> PhotoRig {
        PhotoRig::new(&self.camera, self.site.yaw)
    }

    /// The body type of each member. Equal ones come together.
    pub fn body_types(&self, party: Party) -> Vec<&BodyType> {
        party.types().iter().map(|&place| &self.body_types[usize::from(place)]).collect()
    }

    /// A party as members that can be staged, with uids from 1. Each has its body type's name.
    pub fn members(&self, party: Party) -> Vec<Member> {
        let member = |(body_type, uid): (&BodyType, i64)| Member {
            uid,
            name: body_type.title().english(),
            role_id: uid,
            body_type: body_type.id,
            ..Member::default()
        };
        self.body_types(party).into_iter().zip(1..).map(member).collect()
    }

    pub fn stage(&self, party: Party) -> Stage {
        let body_of = |member: &Member| {
            let place = self.body_types.partition_point(|other| other.id < member.body_type);
            self.bodies[place].clone()
        };
        Stage::of_party(
            &self.members(party),
            body_of,
            &self.formation,
            self.site.clone(),
            &self.camera,
        )
    }

    /// Lines up every party on all threads, and merges what `visit` gathers from them.
    pub(super) fn fold<T: Send>(
        &self,
        progress: &Progress,
        start: impl Fn() -> T + Sync,
        visit: impl Fn(&mut T, Party, &FramedParty) + Sync,
        merge: impl Fn(T, T) -> T + Sync,
    ) -> Result<T> {
        let camera = self.rig().axes;
        let outline = |body: &Body| OutlinedBody::new(body.clone(), &self.site.axes, &camera);
        let bodies: Vec<_> = self.bodies.iter().map(outline).collect();
        let count = self.party_count();
        let run_task = |mut gathered: T, task: u64| {
            let numbers = task * PARTIES_PER_TASK..count.min((task + 1) * PARTIES_PER_TASK);
            progress.advance(numbers.end - numbers.start)?;
            for party in Party::numbered(bodies.len(), numbers) {
                let ranked: PerMember<_> =
                    party.types().iter().map(|&place| &bodies[usize::from(place)]).collect();
                visit(
                    &mut gathered,
                    party,
                    &FramedParty::new(&self.formation, &self.site, &camera, &ranked),
                );
            }
            Ok(gathered)
        };
        let tasks = (0..count.div_ceil(PARTIES_PER_TASK)).into_par_iter();
        tasks.try_fold(&start, run_task).try_reduce(&start, |a, b| Ok(merge(a, b)))
    }
}

fn check_party_count(types: usize) -> Result<()> {
    match Party::count(types) {
        0 => Err(Problem::new(text!("there are none to make parties from; add a body type"))),
        1..=MAX_PARTIES => Ok(()),
        count => Err(Problem::new(text!(
            "{types} types make {parties} parties, and a sweep's limit is 100 million; keep to 33 types",
            types,
            parties = grouped(count)
        ))),
    }
}
