//! The rules that tie one setting to another. A single value's limits are in its declaration.

use super::ranges::check_ranges;
use super::{Child, Dungeon, FORMAT, ResultsFrom, Scene, Section, TierBasis, Value, join_key};
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::base::user_text::excerpt;
use crate::formats::hit_log::MAX_HITS;

pub const MAX_SCREENS: usize = 16;
/// The least share of the screen, each way, that the adaptive fit can be asked to fill.
pub const MIN_FRAME_SIDE: f64 = curtaincall_runtime::photo::MIN_FRAME_SIDE;

impl Scene {
    /// Fails with the first reason why these settings cannot stand together.
    pub fn validate(&self) -> Result<()> {
        if self.format != FORMAT {
            let advice = text!("is the file's own, and cannot be set; saving brings it up to date");
            return Err(Problem::new(advice).in_field("format"));
        }
        check_ranges(self)?;
        if !(1..=MAX_SCREENS).contains(&self.camera.screens.len()) {
            let advice = text!("list from 1 to {limit} screens", limit = MAX_SCREENS);
            return Err(Problem::new(advice).in_field("camera.screens"));
        }
        let areas = self.camera.safe_areas.iter().enumerate();
        let areas = areas.map(|(index, it)| (format!("camera.safe_area.{index}.edges"), it.edges));
        for (key, [left, top, right, bottom]) in
            areas.chain(self.camera.frame.map(|it| ("camera.frame".into(), it)))
        {
            if (right - left).min(bottom - top) < MIN_FRAME_SIDE {
                let advice = text!(
                    "leaves no room for the party; write left, top, right and bottom, like [0.05, 0.05, 0.95, 0.75]"
                );
                return Err(Problem::new(advice).in_field(key));
            }
        }
        if self.check.party_sizes().is_empty() {
            let advice = text!(
                "the smallest party is larger than the largest; write them in order, like [1, 8]"
            );
            return Err(Problem::new(advice).in_field("check.party_size"));
        }
        if self.check.parts.is_empty() {
            let advice =
                text!("would let any scene pass; list at least one of photo, popups and cameras");
            return Err(Problem::new(advice).in_field("check.parts"));
        }
        self.formation.check_places()?;
        for (index, rule) in self.popup.rules.iter().enumerate() {
            let key = format!("popup.rule.{index}.when");
            rule.when.check().map_err(|why| Problem::new(why).in_field(key))?;
        }
        for (index, Dungeon { ground, .. }) in self.dungeons().iter().enumerate() {
            if !ground.kind.extensions().is_empty() && ground.file.is_none() {
                let advice =
                    text!("needs the level's file; add it beside this, like file = \"level.glb\"");
                return Err(Problem::new(advice).in_field(self.dungeon_key(index, "ground.kind")));
            }
        }
        if self.hits.stream_length() > MAX_HITS {
            let advice = text!(
                "the stream would pass the limit of 10 million hits; lower the rate or the duration"
            );
            return Err(Problem::new(advice).in_field("hits.rate"));
        }
        // Walking a scene by its keys borrows it mutably, although nothing here changes it.
        check_lists(&mut self.clone(), "")?;
        self.check_variants()
    }

    /// What is allowed but probably not meant.
    pub fn warnings(&self) -> Vec<Problem> {
        let mut warnings = self.dungeon_warnings();
        warnings.extend(self.alias_warnings());
        // With a table of body types, what is missing is not known until that is read.
        if self.body_table.file.is_none() {
            warnings.extend(self.missing_bodies());
        }
        let named_members = [
            ("match.local_player", self.game.local_player),
            ("settlement.mvp", self.settlement.mvp),
        ];
        for (key, uid) in named_members {
            if let Some(uid) = uid
                && self.member_index(uid).is_none()
            {
                warnings.push(Problem::new(self.no_such_member(uid)).in_field(key));
            }
        }
        if self.popup.basis == TierBasis::Raw && self.popup.orange_above < 1.0 {
            let advice = text!(
                "is compared with raw amounts, so every hit is orange; write an amount, like 2000"
            );
            warnings.push(Problem::new(advice).in_field("popup.orange_above"));
        }
        for (index, rule) in self.popup.rules.iter().enumerate() {
            if let Some(name) = rule.lane.as_ref().filter(|_| self.popup.lane_of(rule).is_none()) {
                let advice = text!(
                    "there is no lane \"{name}\", so these hits stay on their target; add a [[popup.lane]] with that name",
                    name = excerpt(name)
                );
                warnings.push(Problem::new(advice).in_field(format!("popup.rule.{index}.lane")));
            }
            if rule.amount_below.is_some_and(|end| end <= rule.amount_from.unwrap_or(0.0)) {
                let advice =
                    text!("leaves the rule no amount to be for; make it larger than amount_from");
                warnings.push(
                    Problem::new(advice).in_field(format!("popup.rule.{index}.amount_below")),
                );
            }
        }
        if self.settlement.results == ResultsFrom::HitLog && self.hits.log.is_none() {
            let advice = text!("there is no hit log, so every statistic is 0; set hits.log");
            warnings.push(Problem::new(advice).in_field("settlement.results"));
        }
        warnings.extend(self.variant_warnings(&warnings));
        warnings
    }

    /// A warning for each role and member whose body type the scene lacks. Type 0 asks for the default
    /// body.
    pub fn missing_bodies(&self) -> Vec<Problem> {
        let warning = |list: &str, index: usize, body_type: i64, name: Text| {
            let advice = text!(
                "there is no body type {body_type}, so {name} gets the default body; add a [[body_type]] with that id",
                body_type,
                name
            );
            let is_missing = body_type != 0 && self.body_type(body_type).is_none();
            is_missing.then(|| Problem::new(advice).in_field(format!("{list}.{index}.body_type")))
        };
        let roles = self.cast.iter().enumerate();
        let members = self.members.iter().enumerate();
        let of_roles = roles.map(|(index, it)| warning("cast", index, it.body_type?, it.title()));
        let of_members =
            members.map(|(index, it)| warning("member", index, it.body_type, it.title()));
        of_roles.chain(of_members).flatten().collect()
    }
}

/// Checks that every list inside `section` keeps to its limit and repeats no id.
fn check_lists(section: &mut dyn Section, path: &str) -> Result<()> {
    for (name, child) in section.children() {
        let path = join_key(path, name);
        match child {
            Child::Table(mut table) => check_lists(&mut *table, &path)?,
            Child::List { entries, limit } => {
                let entries = entries.entries();
                if entries.len() > limit {
                    let advice = text!("the limit is {limit}; remove some", limit);
                    return Err(Problem::new(advice).in_field(path));
                }
                check_ids_differ(&entries, name, &path)?;
                for (index, entry) in entries.into_iter().enumerate() {
                    check_lists(entry, &join_key(&path, index))?;
                }
            }
        }
    }
    Ok(())
}

fn check_ids_differ(entries: &[&mut dyn Section], name: &str, path: &str) -> Result<()> {
    let ids: Vec<_> = entries.iter().filter_map(|entry| entry.id()).collect();
    for (index, id) in ids.iter().enumerate() {
        if let (key, Value::Integer(number)) = id
            && ids[..index].contains(id)
        {
            let advice =
                text!("{number} is repeated; give each {name} its own {key}", number, name, key);
            return Err(Problem::new(advice).in_field(format!("{path}.{index}.{key}")));
        }
    }
    Ok(())
}
