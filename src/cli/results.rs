//! `curtaincall results`.

use std::io::{self, Write};

use serde_json::{Map, Value, json};

use super::input::SceneArgs;
use super::output::{print, print_json, tidy, warn, with_progress};
use crate::base::problem::{Problem, Result};
use crate::scene::{Stat, Statistics};
use crate::sim::{Card, Results, RunSetup};

pub fn run(scene: &SceneArgs, json: bool) -> Result<()> {
    let project = scene.load_playable(None)?;
    let setup = project.preview().run_setup();
    let results = with_progress("Playing the run", |progress| Results::of_run(setup, progress))?;
    if results.mvp.is_none() {
        warn(&Problem::new("there is no MVP, because nobody holds a title with no statistic"));
    }
    if json {
        return print_json(&to_json(setup, &results));
    }
    print(|out| describe(out, setup, &results))
}

fn titles(card: &Card) -> Vec<String> {
    card.titles.iter().map(|title| title.name.english()).collect()
}

fn by_statistic(values: &Statistics) -> Map<String, Value> {
    Stat::ALL.iter().map(|&stat| (stat.key().into(), tidy(values[stat]).into())).collect()
}

fn to_json(setup: &RunSetup, results: &Results) -> Value {
    let members = results.cards.iter().map(|card| {
        let member = &setup.party[card.who].member;
        json!({
            "uid": member.uid,
            "name": member.name,
            "titles": titles(card),
            "amount": by_statistic(&card.tally),
            "share": by_statistic(&card.share),
            "per_second": by_statistic(&card.per_second),
        })
    });
    json!({
        "mvp": results.mvp.map(|index| setup.party[index].member.uid),
        "duration": results.secs,
        "total": by_statistic(&results.total),
        "most": by_statistic(&results.most),
        "members": members.collect::<Value>(),
    })
}

fn describe(out: &mut dyn Write, setup: &RunSetup, results: &Results) -> io::Result<()> {
    for card in &results.cards {
        let name = setup.party[card.who].member.title().english();
        writeln!(out, "{name}  {}", titles(card).join(", "))?;
        for &stat in Stat::ALL {
            let label = stat.label().english();
            let amount = card.tally[stat];
            let percent = card.share[stat] * 100.0;
            let rate = card.per_second[stat];
            writeln!(out, "  {label:<13}{amount:>10.0}{percent:>6.1}%{rate:>10.1} a second")?;
        }
    }
    Ok(())
}
