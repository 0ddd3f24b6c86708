//! Tiers of hits whose log does not give their target's health.

use curtaincall::internals::analysis::assumed_health::HealthSource;
use curtaincall::internals::popup::Style;
use curtaincall::internals::scene::TierBasis;

use crate::popups::all_popups;
use crate::support::{Folder, assert_mentions, demo, preview_of};
use crate::ui::User;

const LOG: &str = "time,amount\n0.5,2000\n1,3000\n1.5,5000\n2,9000\n";

#[test]
fn the_command_line_warns_of_a_made_up_health_until_its_advice_is_followed() {
    let folder = Folder::new();
    folder.write("a.csv", LOG);
    let warnings = |options: &str| {
        folder.run(format!("popups --hits a.csv {options}").trim()).expect(0).stderr
    };
    let raw = "--set popup.basis=raw --set popup.white_below=3000 --set popup.orange_above=5000";
    assert_mentions(warnings(""), &["100%", "made-up", "1000", "hits.target_health", raw]);
    assert_eq!(warnings(raw) + &warnings("--set hits.target_health=8000"), "");
}

#[test]
fn only_an_ordinary_hit_on_an_unknown_target_with_no_health_is_made_up() {
    let folder = Folder::new();
    let known = demo().enemy_types[0].name.clone();
    for (row, source) in [
        ("5,Stranger,,damage", Some(HealthSource::MadeUp)),
        ("5,,,damage", Some(HealthSource::MadeUp)),
        (&format!("5,{known},,damage"), Some(HealthSource::Scene)),
        ("5,Stranger,70,damage", None),
        ("5,Stranger,,heal", None),
    ] {
        let mut scene = demo();
        scene.hits.log =
            Some(folder.write("a.csv", format!("time,amount,target,max_health,kind\n0,{row}")));
        assert_eq!(preview_of(scene).assumed_health().map(|it| it.source), source, "{row}");
    }
}

#[test]
fn a_given_health_yields_to_the_logs_and_to_a_known_targets() {
    let mut scene = demo();
    scene.hits.target_health = Some(10.0);
    scene.enemy_types[0].health = 1000.0;
    let log = format!(
        "time,amount,target,max_health\n0,9,Stranger,\n1,9,Stranger,18\n2,9,{},",
        scene.enemy_types[0].name
    );
    let styles: Vec<_> = all_popups(&scene, &log).iter().map(|(popup, _)| popup.style).collect();
    assert_eq!(styles, [Style::Orange, Style::Yellow, Style::White]);
}

#[test]
fn the_verdict_names_the_health_that_it_rests_on() {
    let folder = Folder::new();
    folder.write("a.csv", LOG);
    for (option, premise) in
        [("", "made-up one"), (" --set hits.target_health=8000", "8000 that you gave")]
    {
        let found =
            folder.run(&format!("check --only popups --json --set hits.log=a.csv{option}")).json();
        assert_mentions(&found["rests_on"], &[premise]);
    }
}

fn user_with_the_log(folder: &Folder) -> User {
    folder.write("a.csv", LOG);
    let mut user = User::opens(Some(&folder.write("a.toml", "format = 2\nhits.log = 'a.csv'")));
    user.waits_until(|user| user.sees("made-up one"));
    user
}

#[test]
fn the_banner_leads_to_the_question_in_the_hits_tab() {
    let folder = Folder::new();
    let mut user = user_with_the_log(&folder);
    user.clicks("Give the health…");
    user.sets("Targets' health", "8000");
    assert_eq!(user.scene().hits.target_health, Some(8000.0));
    assert!(!user.sees("made-up one"));
}

#[test]
fn the_banner_offers_thresholds_from_the_logs_own_amounts() {
    let folder = Folder::new();
    let mut user = user_with_the_log(&folder);
    user.clicks("Use raw amounts: 3000 and 5000");
    let popup = &user.scene().popup;
    assert_eq!(
        (popup.basis, popup.white_below, popup.orange_above),
        (TierBasis::Raw, 3000.0, 5000.0)
    );
    assert!(!user.sees("made-up one"));
}
