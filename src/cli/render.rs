//! `curtaincall render`.

use std::path::PathBuf;
use std::process::ExitCode;

use glam::UVec2;

use super::input::{SceneArgs, parse_time, record};
use super::output::{warn, with_cancellable_progress};
use crate::base::color::Vision;
use crate::base::files::{check_png_name, save_png};
use crate::base::language::Language;
use crate::base::problem::{Problem, Result};
use crate::base::time::Ticks;
use crate::export::clip::{ClipFormat, Filming, Viewpoint};
use crate::project::Preview;
use crate::render::{Gpu, Renderer};
use crate::scene::{SettingType, Value};
use crate::sim::{Phase, RunAtTime};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum CameraChoice {
    /// From the side, with the photo camera's frustum, the party's box and the ground rays
    Overview,
    /// The group photo
    Photo,
    /// The local player's screen during the run
    Timeline,
}

fn parse_choice<T: SettingType>(name: &str) -> Result<T, String> {
    T::from_value(&Value::Text(name.into())).map_err(|why| why.english())
}

#[derive(clap::Args)]
pub struct RenderArgs {
    #[command(flatten)]
    scene: SceneArgs,
    /// The file to write: a .png picture, or a .gif or .mp4 clip
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = "1920x1080", value_parser = parse_size)]
    size: UVec2,
    /// The time on the timeline, or where a clip starts [default: just after an early hit, or the start]
    #[arg(long, alias = "from", value_name = "SECONDS", allow_negative_numbers = true, value_parser = parse_time)]
    time: Option<Ticks>,
    /// Where a clip ends. With a .png name, it writes a numbered picture for each frame [default: the end]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, value_parser = parse_time)]
    to: Option<Ticks>,
    /// A clip's frames a second
    #[arg(long, default_value_t = 25, value_parser = clap::value_parser!(u32).range(1..=240))]
    fps: u32,
    /// Count times from a phase of the settlement: tween, prepare, close_up, photo or ended
    #[arg(long, value_parser = parse_choice::<Phase>)]
    phase: Option<Phase>,
    /// A hit log [default: the scene's own hits]
    #[arg(long, value_name = "FILE")]
    hits: Option<PathBuf>,
    /// Which camera takes the picture [default: overview, or timeline for a clip or a phase]
    #[arg(long, value_enum)]
    camera: Option<CameraChoice>,
    /// Show the picture as seen with this colour vision: normal, protan, deutan or tritan
    #[arg(long, default_value = "normal", value_parser = parse_choice::<Vision>)]
    vision: Vision,
    /// The language of the game's interface in the picture
    #[arg(long, value_enum, default_value = "en")]
    language: Language,
    /// Draw the party white and all else black
    #[arg(long)]
    matte: bool,
}

impl RenderArgs {
    fn is_clip(&self) -> bool {
        self.to.is_some()
            || ClipFormat::of(&self.output).is_some_and(|format| format != ClipFormat::Png)
    }

    pub fn run(&self, leading: SceneArgs) -> Result<ExitCode> {
        if !self.is_clip() {
            check_png_name(&self.output)?;
        }
        let mut filming = Filming {
            language: self.language,
            vision: self.vision,
            matte: self.matte,
            ..self.filming(&self.scene.after(leading))?
        };
        let gpu = Gpu::headless()?;
        gpu.check_picture_size(self.size).map_err(|problem| problem.in_field("--size"))?;
        let mut renderer = Renderer::new(gpu);

        let (playback, [start, end]) = match &filming.viewpoint {
            Viewpoint::Run(run) => (&run.playback, [Ticks(0), run.recording.end]),
            _ => (&filming.playback, filming.playback.span()),
        };
        let phase_start =
            self.phase.map(|phase| start_of(phase, &filming.viewpoint)).transpose()?;
        // A time that was given counts from the phase, if one was named.
        let given = |time: Option<Ticks>| time.map(|time| phase_start.unwrap_or_default() + time);
        let from = given(self.time).or(phase_start);
        if self.is_clip() {
            let range = [from.unwrap_or(start), given(self.to).unwrap_or(end)];
            with_cancellable_progress("Filming", |progress| {
                filming.film(range, self.fps, &self.output, &mut renderer, progress)
            })?;
        } else {
            let time = from.unwrap_or_else(|| playback.lively_time());
            save_png(filming.picture(time, &mut renderer, &mut None)?, &self.output)?;
        }
        renderer.take_font_warnings().iter().for_each(warn);
        if filming.overflow > 0 {
            warn(&Problem::new(format!(
                "the oldest {} popups are left out, past the limit of 1,048,576 alive at once",
                filming.overflow
            )));
        }
        Ok(ExitCode::SUCCESS)
    }

    fn filming(&self, scene: &SceneArgs) -> Result<Filming> {
        let implied = (self.is_clip() || self.phase.is_some()).then_some(CameraChoice::Timeline);
        let without_run = |viewpoint| {
            Ok(Filming::new(scene.preview(self.hits.as_deref())?, viewpoint, self.size))
        };
        match self.camera.or(implied) {
            None | Some(CameraChoice::Overview) => without_run(Viewpoint::Overview),
            Some(CameraChoice::Photo) => without_run(Viewpoint::Photo),
            Some(CameraChoice::Timeline) => {
                let preview = scene.playable_preview(self.hits.as_deref())?;
                let viewpoint = Viewpoint::Run(self.run_of(&preview)?.into());
                Ok(Filming::new(preview, viewpoint, self.size))
            }
        }
    }

    fn run_of(&self, preview: &Preview) -> Result<RunAtTime> {
        let mut run = RunAtTime::new(record(preview)?.into(), &preview.scene, None);
        if self.hits.is_some() {
            run.playback = preview.playback();
        }
        Ok(run)
    }
}

fn start_of(phase: Phase, viewpoint: &Viewpoint) -> Result<Ticks> {
    let problem = |message: String| Problem::new(message).in_field("--phase");
    let Viewpoint::Run(run) = viewpoint else {
        return Err(problem("needs --camera timeline".into()));
    };
    let never =
        format!("this run never reaches {}; `curtaincall timeline` lists its phases", phase.key());
    run.recording.start_of(phase).ok_or_else(|| problem(never))
}

fn parse_size(text: &str) -> Result<UVec2, &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0);
    text.split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)))
        .ok_or("write a width and a height of at least 1, like 1920x1080")
}
