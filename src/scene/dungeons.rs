//! The dungeons of one scene. They share the cast and the constants, and each has its own place.
//!
//! The scene's own ground, origin, yaw, markers and arena are a dungeon too: its only one, if it
//! lists none. A listed dungeon is shown by copying it over those, so nothing that stages, plays
//! or edits a scene needs to know that there are several.

use glam::{DVec2, DVec3};

use super::{Arena, GroundSettings, MAX_MEMBERS, Marker, Scene, label, section, within_the_world};
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::base::rotation::normalize_degrees;
use crate::base::user_text::{excerpt, printable};

pub const MAX_DUNGEONS: usize = 64;

section! {
    pub struct Dungeon {
        /// What the window, the reports and `--dungeon` call it.
        name: String = String::new() => label("Name").longest(64);
        /// Its settlement spawn point, on which the party is centred while it has no markers.
        origin: DVec3 = DVec3::ZERO => label("Origin").cm().parts(&["X", "Y", "Z"]);
        /// The way the party faces. Positive turns from +X toward +Y.
        yaw: f64 = 0.0 => label("Yaw").unit("°").slider(-180.0, 180.0);
    }
    tables {
        ground: GroundSettings = GroundSettings::default();
        arena: Arena = Arena::default();
    }
    lists {
        markers as "marker": [Marker; MAX_MEMBERS];
    }
}

impl Dungeon {
    /// `index` is its place in the scene's list.
    pub fn title(&self, index: usize) -> Text {
        match self.name.trim() {
            "" => text!("Dungeon {number}", number = index + 1),
            name => printable(name).into(),
        }
    }

    /// Where the party is centred. It takes X and Y from the MVP's marker and Z from the spawn point.
    pub fn base_point(&self) -> DVec3 {
        let centre = self.markers.first().map_or(self.origin, |marker| marker.location);
        centre.with_z(self.origin.z)
    }

    /// Moves and turns the base point, and the spawn point and the markers with it.
    pub fn move_to(&mut self, base: DVec3, yaw: f64) {
        let old_base = self.base_point();
        let turn_degrees = yaw - self.yaw;
        let turn = DVec2::from_angle(turn_degrees.to_radians());
        let moved = |place: DVec3| {
            let from_base = place - old_base;
            let turned = turn.rotate(from_base.truncate()).extend(from_base.z);
            // Hundredths keep a saved scene readable.
            within_the_world(((base + turned) * 100.0).round() / 100.0)
        };
        self.origin = moved(self.origin);
        self.yaw = yaw;
        for marker in &mut self.markers {
            marker.location = moved(marker.location);
            marker.yaw = normalize_degrees(marker.yaw + turn_degrees);
        }
    }
}

impl Scene {
    /// The scene's own ground, spot, markers and arena, as a dungeon with no name.
    pub fn own_dungeon(&self) -> Dungeon {
        Dungeon {
            name: String::new(),
            origin: self.formation.origin,
            yaw: self.formation.yaw,
            ground: self.ground.clone(),
            arena: self.arena.clone(),
            markers: self.markers.clone(),
        }
    }

    /// The reverse of [`Self::own_dungeon`].
    pub fn set_own_dungeon(&mut self, dungeon: Dungeon) {
        let Dungeon { name: _, origin, yaw, ground, arena, markers } = dungeon;
        self.formation.origin = origin;
        self.formation.yaw = yaw;
        self.ground = ground;
        self.arena = arena;
        self.markers = markers;
    }

    /// Makes a listed dungeon the scene's own. It does nothing if there is no such dungeon.
    pub fn enter_dungeon(&mut self, index: usize) {
        if let Some(dungeon) = self.dungeons.get(index) {
            self.set_own_dungeon(dungeon.clone());
        }
    }

    /// The listed dungeons, or else the scene's own.
    pub fn dungeons_in_use(&self) -> Vec<Dungeon> {
        if self.dungeons.is_empty() { vec![self.own_dungeon()] } else { self.dungeons.clone() }
    }

    /// The ground of each of [`Self::dungeons_in_use`], with its full key.
    pub fn grounds(&self) -> Vec<(String, &GroundSettings)> {
        if self.dungeons.is_empty() {
            return vec![("ground".into(), &self.ground)];
        }
        let listed = self.dungeons.iter().enumerate();
        listed
            .map(|(index, dungeon)| (format!("dungeon.{index}.ground"), &dungeon.ground))
            .collect()
    }

    /// Lists a copy of the scene's own dungeon. The first time, that dungeon is listed too.
    pub fn add_dungeon(&mut self) {
        let own = self.own_dungeon();
        if self.dungeons.is_empty() {
            self.dungeons.push(own.clone());
            self.set_own_dungeon(Dungeon::default());
        }
        self.dungeons.push(own);
    }

    /// The place in the list of the dungeon with this title, in any case.
    pub fn find_dungeon(&self, name: &str) -> Result<usize> {
        let titles: Vec<_> = self.dungeon_titles().collect();
        let found = titles.iter().position(|title| title.to_lowercase() == name.to_lowercase());
        found.ok_or_else(|| {
            let name = excerpt(name);
            Problem::new(if titles.is_empty() {
                text!("there is no dungeon \"{name}\", as the scene lists none", name)
            } else {
                let names = titles.join(", ");
                text!("there is no dungeon \"{name}\"; write one of {names}", name, names)
            })
        })
    }

    fn dungeon_titles(&self) -> impl Iterator<Item = String> {
        self.dungeons.iter().enumerate().map(|(index, dungeon)| dungeon.title(index).english())
    }

    /// A warning for each setting that the listed dungeons leave without effect, and for each
    /// name that two of them share.
    pub fn dungeon_warnings(&self) -> Vec<Problem> {
        let own = self.own_dungeon();
        let unset = Dungeon::default();
        let mut warnings = Vec::new();
        for (key, is_set) in [
            ("formation.origin", own.origin != unset.origin),
            ("formation.yaw", own.yaw != unset.yaw),
            ("ground", own.ground != unset.ground),
            ("arena", own.arena != unset.arena),
            ("marker.0", own.markers != unset.markers),
        ] {
            if is_set && !self.dungeons.is_empty() {
                let advice = text!("has no effect, as each [[dungeon]] has its own; set it there");
                warnings.push(Problem::new(advice).in_field(key));
            }
        }
        for (index, title) in self.dungeon_titles().enumerate() {
            if self.find_dungeon(&title) != Ok(index) {
                let advice = text!("an earlier dungeon has this name too; give each its own");
                warnings.push(Problem::new(advice).in_field(format!("dungeon.{index}.name")));
            }
        }
        warnings
    }
}
