//! The Close-ups tab: keying the camera move that each role gets as the MVP.

use egui::{Button, Ui};

use super::flaw_list;
use super::roles_tab::show_role_list;
use crate::analysis::framing::{FlawRules, FlawedStretch, MoveJudge};
use crate::base::files;
use crate::base::language::{Text, Translator, text, tr};
use crate::base::memo::Memo;
use crate::base::shared::Shared;
use crate::export::close_up;
use crate::formats::close_up::MAX_CAMERA_KEYS;
use crate::project::Preview;
use crate::scene::{BodyPart, CameraKey, CloseUp, MODEL_FILES, ShotKind};
use crate::ui::command::{PanelCommand, ViewportCommand};
use crate::ui::common::close_up_keys::{edit_close_up, key_index_at, track_of};
use crate::ui::common::markers;
use crate::ui::context::PanelContext;
use crate::ui::tabs::TabPanel;
use crate::ui::widgets::{Form, Question, caution, note};
use crate::world::{GameCamera, key_at};

#[derive(Default)]
pub struct CloseUpsTab {
    /// By the preview and the role's id.
    flaws: Memo<(Shared<Preview>, i64), Vec<FlawedStretch>>,
}

impl TabPanel for CloseUpsTab {
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        note(ui, text!("Each role has its own close-up, which plays when it is the MVP."));
        show_role_list(ui, context);
    }

    fn show_inspector(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        if let Some(role) = context.selected_role() {
            context.widgets.group(ui, text!("Role's close-up"), true, |ui| {
                self.show_close_up(ui, context, role.role_id)
            });
        }
        markers::show_group(ui, context);
    }
}

impl CloseUpsTab {
    fn show_close_up(&mut self, ui: &mut Ui, context: &mut PanelContext, role_id: i64) {
        let preview = context.preview;
        let listed = context.scene.close_ups.iter().find(|close_up| close_up.role_id == role_id);
        let before = listed.cloned().unwrap_or(CloseUp { role_id, ..CloseUp::default() });
        let mut edited = before.clone();
        show_shots(ui, context, &mut edited);
        show_keys(ui, context, &mut edited);
        show_file_controls(ui, context, &mut edited);
        if edited != before {
            edit_close_up(context.scene, role_id, |close_up| *close_up = edited);
        }

        let flaws = self.flaws.get(&(preview.clone(), role_id), |_| {
            let body = preview.scene.body_of_role(role_id);
            MoveJudge { stage: preview.stage(), rules: &FlawRules::of(&preview.scene) }
                .close_up(&body, &track_of(preview, role_id))
        });
        if let Some(time) = flaw_list::show(ui, flaws) {
            context.outbox.send(PanelCommand::StopAt(time));
            context.outbox.send(ViewportCommand::LookThroughCloseUp);
        }
        if !preview.scene.tables.has_own_close_up(&preview.scene, role_id)
            && preview.roles().names_no_close_up(context.scene, role_id)
        {
            let warning = text!(
                "The table names no close-up for this role, so none plays until you key or load one."
            );
            caution(ui, warning);
        }
    }
}

/// The ready-made shots to start from, and what the close-up must keep in frame.
fn show_shots(ui: &mut Ui, context: &mut PanelContext, edited: &mut CloseUp) {
    let plain_shot = edited.shot.filter(|_| edited.keys.is_empty() && edited.file.is_none());
    ui.horizontal_wrapped(|ui| {
        for &shot in ShotKind::ALL {
            let button = Button::new(ui.translate(shot)).selected(plain_shot == Some(shot));
            let hint = tr!(
                ui,
                "Start from this shot. It fits whoever the MVP is, until you change a key."
            );
            if ui.add(button).on_hover_text(hint).clicked() {
                *edited =
                    CloseUp { role_id: edited.role_id, shot: Some(shot), ..CloseUp::default() };
                context.outbox.send(ViewportCommand::LookThroughCloseUp);
            }
        }
    });
    let unsaid =
        edited.shot.map_or(text!("The whole figure, with no tilt"), |shot| shot.keeps().label());
    part_row(&mut context.widgets.form(ui, edited), "keeps", unsaid);
    if plain_shot.is_some()
        && ui.button(tr!(ui, "Give this shot to every role without keys")).clicked()
    {
        let cast = context.scene.cast.iter().map(|role| role.role_id);
        for id in cast.chain(context.preview.roles().ids(context.scene)).collect::<Vec<_>>() {
            edit_close_up(context.scene, id, |close_up| {
                if close_up.keys.is_empty() && close_up.file.is_none() {
                    close_up.shot = plain_shot;
                }
            });
        }
    }
}

/// A choice among the parts of a body, where `unset` says what it means to choose none.
fn part_row(form: &mut Form, key: &str, unset: Text) {
    form.optional_list_row(key, unset, BodyPart::ALL.iter().map(|&part| (part, part)));
}

/// The keys that play may be a file's or a shot's. The first edit copies them into the scene.
fn show_keys(ui: &mut Ui, context: &PanelContext, close_up: &mut CloseUp) {
    let track = track_of(context.preview, close_up.role_id);
    let camera = track.eye(context.playhead.now.secs(), context.preview.stage().markers[0]);
    let mut keys = track.keys.clone();
    ui.horizontal_wrapped(|ui| show_buttons(ui, context, camera, &mut keys));
    match key_index_at(&keys, context.playhead.now) {
        Some(index) if keys == track.keys => {
            let mut form = context.widgets.form_against(ui, &mut keys[index], &track.keys[index]);
            form.rows(&["location"]);
            part_row(&mut form, "look_at", text!("Its own rotation"));
            form.rows(&["rotation", "fov", "easing"]);
        }
        _ => note(ui, text!("Click a key on the timeline below to edit its numbers.")),
    }
    if keys != track.keys {
        close_up.keys = keys;
    }
}

/// `camera` is the close-up's at the playhead.
fn show_buttons(
    ui: &mut Ui,
    context: &PanelContext,
    camera: GameCamera,
    keys: &mut Vec<CameraKey>,
) {
    let now_secs = context.playhead.now.secs();
    let selected = key_index_at(keys, context.playhead.now);
    let add_key = ui
        .add_enabled(keys.len() < MAX_CAMERA_KEYS, Button::new(tr!(ui, "Key the free camera")))
        .on_hover_text(tr!(ui, "Adds a key at the playhead, or replaces the one there."));
    let fly = ui
        .button(tr!(ui, "Fly from here"))
        .on_hover_text(tr!(ui, "Puts the free camera where the close-up's is."));
    let can_delete = selected.is_some() && keys.len() > 1;
    let delete_key = ui.add_enabled(can_delete, Button::new(tr!(ui, "Delete the key")));

    if let Some(index) = selected
        && (add_key.clicked() || delete_key.clicked())
    {
        keys.remove(index);
    }
    if add_key.clicked() {
        let free_camera = GameCamera { pose: context.viewport.free_camera, ..camera };
        let index = keys.partition_point(|key| key.time < now_secs);
        keys.insert(index, key_at(now_secs, &free_camera, context.preview.stage().markers[0]));
    }
    if fly.clicked() {
        context.outbox.send(ViewportCommand::FlyFrom(camera.pose));
    }
}

/// Linking a file, writing one, and dropping the scene's own keys.
fn show_file_controls(ui: &mut Ui, context: &PanelContext, edited: &mut CloseUp) {
    let (role_id, before) = (edited.role_id, edited.clone());
    let is_gltf =
        before.file.as_deref().is_some_and(|path| files::has_extension(path, MODEL_FILES));
    context.widgets.form(ui, edited).rows(&["file"]).rows_if(is_gltf, &["camera", "file_faces"]);
    let mut drops_keys = edited.file != before.file;

    let mut is_asked = false;
    ui.horizontal(|ui| {
        is_asked = ui.button(tr!(ui, "Write the close-up…")).clicked();
        let title = match before.file {
            Some(_) => tr!(ui, "Back to the file's keys"),
            None => tr!(ui, "Back to the default"),
        };
        drops_keys |= !before.keys.is_empty() && ui.button(title).clicked();
    });
    if drops_keys {
        edited.keys.clear();
    }
    let csv = before.file.as_deref().filter(|path| files::has_extension(path, &["csv"]));
    let name = csv.map_or_else(|| format!("CloseUp_{role_id}.csv"), files::name_of);
    let question = Question::save("close-up csv", tr!(ui, "Write the close-up"), &["csv"], &name);
    if let Some(path) = context.widgets.choose_file(is_asked, question)
        && context.outbox.report(close_up::write(context.project, role_id, &path)).is_some()
    {
        context.outbox.tell(text!("The close-up is in {path}", path));
    }
}
