//! `curtaincall render`.

mod times;

use std::path::PathBuf;

use curtaincall_runtime::popups::MAX_LIVE;
use glam::UVec2;
use times::AskedTimes;

use super::input::{SceneArgs, check_rules, parse_choice, parse_time};
use super::output::{warn, with_progress};
use crate::analysis::legibility::LegibilityRequest;
use crate::base::color::Vision;
use crate::base::language::{Language, Translator, grouped};
use crate::base::output::{FileKind, OutputFile};
use crate::base::problem::{Problem, Result};
use crate::base::time::Ticks;
use crate::export::clip::{ClipDestination, ClipFormat, Filming, Viewpoint};
use crate::export::swatch_board::swatch_board;
use crate::frame::{Play, Swatches};
use crate::project::FileNeeds;
use crate::render::{Gpu, Renderer};
use crate::scene::PlayedHits;
use crate::sim::Phase;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum CameraChoice {
    /// From the side, with the photo camera's frustum, the party's box and the ground rays
    Overview,
    /// The group photo, with no enemies or numbers
    Photo,
    /// The player's view that popups are checked in: of the log, the fight or the stream
    Player,
    /// The local player's screen during the run
    Timeline,
}

#[derive(clap::Args)]
pub struct RenderArgs {
    #[command(flatten)]
    pub scene: SceneArgs,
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
    /// Put each member's name over them in the photo
    #[arg(long)]
    names: bool,
    /// Leave the game's own interface off the photo
    #[arg(long)]
    no_ui: bool,
    /// Draw every style of popup on three backgrounds, in place of the scene
    #[arg(long, conflicts_with_all = ["camera", "size", "time", "to", "phase", "matte", "names"])]
    swatches: bool,
    /// Show another scene's popups or photo on the left, and this one's on the right, each at --size
    #[arg(long, value_name = "SCENE", conflicts_with_all = ["swatches", "matte"])]
    beside: Option<PathBuf>,
    /// Draw the party white and all else black
    #[arg(long)]
    matte: bool,
    /// Show the party this long into their pose's clip, as `check` gives the time of a flaw
    #[arg(long, value_name = "SECONDS", default_value = "0", value_parser = parse_time)]
    pose_after: Ticks,
}

impl RenderArgs {
    fn is_clip(&self) -> bool {
        self.to.is_some()
            || ClipFormat::of(&self.output).is_some_and(|format| format != ClipFormat::Png)
    }

    pub fn run(&self) -> Result<()> {
        if self.swatches {
            return self.draw_swatches();
        }
        let camera = self.camera();
        let project = match camera {
            CameraChoice::Player | CameraChoice::Timeline => {
                self.scene.load_playable(self.hits.as_deref())?
            }
            _ => self.scene.load(FileNeeds::Pictures, self.hits.as_deref())?,
        };
        let preview = project.preview();
        let times =
            AskedTimes { from: self.time, to: self.to, phase: self.phase, is_clip: self.is_clip() };
        let (viewpoint, (play, range)) = match camera {
            CameraChoice::Overview => (Viewpoint::Overview, times.among_hits(preview)?),
            CameraChoice::Photo if times.is_clip && self.phase.is_none() => {
                (Viewpoint::Photo, times.in_photo(preview))
            }
            CameraChoice::Photo => (Viewpoint::Photo, times.among_hits(preview)?),
            CameraChoice::Player
                if self.hits.is_some() || preview.scene.played_hits() != PlayedHits::Fight =>
            {
                (Viewpoint::Player, times.among_hits(preview)?)
            }
            CameraChoice::Player | CameraChoice::Timeline => {
                (Viewpoint::Player, times.in_run(preview, self.hits.is_some())?)
            }
        };
        let mut filming = Filming::new(play, viewpoint, self.size);
        filming.shows_names = self.names;
        filming.shows_ui = !self.no_ui;
        filming.language = self.language;
        filming.vision = self.vision;
        filming.matte = self.matte;
        let clip_start =
            if viewpoint == Viewpoint::Photo && times.is_clip { range[0] } else { Ticks(0) };
        filming.pose_secs = (self.pose_after + clip_start).secs().max(0.0);
        check_rules(&filming.play.playback.combat)?;
        let mut protected = project.files_read();
        if let Some(path) = &self.beside {
            let other = SceneArgs { scene: Some(path.clone()), ..SceneArgs::default() }
                .load(FileNeeds::Pictures, None)?;
            let names = [&other, &project].map(|it| self.language.translate(it.document().name()));
            filming.compare_with(other.preview(), Some(&names));
            protected.add_all(other.files_read());
        }
        let gpu = Gpu::headless()?;
        gpu.check_picture_size(self.size).map_err(|problem| problem.in_field("--size"))?;
        let mut renderer = Renderer::new(gpu);

        let destination = ClipDestination { path: self.output.clone(), protected };
        if self.is_clip() {
            let clip = with_progress("Filming", |progress| {
                filming.film(range, self.fps, &destination, &mut renderer, progress)
            })?;
            clip.warning.iter().for_each(warn);
        } else {
            filming.photograph(range[0], &destination, &mut renderer)?;
        }
        renderer.take_warnings().iter().for_each(warn);
        if filming.overflow > 0 {
            warn(&Problem::new(format!(
                "the oldest {} popups are left out, past the limit of {} alive at once",
                filming.overflow,
                grouped(MAX_LIVE as u64)
            )));
        }
        Ok(())
    }

    fn draw_swatches(&self) -> Result<()> {
        let project = self.scene.load_playable(self.hits.as_deref())?;
        let file = OutputFile::new(&self.output, FileKind::PNG, &project.files_read())?;
        let mut renderer = Renderer::new(Gpu::headless()?);
        // Only the popups' heights are wanted, which do not depend on what is behind them.
        let swatches = with_progress("Measuring", |progress| -> Result<_> {
            let scene = &project.preview().scene;
            let mut play = Play::chosen(project.preview(), None, progress)?;
            let sights = play.sights(&scene.camera.screens, progress)?;
            let request = LegibilityRequest::new(scene, play.playback.combat.clone(), sights);
            Ok(Swatches::new(&mut play, &request.judge(progress)?))
        })?;
        file.write_png(swatch_board(&swatches, self.vision, self.language, &mut renderer)?)?;
        renderer.take_warnings().iter().for_each(warn);
        Ok(())
    }

    fn camera(&self) -> CameraChoice {
        let shows_run = self.is_clip() || self.phase.is_some();
        let usual = if shows_run { CameraChoice::Timeline } else { CameraChoice::Overview };
        self.camera.unwrap_or(usual)
    }
}

fn parse_size(text: &str) -> Result<UVec2, &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0);
    text.split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)))
        .ok_or("write a width and a height of at least 1, like 1920x1080")
}
