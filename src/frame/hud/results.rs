//! The results screen: a panel with a card under each character, the Close button, and new likes.

use glam::{DVec3, Vec2, vec2};

use super::card_layout::card_areas;
use super::layout::{Area, BoxLayout, LineLayout};
use super::{Canvas, results_card, style};
use crate::base::language::text;
use crate::frame::timing::{LIKE_SECS, minutes_and_secs};
use crate::scene::CueCommand;
use crate::sim::{Card, Phase, Results, RunAtTime};

/// On a landscape screen, whose shorter side is this many units.
const MAX_CARD_SIZE: Vec2 = vec2(242.0, 330.0);
const MIN_SHORT_SIDE: f32 = 1080.0;

pub fn draw(canvas: &mut Canvas, run: &RunAtTime) {
    let settlement = &run.sim.client.settlement;
    let Some(results) = settlement.results.as_deref() else { return };
    if settlement.phase != Some(Phase::Photo) {
        return;
    }
    let setup = run.setup();
    if setup.settings.settlement.panel_height > 0.0
        && !setup.stage.site.presentation.has_own_results_screen()
    {
        card_panel(canvas, run, results);
        close_corner(canvas, run);
    }
    if settlement.is_staged {
        rising_likes(canvas, run);
    }
}

/// Across the bottom: each card right under its character, or if they stand too close, in the middle.
fn card_panel(canvas: &mut Canvas, run: &RunAtTime, results: &Results) {
    let height = canvas.size.y * run.setup().settings.settlement.panel_height as f32;
    let panel = Area { min: vec2(0.0, canvas.size.y - height), size: vec2(canvas.size.x, height) };
    canvas.rectangle(panel, style::RESULTS_FILL);

    let with_x = |card| (character_x(canvas, run, card), card);
    let mut cards: Vec<_> = results.cards.iter().map(with_x).collect();
    cards.sort_by(|(a, _), (b, _)| a.unwrap_or_default().total_cmp(&b.unwrap_or_default()));
    let (character_xs, cards): (Vec<_>, Vec<_>) = cards.into_iter().unzip();
    // A portrait screen has more units across its shorter side, so a card needs more of them.
    let max_size = MAX_CARD_SIZE * canvas.size.min_element() / MIN_SHORT_SIDE;
    for (card, area) in cards.into_iter().zip(card_areas(panel, max_size, &character_xs)) {
        results_card::draw(canvas, run, results, card, area);
    }
}

/// Where a member stands across the screen, if the party is lined up and they are in view.
fn character_x(canvas: &Canvas, run: &RunAtTime, card: &Card) -> Option<f32> {
    if !run.sim.client.settlement.is_staged {
        return None;
    }
    let slot = run.slot_of(card.who);
    Some(canvas.project(slot.body.centre(slot.feet))?.x)
}

/// Top right: the Close button, and the time until the dungeon closes by itself.
fn close_corner(canvas: &mut Canvas, run: &RunAtTime) {
    const BUTTON: BoxLayout = BoxLayout::sized(190.0, 66.0).top_left_at(-230.0, 36.0);
    const COUNTDOWN: LineLayout = LineLayout::right(style::BODY).at(-256.0, 69.0);

    let left = minutes_and_secs(run.sim.client.status.until - run.now);
    let origin = canvas.top_right();
    canvas.button(BUTTON.place(origin), text!("Close"), CueCommand::Leave);
    canvas.text(origin, COUNTDOWN, text!("Leaving in {left}", left));
}

/// A line that rises from the head of each member who has just been liked.
fn rising_likes(canvas: &mut Canvas, run: &RunAtTime) {
    const LINE: LineLayout = LineLayout::centred(style::BODY).colored(style::PINK).within(300.0);
    const START_HEIGHT: f32 = 30.0;
    const RISE: f32 = 130.0;

    let setup = run.setup();
    for like in &run.sim.client.settlement.received_likes {
        let progress = ((run.now - like.time).secs() / LIKE_SECS) as f32;
        let slot = run.slot_of(like.to);
        if progress < 1.0
            && let Some(head) = canvas.project(slot.feet + DVec3::Z * slot.body.height)
        {
            let origin = head - Vec2::Y * (START_HEIGHT + RISE * progress);
            let name = setup.party[like.from].member.title();
            canvas.text(origin, LINE, text!("Liked by {name}", name));
        }
    }
}
