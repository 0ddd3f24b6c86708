//! The interface's own invariants, checked on the source.

use std::collections::BTreeSet;

use proc_macro2::{TokenStream, TokenTree};

use crate::architecture::sources;

fn mentions(code: TokenStream, name: &str) -> bool {
    code.into_iter().any(|token| match token {
        TokenTree::Ident(identifier) => identifier == name,
        TokenTree::Group(group) => mentions(group.stream(), name),
        TokenTree::Punct(_) | TokenTree::Literal(_) => false,
    })
}

fn files_that_name(name: &str) -> Vec<String> {
    let naming = sources().into_iter().filter(|(_, code)| mentions(code.clone(), name));
    let mut files: Vec<_> = naming.map(|(file, _)| file).collect();
    files.sort();
    files
}

#[test]
fn no_panel_can_reach_the_app() {
    let mut files = files_that_name("App");
    files.retain(|file| !file.starts_with("ui/app/"));
    assert_eq!(files, ["ui/mod.rs", "window/mod.rs", "window/open_window.rs"]);
}

#[test]
fn no_panel_can_reach_the_other_panels() {
    assert_eq!(files_that_name("Panels"), ["ui/app/mod.rs", "ui/app/pass.rs", "ui/panels.rs"]);
}

/// What a widget keeps there is its own scratch state, which nothing else reads. A message goes in
/// the outbox, and a panel's state in the panel.
#[test]
fn only_the_language_and_scratch_state_are_in_eguis_memory() {
    let ways_in = ["data_mut", "get_temp", "insert_temp", "get_persisted", "insert_persisted"];
    let users: BTreeSet<_> = ways_in.into_iter().flat_map(files_that_name).collect();
    let expected = [
        "ui/language.rs",
        "ui/widgets/color_picker.rs",
        "ui/widgets/curve_editor.rs",
        "ui/widgets/editors/written.rs",
    ];
    assert_eq!(Vec::from_iter(users), expected);
}

#[test]
fn no_widget_can_reach_a_panels_context() {
    let mut files = files_that_name("PanelContext");
    files.retain(|file| file.starts_with("ui/widgets/"));
    assert!(files.is_empty(), "{files:?}");
}

#[test]
fn no_view_can_reach_the_other_views() {
    assert_eq!(files_that_name("FreeView"), ["ui/viewport/free_view.rs", "ui/viewport/mod.rs"]);
    let mut files = files_that_name("Viewport");
    files.retain(|file| file.starts_with("ui/viewport/"));
    assert_eq!(files, ["ui/viewport/mod.rs"]);
}
