//! Titles, order, shares and likes. The unit tests in `src/sim/statistics.rs` add a statistic.

use curtaincall::internals::base::time::Ticks;
use curtaincall::internals::formats::hit_log::HitKind;
use curtaincall::internals::scene::{Scene, Stat, Statistics, Title};
use curtaincall::internals::sim::{MatchStatistics, Results, RunSettings};
use serde_json::json;

use crate::runs::{Run, play, scene};
use crate::support::{Folder, assert_mentions, demo, parse};

/// The statistics that the figures in these tests stand for.
const STATS: [Stat; 3] = [Stat::Damage, Stat::DamageTaken, Stat::Healing];
/// Ann deals the most, and Bo does some of everything.
const TALLIES: [[f64; 3]; 3] = [[600.0, 0.0, 0.0], [300.0, 150.0, 80.0], [100.0, 250.0, 20.0]];

fn results(scene: &Scene, secs: f64, tallies: [[f64; 3]; 3]) -> Results {
    let tally = |figures: [f64; 3]| {
        let mut tally = Statistics::default();
        for (stat, figure) in STATS.into_iter().zip(figures) {
            tally[stat] = figure;
        }
        tally
    };
    let statistics = MatchStatistics { tallies: tallies.map(tally).into(), secs };
    Results::new(&RunSettings::new(scene), &statistics)
}

fn figures(statistics: Statistics) -> [f64; 3] {
    STATS.map(|stat| statistics[stat])
}

/// The titles on each card, like "MVP, Lifesaver".
fn titles(results: &Results) -> Vec<String> {
    let cards = results.cards.iter();
    let names = cards.map(|card| card.titles.iter().map(|title| title.name.english()));
    names.map(|names| names.collect::<Vec<_>>().join(", ")).collect()
}

#[test]
fn the_mvp_is_not_whoever_dealt_the_most() {
    let results = results(&scene("", ""), 10.0, TALLIES);
    assert_eq!(results.mvp, Some(1));
    assert_eq!(results.order(), [1, 2, 0]);
    assert_eq!(titles(&results), ["MVP, Lifesaver", "Bulwark", "Top damage"]);
}

#[test]
fn titles_are_configured_and_listed_by_type_and_then_level() {
    let title = |name: &str, stat, level| Title { name: name.into(), stat, level };
    // Ann is chosen although Bo has more merit.
    let mut scene = scene("settlement.mvp=1", "");
    scene.titles = vec![
        title("Medic", Some(Stat::Healing), 1),
        title("Second blade", Some(Stat::Damage), 2),
        title("Third medic", Some(Stat::Healing), 3),
        title("Runner-up", None, 2),
        title("Star", None, 1),
    ];
    let results = results(&scene, 10.0, TALLIES);
    assert_eq!(results.mvp, Some(0));
    // Ann is third in healing, but nobody is honoured for 0.
    assert_eq!(titles(&results), ["Star", "", "Runner-up, Second blade, Medic"]);
}

#[test]
fn after_the_mvp_the_latest_to_join_comes_first() {
    for (settings, order) in
        [("", [0, 2, 1]), ("member.1.joined=9 member.2.joined=4 member.0.joined=1", [0, 1, 2])]
    {
        let scene = scene(&format!("settlement.mvp=1 {settings}"), "");
        assert_eq!(results(&scene, 1.0, TALLIES).order(), order);
    }
}

#[test]
fn no_mvp_is_a_warning_and_the_settlement_goes_on() {
    let mut scene = scene("", "1 FinishMatch");
    scene.titles = vec![Title { stat: Some(Stat::Damage), ..Title::default() }];
    let run = Run::of(scene);
    assert_eq!(run.times("results mvp=null"), [1.05]);
    assert_eq!(run.show.recording.events.iter().filter(|event| event.what.is_warning()).count(), 1);
    assert_eq!(run.story("phase", "phase"), "1.05 prepare, 1.65 close_up, 61.05 photo, 91 ended");
}

#[test]
fn totals_maxima_shares_and_rates() {
    let results = results(&scene("", ""), 20.0, TALLIES);
    assert_eq!(figures(results.total), [1000.0, 400.0, 100.0]);
    assert_eq!(figures(results.most), [600.0, 250.0, 80.0]);
    assert_eq!(figures(results.cards[0].share), [0.3, 0.375, 0.8]);
    assert_eq!(figures(results.cards[0].per_second), [15.0, 7.5, 4.0]);
}

#[test]
fn a_total_or_a_duration_of_zero_gives_zero() {
    let scene = scene("", "");
    assert_eq!(figures(results(&scene, 0.0, TALLIES).cards[0].per_second), [0.0; 3]);
    assert_eq!(figures(results(&scene, 5.0, [[0.0; 3]; 3]).cards[0].share), [0.0; 3]);
}

/// The expected figures come from the hits that reached the client, not from the server's tallies.
#[test]
fn the_fights_results_add_up_the_hits_that_the_player_saw() {
    let recording = Run::of(demo()).show.recording;
    let local = recording.setup.local;
    let party_size = recording.setup.party.len();
    let mut party_total = [0.0; 3];
    let mut own_total = [0.0; 3];
    for hit in &recording.hits.hits {
        let target = hit.target as usize;
        let (stat, is_own) = match hit.kind {
            HitKind::Heal => (Stat::Healing, hit.is_own),
            _ if target < party_size => (Stat::DamageTaken, target == local),
            _ => (Stat::Damage, hit.is_own),
        };
        party_total[stat as usize] += f64::from(hit.amount);
        if is_own {
            own_total[stat as usize] += f64::from(hit.amount);
        }
    }
    let results = recording.results();
    assert!(party_total.iter().all(|&total| total > 0.0), "{party_total:?}");
    assert_eq!(figures(results.total), party_total);
    let own_card = results.cards.iter().find(|card| card.who == local).unwrap();
    assert_eq!(figures(own_card.tally), own_total);
    let warmup = Ticks::from_secs(recording.setup.settings.game.warmup);
    assert_eq!(results.secs, (recording.match_end - warmup).secs());
}

#[test]
fn results_can_be_typed_in() {
    let command = "results --json --set settlement.results=typed --set member.6.results=600,0,0";
    let results = Folder::new().run(command).expect(0).json();
    assert_eq!(results["mvp"], 7);
    assert_eq!(results["members"][0]["per_second"]["damage"], 5.0);
}

#[test]
fn typed_results_that_make_no_sense_say_what_to_write() {
    for (written, advice) in [
        ("[1, 2]", "found a list of 2; write"),
        ("7", "numbers in brackets, like [0, 0, 0"),
        ("[1, 'two', 3]", "write a number"),
        ("[1, -2, 3]", "a number from 0 to"),
    ] {
        let problem = parse(&format!("[[member]]\nuid = 1\nresults = {written}")).err().unwrap();
        assert_mentions(problem, &["line 4: member.0.results", advice]);
    }
}

#[test]
fn results_can_come_from_a_hit_log() {
    let folder = Folder::new();
    folder.write(
        "log.csv",
        "time,amount,source,target,kind\n1,40,pip,Ogre,\n2,30,Ogre,3,\n5,8,7.0,3,heal\n5,0,1,2,\n",
    );
    let command = "results --json --set settlement.results=hit_log";
    let results = folder.run(&format!("{command} --set hits.log=log.csv")).expect(0).json();
    let totals = STATS.map(|stat| results["total"][stat.key()].clone());
    assert_eq!(totals, [json!(40.0), json!(30.0), json!(8.0)]);
    assert_eq!(results["mvp"], 7);
    assert_eq!(results["duration"], 4.0);
    assert_mentions(folder.run(command).expect(0).stderr, &["no hit log"]);
}

#[test]
fn nobody_likes_themselves_or_twice() {
    let cues = "0.5 Like 2 3; 1 FinishMatch; 6 Settle; 7 Like 1 2; 7 Like 1 2; 7 Like 3 2;
        8 Like 3 2; 8 Like 1 2; 9 Like 1 1; 9 Like 2 2; 10 Quit 3; 11 Like 3 1; 95 Like 2 1";
    let mut run = play("", cues);
    assert_eq!(run.story("like to=2", "from"), "7 3, 7.05 1");
    assert_eq!(
        run.story("refused", "why"),
        "0.5 the settlement has not started, \
         8 a second like changes nothing, 8 a second like changes nothing, \
         9 nobody likes themselves, 9 nobody likes themselves, \
         11 that member has no body in play, 95 the settlement has ended"
    );
    let likes = run.at(10.0).client.settlement.likes;
    assert_eq!([0, 1, 2].map(|who| likes.count(who)), [0, 2, 0]);
}
