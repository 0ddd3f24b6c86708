//! The Chinese interface.

use std::collections::BTreeSet;

use curtaincall::internals::base::language::{CHINESE, Language};
use curtaincall::internals::lettering::{Fonts, missing_from};
use curtaincall::internals::scene::{InGame, SYNTAX, Scene, ValueKind};
use curtaincall::internals::ui::{PanelCommand, TabId};
use egui::accesskit::Role;
use egui::{ImeEvent, Key, Modifiers, Shape};
use egui_kittest::kittest::{NodeT, Queryable};

use crate::catalogue::every_setting;
use crate::support::demo;
use crate::ui::User;

fn in_chinese() -> User {
    let mut user = User::opens_as_programmer(None);
    user.presses(Modifiers::COMMAND, Key::K);
    user.types(Role::TextInput, "Search", "中文");
    user
}

#[test]
fn no_glyph_is_missing_in_the_interface_or_in_pictures() {
    let symbols = "↺×•⏮⏴⏵–…°²";
    let characters: BTreeSet<_> = CHINESE
        .iter()
        .flat_map(|(english, chinese)| english.chars().chain(chinese.chars()))
        .filter(|letter| !letter.is_control())
        .collect();
    let text: String = characters.into_iter().collect();
    let missing = in_chinese().0.ctx.fonts_mut(|fonts| {
        let all = text.clone() + symbols;
        fonts.layout_no_wrap(all.clone(), Default::default(), egui::Color32::WHITE);
        all.chars()
            .filter(|&letter| !fonts.has_glyph(&Default::default(), letter))
            .collect::<String>()
    });
    assert_eq!(missing, "");
    assert_eq!(missing_from(&Fonts::default().shape(&text, 20.0)).collect::<String>(), "");
}

/// Latin words that the Chinese interface rightly shows: the catalogue's own, such as units, and the
/// names of keys, file types, fonts, console commands, the game's settings and things in the scene.
fn words_that_stay_latin(scene: &Scene) -> BTreeSet<String> {
    let mut texts: Vec<String> = Fonts::default().families();
    texts.push("Home".into());
    for setting in every_setting(&mut Scene::default()) {
        if let InGame::Named(name) = setting.in_game {
            texts.push(name.into());
        }
        if setting.kind == ValueKind::File {
            texts.push(setting.parts.join(" "));
        }
    }
    texts.extend(scene.members.iter().map(|member| member.name.clone()));
    texts.extend(scene.body_types.iter().map(|body_type| body_type.name.clone()));
    texts.extend(scene.enemy_types.iter().map(|enemy| enemy.name.clone()));
    texts.extend(SYNTAX.iter().map(|syntax| format!("{} {}", syntax.name, syntax.arguments)));
    for chinese in CHINESE.values() {
        let between_arguments = chinese.split(['{', '}']).step_by(2);
        texts.extend(between_arguments.map(String::from));
    }
    texts.iter().flat_map(|text| latin_words(text)).map(String::from).collect()
}

fn latin_words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|letter: char| !letter.is_ascii_alphabetic());
    words.filter(|word| word.len() > 1 && word.contains(|letter: char| letter.is_ascii_lowercase()))
}

/// Every text that is painted, and every name that a screen reader is given.
fn shown_texts(user: &User) -> BTreeSet<String> {
    let painted = user.0.output().shapes.iter().filter_map(|clipped| match &clipped.shape {
        Shape::Text(text) => Some(text.galley.text().to_owned()),
        _ => None,
    });
    let named = user.0.query_all_by(|_| true).filter_map(|node| node.accesskit_node().label());
    painted.chain(named).collect()
}

/// The texts with an English word in them, and the catalogue's English texts that were not looked up.
fn left_in_english(mut texts: BTreeSet<String>, scene: &Scene) -> BTreeSet<String> {
    let allowed = words_that_stay_latin(scene);
    texts.retain(|text| {
        let is_hex_color = text.starts_with('#');
        let has_english_word = latin_words(text).any(|word| !allowed.contains(word));
        let has_translation = CHINESE.get(text).is_some_and(|chinese| chinese != text);
        let has_english_phrase = CHINESE
            .keys()
            .any(|english| latin_words(english).count() > 1 && text.contains(english));
        !is_hex_color && (has_english_word || has_translation || has_english_phrase)
    });
    texts
}

/// What every tab shows, with all groups, menus and tooltips open and an entry of its list selected.
fn texts_of_every_tab(user: &mut User) -> BTreeSet<String> {
    let language = user.app().user_state.language();
    let ctx = user.0.ctx.clone();
    user.0.set_size(egui::vec2(1400.0, 6000.0));
    user.pauses_the_run();
    user.edits(|scene| {
        // These names, and those of new table rows, could not be told from the interface's own words.
        scene.roles.clear();
        for (body_type, name) in scene.body_types.iter_mut().zip('甲'..) {
            body_type.name = name.into();
        }
        for (enemy, name) in scene.enemy_types.iter_mut().zip('乙'..) {
            enemy.name = name.into();
        }
    });
    ctx.memory_mut(|memory| memory.set_everything_is_visible(true));
    let mut texts = BTreeSet::new();
    // Each tab comes with a text that only it shows, to prove that it was opened.
    for (tab, entry, proof) in [
        (TabId::Party, Some("Pip"), "Selected member"),
        (TabId::Formation, None, "Turn to camera"),
        (TabId::Compose, None, "Hero wedge"),
        (TabId::Dungeons, None, "This dungeon"),
        (TabId::Spots, None, "Find spots"),
        (TabId::Inspection, None, "fine"),
        (TabId::Sweep, None, "Find fixes…"),
        (TabId::Hits, Some("乙"), "Its own popups"),
        (TabId::Presets, None, "Load a preset…"),
        (TabId::Styles, None, "Its own motion"),
        (TabId::Screen, None, "Seen as in the game"),
        (TabId::Readability, None, "Suggest a fix…"),
        (TabId::Fight, None, "Revive far"),
        (TabId::Settlement, None, "Tween plot"),
        (TabId::Cues, None, "Events"),
        (TabId::Roles, None, "Look through it"),
        (TabId::CloseUps, None, "Key the free camera"),
    ] {
        user.0.state_mut().run(&ctx, PanelCommand::OpenTab(tab));
        user.settle();
        if let Some(entry) = entry {
            user.0.get_all_by_label(entry).next().unwrap().click_accesskit();
        }
        user.waits_until(|user| user.sees(language.look_up(proof)));
        texts.extend(shown_texts(user));
    }
    texts
}

#[test]
fn no_panel_is_left_in_english() {
    let mut user = in_chinese();
    let texts = texts_of_every_tab(&mut user);
    assert!(texts.len() > 500, "only {} texts were seen", texts.len());
    let mut english = left_in_english(texts, user.scene());
    // The first is egui's name for a panel's edge, and the second must be found in either language.
    // The rest are values in the scene: two cues' commands, and Unreal's word for no asset. The last is a brand.
    for text in ["Resize panel", "Language / 语言", "Leave", "Settle", "None", "Steam Deck"] {
        english.remove(text);
    }
    // One tooltip shows what to type, and the declared words are the game's own.
    english.retain(|text| !text.contains("{amount}") && !text.starts_with("Miss, Dodge"));
    assert_eq!(english, BTreeSet::new());
}

#[test]
fn english_is_found_even_beside_chinese_or_a_name() {
    let set_of = |texts: &[&str]| texts.iter().map(|&text| text.to_owned()).collect();
    let english: BTreeSet<_> =
        set_of(&["None", "Down", "Remove Pip", "选择 Hit log", "12.5 seconds"]);
    assert_eq!(left_in_english(english.clone(), &demo()), english);
    let chinese = set_of(&["移除 Pip", "#ffd84a", "Down 3", "16:9"]);
    assert_eq!(left_in_english(chinese, &demo()), BTreeSet::new());
}

#[test]
fn an_input_method_types_into_text_fields() {
    let mut user = User::opens(None);
    user.clicks("Pip");
    user.0.get_by_role_and_label(Role::TextInput, "Name").focus();
    user.settle();
    assert!(user.0.output().platform_output.ime.is_some(), "the window is told to allow it");
    let preedit = |text: &str| ImeEvent::Preedit { text: text.into(), active_range_chars: None };
    for event in [preedit("pi"), preedit("pi pi"), ImeEvent::Commit("皮皮".into())] {
        user.0.event(egui::Event::Ime(event));
        user.settle();
    }
    assert_eq!(user.scene().members[6].name, "Pip皮皮");
}

#[test]
fn no_row_pushes_its_panel_wider() {
    for open in [|| User::opens(None), in_chinese] {
        let mut user = open();
        user.edits(|scene| {
            scene.unlisted_dungeon.spot.origin = glam::DVec3::new(200.0, 1.0, 1.0);
            scene.unlisted_dungeon.spot.yaw = 30.0;
        });
        user.0.run_steps(30);
        assert_eq!(
            user.0
                .get_by_label(user.app().user_state.language().look_up("Viewport"))
                .rect()
                .width()
                .round(),
            1400.0 - 284.0 - 340.0 - 16.0
        );
    }
}

#[test]
fn groups_stay_as_they_are_when_the_language_changes() {
    let mut user = User::opens(None);
    user.clicks("Photo camera");
    user.clicks("Default body");
    user.presses(Modifiers::COMMAND, Key::K);
    user.types(Role::TextInput, "Search", "中文");
    assert!(Language::Chinese.look_up("Radius") != "Radius");
    assert!(user.sees(Language::Chinese.look_up("Radius")));
    assert!(!user.sees(Language::Chinese.look_up("Focal length")));
}

#[test]
fn curve_editors_fit_the_narrowest_inspector() {
    for open in [|| User::opens(None), in_chinese] {
        let mut user = open();
        let language = user.app().user_state.language();
        user.edits(|scene| scene.popup = crate::support::preset("Arcade"));
        user.presses(Modifiers::COMMAND, Key::Num2);
        let search = |user: &User| {
            user.0
                .get_by_role_and_label(Role::TextInput, language.look_up("Search all settings"))
                .rect()
        };
        let edge = egui::pos2(search(&user).left() - 8.0, 900.0);
        user.drags(edge, edge + egui::vec2(100.0, 0.0));
        let narrowest = search(&user);
        assert!(narrowest.left() > edge.x + 20.0, "the panel was dragged");

        for group in ["Font", "Motion", "Sizing", "Hits on the party"] {
            user.clicks(language.look_up(group));
        }
        user.0.run_steps(30);
        assert_eq!(search(&user), narrowest);
        for widget in
            user.0.query_all_by_role(Role::SpinButton).chain(user.0.query_all_by_role(Role::Button))
        {
            assert!(widget.rect().right() <= 1400.0, "{widget:?}");
        }
    }
}
