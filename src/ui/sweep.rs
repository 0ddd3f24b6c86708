//! The sweep's panel. A small sweep runs again by itself whenever its inputs change.

use egui::{Id, RichText, Ui};

use super::notices::Notices;
use super::task::Task;
use crate::analysis::framing::{SweepInputs, SweptParty};
use crate::base::files;
use crate::base::language::{Translator, grouped, tr};
use crate::base::problem::Result;
use crate::export::sweep_report::{self, SceneSweep};
use crate::project::Preview;
use crate::render::{Gpu, Renderer};
use crate::ui::widgets::picker::{self, Question};
use crate::ui::widgets::{heat_map, party_list, theme};

/// More parties than this wait for a click, so that a slider does not keep every core busy.
const RUNS_BY_ITSELF: u64 = 100_000;
const KEPT: usize = 500;

#[derive(Default)]
pub struct SweepPanel {
    /// Of the scene as it is now.
    inputs: Option<Result<SweepInputs>>,
    job: Option<Task<SceneSweep>>,
    /// May be of an earlier state of the scene.
    result: Option<SceneSweep>,
    export: Option<Task<()>>,
}

impl SweepPanel {
    pub fn inputs(&self) -> Option<&SweepInputs> {
        self.inputs.as_ref()?.as_ref().ok()
    }

    /// The result, if it is of the scene as it is now.
    pub fn current(&self) -> Option<&SceneSweep> {
        self.result.as_ref().filter(|swept| Some(&swept.inputs) == self.inputs())
    }

    pub fn follow(&mut self, preview: &Preview) {
        let inputs = Some(preview.sweep_inputs().cloned());
        if inputs != self.inputs {
            (self.inputs, self.job) = (inputs, None);
            if self.inputs().is_some_and(|inputs| inputs.party_count() <= RUNS_BY_ITSELF) {
                self.start();
            }
        }
    }

    fn start(&mut self) {
        self.job = self.inputs().cloned().map(|inputs| {
            Task::start(move |progress| {
                Ok(SceneSweep { name: String::new(), sweep: inputs.sweep(KEPT, progress)?, inputs })
            })
        });
    }

    pub fn poll(&mut self, ctx: &egui::Context, notices: &mut Notices) {
        if let Some(swept) = Task::finish(&mut self.job, ctx, notices) {
            self.result = Some(swept);
        }
        Task::finish(&mut self.export, ctx, notices);
    }

    /// One line on the outcome. While a quick sweep runs again, the last one stays.
    pub fn headline(&self, ui: &Ui) -> Option<RichText> {
        let quick = self.job.is_some() && self.inputs()?.party_count() <= RUNS_BY_ITSELF;
        let SceneSweep { inputs, sweep, .. } =
            if quick { self.result.as_ref() } else { self.current() }?;
        let parties = grouped(inputs.party_count());
        Some(match sweep.cropped {
            0 => RichText::new(tr!(ui, "None of {parties} parties is cropped", parties))
                .color(theme::GOOD),
            count => RichText::new(tr!(
                ui,
                "{parties} of {other_parties} parties are cropped",
                parties = grouped(count),
                other_parties = parties
            ))
            .color(theme::BAD),
        })
    }

    /// The headline and the heat map. Returns a party that was clicked.
    pub fn overview(&mut self, ui: &mut Ui) -> Option<(SweepInputs, SweptParty)> {
        let Some(headline) = self.headline(ui) else {
            match (&self.inputs, &self.job) {
                (Some(Err(problem)), _) => _ = ui.weak(ui.translate(problem)),
                (_, Some(job)) if job.show(ui, tr!(ui, "Sweeping")) => self.job = None,
                (Some(Ok(inputs)), None)
                    if ui
                        .button(tr!(
                            ui,
                            "Sweep {parties} parties",
                            parties = grouped(inputs.party_count())
                        ))
                        .clicked() =>
                {
                    self.start()
                }
                _ => {}
            }
            return None;
        };
        let SceneSweep { inputs, sweep, .. } = self.result.as_ref()?;
        ui.label(headline.strong());
        if sweep.ungrounded > 0 {
            ui.colored_label(
                theme::CAUTION,
                tr!(
                    ui,
                    "A ground ray misses in {count} parties.",
                    count = grouped(sweep.ungrounded)
                ),
            );
        }
        heat_map::show(ui, sweep).map(|case| (inputs.clone(), case))
    }

    /// The worst parties, and their exports. Returns a party that was clicked.
    pub fn worst(&mut self, ui: &mut Ui, scene_name: &str) -> Option<(SweepInputs, SweptParty)> {
        self.headline(ui)?;
        self.exports(ui, scene_name);
        let SceneSweep { inputs, sweep, .. } = self.result.as_ref()?;
        party_list::show(ui, inputs, sweep).map(|case| (inputs.clone(), case))
    }

    fn exports(&mut self, ui: &mut Ui, scene_name: &str) {
        let (csv, sheet) = (Id::unique("sweep csv"), Id::unique("sweep sheet"));
        ui.horizontal(|ui| {
            if ui.button(tr!(ui, "Save CSV…")).clicked() {
                Question::save(csv, tr!(ui, "Save the worst parties"), &["csv"], "sweep.csv")
                    .ask(ui.ctx());
            }
            if ui.button(tr!(ui, "Save contact sheet…")).clicked() {
                Question::save(sheet, tr!(ui, "Save the contact sheet"), &["png"], "sweep.png")
                    .ask(ui.ctx());
            }
            if self.export.is_some() {
                ui.spinner();
            }
        });
        for asker in [csv, sheet] {
            let Some((path, swept)) = picker::answer(ui.ctx(), asker).zip(self.result.as_ref())
            else {
                continue;
            };
            let scenes = [SceneSweep { name: scene_name.into(), ..swept.clone() }];
            self.export = Some(Task::start(move |_| {
                // The files are the same whoever saves them.
                if asker == csv {
                    return files::write_atomically(&path, &sweep_report::spreadsheet(&scenes));
                }
                let mut renderer = Renderer::new(Gpu::headless()?);
                files::save_png(sweep_report::contact_sheet(&scenes, &mut renderer)?, &path)
            }));
        }
    }
}
