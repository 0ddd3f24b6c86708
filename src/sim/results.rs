//! A match's results. They are worked out once, by the server, and no view adds to them.

use std::cmp::Reverse;
use std::ops::{Index, IndexMut};

use super::RunSettings;
use crate::base::language::text;
use crate::formats::hit_log::{HitKind, HitLog};
use crate::scene::{Scene, Stat, TitleInUse};

/// One number for each statistic.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Statistics(pub [f64; Stat::ALL.len()]);

impl Index<Stat> for Statistics {
    type Output = f64;

    fn index(&self, stat: Stat) -> &f64 {
        &self.0[stat as usize]
    }
}

impl IndexMut<Stat> for Statistics {
    fn index_mut(&mut self, stat: Stat) -> &mut f64 {
        &mut self.0[stat as usize]
    }
}

impl Statistics {
    fn from_fn(value: impl Fn(Stat) -> f64) -> Self {
        Self(std::array::from_fn(|index| value(Stat::ALL[index])))
    }
}

/// Each member's statistics, and how many seconds they were gathered in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MatchStatistics {
    pub tallies: Vec<Statistics>,
    pub secs: f64,
}

impl MatchStatistics {
    pub fn typed(scene: &Scene) -> Self {
        let tallies = scene.members.iter().map(|member| Statistics(member.results)).collect();
        Self { tallies, secs: scene.settlement.typed_duration }
    }

    pub fn of_log(log: &HitLog, scene: &Scene) -> Self {
        let members: Vec<_> = log.names.iter().map(|name| scene.member_called(name)).collect();
        let mut tallies = vec![Statistics::default(); scene.members.len()];
        // A negative amount is no share of anything.
        for row in log.rows.iter().filter(|row| row.amount > 0.0) {
            let is_heal = row.kind == HitKind::Heal;
            if let Some(source) = members[row.source as usize] {
                tallies[source][if is_heal { Stat::Healing } else { Stat::Damage }] += row.amount;
            }
            if let Some(target) = members[row.target as usize].filter(|_| !is_heal) {
                tallies[target][Stat::DamageTaken] += row.amount;
            }
        }
        let ends = log.rows.first().zip(log.rows.last());
        Self { tallies, secs: ends.map_or(0.0, |(first, last)| last.time - first.time) }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    /// Their place in the party.
    pub who: usize,
    /// By type and then level.
    pub titles: Vec<TitleInUse>,
    pub tally: Statistics,
    /// Of the party's total.
    pub share: Statistics,
    pub per_second: Statistics,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Results {
    /// The MVP's first, and the rest by join time, latest first.
    pub cards: Vec<Card>,
    pub mvp: Option<usize>,
    pub total: Statistics,
    pub most: Statistics,
    pub secs: f64,
}

fn ratio(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { part / whole } else { 0.0 }
}

impl Results {
    pub fn new(
        settings: &RunSettings,
        MatchStatistics { tallies, secs }: &MatchStatistics,
    ) -> Self {
        let total = Statistics::from_fn(|stat| tallies.iter().map(|tally| tally[stat]).sum());
        let most =
            Statistics::from_fn(|stat| tallies.iter().map(|tally| tally[stat]).fold(0.0, f64::max));
        let card = |(who, &tally): (usize, &Statistics)| Card {
            who,
            titles: Vec::new(),
            tally,
            share: Statistics::from_fn(|stat| ratio(tally[stat], total[stat])),
            per_second: Statistics::from_fn(|stat| ratio(tally[stat], *secs)),
        };
        let mut cards: Vec<_> = tallies.iter().enumerate().map(card).collect();

        let mut titles = settings.titles.clone();
        titles.sort_by_key(|title| (title.stat.map(|stat| stat as usize), title.level));
        let (chosen, mut mvp) =
            (settings.settlement.mvp.and_then(|uid| settings.member_index(uid)), None);
        for title in titles {
            if let Some(holder) = holder(&title, &cards, chosen) {
                mvp = mvp.or(title.stat.is_none().then_some(holder));
                cards[holder].titles.push(title);
            }
        }
        let joined = |card: &Card| settings.members[card.who].joined;
        cards.reverse();
        cards.sort_by(|a, b| joined(b).total_cmp(&joined(a)));
        cards.sort_by_key(|card| Reverse(Some(card.who) == mvp));
        Self { cards, mvp, total, most, secs: *secs }
    }

    /// Whom the close-up is of: the MVP, or with none whoever is listed first.
    pub fn star(&self) -> Option<&Card> {
        self.cards.first()
    }

    pub fn order(&self) -> Vec<usize> {
        self.cards.iter().map(|card| card.who).collect()
    }
}

/// With no statistic, merit is all of one's shares together. Ties go to the earlier member.
fn holder(title: &TitleInUse, cards: &[Card], chosen: Option<usize>) -> Option<usize> {
    let merit = |card: &Card| match title.stat {
        Some(stat) => card.tally[stat],
        None if Some(card.who) == chosen => f64::INFINITY,
        None => card.share.0.iter().sum(),
    };
    let mut ranked: Vec<_> =
        cards.iter().filter(|card| title.stat.is_none() || merit(card) > 0.0).collect();
    ranked.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
    ranked.get(title.level as usize - 1).map(|card| card.who)
}

/// For each member, a bit for everyone who likes them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Likes([u8; crate::scene::MAX_MEMBERS]);

impl Likes {
    pub fn has(&self, from: usize, to: usize) -> bool {
        self.0[to] >> from & 1 == 1
    }

    pub fn count(&self, to: usize) -> u32 {
        self.0[to].count_ones()
    }

    pub fn add(&mut self, from: usize, to: usize) -> Result<(), super::Refusal> {
        if from == to {
            return Err(text!("nobody likes themselves"));
        }
        if self.has(from, to) {
            return Err(text!("a second like changes nothing"));
        }
        self.0[to] |= 1 << from;
        Ok(())
    }
}
