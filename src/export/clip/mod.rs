//! Films the scene as one picture or as a clip, for the window and for `render`.

mod destination;
mod ffmpeg;
mod gif_encoder;
mod mp4_encoder;
mod writer;

pub use destination::{ClipDestination, ClipFormat};
use glam::UVec2;
use image::RgbImage;
use writer::ClipWriter;

use super::comparison::SideBySide;
use crate::base::color::Vision;
use crate::base::language::{Language, text};
use crate::base::output::{FileKind, OutputFile};
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::base::shared::Shared;
use crate::base::time::Ticks;
use crate::frame::{Acting, Frame, Layers, Play, PopupLayer, Seat, overview};
use crate::popup::Playback;
use crate::project::Preview;
use crate::render::{Renderer, Target};
use crate::scene::Screen;
use crate::world::{View, picture_size};

const MAX_FRAMES: u64 = 100_000;

/// Which camera is filmed through.
#[derive(Clone, Copy, PartialEq)]
pub enum Viewpoint {
    Overview,
    /// The group photo, which has no enemies and no popups.
    Photo,
    /// The local player's screen.
    Player,
}

/// A clip that has been written.
pub struct FilmedClip {
    pub frame_count: u64,
    pub warning: Option<Problem>,
}

/// What is filmed, and how.
pub struct Filming {
    pub play: Play,
    pub viewpoint: Viewpoint,
    /// In pixels, with any black bars.
    pub size: UVec2,
    pub vision: Vision,
    pub matte: bool,
    /// Whether the photo has nameplates.
    pub shows_names: bool,
    /// Whether it has the team's own interface over it.
    pub shows_ui: bool,
    /// The language of the nameplates and the HUD.
    pub language: Language,

    /// How long the party has been playing its pose, in a picture of the stage.
    pub pose_secs: f64,
    /// Another state of the scene, and its look on the same hits.
    compared: Option<(Shared<Preview>, Playback)>,
    /// With none, only the compared state shows, if there is one.
    layout: Option<SideBySide>,
    /// The most popups that any frame so far has had to leave out.
    pub overflow: usize,
}

impl Filming {
    pub fn new(play: Play, viewpoint: Viewpoint, size: UVec2) -> Self {
        Self {
            play: play.on_screen(Screen::size(size.x.into(), size.y.into())),
            compared: None,
            layout: None,
            pose_secs: 0.0,
            viewpoint,
            size,
            vision: Vision::Normal,
            matte: false,
            shows_names: false,
            shows_ui: true,
            language: Language::English,
            overflow: 0,
        }
    }

    /// Shows the photo or the popups of `other` in place of its own. With `names`, for the other and then
    /// for itself, it shows both side by side, each at its whole size.
    pub fn compare_with(&mut self, other: &Shared<Preview>, names: Option<&[String; 2]>) {
        self.compared = Some((other.clone(), self.play.playback.restyled(other.styling(None))));
        self.layout = names.map(|names| SideBySide::new(self.size, names));
    }

    /// Draws one moment. Pass the same `kept_target` again to reuse its textures.
    pub fn picture(
        &mut self,
        time: Ticks,
        renderer: &mut Renderer,
        kept_target: &mut Option<Target>,
    ) -> Result<RgbImage> {
        self.play.go_to(time);
        let now = self.play.playback.now();
        self.compared.iter_mut().for_each(|(_, playback)| playback.go_to(now));
        let mut draw = |frame: Frame| {
            let kept = kept_target.take().filter(|target| target.size == frame.size);
            let target = kept_target
                .insert(kept.map_or_else(|| Target::new(&renderer.gpu, frame.size), Ok)?);
            renderer.draw(&frame, target)?;
            target.read(&renderer.gpu).map(|picture| with_black_bars(picture, self.size))
        };
        let own = self.frame();
        let left_out = own.popups.map_or(0, |popups| popups.live.overflow());
        let picture = match (self.compared_frame(), &self.layout) {
            (Some(other), Some(layout)) => layout.of([&draw(other)?, &draw(own)?]),
            (other, _) => draw(other.unwrap_or(own))?,
        };
        self.overflow = self.overflow.max(left_out);
        Ok(picture)
    }

    /// Writes one moment as a PNG.
    pub fn photograph(
        &mut self,
        time: Ticks,
        to: &ClipDestination,
        renderer: &mut Renderer,
    ) -> Result<()> {
        renderer.gpu.check_picture_size(self.size)?;
        let file = OutputFile::new(&to.path, FileKind::PNG, &to.protected)?;
        file.write_png(self.picture(time, renderer, &mut None)?)
    }

    /// Writes a clip. If that fails or is cancelled, every file stays as it was.
    pub fn film(
        &mut self,
        [from, to]: [Ticks; 2],
        fps: u32,
        destination: &ClipDestination,
        renderer: &mut Renderer,
        progress: &Progress,
    ) -> Result<FilmedClip> {
        let frame_count = count_frames(from, to, fps)?;
        renderer.gpu.check_picture_size(self.size)?;
        let in_clip = |problem: Problem| problem.in_file(&destination.path);
        let size = self.layout.as_ref().map_or(self.size, SideBySide::size);
        let mut writer =
            ClipWriter::create(destination, size, fps, frame_count).map_err(in_clip)?;
        let mut kept_target = None;
        progress.begin(frame_count);
        let first_pose_secs = self.pose_secs;
        for index in 0..frame_count {
            let secs = index as f64 / f64::from(fps);
            let time = from + Ticks::from_secs(secs);
            self.pose_secs = first_pose_secs + secs;
            writer.add(self.picture(time, renderer, &mut kept_target)?).map_err(in_clip)?;
            progress.advance(1)?;
        }
        writer.finish().map_err(in_clip)?;
        Ok(FilmedClip { frame_count, warning: destination.frames_left_over(frame_count) })
    }

    fn aspect(&self) -> f64 {
        f64::from(self.size.x) / f64::from(self.size.y)
    }

    fn frame(&self) -> Frame<'_> {
        let (stage, aspect) = (self.play.preview.stage(), self.aspect());
        let (seat, view) = match self.viewpoint {
            Viewpoint::Overview => (Seat::Onlooker, overview(stage, aspect).0),
            Viewpoint::Photo => (Seat::Onlooker, stage.photo_view_at(aspect, self.pose_secs)),
            Viewpoint::Player => (Seat::Player, self.play.view(aspect)),
        };
        self.play.frame(seat, view, size_within(&view, self.size), &self.layers())
    }

    fn compared_frame(&self) -> Option<Frame<'_>> {
        let (other, playback) = self.compared.as_ref()?;
        if self.viewpoint != Viewpoint::Photo {
            return Some(self.frame().with_popups(PopupLayer::of(&self.play.preview, playback)));
        }
        let view = other.stage().photo_view_at(self.aspect(), self.pose_secs);
        Some(Frame::of_stage(other.stage(), view, size_within(&view, self.size), &self.layers()))
    }

    fn layers(&self) -> Layers {
        /// Names and lines grow with the picture, whose shorter side is this many points long.
        const SHORT_SIDE_POINTS: f32 = 720.0;
        const MIN_PX_PER_POINT: f32 = 0.7;

        let shown = match self.viewpoint {
            _ if self.matte => return Layers::MATTE,
            Viewpoint::Overview => Layers::OVERVIEW,
            Viewpoint::Photo => {
                Layers { names: self.shows_names, hud: self.shows_ui, ..Layers::GROUP_PHOTO }
            }
            Viewpoint::Player => {
                Layers { hud: self.play.preview.scene.display.hud, ..Layers::PLAYER }
            }
        };
        let zoom = (self.size.min_element() as f32 / SHORT_SIDE_POINTS).max(MIN_PX_PER_POINT);
        Layers {
            acting: Acting::Photo(self.pose_secs),
            screen: Some(Screen::size(self.size.x.into(), self.size.y.into())),
            zoom,
            vision: self.vision,
            language: self.language,
            ..shown
        }
    }
}

/// How many frames start at or after `from`, and before `to`.
fn count_frames(from: Ticks, to: Ticks, fps: u32) -> Result<u64> {
    /// Keeps a rounding error from adding a frame to a range that holds a whole number of them.
    const SLACK_FRAMES: f64 = 1e-6;

    let frames = ((to - from).secs() * f64::from(fps) - SLACK_FRAMES).ceil().max(0.0) as u64;
    if !(1..=MAX_FRAMES).contains(&frames) {
        return Err(Problem::new(text!(
            "from {from} to {to} s is {frames} frames; a clip has from 1 to {limit}",
            from = from.secs(),
            to = to.secs(),
            frames,
            limit = MAX_FRAMES
        )));
    }
    Ok(frames)
}

/// The size in pixels of the largest picture of this view that fits on a screen.
pub(super) fn size_within(view: &View, screen_size: UVec2) -> UVec2 {
    picture_size(view.tangents, screen_size.as_dvec2()).round().as_uvec2().max(UVec2::ONE)
}

fn with_black_bars(picture: RgbImage, screen_size: UVec2) -> RgbImage {
    if screen_size == picture.dimensions().into() {
        return picture;
    }
    let corner = (screen_size - UVec2::from(picture.dimensions())) / 2;
    let mut screen = RgbImage::new(screen_size.x, screen_size.y);
    image::imageops::replace(&mut screen, &picture, corner.x.into(), corner.y.into());
    screen
}
