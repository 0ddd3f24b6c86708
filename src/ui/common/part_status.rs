//! How one part of the verdict stands, as every panel shows it.

use egui::{Color32, RichText, Ui};

use crate::base::language::{Text, ToText, Translator, text};
use crate::checks::PartStatus;
use crate::scene::CheckPart;
use crate::ui::context::PanelContext;
use crate::ui::widgets::theme;

pub struct ShownStatus {
    /// It has none while it is being judged.
    pub status: Option<PartStatus>,
    pub summary: Option<Text>,
}

impl ShownStatus {
    pub fn of(part: CheckPart, context: &PanelContext) -> Self {
        let Some(verdict) = context.derived.checks.verdict().map(|it| it.part(part)) else {
            return Self { status: None, summary: None };
        };
        let is_awaited =
            context.derived.checks.is_judging(part) || context.project.wanted_file().is_some();
        let status = Some(verdict.status).filter(|&it| it != PartStatus::NotJudged || !is_awaited);
        // A figure that was found with something missing would mislead.
        let lack = verdict.reasons.first().filter(|_| status == Some(PartStatus::NotJudged));
        Self { status, summary: lack.or(verdict.summary.as_ref()).cloned() }
    }

    pub fn title(&self) -> Text {
        self.status.map_or(text!("Judging…"), |it| it.to_text())
    }

    pub fn color(&self) -> Color32 {
        match self.status {
            Some(PartStatus::Passed) => theme::GOOD,
            Some(PartStatus::Failed) => theme::BAD,
            Some(PartStatus::NotJudged) => theme::CAUTION,
            Some(PartStatus::Skipped) | None => theme::FAINT,
        }
    }

    /// It says the same as the colour, for those who cannot tell red from green.
    pub fn mark(&self) -> &'static str {
        self.status.map_or("…", |status| ["✔", "✖", "?", "–"][status as usize])
    }

    pub fn headline(&self, ui: &Ui) -> RichText {
        RichText::new(ui.translate(self.summary.clone().unwrap_or(self.title())))
            .color(self.color())
    }
}
