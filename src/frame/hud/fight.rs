//! The interface of the living: the clock, health, and lines of news.

use glam::{DVec3, vec2};

use super::{
    Area, CENTRE, Canvas, FAINT, GOLD, GREEN, LEFT, PLATE, RED, RIGHT, TEXT, clock, whole_secs,
};
use crate::base::language::{Text, Translator, text};
use crate::sim::{Entity, Hazard, Life, MatchState, Notice};

const NOTICE_SECS: f64 = 2.5;

impl Canvas<'_> {
    fn health_share(&self, who: usize) -> f64 {
        let health = self.show.sim.client.world.party.get(who).map_or(0.0, |figure| figure.health);
        health / self.show.setup().party[who].member.max_health
    }

    pub(super) fn over_bodies(&mut self) {
        let (client, setup, now) = (&self.show.sim.client, self.show.setup(), self.show.now);
        for (who, participant) in setup.party.iter().enumerate() {
            let Some(spot) =
                client.spot_of(who, now).filter(|_| client.entities.is_shown(Entity::Member(who)))
            else {
                continue;
            };
            let above = |height: f64| self.project(setup.field.world(spot) + DVec3::Z * height);
            if client.mirrors[who].life != Life::Alive {
                above(2.0 * participant.body.radius + 70.0)
                    .into_iter()
                    .for_each(|at| self.downed_marker(who, at));
            } else if let Some(at) = above(participant.body.height + 22.0)
                .filter(|_| who != setup.local && client.patient_of(who).is_none())
            {
                self.bar(Area::around(at, vec2(84.0, 9.0)), self.health_share(who), GREEN);
                self.text_within(
                    200.0,
                    participant.member.title(),
                    at - vec2(0.0, 24.0),
                    CENTRE,
                    26.0,
                    TEXT,
                );
            }
        }
    }

    pub(super) fn fight_hud(&mut self) {
        let (client, setup) = (&self.show.sim.client, self.show.setup());
        if client.own.hud_hidden {
            return;
        }
        self.match_clock();
        self.rescue_list();
        if let Some(participant) = setup.party.get(setup.local) {
            let corner = vec2(40.0, self.size.y - 140.0);
            let (share, name) = (self.health_share(setup.local), participant.member.title());
            self.plate(Area { min: corner, size: vec2(420.0, 100.0) }, PLATE, 0.75);
            self.text_within(250.0, name, corner + vec2(20.0, 32.0), LEFT, 34.0, TEXT);
            let health = format!("{:.0}", (share * participant.member.max_health).ceil());
            self.text_within(120.0, health, corner + vec2(400.0, 32.0), RIGHT, 30.0, FAINT);
            let bar = Area { min: corner + vec2(20.0, 62.0), size: vec2(380.0, 18.0) };
            self.bar(bar, share, if share < 0.3 { RED } else { GREEN });
        }
        if let Some(patient) = client.patient_of(setup.local) {
            let text = text!("Rescuing {name}", name = setup.party[patient].member.title());
            self.rescue_bar(patient, self.language.translate(text), self.size * vec2(0.5, 0.76));
        }
    }

    fn match_clock(&mut self) {
        let (client, setup) = (&self.show.sim.client, self.show.setup());
        let (top, left) = (vec2(self.size.x / 2.0, 0.0), client.standing.until - self.show.now);
        let living = || client.world.enemies.iter().filter(|enemy| enemy.is_alive());
        let boss =
            living().next().map(|enemy| (enemy, &setup.enemy_kinds[usize::from(enemy.enemy_kind)]));
        let boss = boss.filter(|(_, enemy_kind)| enemy_kind.is_boss);
        let (wave, count) = (client.world.wave, living().count());
        let caption = match (client.standing.state, boss) {
            (MatchState::Waiting, _) => text!("Waiting to start"),
            (MatchState::PostMatch, _) => text!("The match is over"),
            (_, Some((_, enemy_kind))) => enemy_kind.name.clone(),
            _ if wave == 0 => text!("In progress"),
            _ => text!("Wave {wave}: {count} left", wave, count),
        };
        self.plate(Area::around(top + vec2(0.0, 78.0), vec2(340.0, 108.0)), PLATE, 0.75);
        self.text(clock(left), top + vec2(0.0, 58.0), CENTRE, 46.0, TEXT);
        self.text_within(310.0, caption, top + vec2(0.0, 106.0), CENTRE, 28.0, GOLD);
        if let Some((enemy, enemy_kind)) = boss {
            let share = f64::from(enemy.health / enemy_kind.health);
            self.bar(Area::around(top + vec2(0.0, 152.0), vec2(620.0, 18.0)), share, RED);
        }
    }

    pub(super) fn notices(&mut self) {
        let (sim, now) = (&self.show.sim, self.show.now);
        let own = sim.client.mirrors.get(self.show.setup().local);
        let outside = own.and_then(|mirror| mirror.vitals.outside_until);
        let notice = sim.client.notice.filter(|&(since, _)| (now - since).secs() < NOTICE_SECS);
        let lines: [Option<(Text, _)>; _] = [
            sim.link.down_until.map(|_| (text!("Connection lost"), RED)),
            sim.client.is_teleporting().then(|| (text!("Teleporting"), GOLD)),
            outside.map(|until| {
                (text!("Return to the arena: {secs}", secs = whole_secs(until - now)), RED)
            }),
            notice.map(|(_, notice)| match notice {
                Notice::Revived => (text!("You are revived"), GREEN),
                Notice::Rescue(how) => (how.description(), GOLD),
                Notice::Returned(Hazard::Pit) => {
                    (text!("You fell, and are back on safe ground"), GOLD)
                }
                Notice::Returned(Hazard::Boundary) => (text!("You are back in the arena"), GOLD),
                Notice::StreamingHung => (text!("The level took too long to load"), RED),
            }),
        ];
        for ((text, color), row) in lines.into_iter().flatten().zip(0u8..) {
            self.banner(text, 230.0 + 72.0 * f32::from(row), color);
        }
    }
}
