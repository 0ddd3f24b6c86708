//! The results panel: a card under each character, the countdown, and Close.

use glam::{DVec3, Vec2, vec2};

use super::{
    Area, CENTRE, Canvas, FAINT, GOLD, GREEN, LEFT, PLATE, RED, RIGHT, Shape, TEXT, TRACK, clock,
};
use crate::base::color::Color;
use crate::base::language::{Text, text};
use crate::frame::stand_ins::LIKE_SECS;
use crate::popup::{Notation, NumberText};
use crate::scene::{CueCommand, NumberFormat, Stat};
use crate::sim::{Card, Phase, Results};

const WIDEST_CARD: f32 = 250.0;
const GAP: f32 = 8.0;
const CARD: Color = Color::hex(0x1c202c);
const PINK: Color = Color::hex(0xff7aa8);
const STAT_COLORS: [Color; 3] = [RED, Color::hex(0x6cb4ff), GREEN];

/// Centres as near the wanted ones as can be, `pitch` apart and inside `0..width`. `wanted` ascends.
fn spread(wanted: &[f32], pitch: f32, width: f32) -> Vec<f32> {
    // Neighbours that collide become one block, which settles on the mean of their wishes.
    let mut blocks: Vec<(f32, usize)> = Vec::new();
    for (index, wish) in wanted.iter().enumerate() {
        let mut block = (wish - pitch * index as f32, 1);
        while let Some(before) =
            blocks.pop_if(|before| before.0 / before.1 as f32 > block.0 / block.1 as f32)
        {
            block = (block.0 + before.0, block.1 + before.1);
        }
        blocks.push(block);
    }
    let last_start = width - pitch * (wanted.len() as f32 - 0.5);
    let starts = blocks.into_iter().flat_map(|(sum, count)| vec![sum / count as f32; count]);
    starts
        .zip(0..)
        .map(|(start, index)| start.min(last_start).max(pitch / 2.0) + pitch * index as f32)
        .collect()
}

impl Canvas<'_> {
    pub(super) fn results_panel(&mut self) {
        let (client, setup) = (&self.show.sim.client, self.show.setup());
        let is_open = client.settlement.phase == Some(Phase::Photo);
        let Some(results) = client.settlement.results.as_deref().filter(|_| is_open) else {
            return;
        };
        let height = self.size.y * setup.settings.settlement.panel_height as f32;
        let top = self.size.y - height;
        self.mark(
            Area { min: vec2(0.0, top), size: vec2(self.size.x, height) },
            Shape::Plate { corner: 0.0 },
            PLATE,
            0.8,
        );

        let is_lined_up = client.settlement.is_staged;
        let under = |card: &Card| {
            let slot = setup.slot_of(card.who);
            self.project(slot.body.centre(slot.feet))
                .filter(|_| is_lined_up)
                .map_or(self.size.x / 2.0, |at| at.x)
        };
        let mut cards: Vec<_> = results.cards.iter().map(|card| (under(card), card)).collect();
        cards.sort_by(|a, b| a.0.total_cmp(&b.0));
        let pitch = ((self.size.x - GAP) / cards.len() as f32 * 0.9).min(WIDEST_CARD);
        let wanted: Vec<_> = cards.iter().map(|&(x, _)| x).collect();
        for ((_, card), x) in cards.into_iter().zip(spread(&wanted, pitch, self.size.x)) {
            let size = vec2(pitch - GAP, (height - 2.0 * GAP).min(330.0));
            self.card(Area::around(vec2(x, top + height / 2.0), size), card, results);
        }

        let left = clock(client.standing.until - self.show.now);
        self.button(
            Area { min: vec2(self.size.x - 230.0, 36.0), size: vec2(190.0, 66.0) },
            text!("Close"),
            CueCommand::Leave,
        );
        self.text(
            text!("Leaving in {left}", left),
            vec2(self.size.x - 256.0, 69.0),
            RIGHT,
            30.0,
            TEXT,
        );
        self.floating_likes();
    }

    fn card(&mut self, area: Area, card: &Card, results: &Results) {
        // Laid out for a height of 254, and stretched to the panel's.
        let scale = (area.size.y / 254.0).min(area.size.x / 150.0).min(1.2);
        let row = |y: f32| area.min.y + y / 254.0 * area.size.y;
        let (centre, inner, is_mvp) =
            (area.centre().x, area.size.x - 24.0, results.mvp == Some(card.who));
        if is_mvp {
            self.plate(Area::around(area.centre(), area.size + 6.0), GOLD, 1.0);
        }
        self.plate(area, CARD, 1.0);
        let name = self.show.setup().party[card.who].member.title();
        self.text_within(inner, name, vec2(centre, row(24.0)), CENTRE, 29.0 * scale, TEXT);
        let titles: Vec<_> = card.titles.iter().map(|title| title.name.clone()).collect();
        self.text_within(
            inner,
            Text::join(titles, " · "),
            vec2(centre, row(56.0)),
            CENTRE,
            22.0 * scale,
            GOLD,
        );

        let (left, step) = (centre - inner / 2.0, 123.0 / Stat::ALL.len() as f32);
        for (index, &stat) in Stat::ALL.iter().enumerate() {
            let y = 88.0 + step * index as f32;
            let amount = NumberText::new(
                card.tally[stat] as f32,
                Notation { format: NumberFormat::Short, shorten_from: 1e4 },
            );
            let figures = format!("{amount}  {:.0}%", card.share[stat] * 100.0);
            self.text_within(
                inner * 0.36,
                stat.short_name(),
                vec2(left, row(y)),
                LEFT,
                19.0 * scale,
                FAINT,
            );
            self.text_within(
                inner * 0.6,
                figures,
                vec2(left + inner, row(y)),
                RIGHT,
                20.0 * scale,
                TEXT,
            );
            let bar = Area { min: vec2(left, row(y + 15.0)), size: vec2(inner, 7.0 * scale) };
            let share = card.tally[stat] / results.most[stat].max(f64::MIN_POSITIVE);
            self.bar(bar, share, STAT_COLORS[index % STAT_COLORS.len()]);
        }
        self.like_button(
            Area::around(vec2(centre, row(226.0)), vec2(inner.min(130.0), 38.0 * scale)),
            card.who,
        );
    }

    fn like_button(&mut self, area: Area, who: usize) {
        let (likes, setup) = (self.show.sim.client.settlement.likes, self.show.setup());
        let (is_liked, size) = (likes.has(setup.local, who), area.size.y * 0.66);
        if who != setup.local && !is_liked {
            self.plate(area, TRACK, 1.0);
            let [from, to] = [setup.local, who].map(|who| setup.party[who].member.uid);
            self.clickable(area, CueCommand::Like { from, to });
        }
        let heart = Area::around(area.centre() - Vec2::X * size * 0.6, Vec2::splat(size));
        self.mark(heart, Shape::Heart, if likes.count(who) > 0 { PINK } else { FAINT }, 1.0);
        self.text(
            likes.count(who).to_string(),
            area.centre() + Vec2::X * size * 0.25,
            LEFT,
            size,
            TEXT,
        );
    }

    fn floating_likes(&mut self) {
        let (settlement, setup) = (&self.show.sim.client.settlement, self.show.setup());
        for &(since, from, to) in settlement.fresh_likes.iter().filter(|_| settlement.is_staged) {
            let (share, slot) =
                (((self.show.now - since).secs() / LIKE_SECS) as f32, setup.slot_of(to));
            let head =
                self.project(slot.feet + DVec3::Z * slot.body.height).filter(|_| share < 1.0);
            if let Some(at) = head.map(|head| head - Vec2::Y * (30.0 + 130.0 * share)) {
                self.text_within(
                    300.0,
                    text!("Liked by {name}", name = setup.party[from].member.title()),
                    at,
                    CENTRE,
                    30.0,
                    PINK,
                );
            }
        }
    }
}
