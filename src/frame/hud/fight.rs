//! The HUD while the player is alive: the match clock, health, and what floats over the party.

use glam::{DVec3, Vec2, vec2};

use super::layout::{BoxLayout, LineLayout};
use super::{Canvas, death, style};
use crate::base::language::{Text, text};
use crate::base::time::Ticks;
use crate::frame::timing::minutes_and_secs;
use crate::scene::{Member, Scene};
use crate::sim::{Entity, Life, MatchState, RunAtTime};

pub fn draw(canvas: &mut Canvas, run: &RunAtTime) {
    if run.sim.client.own_death.hud_hidden {
        return;
    }
    match_clock(canvas, run);
    death::draw_fallen_teammates(canvas, run);
    let local = run.setup().local;
    if let Some(player) = run.setup().party.get(local) {
        health_panel(canvas, &player.member, health_share(run, local));
    }
    rescue_progress(canvas, run);
}

/// A health bar over each teammate who stands, and a countdown over each member who has fallen.
pub fn draw_overheads(canvas: &mut Canvas, run: &RunAtTime) {
    const ABOVE_STANDING_CM: f64 = 22.0;
    const ABOVE_LYING_CM: f64 = 70.0;

    let client = &run.sim.client;
    let setup = run.setup();
    for (who, participant) in setup.party.iter().enumerate() {
        let Some(spot) = client.spot_of(who, run.now) else { continue };
        if !client.entities.is_shown(Entity::Member(who)) {
            continue;
        }
        let above =
            |height_cm: f64| canvas.project(setup.field.ground_at(spot) + DVec3::Z * height_cm);
        if client.mirrors[who].life != Life::Alive {
            if let Some(origin) = above(2.0 * participant.body.radius + ABOVE_LYING_CM) {
                death::draw_overhead(canvas, run, who, origin);
            }
        } else if who != setup.local
            // A rescuer's bar would cover the countdown of the member beside them.
            && client.patient_of(who).is_none()
            && let Some(origin) = above(participant.body.height + ABOVE_STANDING_CM)
        {
            overhead_health(canvas, run, who, origin);
        }
    }
}

fn overhead_health(canvas: &mut Canvas, run: &RunAtTime, who: usize, origin: Vec2) {
    const NAME: LineLayout = LineLayout::centred(style::SMALL).at(0.0, -24.0).within(200.0);
    const BAR: BoxLayout = BoxLayout::sized(84.0, 9.0);

    canvas.bar(BAR.place(origin), health_share(run, who), style::GREEN);
    canvas.text(origin, NAME, run.setup().party[who].member.title());
}

/// The parts that are always there, for hits that come with no run.
pub fn draw_still(canvas: &mut Canvas, scene: &Scene) {
    clock_panel(canvas, Ticks::from_secs(scene.game.round), text!("In progress"));
    if let Some(player) = scene.members.get(scene.local_player()) {
        health_panel(canvas, player, 1.0);
    }
}

/// Top centre: the time left, the state of the match, and the boss's health.
fn match_clock(canvas: &mut Canvas, run: &RunAtTime) {
    const BOSS_HEALTH: BoxLayout = BoxLayout::sized(620.0, 18.0).centre_at(0.0, 152.0);

    let client = &run.sim.client;
    let living = client.snapshot.enemies.iter().filter(|enemy| enemy.is_alive());
    let boss = run.boss().map(|enemy| (enemy, run.setup().kind_of(enemy)));
    let wave = client.snapshot.wave;
    let state = match (client.status.state, boss) {
        (MatchState::Waiting, _) => text!("Waiting to start"),
        (MatchState::PostMatch, _) => text!("The match is over"),
        (_, Some((_, kind))) => kind.name.clone(),
        _ if wave == 0 => text!("In progress"),
        _ => text!("Wave {wave}: {count} left", wave, count = living.count()),
    };
    clock_panel(canvas, client.status.until - run.now, state);
    if let Some((enemy, kind)) = boss {
        let bar = BOSS_HEALTH.place(canvas.top_centre());
        canvas.bar(bar, f64::from(enemy.health / kind.health), style::RED);
    }
}

fn clock_panel(canvas: &mut Canvas, time_left: Ticks, state: Text) {
    const PANEL: BoxLayout = BoxLayout::sized(340.0, 108.0).centre_at(0.0, 78.0);
    const TIME_LEFT: LineLayout = LineLayout::centred(style::CLOCK).at(0.0, 58.0);
    const STATE: LineLayout =
        LineLayout::centred(style::CAPTION).colored(style::GOLD).at(0.0, 106.0).within(310.0);

    let origin = canvas.top_centre();
    canvas.plate(PANEL.place(origin), style::PANEL_FILL);
    canvas.text(origin, TIME_LEFT, minutes_and_secs(time_left));
    canvas.text(origin, STATE, state);
}

/// Bottom left: the player's name and health.
fn health_panel(canvas: &mut Canvas, player: &Member, share: f64) {
    const PANEL: BoxLayout = BoxLayout::sized(420.0, 100.0).top_left_at(40.0, -140.0);
    const NAME: LineLayout = LineLayout::left(style::HEADING).at(20.0, 32.0).within(250.0);
    const POINTS: LineLayout =
        LineLayout::right(style::BODY).colored(style::GREY).at(400.0, 32.0).within(120.0);
    const BAR: BoxLayout = BoxLayout::sized(380.0, 18.0).top_left_at(20.0, 62.0);
    const LOW_HEALTH_SHARE: f64 = 0.3;

    let points = (share * player.max_health).ceil();
    let color = if share < LOW_HEALTH_SHARE { style::RED } else { style::GREEN };

    let panel = PANEL.place(canvas.bottom_left());
    canvas.plate(panel, style::PANEL_FILL);
    canvas.text(panel.min, NAME, player.title());
    canvas.text(panel.min, POINTS, format!("{points:.0}"));
    canvas.bar(BAR.place(panel.min), share, color);
}

/// Below the middle: how far the player has got with rescuing a teammate.
fn rescue_progress(canvas: &mut Canvas, run: &RunAtTime) {
    const SCREEN_SHARE: Vec2 = vec2(0.5, 0.76);
    const CAPTION: LineLayout = LineLayout::centred(style::HEADING).at(0.0, -36.0);
    const BAR: BoxLayout = BoxLayout::sized(440.0, 20.0);

    let setup = run.setup();
    let Some(patient) = run.sim.client.patient_of(setup.local) else { return };
    let name = setup.party[patient].member.title();
    let share = death::rescue_share(run, patient).unwrap_or_default();

    let origin = canvas.size * SCREEN_SHARE;
    canvas.text(origin, CAPTION, text!("Rescuing {name}", name));
    canvas.bar(BAR.place(origin), share, style::GREEN);
}

fn health_share(run: &RunAtTime, who: usize) -> f64 {
    let health = run.sim.client.snapshot.party.get(who).map_or(0.0, |pawn| pawn.health);
    health / run.setup().party[who].member.max_health
}
