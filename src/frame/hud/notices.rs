//! The one-line banners that tell the player what is happening to them.

use glam::{Vec2, vec2};

use super::Canvas;
use super::layout::{BoxLayout, LineLayout};
use super::style::{self, GOLD, GREEN, IVORY, RED};
use crate::base::color::Color;
use crate::base::language::{Text, text};
use crate::frame::timing::whole_secs;
use crate::sim::{Hazard, Notice, RunAtTime};

/// How long a notice of a single event stays on the screen.
const NOTICE_SECS: f64 = 2.5;

/// Under the match clock: one banner for each thing that there is to tell.
pub fn draw(canvas: &mut Canvas, run: &RunAtTime) {
    const FIRST_Y: f32 = 230.0;
    const PITCH: f32 = 72.0;

    for (row, (message, color)) in messages(run).into_iter().enumerate() {
        let centre = canvas.top_centre() + vec2(0.0, FIRST_Y + PITCH * row as f32);
        banner(canvas, centre, message, color);
    }
}

/// All that the HUD shows once the settlement has ended.
pub fn draw_farewell(canvas: &mut Canvas) {
    banner(canvas, canvas.centre(), text!("You have left the dungeon"), IVORY);
}

fn banner(canvas: &mut Canvas, centre: Vec2, message: Text, color: Color) {
    const PANEL: BoxLayout = BoxLayout::sized(760.0, 62.0);
    const MESSAGE: LineLayout = LineLayout::centred(style::MESSAGE).within(720.0);

    canvas.plate(PANEL.place(centre), style::PANEL_FILL);
    canvas.text(centre, MESSAGE.colored(color), message);
}

fn messages(run: &RunAtTime) -> Vec<(Text, Color)> {
    let client = &run.sim.client;
    let mut messages = Vec::new();
    if run.sim.link.is_down() {
        messages.push((text!("Connection lost"), RED));
    }
    if client.is_teleporting() {
        messages.push((text!("Teleporting"), GOLD));
    }
    if let Some(player) = client.mirrors.get(run.setup().local)
        && let Some(deadline) = player.vitals.outside_until
    {
        let secs = whole_secs(deadline - run.now);
        messages.push((text!("Return to the arena: {secs}", secs), RED));
    }
    if let Some((since, notice)) = client.notice
        && (run.now - since).secs() < NOTICE_SECS
    {
        messages.push(match notice {
            Notice::Revived => (text!("You are revived"), GREEN),
            Notice::Rescue(step) => (step.label(), GOLD),
            Notice::Returned(Hazard::Pit) => (text!("You fell, and are back on safe ground"), GOLD),
            Notice::Returned(Hazard::Boundary) => (text!("You are back in the arena"), GOLD),
            Notice::StreamingHung => (text!("The level took too long to load"), RED),
        });
    }
    messages
}
