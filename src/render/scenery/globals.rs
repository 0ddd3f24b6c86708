//! The uniforms that everything in the scenery shares: the camera, the lights and the fog.

use encase::ShaderType;
use glam::{DMat3, DVec2, DVec3, Mat4, UVec2, Vec2, Vec3, Vec4};

use super::shadows::{NEAR_ZOOM, SHADOW_REACH_CM};
use crate::formats::gltf::{Lamp, LampShape};
use crate::frame::Scenery;
use crate::popup::REFERENCE_HEIGHT_PX;
use crate::render::space::{relative_to, shadow_from_focus, under_ceiling};
use crate::world::{Ground, MAX_LAMPS, NEAR_PLANE};

/// The shaders' constant of the same name.
const PATTERN_PERIOD_CM: f64 = 14_400.0;
/// From the camera's right, up and forward, the way to the rim light, which is on the far side from the key.
const TO_RIM_LIGHT: DVec3 = DVec3::new(0.72, 0.42, 0.55);

/// Mirrors `LampUniforms` in `globals.wgsl`. The default gives no light.
#[derive(Debug, Default, ShaderType)]
struct LampUniforms {
    position: Vec3,
    inverse_reach_squared: f32,
    color: Vec3,
    radius_squared: f32,
    cone: Vec4,
}

impl LampUniforms {
    fn new(lamp: &Lamp, eye: DVec3) -> Self {
        Self {
            position: relative_to(eye, lamp.position),
            inverse_reach_squared: lamp.reach_cm.max(1.0).powi(-2),
            color: lamp.color,
            radius_squared: lamp.radius_cm.powi(2),
            cone: match lamp.shape {
                LampShape::Spot([inner, outer]) => {
                    -lamp.direction.extend(outer) / (inner - outer).max(1e-3)
                }
                LampShape::Point | LampShape::Sun => Vec4::W,
            },
        }
    }
}

/// Mirrors `Globals` in `globals.wgsl`, which explains the fields.
#[derive(Debug, ShaderType)]
pub struct Globals {
    clip_from_eye: Mat4,
    way_from_spot: Mat4,
    shadow_from_focus: Mat4,
    picture_size_px: Vec2,
    near_plane_cm: f32,
    span_of_pixel: f32,
    focus: Vec3,

    to_key_light: Vec3,
    to_rim_light: Vec3,
    key_light: Vec3,
    fill_light: Vec3,
    rim_light: Vec3,
    lamps: [LampUniforms; MAX_LAMPS],
    shadow_side_texels: f32,
    shadow_texel_cm: f32,
    near_shadow_zoom: f32,

    irradiance: [Mat4; 3],
    coarse_irradiance: Mat4,
    ambient: Vec3,
    sky_turn: f32,
    sky_mirror_level: f32,
    sky_shown: f32,
    fog_color: Vec3,
    fog_start_cm: f32,
    fog_per_cm: f32,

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

    /// A shadow map is drawn with the focus as its eye, so one serves every camera.
    pub(super) fn for_shadow_map(scenery: &Scenery, zoom: f32) -> Self {
        let globals = Self::with_eye_at(scenery, scenery.focus);
        Self {
            clip_from_eye: Mat4::from_scale(Vec3::new(zoom, zoom, 1.0)) * globals.shadow_from_focus,
            ..globals
        }
    }

    pub(super) fn with_shadow_maps_of(self, side_texels: u32) -> Self {
        let shadow_side_texels = side_texels as f32;
        Self {
            shadow_side_texels,
            shadow_texel_cm: 2.0 * SHADOW_REACH_CM / shadow_side_texels,
            ..self
        }
    }

    /// Leaves out the slope, so it is right only for a level.
    pub(super) fn clip_from_ground(&self) -> Mat4 {
        self.clip_from_eye * Mat4::from_translation(self.ground_origin)
    }

    /// Everything but the projection and the sizes of the picture and the shadow maps.
    fn with_eye_at(scenery: &Scenery, eye: DVec3) -> Self {
        let (light, view) = (&scenery.light, &scenery.view);
        let (key_light, camera) = (light.direction.axes(), view.pose.rotation.axes());
        let shadow_box = shadow_from_focus(&key_light, SHADOW_REACH_CM, 2.0 * SHADOW_REACH_CM);
        let ceiling_cm = light.ceiling_z.map(|z| (z - scenery.focus.z) as f32);
        let focus = relative_to(eye, scenery.focus);
        let (ground_origin, ground_slope) = match scenery.ground {
            // The plane's mesh stays under the eye.
            Some(Ground::Plane { z, slope }) => (eye.with_z(z + slope.dot(eye.truncate())), slope),
            Some(Ground::Level { origin, .. }) => (origin, DVec2::ZERO),
            None => (eye, DVec2::ZERO),
        };
        // It crosses over gradually, or it would jump as the camera passes the key light.
        let rim_side = (4.0 * key_light.forward.dot(camera.right)).clamp(-1.0, 1.0);
        let sky_from_world = Mat4::from_rotation_z(-light.sky_yaw.to_radians() as f32);
        let irradiance = [0, 1, 2].map(|it| {
            sky_from_world.transpose()
                * light.sky.irradiance[it]
                * sky_from_world
                * light.ambient[it]
        });
        // Over all normals, each square is a third on average.
        let [red, green, blue] = irradiance.map(|it| {
            (2.0 * it.w_axis).with_w(it.w_axis.w + (it.x_axis.x + it.y_axis.y + it.z_axis.z) / 3.0)
        });
        Self {
            clip_from_eye: Mat4::ZERO,
            way_from_spot: Mat4::from_mat3(
                DMat3::from_cols(
                    camera.right * view.tangents.x,
                    camera.up * view.tangents.y,
                    camera.forward,
                )
                .as_mat3(),
            ),
            shadow_from_focus: ceiling_cm
                .map_or(shadow_box, |height| under_ceiling(shadow_box, height)),
            picture_size_px: Vec2::ONE,
            near_plane_cm: NEAR_PLANE as f32,
            span_of_pixel: (2.0 * view.tangents.y / REFERENCE_HEIGHT_PX) as f32,
            focus,

            to_key_light: -key_light.forward.as_vec3(),
            to_rim_light: camera
                .world_from_view(TO_RIM_LIGHT * DVec3::new(rim_side, 1.0, 1.0))
                .normalize()
                .as_vec3(),
            key_light: light.key,
            fill_light: light.fill,
            rim_light: light.rim,
            lamps: std::array::from_fn(|index| {
                light.lamps.get(index).map(|it| LampUniforms::new(it, eye)).unwrap_or_default()
            }),
            shadow_side_texels: 0.0,
            shadow_texel_cm: 0.0,
            near_shadow_zoom: NEAR_ZOOM,

            irradiance,
            coarse_irradiance: Mat4::from_cols(red, green, blue, Vec4::ZERO).transpose(),
            ambient: light.ambient,
            sky_turn: (light.sky_yaw / 360.0).fract() as f32,
            sky_mirror_level: light.sky.mirror_level() as f32,
            sky_shown: light.sky_shown,
            fog_color: light.sky.horizon * light.ambient * light.sky_shown,
            // Fog starts behind the subject, so that a long lens still sees it clearly.
            fog_start_cm: focus.length(),
            fog_per_cm: light.fog_depth_cm.recip(),

            ground_origin: relative_to(eye, ground_origin),
            ground_slope: ground_slope.as_vec2(),
            eye_in_pattern: eye.rem_euclid(DVec3::splat(PATTERN_PERIOD_CM)).as_vec3(),
            pit_centre: relative_to(eye, scenery.pit.centre),
            pit_radius_cm: scenery.pit.radius,
        }
    }
}
