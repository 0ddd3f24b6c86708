//! The outcome of `check`, for people.

use std::io::{self, Write};
use std::path::Path;

use super::outcome::{CheckOutcome, WORST_PARTIES_PRINTED};
use crate::analysis::framing::{DungeonSweep, Fix, PhotoReport, SettingChange};
use crate::analysis::hit_statistics::HitStatistics;
use crate::base::language::{Text, ToText, grouped};
use crate::base::problem::Result;
use crate::scene::Value;
use crate::wording::{
    describe_flawed, describe_flaws, describe_height, describe_legibility, describe_party_in_photo,
};

pub fn describe(out: &mut dyn Write, outcome: &CheckOutcome) -> io::Result<()> {
    let verdict = &outcome.verdict;
    if let Some(report) = &verdict.reports.photo {
        writeln!(out, "Photo")?;
        describe_counts(out, report)?;
        describe_worst(out, report)?;
    }
    if let Some(worst) = verdict.reports.popups.as_ref().and_then(|report| report.worst()) {
        let dungeon =
            worst.title.as_ref().map(|title| format!(", at their worst in {}", title.english()));
        list(
            out,
            &format!("Popups{}", dungeon.unwrap_or_default()),
            &describe_legibility(&worst.legibility),
        )?;
        let of_colors =
            worst.contrast.iter().flat_map(|report| &report.warnings).map(ToText::to_text);
        let of_hits =
            HitStatistics::new(&worst.request.combat).warnings(&verdict.scope.preview.scene.popup);
        list(
            out,
            "Worth a look",
            &of_colors.chain(of_hits.iter().map(ToText::to_text)).collect::<Vec<_>>(),
        )?;
    }
    list(out, "Problems", &verdict.problems())?;
    for fix in outcome.fixes.iter().flatten() {
        describe_fix(out, fix)?;
    }
    for fix in &outcome.popup_fixes {
        writeln!(out, "Fix: Popups ({})", Text::join(&fix.aspects, ", ").english())?;
        describe_changes(out, &fix.changes)?;
        list(out, "With that", &describe_legibility(&fix.report))?;
    }
    list(out, "This rests on", &verdict.rests_on())?;
    writeln!(out, "{}", Text::join(&verdict.parts, " ").english())?;
    writeln!(out, "{}", if verdict.has_passed() { "Passed" } else { "Failed" })
}

pub fn describe_one_of_several(
    out: &mut dyn Write,
    path: &Path,
    checked: &Result<CheckOutcome>,
) -> io::Result<()> {
    writeln!(out, "== {}", path.display())?;
    match checked {
        Ok(outcome) => describe(out, outcome)?,
        Err(_) => writeln!(out, "It cannot be read. The error is at the end.")?,
    }
    writeln!(out)
}

fn describe_counts(out: &mut dyn Write, report: &PhotoReport) -> io::Result<()> {
    let total = report.total();
    writeln!(out, "  {}.", describe_flawed(&total, report.parties()).english())?;
    for flaw in total.flaws().iter() {
        let note = if report.counted_flaws().contains(flaw) { "" } else { " (accepted)" };
        let count = grouped(total.with(flaw).parties);
        writeln!(out, "  {count:>9}  {}{note}", flaw.label().english())?;
    }
    for DungeonSweep { inputs, sweep } in &report.dungeons {
        if let Some(title) = inputs.dungeon_title.as_ref() {
            let counts = describe_flawed(&sweep.total, sweep.parties);
            writeln!(out, "  {}: {}.", title.english(), counts.english())?;
        }
    }
    writeln!(out, "  {}.\n", describe_height(report.height()).english())
}

fn describe_worst(out: &mut dyn Write, report: &PhotoReport) -> io::Result<()> {
    if report.flawed() == 0 {
        return Ok(());
    }
    writeln!(out, "Worst parties")?;
    for (inputs, judged) in report.worst_flawed().take(WORST_PARTIES_PRINTED) {
        let photo = describe_party_in_photo(inputs, judged).english();
        writeln!(out, "  {photo}: {}", describe_flaws(judged).english())?;
    }
    writeln!(out)
}

fn describe_fix(
    out: &mut dyn Write,
    Fix { kind, changes, needed_radii, report }: &Fix,
) -> io::Result<()> {
    writeln!(out, "Fix: {}", kind.label().english())?;
    if changes.is_empty() {
        return writeln!(out, "  Nothing of this kind helps.\n");
    }
    describe_changes(out, changes)?;
    for needed in needed_radii {
        writeln!(out, "  {}.", needed.to_text().english())?;
    }
    describe_counts(out, report)
}

fn describe_changes(out: &mut dyn Write, changes: &[SettingChange]) -> io::Result<()> {
    for SettingChange { key, from, to } in changes {
        let now = if *from == Value::Unset { String::new() } else { format!("  (now {from})") };
        writeln!(out, "  --set {key}={to}{now}")?;
    }
    Ok(())
}

fn list(out: &mut dyn Write, title: &str, lines: &[Text]) -> io::Result<()> {
    if lines.is_empty() {
        return Ok(());
    }
    writeln!(out, "{title}")?;
    for line in lines {
        writeln!(out, "  {}", line.english())?;
    }
    writeln!(out)
}
