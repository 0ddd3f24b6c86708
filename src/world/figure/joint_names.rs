//! The words of a joint's name, as different programs spell them.

use crate::formats::gltf::Hierarchy;

pub const LEFT: &[&str] = &["l", "left", "左"];
pub const RIGHT: &[&str] = &["r", "right", "右"];
pub const HEAD: &[&str] = &["head", "头", "頭"];
/// Exporters put these after a joint's real name.
pub const SUFFIXES: &[&str] = &["x", "m", "c", "jnt", "joint", "bone", "armature"];

/// Those of what its file says that it is, or else of its name.
pub fn words_of_node(hierarchy: &Hierarchy, node: usize) -> Vec<String> {
    let node = &hierarchy.nodes[node];
    words_of(node.body_part.as_ref().unwrap_or(&node.name))
}

/// In lower case. `mixamorig:LeftToeBase`, `Bip001 L Toe0` and `左足` each have their side as one.
fn words_of(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut previous = ' ';
    for letter in name.chars() {
        let is_side = ['左', '右'].contains(&previous);
        if is_side || (letter.is_uppercase() && previous.is_lowercase()) {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase());
        previous = letter;
    }
    let words = spaced.split(|it: char| !it.is_alphabetic()).filter(|it| !it.is_empty());
    words.map(String::from).collect()
}

/// Without the prefix that tells one character's joints from another's, as in `mixamorig1:Hips`.
pub fn without_prefix(name: &str) -> String {
    name.rsplit([':', '|']).next().unwrap_or(name).to_lowercase()
}

/// Rigify has each part of the body twice: one joint that others hang from, and one that moves the skin.
pub fn without_layer(name: &str) -> &str {
    ["DEF-", "ORG-"].iter().find_map(|layer| name.strip_prefix(layer)).unwrap_or(name)
}
