//! The architecture's invariants, checked on the source.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use crate::support::in_project;

/// Each folder of `src`, with the folders that it may use. It can only name those listed before
/// it, so there is no circle.
const LAYERS: &[(&str, &str)] = &[
    ("base", ""),
    ("formats", "base"),
    ("scene", "base formats"),
    ("world", "base formats scene"),
    ("lettering", "base formats scene"),
    ("popup", "base formats scene world lettering"),
    ("sim", "base formats scene world popup"),
    ("analysis", "base formats scene world lettering popup sim"),
    ("wording", "base scene world popup sim analysis"),
    ("project", "base formats scene world lettering popup sim analysis"),
    ("frame", "base formats scene world lettering popup sim analysis wording project"),
    ("render", "base formats scene world lettering popup analysis project frame"),
    ("checks", "base formats scene world popup sim analysis wording project frame render"),
    (
        "export",
        "base formats scene world lettering popup sim analysis wording project frame render checks",
    ),
    (
        "ui",
        "base formats scene world lettering popup sim analysis wording project frame render checks export",
    ),
    ("window", "base scene project frame render ui"),
    (
        "cli",
        "base formats scene world popup sim analysis wording project frame render checks export window",
    ),
    ("api", "base formats scene world popup analysis project checks"),
];

/// Paths outside this crate, each with the only folders or files that may use it.
const CONFINED: &[(&str, &str)] = &[
    ("wgpu", "render window"),
    ("glyphon", "render"),
    ("cosmic_text", "lettering formats/font.rs"),
    ("egui", "ui window"),
    ("egui_plot", "ui"),
    ("egui_extras", "ui"),
    ("winit", "window"),
    ("clap", "cli base/language"),
    // A result must not depend on the clock.
    ("std::time", "ui window cli base/watch.rs render/live.rs"),
];

pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

/// Each file's path within `src`, and its code without the comments.
pub fn sources() -> Vec<(String, TokenStream)> {
    let root = in_project("src");
    let read = |path: PathBuf| {
        let name = path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
        (name, std::fs::read_to_string(&path).unwrap().parse().unwrap())
    };
    files_in(&root).into_iter().map(read).collect()
}

/// Every path in some code, with `a::{b, c}` spelt out as `a::b` and `a::c`.
fn paths_in(code: TokenStream, prefix: &str) -> Vec<String> {
    let mut paths = Vec::new();
    let mut path = String::new();
    for token in code {
        let is_open = path.ends_with("::");
        match token {
            TokenTree::Punct(punct) if punct.as_char() == ':' => path.push(':'),
            TokenTree::Ident(name) if is_open => path += &name.to_string(),
            TokenTree::Group(list) if is_open && list.delimiter() == Delimiter::Brace => {
                paths.extend(paths_in(list.stream(), &std::mem::take(&mut path)));
            }
            other => {
                paths.push(std::mem::take(&mut path));
                match other {
                    TokenTree::Ident(name) => path = format!("{prefix}{name}"),
                    TokenTree::Group(inner) => paths.extend(paths_in(inner.stream(), "")),
                    _ => {}
                }
            }
        }
    }
    paths.push(path);
    paths.retain(|path| path.contains("::"));
    paths
}

/// The folder of `src` that a path in `file` leads into, if it starts from the crate's root or
/// climbs up to it.
fn folder_used(file: &str, path: &str) -> Option<String> {
    let depth = file.trim_end_matches("/mod.rs").split('/').count();
    let from_root = path.strip_prefix("crate::").or(path.strip_prefix(&"super::".repeat(depth)))?;
    from_root.split(':').next().map(String::from)
}

/// The paths in one file that the two lists do not allow.
fn forbidden_paths(file: &str, code: TokenStream) -> Vec<String> {
    let folder = file.split('/').next().unwrap();
    let (_, allowed) = LAYERS.iter().find(|(name, _)| *name == folder).expect(file);
    let is_forbidden = |path: &String| match folder_used(file, path) {
        Some(used) => used != folder && !allowed.split(' ').any(|name| name == used),
        None => CONFINED.iter().any(|(outside, users)| {
            path.starts_with(&format!("{outside}::"))
                && !users.split(' ').any(|user| file.starts_with(user))
        }),
    };
    paths_in(code, "").into_iter().filter(is_forbidden).collect()
}

#[test]
fn the_layers_have_no_circle() {
    for (place, (folder, allowed)) in LAYERS.iter().enumerate() {
        for used in allowed.split_whitespace() {
            assert!(LAYERS[..place].iter().any(|(name, _)| *name == used), "{folder} uses {used}");
        }
    }
}

#[test]
fn each_folder_uses_only_what_it_is_allowed() {
    let mut forbidden = BTreeMap::new();
    for (file, code) in sources() {
        if file != "lib.rs" && file != "main.rs" {
            forbidden.insert(file.clone(), forbidden_paths(&file, code));
        }
    }
    forbidden.retain(|_, paths| !paths.is_empty());
    assert!(forbidden.is_empty(), "{forbidden:#?}");
}

#[test]
fn only_the_one_writer_replaces_a_file() {
    /// The encoder writes a draft that the writer has handed it, and the log grows line by line.
    const WRITERS: [&str; 3] = ["base/output/", "export/clip/gif_encoder.rs", "base/log_file.rs"];
    for (file, code) in sources() {
        let writes = |path: &String| {
            ["fs::write", "fs::rename", "fs::copy", "File::create"]
                .iter()
                .any(|it| path.ends_with(it))
        };
        let may_write = WRITERS.iter().any(|writer| file.starts_with(writer));
        assert!(may_write || !paths_in(code, "").iter().any(writes), "{file}");
    }
}

#[test]
fn the_layer_check_sees_a_use_however_it_is_written() {
    for (code, is_forbidden) in [
        ("use crate::ui::App;", true),
        ("use crate::{base::time, sim::{RunSetup}};", true),
        ("use super::super::render::Gpu;", true),
        ("fn f() { dbg!(crate::popup::random(1)); }", true),
        ("use std::{fmt, time::Instant};", true),
        ("fn f(ui: egui::Ui) {}", true),
        ("use crate::{base::time, scene::Scene}; // crate::ui::App", false),
    ] {
        let found = forbidden_paths("world/body.rs", code.parse().unwrap());
        assert_eq!(!found.is_empty(), is_forbidden, "{code}");
    }
}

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

#[test]
fn the_client_knows_the_server_only_by_its_messages() {
    let folders = ["src/sim/client", "src/frame"].map(in_project);
    for path in folders.iter().flat_map(|folder| files_in(folder)) {
        let text = std::fs::read_to_string(&path).unwrap();
        for use_of_the_server in ["server::", ".server"] {
            assert!(!text.contains(use_of_the_server), "{}", path.display());
        }
    }
}

/// The names of the structs, enums and traits that some code declares, also inside macros.
fn declared_types(code: TokenStream) -> Vec<String> {
    let mut names = Vec::new();
    let mut follows_keyword = false;
    for token in code {
        let word = token.to_string();
        match token {
            TokenTree::Group(inner) => names.extend(declared_types(inner.stream())),
            TokenTree::Ident(_) if follows_keyword => names.push(word.clone()),
            _ => {}
        }
        follows_keyword = ["struct", "enum", "trait"].contains(&word.as_str());
    }
    names
}

#[test]
fn no_two_types_share_a_name() {
    let mut files_by_name: BTreeMap<String, Vec<String>> = BTreeMap::new();
    // The library's released names are fixed, and are only ever written as `curtaincall::Name`.
    for (file, code) in sources().into_iter().filter(|(file, _)| !file.starts_with("api/")) {
        for name in declared_types(code) {
            files_by_name.entry(name).or_default().push(file.clone());
        }
    }
    assert_eq!(files_by_name["Project"], ["project/mod.rs"]);
    files_by_name.retain(|_, files| files.len() > 1);
    assert!(files_by_name.is_empty(), "{files_by_name:#?}");
}

#[test]
fn re_exports_list_their_names_so_that_a_search_finds_them() {
    // `lib.rs` opens whole folders to the tests.
    for (file, code) in sources().into_iter().filter(|(file, _)| file != "lib.rs") {
        for statement in code.to_string().split(';') {
            let is_glob_re_export = statement.contains("pub use") && statement.contains(":: *");
            assert!(!is_glob_re_export, "{file}: {statement}");
        }
    }
}

#[test]
fn every_key_that_a_form_names_is_declared() {
    let code_in = |folder: &str| -> String {
        let files = sources().into_iter().filter(|(file, _)| file.starts_with(folder));
        files.map(|(_, code)| code.to_string()).collect()
    };
    let (declarations, forms) = (code_in("scene/"), code_in("ui/"));
    let calls = [". rows (", ". curves (", ". row_or (", ". row_up_to (", "list_row ("];
    let mut count = 0;
    for arguments in calls.iter().flat_map(|call| forms.split(call).skip(1)) {
        let keys = arguments.split([')', '(', ']']).next().unwrap();
        for key in keys.split('"').skip(1).step_by(2) {
            assert!(declarations.contains(&format!("] {key} : ")), "{key}");
            count += 1;
        }
    }
    assert!(count > 100, "{count}");
}
