//! The popups' part of `data/`: all that was tuned as text, and the atlas that it is spelt from.

use std::collections::BTreeSet;

use curtaincall_runtime::data;
use curtaincall_runtime::popups::{
    ANY, AtlasData, HitClass, HitTraits, Hud, KIND, MAX_CLASSES, PLAIN_KINDS, PopupData, RuleSet,
    SIDE, Side, is_same_cell, plain_name,
};
use indexmap::IndexSet;

use super::Handoff;
use crate::base::files::png_bytes;
use crate::base::language::{ToText, text};
use crate::base::problem::{Problem, Result};
use crate::frame::SightRules;
use crate::popup::{HitColumns, Looks, ScreenBox, compile, reference_size_px};
use crate::project::Preview;
use crate::render::{AtlasPictures, field_reach_px};

pub fn add_to(handoff: &mut Handoff, preview: &Preview) -> Result<()> {
    let (scene, combat) = (&preview.scene, preview.combat());
    let (mut tuned, names) = compile(&scene.popup, Some(&combat.hits));
    tuned.enemy_types =
        scene.enemy_types.iter().map(|it| (it.id, scene.popup.of_entity(&it.popup))).collect();
    tuned.huds = huds(preview);
    // The log's spelling is the one that was previewed.
    tuned.words.retain(|word| !combat.hits.words().iter().any(|it| is_same_cell(it, word)));
    tuned.words.extend_from_slice(combat.hits.words());

    let declared = DeclaredHits { tuned: &tuned, columns: combat.columns(), preview }.classes();
    let is_whole = declared.len() <= MAX_CLASSES;
    let classes: Vec<_> = combat.classes().iter().cloned().chain(declared).collect();
    let looks = Looks::new(&scene.popup, (tuned, names), &preview.art.lettering, &classes);
    let too_many = text!(
        "the rules can say more different things than the atlas holds, so the game may lack some words; quote columns that have fewer values"
    );
    let fault = (!is_whole || looks.refusal.is_some())
        .then(|| Problem::new(too_many).in_source("data/glyphs.json"));
    handoff.faults.extend(fault.map(|it| it.to_text()));

    let AtlasPictures { rows, field, distances, mut paints } =
        AtlasPictures::new(looks.glyphs(), field_reach_px(&looks));
    let atlas = AtlasData {
        field,
        fonts: looks.spelt.fonts.clone(),
        icons: looks.spelt.icons.clone(),
        plates: looks.spelt.plates.clone(),
        glyphs: rows,
    };
    handoff.add("data/glyphs.png", png_bytes(&distances.into())?);
    handoff.add("data/paints.png", png_bytes(&paints.swap_remove(0).into())?);
    handoff.add(format!("data/{}", AtlasData::FILE), data::write(&atlas));
    handoff.add(format!("data/{}", PopupData::FILE), data::write(&looks.data));
    Ok(())
}

fn huds(preview: &Preview) -> Vec<Hud> {
    let sights = SightRules::new(&preview.scene, &preview.scene.camera.screens).of_stage(preview);
    let mut huds: Vec<_> = sights
        .iter()
        .map(|sight| {
            let moment = &sight.moments[0];
            let size_px = reference_size_px(&moment.view);
            let shares = |&ScreenBox { min, max }: &ScreenBox| {
                let (min, max) = (min / size_px, max / size_px);
                [min.x, min.y, max.x, max.y]
            };
            // A bar lies on its own backing, and a caption on its plate.
            let is_needed = |own: &&ScreenBox| {
                moment.covered.iter().all(|other| other == *own || other.union(**own) != *other)
            };
            Hud {
                aspect: size_px.x / size_px.y,
                boxes: moment.covered.iter().filter(is_needed).map(shares).collect(),
            }
        })
        .collect();
    huds.dedup();
    huds
}

/// Every hit that the scene gives a name to. A game has no fonts, so what those say is drawn in advance.
struct DeclaredHits<'a> {
    tuned: &'a PopupData,
    columns: HitColumns<'a>,
    preview: &'a Preview,
}

impl DeclaredHits<'_> {
    /// It stops once there are more than [`MAX_CLASSES`].
    fn classes(&self) -> IndexSet<HitClass> {
        let mut classes = IndexSet::new();
        for rules in self.rule_sets() {
            let quoted: BTreeSet<_> =
                self.tuned.columns_quoted_under(rules).filter(|it| it != KIND).collect();
            for kind in self.values_allowed(KIND, rules) {
                let is_word = !PLAIN_KINDS.contains(&&*kind);
                let mut hits = vec![vec![(KIND.to_owned(), kind)]];
                for column in &quoted {
                    // A miss has no reaction or skill to quote, and every pairing would fill the atlas.
                    let values =
                        self.values_allowed(column, rules).filter(|it| !is_word || it.is_empty());
                    let with = |value: String| {
                        hits.iter().map(move |cells| {
                            [cells.clone(), vec![(column.clone(), value.clone())]].concat()
                        })
                    };
                    hits = values.flat_map(with).take(MAX_CLASSES + 1).collect();
                }
                for (cells, has_amount) in hits.iter().flat_map(|it| [(it, false), (it, true)]) {
                    let tagged: Vec<_> =
                        cells.iter().map(|(column, value)| (&**column, &**value)).collect();
                    let word = self
                        .tuned
                        .class_of(HitTraits { has_amount, ..HitTraits::default() }, &tagged)
                        .word;
                    classes.insert(HitClass { rules, cells: cells.clone(), word });
                    if classes.len() > MAX_CLASSES {
                        return classes;
                    }
                }
            }
        }
        classes
    }

    /// Each set of the rules that bear on spelling that one hit can match.
    fn rule_sets(&self) -> BTreeSet<RuleSet> {
        let tuned = self.tuned;
        let spelling = tuned.rules.iter().filter(|rule| rule.changes.change_spelling());
        let mut sets = BTreeSet::from([tuned.rules_where(|rule| rule.changes.change_spelling())]);
        for column in spelling.flat_map(|rule| rule.when.keys()).collect::<BTreeSet<_>>() {
            // A value that nobody has named meets only the rules that take any.
            let cells = self.values(column).into_iter().chain([ANY.into()]);
            let allowed: BTreeSet<_> =
                cells.map(|cell| tuned.rules_where(|rule| rule.allows(column, &cell))).collect();
            let narrowed = sets.iter().flat_map(|set| allowed.iter().map(move |rules| set & rules));
            sets = narrowed.collect::<BTreeSet<_>>().into_iter().take(MAX_CLASSES + 1).collect();
        }
        sets
    }

    fn values_allowed(&self, column: &str, rules: RuleSet) -> impl Iterator<Item = String> {
        let is_allowed = move |cell: &String| {
            self.tuned.rules_where(|rule| rule.allows(column, cell)) & rules == rules
        };
        self.values(column).into_iter().filter(is_allowed)
    }

    /// Those that the hits have, and those that a tag or a rule names.
    fn values(&self, column: &str) -> BTreeSet<String> {
        match column {
            KIND => PLAIN_KINDS
                .map(String::from)
                .into_iter()
                .chain(self.tuned.words.iter().cloned())
                .collect(),
            SIDE => Side::KEYS.map(String::from).into(),
            _ => {
                let tags = self
                    .preview
                    .scene
                    .popup
                    .tags
                    .iter()
                    .filter(|tag| plain_name(&tag.column) == column);
                let tagged = tags.flat_map(|tag| &tag.values).map(|value| &*value.0);
                let asked =
                    self.tuned.rules.iter().filter_map(|rule| rule.when.get(column)).flatten();
                let named = tagged.chain(asked.map(|it| &**it).filter(|&it| it != ANY));
                named
                    .chain(self.columns.choices(column))
                    .chain([""])
                    .map(|it| it.trim().into())
                    .collect()
            }
        }
    }
}
