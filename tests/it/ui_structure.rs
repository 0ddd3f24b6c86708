//! The interface's own invariants, checked on the source.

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
    let expected = ["ui/mod.rs", "ui/routing.rs", "window/mod.rs", "window/open_window.rs"];
    assert_eq!(files_that_name("App"), expected);
}

#[test]
fn no_panel_can_reach_the_other_panels() {
    assert_eq!(files_that_name("Panels"), ["ui/mod.rs", "ui/panels.rs"]);
}
