//! `curtaincall render`.

use std::path::PathBuf;
use std::process::ExitCode;

use glam::UVec2;
use image::RgbImage;

use super::input::{SceneArgs, parse_time};
use super::output::{warn, with_progress};
use crate::color::Vision;
use crate::files::{check_png_name, save_png};
use crate::frame::{Frame, Layers, Seat, overview};
use crate::preview::Preview;
use crate::problem::{Problem, Result};
use crate::render::{Gpu, Renderer};
use crate::run::Recording;
use crate::scene::{Typed, Value};
use crate::show::Show;
use crate::stage::picture_size;
use crate::time::Ticks;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum CameraChoice {
    /// From the side, with the photo camera's frustum, the party's box and the ground rays
    Overview,
    /// The group photo
    Photo,
    /// The local player's screen during the run
    Timeline,
}

#[derive(clap::Args)]
pub struct Render {
    #[command(flatten)]
    scene: SceneArgs,
    /// The PNG file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = "1920x1080", value_parser = parse_size)]
    size: UVec2,
    /// The time on the timeline [default: just after an early hit]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, value_parser = parse_time)]
    time: Option<Ticks>,
    /// A hit log [default: the scene's own hits]
    #[arg(long, value_name = "FILE")]
    hits: Option<PathBuf>,
    /// Which camera takes the picture
    #[arg(long, value_enum, default_value = "overview")]
    camera: CameraChoice,
    /// Show the picture as seen with this colour vision: normal, protan, deutan or tritan
    #[arg(long, default_value = "normal", value_parser = |name: &str| Vision::from_value(&Value::Text(name.into())))]
    vision: Vision,
    /// Draw the party white and all else black
    #[arg(long)]
    matte: bool,
}

impl Render {
    pub fn run(&self, early: SceneArgs) -> Result<ExitCode> {
        check_png_name(&self.output)?;
        let (scene, hits) = (self.scene.after(early), self.hits.as_deref());
        let plays = self.camera == CameraChoice::Timeline;
        let mut preview = if plays { scene.playable_preview(hits) } else { scene.preview(hits) }?;
        let gpu = Gpu::headless()?;
        gpu.check_picture_size(self.size).map_err(|problem| problem.in_field("--size"))?;
        let mut show = plays.then(|| self.show_of(&preview)).transpose()?;
        let lively = show.as_ref().map_or(&preview.playback, |show| &show.playback).lively_time();
        let time = self.time.unwrap_or(lively);
        match &mut show {
            Some(show) => show.go_to(time),
            None => preview.playback.go_to(time),
        }

        let screen = self.size.as_dvec2();
        let aspect = screen.x / screen.y;
        let (view, layers) = match (&show, self.camera) {
            (Some(show), _) => (show.view(aspect), Layers::PHOTO),
            (_, CameraChoice::Overview) => (overview(&preview.stage, aspect).0, Layers::OVERVIEW),
            _ => (preview.stage.photo_view(aspect), Layers { backdrop: true, ..Layers::PHOTO }),
        };
        let zoom = (self.size.min_element() as f32 / 720.0).max(0.7);
        let layers =
            if self.matte { Layers::MATTE } else { Layers { zoom, vision: self.vision, ..layers } };
        let size = picture_size(view.tangents, screen).round().as_uvec2().max(UVec2::ONE);

        let mut renderer = Renderer::new(gpu);
        let frame = match &show {
            Some(show) => Frame::of_show(&preview, show, Seat::Player, view, size, &layers),
            None => Frame::new(&preview, view, size, &layers),
        };
        let picture = renderer.picture(&frame)?;
        renderer.take_font_warnings().iter().for_each(warn);
        let overflow = frame.popups.map_or(0, |popups| popups.live.overflow());
        if overflow > 0 {
            warn(&Problem::new(format!(
                "the oldest {overflow} popups are left out, past the limit of 1,048,576 alive at once"
            )));
        }
        save_png(with_black_bars(&picture, self.size), &self.output)?;
        Ok(ExitCode::SUCCESS)
    }

    fn show_of(&self, preview: &Preview) -> Result<Show> {
        let recording =
            with_progress("Playing the run", |progress| Recording::new(preview.setup(), progress))?;
        let mut show = Show::new(recording.into(), &preview.scene, None);
        if self.hits.is_some() {
            show.playback = preview.playback.restarted();
        }
        Ok(show)
    }
}

fn with_black_bars(picture: &RgbImage, size: UVec2) -> RgbImage {
    let corner = (size - UVec2::from(picture.dimensions())) / 2;
    let mut screen = RgbImage::new(size.x, size.y);
    image::imageops::replace(&mut screen, picture, corner.x.into(), corner.y.into());
    screen
}

pub fn parse_size(text: &str) -> Result<UVec2, &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0);
    text.split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)))
        .ok_or("write a width and a height of at least 1, like 1920x1080")
}
