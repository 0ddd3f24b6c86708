//! From a scene's settings to the runtime's data, which the previewer and the game both run on.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use curtaincall_runtime::popups::{
    CrowdData, CurveSamples, Handling, PopupData, Rule, SizedIn, Sizing, is_met_by,
};
use serde::de::DeserializeOwned;
use serde_json::{Map, json};

use super::columns::{allows_tier, column_in_game, is_about_tier};
use crate::formats::unreal::Curve;
use crate::popup::{Hits, Style};
use crate::scene::{
    Condition, CrowdSettings, PopupOverrides, PopupRule, PopupSettings, Section, SettingType,
    SizeMode, SizeSettings, TextStyle, TierInScene, Value, ValueKind,
};

/// The fonts and pictures that the data names. It has no path, since those differ between machines.
#[derive(Debug, Default)]
pub struct NamedFiles(Vec<(String, PathBuf)>);

impl NamedFiles {
    pub fn path_of(&self, name: &str) -> Option<&PathBuf> {
        self.0.iter().find(|(known, _)| known == name).map(|(_, path)| path)
    }

    fn name_of(&mut self, path: &Path) -> String {
        if let Some((name, _)) = self.0.iter().find(|(_, known)| known == path) {
            return name.clone();
        }
        let mut name = path.file_name().unwrap_or_default().display().to_string();
        if self.path_of(&name).is_some() {
            name = format!("{}/{name}", self.0.len());
        }
        self.0.push((name.clone(), path.into()));
        name
    }

    /// The data's fields have the names of the settings, so each setting is declared only once here.
    fn gather<T: DeserializeOwned>(
        &mut self,
        color: Value,
        [style, motion, font, parts, glyphs]: [&dyn Section; 5],
    ) -> T {
        let mut fields = self.fields_of(&[style, motion, font]);
        fields.insert("color".into(), color.to_json());
        fields.insert("parts".into(), self.fields_of(&[parts]).into());
        fields.insert("glyphs".into(), self.fields_of(&[glyphs]).into());
        serde_json::from_value(fields.into()).expect("the runtime has every setting of a look")
    }

    fn fields_of(&mut self, sections: &[&dyn Section]) -> Map<String, serde_json::Value> {
        let mut fields = Map::new();
        for section in sections {
            for setting in section.settings().iter().filter(|it| it.key != "name") {
                let field = match section.get(setting.key) {
                    Value::Unset => continue,
                    Value::Path(path) => self.name_of(&path).into(),
                    value if setting.kind == ValueKind::Curve => {
                        let curve = Curve::from_value(&value).expect("it is a curve's own value");
                        let limit = f64::from(f32::MAX);
                        json!(CurveSamples::of(|life| curve.value_at(life).clamp(-limit, limit)))
                    }
                    value => value.to_json(),
                };
                fields.insert(setting.key.into(), field);
            }
        }
        fields
    }
}

/// It has no enemy types and no HUD, which only a game needs. `hits` tell what a log's columns mean.
pub fn compile(settings: &PopupSettings, hits: Option<&Hits>) -> (PopupData, NamedFiles) {
    let mut files = NamedFiles::default();
    let white = Style::White.color(&PopupSettings::default()).to_value();
    let base = files.gather(
        white,
        [
            &TextStyle::default(),
            &settings.motion,
            &settings.font,
            &settings.parts,
            &settings.glyphs,
        ],
    );
    let tiers = Style::ALL.map(|tier| {
        let own = tier.text(settings);
        (
            tier,
            files.gather(
                tier.color(settings).to_value(),
                [own, &own.motion, &own.font, &own.parts, &own.glyphs],
            ),
        )
    });
    let rule = |(index, rule): (usize, &PopupRule)| Rule {
        name: rule.title(index).english(),
        tiers: tiers_of(rule, settings, hits).collect(),
        when: conditions_of(rule, hits),
        amount_from: rule.amount_from.map(|it| it as f32),
        amount_below: rule.amount_below.map(|it| it as f32),
        handling: Handling {
            hide: rule.hide,
            merge_window: rule.merge_window,
            lane: settings.lane_of(rule).map(|it| it as u8),
        },
        changes: files.gather(
            rule.color.to_value(),
            [&rule.style, &rule.motion, &rule.font, &rule.parts, &rule.glyphs],
        ),
    };
    let data = PopupData {
        notation: settings.notation(),
        sizing: sizing(&settings.size),
        crowd: crowd(&settings.crowd),
        party: settings.of_entity(&settings.party),
        enemy_types: BTreeMap::new(),
        others: settings.of_entity(&PopupOverrides::default()),
        base,
        tiers: tiers.into(),
        rules: settings.rules.iter().enumerate().map(rule).collect(),
        lanes: settings.lanes.iter().map(Into::into).collect(),
        words: settings.words.iter().map(|word| word.0.trim().into()).collect(),
        huds: Vec::new(),
    };
    (data, files)
}

pub fn tiers_of(
    rule: &PopupRule,
    settings: &PopupSettings,
    hits: Option<&Hits>,
) -> impl Iterator<Item = Style> {
    let allows =
        move |&tier: &Style| rule.when.0.iter().all(|it| allows_tier(it, tier, settings, hits));
    Style::ALL.into_iter().filter(allows)
}

fn conditions_of(rule: &PopupRule, hits: Option<&Hits>) -> BTreeMap<String, Vec<String>> {
    let mut when = BTreeMap::<_, Vec<String>>::new();
    for Condition { column, values } in
        rule.when.0.iter().filter(|it| !is_about_tier(&it.column, hits))
    {
        // Two spellings of one column must both be met.
        let meet_both = |earlier: &mut Vec<String>| {
            let both = earlier
                .iter()
                .chain(values)
                .filter(|it| is_met_by(earlier, it) && is_met_by(values, it));
            *earlier = both.cloned().collect();
        };
        when.entry(column_in_game(column, hits))
            .and_modify(meet_both)
            .or_insert_with(|| values.clone());
    }
    when
}

fn sizing(settings: &SizeSettings) -> Sizing {
    let &SizeSettings { mode, min_px, max_px, by_value, ordinary_value, behind_geometry } =
        settings;
    let mode = match mode {
        SizeMode::World => SizedIn::World,
        SizeMode::Screen => SizedIn::Screen,
    };
    Sizing { mode, min_px, max_px, by_value, ordinary_value, behind_geometry }
}

fn crowd(settings: &CrowdSettings) -> CrowdData {
    CrowdData {
        merge_targets: settings.merge_targets,
        spread: settings.spread,
        avoid_ui: settings.avoid_ui,
        keep_on_screen: settings.keep_on_screen,
        hide_zero: settings.hide_zero,
        stack: settings.stack,
        criticals_only: settings.criticals_only,
        own_only: settings.own_only,
    }
}
