//! FBX's takes as glTF's clips. ufbx bakes their layers, pivots and Euler curves into plain keys.

use std::collections::HashMap;

use serde_json::{Value, json};
use ufbx::{AnimStack, BakeOpts, BakedAnim, BakedVec3, Scene};

use super::meshes::morph_channels;
use super::writer::{GltfWriter, quaternion, vector};
use super::{limited, refusal};
use crate::base::problem::Result;

/// What programs call a take that nobody named. Such a clip goes by its file's name.
const STOCK_NAMES: [&str; 4] = ["mixamo.com", "Take 001", "Unreal Take", "Scene"];

#[derive(Default)]
struct TakeWriter {
    samplers: Vec<Value>,
    channels: Vec<Value>,
}

/// A take that moves nothing is left out.
pub fn add(gltf: &mut GltfWriter, scene: &Scene, stack: &AnimStack) -> Result<()> {
    let options = BakeOpts {
        trim_start_time: true,
        temp_allocator: limited(),
        result_allocator: limited(),
        ..Default::default()
    };
    let baked = ufbx::bake_anim(scene, &stack.anim, options).map_err(refusal)?;
    let mut clip = TakeWriter::default();
    for node in &baked.nodes {
        let vectors = |keys: &[BakedVec3]| {
            keys.iter().map(|key| (key.time, vector(key.value))).collect::<Vec<_>>()
        };
        clip.add(gltf, (node.typed_id, "translation"), vectors(&node.translation_keys));
        clip.add(gltf, (node.typed_id, "scale"), vectors(&node.scale_keys));
        clip.add(
            gltf,
            (node.typed_id, "rotation"),
            node.rotation_keys.iter().map(|key| (key.time, quaternion(key.value))).collect(),
        );
    }
    clip.add_morph_weights(gltf, scene, &baked);
    let name = own_name(&stack.element.name);
    if !clip.channels.is_empty() {
        gltf.add(
            "animations",
            json!({ "name": name, "samplers": clip.samplers, "channels": clip.channels }),
        );
    }
    Ok(())
}

/// Blender puts the armature's name before a take's, and after an imported one its layer's.
fn own_name(take: &str) -> Option<&str> {
    let is_layer = |part: &str| {
        let part = part.trim_end_matches(|it: char| it.is_ascii_digit() || it == '.');
        ["BaseLayer", "Base Layer", "Layer"].contains(&part)
    };
    take.rsplit('|').find(|part| !is_layer(part)).filter(|name| !STOCK_NAMES.contains(name))
}

impl TakeWriter {
    fn add<const WIDTH: usize>(
        &mut self,
        gltf: &mut GltfWriter,
        target: (u32, &str),
        keys: Vec<(f64, [f32; WIDTH])>,
    ) {
        let (times, values): (Vec<_>, Vec<_>) = keys.into_iter().unzip();
        let values = gltf.floats(&values);
        self.add_channel(gltf, target, &times, values);
    }

    fn add_channel(
        &mut self,
        gltf: &mut GltfWriter,
        (node, path): (u32, &str),
        times: &[f64],
        values: usize,
    ) {
        if !times.is_empty() {
            let times: Vec<_> = times.iter().map(|&secs| [secs as f32]).collect();
            self.channels.push(
                json!({ "sampler": self.samplers.len(), "target": { "node": node, "path": path } }),
            );
            self.samplers.push(json!({ "input": gltf.floats(&times), "output": values }));
        }
    }

    /// FBX keys each morph target by itself, and glTF all of a mesh's together.
    fn add_morph_weights(&mut self, gltf: &mut GltfWriter, scene: &Scene, baked: &BakedAnim) {
        let percentages = baked.elements.iter().filter_map(|it| {
            Some((it.element_id, &it.props.iter().find(|it| it.name == "DeformPercent")?.keys))
        });
        let percentages: HashMap<_, _> = percentages.filter(|(_, keys)| !keys.is_empty()).collect();
        for (node, mesh) in
            scene.nodes.iter().filter_map(|node| Some((node.element.typed_id, node.mesh.as_ref()?)))
        {
            let keys_of = |channel: &ufbx::BlendChannel| {
                percentages.get(&channel.element.element_id).copied()
            };
            let mut times: Vec<_> =
                morph_channels(mesh).filter_map(keys_of).flatten().map(|key| key.time).collect();
            times.sort_by(f64::total_cmp);
            times.dedup();
            let weight = |channel, secs| {
                keys_of(channel)
                    .map_or(channel.weight, |keys| ufbx::evaluate_baked_vec3(keys, secs).x / 100.0)
            };
            let weights: Vec<_> = times
                .iter()
                .flat_map(|&secs| morph_channels(mesh).map(move |it| [weight(it, secs) as f32]))
                .collect();
            if !weights.is_empty() {
                let values = gltf.floats(&weights);
                self.add_channel(gltf, (node, "weights"), &times, values);
            }
        }
    }
}
