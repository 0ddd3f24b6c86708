//! Which screen the photo, the popups and the run are shown on.

use egui::{Align, Context, Layout, Rect, Ui, UiBuilder};

use super::screenshot::Screenshot;
use super::wall_layout::GAP;
use crate::base::language::tr;
use crate::project::Preview;
use crate::scene::Screen;
use crate::ui::pictures::fit;
use crate::ui::widgets::named;

const BUTTONS_HEIGHT: f32 = 28.0;

#[derive(Default)]
pub struct ScreenChoice {
    /// It counts only while it is still offered.
    chosen: Option<Screen>,
    screenshot: Option<Screenshot>,
}

impl ScreenChoice {
    pub fn choose(&mut self, screen: Screen) {
        self.chosen = Some(screen);
    }

    /// The scene's screens, and the screenshot's own.
    fn offered(&self, preview: &Preview) -> Vec<Screen> {
        let mut screens = preview.stage().camera.screens.clone();
        let own = self.screenshot.as_ref().map(Screenshot::screen);
        screens.extend(own.filter(|screen| !screens.contains(screen)));
        screens
    }

    pub fn shown(&self, preview: &Preview) -> Screen {
        let screens = self.offered(preview);
        self.chosen.filter(|screen| screens.contains(screen)).unwrap_or(screens[0])
    }

    pub fn screenshot_of(&self, screen: Screen) -> Option<&Screenshot> {
        self.screenshot.as_ref().filter(|screenshot| screenshot.screen() == screen)
    }

    /// Returns the screen of a screenshot that has just been linked.
    pub fn follow_screenshot(&mut self, ctx: &Context, preview: &Preview) -> Option<Screen> {
        if preview.screenshot.as_ref() == self.screenshot.as_ref().map(|shown| &shown.picture) {
            return None;
        }
        self.screenshot = preview.screenshot.clone().map(|picture| Screenshot::new(ctx, picture));
        self.screenshot.as_ref().map(Screenshot::screen)
    }

    pub fn show_buttons(&mut self, ui: &mut Ui, preview: &Preview) {
        let shown = self.shown(preview);
        for screen in self.offered(preview) {
            let button = ui.selectable_label(screen == shown, screen.to_string());
            if named(button, &tr!(ui, "Show on {screen}", screen)).clicked() {
                self.choose(screen);
            }
        }
    }

    /// Shows the buttons at the top of `room`. Returns the chosen screen, and its place below them.
    pub fn show_above(&mut self, ui: &mut Ui, preview: &Preview, room: Rect) -> (Screen, Rect) {
        let (screen, room) = self.show_buttons_above(ui, preview, room);
        (screen, fit(room, screen.pixels()))
    }

    /// The same, with all the room that is left.
    pub fn show_buttons_above(
        &mut self,
        ui: &mut Ui,
        preview: &Preview,
        room: Rect,
    ) -> (Screen, Rect) {
        let (top, room) = room.shrink(GAP / 2.0).split_top_bottom_at_y(room.top() + BUTTONS_HEIGHT);
        let row = UiBuilder::new().max_rect(top).layout(Layout::left_to_right(Align::Center));
        ui.scope_builder(row, |ui| self.show_buttons(ui, preview));
        (self.shown(preview), room)
    }
}
