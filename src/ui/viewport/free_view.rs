//! The party from the free camera, with the photo as an inset.

use egui::{Align2, Sense, Ui};
use glam::DVec3;

use super::free_camera::FreeCamera;
use super::handles::Handles;
use super::shape_handles::ShapeHandles;
use super::state::ViewState;
use super::vantage::ViewMode;
use super::{level_parts, photo_view, spot_overlay};
use crate::analysis::framing::SpotMap;
use crate::base::language::tr;
use crate::base::shared::Shared;
use crate::formats::gltf::ModelFile;
use crate::frame::Layers;
use crate::ui::context::PanelContext;
use crate::ui::pictures::{frame_inset, inset_in};
use crate::ui::tool::Tool;
use crate::ui::widgets::{named, theme};
use crate::ui::workspace::{Subject, TabId};
use crate::world::Stage;

/// A move of the party this far would leave the free camera looking at nothing.
const LOST_FROM_VIEW_CM: f64 = 3000.0;

#[derive(Default)]
pub struct FreeView {
    pub handles: Handles,
    shape_handles: ShapeHandles,
    /// The spot finder's, while its tab is open.
    pub spot_map: Option<Shared<SpotMap>>,
    /// Where the party was in the last pass.
    party_centre: DVec3,
    shown_dungeon: usize,
    level_file: Option<Shared<ModelFile>>,
}

impl FreeView {
    pub fn new(stage: &Stage) -> Self {
        let level_file = stage.site.ground.level_file();
        Self { party_centre: stage.bounds.centre(), level_file, ..Self::default() }
    }

    /// The camera goes after a party that has jumped out of sight, or into a new level.
    pub fn follow_party(&mut self, context: &PanelContext, camera: &mut FreeCamera) {
        let stage = context.preview.stage();
        let was_at = std::mem::replace(&mut self.party_centre, stage.bounds.centre());
        let was_in =
            std::mem::replace(&mut self.shown_dungeon, context.preview.scene.dungeon_index);
        let is_being_placed = self.handles.is_held() || self.spot_map.is_some();
        let has_jumped = self.party_centre.distance(was_at) > LOST_FROM_VIEW_CM && !is_being_placed;
        let old_level = std::mem::replace(&mut self.level_file, stage.site.ground.level_file());
        let has_new_level = self.level_file.is_some() && self.level_file != old_level;
        if has_jumped || has_new_level || was_in != self.shown_dungeon {
            *camera = FreeCamera::overview(stage);
        }
    }

    /// Flies the free camera of any subject. In the line-up, the party's handles come first.
    pub fn take_input(&mut self, ui: &mut Ui, context: &mut PanelContext, state: &mut ViewState) {
        let room = state.room;
        let response = named(ui.allocate_rect(room, Sense::click_and_drag()), tr!(ui, "Viewport"));
        let mut may_orbit = true;
        if context.subject == Subject::LineUp {
            let lens = state.on_party.camera.lens(room);
            self.handles.interact(context, &response, &lens);
            match (&self.spot_map, state.tool) {
                (Some(map), _) => spot_overlay::take_click(context, map, &response, &lens),
                (None, Tool::PickLevelParts(_)) => {
                    level_parts::take_click(context, &response, &lens)
                }
                (None, _) => lens.select_on_click(context, &response),
            }
            may_orbit = !self.handles.is_held();
            if context.open_tab == TabId::Formation {
                self.shape_handles.interact(ui, context, &lens);
            }
        }
        state.vantage(context.subject).camera.navigate(&response, may_orbit);
    }

    pub fn show(&self, ui: &mut Ui, context: &mut PanelContext, state: &mut ViewState) {
        let room = state.room;
        let lens = state.on_party.camera.lens(room);
        let slots: Vec<_> = context.selection.slots(context.project).collect();
        let mut layers = state.layers.with_aids;
        layers.selected = slots.iter().fold(0, |bits, slot| bits | 1 << slot);
        layers.names &= self.spot_map.is_none();
        let painter = state.compare.paint_stage(ui, context, room, |_| lens.view, layers);
        if let Some(map) = &self.spot_map {
            spot_overlay::paint(ui, &painter, map, &lens, context.preview.stage());
        }
        self.handles.paint(&painter, &lens, context.preview.stage(), slots.first().copied());

        if context.open_tab == TabId::Formation {
            ShapeHandles::paint(ui, context, &lens);
        }
        let hint = match state.tool {
            Tool::PickLevelParts(_) => {
                tr!(ui, "Click parts of the level. Press Esc when you have finished.")
            }
            _ => {
                tr!(ui, "Drag: orbit  ·  Right-drag + WASD: fly  ·  Middle-drag: pan  ·  F: frame")
            }
        };
        let painter = ui.painter_at(room);
        theme::caption_in(&painter, room.shrink(8.0), Align2::LEFT_TOP, hint, theme::FAINT);
        state.compare.annotate(ui, room);
        show_photo_inset(ui, context, state);
    }
}

fn show_photo_inset(ui: &mut Ui, context: &mut PanelContext, state: &mut ViewState) {
    let screen = state.screens.shown(context.preview);
    let rect = inset_in(state.room, screen.pixels(), Align2::LEFT_BOTTOM);
    let layers = Layers { names: false, ..state.layers.of_photo() };
    photo_view::paint_screen(ui, context, state, rect, screen, layers);
    let hint = tr!(ui, "The photo at {screen}. Click, or press P, for full size.", screen);
    if named(frame_inset(ui, rect), tr!(ui, "Photo inset")).on_hover_text(hint).clicked() {
        state.on_party.mode = ViewMode::Photo;
    }
}
