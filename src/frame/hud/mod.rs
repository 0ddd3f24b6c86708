//! The game's HUD as flat shapes and text, so that exported pictures show it as the window does.
//!
//! `fight`, `death`, `mvp` and `results` each describe one screen. They take their colours and text
//! sizes from `style`, place things with `layout`, and draw on a `Canvas`.

mod canvas;
mod card_layout;
mod death;
mod drawing;
mod fight;
mod layout;
mod mvp;
mod notices;
mod own_screen;
mod results;
mod results_card;
mod style;

use canvas::Canvas;
pub use drawing::{Hud, HudText, Mark, Shape};
use glam::UVec2;
pub use layout::Area;

use crate::base::language::Language;
use crate::scene::{Member, Scene};
use crate::sim::{Phase, RunAtTime};
use crate::world::View;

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

    /// Only what floats over the members' heads, for a camera that is not the player's.
    pub fn of_onlooker(run: &RunAtTime, view: View, size: UVec2, language: Language) -> Self {
        let mut canvas = Canvas::new(view, size, language);
        fight::draw_overheads(&mut canvas, run);
        canvas.finish()
    }
}
