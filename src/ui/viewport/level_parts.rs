//! Clicking on a level's nodes, to hide them or to keep ground rays off them.

use egui::{CursorIcon, Response};

use super::lens::Lens;
use crate::base::user_text::excerpt;
use crate::scene::LooseText;
use crate::ui::context::PanelContext;
use crate::ui::tool::{LevelPartList, Tool};

/// The node under the pointer is named in a tooltip, and a click adds it to the list.
pub fn take_click(context: &mut PanelContext, response: &Response, lens: &Lens) {
    let Tool::PickLevelParts(part_list) = context.viewport.tool else { return };
    let ground = &context.preview.stage().site.ground;
    let under_pointer = response
        .hover_pos()
        .and_then(|it| ground.node_along(lens.view.pose.location, lens.direction(it)));
    let Some(name) = under_pointer else { return };
    response.clone().on_hover_cursor(CursorIcon::Crosshair).on_hover_text_at_pointer(excerpt(name));
    let names = match part_list {
        LevelPartList::Hidden => &mut context.dungeon().ground.hide,
        LevelPartList::NotGround => &mut context.dungeon().ground.not_ground,
    };
    let name = LooseText(name.into());
    if response.clicked() && !names.contains(&name) {
        names.push(name);
    }
}
