//! Everything a menu or a shortcut can do.

use egui::{Key, KeyboardShortcut, Modifiers, Ui};

use super::loader::Loader;
use super::saving::Departure;
use super::timeline::Timeline;
use super::viewport::{FreeCamera, Mode};
use super::{App, Workspace};
use crate::handoff::photo_camera_text;
use crate::scene::Example;
use crate::time::Ticks;

/// One press of a step button: the default delay of the link.
const NUDGE: Ticks = Ticks(50_000);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Open,
    OpenExample(Example),
    Save,
    SaveAs,
    ReloadLinks,
    Export,
    ExportClip,
    Quit,
    Undo,
    Redo,
    CopyPhotoCamera,
    TogglePhoto,
    ToggleWall,
    Pin,
    Flip,
    Frame,
    PlayPause,
    Rewind,
    StepBack,
    StepOn,
    DeleteCue,
}

const MENUS: &[(&str, &[Command])] = {
    use Command::*;
    &[
        (
            "File",
            &[
                Open,
                OpenExample(Example::DEMO),
                OpenExample(Example::RUNS[0]),
                OpenExample(Example::RUNS[1]),
                OpenExample(Example::RUNS[2]),
                OpenExample(Example::RUNS[3]),
                OpenExample(Example::RUNS[4]),
                Save,
                SaveAs,
                ReloadLinks,
                Export,
                ExportClip,
                Quit,
            ],
        ),
        ("Edit", &[Undo, Redo, DeleteCue, CopyPhotoCamera]),
        ("View", &[TogglePhoto, ToggleWall, Frame, Pin, Flip, PlayPause, Rewind, StepBack, StepOn]),
    ]
};

impl Command {
    /// Its title and its shortcuts, of which menus show the first.
    fn description(self) -> (&'static str, &'static [(Modifiers, Key)]) {
        const NONE: Modifiers = Modifiers::NONE;
        const CTRL: Modifiers = Modifiers::COMMAND;
        const CTRL_SHIFT: Modifiers = CTRL.plus(Modifiers::SHIFT);
        match self {
            Self::Open => ("Open…", &[(CTRL, Key::O)]),
            Self::OpenExample(example) => (example.name, &[]),
            Self::Save => ("Save", &[(CTRL, Key::S)]),
            Self::SaveAs => ("Save as…", &[(CTRL_SHIFT, Key::S)]),
            Self::ReloadLinks => ("Reload linked files", &[(NONE, Key::F5)]),
            Self::Export => ("Export the hand-off…", &[(CTRL, Key::E)]),
            Self::CopyPhotoCamera => ("Copy the photo camera as a CameraActor", &[]),
            Self::ExportClip => ("Export a clip of the run…", &[]),
            Self::Quit => ("Quit", &[(CTRL, Key::Q)]),
            Self::Undo => ("Undo", &[(CTRL, Key::Z)]),
            Self::Redo => ("Redo", &[(CTRL, Key::Y), (CTRL_SHIFT, Key::Z)]),
            Self::TogglePhoto => ("Photo at full size", &[(NONE, Key::P)]),
            Self::ToggleWall => ("Wall of all screens", &[(NONE, Key::L)]),
            Self::Pin => ("Pin this state as A", &[(CTRL, Key::B)]),
            Self::Flip => ("Flip between A and B", &[(NONE, Key::B)]),
            Self::Frame => ("Frame the selection or the party", &[(NONE, Key::F)]),
            Self::Rewind => ("Back to the start", &[(NONE, Key::Home)]),
            Self::StepBack => ("Step back", &[(NONE, Key::Comma)]),
            Self::StepOn => ("Step on", &[(NONE, Key::Period)]),
            Self::DeleteCue => ("Delete the selected cue", &[(NONE, Key::Delete)]),
            Self::PlayPause => ("Play or pause", &[(NONE, Key::Space)]),
        }
    }

    pub fn title(self) -> String {
        match self {
            Self::OpenExample(Example::DEMO) => "Open the demo".into(),
            Self::OpenExample(example) => format!("Example: {}", example.name),
            _ => self.description().0.into(),
        }
    }

    fn keys(self, ctx: &egui::Context) -> String {
        let first =
            self.description().1.first().map(|&(held, key)| KeyboardShortcut::new(held, key));
        first.map(|keys| ctx.format_shortcut(&keys)).unwrap_or_default()
    }

    pub fn hint(self, ctx: &egui::Context) -> String {
        format!("{}  ({})", self.title(), self.keys(ctx))
    }

    /// A text field has its own undo, and needs its letters.
    fn works_while_typing(self) -> bool {
        matches!(self, Self::Open | Self::Save | Self::SaveAs | Self::Quit)
    }
}

impl App {
    pub(super) fn menus(&mut self, ui: &mut Ui) {
        for (title, commands) in MENUS {
            ui.menu_button(*title, |ui| {
                for &command in *commands {
                    let button =
                        egui::Button::new(command.title()).shortcut_text(command.keys(ui.ctx()));
                    if ui.add_enabled(self.can_run(command), button).clicked() {
                        self.run(ui.ctx(), command);
                    }
                }
            });
        }
    }

    /// Takes the shortcuts out of this frame's input.
    pub(super) fn pressed_commands(&self, ctx: &egui::Context) -> Vec<Command> {
        let typing = ctx.text_edit_focused();
        let mut commands: Vec<_> =
            MENUS.iter().flat_map(|(_, commands)| *commands).copied().collect();
        commands.retain(|command| {
            let pressed = |&(held, key): &(Modifiers, Key)| {
                ctx.input_mut(|input| {
                    // egui would let Ctrl+Shift+S pass for Ctrl+S.
                    let exactly = |event: &egui::Event| {
                        matches!(event, egui::Event::Key { key: k, modifiers, .. } if *k == key && modifiers.matches_exact(held))
                    };
                    input.events.iter().any(exactly) && input.consume_key(held, key)
                })
            };
            (!typing || command.works_while_typing()) && command.description().1.iter().any(pressed)
        });
        commands
    }

    fn can_run(&self, command: Command) -> bool {
        match command {
            Command::Undo => self.history.can_undo(&self.scene),
            Command::Redo => self.history.can_redo(),
            Command::Flip => self.viewport.compare.is_some(),
            Command::DeleteCue => self.chosen_cue().is_some(),
            Command::ExportClip => self.shows_the_run() && !self.clips.is_filming(),
            Command::Export => !self.loader.is_busy(),
            _ => true,
        }
    }

    pub fn run(&mut self, ctx: &egui::Context, command: Command) {
        match command {
            Command::Open => self.ask_what_to_open(ctx),
            Command::OpenExample(example) => self.depart(Departure::Example(example)),
            Command::Save => self.save(ctx),
            Command::SaveAs => self.ask_where_to_save(ctx),
            Command::ReloadLinks => self.loader = Loader::new(&self.scene),
            Command::Export => self.ask_where_to_export(ctx),
            Command::CopyPhotoCamera => ctx.copy_text(photo_camera_text(&self.preview.stage)),
            Command::ExportClip => self.ask_for_a_clip(),
            Command::Quit => self.depart(Departure::Quit),
            Command::Undo => self.history.undo(&mut self.scene),
            Command::Redo => self.history.redo(&mut self.scene),
            Command::TogglePhoto if self.shows_the_run() => self.toggle_mode(Mode::Player),
            Command::Frame if self.shows_the_run() => {
                self.viewport.mode = Mode::Free;
                self.look_at_the_run();
            }
            Command::TogglePhoto => self.toggle_mode(Mode::Photo),
            Command::ToggleWall => self.toggle_mode(Mode::Wall),
            Command::Pin => self.pin(),
            Command::Flip => self.viewport.compare.iter_mut().for_each(|compare| compare.flip()),
            Command::Frame => self.frame_selection(),
            Command::PlayPause => self.clock().playing ^= true,
            Command::Rewind => {
                self.clock().now = self.clock().range.map_or(Ticks(0), |range| range[0])
            }
            Command::StepBack => self.step(Ticks(-NUDGE.0)),
            Command::StepOn => self.step(NUDGE),
            Command::DeleteCue => self.delete_chosen_cue(),
        }
        ctx.request_repaint();
    }

    fn clock(&mut self) -> &mut Timeline {
        match self.workspace {
            _ if self.shows_the_run() => &mut self.sequence.timeline,
            Workspace::Sequence => &mut self.sequence.close_up.clock,
            _ => &mut self.timeline,
        }
    }

    fn step(&mut self, by: Ticks) {
        let clock = self.clock();
        clock.stop_at(clock.now + by);
    }

    fn toggle_mode(&mut self, mode: Mode) {
        self.viewport.mode = if self.viewport.mode == mode { Mode::Free } else { mode };
    }

    fn frame_selection(&mut self) {
        let stage = &self.preview.stage;
        let selected = self.selected_slots().next();
        match selected.map(|slot| &stage.slots[slot]) {
            Some(slot) => self.viewport.camera.frame(slot.body.centre(slot.feet), slot.body.height),
            None => self.viewport.camera = FreeCamera::overview(stage),
        }
        self.viewport.mode = Mode::Free;
    }
}
