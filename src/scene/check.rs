//! The rules that tie one setting to another.

use super::{Child, FORMAT, Member, ResultsFrom, Scene, Section, Value, join_key};
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::formats::hit_log::MAX_HITS;

pub const MAX_SCREENS: usize = 16;

impl Scene {
    /// The first reason why these settings cannot stand together.
    pub fn check(&self) -> Result<()> {
        let fail = |field: &str, message: Text| Err(Problem::new(message).in_field(field));
        check_format(self.format)?;
        let Self { camera, popup, hits, .. } = self;
        ordered(
            ("camera.min_distance", camera.min_distance),
            ("camera.max_distance", camera.max_distance),
        )?;
        ordered(
            ("popup.white_below", popup.white_below),
            ("popup.orange_above", popup.orange_above),
        )?;
        if popup.size.max_px > 0.0 {
            ordered(
                ("popup.size.min_px", popup.size.min_px),
                ("popup.size.max_px", popup.size.max_px),
            )?;
        }
        let enemies = self
            .enemy_types
            .iter()
            .enumerate()
            .map(|(index, enemy)| (format!("enemy_type.{index}.popup"), &enemy.popup));
        for (table, own) in enemies.chain([("popup.party".into(), &popup.party)]) {
            if let Some((white, orange)) = own.white_below.zip(own.orange_above) {
                ordered(
                    (&format!("{table}.white_below"), white),
                    (&format!("{table}.orange_above"), orange),
                )?;
            }
        }
        if !(1..=MAX_SCREENS).contains(&camera.screens.len()) {
            return fail(
                "camera.screens",
                text!("list from 1 to {limit} screens", limit = MAX_SCREENS),
            );
        }
        if !self.ground.kind.extensions().is_empty() && self.ground.file.is_none() {
            return fail(
                "ground.kind",
                text!("needs the level's file; add it under [ground], like file = \"level.glb\""),
            );
        }
        if hits.stream_length() > MAX_HITS {
            return fail(
                "hits.rate",
                text!(
                    "the stream would pass the limit of 10 million hits; lower the rate or the duration"
                ),
            );
        }
        check_lists(&mut self.clone(), "")
    }

    /// What is allowed but probably not meant.
    pub fn warnings(&self) -> Vec<Problem> {
        let named = [
            ("match.local_player", self.game.local_player),
            ("settlement.mvp", self.settlement.mvp),
        ];
        let strangers = named.into_iter().filter_map(|(key, uid)| {
            let uid = uid.filter(|&uid| self.member_index(uid).is_none())?;
            Some(Problem::new(self.no_such_member(uid)).in_field(key))
        });
        let no_log = (self.settlement.results == ResultsFrom::HitLog && self.hits.log.is_none())
            .then(|| {
                Problem::new(text!("there is no hit log, so every statistic is 0; set hits.log"))
                    .in_field("settlement.results")
            });
        // With a table of body types, what is missing is not known until that is read.
        let bodiless = self.body_table.file.is_none().then(|| self.missing_bodies());
        bodiless.into_iter().flatten().chain(strangers).chain(no_log).collect()
    }

    /// A warning for each member whose body type the scene lacks.
    pub fn missing_bodies(&self) -> Vec<Problem> {
        let warning = |(index, member): (usize, &Member)| {
            let message = text!(
                "there is no body type {body_type}, so {name} gets the default body; add a [[body_type]] with that id",
                body_type = member.body_type,
                name = member.title()
            );
            Problem::new(message).in_field(format!("member.{index}.body_type"))
        };
        let is_missing = |id| id != 0 && self.body_type(id).is_none();
        let members = self.members.iter().enumerate();
        members.filter(|(_, member)| is_missing(member.body_type)).map(warning).collect()
    }

    /// After an edit that moved one end of a range past the other, takes the other end along.
    pub fn keep_ranges_ordered(&mut self, before: &Self) {
        let follow = |low: &mut f64, high: &mut f64, low_before: f64| {
            if *low == low_before {
                *low = low.min(*high);
            } else {
                *high = high.max(*low);
            }
        };
        let Self { camera, popup, enemy_types, .. } = self;
        follow(&mut camera.min_distance, &mut camera.max_distance, before.camera.min_distance);
        follow(&mut popup.white_below, &mut popup.orange_above, before.popup.white_below);
        if popup.size.max_px > 0.0 {
            follow(&mut popup.size.min_px, &mut popup.size.max_px, before.popup.size.min_px);
        }
        let enemies = enemy_types
            .iter_mut()
            .zip(&before.enemy_types)
            .map(|(now, then)| (&mut now.popup, &then.popup));
        for (own, then) in enemies.chain([(&mut popup.party, &before.popup.party)]) {
            if let (Some(white), Some(orange)) = (&mut own.white_below, &mut own.orange_above) {
                follow(white, orange, then.white_below.unwrap_or(f64::NAN));
            }
        }
    }
}

pub(super) fn check_format(format: i64) -> Result<()> {
    let message = match format {
        1..=FORMAT => return Ok(()),
        ..1 => text!(
            "there is no format {format}; write format = {other_format}",
            format,
            other_format = FORMAT
        ),
        _ => text!(
            "this scene is format {format}, and this version reads up to format {other_format}; update Curtain Call",
            format,
            other_format = FORMAT
        ),
    };
    Err(Problem::new(message).in_field("format"))
}

fn ordered((low_key, low): (&str, f64), (high_key, high): (&str, f64)) -> Result<()> {
    if low <= high {
        return Ok(());
    }
    Err(Problem::new(text!(
        "{low} is above {high_key}, {high}; lower this or raise that",
        low,
        high_key,
        high
    ))
    .in_field(low_key))
}

/// Lists keep to their limits, and their ids differ.
fn check_lists(section: &mut dyn Section, path: &str) -> Result<()> {
    for (name, child) in section.children() {
        let path = join_key(path, name);
        match child {
            Child::Table(table) => check_lists(table, &path)?,
            Child::List { entries, limit } => {
                if entries.entries().len() > limit {
                    return Err(Problem::new(text!("the limit is {limit}; remove some", limit))
                        .in_field(path));
                }
                let ids: Vec<_> = entries.entries().iter().filter_map(|entry| entry.id()).collect();
                for (index, id) in ids.iter().enumerate() {
                    if let (key, Value::Integer(number)) = id
                        && ids[..index].contains(id)
                    {
                        let message = text!(
                            "{number} is repeated; give each {name} its own {key}",
                            number,
                            name,
                            key
                        );
                        return Err(Problem::new(message).in_field(format!("{path}.{index}.{key}")));
                    }
                }
            }
        }
    }
    Ok(())
}
