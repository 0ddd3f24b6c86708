//! A small party and a large one, for showing what a camera does to an ordinary photo.

use super::{JudgedParty, Party, PartyJudge, PhotoReport, SweepInputs};

/// The parties and the place are chosen once, so that reports on other settings can be compared.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TypicalParties {
    /// The small one is first. A team that has only one size of party has only one.
    parties: Vec<Party>,
    /// An index into the report's dungeons.
    dungeon: usize,
    screen: usize,
}

impl TypicalParties {
    /// They stand where the report's worst photo was taken, as that is where a fix has most to show.
    /// With no flawed party they are in the first dungeon, on the first screen.
    pub fn of(report: &PhotoReport) -> Self {
        let Some(first) = report.dungeons.first() else { return Self::default() };
        let (inputs, screen) = match report.worst_flawed().next() {
            Some((inputs, judged)) => (inputs, judged.screen),
            None => (&first.inputs, 0),
        };
        let place = report.dungeons.iter().position(|it| std::ptr::eq(&it.inputs, inputs));
        let sizes = inputs.rules.limits.party_sizes();
        let mut parties: Vec<_> = [*sizes.start(), *sizes.end()]
            .map(|size| Party::mixed(size, inputs.type_count()))
            .into();
        parties.dedup();
        Self { parties, dungeon: place.unwrap_or_default(), screen }
    }

    /// How they come out in a report on the same dungeons, screens and types of player.
    pub fn judged_in<'a>(&self, report: &'a PhotoReport) -> Vec<(&'a SweepInputs, JudgedParty)> {
        let Some(inputs) = report.dungeons.get(self.dungeon).map(|it| &it.inputs) else {
            return Vec::new();
        };
        let line_ups = inputs.line_ups();
        let judge = PartyJudge::new(&line_ups);
        let photo = |&party: &Party| (inputs, judge.judge(party).screens[self.screen].1);
        self.parties.iter().map(photo).collect()
    }
}

impl PhotoReport {
    /// Up to `most` of the worst flawed parties, or the typical ones if no party is flawed.
    pub fn worst_or_typical(&self, most: usize) -> Vec<(&SweepInputs, JudgedParty)> {
        match self.flawed() {
            0 => TypicalParties::of(self).judged_in(self),
            _ => self.worst_flawed().take(most).collect(),
        }
    }
}
