//! Whether a player has the time and the room to read each popup in play.
//!
//! It needs no graphics device, and is handed pictures of what is behind the popups.
//! `docs/legibility.md` has the definitions.

mod backgrounds;
mod contrast;
mod coverage;
mod faults;
mod fix;
mod heights;
mod loss;
mod reader;
mod reading;
mod remedies;
mod whereabouts;

use std::collections::{BTreeMap, HashMap};
use std::ops::RangeInclusive;
use std::sync::Arc;

pub use backgrounds::BackgroundPicture;
pub use faults::PopupFault;
pub use fix::{FixSearch, LegibilityFix};
use heights::Heights;
pub use loss::Loss;
use rayon::prelude::*;
#[cfg(feature = "internals")]
pub use reader::GlancedPopup;
use reader::Reader;
use reading::PopupFate;
pub use remedies::PopupAspect;

use crate::base::language::Text;
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::base::shared::Shared;
use crate::base::time::Ticks;
use crate::popup::{Combat, LEAST_OPACITY, NamedStyle, Playback, ScreenBox, Sight, Style};
use crate::scene::{CheckSettings, DisplaySettings, Scene, Screen};

/// The timeline is cut into this many spells.
const SPELLS: usize = 240;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ReadTally {
    pub popups: u64,
    /// By [`Loss`].
    pub lost: [u64; Loss::ALL.len()],
}

impl ReadTally {
    pub fn read(&self) -> u64 {
        self.popups - self.lost.iter().sum::<u64>()
    }

    /// With no popups, none is lost.
    pub fn share_read(&self) -> f64 {
        if self.popups == 0 { 1.0 } else { self.read() as f64 / self.popups as f64 }
    }

    /// Those that some popup was lost to, the commonest first.
    pub fn losses(&self) -> Vec<(Loss, u64)> {
        let mut losses: Vec<_> =
            Loss::ALL.iter().copied().zip(self.lost).filter(|&(_, count)| count > 0).collect();
        losses.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        losses
    }

    fn count(&mut self, loss: Option<Loss>) {
        self.popups += 1;
        loss.inspect(|&loss| self.lost[loss as usize] += 1);
    }
}

/// A stretch of the timeline in which popups were lost.
#[derive(Clone, Copy, Debug)]
pub struct BadSpell {
    pub span: [Ticks; 2],
    pub tally: ReadTally,
    /// A time at which one of the lost is on the screen.
    pub example: Ticks,
}

/// What became of the popups of one tier or rule. A popup counts under its tier and all of its rules.
#[derive(Clone, Debug)]
pub struct StyleLegibility {
    /// Its place in [`NamedStyle::all`].
    pub index: usize,
    pub name: Text,
    pub tally: ReadTally,
    /// As many of its popups as must be read are at least this tall.
    pub height_px: Option<f64>,
}

#[derive(Clone, Debug)]
pub struct ScreenLegibility {
    pub screen: Screen,
    pub total: ReadTally,
    /// Those that any popup had.
    pub styles: Vec<StyleLegibility>,
    /// The largest shares that popups covered at once.
    pub most_of_screen: f32,
    pub most_of_boss: Option<f32>,
    /// The first time that they have covered too much of the boss for too long.
    pub boss_covered_at: Option<Ticks>,
    /// Filters hid these hits, or distance culled them and they were not the local player's.
    pub hidden_on_purpose: u64,
    pub bad_spells: Vec<BadSpell>,
}

#[derive(Clone, Debug)]
pub struct LegibilityReport {
    pub screens: Vec<ScreenLegibility>,
    /// Each with the names of the styles at fault, if it lies with some.
    pub faults: Vec<(PopupFault, Vec<Text>)>,
    pub least_read: f64,
    pub least_height_px: f64,
    pub hit_count: usize,
}

impl LegibilityReport {
    /// Of equals, the first that has any popups.
    pub fn worst(&self) -> &ScreenLegibility {
        let order = |screen: &ScreenLegibility| {
            if screen.total.popups == 0 { 2.0 } else { screen.total.share_read() }
        };
        let worst = self.screens.iter().min_by(|a, b| order(a).total_cmp(&order(b)));
        worst.expect("a scene lists a screen")
    }

    pub fn is_enough_read(&self) -> bool {
        self.worst().total.share_read() >= self.least_read
    }

    /// A style's height on the screen where that is least, if any popup had the style.
    pub fn height_px(&self, style_index: usize) -> Option<f64> {
        let styles = self.screens.iter().flat_map(|screen| &screen.styles);
        styles.filter(|it| it.index == style_index).filter_map(|it| it.height_px).reduce(f64::min)
    }

    /// The styles that are too small, by their places. A rare one loses too few popups to show in the total.
    pub fn small_styles(&self) -> BTreeMap<usize, &Text> {
        let styles = self.screens.iter().flat_map(|screen| &screen.styles);
        let small =
            styles.filter(|it| it.height_px.is_some_and(|height| height < self.least_height_px));
        small.map(|it| (it.index, &it.name)).collect()
    }

    pub fn has_passed(&self) -> bool {
        self.is_enough_read() && self.small_styles().is_empty() && self.faults.is_empty()
    }

    pub fn has(&self, fault: PopupFault) -> bool {
        self.faults.iter().any(|(found, _)| *found == fault)
    }

    /// The share that is read, less one while a style is too small, and one while the boss is covered.
    /// Higher is better.
    pub fn score(&self) -> f64 {
        self.worst().total.share_read()
            - f64::from(!self.small_styles().is_empty())
            - f64::from(self.has(PopupFault::CoversBoss))
    }

    /// The camera sees none of the hits, or the settings hide them all.
    pub fn has_seen_nothing(&self) -> bool {
        self.hit_count > 0 && self.worst().total.popups == 0
    }
}

/// All that a judgement depends on.
#[derive(Clone, Debug)]
pub struct LegibilityRequest {
    pub combat: Combat,
    pub sights: Vec<Shared<Sight>>,
    /// For each sight. With none, all that is behind the popups is taken for middle grey.
    pub backgrounds: Vec<Arc<[BackgroundPicture]>>,
    display: DisplaySettings,
    limits: CheckSettings,
    least_height_px: f64,
}

impl LegibilityRequest {
    pub fn new(scene: &Scene, combat: Combat, sights: Vec<Shared<Sight>>) -> Self {
        let least_height_px = scene.display.platform.least_height_px();
        Self {
            combat,
            sights,
            backgrounds: Vec::new(),
            display: scene.display.clone(),
            limits: scene.check.clone(),
            least_height_px,
        }
    }

    pub fn judge(&self, progress: &Progress) -> Result<LegibilityReport> {
        progress.begin((self.combat.hits.count() * self.sights.len()) as u64);
        self.judge_every_hit(progress)
    }

    /// The same, for a progress that the caller has begun.
    fn judge_every_hit(&self, progress: &Progress) -> Result<LegibilityReport> {
        let [first, last] = self.combat.hits.span().unwrap_or_default();
        self.judge_opened_in(first..=last, progress)
    }

    fn judge_opened_in(
        &self,
        opened: RangeInclusive<Ticks>,
        progress: &Progress,
    ) -> Result<LegibilityReport> {
        let screens =
            self.sights.par_iter().map(|sight| self.judge_screen(sight, opened.clone(), progress));
        let screens: Vec<_> = screens.collect::<Result<_>>()?;
        let mut faults = faults::of_looks(&self.combat.looks, &self.display);
        if screens.iter().any(|screen| screen.boss_covered_at.is_some()) {
            faults.push((PopupFault::CoversBoss, Vec::new()));
        }
        Ok(LegibilityReport {
            screens,
            faults,
            least_read: self.limits.least_read,
            least_height_px: self.least_height_px,
            hit_count: self.combat.hits.count(),
        })
    }

    fn judge_screen(
        &self,
        sight: &Shared<Sight>,
        opened: RangeInclusive<Ticks>,
        progress: &Progress,
    ) -> Result<ScreenLegibility> {
        let looks = &self.combat.looks;
        let start = *opened.start();
        let spell_ticks = (*opened.end() + looks.longest_lifetime() - start).0 / SPELLS as i64 + 1;
        let spell = |index: usize| {
            let span = [index, index + 1].map(|edge| start + Ticks(spell_ticks * edge as i64));
            BadSpell { span, tally: ReadTally::default(), example: start }
        };
        let mut spells: Vec<_> = (0..SPELLS).map(spell).collect();
        let named = NamedStyle::all(&looks.settings);
        let mut by_style = vec![(ReadTally::default(), Heights::default()); named.len()];
        let mut total = ReadTally::default();
        let mut reader = Reader::new(self, &self.combat, sight);
        let count = |PopupFate { look, shown_at, height_px, loss, .. }| {
            total.count(loss);
            let look = &looks.all[usize::from(look)];
            for index in
                look.rule_indices().map(|rule| Style::ALL.len() + rule).chain([look.tier as usize])
            {
                let (tally, heights) = &mut by_style[index];
                tally.count(loss);
                height_px.inspect(|&height| heights.count(height));
            }
            let spell =
                &mut spells[(((shown_at - start).0 / spell_ticks) as usize).min(SPELLS - 1)];
            spell.tally.count(loss);
            loss.inspect(|_| spell.example = shown_at);
        };
        reader.watch(opened, progress, count)?;
        spells.retain(|spell| spell.tally.read() < spell.tally.popups);

        let seen = by_style.into_iter().enumerate().filter(|(_, (tally, _))| tally.popups > 0);
        let styles = seen
            .map(|(index, (tally, heights))| StyleLegibility {
                index,
                name: named[index].name(&looks.settings),
                tally,
                height_px: heights.reached_by(self.limits.least_read),
            })
            .collect();
        let Reader { most_of_screen, most_of_boss, boss_covered_at, hidden_on_purpose, .. } =
            reader;
        Ok(ScreenLegibility {
            screen: sight.screen,
            total,
            styles,
            most_of_screen,
            most_of_boss,
            boss_covered_at,
            hidden_on_purpose,
            bad_spells: spells,
        })
    }

    /// The judgement of one moment, so that it can be held against a picture of that moment.
    #[cfg(feature = "internals")]
    pub fn glance(&self, sight: &Shared<Sight>, now: Ticks) -> Vec<GlancedPopup> {
        Reader::new(self, &self.combat, sight).glance(now)
    }

    /// The boxes of the popups that can be seen in this playback now, and that are never read.
    pub fn lost_in(&self, playback: &Playback) -> Vec<(ScreenBox, Loss)> {
        let Some(sight) = playback.sight() else { return Vec::new() };
        let now = playback.now();
        let mut losses = HashMap::new();
        let note = |fate: PopupFate| losses.extend(fate.loss.map(|loss| (fate.hit_number, loss)));
        let mut reader = Reader::new(self, &playback.combat, sight);
        let opened = now - playback.max_age()..=now;
        reader.watch(opened, &Progress::default(), note).expect("nobody can cancel it");

        let (live, looks) = (playback.live(), &playback.combat.looks);
        let projector = playback.projector(&sight.at(now).view);
        let lost = live.serials().map(|serial| live.get(serial)).filter_map(|popup| {
            let loss = *losses.get(&popup.hit_number)?;
            let shown = projector.show(looks, popup, &looks.extent(popup), now)?;
            (shown.opacity >= LEAST_OPACITY).then_some((shown.bounds, loss))
        });
        lost.collect()
    }
}
