//! The status bar: work in progress, and the frame statistics.

use egui::{Align, Label, Layout, RichText, Ui};

use crate::base::files;
use crate::base::language::{Translator, tr};
use crate::base::user_text::excerpt;
use crate::ui::command::PanelCommand;
use crate::ui::context::PanelContext;
use crate::ui::files::game_updater::GameUpdater;
use crate::ui::widgets::theme;

pub fn show(ui: &mut Ui, context: &mut PanelContext) {
    context.game_updater.inspect(|updater| show_game_updates(ui, updater));
    show_progress(ui, context);
    let playback = match &context.derived.run.playing {
        Some(run) if context.subject.is_run() => &run.playback,
        _ => context.derived.hit_playback(),
    };
    let live = playback.live();
    if live.overflow() > 0 {
        let count = live.overflow();
        let text = tr!(ui, "{count} oldest popups dropped: the limit is 1,048,576 alive", count);
        ui.colored_label(theme::CAUTION, text);
    }
    if !context.preferences.shows_programmer_tools {
        return;
    }
    let stats = &context.user_state.stats;
    let text = tr!(
        ui,
        "popups: {count} in {kilobytes} KB  ·  CPU {cpu_ms:.1} ms  ·  frame {frame_ms:.0} ms  ·  {adapter}",
        count = live.serials().len(),
        kilobytes = stats.ring_bytes / 1024,
        cpu_ms = stats.cpu_ms,
        frame_ms = stats.frame_ms,
        adapter = stats.adapter
    );
    let millis = stats.first_frame_ms.unwrap_or_default();
    let hint = tr!(ui, "The first frame took {millis:.0} ms.", millis);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.add(Label::new(RichText::new(text).small().weak()).truncate()).on_hover_text(hint);
    });
}

fn show_game_updates(ui: &mut Ui, updater: &GameUpdater) {
    let folder = format!("{}/data", excerpt(&files::name_of(&updater.folder)));
    let (text, color, hint) = match &updater.trouble {
        Some(trouble) => {
            (tr!(ui, "Not up to date: {folder}", folder), theme::CAUTION, ui.translate(trouble))
        }
        None => {
            let hint = tr!(
                ui,
                "Each edit is written to {path}. The File menu turns this off.",
                path = updater.folder.join("data")
            );
            (tr!(ui, "Keeping the game up to date: {folder}", folder), theme::GOOD, hint)
        }
    };
    ui.label(RichText::new(text).small().color(color)).on_hover_text(hint);
}

fn show_progress(ui: &mut Ui, context: &mut PanelContext) {
    if let Some((file, task)) = context.file_being_read
        && task.show_progress(ui, &tr!(ui, "Reading {file}", file = files::name_of(&file.path)))
    {
        context.outbox.send(PanelCommand::GiveUpFile(file.clone()));
    }
    let run = &context.derived.run;
    if run.running().is_some_and(|task| task.show_progress(ui, tr!(ui, "Playing the run"))) {
        context.outbox.send(PanelCommand::CancelRecording);
    }
    if run.is_cancelled() && ui.add(theme::main_button(tr!(ui, "Play the run"))).clicked() {
        context.outbox.send(PanelCommand::StartRecording);
    }
}
