//! The MVP screen: the name and titles, the Settle button, and the dial for skipping.

use glam::{Vec2, vec2};

use super::layout::{BoxLayout, LineLayout, shrink_to_fit};
use super::{Canvas, style};
use crate::base::language::{Text, text};
use crate::frame::timing::{share_of_duration, whole_secs};
use crate::scene::{CueCommand, Stat};
use crate::sim::{RunAtTime, SettlementTimer};

const FULL_SIZE_TITLES: usize = 6;

pub fn draw(canvas: &mut Canvas, run: &RunAtTime) {
    let settlement = &run.sim.client.settlement;
    let Some(screen) = settlement.screen else { return };
    if settlement.is_settled {
        return;
    }
    let settles_at = settlement.holds.timers.get(SettlementTimer::AutoSettle);
    let settles_in = settles_at.map_or(0, |time| whole_secs(time - run.now));
    let countdown = text!("Results in {settles_in}", settles_in);
    if settlement.is_staged {
        featured_member(canvas, run);
        skip_dial(canvas, skipped_share(run));
        settle_corner(canvas, countdown, screen.shows_button);
    } else {
        countdown_alone(canvas, countdown);
    }
}

/// The screen with everything on it, and one made-up title.
pub fn draw_sample(canvas: &mut Canvas, name: Text) {
    name_and_titles(canvas, Some(&text!("MVP")), name, &[&Stat::ALL[0].label()]);
    skip_dial(canvas, 0.0);
    settle_corner(canvas, text!("Results in {settles_in}", settles_in = 10), true);
}

/// A black screen shows only the skip dial, and only while the key is held.
pub fn draw_over_black(canvas: &mut Canvas, run: &RunAtTime) {
    if run.sim.client.settlement.holds.timers.get(SettlementTimer::SkipHeld).is_some() {
        skip_dial(canvas, skipped_share(run));
    }
}

/// The whole screen of a dungeon that has no staging.
fn countdown_alone(canvas: &mut Canvas, countdown: Text) {
    const PANEL: BoxLayout = BoxLayout::sized(620.0, 130.0);
    const COUNTDOWN: LineLayout = LineLayout::centred(style::ANNOUNCEMENT);

    canvas.plate(PANEL.place(canvas.centre()), style::DARK_PANEL_FILL);
    canvas.text(canvas.centre(), COUNTDOWN, countdown);
}

fn featured_member(canvas: &mut Canvas, run: &RunAtTime) {
    let results = run.sim.client.settlement.results.as_deref();
    let Some(card) = results.and_then(|results| results.featured()) else { return };
    // The titles that are not for any one statistic make their holder the MVP, so they come first.
    let (overall, for_statistics): (Vec<_>, Vec<_>) =
        card.titles.iter().partition(|title| title.stat.is_none());
    // The list is long enough for someone who leads in every statistic.
    let max_listed = FULL_SIZE_TITLES.max(Stat::ALL.len());
    let listed: Vec<_> =
        overall.iter().skip(1).chain(&for_statistics).take(max_listed).map(|it| &it.name).collect();
    let name = run.setup().party[card.who].member.title();
    name_and_titles(canvas, overall.first().map(|title| &title.name), name, &listed);
}

/// Down the left side: the MVP's own title, their name, a rule, and their other titles.
fn name_and_titles(canvas: &mut Canvas, headline: Option<&Text>, name: Text, titles: &[&Text]) {
    const LEFT_MARGIN: f32 = 80.0;
    const TOP_SHARE: f32 = 0.36;
    const WIDTH_SHARE: f32 = 0.32;
    const HEADLINE_TO_NAME: f32 = 135.0;
    const NAME_TO_RULE: f32 = 70.0;
    const RULE: BoxLayout = BoxLayout::sized(260.0, 5.0).top_left_at(0.0, 0.0);
    const TITLE_PITCH: f32 = 56.0;

    let list_scale = shrink_to_fit(titles.len(), FULL_SIZE_TITLES);

    let max_width = canvas.size.x * WIDTH_SHARE;
    let line = |text_style| LineLayout::left(text_style).within(max_width);
    let mut cursor = vec2(LEFT_MARGIN, canvas.size.y * TOP_SHARE);
    if let Some(headline) = headline {
        canvas.text(cursor, line(style::MVP_HEADLINE), headline);
    }
    cursor.y += HEADLINE_TO_NAME;
    canvas.text(cursor, line(style::MVP_NAME), name);
    cursor.y += NAME_TO_RULE;
    canvas.plate(RULE.place(cursor), style::ACCENT_FILL);
    for &title in titles {
        cursor.y += TITLE_PITCH * list_scale;
        canvas.text(cursor, line(style::MVP_TITLE).scaled(list_scale), title);
    }
}

fn skipped_share(run: &RunAtTime) -> f64 {
    let hold_secs = run.setup().settings.settlement.skip_hold;
    let skips_at = run.sim.client.settlement.holds.timers.get(SettlementTimer::SkipHeld);
    skips_at.map_or(0.0, |time| 1.0 - share_of_duration((time - run.now).secs(), hold_secs))
}

/// Top right: a dial that fills while the skip key is held.
fn skip_dial(canvas: &mut Canvas, share: f64) {
    const CENTRE: Vec2 = vec2(-110.0, 100.0);
    const RADIUS: f32 = 42.0;
    const ICON: LineLayout = LineLayout::centred(style::BODY).at(0.0, -2.0);
    const HINT: LineLayout = LineLayout::right(style::BODY).at(-60.0, 0.0);
    const CLICKABLE: BoxLayout = BoxLayout::sized(290.0, 90.0).centre_at(-95.0, 0.0);

    let centre = canvas.top_right() + CENTRE;
    canvas.dial(centre, RADIUS, share, style::GOLD);
    canvas.text(centre, ICON, ">>");
    canvas.text(centre, HINT, text!("Hold to skip"));
    canvas.on_click(CLICKABLE.place(centre), CueCommand::Skip(None));
}

/// Bottom right: the countdown, with the Settle button above it.
fn settle_corner(canvas: &mut Canvas, countdown: Text, shows_button: bool) {
    const MARGIN: f32 = 70.0;
    const COUNTDOWN: LineLayout = LineLayout::right(style::CAPTION);
    const BUTTON: BoxLayout = BoxLayout::sized(290.0, 88.0).top_left_at(-290.0, -124.0);

    let corner = canvas.bottom_right() - MARGIN;
    canvas.text(corner, COUNTDOWN, countdown);
    if shows_button {
        canvas.button(BUTTON.place(corner), text!("Settle"), CueCommand::Settle);
    }
}
