//! The review page's pictures, each as a JPEG that stands in the page itself.

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::{UVec2, uvec2};
use image::codecs::jpeg::JpegEncoder;
use image::{RgbImage, imageops};

use super::Review;
use crate::analysis::framing::{FlawSet, Inspection};
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::base::time::Ticks;
use crate::checks::Reports;
use crate::export::clip::{Filming, Viewpoint};
use crate::export::marked_photo::MarkedPhoto;
use crate::frame::Play;
use crate::popup::Hits;
use crate::project::Preview;
use crate::render::Renderer;
use crate::scene::Screen;
use crate::wording::{describe_flaws_at, describe_party_in_photo};

const PHOTO_SIZE: UVec2 = uvec2(840, 420);
const WORST_PARTIES: usize = 6;
const FILM_SIZE: UVec2 = uvec2(960, 540);
pub const FILM_FRAMES: u32 = 24;
pub const FILM_SECS: f64 = 2.0;
const JPEG_QUALITY: u8 = 78;

pub struct CaptionedPicture {
    pub data_url: String,
    pub caption: Text,
    pub is_flawed: bool,
}

impl CaptionedPicture {
    fn new(photo: &MarkedPhoto, flaws: FlawSet, renderer: &mut Renderer) -> Result<Self> {
        let data_url = data_url(&photo.draw(PHOTO_SIZE, renderer)?)?;
        let caption = describe_flaws_at(photo.pose_secs, flaws);
        Ok(Self { data_url, caption, is_flawed: !flaws.is_empty() })
    }
}

/// The scene's own party in one dungeon, on one screen.
pub struct PhotoPair {
    pub title: Text,
    /// The earlier scene may have no such dungeon.
    pub before: Option<CaptionedPicture>,
    pub after: CaptionedPicture,
}

#[derive(Default)]
pub struct ReviewPictures {
    pub photos: Vec<PhotoPair>,
    /// The worst parties, or typical ones if none is flawed.
    pub parties: Vec<(Text, CaptionedPicture)>,
    /// Before and after. Each is a strip with its frames from top to bottom, and has the shape of one frame.
    pub films: Option<([String; 2], UVec2)>,
}

pub fn draw(
    review: &Review,
    reports: &Reports,
    renderer: &mut Renderer,
    progress: &Progress,
) -> Result<ReviewPictures> {
    let mut pictures = ReviewPictures::default();
    if let Some(worst) = reports.popups.as_ref().and_then(|report| report.worst()) {
        pictures.films = film_popups(review, &worst.play, renderer, progress)?;
    }
    let Some(report) = &reports.photo else { return Ok(pictures) };
    let screens = &review.after.scene.camera.screens;
    let parties = report.worst_or_typical(WORST_PARTIES);
    progress.begin((report.dungeons.len() * screens.len() + parties.len()) as u64);
    for inputs in report.dungeons.iter().map(|it| &it.inputs) {
        for &screen in screens {
            let dungeon = inputs.dungeon_index;
            let title = Text::join(
                inputs.dungeon_title.iter().cloned().chain([screen.to_string().into()]),
                " · ",
            );
            let before = own_photo(&review.before, dungeon, screen, renderer)?;
            let after = own_photo(&review.after, dungeon, screen, renderer)?;
            pictures.photos.extend(after.map(|after| PhotoPair { title, before, after }));
            progress.advance(1)?;
        }
    }
    for (inputs, judged) in parties {
        let photo = MarkedPhoto::of_party(inputs, judged);
        let picture = CaptionedPicture::new(&photo, judged.counted_flaws, renderer)?;
        pictures.parties.push((describe_party_in_photo(inputs, judged), picture));
        progress.advance(1)?;
    }
    Ok(pictures)
}

fn own_photo(
    preview: &Preview,
    dungeon: usize,
    screen: Screen,
    renderer: &mut Renderer,
) -> Result<Option<CaptionedPicture>> {
    let inputs = preview.dungeons().get(dungeon).and_then(|it| it.as_ref().ok());
    let Some(inputs) = inputs.filter(|_| !preview.scene.members.is_empty()) else {
        return Ok(None);
    };
    let mut stage = inputs.stage_party_of(&preview.scene);
    stage.shot = stage.shot_on(screen.aspect());
    stage.rig = stage.rig.seen_on(screen);
    stage.camera = stage.rig.camera.clone();
    let flaws = Inspection::new(&stage, &inputs.rules).counted_flaws();
    let photo = MarkedPhoto { stage, rules: &inputs.rules, screen: 0, pose_secs: 0.0 };
    CaptionedPicture::new(&photo, flaws, renderer).map(Some)
}

/// Both looks play the same hits, where those come thickest.
fn film_popups(
    review: &Review,
    judged: &Play,
    renderer: &mut Renderer,
    progress: &Progress,
) -> Result<Option<([String; 2], UVec2)>> {
    let play = Play::chosen(&judged.preview, Some(judged), progress)?;
    let mut filming = Filming::new(play, Viewpoint::Player, FILM_SIZE);
    filming.language = review.language;
    filming.compare_with(&review.before, None);
    let Some(start) = busiest_time(&filming.play.playback.combat.hits) else { return Ok(None) };

    progress.begin(FILM_FRAMES.into());
    let mut kept_target = None;
    let mut frames = [Vec::new(), Vec::new()];
    for index in 0..FILM_FRAMES {
        let time = start + Ticks::from_secs(FILM_SECS * f64::from(index) / f64::from(FILM_FRAMES));
        let (after, before) = filming.both_pictures(time, renderer, &mut kept_target)?;
        frames[0].extend(before);
        frames[1].push(after);
        progress.advance(1)?;
    }
    let size = UVec2::from(frames[1][0].dimensions());
    let [before, after] = frames.map(|frames| {
        let mut strip = RgbImage::new(size.x, size.y * FILM_FRAMES);
        for (frame, row) in frames.iter().zip(0..) {
            imageops::replace(&mut strip, frame, 0, row * i64::from(size.y));
        }
        data_url(&strip)
    });
    Ok(Some(([before?, after?], size)))
}

fn busiest_time(hits: &Hits) -> Option<Ticks> {
    const TIMES_TRIED: usize = 200;
    let hits_after = |&time: &Ticks| {
        hits.count_until(time + Ticks::from_secs(FILM_SECS)) - hits.count_until(time)
    };
    hits.sample(TIMES_TRIED).map(|number| hits.time(number)).max_by_key(hits_after)
}

fn data_url(picture: &RgbImage) -> Result<String> {
    let mut bytes = Vec::new();
    picture.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY)).map_err(
        |error| {
            Problem::new(text!("cannot encode the picture: {error}", error = Text::foreign(error)))
        },
    )?;
    Ok(format!("data:image/jpeg;base64,{}", BASE64_STANDARD.encode(bytes)))
}
