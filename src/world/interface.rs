//! The parts of the screen that the game's interface covers.

use curtaincall_runtime::photo::BadgeLayout;
use glam::DVec2;

use super::LoadedScene;
use crate::base::color::contrast;
use crate::base::language::{Text, text};
use crate::base::shared::Shared;
use crate::formats::overlay::Overlay;
use crate::scene::{BadgeSettings, Screen, ShownIn};

/// A nameplate or a card, with its pictures.
#[derive(Clone, Debug, PartialEq)]
pub struct Badge {
    pub settings: BadgeSettings,
    picture: Option<Shared<Overlay>>,
    /// By the role's id.
    cards: Vec<(i64, Shared<Overlay>)>,
}

impl Badge {
    pub fn layout(&self) -> BadgeLayout {
        (&self.settings).into()
    }

    /// With none, they have the plain plate.
    pub fn picture_for(&self, role_id: i64) -> Option<&Shared<Overlay>> {
        self.cards
            .iter()
            .find(|(id, _)| *id == role_id)
            .map(|(_, card)| card)
            .or(self.picture.as_ref())
    }

    /// The least contrast that the name has with what is behind it, whatever the role.
    pub fn name_contrast(&self) -> f32 {
        let BadgeSettings { fill, opacity, name_color, name_at, .. } = self.settings;
        // What a plate lets through is taken to be the dark halo that names are drawn with.
        let behind = |picture: Option<&Shared<Overlay>>| {
            picture.map_or(fill.linear() * opacity as f32, |it| it.mean_color_across(name_at))
        };
        let pictures = self.cards.iter().map(|(_, card)| Some(card)).chain([self.picture.as_ref()]);
        pictures.map(|it| contrast(name_color.linear(), behind(it))).fold(f32::INFINITY, f32::min)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct CoveredArea {
    pub name: Text,
    /// The top left and the bottom right, as shares of the screen.
    pub corners: [DVec2; 2],
    /// With none, all of the rectangle is covered.
    pub picture: Option<Shared<Overlay>>,
    /// With none, it is on every screen.
    screens: Vec<Screen>,
}

impl CoveredArea {
    /// Those of `areas` that a screen has.
    pub fn on(areas: &[Self], screen: Screen) -> impl Iterator<Item = &Self> {
        areas.iter().filter(move |it| {
            it.screens.is_empty() || it.screens.iter().any(|own| own.has_shape_of(screen))
        })
    }

    /// What it covers, as boxes on the screen. A picture's are right to a 64th of its size.
    pub fn boxes(&self) -> Vec<[DVec2; 2]> {
        let [min, max] = self.corners;
        let on_screen = |corners: &[DVec2; 2]| corners.map(|it| min + it * (max - min));
        self.picture
            .as_ref()
            .map_or(vec![self.corners], |it| it.boxes.iter().map(on_screen).collect())
    }
}

impl LoadedScene {
    pub fn loaded_badges(&self) -> Vec<Badge> {
        let cards =
            || self.cast.iter().filter_map(|role| Some((role.role_id, self.overlay(&role.card)?)));
        let badge = |settings: &BadgeSettings| Badge {
            settings: settings.clone(),
            picture: self.overlay(&settings.picture),
            cards: cards().filter(|_| settings.shows_card).collect(),
        };
        self.badges.iter().map(badge).collect()
    }

    /// All that lies over the photo: the scene's rectangles, and the results panel.
    pub fn covered_areas(&self) -> Vec<CoveredArea> {
        let height = self.settlement.panel_height;
        let panel = CoveredArea {
            name: text!("the results panel"),
            corners: [DVec2::new(0.0, 1.0 - height), DVec2::ONE],
            picture: None,
            screens: Vec::new(),
        };
        self.ui_shown_in(ShownIn::Photo)
            .into_iter()
            .chain((height > 0.0).then_some(panel))
            .collect()
    }

    /// The scene's own rectangles that lie over the photo, or over the fight.
    pub fn ui_shown_in(&self, part: ShownIn) -> Vec<CoveredArea> {
        let rects = self.ui_rects.iter().enumerate();
        let shown = rects.filter(|(_, rect)| [part, ShownIn::Both].contains(&rect.shown));
        shown
            .map(|(index, rect)| CoveredArea {
                name: rect.title(index),
                corners: rect.corners(),
                picture: self.overlay(&rect.picture),
                screens: rect.screens.clone(),
            })
            .collect()
    }
}
