//! Makes Cargo embed this folder again whenever a file in it changes.

fn main() {
    for folder in ["include", "sample", "shaders", "src", "typescript", "unreal"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
