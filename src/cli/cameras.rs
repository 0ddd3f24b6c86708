//! `curtaincall cameras`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde_json::{Value, json};

use super::input::{SceneArgs, play_match};
use super::output::{exit_status, print, print_json, tidy};
use crate::analysis::framing::{CheckedMove, FlawedStretch, MoveFlaw, check_every_move};
use crate::base::language::ToText;
use crate::base::problem::Result;
use crate::export::close_up;
use crate::wording::name_of_move;

#[derive(clap::Args)]
pub struct CamerasArgs {
    #[command(flatten)]
    scene: SceneArgs,
    /// Write the close-up of --role to this CSV file, in place of checking
    #[arg(short, long, value_name = "FILE", requires = "role")]
    output: Option<PathBuf>,
    /// The role whose close-up is written
    #[arg(long, value_name = "ID", requires = "output", allow_negative_numbers = true)]
    role: Option<i64>,
    /// Print JSON for scripts
    #[arg(long)]
    json: bool,
}

impl CamerasArgs {
    pub fn run(&self, leading: SceneArgs) -> Result<ExitCode> {
        let scene = self.scene.after(leading);
        if let (Some(path), Some(role_id)) = (&self.output, self.role) {
            write_close_up(&scene, role_id, path)?;
            return Ok(ExitCode::SUCCESS);
        }
        let project = scene.load_playable(None)?;
        let setup = project.preview().run_setup();
        let moves = check_every_move(setup, &play_match(setup)?.order());
        if self.json {
            print_json(&json!({ "moves": moves.iter().map(move_json).collect::<Value>() }))?;
        } else {
            print(|out| describe(out, &moves))?;
        }
        Ok(exit_status(moves.iter().all(|checked| checked.flaws.is_empty())))
    }
}

fn write_close_up(scene: &SceneArgs, role_id: i64, path: &Path) -> Result<()> {
    close_up::write(&scene.load_pictures(None)?, role_id, path)
}

fn move_json(CheckedMove { close_up_of, flaws }: &CheckedMove) -> Value {
    json!({
        "move": if close_up_of.is_some() { "close_up" } else { "tween" },
        "uid": close_up_of.as_ref().map(|member| member.uid),
        "flaws": flaws.iter().map(flaw_json).collect::<Value>(),
    })
}

fn flaw_json(stretch: &FlawedStretch) -> Value {
    let (flaw, screen) = match stretch.flaw {
        MoveFlaw::Cropped(screen) => ("cropped", Some(screen.to_string())),
        MoveFlaw::InLevel => ("in_level", None),
        MoveFlaw::Hidden => ("hidden", None),
        MoveFlaw::Rolls => ("roll", None),
    };
    let [from, to] = stretch.secs.map(tidy);
    json!({ "flaw": flaw, "screen": screen, "from": from, "to": to, "worst": tidy(stretch.worst) })
}

fn describe(out: &mut dyn Write, moves: &[CheckedMove]) -> io::Result<()> {
    for checked in moves {
        let name = name_of_move(checked).english();
        let flaws = &checked.flaws;
        writeln!(out, "{name}:{}", if flaws.is_empty() { " fine" } else { "" })?;
        for flaw in flaws {
            writeln!(out, "  {}", flaw.to_text().english())?;
        }
    }
    Ok(())
}
