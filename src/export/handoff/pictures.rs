//! The hand-off's reference pictures, to hold against the game's own.

use glam::{UVec2, uvec2};

use super::{Handoff, dungeon_row, safe_file_name};
use crate::base::color::Vision;
use crate::base::files::png_bytes;
use crate::base::language::{Language, text};
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::checks::Verdict;
use crate::export::clip::size_within;
use crate::export::swatch_board::swatch_board;
use crate::frame::{Frame, Layers, Swatches};
use crate::render::Renderer;

const MAX_SIZE: UVec2 = uvec2(1280, 720);

/// With no graphics adapter it adds a warning, and no picture.
pub fn add_to(
    handoff: &mut Handoff,
    verdict: &Verdict,
    kept_renderer: &mut Option<Renderer>,
    progress: &Progress,
) -> Result<()> {
    let preview = &verdict.scope.preview;
    let renderer = match Renderer::kept_in(kept_renderer) {
        Ok(renderer) => renderer,
        Err(problem) => {
            handoff
                .warnings
                .push(Problem::new(text!("there are no pictures ({problem})", problem)));
            return Ok(());
        }
    };
    let dungeons = verdict.scope.sweep_inputs();
    let screens = &preview.scene.camera.screens;
    progress.begin((dungeons.len() * screens.len()) as u64);
    for inputs in &dungeons {
        let stage = inputs.stage_party_of(&preview.scene);
        for (index, screen) in screens.iter().enumerate() {
            let view = stage.photo_view(screen.aspect());
            let layers = Layers { screen: Some(*screen), ..Layers::GROUP_PHOTO };
            let size = size_within(&view, MAX_SIZE);
            let picture = renderer.picture(&Frame::of_stage(&stage, view, size, &layers))?;
            let name = format!(
                "{}_Screen_{}_{}",
                dungeon_row(inputs.dungeon_index),
                index + 1,
                safe_file_name(&screen.to_string().replace(':', "x"))
            );
            handoff.add(format!("pictures/{name}.png"), png_bytes(&picture.into())?);
            progress.advance(1)?;
        }
    }
    let measured = verdict.reports.popups.as_ref().and_then(|report| report.dungeons.first());
    let swatches =
        measured.map_or_else(|| Swatches::unmeasured(preview), |it| Swatches::clone(&it.swatches));
    let board = swatch_board(&swatches, Vision::Normal, Language::English, renderer)?;
    handoff.add("pictures/Popups.png", png_bytes(&board.into())?);
    handoff.add_proof(preview, renderer)
}
