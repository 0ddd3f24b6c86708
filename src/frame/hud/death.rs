//! The interface of death: markers over the fallen, the rescue list and the death screen.

use glam::{Vec2, vec2};

use super::{Area, CENTRE, Canvas, FAINT, GOLD, GREEN, LEFT, PLATE, RED, TEXT, whole_secs};
use crate::base::color::Color;
use crate::base::language::{text, tr};
use crate::scene::Respawn;
use crate::sim::Life;

const SOUL: Color = Color::hex(0x7cc4ff);

impl Canvas<'_> {
    fn rescue_share(&self, who: usize) -> Option<f64> {
        let rescue = self.show.sim.client.mirrors[who].vitals.rescue?;
        let whole = self.show.setup().settings.life.rescue.max(1e-3);
        Some(1.0 - (rescue.completes_at - self.show.now).secs() / whole)
    }

    /// A gauge of the rescue if there is one, or else of the countdown, around the seconds left.
    fn countdown(&mut self, who: usize, at: Vec2, radius: f32) {
        let (mirror, scene) = (&self.show.sim.client.mirrors[who], &self.show.setup().settings);
        let left = mirror.vitals.countdown.map(|countdown| countdown.left(self.show.now));
        let (whole, color) = match (mirror.life, scene.game.respawn) {
            (Life::Dead, Respawn::Instant) => (scene.game.restart_secs(), SOUL),
            (Life::Dead, Respawn::Rescue) => (scene.life.revive_after, SOUL),
            _ => (scene.life.bleed_out, RED),
        };
        let waning = left.map_or(1.0, |left| left.secs() / whole.max(1e-3));
        let (share, color) = self.rescue_share(who).map_or((waning, color), |share| (share, GREEN));
        self.dial(at, radius, share, color);
        let secs = left.map_or("!".into(), |left| whole_secs(left).to_string());
        self.text_within(radius * 1.4, secs, at, CENTRE, radius * 0.9, TEXT);
    }

    pub(super) fn downed_marker(&mut self, who: usize, at: Vec2) {
        if who != self.show.setup().local || self.view.pose != self.show.view(1.0).pose {
            let name = self.show.setup().party[who].member.title();
            self.countdown(who, at, 34.0);
            self.text_within(200.0, name, at - vec2(0.0, 54.0), CENTRE, 26.0, TEXT);
        }
    }

    fn plight(&self, who: usize) -> String {
        let mirror = &self.show.sim.client.mirrors[who];
        match (mirror.life, mirror.vitals.rescue) {
            (Life::Dead, _) => tr!(self.language, "Waiting to be revived").into(),
            (_, Some(rescue)) => {
                tr!(
                    self.language,
                    "Being rescued by {name}",
                    name = self.show.setup().party[rescue.by].member.title()
                )
            }
            _ => tr!(self.language, "Needs a rescue").into(),
        }
    }

    pub(super) fn rescue_list(&mut self) {
        let (client, setup) = (&self.show.sim.client, self.show.setup());
        let mut corner = vec2(40.0, 200.0);
        for (who, participant) in setup.party.iter().enumerate() {
            if who != setup.local && client.mirrors[who].life != Life::Alive {
                self.plate(Area { min: corner, size: vec2(380.0, 88.0) }, PLATE, 0.75);
                self.countdown(who, corner + vec2(46.0, 44.0), 34.0);
                self.text_within(
                    270.0,
                    participant.member.title(),
                    corner + vec2(94.0, 27.0),
                    LEFT,
                    30.0,
                    TEXT,
                );
                self.text_within(
                    270.0,
                    self.plight(who),
                    corner + vec2(94.0, 63.0),
                    LEFT,
                    26.0,
                    FAINT,
                );
                corner.y += 98.0;
            }
        }
    }

    pub(super) fn rescue_bar(&mut self, patient: usize, caption: String, at: Vec2) {
        let share = self.rescue_share(patient).unwrap_or_default();
        self.text(caption, at - vec2(0.0, 36.0), CENTRE, 34.0, TEXT);
        self.bar(Area::around(at, vec2(440.0, 20.0)), share, GREEN);
    }

    pub(super) fn death_screen(&mut self) {
        let (client, local) = (&self.show.sim.client, self.show.setup().local);
        if client.own.death_screen.is_none() {
            return;
        }
        let panel = Area::around(vec2(self.size.x / 2.0, self.size.y - 170.0), vec2(860.0, 230.0));
        let line = |row: f32| panel.min + vec2(250.0, row);
        let title = if client.mirrors[local].life == Life::Dead {
            text!("You are dead")
        } else {
            text!("You are down")
        };
        let (deaths, wipes) = (client.team_deaths(), client.own.wipes);
        self.plate(panel, PLATE, 0.85);
        self.countdown(local, panel.min + vec2(125.0, 115.0), 88.0);
        self.text(title, line(52.0), LEFT, 58.0, RED);
        self.text_within(580.0, self.plight(local), line(118.0), LEFT, 36.0, TEXT);
        let counts =
            text!("Input locked  ·  Team deaths {deaths}  ·  Wipes {wipes}", deaths, wipes);
        self.text_within(
            580.0,
            counts,
            line(180.0),
            LEFT,
            28.0,
            if wipes > 0 { GOLD } else { FAINT },
        );
        self.rescue_list();
    }
}
