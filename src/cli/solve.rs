//! `curtaincall solve`.

use std::io::{self, Write};
use std::process::ExitCode;

use glam::DVec3;
use serde_json::{Value, json};

use super::input::SceneArgs;
use super::output::{print, print_json, tidy, warn};
use crate::analysis::framing::{Finding, GameCheck, MemberOnScreen, Verdicts};
use crate::base::language::ToText;
use crate::base::problem::{Problem, Result};
use crate::project::FileNeeds;
use crate::scene::Fit;
use crate::world::{Shot, Stage, StagedMember};

#[derive(clap::Args)]
pub struct Solve {
    #[command(flatten)]
    scene: SceneArgs,
    /// Print JSON for scripts
    #[arg(long)]
    json: bool,
}

impl Solve {
    pub fn run(&self, early: SceneArgs) -> Result<ExitCode> {
        let project = self.scene.after(early).load(FileNeeds::Geometry)?;
        let preview = project.preview();
        let stage = preview.stage();
        let verdicts = preview.verdicts();
        let check = GameCheck::new(stage, &preview.scene.reference);
        if verdicts.camera_in_level || verdicts.camera_outside_limits {
            verdicts
                .camera_findings(stage)
                .iter()
                .for_each(|finding| warn(&Problem::new(finding.to_text())));
        }
        if self.json {
            print_json(&to_json(stage, verdicts, &check))?;
        } else {
            print(|out| {
                describe(out, stage)?;
                describe_verdicts(out, stage, verdicts)?;
                crate::wording::describe_game_check(&check)
                    .iter()
                    .try_for_each(|sentence| writeln!(out, "{}", sentence.english()))
            })?;
        }
        Ok(ExitCode::SUCCESS)
    }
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
        "outside_safe_area": member.outside_safe_area,
        "under_ui": covered.collect::<Value>(),
        "height_px": member.height_px.map(tidy),
    })
}

fn to_json(stage: &Stage, verdicts: &Verdicts, check: &GameCheck) -> Value {
    let slots = stage.slots.iter().zip(&verdicts.members).map(|(slot, verdict)| {
        json!({
            "uid": slot.member.uid,
            "name": slot.member.name,
            "radius": slot.body.radius,
            "height": slot.body.height,
            "feet": slot.feet.to_array().map(tidy),
            "grounded": slot.grounded,
            "hidden_by_teammates": tidy(verdict.hidden_by_teammates),
            "hidden_by_level": tidy(verdict.hidden_by_level),
        })
    });
    let screens = verdicts.screens.iter().map(|verdict| {
        json!({
            "screen": verdict.screen.to_string(),
            // JSON has no infinity, so a reach that is none becomes null.
            "reach": verdict.members.iter().map(|member| tidy(member.reach)).collect::<Value>(),
            "verdicts": verdict.members.iter().map(member_json).collect::<Value>(),
        })
    });
    let mut camera = shot_json(&stage.shot);
    camera["in_level"] = verdicts.camera_in_level.into();
    camera["outside_limits"] = verdicts.camera_outside_limits.into();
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

fn describe_verdicts(out: &mut dyn Write, stage: &Stage, verdicts: &Verdicts) -> io::Result<()> {
    let in_words = |findings: Vec<Finding>| {
        findings
            .into_iter()
            .map(|finding| finding.to_text().english())
            .collect::<Vec<_>>()
            .join("; ")
    };
    let (game, exact) = (stage.shot_by(Fit::Game).distance, stage.shot_by(Fit::Exact).distance);
    writeln!(
        out,
        "Fits             game {game:.1} cm, exact {exact:.1} cm ({:+.1})",
        exact - game
    )?;
    for finding in verdicts.camera_findings(stage) {
        writeln!(out, "{}.", finding.to_text().english())?;
    }
    for (index, (slot, member)) in stage.slots.iter().zip(&verdicts.members).enumerate() {
        let findings = in_words(member.findings());
        writeln!(
            out,
            "\n{}{}{findings}",
            slot.member.title().english(),
            if findings.is_empty() { "" } else { ": " }
        )?;
        for verdict in &verdicts.screens {
            let member = &verdict.members[index];
            let height = member.height_px.map_or(String::new(), |px| format!("{px:.0} px tall"));
            let findings = Some(in_words(member.findings())).filter(|text| !text.is_empty());
            writeln!(
                out,
                "  {:<10} {height:>12}  {}",
                verdict.screen,
                findings.as_deref().unwrap_or("fine")
            )?;
        }
    }
    Ok(())
}

fn describe(out: &mut dyn Write, stage: &Stage) -> io::Result<()> {
    writeln!(out, "Slot     Uid  Radius  Height      Feet X          Y          Z  Name")?;
    for (index, StagedMember { member, body, feet, .. }) in stage.slots.iter().enumerate() {
        let [x, y, z] = feet.to_array().map(tidy);
        write!(out, "{index:>4} {:>7} {:>7.1} {:>7.1}", member.uid, body.radius, body.height)?;
        writeln!(out, " {x:>11.1} {y:>10.1} {z:>10.1}  {}", member.title().english())?;
    }
    let shot = &stage.shot;
    let [x, y, z] = shot.pose.location.to_array().map(tidy);
    let rotation = shot.pose.rotation;
    writeln!(out, "\nCamera location  X {x:.1}  Y {y:.1}  Z {z:.1}")?;
    writeln!(
        out,
        "Camera rotation  pitch {:.1}  yaw {:.1}  roll 0.0",
        rotation.pitch, rotation.yaw
    )?;
    writeln!(
        out,
        "Distance         {:.1} cm, set by {}",
        shot.distance,
        shot.set_by.to_text().english()
    )
}
