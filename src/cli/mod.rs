//! The command line. Results go to standard output and everything else to standard error.

mod input;
mod output;
mod popups;
mod readability;
mod render;
mod settlement;
mod solve;
mod sweep;
mod timeline;
mod unreal;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use input::SceneArgs;

use crate::base::language::Language;
use crate::base::problem::Result;
use crate::project::FileNeeds;

/// Previews the end of a co-op dungeon run: the fight, its damage numbers and the group photo.
///
/// With no command, opens the window.
#[derive(Parser)]
#[command(name = "curtaincall", version)]
#[command(
    after_help = "Exit status: 0 fine, 1 a check found something, 2 bad input or no usable device."
)]
struct Arguments {
    /// The scene to open in the window [default: the built-in demo]
    scene: Option<std::path::PathBuf>,
    /// Override a scene key, as in --set camera.fov=50 (may be repeated)
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// The window's language from now on [default: as last chosen, or the system's]
    #[arg(long, value_enum)]
    language: Option<Language>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Print the line-up, the photo camera and a verdict on each member
    Solve(solve::Solve),
    /// Draw a picture, or film a clip
    Render(render::Render),
    /// Check every party on every screen, and exit 1 if any is cropped
    Sweep(sweep::Sweep),
    /// List the popups that hits give, seen from the photo camera
    Popups(popups::Popups),
    /// Play the run with no window, and list its events
    Timeline(timeline::Timeline),
    /// Print the match's results: titles, shares and rates
    Results(settlement::ShowResults),
    /// Check the tween and every member's close-up on every screen, and exit 1 on a flaw
    Cameras(settlement::CheckCameras),
    /// Play many runs with random faults, and exit 1 if one breaks
    Soak(timeline::Soak),
    /// Check the popups' contrast, size and colours, and exit 1 on a failure
    Readability(readability::Readability),
    /// Show a DataTable, or convert it to editor CSV or JSON
    Table(unreal::ShowTable),
    /// Sample a curve, or bake it to CSV
    Curve(unreal::SampleCurve),
    /// Check a scene's camera table and curves, and exit 1 on a problem
    Lint(unreal::Lint),
    /// Write the tuned tables, framing and popups to a folder, for the game's programmer
    Export(unreal::Export),
    /// Print a JSON Schema for scene files
    Schema,
}

/// Runs the `curtaincall` command with this process's arguments.
pub fn run() -> ExitCode {
    dispatch(Arguments::parse()).unwrap_or_else(|problem| {
        output::report("error", &problem);
        ExitCode::from(2)
    })
}

fn dispatch(arguments: Arguments) -> Result<ExitCode> {
    let early = SceneArgs { scene: arguments.scene, set: arguments.set };
    match arguments.command {
        None => crate::window::open(early.open(FileNeeds::Everything), arguments.language)
            .map(|()| ExitCode::SUCCESS),
        Some(Command::Schema) => {
            output::print_json(&crate::scene::schema()).map(|()| ExitCode::SUCCESS)
        }
        Some(Command::Solve(command)) => command.run(early),
        Some(Command::Render(command)) => command.run(early),
        Some(Command::Sweep(command)) => command.run(early),
        Some(Command::Readability(command)) => command.run(early),
        Some(Command::Timeline(command)) => command.run(early),
        Some(Command::Results(command)) => command.run(early),
        Some(Command::Cameras(command)) => command.run(early),
        Some(Command::Soak(command)) => command.run(early),
        Some(Command::Table(command)) => command.run(),
        Some(Command::Curve(command)) => command.run(),
        Some(Command::Lint(command)) => command.run(early),
        Some(Command::Export(command)) => command.run(early),
        Some(Command::Popups(command)) => command.run(early),
    }
}
