//! The review page's pictures, each as a JPEG that stands in the page itself.

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::{UVec2, uvec2};
use image::RgbImage;
use image::codecs::jpeg::JpegEncoder;

use super::{Review, films};
use crate::analysis::framing::{FlawSet, Inspection};
use crate::base::color::Vision;
use crate::base::language::{Text, ToText, text};
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::checks::{CameraReport, CheckedMove, MoveKind, Reports};
use crate::export::clip::size_within;
use crate::export::marked_photo::MarkedPhoto;
use crate::export::swatch_board::swatch_board;
use crate::frame::{Acting, Frame, Layers};
use crate::project::Preview;
use crate::render::Renderer;
use crate::scene::{Member, Screen};
use crate::wording::{describe_flaws_at, describe_party_in_photo};
use crate::world::{GameCamera, RoleCamera};

const PHOTO_SIZE: UVec2 = uvec2(840, 420);
const WORST_PARTIES: usize = 6;
const CLOSE_UP_SIZE: UVec2 = uvec2(480, 270);
const MOST_CLOSE_UPS: usize = 8;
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
    /// There is none if it is the same, or if the earlier scene has no such dungeon.
    pub before: Option<CaptionedPicture>,
    pub after: CaptionedPicture,
}

#[derive(Default)]
pub struct ReviewPictures {
    pub photos: Vec<PhotoPair>,
    /// The worst parties, or typical ones if none is flawed.
    pub parties: Vec<(Text, CaptionedPicture)>,
    /// The strips that [`films::film`] gives, and the size of one frame.
    pub films: Option<(Vec<String>, UVec2)>,
    pub swatches: Option<String>,
    pub close_ups: Vec<(Text, CaptionedPicture)>,
}

pub fn draw(
    review: &Review,
    reports: &Reports,
    renderer: &mut Renderer,
    progress: &Progress,
) -> Result<ReviewPictures> {
    let mut pictures = ReviewPictures::default();
    if let Some(worst) = reports.popups.as_ref().and_then(|report| report.worst()) {
        if let Some(strips) = films::film(&review.before, &worst.play, renderer, progress)? {
            let frame_size = uvec2(strips[0].width(), strips[0].height() / films::FILM_FRAMES);
            pictures.films =
                Some((strips.iter().map(data_url).collect::<Result<_>>()?, frame_size));
        }
        pictures.swatches = Some(data_url(&swatch_board(
            &worst.swatches,
            Vision::Normal,
            review.language,
            renderer,
        )?)?);
    }
    for checked in reports.cameras.iter().flat_map(|report| close_ups_to_show(report)) {
        pictures.close_ups.push((checked.name.clone(), close_up(review, checked, renderer)?));
        progress.advance(0)?;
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
            let [before, after] =
                [&review.before, &review.after].map(|it| own_photo(it, dungeon, screen));
            let before = before.filter(|before| {
                after
                    .as_ref()
                    .is_none_or(|it| (&it.stage, it.rules) != (&before.stage, before.rules))
            });
            let mut draw = |photo: Option<MarkedPhoto>| {
                let captioned = |it: MarkedPhoto| {
                    CaptionedPicture::new(
                        &it,
                        Inspection::new(&it.stage, it.rules).counted_flaws(),
                        renderer,
                    )
                };
                photo.map(captioned).transpose()
            };
            let (before, after) = (draw(before)?, draw(after)?);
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

fn own_photo(preview: &Preview, dungeon: usize, screen: Screen) -> Option<MarkedPhoto<'_>> {
    let inputs = preview
        .dungeons()
        .get(dungeon)?
        .as_ref()
        .ok()
        .filter(|_| !preview.scene.members.is_empty())?;
    let mut stage = inputs.stage_party_of(&preview.scene);
    stage.shot = stage.shot_on(screen.aspect());
    stage.rig = stage.rig.seen_on(screen);
    stage.camera = stage.rig.camera.clone();
    Some(MarkedPhoto { stage, rules: &inputs.rules, screen: 0, pose_secs: 0.0 })
}

/// Each role once, and the flawed ones first.
fn close_ups_to_show(report: &CameraReport) -> Vec<&CheckedMove> {
    let mut moves: Vec<_> = report.moves.iter().filter(|it| it.kind == MoveKind::CloseUp).collect();
    moves.sort_by_key(|it| it.flaws.is_empty());
    let mut seen = std::collections::HashSet::new();
    moves.into_iter().filter(|it| seen.insert(it.role_id)).take(MOST_CLOSE_UPS).collect()
}

/// In the middle of its first flaw, or else where it ends.
fn close_up(
    review: &Review,
    checked: &CheckedMove,
    renderer: &mut Renderer,
) -> Result<CaptionedPicture> {
    let preview = Preview::in_dungeon(&review.after, checked.dungeon_index)?;
    let (scene, role_id) = (&preview.scene, checked.role_id.unwrap_or_default());
    let member = scene.members.iter().find(|it| Some(it.uid) == checked.uid);
    let body = member.map_or_else(|| scene.body_of_role(role_id), |it| scene.body_of(it));
    let camera = RoleCamera::new(role_id, &body, scene, preview.roles());
    let stage =
        preview.stage().solo(member.unwrap_or(&Member { role_id, ..Member::default() }), body);

    let (marker, flaw) = (stage.markers[0], checked.flaws.first());
    let secs = flaw.map_or(camera.close_up.as_ref().map_or(0.0, |track| track.secs), |it| {
        it.secs[0].midpoint(it.secs[1])
    });
    let still = GameCamera { pose: camera.pose(marker.feet), fov: scene.camera.fov };
    let eye = camera.close_up.as_ref().map_or(still, |track| track.eye(secs, marker));
    let view = eye.view(&scene.camera, scene.camera.aspect.aspect());
    let layers = Layers { acting: Acting::CloseUp(secs), hud: false, ..Layers::GROUP_PHOTO };
    let picture = renderer.picture(&Frame::of_stage(
        &stage,
        view,
        size_within(&view, CLOSE_UP_SIZE),
        &layers,
    ))?;
    let caption = flaw.map_or(text!("No flaws"), |flaw| flaw.to_text());
    Ok(CaptionedPicture { data_url: data_url(&picture)?, caption, is_flawed: flaw.is_some() })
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
