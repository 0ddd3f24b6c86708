//! Which of its poses a body strikes, by where and with whom it stands.

use serde::{Deserialize, Serialize};

/// Twins take turns at starting on this many different moments, which keeps neighbours out of step.
pub const BEATS: u8 = 3;

/// What can give a member another pose. The first that applies, and that they have a pose for, wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Station {
    Mvp,
    Front,
    Back,
    /// The furthest to the left or to the right.
    End,
    /// The second or a later member of one role.
    Twin,
}

impl Station {
    pub const ALL: [Self; 5] = [Self::Mvp, Self::Front, Self::Back, Self::End, Self::Twin];
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OtherPose<T> {
    /// With none, it is the usual pose from a later moment.
    pub station: Option<Station>,
    /// It counts up to [`BEATS`], and is 0 for the first member of a role.
    pub beat: u8,
    pub body: T,
}

/// One body in each of its poses. They are numbered from the usual one, which is 0.
#[derive(Clone, Debug, PartialEq)]
pub struct Repertoire<T> {
    pub usual: T,
    pub others: Vec<OtherPose<T>>,
}

impl<T> Repertoire<T> {
    pub fn get(&self, pose: usize) -> Option<&T> {
        pose.checked_sub(1).map_or(Some(&self.usual), |other| Some(&self.others.get(other)?.body))
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        [&self.usual].into_iter().chain(self.others.iter().map(|it| &it.body))
    }

    pub fn map<'a, U>(&'a self, change: impl Fn(&'a T) -> U) -> Repertoire<U> {
        let other = |it: &'a OtherPose<T>| OtherPose {
            station: it.station,
            beat: it.beat,
            body: change(&it.body),
        };
        Repertoire { usual: change(&self.usual), others: self.others.iter().map(other).collect() }
    }

    pub fn has_pose_for(&self, station: Station) -> bool {
        self.others.iter().any(|it| it.station == Some(station))
    }

    /// Whether a twin ever differs from the first member of the role.
    pub fn tells_twins_apart(&self) -> bool {
        self.has_pose_for(Station::Twin) || self.others.iter().any(|it| it.beat > 0)
    }

    /// The number of the pose for someone who has this many twins ahead of them.
    pub fn choose(&self, applies: impl Fn(Station) -> bool, twins_ahead: usize) -> usize {
        let station = Station::ALL.into_iter().find(|&it| self.has_pose_for(it) && applies(it));
        let find =
            |beat| self.others.iter().position(|it| (it.station, it.beat) == (station, beat));
        find(twins_ahead as u8 % BEATS).or_else(|| find(0)).map_or(0, |other| other + 1)
    }
}
