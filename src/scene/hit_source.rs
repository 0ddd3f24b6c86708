//! The settings of where hits come from: a made-up stream, or a log and how to read it.

use std::path::PathBuf;

use glam::{DVec2, DVec3};

use super::{LooseText, Scene, Section, SettingType, label, section};
use crate::base::choice::choice;
use crate::base::language::text;
use crate::formats::hit_log::{
    AmountForm, DecimalMark, LogColumn, LogMapping, RowFilter, TimeUnit,
};

const LOG_FILES: &[&str] = &["csv", "tsv", "txt", "log", "jsonl", "ndjson", "json", "xlsx"];
pub const MAX_ROW_FILTERS: usize = 16;
pub const MAX_ALIASES: usize = 256;

pub const MAX_ENEMY_PLACES: usize = 64;

choice! {
    pub enum PlayedHits {
        Log = "log", "The log";
        Fight = "fight", "The fight";
        Stream = "stream", "The stream";
    }
}

section! {
    pub struct HitSettings: preview_only {
        /// The hits that popups are designed on and checked with. Left out, they are the log's if there is one, else the fight's if it has enemies, else the stream's.
        play: Option<PlayedHits> = None => label("Play");
        /// A hit log to play in place of the stream.
        log: Option<PathBuf> = None => label("Hit log").parts(LOG_FILES);
        /// Plays the log as a game appends to it. An unfinished last line is left out.
        follow: bool = false => label("Follow the log");
        /// The sheet to read, if the file is a workbook. Left out, it is the first.
        sheet: Option<LooseText> = None => label("Sheet");
        /// A regular expression for a log of free text. Each named group is a column, and a line that does not match is no hit.
        pattern: Option<String> = None => label("Line pattern");
        /// How the log's times are written, such as %d/%m/%Y %H:%M:%S%.f.
        time_format: Option<String> = None => label("Time format");
        /// What the log's times count, where they are plain numbers. Left out, the header or the times tell it.
        time_unit: Option<TimeUnit> = None => label("Times are in");
        /// How the log's amounts are written. In signed, minus is damage and plus is healing.
        amount_form: AmountForm = AmountForm::Plain => label("Amounts are");
        /// The decimal mark in the log's numbers such as 4,970. Left out, the rest of the log tells it.
        decimal_mark: Option<DecimalMark> = None => label("Decimal mark");
        /// Leaves out the rows of the log that cannot be read, and says how many there were.
        skip_bad_rows: bool = false => label("Skip bad rows");
        /// The same seed always gives the same hits.
        seed: i64 = 1 => label("Seed").any_size();
        /// Hits per second, over all enemies.
        rate: f64 = 10.0 => label("Rate").unit("/s").limits(0.0, 1e7).slider(1.0, 1e5);
        /// How long the stream lasts.
        duration: f64 = 30.0 => label("Duration").unit("s").limits(0.1, 3600.0).slider(1.0, 300.0);
        /// The typical hit: half are smaller and half larger.
        amount: f64 = 450.0 => label("Typical hit").limits(0.001, 1e15).slider(10.0, 1e7);
        /// How much hits vary. At 1 they reach from a tenth of the typical hit to ten times it.
        spread: f64 = 0.6 => label("Spread").range(0.0, 3.0);
        /// The share of hits that are critical.
        critical_chance: f64 = 0.12 => label("Critical chance").percent().range(0.0, 1.0);
        /// How many times larger a critical hit is.
        critical_factor: f64 = 2.0 => label("Critical factor").unit("×").limits(0.0, 1e3).slider(1.0, 5.0);
        /// The share of hits that are heals.
        heal_chance: f64 = 0.0 => label("Heal chance").percent().range(0.0, 1.0);
        /// The maximum health of a log's targets, where neither the log nor the scene gives it.
        target_health: Option<f64> = None => label("Targets' health").limits(0.001, 1e30).slider(100.0, 1e7);
        /// Where the enemies stand, from the formation's origin.
        enemies_at: DVec2 = DVec2::new(-800.0, 0.0) => label("Enemies at").cm().parts(&["Ahead", "Right"]);
    }
    tables {
        columns: LogColumns;
        camera: HitCamera => text!("Camera");
    }
    lists {
        filters as "keep": [KeptRows; MAX_ROW_FILTERS];
        aliases as "alias": [LogAlias; MAX_ALIASES];
        places as "place": [EnemyPlace; MAX_ENEMY_PLACES];
    }
}

section! {
    /// Where the player sees a log or the stream from.
    pub struct HitCamera: preview_only {
        /// Left out, it is the log's, or else behind the local player.
        location: Option<DVec3> = None => label("Camera location").cm().parts(&["X", "Y", "Z"]);
        /// Left out, it is the log's, or else faces the hits.
        rotation: Option<DVec3> = None => label("Camera rotation").unit("°").parts(&["Pitch", "Yaw", "Roll"]);
        /// Left out, it is the log's, or else the fight's.
        fov: Option<f64> = None => label("Camera FOV").unit("°").limits(1.0, 170.0).slider(30.0, 120.0);
    }
}

section! {
    /// Moves, resizes or removes one of the enemies that a log or the stream hits.
    pub struct EnemyPlace: preview_only {
        /// Which enemy, counted from 0 as they stand from left to right.
        enemy: i64 = 0 => label("Enemy").limits(0.0, 1e6);
        /// Where its feet are, from the formation's origin.
        at: DVec3 = DVec3::ZERO => label("Place").cm().parts(&["Ahead", "Right", "Upward"]);
        /// In place of its type's radius and height.
        size: Option<DVec2> = None => label("Its own size").size().parts(&["Radius", "Height"]);
        /// It is not there, and takes no hits.
        removed: bool = false => label("Removed");
    }
}

section! {
    /// Its keys are those of [`LogColumn`]. Each is a header, a JSON key with dots for nesting, or a
    /// number from 1. Left out, the column is found by its name, and empty, it is not read.
    pub struct LogColumns: preview_only {
        /// The log's column for when a hit landed.
        time: Option<LooseText> = None => label("Time");
        /// The log's column for the damage or the healing.
        amount: Option<LooseText> = None => label("Amount");
        /// The log's column for the target's health.
        max_health: Option<LooseText> = None => label("Max health");
        /// The log's column for whether a hit is critical.
        critical: Option<LooseText> = None => label("Critical");
        /// The log's column that says damage, heal, or a word such as miss.
        kind: Option<LooseText> = None => label("Kind");
        /// The log's column for who dealt a hit.
        source: Option<LooseText> = None => label("Source");
        /// The log's column for who was hit.
        target: Option<LooseText> = None => label("Target");
        /// The log's column that tells enemies of one name apart.
        target_id: Option<LooseText> = None => label("Target id");
        /// The log's column for one coordinate of where a hit landed.
        x: Option<LooseText> = None => label("X");
        /// The log's column for one coordinate of where a hit landed.
        y: Option<LooseText> = None => label("Y");
        /// The log's column for one coordinate of where a hit landed.
        z: Option<LooseText> = None => label("Z");
    }
}

section! {
    /// A row of the log is a hit only if it matches every one of these.
    pub struct KeptRows: preview_only {
        /// The log's column that says what kind of row each is.
        column: LooseText = LooseText::default() => label("Column");
        /// What that column holds in a hit, in any case. `*` is anything but an empty cell.
        values: Vec<LooseText> = Vec::new() => label("Values");
    }
}

section! {
    /// Says who is meant by a name that the log has and the scene does not.
    pub struct LogAlias: preview_only {
        /// The name in the log. With `*` at its end, it is every name that starts so.
        name: String = String::new() => label("Name in the log");
        /// The id of the enemy type that is meant.
        enemy_type: Option<i64> = None => label("Enemy type id").any_size();
        /// The uid of the member who is meant, if it is no enemy.
        member: Option<i64> = None => label("Uid").any_size();
    }
}

impl Scene {
    /// What the player's view plays. A linked log always stands in for the stream.
    pub fn played_hits(&self) -> PlayedHits {
        let has_fight = self.game.enemies > 0;
        match (self.hits.play, self.hits.log.is_some()) {
            (Some(PlayedHits::Fight), _) | (None | Some(PlayedHits::Log), false) if has_fight => {
                PlayedHits::Fight
            }
            (_, true) => PlayedHits::Log,
            (_, false) => PlayedHits::Stream,
        }
    }

    /// A backdrop has the game's HUD in it, but shows only behind a log or the stream.
    pub fn shows_own_hud(&self) -> bool {
        self.display.hud
            && (self.display.backdrop.is_none() || self.played_hits() == PlayedHits::Fight)
    }

    /// For when something is added that shows only with the log or the stream.
    pub fn stop_playing_the_fight(&mut self) {
        if self.played_hits() == PlayedHits::Fight {
            self.hits.play = self.hits.log.is_none().then_some(PlayedHits::Stream);
        }
    }
}

impl HitSettings {
    pub fn stream_length(&self) -> usize {
        (self.rate * self.duration) as usize
    }

    pub fn mapping(&self) -> LogMapping {
        let filter = |kept: &KeptRows| RowFilter {
            column: kept.column.0.clone(),
            values: kept.values.iter().map(|value| value.0.clone()).collect(),
        };
        let column =
            |index: usize| String::from_value(&self.columns.get(LogColumn::ALL[index].key()));
        LogMapping {
            sheet: self.sheet.clone().map(|name| name.0),
            columns: std::array::from_fn(|index| column(index).ok()),
            filters: self.filters.iter().map(filter).collect(),
            pattern: self.pattern.clone().filter(|pattern| !pattern.is_empty()),
            time_format: self.time_format.clone().filter(|format| !format.is_empty()),
            time_unit: self.time_unit,
            amount_form: self.amount_form,
            decimal_mark: self.decimal_mark,
            skips_bad_rows: self.skip_bad_rows,
        }
    }

    pub fn set_mapping(&mut self, mapping: &LogMapping) {
        self.sheet = mapping.sheet.clone().map(LooseText);
        for (column, name) in LogColumn::ALL.iter().zip(&mapping.columns) {
            self.columns.set(column.key(), &name.to_value()).expect("each column takes any text");
        }
        let kept = |filter: &RowFilter| KeptRows {
            column: LooseText(filter.column.clone()),
            values: filter.values.iter().cloned().map(LooseText).collect(),
        };
        self.filters = mapping.filters.iter().map(kept).collect();
        self.pattern.clone_from(&mapping.pattern);
        self.time_format.clone_from(&mapping.time_format);
        self.time_unit = mapping.time_unit;
        self.amount_form = mapping.amount_form;
        self.decimal_mark = mapping.decimal_mark;
        self.skip_bad_rows = mapping.skips_bad_rows;
    }
}
