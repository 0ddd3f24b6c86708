//! The outcome of `check`, for people.

use std::io::{self, Write};

use super::{CheckOutcome, WORST_PARTIES_PRINTED};
use crate::analysis::framing::{DungeonSweep, Fix, PhotoReport, SettingChange};
use crate::analysis::legibility::LegibilityReport;
use crate::base::language::grouped;
use crate::scene::Value;
use crate::wording::{
    describe_flawed, describe_flaws, describe_height, describe_legibility, describe_party,
    describe_photo,
};

pub fn describe(out: &mut dyn Write, outcome: &CheckOutcome) -> io::Result<()> {
    if let Some(report) = &outcome.found.photo {
        writeln!(out, "Photo")?;
        describe_counts(out, report)?;
        describe_worst(out, report)?;
    }
    if let Some(report) = &outcome.found.popups {
        writeln!(out, "Popups")?;
        describe_popups(out, report)?;
    }
    if !outcome.found.problems.is_empty() {
        writeln!(out, "Problems")?;
        for problem in &outcome.found.problems {
            writeln!(out, "  {problem}")?;
        }
        writeln!(out)?;
    }
    for fix in outcome.fixes.iter().flatten() {
        describe_fix(out, fix)?;
    }
    if let Some(fix) = &outcome.popup_fix {
        writeln!(out, "Fix: Popups")?;
        describe_changes(out, &fix.changes)?;
        describe_popups(out, &fix.report)?;
    }
    writeln!(out, "{}", if outcome.found.has_passed() { "Passed" } else { "Failed" })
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
        let party = describe_party(inputs, judged.party).english();
        let photo = describe_photo(inputs, judged).english();
        writeln!(out, "  {party} at {photo}: {}", describe_flaws(judged).english())?;
    }
    writeln!(out)
}

fn describe_fix(out: &mut dyn Write, Fix { kind, changes, report }: &Fix) -> io::Result<()> {
    writeln!(out, "Fix: {}", kind.label().english())?;
    if changes.is_empty() {
        return writeln!(out, "  Nothing of this kind helps.\n");
    }
    describe_changes(out, changes)?;
    describe_counts(out, report)
}

fn describe_changes(out: &mut dyn Write, changes: &[SettingChange]) -> io::Result<()> {
    for SettingChange { key, from, to } in changes {
        let now = if *from == Value::Unset { String::new() } else { format!("  (now {from})") };
        writeln!(out, "  --set {key}={to}{now}")?;
    }
    Ok(())
}

fn describe_popups(out: &mut dyn Write, report: &LegibilityReport) -> io::Result<()> {
    for line in describe_legibility(report) {
        writeln!(out, "  {}", line.english())?;
    }
    writeln!(out)
}
