//! Who in the scene is meant by each name in a hit log.

use std::collections::HashMap;

use super::{LogAlias, Scene};
use crate::base::language::text;
use crate::base::problem::Problem;
use crate::base::user_text::nearest;

/// Someone whom the scene has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Combatant {
    /// A place in the party.
    Member(usize),
    /// A place among the enemy types.
    EnemyType(usize),
}

/// Looks names up in any case. An alias counts first, then a uid, a member's name and an enemy's.
pub struct NameIndex<'a> {
    scene: &'a Scene,
    by_name: HashMap<String, Combatant>,
    /// The aliases that end in `*`, without it.
    by_start: Vec<(String, Combatant)>,
}

impl<'a> NameIndex<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let mut index = Self { scene, by_name: HashMap::new(), by_start: Vec::new() };
        for alias in &scene.hits.aliases {
            let Some(meant) = scene.meant_by(alias) else { continue };
            match alias.name.trim().strip_suffix('*') {
                Some(start) => index.by_start.push((start.to_lowercase(), meant)),
                None => index.add(&alias.name, meant),
            }
        }
        for (place, member) in scene.members.iter().enumerate() {
            index.add(&member.uid.to_string(), Combatant::Member(place));
        }
        for (name, meant) in scene.named_combatants() {
            index.add(name, meant);
        }
        // The runtime knows an enemy only by its type's id.
        for (place, enemy_type) in scene.enemy_types.iter().enumerate() {
            index.add(&format!("enemy type {}", enemy_type.id), Combatant::EnemyType(place));
        }
        index
    }

    fn add(&mut self, name: &str, meant: Combatant) {
        self.by_name.entry(name.trim().to_lowercase()).or_insert(meant);
    }

    pub fn find(&self, name: &str) -> Option<Combatant> {
        if name.is_empty() {
            return None;
        }
        let name = name.to_lowercase();
        // A spreadsheet may have turned 7 into 7.0.
        let as_uid = || {
            let uid = name.strip_suffix(".0").unwrap_or(&name).parse().ok()?;
            self.scene.member_index(uid).map(Combatant::Member)
        };
        let by_start = || self.by_start.iter().find(|(start, _)| name.starts_with(start));
        self.by_name.get(&name).copied().or_else(as_uid).or_else(|| by_start().map(|&(_, it)| it))
    }
}

impl Scene {
    fn named_combatants(&self) -> impl Iterator<Item = (&str, Combatant)> {
        let members = self.members.iter().enumerate();
        let enemies = self.enemy_types.iter().enumerate();
        let members = members.map(|(place, it)| (it.name.trim(), Combatant::Member(place)));
        let enemies = enemies.map(|(place, it)| (it.name.trim(), Combatant::EnemyType(place)));
        members.chain(enemies).filter(|(name, _)| !name.is_empty())
    }

    /// The name of a member or an enemy type that `name` is most like.
    pub fn nearest_name(&self, name: &str) -> Option<&str> {
        nearest(name, self.named_combatants().map(|(known, _)| known))
    }

    /// The enemy type on which an unknown target's hits are shown: the one with the nearest name.
    pub fn stand_in_for(&self, name: &str) -> Option<usize> {
        let nearest = nearest(name, self.enemy_types.iter().map(|enemy| enemy.name.as_str()))?;
        self.enemy_types.iter().position(|enemy| enemy.name == nearest)
    }

    /// It is `None` if the scene no longer has them.
    pub fn meant_by(&self, alias: &LogAlias) -> Option<Combatant> {
        let enemy_type = self.enemy_types.iter().position(|it| Some(it.id) == alias.enemy_type);
        let member = alias.member.and_then(|uid| self.member_index(uid));
        enemy_type.map(Combatant::EnemyType).or(member.map(Combatant::Member))
    }

    pub fn alias_for(&self, name: String, meant: Combatant) -> LogAlias {
        let unset = LogAlias { name, ..LogAlias::default() };
        match meant {
            Combatant::Member(place) => LogAlias { member: Some(self.members[place].uid), ..unset },
            Combatant::EnemyType(place) => {
                LogAlias { enemy_type: Some(self.enemy_types[place].id), ..unset }
            }
        }
    }

    pub(super) fn alias_warnings(&self) -> impl Iterator<Item = Problem> {
        let aliases = self.hits.aliases.iter().enumerate();
        aliases.filter(|(_, alias)| self.meant_by(alias).is_none()).map(|(index, _)| {
            let advice = text!("means nobody in the scene; give it an enemy_type or a member");
            Problem::new(advice).in_field(format!("hits.alias.{index}"))
        })
    }
}
