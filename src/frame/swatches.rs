//! Still samples of every style, at the size that players see them.

use glam::{DVec2, UVec2};

use super::{Backdrop, Frame, Ink, Layers, PopupLayer};
use crate::analysis::readability::Background;
use crate::base::color::{Color, Vision};
use crate::base::time::Ticks;
use crate::formats::unreal::Curve;
use crate::popup::{
    HEIGHT_PER_SCALE, LivePopups, Popup, REFERENCE_HEIGHT_PX, Style, settled_height_px,
};
use crate::project::{Art, Preview};
use crate::scene::{DisplaySettings, Motion, PopupSettings, SizeMode, Sizing};
use crate::world::{NEAR_PLANE, Stage, View};

/// Between them they have every digit.
const VALUES: [f32; Style::ALL.len()] = [128.0, 460.0, 3579.0, 24_680.0, 905.0];
const HITS_LOOKED_AT: usize = 500;

/// Everything a board is drawn from, so that it can go to another thread.
#[derive(Clone, Debug, PartialEq)]
pub struct Swatches {
    /// Each style's height in pixels at 1080p: the least among the hits that the photo camera sees.
    pub heights_px: [f64; Style::ALL.len()],
    /// Standing still, and sized only by each sample's own text scale.
    pub settings: PopupSettings,
    pub display: DisplaySettings,
    pub art: Art,
    stage: Stage,
}

impl Swatches {
    pub fn new(preview: &Preview) -> Self {
        let (scene, still) = (&preview.scene, Curve::through(&[(0.0, 1.0)]));
        let settings = PopupSettings {
            motion: Motion {
                rise: 0.0,
                scatter: 0.0,
                gravity: 0.0,
                scale: still.clone(),
                opacity: still,
                ..Motion::default()
            },
            size: Sizing { mode: SizeMode::Screen, ..Sizing::default() },
            ..PopupSettings::default().with_look_of(&scene.popup)
        };
        let (display, art) = (scene.display.clone(), preview.art.clone());
        Self {
            heights_px: heights_px(preview),
            settings,
            display,
            art,
            stage: preview.stage().clone(),
        }
    }

    /// The middle of the 1080p photo, pixel for pixel.
    fn view(&self, size: UVec2) -> View {
        let view = self.stage.photo_view(16.0 / 9.0);
        View { tangents: size.as_dvec2() * view.tangents.y / REFERENCE_HEIGHT_PX, ..view }
    }

    /// Samples in the middles of a grid's cells. Each column runs through the styles in order.
    pub fn grid(&self, size: UVec2, cells: UVec2) -> LivePopups {
        let cell = |index: u32| {
            let cell = UVec2::new(index % cells.x, index / cells.x);
            (Self::style_in_row(cell.y), (cell.as_dvec2() + 0.5) / cells.as_dvec2())
        };
        self.lay_out(size, (0..cells.x * cells.y).map(cell))
    }

    /// One of each style on a wide strip, with the most room for those that tend to be largest.
    pub fn strip(&self, size: UVec2) -> LivePopups {
        const SPOTS: [[f64; 2]; Style::ALL.len()] =
            [[0.22, 0.28], [0.5, 0.28], [0.2, 0.7], [0.68, 0.7], [0.8, 0.28]];
        self.lay_out(size, Style::ALL.into_iter().zip(SPOTS.map(DVec2::from)))
    }

    /// Spots are shares of the picture, from its top left.
    fn lay_out(&self, size: UVec2, samples: impl Iterator<Item = (Style, DVec2)>) -> LivePopups {
        let (view, mut live) = (self.view(size), LivePopups::default());
        for (style, spot) in samples {
            let height = self.heights_px[style as usize] / style.text(&self.settings).size
                * REFERENCE_HEIGHT_PX
                / f64::from(size.y);
            let location =
                view.pose.location + view.direction((spot - 0.5) * DVec2::new(2.0, -2.0)) * 1000.0;
            live.push(Popup {
                location,
                text_scale: height as f32 / HEIGHT_PER_SCALE,
                ..sample(style)
            });
        }
        live
    }

    pub fn style_in_row(row: u32) -> Style {
        Style::ALL[row as usize % Style::ALL.len()]
    }

    pub fn frame<'a>(
        &'a self,
        live: &'a LivePopups,
        size: UVec2,
        background: Background,
        ink: Ink,
        vision: Vision,
    ) -> Frame<'a> {
        let covering = (size.as_vec2() / glam::Vec2::new(1920.0, 1080.0)).max_element();
        let backdrop = match background {
            _ if ink == Ink::FillMask => Some(Backdrop::Plain(Color::hex(0x000000))),
            Background::Dark => Some(Backdrop::Plain(Color::hex(0x101014))),
            Background::Bright => Some(Backdrop::Plain(Color::hex(0xece8dc))),
            Background::Scene => self
                .art
                .backdrop
                .clone()
                .map(|picture| Backdrop::Picture { picture, zoom: covering.recip() }),
        };
        let popups = PopupLayer {
            live,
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
}

fn sample(style: Style) -> Popup {
    Popup {
        hit_number: 0,
        opened: Ticks(0),
        birth: Ticks(0),
        location: Default::default(),
        value: VALUES[style as usize],
        style,
        text_scale: 0.0,
        lift: 0.0,
        lane: 0,
        evicted: false,
    }
}

fn heights_px(preview: &Preview) -> [f64; Style::ALL.len()] {
    let (settings, view) = (&preview.scene.popup, preview.stage().photo_view(16.0 / 9.0));
    let (mut combat, mut batch, mut seen) = (preview.combat().clone(), Vec::new(), Vec::new());
    for number in combat.hits.sample(HITS_LOOKED_AT) {
        combat.collect(number..number + 1, &mut batch);
        let on_screen = |popup: &Popup| {
            view.project(popup.location).is_some_and(|spot| spot.abs().max_element() <= 1.0)
        };
        seen.extend(
            batch[0].filter(|(popup, culled)| !culled && on_screen(popup)).map(|(popup, _)| popup),
        );
    }
    let forward = view.pose.rotation.axes().forward;
    let height = |popup: Popup| {
        let depth = (popup.location - view.pose.location).dot(forward).max(NEAR_PLANE);
        settled_height_px(&popup, settings, REFERENCE_HEIGHT_PX / 2.0 / view.tangents.y / depth)
    };
    Style::ALL.map(|style| {
        let own = seen
            .iter()
            .filter(|popup| popup.style == style)
            .map(|popup| height(*popup))
            .reduce(f64::min);
        // A style that no hit has is judged where the others land, or else at the party.
        let lent = || seen.iter().map(|popup| height(Popup { style, ..*popup })).reduce(f64::min);
        let at_party = Popup {
            location: preview.stage().bounds.centre(),
            text_scale: settings.text_scale as f32,
            ..sample(style)
        };
        own.or_else(lent).unwrap_or_else(|| height(at_party))
    })
}
