//! A pinned state of the scene, A, to flip to or to see beside the current one, B.

use egui::{Align2, Painter, Rect, Ui, Vec2};

use crate::base::language::tr;
use crate::base::shared::Shared;
use crate::frame::{Layers, Swatches};
use crate::popup::{Looks, Playback};
use crate::project::Preview;
use crate::ui::background::Derived;
use crate::ui::context::PanelContext;
use crate::ui::pictures::PictureContent;
use crate::ui::tool::ComparedSide;
use crate::ui::widgets::theme;
use crate::ui::workspace::Subject;
use crate::world::{Stage, View};

const GAP: f32 = 4.0;

pub struct PinnedState {
    pub preview: Shared<Preview>,
    pub swatches: Swatches,
    /// Its look on the current hits.
    pub popups: Option<Playback>,
    /// The current looks that `popups` was made beside.
    beside: Option<Shared<Looks>>,
    pub showing: ComparedSide,
}

/// With nothing pinned, it paints only the current state.
#[derive(Default)]
pub struct Compare {
    pub pinned: Option<PinnedState>,
    /// From each of B's pictures to A's, while both show.
    way_to_a: Option<Vec2>,
}

impl Compare {
    pub fn pin(&mut self, preview: &Shared<Preview>, derived: &Derived) {
        self.pinned = Some(PinnedState {
            preview: preview.clone(),
            swatches: derived.swatches_of(preview),
            popups: None,
            beside: None,
            showing: ComparedSide::B,
        });
    }

    /// Keeps the pinned popups up with the current ones. In the Popups workspace A is only a look,
    /// which plays the current hits on the current screen.
    pub fn follow(&mut self, current: &Playback) {
        let Some(PinnedState { preview, popups, beside, .. }) = &mut self.pinned else { return };
        let has_new_hits = beside.replace(current.combat.looks.clone()) != *beside;
        let earlier = popups.take_if(|it| has_new_hits || it.sight() != current.sight());
        let styling = preview.styling(earlier.as_ref().map(|it| &it.combat));
        popups.get_or_insert_with(|| current.restyled(styling)).go_to(current.now());
    }

    pub fn flip(&mut self) {
        if let Some(PinnedState { showing, .. }) = &mut self.pinned {
            *showing = if *showing == ComparedSide::A { ComparedSide::B } else { ComparedSide::A };
        }
    }

    pub fn show_buttons(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let hint = tr!(ui, "Keep this state, to compare later changes with");
        if ui.button(tr!(ui, "Pin as A")).on_hover_text(hint).clicked() {
            self.pin(context.preview, context.derived);
        }
        let Some(PinnedState { preview, showing, .. }) = &mut self.pinned else { return };
        ui.selectable_value(showing, ComparedSide::A, "A")
            .on_hover_text(tr!(ui, "The pinned state. B flips."));
        ui.selectable_value(showing, ComparedSide::B, "B")
            .on_hover_text(tr!(ui, "The current state. B flips."));
        ui.selectable_value(showing, ComparedSide::Both, tr!(ui, "Side by side"));
        let hint = tr!(ui, "Go back to A's popups. One undo brings B's back.");
        if context.subject == Subject::Popups
            && ui.button(tr!(ui, "Restore A")).on_hover_text(hint).clicked()
        {
            context.scene.popup = preview.scene.popup.clone();
        }
        if ui.button(tr!(ui, "Unpin")).clicked() {
            self.pinned = None;
        }
    }

    /// Returns the room that is left for the current state.
    pub fn share_room(&mut self, room: Rect, subject: Subject) -> Rect {
        const USUAL_ASPECT: f32 = 16.0 / 9.0;
        self.way_to_a = None;
        let shows_both = self.pinned.as_ref().is_some_and(|it| it.showing == ComparedSide::Both);
        if !shows_both || !subject.can_be_compared() {
            return room;
        }
        // They go one above the other where that leaves each larger.
        let along = if room.aspect_ratio() > USUAL_ASPECT { Vec2::X } else { Vec2::Y };
        let step = ((room.size() + Vec2::splat(GAP)) * along / 2.0).ceil();
        self.way_to_a = Some(-step);
        Rect::from_min_max(room.min + step, room.max)
    }

    /// Paints a view of the stage, and of the pinned one if that shows. Returns a painter for the
    /// part that shows the current one.
    pub fn paint_stage(
        &self,
        ui: &Ui,
        context: &mut PanelContext,
        rect: Rect,
        view_of: impl Fn(&Stage) -> View,
        layers: Layers,
    ) -> Painter {
        self.paint(ui, rect, |painter, rect, pinned| {
            let stage = pinned.map_or(context.preview, |it| &it.preview).stage();
            let content = PictureContent::Staged(stage.clone().into(), view_of(stage));
            // The slots that are singled out are the current party's.
            let layers =
                if pinned.is_some() { Layers { selected: 0, flawed: 0, ..layers } } else { layers };
            context.pictures.paint(painter, rect, content, layers);
        })
    }

    /// Has `paint` fill A's place and then B's, for which it is given no pinned state. Returns a painter for
    /// what is drawn over B, which draws nothing while only A shows.
    pub fn paint(
        &self,
        ui: &Ui,
        rect: Rect,
        mut paint: impl FnMut(&Painter, Rect, Option<&PinnedState>),
    ) -> Painter {
        let [of_a, of_b] = self.places(rect);
        if let Some(place) = of_a {
            paint(&ui.painter_at(place), place, self.pinned.as_ref());
        }
        let painter = ui.painter_at(of_b.unwrap_or(Rect::from_pos(rect.min)));
        of_b.inspect(|&place| paint(&painter, place, None));
        painter
    }

    /// Says which is which, unless only the current state shows.
    pub fn annotate(&self, ui: &Ui, screen: Rect) {
        let places = self.places(screen);
        for (place, name) in
            places.into_iter().zip(ComparedSide::names(ui.ctx())).filter(|_| places[0].is_some())
        {
            place.inspect(|place| {
                theme::caption_in(
                    ui.painter(),
                    place.shrink(GAP),
                    Align2::LEFT_BOTTOM,
                    &name,
                    theme::ACCENT,
                )
            });
        }
    }

    pub fn shows_both(&self) -> bool {
        self.way_to_a.is_some()
    }

    /// Where A and B go, of those that show.
    fn places(&self, rect: Rect) -> [Option<Rect>; 2] {
        match (self.pinned.as_ref().map(|it| it.showing), self.way_to_a) {
            (Some(ComparedSide::A), _) => [Some(rect), None],
            (Some(_), Some(way)) => [Some(rect.translate(way)), Some(rect)],
            _ => [None, Some(rect)],
        }
    }
}
