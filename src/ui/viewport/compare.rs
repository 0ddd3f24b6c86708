//! A pinned state of the scene, A, to flip or wipe against the current one, B.

use egui::{Align2, Color32, CursorIcon, Painter, Rect, Sense, Ui, pos2, vec2};

use super::Viewport;
use crate::base::color::Vision;
use crate::base::language::tr;
use crate::base::shared::Shared;
use crate::frame::{Layers, Swatches};
use crate::popup::{Looks, Playback, Sight};
use crate::project::Preview;
use crate::ui::context::PanelContext;
use crate::ui::pictures::PictureContent;
use crate::ui::widgets::form::named;
use crate::ui::widgets::theme;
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

pub struct Compare {
    pub pinned: Shared<Preview>,
    pub playback: Playback,
    pub swatches: Swatches,
    /// While two looks are compared, the current looks and screen that `playback` was made beside.
    beside: Option<(Shared<Looks>, Option<Shared<Sight>>)>,
    showing: ComparedSide,
    /// How far across a picture A reaches in a wipe.
    wipe_share: f32,
}

impl Compare {
    pub fn new(pinned: Shared<Preview>) -> Self {
        Self {
            playback: pinned.playback(),
            swatches: Swatches::new(&pinned),
            pinned,
            beside: None,
            showing: ComparedSide::B,
            wipe_share: 0.5,
        }
    }

    /// In the Popups workspace A is only a look, which plays the current hits on the current screen.
    pub fn follow(&mut self, subject: Subject, current: &Playback) {
        let beside = (subject == Subject::Popups)
            .then(|| (current.combat.looks.clone(), current.sight().cloned()));
        if self.beside != beside {
            self.playback = match beside {
                Some(_) => current.restyled(self.pinned.styling(Some(&self.playback.combat))),
                None => self.pinned.playback(),
            };
            self.beside = beside;
        }
        self.playback.go_to(current.now());
    }

    /// The pinned state if any of it shows, and its share of a picture's width.
    pub fn shown_part(&self) -> Option<(Shared<Preview>, f32)> {
        (self.showing != ComparedSide::B).then(|| (self.pinned.clone(), self.share_of_a()))
    }

    pub fn flip(&mut self) {
        self.showing =
            if self.showing == ComparedSide::A { ComparedSide::B } else { ComparedSide::A };
    }

    pub fn show_switches(&mut self, ui: &mut Ui) {
        ui.selectable_value(&mut self.showing, ComparedSide::A, "A")
            .on_hover_text(tr!(ui, "The pinned state. B flips."));
        ui.selectable_value(&mut self.showing, ComparedSide::B, "B")
            .on_hover_text(tr!(ui, "The current state. B flips."));
        let wipe = ui.selectable_value(&mut self.showing, ComparedSide::Wipe, tr!(ui, "Wipe"));
        named(wipe, tr!(ui, "Wipe between A and B"));
    }

    fn share_of_a(&self) -> f32 {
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

impl Viewport {
    /// Paints a view of the stage, and of the pinned one if that shows. Returns a painter for the
    /// part that shows the current one.
    pub(super) fn paint_stage(
        &self,
        ui: &Ui,
        context: &mut PanelContext,
        rect: Rect,
        view_of: impl Fn(&Stage) -> View,
        layers: Layers,
    ) -> Painter {
        let layers = self.with_vision(context.subject, layers);
        let current = view_of(context.preview.stage());
        self.paint_compared(ui, rect, |painter, pinned| match pinned {
            Some(compare) => {
                let view = if context.subject == Subject::Popups {
                    current
                } else {
                    view_of(compare.pinned.stage())
                };
                // The slots that are singled out are the current party's.
                let unmarked = Layers { selected: 0, flawed: 0, ..layers };
                context.pictures.paint(painter, rect, PictureContent::Pinned(view), unmarked);
            }
            None => context.pictures.paint(painter, rect, PictureContent::Current(current), layers),
        })
    }

    /// Colour vision is simulated only for popups.
    pub(super) fn with_vision(&self, subject: Subject, layers: Layers) -> Layers {
        Layers {
            vision: if subject == Subject::Popups { self.layers.vision } else { Vision::Normal },
            ..layers
        }
    }

    /// Has `paint` fill A's part and then B's, for which it is given no pinned state. Returns B's painter.
    pub(super) fn paint_compared(
        &self,
        ui: &Ui,
        rect: Rect,
        mut paint: impl FnMut(&Painter, Option<&Compare>),
    ) -> Painter {
        let mut painter = ui.painter_at(rect);
        if let Some(compare) = &self.compare {
            let (a, b) = rect.split_left_right_at_x(compare.divider_x(rect));
            paint(&ui.painter_at(a), Some(compare));
            painter = ui.painter_at(b);
        }
        paint(&painter, None);
        painter
    }

    /// Says which side is which, and lets the divider be dragged.
    pub(super) fn annotate_comparison(&mut self, ui: &mut Ui, screen: Rect) {
        let Some(compare) = &mut self.compare else { return };
        let x = compare.divider_x(screen);
        // The letters go under the captions in the top corner.
        let y = screen.top() + (screen.height() / 5.0).min(40.0);
        let painter = ui.painter();
        if compare.showing != ComparedSide::B {
            theme::caption(
                painter,
                pos2(x - LETTER_GAP, y),
                Align2::RIGHT_CENTER,
                "A",
                theme::ACCENT,
            );
        }
        if compare.showing != ComparedSide::Wipe {
            return;
        }
        theme::caption(painter, pos2(x + LETTER_GAP, y), Align2::LEFT_CENTER, "B", theme::ACCENT);
        painter.vline(x, screen.y_range(), (1.5, Color32::WHITE));
        let size = vec2(DIVIDER_GRIP_WIDTH, screen.height());
        let grip = Rect::from_center_size(pos2(x, screen.center().y), size);
        let grip = named(ui.allocate_rect(grip, Sense::drag()), tr!(ui, "Divider"));
        if let Some(pointer) =
            grip.on_hover_cursor(CursorIcon::ResizeHorizontal).interact_pointer_pos()
        {
            let share = (pointer.x - screen.left()) / screen.width();
            compare.wipe_share = share.clamp(MIN_WIPE_SHARE, 1.0 - MIN_WIPE_SHARE);
        }
    }
}
