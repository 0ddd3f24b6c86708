//! One frame of popups as Curtain Call draws it, with the hits and the camera that give it.
//!
//! The hits are played as a log is played in the window, and written down as a game would push them.
//! So a game that draws the same picture has its library, its data and its material right.

mod board;

use curtaincall_runtime::popups::{GameHit, KIND, PLAIN_KINDS, PopupData, SIDE, Side};
use glam::{DVec3, UVec2, Vec2, dvec2, uvec2};

use super::Handoff;
use crate::base::color::Color;
use crate::base::files::png_bytes;
use crate::base::problem::{Problem, Result};
use crate::base::rotation::Rotation;
use crate::base::shared::Shared;
use crate::base::time::Ticks;
use crate::formats::hit_log::{HitKind, LogColumn};
use crate::frame::{Backdrop, Frame, PopupLayer};
use crate::popup::{Combat, Playback, Sight};
use crate::project::Preview;
use crate::render::Renderer;
use crate::scene::{DisplaySettings, Scene};
use crate::world::{Pose, View};

/// The picture, and its hits and camera.
pub const FILES: [&str; 2] = ["proof/frame.png", "proof/hits.tsv"];
const SIZE: UVec2 = uvec2(1280, 720);
const GROUND: Color = Color::hex(0x2c3040);
/// The camera is off the origin and off the axes, so that a mistake in either shows.
const LOCATION: DVec3 = DVec3::new(1200.0, -3400.0, 600.0);
const PITCH: f64 = -12.0;
const YAW: f64 = 35.0;
const FOV: f64 = 70.0;
/// The oldest popup is this far through its life.
const OLDEST_AGE: f64 = 0.85;

const HEADING: &str = "\
# The hits and the camera of frame.png. Push them all, tick once at `now` with no HUD boxes, and draw
# over the ground's sRGB colour. Cells are separated by tabs, and have the names of CcHit's and CcCamera's fields.
#\ttime\ttarget\tsource\tamount\tmax_health\tx\ty\tz\tenemy_type\tradius\thalf_height\tflags\tcolumn and value of each tag
";

impl Handoff {
    /// It must have its `data/` already.
    pub fn add_proof(&mut self, preview: &Preview, renderer: &mut Renderer) -> Result<()> {
        let name = format!("data/{}", PopupData::FILE);
        let (_, data) = self.files.iter().find(|it| it.0 == name).expect("the data comes first");
        let tuned = PopupData::read(data).map_err(|why| Problem::new(why.0))?;
        let scene = &preview.scene;
        let tangents = dvec2(1.0, f64::from(SIZE.y) / f64::from(SIZE.x));
        let view = View {
            pose: Pose { location: LOCATION, rotation: Rotation::new(PITCH, YAW) },
            tangents: tangents * (FOV.to_radians() / 2.0).tan(),
        };
        let now = Ticks::from_secs(tuned.base.lifetime * OLDEST_AGE);

        let log = Shared::new(board::log(scene, &tuned, &view, now.secs())?);
        let mut combat = Combat::new(scene, preview.stage(), Some(log), preview.styling(None));
        combat.camera_location = LOCATION;
        let mut playback = Playback::new(combat, Some(Shared::new(Sight::through(view))));
        playback.go_to(now);

        // A game's tone curve is its own, so the preview's is left out.
        let display = DisplaySettings::default();
        let picture = renderer.picture(&Frame {
            popups: Some(PopupLayer { display: &display, ..PopupLayer::of(preview, &playback) }),
            ..Frame::of_backdrop(Backdrop::Plain(GROUND), view, SIZE)
        })?;
        self.add(FILES[0], png_bytes(&picture.into())?);
        self.add(FILES[1], script(&playback.combat, scene, now));
        Ok(())
    }
}

/// `script.hpp` in the sample game reads it.
fn script(combat: &Combat, scene: &Scene, now: Ticks) -> String {
    let (UVec2 { x: width, y: height }, DVec3 { x, y, z }) = (SIZE, LOCATION);
    let [red, green, blue] = GROUND.0;
    let hits: String = (0..combat.hits.count()).map(|it| hit_line(combat, scene, it)).collect();
    format!(
        "{HEADING}{hits}size\t{width}\t{height}\nlocation\t{x}\t{y}\t{z}\nrotation\t{PITCH}\t{YAW}\t0\n\
         fov\t{FOV}\nground\t{red}\t{green}\t{blue}\nnow\t{}\n",
        now.secs()
    )
}

fn hit_line(combat: &Combat, scene: &Scene, number: usize) -> String {
    let (hits, columns) = (&combat.hits, combat.columns());
    let (hit, target) = (hits.hit(number), hits.target(number));
    let cell = |name: &str| columns.find(name).map_or("", |it| it.values[(it.code_of)(number)]);
    let flags = [
        (GameHit::CRITICAL, hit.kind == HitKind::Critical),
        (GameHit::HEAL, hit.kind == HitKind::Heal),
        (GameHit::OWN, hit.is_own),
        (GameHit::FROM_PARTY, hit.is_own || cell(SIDE) == Side::KEYS[Side::Teammate as usize]),
        (GameHit::ON_PARTY, target.is_member),
    ];
    let flags: u32 = flags.iter().map(|&(flag, is_set)| flag * u32::from(is_set)).sum();
    let (Vec2 { x: radius, y: half_height }, overrides) = combat.target_of(&hit);
    let enemy_type = scene.enemy_types.iter().find(|it| it.popup == *overrides).map(|it| it.id);

    let others = hits.log().into_iter().flat_map(|log| &log.other_columns).map(|it| &*it.name);
    let names = others.chain([KIND, LogColumn::Source.key(), LogColumn::Target.key()]);
    let is_tag = |&(name, value): &(&str, &str)| {
        let is_plain_kind = name == KIND && PLAIN_KINDS.contains(&value);
        !value.is_empty() && !value.contains(char::is_control) && !is_plain_kind
    };
    let tags = names.map(|name| (name, cell(name))).filter(is_tag);
    let DVec3 { x, y, z } = combat.place_of(&hit);
    format!(
        "hit\t{}\t{}\t{}\t{}\t{}\t{x}\t{y}\t{z}\t{}\t{radius}\t{half_height}\t{flags}{}\n",
        hits.time(number).secs(),
        // To a game, 0 is nobody.
        target.individual + 1,
        hits.source(number).map_or(0, |it| it + 1),
        hit.amount,
        combat.max_health(&hit),
        enemy_type.unwrap_or_default(),
        tags.map(|(name, value)| format!("\t{name}\t{value}")).collect::<String>(),
    )
}
