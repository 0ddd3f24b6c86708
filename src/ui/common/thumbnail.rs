//! Small photos in a panel, alone or as a grid to choose from.

use egui::{
    Align2, Color32, Label, Rect, Response, RichText, Sense, StrokeKind, Ui, UiBuilder, Vec2, vec2,
};

use crate::analysis::framing::{
    FlawRules, Inspection, JudgedParty, PhotoMarks, PhotoReport, SweepInputs,
};
use crate::base::language::{Text, ToText, Translator, tr};
use crate::frame::{Acting, Layers};
use crate::scene::Screen;
use crate::ui::context::PanelContext;
use crate::ui::pictures::fit;
use crate::ui::viewport::guides::paint_ui_rects;
use crate::ui::widgets::{named, theme};
use crate::wording::{describe_flawed, describe_flawed_briefly, describe_height};
use crate::world::Stage;

const ASPECT: f32 = 16.0 / 9.0;
const LEAST_WIDTH: f32 = 112.0;
const CAPTION_HEIGHT: f32 = 36.0;
const GAP: f32 = 8.0;

/// A party on one screen, ready to be painted in every pass.
pub struct Thumbnail {
    stage: Stage,
    screen: Screen,
    pose_secs: f64,
    /// With these, the game's interface is marked, and so are the flawed slots.
    marks: Option<(FlawRules, u8)>,
}

impl Thumbnail {
    /// On the first listed screen, once the camera has come to rest.
    pub fn plain(mut stage: Stage) -> Self {
        stage.hold_camera_still();
        Self { screen: stage.camera.screens[0], stage, pose_secs: 0.0, marks: None }
    }

    pub fn of_judged(inputs: &SweepInputs, judged: JudgedParty) -> Self {
        let stage = inputs.stage(judged.party);
        let seen = &Inspection::new(&stage, &inputs.rules).screens[judged.screen];
        let flawed = PhotoMarks::new(&stage, &inputs.rules, seen, judged.secs).flawed_slots();
        let screen = inputs.camera.screens[judged.screen];
        Self { stage, screen, pose_secs: judged.secs, marks: Some((inputs.rules.clone(), flawed)) }
    }
}

pub trait CardPicture {
    fn paint(&self, ui: &Ui, context: &mut PanelContext, room: Rect);
}

impl CardPicture for Thumbnail {
    fn paint(&self, ui: &Ui, context: &mut PanelContext, room: Rect) {
        if !ui.is_rect_visible(room) {
            return;
        }
        let rect = fit(room, self.screen.pixels());
        let view = self.stage.photo_view_at(self.screen.aspect(), self.pose_secs);
        let flawed = self.marks.as_ref().map_or(0, |&(_, flawed)| flawed);
        let acting = Acting::Photo(self.pose_secs);
        let layers = Layers { flawed, acting, ..Layers::GROUP_PHOTO };
        context.pictures.paint_still(ui, rect, &self.stage, view, layers);
        if let Some((rules, _)) = &self.marks {
            paint_ui_rects(&ui.painter_at(rect), rect, rules.areas_on(self.screen));
        }
    }
}

/// One of the things to choose from.
pub struct ThumbnailCard<'a> {
    /// Without one, the card shows a question mark.
    pub picture: Option<&'a dyn CardPicture>,
    pub title: String,
    pub outcome: RichText,
    /// It says more about the outcome.
    pub tooltip: String,
    pub is_selected: bool,
}

/// In as many columns as fit. Returns the index of a card that was clicked.
pub fn show_grid(
    ui: &mut Ui,
    context: &mut PanelContext,
    cards: Vec<ThumbnailCard>,
) -> Option<usize> {
    let columns = ((ui.available_width() + GAP) / (LEAST_WIDTH + GAP)).floor().max(1.0);
    let width = ((ui.available_width() + GAP) / columns - GAP).floor();
    let size = vec2(width, (width / ASPECT).round() + CAPTION_HEIGHT);
    let rows = cards.len().div_ceil(columns as usize) as f32;
    let (grid, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), rows * (size.y + GAP)), Sense::hover());
    let mut clicked = None;
    for (index, card) in cards.into_iter().enumerate() {
        let cell = vec2(index as f32 % columns, (index as f32 / columns).floor());
        let rect = Rect::from_min_size(grid.min + cell * (size + Vec2::splat(GAP)), size);
        if card.show(ui, context, index, rect).clicked() {
            clicked = Some(index);
        }
    }
    clicked
}

impl<'a> ThumbnailCard<'a> {
    /// With how many parties its settings leave flawed, once that is known.
    pub fn judged(
        ui: &Ui,
        picture: &'a Thumbnail,
        title: String,
        report: Option<&PhotoReport>,
        is_selected: bool,
    ) -> Self {
        let mut card = Self {
            picture: Some(picture),
            outcome: RichText::new("…").weak(),
            tooltip: title.clone(),
            title,
            is_selected,
        };
        if let Some(report) = report {
            let total = report.total();
            let outcome = ui.translate(describe_flawed_briefly(&total, report.parties()));
            card.outcome = RichText::new(outcome).color(theme::pass_color(report.flawed() == 0));
            let flaws = (report.flawed() > 0).then(|| report.counted_flaws().to_text());
            let lines = [describe_flawed(&total, report.parties())]
                .into_iter()
                .chain(flaws)
                .chain([describe_height(report.height())]);
            card.tooltip = ui.translate(Text::join(lines, "\n"));
        }
        card
    }

    fn show(self, ui: &mut Ui, context: &mut PanelContext, index: usize, rect: Rect) -> Response {
        let (picture, caption) = rect.split_top_bottom_at_y(rect.bottom() - CAPTION_HEIGHT);
        ui.painter().rect_filled(rect, 3.0, ui.visuals().extreme_bg_color);
        match self.picture {
            Some(thumbnail) => thumbnail.paint(ui, context, picture),
            None => {
                theme::caption_in(ui.painter(), picture, Align2::CENTER_CENTER, "?", theme::FAINT)
            }
        }
        let mut lines =
            ui.new_child(UiBuilder::new().id_salt(index).max_rect(caption.shrink2(vec2(5.0, 1.0))));
        lines.spacing_mut().item_spacing.y = 0.0;
        for line in [RichText::new(&self.title), self.outcome.small()] {
            lines.add(Label::new(line).truncate().show_tooltip_when_elided(false));
        }

        let response = ui.interact(rect, ui.scope_id().with(("card", index)), Sense::click());
        if self.is_selected || response.hovered() {
            let color = if self.is_selected { theme::ACCENT } else { Color32::GRAY };
            ui.painter().rect_stroke(rect, 3.0, (2.0, color), StrokeKind::Inside);
        }
        let name = tr!(ui, "Choose {setting}", setting = self.title);
        named(response, &name).on_hover_text(self.tooltip)
    }
}
