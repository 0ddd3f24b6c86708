//! The MVP screen: the name and titles, the Settle button and the skip ring.

use glam::{Vec2, vec2};

use super::{Area, CENTRE, Canvas, FAINT, GOLD, LEFT, PLATE, RIGHT, TEXT, whole_secs};
use crate::base::language::text;
use crate::scene::CueCommand;
use crate::sim::Wait;

impl Canvas<'_> {
    pub(super) fn mvp_screen(&mut self) {
        let (settlement, now) = (&self.show.sim.client.settlement, self.show.now);
        let Some(screen) = settlement.screen.filter(|_| !settlement.is_settled) else { return };
        let settles_in =
            settlement.holds.timers.get(Wait::AutoSettle).map_or(0, |at| whole_secs(at - now));
        let countdown = text!("Results in {settles_in}", settles_in);
        if !settlement.is_staged {
            self.plate(Area::around(self.size / 2.0, vec2(620.0, 130.0)), PLATE, 0.85);
            return self.text(countdown, self.size / 2.0, CENTRE, 60.0, TEXT);
        }
        self.name_and_titles();
        self.skip_ring();
        let corner = self.size - vec2(70.0, 70.0);
        self.text(countdown, corner, RIGHT, 28.0, FAINT);
        if screen.shows_button {
            self.button(
                Area { min: corner - vec2(290.0, 124.0), size: vec2(290.0, 88.0) },
                text!("Settle"),
                CueCommand::Settle,
            );
        }
    }

    fn name_and_titles(&mut self) {
        const MOST_TITLES: usize = 6;
        let results = self.show.sim.client.settlement.results.as_deref();
        let Some(card) = results.and_then(|results| results.star()) else { return };
        let (headline, others): (Vec<_>, Vec<_>) =
            card.titles.iter().partition(|title| title.stat.is_none());
        let (widest, mut at) = (self.size.x * 0.32, vec2(80.0, self.size.y * 0.36));
        if let Some(title) = headline.first() {
            self.text_within(widest, title.name.clone(), at, LEFT, 150.0, GOLD);
        }
        at.y += 135.0;
        self.text_within(
            widest,
            self.show.setup().party[card.who].member.title(),
            at,
            LEFT,
            76.0,
            TEXT,
        );
        at.y += 70.0;
        self.plate(Area { min: at, size: vec2(260.0, 5.0) }, GOLD, 1.0);
        for title in headline.iter().skip(1).chain(&others).take(MOST_TITLES) {
            at.y += 56.0;
            self.text_within(widest, title.name.clone(), at, LEFT, 40.0, TEXT);
        }
    }

    pub(super) fn skip_ring(&mut self) {
        let settlement = &self.show.sim.client.settlement;
        let hold = self.show.setup().settings.settlement.skip_hold.max(1e-3);
        let held = settlement.holds.timers.get(Wait::SkipHeld);
        let centre = vec2(self.size.x - 110.0, 100.0);
        self.dial(
            centre,
            42.0,
            held.map_or(0.0, |done| 1.0 - (done - self.show.now).secs() / hold),
            GOLD,
        );
        self.text(">>", centre - Vec2::Y * 2.0, CENTRE, 30.0, TEXT);
        self.text(text!("Hold to skip"), centre - vec2(60.0, 0.0), RIGHT, 30.0, TEXT);
        self.clickable(
            Area::around(centre - vec2(95.0, 0.0), vec2(290.0, 90.0)),
            CueCommand::Skip(None),
        );
    }
}
