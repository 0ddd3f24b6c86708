//! A picture of a few popups that no hit has made.

use glam::{DVec2, DVec3, UVec2};

use super::hud::HudText;
use super::{Backdrop, Frame, Hud, Ink, PopupLayer, Scenery, colors};
use crate::base::color::Vision;
use crate::base::rotation::Rotation;
use crate::base::shared::Shared;
use crate::base::time::Ticks;
use crate::popup::{LivePopups, Looks, NamedStyle, Projector, REFERENCE_HEIGHT_PX, ScreenBox};
use crate::project::Preview;
use crate::scene::{DisplaySettings, PopupSettings};
use crate::world::{Pose, View};

/// How far from the camera samples stand.
pub(super) const DEPTH_CM: f64 = 1000.0;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum SampleBackground {
    Flat(Backdrop),
    World(Box<Scenery>),
}

/// It owns all that it is drawn from.
pub struct SamplePicture {
    pub(super) looks: Shared<Looks>,
    pub(super) live: LivePopups,
    pub(super) now: Ticks,
    pub(super) view: View,
    pub(super) size: UVec2,
    pub(super) labels: Vec<HudText>,
    pub(super) background: SampleBackground,
    pub(super) display: DisplaySettings,
}

impl SamplePicture {
    /// The looks for [`Self::looping`]. They move as in the game, but are all sized in the world.
    pub fn moving_looks(preview: &Preview) -> Shared<Looks> {
        let settings = PopupSettings {
            size: Default::default(),
            crowd: Default::default(),
            ..preview.scene.popup.clone()
        };
        Shared::new(Looks::of_samples(&settings, &preview.art.lettering, |_| {}))
    }

    /// One popup that lives again and again, with all of its path in the picture.
    pub fn looping(
        looks: &Shared<Looks>,
        style: NamedStyle,
        display: &DisplaySettings,
        size: UVec2,
        clock: Ticks,
    ) -> Self {
        const PAUSE_SECS: f64 = 0.25;
        const PATH_STEPS: i64 = 32;
        /// Room for outlines and glows, as a share of the path's size.
        const MARGIN: f32 = 1.25;

        let mut popup = style.sample(&looks.settings);
        popup.location = DVec3::X * DEPTH_CM;
        let lifetime = looks.animation(&popup).lifetime;
        // In this view a pixel is a cm.
        let mut view = view_ahead(DVec2::splat(REFERENCE_HEIGHT_PX / 2.0 / DEPTH_CM));
        let projector = Projector::new(&view, looks);
        let shown_at = |step| {
            projector.show(
                looks,
                &popup,
                &looks.extent(&popup),
                Ticks(lifetime.0 * step / PATH_STEPS),
            )
        };
        let path = (0..PATH_STEPS)
            .filter_map(shown_at)
            .map(|shown| shown.footprint)
            .reduce(ScreenBox::union);
        if let Some(path) = path {
            let middle_cm = (path.min.midpoint(path.max) - projector.size_px / 2.0).as_dvec2();
            view.pose.location = DVec3::new(0.0, middle_cm.x, -middle_cm.y);
            let cm_per_px = (path.size() * MARGIN / size.as_vec2()).max_element();
            view.tangents = (size.as_vec2() * cm_per_px).as_dvec2() / 2.0 / DEPTH_CM;
        }

        let mut live = LivePopups::default();
        live.push(popup);
        Self {
            looks: looks.clone(),
            live,
            now: Ticks(clock.0.rem_euclid((lifetime + Ticks::from_secs(PAUSE_SECS)).0)),
            view,
            size,
            labels: Vec::new(),
            background: SampleBackground::Flat(Backdrop::Plain(colors::SAMPLE_BACKGROUND)),
            display: display.clone(),
        }
    }

    pub fn frame(&self, ink: Ink, vision: Vision) -> Frame<'_> {
        let flat = |backdrop| Frame::of_backdrop(backdrop, self.view, self.size);
        let background = match &self.background {
            SampleBackground::World(world) if ink != Ink::FillMask => {
                Frame::of_world(Scenery { view: self.view, ..Scenery::clone(world) }, self.size)
            }
            SampleBackground::Flat(backdrop) if ink != Ink::FillMask => flat(backdrop.clone()),
            _ => flat(Backdrop::Plain(colors::BLACK)),
        };
        Frame {
            popups: Some(PopupLayer {
                live: &self.live,
                looks: &self.looks,
                now: self.now,
                display: &self.display,
                ink,
            }),
            hud: Hud { texts: self.labels.clone(), ..Hud::default() },
            vision,
            ..background
        }
    }
}

/// From the world's origin, along X.
pub(super) fn view_ahead(tangents: DVec2) -> View {
    View { pose: Pose { location: DVec3::ZERO, rotation: Rotation::default() }, tangents }
}
