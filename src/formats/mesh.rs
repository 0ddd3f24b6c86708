//! The triangles and materials of a level or a character. Rays and the renderer share one copy.

use std::fmt;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};

use super::material::{MapKind, SurfaceMaterial};
use super::triangles::Triangles;
use crate::base::shared::Shared;

pub struct Mesh {
    pub positions: Shared<Vec<Vec3>>,
    /// One for each position. A bare shape has none, and no materials.
    pub shading: Vec<VertexShading>,
    /// They turn as those of [`Triangles`] do, and each part's are in [`sort_in_space`]'s order.
    pub triangles: Shared<Vec<[u32; 3]>>,
    pub parts: Vec<MeshPart>,
    pub materials: Vec<SurfaceMaterial>,
}

/// The triangles of one node that have one material.
#[derive(Clone, Debug)]
pub struct MeshPart {
    pub node: usize,
    pub material: usize,
    pub triangles: Range<u32>,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct VertexShading {
    /// Each of its material's textures uses one of the two.
    pub uvs: [Vec2; 2],
    /// It is zero if the file gives none, and the faces are then flat.
    normal: [i16; 4],
    /// In linear light, with alpha.
    pub color: [u8; 4],
}

impl VertexShading {
    pub const PLAIN: Self = Self { uvs: [Vec2::ZERO; 2], normal: [0; 4], color: [u8::MAX; 4] };

    pub fn normal(&self) -> Vec3 {
        Vec4::from_array(self.normal.map(f32::from)).truncate()
    }

    pub fn set_normal(&mut self, normal: Vec3) {
        let scaled = (normal.normalize_or_zero() * f32::from(i16::MAX)).round();
        self.normal = scaled.extend(0.0).to_array().map(|part| part as i16);
    }
}

impl Mesh {
    /// Whether there is anything to see at a point of a triangle. `shares` say how near it is to each corner.
    pub fn shows_at(&self, material: &SurfaceMaterial, triangle: u32, shares: Vec3) -> bool {
        let corners =
            self.triangles[triangle as usize].map(|corner| &self.shading[corner as usize]);
        let of_corners = shares.dot(corners.map(|it| f32::from(it.color[3]) / 255.0).into());
        let of_texture = material.map(MapKind::Base).map_or(1.0, |map| {
            map.alpha_at(
                (0..3).map(|corner| corners[corner].uvs[map.uv_set] * shares[corner]).sum(),
            )
        });
        material.base_color.w * of_corners * of_texture >= material.opacity.least_seen()
    }
}

impl From<Triangles> for Mesh {
    fn from(Triangles { positions, mut indices }: Triangles) -> Self {
        let positions: Vec<_> = positions.iter().map(|position| position.as_vec3()).collect();
        sort_in_space(&mut indices, &positions);
        Self {
            parts: vec![MeshPart { node: 0, material: 0, triangles: 0..indices.len() as u32 }],
            positions: Shared::new(positions),
            triangles: Shared::new(indices),
            shading: Vec::new(),
            materials: Vec::new(),
        }
    }
}

impl fmt::Debug for Mesh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Mesh of {} triangles", self.triangles.len())
    }
}

/// Orders triangles so that, cut into runs of any power of two, each run lies close together. Such
/// runs are the leaves that rays search, and the clusters that a camera culls.
pub fn sort_in_space(triangles: &mut [[u32; 3]], positions: &[Vec3]) {
    let with_centre = |&corners: &[u32; 3]| {
        (corners.iter().map(|&corner| positions[corner as usize]).sum(), corners)
    };
    let mut by_centre: Vec<_> = triangles.iter().map(with_centre).collect();
    halve_along_longest_side(&mut by_centre);
    for (triangle, (_, corners)) in triangles.iter_mut().zip(by_centre) {
        *triangle = corners;
    }
}

fn halve_along_longest_side(triangles: &mut [(Vec3, [u32; 3])]) {
    const WORTH_A_THREAD: usize = 1 << 14;
    let count = triangles.len();
    if count <= 2 {
        return;
    }
    let widen =
        |(min, max): (Vec3, Vec3), &(centre, _): &(Vec3, _)| (min.min(centre), max.max(centre));
    let (min, max) = triangles.iter().fold((Vec3::MAX, Vec3::MIN), widen);
    let axis = (max - min).max_position();
    let half = count.next_power_of_two() / 2;
    triangles.select_nth_unstable_by(half, |(a, _), (b, _)| a[axis].total_cmp(&b[axis]));
    let (low, high) = triangles.split_at_mut(half);
    if count > WORTH_A_THREAD {
        rayon::join(|| halve_along_longest_side(low), || halve_along_longest_side(high));
    } else {
        halve_along_longest_side(low);
        halve_along_longest_side(high);
    }
}
