//! `curtaincall popups`.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use serde::Serialize;

use super::input::{SceneArgs, check_rules};
use super::output::{print, tidy};
use crate::base::problem::Result;
use crate::base::user_text::printable;
use crate::popup::{Combat, Look, Playback, Style};
use crate::project::{FileNeeds, Preview};

#[derive(clap::Args)]
pub struct PopupsArgs {
    #[command(flatten)]
    pub scene: SceneArgs,
    /// A hit log [default: the scene's own hits]
    #[arg(long, value_name = "FILE")]
    hits: Option<PathBuf>,
    /// Print JSON for scripts
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct PrintedPopup<'a> {
    time: f64,
    /// The packed f32, widened so that every digit it has is printed.
    value: f64,
    style: u8,
    text: String,
    culled: bool,
    color: &'a str,
    size: f64,
    rules: &'a [String],
    /// What else the log says about the popup's first hit.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    columns: BTreeMap<&'a str, &'a str>,
}

impl PopupsArgs {
    pub fn run(&self) -> Result<()> {
        let project = self.scene.load(FileNeeds::Pictures, self.hits.as_deref())?;
        check_rules(project.preview().combat())?;
        let write = if self.json { write_json } else { write_table };
        print(|out| write(out, project.preview()))
    }
}

fn for_each_popup(
    preview: &Preview,
    mut write: impl FnMut(PrintedPopup) -> io::Result<()>,
) -> io::Result<()> {
    let settings = &preview.scene.popup;
    let Combat { hits, looks, .. } = preview.combat();
    let describe = |look: &Look| {
        let names = look.rule_indices().map(|index| match &settings.rules[index] {
            rule if rule.name.is_empty() => rule.title(index).english(),
            rule => rule.name.clone(),
        });
        (look.appearance.color.to_string(), names.collect::<Vec<_>>())
    };
    let described: Vec<_> = looks.all.iter().map(describe).collect();
    let mut playback = Playback::new(preview.combat().clone(), None);
    playback.for_each_final(0..hits.count(), |popup, culled| {
        let (color, rules) = &described[usize::from(looks.spelling(popup).look)];
        let cells = hits.log().map(|log| log.other_cells(popup.hit_number as usize).collect());
        write(PrintedPopup {
            time: popup.opened.secs(),
            value: popup.value.into(),
            style: popup.style as u8,
            text: looks.text(popup),
            culled,
            color,
            size: tidy(looks.look(popup).appearance.size),
            rules,
            columns: cells.unwrap_or_default(),
        })
    })
}

/// Writes one popup at a time, because a log may give millions.
fn write_json(out: &mut dyn Write, preview: &Preview) -> io::Result<()> {
    write!(out, "{{\"popups\": [")?;
    let mut separator = "";
    for_each_popup(preview, |popup| {
        write!(out, "{separator}\n  ")?;
        separator = ",";
        Ok(serde_json::to_writer(&mut *out, &popup)?)
    })?;
    writeln!(out, "\n]}}")
}

fn write_table(out: &mut dyn Write, preview: &Preview) -> io::Result<()> {
    writeln!(out, "  Time (s)  Style     Text")?;
    for_each_popup(preview, |PrintedPopup { time, style, text, culled, rules, .. }| {
        let style = Style::ALL[usize::from(style)].key();
        let text = printable(&if rules.is_empty() {
            text
        } else {
            format!("{text}  [{}]", rules.join(", "))
        });
        writeln!(out, "{time:>10.3}  {style:<8}  {text}{}", if culled { "  (culled)" } else { "" })
    })
}
