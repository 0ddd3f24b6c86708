//! The dungeons of one scene. They share the cast and the constants, and each has its own place.
//!
//! There is always at least one, and code is handed the one that it works in. A file that lists none
//! has its only dungeon's keys at the top, and its spot under `[formation]`.

use std::sync::LazyLock;

use glam::{DVec2, DVec3};

use super::{
    Arena, Child, FormationSettings, GroundSettings, MAX_MEMBERS, Scene, Section, Setting, Value,
    label, section, within_the_world,
};
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::base::rotation::normalize_degrees;
use crate::base::rounding::to_decimals;
use crate::base::user_text::{excerpt, printable};

pub const MAX_DUNGEONS: usize = 64;

/// How far behind and to the side each pair of default markers stands from the pair before, in cm.
const DEFAULT_MARKER_STEP: DVec2 = DVec2::new(70.0, 170.0);

section! {
    pub struct PhotoSpot {
        /// The settlement spawn point, on which the party is centred while there are no markers.
        origin: DVec3 = DVec3::ZERO => label("Origin").fact().cm().parts(&["X", "Y", "Z"]);
        /// The way the party faces. Positive turns from +X toward +Y.
        yaw: f64 = 0.0 => label("Yaw").fact().unit("°").slider(-180.0, 180.0);
    }
}

section! {
    pub struct Marker {
        /// Where the member stands, before the lift. The first marker is the MVP's, and centres the row.
        location: DVec3 = DVec3::ZERO => label("Marker location").cm().parts(&["X", "Y", "Z"]);
        /// The way they face. It does not turn their camera.
        yaw: f64 = 0.0 => label("Marker yaw").unit("°").slider(-180.0, 180.0);
    }
}

section! {
    pub struct Dungeon {
        /// What the window, the reports and `--dungeon` call it.
        name: String = String::new() => label("Name").longest(64);
    }
    includes {
        spot: PhotoSpot;
    }
    tables {
        ground: GroundSettings => text!("Ground");
        arena: Arena => text!("Arena");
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
        let centre = self.markers.first().map_or(self.spot.origin, |marker| marker.location);
        centre.with_z(self.spot.origin.z)
    }

    /// One of its markers, or else where that is by default: in a V behind the spawn point, so that
    /// nobody stands in front of another's camera.
    pub fn marker(&self, index: usize) -> Marker {
        let PhotoSpot { origin, yaw } = self.spot;
        let side = if index.is_multiple_of(2) { 1.0 } else { -1.0 };
        let step =
            DVec2::from_angle(yaw.to_radians()).rotate(DEFAULT_MARKER_STEP * DVec2::new(1.0, side));
        // The MVP stands exactly on the spawn point, and the others on whole centimetres.
        let location = if index == 0 {
            origin
        } else {
            (origin - step.extend(0.0) * index.div_ceil(2) as f64).round()
        };
        self.markers.get(index).cloned().unwrap_or(Marker { location, yaw })
    }

    /// Moves and turns the base point, and the spawn point and the markers with it.
    pub fn move_to(&mut self, base: DVec3, yaw: f64) {
        let old_base = self.base_point();
        let turn_degrees = yaw - self.spot.yaw;
        let turn = DVec2::from_angle(turn_degrees.to_radians());
        let moved = |place: DVec3| {
            let from_base = place - old_base;
            let turned = turn.rotate(from_base.truncate()).extend(from_base.z);
            // Hundredths keep a saved scene readable.
            within_the_world((base + turned).map(|it| to_decimals(it, 2)))
        };
        self.spot.origin = moved(self.spot.origin);
        self.spot.yaw = yaw;
        for marker in &mut self.markers {
            marker.location = moved(marker.location);
            marker.yaw = normalize_degrees(marker.yaw + turn_degrees);
        }
    }
}

/// The file's `[formation]` table, which has the spot of an unlisted dungeon too.
struct FormationTable<'a>(&'a mut PhotoSpot, &'a mut FormationSettings);

impl Section for FormationTable<'_> {
    fn settings(&self) -> &'static [Setting] {
        static BOTH: LazyLock<Vec<Setting>> = LazyLock::new(|| {
            [PhotoSpot::default().settings(), FormationSettings::default().settings()].concat()
        });
        &BOTH
    }

    fn get(&self, key: &str) -> Value {
        if self.0.setting(key).is_some() { self.0.get(key) } else { self.1.get(key) }
    }

    fn set(&mut self, key: &str, value: &Value) -> Result<(), Text> {
        if self.0.setting(key).is_some() { self.0.set(key, value) } else { self.1.set(key, value) }
    }

    fn children(&mut self) -> Vec<(&'static str, Child<'_>)> {
        self.1.children()
    }
}

/// The tables and the list at the top of a file that hold its unlisted dungeon and its formation.
pub(super) fn top_level_keys<'a>(
    unlisted: &'a mut Dungeon,
    formation: &'a mut FormationSettings,
) -> Vec<(&'static str, Child<'a>)> {
    let Dungeon { name: _, spot, ground, arena, markers } = unlisted;
    vec![
        ("ground", Child::Table(Box::new(ground))),
        ("formation", Child::Table(Box::new(FormationTable(spot, formation)))),
        ("arena", Child::Table(Box::new(arena))),
        ("marker", Child::List { entries: markers, limit: MAX_MEMBERS }),
    ]
}

impl Scene {
    /// There is at least one.
    pub fn dungeons(&self) -> &[Dungeon] {
        if self.listed_dungeons.is_empty() {
            std::slice::from_ref(&self.unlisted_dungeon)
        } else {
            &self.listed_dungeons
        }
    }

    pub fn dungeons_mut(&mut self) -> &mut [Dungeon] {
        if self.listed_dungeons.is_empty() {
            std::slice::from_mut(&mut self.unlisted_dungeon)
        } else {
            &mut self.listed_dungeons
        }
    }

    /// What reports call a dungeon. An unlisted one needs no name.
    pub fn dungeon_title(&self, index: usize) -> Option<Text> {
        self.listed_dungeons.get(index).map(|dungeon| dungeon.title(index))
    }

    /// One of a dungeon's keys, such as `yaw` or `ground.file`, as `--set` spells it.
    pub fn dungeon_key(&self, index: usize, key: &str) -> String {
        match (self.listed_dungeons.is_empty(), PhotoSpot::default().setting(key)) {
            (false, _) => format!("dungeon.{index}.{key}"),
            (true, Some(_)) => format!("formation.{key}"),
            (true, None) => key.into(),
        }
    }

    /// Adds a copy of a dungeon at the end. From then on they are all listed.
    pub fn copy_dungeon(&mut self, index: usize) {
        let copy = Dungeon { name: String::new(), ..self.dungeons()[index].clone() };
        if self.listed_dungeons.is_empty() {
            self.listed_dungeons.push(std::mem::take(&mut self.unlisted_dungeon));
        }
        self.listed_dungeons.push(copy);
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
        (0..).map_while(|index| Some(self.dungeon_title(index)?.english()))
    }

    /// A warning for each setting that the listed dungeons leave without effect, and for each
    /// name that two of them share.
    pub fn dungeon_warnings(&self) -> Vec<Problem> {
        let own = &self.unlisted_dungeon;
        let unset = Dungeon::default();
        let mut warnings = Vec::new();
        for (key, is_set) in [
            ("formation.origin", own.spot.origin != unset.spot.origin),
            ("formation.yaw", own.spot.yaw != unset.spot.yaw),
            ("ground", own.ground != unset.ground),
            ("arena", own.arena != unset.arena),
            ("marker.0", own.markers != unset.markers),
        ] {
            if is_set && !self.listed_dungeons.is_empty() {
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
