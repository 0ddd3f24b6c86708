//! Keeps the playhead near the end of a log that grows.
//!
//! Hits arrive in bursts, a little after they land. So the playhead runs at real speed just behind the
//! newest, and jumps only when it would miss the start of a popup or has fallen too far back.

use egui::{Button, Context, Ui};

use crate::base::language::tr;
use crate::base::time::Ticks;
use crate::popup::{Combat, Hits};
use crate::ui::widgets::Clock;

/// Going back to show less of a popup's start than this would only be a stutter.
const MOST_MISSED: Ticks = Ticks(80_000);
/// How far it may be behind the newest hit, and how far it is at most after a jump.
const MOST_BEHIND: Ticks = Ticks(350_000);
const BEHIND_AFTER_JUMP: Ticks = Ticks(200_000);
const BUTTON_WIDTH: f32 = 48.0;

#[derive(Default)]
pub struct LivePlayhead {
    /// Whether the user has paused, moved or slowed the clock since it was last live.
    is_left: bool,
    /// Where this last put the clock.
    put_at: Option<Ticks>,
    /// When the newest hit landed, and how many there were, when this last looked.
    seen: Option<(Ticks, usize)>,
}

impl LivePlayhead {
    pub fn advance(&mut self, ctx: &Context, clock: &mut Clock, combat: &Combat) {
        match self.put_at {
            Some(put_at) => {
                self.is_left |= put_at != clock.now || !clock.playing || !clock.is_at_real_speed();
            }
            None => *clock = Clock::playing_from(clock.now),
        }
        if let Some([first, newest]) = combat.hits.span() {
            let end = newest + combat.looks.longest_lifetime();
            if clock.playing && clock.now < end {
                clock.now = end.min(clock.now + clock.step(ctx));
                ctx.request_repaint();
            }
            if self.is_left {
                clock.now = clock.now.clamp(Ticks::from_secs(first.secs().floor()), end);
                // Playing on to the end is another way back.
                if clock.playing && clock.now == end {
                    *clock = Clock::playing_from(end);
                    *self = Self { seen: Some((newest, combat.hits.count())), ..Self::default() };
                }
            } else if self.meet_new_hits(&mut clock.now, &combat.hits, newest) {
                ctx.request_repaint();
            }
        } else {
            self.seen = None;
        }
        self.put_at = Some(clock.now);
    }

    /// Returns whether there were any.
    fn meet_new_hits(&mut self, now: &mut Ticks, hits: &Hits, newest: Ticks) -> bool {
        let before = self.seen.replace((newest, hits.count()));
        if before == self.seen {
            return false;
        }
        // After a restart none is later than the last that was seen.
        let later = before.map(|(time, _)| hits.count_until(time)).filter(|&it| it < hits.count());
        let first_new = later.map_or(newest, |number| hits.time(number));
        if *now > first_new + MOST_MISSED || *now < newest - MOST_BEHIND {
            *now = first_new.max(newest - BEHIND_AFTER_JUMP);
        }
        true
    }

    pub fn show_button(&mut self, ui: &mut Ui, clock: &mut Clock, height: f32) {
        let button = Button::new(tr!(ui, "Live")).selected(!self.is_left);
        let response = ui.add_sized([BUTTON_WIDTH, height], button);
        if response
            .on_hover_text(tr!(ui, "Play the newest hits as the game writes them."))
            .clicked()
        {
            *self = Self::default();
            *clock = Clock::playing_from(clock.now);
            ui.ctx().request_repaint();
        }
    }
}
