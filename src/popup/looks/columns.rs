//! What a rule can ask about a hit, whether it is logged or made up.

use curtaincall_runtime::popups::{KIND, PLAIN_KINDS, SIDE, Side, is_met_by, is_same_cell};

use crate::formats::hit_log::{HitKind, HitLog, LogColumn, plain_name};
use crate::popup::{Hits, Style, random};
use crate::scene::{Condition, MadeUpTag, PopupSettings, TierInScene};

const TIER: &str = "tier";
const CRITICAL: &str = "critical";
const YES: [&str; 6] = ["true", "1", "yes", "y", "是", Condition::ANY];
const NO: [&str; 5] = ["false", "0", "no", "n", "否"];
/// The stream's own rolls have lower numbers than the tags'.
const FIRST_TAG_ROLL: u8 = 32;

/// Whether a column is about a popup's tier, which merging may change, and not about one hit.
pub fn is_about_tier(column: &str, hits: Option<&Hits>) -> bool {
    [TIER, CRITICAL].contains(&&*own_name(column, hits))
}

/// A condition on any other column allows every tier.
pub fn allows_tier(
    condition: &Condition,
    tier: Style,
    settings: &PopupSettings,
    hits: Option<&Hits>,
) -> bool {
    match &*own_name(&condition.column, hits) {
        TIER => [tier.key(), &tier.text(settings).name]
            .iter()
            .any(|name| is_met_by(&condition.values, name)),
        CRITICAL => {
            let answers: &[&str] = if tier == Style::Critical { &YES } else { &NO };
            condition
                .values
                .iter()
                .any(|value| answers.iter().any(|answer| is_same_cell(value, answer)))
        }
        _ => true,
    }
}

/// The name that a game tags a column with. Only the two that the runtime works out are renamed.
pub fn column_in_game(column: &str, hits: Option<&Hits>) -> String {
    let own = own_name(column, hits);
    if [KIND, SIDE].contains(&&*own) { own } else { plain_name(column) }
}

/// A column that is read as one of ours goes by our name for it, and by the log's too.
fn own_name(column: &str, hits: Option<&Hits>) -> String {
    let plain = plain_name(column);
    let mut headers = hits.and_then(Hits::log).into_iter().flat_map(|log| &log.headers);
    headers
        .find(|(_, header)| plain_name(header) == plain)
        .map_or(plain, |(own, _)| plain_name(own.key()))
}

/// A column as the few values that it has, and which of them each hit has.
pub struct HitColumn<'a> {
    pub values: Vec<&'a str>,
    /// From a hit's number to an index into the values.
    pub code_of: Box<dyn Fn(usize) -> usize + 'a>,
}

/// All the columns that some hits have.
#[derive(Clone, Copy)]
pub struct HitColumns<'a> {
    pub hits: &'a Hits,
    pub tags: &'a [MadeUpTag],
    pub tag_seed: i64,
}

impl<'a> HitColumns<'a> {
    pub fn names(self) -> Vec<&'a str> {
        let mut names = Vec::new();
        match self.hits.log() {
            Some(log) => {
                names.extend(log.other_columns.iter().map(|column| column.name.as_str()));
                names.extend([LogColumn::Source.key(), LogColumn::Target.key()]);
            }
            None => names.extend(self.tags.iter().map(|tag| tag.column.as_str())),
        }
        names.extend([TIER, KIND, CRITICAL, SIDE]);
        names
    }

    /// The values that a rule could ask a column for.
    pub fn choices(self, name: &str) -> Vec<&'a str> {
        match &*own_name(name, Some(self.hits)) {
            TIER => Style::ALL.map(Style::key).into(),
            CRITICAL => vec![YES[0], NO[0]],
            _ => self.find(name).map_or_else(Vec::new, |column| column.values),
        }
    }

    pub fn find(self, name: &str) -> Option<HitColumn<'a>> {
        let hits = self.hits;
        let name = own_name(name, Some(hits));
        match (&*name, hits.log()) {
            (KIND, _) => Some(kinds(hits)),
            (SIDE, _) => Some(HitColumn {
                values: Side::KEYS.into(),
                code_of: Box::new(|number| hits.side(number) as usize),
            }),
            (_, Some(log)) => logged(log, &name),
            (_, None) => self.made_up(&name),
        }
    }

    fn made_up(self, name: &str) -> Option<HitColumn<'a>> {
        let index = self.tags.iter().position(|tag| plain_name(&tag.column) == name)?;
        let MadeUpTag { values, share, .. } = &self.tags[index];
        let code_of = move |number| {
            let roll = random(self.tag_seed, number, FIRST_TAG_ROLL + index as u8);
            if roll < *share {
                (1 + (roll / share * values.len() as f64) as usize).min(values.len())
            } else {
                0
            }
        };
        let values = [""].into_iter().chain(values.iter().map(|value| value.0.as_str())).collect();
        Some(HitColumn { values, code_of: Box::new(code_of) })
    }
}

fn kinds(hits: &Hits) -> HitColumn<'_> {
    HitColumn {
        values: PLAIN_KINDS.into_iter().chain(hits.words().iter().map(String::as_str)).collect(),
        code_of: Box::new(|number| match hits.word(number) {
            Some(word) => PLAIN_KINDS.len() + usize::from(word),
            None => usize::from(hits.hit(number).kind == HitKind::Heal),
        }),
    }
}

fn logged<'a>(log: &'a HitLog, name: &str) -> Option<HitColumn<'a>> {
    let is = |column: LogColumn| plain_name(column.key()) == name;
    let is_source = is(LogColumn::Source);
    let is_id = is(LogColumn::TargetId);
    if is_source || is_id || is(LogColumn::Target) {
        let who = move |number: usize| {
            if is_source { log.rows[number].source } else { log.rows[number].target }
        };
        return Some(HitColumn {
            values: log.names.iter().map(|it| if is_id { &*it.id } else { &*it.name }).collect(),
            code_of: Box::new(move |number| who(number) as usize),
        });
    }
    let column = log.other_columns.iter().find(|column| plain_name(&column.name) == name)?;
    Some(HitColumn {
        values: column.values.iter().map(String::as_str).collect(),
        code_of: Box::new(|number| log.code_in(column, number)),
    })
}
