//! Popups as a game runs them: hits are pushed from any thread, and each frame has one tick.

mod camera;
mod hit;
mod log;
mod sender;
mod sorter;
mod tables;
mod targets;

use std::fmt;

pub use camera::Camera;
use hit::QueuedHit;
pub use hit::{GameHit, MOST_TAGS, Tag};
pub use sender::HitSender;
use sorter::{Sorter, Traits};
pub use tables::Draw;
use tables::Tables;
pub use targets::Target;
use targets::{TargetPlaces, TickedTargets};

use super::gpu::PopupFrame;
use super::{
    Arranger, AtlasData, Crowd, CrowdHit, HitKind, LivePopups, Looks, MAX_LIVE, Popup, PopupData,
    ScreenBox, StackRules, StandingBody, Surroundings,
};
use crate::data::DataError;
use crate::{Ticks, View};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PopupError {
    BadArgument(String),
    BadData(DataError),
    /// The popup shows all the rest, and its amount if it has nothing else to show.
    MissingWord(String),
}

impl fmt::Display for PopupError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadArgument(why) => why.fmt(f),
            Self::BadData(why) => why.fmt(f),
            Self::MissingWord(word) => {
                write!(
                    f,
                    "the atlas lacks \"{word}\"; add it to popup.words or to a tag's values, and export again"
                )
            }
        }
    }
}

impl std::error::Error for PopupError {}

/// The contents of `popups.json` and `glyphs.json`.
#[derive(Clone, Copy)]
pub struct PopupFiles<'a> {
    pub popups: &'a [u8],
    pub glyphs: &'a [u8],
}

impl PopupFiles<'_> {
    fn sorter(self, sender: &HitSender) -> Result<Sorter, PopupError> {
        let data = PopupData::read(self.popups).map_err(PopupError::BadData)?;
        Ok(Sorter::new(data, AtlasData::read(self.glyphs).map_err(PopupError::BadData)?, sender))
    }
}

pub struct Popups {
    sender: HitSender,
    sorter: Sorter,
    crowd: Crowd,
    arranger: Arranger,
    tables: Tables,
    /// That of the last tick. There is none before the first, or after clearing.
    now: Option<Ticks>,
    next_hit: u32,
    /// Whether each tick writes its hits into [`Draw::log`].
    pub is_logging: bool,
    /// Those near the player. Spreading keeps a popup off the bodies of the other side.
    pub bodies: Vec<StandingBody>,
    target_places: TargetPlaces,
    log: Vec<u8>,
    // These are kept between ticks only so that a frame does not allocate.
    batch: Vec<QueuedHit>,
    covered: Vec<ScreenBox>,
}

impl Popups {
    /// Beyond `most_live` popups, the oldest go early.
    pub fn new(files: PopupFiles, most_live: usize) -> Result<Self, PopupError> {
        if !(1..=MAX_LIVE).contains(&most_live) {
            return Err(PopupError::BadArgument(format!(
                "most_live is {most_live}, and must be from 1 to {MAX_LIVE}"
            )));
        }
        let sender = HitSender::default();
        let sorter = files.sorter(&sender)?;
        Ok(Self {
            crowd: Crowd::default(),
            arranger: Arranger::new(LivePopups::with_limit(most_live), Some(&sorter.looks)),
            tables: Tables::new(most_live),
            now: None,
            next_hit: 0,
            is_logging: false,
            bodies: Vec::new(),
            target_places: TargetPlaces::default(),
            log: Vec::new(),
            batch: Vec::new(),
            covered: Vec::new(),
            sender,
            sorter,
        })
    }

    pub fn sender(&self) -> &HitSender {
        &self.sender
    }

    pub fn live(&self) -> &LivePopups {
        self.arranger.live()
    }

    pub fn looks(&self) -> &Looks {
        &self.sorter.looks
    }

    /// Takes new data, which the live popups show from the next tick. On an error the old stays.
    pub fn reload(&mut self, files: PopupFiles) -> Result<(), PopupError> {
        let mut sorter = files.sorter(&self.sender)?;
        let renumbered: Vec<_> =
            self.sorter.classes.iter().map(|&it| sorter.class_of(it, &self.sender)).collect();
        let live = self
            .live()
            .changed(|popup| Popup { class: renumbered[usize::from(popup.class)], ..*popup });
        self.arranger = Arranger::new(live, Some(&sorter.looks));
        self.crowd = Crowd::default();
        self.tables.look_rows.clear();
        self.sorter = sorter;
        Ok(())
    }

    /// Where the targets are that have been hit lately, until the next call. A popup that follows its
    /// target stays where it is while that is not among them.
    pub fn set_targets(&mut self, targets: &[Target]) {
        self.target_places.clear();
        self.target_places.extend(targets.iter().map(|it| (it.id, it.place)));
    }

    /// Drops every popup and every waiting hit, as for a change of level.
    pub fn clear(&mut self) {
        self.sender.waiting().clear();
        self.bodies.clear();
        self.target_places.clear();
        self.start_afresh();
    }

    fn start_afresh(&mut self) {
        self.arranger.clear();
        (self.crowd, self.now, self.next_hit) = (Crowd::default(), None, 0);
    }

    /// Takes the hits that have been pushed. A clock that goes back starts afresh. With a bad time or
    /// camera, [`Self::draw`] stays as it was. After any other error it is up to date, and that error is told once.
    pub fn tick(&mut self, now_secs: f64, camera: &Camera) -> Result<(), PopupError> {
        self.log.clear();
        if !now_secs.is_finite() || !camera.is_usable() {
            return Err(PopupError::BadArgument(
                "the time, or the camera's pose, FOV or size, cannot be used".into(),
            ));
        }
        let (now, view) = (Ticks::from_secs(now_secs), camera.view());
        std::mem::swap(&mut self.batch, &mut self.sender.waiting());
        self.batch.sort_unstable_by(QueuedHit::order);
        // Popups are found by their hits' numbers, which must therefore not wrap round.
        if self.now > Some(now) || self.next_hit.checked_add(self.batch.len() as u32).is_none() {
            self.start_afresh();
        }
        self.covered.clear();
        self.covered.extend(camera.covered(&self.sorter.looks.data.huds));

        self.write_log(now, camera);
        let first_hit = self.next_hit;
        self.take_batch(now, &view);
        let targets = TickedTargets { places: &self.target_places, batch: &self.batch, first_hit };
        self.arranger.follow(&self.sorter.looks, now, &targets);
        self.batch.clear();
        self.now = Some(now);

        let Sorter { looks, atlas, error, .. } = &mut self.sorter;
        self.tables.update(self.arranger.live(), looks, view.pose.location);
        let of_tables = (self.tables.features, atlas.field);
        self.tables.frame = PopupFrame::new(
            looks,
            (self.arranger.live(), &self.tables.ring),
            of_tables,
            now,
            &view,
            camera.size_px,
        );
        error.take().map_or(Ok(()), Err)
    }

    pub fn draw(&self) -> Draw<'_> {
        let Tables { frame, records, changed, look_rows, revision, .. } = &self.tables;
        Draw {
            frame,
            records,
            changed,
            looks: look_rows,
            glyphs: &self.sorter.atlas.glyphs,
            phrases: self.sorter.looks.phrases.table(),
            revision: *revision,
            quad_count: frame.quads_per_layer().saturating_mul(frame.layer_count),
            is_behind_geometry: self.sorter.looks.data.sizing.behind_geometry,
            log: &self.log,
        }
    }

    fn write_log(&mut self, now: Ticks, camera: &Camera) {
        if self.is_logging {
            let tags = self.sender.tags();
            for QueuedHit { hit, .. } in &self.batch {
                let time = time_of(hit, self.now, now);
                log::write_line(&mut self.log, hit, time, &tags, camera)
                    .expect("a list takes any bytes");
            }
        }
    }

    fn take_batch(&mut self, now: Ticks, view: &View) {
        let Self {
            sender,
            sorter,
            crowd,
            arranger,
            now: last_tick,
            next_hit,
            batch,
            covered,
            bodies,
            ..
        } = self;
        let data = &sorter.looks.data;
        let windows =
            data.enemy_types.values().chain([&data.party, &data.others]).map(|it| it.merge_window);
        let max_age = sorter.looks.longest_lifetime()
            + Ticks::from_secs(windows.fold(data.longest_merge_by_rule(), f64::max));

        arranger.step(now - max_age, |arranger| {
            for &QueuedHit { hit, packed } in &*batch {
                let (number, time) = (*next_hit, time_of(&hit, *last_tick, now));
                *next_hit += 1;
                let class = sorter.class_of(Traits::of(&hit), sender);
                let looks = &sorter.looks;
                let (data, is_on_party, kind) =
                    (&looks.data, hit.is(GameHit::ON_PARTY), hit.kind());
                let target = if is_on_party {
                    &data.party
                } else {
                    data.enemy_types.get(&hit.enemy_type).unwrap_or(&data.others)
                };

                let health = if hit.max_health > 0.0 { hit.max_health } else { f64::INFINITY };
                let own_style = || target.style(kind, hit.amount, health);
                let four_floats = packed
                    .unwrap_or_else(|| target.pack(hit.amount, own_style(), hit.radius.into()));
                let popup =
                    Popup::new((number, time), hit.place.into(), four_floats, class, target, looks);
                let popup = Popup {
                    target_half_size: hit.target_half_size(popup.lift),
                    is_on_party,
                    ..popup
                };
                // The game's buffer does not have the target's health, so a total there is at least as large
                // a hit as its last.
                let style_of_total = |total| match target.style(kind, total, health) {
                    style if packed.is_some() && kind == HitKind::Damage => style.max(popup.style),
                    style => style,
                };

                let of_hit = CrowdHit {
                    number,
                    time,
                    is_zero: data.notation.shows_as_zero(popup.value),
                    kind,
                    // The buffer does not say whose a hit is either, and no filter may hide it for that.
                    is_own: hit.is(GameHit::OWN) || packed.is_some(),
                    is_on_party,
                    source: hit.source,
                    class,
                    of_class: looks.class_rules(&popup),
                    of_target: StackRules::new(target, &data.crowd),
                };
                let outcome = crowd.decide(&of_hit, &data.crowd, |_| hit.individual());
                let is_culled = target.culls(popup.location.distance_squared(view.pose.location));
                arranger.take(&popup, looks, outcome, is_culled, style_of_total, || Surroundings {
                    looks,
                    advances: &sorter.advances,
                    view,
                    covered,
                    bodies,
                });
            }
        });
    }
}

fn time_of(hit: &GameHit, last_tick: Option<Ticks>, now: Ticks) -> Ticks {
    let time = Ticks::from_secs(hit.time).min(now);
    last_tick.map_or(time, |earliest| time.max(earliest))
}
