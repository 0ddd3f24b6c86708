//! One member's card on the results screen: their name, titles, statistics and likes.

use glam::{Vec2, vec2};

use super::Canvas;
use super::layout::{Area, LineLayout, shrink_to_fit};
use super::style::{self, HudTextStyle};
use crate::base::language::Text;
use crate::scene::{CueCommand, Stat};
use crate::sim::{Card, Results, RunAtTime};
use curtaincall_runtime::popups::{Format, Notation};

/// The card is designed at this size, and stretched to the one that the panel gives it.
const DESIGN_SIZE: Vec2 = vec2(150.0, 254.0);

const PADDING: f32 = 12.0;
const MVP_BORDER: f32 = 3.0;

// The card from top to bottom, at its design size.
const NAME_Y: f32 = 24.0;
const TITLES_Y: f32 = 56.0;
const STATISTICS_Y: f32 = 88.0;
const STATISTICS_HEIGHT: f32 = 123.0;
const LIKE_Y: f32 = 226.0;

/// How large the text is on a card of this size, where 1 is as designed.
pub fn scale_for(size: Vec2) -> f32 {
    (size / DESIGN_SIZE).min_element()
}

/// Fits the card's design to the area that it has on the screen.
struct CardLayout {
    area: Area,
    /// Of text and bars, which keep their shape when the card is stretched.
    scale: f32,
    content_width: f32,
}

impl CardLayout {
    fn new(area: Area) -> Self {
        Self { area, scale: scale_for(area.size), content_width: area.size.x - 2.0 * PADDING }
    }

    fn centre_at(&self, design_y: f32) -> Vec2 {
        vec2(self.area.centre().x, self.area.min.y + design_y / DESIGN_SIZE.y * self.area.size.y)
    }

    fn left_at(&self, design_y: f32) -> Vec2 {
        self.centre_at(design_y) - vec2(self.content_width / 2.0, 0.0)
    }

    fn centred_line(&self, text_style: HudTextStyle) -> LineLayout {
        LineLayout::centred(text_style).scaled(self.scale).within(self.content_width)
    }
}

/// What a card says of one statistic.
struct StatisticRow {
    label: Text,
    figures: String,
    /// The member's amount over the party's best, which is the length of the bar.
    share_of_best: f64,
}

impl StatisticRow {
    fn new(stat: Stat, card: &Card, results: &Results) -> Self {
        const NOTATION: Notation =
            Notation { format: Format::Short, shorten_from: 1e4, decimals: 0 };
        let amount = NOTATION.write(card.tally[stat] as f32);
        Self {
            label: stat.short_name(),
            figures: format!("{amount}  {:.0}%", card.share[stat] * 100.0),
            share_of_best: card.tally[stat] / results.most[stat].max(f64::MIN_POSITIVE),
        }
    }
}

pub fn draw(canvas: &mut Canvas, run: &RunAtTime, results: &Results, card: &Card, area: Area) {
    if results.mvp == Some(card.who) {
        canvas.plate(Area::around(area.centre(), area.size + 2.0 * MVP_BORDER), style::ACCENT_FILL);
    }
    canvas.plate(area, style::CARD_FILL);

    let name = run.setup().party[card.who].member.title();
    let titles = Text::join(card.titles.iter().map(|title| &title.name), " · ");
    let rows: Vec<_> =
        Stat::ALL.iter().map(|&stat| StatisticRow::new(stat, card, results)).collect();

    let layout = CardLayout::new(area);
    canvas.text(layout.centre_at(NAME_Y), layout.centred_line(style::CARD_NAME), name);
    canvas.text(layout.centre_at(TITLES_Y), layout.centred_line(style::CARD_TITLES), titles);
    statistics(canvas, &layout, &rows);
    like_button(canvas, run, &layout, card.who);
}

/// A label, figures and a bar for each statistic. However many there are, they share one height.
fn statistics(canvas: &mut Canvas, layout: &CardLayout, rows: &[StatisticRow]) {
    const FULL_SIZE_ROWS: usize = 3;
    const LABEL_WIDTH_SHARE: f32 = 0.36;
    const FIGURES_WIDTH_SHARE: f32 = 0.6;
    const TEXT_TO_BAR: f32 = 15.0;
    const BAR_HEIGHT: f32 = 7.0;

    let pitch = STATISTICS_HEIGHT / rows.len() as f32;
    let row_scale = shrink_to_fit(rows.len(), FULL_SIZE_ROWS);
    let scale = layout.scale * row_scale;
    let width = layout.content_width;
    let label = LineLayout::left(style::CARD_LABEL).within(width * LABEL_WIDTH_SHARE);
    let figures =
        LineLayout::right(style::CARD_FIGURES).at(width, 0.0).within(width * FIGURES_WIDTH_SHARE);

    let colors = style::STATISTIC_COLORS.into_iter().cycle();
    for (index, (row, color)) in rows.iter().zip(colors).enumerate() {
        let y = STATISTICS_Y + pitch * index as f32;
        canvas.text(layout.left_at(y), label.scaled(scale), &row.label);
        canvas.text(layout.left_at(y), figures.scaled(scale), &row.figures);
        let bar = Area {
            min: layout.left_at(y + TEXT_TO_BAR * row_scale),
            size: vec2(width, BAR_HEIGHT * scale),
        };
        canvas.bar(bar, row.share_of_best, color);
    }
}

/// A heart and a count of likes. It is a button if the player can still like this member.
fn like_button(canvas: &mut Canvas, run: &RunAtTime, layout: &CardLayout, who: usize) {
    const MAX_WIDTH: f32 = 130.0;
    const HEIGHT: f32 = 38.0;
    const HEART_PER_HEIGHT: f32 = 0.66;
    // These two are measured from the middle of the button, in hearts.
    const HEART_X: f32 = -0.6;
    const COUNT_X: f32 = 0.25;

    let setup = run.setup();
    let likes = run.sim.client.settlement.likes;
    let size = vec2(layout.content_width.min(MAX_WIDTH), HEIGHT * layout.scale);
    let button = Area::around(layout.centre_at(LIKE_Y), size);
    if who != setup.local && !likes.has(setup.local, who) {
        let from = setup.party[setup.local].member.uid;
        let to = setup.party[who].member.uid;
        canvas.plate(button, style::CONTROL_FILL);
        canvas.on_click(button, CueCommand::Like { from, to });
    }

    let count = likes.count(who);
    let heart_size = size.y * HEART_PER_HEIGHT;
    let heart_centre = button.centre() + vec2(heart_size * HEART_X, 0.0);
    let heart_color = if count > 0 { style::PINK } else { style::GREY };
    canvas.heart(Area::around(heart_centre, Vec2::splat(heart_size)), heart_color);
    let count_line = LineLayout::left(HudTextStyle::new(heart_size, style::IVORY));
    canvas.text(button.centre(), count_line.at(heart_size * COUNT_X, 0.0), count);
}

#[cfg(test)]
mod tests {
    use glam::{DVec2, DVec3, uvec2};

    use super::*;
    use crate::base::language::Language;
    use crate::world::{Pose, View};

    #[test]
    fn any_number_of_statistics_fits_above_the_like_button_without_overlap() {
        let pose = Pose { location: DVec3::ZERO, rotation: Default::default() };
        let view = View { pose, tangents: DVec2::ONE };
        let layout = CardLayout::new(Area { min: Vec2::ZERO, size: DESIGN_SIZE });
        let row = |_| StatisticRow { label: "A".into(), figures: "1".into(), share_of_best: 0.0 };
        for count in 1..=10 {
            // At 1080p a canvas unit is a pixel.
            let mut canvas = Canvas::new(view, uvec2(1920, 1080), Language::English);
            statistics(&mut canvas, &layout, &(0..count).map(row).collect::<Vec<_>>());
            let hud = canvas.finish();
            assert_eq!((hud.texts.len(), hud.marks.len()), (2 * count, count));

            let mut bottom = TITLES_Y + style::CARD_TITLES.size / 2.0;
            for (figures, bar) in hud.texts.iter().skip(1).step_by(2).zip(&hud.marks) {
                assert!(bottom <= figures.at.y - figures.size / 2.0, "{count} rows");
                assert!(figures.at.y + figures.size / 2.0 <= bar.area.min.y, "{count} rows");
                bottom = bar.area.min.y + bar.area.size.y;
            }
            assert!(bottom <= LIKE_Y - 19.0, "{count} rows end at {bottom}");
        }
    }
}
