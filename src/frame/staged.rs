//! The frame of a party that stands in its line-up.

use glam::{DVec3, UVec2};

use super::{
    Acting, Backdrop, Character, DepthOfField, Frame, Hud, Label, Layers, Material, PopupLayer,
    Scenery, colors, overlays,
};
use crate::base::color::Color;
use crate::base::language::{Language, Translator, text};
use crate::base::shared::Shared;
use crate::formats::footage::Footage;
use crate::popup::Playback;
use crate::project::Preview;
use crate::scene::ShownIn;
use crate::world::{Action, Stage, StagedMember, View, picture_size};

const NAMEPLATE_POINTS: f32 = 12.5;
const NAMEPLATE_ABOVE_HEAD_CM: f64 = 6.0;

impl<'a> Frame<'a> {
    /// The preview's stage, with the popups that are live in `playback`.
    pub fn new(
        preview: &'a Preview,
        playback: &'a Playback,
        view: View,
        size: UVec2,
        layers: &Layers,
    ) -> Self {
        Self {
            popups: layers.fight.then(|| PopupLayer::of(preview, playback)),
            ..Self::of_stage(preview.stage(), view, size, layers)
        }
    }

    /// The same as the player sees it in a fight: over the backdrop or under the HUD, with the party facing the hits.
    pub(super) fn of_staged_fight(
        preview: &'a Preview,
        playback: &'a Playback,
        view: View,
        size: UVec2,
        layers: &Layers,
    ) -> Self {
        let mut frame =
            Self::new(preview, playback, view, size, &Layers { names: false, ..*layers });
        let backdrop = preview.art.backdrop.clone().filter(|_| !layers.matte);
        frame.backdrop =
            backdrop.map(|footage| Backdrop::of_game(footage, preview, playback, &view));
        for member in frame.world.characters.iter_mut().filter(|it| it.look == Material::Ally) {
            member.rotation.yaw = view.pose.rotation.yaw;
        }
        if layers.hud && frame.backdrop.is_none() {
            frame.hud = Hud::of_staged_fight(&preview.scene, view, size, layers.language);
        }
        if !layers.matte {
            frame.hud = frame.hud.with_pictures_of(
                &preview.scene.ui_shown_in(ShownIn::Fight),
                size,
                layers,
            );
        }
        frame
    }

    /// Shows other popups in place of its own, if it shows any.
    pub fn with_popups(self, popups: PopupLayer<'a>) -> Self {
        Self { popups: self.popups.map(|_| popups), ..self }
    }

    /// A stage with no popups.
    pub fn of_stage(stage: &Stage, view: View, size: UVec2, layers: &Layers) -> Self {
        let characters = characters(stage, layers);
        let (settings, party) =
            (&stage.site.presentation.depth_of_field, &characters[..stage.slots.len()]);
        let depth_of_field = match (layers.acting, party) {
            _ if !layers.is_filmed => None,
            (Acting::CloseUp(_), [mvp]) => DepthOfField::of_close_up(settings, &view, mvp),
            _ => DepthOfField::of_photo(settings, &view, party, stage.mvp_slot),
        };
        let world = Scenery {
            depth_of_field,
            ground: (!layers.matte).then(|| stage.site.ground.clone()),
            light: stage.site.light_at(stage.site.origin),
            characters,
            lines: overlays::lines(stage, layers),
            matte: layers.matte,
            ..Scenery::empty(view, stage.site.origin)
        };
        let badges = &stage.site.presentation.badges;
        let has_own_names =
            layers.is_filmed && layers.hud && badges.iter().any(|it| it.settings.name_size > 0.0);
        let named = if layers.names && !has_own_names { &stage.slots[..] } else { &[] };
        Self {
            labels: named.iter().map(|slot| nameplate(slot, layers.language)).collect(),
            label_size: NAMEPLATE_POINTS * layers.zoom,
            vision: layers.vision,
            hud: match (layers.acting, &stage.slots[..]) {
                (Acting::CloseUp(_), [mvp]) if layers.hud => {
                    Hud::of_close_up(&mvp.member, view, size, layers.language)
                }
                (Acting::Photo(_), _) if layers.hud && layers.is_filmed => {
                    Hud::default().over_photo(stage, &view, size, layers)
                }
                _ => Hud::default(),
            },
            ..Self::of_world(world, size)
        }
    }
}

impl Backdrop {
    /// The footage is what the player's camera showed on a screen of its own shape. Another screen shows more or
    /// less of it, by the axis rule, so each enemy stays on its monster.
    fn of_game(
        footage: Shared<Footage>,
        preview: &Preview,
        playback: &Playback,
        view: &View,
    ) -> Self {
        let (now, size) = (playback.now(), footage.size().as_dvec2());
        let filmed =
            preview.player_camera_at(now).view(&preview.scene.camera, size.x / size.y).tangents;
        // A camera that keeps its shape was filmed with its black bars.
        let with_bars = filmed * size / picture_size(filmed, size);
        let [first_hit, _] = playback.combat.hits.span().unwrap_or_default();
        let frame =
            footage.frame_at((now - first_hit).secs() + preview.scene.display.backdrop_offset);
        Self::Footage { footage, frame, span: (view.tangents / with_bars).as_vec2() }
    }
}

fn characters(stage: &Stage, layers: &Layers) -> Vec<Character> {
    let mut characters = Vec::new();
    for (index, slot) in stage.slots.iter().enumerate() {
        let standing =
            Character::standing(&slot.body, slot.feet, slot.yaw, slot.member.outfit_color());
        let acting = match layers.acting {
            Acting::Photo(secs) => standing.playing(Action::Photo, secs),
            Acting::CloseUp(secs) => Character {
                is_outlined: layers.is_filmed,
                ..standing.playing(Action::CloseUp, secs)
            },
            Acting::Clip(pose) => Character { pose, ..standing },
        };
        characters.push(Character {
            highlight: highlight(index, layers),
            toon: stage.site.presentation.toon_of(slot.member.role_id),
            ..acting
        });
    }
    if !layers.matte {
        characters.extend(
            stage.slots.iter().filter_map(|slot| Character::riser_under(slot, &stage.site)),
        );
    }
    if layers.fight {
        for enemy in stage.enemies.iter().filter(|enemy| enemy.is_drawn) {
            characters.push(Character {
                look: Material::Enemy,
                ..Character::standing(&enemy.body, enemy.feet, stage.site.yaw, colors::ENEMY)
            });
        }
    }
    characters
}

fn highlight(slot_index: usize, layers: &Layers) -> Option<Color> {
    let is_in = |slot_bits: u8| slot_bits >> slot_index & 1 == 1;
    if is_in(layers.selected) {
        Some(colors::SELECTED)
    } else if is_in(layers.flawed) {
        Some(colors::ALERT)
    } else {
        None
    }
}

fn nameplate(slot: &StagedMember, language: Language) -> Label {
    let name = slot.member.title();
    let (text, color) = if slot.grounded {
        (name, colors::LABEL)
    } else {
        (text!("{name} (no ground)", name), colors::ALERT)
    };
    let at = slot.feet + DVec3::Z * (slot.body.height + NAMEPLATE_ABOVE_HEAD_CM);
    Label { text: language.translate(text), at, color }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::Document;

    #[test]
    fn each_member_faces_the_way_of_their_own_slot() {
        let demo = Document::open(None, &[]).unwrap().scene;
        let mut stage = Stage::new(&demo.into());
        let yaws = [-35.0, -25.0, -15.0, -5.0, 5.0, 15.0, 25.0, 35.0];
        for (slot, yaw) in stage.slots.iter_mut().zip(yaws) {
            slot.yaw = yaw;
        }
        let party = characters(&stage, &Layers::MATTE);
        assert_eq!(party.iter().map(|member| member.rotation.yaw).collect::<Vec<_>>(), yaws);
    }
}
