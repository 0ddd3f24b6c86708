//! A short code for one state of a scene, by which a hand-off can be matched with the page that was approved.

use std::collections::BTreeSet;
use std::io::BufRead;
use std::path::Path;

use crc32fast::Hasher;

use crate::base::files;

use crate::project::LinkedFile;
use crate::scene::{Scene, Value};

/// It follows every value and the contents of the linked files, but not comments or where the files lie.
pub fn fingerprint(scene: &Scene) -> String {
    let mut hasher = Hasher::new();
    // An entry of a list has its place in its keys, and counts even if it has only defaults.
    for changed in scene
        .placed_values()
        .iter()
        .filter(|it| it.value != it.default || it.key.contains(char::is_numeric))
    {
        hasher.update(format!("{}={}\n", changed.key, written(&changed.value)).as_bytes());
    }
    let linked = LinkedFile::paths_with_parts(&LinkedFile::all(scene));
    let checksums: BTreeSet<_> = linked.iter().map(|path| checksum_of(path)).collect();
    checksums.iter().for_each(|checksum| hasher.update(&checksum.to_le_bytes()));
    let code = hasher.finalize();
    format!("{:04X}-{:04X}", code >> 16, code & 0xffff)
}

fn written(value: &Value) -> String {
    match value {
        Value::Path(path) => files::name_of(path),
        Value::List(items) => items.iter().map(|item| written(item) + ",").collect(),
        other => format!("{other:?}"),
    }
}

/// What cannot be read counts as empty, and the verdict says what is wrong with it.
fn checksum_of(path: &Path) -> u32 {
    let mut hasher = Hasher::new();
    if let Ok(mut file) = files::open(path) {
        while let Ok(bytes @ [_, ..]) = file.fill_buf() {
            let length = bytes.len();
            hasher.update(bytes);
            file.consume(length);
        }
    }
    hasher.finalize()
}
