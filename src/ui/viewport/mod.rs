//! The middle of the window. Each view has a file, and all share a [`ViewState`].
//!
//! A pass calls [`Viewport::take_input`] and then [`Viewport::paint`]. The project takes the edits
//! in between, so a dragged party is drawn where the pointer is.

mod compare;
mod enemy_handles;
mod flaw_marks;
mod free_camera;
mod free_view;
pub mod guides;
mod handles;
mod lens;
mod level_parts;
mod marker_overlay;
mod photo_view;
mod player_view;
mod role_view;
mod run_view;
mod screen_choice;
mod screenshot;
mod shape_handles;
mod shown_layers;
mod sizes_view;
mod spot_overlay;
mod state;
mod swatches_view;
mod toolbar;
mod vantage;
mod variant_menu;
mod wall_layout;

use egui::{Key, Ui};
use free_view::FreeView;
use player_view::PlayerView;
use sizes_view::SizesView;
use state::ViewState;
use swatches_view::SwatchesView;
pub use vantage::ViewMode;

use super::command::ViewportCommand;
use super::context::PanelContext;
use super::tool::Tool;
use super::workspace::Subject;
use crate::base::language::Text;
use crate::world::Stage;

/// In less room than this, no picture is drawn.
const MIN_SIDE: f32 = 48.0;

pub struct Viewport {
    pub state: ViewState,
    pub free: FreeView,
    player: PlayerView,
    swatches: SwatchesView,
    sizes: SizesView,
    trial_party_description: Text,
}

impl Viewport {
    pub fn new(stage: &Stage) -> Self {
        Self {
            state: ViewState::new(stage),
            free: FreeView::new(stage),
            player: PlayerView::default(),
            swatches: SwatchesView::default(),
            sizes: SizesView::default(),
            trial_party_description: Text::default(),
        }
    }

    /// Shows the toolbar, and lets the party be dragged.
    pub fn take_input(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let (state, subject) = (&mut self.state, context.subject);
        self.free.follow_party(context, &mut state.vantage(subject).camera);
        if matches!(state.tool, Tool::PickLevelParts(_))
            && (subject != Subject::LineUp || ui.input(|input| input.key_pressed(Key::Escape)))
        {
            state.tool = Tool::Select;
        }
        if let Some(screen) = state.screens.follow_screenshot(ui.ctx(), context.preview) {
            state.switch_to_photo_on(screen);
        }
        let mode = &mut state.vantage(subject).mode;
        let offered = ViewMode::offered_for(subject);
        if !offered.contains(mode) {
            *mode = offered[0];
        }
        toolbar::show(ui, context, state);
        toolbar::show_trial_party_banner(ui, context, &self.trial_party_description);
        variant_menu::show_banner(ui, context);
        state.room = state.compare.share_room(ui.available_rect_before_wrap(), subject);
        let is_flown = state.vantage(subject).mode == ViewMode::FreeCamera;
        if is_flown && state.room.size().min_elem() >= MIN_SIDE {
            self.free.take_input(ui, context, state);
        }
    }

    pub fn paint(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let state = &mut self.state;
        if state.room.size().min_elem() < MIN_SIDE {
            return;
        }
        match (context.subject, state.vantage(context.subject).mode) {
            (Subject::Fight | Subject::Settlement, _) => run_view::show(ui, context, state),
            (Subject::Role, _) => role_view::show(ui, context, state),
            (_, ViewMode::PlayersScreen) => self.player.show(ui, context, state),
            (Subject::Popups, ViewMode::FreeCamera) => player_view::show_free(ui, context, state),
            (_, ViewMode::Photo) => photo_view::show_photo(ui, context, state),
            (_, ViewMode::Wall) => photo_view::show_wall(ui, context, state),
            (_, ViewMode::Sizes) => self.sizes.show(ui, context, state),
            (_, ViewMode::Swatches) => self.swatches.show(ui, context, state),
            _ => self.free.show(ui, context, state),
        }
    }

    pub fn run(&mut self, subject: Subject, command: ViewportCommand) {
        let state = &mut self.state;
        let on_party = &mut state.on_party;
        match command {
            ViewportCommand::ShowTrialParty { description, worst_screen } => {
                self.trial_party_description = description;
                match worst_screen {
                    Some(screen) if on_party.mode == ViewMode::Photo => {
                        state.screens.choose(screen)
                    }
                    Some(_) => on_party.mode = ViewMode::Wall,
                    None => {}
                }
            }
            ViewportCommand::ShowPhoto if on_party.mode == ViewMode::FreeCamera => {
                on_party.mode = ViewMode::Photo
            }
            ViewportCommand::ShowPhoto => {}
            ViewportCommand::ToggleTool(tool) => state.toggle_tool(subject, tool),
            ViewportCommand::OutlineLostPopups(screen) => {
                self.player.outlines_lost = true;
                state.on_hits.mode = ViewMode::PlayersScreen;
                state.screens.choose(screen);
            }
            ViewportCommand::ShowPoseAfter(secs) => state.layers.stop_pose_at(secs),
            ViewportCommand::ShowSpots(map) => self.free.spot_map = map,
            ViewportCommand::LookDownOn(bounds) => {
                on_party.enter_free_camera().look_down_on(bounds)
            }
            ViewportCommand::LookThroughRole(pose) => {
                on_party.mode = ViewMode::RoleCamera;
                on_party.camera.take_pose(pose);
            }
            ViewportCommand::LookThroughCloseUp => on_party.mode = ViewMode::CloseUp,
            ViewportCommand::FlyFrom(pose) => on_party.enter_free_camera().take_pose(pose),
        }
    }
}
