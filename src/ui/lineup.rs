//! The Line-up workspace: its lists, its settings, and its readout of the photo camera.

use egui::{Panel, RichText, ScrollArea, Ui};

use super::selection::StagedParty;
use super::viewport::Mode;
use super::{App, game_picture, ground, roster, verdicts};
use crate::base::language::{ToText, Translator, text, tr};
use crate::export::handoff::photo_camera_text;
use crate::frame::fit_color;
use crate::scene::{Camera, Fit, Formation, Setting, label};
use crate::ui::widgets::form::{self, Form, readout};
use crate::ui::widgets::{clipboard, editors, theme};
use crate::world::{Stage, focal_length_mm, fov_of_focal_length};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Party,
    Verdicts,
    Sweep,
}

impl App {
    pub(super) fn lineup_lists(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            for (tab, title) in [
                (Tab::Party, tr!(ui, "Party")),
                (Tab::Verdicts, tr!(ui, "Verdicts")),
                (Tab::Sweep, tr!(ui, "Sweep")),
            ] {
                ui.selectable_value(&mut self.tab, tab, title);
            }
        });
        ui.separator();
        if self.tab != Tab::Sweep {
            let frame = egui::Frame::new().inner_margin(egui::Margin::symmetric(0, 6));
            Panel::bottom("readout")
                .frame(frame)
                .show(ui, |ui| camera_readout(ui, self.preview.stage()));
        }
        ScrollArea::vertical().id_salt(self.tab as u8).auto_shrink(false).show(ui, |ui| match self
            .tab
        {
            Tab::Party => {
                let party_before = self.scene.members.len();
                roster::party(ui, &mut self.scene, &mut self.selection);
                roster::body_types(ui, &mut self.scene, &mut self.selection);
                let in_own_party = matches!(self.selection, Some(super::Selection::Member(_)));
                if in_own_party || self.scene.members.len() != party_before {
                    self.staged = None;
                }
            }
            Tab::Verdicts => verdicts::list(ui, self.preview.stage(), self.preview.verdicts()),
            Tab::Sweep => self.sweep_tab(ui),
        });
    }

    fn sweep_tab(&mut self, ui: &mut Ui) {
        let mut clicked = self.sweep.overview(ui);
        ui.add_space(4.0);
        if let Some(swept) = self.sweep.current().filter(|swept| swept.sweep.cropped > 0) {
            theme::group(ui, text!("Fix"), true, |ui| {
                let obstacle = self.suggest.show(ui, &swept.inputs, &mut self.scene);
                clicked = obstacle.map(|case| (swept.inputs.clone(), case)).or(clicked.take());
            });
        }
        let name = self.file_name();
        theme::group(ui, text!("Worst parties"), true, |ui| {
            clicked = self.sweep.worst(ui, &name).or(clicked.take())
        });
        if let Some((inputs, case)) = clicked {
            self.staged = Some(StagedParty {
                members: inputs.members(case.party),
                description: ui.translate(crate::wording::describe_party(&inputs, case.party)),
            });
            self.selection = None;
            if self.viewport.mode == Mode::Photo {
                self.viewport.show_photo_on(inputs.camera.screens[case.screen]);
            } else {
                self.viewport.mode = Mode::Wall;
            }
        }
    }

    pub(super) fn lineup_inspector(&mut self, ui: &mut Ui) {
        let Self { scene, viewport, preview, .. } = self;
        theme::group(ui, text!("Photo camera"), true, |ui| {
            camera(ui, &mut scene.camera);
            clipboard::copy_button(ui, tr!(ui, "Copy as a CameraActor"), || {
                photo_camera_text(preview.stage())
            });
        });
        theme::group(ui, text!("Screens"), true, |ui| game_picture::screens(ui, scene, viewport));
        theme::group(ui, text!("Formation"), true, |ui| {
            Form::new(ui, &mut scene.formation, &Formation::default())
                .rows(&["space", "yaw", "origin"]);
            if !scene.markers.is_empty() {
                form::note(
                    ui,
                    tr!(
                        ui,
                        "The row is centred on the MVP's marker, which is in the Sequence workspace."
                    ),
                );
            }
        });
        theme::group(ui, text!("Ground and rays"), true, |ui| ground::show(ui, scene));
        theme::group(ui, text!("Check against the game"), false, |ui| {
            game_picture::game_check(ui, &mut scene.reference, preview.stage())
        });
        theme::group(ui, text!("Default body"), false, |ui| {
            Form::new(ui, &mut scene.formation, &Formation::default())
                .rows(&["default_radius", "default_height"]);
        });
        theme::group(ui, text!("Body type table"), false, |ui| self.body_table(ui));
    }
}

fn camera(ui: &mut Ui, camera: &mut Camera) {
    const FOCAL_LENGTH: Setting = Setting {
        help: "The same field of view, as a lens on a 36 mm film back.",
        ..label("Focal length").unit("mm").limits(1.6, 2000.0).slider(12.0, 135.0)
    };
    let defaults = Camera::default();
    Form::new(ui, camera, &defaults).rows(&["fov"]);
    let mut mm = focal_length_mm(camera.fov);
    if form::row(ui, &FOCAL_LENGTH, false, |ui, label| {
        editors::number(ui, label, &FOCAL_LENGTH, &mut mm)
    })
    .0
    {
        camera.fov = (fov_of_focal_length(mm).clamp(1.0, 170.0) * 1e4).round() / 1e4;
    }
    Form::new(ui, camera, &defaults)
        .rows(&["min_distance", "max_distance", "pitch", "aspect"])
        .rows(&["margin", "headroom", "aim_height", "fit"]);
    form::game_marks_legend(ui);
}

fn camera_readout(ui: &mut Ui, stage: &Stage) {
    let language = ui.language();
    let shot = &stage.shot;
    let [x, y, z] = shot.pose.location.to_array().map(|part| part.round() + 0.0);
    let rotation = shot.pose.rotation;
    let term = RichText::new(language.translate(shot.set_by.to_text()));
    let distance = |fit, note: String| {
        RichText::new(tr!(
            language,
            "{distance:.1} cm{note}",
            distance = stage.shot_by(fit).distance,
            note
        ))
        .color(theme::color32(fit_color(fit)))
    };
    let difference = stage.shot_by(Fit::Exact).distance - stage.shot_by(Fit::Game).distance;
    ui.strong(tr!(language, "Computed camera"));
    ui.spacing_mut().item_spacing.y = 0.0;
    readout(ui, tr!(language, "Location"), format!("{x}, {y}, {z}"));
    readout(
        ui,
        tr!(language, "Rotation"),
        tr!(
            language,
            "pitch {pitch:.1}°, yaw {yaw:.1}°",
            pitch = rotation.pitch,
            yaw = rotation.yaw
        ),
    );
    readout(ui, tr!(language, "Game's fit"), distance(Fit::Game, String::new()));
    readout(ui, tr!(language, "Exact fit"), distance(Fit::Exact, format!(" ({difference:+.1})")));
    readout(
        ui,
        tr!(language, "Set by"),
        if shot.is_clamped() { term.color(theme::CAUTION) } else { term },
    );
    readout(
        ui,
        tr!(language, "Asked for"),
        tr!(
            language,
            "width {width:.0}, height {height:.0}",
            width = shot.for_width,
            height = shot.for_height
        ),
    );
}
