//! A sweep's result for people.

use std::io::{self, Write};

use super::worst_cropped;
use crate::analysis::framing::{Change, CropSweep, Suggestion, SweepInputs};
use crate::base::language::grouped;
use crate::cli::output::tidy;
use crate::export::sweep_report::SceneSweep;
use crate::wording::{describe_party, describe_reach};

pub fn describe_sweep(out: &mut dyn Write, scene: &SceneSweep) -> io::Result<()> {
    let SceneSweep { name, inputs, sweep } = scene;
    let cropped = grouped(sweep.cropped);
    let parties = grouped(inputs.party_count());
    writeln!(out, "{name}: {cropped} of {parties} parties are cropped\n")?;
    writeln!(out, "Screen        Cropped  Worst reach")?;
    for (index, screen) in sweep.screens.iter().enumerate() {
        let total = sweep.total(index);
        let reach = describe_reach(total.worst_reach()).english();
        writeln!(out, "{screen:<10} {:>10}  {reach:>11}", grouped(total.cropped))?;
    }
    describe_worst(out, inputs, sweep)?;
    writeln!(out)
}

fn describe_worst(out: &mut dyn Write, inputs: &SweepInputs, sweep: &CropSweep) -> io::Result<()> {
    if sweep.cropped > 0 {
        writeln!(out, "\n     Reach  Screen     Party")?;
    }
    for swept in worst_cropped(sweep) {
        let reach = describe_reach(swept.reach).english();
        let screen = sweep.screens[swept.screen];
        let party = describe_party(inputs, swept.party).english();
        writeln!(out, "{reach:>10}  {screen:<10} {party}")?;
    }
    Ok(())
}

pub fn describe_suggestion(
    out: &mut dyn Write,
    suggestion: &Suggestion,
    scenes: &[SceneSweep],
    inputs: &[SweepInputs],
) -> io::Result<()> {
    if suggestion.cropped() > 0 {
        return describe_what_remains(out, suggestion, scenes);
    }
    let changes = suggestion.changes(inputs);
    if changes.is_empty() {
        return writeln!(out, "Nothing needs to change.");
    }
    writeln!(out, "These crop nobody:")?;
    for Change { key, from, to } in changes {
        let needs_code = key == "camera.margin";
        let note = if needs_code { "; this needs a change to the game's code" } else { "" };
        writeln!(out, "  --set {key}={}  (now {from}{note})", tidy(to))?;
    }
    let (before, after) = (suggestion.before, suggestion.heights());
    writeln!(out, "\nCharacter height  Before   After")?;
    writeln!(out, "Smallest        {:>5.0} px {:>4.0} px", before.smallest, after.smallest)?;
    writeln!(out, "Mean            {:>5.0} px {:>4.0} px", before.mean(), after.mean())
}

fn describe_what_remains(
    out: &mut dyn Write,
    suggestion: &Suggestion,
    scenes: &[SceneSweep],
) -> io::Result<()> {
    writeln!(out, "No values of the unlocked constants mend every crop. At best these remain:")?;
    for (scene, after) in scenes.iter().zip(&suggestion.after) {
        if after.cropped > 0 {
            writeln!(out, "\n{}: {} parties", scene.name, grouped(after.cropped))?;
            describe_worst(out, &scene.inputs, after)?;
        }
    }
    Ok(())
}
