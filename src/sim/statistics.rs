//! The figures that results are worked out from.

use crate::formats::hit_log::HitLog;
use crate::scene::{Combatant, HitEnd, NameIndex, ResultsFrom, Scene, Statistics};

/// Each member's statistics, and how many seconds they were gathered in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MatchStatistics {
    /// In the party's order.
    pub tallies: Vec<Statistics>,
    pub secs: f64,
}

impl MatchStatistics {
    /// The figures that the scene gives in place of the fight's, if it does.
    pub fn given_by(scene: &Scene, log: Option<&HitLog>) -> Option<Self> {
        match (scene.settlement.results, log) {
            (ResultsFrom::Fight, _) => None,
            (ResultsFrom::Typed, _) => Some(Self {
                tallies: scene.members.iter().map(|member| member.results).collect(),
                secs: scene.settlement.typed_duration,
            }),
            (ResultsFrom::HitLog, Some(log)) => Some(Self::of_log(log, scene)),
            (ResultsFrom::HitLog, None) => Some(Self::zero(scene)),
        }
    }

    fn zero(scene: &Scene) -> Self {
        Self { tallies: vec![Statistics::default(); scene.members.len()], secs: 0.0 }
    }

    fn of_log(log: &HitLog, scene: &Scene) -> Self {
        let known = NameIndex::new(scene);
        let meant: Vec<_> = log.names.iter().map(|logged| known.find(&logged.name)).collect();
        let mut statistics = Self::zero(scene);
        // A negative amount is left out, because it would make shares meaningless.
        for row in log.rows.iter().filter(|row| row.amount > 0.0) {
            for (end, name) in [(HitEnd::Source, row.source), (HitEnd::Target, row.target)] {
                if let Some(Combatant::Member(who)) = meant[name as usize] {
                    statistics.tallies[who].count_hit(end, row.kind(), row.amount);
                }
            }
        }
        statistics.secs = log.duration();
        statistics
    }
}

/// These run with a statistic that the program does not have: the table's last row.
#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use crate::base::problem::Result;
    use crate::base::progress::Progress;
    use crate::formats::hit_log::{HitKind, HitLog};
    use crate::scene::{Document, Scene, Stat, Title, schema};
    use crate::sim::{Recording, Results, RunSetup};

    /// Two members whose results are typed in.
    fn typed([first, second]: [&str; 2]) -> Result<Scene> {
        let text = format!(
            "format = 2\nsettlement.results = 'typed'\n\
             member = [{{ uid = 1, results = {first} }}, {{ uid = 2, results = {second} }}]"
        );
        Ok(Document::parse(&text, None, &[])?.scene)
    }

    fn record(scene: Scene, log: Option<&HitLog>) -> Recording {
        Recording::new(RunSetup::new(&scene.into(), log), &Progress::default()).unwrap()
    }

    fn results(scene: Scene) -> Arc<Results> {
        Results::of_run(&RunSetup::new(&scene.into(), None), &Progress::default()).unwrap()
    }

    #[test]
    fn a_list_saved_before_the_new_statistic_opens_with_0_for_it() {
        let saved = typed(["[5, 6, 7]", "[0, 0, 0]"]).unwrap().members[0].results;
        let stats = [Stat::Damage, Stat::DamageTaken, Stat::Healing, Stat::Criticals];
        assert_eq!(stats.map(|stat| saved[stat]), [5.0, 6.0, 7.0, 0.0]);

        let member = &schema()["properties"]["member"]["items"]["properties"];
        assert_eq!(member["results"]["minItems"], 3);
        assert_eq!(member["results"]["maxItems"], Stat::ALL.len());
    }

    #[test]
    fn a_list_that_no_version_saved_is_refused_with_its_own_length() {
        let most = Stat::ALL.len();
        for length in [0, 2, most + 1] {
            let problem = typed([&format!("{:?}", vec![1; length]), "[0, 0, 0]"]).unwrap_err();
            let advice = format!("found a list of {length}; write {most} numbers");
            assert!(problem.to_string().contains(&advice), "{problem}");
        }
    }

    #[test]
    fn only_the_statistics_that_count_decide_the_mvp() {
        for &stat in Stat::ALL {
            // The first member leads narrowly, until the second has nearly all of one statistic.
            let mut scene = typed(["[11, 10, 10]", "[10, 10, 10]"]).unwrap();
            scene.members[1].results[stat] = 1e6;
            let expected = if stat.counts_toward_mvp() { 1 } else { 0 };
            assert_eq!(results(scene).mvp, Some(expected), "{stat:?}");
        }
        assert!(!Stat::Criticals.counts_toward_mvp());
    }

    #[test]
    fn the_new_statistic_has_shares_and_can_win_a_title() {
        let mut scene = typed(["[9, 9, 9]", "[1, 1, 1]"]).unwrap();
        scene.members[0].results[Stat::Criticals] = 1.0;
        scene.members[1].results[Stat::Criticals] = 3.0;
        scene.titles = vec![Title { stat: Some(Stat::Criticals), ..Title::default() }];
        let results = results(scene);
        let winner = results.cards.iter().find(|card| !card.titles.is_empty()).unwrap();
        assert_eq!((winner.who, winner.share[Stat::Criticals]), (1, 0.75));
    }

    #[test]
    fn the_fight_counts_the_new_statistic() {
        let mut scene = typed(["[0, 0, 0]"; 2]).unwrap();
        scene.settlement = Default::default();
        scene.game.enemies = 20;
        let recording = record(scene, None);
        let criticals = recording.hits.hits.iter().filter(|hit| hit.kind == HitKind::Critical);
        let count = criticals.count();
        assert!(count > 0);
        assert_eq!(recording.results().total[Stat::Criticals], count as f64);
    }
}
