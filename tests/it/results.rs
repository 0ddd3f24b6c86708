//! Titles, order, shares and likes.

use curtaincall::internals::scene::{Scene, Stat, Title};
use curtaincall::internals::sim::{MatchStatistics, Results, RunSettings, Statistics};

use crate::runs::{Run, play, scene};
use crate::support::{Folder, assert_mentions, demo};

fn results(scene: &Scene, secs: f64, tallies: [[f64; 3]; 3]) -> Results {
    Results::new(
        &RunSettings::new(scene),
        &MatchStatistics { tallies: tallies.map(Statistics).into(), secs },
    )
}

/// Ann deals the most, and Bo does some of everything.
const TALLIES: [[f64; 3]; 3] = [[600.0, 0.0, 0.0], [300.0, 150.0, 80.0], [100.0, 250.0, 20.0]];

fn titles(results: &Results) -> Vec<(usize, Vec<String>)> {
    results
        .cards
        .iter()
        .map(|card| (card.who, card.titles.iter().map(|title| title.name.english()).collect()))
        .collect()
}

#[test]
fn the_mvp_is_not_whoever_dealt_the_most() {
    let results = results(&scene("", ""), 10.0, TALLIES);
    let expected = [(1, vec!["MVP", "Lifesaver"]), (2, vec!["Bulwark"]), (0, vec!["Top damage"])];
    assert_eq!(format!("{:?}", titles(&results)), format!("{expected:?}"));
    assert_eq!(results.mvp, Some(1));
}

#[test]
fn titles_are_configured_and_listed_by_type_and_then_level() {
    let title = |name: &str, stat, level| Title { name: name.into(), stat, level };
    let mut scene = scene("settlement.mvp=2", "");
    scene.titles = vec![
        title("Medic", Some(Stat::Healing), 1),
        title("Second blade", Some(Stat::Damage), 2),
        title("Third medic", Some(Stat::Healing), 3),
        title("Star", None, 1),
    ];
    let results = results(&scene, 10.0, TALLIES);
    assert_eq!(titles(&results)[0].1, ["Star", "Second blade", "Medic"]);
    assert!(
        results.cards[1..].iter().all(|card| card.titles.is_empty()),
        "nobody is honoured for 0"
    );
}

#[test]
fn after_the_mvp_the_latest_to_join_comes_first() {
    for (settings, order) in
        [("", [0, 2, 1]), ("member.1.joined=9 member.2.joined=4 member.0.joined=1", [0, 1, 2])]
    {
        assert_eq!(
            results(&scene(&format!("settlement.mvp=1 {settings}"), ""), 1.0, TALLIES).order(),
            order
        );
    }
}

#[test]
fn no_mvp_is_a_warning_and_the_show_goes_on() {
    let mut scene = scene("", "1 FinishMatch");
    scene.titles = vec![Title { stat: Some(Stat::Damage), ..Title::default() }];
    let run = Run::of(scene);
    assert_eq!(run.times("results mvp=null"), [1.05]);
    assert_eq!(run.show.recording.events.iter().filter(|event| event.what.is_warning()).count(), 1);
    assert_eq!(run.events("phase").len(), 4);
}

#[test]
fn totals_maxima_shares_and_rates() {
    let worked = results(&scene("", ""), 20.0, TALLIES);
    assert_eq!((worked.total.0, worked.most.0), ([1000.0, 400.0, 100.0], [600.0, 250.0, 80.0]));
    assert_eq!(
        (worked.cards[0].share.0, worked.cards[0].per_second.0),
        ([0.3, 0.375, 0.8], [15.0, 7.5, 4.0])
    );
    assert_eq!(results(&scene("", ""), 0.0, TALLIES).cards[0].per_second, Statistics::default());
    assert_eq!(
        results(&scene("", ""), 5.0, Default::default()).cards[0].share,
        Statistics::default()
    );
}

#[test]
fn results_come_from_the_fight_or_typed_values_or_a_hit_log() {
    let mut run = Run::of(demo());
    let dealt: f64 =
        run.at(1e4).server.players.iter().map(|player| player.tally[Stat::Damage]).sum();
    assert!(dealt > 1e4 && run.show.recording.results.total[Stat::Damage] == dealt);

    let folder = Folder::new();
    let typed = "results --json --set settlement.results=typed --set member.6.results=600,0,0";
    let typed = folder.run(typed).expect(0).json();
    assert_eq!(
        (&typed["mvp"], &typed["members"][0]["per_second"]["damage"]),
        (&7.into(), &5.0.into())
    );

    folder.write(
        "log.csv",
        "time,amount,source,target,kind\n1,40,pip,Ogre,\n2,30,Ogre,3,\n5,8,7.0,3,heal\n5,-9,1,2,\n",
    );
    let logged = folder
        .run("results --json --set settlement.results=hit_log --set hits.log=log.csv")
        .expect(0)
        .json();
    assert_eq!(
        logged["total"],
        serde_json::json!({ "damage": 40.0, "damage_taken": 30.0, "healing": 8.0 })
    );
    assert_eq!((&logged["mvp"], &logged["duration"]), (&7.into(), &4.0.into()));
    assert_mentions(
        folder.run("results --set settlement.results=hit_log").expect(0).stderr,
        &["no hit log"],
    );
}

#[test]
fn nobody_likes_themselves_or_twice() {
    let cues = "0.5 Like 2 3; 1 FinishMatch; 6 Settle; 7 Like 1 2; 7 Like 1 2; 7 Like 3 2; 8 Like 3 2; 8 Like 1 2; 9 Like 1 1; 9 Like 2 2; 10 Quit 3; 11 Like 3 1; 95 Like 2 1";
    let mut run = play("", cues);
    assert_eq!(run.story("like to=2", "from"), "7 3, 7.05 1");
    assert_eq!(run.times("refused"), [0.5, 8.0, 8.0, 9.0, 9.0, 11.0, 95.0]);
    assert_eq!([0, 1, 2].map(|who| run.at(10.0).client.settlement.likes.count(who)), [0, 2, 0]);
}
