//! The outcome of `check`, for scripts.

use serde_json::{Map, Value, json};

use super::CheckOutcome;
use crate::analysis::framing::{
    DungeonSweep, Fix, FlawTally, JudgedParty, PhotoReport, SweepInputs,
};
use crate::base::problem::Problem;
use crate::cli::output::tidy;
use crate::scene::Flaw;

pub fn outcome(outcome: &CheckOutcome) -> Value {
    let mut result = json!({ "passed": outcome.has_passed() });
    if let Some(report) = &outcome.photo {
        result["photo"] = photo(report);
    }
    result["problems"] = outcome.problems.iter().map(Problem::to_string).collect();
    if let Some(fixes) = &outcome.fixes {
        result["fixes"] = fixes.iter().map(fix).collect();
    }
    result
}

fn fix(Fix { kind, changes, report }: &Fix) -> Value {
    let total = report.total();
    let set: Map<_, _> =
        changes.iter().map(|change| (change.key.clone(), change.to.to_json())).collect();
    json!({
        "for": "photo",
        "needs": kind.key(),
        "set": set,
        "judged": total.judged,
        "flawed": report.flawed(),
        "height": tidy(report.height()),
        "flaws": flaw_counts(&total),
    })
}

fn photo(report: &PhotoReport) -> Value {
    let total = report.total();
    let worst = report.worst_flawed().take(super::WORST_PARTIES_PRINTED);
    json!({
        "parties": report.parties(),
        "judged": total.judged,
        "flawed": report.flawed(),
        "height": tidy(report.height()),
        "flaws": flaw_counts(&total),
        "dungeons": report.dungeons.iter().map(dungeon).collect::<Value>(),
        "worst": worst.map(|(inputs, judged)| party(inputs, judged)).collect::<Value>(),
    })
}

fn dungeon(DungeonSweep { inputs, sweep }: &DungeonSweep) -> Value {
    json!({
        "name": inputs.dungeon_title(),
        "parties": sweep.parties,
        "judged": sweep.total.judged,
        "flawed": sweep.flawed(),
        "flaws": flaw_counts(&sweep.total),
    })
}

fn flaw_counts(tally: &FlawTally) -> Map<String, Value> {
    Flaw::ALL.iter().map(|&flaw| (flaw.key().into(), tally.with(flaw).parties.into())).collect()
}

fn party(inputs: &SweepInputs, judged: JudgedParty) -> Value {
    let body_types = inputs.body_types(judged.party).into_iter().map(|body_type| body_type.id);
    json!({
        "dungeon": inputs.dungeon_title(),
        "body_types": body_types.collect::<Value>(),
        "screen": inputs.camera.screens[judged.screen].to_string(),
        "flaws": judged.counted_flaws.iter().map(Flaw::key).collect::<Value>(),
    })
}
