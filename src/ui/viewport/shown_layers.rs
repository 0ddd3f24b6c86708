//! What the user has chosen to see in the views, and the controls that choose it.

use egui::{ComboBox, Slider, Ui};

use super::guides::Guides;
use crate::base::color::Vision;
use crate::base::language::{Translator, tr};
use crate::frame::{Acting, Layers};
use crate::ui::widgets::named;
use crate::ui::workspace::Subject;

pub struct ShownLayers {
    chosen: Layers,
    shows_fight_in_line_up: bool,
    /// Whether the party goes on playing its pose.
    plays_pose: bool,
    pub guides: Guides,
}

impl Default for ShownLayers {
    fn default() -> Self {
        Self {
            chosen: Layers::OVERVIEW,
            shows_fight_in_line_up: false,
            plays_pose: false,
            guides: Guides::default(),
        }
    }
}

impl ShownLayers {
    /// Whether the enemies and the popups show. The game hides them for the photo, and so does the
    /// line-up, unless it is asked.
    pub fn shows_fight(&self, subject: Subject) -> bool {
        if subject == Subject::LineUp { self.shows_fight_in_line_up } else { self.chosen.fight }
    }

    /// With the aids for framing. Colour vision is simulated only for popups.
    pub fn with_aids(&self, subject: Subject) -> Layers {
        let vision = if subject == Subject::Popups { self.chosen.vision } else { Vision::Normal };
        Layers { fight: self.shows_fight(subject), vision, ..self.chosen }
    }

    pub fn without_aids(&self, subject: Subject) -> Layers {
        let Layers { acting, names, fight, vision, .. } = self.with_aids(subject);
        Layers { acting, names, fight, vision, ..Layers::PHOTO }
    }

    pub fn stop_pose_at(&mut self, secs: f64) {
        self.chosen.acting = Acting::Photo(secs);
        self.plays_pose = false;
    }

    /// Plays or scrubs the clips that the party poses with, if they move.
    pub fn show_pose_clock(&mut self, ui: &mut Ui, clip_secs: f64) {
        const SLIDER_WIDTH: f32 = 70.0;
        let Acting::Photo(secs) = &mut self.chosen.acting else { return };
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
        named(slider, tr!(ui, "Time into the pose")).on_hover_text(tr!(ui, "Time into the pose"));
        ui.weak(tr!(ui, "{secs:.2} s", secs = *secs));
    }

    pub fn show_switches(&mut self, ui: &mut Ui, subject: Subject) {
        let Self { chosen: layers, guides, shows_fight_in_line_up, .. } = self;
        ui.checkbox(&mut layers.names, tr!(ui, "Names"));
        let fight =
            if subject == Subject::LineUp { shows_fight_in_line_up } else { &mut layers.fight };
        ui.checkbox(fight, tr!(ui, "Enemies and popups"));
        ui.weak(tr!(ui, "In the free camera"));
        ui.checkbox(&mut layers.frustum, tr!(ui, "Photo camera's frustum"));
        ui.checkbox(&mut layers.other_fit, tr!(ui, "The other fit's frustum"));
        ui.checkbox(&mut layers.party_box, tr!(ui, "Party's box"));
        ui.checkbox(&mut layers.rays, tr!(ui, "Ground rays"));
        ui.weak(tr!(ui, "On the photo"));
        ui.checkbox(&mut guides.thirds, tr!(ui, "Thirds"));
        ui.checkbox(&mut guides.action_safe, tr!(ui, "Action-safe (93%)"));
        ui.checkbox(&mut guides.title_safe, tr!(ui, "Title-safe (90%)"));
        ui.checkbox(&mut guides.ui_rects, tr!(ui, "The game's UI"));
        ui.checkbox(&mut guides.flaws, tr!(ui, "Flaws"));
    }

    pub fn show_vision_list(&mut self, ui: &mut Ui) {
        let chosen = &mut self.chosen.vision;
        let list = ComboBox::from_id_salt("vision").selected_text(ui.translate(*chosen));
        let list = list.show_ui(ui, |ui| {
            for &vision in Vision::ALL {
                ui.selectable_value(chosen, vision, ui.translate(vision));
            }
        });
        named(list.response, tr!(ui, "Colour vision"));
    }
}
