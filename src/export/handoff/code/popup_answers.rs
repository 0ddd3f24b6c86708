//! Random hits that try every rule, and what Curtain Call makes of them, for `self_test.cpp`.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec3, dvec2, vec2};
use serde_json::json;

use super::dice::{CASE_COUNT, CaseDice};
use super::literals::AnswerSheet;
use crate::base::problem::Result;
use crate::base::rotation::Rotation;
use crate::base::shared::Shared;
use crate::base::time::Ticks;
use crate::formats::hit_log::{
    HitKind, HitLog, LogColumn, LogMapping, TimeUnit, is_word, plain_name,
};
use crate::popup::{
    Combat, HitColumn, Looks, NamedStyle, Playback, Popup, Projector, ScreenBox, Sight,
    quoted_columns, tiers_and_conditions,
};
use crate::project::Preview;
use crate::scene::{Condition, PopupOverrides, Scene};
use crate::world::{Pose, View};

const SECS_BETWEEN_HITS: f64 = 0.03;
/// The hits land around the origin, and this looks down on them.
const EYE: DVec3 = DVec3::new(-1000.0, 30.0, 550.0);
const HUD: [ScreenBox; 2] = [
    ScreenBox { min: vec2(760.0, 20.0), max: vec2(1160.0, 330.0) },
    ScreenBox { min: vec2(30.0, 880.0), max: vec2(520.0, 1060.0) },
];

/// Each column that a rule asks about or a text quotes, by its plain name, with some values for it.
type TriedColumns = BTreeMap<String, BTreeSet<String>>;

pub struct TrialHits {
    pub combat: Combat,
    columns: TriedColumns,
}

impl TrialHits {
    pub fn new(preview: &Preview) -> Result<Self> {
        let scene = &preview.scene;
        let columns = tried_columns(scene, preview.combat().hits.words());
        let mut mapping =
            LogMapping { time_unit: Some(TimeUnit::Seconds), ..LogMapping::default() };
        LogColumn::ALL
            .iter()
            .for_each(|&column| mapping.set_column(column, Some(column.key().into())));
        let mut count = CASE_COUNT;
        loop {
            let lines: String = (0..count).map(|case| made_up_hit(case, scene, &columns)).collect();
            let log = Shared::new(HitLog::read(lines.as_bytes(), &mapping)?);
            let mut combat = Combat::new(scene, preview.stage(), Some(log), preview.styling(None));
            // Random hits mix more rules than real ones do, and so may pass the limit on looks.
            if combat.looks.refusal.is_none() || count == 1 {
                combat.camera_location = EYE;
                return Ok(Self { combat, columns });
            }
            count /= 2;
        }
    }

    /// `check_popups` in `self_test.cpp` reads these. `drawn` has the looks of the shader's table.
    pub fn answers(&self, scene: &Scene, drawn: &Looks) -> String {
        let view = View {
            pose: Pose { location: EYE, rotation: Rotation::new(-24.0, 3.0) },
            tangents: dvec2(0.8, 0.45),
        };
        let axes = view.pose.rotation.axes();
        let mut sheet = AnswerSheet::default();
        sheet
            .new_line()
            .numbers([EYE, axes.forward, axes.right, axes.up].iter().flat_map(DVec3::to_array));
        sheet.numbers(view.tangents.to_array()).numbers([HUD.len()]);
        sheet.numbers(HUD.iter().flat_map(edges_of));

        let mut sight = Sight::through(view);
        sight.moments[0].covered = HUD.into();
        let mut playback = Playback::new(self.combat.clone(), Some(Shared::new(sight)));
        let projector = Projector::new(&view, &self.combat.looks);
        let columns: Vec<_> = self
            .columns
            .keys()
            .filter_map(|name| Some((name, self.combat.columns().find(name)?)))
            .collect();
        let hits = &self.combat.hits;
        sheet.new_line().numbers([hits.count()]);
        for number in 0..hits.count() {
            self.write_hit(sheet.new_line(), number, scene, &columns);
            playback.go_to(hits.time(number));
            let live = playback.live();
            let popup = live
                .serials()
                .map(|serial| live.get(serial))
                .find(|popup| popup.birth == playback.now());
            sheet.flags([popup.is_some()]);
            if let Some(popup) = popup {
                self.write_popup(&mut sheet, popup, &projector, drawn);
            }
        }
        sheet.joined_by(" ")
    }

    fn write_hit(
        &self,
        sheet: &mut AnswerSheet,
        number: usize,
        scene: &Scene,
        columns: &[(&String, HitColumn)],
    ) {
        let combat = &self.combat;
        let hits = &combat.hits;
        let hit = hits.hit(number);
        let target = hits.target(number);
        let (radius, overrides) = combat.target_of(&hit);
        let no_overrides = PopupOverrides::default();
        let mut owners = [&no_overrides, &scene.popup.party]
            .into_iter()
            .chain(scene.enemy_types.iter().map(|it| &it.popup));
        sheet.numbers([hits.time(number).0]).numbers([hit.amount, combat.max_health(&hit), radius]);
        sheet.flags([hit.kind == HitKind::Critical, hit.kind == HitKind::Heal]);
        sheet.flags([hit.is_own, target.is_member]);
        sheet.numbers([hits.source(number).map_or(0, |source| source + 1), target.individual]);
        sheet
            .numbers([owners.position(|it| it == overrides).unwrap_or(0)])
            .numbers(combat.place_of(&hit).to_array());
        sheet.text(hits.word(number).map_or("", |word| &hits.words()[usize::from(word)]));
        sheet.numbers([columns.len()]);
        for (name, column) in columns {
            sheet.text(name).text(column.values[(column.code_of)(number)]);
        }
    }

    fn write_popup(
        &self,
        sheet: &mut AnswerSheet,
        popup: &Popup,
        projector: &Projector,
        drawn: &Looks,
    ) {
        let looks = &self.combat.looks;
        let look = looks.look(popup);
        let row = drawn.all.iter().position(|it| (it.tier, it.rules) == (look.tier, look.rules));
        sheet.numbers([popup.hit_number, popup.style as u32]).text(&looks.text(popup));
        sheet.numbers([row.unwrap_or(0), popup.lane.into()]);
        let later = popup.birth + Ticks(looks.animation(popup).lifetime.0 / 3);
        let shown = projector.show(looks, popup, looks.width(popup), later);
        sheet
            .flags([shown.is_some()])
            .numbers(shown.into_iter().flat_map(|it| edges_of(&it.bounds)));
    }
}

fn edges_of(ScreenBox { min, max }: &ScreenBox) -> [f32; 4] {
    [min.x, min.y, max.x, max.y]
}

/// `words` are those of the played hits, such as Miss.
fn tried_columns(scene: &Scene, words: &[String]) -> TriedColumns {
    let settings = &scene.popup;
    let mut columns = TriedColumns::new();
    for index in 0..settings.rules.len() {
        for Condition { column, values } in tiers_and_conditions(settings, index).1 {
            columns
                .entry(plain_name(column))
                .or_default()
                .extend(values.iter().filter(|&it| it != Condition::ANY).cloned());
        }
    }
    for style in NamedStyle::all(settings) {
        for column in quoted_columns(&style.look(settings).style.text) {
            columns.entry(plain_name(column)).or_default();
        }
    }
    for tag in &settings.tags {
        columns
            .entry(plain_name(&tag.column))
            .and_modify(|values| values.extend(tag.values.iter().map(|it| it.0.clone())));
    }
    let kinds = columns.entry(LogColumn::Kind.key().into()).or_default();
    kinds.retain(|kind| is_word(kind));
    kinds.extend(words.iter().cloned());
    columns
}

/// One line of a log in JSON.
fn made_up_hit(case: usize, scene: &Scene, columns: &TriedColumns) -> String {
    let mut dice = CaseDice::for_case(case);
    let member = |dice: &mut CaseDice| {
        scene
            .members
            .get(dice.below(scene.members.len()))
            .map_or(String::new(), |it| it.uid.to_string())
    };
    let enemy = scene
        .enemy_types
        .get(dice.below(scene.enemy_types.len() + 1))
        .map_or("Other".into(), |it| it.name.clone());
    let (source, target) =
        if dice.chance(0.8) { (member(&mut dice), enemy) } else { (enemy, member(&mut dice)) };
    let amount = if dice.chance(0.03) {
        0.0
    } else {
        (10_f64.powf(dice.between(0.0, 9.0)) * 4.0).round() / 4.0
    };
    let is_heal = dice.chance(0.1);
    let mut hit = json!({
        "time": case as f64 * SECS_BETWEEN_HITS + dice.between(0.0, 0.02),
        "amount": amount,
        "max_health": (amount / dice.between(0.05, 1.0)).round().max(1.0),
        "critical": !is_heal && dice.chance(0.15),
        "kind": if is_heal { "heal" } else { "damage" },
        "source": source,
        "target": target,
        "target_id": 1 + dice.below(2),
        "x": dice.between(-500.0, 700.0),
        "y": dice.between(-900.0, 900.0),
        "z": dice.between(0.0, 150.0),
    });
    for (name, values) in columns {
        let is_ours = LogColumn::ALL.iter().any(|column| plain_name(column.key()) == *name);
        let value = values.iter().nth(dice.below(values.len()));
        match value {
            Some(word) if name == LogColumn::Kind.key() && dice.chance(0.06) => {
                hit["kind"] = word.as_str().into();
                hit["amount"] = if dice.chance(0.5) { 0.0 } else { amount }.into();
            }
            Some(value) if ["source", "target"].contains(&name.as_str()) && dice.chance(0.3) => {
                hit[name] = value.as_str().into()
            }
            _ if !is_ours && !name.is_empty() => {
                hit[name] = value.filter(|_| dice.chance(0.5)).map_or("", String::as_str).into()
            }
            _ => {}
        }
    }
    format!("{hit}\n")
}
