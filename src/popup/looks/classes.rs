//! Sorts hits by what the rules make of them, in one pass that a change of colour does not repeat.

use std::collections::{HashMap, HashSet};

use curtaincall_runtime::popups::{HitClass, MAX_CLASSES, RuleSet, is_met_by, quoted_columns};
use foldhash::fast::RandomState;
use smallvec::SmallVec;

use super::columns::{HitColumn, HitColumns, is_about_tier};
use crate::base::language::{grouped, text};
use crate::base::problem::Problem;
use crate::base::user_text::{excerpt, nearest, with_nearest};
use crate::formats::hit_log::plain_name;
use crate::popup::{Hits, Style};
use crate::scene::{Conditions, MadeUpTag, PopupSettings, Section, TierInScene};

/// How many different sets of rules the hits may match.
const MAX_RULE_SETS: usize = 256;

/// What the sorting depends on.
#[derive(Clone, Debug, PartialEq)]
pub struct ClassInputs {
    hits: Hits,
    tags: Vec<MadeUpTag>,
    tag_seed: i64,
    /// Each rule's, with its text.
    rules: Vec<(Conditions, String)>,
    tier_texts: [String; Style::ALL.len()],
}

impl ClassInputs {
    pub fn new(settings: &PopupSettings, hits: &Hits, tag_seed: i64) -> Self {
        let rules = settings.rules.iter().map(|rule| (rule.when.clone(), rule.templates()));
        Self {
            hits: hits.clone(),
            tags: settings.tags.clone(),
            tag_seed,
            rules: rules.collect(),
            tier_texts: Style::ALL.map(|tier| {
                let own = tier.text(settings);
                // The shared label is for every hit, so once is enough to warn of it.
                let shared = if tier == Style::White { &*settings.parts.label } else { "" };
                format!("{}\n{}\n{shared}", own.text, own.parts.get("label"))
            }),
        }
    }

    pub fn columns(&self) -> HitColumns<'_> {
        HitColumns { hits: &self.hits, tags: &self.tags, tag_seed: self.tag_seed }
    }
}

#[derive(Debug)]
pub struct HitClasses {
    pub inputs: ClassInputs,
    /// The first is that of a hit that no rule is for.
    pub all: Vec<HitClass>,
    /// By hit number. It is empty while nothing tells hits apart.
    of_hit: Vec<u16>,
    pub warnings: Vec<Problem>,
    /// The limit that the hits pass. Those past it are drawn as if no rule were for them.
    pub refusal: Option<Problem>,
}

impl HitClasses {
    pub fn new(inputs: ClassInputs) -> Self {
        let mut sorter = HitSorter::new(&inputs);
        let tells_apart = !inputs.rules.is_empty()
            || !sorter.quotes.is_empty()
            || !inputs.hits.words().is_empty();
        let count = if tells_apart { inputs.hits.count() } else { 0 };
        let of_hit = (0..count).map(|number| sorter.class_of(number)).collect();
        let HitSorter { classes, warnings, refusal, .. } = { sorter };

        Self { all: classes, of_hit, warnings, refusal, inputs }
    }

    pub fn of_hit(&self, number: usize) -> u16 {
        self.of_hit.get(number).copied().unwrap_or(0)
    }
}

/// A column that a text quotes.
struct QuotedColumn<'a> {
    name: String,
    column: HitColumn<'a>,
    /// The rule whose text it is. A tier's text is for every hit.
    rule: Option<usize>,
}

/// The matched rules, the word with whether it has an amount, and the code of each quoted cell.
type ClassKey = (RuleSet, Option<(u8, bool)>, SmallVec<[usize; 2]>);

struct HitSorter<'a> {
    columns: HitColumns<'a>,
    /// The rules that any hit could match.
    possible: RuleSet,
    /// Each column that a rule asks about, by its plain name, with the rules that each of its values allows.
    tests: Vec<(String, HitColumn<'a>, Vec<RuleSet>)>,
    quotes: Vec<QuotedColumn<'a>>,
    known: HashMap<ClassKey, u16, RandomState>,
    rule_sets: HashSet<RuleSet>,
    classes: Vec<HitClass>,
    warnings: Vec<Problem>,
    refusal: Option<Problem>,
}

impl<'a> HitSorter<'a> {
    fn new(inputs: &'a ClassInputs) -> Self {
        let mut sorter = Self {
            columns: inputs.columns(),
            possible: 0,
            tests: Vec::new(),
            quotes: Vec::new(),
            known: HashMap::default(),
            rule_sets: HashSet::new(),
            classes: vec![HitClass::default()],
            warnings: Vec::new(),
            refusal: None,
        };
        for (index, (conditions, text)) in inputs.rules.iter().enumerate() {
            sorter.add_rule(index, conditions);
            sorter.add_quotes(text, Some(index), &format!("popup.rule.{index}.text"));
        }
        for (tier, text) in Style::ALL.iter().zip(&inputs.tier_texts) {
            sorter.add_quotes(text, None, &format!("popup.style.{}.text", tier.key()));
        }
        sorter
    }

    fn add_rule(&mut self, index: usize, Conditions(conditions): &Conditions) {
        let rule: RuleSet = 1 << index;
        self.possible |= rule;
        let hits = Some(self.columns.hits);
        for condition in conditions.iter().filter(|it| !is_about_tier(&it.column, hits)) {
            let Some(column) = self.find(&condition.column, &format!("popup.rule.{index}.when"))
            else {
                self.possible &= !rule;
                continue;
            };
            let name = plain_name(&condition.column);
            let place =
                self.tests.iter().position(|(known, ..)| *known == name).unwrap_or_else(|| {
                    let allowed = vec![RuleSet::MAX; column.values.len()];
                    self.tests.push((name, column, allowed));
                    self.tests.len() - 1
                });
            let (_, column, allowed) = &mut self.tests[place];
            for (_, rules) in column
                .values
                .iter()
                .zip(allowed)
                .filter(|(it, _)| !is_met_by(&condition.values, it))
            {
                *rules &= !rule;
            }
        }
    }

    fn add_quotes(&mut self, template: &str, rule: Option<usize>, key: &str) {
        for name in quoted_columns(template) {
            if let Some(column) = self.find(name, key) {
                self.quotes.push(QuotedColumn { name: plain_name(name), column, rule });
            }
        }
    }

    /// It warns of a column that is not there, as the setting `key` names it.
    fn find(&mut self, name: &str, key: &str) -> Option<HitColumn<'a>> {
        let found = self.columns.find(name);
        if found.is_none() {
            let names = self.columns.names();
            let lack = match self.columns.hits.log() {
                _ if plain_name(name) == "amount" => {
                    text!("to go by the amount, set the rule's amount_from or amount_below")
                }
                Some(_) => text!("the log has no column \"{name}\" to go by", name = excerpt(name)),
                None => text!(
                    "with no log, only a made-up tag can give hits a \"{name}\"",
                    name = excerpt(name)
                ),
            };
            let message = with_nearest(lack, nearest(name, names).filter(|&it| it != name));
            self.warnings.push(Problem::new(message).in_field(key));
        }
        found
    }

    fn class_of(&mut self, number: usize) -> u16 {
        let hits = self.columns.hits;
        let allowed =
            self.tests.iter().map(|(_, column, allowed)| allowed[(column.code_of)(number)]);
        let rules = allowed.fold(self.possible, |rules, allowed| rules & allowed);
        let word = hits.word(number).map(|word| (word, hits.hit(number).amount != 0.0));
        let codes = self.quotes_of(rules).map(|quote| (quote.column.code_of)(number)).collect();
        let key = (rules, word, codes);
        self.known.get(&key).copied().unwrap_or_else(|| self.add_class(key))
    }

    fn quotes_of(&self, rules: RuleSet) -> impl Iterator<Item = &QuotedColumn<'a>> {
        self.quotes
            .iter()
            .filter(move |quote| quote.rule.is_none_or(|index| rules >> index & 1 == 1))
    }

    fn add_class(&mut self, key: ClassKey) -> u16 {
        if self.refusal.is_some() {
            return 0;
        }
        let (rules, word, codes) = &key;
        self.rule_sets.insert(*rules);
        let passed_limit = if self.rule_sets.len() > MAX_RULE_SETS {
            Some(text!(
                "the hits match more than {limit} different sets of rules, which is the limit on looks; remove rules, or make them exclude each other",
                limit = MAX_RULE_SETS
            ))
        } else {
            (self.classes.len() == MAX_CLASSES).then(|| text!(
                "the texts and rules make more than {limit} different popups; quote columns that have fewer values",
                limit = grouped(MAX_CLASSES as u64)
            ))
        };
        if let Some(message) = passed_limit {
            self.refusal = Some(Problem::new(message).in_field("popup.rule"));
            return 0;
        }
        let cell = |(quote, &code): (&QuotedColumn, &usize)| {
            (quote.name.clone(), quote.column.values[code].into())
        };
        let words = self.columns.hits.words();
        self.classes.push(HitClass {
            rules: *rules,
            cells: self.quotes_of(*rules).zip(codes).map(cell).collect(),
            word: word.map(|(word, has_amount)| (words[usize::from(word)].clone(), has_amount)),
        });
        let index = self.classes.len() as u16 - 1;
        self.known.insert(key, index);
        index
    }
}
