//! The team's own interface, over whatever else the HUD has.

use glam::{DVec2, UVec2, vec2};

use super::{Area, Hud, HudText, Mark, Shape};
use crate::base::color::Color;
use crate::base::language::{Language, Translator};
use crate::base::shared::Shared;
use crate::formats::overlay::Overlay;
use crate::frame::Layers;
use crate::scene::{BadgeSettings, Member, Screen};
use crate::world::{Badge, CoveredArea, Stage, View, picture_size};

impl Hud {
    /// Adds all that the team lays over its photo.
    pub fn over_photo(self, stage: &Stage, view: &View, size: UVec2, layers: &Layers) -> Self {
        let (presentation, place) = (&stage.site.presentation, ScreenPlaces::new(size, layers));
        let mut hud = self.with_pictures_of(&presentation.interface, size, layers);
        let optics = stage.rig.optics(place.screen.aspect());
        for badge in &presentation.badges {
            let members =
                stage.slots.iter().map(|slot| (slot.feet - view.pose.location, slot.body.height));
            let placed = badge.layout().place(members, &view.pose.rotation.axes(), &optics);
            for (slot, span) in stage.slots.iter().zip(placed.spans) {
                hud.add_badge(
                    badge,
                    &slot.member,
                    place.area(optics.corners_of(span)),
                    layers.language,
                );
            }
        }
        hud
    }

    fn add_badge(&mut self, badge: &Badge, member: &Member, area: Area, language: Language) {
        const CORNER_PX: f32 = 10.0;
        const NAME_WIDTH_SHARE: f32 = 0.9;
        let BadgeSettings { size, fill, opacity, name_size, name_color, name_at, .. } =
            badge.settings;
        let scale = area.size.y / size.y as f32;
        self.marks.push(match badge.picture_for(member.role_id) {
            Some(picture) => picture_mark(picture, area),
            None => {
                let corner = (CORNER_PX * scale).min(area.size.min_element() / 2.0);
                Mark { area, shape: Shape::Plate { corner }, color: fill, opacity: opacity as f32 }
            }
        });
        self.texts.extend((name_size > 0.0).then(|| HudText {
            text: language.translate(member.title()),
            at: area.min + area.size * vec2(0.5, name_at as f32),
            align: 0.5,
            size: (name_size.min(size.y) as f32 * scale).round().max(1.0),
            widest: area.size.x * NAME_WIDTH_SHARE,
            color: name_color,
        }));
    }

    /// Adds those of the areas that have a picture and are on this screen.
    pub fn with_pictures_of(mut self, areas: &[CoveredArea], size: UVec2, layers: &Layers) -> Self {
        let place = ScreenPlaces::new(size, layers);
        for area in CoveredArea::on(areas, place.screen) {
            self.marks
                .extend(area.picture.as_ref().map(|it| picture_mark(it, place.area(area.corners))));
        }
        self
    }
}

/// Where the shares of a screen are among the pixels of its picture.
struct ScreenPlaces {
    screen: Screen,
    picture_px: DVec2,
    /// It is larger where there are black bars.
    screen_px: DVec2,
}

impl ScreenPlaces {
    fn new(size: UVec2, layers: &Layers) -> Self {
        let picture_px = size.as_dvec2();
        let screen = layers.screen.unwrap_or(Screen::size(picture_px.x, picture_px.y));
        Self {
            screen,
            picture_px,
            screen_px: picture_px * screen.pixels() / picture_size(picture_px, screen.pixels()),
        }
    }

    fn area(&self, corners: [DVec2; 2]) -> Area {
        let [min, max] =
            corners.map(|share| ((share - 0.5) * self.screen_px + self.picture_px / 2.0).as_vec2());
        Area { min, size: max - min }
    }
}

fn picture_mark(picture: &Shared<Overlay>, area: Area) -> Mark {
    Mark { area, shape: Shape::Picture(picture.clone()), color: Color::hex(0xffffff), opacity: 1.0 }
}
