//! The dialog that asks how a hit log is to be read, and counts its hits after each choice.

mod filters;
mod forms;
mod rows_table;
mod sheets;

use std::path::{Path, PathBuf};

use egui::{Context, Label, RichText, ScrollArea, Sides, Ui, Vec2, vec2};

use crate::base::files;
use crate::base::language::{Translator, text, tr};
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::formats::hit_log::{HitLog, LogMapping, LogSample};
use crate::formats::spreadsheet::Workbook;
use crate::ui::background::{KeyedTask, Task};
use crate::ui::context::PanelContext;
use crate::ui::dialog::{Dialog, DialogState};
use crate::ui::widgets::{note, theme};
use crate::wording::describe_hit_count;

const MAX_SIZE: Vec2 = vec2(1100.0, 560.0);
/// The room that the dialog leaves around itself.
const SURROUNDINGS: Vec2 = vec2(70.0, 70.0);
/// What the heading, the options and the count take, with one filter.
const HEIGHT_BESIDES_TABLE: f32 = 282.0;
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
    /// The rows as the pattern splits them, which follow it as it is typed.
    split_rows: KeyedTask<Option<String>, Option<LogSample>>,
    sheets: sheets::SheetPicker,
    summary: KeyedTask<LogMapping, Result<LogSummary>>,
}

impl LogImport {
    /// After a `failure` to load the log, it starts from a guess. If such a file has no rows to ask
    /// about, it shows the failure and closes.
    pub fn new(path: &Path, mapping: &LogMapping, failure: Option<Problem>) -> Self {
        let (sampled_path, first_mapping) = (path.to_owned(), mapping.clone());
        let sampling = Task::start(move |progress| {
            // These rows are on show while there is no pattern, or one that matches nothing.
            let whole_lines = LogMapping { pattern: None, ..first_mapping.clone() };
            let sample = LogSample::open(&sampled_path, &whole_lines);
            // Another sheet may hold the log, so a workbook is asked about even with no rows.
            let has_other_sheets = files::has_extension(&sampled_path, &["xlsx"])
                && (failure.is_some() || first_mapping.sheet.is_some())
                && Workbook::sheets_in(&sampled_path)?.len() > 1;
            let sample = if has_other_sheets { Ok(sample.unwrap_or_default()) } else { sample };
            let Some(failure) = failure else { return Ok((sample?, first_mapping)) };
            let sample =
                sample.ok().filter(|it| has_other_sheets || could_hold_hits(it)).ok_or(failure)?;
            let Ok(split) = LogSample::open(&sampled_path, &first_mapping) else {
                return Ok((sample, first_mapping));
            };
            let guess = split.tried_guess(&sampled_path, &first_mapping, progress);
            Ok((
                sample,
                guess.map_or_else(|| split.parts_that_suit(&first_mapping), |it| it.mapping),
            ))
        });
        Self {
            path: path.to_owned(),
            mapping: mapping.clone(),
            sampling: Some(sampling),
            sample: None,
            split_rows: KeyedTask::default(),
            sheets: Default::default(),
            summary: KeyedTask::default(),
        }
    }

    fn follow_mapping(&mut self, ctx: &Context) -> Result<()> {
        let (path, mapping) = (self.path.clone(), self.mapping.clone());
        self.split_rows.keep_up(ctx, Some(&self.mapping.pattern), move |pattern, _| {
            let sample = pattern.and_then(|_| LogSample::open(&path, &mapping).ok());
            Ok(sample.filter(|sample| !sample.rows.is_empty()))
        })?;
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
        forms::show_pattern(ui, &mut self.mapping);
        let split_rows = self.split_rows.current().and_then(Option::as_ref);
        if let Some(sample) = split_rows.or(self.sample.as_ref()) {
            rows_table::show(ui, sample, &mut self.mapping, size.y - HEIGHT_BESIDES_TABLE);
            ui.separator();
            filters::show(ui, sample, &mut self.mapping.filters);
        }
        forms::show(ui, &mut self.mapping);
        let pick_sheet =
            |ui: &mut Ui| self.sheets.show(ui, &self.path, self.mapping.sheet.as_deref());
        if files::has_extension(&self.path, &["xlsx"])
            && let Some(sheet) = ui.horizontal(pick_sheet).inner
        {
            let mapping = LogMapping { sheet: Some(sheet), ..LogMapping::default() };
            *self = Self::new(&self.path, &mapping, None);
        }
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
                let hits = describe_hit_count(*hit_count);
                let found = tr!(ui, "{hits}, over {secs:.1} s.", hits, secs);
                ui.label(RichText::new(found).strong().color(theme::pass_color(*hit_count > 0)));
                warnings.iter().for_each(|warning| line(ui, theme::CAUTION, warning));
            }
            Some(Err(problem)) => {
                line(ui, theme::BAD, problem);
                let lacks_columns = |sample: &LogSample| sample.lacks_columns(&self.mapping);
                if self.mapping.pattern.is_none() && self.sample.as_ref().is_some_and(lacks_columns)
                {
                    note(
                        ui,
                        text!(
                            "Choose the Time and the Amount above, or split each line with a pattern."
                        ),
                    );
                }
            }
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

/// Lines of free text are one column until a pattern splits them, but each hit has digits.
fn could_hold_hits(sample: &LogSample) -> bool {
    let has_digits = |cell: &str| cell.contains(|letter: char| letter.is_ascii_digit());
    sample.rows.iter().any(|row| sample.columns.len() > 1 || has_digits(row.cell(0)))
}
