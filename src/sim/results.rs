//! A match's results. The server works them out once, and no view adds to them.

use super::{MatchStatistics, RunSettings};
use crate::scene::{Stat, Statistics, TitleInUse};

/// One member's results.
#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    /// Their place in the party.
    pub who: usize,
    /// Sorted by statistic and then by level, so the MVP's title comes first.
    pub titles: Vec<TitleInUse>,
    pub tally: Statistics,
    /// Their share of the party's total, from 0 to 1.
    pub share: Statistics,
    pub per_second: Statistics,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Results {
    /// The MVP's card comes first. The rest follow by join time, latest first.
    pub cards: Vec<Card>,
    /// The MVP's place in the party.
    pub mvp: Option<usize>,
    pub total: Statistics,
    /// The highest figure that any one member has.
    pub most: Statistics,
    pub secs: f64,
}

impl Results {
    pub fn new(settings: &RunSettings, statistics: &MatchStatistics) -> Self {
        let secs = statistics.secs;
        let figures = |stat: Stat| statistics.tallies.iter().map(move |tally| tally[stat]);
        let total = Statistics::from_fn(|stat| figures(stat).sum());
        let most = Statistics::from_fn(|stat| figures(stat).fold(0.0, f64::max));
        let card = |(who, &tally): (usize, &Statistics)| Card {
            who,
            titles: Vec::new(),
            tally,
            share: Statistics::from_fn(|stat| ratio_or_zero(tally[stat], total[stat])),
            per_second: Statistics::from_fn(|stat| ratio_or_zero(tally[stat], secs)),
        };
        let mut cards: Vec<_> = statistics.tallies.iter().enumerate().map(card).collect();
        let mvp = award_titles(&mut cards, settings);

        let is_mvp = |card: &Card| Some(card.who) == mvp;
        let joined = |card: &Card| settings.members[card.who].joined;
        cards.sort_by(|a, b| {
            is_mvp(b).cmp(&is_mvp(a)).then(joined(b).total_cmp(&joined(a))).then(b.who.cmp(&a.who))
        });
        Self { cards, mvp, total, most, secs }
    }

    /// The card of whomever the close-up shows: the MVP, or without one whoever is listed first.
    pub fn featured(&self) -> Option<&Card> {
        self.cards.first()
    }

    /// The members' places in the party, in the order of their cards.
    pub fn order(&self) -> Vec<usize> {
        self.cards.iter().map(|card| card.who).collect()
    }
}

fn ratio_or_zero(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { part / whole } else { 0.0 }
}

/// Puts each title on its holder's card, and returns the MVP. `cards` are in the party's order.
fn award_titles(cards: &mut [Card], settings: &RunSettings) -> Option<usize> {
    let chosen_mvp = settings.settlement.mvp.and_then(|uid| settings.member_index(uid));
    let mut titles = settings.titles.clone();
    titles.sort_by_key(|title| (title.stat, title.level));
    let mut mvp = None;
    for title in titles {
        let Some(holder) = holder_of(&title, cards, chosen_mvp) else { continue };
        if title.stat.is_none() {
            mvp.get_or_insert(holder);
        }
        cards[holder].titles.push(title);
    }
    mvp
}

/// Nobody wins a statistic's title with 0, and a tie goes to the earlier member.
fn holder_of(title: &TitleInUse, cards: &[Card], chosen_mvp: Option<usize>) -> Option<usize> {
    let merit = |card: &Card| match title.stat {
        Some(stat) => card.tally[stat],
        None if Some(card.who) == chosen_mvp => f64::INFINITY,
        None => mvp_merit(card),
    };
    let is_eligible = |card: &&Card| title.stat.is_none() || merit(card) > 0.0;
    let mut ranked: Vec<_> = cards.iter().filter(is_eligible).collect();
    ranked.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
    ranked.get(title.level as usize - 1).map(|card| card.who)
}

/// Shares are added, not amounts, so that healing weighs as much as damage.
fn mvp_merit(card: &Card) -> f64 {
    Stat::ALL.iter().filter(|stat| stat.counts_toward_mvp()).map(|&stat| card.share[stat]).sum()
}
