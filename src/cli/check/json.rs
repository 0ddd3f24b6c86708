//! The outcome of `check`, for scripts.

use std::path::Path;

use serde_json::{Map, Value, json};

use super::outcome::{CheckOutcome, WORST_PARTIES_PRINTED};
use crate::analysis::framing::{
    DungeonSweep, Fix, FlawTally, JudgedParty, PhotoReport, SettingChange, SweepInputs,
};
use crate::analysis::legibility::{LegibilityFix, Loss, PopupFault, ReadTally, ScreenLegibility};
use crate::analysis::readability::{Background, DrawnStyle};
use crate::base::language::{Text, ToText};
use crate::base::problem::Result;
use crate::checks::{DungeonPopups, Verdict};
use crate::cli::output::tidy;
use crate::popup::Style;
use crate::scene::{Flaw, TierInScene};

pub fn outcome(outcome: &CheckOutcome) -> Value {
    let verdict = &outcome.verdict;
    let mut result = statuses(verdict);
    if !verdict.others().is_empty() {
        let of_variant = |other: &Verdict| {
            let mut result = statuses(other);
            result["name"] = json!(other.variant_title());
            result["problems"] = json!(other.problems());
            result
        };
        result["variants"] = verdict.others().iter().map(of_variant).collect();
    }
    if let Some(report) = &verdict.reports.photo {
        result["photo"] = photo(report);
    }
    if let Some(report) = &verdict.reports.popups
        && let Some(worst) = report.worst()
    {
        result["popups"] = popups(worst);
        result["popups"]["dungeons"] = report.dungeons.iter().map(popups).collect();
    }
    result["problems"] = json!(verdict.problems());
    result["rests_on"] = json!(verdict.rests_on());
    if let Some(fixes) = &outcome.fixes {
        result["fixes"] =
            fixes.iter().map(fix).chain(outcome.popup_fixes.iter().map(popup_fix)).collect();
    }
    result
}

fn statuses(verdict: &Verdict) -> Value {
    let parts: Value = verdict.parts.iter().map(|it| (it.part.key(), it.status.key())).collect();
    json!({ "passed": verdict.has_passed(), "parts": parts })
}

pub fn one_of_several(path: &Path, checked: &Result<CheckOutcome>) -> Value {
    let mut result = checked
        .as_ref()
        .map_or_else(|problem| json!({ "passed": false, "error": problem.to_string() }), outcome);
    result["scene"] = path.display().to_string().into();
    result
}

fn fix(Fix { kind, changes, needed_radii, report }: &Fix) -> Value {
    let total = report.total();
    let radii = needed_radii.iter().map(|it| {
        json!({ "name": it.title, "role_id": it.role_id, "body_type": it.body_type, "reach": tidy(it.reach), "radius": it.to })
    });

    json!({
        "for": "photo",
        "needs": kind.key(),
        "set": settings(changes),
        "radii": radii.collect::<Value>(),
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
        json!({ "for": "popups", "needs": needs, "changes": fix.aspects.iter().map(|it| it.key()).collect::<Value>(), "passed": fix.report.has_passed(), "set": settings(&fix.changes) }),
        &fix.report.worst().total,
    )
}

fn popups(DungeonPopups { title, legibility: report, contrast, .. }: &DungeonPopups) -> Value {
    let of_screen = |screen: &ScreenLegibility| {
        let styles = screen.styles.iter().map(|it| {
            with_tally(
                json!({ "name": steady_name(&it.name), "height_px": it.height_px }),
                &it.tally,
            )
        });
        let fields = json!({
            "screen": screen.screen.to_string(),
            "styles": styles.collect::<Value>(),
            "hidden_on_purpose": screen.hidden_on_purpose,
            "covered": { "screen": tidy(screen.most_of_screen.into()), "boss": screen.most_of_boss.map(|it| tidy(it.into())) },
        });
        with_tally(fields, &screen.total)
    };
    let mut worst = of_screen(report.worst());
    worst["screens"] = report.screens.iter().map(of_screen).collect();
    worst["dungeon"] = json!(title);
    worst["faults"] =
        PopupFault::ALL.iter().map(|&fault| (fault.key(), report.has(fault))).collect();
    if let Some(report) = contrast {
        worst["contrast"] = report.styles.iter().map(style_contrast).collect();
        worst["warnings"] = report.warnings.iter().map(|it| it.to_text().english()).collect();
    }
    worst
}

fn style_contrast(drawn: &DrawnStyle) -> Value {
    let mut result = json!({ "name": steady_name(&drawn.name), "needed": drawn.needed_contrast() });
    for &background in Background::ALL {
        result[background.key()] = tidy(drawn.contrast[background as usize].into()).into();
    }
    result
}

fn with_tally(mut object: Value, tally: &ReadTally) -> Value {
    object["popups"] = tally.popups.into();
    object["read"] = tally.read().into();
    object["lost"] = Loss::ALL.iter().map(|loss| loss.key()).zip(tally.lost).collect();
    object
}

fn photo(report: &PhotoReport) -> Value {
    let total = report.total();
    let worst = report.worst_flawed().take(WORST_PARTIES_PRINTED);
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

/// A script finds a tier by its key, whatever colour it has been given.
fn steady_name(name: &Text) -> Text {
    let tier = Style::ALL.into_iter().find(|tier| tier.name_by_size().as_ref() == Some(name));
    tier.map_or(name.clone(), |tier| tier.key().into())
}
