//! The uniforms that everything in the scenery shares: the camera, the lights and the fog.

use encase::ShaderType;
use glam::{DVec2, DVec3, Mat4, UVec2, Vec2, Vec3};

use crate::frame::Scenery;
use crate::render::space::{relative_to, shadow_from_focus, under_ceiling};
use crate::world::{Ground, NEAR_PLANE};

/// In linear light.
pub const FOG_COLOR: Vec3 = Vec3::new(0.012, 0.017, 0.032);
/// How far to each side of the focus shadows are cast.
const SHADOW_REACH_CM: f32 = 2300.0;
/// Each such stretch of fog lets 1/e of the light through.
const FOG_DEPTH_CM: f32 = 2600.0;
const GREYED_SATURATION: f32 = 0.15;

const MAX_TORCHES: usize = 8;
const OUT_OF_REACH: Vec3 = Vec3::splat(1e9);
// The shaders' constant of the same name.
const PATTERN_PERIOD_CM: f64 = 14_400.0;

/// Mirrors `Globals` in `globals.wgsl`, which explains the fields.
#[derive(Debug, ShaderType)]
pub struct Globals {
    clip_from_eye: Mat4,
    shadow_from_focus: Mat4,
    picture_size_px: Vec2,
    near_plane_cm: f32,
    focus: Vec3,

    to_key_light: Vec3,
    key_light: Vec3,
    sky_light: Vec3,
    bounce_light: Vec3,
    pub(super) shadow_side_texels: f32,
    torches: [Mat4; MAX_TORCHES / 4],
    fog_color: Vec3,
    fog_start_cm: f32,
    fog_per_cm: f32,
    saturation: f32,

    ground_origin: Vec3,
    ground_slope: Vec2,
    eye_in_pattern: Vec3,
    pit_centre: Vec3,
    pit_radius_cm: f32,
}

impl Globals {
    pub(super) fn for_camera(scenery: &Scenery, picture_size_px: UVec2) -> Self {
        Self {
            clip_from_eye: scenery.view.clip_from_eye(),
            picture_size_px: picture_size_px.as_vec2(),
            ..Self::with_eye_at(scenery, scenery.view.pose.location)
        }
    }

    /// The shadow map is drawn with the focus as its eye, so one map serves every camera.
    pub(super) fn for_shadow_map(scenery: &Scenery) -> Self {
        let globals = Self::with_eye_at(scenery, scenery.focus);
        Self { clip_from_eye: globals.shadow_from_focus, ..globals }
    }

    /// Leaves out the slope, so it is right only for a level.
    pub(super) fn clip_from_ground(&self) -> Mat4 {
        self.clip_from_eye * Mat4::from_translation(self.ground_origin)
    }

    /// Everything but the projection and the sizes of the picture and the shadow map, which are left at zero.
    fn with_eye_at(scenery: &Scenery, eye: DVec3) -> Self {
        let light = &scenery.light;
        let key_light = light.direction.axes();
        let shadow_box = shadow_from_focus(&key_light, SHADOW_REACH_CM, 2.0 * SHADOW_REACH_CM);
        let ceiling_cm = light.ceiling_z.map(|z| (z - scenery.focus.z) as f32);
        let focus = relative_to(eye, scenery.focus);
        let (ground_origin, ground_slope) = match scenery.ground {
            // The plane's mesh stays under the eye.
            Some(Ground::Plane { z, slope }) => (eye.with_z(z + slope.dot(eye.truncate())), slope),
            Some(Ground::Level { origin, .. }) => (origin, DVec2::ZERO),
            None => (eye, DVec2::ZERO),
        };
        let mut torches = [OUT_OF_REACH; MAX_TORCHES];
        if let Some(Ground::Level { origin, torches: offsets, .. }) = scenery.ground {
            for (torch, &offset) in torches.iter_mut().zip(offsets) {
                *torch = relative_to(eye, origin + offset);
            }
        }
        Self {
            clip_from_eye: Mat4::ZERO,
            shadow_from_focus: ceiling_cm
                .map_or(shadow_box, |height| under_ceiling(shadow_box, height)),
            picture_size_px: Vec2::ZERO,
            near_plane_cm: NEAR_PLANE as f32,
            focus,

            to_key_light: -key_light.forward.as_vec3(),
            key_light: light.key,
            sky_light: light.sky,
            bounce_light: light.bounce,
            shadow_side_texels: 0.0,
            torches: [0, 4].map(|first| {
                Mat4::from_cols_array_2d(&std::array::from_fn(|row| {
                    torches[first + row].extend(0.0).to_array()
                }))
                .transpose()
            }),
            fog_color: FOG_COLOR,
            // Fog starts behind the subject, so that a long lens still sees it clearly.
            fog_start_cm: focus.length(),
            fog_per_cm: f32::from(light.has_fog) / FOG_DEPTH_CM,
            saturation: if scenery.greyed { GREYED_SATURATION } else { 1.0 },

            ground_origin: relative_to(eye, ground_origin),
            ground_slope: ground_slope.as_vec2(),
            eye_in_pattern: eye.rem_euclid(DVec3::splat(PATTERN_PERIOD_CM)).as_vec3(),
            pit_centre: relative_to(eye, scenery.pit.centre),
            pit_radius_cm: scenery.pit.radius,
        }
    }
}
