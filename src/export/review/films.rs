//! The numbers in motion, before and after. They are cut from a 1080p screen, so that they can be judged on a phone.

use glam::{UVec2, uvec2};
use image::{RgbImage, imageops};

use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::base::time::Ticks;
use crate::export::clip::size_within;
use crate::frame::{Frame, Layers, Play, PopupLayer, Seat};
use crate::popup::Hits;
use crate::project::Preview;
use crate::render::{Renderer, Target};
use crate::scene::Screen;

const SCREEN_PX: UVec2 = uvec2(1920, 1080);
const CUT_PX: UVec2 = uvec2(560, 400);
pub const FILM_FRAMES: u32 = 24;
pub const FILM_SECS: f64 = 2.0;

/// Each is a strip with its frames from top to bottom. The earlier look comes first, unless it is the same.
/// Both play the same hits, where those come thickest.
///
/// The world stands still behind them, so it is drawn only once.
pub fn film(
    before: &Preview,
    judged: &Play,
    renderer: &mut Renderer,
    progress: &Progress,
) -> Result<Option<Vec<RgbImage>>> {
    let screen = Screen::size(SCREEN_PX.x.into(), SCREEN_PX.y.into());
    let mut play = Play::chosen(&judged.preview, Some(judged), progress)?.on_screen(screen);
    let Some(start) = busiest_time(&play.playback.combat.hits) else { return Ok(None) };
    let time_of = |frame: u32| {
        start + Ticks::from_secs(FILM_SECS * f64::from(frame) / f64::from(FILM_FRAMES))
    };
    play.go_to(time_of(FILM_FRAMES / 2));
    let view = play.view(screen.aspect());
    let size = size_within(&view, SCREEN_PX);
    let Frame { world, backdrop, .. } = play.frame(
        Seat::Player,
        view,
        size,
        &Layers { hud: false, names: false, ..Layers::PLAYER },
    );
    let bare = || Frame { backdrop: backdrop.clone(), ..Frame::of_world(world.clone(), size) };
    let mut playbacks = [
        play.playback.restyled(before.styling(None)),
        play.playback.restyled(play.preview.styling(None)),
    ];

    let mut target = Target::draft(&renderer.gpu, size)?;
    let mut draw = |frame: Frame, corner, size| {
        renderer
            .draw(&frame, &mut target)
            .and_then(|()| target.read_part(&renderer.gpu, corner, size))
    };
    playbacks[1].go_to(time_of(FILM_FRAMES / 2));
    let with_numbers = draw(
        Frame { popups: Some(PopupLayer::of(&play.preview, &playbacks[1])), ..bare() },
        UVec2::ZERO,
        size,
    )?;
    let cut = CUT_PX.min(size);
    let corner = most_changed(&draw(bare(), UVec2::ZERO, size)?, &with_numbers, cut);

    let playbacks = &mut playbacks[usize::from(before.scene.popup == play.preview.scene.popup)..];
    progress.begin(playbacks.len() as u64 * u64::from(FILM_FRAMES));
    let mut strips = vec![RgbImage::new(cut.x, cut.y * FILM_FRAMES); playbacks.len()];
    for (playback, strip) in playbacks.iter_mut().zip(&mut strips) {
        for frame in 0..FILM_FRAMES {
            playback.go_to(time_of(frame));
            let picture = draw(
                Frame { popups: Some(PopupLayer::of(&play.preview, playback)), ..bare() },
                corner,
                cut,
            )?;
            imageops::replace(strip, &picture, 0, (frame * cut.y).into());
            progress.advance(1)?;
        }
    }
    Ok(Some(strips))
}

fn busiest_time(hits: &Hits) -> Option<Ticks> {
    const TIMES_TRIED: usize = 200;
    let hits_after = |&time: &Ticks| {
        hits.count_until(time + Ticks::from_secs(FILM_SECS)) - hits.count_until(time)
    };
    hits.sample(TIMES_TRIED).map(|number| hits.time(number)).max_by_key(hits_after)
}

/// The corner of the rectangle of this size in which two pictures differ most, with what differs in its middle.
fn most_changed(a: &RgbImage, b: &RgbImage, size: UVec2) -> UVec2 {
    const SAMPLE_STEP_PX: usize = 6;
    const CANDIDATES: usize = 100;
    let whole = UVec2::from(a.dimensions());
    let samples = (0..whole.y)
        .step_by(SAMPLE_STEP_PX)
        .flat_map(|y| (0..whole.x).step_by(SAMPLE_STEP_PX).map(move |x| uvec2(x, y)));
    let changed: Vec<_> = samples.filter(|it| a[(it.x, it.y)] != b[(it.x, it.y)]).collect();
    let around = |middle: UVec2| {
        changed.iter().filter(move |it| (it.max(middle) - it.min(middle)).cmplt(size / 2).all())
    };
    let densest = changed
        .iter()
        .step_by(changed.len() / CANDIDATES + 1)
        .max_by_key(|&&it| around(it).count());
    let middle =
        densest.map_or(whole / 2, |&it| around(it).sum::<UVec2>() / around(it).count() as u32);
    middle.saturating_sub(size / 2).min(whole - size)
}
