//! Ready devices: a screen, the part of it that is safe, and what is cut out of it.
//!
//! The figures are those of each device held sideways, rounded outward.

use super::{DeviceSafeArea, MAX_SCREENS, MAX_UI_RECTS, Scene, Screen, ShownIn, UiRect};
use crate::base::language::{Text, text};
use crate::base::rounding::to_decimals;

pub struct ReadyDevice {
    pub name: Text,
    pub screen: Screen,
    /// Left, top, right and bottom, as shares of the screen.
    safe_area: Option<[f64; 4]>,
    /// On the left. The player may hold it the other way round, so it is mirrored too.
    cut_out: Option<[f64; 4]>,
}

impl ReadyDevice {
    pub const ALL: [Self; 6] = [
        Self {
            name: text!("iPhone with an island"),
            screen: Screen::size(2556.0, 1179.0),
            safe_area: Some([0.07, 0.0, 0.93, 0.946]),
            cut_out: Some([0.012, 0.339, 0.057, 0.661]),
        },
        Self {
            name: text!("iPhone with a notch"),
            screen: Screen::size(2532.0, 1170.0),
            safe_area: Some([0.056, 0.0, 0.944, 0.946]),
            cut_out: Some([0.0, 0.292, 0.041, 0.708]),
        },
        Self {
            name: text!("Android phone with a punch hole"),
            screen: Screen::size(2400.0, 1080.0),
            safe_area: Some([0.055, 0.0, 0.945, 0.94]),
            cut_out: Some([0.012, 0.463, 0.046, 0.537]),
        },
        Self {
            name: text!("iPad"),
            screen: Screen::size(2360.0, 1640.0),
            safe_area: Some([0.0, 0.0, 1.0, 0.975]),
            cut_out: None,
        },
        Self {
            name: text!("Steam Deck"),
            screen: Screen::size(1280.0, 800.0),
            safe_area: None,
            cut_out: None,
        },
        Self {
            name: text!("Television"),
            screen: Screen::size(1920.0, 1080.0),
            safe_area: Some([0.05, 0.05, 0.95, 0.95]),
            cut_out: None,
        },
    ];

    pub fn is_in(&self, scene: &Scene) -> bool {
        scene.camera.screens.contains(&self.screen)
    }

    pub fn fits_in(&self, scene: &Scene) -> bool {
        scene.camera.screens.len().max(scene.camera.safe_areas.len()) < MAX_SCREENS
            && scene.ui_rects.len() + 2 <= MAX_UI_RECTS
    }

    /// `name` is what its cut-outs are called.
    pub fn add_to(&self, scene: &mut Scene, name: &str) {
        let screen = self.screen;
        scene.camera.screens.push(screen);
        scene
            .camera
            .safe_areas
            .extend(self.safe_area.map(|edges| DeviceSafeArea { screen, edges }));
        for edges in self.cut_outs() {
            scene.ui_rects.push(UiRect {
                name: name.into(),
                edges,
                shown: ShownIn::Both,
                screens: vec![screen],
                ..UiRect::default()
            });
        }
    }

    /// The last screen of a scene stays.
    pub fn remove_from(&self, scene: &mut Scene) {
        if scene.camera.screens.iter().any(|&it| it != self.screen) {
            scene.camera.screens.retain(|&it| it != self.screen);
        }
        scene.camera.safe_areas.retain(|it| it.screen != self.screen);
        scene.ui_rects.retain(|it| {
            it.screens != [self.screen] || self.cut_outs().all(|edges| edges != it.edges)
        });
    }

    fn cut_outs(&self) -> impl Iterator<Item = [f64; 4]> {
        let mirrored = |edge: f64| to_decimals(1.0 - edge, 3);
        self.cut_out.into_iter().flat_map(move |[left, top, right, bottom]| {
            [[left, top, right, bottom], [mirrored(right), top, mirrored(left), bottom]]
        })
    }
}
