//! Judges one party of a sweep: every member, on every screen, with each MVP.

use std::cmp::Ordering;

use smallvec::{SmallVec, smallvec};

use crate::analysis::framing::{
    FlawSet, Judgement, LineUp, LineUps, Party, PhotoJudge, Sighting, Sought,
};

/// Most teams list no more screens than this, and their parties are judged without allocating.
type PerScreen<T> = SmallVec<[T; 4]>;

/// One photo of a party: with one MVP, on one screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JudgedParty {
    pub party: Party,
    /// The screen's index.
    pub screen: usize,
    /// The flaws in that photo, but for those that the team accepts.
    pub counted_flaws: FlawSet,
    /// [`PhotoJudge::badness`].
    pub badness: f64,
    /// How long into the photo the gravest of those flaws first shows.
    pub secs: f64,
}

impl JudgedParty {
    /// Worst first, and then in the parties' order, so that threads cannot change a result.
    pub fn order(&self, other: &Self) -> Ordering {
        other
            .badness
            .total_cmp(&self.badness)
            .then_with(|| (self.party, self.screen).cmp(&(other.party, other.screen)))
    }
}

#[derive(Clone, Debug)]
pub struct PartyJudgement {
    /// The worst of each measure, and every flaw, over all its photos.
    pub overall: Judgement,
    /// Its worst photo, which is flawed if any is.
    pub worst: JudgedParty,
    /// For each screen, the flaws that it has there and its worst photo there.
    pub screens: PerScreen<(FlawSet, JudgedParty)>,
    /// The members' mean height, as a share of the picture's shorter side.
    pub mean_height: f64,
}

/// When the gravest flaw of a photo first shows, which is the moment to look at. Of two that are as
/// grave it is the later, which is the harder to find.
#[derive(Clone, Copy, Default)]
struct Onset {
    gravity: f64,
    secs: f64,
}

impl Onset {
    fn consider(&mut self, new_flaws: FlawSet, secs: f64) {
        if new_flaws.is_empty() {
            return;
        }
        for gravity in new_flaws.iter().map(|flaw| FlawSet::from_iter([flaw]).gravity()) {
            if (gravity, secs) > (self.gravity, self.secs) {
                *self = Self { gravity, secs };
            }
        }
    }
}

pub struct PartyJudge<'a> {
    line_ups: &'a LineUps<'a>,
    /// One for each of their rigs.
    photo_judges: Vec<PhotoJudge<'a>>,
}

impl<'a> PartyJudge<'a> {
    pub fn new(line_ups: &'a LineUps<'a>) -> Self {
        let rules = &line_ups.inputs.rules;
        let judge = |rig| PhotoJudge::new(rig, &line_ups.site, rules).seeking(Sought::EachFlawOnce);
        Self { line_ups, photo_judges: line_ups.rigs.iter().map(judge).collect() }
    }

    /// The same judge, for only those flaws that the camera's distance decides.
    pub fn of_distance(self) -> Self {
        let photo_judges =
            self.photo_judges.into_iter().map(|it| it.seeking(Sought::FlawsOfDistance));
        Self { photo_judges: photo_judges.collect(), ..self }
    }

    pub fn judge(&self, party: Party) -> PartyJudgement {
        let screen_count = self.line_ups.inputs.camera.screens.len();
        let unseen = JudgedParty {
            party,
            screen: 0,
            counted_flaws: FlawSet::NONE,
            badness: f64::NEG_INFINITY,
            secs: 0.0,
        };
        let mut result = PartyJudgement {
            overall: Judgement::NONE,
            worst: unseen,
            screens: smallvec![(FlawSet::NONE, unseen); screen_count],
            mean_height: 0.0,
        };
        self.line_ups.of(party, |line_ups| {
            let members_seen = (line_ups.len() * screen_count * party.size()) as f64;
            for &LineUp { party, rig, framed } in line_ups {
                let judge = &self.photo_judges[rig];
                let mut photos: PerScreen<_> =
                    smallvec![(Judgement::NONE, Onset::default()); screen_count];
                judge.judge(
                    framed,
                    &self.line_ups.memory.clashes,
                    |Sighting { screen, secs, .. }, member| {
                        let (photo, gravest) = &mut photos[screen];
                        gravest.consider(judge.counted(member.flaws - photo.flaws), secs);
                        *photo = photo.worst(member);
                        // Someone across the near plane is not in the picture, and adds no height.
                        if secs == 0.0 && member.height.is_finite() {
                            result.mean_height += member.height / members_seen;
                        }
                    },
                );
                for (screen, (photo, Onset { secs, .. })) in photos.into_iter().enumerate() {
                    let counted_flaws = judge.counted(photo.flaws);
                    let badness = judge.badness(&photo);
                    result.add_photo(
                        photo,
                        JudgedParty { party, screen, counted_flaws, badness, secs },
                    );
                }
            }
        });
        result
    }
}

impl PartyJudgement {
    pub fn is_flawed(&self) -> bool {
        !self.worst.counted_flaws.is_empty()
    }

    fn add_photo(&mut self, photo: Judgement, judged: JudgedParty) {
        let (flaws_on_screen, worst_on_screen) = &mut self.screens[judged.screen];
        *flaws_on_screen |= photo.flaws;
        for worst in [worst_on_screen, &mut self.worst] {
            if judged.badness > worst.badness {
                *worst = judged;
            }
        }
        self.overall = self.overall.worst(photo);
    }
}
