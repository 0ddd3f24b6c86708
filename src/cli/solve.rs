//! `curtaincall solve`.

use std::io::{self, Write};
use std::process::ExitCode;

use serde_json::json;

use super::input::SceneArgs;
use super::output::{print, print_json, tidy};
use crate::problem::Result;
use crate::stage::{Slot, Stage};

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
        let stage = Stage::new(&self.scene.after(early).open()?.scene);
        if self.json { print_json(&to_json(&stage)) } else { print(|out| describe(out, &stage)) }?;
        Ok(ExitCode::SUCCESS)
    }
}

fn to_json(stage: &Stage) -> serde_json::Value {
    let slot = |slot: &Slot| {
        json!({
            "uid": slot.member.uid,
            "name": slot.member.name,
            "radius": slot.body.radius,
            "height": slot.body.height,
            "feet": slot.feet.to_array().map(tidy),
            "grounded": slot.grounded,
        })
    };
    let shot = &stage.shot;
    let rotation = shot.pose.rotation;
    json!({
        "slots": stage.slots.iter().map(slot).collect::<Vec<_>>(),
        "camera": {
            "location": shot.pose.location.to_array().map(tidy),
            "rotation": ([rotation.pitch, rotation.yaw, rotation.roll].map(tidy)),
            "distance": tidy(shot.distance),
            "set_by": shot.set_by.key(),
        },
    })
}

fn describe(out: &mut dyn Write, stage: &Stage) -> io::Result<()> {
    writeln!(out, "Slot     Uid  Radius  Height      Feet X          Y          Z  Name")?;
    for (index, Slot { member, body, feet, grounded }) in stage.slots.iter().enumerate() {
        let [x, y, z] = feet.to_array().map(tidy);
        let note = if *grounded { "" } else { " (the ground ray missed)" };
        write!(out, "{index:>4} {:>7} {:>7.1} {:>7.1}", member.uid, body.radius, body.height)?;
        writeln!(out, " {x:>11.1} {y:>10.1} {z:>10.1}  {}{note}", member.title())?;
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
    writeln!(out, "Distance         {:.1} cm, set by {}", shot.distance, shot.set_by.description())
}
