//! The sweep's panel. A small sweep runs again by itself whenever its inputs change.

use egui::{Align2, Color32, FontId, Id, RichText, Sense, Ui, vec2};

use super::form::{cell, named, note};
use super::notices::Notices;
use super::picker::{self, Question};
use super::task::Task;
use super::theme;
use crate::analysis::framing::{CropCount, Sweep, SweepInputs, SweptParty, is_cropped};
use crate::base::files;
use crate::base::language::{Translator, grouped, tr};
use crate::base::problem::Result;
use crate::export::sweep_report::{self, SceneSweep};
use crate::project::Preview;
use crate::render::{Gpu, Renderer};
use crate::scene::MAX_MEMBERS;
use crate::wording::describe_reach;

/// More parties than this wait for a click, so that a slider does not keep every core busy.
const RUNS_BY_ITSELF: u64 = 100_000;
const KEPT: usize = 500;
const LISTED: usize = 30;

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
        heat_map(ui, sweep).map(|case| (inputs.clone(), case))
    }

    /// The worst parties, and their exports. Returns a party that was clicked.
    pub fn worst(&mut self, ui: &mut Ui, scene_name: &str) -> Option<(SweepInputs, SweptParty)> {
        self.headline(ui)?;
        self.exports(ui, scene_name);
        let SceneSweep { inputs, sweep, .. } = self.result.as_ref()?;
        let mut clicked = None;
        for case in sweep.worst.iter().take(LISTED) {
            let color = if is_cropped(case.reach) { theme::BAD } else { theme::FAINT };
            let (party, screen) =
                (crate::wording::describe_party(inputs, case.party), sweep.screens[case.screen]);
            let detail =
                RichText::new(format!("{screen}  {}", ui.translate(describe_reach(case.reach))))
                    .color(color);
            let button =
                egui::Button::selectable(false, ui.translate(&party)).right_text(detail).truncate();
            let hint = tr!(
                ui,
                "{party}\nThe number is its reach: above 1, someone is past the picture's edge.",
                party
            );
            if named(
                ui.add_sized(vec2(ui.available_width(), theme::ROW_HEIGHT), button),
                &ui.translate(&party),
            )
            .on_hover_text(hint)
            .clicked()
            {
                clicked = Some((inputs.clone(), *case));
            }
        }
        clicked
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

fn heat_map(ui: &mut Ui, sweep: &Sweep) -> Option<SweptParty> {
    const NAME_WIDTH: f32 = 62.0;
    let mut clicked = None;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        let size =
            vec2((ui.available_width() - NAME_WIDTH) / MAX_MEMBERS as f32 - 2.0, theme::ROW_HEIGHT);
        let write = |ui: &Ui, rect: egui::Rect, text: String, color| {
            ui.painter().text(
                rect.center(),
                Align2::CENTER_CENTER,
                text,
                FontId::proportional(11.0),
                color,
            );
        };
        ui.horizontal(|ui| {
            cell(ui, NAME_WIDTH, |ui| {
                ui.label(RichText::new(tr!(ui, "Party size")).small().weak())
            });
            for members in 1..=MAX_MEMBERS {
                let (_, rect) = ui.allocate_space(size);
                write(ui, rect, members.to_string(), theme::FAINT);
            }
        });
        for (screen, tallies) in sweep.screens.iter().zip(&sweep.tallies) {
            ui.horizontal(|ui| {
                cell(ui, NAME_WIDTH, |ui| ui.add(egui::Label::new(screen.to_string()).truncate()));
                for (tally, members) in tallies.iter().zip(1..) {
                    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
                    let (percent, fill) = heat(tally);
                    ui.painter().rect_filled(
                        rect,
                        2.0,
                        if response.hovered() {
                            fill.lerp_to_gamma(Color32::WHITE, 0.2)
                        } else {
                            fill
                        },
                    );
                    write(
                        ui,
                        rect,
                        percent.to_string(),
                        if percent == 0 { theme::FAINT } else { Color32::WHITE },
                    );
                    let (cropped, parties) = (grouped(tally.cropped), grouped(tally.parties));
                    let text = tr!(
                        ui,
                        "{cropped} of {parties} parties of {members} are cropped at {screen}",
                        cropped,
                        parties,
                        members,
                        screen
                    );
                    if named(response, &text).on_hover_text(text).clicked() {
                        clicked = tally.worst;
                    }
                }
            });
        }
    });
    note(ui, tr!(ui, "Percent cropped. Click a cell to see its worst party."));
    clicked
}

/// The percentage, which is 0 only for none and 100 only for all, and its colour.
fn heat(tally: &CropCount) -> (u64, Color32) {
    if tally.cropped == 0 {
        return (0, Color32::from_rgb(0x24, 0x38, 0x2c));
    }
    let percent = (100 * tally.cropped / tally.parties).max(1);
    let [few, all] = [Color32::from_rgb(0x6e, 0x4a, 0x1e), Color32::from_rgb(0xc8, 0x28, 0x28)];
    (percent, few.lerp_to_gamma(all, (percent as f32 / 100.0).sqrt()))
}
