//! A sweep's result as JSON, and as text for people.

use std::io::{self, Write};

use serde_json::{Map, Value, json};

use crate::analysis::framing::{
    CropCount, Heights, Suggestion, Sweep as Outcome, SweepInputs, is_cropped,
};
use crate::base::language::grouped;
use crate::cli::output::tidy;
use crate::export::sweep_report::SceneSweep;
use crate::scene::Screen;
use crate::wording::describe_reach;

/// How many of the worst parties are printed. Files get `--worst` of them.
const LISTED: usize = 10;

/// JSON has no infinity, so a reach that is none becomes null.
fn screens_json<'a>(sweeps: impl IntoIterator<Item = &'a Outcome>) -> Value {
    let mut totals: Vec<(Screen, CropCount)> = Vec::new();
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
    let entry = |(screen, total): &(Screen, CropCount)| json!({"screen": screen.to_string(), "cropped": total.cropped, "worst_reach": tidy(total.worst_reach())});
    totals.iter().map(entry).collect()
}

fn cases_json(swept: &SceneSweep, sweep: &Outcome) -> Vec<Value> {
    let cropped = sweep.worst.iter().take(LISTED).filter(|case| is_cropped(case.reach));
    let entries = cropped.map(|case| {
        json!({
            "scene": swept.name,
            "body_types": swept.inputs.members(case.party).iter().map(|member| member.body_type).collect::<Vec<_>>(),
            "screen": sweep.screens[case.screen].to_string(),
            "reach": tidy(case.reach),
        })
    });
    entries.collect()
}

pub fn to_json(scenes: &[SceneSweep]) -> Map<String, Value> {
    let scene = |swept: &SceneSweep| {
        json!({
            "scene": swept.name,
            "parties": swept.inputs.party_count(),
            "cropped": swept.sweep.cropped,
            "ungrounded": swept.sweep.ungrounded,
            "screens": screens_json([&swept.sweep]),
            "worst": cases_json(swept, &swept.sweep),
        })
    };
    Map::from_iter([
        (
            "parties".into(),
            scenes.iter().map(|swept| swept.inputs.party_count()).sum::<u64>().into(),
        ),
        ("screens".into(), screens_json(scenes.iter().map(|swept| &swept.sweep))),
        ("scenes".into(), scenes.iter().map(scene).collect()),
    ])
}

pub fn suggestion_json(
    found: &Suggestion,
    scenes: &[SceneSweep],
    all_inputs: &[SweepInputs],
) -> [(String, Value); 2] {
    if found.cropped() > 0 {
        let blockers =
            scenes.iter().zip(&found.after).flat_map(|(swept, after)| cases_json(swept, after));
        return [("suggested".into(), Value::Null), ("prevented_by".into(), blockers.collect())];
    }
    let heights = |heights: Heights| json!({"smallest": tidy(heights.smallest), "mean": tidy(heights.mean())});
    let changes = found.changes(all_inputs).into_iter().map(|change| (change.key, tidy(change.to)));
    let cost = json!({"before": heights(found.before), "after": heights(found.heights())});
    [("suggested".into(), changes.collect()), ("height_px".into(), cost)]
}

pub fn describe(out: &mut dyn Write, swept: &SceneSweep) -> io::Result<()> {
    let SceneSweep { name, inputs, sweep } = swept;
    writeln!(
        out,
        "{name}: {} of {} parties are cropped\n",
        grouped(sweep.cropped),
        grouped(inputs.party_count())
    )?;
    writeln!(out, "Screen        Cropped  Worst reach")?;
    for (index, screen) in sweep.screens.iter().enumerate() {
        let total = sweep.total(index);
        writeln!(
            out,
            "{screen:<10} {:>10}  {:>11}",
            grouped(total.cropped),
            describe_reach(total.worst_reach()).english()
        )?;
    }
    describe_cases(out, inputs, sweep)?;
    writeln!(out)
}

fn describe_cases(out: &mut dyn Write, inputs: &SweepInputs, sweep: &Outcome) -> io::Result<()> {
    if sweep.cropped > 0 {
        writeln!(out, "\n     Reach  Screen     Party")?;
    }
    for case in sweep.worst.iter().take(LISTED).filter(|case| is_cropped(case.reach)) {
        let screen = sweep.screens[case.screen];
        writeln!(
            out,
            "{:>10}  {screen:<10} {}",
            describe_reach(case.reach).english(),
            crate::wording::describe_party(inputs, case.party).english()
        )?;
    }
    Ok(())
}

pub fn describe_suggestion(
    out: &mut dyn Write,
    found: &Suggestion,
    scenes: &[SceneSweep],
    all_inputs: &[SweepInputs],
) -> io::Result<()> {
    let changes = found.changes(all_inputs);
    if found.cropped() > 0 {
        writeln!(
            out,
            "No values of the unlocked constants mend every crop. At best these remain:"
        )?;
        for (swept, after) in scenes.iter().zip(&found.after).filter(|(_, after)| after.cropped > 0)
        {
            writeln!(out, "\n{}: {} parties", swept.name, grouped(after.cropped))?;
            describe_cases(out, &swept.inputs, after)?;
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
