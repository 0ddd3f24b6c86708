//! The commands that menus, shortcuts and the palette offer, with their titles and keys.

use egui::{Context, Key, KeyboardShortcut, Modifiers};

use super::files::file_use::FileUse;
use super::workspace::Workspace;
use crate::base::language::{Language, Text, ToText, Translator, text};
use crate::scene::Example;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuCommand {
    New,
    Open,
    OpenExample(Example),
    Import(FileUse),
    Save,
    SaveAs,
    Reload,
    ExportHandoff,
    ToggleGameUpdates,
    ExportReview,
    SavePicture,
    ExportClip,
    Quit,

    Undo,
    Redo,
    DeleteCue,
    CopyPicture,
    CopyPhotoCamera,
    FindSetting,

    Enter(Workspace),
    ShowSweep,
    TogglePhoto,
    ToggleWall,
    Frame,
    Pin,
    Flip,
    PlayPause,
    Rewind,
    StepBack,
    StepOn,
    Larger,
    Smaller,
    NormalSize,
    ToggleProgrammerTools,
    /// `None` follows the system.
    SetLanguage(Option<Language>),

    Manual,
    OfferJobs,
    Palette,
    CopyBugReport,
    About,
    RestartGraphics,
}

impl MenuCommand {
    /// A submenu has said what kind of command it is.
    pub fn title_in_submenu(self) -> Text {
        match self {
            Self::Import(file_use) => file_use.to_text(),
            Self::OpenExample(example) => Text::declared(example.name),
            _ => self.title(),
        }
    }

    pub fn title(self) -> Text {
        self.title_and_shortcuts().0
    }

    /// Menus show the first of its shortcuts.
    pub fn title_and_shortcuts(self) -> (Text, &'static [(Modifiers, Key)]) {
        const NONE: Modifiers = Modifiers::NONE;
        const CTRL: Modifiers = Modifiers::COMMAND;
        const CTRL_SHIFT: Modifiers = CTRL.plus(Modifiers::SHIFT);
        match self {
            Self::Open => (text!("Open…"), &[(CTRL, Key::O)]),
            Self::New => (text!("New scene…"), &[(CTRL, Key::N)]),
            Self::Import(file_use) => (text!("Import: {what}…", what = file_use), &[]),
            Self::OpenExample(Example::DEMO) => (text!("Open the demo"), &[]),
            Self::OpenExample(example) => {
                (text!("Example: {name}", name = Text::declared(example.name)), &[])
            }
            Self::Save => (text!("Save"), &[(CTRL, Key::S)]),
            Self::SaveAs => (text!("Save as…"), &[(CTRL_SHIFT, Key::S)]),
            Self::Reload => (text!("Reload the scene and its files"), &[(NONE, Key::F5)]),
            Self::ExportHandoff => (text!("Export the hand-off…"), &[(CTRL, Key::E)]),
            Self::ToggleGameUpdates => (text!("Keep the game up to date"), &[]),
            Self::ExportReview => (text!("Export a review…"), &[(CTRL_SHIFT, Key::E)]),
            Self::SavePicture => (text!("Save a picture…"), &[(CTRL, Key::P)]),
            Self::ExportClip => (text!("Export a clip…"), &[]),
            Self::Quit => (text!("Quit"), &[(CTRL, Key::Q)]),

            Self::Undo => (text!("Undo"), &[(CTRL, Key::Z)]),
            Self::Redo => (text!("Redo"), &[(CTRL, Key::Y), (CTRL_SHIFT, Key::Z)]),
            Self::DeleteCue => {
                (text!("Delete the selected cue"), &[(NONE, Key::Delete), (NONE, Key::Backspace)])
            }
            Self::CopyPicture => (text!("Copy the picture"), &[(NONE, Key::F9)]),
            Self::CopyPhotoCamera => (text!("Copy the photo camera as a CameraActor"), &[]),

            Self::FindSetting => (text!("Find a setting"), &[(CTRL, Key::F)]),

            Self::Enter(Workspace::LineUp) => (text!("Line-up"), &[(CTRL, Key::Num1)]),
            Self::Enter(Workspace::Popups) => (text!("Popups"), &[(CTRL, Key::Num2)]),
            Self::Enter(Workspace::Sequence) => (text!("Sequence"), &[(CTRL, Key::Num3)]),
            Self::ShowSweep => (text!("Find flawed parties"), &[]),
            Self::TogglePhoto => (text!("Photo at full size"), &[(NONE, Key::P)]),
            Self::ToggleWall => (text!("Wall of all screens"), &[(NONE, Key::L)]),
            Self::Frame => (text!("Frame the selection or the party"), &[(NONE, Key::F)]),
            Self::Pin => (text!("Pin this state as A"), &[(CTRL, Key::B)]),
            Self::Flip => (text!("Flip between A and B"), &[(NONE, Key::B)]),
            Self::PlayPause => (text!("Play or pause"), &[(NONE, Key::Space)]),
            Self::Rewind => (text!("Back to the start"), &[(NONE, Key::Home)]),
            Self::StepBack => (text!("Step back"), &[(NONE, Key::Comma)]),
            Self::StepOn => (text!("Step on"), &[(NONE, Key::Period)]),
            Self::Larger => (
                text!("Larger interface"),
                &[(CTRL, Key::Equals), (CTRL, Key::Plus), (CTRL_SHIFT, Key::Plus)],
            ),
            Self::Smaller => (text!("Smaller interface"), &[(CTRL, Key::Minus)]),
            Self::NormalSize => (text!("Normal interface size"), &[(CTRL, Key::Num0)]),
            Self::ToggleProgrammerTools => (text!("Tools for programmers"), &[]),
            Self::SetLanguage(None) => (text!("The system's language"), &[]),
            Self::SetLanguage(Some(Language::English)) => ("English".into(), &[]),
            Self::SetLanguage(Some(Language::Chinese)) => ("简体中文".into(), &[]),

            Self::Palette => (text!("Commands and shortcuts…"), &[(CTRL, Key::K)]),
            Self::Manual => (text!("Manual"), &[(NONE, Key::F1)]),
            Self::OfferJobs => (text!("Where to start"), &[]),
            Self::About => (text!("About Curtain Call"), &[]),
            Self::CopyBugReport => (text!("Copy details for a bug report"), &[]),
            Self::RestartGraphics => {
                (text!("Restart the graphics device"), &[(CTRL_SHIFT, Key::F12)])
            }
        }
    }

    pub fn shortcut_text(self, ctx: &Context) -> String {
        match self.title_and_shortcuts().1 {
            [] => String::new(),
            [(modifiers, key), ..] => {
                // egui spells punctuation out in English, but the key itself has the symbol on it.
                let spelt_out = ctx.format_shortcut(&KeyboardShortcut::new(*modifiers, *key));
                spelt_out.replace(key.name(), ctx.language().look_up(key.symbol_or_name()))
            }
        }
    }

    pub fn tooltip(self, ctx: &Context) -> String {
        format!("{}  ({})", ctx.translate(self.title()), self.shortcut_text(ctx))
    }

    /// A text field has its own undo, and needs its letters.
    pub fn works_while_typing(self) -> bool {
        matches!(
            self,
            Self::Open
                | Self::Save
                | Self::SaveAs
                | Self::Quit
                | Self::Palette
                | Self::Manual
                | Self::FindSetting
        )
    }
}
