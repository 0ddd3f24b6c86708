//! The Formation tab: each shape with your own party in it, and how many parties it leaves flawed.

use egui::{Context, Ui};

use crate::analysis::framing::{PhotoReport, SweepInputs};
use crate::base::language::{Translator, text, tr};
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
use crate::ui::widgets::{WidgetContext, note};
use crate::ui::workspace::TabId;
use crate::world::place_by_hand;

/// Each shape is judged on at most this many parties over all dungeons, so that the counts come soon.
const PARTIES_FOR_A_SHAPE: usize = 40_000;

#[derive(Default)]
pub struct FormationTab {
    /// A report for each of [`FormationShape::ALL`].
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
        let dungeons =
            swept.map(|it| with_shape(&ready_for_hand(it, context.preview), FormationShape::Row));
        context.outbox.report(self.reports.keep_up(ui.ctx(), dungeons.as_ref(), judge_each_shape));

        self.show_shapes(ui, context);
        note(ui, text!("In the free camera, pull the arrows to make it wider, deeper or higher."));
        ui.add_space(4.0);
        super::size_plans::show(ui, context);
        self.reports.show_progress(ui, tr!(ui, "Sweeping"));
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
            let inputs = ready_for_hand(&[SweepInputs::new(&preview.scene)], preview);
            let stage = |&shape| with_shape(&inputs, shape)[0].stage_party_of(&preview.scene);
            FormationShape::ALL.iter().map(stage).map(Thumbnail::plain).collect()
        });
        let card = |(index, (&shape, picture)): (usize, (&FormationShape, _))| {
            let report = self.reports.current().map(|reports| &reports[index]);
            ThumbnailCard::judged(
                ui,
                picture,
                ui.translate(shape),
                report,
                context.scene.formation.shape == shape,
            )
        };
        let cards = FormationShape::ALL.iter().zip(&*thumbnails).enumerate().map(card).collect();
        if let Some(index) = thumbnail::show_grid(ui, context, cards) {
            let (formation, shape) = (&mut context.scene.formation, FormationShape::ALL[index]);
            if shape == FormationShape::Custom {
                start_by_hand(formation, context.preview);
            }
            formation.shape = shape;
        }
    }
}

/// Until anything has been placed by hand, that shape starts from the one on show.
fn start_by_hand(formation: &mut FormationSettings, preview: &Preview) {
    if formation.places.is_empty() && formation.shape != FormationShape::Custom {
        place_by_hand(formation, &preview.stage().positions);
    }
}

fn ready_for_hand(dungeons: &[SweepInputs], preview: &Preview) -> Vec<SweepInputs> {
    let mut dungeons = dungeons.to_vec();
    dungeons.iter_mut().for_each(|inputs| start_by_hand(&mut inputs.formation, preview));
    dungeons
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
    let has_mvp_first =
        formation.order == FormationOrder::MvpFirst && formation.shape != FormationShape::Custom;
    let mut form = widgets.form(ui, formation);
    form.rows(&["space"]).rows(shape_keys).rows(&["order"]);
    form.rows_if(has_mvp_first, &["mvp_step", "mvp_rise"]).rows(&["turn_in", "twin_offset"]);
}

/// Those for the size of the party on show.
fn show_places(ui: &mut Ui, context: &mut PanelContext) {
    let party_size = context.preview.stage().slots.len() as i64;
    let (widgets, places) = (context.widgets, &mut context.scene.formation.places);
    note(ui, text!("Drag a member in the free camera. Each party size may have its own places."));
    let is_of_party = |place: &CustomPlace| place.party_size == party_size;
    if !places.iter().any(is_of_party) {
        return;
    }
    let heading = tr!(ui, "For a party of {party_size}", party_size);
    if removable_heading(ui, &heading, Some(tr!(ui, "Forget this party size's places"))) {
        places.retain(|place| !is_of_party(place));
    }
    for place in places.iter_mut().filter(|place| is_of_party(place)) {
        ui.weak(tr!(ui, "Slot {slot}", slot = place.slot));
        let baseline = CustomPlace { up: 0.0, turn: 0.0, ..place.clone() };
        ui.push_id(place.slot, |ui| {
            _ = widgets.form_against(ui, place, &baseline).rows(&["at", "up", "turn"])
        });
    }
}
