//! The command line, with a file for each command. Results go to standard output and everything else to standard error.

mod cameras;
mod check;
mod curve;
mod export;
mod input;
mod log_advice;
mod output;
mod popups;
mod progress_log;
mod render;
mod results;
mod soak;
mod solve;
mod table;
mod timeline;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use input::{ReportArgs, SceneArgs};

use crate::base::language::Language;
use crate::base::output::interrupt;
use crate::base::problem::{Problem, Result};

/// Previews the end of a co-op dungeon run: the fight, its damage numbers and the group photo.
///
/// With no command, opens the window.
#[derive(Parser)]
#[command(name = "curtaincall", version)]
#[command(
    after_help = "Exit status: 0 fine, 1 a check found something, 2 bad input or no usable device."
)]
struct Arguments {
    #[command(flatten)]
    scene: SceneArgs,
    /// The window's language from now on [default: as last chosen, or the system's]
    #[arg(long, value_enum)]
    language: Option<Language>,
    #[command(subcommand)]
    command: Option<CliCommand>,
}

#[derive(Subcommand)]
enum CliCommand {
    /// Judge the photo, the popups and the cameras, and exit 1 unless they pass
    Check(check::CheckArgs),
    /// Print the line-up, the photo camera and the flaws of each member
    Solve(ReportArgs),
    /// Draw a picture, or film a clip
    Render(render::RenderArgs),
    /// List the popups that hits give
    Popups(popups::PopupsArgs),
    /// Play the run with no window, and list its events
    Timeline(timeline::TimelineArgs),
    /// Print the match's results: titles, shares and rates
    Results(ReportArgs),
    /// List the tween and every close-up with their flaws, and exit 1 unless the cameras pass
    Cameras(cameras::CamerasArgs),
    /// Play many runs with random faults, and exit 1 if one breaks
    Soak(soak::SoakArgs),
    /// Show a DataTable, or convert it to editor CSV or JSON
    Table(table::TableArgs),
    /// Sample a curve, or bake it to CSV
    Curve(curve::CurveArgs),
    /// List all that is wrong with the cameras, their table and curves, and exit 1 unless they pass
    Lint(ReportArgs),
    /// Write the tuned tables, framing and popups to a folder, for the game's programmer
    Export(export::ExportArgs),
    /// Print a JSON Schema for scene files
    Schema,
}

impl CliCommand {
    fn scene_mut(&mut self) -> Option<&mut SceneArgs> {
        Some(match self {
            Self::Check(args) => &mut args.scene,
            Self::Solve(args) | Self::Results(args) | Self::Lint(args) => &mut args.scene,
            Self::Render(args) => &mut args.scene,
            Self::Popups(args) => &mut args.scene,
            Self::Timeline(args) => &mut args.scene,
            Self::Cameras(args) => &mut args.scene,
            Self::Soak(args) => &mut args.scene,
            Self::Export(args) => &mut args.scene,
            Self::Table(_) | Self::Curve(_) | Self::Schema => return None,
        })
    }
}

/// Runs the `curtaincall` command with this process's arguments.
pub fn run() -> ExitCode {
    const BAD_INPUT: u8 = 2;
    interrupt::defer_while_writing(|| {
        output::report("error", &Problem::new("cancelled"));
        std::process::exit(BAD_INPUT.into())
    });
    dispatch(Arguments::parse()).unwrap_or_else(|problem| {
        output::report("error", &problem);
        ExitCode::from(BAD_INPUT)
    })
}

fn dispatch(arguments: Arguments) -> Result<ExitCode> {
    let Some(mut command) = arguments.command else {
        crate::window::open(arguments.scene.open_to_edit(), arguments.language)?;
        return Ok(ExitCode::SUCCESS);
    };
    if arguments.language.is_some() {
        let advice =
            "is only for the window; for a picture or a page, put it after the command's name";
        output::warn(&Problem::new(advice).in_field("--language"));
    }
    if let Some(scene) = command.scene_mut() {
        scene.add_leading(arguments.scene)?;
    }
    match command {
        // These check something, and their exit status says whether it has passed.
        CliCommand::Check(args) => return args.run(),
        CliCommand::Cameras(args) => return args.run(),
        CliCommand::Lint(args) => return cameras::lint(&args.scene, args.json),
        CliCommand::Soak(args) => return args.run(),

        CliCommand::Solve(args) => solve::run(&args.scene, args.json)?,
        CliCommand::Render(args) => args.run()?,
        CliCommand::Popups(args) => args.run()?,
        CliCommand::Timeline(args) => args.run()?,
        CliCommand::Results(args) => results::run(&args.scene, args.json)?,
        CliCommand::Table(args) => args.run()?,
        CliCommand::Curve(args) => args.run()?,
        CliCommand::Export(args) => args.run()?,
        CliCommand::Schema => output::print_json(&crate::scene::schema())?,
    }
    Ok(ExitCode::SUCCESS)
}
