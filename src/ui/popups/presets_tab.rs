//! The Presets tab: the built-in looks, and the user's own, each with its picture.

use std::path::{Path, PathBuf};

use egui::{Rect, RichText, Ui};

use crate::analysis::readability::Background;
use crate::base::files;
use crate::base::language::{Language, Translator, text, tr};
use crate::base::memo::Memo;
use crate::base::output::OutputFile;
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::frame::{Layers, Swatches};
use crate::popup::Style;
use crate::project::lettering_files;
use crate::scene::{PopupSettings, Preset};
use crate::ui::common::thumbnail::{self, CardPicture, ThumbnailCard};
use crate::ui::context::PanelContext;
use crate::ui::tabs::TabPanel;
use crate::ui::widgets::{Question, note};

struct PicturedLook {
    look: PopupSettings,
    swatches: Swatches,
}

impl PicturedLook {
    fn new(look: PopupSettings) -> Self {
        const MOST_SAMPLES: usize = 6;
        let files = lettering_files(&look, |file| {
            Some(file.load(&Default::default(), &Progress::default()).ok()?.asset)
        });
        let mut swatches = Swatches::of_look(&look, &files);
        // Rules say more about a look than its three plain tiers do.
        swatches.samples.drain(..look.rules.len().min(Style::Critical as usize));
        swatches.samples.truncate(MOST_SAMPLES);
        Self { look, swatches }
    }
}

impl CardPicture for PicturedLook {
    fn paint(&self, ui: &Ui, context: &mut PanelContext, room: Rect) {
        let lay_out = |size| self.swatches.strip(size, Background::Scene, None);
        context.pictures.paint_samples(&ui.painter_at(room), room, Layers::PLAYER, lay_out);
    }
}

#[derive(Default)]
pub struct PresetsTab {
    /// One for each listed file.
    own: Memo<Vec<PathBuf>, Vec<Result<PicturedLook>>>,
    built_in: Memo<Language, [PicturedLook; Preset::ALL.len()]>,
}

impl TabPanel for PresetsTab {
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let language = ui.language();
        show_built_in(
            ui,
            context,
            self.built_in
                .get(&language, |_| Preset::ALL.map(|it| PicturedLook::new(it.look(language)))),
        );
        self.show_own(ui, context);
        ui.horizontal(|ui| {
            let button = ui.button(tr!(ui, "Load a preset…"));
            let title = tr!(ui, "Load a preset, or another scene's look");
            let question = Question::open("load preset", title, &["toml"]);
            if let Some(path) = context.widgets.choose_file(button.clicked(), question) {
                self.load(context, &path);
            }
            self.show_save_button(ui, context);
        });
        let advice = text!(
            "A preset changes the look and the rules, and leaves your thresholds, culling and crowds alone. Your font stays unless it has its own. To compare two, pin one as A."
        );
        note(ui, advice);
    }
}

fn card<'a>(
    pictured: Option<&'a PicturedLook>,
    title: String,
    about: String,
    current: &PopupSettings,
) -> ThumbnailCard<'a> {
    ThumbnailCard {
        picture: pictured.map(|it| it as _),
        is_selected: pictured.is_some_and(|it| current.with_preset(&it.look) == *current),
        title,
        outcome: RichText::new(&about).weak(),
        tooltip: about,
    }
}

fn show_built_in(ui: &mut Ui, context: &mut PanelContext, looks: &[PicturedLook]) {
    let language = ui.language();
    let cards = Preset::ALL.iter().zip(looks).map(|(preset, pictured)| {
        let [title, about] =
            [preset.name, preset.description()].map(|it| language.look_up(it).into());
        card(Some(pictured), title, about, &context.scene.popup)
    });
    let cards = cards.collect();
    if let Some(index) = thumbnail::show_grid(ui, context, cards) {
        context.scene.popup = context.scene.popup.with_preset(&looks[index].look);
    }
}

impl PresetsTab {
    fn show_own(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let paths = &context.preferences.presets.clone();
        if paths.is_empty() {
            return;
        }
        ui.strong(tr!(ui, "Your own"));
        let read = |path: &PathBuf| Preset::open(path).map(|(look, _)| PicturedLook::new(look));
        let looks = self.own.get(paths, |paths| paths.iter().map(read).collect());
        let cards = paths.iter().zip(&*looks).map(|(path, pictured)| {
            let title = path.file_stem().unwrap_or_default().to_string_lossy().into();
            let about = match pictured {
                Ok(_) => path.parent().map(files::name_of).unwrap_or_default(),
                Err(problem) => ui.translate(&problem.message),
            };
            card(pictured.as_ref().ok(), title, about, &context.scene.popup)
        });
        let cards = cards.collect();
        if let Some(index) = ui.push_id("own", |ui| thumbnail::show_grid(ui, context, cards)).inner
        {
            self.load(context, &paths[index]);
        }
    }

    /// It is read again, since it may have changed. One that no longer opens comes off the list.
    fn load(&mut self, context: &mut PanelContext, path: &Path) {
        self.own = Memo::default();
        let Some((look, warnings)) = context.outbox.report(Preset::open(path)) else {
            return context.preferences.presets.retain(|listed| listed != path);
        };
        context.outbox.warn_of_all(warnings);
        context.scene.popup = context.scene.popup.with_preset(&look);
        if !context.preferences.presets.iter().any(|listed| listed == path) {
            context.preferences.list_preset(path);
        }
    }

    fn show_save_button(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let button = ui.button(tr!(ui, "Save this look…"));
        let title = tr!(ui, "Save the look as a preset");
        let question = Question::save("save preset", title, &["toml"], "preset.toml");
        let Some(path) = context.widgets.choose_file(button.clicked(), question) else { return };
        let file = OutputFile::new(&path, Preset::FILE, &context.project.files_read());
        if context
            .outbox
            .report(file.and_then(|file| Preset::save(&context.scene.popup, &file)))
            .is_some()
        {
            self.own = Memo::default();
            context.preferences.list_preset(&path);
        }
    }
}
