//! The game's HUD as flat shapes and text, so that exported pictures show it as the window does.
//!
//! `fight`, `death`, `mvp` and `results` each describe one screen. They take their colours and text
//! sizes from `style`, place things with `layout`, and draw on a `Canvas`.

mod canvas;
mod card_layout;
mod death;
mod fight;
mod layout;
mod mvp;
mod notices;
mod results;
mod results_card;
mod style;

use canvas::Canvas;
use glam::{UVec2, Vec2};
use layout::Area;

use crate::base::color::Color;
use crate::base::language::Language;
use crate::base::time::Ticks;
use crate::popup::ScreenBox;
use crate::scene::{CueCommand, Member, Scene};
use crate::sim::{Phase, RunAtTime};
use crate::world::View;

/// Everything is in pixels from the picture's top left. All texts are drawn over all marks.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hud {
    pub marks: Vec<Mark>,
    pub texts: Vec<HudText>,
    /// The areas that can be clicked, each with the command that it gives.
    pub buttons: Vec<(Area, CueCommand)>,
}

/// One flat shape of one colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub area: Area,
    pub shape: Shape,
    pub color: Color,
    pub opacity: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// A rectangle whose corners are rounded to the radius `corner`.
    Plate {
        corner: f32,
    },
    /// An arc that runs clockwise from the top, for `share` of a whole turn.
    Ring {
        width: f32,
        share: f32,
    },
    Heart,
}

/// One line of text.
#[derive(Clone, Debug, PartialEq)]
pub struct HudText {
    pub text: String,
    /// The point that is half way up the line and `align` of the way along it.
    pub at: Vec2,
    /// 0 is the left end of the line, and 1 is the right end.
    pub align: f32,
    pub size: f32,
    /// A line that would be wider than this is scaled down to fit.
    pub widest: f32,
    pub color: Color,
}

impl Hud {
    /// Everything on the local player's screen.
    pub fn of_player(run: &RunAtTime, view: View, size: UVec2, language: Language) -> Self {
        let mut canvas = Canvas::new(view, size, language);
        let client = &run.sim.client;
        let is_screen_black = client.is_black();
        match client.settlement.phase {
            _ if is_screen_black => mvp::draw_over_black(&mut canvas, run),
            None => {
                fight::draw_overheads(&mut canvas, run);
                fight::draw(&mut canvas, run);
                death::draw(&mut canvas, run);
                notices::draw(&mut canvas, run);
            }
            Some(Phase::Ended) => notices::draw_farewell(&mut canvas),
            Some(_) => {
                mvp::draw(&mut canvas, run);
                results::draw(&mut canvas, run);
                notices::draw(&mut canvas, run);
            }
        }
        canvas.finish()
    }

    /// What is always on the player's screen in a fight.
    pub fn of_staged_fight(scene: &Scene, view: View, size: UVec2, language: Language) -> Self {
        let mut canvas = Canvas::new(view, size, language);
        fight::draw_still(&mut canvas, scene);
        canvas.finish()
    }

    /// The MVP screen as it lies over a member's close-up, with no run to take titles from.
    pub fn of_close_up(member: &Member, view: View, size: UVec2, language: Language) -> Self {
        let mut canvas = Canvas::new(view, size, language);
        mvp::draw_sample(&mut canvas, member.title());
        canvas.finish()
    }

    /// Where it hides the picture. A line of text gets the box of as many letters of average width.
    pub fn covered(&self) -> impl Iterator<Item = ScreenBox> {
        const LETTER_SIZE_EMS: Vec2 = Vec2::new(0.6, 0.75);
        let marks = self
            .marks
            .iter()
            .map(|Mark { area, .. }| ScreenBox { min: area.min, max: area.min + area.size });
        marks.chain(self.texts.iter().map(|line| {
            let size =
                LETTER_SIZE_EMS * line.size * Vec2::new(line.text.chars().count() as f32, 1.0);
            let size = size.with_x(size.x.min(line.widest));
            ScreenBox::around(line.at + Vec2::X * (0.5 - line.align) * size.x, size / 2.0)
        }))
    }

    /// Only what floats over the members' heads, for a camera that is not the player's.
    pub fn of_onlooker(run: &RunAtTime, view: View, size: UVec2, language: Language) -> Self {
        let mut canvas = Canvas::new(view, size, language);
        fight::draw_overheads(&mut canvas, run);
        canvas.finish()
    }
}

/// Rounds up, so that a countdown shows 0 only once it has run out.
fn whole_secs(time_left: Ticks) -> i64 {
    time_left.secs().ceil().max(0.0) as i64
}

fn minutes_and_secs(time_left: Ticks) -> String {
    let secs = whole_secs(time_left);
    format!("{}:{:02}", secs / 60, secs % 60)
}
