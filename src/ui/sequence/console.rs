//! The console. What is typed becomes a cue at the playhead.

use egui::text::{CCursor, CCursorRange};
use egui::{Button, Id, Key, Modifiers, Popup, RectAlign, Response, RichText, TextEdit, Ui};

use crate::base::language::{Text, ToText, Translator, tr};
use crate::scene::{CueCommand, CueSyntax, Fault, Member, SYNTAX, Scene};
use crate::sim::{EventKind, RunAtTime};
use crate::ui::common::cues::add_cue;
use crate::ui::context::PanelContext;
use crate::ui::widgets::{named, theme};
use crate::wording::describe_event;

const MAX_COMPLETIONS_OFFERED: usize = 8;

#[derive(Default)]
pub struct Console {
    typed: String,
    history: Vec<String>,
    /// How many steps back in the history the line is.
    steps_back: usize,
    /// Why the line that was entered is no command.
    complaint: Option<Text>,
}

impl Console {
    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        if let Some(complaint) = &self.complaint {
            ui.label(RichText::new(ui.translate(complaint)).small().color(theme::BAD));
        } else if let Some(run) = context.run() {
            show_latest_news(ui, run);
        }
        if !context.preferences.shows_programmer_tools {
            return;
        }
        let field = self.show_field(ui, context.scene);
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if is_entered && !self.typed.trim().is_empty() {
            field.request_focus();
            if let Some(command) = self.take_command(context.scene) {
                add_cue(context, &command);
            }
        }
    }

    fn show_field(&mut self, ui: &mut Ui, scene: &Scene) -> Response {
        let id = Id::unique("console");
        let mut is_replaced = ui.memory(|memory| memory.has_focus(id)) && self.take_keys(ui, scene);
        let field = TextEdit::singleline(&mut self.typed)
            .id(id)
            .lock_focus(true)
            .desired_width(f32::INFINITY)
            .hint_text(tr!(ui, "Command, like Down 1. Tab completes"));
        let field = named(ui.add(field), tr!(ui, "Console"));
        if field.changed() {
            self.complaint = None;
        }
        if self.complaint.is_none()
            && let Some(line) = offer_completions(&field, &self.typed, scene)
        {
            self.typed = line;
            is_replaced = true;
        }
        if is_replaced && let Some(mut state) = TextEdit::load_state(ui.ctx(), id) {
            let end = CCursor::new(self.typed.chars().count());
            state.cursor.set_char_range(Some(CCursorRange::one(end)));
            state.store(ui.ctx(), id);
            field.request_focus();
        }
        field
    }

    /// Tab completes, and the arrows go through the history. Returns whether the line was replaced.
    fn take_keys(&mut self, ui: &Ui, scene: &Scene) -> bool {
        let is_pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        if is_pressed(Key::Tab) {
            let Some(first) = completions(&self.typed, scene).into_iter().next() else {
                return false;
            };
            self.typed = first.line;
            return true;
        }
        if is_pressed(Key::ArrowUp) {
            self.steps_back = (self.steps_back + 1).min(self.history.len());
        } else if is_pressed(Key::ArrowDown) {
            self.steps_back = self.steps_back.saturating_sub(1);
        } else {
            return false;
        }
        let recalled = self.history.get(self.history.len() - self.steps_back);
        self.typed = recalled.cloned().unwrap_or_default();
        true
    }

    /// Moves the line into the history if it is a command, and otherwise complains.
    fn take_command(&mut self, scene: &Scene) -> Option<CueCommand> {
        match scene.command(&self.typed) {
            Ok(command) => {
                self.history.push(command.to_string());
                self.typed.clear();
                self.steps_back = 0;
                Some(command)
            }
            Err(reason) => {
                self.complaint = Some(reason.to_text());
                None
            }
        }
    }
}

/// The last command or warning before the playhead.
fn show_latest_news(ui: &mut Ui, run: &RunAtTime) {
    let is_news = |kind: &EventKind| kind.is_warning() || matches!(kind, EventKind::Command { .. });
    let events = run.recording.events_until(run.now);
    let Some(event) = events.iter().rfind(|event| is_news(&event.what)) else { return };
    let time = tr!(ui, "{secs:.2} s", secs = event.t.secs());
    let text = format!("{time}  {}", ui.translate(describe_event(&event.what, run.setup())));
    let color = if event.what.is_warning() { theme::CAUTION } else { theme::FAINT };
    ui.label(RichText::new(text).small().color(color));
}

/// What the last typed word could become.
struct Completion {
    /// The whole line, with a space for the next word.
    line: String,
    meaning: Text,
}

fn completions(typed: &str, scene: &Scene) -> Vec<Completion> {
    let typed = typed.trim_start();
    let (start, last_word) = typed.rsplit_once(' ').unwrap_or(("", typed));
    let earlier_words: Vec<_> = start.split_whitespace().collect();
    let candidates = words_after(&earlier_words, scene).into_iter();
    candidates
        .filter(|(word, _)| word.to_lowercase().starts_with(&last_word.to_lowercase()))
        .map(|(word, meaning)| Completion {
            line: format!("{start} {word} ").trim_start().into(),
            meaning,
        })
        .collect()
}

/// Every word that may come next, with its meaning.
fn words_after(earlier_words: &[&str], scene: &Scene) -> Vec<(String, Text)> {
    let [name, arguments @ ..] = earlier_words else {
        return SYNTAX.iter().map(|syntax| (syntax.name.into(), syntax.arguments.into())).collect();
    };
    let uid_of = |member: &Member| (member.uid.to_string(), member.title());
    match CueSyntax::named(name).and_then(|syntax| syntax.arguments.split(' ').nth(arguments.len()))
    {
        Some("UID") => scene.members.iter().map(uid_of).collect(),
        Some("NAME") => {
            Fault::ALL.iter().map(|fault| (fault.key().into(), Text::default())).collect()
        }
        Some("[far]") => vec![("far".into(), Text::default())],
        _ => Vec::new(),
    }
}

/// Shows the command's help and its completions above the field. Returns a line that was clicked.
fn offer_completions(field: &Response, typed: &str, scene: &Scene) -> Option<String> {
    let offers = completions(typed, scene);
    let syntax = CueSyntax::named(typed.split_whitespace().next().unwrap_or_default());
    let is_open = !typed.is_empty() && (syntax.is_some() || !offers.is_empty());
    let mut clicked = None;
    Popup::from_response(field).align(RectAlign::TOP_START).open(is_open).show(|ui| {
        ui.set_width(field.rect.width() - ui.spacing().menu_margin.sum().x);
        ui.spacing_mut().item_spacing.y = 0.0;
        if let Some(syntax) = syntax {
            ui.label(format!("{syntax}\n{}", ui.language().look_up(syntax.help)));
        }
        for Completion { line, meaning } in offers.into_iter().take(MAX_COMPLETIONS_OFFERED) {
            let meaning = RichText::new(ui.translate(meaning)).weak();
            if ui.add(Button::selectable(false, line.trim_end()).right_text(meaning)).clicked() {
                clicked = Some(line);
            }
        }
    });
    clicked
}
