//! The proof's hits: a few of each tier, of a word and of each rule, in rows before its camera.

use std::collections::{BTreeMap, BTreeSet};

use curtaincall_runtime::popups::{ANY, Basis, KIND, PLAIN_KINDS, PopupData, Rule, SIDE, Side};
use glam::dvec2;

use crate::base::problem::Result;
use crate::base::rounding::to_decimals;
use crate::formats::hit_log::{HitLog, LogColumn, LogMapping, is_word, plain_name};
use crate::popup::Style;
use crate::scene::Scene;
use crate::world::View;

const COLUMNS: usize = 5;
const ROWS: usize = 4;
const DEPTH_CM: f64 = 800.0;
const HEALTH: f64 = 10_000.0;
/// A game's hit has room for eight, and its kind, source and target may take three.
const MOST_TAGS: usize = 5;

/// What one place on the board shows.
#[derive(Clone, Default)]
struct Exhibit {
    tier: Style,
    word: Option<String>,
    is_incoming: bool,
    tags: BTreeMap<String, String>,
    /// A rule may ask for more than its tier needs.
    least_amount: f64,
}

impl Exhibit {
    /// A hit that the rule is for, as far as a log of made-up hits can give one.
    fn of_rule(rule: &Rule, scene: &Scene) -> Self {
        let declared = |column: &str| {
            let tag = scene.popup.tags.iter().find(|tag| plain_name(&tag.column) == column)?;
            Some(tag.values.first()?.0.clone())
        };
        let value = |column: &str| {
            let named = rule.when.get(column)?.iter().find(|&it| it != ANY);
            named.cloned().or_else(|| declared(column))
        };
        let is_tag = |column: &&String| {
            *column != SIDE && LogColumn::ALL.iter().all(|it| plain_name(it.key()) != **column)
        };
        let tags = rule.when.keys().filter(is_tag);
        let is_heal = !rule.allows(KIND, PLAIN_KINDS[0]) && rule.allows(KIND, PLAIN_KINDS[1]);
        Self {
            tier: if is_heal { Style::Heal } else { *rule.tiers.first().unwrap_or(&Style::White) },
            least_amount: rule.amount_from.unwrap_or_default().into(),
            word: value(KIND).filter(|it| is_word(it)),
            is_incoming: !rule.allows(SIDE, Side::KEYS[Side::Own as usize]),
            tags: tags.filter_map(|it| Some((it.clone(), value(it)?))).take(MOST_TAGS).collect(),
        }
    }
}

/// All its hits land within `span_secs` of 0, and the last a little before that.
pub fn log(scene: &Scene, tuned: &PopupData, view: &View, span_secs: f64) -> Result<HitLog> {
    let word = tuned.words.iter().find(|it| is_word(it)).cloned();
    let mut exhibits = Style::ALL.map(|tier| Exhibit { tier, ..Exhibit::default() }).to_vec();
    exhibits.push(Exhibit { word, ..Exhibit::default() });
    let plain_count = exhibits.len();
    exhibits.extend(tuned.rules.iter().map(|rule| Exhibit::of_rule(rule, scene)));

    let read = |exhibits: &[Exhibit]| {
        HitLog::read(&*csv_of(exhibits, scene, tuned, view, span_secs), &LogMapping::default())
    };
    // A rule's column may have a name that a log keeps for something else.
    read(&exhibits).or_else(|_| read(&exhibits[..plain_count]))
}

fn csv_of(
    exhibits: &[Exhibit],
    scene: &Scene,
    tuned: &PopupData,
    view: &View,
    span_secs: f64,
) -> Vec<u8> {
    const NO_FAULT: &str = "every row has every column, and a list takes any bytes";
    let tag_columns: BTreeSet<_> = exhibits.iter().flat_map(|it| it.tags.keys()).collect();
    let player = scene.members.get(scene.local_player()).map_or("", |it| &it.name);
    let mut csv = csv::Writer::from_writer(Vec::new());
    let own_columns = "time amount max_health x y z critical kind source target target_id";
    let header = own_columns.split(' ').chain(tag_columns.iter().map(|it| it.as_str()));
    csv.write_record(header).expect(NO_FAULT);

    // Every third place is hit twice, which shows merging, stacking or spreading.
    let places = (0..COLUMNS * ROWS).flat_map(|place| vec![place; 1 + usize::from(place % 3 == 0)]);
    let places: Vec<_> = places.collect();
    for (number, &place) in places.iter().enumerate() {
        // The rules' hits come last in the list, and so get the youngest and clearest popups.
        let Exhibit { tier, word, is_incoming, tags, least_amount } =
            exhibits.iter().rev().cycle().nth(COLUMNS * ROWS - 1 - place).expect("there are tiers");
        let share = |index: usize, count: usize| (2.0 * index as f64 + 1.0) / count as f64 - 1.0;
        let spot = dvec2(share(place % COLUMNS, COLUMNS), share(place / COLUMNS, ROWS));
        let spot = spot * 0.8 - dvec2(0.0, 0.2);
        let [x, y, z] = (view.pose.location + view.direction(spot) * DEPTH_CM).round().to_array();
        let time = to_decimals(span_secs * number as f64 / places.len() as f64, 3);
        let amount = if word.is_some() {
            0.0
        } else {
            amount_of(*tier, tuned).max(*least_amount) + number as f64
        };

        let numbers = [time, amount, HEALTH, x, y, z].map(|it| it.to_string());
        let (critical, id) = ((*tier == Style::Critical).to_string(), (place + 1).to_string());
        let kind = word.as_deref().unwrap_or(PLAIN_KINDS[usize::from(*tier == Style::Heal)]);
        let [source, target] = if *is_incoming { ["", player] } else { [player, ""] };
        let own = numbers.iter().map(String::as_str).chain([&*critical, kind, source, target, &id]);
        let tagged = tag_columns.iter().map(|&it| tags.get(it).map_or("", String::as_str));
        csv.write_record(own.chain(tagged)).expect(NO_FAULT);
    }
    csv.into_inner().expect(NO_FAULT)
}

/// It goes by the shared thresholds, so an enemy type's own may make it another tier.
fn amount_of(tier: Style, tuned: &PopupData) -> f64 {
    let settings = &tuned.others;
    let [low, high] = [settings.white_below, settings.orange_above].map(f64::from);
    let measure = match tier {
        Style::White | Style::Heal => low / 4.0,
        Style::Yellow => low.midpoint(high),
        Style::Orange | Style::Critical => high * 1.4,
    };
    (measure * if settings.basis == Basis::MaxHealth { HEALTH } else { 1.0 }).round()
}
