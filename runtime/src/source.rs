//! This crate's own files, for a hand-off.

use include_dir::{Dir, DirEntry, include_dir};

static FOLDERS: [(&str, Dir); 6] = [
    ("include", include_dir!("$CARGO_MANIFEST_DIR/include")),
    ("sample", include_dir!("$CARGO_MANIFEST_DIR/sample")),
    ("shaders", include_dir!("$CARGO_MANIFEST_DIR/shaders")),
    ("src", include_dir!("$CARGO_MANIFEST_DIR/src")),
    ("typescript", include_dir!("$CARGO_MANIFEST_DIR/typescript")),
    ("unreal", include_dir!("$CARGO_MANIFEST_DIR/unreal")),
];

/// Each file's path, with `/` between its parts, and its contents.
pub fn files() -> Vec<(String, &'static [u8])> {
    let mut files: Vec<(String, &[u8])> = vec![
        ("README.md".into(), include_bytes!("../README.md")),
        ("PHOTO.md".into(), include_bytes!("../PHOTO.md")),
        ("Cargo.toml".into(), include_bytes!("../Cargo.toml")),
        ("build.rs".into(), include_bytes!("../build.rs")),
    ];
    for (name, folder) in &FOLDERS {
        let mut entries: Vec<_> = folder.entries().iter().collect();
        while let Some(entry) = entries.pop() {
            match entry {
                DirEntry::Dir(inner) => entries.extend(inner.entries()),
                DirEntry::File(file) => {
                    let path = file.path().to_string_lossy().replace('\\', "/");
                    files.push((format!("{name}/{path}"), file.contents()));
                }
            }
        }
    }
    files.sort();
    files
}
