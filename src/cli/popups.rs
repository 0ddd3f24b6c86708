//! `curtaincall popups`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use serde::Serialize;

use super::input::SceneArgs;
use super::output::print;
use crate::base::problem::Result;
use crate::base::user_text::printable;
use crate::popup::{Notation, NumberText, Style};
use crate::project::Preview;
use crate::scene::TextStyle;

#[derive(clap::Args)]
pub struct Popups {
    #[command(flatten)]
    scene: SceneArgs,
    /// A hit log [default: the scene's own hits]
    #[arg(long, value_name = "FILE")]
    hits: Option<PathBuf>,
    /// Print JSON for scripts
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Entry {
    time: f64,
    /// The packed f32, widened so that every digit it has is printed.
    value: f64,
    style: u8,
    text: String,
    culled: bool,
}

impl Popups {
    pub fn run(&self, early: SceneArgs) -> Result<ExitCode> {
        let preview = self.scene.after(early).preview(self.hits.as_deref())?;
        print(
            |out| if self.json { write_json(out, &preview) } else { write_table(out, &preview) },
        )?;
        Ok(ExitCode::SUCCESS)
    }
}

fn for_each_entry(
    preview: &Preview,
    mut write: impl FnMut(Entry) -> io::Result<()>,
) -> io::Result<()> {
    let settings = &preview.scene.popup;
    preview.playback().for_each_final(|popup, culled| {
        let TextStyle { prefix, suffix, .. } = popup.style.text(settings);
        write(Entry {
            time: popup.opened.secs(),
            value: popup.value.into(),
            style: popup.style as u8,
            text: format!(
                "{prefix}{}{suffix}",
                NumberText::new(popup.value, Notation::new(settings))
            ),
            culled,
        })
    })
}

fn write_json(out: &mut dyn Write, preview: &Preview) -> io::Result<()> {
    write!(out, "{{\"popups\": [")?;
    let mut separator = "";
    for_each_entry(preview, |entry| {
        write!(out, "{}\n  ", std::mem::replace(&mut separator, ","))?;
        Ok(serde_json::to_writer(&mut *out, &entry)?)
    })?;
    writeln!(out, "\n]}}")
}

fn write_table(out: &mut dyn Write, preview: &Preview) -> io::Result<()> {
    writeln!(out, "  Time (s)  Style     Text")?;
    for_each_entry(preview, |Entry { time, style, text, culled, .. }| {
        let (style, text) = (Style::ALL[usize::from(style)].key(), printable(&text));
        writeln!(out, "{time:>10.3}  {style:<8}  {text}{}", if culled { "  (culled)" } else { "" })
    })
}
