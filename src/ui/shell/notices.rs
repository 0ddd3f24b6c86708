//! Errors and warnings, which stay until they are dismissed or outdated, and news, which goes by itself.

use std::path::Path;

use egui::{Align, Color32, Label, Layout, Panel, RichText, ScrollArea, Ui};

use super::deadline::Deadline;
use crate::base::language::{Text, ToText, Translator, tr};
use crate::base::problem::{Problem, Result};
use crate::project::Project;
use crate::ui::widgets::theme;

const NEWS_SECS: f64 = 8.0;
const MAX_NOTICES: usize = 200;
const MAX_HEIGHT: f32 = 96.0;

#[derive(Clone, Copy, PartialEq)]
pub enum NoticeLevel {
    Error,
    Warning,
    News,
}

impl NoticeLevel {
    fn color(self) -> Color32 {
        match self {
            Self::Error => theme::BAD,
            Self::Warning => theme::CAUTION,
            Self::News => theme::GOOD,
        }
    }

    fn in_log(self) -> log::Level {
        match self {
            Self::Error => log::Level::Error,
            Self::Warning => log::Level::Warn,
            Self::News => log::Level::Info,
        }
    }
}

#[derive(Default)]
pub struct Notices {
    newest_first: Vec<(NoticeLevel, Problem)>,
    news_deadline: Deadline,
}

impl Notices {
    pub fn error(&mut self, problem: &Problem) {
        self.push(NoticeLevel::Error, problem);
    }

    pub fn warn(&mut self, problem: &Problem) {
        self.push(NoticeLevel::Warning, problem);
    }

    /// They are listed in the order given.
    pub fn warn_of_all<'a>(&mut self, problems: impl DoubleEndedIterator<Item = &'a Problem>) {
        for problem in problems.rev() {
            self.warn(problem);
        }
    }

    pub fn tell(&mut self, news: Text) {
        self.push(NoticeLevel::News, &Problem::new(news));
    }

    /// Returns the value, or shows the error.
    pub fn report<T>(&mut self, result: Result<T>) -> Option<T> {
        result.inspect_err(|problem| self.error(problem)).ok()
    }

    pub fn push(&mut self, level: NoticeLevel, problem: &Problem) {
        match self.newest_first.iter().position(|(_, shown)| shown == problem) {
            // A failure that comes again in every frame is logged once.
            Some(index) => _ = self.newest_first.remove(index),
            None => log::log!(level.in_log(), "{problem}"),
        }
        self.newest_first.insert(0, (level, problem.clone()));
        self.newest_first.truncate(MAX_NOTICES);
        if level == NoticeLevel::News {
            self.news_deadline = Deadline::default();
        }
    }

    /// Drops the notice of a problem that has passed.
    pub fn retract(&mut self, passed: &Problem) {
        self.newest_first.retain(|(_, problem)| problem != passed);
    }

    /// Drops the notices about a file, because it has been read or written again.
    pub fn forget(&mut self, file: &Path) {
        let file = Some(file.to_text());
        self.newest_first.retain(|(_, problem)| problem.file != file);
    }

    /// Drops the errors and warnings about what the user has since moved on from. Those about a file that
    /// the scene still uses stay until it is read again, and work that fails again says so again.
    pub fn forget_outdated(&mut self, project: &Project) {
        let linked = project.linked_files().iter().flat_map(|file| file.paths());
        let linked: Vec<_> = linked.map(|path| Some(path.to_text())).collect();
        self.newest_first.retain(|(level, problem)| {
            *level == NoticeLevel::News
                || linked.contains(&problem.file)
                || project.warnings().contains(problem)
        });
    }

    /// In English, from the newest.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        self.newest_first.iter().map(|(_, problem)| problem.to_text().without_folders().english())
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let has_news = self.newest_first.iter().any(|(level, _)| *level == NoticeLevel::News);
        if self.news_deadline.is_reached(ui.ctx(), has_news, NEWS_SECS) {
            self.newest_first.retain(|(level, _)| *level != NoticeLevel::News);
        }
        if self.newest_first.is_empty() {
            return;
        }
        Panel::bottom("notices").show(ui, |ui| {
            ui.add_space(4.0);
            ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                if ui.button(tr!(ui, "Dismiss")).clicked() {
                    self.newest_first.clear();
                }
                let area = ScrollArea::vertical().max_height(MAX_HEIGHT).auto_shrink([false, true]);
                area.show(ui, |ui| ui.vertical(|ui| self.show_lines(ui)));
            });
            ui.add_space(4.0);
        });
    }

    fn show_lines(&self, ui: &mut Ui) {
        for (level, problem) in &self.newest_first {
            // The folder would crowd out the advice, and the user knows which file they chose.
            let text = RichText::new(ui.translate(problem.to_text().without_folders()))
                .color(level.color());
            ui.add(Label::new(text).wrap().selectable(true));
        }
    }
}
