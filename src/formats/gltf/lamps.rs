//! The lights that a glTF level has.

use glam::{DVec3, Vec3};
use serde_json::Value;

use super::file::GltfFile;
use super::material::read as value_of;
use super::{Hierarchy, UNREAL_FROM_GLTF};

/// In cm and in Unreal's axes, from its level's origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lamp {
    pub position: DVec3,
    /// The way that it shines, unless it shines all round.
    pub direction: Vec3,
    /// In linear light, times its strength.
    pub color: Vec3,
    /// Its light has faded to nothing at this distance.
    pub reach_cm: f32,
    /// Within about this distance its light gets no brighter, as that of a broad flame does not.
    pub radius_cm: f32,
    pub shape: LampShape,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LampShape {
    Point,
    /// The cosines of the angles from its axis at which it begins to fade, and is gone.
    Spot([f32; 2]),
    /// It is so far away that only its direction counts.
    Sun,
}

/// Each with its node. One that gives no light is left out.
pub fn read(file: &GltfFile, hierarchy: &Hierarchy) -> Vec<(usize, Lamp)> {
    const EXTENSION: &str = "KHR_lights_punctual";
    const BULB_RADIUS_CM: f32 = 30.0;
    let at_rest = hierarchy.pose(&[], 0.0);
    let lamp_of = |(node, extensions): (usize, &Value)| {
        let light = file.extensions[EXTENSION]["lights"]
            .get(value_of::<usize>(&extensions[EXTENSION]["light"])?)?;
        let level_from_node = UNREAL_FROM_GLTF * at_rest.file_from_node[node];
        let cosine = |key: &str, usual: f32| value_of(&light["spot"][key]).unwrap_or(usual).cos();
        let lamp = Lamp {
            position: level_from_node.w_axis.truncate(),
            direction: -level_from_node.z_axis.truncate().as_vec3().try_normalize()?,
            color: value_of(&light["color"]).map_or(Vec3::ONE, Vec3::from_array).max(Vec3::ZERO)
                * value_of(&light["intensity"]).unwrap_or(1.0_f32),
            reach_cm: value_of(&light["range"])
                .filter(|&metres: &f32| metres > 0.0)
                .map_or(f32::MAX, |metres| 100.0 * metres),
            radius_cm: BULB_RADIUS_CM,
            shape: match light["type"].as_str()? {
                "directional" => LampShape::Sun,
                "spot" => LampShape::Spot([
                    cosine("innerConeAngle", 0.0),
                    cosine("outerConeAngle", std::f32::consts::FRAC_PI_4),
                ]),
                _ => LampShape::Point,
            },
        };
        let shines =
            lamp.color.is_finite() && lamp.color.max_element() > 0.0 && lamp.position.is_finite();
        (shines && hierarchy.nodes[node].is_in_scene).then_some((node, lamp))
    };
    file.node_extensions.iter().enumerate().filter_map(lamp_of).collect()
}
