//! What a player sees on one screen, as far as it bears on popups.

use std::sync::Arc;

use curtaincall_runtime::popups::StandingBody;

use super::{ScreenBox, Tracks};
use crate::base::time::Ticks;
use crate::scene::Screen;
use crate::world::{Ground, View};

/// How often popups are looked at.
pub const MOMENTS_PER_SECOND: i64 = 30;

/// The number of the last moment at or before `time`.
pub fn moment_at(time: Ticks) -> i64 {
    (time.0 * MOMENTS_PER_SECOND).div_euclid(Ticks::PER_SECOND as i64)
}

pub fn time_of_moment(moment: i64) -> Ticks {
    Ticks(
        (moment * Ticks::PER_SECOND as i64 + MOMENTS_PER_SECOND - 1).div_euclid(MOMENTS_PER_SECOND),
    )
}

#[derive(Clone, Debug)]
pub struct SightMoment {
    pub view: View,
    /// Where the HUD and the game's own interface are.
    pub covered: Arc<[ScreenBox]>,
    /// A black screen and the settlement show none.
    pub shows_popups: bool,
    pub boss: Option<ScreenBox>,
    /// The party, and the enemies near the player.
    pub bodies: Arc<[StandingBody]>,
}

#[derive(Clone, Debug)]
pub struct Sight {
    pub screen: Screen,
    /// There is none if a backdrop is shown in its place.
    pub ground: Option<Ground>,
    /// The time among the hits at which its moments start.
    pub start: Ticks,
    /// There is at least one, and the last holds for ever.
    pub moments: Vec<SightMoment>,
    /// They are empty unless popups follow the targets of a fight.
    pub tracks: Arc<Tracks>,
}

impl Sight {
    /// From a camera that stands still, with nothing in the way.
    pub fn through(view: View) -> Self {
        let moment = SightMoment {
            view,
            covered: Arc::default(),
            shows_popups: true,
            boss: None,
            bodies: Arc::default(),
        };
        let screen = Screen::shape(view.tangents.x, view.tangents.y);
        Self {
            screen,
            ground: None,
            start: Ticks(0),
            moments: vec![moment],
            tracks: Arc::default(),
        }
    }

    pub fn at(&self, time: Ticks) -> &SightMoment {
        &self.moments[moment_at(time - self.start).clamp(0, self.moments.len() as i64 - 1) as usize]
    }
}
