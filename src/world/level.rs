//! A level's geometry around its own origin: what is stood on, what hides, and what is drawn.

use std::ops::Range;

use glam::DVec3;

use super::collision_mesh::{bounds_of_run, runs_of};
use super::node_patterns::matching_nodes;
use super::{Bounds, CollisionMesh, light};
use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::base::shared::Shared;
use crate::formats::gltf::{Lamp, ModelFile};
use crate::formats::mesh::{Mesh, MeshPart};
use crate::formats::triangles::Triangles;
use crate::scene::LooseText;

const TRIANGLES_PER_CLUSTER: u32 = 2048;
const MAX_LEAVES: usize = 700_000;

/// A run of triangles with one material, which a camera draws only if it sees their box.
#[derive(Debug)]
pub struct Cluster {
    pub triangles: Range<u32>,
    pub material: usize,
    pub bounds: Bounds,
    pub casts_shadows: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    /// It is stood on, buries cameras, and hides members.
    pub solid: Shared<CollisionMesh>,
    /// It only hides members.
    pub dressing: Option<Shared<CollisionMesh>>,
    pub mesh: Shared<Mesh>,
    pub clusters: Shared<Vec<Cluster>>,
    /// From its origin.
    pub lamps: Shared<Vec<Lamp>>,
    /// Only a level that was read from a model's file has one.
    pub file: Option<Shared<ModelFile>>,
}

/// What a part does besides being drawn.
#[derive(Clone, Copy, PartialEq)]
enum PartUse {
    Solid,
    Dressing,
    Sky,
}

impl Level {
    /// A bare shape, all of which is solid.
    pub fn of_triangles(triangles: Triangles) -> Self {
        let mesh = Shared::new(Mesh::from(triangles));
        Self::new(&mesh, &[(&mesh.parts[0], PartUse::Solid)])
    }

    /// `hide` and `not_ground` are patterns of nodes' names.
    pub fn of_file(
        file: Shared<ModelFile>,
        hide: &[LooseText],
        not_ground: &[LooseText],
        warnings: &mut Vec<Problem>,
    ) -> Result<Self> {
        let is_hidden = matching_nodes(&file.hierarchy, hide, "hide", warnings);
        let is_dressing = matching_nodes(&file.hierarchy, not_ground, "not_ground", warnings);
        let use_of = |part: &MeshPart| {
            let unless_sky =
                if is_dressing[part.node] { PartUse::Dressing } else { PartUse::Solid };
            if is_sky(part, &file) { PartUse::Sky } else { unless_sky }
        };
        let shown = shown_parts(&file.mesh, &is_hidden)?;
        let parts: Vec<_> = shown.into_iter().map(|part| (part, use_of(part))).collect();
        let level = Self::new(&file.mesh, &parts);
        let lamps = file
            .lamps
            .iter()
            .filter(|(node, _)| !is_hidden[*node])
            .map(|&(_, lamp)| lamp)
            .collect();
        Ok(Self {
            lamps: Shared::new(light::exposed(lamps, &level.solid)),
            file: Some(file.clone()),
            ..level
        })
    }

    fn new(mesh: &Shared<Mesh>, parts: &[(&MeshPart, PartUse)]) -> Self {
        let collision_of = |wanted: PartUse| {
            let parts: Vec<_> =
                parts.iter().filter(|(_, it)| *it == wanted).map(|&(part, _)| part).collect();
            Shared::new(CollisionMesh::new(mesh, mesh.positions.clone(), &parts, MAX_LEAVES))
        };
        let clusters = parts.iter().flat_map(|&(part, part_use)| {
            runs_of(part, TRIANGLES_PER_CLUSTER).map(move |triangles| Cluster {
                bounds: bounds_of_run(mesh, &mesh.positions, triangles.clone()),
                material: part.material,
                casts_shadows: part_use != PartUse::Sky,
                triangles,
            })
        });
        let has_dressing = parts.iter().any(|(_, it)| *it == PartUse::Dressing);
        Self {
            solid: collision_of(PartUse::Solid),
            dressing: has_dressing.then(|| collision_of(PartUse::Dressing)),
            clusters: Shared::new(clusters.collect()),
            mesh: mesh.clone(),
            lamps: Shared::new(Vec::new()),
            file: None,
        }
    }

    pub fn has_materials(&self) -> bool {
        !self.mesh.materials.is_empty()
    }

    /// All that can stand in a line of sight.
    pub fn visible(&self) -> impl Iterator<Item = &CollisionMesh> {
        std::iter::once(&*self.solid).chain(self.dressing.as_deref())
    }

    /// The name of the first node along a ray.
    pub fn node_along(&self, start: DVec3, direction: DVec3) -> Option<&str> {
        let hits = self.visible().filter_map(|mesh| mesh.first_seen(start, direction, f64::MAX));
        let (triangle, _) = hits.min_by(|(_, a), (_, b)| a.total_cmp(b))?;
        let part = self.mesh.parts.iter().find(|part| part.triangles.contains(&triangle))?;
        Some(&self.file.as_ref()?.hierarchy.nodes[part.node].name)
    }
}

/// It fails if there are none.
pub(super) fn shown_parts<'a>(mesh: &'a Mesh, is_hidden: &[bool]) -> Result<Vec<&'a MeshPart>> {
    let shown: Vec<_> = mesh.parts.iter().filter(|part| !is_hidden[part.node]).collect();
    match (mesh.parts.is_empty(), shown.is_empty()) {
        (true, _) => Err(Problem::new(text!("has no triangles; export it with its meshes"))),
        (_, true) => {
            Err(Problem::new(text!("every mesh is hidden; hide fewer nodes")).in_field("hide"))
        }
        _ => Ok(shown),
    }
}

/// Unreal exports its sky as a sphere that is 30 km across. No building is as tall as a sky.
fn is_sky(part: &MeshPart, file: &ModelFile) -> bool {
    const LEAST_SIZE_CM: f64 = 200_000.0;
    const LEAST_SIZE_IF_NAMED_CM: f64 = 10_000.0;
    /// A mountain range may be as large, but it is far more detailed.
    const MOST_TRIANGLES: usize = 50_000;
    let is_named = file.hierarchy.nodes[part.node].name.to_lowercase().contains("sky");
    let least_size_cm = if is_named { LEAST_SIZE_IF_NAMED_CM } else { LEAST_SIZE_CM };
    file.mesh.parts.len() > 1
        && part.triangles.len() < MOST_TRIANGLES
        && 2.0
            * bounds_of_run(&file.mesh, &file.mesh.positions, part.triangles.clone())
                .extent()
                .min_element()
            > least_size_cm
}
