//! What the views share, and so what stays as it is when one gives way to another.

use egui::Rect;

use super::compare::Compare;
use super::free_camera::FreeCamera;
use super::marker_overlay::MarkerOverlay;
use super::screen_choice::ScreenChoice;
use super::shown_layers::ShownLayers;
use super::vantage::{Vantage, ViewMode};
use crate::project::Preview;
use crate::scene::Screen;
use crate::ui::context::ViewportSummary;
use crate::ui::tool::Tool;
use crate::ui::workspace::Subject;
use crate::world::Stage;

pub struct ViewState {
    /// The photo, the hits and the run happen in different places, so each keeps its own mode and camera.
    pub on_party: Vantage,
    pub on_hits: Vantage,
    pub on_run: Vantage,
    pub screens: ScreenChoice,
    pub layers: ShownLayers,
    pub compare: Compare,
    pub tool: Tool,
    pub markers: MarkerOverlay,
    /// What the toolbar and the banners leave for pictures in this pass.
    pub room: Rect,
}

impl ViewState {
    pub fn new(stage: &Stage) -> Self {
        let vantage = |mode| Vantage { mode, camera: FreeCamera::overview(stage) };
        Self {
            on_party: vantage(ViewMode::FreeCamera),
            on_hits: vantage(ViewMode::PlayersScreen),
            on_run: vantage(ViewMode::PlayersScreen),
            screens: ScreenChoice::default(),
            layers: ShownLayers::default(),
            compare: Compare::default(),
            tool: Tool::default(),
            markers: MarkerOverlay::default(),
            room: Rect::ZERO,
        }
    }

    pub fn summary(&self, preview: &Preview) -> ViewportSummary {
        let pinned = self.compare.pinned.as_ref();
        ViewportSummary {
            screen: self.screens.shown(preview),
            free_camera: self.on_party.camera.pose,
            photo: self.layers.of_photo(),
            tool: self.tool,
            pinned: pinned.map(|it| it.preview.clone()),
            compared_side: pinned.map(|it| it.showing).unwrap_or_default(),
        }
    }

    pub fn vantage(&mut self, subject: Subject) -> &mut Vantage {
        match subject {
            Subject::LineUp | Subject::Role => &mut self.on_party,
            Subject::Popups => &mut self.on_hits,
            Subject::Fight | Subject::Settlement => &mut self.on_run,
        }
    }

    /// Switches between the free camera and what the player sees.
    pub fn toggle_full_size(&mut self, subject: Subject) {
        let mode = match subject {
            Subject::LineUp => ViewMode::Photo,
            Subject::Role => ViewMode::CloseUp,
            Subject::Popups | Subject::Fight | Subject::Settlement => ViewMode::PlayersScreen,
        };
        self.vantage(subject).toggle(mode);
    }

    /// It also switches to a view that the tool works in.
    pub fn toggle_tool(&mut self, subject: Subject, tool: Tool) {
        self.tool = if self.tool == tool { Tool::Select } else { tool };
        let mode = &mut self.vantage(subject).mode;
        *mode = match (tool, subject, *mode) {
            (Tool::PickLevelParts(_), ..) => ViewMode::FreeCamera,
            (_, Subject::Popups, _) => ViewMode::PlayersScreen,
            (Tool::DrawUiRect, _, ViewMode::FreeCamera) => ViewMode::Photo,
            (.., mode) => mode,
        };
    }

    pub fn switch_to_photo_on(&mut self, screen: Screen) {
        self.on_party.mode = ViewMode::Photo;
        self.screens.choose(screen);
    }
}
