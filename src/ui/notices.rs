//! Errors and warnings, which stay until they are dismissed or mended.

use egui::{Color32, RichText};

use crate::base::language::{Language, Text, ToText, Translator, tr};
use crate::base::problem::Problem;
use crate::ui::widgets::theme;

const NEWS_SECS: f64 = 8.0;
const MOST_KEPT: usize = 200;

#[derive(Default)]
pub struct Notices {
    list: Vec<(Problem, Color32)>,
    /// When good news goes by itself, on egui's clock.
    news_ends: Option<f64>,
}

/// The folder would crowd out the advice, and the user knows which file they chose.
pub fn brief(problem: &Problem, language: Language) -> String {
    let name = |file: &Text| crate::base::files::name_of(language.translate(file).as_ref()).into();
    language.translate(Problem { file: problem.file.as_ref().map(name), ..problem.clone() })
}

impl Notices {
    pub fn error(&mut self, problem: &Problem) {
        self.push(problem, theme::BAD);
    }

    pub fn warn(&mut self, problem: &Problem) {
        self.push(problem, theme::CAUTION);
    }

    /// They are listed in the order given.
    pub fn warn_of_all<'a>(&mut self, problems: impl DoubleEndedIterator<Item = &'a Problem>) {
        problems.rev().for_each(|problem| self.warn(problem));
    }

    pub fn tell(&mut self, news: Text) {
        self.push(&Problem::new(news), theme::GOOD);
        self.news_ends = None;
    }

    fn push(&mut self, problem: &Problem, color: Color32) {
        self.list.retain(|(shown, _)| shown != problem);
        self.list.insert(0, (problem.clone(), color));
        self.list.truncate(MOST_KEPT);
    }

    /// For a file that has been read or written again.
    pub fn forget(&mut self, file: &std::path::Path) {
        let file = Some(file.to_text());
        self.list.retain(|(problem, _)| problem.file != file);
    }

    fn drop_old_news(&mut self, ctx: &egui::Context) {
        if self.list.iter().any(|(_, color)| *color == theme::GOOD) {
            let now = ctx.input(|input| input.time);
            match *self.news_ends.get_or_insert(now + NEWS_SECS) - now {
                left if left > 0.0 => ctx.request_repaint_after_secs(left as f32),
                _ => self.list.retain(|(_, color)| *color != theme::GOOD),
            }
        }
    }

    pub fn show(&mut self, ui: &mut egui::Ui) {
        self.drop_old_news(ui.ctx());
        if self.list.is_empty() {
            return;
        }
        egui::Panel::top("notices").show(ui, |ui| {
            ui.add_space(4.0);
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Min), |ui| {
                if ui.button(tr!(ui, "Dismiss")).clicked() {
                    self.list.clear();
                }
                egui::ScrollArea::vertical().max_height(96.0).auto_shrink([false, true]).show(
                    ui,
                    |ui| {
                        ui.vertical(|ui| {
                            for (problem, color) in &self.list {
                                ui.add(
                                    egui::Label::new(
                                        RichText::new(brief(problem, ui.language())).color(*color),
                                    )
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
