//! The Formation tab: each shape with your own party in it, and how many parties it leaves flawed.

use egui::{Context, RichText, Ui};

use crate::analysis::framing::{PhotoReport, SweepInputs};
use crate::base::language::{Text, Translator, text, tr};
use crate::base::memo::Memo;
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::base::shared::Shared;
use crate::project::Preview;
use crate::scene::{CustomPlace, FormationOrder, FormationSettings, FormationShape};
use crate::ui::background::KeyedTask;
use crate::ui::common::entry_list::removable_heading;
use crate::ui::common::thumbnail::{self, Thumbnail, ThumbnailCard};
use crate::ui::context::PanelContext;
use crate::ui::tabs::TabPanel;
use crate::ui::widgets::{WidgetContext, note, theme};
use crate::ui::workspace::TabId;
use crate::wording::{describe_flawed, describe_flawed_briefly, describe_height};

/// Each shape is judged on at most this many parties over all dungeons, so that the counts come soon.
const PARTIES_FOR_A_SHAPE: usize = 40_000;

#[derive(Default)]
pub struct FormationTab {
    /// A report for each of [`FormationShape::ALL`]. The inputs all have the row, so that choosing
    /// a shape does not count them again.
    reports: KeyedTask<Vec<SweepInputs>, Vec<PhotoReport>>,
    thumbnails: Memo<Shared<Preview>, Vec<Thumbnail>>,
}

impl TabPanel for FormationTab {
    fn update(&mut self, _: &Context, context: &mut PanelContext) {
        // While it is hidden, nothing is counted.
        if context.open_tab != TabId::Formation {
            self.reports.follow(None);
        }
    }

    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let swept = context.derived.checks.sweep.inputs();
        let dungeons = swept.map(|it| with_shape(it, FormationShape::Row));
        context.outbox.report(self.reports.keep_up(ui.ctx(), dungeons.as_ref(), judge_each_shape));

        self.show_shapes(ui, context);
        self.reports.show_progress(ui, tr!(ui, "Sweeping"));
        note(ui, text!("The game has only its row. Any other shape needs a change to its code."));
    }

    fn show_inspector(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let widgets = context.widgets;
        let formation = &mut context.scene.formation;
        widgets.group(ui, text!("Formation"), true, |ui| show_settings(ui, widgets, formation));
        if formation.shape == FormationShape::Custom {
            widgets.group(ui, text!("Places"), true, |ui| show_places(ui, context));
        }
    }
}

impl FormationTab {
    fn show_shapes(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let thumbnails = self.thumbnails.get(context.preview, |preview| {
            let inputs = [SweepInputs::new(&preview.scene)];
            let stage = |&shape| with_shape(&inputs, shape)[0].stage_party_of(&preview.scene);
            FormationShape::ALL.iter().map(stage).map(Thumbnail::plain).collect()
        });
        let mut cards = Vec::new();
        for (index, (&shape, picture)) in FormationShape::ALL.iter().zip(&*thumbnails).enumerate() {
            let mut card = ThumbnailCard {
                picture: Some(picture),
                title: ui.translate(shape),
                outcome: RichText::new("…").weak(),
                tooltip: ui.translate(shape),
                is_selected: context.scene.formation.shape == shape,
            };
            if let Some(report) = self.reports.current().map(|reports| &reports[index]) {
                let total = report.total();
                let outcome = ui.translate(describe_flawed_briefly(&total, report.parties()));
                card.outcome =
                    RichText::new(outcome).color(theme::pass_color(report.flawed() == 0));
                let lines =
                    [describe_flawed(&total, report.parties()), describe_height(report.height())];
                card.tooltip = ui.translate(Text::join(lines, "\n"));
            }
            cards.push(card);
        }
        if let Some(index) = thumbnail::show_grid(ui, context, cards) {
            context.scene.formation.shape = FormationShape::ALL[index];
        }
    }
}

fn with_shape(dungeons: &[SweepInputs], shape: FormationShape) -> Vec<SweepInputs> {
    let mut dungeons = dungeons.to_vec();
    for inputs in &mut dungeons {
        inputs.formation.shape = shape;
    }
    dungeons
}

fn judge_each_shape(dungeons: Vec<SweepInputs>, progress: &Progress) -> Result<Vec<PhotoReport>> {
    let parties = PARTIES_FOR_A_SHAPE / dungeons.len();
    let dungeons: Vec<_> = dungeons.iter().map(|inputs| inputs.sampling_at_most(parties)).collect();
    progress.begin(FormationShape::ALL.len() as u64 * PhotoReport::work(&dungeons));
    let judge = |&shape| PhotoReport::as_part_of(&with_shape(&dungeons, shape), 0, progress);
    FormationShape::ALL.iter().map(judge).collect()
}

fn show_settings(ui: &mut Ui, widgets: WidgetContext, formation: &mut FormationSettings) {
    let shape_keys = formation.shape.own_keys();
    let has_mvp_first = formation.order == FormationOrder::MvpFirst;
    let mut form = widgets.form(ui, formation);
    form.rows(&["shape", "space"]).rows(shape_keys).rows(&["order"]);
    form.rows_if(has_mvp_first, &["mvp_step"]).rows(&["turn_in", "twin_offset"]);
}

/// Those for the size of the party on show.
fn show_places(ui: &mut Ui, context: &mut PanelContext) {
    let party_size = context.preview.stage().slots.len() as i64;
    let (widgets, places) = (context.widgets, &mut context.scene.formation.places);
    note(
        ui,
        text!(
            "Drag a member in the free camera. Each party size has its own places, and a size with none stands in the game's row."
        ),
    );
    let is_of_party = |place: &CustomPlace| place.party_size == party_size;
    if !places.iter().any(is_of_party) {
        return;
    }
    let heading = tr!(ui, "For a party of {party_size}", party_size);
    if removable_heading(ui, &heading, Some(tr!(ui, "Put this party size back in the row"))) {
        places.retain(|place| !is_of_party(place));
    }
    for place in places.iter_mut().filter(|place| is_of_party(place)) {
        ui.weak(tr!(ui, "Slot {slot}", slot = place.slot));
        let baseline = CustomPlace { turn: 0.0, ..place.clone() };
        ui.push_id(place.slot, |ui| {
            _ = widgets.form_against(ui, place, &baseline).rows(&["at", "turn"])
        });
    }
}
