//! `curtaincall render`.

use std::path::PathBuf;
use std::process::ExitCode;

use glam::UVec2;
use image::RgbImage;

use super::input::SceneArgs;
use super::output::warn;
use crate::color::Vision;
use crate::files::{check_png_name, save_png};
use crate::frame::{Frame, Layers, overview};
use crate::problem::{Problem, Result};
use crate::render::{Gpu, Renderer};
use crate::scene::{Typed, Value};
use crate::stage::picture_size;
use crate::time::Ticks;

#[derive(Clone, Copy, clap::ValueEnum)]
enum CameraChoice {
    /// From the side, with the photo camera's frustum, the party's box and the ground rays
    Overview,
    /// What the player sees
    Photo,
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
        let mut preview = self.scene.after(early).preview(self.hits.as_deref())?;
        let gpu = Gpu::headless()?;
        gpu.check_picture_size(self.size).map_err(|problem| problem.in_field("--size"))?;
        preview.playback.go_to(self.time.unwrap_or_else(|| preview.playback.lively_time()));

        let screen = self.size.as_dvec2();
        let aspect = screen.x / screen.y;
        let (view, layers) = match self.camera {
            CameraChoice::Overview => (overview(&preview.stage, aspect).0, Layers::OVERVIEW),
            CameraChoice::Photo => {
                (preview.stage.photo_view(aspect), Layers { backdrop: true, ..Layers::PHOTO })
            }
        };
        let zoom = (self.size.min_element() as f32 / 720.0).max(0.7);
        let layers =
            if self.matte { Layers::MATTE } else { Layers { zoom, vision: self.vision, ..layers } };
        let size = picture_size(view.tangents, screen).round().as_uvec2().max(UVec2::ONE);

        let mut renderer = Renderer::new(gpu);
        let picture = renderer.picture(&Frame::new(&preview, view, size, &layers))?;
        renderer.take_font_warnings().iter().for_each(warn);
        let overflow = preview.playback.live().overflow();
        if overflow > 0 {
            warn(&Problem::new(format!(
                "the oldest {overflow} popups are left out, past the limit of 1,048,576 alive at once"
            )));
        }
        save_png(with_black_bars(&picture, self.size), &self.output)?;
        Ok(ExitCode::SUCCESS)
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

fn parse_time(text: &str) -> Result<Ticks, &'static str> {
    let secs = text.parse::<f64>().ok().filter(|secs| secs.abs() <= Ticks::LIMIT_SECS);
    secs.map(Ticks::from_secs).ok_or("write a number of seconds, like 1.5")
}
