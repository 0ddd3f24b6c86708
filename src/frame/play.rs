//! A frame of the run, made from the client's state alone.

use glam::{UVec2, Vec2};

use super::{Backdrop, Frame, Hud, Layers, Pit, PopupLayer, Scenery, bodies, stand_ins};
use crate::base::color::Color;
use crate::project::Preview;
use crate::sim::{Entity, RunAtTime};
use crate::world::View;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    /// The local player's screen, with its black, its effects and its interface.
    Player,
    /// The same world, from a camera that the game does not have.
    Onlooker,
}

impl<'a> Frame<'a> {
    pub fn of_run(
        preview: &'a Preview,
        show: &'a RunAtTime,
        seat: Seat,
        view: View,
        size: UVec2,
        layers: &Layers,
    ) -> Self {
        let (client, setup, is_player) = (&show.sim.client, show.setup(), seat == Seat::Player);
        let is_black = is_player && !client.black.is_empty();
        let first_person =
            (is_player && client.is_first_person(setup, show.now)).then_some(view.pose);
        let (is_shown, holds) =
            (|entity| client.entities.is_shown(entity), &client.settlement.holds);
        let party = (0..setup.party.len()).filter(|&who| is_shown(Entity::Member(who)));
        let party = party
            .flat_map(|who| bodies::member(show, who, first_person))
            .chain(stand_ins::characters(show));
        let shows_enemies = is_shown(Entity::Wave(client.world.wave));
        let enemies = client
            .world
            .enemies
            .iter()
            .filter(|_| shows_enemies)
            .filter_map(|enemy| bodies::enemy(show, enemy));
        let summons =
            client.world.summons.iter().filter(|summon| is_shown(Entity::Summon(summon.id)));
        let others = enemies.chain(summons.filter_map(|summon| bodies::summon(show, summon)));
        let is_staging = holds.camera.is_some() || holds.is_listening;
        let field = &setup.field;
        let world = Scenery {
            ground: (!layers.matte).then(|| setup.stage.site.ground.clone()),
            characters: party.chain(others.filter(|_| !layers.matte)).collect(),
            lines: if layers.matte || is_staging {
                Vec::new()
            } else {
                bodies::lines(show, layers.zoom)
            },
            pit: Pit { centre: field.world(field.pit()), radius: field.pit_radius },
            greyed: is_player && client.own.greyed && !client.settlement.is_running(),
            matte: layers.matte,
            ..Scenery::empty(
                view,
                if is_staging { setup.stage.site.origin } else { field.world(Vec2::ZERO) },
            )
        };

        Self {
            popups: (layers.fight && !is_black && !holds.is_listening)
                .then(|| PopupLayer { now: show.now, ..PopupLayer::of(preview, &show.playback) }),
            hud: match seat {
                _ if layers.matte => Hud::default(),
                Seat::Player => Hud::of_player(show, view, size, layers.language),
                Seat::Onlooker => Hud::of_onlooker(show, view, size, layers.language),
            },
            backdrop: is_black.then_some(Backdrop::Plain(Color::hex(0x000000))),
            vision: layers.vision,
            ..Self::of_world(world, size)
        }
    }
}
