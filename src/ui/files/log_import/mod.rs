//! The dialog that asks how a hit log is to be read, and counts its hits after each choice.

mod filters;
mod rows_table;

use std::path::{Path, PathBuf};

use egui::{Context, Label, RichText, ScrollArea, Sides, Ui, Vec2, vec2};

use crate::base::files;
use crate::base::language::{Translator, grouped, text, tr};
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::formats::hit_log::{HitLog, LogMapping, LogSample, TimeUnit};
use crate::ui::background::{KeyedTask, Task};
use crate::ui::context::PanelContext;
use crate::ui::dialog::{Dialog, DialogState};
use crate::ui::widgets::{note, theme};

const MAX_SIZE: Vec2 = vec2(1100.0, 560.0);
/// The room that the dialog leaves around itself.
const SURROUNDINGS: Vec2 = vec2(70.0, 70.0);
/// What the heading, the options and the count take, with one filter.
const HEIGHT_BESIDES_TABLE: f32 = 230.0;
const OUTCOME_HEIGHT: f32 = 64.0;
const BUTTONS_HEIGHT: f32 = 26.0;

/// What the whole file gives. The hits themselves are let go, since there may be millions.
struct LogSummary {
    hit_count: usize,
    secs: f64,
    warnings: Vec<Problem>,
}

impl LogSummary {
    fn read(path: &Path, mapping: &LogMapping, progress: &Progress) -> Result<Self> {
        let log = HitLog::open(path, mapping, progress)?;
        Ok(Self { hit_count: log.rows.len(), secs: log.duration(), warnings: log.warnings })
    }
}

pub struct LogImport {
    path: PathBuf,
    mapping: LogMapping,
    /// Gives some rows, and the mapping to start from.
    sampling: Option<Task<(LogSample, LogMapping)>>,
    sample: Option<LogSample>,
    summary: KeyedTask<LogMapping, Result<LogSummary>>,
}

impl LogImport {
    /// After a `failure` to load the log, it starts from a guess. If such a file has no rows to ask
    /// about, it shows the failure and closes.
    pub fn new(path: &Path, mapping: &LogMapping, failure: Option<Problem>) -> Self {
        let (sampled_path, first_mapping) = (path.to_owned(), mapping.clone());
        let sampling = Task::start(move |_| {
            let sample = LogSample::open(&sampled_path, &first_mapping);
            let Some(failure) = failure else { return Ok((sample?, first_mapping)) };
            let has_cells = |it: &LogSample| it.columns.len() > 1 && !it.rows.is_empty();
            let sample = sample.ok().filter(has_cells).ok_or(failure)?;
            let guess = sample.guess(&first_mapping);
            Ok((sample, guess))
        });
        Self {
            path: path.to_owned(),
            mapping: mapping.clone(),
            sampling: Some(sampling),
            sample: None,
            summary: KeyedTask::default(),
        }
    }

    fn follow_mapping(&mut self, ctx: &Context) -> Result<()> {
        let path = self.path.clone();
        self.summary.keep_up(ctx, Some(&self.mapping), move |mapping, progress| {
            Ok(LogSummary::read(&path, &mapping, progress))
        })
    }

    /// Returns whether the user is done.
    fn show_contents(&mut self, ui: &mut Ui, context: &mut PanelContext, size: Vec2) -> bool {
        ui.set_width(size.x);
        ui.strong(tr!(ui, "Import {file}", file = files::name_of(&self.path)));
        note(
            ui,
            text!(
                "Say what each column holds. Time and Amount are needed. The choices are saved in the scene."
            ),
        );
        ui.add_space(4.0);
        if let Some(sample) = &self.sample {
            rows_table::show(ui, sample, &mut self.mapping, size.y - HEIGHT_BESIDES_TABLE);
            ui.separator();
            filters::show(ui, sample, &mut self.mapping.filters);
        }
        ui.horizontal(|ui| show_options(ui, &mut self.mapping));
        ui.separator();
        context.outbox.report(self.follow_mapping(ui.ctx()));
        let area = ScrollArea::vertical().id_salt("outcome").auto_shrink(false);
        let area = area.max_height(OUTCOME_HEIGHT).min_scrolled_height(OUTCOME_HEIGHT);
        let is_cancelled = area.show(ui, |ui| self.show_outcome(ui)).inner;
        Sides::new().height(BUTTONS_HEIGHT).show(ui, |_| {}, |ui| self.show_buttons(ui, context)).1
            || is_cancelled
    }

    /// Returns whether the reading was cancelled.
    fn show_outcome(&mut self, ui: &mut Ui) -> bool {
        let line = |ui: &mut Ui, color, problem: &Problem| {
            let text = ui.translate(Problem { file: None, ..problem.clone() });
            ui.add(Label::new(RichText::new(text).color(color)).wrap());
        };
        match self.summary.current() {
            Some(Ok(LogSummary { hit_count, secs, warnings })) => {
                let count = grouped(*hit_count as u64);
                let found = tr!(ui, "{count} hits, over {secs:.1} s.", count, secs);
                ui.label(RichText::new(found).strong().color(theme::pass_color(*hit_count > 0)));
                warnings.iter().for_each(|warning| line(ui, theme::CAUTION, warning));
            }
            Some(Err(problem)) => line(ui, theme::BAD, problem),
            None => {}
        }
        self.summary.show_progress(ui, tr!(ui, "Counting the hits"))
    }

    /// Returns whether either was clicked.
    fn show_buttons(&self, ui: &mut Ui, context: &mut PanelContext) -> bool {
        let is_cancelled = ui.button(tr!(ui, "Cancel")).clicked();
        let can_be_read = matches!(self.summary.current(), Some(Ok(_)));
        let is_imported =
            ui.add_enabled(can_be_read, theme::main_button(tr!(ui, "Import"))).clicked();
        if is_imported {
            context.scene.hits.log = Some(self.path.clone());
            context.scene.hits.set_mapping(&self.mapping);
        }
        is_cancelled || is_imported
    }
}

impl Dialog for LogImport {
    fn show(&mut self, ctx: &Context, context: &mut PanelContext) -> DialogState {
        if let Some(sampled) = Task::take_finished(&mut self.sampling, ctx) {
            let Some((sample, mapping)) = context.outbox.report(sampled) else {
                return DialogState::Closed;
            };
            (self.sample, self.mapping) = (Some(sample), mapping);
        }
        if self.sample.is_none() {
            return DialogState::Open;
        }
        let size = (ctx.content_rect().size() - SURROUNDINGS).min(MAX_SIZE);
        DialogState::of_modal(ctx, "log import", |ui| self.show_contents(ui, context, size))
    }
}

fn show_options(ui: &mut Ui, mapping: &mut LogMapping) {
    ui.label(tr!(ui, "Times are in"))
        .on_hover_text(tr!(ui, "Dates and clock times are read as they are."));
    for &unit in TimeUnit::ALL {
        ui.radio_value(&mut mapping.time_unit, unit, ui.translate(unit));
    }
    ui.add_space(16.0);
    ui.checkbox(&mut mapping.skips_bad_rows, tr!(ui, "Skip bad rows"));
}
