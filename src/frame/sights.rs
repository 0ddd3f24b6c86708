//! Works out what the player sees at each moment: the camera, the HUD and the bodies.

use std::sync::Arc;

use curtaincall_runtime::popups::StandingBody;
use glam::{DVec2, DVec3, UVec2, Vec2, dvec2};

use super::tracker::TargetTracker;
use super::{Hud, bodies};
use crate::base::language::Language;
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::base::shared::Shared;
use crate::base::time::Ticks;
use crate::formats::hit_log::LONGEST_CAMERA_SECS;
use crate::popup::{
    Hits, ScreenBox, Sight, SightMoment, moment_at, reference_size_px, time_of_moment,
};
use crate::project::Preview;
use crate::scene::{Screen, ShownIn};
use crate::sim::{Enemy, Life, Recording, RunAtTime};
use crate::world::{Body, CoveredArea, LoadedScene, View, picture_size};

/// In a horde, only this many of the nearest enemies count as bodies. In a run they must be this near the player.
const MOST_ENEMIES: usize = 48;
const NEAR_CM: f64 = 1500.0;

/// The settings that sights depend on, besides what is being played.
#[derive(Clone, Debug, PartialEq)]
pub struct SightRules {
    pub screens: Vec<Screen>,
    /// The game's own interface.
    ui_rects: Vec<CoveredArea>,
    has_hud: bool,
    /// For how long after a hit its target is tracked.
    tracked_for: Option<Ticks>,
}

impl SightRules {
    pub fn new(scene: &LoadedScene, screens: &[Screen]) -> Self {
        let ui_rects = scene.ui_shown_in(ShownIn::Fight);
        Self {
            screens: screens.to_vec(),
            ui_rects,
            has_hud: scene.display.hud,
            tracked_for: scene.popup.follows_for_secs().map(Ticks::from_secs),
        }
    }

    /// One sight for each screen, of the log or the stream.
    pub fn of_stage(&self, preview: &Preview) -> Vec<Shared<Sight>> {
        let scene = &preview.scene;
        let health = |type_index: usize| scene.enemy_types[type_index].health;
        let boss = preview
            .stage()
            .enemies
            .iter()
            .max_by(|a, b| health(a.type_index).total_cmp(&health(b.type_index)));
        let boss = boss.map(|it| (&it.body, it.feet));
        let [start, end] = span_of_camera(preview);
        let (stage, shows_world) = (preview.stage(), preview.art.backdrop.is_none());
        let members = stage.slots.iter().map(|it| standing(&it.body, it.feet, true));
        let eye = preview.player_camera_at(start).pose.location;
        let enemies = nearest(&stage.enemies, |it| it.feet.distance(eye))
            .map(|it| standing(&it.body, it.feet, false));
        let bodies: Arc<[_]> = members.chain(enemies).filter(|_| shows_world).collect();
        let on_screen = |&screen: &Screen| {
            let view_at =
                |time| preview.player_camera_at(time).view(&scene.camera, screen.aspect());
            let view = view_at(start);
            let hud = |size| match preview.art.backdrop {
                Some(_) => Hud::default(),
                None => Hud::of_staged_fight(scene, view, size, Language::English),
            };
            let mut seen = self.moment(screen, view, hud, boss, &bodies);
            let hits = &preview.combat().hits;
            let mut next_hit = Some(start);
            let moments = (0..=moment_at(end - start)).map(|moment| {
                // A hit brings its camera, which must hold for all of the moment that it lands in.
                let last_tick = start + time_of_moment(moment + 1) - Ticks(1);
                if next_hit.is_some_and(|time| time <= last_tick) {
                    seen.view = view_at(last_tick);
                    seen.boss = boss.and_then(|(body, feet)| box_of_body(&seen.view, body, feet));
                    let landed = hits.count_until(last_tick);
                    next_hit = (landed < hits.count()).then(|| hits.time(landed));
                }
                seen.clone()
            });
            Shared::new(Sight {
                screen,
                ground: shows_world.then(|| stage.site.ground.clone()),
                start,
                moments: moments.collect(),
                tracks: Arc::default(),
            })
        };
        self.screens.iter().map(on_screen).collect()
    }

    /// One sight for each screen, of a run that begins at `start` among the hits. It plays the run again, from the
    /// first of the hits to the end of the last one's popup.
    pub fn of_run(
        &self,
        recording: &Arc<Recording>,
        hits: &Hits,
        start: Ticks,
        progress: &Progress,
    ) -> Result<Vec<Shared<Sight>>> {
        /// The longest life that a popup can have.
        const AFTER_LAST_HIT_SECS: f64 = 30.0;
        let [first_hit, last_hit] = hits
            .span()
            .unwrap_or([start; 2])
            .map(|time| (time - start).clamp(Ticks(0), recording.end));
        // It starts on a whole second, as moments do.
        let skipped = Ticks::from_secs((first_hit.secs() - 1.0).max(0.0).floor());
        let last_moment =
            moment_at(recording.end.min(last_hit + Ticks::from_secs(AFTER_LAST_HIT_SECS)));
        let mut run = RunAtTime::new(recording.clone());
        let mut sights: Vec<_> = self
            .screens
            .iter()
            .map(|&screen| Sight {
                screen,
                ground: Some(recording.setup.stage.site.ground.clone()),
                start: start + skipped,
                moments: Vec::new(),
                tracks: Arc::default(),
            })
            .collect();
        let mut tracker = self.tracked_for.map(TargetTracker::new);
        progress.begin((last_moment - moment_at(skipped)) as u64);
        for moment in moment_at(skipped)..=last_moment {
            run.go_to(time_of_moment(moment));
            let boss = run.boss().and_then(|enemy| bodies::enemy(&run, enemy));
            let bodies = bodies_in(&run);
            tracker.iter_mut().for_each(|tracker| tracker.look(&run, time_of_moment(moment + 1)));
            for sight in &mut sights {
                let view = run.view(sight.screen.aspect());
                let hud = |size| Hud::of_player(&run, view, size, Language::English);
                let boss = boss.as_ref().map(|it| (&it.body, it.feet));
                let moment = self.moment(sight.screen, view, hud, boss, &bodies);
                sight.moments.push(SightMoment { shows_popups: run.shows_popups(), ..moment });
            }
            progress.advance(1)?;
        }
        let tracks = Arc::new(tracker.map(|it| it.tracks).unwrap_or_default());
        Ok(sights
            .into_iter()
            .map(|sight| Shared::new(Sight { tracks: tracks.clone(), ..sight }))
            .collect())
    }

    /// The boss is given as its body and its feet.
    fn moment(
        &self,
        screen: Screen,
        view: View,
        hud_of_size: impl FnOnce(UVec2) -> Hud,
        boss: Option<(&Body, DVec3)>,
        bodies: &Arc<[StandingBody]>,
    ) -> SightMoment {
        let size_px = reference_size_px(&view);
        let hud = if self.has_hud {
            hud_of_size(size_px.as_uvec2().max(UVec2::ONE))
        } else {
            Hud::default()
        };
        // Black bars make the screen larger than its picture.
        let screen_px =
            size_px * (screen.pixels() / picture_size(view.tangents, screen.pixels())).as_vec2();
        let in_picture = |share: DVec2| (share.as_vec2() - 0.5) * screen_px + size_px / 2.0;
        let boxes = CoveredArea::on(&self.ui_rects, screen).flat_map(CoveredArea::boxes);
        let own = boxes.map(|[min, max]| ScreenBox { min: in_picture(min), max: in_picture(max) });
        let boss = boss.and_then(|(body, feet)| box_of_body(&view, body, feet));
        SightMoment {
            view,
            covered: hud.covered().chain(own).collect(),
            shows_popups: true,
            boss,
            bodies: bodies.clone(),
        }
    }
}

fn standing(body: &Body, feet: DVec3, is_member: bool) -> StandingBody {
    let half_size = dvec2(body.radius, body.height / 2.0).as_vec2();
    StandingBody { centre: body.centre(feet), half_size, is_member: is_member.into() }
}

/// Whoever has fallen lies too low to hide a number, or to be taken for its target.
fn bodies_in(run: &RunAtTime) -> Arc<[StandingBody]> {
    let (client, setup) = (&run.sim.client, run.setup());
    let is_seen = |&who: &usize| {
        client.mirrors[who].life == Life::Alive
            && !(who == setup.local && client.is_first_person(setup))
    };
    let members = (0..setup.party.len()).filter(is_seen).filter_map(|who| {
        Some(standing(
            &setup.party[who].body,
            setup.field.ground_at(client.spot_of(who, run.now)?),
            true,
        ))
    });
    let player = client.spot_of(setup.local, run.now).unwrap_or_default();
    let from_player = |enemy: &Enemy| f64::from(enemy.stride.to.distance_squared(player));
    let near = client
        .snapshot
        .enemies
        .iter()
        .filter(|it| it.is_alive() && from_player(it) < NEAR_CM * NEAR_CM);
    let enemies = nearest(near, from_player).filter_map(|enemy| bodies::enemy(run, enemy));
    members.chain(enemies.map(|it| standing(&it.body, it.feet, false))).collect()
}

fn nearest<'a, T: 'a>(
    enemies: impl IntoIterator<Item = &'a T>,
    distance: impl Fn(&T) -> f64,
) -> impl Iterator<Item = &'a T> {
    let mut enemies: Vec<_> = enemies.into_iter().map(|enemy| (distance(enemy), enemy)).collect();
    if enemies.len() > MOST_ENEMIES {
        enemies.select_nth_unstable_by(MOST_ENEMIES, |a, b| a.0.total_cmp(&b.0));
    }
    enemies.into_iter().take(MOST_ENEMIES).map(|(_, enemy)| enemy)
}

/// The times between which a log's camera moves. It starts on a whole second, as moments do.
fn span_of_camera(preview: &Preview) -> [Ticks; 2] {
    let moves = preview.hit_log.as_ref().is_some_and(|log| log.has_moving_camera());
    let [first, last] = preview.combat().hits.span().filter(|_| moves).unwrap_or_default();
    [Ticks::from_secs(first.secs().max(last.secs() - LONGEST_CAMERA_SECS).floor()), last]
}

fn box_of_body(view: &View, body: &Body, feet: DVec3) -> Option<ScreenBox> {
    let size_px = reference_size_px(view);
    let aside = view.pose.rotation.axes().right * body.radius;
    let corner = |point: DVec3| {
        let place = (view.project(point)?.as_vec2() * Vec2::new(0.5, -0.5) + 0.5) * size_px;
        Some(ScreenBox::around(place, Vec2::ZERO))
    };
    Some(corner(feet - aside)?.union(corner(feet + aside + DVec3::Z * body.height)?))
}
