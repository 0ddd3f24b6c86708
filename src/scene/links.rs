//! The links to files that are read in one way, whatever the other settings say.

use std::path::PathBuf;

use super::{Child, Section, Value, join_key};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LinkKind {
    Picture,
    /// A picture whose transparency gives a shape.
    Cutout,
    Font,
    Table,
    CurveFolder,
}

pub struct Link {
    /// As `--set` spells it.
    pub key: String,
    pub path: PathBuf,
    pub kind: LinkKind,
}

/// Those of `section`, whose key is `table`, and of all that is inside it.
pub fn links_in(section: &(impl Section + Clone), table: &str) -> Vec<Link> {
    let mut links = Vec::new();
    // Walking settings by their keys borrows them mutably, although nothing here changes them.
    add_links(&mut section.clone(), table, &mut links);
    links
}

fn add_links(section: &mut dyn Section, table: &str, links: &mut Vec<Link>) {
    for setting in section.settings() {
        if let Some(kind) = setting.link
            && let Value::Path(path) = section.get(setting.key)
        {
            links.push(Link { key: join_key(table, setting.key), path, kind });
        }
    }
    for (name, child) in section.children() {
        let table = join_key(table, name);
        match child {
            Child::Table(mut inner) => add_links(&mut *inner, &table, links),
            Child::List { entries, .. } => {
                for (index, entry) in entries.entries().into_iter().enumerate() {
                    add_links(entry, &join_key(&table, index), links);
                }
            }
        }
    }
}
