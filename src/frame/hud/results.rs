//! The results screen: a panel with a card under each character, the Close button, and new likes.

use glam::{DVec3, Vec2, vec2};

use super::layout::{Area, BoxLayout, LineLayout};
use super::{Canvas, minutes_and_secs, results_card, style};
use crate::base::language::text;
use crate::frame::stand_ins::LIKE_SECS;
use crate::scene::CueCommand;
use crate::sim::{Card, Phase, Results, RunAtTime};

pub fn draw(canvas: &mut Canvas, run: &RunAtTime) {
    let settlement = &run.sim.client.settlement;
    let Some(results) = settlement.results.as_deref() else { return };
    if settlement.phase != Some(Phase::Photo) {
        return;
    }
    card_panel(canvas, run, results);
    close_corner(canvas, run);
    if settlement.is_staged {
        rising_likes(canvas, run);
    }
}

/// Across the bottom: each card as nearly under its character as its neighbours allow.
fn card_panel(canvas: &mut Canvas, run: &RunAtTime, results: &Results) {
    const GAP: f32 = 8.0;
    const MAX_PITCH: f32 = 250.0;
    const MAX_CARD_HEIGHT: f32 = 330.0;
    /// The cards take at most this share of the width, which leaves them room to move.
    const MAX_WIDTH_SHARE: f32 = 0.9;

    let width = canvas.size.x;
    let height = canvas.size.y * run.setup().settings.settlement.panel_height as f32;
    let panel = Area { min: vec2(0.0, canvas.size.y - height), size: vec2(width, height) };
    canvas.rectangle(panel, style::RESULTS_FILL);

    let wanted_x = |card: &Card| character_x(canvas, run, card.who).unwrap_or(canvas.centre().x);
    let mut cards: Vec<_> = results.cards.iter().map(|card| (wanted_x(card), card)).collect();
    cards.sort_by(|(a, _), (b, _)| a.total_cmp(b));
    let (wanted_xs, cards): (Vec<f32>, Vec<&Card>) = cards.into_iter().unzip();

    let pitch = ((width - GAP) / cards.len() as f32 * MAX_WIDTH_SHARE).min(MAX_PITCH);
    let card_size = vec2(pitch - GAP, (height - 2.0 * GAP).min(MAX_CARD_HEIGHT));
    for (card, x) in cards.into_iter().zip(spread_apart(&wanted_xs, pitch, width)) {
        let area = Area::around(vec2(x, panel.centre().y), card_size);
        results_card::draw(canvas, run, results, card, area);
    }
}

/// Where a member stands across the screen, if the party is lined up and they are in view.
fn character_x(canvas: &Canvas, run: &RunAtTime, who: usize) -> Option<f32> {
    if !run.sim.client.settlement.is_staged {
        return None;
    }
    let slot = run.setup().slot_of(who);
    Some(canvas.project(slot.body.centre(slot.feet))?.x)
}

/// Moves ascending centres as little as it can, to be `pitch` apart and inside `0..width`.
///
/// This is the pool-adjacent-violators algorithm. Each centre votes for where the first one would
/// be if the row were packed tight. Neighbours that collide are pooled, and take their mean vote.
fn spread_apart(wanted: &[f32], pitch: f32, width: f32) -> Vec<f32> {
    struct VotePool {
        sum: f32,
        count: usize,
    }
    let mean = |pool: &VotePool| pool.sum / pool.count as f32;

    let mut pools: Vec<VotePool> = Vec::new();
    for (index, centre) in wanted.iter().enumerate() {
        let mut pool = VotePool { sum: centre - pitch * index as f32, count: 1 };
        while let Some(previous) = pools.pop_if(|previous| mean(previous) > mean(&pool)) {
            pool.sum += previous.sum;
            pool.count += previous.count;
        }
        pools.push(pool);
    }

    let min_first = pitch / 2.0;
    let max_first = width - pitch * (wanted.len() as f32 - 0.5);
    pools
        .iter()
        .flat_map(|pool| std::iter::repeat_n(mean(pool), pool.count))
        .enumerate()
        .map(|(index, first)| first.min(max_first).max(min_first) + pitch * index as f32)
        .collect()
}

/// Top right: the Close button, and the time until the dungeon closes by itself.
fn close_corner(canvas: &mut Canvas, run: &RunAtTime) {
    const BUTTON: BoxLayout = BoxLayout::sized(190.0, 66.0).top_left_at(-230.0, 36.0);
    const COUNTDOWN: LineLayout = LineLayout::right(style::BODY).at(-256.0, 69.0);

    let left = minutes_and_secs(run.sim.client.standing.until - run.now);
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
        let slot = setup.slot_of(like.to);
        if progress < 1.0
            && let Some(head) = canvas.project(slot.feet + DVec3::Z * slot.body.height)
        {
            let origin = head - Vec2::Y * (START_HEIGHT + RISE * progress);
            let name = setup.party[like.from].member.title();
            canvas.text(origin, LINE, text!("Liked by {name}", name));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cards_move_only_to_clear_each_other_and_the_edges() {
        let spread = |wanted: &[f32]| spread_apart(wanted, 100.0, 1000.0);
        assert_eq!(spread(&[200.0, 700.0]), [200.0, 700.0]);
        assert_eq!(spread(&[490.0, 510.0, 900.0]), [450.0, 550.0, 900.0]);
        assert_eq!(spread(&[0.0, 10.0, 1000.0]), [50.0, 150.0, 950.0]);
    }
}
