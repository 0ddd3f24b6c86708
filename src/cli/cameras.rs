//! `curtaincall cameras` and `curtaincall lint`, which are two views of the verdict's cameras part.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use serde_json::{Value, json};

use super::input::SceneArgs;
use super::output::{exit_status, print, print_json, tidy, with_progress};
use crate::analysis::framing::{FlawedStretch, MoveFlaw};
use crate::base::problem::Result;
use crate::checks::{CheckedMove, MoveKind, Scope, Verdict};
use crate::export::close_up;
use crate::project::FileNeeds;
use crate::scene::CheckPart;

#[derive(clap::Args)]
pub struct CamerasArgs {
    #[command(flatten)]
    pub scene: SceneArgs,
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
    pub fn run(&self) -> Result<ExitCode> {
        if let (Some(path), Some(role_id)) = (&self.output, self.role) {
            close_up::write(&self.scene.load(FileNeeds::Pictures, None)?, role_id, path)?;
            return Ok(ExitCode::SUCCESS);
        }
        let verdict = judge(&self.scene)?;
        let moves = verdict.reports.cameras.as_ref().map_or(&[][..], |report| &report.moves);
        if self.json {
            let moves: Value = moves.iter().map(move_json).collect();
            print_json(
                &json!({ "passed": verdict.has_passed(), "moves": moves, "problems": verdict.problems() }),
            )?;
        } else {
            print(|out| {
                for checked in moves.iter().filter(|it| it.flaws.is_empty()) {
                    writeln!(out, "{}: fine", checked.name.english())?;
                }
                list_problems(out, &verdict)
            })?;
        }
        Ok(exit_status(verdict.has_passed()))
    }
}

pub fn lint(scene: &SceneArgs, json: bool) -> Result<ExitCode> {
    let verdict = judge(scene)?;
    if json {
        print_json(&json!({ "passed": verdict.has_passed(), "problems": verdict.problems() }))?;
    } else {
        print(|out| list_problems(out, &verdict))?;
    }
    Ok(exit_status(verdict.has_passed()))
}

fn judge(scene: &SceneArgs) -> Result<Verdict> {
    let (_, scope) = scene.load_scope(scene.open_playable(FileNeeds::Run)?, None)?;
    let scope = Scope { parts: vec![CheckPart::Cameras], ..scope };
    with_progress("Playing the cameras", |progress| Verdict::judge(scope, progress))
}

fn list_problems(out: &mut dyn Write, verdict: &Verdict) -> io::Result<()> {
    let problems = verdict.problems();
    problems.iter().try_for_each(|problem| writeln!(out, "{}", problem.english()))?;
    writeln!(out, "Problems found: {}", problems.len())
}

fn move_json(CheckedMove { kind, name, role_id, uid, flaws, .. }: &CheckedMove) -> Value {
    let kind = match kind {
        MoveKind::Tween => "tween",
        MoveKind::TweenEnd => "tween_end",
        MoveKind::CloseUp => "close_up",
    };
    json!({
        "move": kind,
        "name": name,
        "role_id": role_id,
        "uid": uid,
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
