//! The artist's own styles: which hits they are for, how they layer, and what they say.

use curtaincall::internals::popup::{Playback, Popup};
use curtaincall::internals::scene::Scene;

use crate::popups::playback;
use crate::support::{Folder, assert_mentions, parse, playback_of, preview_of};

const PARTY: &str = "
    body_type = [{ id = 1 }]
    member = [{ uid = 1, name = 'Aria', body_type = 1 }, { uid = 2, name = 'Borin', body_type = 1 }]
    enemy_type = [{ id = 1, name = 'Ogre', count = 2 }]\n";

pub fn scene_with(settings: &str) -> Scene {
    parse(&format!("{PARTY}{settings}")).unwrap().scene
}

pub fn described<T>(mut playback: Playback, describe: impl Fn(&Playback, &Popup) -> T) -> Vec<T> {
    let mut popups = Vec::new();
    let keep = |popup: &Popup, _| {
        popups.push(*popup);
        Ok::<_, ()>(())
    };
    playback.for_each_final(0..playback.combat.hits.count(), keep).unwrap();
    popups.iter().map(|popup| describe(&playback, popup)).collect()
}

pub fn texts(settings: &str, log: &str) -> Vec<String> {
    described(playback(&scene_with(settings), log), |it, popup| it.combat.looks.text(popup))
}

#[test]
fn rules_layer_so_that_the_last_colour_wins_and_sizes_multiply() {
    let scene = scene_with(
        "popup.style.critical.size = 2
         popup.rule = [
             { when = { Element = ['FIRE', 'lava'] }, color = '#ff0000', size = 1.5, motion.rise = 7 },
             { when = { critical = true, element = '*' }, color = '#00ff00' },
             { when = { side = 'teammate' }, size = 0.5 },
         ]",
    );
    let log = "time,amount,critical,element,source,target
        0,1,0,fire,Aria,Ogre\n1,1,1,Lava,Borin,Ogre\n2,1,1,,Aria,Ogre\n3,1,0,ice,Ogre,Aria";
    let looks = described(playback(&scene, log), |playback, popup| {
        let look = playback.combat.looks.look(popup);
        (
            look.rule_indices().collect::<Vec<_>>(),
            look.appearance.color.to_string(),
            look.appearance.size,
            look.appearance.rise,
        )
    });
    let rise = scene.popup.motion.rise;
    assert_eq!(
        looks,
        [
            (vec![0], "#ff0000".into(), 1.5, 7.0),
            (vec![0, 1, 2], "#00ff00".into(), 1.5, 7.0),
            (vec![], scene.popup.colors.critical.to_string(), 2.0, rise),
            (vec![], "#ffffff".into(), 1.0, rise),
        ]
    );
}

#[test]
fn a_text_quotes_columns_and_the_merged_total_or_is_a_plain_word() {
    let settings = "popup.crowd.merge_window = 0.5
        popup.rule = [
            { when = { reaction = '*' }, text = '{Reaction} {amount}!' },
            { when = { reaction = 'shield' }, text = 'BLOCKED' },
        ]";
    let log = "time,amount,reaction\n0,100,蒸发\n0.1,20,蒸发\n5,7,shield\n9,8,\n12,1,{amount}";
    assert_eq!(texts(settings, log), ["蒸发 120!", "BLOCKED", "8", "{amount} 1!"]);
}

#[test]
fn a_rule_follows_the_tier_that_merging_gives_and_knows_its_new_name() {
    let settings = "popup.crowd.merge_window = 0.5
        popup.style.orange.name = 'Heavy'
        popup.rule = [{ when = { tier = 'heavy' }, suffix = '!' }]";
    assert_eq!(texts(settings, "time,amount\n0,400\n0.1,400\n5,400"), ["800!", "400"]);
}

#[test]
fn zero_can_be_hidden_but_a_word_stays() {
    let log = "time,amount\n0,0\n1,Miss\n2,5";
    assert_eq!(texts("", log), ["0", "Miss", "5"]);
    assert_eq!(texts("popup.crowd.hide_zero = true", log), ["Miss", "5"]);
}

#[test]
fn one_members_hits_on_several_targets_can_total_as_one() {
    let log = "time,amount,source,target,target_id\n0,10,Aria,Ogre,a\n0.1,20,Aria,Ogre,b\n0.2,4,Borin,Ogre,a";
    assert_eq!(texts("popup.crowd = { merge_window = 0.5 }", log), ["14", "20"]);
    assert_eq!(
        texts("popup.crowd = { merge_window = 0.5, merge_targets = true }", log),
        ["30", "4"]
    );
}

#[test]
fn made_up_tags_reach_their_share_of_the_stream() {
    let scene = scene_with(
        "hits = { rate = 1000, duration = 4 }
         popup.tag = [{ column = 'element', values = ['fire', 'ice', 'ice'], share = 0.6 }]
         popup.rule = [{ when = { element = 'ice' } }]",
    );
    let is_ice =
        |it: &Playback, popup: &Popup| it.combat.looks.look(popup).rule_indices().count() == 1;
    let matches = described(playback_of(&preview_of(scene)), is_ice);
    let share = matches.iter().filter(|&&it| it).count() as f64 / matches.len() as f64;
    assert!((share - 0.4).abs() < 0.03, "{share}");
}

#[test]
fn a_column_that_the_log_lacks_is_a_warning_with_the_nearest_name() {
    let folder = Folder::new();
    folder.write(
        "a.toml",
        format!("format = 1{PARTY}popup.rule = [{{ when = {{ elemnet = 'fire' }} }}]"),
    );
    folder.write("hits.csv", "time,amount,element\n0,1,fire");
    let ran = folder.run("popups a.toml --hits hits.csv --json").expect(0);
    assert_eq!(ran.json()["popups"][0]["rules"], serde_json::json!([]));
    assert_mentions(
        ran.stderr,
        &["warning", "popup.rule.0.when", "\"elemnet\"", "nearest is \"element\""],
    );
}

#[test]
fn too_many_rules_or_looks_are_refused() {
    let rules = |count| {
        (0..count)
            .map(|bit| format!("[[popup.rule]]\nwhen = {{ c{bit} = 1 }}\n"))
            .collect::<String>()
    };
    assert_mentions(parse(&format!("{PARTY}{}", rules(65))).unwrap_err(), &["popup.rule", "64"]);

    let folder = Folder::new();
    folder.write("a.toml", format!("format = 1{PARTY}{}", rules(9)));
    let write_log = |combinations: u32| {
        let row = |set: u32| {
            (0..9).fold("\n0,1".to_owned(), |row, bit| format!("{row},{}", set >> bit & 1))
        };
        let rows: String = (0..combinations).map(row).collect();
        folder.write("hits.csv", format!("time,amount,c0,c1,c2,c3,c4,c5,c6,c7,c8{rows}"));
    };
    write_log(256);
    folder.run("popups a.toml --hits hits.csv").expect(0);
    write_log(257);
    assert_mentions(folder.run("popups a.toml --hits hits.csv").expect(2).stderr, &["256"]);
}
