//! `curtaincall solve`.

use std::io::{self, Write};

use glam::DVec3;
use serde_json::{Value, json};

use super::input::SceneArgs;
use super::output::{print, print_json, tidy, warn};
use crate::analysis::framing::{GameCheck, Inspection, MemberOnScreen};
use crate::base::language::{Text, ToText};
use crate::base::problem::{Problem, Result};
use crate::base::rotation::Rotation;
use crate::project::FileNeeds;
use crate::scene::{Fit, Flaw};
use crate::wording::describe_game_check;
use crate::world::{Shot, Stage, StagedMember};

pub fn run(scene: &SceneArgs, json: bool) -> Result<()> {
    let project = scene.load(FileNeeds::Geometry, None)?;
    let preview = project.preview();
    let stage = preview.stage();
    let inspection = preview.inspection();
    let check = GameCheck::new(stage, &preview.scene.reference);
    if inspection.camera_in_level || inspection.camera_outside_limits {
        for finding in inspection.camera_findings(stage) {
            warn(&Problem::new(finding));
        }
    }
    if json {
        return print_json(&to_json(stage, inspection, &check));
    }
    print(|out| {
        describe_line_up(out, stage)?;
        describe_camera(out, stage, inspection)?;
        describe_members(out, stage, inspection)?;
        describe_game_check(&check).iter().try_for_each(|it| writeln!(out, "{}", it.english()))
    })
}

fn shot_json(shot: &Shot) -> Value {
    json!({
        "location": shot.pose.location.to_array().map(tidy),
        "rotation": DVec3::from(shot.pose.rotation).to_array().map(tidy),
        "distance": tidy(shot.distance),
        "set_by": shot.set_by.key(),
        "clamped": shot.is_clamped(),
    })
}

fn member_json(member: &MemberOnScreen) -> Value {
    let covered =
        member.under_ui.iter().map(|(name, share)| json!({"name": name, "share": tidy(*share)}));
    json!({
        "cropped": member.is_cropped(),
        "cropped_px": member.cropped.iter().map(|&(edge, px)| (edge.key(), tidy(px))).collect::<Value>(),
        "outside_safe_area": member.is_outside_safe_area(),
        "under_ui": covered.collect::<Value>(),
        "height_px": member.height_px.map(tidy),
        "flaws": member.flaws.iter().map(Flaw::key).collect::<Value>(),
    })
}

fn to_json(stage: &Stage, inspection: &Inspection, check: &GameCheck) -> Value {
    let slots = stage.slots.iter().zip(&inspection.members).map(|(slot, seen)| {
        json!({
            "uid": slot.member.uid,
            "name": slot.member.name,
            "radius": slot.body.radius,
            "height": slot.body.height,
            "feet": slot.feet.to_array().map(tidy),
            "yaw": tidy(slot.yaw),
            "grounded": slot.grounded,
            "hidden_by_teammates": tidy(seen.hidden_by_teammates),
            "hidden_by_level": tidy(seen.hidden_by_level),
        })
    });
    let screens = inspection.screens.iter().map(|seen| {
        json!({
            "screen": seen.screen.to_string(),
            "camera": shot_json(&seen.shot),
            // JSON has no infinity, so the reach of a body across the near plane becomes null.
            "reach": seen.members.iter().map(|member| tidy(member.reach)).collect::<Value>(),
            "verdicts": seen.members.iter().map(member_json).collect::<Value>(),
        })
    });
    let mut camera = shot_json(&stage.shot);
    camera["in_level"] = inspection.camera_in_level.into();
    camera["outside_limits"] = inspection.camera_outside_limits.into();
    json!({
        "slots": slots.collect::<Value>(),
        "camera": camera,
        "screens": screens.collect::<Value>(),
        "fits": {"game": shot_json(stage.shot_by(Fit::Game)), "exact": shot_json(stage.shot_by(Fit::Exact))},
        "from_reference": {
            "offset": check.offset.map(|offset| offset.to_array().map(tidy)),
            "rotation": check.turn.map(|turn| DVec3::from(turn).to_array().map(tidy)),
            "fov": check.fov.map(tidy),
        },
    })
}

fn describe_line_up(out: &mut dyn Write, stage: &Stage) -> io::Result<()> {
    writeln!(out, "Slot     Uid  Radius  Height      Feet X          Y          Z  Name")?;
    for (index, StagedMember { member, body, feet, .. }) in stage.slots.iter().enumerate() {
        let [x, y, z] = feet.to_array().map(tidy);
        write!(out, "{index:>4} {:>7} {:>7.1} {:>7.1}", member.uid, body.radius, body.height)?;
        writeln!(out, " {x:>11.1} {y:>10.1} {z:>10.1}  {}", member.title().english())?;
    }
    writeln!(out)
}

fn describe_camera(out: &mut dyn Write, stage: &Stage, inspection: &Inspection) -> io::Result<()> {
    let Shot { pose, distance, set_by, .. } = stage.shot;
    let [x, y, z] = pose.location.to_array().map(tidy);
    let Rotation { pitch, yaw, roll } = pose.rotation;
    let set_by = set_by.to_text().english();
    let game = stage.shot_by(Fit::Game).distance;
    let exact = stage.shot_by(Fit::Exact).distance;
    let gap = exact - game;
    writeln!(out, "Camera location  X {x:.1}  Y {y:.1}  Z {z:.1}")?;
    writeln!(out, "Camera rotation  pitch {pitch:.1}  yaw {yaw:.1}  roll {roll:.1}")?;
    writeln!(out, "Distance         {distance:.1} cm, set by {set_by}")?;
    writeln!(out, "Fits             game {game:.1} cm, exact {exact:.1} cm ({gap:+.1})")?;
    for finding in inspection.camera_findings(stage) {
        writeln!(out, "{}.", finding.to_text().english())?;
    }
    Ok(())
}

fn describe_members(out: &mut dyn Write, stage: &Stage, inspection: &Inspection) -> io::Result<()> {
    for (index, (slot, member)) in stage.slots.iter().zip(&inspection.members).enumerate() {
        let name = slot.member.title().english();
        let findings = Text::join(member.findings(), "; ").english();
        let colon = if findings.is_empty() { "" } else { ": " };
        writeln!(out, "\n{name}{colon}{findings}")?;
        for seen in &inspection.screens {
            let on_screen = &seen.members[index];
            let height = on_screen.height_px.map_or(String::new(), |px| format!("{px:.0} px tall"));
            // The adaptive fit has a camera for each screen, so each may hide them differently.
            let mut findings = [on_screen.findings(), on_screen.hidden.findings()].concat();
            findings.retain(|it| !member.findings().contains(it));
            let findings = Text::join(findings, "; ").english();
            let findings = if findings.is_empty() { "fine" } else { &findings };
            writeln!(out, "  {:<10} {height:>12}  {findings}", seen.screen)?;
        }
    }
    Ok(())
}
