//! The middle of the window: the free camera, the photo, the wall of screens or the swatches.

mod board;
mod compare;
mod guides;
mod handles;
mod navigation;
mod pictures;
mod play;
mod role;
mod screens;
mod staging;

use compare::Compare;
use egui::{Align2, Painter, Rect, Sense, Ui, vec2};
use handles::Lens;
pub use navigation::FreeCamera;
use pictures::Content;

use super::{App, Command, Workspace};
use crate::base::color::Vision;
use crate::base::language::{Translator, tr};
use crate::frame::{Frame, Layers};
use crate::scene::Screen;
use crate::ui::widgets::form::{named, settings_menu};
use crate::ui::widgets::theme;
use crate::world::{Stage, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Free,
    Photo,
    Wall,
    Board,
    /// Through the chosen role's camera.
    Role,
    /// Through that role's close-up.
    CloseUp,
    /// The local player's screen, during the run.
    Player,
}

pub struct Viewport {
    pub mode: Mode,
    pub camera: FreeCamera,
    pub compare: Option<Compare>,
    /// Whether the next drag on a screen draws a rectangle of the game's interface.
    pub drawing_ui_rect: bool,
    /// The screen that the photo is shown on, while the scene still has it.
    screen: Option<Screen>,
    shows_the_run: bool,
    /// The mode and camera of whichever is not on show.
    set_aside: (Mode, FreeCamera),
    layers: Layers,
    guides: guides::Guides,
    handles: handles::Handles,
    screenshot: Option<screens::Screenshot>,
    pictures: pictures::Pictures,
}

impl Viewport {
    pub fn new(stage: &Stage) -> Self {
        Self {
            mode: Mode::Free,
            camera: FreeCamera::overview(stage),
            compare: None,
            drawing_ui_rect: false,
            screen: None,
            shows_the_run: false,
            set_aside: (Mode::Player, FreeCamera::overview(stage)),
            layers: Layers::OVERVIEW,
            guides: Default::default(),
            handles: Default::default(),
            screenshot: None,
            pictures: Default::default(),
        }
    }

    pub fn show_photo_on(&mut self, screen: Screen) {
        (self.mode, self.screen) = (Mode::Photo, Some(screen));
    }

    pub fn is_handling_party(&self) -> bool {
        self.handles.is_held()
    }
}

impl App {
    /// The frames for the pictures of the last pass, in the order of their texture ids.
    pub fn frames(&self) -> Vec<Frame<'_>> {
        let Viewport { pictures, compare, .. } = &self.viewport;
        pictures.frames(
            (&self.preview, &self.playback),
            compare.as_ref().map(|compare| (&*compare.pinned, &compare.playback)),
            self.sequence.player.show.as_ref(),
        )
    }

    pub(super) fn pin(&mut self) {
        self.viewport.compare = Some(Compare::new(self.preview.clone()));
    }

    pub(super) fn viewport(&mut self, ui: &mut Ui) {
        self.viewport.pictures.clear();
        egui::Panel::top("viewport tools")
            .show(ui, |ui| ui.horizontal_wrapped(|ui| self.viewport_tools(ui)));
        self.staged_party_banner(ui);
        self.update_screenshot(ui.ctx());
        let room = ui.available_rect_before_wrap();
        match self.viewport.mode {
            _ if room.size().min_elem() < 48.0 => {}
            _ if self.shows_the_run() => self.run_view(ui, room),
            _ if self.workspace == Workspace::Sequence => self.role_view(ui, room),
            Mode::Free | Mode::Role | Mode::CloseUp | Mode::Player => self.free_view(ui, room),
            Mode::Photo => self.photo(ui, room),
            Mode::Wall => self.wall(ui, room),
            Mode::Board => self.board(ui, room),
        }
    }

    /// The run and the photo happen in different places, so each keeps its own camera and mode.
    fn keep_a_view_for_each_subject(&mut self) {
        let (shows_the_run, viewport) = (self.shows_the_run(), &mut self.viewport);
        if std::mem::replace(&mut viewport.shows_the_run, shows_the_run) != shows_the_run {
            std::mem::swap(&mut viewport.mode, &mut viewport.set_aside.0);
            std::mem::swap(&mut viewport.camera, &mut viewport.set_aside.1);
        }
        if shows_the_run && viewport.mode != Mode::Free {
            viewport.mode = Mode::Player;
        }
    }

    fn viewport_tools(&mut self, ui: &mut Ui) {
        self.keep_a_view_for_each_subject();
        if self.shows_the_run() {
            return self.run_tools(ui);
        }
        let Viewport { mode, layers, guides, .. } = &mut self.viewport;
        ui.selectable_value(mode, Mode::Free, tr!(ui, "Free camera"));
        let in_sequence = self.workspace == Workspace::Sequence;
        if in_sequence != matches!(mode, Mode::Role | Mode::CloseUp) {
            *mode = Mode::Free;
        }
        if in_sequence {
            ui.selectable_value(mode, Mode::Role, tr!(ui, "Through the role's camera"));
            ui.selectable_value(mode, Mode::CloseUp, tr!(ui, "Through the close-up"));
            ui.separator();
            return self.screen_choices(ui);
        }
        ui.selectable_value(mode, Mode::Photo, tr!(ui, "Photo")).on_hover_text("P");
        ui.selectable_value(mode, Mode::Wall, tr!(ui, "Screen wall")).on_hover_text("L");
        if self.workspace == Workspace::Popups {
            ui.selectable_value(mode, Mode::Board, tr!(ui, "Swatches"));
            let list =
                egui::ComboBox::from_id_salt("vision").selected_text(ui.translate(layers.vision));
            let options = |ui: &mut Ui| {
                Vision::ALL.iter().for_each(|&vision| {
                    _ = ui.selectable_value(&mut layers.vision, vision, ui.translate(vision))
                })
            };
            named(list.show_ui(ui, options).response, tr!(ui, "Colour vision"));
        } else if *mode == Mode::Board {
            *mode = Mode::Free;
        }
        ui.separator();
        settings_menu(tr!(ui, "Show")).ui(ui, |ui| {
            ui.checkbox(&mut layers.names, tr!(ui, "Names"));
            ui.checkbox(&mut layers.fight, tr!(ui, "Enemies and popups"));
            ui.weak(tr!(ui, "In the free camera"));
            ui.checkbox(&mut layers.frustum, tr!(ui, "Photo camera's frustum"));
            ui.checkbox(&mut layers.other_fit, tr!(ui, "The other fit's frustum"));
            ui.checkbox(&mut layers.party_box, tr!(ui, "Party's box"));
            ui.checkbox(&mut layers.rays, tr!(ui, "Ground rays"));
            ui.weak(tr!(ui, "On the photo"));
            ui.checkbox(&mut guides.thirds, tr!(ui, "Thirds"));
            ui.checkbox(&mut guides.action_safe, tr!(ui, "Action-safe (93%)"));
            ui.checkbox(&mut guides.title_safe, tr!(ui, "Title-safe (90%)"));
            ui.checkbox(&mut guides.ui_rects, tr!(ui, "The game's UI"));
            ui.checkbox(&mut guides.verdicts, tr!(ui, "Verdicts"));
        });
        ui.separator();
        if ui
            .button(tr!(ui, "Pin as A"))
            .on_hover_text(tr!(ui, "Keep this state, to compare later changes with"))
            .clicked()
        {
            self.run(ui.ctx(), Command::Pin);
        }
        if let Some(compare) = &mut self.viewport.compare {
            compare.switches(ui);
            if ui.button(tr!(ui, "Unpin")).clicked() {
                self.viewport.compare = None;
            }
        }
    }

    fn free_view(&mut self, ui: &mut Ui, room: Rect) {
        let response = named(ui.allocate_rect(room, Sense::click_and_drag()), tr!(ui, "Viewport"));
        let lens = |camera: &FreeCamera| Lens {
            view: camera.view(room.aspect_ratio().into()),
            rect: room,
        };
        let framing = self.workspace == Workspace::LineUp;
        if framing {
            let (lens, before) = (lens(&self.viewport.camera), self.scene.clone());
            let selected = self.selected_slots().next();
            self.with_table_bodies(|app| {
                app.viewport.handles.interact(
                    &response,
                    &lens,
                    app.preview.stage(),
                    selected,
                    &mut app.scene,
                )
            });
            if *self.scene != before {
                self.accept_edits(ui.ctx());
            }
            if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked()) {
                self.select_slot(lens.pick(self.preview.stage(), pointer));
            }
        }
        self.viewport.camera.navigate(&response, !self.viewport.handles.is_held());

        let lens = lens(&self.viewport.camera);
        let Layers { names, fight, .. } = self.viewport.layers;
        let selected = self.selected_slots().fold(0, |bits, slot| bits | 1 << slot);
        let layers = if framing {
            Layers { selected, ..self.viewport.layers }
        } else {
            Layers { names, fight, ..Layers::PHOTO }
        };
        let painter = self.paint_view(ui, room, |_| lens.view, layers);
        if framing {
            self.viewport.handles.paint(
                &painter,
                &lens,
                self.preview.stage(),
                self.selected_slots().next(),
            );
        }
        let hint =
            tr!(ui, "Drag: orbit  ·  Right-drag + WASD: fly  ·  Middle-drag: pan  ·  F: frame");
        theme::caption(
            &ui.painter_at(room),
            room.left_top() + vec2(8.0, 8.0),
            Align2::LEFT_TOP,
            hint,
            theme::FAINT,
        );
        self.annotate_comparison(ui, room);
        self.inset(ui, room);
    }

    /// Paints a view of the scene, and of the pinned one if that shows. Returns a painter for the
    /// part that shows the current scene.
    fn paint_view(
        &mut self,
        ui: &Ui,
        rect: Rect,
        view: impl Fn(&Stage) -> View,
        layers: Layers,
    ) -> Painter {
        let current = Content::Current(view(self.preview.stage()));
        self.paint_compared(
            ui,
            rect,
            current,
            |compare| Content::Pinned(view(compare.pinned.stage())),
            layers,
        )
    }

    fn paint_compared(
        &mut self,
        ui: &Ui,
        rect: Rect,
        current: Content,
        pinned: impl Fn(&Compare) -> Content,
        layers: Layers,
    ) -> Painter {
        let vision = if self.workspace == Workspace::Popups {
            self.viewport.layers.vision
        } else {
            Vision::Normal
        };
        let Viewport { pictures, compare, .. } = &mut self.viewport;
        let mut rest = rect;
        if let Some(compare) = compare {
            let (a, b) = compare.split(rect);
            pictures.paint(
                &ui.painter_at(a),
                rect,
                pinned(compare),
                Layers { selected: 0, cropped: 0, vision, ..layers },
            );
            rest = b;
        }
        pictures.paint(&ui.painter_at(rest), rect, current, Layers { vision, ..layers });
        ui.painter_at(rest)
    }

    fn annotate_comparison(&mut self, ui: &mut Ui, rect: Rect) {
        if let Some(compare) = &mut self.viewport.compare {
            compare.annotate(ui, rect);
        }
    }
}
