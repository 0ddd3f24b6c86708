//! Errors and warnings, which stay until they are dismissed.

use egui::{Color32, RichText};

use super::theme;
use crate::problem::Problem;

#[derive(Default)]
pub struct Notices(Vec<(String, Color32)>);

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
        // The folder would crowd out the advice, and the user has just chosen the file.
        let file = problem.file.as_ref().map(|file| crate::files::name_of(file.as_ref()));
        let text = Problem { file, ..problem.clone() }.to_string();
        self.0.retain(|(shown, _)| *shown != text);
        self.0.insert(0, (text, color));
    }

    pub fn show(&mut self, ui: &mut egui::Ui) {
        if self.0.is_empty() {
            return;
        }
        egui::Panel::top("notices").show(ui, |ui| {
            ui.add_space(4.0);
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Min), |ui| {
                if ui.button("Dismiss").clicked() {
                    self.0.clear();
                }
                egui::ScrollArea::vertical().max_height(96.0).auto_shrink([false, true]).show(
                    ui,
                    |ui| {
                        ui.vertical(|ui| {
                            for (text, color) in &self.0 {
                                ui.add(
                                    egui::Label::new(RichText::new(text).color(*color))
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
