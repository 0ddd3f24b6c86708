//! The timelines across the foot of the window. Each has its own clock, and the subject picks one.

mod close_up_track;
mod hit_track;
mod lanes;
mod live_playhead;
mod loss_strip;
mod ruler;
mod run_timeline;
mod time_axis;

use close_up_track::CloseUpTrack;
use egui::{Context, Panel, Ui};
use live_playhead::LivePlayhead;
use run_timeline::RunTimeline;

use super::background::Derived;
use super::context::PanelContext;
use super::shell::resizable::ResizablePanel;
use super::widgets::Clock;
use super::workspace::Subject;
use crate::base::time::Ticks;
use crate::popup::Playback;
use crate::project::Preview;
use crate::scene::PlayedHits;

pub struct Timelines {
    hit_clock: Clock,
    /// It is there while a followed log plays.
    live: Option<LivePlayhead>,
    pub run: RunTimeline,
    close_up: CloseUpTrack,
}

impl Timelines {
    pub fn new(hits: &Playback) -> Self {
        Self {
            hit_clock: Clock::playing_from(hits.lively_time()),
            live: None,
            run: RunTimeline::default(),
            close_up: CloseUpTrack::default(),
        }
    }

    pub fn clock(&mut self, subject: Subject) -> &mut Clock {
        match subject {
            Subject::LineUp | Subject::Popups => &mut self.hit_clock,
            Subject::Fight | Subject::Settlement => &mut self.run.clock,
            Subject::Role => &mut self.close_up.clock,
        }
    }

    /// The range that was chosen to play, or else the part that is zoomed to.
    pub fn chosen_part(&mut self, subject: Subject) -> Option<[Ticks; 2]> {
        let zoomed = self.run.zoomed_part().filter(|_| subject.is_run());
        self.clock(subject).range.or(zoomed)
    }

    /// Only the clock that is on show runs, so a hidden one costs no frames.
    pub fn advance(
        &mut self,
        ctx: &Context,
        subject: Subject,
        derived: &Derived,
        preview: &Preview,
    ) {
        let is_followed = preview.scene.played_hits() == PlayedHits::Log
            && preview.hit_log.as_ref().is_some_and(|log| log.is_live);
        self.live = is_followed.then(|| self.live.take().unwrap_or_default());
        match subject {
            Subject::Popups => match &mut self.live {
                Some(live) => live.advance(ctx, &mut self.hit_clock, preview.combat()),
                None => hit_track::advance(ctx, &mut self.hit_clock, derived.hit_playback()),
            },
            Subject::Fight | Subject::Settlement => {
                if let Some(run) = derived.run.at_playhead() {
                    self.run.clock.advance(ctx, [Ticks(0), run.recording.end]);
                }
            }
            // A close-up's length depends on the selected role, so it advances as it is shown.
            Subject::LineUp | Subject::Role => {}
        }
    }

    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        if context.subject.is_run() {
            ResizablePanel::Lanes.show(ui, context, |ui, context| self.run.show(ui, context));
        } else {
            Panel::bottom("timeline").show(ui, |ui| {
                ui.add_space(4.0);
                if context.subject == Subject::Role {
                    self.close_up.show(ui, context);
                } else {
                    hit_track::show(ui, &mut self.hit_clock, self.live.as_mut(), context);
                }
            });
        }
    }
}
