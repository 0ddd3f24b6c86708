//! What rules do with hits besides styling them, and all that a popup can say.

use curtaincall::internals::base::language::Language;
use curtaincall::internals::base::time::Ticks;
use curtaincall::internals::scene::Preset;

use crate::popup_rules::{described, scene_with, texts};
use crate::popups::{alive, playback};
use crate::runtime_popups::{self as game, ExportedData, hit_of};
use crate::support::{assert_mentions, parse};

#[test]
fn decimals_are_shown_in_the_previewer_and_the_game() {
    let settings = "popup.decimals = 2\npopup.number = 'grouped'";
    let expected = ["0.25", "1,234.5", "7"];
    assert_eq!(texts(settings, "time,amount\n0,0.25\n1,1234.5\n2,7"), expected);
    let mut popups = ExportedData::of_text(settings).game();
    for (step, amount) in [0.25, 1234.5, 7.0].into_iter().enumerate() {
        game::play(&mut popups, step as f64 / 10.0, &[hit_of(amount)]).unwrap();
    }
    assert_eq!(game::texts(&popups), expected);
}

#[test]
fn a_hidden_hit_shows_nothing_and_adds_to_no_total() {
    let settings =
        "popup.crowd.merge_window = 1\npopup.rule = [{ when = { skill = 'tick' }, hide = true }]";
    let log = "time,amount,skill,target\n0,5,tick,a\n0.1,10,slash,a\n0.2,5,tick,a\n0.3,20,slash,a";
    assert_eq!(texts(settings, log), ["30"]);
}

#[test]
fn a_rule_takes_amounts_from_its_least_to_just_below_its_end() {
    let settings = "popup.rule = [{ amount_below = 10, hide = true }, { amount_from = 100, amount_below = 1000, suffix = '!' }]";
    let log = "time,amount\n0,9\n1,10\n2,99\n3,100\n4,999\n5,1000";
    assert_eq!(texts(settings, log), ["10", "99", "100!", "999!", "1000"]);
}

#[test]
fn a_total_takes_the_look_of_the_amount_that_it_grows_to() {
    let settings =
        "popup.crowd.merge_window = 1\npopup.rule = [{ amount_from = 100, suffix = '!' }]";
    assert_eq!(texts(settings, "time,amount,target\n0,60,a\n0.1,60,a\n5,60,a"), ["120!", "60"]);
}

#[test]
fn a_rules_merge_window_is_for_its_own_hits_only() {
    let log = "time,amount,skill,target\n0,1,tick,a\n0.1,10,slash,a\n0.2,2,tick,a\n0.3,20,slash,a";
    let with = |crowd: f64, rule: f64| {
        texts(
            &format!(
                "popup.crowd.merge_window = {crowd}\npopup.rule = [{{ when = {{ skill = 'tick' }}, merge_window = {rule} }}]"
            ),
            log,
        )
    };
    assert_eq!(with(0.0, 0.5), ["3", "10", "20"]);
    assert_eq!(with(0.5, 0.0), ["1", "30", "2"]);
}

#[test]
fn a_total_says_how_many_hits_it_holds_and_counts_up_to_its_value() {
    let scene = scene_with(
        "popup.crowd.merge_window = 1\npopup.motion.count_up = 0.4\npopup.rule = [{ text = '{amount} x{hits}' }]",
    );
    let log = "time,amount,target\n0,100,a\n0.5,100,a\n0.6,800,a";
    assert_eq!(
        described(playback(&scene, log), |it, popup| it.combat.looks.text(popup)),
        ["1000 x3"]
    );

    // The third hit lands while the second is still being counted, and the count goes on from there.
    let mut playing = playback(&scene, log);
    playing.go_to(Ticks::from_secs(0.6));
    let popup = alive(&playing)[0];
    let shown_at_first = popup.value * (1.0 - popup.uncounted);
    assert!(100.0 < shown_at_first && shown_at_first < 200.0, "{shown_at_first}");
}

#[test]
fn a_text_as_long_as_its_setting_allows_is_whole() {
    let long = "The quick brown fox jumps over the lazy dog, twice: 0123456789ab";
    assert_eq!(texts(&format!("popup.style.white.text = '{long}'"), "time,amount\n0,1"), [long]);
    assert_mentions(parse(&format!("popup.style.white.text = '{long}c'")).unwrap_err(), &["64"]);
}

#[test]
fn a_presets_words_follow_the_language() {
    for preset in Preset::ALL {
        let [english, chinese] =
            [Language::English, Language::Chinese].map(|it| format!("{:?}", preset.look(it)));
        for word in preset.words {
            let translated = format!("{:?}", Language::Chinese.look_up(word));
            let count = |look: &str| look.matches(&translated).count();
            assert!(count(&chinese) > count(&english), "{}: {word}", preset.name);
        }
    }
}
