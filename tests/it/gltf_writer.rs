//! Writes glTF files, for figures and levels that are made in code.

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::Vec3;
use serde_json::{Value, json};

// glTF's codes for the types of an accessor's components.
pub const U8: u64 = 5121;
pub const I16: u64 = 5122;
pub const U16: u64 = 5123;
pub const U32: u64 = 5125;
pub const F32: u64 = 5126;

/// A glTF file, as its JSON and its one buffer.
#[derive(Clone)]
pub struct GltfParts {
    pub json: Value,
    pub buffer: Vec<u8>,
}

impl Default for GltfParts {
    fn default() -> Self {
        Self {
            json: json!({ "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }] }),
            buffer: Vec::new(),
        }
    }
}

impl GltfParts {
    /// Adds to one of the file's lists, and returns the index there.
    pub fn add(&mut self, list: &str, item: Value) -> usize {
        let list = self.json.as_object_mut().unwrap().entry(list).or_insert(json!([]));
        let list = list.as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    pub fn add_view(&mut self, bytes: &[u8]) -> usize {
        let view =
            json!({ "buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len() });
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.json["buffers"] = json!([{ "byteLength": self.buffer.len() }]);
        self.add("bufferViews", view)
    }

    pub fn add_accessor<T: bytemuck::Pod>(
        &mut self,
        items: &[T],
        kind: &str,
        component: u64,
    ) -> usize {
        let view = self.add_view(bytemuck::cast_slice(items));
        self.add("accessors", json!({ "bufferView": view, "componentType": component, "count": items.len(), "type": kind }))
    }

    /// For whole numbers that stand for shares of their largest value.
    pub fn add_normalised<T: bytemuck::Pod>(
        &mut self,
        items: &[T],
        kind: &str,
        component: u64,
    ) -> usize {
        let accessor = self.add_accessor(items, kind, component);
        self.json["accessors"][accessor]["normalized"] = true.into();
        accessor
    }

    pub fn add_positions(&mut self, positions: &[Vec3]) -> usize {
        let accessor = self.add_accessor(positions, "VEC3", F32);
        self.json["accessors"][accessor]["min"] =
            json!(positions.iter().copied().fold(Vec3::MAX, Vec3::min).to_array());
        self.json["accessors"][accessor]["max"] =
            json!(positions.iter().copied().fold(Vec3::MIN, Vec3::max).to_array());
        accessor
    }

    /// Returns the texture's index.
    pub fn add_texture(&mut self, picture: &image::RgbaImage) -> usize {
        let mut png = std::io::Cursor::new(Vec::new());
        picture.write_to(&mut png, image::ImageFormat::Png).unwrap();
        let view = self.add_view(png.get_ref());
        let source = self.add("images", json!({ "bufferView": view, "mimeType": "image/png" }));
        self.add("textures", json!({ "source": source }))
    }

    /// Adds a channel to the last animation. `values` has all the numbers of all its keys.
    pub fn add_track(
        &mut self,
        (node, path): (usize, &str),
        interpolation: &str,
        times: &[f32],
        values: &[f32],
    ) {
        let input = self.add_accessor(times, "SCALAR", F32);
        self.json["accessors"][input]["min"] = json!([times[0]]);
        self.json["accessors"][input]["max"] = json!([times[times.len() - 1]]);
        let output = match path {
            "rotation" => self.add_accessor(values.as_chunks::<4>().0, "VEC4", F32),
            "weights" => self.add_accessor(values, "SCALAR", F32),
            _ => self.add_accessor(values.as_chunks::<3>().0, "VEC3", F32),
        };
        let animation = self.json["animations"].as_array_mut().unwrap().last_mut().unwrap();
        let samplers = animation["samplers"].as_array_mut().unwrap();
        samplers.push(json!({ "input": input, "output": output, "interpolation": interpolation }));
        let channel =
            json!({ "sampler": samplers.len() - 1, "target": { "node": node, "path": path } });
        animation["channels"].as_array_mut().unwrap().push(channel);
    }

    pub fn add_clip(&mut self, name: &str) {
        self.add("animations", json!({ "name": name, "samplers": [], "channels": [] }));
    }

    pub fn to_glb(&self) -> Vec<u8> {
        const VERSION: usize = 2;
        const HEADER_BYTES: usize = 12;
        let word = |number: usize| (number as u32).to_le_bytes();
        let chunk = |kind: &[u8], bytes: &[u8]| [&word(bytes.len()), kind, bytes].concat();
        let mut json = self.json.to_string().into_bytes();
        json.resize(json.len().next_multiple_of(4), b' ');
        let chunks = [chunk(b"JSON", &json), chunk(b"BIN\0", &self.buffer)].concat();
        let header = [*b"glTF", word(VERSION), word(HEADER_BYTES + chunks.len())];
        [header.as_flattened(), &chunks].concat()
    }

    pub fn to_text(&self) -> String {
        let mut json = self.json.clone();
        json["buffers"][0]["uri"] = format!(
            "data:application/octet-stream;base64,{}",
            BASE64_STANDARD.encode(&self.buffer)
        )
        .into();
        format!("{json}\n")
    }
}
