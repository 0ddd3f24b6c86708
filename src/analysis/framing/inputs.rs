//! What a sweep depends on, and how it stages one of its parties.

use std::collections::BTreeSet;

use glam::DVec3;

use super::{FlawRules, Party};
use crate::base::language::{Text, text};
use crate::scene::{CameraSettings, FormationOrder, FormationSettings, MAX_MEMBERS, Member};
use crate::world::tables::roles::Roles;
use crate::world::{Body, GameCamera, LoadedScene, PerMember, PhotoRig, Site, Stage};

/// The part of a scene that bears on the photo of any party in one dungeon. Two that are equal
/// sweep alike.
#[derive(Clone, Debug, PartialEq)]
pub struct SweepInputs {
    pub dungeon_index: usize,
    /// It is `None` in a scene that lists no dungeons.
    pub dungeon_title: Option<Text>,
    pub site: Site,
    pub formation: FormationSettings,
    pub camera: CameraSettings,
    pub rules: FlawRules,
    /// The share of the screen that the results panel covers.
    panel_height: f64,
    /// In the order in which the game ranks them. A [`Party`] is a list of places among these.
    players: Vec<PlayerType>,
}

/// One thing that a player can be: a role of the cast, or a body type that no such role has.
#[derive(Clone, Debug, PartialEq)]
pub struct PlayerType {
    pub title: Text,
    pub body_type: i64,
    pub role_id: Option<i64>,
    pub body: Body,
    /// Whether the scene or its table lists their body type. If not, they have the default body.
    is_listed: bool,
    /// What the photo is taken with when they are the MVP, if the game computes no camera.
    pub(super) fallback: Option<GameCamera>,
}

impl PlayerType {
    pub(super) fn listed_body_type(&self) -> Option<i64> {
        self.is_listed.then_some(self.body_type)
    }

    /// With no body types listed, every member has the default body.
    fn all_in(scene: &LoadedScene) -> Vec<Self> {
        // The camera table may be long, and bears only on the fallback.
        let is_computed = scene.settlement.computed_camera;
        let roles = if is_computed { Roles::default() } else { Roles::of(scene) };
        let of_role = |role_id: i64, title: Text| Self {
            title,
            body_type: scene.body_type_of_role(role_id),
            role_id: Some(role_id),
            body: scene.body_of_role(role_id),
            is_listed: scene.body_type(scene.body_type_of_role(role_id)).is_some(),
            fallback: scene.fallback_camera(role_id, &scene.body_of_role(role_id), &roles),
        };
        let mut all: Vec<_> =
            scene.cast.iter().map(|role| of_role(role.role_id, role.title())).collect();
        // Each role has a fallback camera of its own, so two roles of one body type then differ.
        for member in scene.members.iter().filter(|_| !is_computed) {
            if all.iter().all(|listed| listed.role_id != Some(member.role_id)) {
                all.push(of_role(member.role_id, member.title()));
            }
        }

        let plain = |body_type: i64, title: Text| {
            /// Whoever plays a body type that no known role has gets the cameras of a role with no row.
            const UNLISTED_ROLE: i64 = i64::MIN;
            let body = scene.body(body_type);
            let fallback = scene.fallback_camera(UNLISTED_ROLE, &body, &roles);
            Self {
                title,
                body_type,
                role_id: None,
                body,
                is_listed: scene.body_type(body_type).is_some(),
                fallback,
            }
        };
        // A member whose role is not in the cast shows that their body type is played as it is.
        let is_played_plain = |id| {
            scene
                .members
                .iter()
                .any(|it| it.body_type == id && scene.cast_role(it.role_id).is_none())
        };
        for body_type in &scene.body_types {
            if (is_computed && is_played_plain(body_type.id))
                || all.iter().all(|role| role.body_type != body_type.id)
            {
                all.push(plain(body_type.id, body_type.title()));
            }
        }
        if all.is_empty() {
            all.push(plain(0, text!("Default")));
        }
        all.sort_by_key(|player| (player.body_type, player.role_id));
        all
    }
}

impl SweepInputs {
    pub fn new(scene: &LoadedScene) -> Self {
        Self {
            dungeon_index: scene.dungeon_index,
            dungeon_title: scene.dungeon_title(scene.dungeon_index),
            site: scene.site(),
            formation: scene.formation.clone(),
            camera: scene.camera.clone(),
            rules: FlawRules::of(scene),
            panel_height: scene.settlement.panel_height,
            players: PlayerType::all_in(scene),
        }
    }

    pub fn has_fallback_cameras(&self) -> bool {
        self.players.iter().any(|player| player.fallback.is_some())
    }

    /// These inputs as they would be if the game computed its camera.
    pub fn with_computed_camera(&self) -> Self {
        let mut inputs = self.clone();
        inputs.players.iter_mut().for_each(|player| player.fallback = None);
        inputs
    }

    /// These inputs with a new radius for each body type that `radius_of` gives one.
    pub(super) fn with_radii(&self, radius_of: impl Fn(Option<i64>) -> Option<f64>) -> Self {
        let mut inputs = self.clone();
        for player in &mut inputs.players {
            if let Some(radius) = radius_of(player.listed_body_type()) {
                player.body = player.body.with_radius(radius);
            }
        }
        inputs
    }

    /// These inputs with the party on another spot, and the camera computed for it.
    pub fn at_spot(&self, base: DVec3, yaw: f64) -> Self {
        let Site { ground, presentation, .. } = self.site.clone();
        Self {
            site: Site::new(base, yaw, &self.formation, ground, presentation),
            ..self.with_computed_camera()
        }
    }

    /// For each of these sizes, the parties that are all of the narrowest, the widest, the
    /// shortest or the tallest type. Most flaws show first in one of them.
    pub fn extreme_parties(&self, sizes: impl IntoIterator<Item = usize>) -> Vec<Party> {
        let mut extremes = BTreeSet::new();
        let measures: [fn(&Body) -> f64; 2] = [|body| body.radius, |body| body.height];
        for measure in measures {
            let size_of = |&place: &u8| measure(&self.players[usize::from(place)].body);
            let by_size = |a: &u8, b: &u8| size_of(a).total_cmp(&size_of(b));
            let places = (0..self.type_count()).map(|place| place as u8);
            extremes
                .extend(places.clone().min_by(by_size).into_iter().chain(places.max_by(by_size)));
        }
        let mut parties = Vec::new();
        for size in sizes {
            parties.extend(extremes.iter().map(|&place| Party::of(&vec![place; size])));
        }
        parties
    }

    pub fn has_moving_poses(&self) -> bool {
        self.players
            .iter()
            .any(|player| player.body.repertoire(0.0).iter().any(|body| body.clip_secs() > 0.0))
    }

    pub(super) fn player_types(&self) -> &[PlayerType] {
        &self.players
    }

    pub fn type_count(&self) -> usize {
        self.players.len()
    }

    /// How many parties there are in the team's sizes.
    pub fn party_count(&self) -> u64 {
        let numbers = Party::numbers(self.type_count(), self.rules.limits.party_sizes());
        numbers.end - numbers.start
    }

    pub fn rig(&self) -> PhotoRig {
        PhotoRig::new(&self.camera, self.panel_height, self.site.yaw)
    }

    /// What each member is, by rank. Equal ones come together, but for the MVP.
    pub fn players(&self, party: Party) -> Vec<&PlayerType> {
        party.ranked().map(|place| &self.players[place]).collect()
    }

    /// A party as members that can be staged, by rank. The MVP has uid 1. Each has its role's or its body type's name.
    pub fn members(&self, party: Party) -> Vec<Member> {
        // Those with no role of the cast get ones that rank before all of the cast's.
        let lowest_role = self.players.iter().filter_map(|player| player.role_id).min();
        let role_before_first =
            lowest_role.map_or(0, |id| id.saturating_sub(MAX_MEMBERS as i64 + 1).min(0));
        let (types, mvp_rank) = self.as_it_stands(party);
        let member = |(rank, &place): (usize, &usize)| {
            let player = &self.players[place];
            let first_of_role = if party.has_twins {
                types.iter().position(|&it| it == place).unwrap_or(rank)
            } else {
                rank
            };
            Member {
                uid: if rank == mvp_rank {
                    1
                } else {
                    (rank + 1 + usize::from(rank < mvp_rank)) as i64
                },
                name: player.title.english(),
                role_id: player.role_id.unwrap_or(role_before_first + 1 + first_of_role as i64),
                body_type: player.body_type,
                ..Member::default()
            }
        };
        types.iter().enumerate().map(member).collect()
    }

    pub fn stage(&self, party: Party) -> Stage {
        let rig = self.rig().fixed_at(self.players[party.mvp_type()].fallback);
        let bodies =
            self.as_it_stands(party).0.into_iter().map(|place| self.players[place].body.clone());
        let ranked = self.members(party).into_iter().zip(bodies);
        Stage::of_party(ranked, Some(1), &self.formation, self.site.clone(), rig)
    }

    /// The types by rank, and the MVP's rank.
    #[inline]
    pub(super) fn as_it_stands(&self, party: Party) -> (PerMember<usize>, usize) {
        match self.formation.order {
            FormationOrder::Size => (party.without_mvp().ranked().collect(), party.mvp_place()),
            FormationOrder::MvpFirst => (party.ranked().collect(), 0),
        }
    }

    /// The scene's own party, in this formation and dungeon.
    pub fn stage_party_of(&self, scene: &LoadedScene) -> Stage {
        let party = scene.ranked_party(&self.formation, scene.assumed_mvp());
        let mvp = scene.members.iter().find(|member| Some(member.uid) == scene.assumed_mvp());
        let player =
            mvp.and_then(|mvp| self.players.iter().find(|it| it.role_id == Some(mvp.role_id)));
        let rig = self.rig().fixed_at(player.and_then(|player| player.fallback));
        Stage::of_party(party, scene.assumed_mvp(), &self.formation, self.site.clone(), rig)
    }
}
