//! Puts a preview's parts into a frame.

use glam::{DVec2, DVec3, UVec2};

use super::{
    ALERT, Backdrop, Character, Frame, Ink, Label, Material, PopupLayer, Scenery, overlays,
};
use crate::base::color::{Color, Vision};
use crate::base::language::{Language, Translator, tr};
use crate::base::rotation::Rotation;
use crate::popup::Playback;
use crate::project::Preview;
use crate::world::{Pose, Stage, StagedMember, View, half_angle_tangent};

const OVERVIEW_FOV: f64 = 62.0;
pub const ENEMY: Color = Color::hex(0x5d4a55);
const NAME: Color = Color::hex(0xf2ede4);
const SELECTED: Color = Color::hex(0xffc857);

/// What a picture shows besides the party.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layers {
    pub names: bool,
    /// Enemies and popups.
    pub fight: bool,
    pub frustum: bool,
    pub party_box: bool,
    pub rays: bool,
    /// The party white, and nothing else.
    pub matte: bool,
    /// The frustum of the fit that the scene did not choose.
    pub other_fit: bool,
    pub markers: bool,
    /// A camera to draw besides the photo's.
    pub other_camera: Option<View>,
    /// Members to single out, as a bit for each slot.
    pub selected: u8,
    pub cropped: u8,
    /// The scene's backdrop, if it has one, in place of the world.
    pub backdrop: bool,
    pub vision: Vision,
    /// Of names and of the game's interface.
    pub language: Language,
    /// Pixels per point, for text and lines.
    pub zoom: f32,
}

impl Layers {
    /// What the player sees.
    pub const PHOTO: Self = Self {
        names: true,
        fight: true,
        frustum: false,
        party_box: false,
        rays: false,
        matte: false,
        other_fit: false,
        markers: false,
        other_camera: None,
        selected: 0,
        cropped: 0,
        backdrop: false,
        vision: Vision::Normal,
        language: Language::English,
        zoom: 1.0,
    };
    pub const OVERVIEW: Self =
        Self { frustum: true, other_fit: true, party_box: true, rays: true, ..Self::PHOTO };
    pub const MATTE: Self = Self { names: false, fight: false, matte: true, ..Self::PHOTO };
}

impl<'a> PopupLayer<'a> {
    pub fn of(preview: &'a Preview, playback: &'a Playback) -> Self {
        let scene = &preview.scene;
        let art = &preview.art;
        let (live, now) = (playback.live(), playback.now());
        Self { live, now, settings: &scene.popup, display: &scene.display, art, ink: Ink::Whole }
    }
}

impl<'a> Frame<'a> {
    /// The preview at the time that its playback stands at.
    pub fn new(
        preview: &'a Preview,
        playback: &'a Playback,
        view: View,
        size: UVec2,
        layers: &Layers,
    ) -> Self {
        let picture = preview.art.backdrop.clone().filter(|_| layers.backdrop);
        let layers = &Layers { names: layers.names && picture.is_none(), ..*layers };
        Self {
            popups: layers.fight.then(|| PopupLayer::of(preview, playback)),
            backdrop: picture.map(|picture| Backdrop::Picture { picture, zoom: 1.0 }),
            ..Self::of_stage(preview.stage(), view, size, layers)
        }
    }

    /// One line of text on black.
    pub fn caption(text: String, size: UVec2) -> Self {
        let pose = Pose { location: DVec3::NEG_X * 100.0, rotation: Rotation::default() };
        let view = View { pose, tangents: DVec2::ONE };
        let world = Scenery { matte: true, ..Scenery::empty(view, DVec3::ZERO) };
        let labels = vec![Label { text, at: DVec3::NEG_Z * 90.0, color: NAME }];
        Self { labels, label_size: size.y as f32 * 0.56, ..Self::of_world(world, size) }
    }

    pub(super) fn of_world(world: Scenery, size: UVec2) -> Self {
        let (labels, hud, vision) = (Vec::new(), Default::default(), Vision::Normal);
        Self { size, world, labels, label_size: 0.0, popups: None, hud, backdrop: None, vision }
    }

    /// A still picture, with no popups.
    pub fn of_stage(stage: &Stage, view: View, size: UVec2, layers: &Layers) -> Self {
        let world = Scenery {
            ground: (!layers.matte).then(|| stage.site.ground.clone()),
            characters: characters(stage, layers),
            lines: overlays::lines(stage, layers),
            matte: layers.matte,
            ..Scenery::empty(view, stage.site.origin)
        };
        let labels = stage
            .slots
            .iter()
            .filter(|_| layers.names)
            .map(|slot| nameplate(slot, layers.language))
            .collect();
        Self {
            labels,
            label_size: 12.5 * layers.zoom,
            vision: layers.vision,
            ..Self::of_world(world, size)
        }
    }
}

fn characters(stage: &Stage, layers: &Layers) -> Vec<Character> {
    let yaw = stage.site.yaw;
    let party = stage.slots.iter().enumerate().map(|(index, slot)| Character {
        highlight: [(layers.selected, SELECTED), (layers.cropped, ALERT)]
            .into_iter()
            .find(|(slots, _)| slots >> index & 1 == 1)
            .map(|(_, color)| color),
        ..Character::standing(&slot.body, slot.feet, slot.yaw, slot.member.outfit_color())
    });
    let enemies =
        stage.enemies.iter().filter(|enemy| layers.fight && enemy.is_drawn).map(|enemy| {
            Character {
                look: Material::Enemy,
                ..Character::standing(&enemy.body, enemy.feet, yaw, ENEMY)
            }
        });
    party.chain(enemies).collect()
}

fn nameplate(slot: &StagedMember, language: Language) -> Label {
    let at = slot.feet + DVec3::Z * (slot.body.height + 6.0);
    if slot.grounded {
        Label { text: language.translate(slot.member.title()), at, color: NAME }
    } else {
        Label {
            text: tr!(language, "{name} (no ground)", name = slot.member.title()),
            at,
            color: ALERT,
        }
    }
}

/// The free camera's lens. On any shape of picture it shows all that it does on a 3:2 one.
pub fn overview_tangents(aspect: f64) -> DVec2 {
    DVec2::new(1.0, 1.0 / aspect) * half_angle_tangent(OVERVIEW_FOV) * (aspect / 1.5).max(1.0)
}

/// A three-quarter view of the party and the photo camera, and the point it looks at.
pub fn overview(stage: &Stage, aspect: f64) -> (View, DVec3) {
    let target = stage.bounds.centre().lerp(stage.shot.pose.location, 0.12);
    let span = (stage.bounds.extent().length() * 1.6).max(stage.shot.distance * 0.88).max(420.0);
    let rotation = Rotation::new(-17.0, stage.site.yaw + 180.0 + 27.0);
    let location = target - rotation.axes().forward * span / half_angle_tangent(OVERVIEW_FOV);
    (View { pose: Pose { location, rotation }, tangents: overview_tangents(aspect) }, target)
}
