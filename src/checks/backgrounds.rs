//! Draws what is behind the popups, at a few times of a fight. A change to the popups does not repeat it.

use std::sync::Arc;

use glam::{DVec2, UVec2};

use crate::analysis::legibility::BackgroundPicture;
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::base::time::Ticks;
use crate::formats::footage::Footage;
use crate::frame::{Backdrop, Frame, Layers, Play, Scenery, Seat};
use crate::render::Renderer;
use crate::world::View;

/// Each stands for an equal share of the hits.
const MOST_TIMES: usize = 12;
/// At 1080p, a pixel of such a picture is about as wide as a digit's stroke.
const LONGER_SIDE_PX: f64 = 480.0;

type BackgroundView = (Ticks, Scenery, Option<Backdrop>);

/// All that the pictures for one screen are drawn from.
#[derive(Clone, Debug, PartialEq)]
pub struct BackgroundViews(Vec<BackgroundView>);

impl BackgroundViews {
    /// One for each listed screen.
    pub fn of(play: &mut Play) -> Vec<Self> {
        /// About when a popup is being read.
        const AFTER_HIT: Ticks = Ticks(200_000);
        let (hits, screens) =
            (play.playback.combat.hits.clone(), play.preview.scene.camera.screens.clone());
        let is_over_video = matches!(play.preview.art.backdrop.as_deref(), Some(Footage::Video(_)));
        let moves = play.run.is_some()
            || is_over_video
            || hits.log().is_some_and(|log| log.has_moving_camera());
        let count = if moves { MOST_TIMES } else { 1 }.min(hits.count());
        let mut all = vec![Self(Vec::new()); screens.len()];
        for index in 0..count {
            let time = hits.time((2 * index + 1) * hits.count() / (2 * count)) + AFTER_HIT;
            play.go_to(time);
            let views: Vec<_> = screens.iter().map(|screen| play.view(screen.aspect())).collect();
            // One wide picture of the world serves every screen, but a backdrop is fitted to each.
            let widest = views.iter().map(|view| view.tangents).fold(DVec2::ZERO, DVec2::max);
            let has_backdrop = play.run.is_none() && play.preview.art.backdrop.is_some();
            for (view, Self(of_screen)) in views.into_iter().zip(&mut all) {
                let view = if has_backdrop { view } else { View { tangents: widest, ..view } };
                let layers = Layers { hud: false, names: false, ..Layers::PLAYER };
                let Frame { world, backdrop, .. } =
                    play.frame(Seat::Player, view, size_of(&view), &layers);
                of_screen.push((time, world, backdrop));
            }
        }
        all
    }

    pub fn draw_all(
        all: &[Self],
        renderer: &mut Renderer,
        progress: &Progress,
    ) -> Result<Vec<Arc<[BackgroundPicture]>>> {
        // Each time is drawn for every screen before the next, so a video is gone through only once.
        let first_like =
            |views| all.iter().position(|other| other == views).expect("it is among them");
        let firsts: Vec<_> = all.iter().map(first_like).collect();
        let mut pictures: Vec<_> = all.iter().map(|_| Vec::new()).collect();
        for index in 0..all.first().map_or(0, |views| views.0.len()) {
            for screen in (0..all.len()).filter(|&screen| firsts[screen] == screen) {
                progress.advance(0)?;
                pictures[screen].push(draw(&all[screen].0[index], renderer)?);
            }
        }
        let drawn: Vec<Arc<[_]>> = pictures.into_iter().map(Into::into).collect();
        Ok(firsts.into_iter().map(|first| drawn[first].clone()).collect())
    }
}

fn draw(
    (time, world, backdrop): &BackgroundView,
    renderer: &mut Renderer,
) -> Result<BackgroundPicture> {
    let frame = Frame {
        backdrop: backdrop.clone(),
        ..Frame::of_world(world.clone(), size_of(&world.view))
    };
    Ok(BackgroundPicture::new(*time, world.view, &renderer.draft_picture(&frame)?))
}

fn size_of(view: &View) -> UVec2 {
    (view.tangents / view.tangents.max_element() * LONGER_SIDE_PX)
        .round()
        .as_uvec2()
        .max(UVec2::ONE)
}
