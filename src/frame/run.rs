//! The frame of one moment in the run. It shows what the client knows, as the game would.

use glam::{UVec2, Vec2};

use super::{
    Backdrop, Character, Frame, Hud, Layers, Pit, PopupLayer, Scenery, Seat, bodies, colors, crowd,
    fight_lines, stand_ins,
};
use crate::popup::Playback;
use crate::project::Preview;
use crate::scene::ShownIn;
use crate::sim::{Entity, Phase, Place, RunAtTime};
use crate::world::{Pose, View};

impl<'a> Frame<'a> {
    pub(super) fn of_run(
        preview: &'a Preview,
        playback: &'a Playback,
        run: &RunAtTime,
        seat: Seat,
        view: View,
        size: UVec2,
        layers: &Layers,
    ) -> Self {
        let client = &run.sim.client;
        let is_black = seat == Seat::Player && client.is_black();
        let is_fight_hidden = client.settlement.holds.is_listening;
        let shows_popups = layers.fight
            && if seat == Seat::Player { run.shows_popups() } else { !is_fight_hidden };
        let popups = PopupLayer::of(preview, playback);
        let hud = match seat {
            _ if layers.matte || !layers.hud => Hud::default(),
            Seat::Player => Hud::of_player(run, view, size, layers.language),
            Seat::Onlooker => Hud::of_onlooker(run, view, size, layers.language),
        };
        let hud = match client.settlement.phase {
            _ if layers.matte || is_black || seat != Seat::Player => hud,
            None => hud.with_pictures_of(&preview.scene.ui_shown_in(ShownIn::Fight), size, layers),
            Some(Phase::Photo) if client.settlement.is_staged => {
                hud.over_photo(run.photo_stage(), &view, size, layers)
            }
            Some(_) => hud,
        };
        Self {
            popups: shows_popups.then_some(popups),
            hud,
            backdrop: is_black.then_some(Backdrop::Plain(colors::BLACK)),
            vision: layers.vision,
            ..Self::of_world(scenery(run, seat, view, size, layers), size)
        }
    }
}

fn scenery(run: &RunAtTime, seat: Seat, view: View, size: UVec2, layers: &Layers) -> Scenery {
    let client = &run.sim.client;
    let setup = run.setup();
    let field = &setup.field;
    let is_player = seat == Seat::Player;
    let is_first_person = is_player && client.is_first_person(setup);
    // Once the settlement has taken the camera or hidden the fight, the arena no longer matters.
    let holds = &client.settlement.holds;
    let is_staging = holds.camera.is_some() || holds.is_listening;

    let focus = if is_staging { setup.stage.site.origin } else { field.ground_at(Vec2::ZERO) };
    let mut scenery = Scenery {
        light: setup.stage.site.light_at(focus),
        depth_of_field: is_player.then(|| stand_ins::depth_of_field(run, &view)).flatten(),
        characters: party(run, is_first_person.then_some(view.pose)),
        pit: Pit { centre: field.ground_at(field.pit()), radius: field.pit_radius },
        greyed: is_player && client.own_death.greyed && !client.settlement.is_running(),
        matte: layers.matte,
        ..Scenery::empty(view, focus)
    };
    if !layers.matte {
        scenery.ground = Some(setup.stage.site.ground.clone());
        let lined_up = holds.stand_ins.iter().filter(|it| it.place == Place::Slot);
        scenery.characters.extend(
            lined_up
                .filter_map(|it| Character::riser_under(run.slot_of(it.who), &setup.stage.site)),
        );
        add_enemies_and_summons(&mut scenery.characters, run);
        crowd::thin_out(&mut scenery.characters, &view, size);
        if !is_staging {
            scenery.lines = fight_lines::lines(run, layers.zoom);
        }
    }
    scenery
}

/// The members who are shown, and the stand-ins who replace them in the settlement.
fn party(run: &RunAtTime, first_person_camera: Option<Pose>) -> Vec<Character> {
    (0..run.setup().party.len())
        .filter(|&who| run.sim.client.entities.is_shown(Entity::Member(who)))
        .flat_map(|who| bodies::member(run, who, first_person_camera))
        .chain(stand_ins::characters(run))
        .collect()
}

fn add_enemies_and_summons(characters: &mut Vec<Character>, run: &RunAtTime) {
    let snapshot = &run.sim.client.snapshot;
    let entities = &run.sim.client.entities;
    if entities.is_shown(Entity::Wave(snapshot.wave)) {
        characters.extend(snapshot.enemies.iter().filter_map(|enemy| bodies::enemy(run, enemy)));
    }
    for summon in &snapshot.summons {
        if entities.is_shown(Entity::Summon(summon.id)) {
            characters.extend(bodies::summon(run, summon));
        }
    }
}
