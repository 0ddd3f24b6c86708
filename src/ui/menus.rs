//! The top bar: menus, the workspaces, and the sweep's badge.

use egui::Ui;

use super::saving::PendingClose;
use super::{App, Command, Workspace};
use crate::base::files;
use crate::base::language::{Language, Translator, tr};
use crate::scene::Example;
use crate::ui::widgets::theme;

pub enum Item {
    /// With a line under them.
    Commands(&'static [Command]),
    Submenu(&'static str, &'static [Command]),
    Recent,
}

pub const MENUS: &[(&str, &[Item])] = {
    use Command::*;
    use Item::*;
    const RUNS: [Example; 5] = Example::RUNS;
    const EXAMPLES: &[Command] = &[
        OpenExample(RUNS[0]),
        OpenExample(RUNS[1]),
        OpenExample(RUNS[2]),
        OpenExample(RUNS[3]),
        OpenExample(RUNS[4]),
    ];
    const LANGUAGES: &[Command] =
        &[Speak(None), Speak(Some(Language::English)), Speak(Some(Language::Chinese))];
    &[
        (
            "File",
            &[
                Commands(&[Open, OpenExample(Example::DEMO)]),
                Recent,
                Submenu("Examples", EXAMPLES),
                Commands(&[Save, SaveAs, ReloadLinks]),
                Commands(&[Export, ExportClip]),
                Commands(&[Quit]),
            ],
        ),
        ("Edit", &[Commands(&[Undo, Redo, DeleteCue]), Commands(&[CopyPicture, CopyPhotoCamera])]),
        (
            "View",
            &[
                Commands(&[
                    Enter(Workspace::LineUp),
                    Enter(Workspace::Popups),
                    Enter(Workspace::Sequence),
                    ShowSweep,
                ]),
                Commands(&[TogglePhoto, ToggleWall, Frame, Pin, Flip]),
                Commands(&[PlayPause, Rewind, StepBack, StepOn]),
                Commands(&[Larger, Smaller, NormalSize]),
                Submenu("Language / 语言", LANGUAGES),
            ],
        ),
        ("Help", &[Commands(&[Palette, RestartGraphics])]),
    ]
};

impl App {
    pub(super) fn top_bar(&mut self, ui: &mut Ui) {
        for (title, items) in MENUS {
            ui.menu_button(ui.language().look_up(title), |ui| {
                for (place, item) in items.iter().enumerate() {
                    match item {
                        Item::Commands(commands) => {
                            if place > 0 {
                                ui.separator();
                            }
                            self.menu_items(ui, commands);
                        }
                        Item::Submenu(title, commands) => {
                            _ = ui.menu_button(ui.language().look_up(title), |ui| {
                                self.menu_items(ui, commands)
                            })
                        }
                        Item::Recent => self.recent_files(ui),
                    }
                }
            });
        }
        ui.separator();
        ui.spacing_mut().button_padding.x = 12.0;
        for workspace in [Workspace::LineUp, Workspace::Popups, Workspace::Sequence] {
            ui.selectable_value(
                &mut self.workspace,
                workspace,
                ui.translate(Command::Enter(workspace).title()),
            );
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| self.sweep_badge(ui));
    }

    fn menu_items(&mut self, ui: &mut Ui, commands: &[Command]) {
        for &command in commands {
            let is_current = command == Command::Speak(self.user_state.preferences.language);
            let button = egui::Button::new(ui.translate(command.title()))
                .shortcut_text(command.keys(ui.ctx()))
                .selected(is_current);
            if ui.add_enabled(self.can_run(command), button).clicked() {
                self.run(ui.ctx(), command);
            }
        }
    }

    fn recent_files(&mut self, ui: &mut Ui) {
        let recent = self.user_state.preferences.recent.clone();
        ui.add_enabled_ui(!recent.is_empty(), |ui| {
            ui.menu_button(tr!(ui, "Open recent"), |ui| {
                for path in recent {
                    let folder =
                        egui::RichText::new(path.parent().map(files::name_of).unwrap_or_default())
                            .weak();
                    let button =
                        ui.add(egui::Button::new(files::name_of(&path)).right_text(folder));
                    if button.on_hover_text(path.display().to_string()).clicked() {
                        self.depart(PendingClose::Open(path));
                    }
                }
            })
        });
    }

    /// Tells of cropped parties before anyone asks, and leads to them.
    fn sweep_badge(&mut self, ui: &mut Ui) {
        let Some(headline) = self.sweep.headline(ui) else { return };
        let button = egui::Button::new(headline).fill(ui.visuals().extreme_bg_color);
        if ui
            .add(button)
            .on_hover_text(tr!(ui, "Every party that the body types can make. Click to see them."))
            .clicked()
        {
            self.run(ui.ctx(), Command::ShowSweep);
        }
    }

    pub(super) fn first_hint(&mut self, ui: &mut Ui) {
        if !self.user_state.shows_first_hint() || self.workspace != Workspace::LineUp {
            return;
        }
        egui::Panel::top("first hint").show(ui, |ui| {
            ui.add_space(6.0);
            ui.label(tr!(ui, "New here? This is one party on one screen. The sweep tries every party on every screen, and finds who gets cropped."));
            ui.horizontal(|ui| {
                if ui.add(theme::main_button(tr!(ui, "Show me the sweep"))).clicked() {
                    self.run(ui.ctx(), Command::ShowSweep);
                }
                self.user_state.preferences.has_seen_the_sweep |= ui.button(tr!(ui, "No, thanks")).clicked();
            });
            ui.add_space(4.0);
        });
    }
}
