//! The Screen tab: what the player sees the popups over and under, and from where.

use egui::{Button, Ui};
use glam::DVec3;

use crate::base::language::{text, tr};
use crate::formats::footage::Footage;
use crate::scene::{PlayedHits, ShownIn};
use crate::ui::command::ViewportCommand;
use crate::ui::common::ui_rects;
use crate::ui::context::PanelContext;
use crate::ui::tabs::TabPanel;
use crate::ui::tool::Tool;
use crate::ui::widgets::note;

pub struct ScreenTab;

impl TabPanel for ScreenTab {
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let widgets = context.widgets;
        let scene = &mut *context.scene;
        let had_backdrop = scene.display.backdrop.is_some();
        widgets.form(ui, &mut scene.display).rows(&["platform", "backdrop"]).rows_if(
            matches!(context.preview.art.backdrop.as_deref(), Some(Footage::Video(_))),
            &["backdrop_offset"],
        );
        if scene.display.backdrop.is_some() && !had_backdrop {
            scene.stop_playing_the_fight();
        }
        if scene.played_hits() == PlayedHits::Fight {
            note(
                ui,
                text!(
                    "A screenshot or a video shows behind a log or the stream. The fight brings its own camera."
                ),
            );
        } else {
            widgets.group(ui, text!("Enemies and camera"), true, |ui| show_staging(ui, context));
        }
        widgets.group(ui, text!("The game's UI"), true, |ui| {
            widgets.form(ui, &mut context.scene.display).rows(&["hud"]);
            ui_rects::show(ui, context, ShownIn::Fight);
        });
        widgets.group(ui, text!("Seen as in the game"), true, |ui| {
            let display = &mut context.scene.display;
            let has_tone_curve = display.tone_curve;
            widgets
                .form(ui, display)
                .rows(&["tone_curve"])
                .rows_if(has_tone_curve, &["exposure", "bloom"]);
            note(
                ui,
                text!("The tone curve and bloom approximate Unreal's, and change only the popups."),
            );
        });
    }
}

fn show_staging(ui: &mut Ui, context: &mut PanelContext) {
    let hits = &mut context.scene.hits;
    ui.horizontal_wrapped(|ui| {
        let is_in_hand = context.viewport.tool == Tool::PlaceEnemies;
        let button = Button::new(tr!(ui, "Drag the enemies")).selected(is_in_hand);
        if ui
            .add(button)
            .on_hover_text(tr!(
                ui,
                "Put them on the monsters in your picture. Their corners resize and remove them."
            ))
            .clicked()
        {
            context.outbox.send(ViewportCommand::ToggleTool(Tool::PlaceEnemies));
        }
        if !hits.places.is_empty() && ui.button(tr!(ui, "Back in line")).clicked() {
            hits.places.clear();
        }
    });
    let camera = context.preview.player_camera_at(context.playhead.now);
    let mut form = context.widgets.form(ui, &mut hits.camera);
    form.row_or("location", camera.pose.location.round())
        .row_or("rotation", DVec3::from(camera.pose.rotation).round())
        .row_or("fov", camera.fov);
}
