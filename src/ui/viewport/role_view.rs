//! The views of the Close-ups and Roles tabs: one role's member on the MVP's marker.

use egui::{Align2, Color32, Ui};

use super::state::ViewState;
use super::vantage::ViewMode;
use super::wall_layout::GAP;
use crate::base::language::{Translator, tr};
use crate::frame::{Acting, Layers};
use crate::project::Preview;
use crate::scene::Member;
use crate::ui::common::close_up_keys::track_of;
use crate::ui::context::PanelContext;
use crate::ui::pictures::{fit, frame_inset, inset_in};
use crate::ui::widgets::theme;
use crate::world::tables::roles;
use crate::world::{Stage, View};

const CLOSE_UP_PATH_COLOR: Color32 = Color32::from_rgb(0xe5, 0x9b, 0xff);
const MEMBER_ALONE: Layers = Layers { fight: false, names: false, ..Layers::PLAYER };
/// There are two insets, so they are fitted into this share of the height to keep them small.
const INSETS_HEIGHT_SHARE: f32 = 0.8;

pub fn show(ui: &mut Ui, context: &mut PanelContext, state: &mut ViewState) {
    let Some(role) = context.selected_role() else { return };
    let (scene, room, now_secs) = (&context.preview.scene, state.room, context.playhead.now.secs());
    let stage = solo_stage(ui, context.preview, role.role_id);
    let marker = stage.markers[0];
    let screen = state.screens.shown(context.preview);
    let track = track_of(context.preview, role.role_id);
    let in_close_up = Layers { acting: Acting::CloseUp(now_secs), is_filmed: true, ..MEMBER_ALONE };
    let through_role =
        View { pose: roles::pose(&role, scene), ..stage.photo_view(screen.aspect()) };
    let through_close_up = track.eye(now_secs, marker).view(&scene.camera, screen.aspect());
    let cameras = [
        (ViewMode::RoleCamera, through_role, MEMBER_ALONE),
        (ViewMode::CloseUp, through_close_up, in_close_up),
    ];
    if let Some(&(_, view, layers)) = cameras.iter().find(|it| it.0 == state.on_party.mode) {
        let rect = fit(room.shrink(GAP / 2.0), screen.pixels());
        return context.pictures.paint_still(ui, rect, &stage, view, layers);
    }

    let lens = state.on_party.camera.lens(room);
    let other_camera = Some(through_role);
    let layers = Layers {
        markers: true,
        names: true,
        other_camera,
        hud: false,
        is_filmed: false,
        ..in_close_up
    };
    context.pictures.paint_still(ui, room, &stage, lens.view, layers);
    let painter = ui.painter_at(room);
    let location_at = |secs| track.eye(secs, marker).pose.location;
    lens.paint_path(&painter, track.secs, CLOSE_UP_PATH_COLOR, location_at);
    for centre in track.keys.iter().filter_map(|key| lens.project(location_at(key.time))) {
        theme::diamond(&painter, centre, CLOSE_UP_PATH_COLOR);
    }
    state.markers.show(ui, context, &lens);

    let inset_room = room.with_min_y(room.bottom() - room.height() * INSETS_HEIGHT_SHARE);
    let insets = [
        (Align2::LEFT_BOTTOM, tr!(ui, "Role's camera")),
        (Align2::RIGHT_BOTTOM, tr!(ui, "Close-up")),
    ];
    for ((mode, view, layers), (corner, title)) in cameras.into_iter().zip(insets) {
        let inset = inset_in(inset_room, screen.pixels(), corner);
        context.pictures.paint_still(ui, inset, &stage, view, layers);
        theme::caption_in(&ui.painter_at(inset), inset, Align2::LEFT_TOP, title, theme::TEXT);
        if frame_inset(ui, inset).clicked() {
            state.on_party.mode = mode;
        }
    }
}

/// The stage with only the role's first member on it, or a stand-in if nobody has the role.
fn solo_stage(ui: &Ui, preview: &Preview, role_id: i64) -> Stage {
    let name = preview
        .scene
        .cast_role(role_id)
        .map_or(tr!(ui, "Role {id}", id = role_id), |role| ui.translate(role.title()));
    let stand_in = Member { name, role_id, ..Member::default() };
    let members = &preview.scene.members;
    let member = members.iter().find(|member| member.role_id == role_id).unwrap_or(&stand_in);
    preview.stage().solo(member, preview.scene.body_of_role(role_id))
}
