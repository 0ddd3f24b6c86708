//! The head of the inspector: a search through every workspace's settings, and the switch that hides
//! those that the game does not have.

use egui::{Id, Key, Label, RichText, ScrollArea, Sides, TextEdit, Ui};

use crate::base::language::{Language, Text, Translator, text, tr};
use crate::base::memo::Memo;
use crate::base::shared::Shared;
use crate::project::Preview;
use crate::scene::{
    Child, Dungeon, InGame, PopupSettings, Scene, Section, Setting, Value, ValueKind, entry_title,
};
use crate::ui::context::PanelContext;
use crate::ui::widgets::{WidgetContext, icon_button, named, note, note_the_rest, theme};

const MAX_RESULTS: usize = 60;
const CLEAR_BUTTON_ROOM: f32 = 32.0;

#[derive(Default)]
pub struct SettingSearch {
    typed: String,
    /// A line for each changed setting that the game lacks.
    needing_code: Memo<Shared<Preview>, Vec<Text>>,
}

impl SettingSearch {
    fn field_id() -> Id {
        Id::unique("setting search")
    }

    pub fn focus(ctx: &egui::Context) {
        ctx.memory_mut(|memory| memory.request_focus(Self::field_id()));
    }

    pub fn is_in_use(&self) -> bool {
        !self.typed.trim().is_empty()
    }

    pub fn show_bar(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        ui.horizontal(|ui| {
            let field = TextEdit::singleline(&mut self.typed)
                .id(Self::field_id())
                .hint_text(tr!(ui, "Search all settings"))
                .desired_width(ui.available_width() - CLEAR_BUTTON_ROOM);
            let field = named(ui.add(field), tr!(ui, "Search all settings"));
            let is_escaped = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Escape));
            if is_escaped
                || (self.is_in_use() && icon_button(ui, "×", tr!(ui, "End the search")).clicked())
            {
                self.typed.clear();
            }
        });
        let hides = &mut context.preferences.hides_what_needs_code;
        let hint = tr!(ui, "Hides the settings that need code, unless you have changed them.");
        let switch = |ui: &mut Ui| ui.checkbox(hides, tr!(ui, "Only what the game has"));
        let needing_code = self.needing_code.get(context.preview, |preview| {
            let values = preview.scene.values_that_need_code().into_iter();
            values.map(|it| Text::join([it.place, it.label], " › ")).collect()
        });
        Sides::new()
            .shrink_right()
            .show(ui, switch, |ui| show_what_needs_code(ui, needing_code))
            .0
            .on_hover_text(hint);
        ui.separator();
    }

    pub fn show_results(&self, ui: &mut Ui, context: &mut PanelContext) {
        let typed = self.typed.to_lowercase();
        let words = typed.split_whitespace().collect();
        let mut results = SearchResults {
            widgets: context.widgets,
            popup: &context.preview.scene.popup,
            words,
            count: 0,
            path: Vec::new(),
        };
        ScrollArea::vertical().id_salt("search").auto_shrink(false).show(ui, |ui| {
            results.show_children(ui, context.scene, &mut Scene::default());
            if let Some(dungeon) =
                context.scene.listed_dungeons.get_mut(context.preview.scene.dungeon_index)
            {
                results.path.push(("dungeon".into(), text!("This dungeon")));
                results.show_table(ui, dungeon, &mut Dungeon::default());
            }
            match results.count.saturating_sub(MAX_RESULTS) {
                0 if results.count == 0 => {
                    note(ui, text!("No setting has those words in its name or its help."))
                }
                0 => {}
                count => note(ui, text!("{count} more match. Type another word.", count)),
            }
        });
    }
}

/// It is said once here, and not on each of many rows.
fn show_what_needs_code(ui: &mut Ui, settings: &[Text]) {
    const MOST_LISTED: usize = 16;
    if settings.is_empty() {
        return;
    }
    let summary = RichText::new(tr!(ui, "Needs code: {count}", count = settings.len()))
        .small()
        .color(theme::NEEDS_CODE);
    ui.add(Label::new(summary).truncate()).on_hover_ui(|ui| {
        ui.label(tr!(ui, "The game has none of these changed settings. The runtime in the hand-off brings it those of the photo and the popups."));
        settings.iter().take(MOST_LISTED).for_each(|setting| note(ui, setting));
        note_the_rest(ui, settings.len(), MOST_LISTED);
    });
}

struct SearchResults<'a> {
    widgets: WidgetContext<'a>,
    /// It names the tiers.
    popup: &'a PopupSettings,
    words: Vec<&'a str>,
    count: usize,
    /// The keys and titles of the way to the table in hand. The keys stay the same while an entry is
    /// renamed, so its field keeps the focus.
    path: Vec<(String, Text)>,
}

impl SearchResults<'_> {
    fn show_children(&mut self, ui: &mut Ui, table: &mut dyn Section, defaults: &mut dyn Section) {
        let titles = table.titles();
        for ((key, child), (_, default)) in table.children().into_iter().zip(defaults.children()) {
            let Some((_, title)) = titles.iter().find(|(titled, _)| *titled == key) else {
                continue;
            };
            self.path.push((key.into(), self.popup.title_by_tier(key).unwrap_or(title.clone())));
            match (child, default) {
                (Child::Table(mut table), Child::Table(mut defaults)) => {
                    self.show_table(ui, &mut *table, &mut *defaults)
                }
                (Child::List { entries, .. }, _) => {
                    let mut blank = entries.blank();
                    for (index, entry) in entries.entries().into_iter().enumerate() {
                        self.path.push((index.to_string(), entry_title(entry, index)));
                        self.show_table(ui, entry, &mut *blank);
                        self.path.pop();
                    }
                }
                _ => unreachable!("both are of one type"),
            }
            self.path.pop();
        }
    }

    fn show_table(&mut self, ui: &mut Ui, table: &mut dyn Section, defaults: &mut dyn Section) {
        let (keys, titles): (Vec<_>, Vec<_>) = self.path.iter().cloned().unzip();
        let title = Text::join(titles, " › ");
        let place_words = in_both_languages(&title);
        let is_found = |setting: &&Setting| {
            let value = table.get(setting.key);
            has_an_editor(setting, &value)
                && self.matches(setting, &place_words)
                && !self.widgets.hides(setting, value != defaults.get(setting.key))
        };
        let mut found: Vec<_> = table.settings().iter().filter(is_found).collect();
        let room = MAX_RESULTS.saturating_sub(self.count);
        self.count += found.len();
        found.truncate(room);
        if !found.is_empty() {
            self.widgets.titled_group(ui, &keys.join("."), &ui.translate(title), true, |ui| {
                let mut form = self.widgets.form_against(ui, table, defaults);
                for Setting { key, kind, .. } in found {
                    if *kind == ValueKind::Curve {
                        form.curves(&[key]);
                    } else {
                        form.rows_by_tier(&[key], self.popup);
                    }
                }
            });
        }
        self.show_children(ui, table, defaults);
    }

    fn matches(&self, setting: &Setting, place: &str) -> bool {
        let label = self.popup.title_by_tier(setting.key).unwrap_or(Text::declared(setting.label));
        let [label, help] = [label, Text::declared(setting.help)].map(|it| in_both_languages(&it));
        let in_game = match setting.in_game {
            InGame::Named(name) => name.to_lowercase(),
            _ => String::new(),
        };
        self.words.iter().all(|word| {
            [&label, &help, place, setting.key, &in_game].iter().any(|text| text.contains(word))
        })
    }
}

fn in_both_languages(text: &Text) -> String {
    [Language::English, Language::Chinese]
        .map(|language| text.in_language(language))
        .join(" ")
        .to_lowercase()
}

/// A setting that is left out follows another, which is found in its place. Other entries refer to an id.
fn has_an_editor(setting: &Setting, value: &Value) -> bool {
    match setting.kind {
        ValueKind::List
        | ValueKind::LooseText
        | ValueKind::Conditions
        | ValueKind::Stops
        | ValueKind::Assignments => false,
        ValueKind::File => true,
        _ => *value != Value::Unset && !setting.is_id,
    }
}
