//! A scene together with what its linked files hold.

use std::ops::Deref;
use std::path::PathBuf;

use glam::DVec3;

use super::tables::{Tables, bodies, role_names};
use super::{Body, Ground, Level, Model, Presentation, Site, Sky, StagedMarker, ranked};
use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::base::shared::Shared;
use crate::formats::overlay::Overlay;
use crate::scene::{
    BodyType, Dungeon, FigureSettings, FocusOn, FormationOrder, FormationSettings, MAX_BODY_TYPES,
    Marker, Member, Scene,
};

/// The levels, models and pictures in a scene's files. Until it is loaded, a level is a plane and a model a capsule.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LoadedGeometry {
    pub level: Option<Level>,
    /// Each with the settings that it was made for.
    pub models: Vec<(FigureSettings, Model)>,
    pub skies: Vec<(PathBuf, Shared<Sky>)>,
    pub overlays: Vec<(PathBuf, Shared<Overlay>)>,
}

/// What is staged, played and judged.
///
/// A [`Scene`] is what its file says, and is what gets edited and saved. This reads like one, but
/// also has the body types that only the linked table lists, and cannot be changed.
#[derive(Clone, Debug, PartialEq)]
pub struct LoadedScene {
    settings: Scene,
    /// The index of the dungeon that it is in, whose level the geometry has.
    pub dungeon_index: usize,
    /// Whom the results feature, if the run has been played.
    pub mvp_of_run: Option<i64>,
    geometry: LoadedGeometry,
    pub tables: Tables,
    /// The rows of the linked body table, or why they cannot be used.
    table_bodies: Result<Vec<BodyType>>,
}

impl LoadedScene {
    /// It is in the first dungeon.
    pub fn new(mut settings: Scene, geometry: LoadedGeometry, tables: Tables) -> Self {
        let table_bodies = add_table_bodies(&mut settings, &tables);
        complete_cast(&mut settings, &tables);
        Self { settings, dungeon_index: 0, mvp_of_run: None, geometry, tables, table_bodies }
    }

    /// This scene in another of its dungeons, whose level is given.
    pub fn in_dungeon(&self, index: usize, level: Option<Level>) -> Self {
        let geometry = LoadedGeometry { level, ..self.geometry.clone() };
        Self { dungeon_index: index, geometry, ..self.clone() }
    }

    pub fn dungeon(&self) -> &Dungeon {
        &self.dungeons()[self.dungeon_index]
    }

    /// Where someone on one of the dungeon's markers has their feet, and the way that they face.
    pub fn marker(&self, index: usize) -> StagedMarker {
        let Marker { location, yaw } = self.dungeon().marker(index);
        StagedMarker { feet: location + DVec3::Z * self.formation.z_offset, yaw }
    }

    /// The members with their bodies, by rank in this formation.
    pub fn ranked_party(
        &self,
        formation: &FormationSettings,
        mvp_uid: Option<i64>,
    ) -> Vec<(Member, Body)> {
        let members = ranked(&self.members, formation, mvp_uid).into_iter();
        members.map(|member| (member.clone(), self.body_of(member))).collect()
    }

    /// Whether another MVP gives another photo.
    pub fn photo_depends_on_mvp(&self) -> bool {
        let has_poses = |member: &Member| {
            !self.body_of(member).repertoire(self.formation.twin_offset).others.is_empty()
        };
        self.formation.order == FormationOrder::MvpFirst
            || !self.settlement.computed_camera
            || (self.depth_of_field.focus == FocusOn::Mvp && self.depth_of_field.blur > 0.0)
            || self.members.iter().any(has_poses)
    }

    /// The member whom the scene names, or else whom its run has made the MVP, or else the first.
    pub fn assumed_mvp(&self) -> Option<i64> {
        let named = [self.settlement.mvp, self.mvp_of_run]
            .into_iter()
            .flatten()
            .find(|&uid| self.member_index(uid).is_some());
        named.or(self.members.first().map(|member| member.uid))
    }

    /// Every row of the linked body table, also those that the scene has its own sizes for.
    pub fn table_bodies(&self) -> Result<&[BodyType]> {
        self.table_bodies.as_deref().map_err(Problem::clone)
    }

    /// The body of the type with this id, or the default body if there is none.
    pub fn body(&self, body_type: i64) -> Body {
        match self.body_type(body_type) {
            Some(listed) => self.dressed(body_type, &listed.figure),
            None => Body::capsule(self.formation.default_radius, self.formation.default_height),
        }
    }

    /// Their role's, if that is in the cast, and else their body type's.
    pub fn body_of(&self, &Member { role_id, body_type, .. }: &Member) -> Body {
        let Some(role) = self.cast_role(role_id) else { return self.body(body_type) };
        self.dressed(body_type, &self.figure_of(role)).with_bounds(role.bounds)
    }

    pub fn model(&self, figure: &FigureSettings) -> Option<&Model> {
        self.geometry.models.iter().find(|(settings, _)| settings == figure).map(|(_, model)| model)
    }

    pub(super) fn overlay(&self, path: &Option<PathBuf>) -> Option<Shared<Overlay>> {
        self.geometry
            .overlays
            .iter()
            .find(|(own, _)| Some(own) == path.as_ref())
            .map(|(_, it)| it.clone())
    }

    /// A body type's capsule, with this figure in its place if that has a model.
    fn dressed(&self, body_type: i64, figure: &FigureSettings) -> Body {
        let listed = self.body_type(body_type);
        let usual_size = [self.formation.default_radius, self.formation.default_height];
        let [radius, height] = listed.map_or(usual_size, BodyType::capsule);
        let body = match self.model(figure) {
            Some(model) => Body::of_model(radius, model),
            None => Body::capsule(radius, height),
        };
        let gives_bounds = |it: &&BodyType| {
            body.model.is_none() || (it.bounds_win && it.figure.model == figure.model)
        };
        let bounds = listed.filter(gives_bounds).and_then(|it| it.bounds);
        Body { face: figure.face.unwrap_or(body.face), is_flying: figure.flying, ..body }
            .with_bounds(bounds)
    }

    pub fn body_of_role(&self, role_id: i64) -> Body {
        let body_type = self.body_type_of_role(role_id);
        self.body_of(&Member { role_id, body_type, ..Member::default() })
    }

    pub fn site(&self) -> Site {
        let dungeon = self.dungeon();
        let ground = Ground::new(&dungeon.ground, self.geometry.level.as_ref());
        let light = &dungeon.ground.light;
        let sky = self.geometry.skies.iter().find(|(path, _)| Some(path) == light.sky.as_ref());
        let presentation = Presentation::new(self, light, sky.map(|(_, sky)| sky.clone()));
        Site::new(dungeon.base_point(), dungeon.spot.yaw, &self.formation, ground, presentation)
    }
}

/// The scene as it is while none of its files are loaded.
impl From<Scene> for LoadedScene {
    fn from(settings: Scene) -> Self {
        Self::new(settings, LoadedGeometry::default(), Tables::default())
    }
}

impl Deref for LoadedScene {
    type Target = Scene;

    fn deref(&self) -> &Scene {
        &self.settings
    }
}

/// Names the roles that the scene does not name, and gives members their role's body type.
fn complete_cast(scene: &mut Scene, tables: &Tables) {
    let Scene { cast, members, camera_table, .. } = scene;
    if let Some(table) = tables.camera_table().filter(|_| !cast.is_empty()) {
        let mut names = role_names(table, &camera_table.columns);
        for role in cast.iter_mut().filter(|role| role.name.is_empty()) {
            role.name = names.remove(&role.role_id).unwrap_or_default();
        }
    }
    for member in members {
        let role = cast.iter().find(|role| role.role_id == member.role_id);
        member.body_type = role.and_then(|role| role.body_type).unwrap_or(member.body_type);
    }
}

/// Gives `scene` whatever its table says of body types and it does not, and returns all of the table's.
pub fn add_table_bodies(scene: &mut Scene, tables: &Tables) -> Result<Vec<BodyType>> {
    let (Some(table), Some(path)) = (&tables.bodies, &scene.body_table.file) else {
        return Ok(Vec::new());
    };
    let rows = bodies::read(table, &scene.body_table).map_err(|problem| problem.in_file(path))?;
    let listed: Vec<_> = rows.into_iter().map(|(_, body_type)| body_type).collect();

    let mut all = scene.body_types.clone();
    for row in &listed {
        let Some(own) = all.iter_mut().find(|own| own.id == row.id) else {
            all.push(row.clone());
            continue;
        };
        (own.radius, own.height) = (own.radius.or(row.radius), own.height.or(row.height));
        if own.name.is_empty() {
            own.name.clone_from(&row.name);
        }
    }
    if all.len() > MAX_BODY_TYPES {
        let message = text!(
            "with the scene's own, passes the limit of {limit} body types",
            limit = MAX_BODY_TYPES
        );
        return Err(Problem::new(message).in_file(path));
    }
    all.sort_by_key(|body_type| body_type.id);
    scene.body_types = all;
    Ok(listed)
}
