//! The strips around the pictures: the choice of view, and the banner of a trial party.

use egui::{ComboBox, Panel, Sides, Slider, Ui};

use super::{ViewMode, Viewport};
use crate::base::color::Vision;
use crate::base::language::{Text, Translator, text, tr};
use crate::frame::Acting;
use crate::project::Preview;
use crate::ui::command::PanelCommand;
use crate::ui::context::PanelContext;
use crate::ui::shell::menu_command::MenuCommand;
use crate::ui::widgets::form::{named, settings_menu};
use crate::ui::widgets::theme;
use crate::ui::workspace::Subject;

impl ViewMode {
    /// With the command that toggles it, if there is one.
    fn title_and_command(self) -> (Text, Option<MenuCommand>) {
        match self {
            Self::FreeCamera => (text!("Free camera"), None),
            Self::Photo => (text!("Photo"), Some(MenuCommand::TogglePhoto)),
            Self::Wall => (text!("Screen wall"), Some(MenuCommand::ToggleWall)),
            Self::Swatches => (text!("Swatches"), None),
            Self::RoleCamera => (text!("Through the role's camera"), None),
            Self::CloseUp => (text!("Through the close-up"), None),
            Self::PlayersScreen => (text!("Player's screen"), Some(MenuCommand::TogglePhoto)),
        }
    }
}

impl Viewport {
    pub(super) fn show_toolbar(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        Panel::top("viewport tools").show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                self.show_modes(ui, context);
                if context.subject == Subject::Popups {
                    show_vision_list(ui, &mut self.layers.vision);
                }
                ui.separator();
                if matches!(context.subject, Subject::LineUp | Subject::Popups) {
                    settings_menu(tr!(ui, "Show"))
                        .ui(ui, |ui| self.show_layer_switches(ui, context.subject));
                    ui.separator();
                    self.show_comparison_buttons(ui, context);
                } else {
                    self.show_screen_choices(ui, context.preview);
                }
                if context.subject == Subject::LineUp {
                    self.show_pose_clock(ui, context.preview.stage().clip_secs());
                }
            })
        });
    }

    fn show_modes(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let subject = context.subject;
        for &mode in ViewMode::offered_for(context) {
            let (title, command) = mode.title_and_command();
            let current = &mut self.vantage(subject).mode;
            let mut button = ui.selectable_value(current, mode, ui.translate(title));
            if let Some(command) = command {
                button = button.on_hover_text(command.shortcut_text(ui.ctx()));
            }
            // The player has moved on since the free camera last saw the run.
            if button.clicked()
                && mode == ViewMode::FreeCamera
                && (subject.is_run() || context.derived.plays_fight())
            {
                self.look_at_run(subject, context.preview.stage(), context.run());
            }
        }
    }

    /// Plays or scrubs the clips that the party poses with, if they move.
    fn show_pose_clock(&mut self, ui: &mut Ui, clip_secs: f64) {
        const SLIDER_WIDTH: f32 = 70.0;
        let Acting::Photo(secs) = &mut self.layers.acting else { return };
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

    fn show_layer_switches(&mut self, ui: &mut Ui, subject: Subject) {
        let Self { layers, guides, shows_fight_in_line_up, .. } = self;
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
        ui.checkbox(&mut guides.verdicts, tr!(ui, "Flaws"));
    }

    fn show_comparison_buttons(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let hint = tr!(ui, "Keep this state, to compare later changes with");
        if ui.button(tr!(ui, "Pin as A")).on_hover_text(hint).clicked() {
            self.pin(context.preview);
        }
        if let Some(compare) = &mut self.compare {
            compare.show_switches(ui);
            let hint = tr!(ui, "Go back to A's popups. One undo brings B's back.");
            if context.subject == Subject::Popups
                && ui.button(tr!(ui, "Restore A")).on_hover_text(hint).clicked()
            {
                context.scene.popup = compare.pinned.scene.popup.clone();
            }
            if ui.button(tr!(ui, "Unpin")).clicked() {
                self.compare = None;
            }
        }
    }

    pub(super) fn show_screen_choices(&mut self, ui: &mut Ui, preview: &Preview) {
        let shown = self.screen(preview);
        for screen in self.screens(preview) {
            let button = ui.selectable_label(screen == shown, screen.to_string());
            if named(button, &tr!(ui, "Show on {screen}", screen)).clicked() {
                self.chosen_screen = Some(screen);
            }
        }
    }

    /// A trial party is only shown, so looking at one of a sweep's parties loses nobody's own.
    pub(super) fn show_trial_party_banner(&self, ui: &mut Ui, context: &mut PanelContext) {
        let Some(members) = context.project.trial_party() else { return };
        let text = tr!(ui, "From the sweep: {party}", party = self.trial_party_description);
        let label = |ui: &mut Ui| ui.colored_label(theme::ACCENT, text);
        let buttons = |ui: &mut Ui| {
            let keep =
                ui.button(tr!(ui, "Keep")).on_hover_text(tr!(ui, "Make this the scene's party"));
            let back = ui.button(tr!(ui, "Back to my party"));
            if keep.clicked() {
                context.scene.members = members.to_vec();
            }
            if keep.clicked() || back.clicked() {
                context.outbox.send(PanelCommand::TryParty(None));
            }
        };
        Panel::bottom("trial party")
            .show(ui, |ui| Sides::new().shrink_left().truncate().show(ui, label, buttons));
    }
}

fn show_vision_list(ui: &mut Ui, chosen: &mut Vision) {
    let list = ComboBox::from_id_salt("vision").selected_text(ui.translate(*chosen));
    let list = list.show_ui(ui, |ui| {
        for &vision in Vision::ALL {
            ui.selectable_value(chosen, vision, ui.translate(vision));
        }
    });
    named(list.response, tr!(ui, "Colour vision"));
}
