//! `curtaincall lint`.

use std::process::ExitCode;

use serde_json::json;

use super::input::SceneArgs;
use super::output::{exit_status, print, print_json};
use crate::base::problem::{Problem, Result};

#[derive(clap::Args)]
pub struct LintArgs {
    #[command(flatten)]
    scene: SceneArgs,
    /// Print JSON for scripts
    #[arg(long)]
    json: bool,
}

impl LintArgs {
    pub fn run(&self, leading: SceneArgs) -> Result<ExitCode> {
        let preview = self.scene.after(leading).load_pictures(None)?.preview().clone();
        let problems = preview.roles().lint(&preview.scene);
        if self.json {
            let problems: Vec<_> = problems.iter().map(Problem::to_string).collect();
            print_json(&json!({ "problems": problems }))?;
        } else {
            print(|out| {
                for problem in &problems {
                    writeln!(out, "{problem}")?;
                }
                writeln!(out, "Problems found: {}", problems.len())
            })?;
        }
        Ok(exit_status(problems.is_empty()))
    }
}
