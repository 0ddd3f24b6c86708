//! Builds a glTF file's JSON and its buffer.

use bytemuck::Pod;
use serde_json::{Value, json};

/// glTF's codes for the types of an accessor's numbers.
const WHOLE: u32 = 5125;
const FLOAT: u32 = 5126;

pub struct GltfWriter {
    json: Value,
    buffer: Vec<u8>,
}

impl Default for GltfWriter {
    fn default() -> Self {
        Self { json: json!({ "asset": { "version": "2.0" } }), buffer: Vec::new() }
    }
}

pub fn vector(ufbx::Vec3 { x, y, z }: ufbx::Vec3) -> [f32; 3] {
    [x, y, z].map(|it| it as f32)
}

pub fn quaternion(ufbx::Quat { x, y, z, w }: ufbx::Quat) -> [f32; 4] {
    [x, y, z, w].map(|it| it as f32)
}

impl GltfWriter {
    /// Adds to one of the file's lists, and returns the index there.
    pub fn add(&mut self, list: &str, item: Value) -> usize {
        if self.json[list].is_null() {
            self.json[list] = json!([]);
        }
        let items = self.json[list].as_array_mut().expect("it is a list");
        items.push(item);
        items.len() - 1
    }

    pub fn view<T: Pod>(&mut self, items: &[T]) -> usize {
        let view = json!({ "buffer": 0, "byteOffset": self.buffer.len(), "byteLength": size_of_val(items) });
        self.buffer.extend_from_slice(bytemuck::cast_slice(items));
        self.add("bufferViews", view)
    }

    pub fn floats<const WIDTH: usize>(&mut self, items: &[[f32; WIDTH]]) -> usize {
        self.accessor(items.as_flattened(), WIDTH, FLOAT)
    }

    pub fn whole_numbers<const WIDTH: usize>(&mut self, items: &[[u32; WIDTH]]) -> usize {
        self.accessor(items.as_flattened(), WIDTH, WHOLE)
    }

    /// So many vectors, which are zero but at these places.
    pub fn sparse_vectors(&mut self, count: usize, places: &[u32], vectors: &[[f32; 3]]) -> usize {
        let sparse = (!places.is_empty()).then(|| {
            json!({
                "count": places.len(),
                "indices": { "bufferView": self.view(places), "componentType": WHOLE },
                "values": { "bufferView": self.view(vectors) },
            })
        });
        self.add(
            "accessors",
            json!({ "componentType": FLOAT, "count": count, "type": "VEC3", "sparse": sparse }),
        )
    }

    fn accessor<T: Pod>(&mut self, numbers: &[T], width: usize, component: u32) -> usize {
        let kind = match width {
            1 => "SCALAR".into(),
            16 => "MAT4".into(),
            _ => format!("VEC{width}"),
        };
        let view = self.view(numbers);
        self.add("accessors", json!({ "bufferView": view, "componentType": component, "count": numbers.len() / width, "type": kind }))
    }

    pub fn finish(mut self, extensions: Value) -> (Value, Vec<u8>) {
        self.json["extensions"] = extensions;
        self.add("buffers", json!({ "byteLength": self.buffer.len() }));
        (self.json, self.buffer)
    }
}
