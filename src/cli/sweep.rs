//! `curtaincall sweep`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use serde_json::{Map, Value, json};

use super::input::{SceneArgs, load_assets};
use super::output::{print, print_json, tidy, warn, with_progress};
use crate::assets::Link;
use crate::files;
use crate::framing::{
    Heights, Locks, Study, Suggestion, Sweep as Outcome, Tally, grouped, is_cropped, suggest,
};
use crate::problem::{Problem, Result};
use crate::render::{Gpu, Renderer};
use crate::report::{self, Swept, describe_reach};
use crate::scene::Screen;

/// How many of the worst parties are printed. Files get `--worst` of them.
const LISTED: usize = 10;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Lock {
    Distance,
    Fov,
    #[value(alias = "space")]
    Spacing,
    Margin,
}

#[derive(clap::Args)]
pub struct Sweep {
    /// Scene files, one for each dungeon [default: the built-in demo]
    #[arg(value_name = "SCENE")]
    scenes: Vec<PathBuf>,
    /// Override a key in every scene, as in --set camera.fov=50 (may be repeated)
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Search for constants that crop nobody in any of the scenes
    #[arg(long)]
    suggest: bool,
    /// Constants that --suggest must leave alone
    #[arg(long, value_enum, value_delimiter = ',', requires = "suggest")]
    lock: Vec<Lock>,
    /// Write the worst parties to a CSV file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Draw the twelve worst parties to a PNG file
    #[arg(long, value_name = "FILE", alias = "contact-sheet")]
    sheet: Option<PathBuf>,
    /// How many of each scene's worst parties to keep
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    worst: u32,
    /// Print JSON for scripts
    #[arg(long)]
    json: bool,
}

impl Sweep {
    pub fn run(&self, early: SceneArgs) -> Result<ExitCode> {
        self.sheet.iter().try_for_each(|path| files::check_png_name(path))?;
        let mut scenes = Vec::new();
        for (name, study) in self.studies(early)? {
            let sweep = with_progress(&format!("Sweeping {name}"), |progress| {
                study.sweep(self.worst as usize, progress)
            })?;
            if sweep.ungrounded > 0 {
                let count = grouped(sweep.ungrounded);
                warn(
                    &Problem::new(format!(
                        "a ground ray misses in {count} parties; check formation.origin"
                    ))
                    .in_file(name.as_ref()),
                );
            }
            scenes.push(Swept { name, study, sweep });
        }
        self.write_files(&scenes)?;

        let studies: Vec<_> = scenes.iter().map(|swept| swept.study.clone()).collect();
        let search =
            || with_progress("Searching", |progress| suggest(&studies, self.locks(), progress));
        let suggestion = self.suggest.then(search).transpose()?;
        if self.json {
            let mut result = to_json(&scenes);
            result.extend(
                suggestion.iter().flat_map(|found| suggestion_json(found, &scenes, &studies)),
            );
            print_json(&result.into())?;
        } else {
            print(|out| {
                scenes.iter().try_for_each(|swept| describe(out, swept))?;
                suggestion
                    .iter()
                    .try_for_each(|found| describe_suggestion(out, found, &scenes, &studies))
            })?;
        }
        Ok(ExitCode::from(u8::from(scenes.iter().any(|swept| swept.sweep.cropped > 0))))
    }

    /// All are opened before any is swept, so that a bad one is refused at once.
    fn studies(&self, early: SceneArgs) -> Result<Vec<(String, Study)>> {
        let set = [early.set, self.set.clone()].concat();
        let mut paths: Vec<_> =
            early.scene.into_iter().chain(self.scenes.clone()).map(Some).collect();
        if paths.is_empty() {
            paths.push(None);
        }
        let open = |path: Option<PathBuf>| {
            let name = path.as_ref().map_or("the demo".into(), |path| path.display().to_string());
            let mut scene = SceneArgs { scene: path, set: set.clone() }.open()?.scene;
            let shapes = load_assets(&mut scene, Link::is_geometry)?.shapes(&scene);
            let study =
                Study::new(&scene, &shapes).map_err(|problem| problem.in_file(name.as_ref()))?;
            Ok((name, study))
        };
        paths.into_iter().map(open).collect()
    }

    fn locks(&self) -> Locks {
        let [distance, fov, spacing, margin] =
            [Lock::Distance, Lock::Fov, Lock::Spacing, Lock::Margin]
                .map(|lock| self.lock.contains(&lock));
        Locks { distance, fov, spacing, margin }
    }

    fn write_files(&self, scenes: &[Swept]) -> Result<()> {
        if let Some(path) = &self.csv {
            files::write_atomically(path, &report::spreadsheet(scenes))?;
        }
        if let Some(path) = &self.sheet {
            let mut renderer = Renderer::new(Gpu::headless()?);
            files::save_png(report::contact_sheet(scenes, &mut renderer)?, path)?;
            renderer.take_font_warnings().iter().for_each(warn);
        }
        Ok(())
    }
}

/// JSON has no infinity, so a reach that is none becomes null.
fn screens_json<'a>(sweeps: impl IntoIterator<Item = &'a Outcome>) -> Value {
    let mut totals: Vec<(Screen, Tally)> = Vec::new();
    for sweep in sweeps {
        let earlier = totals.len();
        for (index, &screen) in sweep.screens.iter().enumerate() {
            let is_first = !sweep.screens[..index].contains(&screen);
            match totals[..earlier].iter_mut().find(|(other, _)| *other == screen) {
                Some((_, total)) if is_first => *total = total.merge(sweep.total(index)),
                _ => totals.push((screen, sweep.total(index))),
            }
        }
    }
    let entry = |(screen, total): &(Screen, Tally)| json!({"screen": screen.to_string(), "cropped": total.cropped, "worst_reach": tidy(total.worst_reach())});
    totals.iter().map(entry).collect()
}

fn cases_json(swept: &Swept, sweep: &Outcome) -> Vec<Value> {
    let cropped = sweep.worst.iter().take(LISTED).filter(|case| is_cropped(case.reach));
    let entries = cropped.map(|case| {
        json!({
            "scene": swept.name,
            "body_types": swept.study.members(case.party).iter().map(|member| member.body_type).collect::<Vec<_>>(),
            "screen": sweep.screens[case.screen].to_string(),
            "reach": tidy(case.reach),
        })
    });
    entries.collect()
}

fn to_json(scenes: &[Swept]) -> Map<String, Value> {
    let scene = |swept: &Swept| {
        json!({
            "scene": swept.name,
            "parties": swept.study.party_count(),
            "cropped": swept.sweep.cropped,
            "ungrounded": swept.sweep.ungrounded,
            "screens": screens_json([&swept.sweep]),
            "worst": cases_json(swept, &swept.sweep),
        })
    };
    Map::from_iter([
        (
            "parties".into(),
            scenes.iter().map(|swept| swept.study.party_count()).sum::<u64>().into(),
        ),
        ("screens".into(), screens_json(scenes.iter().map(|swept| &swept.sweep))),
        ("scenes".into(), scenes.iter().map(scene).collect()),
    ])
}

fn suggestion_json(
    found: &Suggestion,
    scenes: &[Swept],
    studies: &[Study],
) -> [(String, Value); 2] {
    if found.cropped() > 0 {
        let blockers =
            scenes.iter().zip(&found.after).flat_map(|(swept, after)| cases_json(swept, after));
        return [("suggested".into(), Value::Null), ("prevented_by".into(), blockers.collect())];
    }
    let heights = |heights: Heights| json!({"smallest": tidy(heights.smallest), "mean": tidy(heights.mean())});
    let changes = found.changes(studies).into_iter().map(|change| (change.key, tidy(change.to)));
    let cost = json!({"before": heights(found.before), "after": heights(found.heights())});
    [("suggested".into(), changes.collect()), ("height_px".into(), cost)]
}

fn describe(out: &mut dyn Write, swept: &Swept) -> io::Result<()> {
    let Swept { name, study, sweep } = swept;
    writeln!(
        out,
        "{name}: {} of {} parties are cropped\n",
        grouped(sweep.cropped),
        grouped(study.party_count())
    )?;
    writeln!(out, "Screen        Cropped  Worst reach")?;
    for (index, screen) in sweep.screens.iter().enumerate() {
        let total = sweep.total(index);
        writeln!(
            out,
            "{screen:<10} {:>10}  {:>11}",
            grouped(total.cropped),
            describe_reach(total.worst_reach())
        )?;
    }
    describe_cases(out, study, sweep)?;
    writeln!(out)
}

fn describe_cases(out: &mut dyn Write, study: &Study, sweep: &Outcome) -> io::Result<()> {
    if sweep.cropped > 0 {
        writeln!(out, "\n     Reach  Screen     Party")?;
    }
    for case in sweep.worst.iter().take(LISTED).filter(|case| is_cropped(case.reach)) {
        let screen = sweep.screens[case.screen];
        writeln!(
            out,
            "{:>10}  {screen:<10} {}",
            describe_reach(case.reach),
            study.describe(case.party)
        )?;
    }
    Ok(())
}

fn describe_suggestion(
    out: &mut dyn Write,
    found: &Suggestion,
    scenes: &[Swept],
    studies: &[Study],
) -> io::Result<()> {
    let changes = found.changes(studies);
    if found.cropped() > 0 {
        writeln!(
            out,
            "No values of the unlocked constants mend every crop. At best these remain:"
        )?;
        for (swept, after) in scenes.iter().zip(&found.after).filter(|(_, after)| after.cropped > 0)
        {
            writeln!(out, "\n{}: {} parties", swept.name, grouped(after.cropped))?;
            describe_cases(out, &swept.study, after)?;
        }
        return Ok(());
    }
    if changes.is_empty() {
        return writeln!(out, "Nothing needs to change.");
    }
    writeln!(out, "These crop nobody:")?;
    for change in changes {
        let note = if change.key == "camera.margin" {
            "; this needs a change to the game's code"
        } else {
            ""
        };
        writeln!(out, "  --set {}={}  (now {}{note})", change.key, tidy(change.to), change.from)?;
    }
    let (before, after) = (found.before, found.heights());
    writeln!(out, "\nCharacter height  Before   After")?;
    writeln!(out, "Smallest        {:>5.0} px {:>4.0} px", before.smallest, after.smallest)?;
    writeln!(out, "Mean            {:>5.0} px {:>4.0} px", before.mean(), after.mean())
}
