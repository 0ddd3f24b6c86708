//! The inspector's groups about the game's own picture: its screens, its interface and a check.

use egui::Ui;

use super::viewport::{Mode, Viewport};
use crate::analysis::framing::GameCheck;
use crate::base::language::{Translator, tr};
use crate::formats::unreal::CameraActor;
use crate::scene::{
    Camera, MAX_SCREENS, MAX_UI_RECTS, Reference, Scene, Screen, Section, Typed, UiRect,
};
use crate::ui::widgets::form::{self, Form, icon_button, named};
use crate::ui::widgets::{clipboard, theme};
use crate::world::Stage;

const PRESETS: [(Screen, &str); 9] = [
    (Screen::shape(32.0, 9.0), "Super-ultrawide monitor"),
    (Screen::shape(21.0, 9.0), "Ultrawide monitor"),
    (Screen::shape(19.5, 9.0), "Phone"),
    (Screen::shape(16.0, 9.0), "Monitor or TV"),
    (Screen::shape(16.0, 10.0), "Laptop or handheld"),
    (Screen::shape(4.0, 3.0), "Tablet"),
    (Screen::shape(5.0, 4.0), "Older monitor"),
    (Screen::shape(3.0, 4.0), "Portrait tablet"),
    (Screen::shape(9.0, 19.5), "Portrait phone"),
];

pub fn screens(ui: &mut Ui, scene: &mut Scene, viewport: &mut Viewport) {
    let listed = &mut scene.camera.screens;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        let others =
            listed.iter().filter(|screen| PRESETS.iter().all(|(preset, _)| preset != *screen));
        let all: Vec<_> = PRESETS
            .into_iter()
            .chain(others.map(|&screen| (screen, tr!(ui, "Your own"))))
            .collect();
        for (screen, name) in all {
            let is_listed = listed.contains(&screen);
            if ui
                .add(egui::Button::new(screen.to_string()).selected(is_listed))
                .on_hover_text(ui.language().look_up(name))
                .clicked()
            {
                if !is_listed && listed.len() < MAX_SCREENS {
                    listed.push(screen);
                } else if listed.iter().any(|other| *other != screen) {
                    listed.retain(|other| *other != screen);
                }
            }
        }
        listed.extend(typed_screen(ui).filter(|screen| !listed.contains(screen)));
    });
    Form::new(ui, &mut scene.camera, &Camera::default()).rows(&["axis", "safe"]);
    ui_rects(ui, &mut scene.ui_rects, viewport);
}

fn typed_screen(ui: &mut Ui) -> Option<Screen> {
    let id = ui.scope_id().with("typed screen");
    let mut text: String = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_default();
    let parsed = text.parse::<Screen>();
    let field = egui::TextEdit::singleline(&mut text).hint_text("2560x1080").desired_width(84.0);
    let response = named(
        ui.add(field.text_color_opt(parsed.is_err().then_some(theme::BAD))),
        tr!(ui, "Another screen"),
    );
    if response.lost_focus() && parsed.is_ok() {
        return parsed.ok();
    }
    response.on_hover_text(tr!(ui, "Type another shape or size, and press Enter."));
    ui.data_mut(|data| data.insert_temp(id, text));
    None
}

fn ui_rects(ui: &mut Ui, rects: &mut Vec<UiRect>, viewport: &mut Viewport) {
    let mut index = 0;
    rects.retain_mut(|rect| {
        index += 1;
        let baseline = rect.clone();
        let rows = |ui: &mut Ui| {
            let heading = |ui: &mut Ui| ui.weak(ui.translate(rect.title(index - 1)));
            let remove = |ui: &mut Ui| {
                icon_button(ui, "×", &tr!(ui, "Remove {name}", name = rect.title(index - 1)))
                    .clicked()
            };
            let removed = egui::Sides::new().show(ui, heading, remove).1;
            Form::new(ui, rect, &baseline).rows(&["name", "edges"]);
            !removed
        };
        ui.push_id(index, rows).inner
    });
    let drawing = &mut viewport.drawing_ui_rect;
    let title = if *drawing {
        tr!(ui, "Now drag on the photo")
    } else {
        tr!(ui, "Draw where the game's UI is")
    };
    if ui
        .add_enabled(rects.len() < MAX_UI_RECTS, egui::Button::new(title).selected(*drawing))
        .clicked()
    {
        *drawing ^= true;
        if viewport.mode == Mode::Free {
            viewport.mode = Mode::Photo;
        }
    }
}

pub fn game_check(ui: &mut Ui, reference: &mut Reference, stage: &Stage) {
    let (defaults, pose) = (Reference::default(), stage.shot.pose);
    let has_screenshot = reference.screenshot.is_some();
    let rotation = glam::DVec3::from(pose.rotation);
    Form::new(ui, reference, &defaults)
        .rows(&["screenshot"])
        .rows(if has_screenshot { &["opacity", "wipe"] } else { &[] })
        .row_or("location", pose.location.to_value())
        .row_or("rotation", rotation.to_value())
        .row_or("fov", stage.camera.fov.to_value());
    if let Some(actor) =
        clipboard::paste_button(ui, tr!(ui, "Paste the game's CameraActor"), CameraActor::parse)
    {
        // Through the settings, which refuse what a scene could not hold.
        for (key, value) in [
            ("location", actor.location.to_value()),
            ("rotation", actor.rotation.to_value()),
            ("fov", actor.fov.to_value()),
        ] {
            _ = reference.set(key, &value);
        }
    }
    let sentences = crate::wording::describe_game_check(&GameCheck::new(stage, reference));
    if sentences.is_empty() {
        form::note(
            ui,
            tr!(
                ui,
                "These show our camera. Type the game's over them to see how far apart the two are."
            ),
        );
    }
    for sentence in sentences {
        ui.label(ui.translate(sentence));
    }
}
