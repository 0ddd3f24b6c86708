//! The architecture's invariants.

use crate::support::in_project;

#[test]
fn there_is_one_copy_of_each_graphics_crate() {
    let lock = std::fs::read_to_string(in_project("Cargo.lock")).unwrap();
    for name in ["wgpu", "naga", "egui", "winit"] {
        assert_eq!(
            lock.lines().filter(|line| *line == format!("name = \"{name}\"")).count(),
            1,
            "{name}"
        );
    }
}

pub fn sources(folder: &std::path::Path) -> Vec<std::path::PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

#[test]
fn each_layer_keeps_out_of_the_ones_above() {
    let plain = &["wgpu::", "winit::", "egui::", "std::time", "crate::render", "crate::ui"][..];
    let layers =
        ["scene", "stage", "popup", "frame", "framing", "import", "unreal", "tables", "run"]
            .map(|layer| (layer, plain));
    let others =
        [("render", &["egui::", "winit::", "crate::preview"][..]), ("ui", &["wgpu::", "winit::"])];
    for (layer, forbidden) in layers.into_iter().chain(others) {
        for path in sources(&in_project("src").join(layer)) {
            let text = std::fs::read_to_string(&path).unwrap();
            assert_eq!(
                forbidden.iter().find(|word| text.contains(**word)),
                None,
                "{}",
                path.display()
            );
        }
    }
}

#[test]
fn the_client_knows_the_server_only_by_its_messages() {
    for path in
        sources(&in_project("src/run/client")).into_iter().chain(sources(&in_project("src/frame")))
    {
        let text = std::fs::read_to_string(&path).unwrap();
        assert!(!text.contains("server::") && !text.contains(".server"), "{}", path.display());
    }
}
