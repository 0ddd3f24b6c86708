//! A sweep's result for scripts. JSON has no infinity, so an infinite reach becomes null.

use serde_json::{Value, json};

use super::worst_cropped;
use crate::analysis::framing::{CropCount, CropSweep, Heights, Suggestion, SweepInputs};
use crate::cli::output::tidy;
use crate::export::sweep_report::SceneSweep;
use crate::scene::Screen;

pub fn sweeps(scenes: &[SceneSweep]) -> Value {
    let each_scene = scenes.iter().map(|scene| {
        json!({
            "scene": scene.name,
            "parties": scene.inputs.party_count(),
            "cropped": scene.sweep.cropped,
            "ungrounded": scene.sweep.ungrounded,
            "screens": screens([&scene.sweep]),
            "worst": worst_parties(scene, &scene.sweep),
        })
    });
    json!({
        "parties": scenes.iter().map(|scene| scene.inputs.party_count()).sum::<u64>(),
        "screens": screens(scenes.iter().map(|scene| &scene.sweep)),
        "scenes": each_scene.collect::<Value>(),
    })
}

/// Adds up the sweeps screen by screen. A screen that one scene lists twice keeps both entries.
fn screens<'a>(sweeps: impl IntoIterator<Item = &'a CropSweep>) -> Value {
    let mut totals: Vec<(Screen, CropCount)> = Vec::new();
    for sweep in sweeps {
        let from_earlier_scenes = totals.len();
        for (index, &screen) in sweep.screens.iter().enumerate() {
            let is_repeat = sweep.screens[..index].contains(&screen);
            match totals[..from_earlier_scenes].iter_mut().find(|(other, _)| *other == screen) {
                Some((_, total)) if !is_repeat => *total = total.merge(sweep.total(index)),
                _ => totals.push((screen, sweep.total(index))),
            }
        }
    }
    let entries = totals.iter().map(|(screen, total)| {
        json!({
            "screen": screen.to_string(),
            "cropped": total.cropped,
            "worst_reach": tidy(total.worst_reach()),
        })
    });
    entries.collect()
}

fn worst_parties(scene: &SceneSweep, sweep: &CropSweep) -> Vec<Value> {
    let entries = worst_cropped(sweep).map(|swept| {
        let players = scene.inputs.players(swept.party);
        json!({
            "scene": scene.name,
            "body_types": players.iter().map(|player| player.body_type).collect::<Value>(),
        "roles": players.iter().filter_map(|player| player.role_id).collect::<Value>(),
            "screen": sweep.screens[swept.screen].to_string(),
            "reach": tidy(swept.reach),
        })
    });
    entries.collect()
}

pub fn add_suggestion(
    result: &mut Value,
    suggestion: &Suggestion,
    scenes: &[SceneSweep],
    inputs: &[SweepInputs],
) {
    if suggestion.cropped() > 0 {
        let after = scenes.iter().zip(&suggestion.after);
        result["suggested"] = Value::Null;
        result["prevented_by"] =
            after.flat_map(|(scene, sweep)| worst_parties(scene, sweep)).collect();
    } else {
        let changes = suggestion.changes(inputs);
        result["suggested"] = changes.iter().map(|change| (change.key, tidy(change.to))).collect();
        result["height_px"] = json!({
            "before": heights(suggestion.before),
            "after": heights(suggestion.heights()),
        });
    }
}

fn heights(heights: Heights) -> Value {
    json!({ "smallest": tidy(heights.smallest), "mean": tidy(heights.mean()) })
}
