//! Carries along the popups that follow their targets. No other popup is touched.

use std::collections::VecDeque;

use glam::{DVec3, Vec3};

use super::{LivePopups, Looks, Popup};
use crate::Ticks;

/// Where the targets of popups are.
pub trait TargetFinder {
    /// Any number that tells the target of the popup's first hit from all others.
    fn target_of(&self, popup: &Popup) -> Option<u64>;
    /// A game knows only the present, and gives that whatever the time.
    fn place_of(&self, target: u64, time: Ticks) -> Option<DVec3>;
}

#[derive(Debug)]
struct Follower {
    serial: usize,
    target: u64,
    /// Where the target was when the popup opened, or else when it was first told of.
    first_place: Option<DVec3>,
}

#[derive(Debug, Default)]
pub(super) struct Followers {
    followers: VecDeque<Follower>,
    /// The serial of the first popup that has not been looked at.
    next_serial: usize,
}

impl Followers {
    pub fn carry(
        &mut self,
        live: &mut LivePopups,
        looks: &Looks,
        now: Ticks,
        targets: &impl TargetFinder,
    ) {
        let serials = live.serials();
        while self.followers.pop_front_if(|it| it.serial < serials.start).is_some() {}
        for serial in
            std::mem::replace(&mut self.next_serial, serials.end).max(serials.start)..serials.end
        {
            let popup = Some(live.get(serial))
                .filter(|popup| looks.class_may_follow(popup) && popup.lane.is_none());
            self.followers.extend(
                popup.and_then(|it| targets.target_of(it)).map(|target| Follower {
                    serial,
                    target,
                    first_place: None,
                }),
            );
        }
        for Follower { serial, target, first_place } in &mut self.followers {
            let popup = live.get(*serial);
            let Some(place) = targets.place_of(*target, now) else { continue };
            let first_place = first_place
                .get_or_insert_with(|| targets.place_of(*target, popup.opened).unwrap_or(place));
            // A hit that joins it may give it a look that does not follow.
            let carried = if looks.look(popup).appearance.follow {
                (place - *first_place).as_vec3()
            } else {
                Vec3::ZERO
            };
            if carried != popup.carried {
                live.rewrite_at(*serial, |popup| Popup { carried, ..*popup });
            }
        }
    }
}
