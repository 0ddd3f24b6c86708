//! What the user has chosen to see in the views, and the controls that choose it.

use egui::{ComboBox, Slider, Ui};

use super::guides::Guides;
use crate::base::color::Vision;
use crate::base::language::{Translator, tr};
use crate::frame::{Acting, Layers};
use crate::ui::widgets::named;
use crate::ui::workspace::Subject;

pub struct ShownLayers {
    /// Those of the line-up's free camera. The game hides the fight for the photo.
    pub with_aids: Layers,
    /// It is simulated only for popups.
    vision: Vision,
    /// Whether the party goes on playing its pose.
    plays_pose: bool,
    pub guides: Guides,
}

impl Default for ShownLayers {
    fn default() -> Self {
        Self {
            with_aids: Layers { fight: false, ..Layers::PLAYER },
            vision: Vision::Normal,
            plays_pose: false,
            guides: Guides::default(),
        }
    }
}

impl ShownLayers {
    pub fn of_photo(&self) -> Layers {
        let Layers { acting, names, .. } = self.with_aids;
        Layers { acting, names, hud: self.guides.ui_rects, ..Layers::GROUP_PHOTO }
    }

    pub fn of_popups(&self) -> Layers {
        Layers { names: false, vision: self.vision, ..Layers::PLAYER }
    }

    pub fn stop_pose_at(&mut self, secs: f64) {
        self.with_aids.acting = Acting::Photo(secs);
        self.plays_pose = false;
    }

    /// Plays or scrubs the clips that the party poses with, if they move.
    pub fn show_pose_clock(&mut self, ui: &mut Ui, clip_secs: f64) {
        const SLIDER_WIDTH: f32 = 70.0;
        let Acting::Photo(secs) = &mut self.with_aids.acting else { return };
        if clip_secs == 0.0 {
            *secs = 0.0;
            return;
        }
        ui.separator();
        let button = ui.button(if self.plays_pose { "⏸" } else { "▶" });
        self.plays_pose ^= named(button, tr!(ui, "Play the pose"))
            .on_hover_text(tr!(ui, "Play the pose"))
            .clicked();
        if self.plays_pose {
            *secs = (*secs + f64::from(ui.input(|input| input.stable_dt))) % clip_secs;
            ui.ctx().request_repaint();
        }
        ui.spacing_mut().slider_width = SLIDER_WIDTH;
        let slider = ui.add(Slider::new(secs, 0.0..=clip_secs).show_value(false));
        let time = tr!(ui, "{secs:.2} s", secs = *secs);
        if slider.dragged() {
            slider.show_tooltip_text(&time);
        }
        named(slider, tr!(ui, "Time into the pose"))
            .on_hover_text(format!("{}\n{time}", tr!(ui, "Time into the pose")));
    }

    pub fn show_switches(&mut self, ui: &mut Ui, subject: Subject) {
        let Self { with_aids: layers, guides, .. } = self;
        ui.checkbox(&mut guides.ui_rects, tr!(ui, "The game's UI"));
        if subject == Subject::Popups {
            return;
        }
        ui.checkbox(&mut layers.names, tr!(ui, "Names"));
        ui.weak(tr!(ui, "In the free camera"));
        ui.checkbox(&mut layers.frustum, tr!(ui, "Photo camera's frustum"));
        ui.checkbox(&mut layers.other_fit, tr!(ui, "The other fit's frustum"));
        ui.checkbox(&mut layers.party_box, tr!(ui, "Party's box"));
        ui.checkbox(&mut layers.rays, tr!(ui, "Ground rays"));
        ui.weak(tr!(ui, "On the photo"));
        ui.checkbox(&mut guides.thirds, tr!(ui, "Thirds"));
        ui.checkbox(&mut guides.action_safe, tr!(ui, "Action-safe (93%)"));
        ui.checkbox(&mut guides.title_safe, tr!(ui, "Title-safe (90%)"));
        ui.checkbox(&mut guides.flaws, tr!(ui, "Flaws"));
    }

    pub fn show_vision_list(&mut self, ui: &mut Ui) {
        let chosen = &mut self.vision;
        let list = ComboBox::from_id_salt("vision").selected_text(ui.translate(*chosen));
        let list = list.show_ui(ui, |ui| {
            for &vision in Vision::ALL {
                ui.selectable_value(chosen, vision, ui.translate(vision));
            }
        });
        named(list.response, tr!(ui, "Colour vision"));
    }
}
