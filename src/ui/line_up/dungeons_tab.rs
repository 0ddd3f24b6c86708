//! The Dungeons tab: your own party in each dungeon, and whether every party passes there.

use egui::{Color32, RichText, Ui};

use super::ground;
use crate::base::language::{Text, ToText, Translator, text, tr};
use crate::base::memo::Memo;
use crate::base::shared::Shared;
use crate::project::Preview;
use crate::scene::{Dungeon, GroundKind, MAX_DUNGEONS};
use crate::ui::command::PanelCommand;
use crate::ui::common::entry_list::list_heading;
use crate::ui::common::markers;
use crate::ui::common::thumbnail::{self, Thumbnail, ThumbnailCard};
use crate::ui::context::PanelContext;
use crate::ui::shell::place_banners::offer_to_place_arena;
use crate::ui::tabs::TabPanel;
use crate::ui::widgets::{note, theme};
use crate::wording::{describe_flawed, describe_flawed_briefly, describe_own_flaws};

#[derive(Default)]
pub struct DungeonsTab {
    /// A dungeon whose level cannot be read has none.
    thumbnails: Memo<Shared<Preview>, Vec<Option<Thumbnail>>>,
}

impl TabPanel for DungeonsTab {
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        show_heading(ui, context);
        let thumbnails = self.thumbnails.get(context.preview, |preview| {
            let dungeons = preview.dungeons().iter().map(|dungeon| dungeon.as_ref().ok());
            dungeons
                .map(|inputs| Some(Thumbnail::plain(inputs?.stage_party_of(&preview.scene))))
                .collect()
        });
        let dungeons = context.preview.scene.dungeons();
        let mut cards = Vec::new();
        for (index, (dungeon, picture)) in dungeons.iter().zip(&*thumbnails).enumerate() {
            let (outcome, detail, color) = outcome_in(context, index);
            cards.push(ThumbnailCard {
                picture: picture.as_ref().map(|picture| picture as _),
                title: ui.translate(dungeon.title(index)),
                outcome: RichText::new(ui.translate(outcome)).color(color),
                tooltip: ui.translate(Text::join([dungeon.title(index), detail], "\n")),
                is_selected: index == context.preview.scene.dungeon_index,
            });
        }
        if let Some(index) = thumbnail::show_grid(ui, context, cards) {
            context.outbox.send(PanelCommand::ShowDungeon(index));
        }
        note(
            ui,
            text!(
                "All dungeons share the party, the formation and the camera. Each has its own ground, spot, markers and arena."
            ),
        );
    }

    fn show_inspector(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let widgets = context.widgets;
        widgets.group(ui, text!("This dungeon"), true, |ui| {
            show_name(ui, context);
            show_spot(ui, context);
        });
        widgets.group(ui, text!("Ground and rays"), true, |ui| ground::show(ui, context));
        if context.dungeon().ground.kind == GroundKind::Mesh {
            widgets
                .group(ui, text!("Parts of the level"), true, |ui| ground::show_parts(ui, context));
        }
        widgets.group(ui, text!("Arena"), true, |ui| {
            widgets.form(ui, &mut context.dungeon().arena).rows(&["at", "size", "pit_radius"]);
            offer_to_place_arena(ui, context);
        });
        markers::show_group(ui, context);
    }
}

fn show_heading(ui: &mut Ui, context: &mut PanelContext) {
    let count = context.scene.dungeons().len();
    let add = list_heading(ui, tr!(ui, "Dungeons"), count, MAX_DUNGEONS, tr!(ui, "Add a dungeon"));
    if add.on_hover_text(tr!(ui, "It starts as a copy of the one on show.")).clicked() {
        context.scene.copy_dungeon(context.preview.scene.dungeon_index);
        context.outbox.send(PanelCommand::ShowDungeon(count));
    }
}

/// A few words, a whole line, and their colour.
fn outcome_in(context: &PanelContext, index: usize) -> (Text, Text, Color32) {
    let runner = &context.derived.checks.sweep;
    let inputs = match &context.preview.dungeons()[index] {
        Ok(inputs) => inputs,
        Err(problem) => return (text!("No level"), problem.to_text(), theme::BAD),
    };
    let Some(swept) = runner.shown().and_then(|report| report.sweep_of(inputs)) else {
        return ("…".into(), text!("The parties are not judged yet"), theme::FAINT);
    };
    if let Some(&flaws) = context.derived.checks.verdict().and_then(|it| it.own_flaws.get(&index)) {
        return (flaws.to_text(), describe_own_flaws(flaws), theme::BAD);
    }
    let sweep = &swept.sweep;
    let color = runner.current().map_or(theme::FAINT, |_| theme::pass_color(sweep.flawed() == 0));
    let briefly = describe_flawed_briefly(&sweep.total, sweep.parties);
    (briefly, describe_flawed(&sweep.total, sweep.parties), color)
}

/// A scene that lists no dungeons has none to name or to remove.
fn show_name(ui: &mut Ui, context: &mut PanelContext) {
    let index = context.preview.scene.dungeon_index;
    let dungeons = &mut context.scene.listed_dungeons;
    let Some(dungeon) = dungeons.get_mut(index) else { return };
    let baseline = Dungeon { name: dungeon.name.clone(), ..Dungeon::default() };
    context.widgets.form_against(ui, dungeon, &baseline).rows(&["name"]);
    if dungeons.len() > 1 && ui.button(tr!(ui, "Remove this dungeon")).clicked() {
        dungeons.remove(index);
    }
}

pub fn show_spot(ui: &mut Ui, context: &mut PanelContext) {
    let widgets = context.widgets;
    widgets.form(ui, &mut context.dungeon().spot).rows(&["origin", "yaw"]);
    if !context.dungeon().markers.is_empty() {
        note(ui, text!("The party is centred on the MVP's marker, and not on the origin."));
    }
}
