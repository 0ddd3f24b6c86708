//! Pictures and clips for files, from the window and from `render`.

mod sinks;

use std::path::Path;

use glam::UVec2;
use image::RgbImage;
pub use sinks::ClipFormat;

use crate::base::color::Vision;
use crate::base::language::{Language, text};
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::base::shared::Shared;
use crate::base::time::Ticks;
use crate::frame::{Frame, Layers, Seat, overview};
use crate::popup::Playback;
use crate::project::Preview;
use crate::render::{Renderer, Target};
use crate::sim::RunAtTime;
use crate::world::picture_size;

const MAX_FRAMES: u64 = 100_000;

pub enum Viewpoint {
    Overview,
    Photo,
    Run(Box<RunAtTime>),
}

/// What is filmed, and how.
pub struct Filming {
    pub preview: Shared<Preview>,
    /// Of the log or the stream. A run has its own.
    pub playback: Playback,
    pub viewpoint: Viewpoint,
    pub size: UVec2,
    pub vision: Vision,
    pub matte: bool,
    /// Of the game's interface in the picture.
    pub language: Language,
    /// The most popups that a frame has had to leave out.
    pub overflow: usize,
}

impl Filming {
    pub fn new(preview: Shared<Preview>, viewpoint: Viewpoint, size: UVec2) -> Self {
        Self {
            playback: preview.playback(),
            preview,
            viewpoint,
            size,
            vision: Vision::Normal,
            matte: false,
            language: Language::English,
            overflow: 0,
        }
    }

    /// `target` is kept between calls for its memory.
    pub fn picture(
        &mut self,
        time: Ticks,
        renderer: &mut Renderer,
        target: &mut Option<Target>,
    ) -> Result<RgbImage> {
        match &mut self.viewpoint {
            Viewpoint::Run(show) => show.go_to(time),
            _ => self.playback.go_to(time),
        }
        let (preview, screen) = (&self.preview, self.size.as_dvec2());
        let aspect = screen.x / screen.y;
        let (view, layers) = match &self.viewpoint {
            Viewpoint::Overview => (overview(preview.stage(), aspect).0, Layers::OVERVIEW),
            Viewpoint::Photo => {
                (preview.stage().photo_view(aspect), Layers { backdrop: true, ..Layers::PHOTO })
            }
            Viewpoint::Run(show) => (show.view(aspect), Layers::PHOTO),
        };
        let zoom = (self.size.min_element() as f32 / 720.0).max(0.7);
        let layers = if self.matte {
            Layers::MATTE
        } else {
            Layers { zoom, vision: self.vision, language: self.language, ..layers }
        };
        let size = picture_size(view.tangents, screen).round().as_uvec2().max(UVec2::ONE);
        let frame = match &self.viewpoint {
            Viewpoint::Run(show) => Frame::of_run(preview, show, Seat::Player, view, size, &layers),
            _ => Frame::new(preview, &self.playback, view, size, &layers),
        };
        self.overflow = self.overflow.max(frame.popups.map_or(0, |popups| popups.live.overflow()));
        let kept = target.take().filter(|target| target.size == size);
        let target = target.insert(kept.map_or_else(|| Target::new(&renderer.gpu, size), Ok)?);
        renderer.draw(&frame, target)?;
        Ok(with_black_bars(&target.read(&renderer.gpu)?, self.size))
    }

    /// Returns how many frames there were. A failure or a cancel leaves nothing behind.
    pub fn film(
        &mut self,
        [from, to]: [Ticks; 2],
        fps: u32,
        path: &Path,
        renderer: &mut Renderer,
        progress: &Progress,
    ) -> Result<u64> {
        let frames = ((to - from).secs() * f64::from(fps) - 1e-6).ceil().max(0.0) as u64;
        if !(1..=MAX_FRAMES).contains(&frames) {
            return Err(Problem::new(text!(
                "from {from} to {to} s is {frames} frames; a clip has from 1 to {limit}",
                from = from.secs(),
                to = to.secs(),
                frames,
                limit = MAX_FRAMES
            )));
        }
        renderer.gpu.check_picture_size(self.size)?;
        let (mut sink, mut target) =
            (sinks::open(path, self.size, fps).map_err(|it| it.in_file(path))?, None);
        progress.begin(frames);
        for frame in 0..frames {
            let time = from + Ticks::from_secs(frame as f64 / f64::from(fps));
            let added = sink.add(self.picture(time, renderer, &mut target)?);
            // First, because Ctrl+C also stops ffmpeg, which is then no failure of its own.
            progress.advance(1)?;
            added.map_err(|it| it.in_file(path))?;
        }
        sink.finish().map(|()| frames).map_err(|it| it.in_file(path))
    }
}

fn with_black_bars(picture: &RgbImage, size: UVec2) -> RgbImage {
    let corner = (size - UVec2::from(picture.dimensions())) / 2;
    let mut screen = RgbImage::new(size.x, size.y);
    image::imageops::replace(&mut screen, picture, corner.x.into(), corner.y.into());
    screen
}
