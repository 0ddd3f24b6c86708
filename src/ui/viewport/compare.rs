//! A pinned state of the scene, A, to flip or wipe against the current one, B.

use egui::{Align2, Color32, CursorIcon, Painter, Rect, Sense, Ui, pos2, vec2};

use crate::base::language::tr;
use crate::base::shared::Shared;
use crate::frame::{Layers, Swatches};
use crate::popup::{Looks, Playback};
use crate::project::Preview;
use crate::ui::background::Derived;
use crate::ui::context::PanelContext;
use crate::ui::pictures::PictureContent;
use crate::ui::widgets::{named, theme};
use crate::ui::workspace::Subject;
use crate::world::{Stage, View};

const DIVIDER_GRIP_WIDTH: f32 = 12.0;
/// The divider stays this share of the width from either edge, where it can still be taken.
const MIN_WIPE_SHARE: f32 = 0.02;
const LETTER_GAP: f32 = 4.0;

#[derive(Clone, Copy, PartialEq)]
enum ComparedSide {
    A,
    B,
    Wipe,
}

pub struct PinnedState {
    pub preview: Shared<Preview>,
    pub swatches: Swatches,
    /// Its look on the current hits.
    pub popups: Option<Playback>,
    /// The current looks that `popups` was made beside.
    beside: Option<Shared<Looks>>,
    showing: ComparedSide,
    /// How far across a picture A reaches in a wipe.
    wipe_share: f32,
}

impl PinnedState {
    pub fn share_of_a(&self) -> f32 {
        match self.showing {
            ComparedSide::A => 1.0,
            ComparedSide::B => 0.0,
            ComparedSide::Wipe => self.wipe_share,
        }
    }

    /// A is to the left of this, and B to the right.
    fn divider_x(&self, screen: Rect) -> f32 {
        screen.left() + screen.width() * self.share_of_a()
    }
}

/// With nothing pinned, it paints only the current state.
#[derive(Default)]
pub struct Compare {
    pub pinned: Option<PinnedState>,
}

impl Compare {
    pub fn pin(&mut self, preview: &Shared<Preview>, derived: &Derived) {
        self.pinned = Some(PinnedState {
            preview: preview.clone(),
            swatches: derived.swatches_of(preview),
            popups: None,
            beside: None,
            showing: ComparedSide::B,
            wipe_share: 0.5,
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
        let wipe = ui.selectable_value(showing, ComparedSide::Wipe, tr!(ui, "Wipe"));
        named(wipe, tr!(ui, "Wipe between A and B"));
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
        self.paint(ui, rect, |painter, pinned| {
            let stage = pinned.map_or(context.preview, |it| &it.preview).stage();
            let content = PictureContent::Staged(stage.clone().into(), view_of(stage));
            // The slots that are singled out are the current party's.
            let layers =
                if pinned.is_some() { Layers { selected: 0, flawed: 0, ..layers } } else { layers };
            context.pictures.paint(painter, rect, content, layers);
        })
    }

    /// Has `paint` fill A's part and then B's, for which it is given no pinned state. Returns B's painter.
    pub fn paint(
        &self,
        ui: &Ui,
        rect: Rect,
        mut paint: impl FnMut(&Painter, Option<&PinnedState>),
    ) -> Painter {
        let mut painter = ui.painter_at(rect);
        if let Some(pinned) = &self.pinned {
            let (a, b) = rect.split_left_right_at_x(pinned.divider_x(rect));
            paint(&ui.painter_at(a), Some(pinned));
            painter = ui.painter_at(b);
        }
        paint(&painter, None);
        painter
    }

    /// Says which side is which, and lets the divider be dragged.
    pub fn annotate(&mut self, ui: &mut Ui, screen: Rect) {
        let Some(pinned) = &mut self.pinned else { return };
        let x = pinned.divider_x(screen);
        // The letters go under the captions in the top corner.
        let y = screen.top() + (screen.height() / 5.0).min(40.0);
        let painter = ui.painter();
        let paint_letter =
            |letter, x, anchor| theme::caption(painter, pos2(x, y), anchor, letter, theme::ACCENT);
        if pinned.showing != ComparedSide::B {
            paint_letter("A", x - LETTER_GAP, Align2::RIGHT_CENTER);
        }
        if pinned.showing != ComparedSide::Wipe {
            return;
        }
        paint_letter("B", x + LETTER_GAP, Align2::LEFT_CENTER);
        painter.vline(x, screen.y_range(), (1.5, Color32::WHITE));
        let size = vec2(DIVIDER_GRIP_WIDTH, screen.height());
        let grip = Rect::from_center_size(pos2(x, screen.center().y), size);
        let grip = named(ui.allocate_rect(grip, Sense::drag()), tr!(ui, "Divider"));
        if let Some(pointer) =
            grip.on_hover_cursor(CursorIcon::ResizeHorizontal).interact_pointer_pos()
        {
            let share = (pointer.x - screen.left()) / screen.width();
            pinned.wipe_share = share.clamp(MIN_WIPE_SHARE, 1.0 - MIN_WIPE_SHARE);
        }
    }
}
