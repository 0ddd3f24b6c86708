//! Opens, merges, stacks, caps and spreads the live popups, as a [`super::Crowd`] has decided.

use super::followers::Followers;
use super::spread::Spreader;
use super::{CrowdOutcome, LivePopups, Looks, Popup, Style, Surroundings, TargetFinder};
use crate::Ticks;

#[derive(Debug)]
pub struct Arranger {
    live: LivePopups,
    spreader: Option<Spreader>,
    followers: Followers,
}

impl Arranger {
    /// With no `looks`, popups are not spread whatever the settings ask.
    pub fn new(live: LivePopups, looks: Option<&Looks>) -> Self {
        Self { live, spreader: looks.and_then(Spreader::new), followers: Followers::default() }
    }

    pub fn live(&self) -> &LivePopups {
        &self.live
    }

    /// Whether a popup's place depends on those before it.
    pub fn spreads(&self) -> bool {
        self.spreader.is_some()
    }

    pub fn clear(&mut self) {
        self.live = LivePopups::with_limit(self.live.limit());
        self.followers = Followers::default();
        self.spreader.iter_mut().for_each(Spreader::start_afresh);
    }

    /// One frame. `take_hits` calls [`Self::take`], and the popups that opened by `expired_until` go.
    pub fn step(&mut self, expired_until: Ticks, take_hits: impl FnOnce(&mut Self)) {
        self.live.begin_step();
        // A hit moves the popup that it joins, which bears on others even if that popup has expired since.
        if !self.spreads() {
            self.live.drop_until(expired_until);
        }
        take_hits(self);
        self.live.drop_until(expired_until);
    }

    /// It comes after each step.
    pub fn follow(&mut self, looks: &Looks, now: Ticks, targets: &impl TargetFinder) {
        if looks.may_follow {
            self.followers.carry(&mut self.live, looks, now, targets);
        }
    }

    /// `popup` is the one that the hit would open, and `style_of` gives the tier of a total on its target.
    #[inline]
    pub fn take<'a>(
        &mut self,
        popup: &Popup,
        looks: &Looks,
        outcome: CrowdOutcome,
        is_culled: bool,
        style_of: impl FnOnce(f64) -> Style,
        surroundings: impl Fn() -> Surroundings<'a>,
    ) {
        let Self { live, spreader, .. } = self;
        if let (CrowdOutcome::Replaces { popup: old, .. }, Some(spreader)) =
            (outcome, &mut *spreader)
        {
            spreader.forget(old);
        }
        let mut placed = |it: Popup| {
            spreader
                .as_mut()
                .map_or(it, |spreader| spreader.place(it, popup.hit_number, surroundings()))
        };
        let line = match outcome {
            CrowdOutcome::Filtered => return,
            CrowdOutcome::Joins { popup: total } => {
                return live
                    .rewrite(total, |total| placed(total.joined_by(popup, looks, style_of)));
            }
            CrowdOutcome::Replaces { line, popup: old } => {
                live.rewrite(old, |old| Popup { evicted: true, ..*old });
                line
            }
            CrowdOutcome::Opens { line } => line,
        };
        if !is_culled {
            live.push(placed(Popup { line, ..*popup }));
        }
    }
}
