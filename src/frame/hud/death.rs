//! The HUD for members who are down or dead: the death screen, the list of them, and their dials.

use glam::{Vec2, vec2};

use super::Canvas;
use super::layout::{BoxLayout, LineLayout};
use super::style::{self, HudTextStyle};
use crate::base::language::{Text, text};
use crate::frame::timing::{share_of_duration, whole_secs};
use crate::sim::{Life, RunAtTime};

const SMALL_DIAL_RADIUS: f32 = 34.0;

/// Bottom centre: the death screen, while the player is down or dead.
pub fn draw(canvas: &mut Canvas, run: &RunAtTime) {
    const PANEL: BoxLayout = BoxLayout::sized(860.0, 230.0).centre_at(0.0, -170.0);
    const DIAL_CENTRE: Vec2 = vec2(125.0, 115.0);
    const DIAL_RADIUS: f32 = 88.0;
    const TITLE: LineLayout = LineLayout::left(style::ALARM).at(250.0, 52.0);
    const STATUS: LineLayout = LineLayout::left(style::MESSAGE).at(250.0, 118.0).within(580.0);
    const COUNTS: LineLayout = LineLayout::left(style::CAPTION).at(250.0, 180.0).within(580.0);

    let client = &run.sim.client;
    if client.own_death.death_screen.is_none() {
        return;
    }
    let player = run.setup().local;
    let is_dead = client.mirrors[player].life == Life::Dead;
    let title = if is_dead { text!("You are dead") } else { text!("You are down") };
    let deaths = client.team_deaths();
    let wipes = client.own_death.wipes;
    let counts = text!("Input locked  ·  Team deaths {deaths}  ·  Wipes {wipes}", deaths, wipes);

    let panel = PANEL.place(canvas.bottom_centre());
    canvas.plate(panel, style::DARK_PANEL_FILL);
    countdown_dial(canvas, run, player, panel.min + DIAL_CENTRE, DIAL_RADIUS);
    canvas.text(panel.min, TITLE, title);
    canvas.text(panel.min, STATUS, status(run, player));
    canvas.text(panel.min, if wipes > 0 { COUNTS.colored(style::GOLD) } else { COUNTS }, counts);
    draw_fallen_teammates(canvas, run);
}

/// Down the left side: a panel for each teammate who is down or dead.
pub fn draw_fallen_teammates(canvas: &mut Canvas, run: &RunAtTime) {
    const PANEL: BoxLayout = BoxLayout::sized(380.0, 88.0).top_left_at(40.0, 200.0);
    const PITCH: f32 = 98.0;
    const DIAL_CENTRE: Vec2 = vec2(46.0, 44.0);
    const NAME: LineLayout = LineLayout::left(style::BODY).at(94.0, 27.0).within(270.0);
    const STATUS: LineLayout =
        LineLayout::left(style::SMALL).colored(style::GREY).at(94.0, 63.0).within(270.0);

    let setup = run.setup();
    let fallen = (0..setup.party.len())
        .filter(|&who| who != setup.local && run.sim.client.mirrors[who].life != Life::Alive);
    for (row, who) in fallen.enumerate() {
        let panel = PANEL.place(vec2(0.0, PITCH * row as f32));
        canvas.plate(panel, style::PANEL_FILL);
        countdown_dial(canvas, run, who, panel.min + DIAL_CENTRE, SMALL_DIAL_RADIUS);
        canvas.text(panel.min, NAME, setup.party[who].member.title());
        canvas.text(panel.min, STATUS, status(run, who));
    }
}

/// The dial and the name over a member who has fallen.
pub fn draw_overhead(canvas: &mut Canvas, run: &RunAtTime, who: usize, origin: Vec2) {
    const NAME: LineLayout = LineLayout::centred(style::SMALL).at(0.0, -54.0).within(200.0);
    // A camera's pose does not depend on the shape of the screen.
    const ANY_ASPECT: f64 = 1.0;

    // Through their own camera, the player has this dial on the death screen.
    if who == run.setup().local && canvas.view.pose == run.view(ANY_ASPECT).pose {
        return;
    }
    countdown_dial(canvas, run, who, origin, SMALL_DIAL_RADIUS);
    canvas.text(origin, NAME, run.setup().party[who].member.title());
}

/// How far a member's rescue has got, from 0 to 1, if someone is rescuing them.
pub fn rescue_share(run: &RunAtTime, who: usize) -> Option<f64> {
    let rescue = run.sim.client.mirrors[who].vitals.rescue?;
    let secs_left = (rescue.completes_at - run.now).secs();
    Some(1.0 - share_of_duration(secs_left, run.setup().settings.life.rescue))
}

/// The seconds that a member has left, in a dial that empties with them or fills with a rescue.
fn countdown_dial(canvas: &mut Canvas, run: &RunAtTime, who: usize, centre: Vec2, radius: f32) {
    const TEXT_SIZE_PER_RADIUS: f32 = 0.9;
    const TEXT_WIDTH_PER_RADIUS: f32 = 1.4;

    let mirror = &run.sim.client.mirrors[who];
    let settings = &run.setup().settings;
    let time_left = mirror.vitals.countdown.map(|countdown| countdown.left(run.now));
    if let Some(share) = rescue_share(run, who) {
        canvas.dial(centre, radius, share, style::GREEN);
    } else {
        let (duration_secs, color) = match mirror.life {
            Life::Dead => (settings.dead_for_secs(), style::SKY_BLUE),
            _ => (settings.life.bleed_out, style::RED),
        };
        let share = time_left.map_or(1.0, |left| share_of_duration(left.secs(), duration_secs));
        canvas.dial(centre, radius, share, color);
    }

    let text_style = HudTextStyle::new(radius * TEXT_SIZE_PER_RADIUS, style::IVORY);
    let layout = LineLayout::centred(text_style).within(radius * TEXT_WIDTH_PER_RADIUS);
    canvas.text(centre, layout, time_left.map_or("!".into(), |left| whole_secs(left).to_string()));
}

fn status(run: &RunAtTime, who: usize) -> Text {
    let mirror = &run.sim.client.mirrors[who];
    match (mirror.life, mirror.vitals.rescue) {
        (Life::Dead, _) => text!("Waiting to be revived"),
        (_, Some(rescue)) => {
            text!("Being rescued by {name}", name = run.setup().party[rescue.by].member.title())
        }
        (_, None) => text!("Needs a rescue"),
    }
}
