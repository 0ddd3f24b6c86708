//! `curtaincall results` and `curtaincall cameras`.

use std::path::PathBuf;
use std::process::ExitCode;

use serde_json::{Map, Value, json};

use super::input::{SceneArgs, record};
use super::output::{print, print_json, tidy, warn};
use crate::analysis::framing::{FlawedStretch, MoveFlaw, check_as_mvp, check_tween};
use crate::base::files;
use crate::base::language::ToText;
use crate::base::problem::{Problem, Result};
use crate::formats::close_up;
use crate::scene::{CameraKey, Stat};
use crate::sim::{Card, Recording, Statistics, close_up_keys};

#[derive(clap::Args)]
pub struct ShowResults {
    #[command(flatten)]
    scene: SceneArgs,
    /// Print JSON for scripts
    #[arg(long)]
    json: bool,
}

fn by_stat(tally: &Statistics) -> Map<String, Value> {
    Stat::ALL.iter().map(|&stat| (stat.key().into(), tidy(tally[stat]).into())).collect()
}

impl ShowResults {
    pub fn run(&self, early: SceneArgs) -> Result<ExitCode> {
        let Recording { setup, results, .. } =
            record(&*self.scene.after(early).playable_preview(None)?)?;
        if results.mvp.is_none() {
            warn(&Problem::new("there is no MVP, because nobody holds a title with no statistic"));
        }
        let member = |card: &Card| &setup.party[card.who].member;
        let titles =
            |card: &Card| card.titles.iter().map(|title| title.name.english()).collect::<Vec<_>>();
        if self.json {
            let card = |card: &Card| {
                json!({
                    "uid": member(card).uid, "name": member(card).name, "titles": titles(card),
                    "amount": by_stat(&card.tally), "share": by_stat(&card.share), "per_second": by_stat(&card.per_second),
                })
            };
            print_json(&json!({
                "mvp": results.mvp.map(|who| setup.party[who].member.uid), "duration": results.secs,
                "total": by_stat(&results.total), "most": by_stat(&results.most),
                "members": results.cards.iter().map(card).collect::<Vec<_>>(),
            }))?;
        } else {
            print(|out| {
                for card in &results.cards {
                    writeln!(
                        out,
                        "{}  {}",
                        member(card).title().english(),
                        titles(card).join(", ")
                    )?;
                    for &stat in Stat::ALL {
                        let [amount, share, rate] =
                            [card.tally, card.share, card.per_second].map(|tally| tally[stat]);
                        writeln!(
                            out,
                            "  {:<13}{amount:>10.0}{:>6.1}%{rate:>10.1} a second",
                            stat.label().english(),
                            share * 100.0
                        )?;
                    }
                }
                Ok(())
            })?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

#[derive(clap::Args)]
pub struct CheckCameras {
    #[command(flatten)]
    scene: SceneArgs,
    /// Write the close-up of --role to this CSV file, in place of checking
    #[arg(short, long, value_name = "FILE", requires = "role")]
    output: Option<PathBuf>,
    /// The role whose close-up is written
    #[arg(long, value_name = "ID", requires = "output", allow_negative_numbers = true)]
    role: Option<i64>,
    /// Print JSON for scripts
    #[arg(long)]
    json: bool,
}

impl CheckCameras {
    pub fn run(&self, early: SceneArgs) -> Result<ExitCode> {
        let scene = self.scene.after(early);
        if let Some((path, role_id)) = self.output.as_ref().zip(self.role) {
            if !files::has_extension(path, &["csv"]) {
                return Err(Problem::new("a close-up is written as CSV; end the name in .csv")
                    .in_file(path));
            }
            let preview = scene.preview(None)?;
            let keys = close_up_keys(role_id, &preview.scene.body_of_role(role_id), &preview.scene);
            files::write_atomically(
                path,
                close_up::to_csv(keys.iter().map(CameraKey::to_sample)).as_bytes(),
            )?;
            return Ok(ExitCode::SUCCESS);
        }
        let Recording { setup, results, .. } = record(&*scene.playable_preview(None)?)?;
        let close_ups = setup
            .party
            .iter()
            .map(|participant| (Some(&participant.member), check_as_mvp(&setup, participant)));
        let tween =
            setup.settings.settlement.tween.then(|| (None, check_tween(&setup, &results.order())));
        let moves: Vec<_> = tween.into_iter().chain(close_ups).collect();
        if self.json {
            let one = |(member, flaws): &(Option<&crate::scene::Member>, Vec<FlawedStretch>)| {
                json!({
                    "move": if member.is_some() { "close_up" } else { "tween" },
                    "uid": member.map(|member| member.uid),
                    "flaws": flaws.iter().map(flaw_json).collect::<Vec<_>>(),
                })
            };
            print_json(&json!({ "moves": moves.iter().map(one).collect::<Vec<_>>() }))?;
        } else {
            print(|out| {
                moves.iter().try_for_each(|(member, flaws)| {
                    let name = member.map_or("The tween".into(), |member| {
                        format!("Close-up of {}", member.title().english())
                    });
                    writeln!(out, "{name}:{}", if flaws.is_empty() { " fine" } else { "" })?;
                    flaws
                        .iter()
                        .try_for_each(|flaw| writeln!(out, "  {}", flaw.to_text().english()))
                })
            })?;
        }
        Ok(ExitCode::from(u8::from(moves.iter().any(|(_, flaws)| !flaws.is_empty()))))
    }
}

fn flaw_json(stretch: &FlawedStretch) -> Value {
    let (flaw, screen) = match stretch.flaw {
        MoveFlaw::Cropped(screen) => ("cropped", Some(screen.to_string())),
        MoveFlaw::InLevel => ("in_level", None),
        MoveFlaw::Rolls => ("roll", None),
    };
    let [from, to] = stretch.secs.map(tidy);
    json!({ "flaw": flaw, "screen": screen, "from": from, "to": to, "worst": tidy(stretch.worst) })
}
