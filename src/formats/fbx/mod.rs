//! FBX files, which ufbx reads. Each is turned into glTF in memory, so that all later steps exist once.

mod clips;
mod materials;
mod meshes;
mod writer;

use std::path::{Path, PathBuf};

use materials::MaterialWriter;
use meshes::MeshWriter;
use serde_json::{Value, json};
use ufbx::{AllocatorOpts, CoordinateAxes, ElementType, LightType, LoadOpts, Node, SceneRoot};
use writer::GltfWriter;

use super::triangles::check_triangle_count;
use crate::base::files;
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::base::user_text::excerpt;

const MAX_SIZE_MB: u64 = 1024;
/// Unreal takes meshes with these names for collision, and never draws them.
const COLLISION_PREFIXES: [&str; 4] = ["UCX_", "UBX_", "UCP_", "USP_"];

pub fn is_one(path: &Path) -> bool {
    files::has_extension(path, &["fbx"])
}

/// A small file may claim to unpack to any size.
fn limited() -> AllocatorOpts {
    AllocatorOpts { memory_limit: 3 << 30, ..Default::default() }
}

fn refusal(error: ufbx::Error) -> Problem {
    Problem::new(text!(
        "cannot be read as FBX ({why}); export it again",
        why = Text::foreign(excerpt(&error.description))
    ))
}

fn load(path: &Path, ignore_all_content: bool) -> Result<SceneRoot> {
    let options = LoadOpts {
        file_format: ufbx::FileFormat::Fbx,
        target_axes: CoordinateAxes::right_handed_y_up(),
        target_light_axes: CoordinateAxes::right_handed_y_up(),
        target_unit_meters: 1.0,
        // glTF has neither a transform for a mesh alone, nor a joint that ignores its parent's scale.
        geometry_transform_handling: ufbx::GeometryTransformHandling::ModifyGeometry,
        inherit_mode_handling: ufbx::InheritModeHandling::Compensate,
        generate_missing_normals: true,
        clean_skin_weights: true,
        use_blender_pbr_material: true,
        temp_allocator: limited(),
        result_allocator: limited(),
        ignore_all_content,
        ..Default::default()
    };
    ufbx::load_memory(&files::read_limited(path, MAX_SIZE_MB, text!("an FBX file"))?, options)
        .map_err(refusal)
}

/// The pictures beside the file that its materials use.
pub fn texture_files(path: &Path) -> Vec<PathBuf> {
    let Ok(scene) = load(path, true) else { return Vec::new() };
    let beside = scene
        .textures
        .iter()
        .map(|texture| path.with_file_name(materials::name_beside(texture, path)));
    beside.filter(|file| file.is_file()).collect()
}

/// Its JSON, and its one buffer.
pub fn as_gltf(path: &Path, warnings: &mut Vec<Problem>) -> Result<(Value, Vec<u8>)> {
    let scene = load(path, false)?;
    check_triangle_count(scene.meshes.iter().map(|mesh| mesh.num_triangles as u64).sum())?;
    let mut gltf = GltfWriter::default();
    let mut materials = MaterialWriter::new(path);
    for material in &scene.materials {
        materials.add(&mut gltf, material, warnings);
    }
    let (mut meshes, mut lights) = (MeshWriter::default(), Vec::new());
    // Each node, and each material above, keeps the index that ufbx gives it.
    for node in &scene.nodes {
        let ufbx::Transform { translation, rotation, scale } = node.local_transform;
        let mut json = json!({
            "name": &*node.element.name,
            "children": node.children.iter().map(|child| child.element.typed_id).collect::<Vec<_>>(),
            "translation": writer::vector(translation),
            "rotation": writer::quaternion(rotation),
            "scale": writer::vector(scale),
            "extensions": { "KHR_node_visibility": { "visible": is_drawn(node) } },
        });
        if let Some(mesh) = &node.mesh {
            json["mesh"] = meshes.add(&mut gltf, node, mesh).into();
            json["skin"] = meshes::add_skin(&mut gltf, node, mesh).into();
        }
        if let Some(light) = node.light.as_ref().filter(|light| light.cast_light) {
            json["extensions"]["KHR_lights_punctual"] = json!({ "light": lights.len() });
            lights.push(light_of(light));
        }
        gltf.add("nodes", json);
    }
    gltf.add("scenes", json!({ "nodes": [scene.root_node.element.typed_id] }));
    for stack in &scene.anim_stacks {
        clips::add(&mut gltf, &scene, stack)?;
    }
    Ok(gltf.finish(json!({ "KHR_lights_punctual": { "lights": lights } })))
}

/// Of a mesh's levels of detail, only the first is.
fn is_drawn(node: &Node) -> bool {
    let group = node.parent.as_ref().filter(|parent| parent.attrib_type == ElementType::LodGroup);
    let is_coarser =
        group.is_some_and(|group| group.children[0].element.typed_id != node.element.typed_id);
    // Animators hide their joints, and still mean the sword in the hand to show.
    (node.visible || node.bone.is_some())
        && !is_coarser
        && !COLLISION_PREFIXES.iter().any(|it| node.element.name.starts_with(it))
}

fn light_of(light: &ufbx::Light) -> Value {
    let kind = match light.type_ {
        LightType::Directional => "directional",
        LightType::Spot => "spot",
        _ => "point",
    };
    let [inner, outer] =
        [light.inner_angle, light.outer_angle].map(|degrees| degrees.to_radians() / 2.0);
    json!({
        "type": kind,
        "color": writer::vector(light.color),
        "intensity": light.intensity,
        "spot": { "innerConeAngle": inner, "outerConeAngle": outer },
    })
}
