//! Everything a menu or a shortcut can do.

use egui::{Key, KeyboardShortcut, Modifiers};

use super::menus::{Item, MENUS};
use super::saving::PendingClose;
use super::viewport::{FreeCamera, Mode};
use super::{App, Workspace};
use crate::base::language::{Language, Text, Translator, text};
use crate::base::time::Ticks;
use crate::export::handoff::photo_camera_text;
use crate::scene::Example;
use crate::ui::widgets::timeline::Timeline;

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
    CopyPicture,
    Enter(Workspace),
    ShowSweep,
    Larger,
    Smaller,
    NormalSize,
    /// `None` follows the system.
    Speak(Option<Language>),
    Palette,
    RestartGraphics,
}

/// What only the window can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    CopyPicture,
    LoseDevice,
}

impl Command {
    pub fn all() -> impl Iterator<Item = Self> {
        MENUS
            .iter()
            .flat_map(|(_, items)| *items)
            .flat_map(|item| match item {
                Item::Commands(commands) | Item::Submenu(_, commands) => *commands,
                Item::Recent => &[],
            })
            .copied()
    }

    /// Its title and its shortcuts, of which menus show the first.
    fn description(self) -> (Text, &'static [(Modifiers, Key)]) {
        const NONE: Modifiers = Modifiers::NONE;
        const CTRL: Modifiers = Modifiers::COMMAND;
        const CTRL_SHIFT: Modifiers = CTRL.plus(Modifiers::SHIFT);
        match self {
            Self::Open => (text!("Open…"), &[(CTRL, Key::O)]),
            Self::OpenExample(example) => (Text::declared(example.name), &[]),
            Self::Save => (text!("Save"), &[(CTRL, Key::S)]),
            Self::SaveAs => (text!("Save as…"), &[(CTRL_SHIFT, Key::S)]),
            Self::ReloadLinks => (text!("Reload the scene and its files"), &[(NONE, Key::F5)]),
            Self::Export => (text!("Export the hand-off…"), &[(CTRL, Key::E)]),
            Self::CopyPhotoCamera => (text!("Copy the photo camera as a CameraActor"), &[]),
            Self::ExportClip => (text!("Export a clip of the run…"), &[]),
            Self::Quit => (text!("Quit"), &[(CTRL, Key::Q)]),
            Self::Undo => (text!("Undo"), &[(CTRL, Key::Z)]),
            Self::Redo => (text!("Redo"), &[(CTRL, Key::Y), (CTRL_SHIFT, Key::Z)]),
            Self::TogglePhoto => (text!("Photo at full size"), &[(NONE, Key::P)]),
            Self::ToggleWall => (text!("Wall of all screens"), &[(NONE, Key::L)]),
            Self::Pin => (text!("Pin this state as A"), &[(CTRL, Key::B)]),
            Self::Flip => (text!("Flip between A and B"), &[(NONE, Key::B)]),
            Self::Frame => (text!("Frame the selection or the party"), &[(NONE, Key::F)]),
            Self::CopyPicture => (text!("Copy the picture"), &[(NONE, Key::F9)]),
            Self::Enter(Workspace::LineUp) => (text!("Line-up"), &[(CTRL, Key::Num1)]),
            Self::Enter(Workspace::Popups) => (text!("Popups"), &[(CTRL, Key::Num2)]),
            Self::Enter(Workspace::Sequence) => (text!("Sequence"), &[(CTRL, Key::Num3)]),
            Self::ShowSweep => (text!("Find cropped parties"), &[]),
            Self::Larger => (
                text!("Larger interface"),
                &[(CTRL, Key::Equals), (CTRL, Key::Plus), (CTRL_SHIFT, Key::Plus)],
            ),
            Self::Smaller => (text!("Smaller interface"), &[(CTRL, Key::Minus)]),
            Self::NormalSize => (text!("Normal interface size"), &[(CTRL, Key::Num0)]),
            Self::Speak(None) => (text!("The system's language"), &[]),
            Self::Speak(Some(Language::English)) => ("English".into(), &[]),
            Self::Speak(Some(Language::Chinese)) => ("简体中文".into(), &[]),
            Self::Palette => (text!("Commands and shortcuts…"), &[(CTRL, Key::K), (NONE, Key::F1)]),
            Self::RestartGraphics => {
                (text!("Restart the graphics device"), &[(CTRL_SHIFT, Key::F12)])
            }
            Self::Rewind => (text!("Back to the start"), &[(NONE, Key::Home)]),
            Self::StepBack => (text!("Step back"), &[(NONE, Key::Comma)]),
            Self::StepOn => (text!("Step on"), &[(NONE, Key::Period)]),
            Self::DeleteCue => {
                (text!("Delete the selected cue"), &[(NONE, Key::Delete), (NONE, Key::Backspace)])
            }
            Self::PlayPause => (text!("Play or pause"), &[(NONE, Key::Space)]),
        }
    }

    pub fn title(self) -> Text {
        match self {
            Self::OpenExample(Example::DEMO) => text!("Open the demo"),
            Self::OpenExample(example) => {
                text!("Example: {name}", name = Text::declared(example.name))
            }
            _ => self.description().0,
        }
    }

    pub fn keys(self, ctx: &egui::Context) -> String {
        let first =
            self.description().1.first().map(|&(held, key)| KeyboardShortcut::new(held, key));
        first.map(|keys| ctx.format_shortcut(&keys)).unwrap_or_default()
    }

    pub fn hint(self, ctx: &egui::Context) -> String {
        format!("{}  ({})", ctx.translate(self.title()), self.keys(ctx))
    }

    /// A text field has its own undo, and needs its letters.
    fn works_while_typing(self) -> bool {
        matches!(self, Self::Open | Self::Save | Self::SaveAs | Self::Quit | Self::Palette)
    }
}

impl App {
    /// Takes the shortcuts out of this frame's input.
    pub(super) fn pressed_commands(&self, ctx: &egui::Context) -> Vec<Command> {
        let typing = ctx.text_edit_focused();
        let mut commands: Vec<_> = Command::all().collect();
        commands.retain(|&command| {
            let pressed = |&(held, key): &(Modifiers, Key)| {
                ctx.input_mut(|input| {
                    // egui would let Ctrl+Shift+S pass for Ctrl+S.
                    let exactly = |event: &egui::Event| {
                        matches!(event, egui::Event::Key { key: k, modifiers, .. } if *k == key && modifiers.matches_exact(held))
                    };
                    input.events.iter().any(exactly) && input.consume_key(held, key)
                })
            };
            (!typing || command.works_while_typing()) && self.can_run(command) && command.description().1.iter().any(pressed)
        });
        commands
    }

    pub(super) fn can_run(&self, command: Command) -> bool {
        match command {
            Command::Undo => self.project.can_undo(),
            Command::Redo => self.project.can_redo(),
            Command::Flip => self.viewport.compare.is_some(),
            Command::Pin | Command::ToggleWall => self.workspace != Workspace::Sequence,
            Command::DeleteCue => self.chosen_cue().is_some(),
            Command::ExportClip => self.can_film(),
            Command::Export => self.project.wanted_file().is_none(),
            _ => true,
        }
    }

    pub fn run(&mut self, ctx: &egui::Context, command: Command) {
        match command {
            Command::Open => self.ask_what_to_open(ctx),
            Command::OpenExample(example) => self.depart(PendingClose::Example(example)),
            Command::Save => self.save(ctx),
            Command::SaveAs => self.ask_where_to_save(ctx),
            Command::ReloadLinks => {
                self.project.reload_files(|_| true);
                self.reread_scene();
            }
            Command::CopyPicture => self.request = Some(Request::CopyPicture),
            Command::RestartGraphics => self.request = Some(Request::LoseDevice),
            Command::Enter(workspace) => self.workspace = workspace,
            Command::ShowSweep => {
                (self.workspace, self.tab) = (Workspace::LineUp, super::lineup::Tab::Sweep)
            }
            Command::Larger => self.user_state.preferences.rescale(0.1),
            Command::Smaller => self.user_state.preferences.rescale(-0.1),
            Command::NormalSize => self.user_state.preferences.scale = 1.0,
            Command::Speak(language) => self.user_state.preferences.language = language,
            Command::Palette => self.palette = Some(Default::default()),
            Command::Export => self.ask_where_to_export(ctx),
            Command::CopyPhotoCamera => ctx.copy_text(photo_camera_text(self.preview.stage())),
            Command::ExportClip => self.ask_for_a_clip(),
            Command::Quit => self.depart(PendingClose::Quit),
            Command::Undo => self.with_project(|project| project.undo()),
            Command::Redo => self.with_project(|project| project.redo()),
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

    pub fn copy_picture(&mut self, ctx: &egui::Context, picture: Option<image::RgbImage>) {
        if let Some(picture) = picture {
            let size = [picture.width(), picture.height()];
            ctx.copy_image(egui::ColorImage::from_rgb(size.map(|side| side as usize), &picture));
            self.notices.tell(text!(
                "The picture is on the clipboard, at {width} × {height}.",
                width = size[0],
                height = size[1]
            ));
            ctx.request_repaint();
        }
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
        let stage = self.preview.stage();
        let selected = self.selected_slots().next();
        match selected.map(|slot| &stage.slots[slot]) {
            Some(slot) => self.viewport.camera.frame(slot.body.centre(slot.feet), slot.body.height),
            None => self.viewport.camera = FreeCamera::overview(stage),
        }
        self.viewport.mode = Mode::Free;
    }
}
