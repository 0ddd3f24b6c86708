//! The uniforms of the lit pass, as `shaders/globals.wgsl` declares them.

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Mat4, UVec2, Vec2, Vec3, Vec4};

use super::ground::placement;
use super::space::{clip_from_eye, clip_from_light_centre, relative};
use crate::base::rotation::Rotation;
use crate::frame::Scenery;
use crate::world::{Ground, NEAR_PLANE};

pub const SHADOW_SIDE: u32 = 2048;
pub const FOG_COLOR: Vec3 = Vec3::new(0.012, 0.017, 0.032);
/// How far from the focus shadows reach, in cm.
const SHADOW_REACH: f32 = 2300.0;
const MOON: Rotation = Rotation { pitch: -55.0, yaw: 140.0, roll: 0.0 };
const PATTERN_PERIOD: f64 = 14_400.0;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Globals {
    clip_from_eye: Mat4,
    shadow_from_focus: Mat4,
    focus: Vec3,
    fog_start: f32,
    ground_origin: Vec3,
    torch_count: u32,
    pattern_origin: Vec3,
    saturation: f32,
    ground_slope: Vec2,
    size_px: Vec2,
    to_moon: Vec3,
    near_plane: f32,
    fog_color: Vec3,
    shadow_texel: f32,
    pit: Vec4,
    torches: [Vec4; 8],
}

impl Globals {
    pub fn for_camera(world: &Scenery, size: UVec2) -> Self {
        Self {
            clip_from_eye: clip_from_eye(&world.view),
            size_px: size.as_vec2(),
            ..Self::seen_from(world, world.view.pose.location)
        }
    }

    /// The shadow map is drawn with the focus as its eye, so one map serves every camera.
    pub fn for_shadow(world: &Scenery) -> Self {
        let globals = Self::seen_from(world, world.focus);
        Self { clip_from_eye: globals.shadow_from_focus, ..globals }
    }

    pub fn clip_from_ground(&self) -> Mat4 {
        self.clip_from_eye * Mat4::from_translation(self.ground_origin)
    }

    fn seen_from(world: &Scenery, eye: DVec3) -> Self {
        let moon = MOON.axes();
        let focus = relative(world.focus, eye);
        let mut globals = Self {
            shadow_from_focus: clip_from_light_centre(&moon, SHADOW_REACH, 2.0 * SHADOW_REACH),
            focus,
            // Fog starts behind the subject, so that a long lens still sees it clearly.
            fog_start: focus.length(),
            pattern_origin: eye.rem_euclid(DVec3::splat(PATTERN_PERIOD)).as_vec3(),
            to_moon: -moon.forward.as_vec3(),
            near_plane: NEAR_PLANE as f32,
            fog_color: FOG_COLOR,
            pit: relative(world.pit.centre, eye).extend(world.pit.radius),
            saturation: if world.greyed { 0.15 } else { 1.0 },
            shadow_texel: 1.0 / SHADOW_SIDE as f32,
            ..Self::zeroed()
        };
        if let Some(ground) = &world.ground {
            let (origin, slope) = placement(ground, eye);
            (globals.ground_origin, globals.ground_slope) =
                (relative(origin, eye), slope.as_vec2());
        }
        if let Some(Ground::Level { origin, torches, .. }) = world.ground {
            for (light, &torch) in globals.torches.iter_mut().zip(torches) {
                *light = relative(origin + torch, eye).extend(0.0);
                globals.torch_count += 1;
            }
        }
        globals
    }
}
