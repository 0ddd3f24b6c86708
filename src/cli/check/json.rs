//! The outcome of `check`, for scripts.

use serde_json::{Map, Value, json};

use super::CheckOutcome;
use crate::analysis::framing::{
    DungeonSweep, Fix, FlawTally, JudgedParty, PhotoReport, SettingChange, SweepInputs,
};
use crate::analysis::legibility::{
    LegibilityFix, LegibilityReport, Loss, ReadTally, ScreenLegibility,
};
use crate::base::problem::Problem;
use crate::cli::output::tidy;
use crate::scene::Flaw;

pub fn outcome(outcome: &CheckOutcome) -> Value {
    let mut result = json!({ "passed": outcome.found.has_passed() });
    if let Some(report) = &outcome.found.photo {
        result["photo"] = photo(report);
    }
    if let Some(report) = &outcome.found.popups {
        result["popups"] = popups(report);
    }
    result["problems"] = outcome.found.problems.iter().map(Problem::to_string).collect();
    if let Some(fixes) = &outcome.fixes {
        result["fixes"] =
            fixes.iter().map(fix).chain(outcome.popup_fix.iter().map(popup_fix)).collect();
    }
    result
}

fn fix(Fix { kind, changes, report }: &Fix) -> Value {
    let total = report.total();

    json!({
        "for": "photo",
        "needs": kind.key(),
        "set": settings(changes),
        "judged": total.judged,
        "flawed": report.flawed(),
        "height": tidy(report.height()),
        "flaws": flaw_counts(&total),
    })
}

fn settings(changes: &[SettingChange]) -> Map<String, Value> {
    changes.iter().map(|change| (change.key.clone(), change.to.to_json())).collect()
}

fn popup_fix(fix: &LegibilityFix) -> Value {
    let needs = if fix.needs_code() { "code" } else { "constants" };
    with_tally(
        json!({ "for": "popups", "needs": needs, "set": settings(&fix.changes) }),
        &fix.report.worst().total,
    )
}

fn popups(report: &LegibilityReport) -> Value {
    let of_screen = |screen: &ScreenLegibility| {
        let styles =
            screen.styles.iter().map(|(name, tally)| with_tally(json!({ "name": name }), tally));
        let fields = json!({
            "screen": screen.screen.to_string(),
            "styles": styles.collect::<Value>(),
            "covered": { "screen": tidy(screen.most_of_screen.into()), "boss": screen.most_of_boss.map(|it| tidy(it.into())) },
        });
        with_tally(fields, &screen.total)
    };
    let mut worst = of_screen(report.worst());
    worst["screens"] = report.screens.iter().map(of_screen).collect();
    worst
}

fn with_tally(mut object: Value, tally: &ReadTally) -> Value {
    object["popups"] = tally.popups.into();
    object["read"] = tally.read().into();
    object["lost"] = Loss::ALL.iter().map(|loss| loss.key()).zip(tally.lost).collect();
    object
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
        "name": inputs.dungeon_title.as_ref(),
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
    let players = inputs.players(judged.party);
    json!({
        "dungeon": inputs.dungeon_title.as_ref(),
        "body_types": players.iter().map(|player| player.body_type).collect::<Value>(),
    "roles": players.iter().filter_map(|player| player.role_id).collect::<Value>(),
    "time": tidy(judged.secs),
        "screen": inputs.camera.screens[judged.screen].to_string(),
        "flaws": judged.counted_flaws.iter().map(Flaw::key).collect::<Value>(),
    })
}
