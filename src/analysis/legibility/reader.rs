//! Watches one screen moment by moment, as a player would, and says what became of each popup.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::sync::Arc;

use curtaincall_runtime::popups::ShownPopup;

use super::contrast::{LookLights, is_faint};
use super::coverage::Coverage;
use super::loss::Loss;
use super::reading::{MOMENTARY_LOSSES, PopupFate, Reading};
use super::whereabouts::Whereabouts;
use super::{BackgroundPicture, LegibilityRequest};
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::base::shared::Shared;
use crate::base::time::Ticks;
use crate::popup::{
    Combat, LEAST_OPACITY, Look, Looks, MOMENTS_PER_SECOND, Playback, Popup, Projector,
    REFERENCE_HEIGHT_PX, ScreenBox, Sight, SightMoment, moment_at, reference_size_px,
    time_of_moment,
};
use crate::scene::CheckSettings;

/// Numbers may cover no more than this share of the boss for this many moments on end.
const MOST_OF_BOSS: f32 = 0.5;
const MOMENTS_OVER_BOSS: i64 = MOMENTS_PER_SECOND / 2;

/// An outline of this width, in digit heights, keeps digits apart from other popups' that lie under them.
const SEPARATING_OUTLINE: f64 = 0.08;
/// A popup that is too faint to be read still muddles a bare one, down to this opacity.
const MUDDLING_OPACITY: f32 = 0.2;
/// How far a digit may reach over the one before, in digit heights: where their fills run together, where an
/// outline parts them, and where they are painted with edges of their own.
const MOST_FUSED_OVERLAP: f32 = 0.1;
const MOST_OUTLINED_OVERLAP: f32 = 0.18;
const MOST_PAINTED_OVERLAP: f32 = 0.3;
/// The columns and rows of the lines of sight through a popup that may yet be legible.
const SIGHT_LINES: [u8; 2] = [7, 3];
/// For one that is lost anyway, being hidden only shifts the blame. So it gets one line, once in this many moments.
const MOMENTS_PER_GLANCE: u32 = 30;

/// A popup that can be seen at one moment.
#[cfg(feature = "internals")]
#[derive(Clone, Debug)]
pub struct GlancedPopup {
    pub text: String,
    pub bounds: ScreenBox,
    /// It has none if it is legible.
    pub loss: Option<Loss>,
}

pub struct Reader<'a> {
    playback: Playback,
    sight: &'a Sight,
    limits: &'a CheckSettings,
    /// On a screen whose shorter side is 1080 pixels.
    least_height_px: f64,
    /// One for each live popup, from the one with `first_serial`.
    readings: VecDeque<Reading>,
    first_serial: usize,
    backgrounds: &'a [BackgroundPicture],
    /// By look.
    lights: Vec<LookLights>,
    /// Each popup that can be seen, after its layer and its place among the readings.
    visible: Vec<(u8, u32, ShownPopup)>,
    /// The same with the fading ones too. It is kept only if some look has too thin an outline.
    muddling: Vec<(u32, ScreenBox)>,
    under_popups: Coverage,
    under_ui: Coverage,
    /// What `under_ui` has in it.
    ui_boxes: Arc<[ScreenBox]>,
    /// The most that popups have covered at once.
    pub most_of_screen: f32,
    pub most_of_boss: Option<f32>,
    moments_over_boss: i64,
    /// The first time that the boss has been covered for too long.
    pub boss_covered_at: Option<Ticks>,
    /// The hits that the settings hide, and that nobody would miss.
    pub hidden_on_purpose: u64,
}

impl<'a> Reader<'a> {
    pub fn new(request: &'a LegibilityRequest, combat: &Combat, sight: &'a Shared<Sight>) -> Self {
        let screen = request.sights.iter().position(|it| it.screen == sight.screen);
        let backgrounds = screen.and_then(|index| request.backgrounds.get(index));
        let size_px = reference_size_px(&sight.moments[0].view);
        Self {
            playback: Playback::new(combat.clone(), Some(sight.clone())),
            sight,
            limits: &request.limits,
            least_height_px: request.least_height_px,
            backgrounds: backgrounds.map_or(&[], |pictures| pictures),
            lights: combat
                .looks
                .all
                .iter()
                .map(|look| LookLights::new(&look.appearance, &request.display))
                .collect(),
            readings: VecDeque::new(),
            first_serial: 0,
            visible: Vec::new(),
            muddling: Vec::new(),
            under_popups: Coverage::new(size_px),
            under_ui: Coverage::new(size_px),
            ui_boxes: Arc::default(),
            most_of_screen: 0.0,
            most_of_boss: None,
            moments_over_boss: 0,
            boss_covered_at: None,
            hidden_on_purpose: 0,
        }
    }

    /// Tells the fate of each popup that opens in this time, and whose hit is in the picture.
    /// `progress` advances by one for each hit.
    pub fn watch(
        &mut self,
        opened: RangeInclusive<Ticks>,
        progress: &Progress,
        mut tell: impl FnMut(PopupFate),
    ) -> Result<()> {
        let hits = self.playback.combat.hits.clone();
        let last_moment = moment_at(*opened.end() + self.playback.max_age()) + 1;
        let mut moment = moment_at(*opened.start());
        let mut hits_seen = hits.count_until(*opened.start() - Ticks(1));
        while moment <= last_moment {
            let now = time_of_moment(moment);
            self.playback.go_to(now);
            let seen = self.sight.at(now);
            let projector = self.playback.projector(&seen.view);
            self.follow_live(&projector, &opened, &mut tell);
            if seen.shows_popups {
                self.follow_culled(&projector, &opened, &mut tell);
            }
            self.look(seen, &projector);

            let hits_by_now = hits.count_until(now).max(hits_seen);
            progress
                .advance((hits_by_now - std::mem::replace(&mut hits_seen, hits_by_now)) as u64)?;
            moment = match self.readings.is_empty() {
                false => moment + 1,
                // A log may have hours with nothing in them.
                true if hits_seen < hits.count() => moment_at(hits.time(hits_seen)).max(moment + 1),
                true => break,
            };
        }
        self.readings.drain(..).filter_map(|reading| reading.fate()).for_each(tell);
        Ok(())
    }

    /// Looks once, with no memory of what came before.
    #[cfg(feature = "internals")]
    pub fn glance(mut self, now: Ticks) -> Vec<GlancedPopup> {
        self.playback.go_to(now);
        let seen = self.sight.at(now);
        let projector = self.playback.projector(&seen.view);
        self.follow_live(&projector, &(Ticks(i64::MIN)..=now), |_| {});
        self.look(seen, &projector);
        let glanced =
            self.visible.iter().filter_map(|&(_, index, ShownPopup { bounds, is_settled, .. })| {
                let reading = &self.readings[index as usize];
                let popup = self.playback.live().get(self.first_serial + index as usize);
                let first_loss = reading.moments_lost_to.iter().position(|&count| count > 0);
                reading.is_judged.then(|| GlancedPopup {
                    text: self.playback.combat.looks.text(popup),
                    bounds,
                    loss: first_loss
                        .map(|index| Loss::ALL[index])
                        .or((!is_settled).then_some(Loss::Brief)),
                })
            });
        glanced.collect()
    }

    /// A player misses a culled popup only if the hit was their own business.
    fn follow_culled(
        &mut self,
        projector: &Projector,
        opened: &RangeInclusive<Ticks>,
        mut tell: impl FnMut(PopupFate),
    ) {
        let Playback { combat, culled, filtered_count, .. } = &self.playback;
        self.hidden_on_purpose += filtered_count;
        for popup in
            culled.iter().filter(|popup| opened.contains(&popup.opened) && projector.sees(popup))
        {
            if combat.hits.concerns_local_player(popup.hit_number as usize) {
                let look = combat.looks.spelling(popup).look;
                tell(PopupFate {
                    hit_number: popup.hit_number,
                    look,
                    shown_at: popup.birth,
                    height_px: None,
                    loss: Some(Loss::Culled),
                });
            } else {
                self.hidden_on_purpose += 1;
            }
        }
    }

    /// Ends the readings of the popups that have gone, and starts those of the new ones.
    fn follow_live(
        &mut self,
        projector: &Projector,
        opened: &RangeInclusive<Ticks>,
        tell: impl FnMut(PopupFate),
    ) {
        let live = self.playback.live();
        let looks = &self.playback.combat.looks;
        let serials = live.serials();
        let gone = serials.start.saturating_sub(self.first_serial).min(self.readings.len());
        self.readings.drain(..gone).filter_map(|reading| reading.fate()).for_each(tell);
        self.first_serial = serials.start;
        let height_px = |popup: &Popup, extent| {
            let halfway = popup.birth + Ticks(looks.animation(popup).lifetime.0 / 2);
            let shown = projector.show(looks, popup, &extent, halfway)?;
            Some(shown.height_px * REFERENCE_HEIGHT_PX as f32 / projector.size_px.min_element())
        };
        let start_reading = |popup: &Popup, extent| Reading {
            fate: PopupFate {
                hit_number: popup.hit_number,
                look: looks.spelling(popup).look,
                shown_at: popup.birth + Ticks(looks.animation(popup).lifetime.0 / 4),
                height_px: height_px(popup, extent),
                loss: None,
            },
            is_judged: opened.contains(&popup.opened) && projector.sees(popup),
            is_read: false,
            extent,
            measured: (popup.value, popup.hits_joined),
            visible_moments: 0,
            legible_streak: 0,
            muddled_share: 0.0,
            is_hidden: false,
            moments_lost_to: [0; MOMENTARY_LOSSES],
        };
        let new_serials = serials.start + self.readings.len()..serials.end;
        self.readings.extend(
            new_serials
                .map(|serial| live.get(serial))
                .map(|popup| start_reading(popup, looks.extent(popup))),
        );
    }

    fn look(&mut self, seen: &SightMoment, projector: &Projector) {
        if !seen.shows_popups {
            // No look could save a popup that the game itself cuts short.
            return self
                .readings
                .iter_mut()
                .for_each(|reading| reading.is_judged &= reading.is_read);
        }
        self.find_visible(projector);
        self.find_muddled();
        if self.ui_boxes != seen.covered {
            self.ui_boxes = seen.covered.clone();
            self.under_ui.clear();
            self.ui_boxes.iter().for_each(|&area| self.under_ui.cover(area));
        }

        let size_px = projector.size_px;
        let least_height_px =
            (self.least_height_px * f64::from(size_px.min_element()) / REFERENCE_HEIGHT_PX) as f32;
        let moments_to_read =
            (self.limits.read_time * MOMENTS_PER_SECOND as f64 - 1e-6).ceil().max(1.0) as u32;
        let most_covered = self.limits.popup_covered as f32;
        let (live, looks, now) =
            (self.playback.live(), &self.playback.combat.looks, self.playback.now());
        let background = BackgroundPicture::nearest(self.backgrounds, now);
        self.under_popups.clear();
        // From the top down, so that each popup meets all that is drawn over it.
        for &(_, index, shown) in self.visible.iter().rev() {
            let (reading, bounds) = (&mut self.readings[index as usize], shown.bounds);
            if reading.is_judged && !reading.is_read {
                let popup = live.get(self.first_serial + index as usize);
                let is_near_ui = self.ui_boxes.iter().any(|area| area.meets(bounds));
                let mut losses = [false; MOMENTARY_LOSSES];
                losses[Loss::Edge as usize] =
                    bounds.min.min_element() < 0.0 || bounds.max.cmpgt(size_px).any();
                losses[Loss::Ui as usize] =
                    is_near_ui && self.under_ui.share_of(bounds) > most_covered;
                losses[Loss::Small as usize] = shown.height_px < least_height_px - 0.01;
                losses[Loss::Overlap as usize] = reading.muddled_share > most_covered
                    || reading.extent.under_label > most_covered
                    || is_squeezed(looks, popup, &shown)
                    || self.under_popups.share_of(bounds) > most_covered;

                // The rest cost more, so they are spared where a loss that is blamed before them holds.
                let is_lost = losses.contains(&true);
                let can_hide = looks.data.sizing.behind_geometry
                    && popup.lane.is_none()
                    && (!is_lost || reading.visible_moments.is_multiple_of(MOMENTS_PER_GLANCE));
                if can_hide || !is_lost {
                    let whereabouts = Whereabouts { popup, shown, seen, projector };
                    let lines = if is_lost { [1, 1] } else { SIGHT_LINES };
                    reading.is_hidden = can_hide
                        && whereabouts.hidden_share(self.sight.ground.as_ref(), lines)
                            > most_covered;
                    losses[Loss::Faint as usize] =
                        !is_lost && is_faint(&whereabouts, looks, &self.lights, background);
                    losses[Loss::Stray as usize] =
                        !is_lost && whereabouts.is_stray(looks, self.limits.stray_limit as f32);
                }
                losses[Loss::Hidden as usize] = reading.is_hidden;
                reading.note(losses, shown.is_settled, moments_to_read);
            }
            self.under_popups.cover(shown.footprint);
        }
        self.most_of_screen = self.most_of_screen.max(self.under_popups.share_of_picture());
        let of_boss = seen.boss.map(|boss| self.under_popups.share_of(boss));
        self.most_of_boss = of_boss.into_iter().chain(self.most_of_boss).reduce(f32::max);
        self.moments_over_boss =
            if of_boss > Some(MOST_OF_BOSS) { self.moments_over_boss + 1 } else { 0 };
        if self.moments_over_boss >= MOMENTS_OVER_BOSS {
            self.boss_covered_at.get_or_insert(now);
        }
    }

    /// Digits with no outline run together with any others, whichever are on top.
    fn find_muddled(&mut self) {
        let (looks, most_covered) = (&self.playback.combat.looks, self.limits.popup_covered as f32);
        for is_first_pass in [true, false] {
            self.under_popups.clear();
            self.muddling.reverse();
            for &(index, bounds) in &self.muddling {
                let reading = &mut self.readings[index as usize];
                let look = &looks.all[usize::from(reading.fate.look)];
                if is_first_pass {
                    reading.muddled_share = 0.0;
                }
                if is_bare(look) && !reading.is_read && reading.muddled_share <= most_covered {
                    reading.muddled_share += self.under_popups.share_of(bounds);
                }
                self.under_popups.cover(bounds);
            }
        }
    }

    /// Lists them in the order in which they are drawn.
    fn find_visible(&mut self, projector: &Projector) {
        let (live, looks) = (self.playback.live(), &self.playback.combat.looks);
        let has_bare_looks = looks.all.iter().any(is_bare);
        self.visible.clear();
        self.muddling.clear();
        for (index, reading) in self.readings.iter_mut().enumerate() {
            let popup = live.get(self.first_serial + index);
            let has_changed = reading.measured != (popup.value, popup.hits_joined);
            if has_changed {
                reading.measured = (popup.value, popup.hits_joined);
                reading.extent = looks.extent(popup);
                reading.fate.look = looks.spelling(popup).look;
            }
            let shown = projector.show(looks, popup, &reading.extent, self.playback.now());
            // A total that starts to count up has yet to show what it comes to.
            reading.is_read &= !has_changed || shown.is_none_or(|it| it.is_settled);
            let muddling = shown.filter(|it| has_bare_looks && it.opacity >= MUDDLING_OPACITY);
            self.muddling.extend(muddling.map(|it| (index as u32, it.bounds)));
            match shown {
                Some(shown) if shown.opacity >= LEAST_OPACITY => {
                    self.visible.push((looks.layer(popup), index as u32, shown))
                }
                _ => reading.legible_streak = 0,
            }
        }
        self.visible.sort_by_key(|&(layer, ..)| layer);
    }
}

/// Whether its outline is too thin to part its digits from other popups'.
fn is_bare(look: &Look) -> bool {
    look.appearance.outline + look.appearance.second_outline < SEPARATING_OUTLINE
        && look.appearance.parts.plate.is_none()
}

/// Whether its own digits hide too much of each other.
fn is_squeezed(looks: &Looks, popup: &Popup, shown: &ShownPopup) -> bool {
    let look = looks.look(popup);
    let are_fused = look.appearance.merged_outline || look.appearance.outline < SEPARATING_OUTLINE;
    let most = if are_fused { MOST_FUSED_OVERLAP } else { MOST_OUTLINED_OVERLAP };
    let overlap = look.overlap() + shown.own_overlap;
    overlap > most && (overlap > MOST_PAINTED_OVERLAP || !looks.has_painted_digits(popup))
}
