//! The top bar: the menus, the workspaces, the dungeons, and the verdict.

use egui::{Align, Button, ComboBox, Layout, MenuBar, RichText, Ui};

use crate::base::files;
use crate::base::language::{Language, Text, Translator, text, tr};
use crate::scene::Example;
use crate::ui::command::{PanelCommand, PendingClose};
use crate::ui::context::PanelContext;
use crate::ui::files::file_use::FileUse;
use crate::ui::menu_command::MenuCommand;
use crate::ui::widgets::{cell, named};
use crate::ui::workspace::Workspace;

enum MenuItem {
    /// A line sets them apart from the items above.
    Group(&'static [MenuCommand]),
    Submenu(Text, fn() -> Vec<MenuCommand>),
    RecentFiles,
    Import,
    /// Only the palette and their shortcuts reach these.
    Unlisted(&'static [MenuCommand]),
}

static MENUS: [(Text, &[MenuItem]); 4] = [
    (text!("File"), &FILE),
    (text!("Edit"), &EDIT),
    (text!("View"), &VIEW),
    (text!("Help"), &HELP),
];

static FILE: [MenuItem; 7] = [
    MenuItem::Group(&[
        MenuCommand::New,
        MenuCommand::Open,
        MenuCommand::OpenExample(Example::DEMO),
    ]),
    MenuItem::RecentFiles,
    MenuItem::Submenu(text!("Examples"), || {
        let examples = [Example::GROUP_PHOTO, Example::CAST].into_iter().chain(Example::RUNS);
        examples.map(MenuCommand::OpenExample).collect()
    }),
    MenuItem::Import,
    MenuItem::Group(&[MenuCommand::Save, MenuCommand::SaveAs, MenuCommand::Reload]),
    MenuItem::Group(&[
        MenuCommand::SavePicture,
        MenuCommand::ExportClip,
        MenuCommand::ExportReview,
        MenuCommand::ExportHandoff,
        MenuCommand::ToggleGameUpdates,
    ]),
    MenuItem::Group(&[MenuCommand::Quit]),
];

static EDIT: [MenuItem; 3] = [
    MenuItem::Group(&[MenuCommand::Undo, MenuCommand::Redo, MenuCommand::DeleteCue]),
    MenuItem::Group(&[MenuCommand::CopyPicture, MenuCommand::CopyPhotoCamera]),
    MenuItem::Group(&[MenuCommand::FindSetting]),
];

static VIEW: [MenuItem; 6] = [
    MenuItem::Group(&[
        MenuCommand::Enter(Workspace::LineUp),
        MenuCommand::Enter(Workspace::Popups),
        MenuCommand::Enter(Workspace::Sequence),
        MenuCommand::ShowSweep,
    ]),
    MenuItem::Group(&[
        MenuCommand::TogglePhoto,
        MenuCommand::ToggleWall,
        MenuCommand::Frame,
        MenuCommand::Pin,
        MenuCommand::Flip,
    ]),
    MenuItem::Group(&[
        MenuCommand::PlayPause,
        MenuCommand::Rewind,
        MenuCommand::StepBack,
        MenuCommand::StepOn,
    ]),
    MenuItem::Group(&[MenuCommand::Larger, MenuCommand::Smaller, MenuCommand::NormalSize]),
    MenuItem::Group(&[MenuCommand::ToggleProgrammerTools]),
    // It is in both languages, so that whoever cannot read one of them finds the other.
    MenuItem::Submenu(Text::declared("Language / 语言"), || {
        [None, Some(Language::English), Some(Language::Chinese)]
            .map(MenuCommand::SetLanguage)
            .into()
    }),
];

static HELP: [MenuItem; 3] = [
    MenuItem::Group(&[MenuCommand::Manual, MenuCommand::OfferJobs, MenuCommand::Palette]),
    MenuItem::Group(&[MenuCommand::CopyBugReport, MenuCommand::About]),
    MenuItem::Unlisted(&[MenuCommand::RestartGraphics]),
];

impl MenuCommand {
    /// In the order of the menus.
    pub fn all() -> impl Iterator<Item = Self> {
        let items = MENUS.iter().flat_map(|(_, items)| *items);
        items.flat_map(|item| match item {
            MenuItem::Group(commands) | MenuItem::Unlisted(commands) => commands.to_vec(),
            MenuItem::Submenu(_, commands) => commands(),
            MenuItem::RecentFiles => Vec::new(),
            MenuItem::Import => FileUse::GROUPS
                .iter()
                .flat_map(|(_, uses)| *uses)
                .copied()
                .map(Self::Import)
                .collect(),
        })
    }
}

pub fn show(ui: &mut Ui, context: &mut PanelContext) {
    MenuBar::new().ui(ui, |ui| {
        for (title, items) in &MENUS {
            ui.menu_button(ui.translate(title), |ui| show_menu(ui, context, items));
        }
        ui.separator();
        ui.spacing_mut().button_padding.x = 12.0;
        for workspace in Workspace::ALL {
            let enter = MenuCommand::Enter(workspace);
            let is_open = workspace == context.preferences.workspace;
            if ui.selectable_label(is_open, ui.translate(enter.title())).clicked() {
                context.outbox.send(enter);
            }
        }
        ui.add_space(12.0);
        show_dungeon_switcher(ui, context);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            super::verdict_corner::show(ui, context)
        });
    });
}

fn show_menu(ui: &mut Ui, context: &mut PanelContext, items: &[MenuItem]) {
    for (index, item) in items.iter().enumerate() {
        match item {
            MenuItem::Group(commands) => {
                if index > 0 {
                    ui.separator();
                }
                commands.iter().for_each(|&it| show_command(ui, context, it, it.title()));
            }
            MenuItem::Submenu(title, commands) => {
                ui.menu_button(ui.translate(title), |ui| {
                    for command in commands() {
                        show_command(ui, context, command, command.title_in_submenu());
                    }
                });
            }
            MenuItem::Import => {
                _ = ui.menu_button(tr!(ui, "Import"), |ui| show_imports(ui, context))
            }
            MenuItem::Unlisted(_) => {}
            MenuItem::RecentFiles => {
                ui.add_enabled_ui(!context.preferences.recent.is_empty(), |ui| {
                    ui.menu_button(tr!(ui, "Open recent"), |ui| show_recent_files(ui, context))
                });
            }
        }
    }
}

fn show_imports(ui: &mut Ui, context: &PanelContext) {
    for (title, uses) in FileUse::GROUPS {
        ui.menu_button(ui.translate(title), |ui| {
            for command in uses.iter().copied().map(MenuCommand::Import) {
                show_command(ui, context, command, command.title_in_submenu());
            }
        });
    }
}

fn show_command(ui: &mut Ui, context: &PanelContext, command: MenuCommand, title: Text) {
    let is_chosen = command == MenuCommand::SetLanguage(context.preferences.language)
        || (command == MenuCommand::ToggleProgrammerTools
            && context.preferences.shows_programmer_tools)
        || (command == MenuCommand::ToggleGameUpdates && context.game_updater.is_some());
    let button = Button::new(ui.translate(title)).shortcut_text(command.shortcut_text(ui.ctx()));
    if ui.add_enabled(context.can_run(command), button.selected(is_chosen)).clicked() {
        context.outbox.send(command);
    }
}

fn show_recent_files(ui: &mut Ui, context: &mut PanelContext) {
    for path in &context.preferences.recent {
        let folder = path.parent().map(files::name_of).unwrap_or_default();
        let button = Button::new(files::name_of(path)).right_text(RichText::new(folder).weak());
        if ui.add(button).on_hover_text(path.display().to_string()).clicked() {
            context.outbox.send(PanelCommand::AskToClose(PendingClose::Open(path.clone())));
        }
    }
}

/// It is in every workspace, since the fight and the settlement happen in the dungeon too.
fn show_dungeon_switcher(ui: &mut Ui, context: &mut PanelContext) {
    const WIDTH: f32 = 180.0;
    let dungeons = &context.scene.listed_dungeons;
    let shown = context.preview.scene.dungeon_index;
    let Some(dungeon) = dungeons.get(shown) else { return };
    let list = ComboBox::from_id_salt("dungeon").width(WIDTH).truncate();
    let list = list.selected_text(ui.translate(dungeon.title(shown)));
    let options = |ui: &mut Ui| {
        for (index, dungeon) in dungeons.iter().enumerate() {
            if ui.selectable_label(index == shown, ui.translate(dungeon.title(index))).clicked() {
                context.outbox.send(PanelCommand::ShowDungeon(index));
            }
        }
    };
    let list = cell(ui, WIDTH, |ui| list.show_ui(ui, options));
    named(list.response, tr!(ui, "Dungeon"));
}
