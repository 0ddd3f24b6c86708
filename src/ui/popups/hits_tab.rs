//! The Hits tab: where the hits come from, how large they are, and the enemies that they land on.

use egui::{Button, RichText, Ui};

use super::{health_question, log_names};
use crate::base::language::{Translator, tr};
use crate::popup::Hits;
use crate::scene::{EnemyType, MAX_ENEMY_TYPES, PlayedHits};
use crate::ui::command::PanelCommand;
use crate::ui::common::entry_list::{EntryList, ListRow, free_id};
use crate::ui::context::PanelContext;
use crate::ui::files::log_import::LogImport;
use crate::ui::selection::ListEntry;
use crate::ui::tabs::TabPanel;
use crate::ui::widgets::{histogram, note, theme};
use crate::wording::describe_hit_count;

pub struct HitsTab;

impl TabPanel for HitsTab {
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        show_source(ui, context);
        let settings = &context.scene.hits;
        if let Some(path) = &settings.log
            && ui.button(tr!(ui, "Choose its columns…")).clicked()
        {
            let import = LogImport::new(path, &settings.mapping(), None);
            context.outbox.send(PanelCommand::OpenDialog(Box::new(import)));
        }
        health_question::show(ui, context);
        log_names::show(ui, context.widgets, context.scene, context.preview.unknown_names());
        if let Some(statistics) = context.derived.statistics() {
            histogram::show(ui, statistics, &mut context.scene.popup);
            histogram::shares(ui, statistics, &context.scene.popup);
        }
        ui.separator();
        show_enemy_types(ui, context);
    }
}

fn show_source(ui: &mut Ui, context: &mut PanelContext) {
    let scene = &mut *context.scene;
    let played = scene.played_hits();
    let staged = if scene.hits.log.is_some() { PlayedHits::Log } else { PlayedHits::Stream };
    ui.horizontal(|ui| {
        ui.label(tr!(ui, "Play"));
        for (source, is_there) in [(PlayedHits::Fight, scene.game.enemies > 0), (staged, true)] {
            let button = ui
                .add_enabled(is_there, Button::selectable(played == source, ui.translate(source)));
            if button.on_disabled_hover_text(tr!(ui, "The match has no enemies.")).clicked() {
                // The file says nothing where the usual choice is meant.
                scene.hits.play = None;
                scene.hits.play = (scene.played_hits() != source).then_some(source);
            }
        }
    });
    let log = scene.hits.log.clone();
    context.widgets.form(ui, &mut scene.hits).rows(&["log"]).rows_if(log.is_some(), &["follow"]);
    if scene.hits.log.is_some() && scene.hits.log != log {
        scene.stop_playing_the_fight();
    }
    let hits = &context.derived.hit_playback().combat.hits;
    let count = describe_hit_count(hits.count());
    let source = match hits {
        Hits::Log { log, .. } if log.is_live && log.rows.is_empty() => {
            tr!(ui, "Waiting for the game to write a hit.").into()
        }
        Hits::Log { log, .. } if log.lacks_earlier_hits => {
            tr!(
                ui,
                "{count} from the end of the log. Earlier ones are left out while it is followed.",
                count
            )
        }
        Hits::Log { .. } => tr!(ui, "{count} from the log.", count),
        Hits::Fight(_) => {
            tr!(ui, "{count} from the fight. Choose a real log, or drop one on the window.", count)
        }
        Hits::Stream(_) => {
            tr!(ui, "{count}, made up. Choose a real log, or drop one on the window.", count)
        }
    };
    note(ui, &source);
}

fn show_enemy_types(ui: &mut Ui, context: &mut PanelContext) {
    let language = ui.language();
    let scene = &mut *context.scene;
    let detail_level = scene.game.detail;
    let describe = |enemy: &EnemyType| {
        let detail = if enemy.detail > detail_level {
            RichText::new(tr!(language, "not drawn at this detail")).color(theme::CAUTION)
        } else {
            let EnemyType { count, health, .. } = enemy;
            RichText::new(tr!(language, "{count} × {health:.0} health", count, health)).weak()
        };
        ListRow::new(language.translate(enemy.title()), detail)
    };
    let create = |types: &[EnemyType]| EnemyType {
        id: free_id(types, |enemy| enemy.id),
        ..EnemyType::default()
    };
    let list = EntryList {
        title: tr!(language, "Enemies"),
        noun: tr!(language, "enemy type"),
        max_entries: MAX_ENEMY_TYPES,
        entry_at: ListEntry::EnemyType,
        selected: context.selection.entry,
    };
    list.show(ui, context.outbox, &mut scene.enemy_types, describe, create);
    if scene.enemy_types.is_empty() && scene.hits.log.is_none() {
        ui.weak(tr!(language, "Add an enemy for the stream to hit, or choose a hit log."));
    }
}
