//! The timeline of the stream or the hit log.

use egui::{Color32, Rect, Sense, Stroke, Ui, pos2, vec2};

use crate::base::language::tr;
use crate::base::time::Ticks;
use crate::popup::Playback;
use crate::ui::widgets::form::named;
use crate::ui::widgets::theme;
use crate::ui::widgets::timeline::Timeline;

impl Timeline {
    pub(in crate::ui) fn follow_hits(&mut self, ctx: &egui::Context, playback: &Playback) {
        let [start, end] = playback.span();
        if playback.combat.hits.count() > 0 {
            self.advance(ctx, [start, end]);
        }
        if !(start..=end).contains(&self.now) {
            self.now = playback.lively_time();
        }
    }

    pub(in crate::ui) fn show_hits(&mut self, ui: &mut Ui, playback: &Playback) {
        ui.horizontal(|ui| {
            self.buttons(ui, playback.span());
            self.track(ui, playback);
        });
    }

    fn track(&mut self, ui: &mut Ui, playback: &Playback) {
        let [start, end] = playback.span();
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), 24.0), Sense::click_and_drag());
        let length = (end - start).secs();
        let time_at =
            |share: f32| start + Ticks::from_secs(length * f64::from(share.clamp(0.0, 1.0)));
        if let Some(pointer) = response.interact_pointer_pos() {
            (self.now, self.playing) = (time_at((pointer.x - rect.left()) / rect.width()), false);
        }
        named(response, tr!(ui, "Timeline"))
            .on_hover_text(tr!(ui, "Drag to scrub. The bars show when hits land."));

        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 3.0, ui.visuals().extreme_bg_color);
        let bins = (rect.width() / 4.0).max(1.0) as usize;
        let landed: Vec<_> = (0..=bins)
            .map(|edge| playback.combat.hits.count_until(time_at(edge as f32 / bins as f32)))
            .collect();
        let counts = || landed.windows(2).map(|pair| (pair[1] - pair[0]) as f32);
        let most = counts().fold(2.0, f32::max);
        for (bin, count) in counts().enumerate().filter(|&(_, count)| count > 0.0) {
            let left = rect.left() + rect.width() * bin as f32 / bins as f32;
            let top = rect.bottom() - 2.0 - (rect.height() - 8.0) * count / most;
            let bar = Rect::from_min_max(pos2(left, top), pos2(left + 2.0, rect.bottom()));
            painter.rect_filled(bar, 0.0, Color32::from_gray(0x58));
        }
        let x = rect.left() + rect.width() * ((self.now - start).secs() / length) as f32;
        painter.vline(x, rect.y_range(), Stroke::new(2.0, theme::ACCENT));
    }
}
