//! The timeline of the selected role's close-up, with its keys to drag.

use egui::{Color32, Sense, Ui, pos2, vec2};

use super::ruler::paint_marks;
use super::time_axis::{TimeAxis, grip};
use crate::base::language::tr;
use crate::base::time::Ticks;
use crate::scene::{CameraKey, Easing};
use crate::ui::common::close_up_keys::{MIN_KEY_GAP_SECS, edit_close_up, key_index_at, track_of};
use crate::ui::context::PanelContext;
use crate::ui::widgets::{Clock, named, theme};

/// The track goes on past the last key, so that there is room for the next.
const SPARE_SECS: f64 = 2.0;
const MAX_SHOWN_SECS: f64 = 3600.0;
/// The room at either end that keeps a key there inside the track.
const END_MARGIN: f32 = 8.0;
/// It has a ruler along its top, and the keys below that.
const TRACK_HEIGHT: f32 = 36.0;
const KEYS_ABOVE_FOOT: f32 = 11.0;

pub struct CloseUpTrack {
    pub clock: Clock,
    /// The track's length. It holds still during a drag, or the key would run from the pointer.
    shown_secs: f64,
}

impl Default for CloseUpTrack {
    fn default() -> Self {
        let mut clock = Clock::playing_from(Ticks(0));
        clock.playing = false;
        Self { clock, shown_secs: SPARE_SECS }
    }
}

impl CloseUpTrack {
    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let Some(role) = context.selected_role() else { return };
        let keys = track_of(context.preview, role.role_id).keys;
        let length = Ticks::from_secs(keys.last().map_or(0.0, |key| key.time));
        self.clock.advance(ui.ctx(), [Ticks(0), length]);
        if !ui.input(|input| input.pointer.any_down()) {
            self.shown_secs = (length.secs() + SPARE_SECS).min(MAX_SHOWN_SECS);
        }
        let mut edited = keys.clone();
        ui.horizontal(|ui| {
            ui.set_min_height(TRACK_HEIGHT);
            ui.label(tr!(ui, "Close-up"));
            self.clock.buttons(ui, [Ticks(0), Ticks::from_secs(self.shown_secs)]);
            self.show_track(ui, &mut edited);
        });
        if edited != keys {
            edit_close_up(context.scene, role.role_id, |close_up| close_up.keys = edited);
        }
    }

    fn show_track(&mut self, ui: &mut Ui, keys: &mut [CameraKey]) {
        let size = vec2(ui.available_width(), TRACK_HEIGHT);
        let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
        let x_range = rect.x_range().shrink(END_MARGIN);
        let axis = TimeAxis { x_range, start_secs: 0.0, end_secs: self.shown_secs };
        if let Some(pointer) = named(response, tr!(ui, "Close-up timeline")).interact_pointer_pos()
        {
            self.clock.stop_at(axis.time_at(pointer.x));
        }
        let painter = ui.painter();
        let middle_y = rect.bottom() - KEYS_ABOVE_FOOT;
        painter.rect_filled(rect, 3.0, ui.visuals().extreme_bg_color);
        paint_marks(&ui.painter_at(rect), rect.top(), axis);
        for [from, to] in keys.array_windows() {
            let [from_x, to_x] = [from, to].map(|key| axis.x_of(Ticks::from_secs(key.time)));
            // A hold is a thin line, which ends in a bar where the picture cuts.
            let is_cut = from.easing == Easing::Cut;
            let width = if is_cut { 1.0 } else { 3.0 };
            painter.hline(from_x..=to_x, middle_y, (width, ui.visuals().selection.bg_fill));
            if is_cut {
                painter.vline(to_x, rect.y_range(), (2.0, theme::TEXT));
            }
        }
        painter.vline(axis.x_of(self.clock.now), rect.y_range(), (2.0, theme::ACCENT));

        let selected = key_index_at(keys, self.clock.now);
        for index in 0..keys.len() {
            let centre = pos2(axis.x_of(Ticks::from_secs(keys[index].time)), middle_y);
            let name = tr!(ui, "Camera key {number}", number = index + 1);
            let grip = grip(ui, ui.scope_id().with(index), centre, &name);
            if let Some(pointer) = grip.interact_pointer_pos() {
                if grip.dragged() {
                    move_key(keys, index, axis.secs_at(pointer.x));
                }
                self.clock.stop_at(Ticks::from_secs(keys[index].time));
            }
            let color = if selected == Some(index) { Color32::WHITE } else { theme::ACCENT };
            theme::diamond(painter, centre, color);
        }
    }
}

/// The key stays between its neighbours.
fn move_key(keys: &mut [CameraKey], index: usize, secs: f64) {
    let earliest = index.checked_sub(1).map_or(0.0, |before| keys[before].time + MIN_KEY_GAP_SECS);
    let latest = keys.get(index + 1).map_or(f64::MAX, |after| after.time - MIN_KEY_GAP_SECS);
    if earliest <= latest {
        keys[index].time = secs.clamp(earliest, latest);
    }
}
