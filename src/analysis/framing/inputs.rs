//! What a sweep depends on, and how it lines up any party.

use std::sync::Arc;

use glam::DVec3;

use super::{FlawRules, Party};
use crate::base::language::{Text, text};
use crate::scene::{
    CameraSettings, CastRole, Dungeon, FormationOrder, FormationSettings, MAX_MEMBERS, Member,
};
use crate::world::{
    Body, FramedParty, LoadedScene, OutlinedBody, PerMember, PhotoRig, Site, Stage,
};

/// One of a scene's `[[dungeon]]` entries.
#[derive(Clone, Debug, PartialEq)]
pub struct ListedDungeon {
    pub index: usize,
    pub title: Text,
}

/// The part of a scene that bears on the photo of any party in one dungeon. Two that are equal
/// sweep alike.
#[derive(Clone, Debug, PartialEq)]
pub struct SweepInputs {
    /// It is `None` in a scene that lists no dungeons.
    pub dungeon: Option<ListedDungeon>,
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
    body: Body,
}

impl PlayerType {
    fn all_in(scene: &LoadedScene) -> Vec<Self> {
        let of_role = |role: &CastRole| Self {
            title: role.title(),
            body_type: scene.body_type_of_role(role.role_id),
            role_id: Some(role.role_id),
            body: scene.body_of_role(role.role_id),
        };
        let mut all: Vec<_> = scene.cast.iter().map(of_role).collect();
        // A member whose role is not in the cast shows that their body type is played as it is.
        let is_played_plain = |id| {
            scene
                .members
                .iter()
                .any(|it| it.body_type == id && scene.cast_role(it.role_id).is_none())
        };
        for body_type in &scene.body_types {
            if is_played_plain(body_type.id)
                || all.iter().all(|role| role.body_type != body_type.id)
            {
                all.push(Self::plain(scene, body_type.id, body_type.title()));
            }
        }
        all.sort_by_key(|player| (player.body_type, player.role_id));
        all
    }

    fn plain(scene: &LoadedScene, body_type: i64, title: Text) -> Self {
        Self { title, body_type, role_id: None, body: scene.body(body_type) }
    }
}

impl SweepInputs {
    /// With no body types listed, every member has the default body.
    pub fn new(scene: &LoadedScene) -> Self {
        let mut players = PlayerType::all_in(scene);
        if players.is_empty() {
            players.push(PlayerType::plain(scene, 0, text!("Default")));
        }
        Self {
            dungeon: None,
            site: scene.site(),
            formation: scene.placed_formation(),
            camera: scene.camera.clone(),
            rules: FlawRules::of(scene),
            panel_height: scene.settlement.panel_height,
            players,
        }
    }

    /// For a scene that has entered the dungeon with this index.
    pub fn in_dungeon(scene: &LoadedScene, index: usize) -> Self {
        let listed = |dungeon: &Dungeon| ListedDungeon { index, title: dungeon.title(index) };
        Self { dungeon: scene.dungeons.get(index).map(listed), ..Self::new(scene) }
    }

    /// Its index among the dungeons in use.
    pub fn dungeon_index(&self) -> usize {
        self.dungeon.as_ref().map_or(0, |listed| listed.index)
    }

    pub fn dungeon_title(&self) -> Option<&Text> {
        self.dungeon.as_ref().map(|listed| &listed.title)
    }

    /// These inputs with the party on another spot.
    pub fn at_spot(&self, base: DVec3, yaw: f64) -> Self {
        let formation = FormationSettings { origin: base, yaw, ..self.formation.clone() };
        Self {
            site: Site::new(&formation, self.site.ground.clone(), self.site.light.clone()),
            formation,
            ..self.clone()
        }
    }

    /// For each of these sizes, the parties that are all of the narrowest, the widest, the
    /// shortest or the tallest type. Most flaws show first in one of them.
    pub fn extreme_parties(&self, sizes: impl IntoIterator<Item = usize>) -> Vec<Party> {
        let mut extremes = Vec::new();
        let measures: [fn(&Body) -> f64; 2] = [|body| body.radius, |body| body.height];
        for measure in measures {
            let mut places: Vec<_> = (0..self.type_count()).collect();
            places.sort_by(|&a, &b| {
                measure(&self.players[a].body).total_cmp(&measure(&self.players[b].body))
            });
            extremes.extend([places[0] as u8, places[places.len() - 1] as u8]);
        }
        extremes.sort_unstable();
        extremes.dedup();
        let mut parties = Vec::new();
        for size in sizes {
            parties.extend(extremes.iter().map(|&place| Party::of(&vec![place; size])));
        }
        parties
    }

    pub fn has_moving_poses(&self) -> bool {
        self.players.iter().any(|player| player.body.moments().len() > 1)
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

    /// A party as members that can be staged, by rank and with uids from 1. Each has its role's or its
    /// body type's name.
    pub fn members(&self, party: Party) -> Vec<Member> {
        // Those with no role of the cast get ones that rank before all of the cast's.
        let lowest_role = self.players.iter().filter_map(|player| player.role_id).min();
        let role_before_first =
            lowest_role.map_or(0, |id| id.saturating_sub(MAX_MEMBERS as i64 + 1).min(0));
        let member = |(player, uid): (&PlayerType, i64)| Member {
            uid,
            name: player.title.english(),
            role_id: player.role_id.unwrap_or(role_before_first + uid),
            body_type: player.body_type,
            ..Member::default()
        };
        self.players(party).into_iter().zip(1..).map(member).collect()
    }

    pub fn stage(&self, party: Party) -> Stage {
        let bodies = party.ranked().map(|place| self.players[place].body.clone());
        Stage::of_party(
            self.members(party).into_iter().zip(bodies),
            &self.formation,
            self.site.clone(),
            self.rig(),
        )
    }

    /// The scene's own party, in this formation and dungeon.
    pub fn stage_party_of(&self, scene: &LoadedScene) -> Stage {
        let party = scene.ranked_party(&self.formation, scene.assumed_mvp());
        Stage::of_party(party, &self.formation, self.site.clone(), self.rig())
    }

    pub fn line_ups(&self) -> LineUps<'_> {
        let rig = self.rig();
        let outline = |player: &PlayerType| {
            OutlinedBody::new(player.body.clone(), &self.site.axes, &rig.axes)
        };
        LineUps {
            bodies: self.players.iter().map(outline).collect(),
            site: self.site.clone(),
            inputs: self,
            rig,
        }
    }
}

/// One way in which a party may come to stand.
pub struct LineUp<'a, 'body> {
    /// It says who is the MVP.
    pub party: Party,
    /// It is lent, because it is large and a sweep makes millions.
    pub framed: &'a FramedParty<'body>,
}

/// Every body type outlined once, ready to line up any party.
#[derive(Clone)]
pub struct LineUps<'a> {
    pub inputs: &'a SweepInputs,
    /// A search may move the site's origin and the rig's distance limits. Neither changes an outline.
    pub site: Site,
    pub rig: PhotoRig,
    bodies: Arc<[OutlinedBody]>,
}

impl LineUps<'_> {
    /// Lends out a party's line-ups. It has one, unless the MVP takes the middle: then it has one
    /// for each of its body types.
    pub fn of<R>(&self, party: Party, use_them: impl FnOnce(&[LineUp]) -> R) -> R {
        let frame = |party: Party| {
            let ranked: PerMember<_> = party.ranked().map(|place| &self.bodies[place]).collect();
            FramedParty::new(&self.inputs.formation, &self.site, &self.rig, &ranked)
        };
        if self.inputs.formation.order == FormationOrder::Size {
            let party = party.without_mvp();
            return use_them(&[LineUp { party, framed: &frame(party) }]);
        }
        let framed: Vec<_> = party.with_each_mvp().map(frame).collect();
        let line_ups =
            party.with_each_mvp().zip(&framed).map(|(party, framed)| LineUp { party, framed });
        use_them(&line_ups.collect::<PerMember<_>>())
    }
}
