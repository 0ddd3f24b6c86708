//! The console. What is typed becomes a cue at the playhead.

use egui::text::{CCursor, CCursorRange};
use egui::{Id, Key, Modifiers, RichText, TextEdit, Ui};

use crate::base::language::{Translator, tr};
use crate::base::time::Ticks;
use crate::scene::{Cue, CueClock, CueCommand, CueSyntax, Fault, SYNTAX, Scene};
use crate::sim::{EventKind, MatchState, STEP};
use crate::ui::App;
use crate::ui::widgets::form::named;
use crate::ui::widgets::theme;

const MOST_OFFERED: usize = 8;

#[derive(Default)]
pub struct Console {
    typed: String,
    history: Vec<String>,
    /// How many steps back in the history the line is.
    recalled: usize,
    complaint: Option<String>,
}

/// A whole line that the last word could become, and what it means.
fn completions(typed: &str, scene: &Scene) -> Vec<(String, String)> {
    let (before, word) = typed.trim_start().rsplit_once(' ').unwrap_or(("", typed.trim_start()));
    let words: Vec<_> = before.split_whitespace().collect();
    let syntax = words.first().and_then(|name| CueSyntax::named(name));
    let options: Vec<(String, String)> =
        match syntax.map(|it| it.arguments.split(' ').nth(words.len() - 1)) {
            None if words.is_empty() => {
                SYNTAX.iter().map(|it| (it.name.into(), it.arguments.into())).collect()
            }
            Some(Some("UID")) => {
                scene.members.iter().map(|it| (it.uid.to_string(), it.title().english())).collect()
            }
            Some(Some("NAME")) => {
                Fault::ALL.iter().map(|it| (it.key().into(), String::new())).collect()
            }
            Some(Some("[far]")) => vec![("far".into(), String::new())],
            _ => Vec::new(),
        };
    let fitting = options
        .into_iter()
        .filter(|(option, _)| option.to_lowercase().starts_with(&word.to_lowercase()));
    fitting
        .map(|(option, meaning)| (format!("{before} {option} ").trim_start().into(), meaning))
        .collect()
}

impl Console {
    /// Tab completes, and the arrows go through the history. Returns whether the line was replaced.
    fn take_keys(&mut self, ui: &Ui, scene: &Scene) -> bool {
        let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        if pressed(Key::Tab) {
            let first = completions(&self.typed, scene).into_iter().next();
            return first.map(|(line, _)| self.typed = line).is_some();
        }
        self.recalled = match (pressed(Key::ArrowUp), pressed(Key::ArrowDown)) {
            (true, _) => (self.recalled + 1).min(self.history.len()),
            (_, true) => self.recalled.saturating_sub(1),
            _ => return false,
        };
        self.typed =
            self.history.get(self.history.len() - self.recalled).cloned().unwrap_or_default();
        true
    }

    fn offer(&mut self, field: &egui::Response, scene: &Scene) -> bool {
        let offers = completions(&self.typed, scene);
        let name = self.typed.split_whitespace().next().unwrap_or_default();
        let syntax = CueSyntax::named(name);
        let open = !self.typed.is_empty() && (syntax.is_some() || !offers.is_empty());
        let popup = egui::Popup::from_response(field).align(egui::RectAlign::TOP_START).open(open);
        let clicked = popup.show(|ui| {
            ui.set_width(field.rect.width() - 12.0);
            ui.spacing_mut().item_spacing.y = 0.0;
            syntax.map(|syntax| {
                ui.label(format!("{syntax}\n{}", ui.language().look_up(syntax.help)))
            });
            let shown = offers.into_iter().take(MOST_OFFERED).filter(|(line, meaning)| {
                let button = egui::Button::selectable(false, line.trim_end());
                ui.add(button.right_text(RichText::new(meaning).weak())).clicked()
            });
            shown.last()
        });
        clicked.and_then(|popup| popup.inner).map(|(line, _)| self.typed = line).is_some()
    }

    /// Returns a command that was entered.
    fn show(&mut self, ui: &mut Ui, scene: &Scene) -> Option<CueCommand> {
        let id = Id::unique("console");
        let mut replaced = ui.memory(|memory| memory.has_focus(id)) && self.take_keys(ui, scene);
        let field = TextEdit::singleline(&mut self.typed)
            .id(id)
            .lock_focus(true)
            .desired_width(f32::INFINITY);
        let field = named(
            ui.add(field.hint_text(tr!(ui, "Command, like Down 1. Tab completes"))),
            tr!(ui, "Console"),
        );
        if field.changed() {
            self.complaint = None;
        }
        if self.complaint.is_none() {
            replaced |= self.offer(&field, scene);
        }
        if replaced && let Some(mut state) = TextEdit::load_state(ui.ctx(), id) {
            state
                .cursor
                .set_char_range(Some(CCursorRange::one(CCursor::new(self.typed.chars().count()))));
            state.store(ui.ctx(), id);
            field.request_focus();
        }
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if !entered || self.typed.trim().is_empty() {
            return None;
        }
        field.request_focus();
        let command = scene
            .command(&self.typed)
            .map_err(|why| self.complaint = Some(ui.translate(why)))
            .ok()?;
        self.history.push(command.to_string());
        (self.typed, self.recalled) = Default::default();
        Some(command)
    }
}

impl App {
    pub(super) fn console(&mut self, ui: &mut Ui) {
        let show = self.sequence.player.show.as_ref();
        let latest = show.and_then(|show| {
            let is_news =
                |what: &EventKind| what.is_warning() || matches!(what, EventKind::Command { .. });
            let event =
                show.recording.events_until(show.now).iter().rfind(|event| is_news(&event.what))?;
            let color = if event.what.is_warning() { theme::CAUTION } else { theme::FAINT };
            Some((
                format!(
                    "{:.2} s  {}",
                    event.t.secs(),
                    ui.translate(crate::wording::describe_event(&event.what, show.setup()))
                ),
                color,
            ))
        });
        let complaint = self.sequence.console.complaint.clone().map(|why| (why, theme::BAD));
        if let Some((text, color)) = complaint.or(latest) {
            ui.label(RichText::new(text).small().color(color));
        }
        if let Some(command) = self.sequence.console.show(ui, &self.scene) {
            self.give(&command);
        }
    }

    /// Adds a cue at the playhead, and plays on so that its effect is seen.
    pub(in crate::ui) fn give(&mut self, command: &CueCommand) {
        let Some(show) = &self.sequence.player.show else { return };
        // After the match it counts from the match's end, so that it keeps its place if the fight changes.
        let standing = show.sim.server.standing;
        let (after, start) = match standing.state {
            MatchState::PostMatch => (CueClock::MatchEnd, standing.since),
            _ => (CueClock::Start, Ticks(0)),
        };
        let at = Ticks((show.now - start).0 / STEP.0 * STEP.0);
        self.sequence.chosen_cue = Some(self.scene.cues.len());
        self.scene.cues.push(Cue { after, ..Cue::new(at.secs(), command) });
        self.sequence.timeline.playing = true;
    }

    /// A button for a command, with the same help as in the console.
    pub(super) fn command_button(&mut self, ui: &mut Ui, title: &str, command: CueCommand) {
        if ui
            .button(title)
            .on_hover_text(format!("{command}\n{}", ui.language().look_up(command.syntax().help)))
            .clicked()
        {
            self.give(&command);
        }
    }
}
