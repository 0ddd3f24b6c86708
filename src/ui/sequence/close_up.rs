//! Keying a role's close-up.

use egui::{Id, Rect, Sense, Ui, pos2, vec2};

use super::tween::flaw_list;
use crate::analysis::framing::{FlawedStretch, check_close_up};
use crate::base::files;
use crate::base::language::{text, tr};
use crate::base::time::Ticks;
use crate::formats::close_up;
use crate::formats::close_up::MAX_CAMERA_KEYS;
use crate::scene::{CameraKey, CloseUp, MAX_ROLES};
use crate::sim::{CameraTrack, close_up_keys, key_at};
use crate::ui::App;
use crate::ui::viewport::Mode;
use crate::ui::widgets::form::{Form, named, note};
use crate::ui::widgets::picker::{self, Question};
use crate::ui::widgets::theme;
use crate::ui::widgets::timeline::Timeline;
use crate::world::GameCamera;

/// Keys cannot be dragged nearer to each other than this, so they never change places.
const LEAST_GAP: f64 = 0.01;
/// Past the last key, so that there is room for the next.
const SPARE_SECS: f64 = 2.0;
const STRIP_HEIGHT: f32 = 24.0;

pub struct Editor {
    pub clock: Timeline,
    /// The strip's length, held still while a key is dragged.
    shown_secs: f64,
    /// Of the chosen role, until the preview changes.
    pub checked: Option<(i64, Vec<FlawedStretch>)>,
}

impl Default for Editor {
    fn default() -> Self {
        let mut clock = Timeline::playing_from(Ticks(0));
        clock.playing = false;
        Self { clock, shown_secs: 1.0, checked: None }
    }
}

impl App {
    /// In time order.
    pub(in crate::ui) fn keys_of(&self, role_id: i64) -> Vec<CameraKey> {
        let preview = &self.preview;
        let mut keys = close_up_keys(role_id, &preview.scene.body_of_role(role_id), &preview.scene);
        keys.sort_by(|a, b| a.time.total_cmp(&b.time));
        keys
    }

    pub(in crate::ui) fn edit_close_up(&mut self, role_id: i64, edit: impl FnOnce(&mut CloseUp)) {
        let (all, blank) = (&mut self.scene.close_ups, CloseUp { role_id, ..CloseUp::default() });
        if all.iter().all(|other| other.role_id != role_id) && all.len() < MAX_ROLES {
            all.push(blank.clone());
        }
        all.iter_mut().find(|other| other.role_id == role_id).map(edit);
        all.retain(|other| *other != blank);
    }

    fn key_at_playhead(&self, keys: &[CameraKey]) -> Option<usize> {
        let now = self.sequence.close_up.clock.now.secs();
        keys.iter().position(|key| (key.time - now).abs() < LEAST_GAP / 2.0)
    }

    /// The transport and the keys, across the foot of the window.
    pub(in crate::ui) fn close_up_timeline(&mut self, ui: &mut Ui) {
        let Some(role_id) = self.chosen_role().map(|role| role.role_id) else { return };
        let before = self.keys_of(role_id);
        let (mut keys, chosen) = (before.clone(), self.key_at_playhead(&before));
        let Editor { clock, shown_secs, .. } = &mut self.sequence.close_up;
        let length = keys.last().map_or(0.0, |key| key.time);
        clock.advance(ui.ctx(), [Ticks(0), Ticks::from_secs(length)]);
        if !ui.input(|input| input.pointer.any_down()) {
            *shown_secs = (length + SPARE_SECS).min(3600.0);
        }
        ui.horizontal(|ui| {
            ui.set_min_height(STRIP_HEIGHT);
            ui.label(tr!(ui, "Close-up"));
            clock.buttons(ui, [Ticks(0), Ticks::from_secs(*shown_secs)]);
            let (frame, response) = ui.allocate_exact_size(
                vec2(ui.available_width(), STRIP_HEIGHT),
                Sense::click_and_drag(),
            );
            let rect = frame.shrink2(vec2(8.0, 0.0));
            let x_of = |secs: f64| rect.left() + rect.width() * (secs / *shown_secs) as f32;
            let secs_at = |x: f32| {
                (f64::from((x - rect.left()) / rect.width()).clamp(0.0, 1.0) * *shown_secs * 100.0)
                    .round()
                    / 100.0
            };
            if let Some(pointer) =
                named(response, tr!(ui, "Close-up timeline")).interact_pointer_pos()
            {
                clock.stop_at(Ticks::from_secs(secs_at(pointer.x)));
            }
            ui.painter().rect_filled(frame, 3.0, ui.visuals().extreme_bg_color);
            ui.painter().hline(
                rect.left()..=x_of(length),
                rect.center().y,
                (3.0, ui.visuals().selection.bg_fill),
            );
            ui.painter().vline(x_of(clock.now.secs()), rect.y_range(), (2.0, theme::ACCENT));
            for index in 0..keys.len() {
                let at = pos2(x_of(keys[index].time), rect.center().y);
                let grip = ui.interact(
                    Rect::from_center_size(at, vec2(13.0, 16.0)),
                    ui.scope_id().with(index),
                    Sense::click_and_drag(),
                );
                let grip = named(grip, &tr!(ui, "Camera key {example}", example = index + 1))
                    .on_hover_cursor(egui::CursorIcon::ResizeHorizontal);
                if let Some(pointer) = grip.interact_pointer_pos() {
                    let earliest =
                        index.checked_sub(1).map_or(0.0, |before| keys[before].time + LEAST_GAP);
                    let latest =
                        keys.get(index + 1).map_or(f64::MAX, |after| after.time - LEAST_GAP);
                    if grip.dragged() && earliest <= latest {
                        keys[index].time = secs_at(pointer.x).clamp(earliest, latest);
                    }
                    clock.stop_at(Ticks::from_secs(keys[index].time));
                }
                theme::diamond(
                    ui.painter(),
                    at,
                    if chosen == Some(index) { egui::Color32::WHITE } else { theme::ACCENT },
                );
            }
        });
        if keys != before {
            self.edit_close_up(role_id, |close_up| close_up.keys = keys);
        }
    }

    pub(super) fn close_up_group(&mut self, ui: &mut Ui, role_id: i64) {
        let before = self.keys_of(role_id);
        let (mut keys, chosen) = (before.clone(), self.key_at_playhead(&before));
        let (now, marker) =
            (self.sequence.close_up.clock.now.secs(), self.preview.stage().markers[0]);
        let eye = CameraTrack::new(&keys).eye(now, marker);
        ui.horizontal_wrapped(|ui| {
            let key = ui.add_enabled(
                keys.len() < MAX_CAMERA_KEYS,
                egui::Button::new(tr!(ui, "Key the free camera")),
            );
            if key
                .on_hover_text(tr!(ui, "Adds a key at the playhead, or replaces the one there."))
                .clicked()
            {
                let pose = self.viewport.camera.view(1.0).pose;
                chosen.into_iter().for_each(|index| _ = keys.remove(index));
                keys.insert(
                    keys.partition_point(|key| key.time < now),
                    key_at(now, &GameCamera { pose, ..eye }, marker),
                );
            }
            if ui
                .button(tr!(ui, "Fly from here"))
                .on_hover_text(tr!(ui, "Puts the free camera where the close-up's is."))
                .clicked()
            {
                self.viewport.mode = Mode::Free;
                self.viewport.camera.take_pose(eye.pose);
            }
            if ui
                .add_enabled(
                    chosen.is_some() && keys.len() > 1,
                    egui::Button::new(tr!(ui, "Delete the key")),
                )
                .clicked()
            {
                chosen.into_iter().for_each(|index| _ = keys.remove(index));
            }
        });
        match chosen.filter(|_| keys == before) {
            Some(index) => {
                _ = Form::new(ui, &mut keys[index], &before[index])
                    .rows(&["location", "rotation", "fov"])
            }
            None => note(ui, tr!(ui, "Click a key on the timeline below to edit its numbers.")),
        }
        if keys != before {
            self.edit_close_up(role_id, |close_up| close_up.keys = keys);
        }
        self.close_up_files(ui, role_id, &before);

        let preview = &self.preview;
        let Editor { clock, checked, .. } = &mut self.sequence.close_up;
        checked.take_if(|(checked, _)| *checked != role_id);
        let check = || {
            (
                role_id,
                check_close_up(
                    preview.stage(),
                    &preview.scene.body_of_role(role_id),
                    &CameraTrack::new(&before),
                ),
            )
        };
        if let Some(secs) = flaw_list(ui, &checked.get_or_insert_with(check).1) {
            clock.stop_at(Ticks::from_secs(secs));
            self.viewport.mode = Mode::CloseUp;
        }
        if preview.scene.tables.close_up_keys(&preview.scene, role_id).is_none()
            && self.sequence.cameras.roles.names_no_close_up(&self.scene, role_id)
        {
            ui.colored_label(theme::CAUTION, tr!(ui, "The table names no close-up for this role, so none plays until you key or load one."));
        }
    }

    fn close_up_files(&mut self, ui: &mut Ui, role_id: i64, keys: &[CameraKey]) {
        let before = self
            .scene
            .close_ups
            .iter()
            .find(|other| other.role_id == role_id)
            .cloned()
            .unwrap_or_default();
        let mut linked = CloseUp { file: before.file.clone(), ..CloseUp::default() };
        Form::new(ui, &mut linked, &CloseUp::default()).rows(&["file"]);
        let asker = Id::unique("close-up csv");
        let drops_keys = ui.horizontal(|ui| {
            if ui.button(tr!(ui, "Write the close-up…")).clicked() {
                let csv =
                    before.file.as_deref().filter(|path| files::has_extension(path, &["csv"]));
                let name = csv.map_or_else(|| format!("CloseUp_{role_id}.csv"), files::name_of);
                Question::save(asker, tr!(ui, "Write the close-up"), &["csv"], &name).ask(ui.ctx());
            }
            let title = if before.file.is_some() {
                tr!(ui, "Back to the file's keys")
            } else {
                tr!(ui, "Back to the default")
            };
            !before.keys.is_empty() && ui.button(title).clicked()
        });
        if drops_keys.inner || linked.file != before.file {
            self.edit_close_up(role_id, |close_up| *close_up = CloseUp { role_id, ..linked });
        }
        if let Some(path) = picker::answer(ui.ctx(), asker) {
            match files::write_atomically(
                &path,
                close_up::to_csv(keys.iter().map(CameraKey::to_sample)).as_bytes(),
            ) {
                Ok(()) => self.notices.tell(text!("The close-up is in {path}", path = path)),
                Err(problem) => self.notices.error(&problem),
            }
        }
    }
}
