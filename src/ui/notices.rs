//! Errors and warnings, which stay until they are dismissed or mended.

use egui::{Color32, RichText};

use super::theme;
use crate::language::t;
use crate::problem::Problem;

const MOST_KEPT: usize = 200;

#[derive(Default)]
pub struct Notices(Vec<(Problem, Color32)>);

/// The folder would crowd out the advice, and the user knows which file they chose.
pub fn brief(problem: &Problem) -> String {
    let file = problem.file.as_ref().map(|file| crate::files::name_of(file.as_ref()));
    Problem { file, ..problem.clone() }.to_string()
}

impl Notices {
    pub fn error(&mut self, problem: &Problem) {
        self.push(problem, theme::BAD);
    }

    pub fn warn(&mut self, problem: &Problem) {
        self.push(problem, theme::CAUTION);
    }

    pub fn tell(&mut self, news: String) {
        self.push(&Problem::new(news), theme::GOOD);
    }

    fn push(&mut self, problem: &Problem, color: Color32) {
        self.0.retain(|(shown, _)| shown != problem);
        self.0.insert(0, (problem.clone(), color));
        self.0.truncate(MOST_KEPT);
    }

    /// For a file that has been read or written again.
    pub fn forget(&mut self, file: &std::path::Path) {
        let file = Some(file.display().to_string());
        self.0.retain(|(problem, _)| problem.file != file);
    }

    pub fn show(&mut self, ui: &mut egui::Ui) {
        if self.0.is_empty() {
            return;
        }
        egui::Panel::top("notices").show(ui, |ui| {
            ui.add_space(4.0);
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Min), |ui| {
                if ui.button(t("Dismiss")).clicked() {
                    self.0.clear();
                }
                egui::ScrollArea::vertical().max_height(96.0).auto_shrink([false, true]).show(
                    ui,
                    |ui| {
                        ui.vertical(|ui| {
                            for (problem, color) in &self.0 {
                                ui.add(
                                    egui::Label::new(RichText::new(brief(problem)).color(*color))
                                        .wrap()
                                        .selectable(true),
                                );
                            }
                        });
                    },
                );
            });
            ui.add_space(4.0);
        });
    }
}
