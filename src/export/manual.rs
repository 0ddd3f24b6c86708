//! The manual, which is built in, as web pages that need no network.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use maud::{DOCTYPE, PreEscaped, html};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::base::output::{OutputBatch, OutputFile};
use crate::base::problem::Result;

static DOCS: Dir = include_dir!("$CARGO_MANIFEST_DIR/docs");
macro_rules! with_contents {
    ($($path:literal),*) => { &[$(($path, include_str!(concat!("../../", $path)))),*] };
}
/// What the pages link to outside their folder.
const LINKED_FILES: &[(&str, &str)] = with_contents![
    "LICENSE-MIT",
    "LICENSE-APACHE",
    "assets/demo.toml",
    "assets/scene.schema.json",
    "assets/examples/group-photo.toml",
    "assets/handoff/README.txt"
];
const OTHER_PAGES: &[(&str, &str)] = with_contents![
    "README.md",
    "CHANGELOG.md",
    "runtime/README.md",
    "runtime/PHOTO.md",
    "runtime/sample/README.md",
    "runtime/unreal/README.md"
];
const STYLE: &str = "body { font: 16px/1.55 system-ui, sans-serif; max-width: 56rem; margin: 1rem auto; padding: 0 1rem }
img { max-width: 100% } table { border-collapse: collapse } td, th { border: 1px solid #ccc; padding: 4px 10px }
pre, code { background: #f2f2f2 } pre { padding: 10px; overflow-x: auto }";

/// Writes every page and picture into `folder`, and returns the page to start from.
pub fn write(folder: &Path) -> Result<PathBuf> {
    let docs = folder.join("docs");
    let mut batch = OutputBatch::default();
    let mut save = |path: &Path, bytes: &[u8]| {
        batch.create_folder(path.parent().unwrap_or(folder))?;
        batch.add(&OutputFile::unprotected(path)?, bytes)
    };
    for file in DOCS.files() {
        let page = page(&String::from_utf8_lossy(file.contents()), "../README.html");
        save(&docs.join(file.path()).with_extension("html"), page.as_bytes())?;
    }
    for picture in DOCS.dirs().flat_map(Dir::files) {
        save(&docs.join(picture.path()), picture.contents())?;
    }
    for (name, markdown) in OTHER_PAGES {
        let first_page = "../".repeat(name.matches('/').count()) + "README.html";
        save(&folder.join(name).with_extension("html"), page(markdown, &first_page).as_bytes())?;
    }
    for (name, contents) in LINKED_FILES {
        save(&folder.join(name), contents.as_bytes())?;
    }
    batch.commit()?;
    Ok(folder.join("README.html"))
}

fn page(markdown: &str, first_page: &str) -> String {
    let mut events: Vec<_> = Parser::new_ext(markdown, Options::ENABLE_TABLES).collect();
    for index in 0..events.len() {
        let (event, rest) = events[index..].split_first_mut().expect("the index is in range");
        match event {
            Event::Start(Tag::Heading { id, .. }) => *id = Some(anchor_of(rest).into()),
            Event::Start(Tag::Link { dest_url, .. }) if !dest_url.contains("://") => {
                *dest_url = dest_url.replace(".md", ".html").into()
            }
            _ => {}
        }
    }
    let mut body = String::new();
    pulldown_cmark::html::push_html(&mut body, events.into_iter());
    let page = html! {
        (DOCTYPE)
        meta charset="utf-8";
        title { (markdown.lines().next().unwrap_or_default().trim_start_matches("# ")) }
        style { (PreEscaped(STYLE)) }
        nav { a href={ (first_page) "#manual" } { "All pages" } }
        (PreEscaped(body))
    };
    page.into_string()
}

/// The name that GitHub gives the heading whose text these events begin with, which the pages link to.
fn anchor_of(events: &[Event]) -> String {
    let heading =
        events.iter().take_while(|event| !matches!(event, Event::End(TagEnd::Heading(_))));
    let text: String = heading
        .filter_map(|event| match event {
            Event::Text(text) | Event::Code(text) => Some(&**text),
            _ => None,
        })
        .collect();
    text.to_lowercase()
        .replace(' ', "-")
        .replace(|character: char| !character.is_alphanumeric() && !"-_".contains(character), "")
}
