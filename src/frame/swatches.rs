//! Still samples of every popup style, at the size that players see them.

use glam::{DVec2, DVec3, UVec2, Vec2, dvec2, vec2};

use super::{Backdrop, Frame, Ink, Layers, PopupLayer, colors};
use crate::analysis::readability::Background;
use crate::base::color::Vision;
use crate::base::time::Ticks;
use crate::formats::unreal::Curve;
use crate::popup::{
    HEIGHT_PER_SCALE, LivePopups, Popup, REFERENCE_HEIGHT_PX, Style, settled_height_px,
};
use crate::project::{Art, Preview};
use crate::scene::{DisplaySettings, MotionSettings, PopupSettings, SizeMode, SizeSettings};
use crate::world::{NEAR_PLANE, Stage, View};

/// Popups are judged as they would be on this screen.
const REFERENCE_SCREEN_PX: Vec2 = vec2(1920.0, REFERENCE_HEIGHT_PX as f32);
const REFERENCE_ASPECT: f64 = REFERENCE_SCREEN_PX.x as f64 / REFERENCE_HEIGHT_PX;
/// The amount that each style's sample shows. Between them they have every digit.
const SAMPLE_AMOUNTS: [f32; Style::ALL.len()] = [128.0, 460.0, 3579.0, 24_680.0, 905.0];

/// It owns all that the samples are drawn from, so that it can be sent to another thread.
#[derive(Clone, Debug, PartialEq)]
pub struct Swatches {
    /// Each style's height at 1080p, for the smallest of its popups that the photo camera sees.
    pub heights_px: [f64; Style::ALL.len()],
    /// The scene's look, changed so that popups stand still and take their size from the sample.
    pub settings: PopupSettings,
    pub display: DisplaySettings,
    pub art: Art,
    stage: Stage,
}

impl Swatches {
    pub fn new(preview: &Preview) -> Self {
        Self {
            heights_px: smallest_heights_px(preview),
            settings: standing_still(&preview.scene.popup),
            display: preview.scene.display.clone(),
            art: preview.art.clone(),
            stage: preview.stage().clone(),
        }
    }

    /// A sample in the middle of each cell of a grid. Each row is of one style.
    pub fn grid(&self, size: UVec2, cells: UVec2) -> LivePopups {
        let sample_in = |index: u32| {
            let cell = UVec2::new(index % cells.x, index / cells.x);
            (Self::style_in_row(cell.y), (cell.as_dvec2() + 0.5) / cells.as_dvec2())
        };
        self.lay_out(size, (0..cells.x * cells.y).map(sample_in))
    }

    pub fn style_in_row(row: u32) -> Style {
        Style::ALL[row as usize % Style::ALL.len()]
    }

    /// One sample of each style on a wide strip, with the most room for those that tend to be large.
    pub fn strip(&self, size: UVec2) -> LivePopups {
        const UVS: [[f64; 2]; Style::ALL.len()] =
            [[0.22, 0.28], [0.5, 0.28], [0.2, 0.7], [0.68, 0.7], [0.8, 0.28]];
        self.lay_out(size, Style::ALL.into_iter().zip(UVS.map(DVec2::from)))
    }

    /// The samples from [`Self::grid`] or [`Self::strip`] on a background.
    pub fn frame<'a>(
        &'a self,
        samples: &'a LivePopups,
        size: UVec2,
        background: Background,
        ink: Ink,
        vision: Vision,
    ) -> Frame<'a> {
        let backdrop = match background {
            _ if ink == Ink::FillMask => Some(Backdrop::Plain(colors::BLACK)),
            Background::Dark => Some(Backdrop::Plain(colors::DARK_BACKGROUND)),
            Background::Bright => Some(Backdrop::Plain(colors::BRIGHT_BACKGROUND)),
            Background::Scene => {
                // The backdrop is magnified to the size that it has on the reference screen.
                let zoom = (size.as_vec2() / REFERENCE_SCREEN_PX).max_element().recip();
                self.art.backdrop.clone().map(|picture| Backdrop::Picture { picture, zoom })
            }
        };
        let popups = PopupLayer {
            live: samples,
            words: &[],
            now: Ticks(0),
            settings: &self.settings,
            display: &self.display,
            art: &self.art,
            ink,
        };
        let layers = Layers { names: false, vision, ..Layers::PHOTO };
        Frame {
            popups: Some(popups),
            backdrop,
            ..Frame::of_stage(&self.stage, self.view(size), size, &layers)
        }
    }

    /// Shows the middle of the 1080p photo, pixel for pixel.
    fn view(&self, size: UVec2) -> View {
        let photo = self.stage.photo_view(REFERENCE_ASPECT);
        View { tangents: size.as_dvec2() * photo.tangents.y / REFERENCE_HEIGHT_PX, ..photo }
    }

    /// Each sample is a style and a place in the picture, from 0 to 1 with y down.
    fn lay_out(&self, size: UVec2, samples: impl Iterator<Item = (Style, DVec2)>) -> LivePopups {
        const DEPTH_CM: f64 = 1000.0;

        let view = self.view(size);
        let mut popups = LivePopups::default();
        for (style, uv) in samples {
            // The renderer scales a popup by its style's size and by the picture's height. The
            // wanted height has both in it already, so they are divided out here.
            let unstyled_px = self.heights_px[style as usize] / style.text(&self.settings).size;
            let height_px = unstyled_px * REFERENCE_HEIGHT_PX / f64::from(size.y);
            let ndc = (uv - 0.5) * dvec2(2.0, -2.0);
            let location = view.pose.location + view.direction(ndc) * DEPTH_CM;
            popups.push(sample(style, location, height_px as f32 / HEIGHT_PER_SCALE));
        }
        popups
    }
}

fn standing_still(settings: &PopupSettings) -> PopupSettings {
    let constant = Curve::through(&[(0.0, 1.0)]);
    PopupSettings {
        motion: MotionSettings {
            rise: 0.0,
            scatter: 0.0,
            gravity: 0.0,
            scale: constant.clone(),
            opacity: constant,
            ..MotionSettings::default()
        },
        size: SizeSettings { mode: SizeMode::Screen, ..SizeSettings::default() },
        ..PopupSettings::default().with_look_of(settings)
    }
}

fn sample(style: Style, location: DVec3, text_scale: f32) -> Popup {
    Popup {
        hit_number: 0,
        opened: Ticks(0),
        birth: Ticks(0),
        location,
        value: SAMPLE_AMOUNTS[style as usize],
        word: None,
        style,
        text_scale,
        lift: 0.0,
        lane: 0,
        evicted: false,
    }
}

/// A style that no visible popup has is measured where the others land, or else at the party.
fn smallest_heights_px(preview: &Preview) -> [f64; Style::ALL.len()] {
    let settings = &preview.scene.popup;
    let view = preview.stage().photo_view(REFERENCE_ASPECT);
    let forward = view.pose.rotation.axes().forward;
    let height_px = |popup: &Popup| {
        let depth_cm = (popup.location - view.pose.location).dot(forward).max(NEAR_PLANE);
        let px_per_cm = REFERENCE_HEIGHT_PX / 2.0 / view.tangents.y / depth_cm;
        settled_height_px(popup, settings, px_per_cm)
    };

    let visible = visible_popups(preview, &view);
    Style::ALL.map(|style| {
        let of_this_style = visible.iter().filter(|popup| popup.style == style).map(height_px);
        let restyled = visible.iter().map(|popup| height_px(&Popup { style, ..*popup }));
        let at_party = sample(style, preview.stage().bounds.centre(), settings.text_scale as f32);
        of_this_style
            .reduce(f64::min)
            .or_else(|| restyled.reduce(f64::min))
            .unwrap_or_else(|| height_px(&at_party))
    })
}

/// The popups that start inside the view, for a sample of the hits.
fn visible_popups(preview: &Preview, view: &View) -> Vec<Popup> {
    const HITS_SAMPLED: usize = 500;

    let mut combat = preview.combat().clone();
    let mut batch = Vec::new();
    let mut visible = Vec::new();
    for hit_number in combat.hits.sample(HITS_SAMPLED) {
        combat.collect(hit_number..hit_number + 1, &mut batch);
        if let Some((popup, is_culled)) = batch[0]
            && !is_culled
            && view.project(popup.location).is_some_and(|ndc| ndc.abs().max_element() <= 1.0)
        {
            visible.push(popup);
        }
    }
    visible
}
