//! The Chinese interface.

use std::collections::BTreeSet;

use curtaincall::internals::base::language::{CHINESE, Language};
use curtaincall::internals::render::{Fonts, missing_from};
use egui::accesskit::Role;
use egui::{ImeEvent, Key, Modifiers};
use egui_kittest::kittest::{NodeT, Queryable};

use crate::ui::User;

fn in_chinese() -> User {
    let mut user = User::opens(None);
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
        .filter(|it| !it.is_control())
        .collect();
    let text: String = characters.into_iter().collect();
    let missing = in_chinese().0.ctx.fonts_mut(|fonts| {
        let all = text.clone() + symbols;
        fonts.layout_no_wrap(all.clone(), Default::default(), egui::Color32::WHITE);
        all.chars().filter(|&it| !fonts.has_glyph(&Default::default(), it)).collect::<String>()
    });
    assert_eq!(missing, "");
    assert_eq!(missing_from(&Fonts::default().shape(&text, 20.0)).collect::<String>(), "");
}

#[test]
fn no_panel_is_left_in_english() {
    let mut user = in_chinese();
    user.0.set_size(egui::vec2(1400.0, 6000.0));
    user.0.ctx.memory_mut(|memory| memory.set_everything_is_visible(true));
    user.0.state_mut().sequence.timeline.playing = false;
    let mut english = BTreeSet::new();
    for tab in ["站位", "检查结果", "全量检查", "飘字", "预设", "流程", "结算", "指令点", "角色"]
    {
        user.0.get_all_by_label(tab).next().unwrap().click_accesskit();
        user.settle();
        for node in user.0.query_all_by(|_| true) {
            let node = node.accesskit_node();
            let text = node.label().or_else(|| node.value()).unwrap_or_default();
            english.extend(
                (text.is_ascii() && text.contains(|it: char| it.is_ascii_lowercase()))
                    .then_some(text),
            );
        }
    }
    let scene = &user.app().scene;
    let names = scene
        .members
        .iter()
        .map(|it| it.title().english())
        .chain(scene.body_types.iter().map(|it| it.title().english()))
        .chain(scene.enemy_types.iter().map(|it| it.title().english()));
    let not_ours: Vec<_> = names
        .chain(Fonts::default().families())
        .chain(["#", "csv", "png", "ttf", "glb", "None", "Down", "> "].map(String::from))
        .collect();
    english.retain(|text| !not_ours.iter().any(|name| text.contains(name)));
    let eguis_own = [
        "Click to copy color values",
        "Hue",
        "Resize panel",
        "Selected color",
        "Showing color values in 0-255 gamma space",
    ];
    english.retain(|text| !eguis_own.contains(&text.as_str()));
    assert_eq!(english, BTreeSet::new());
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
    assert_eq!(user.app().scene.members[6].name, "Pip皮皮");
}

#[test]
fn no_row_pushes_its_panel_wider() {
    for open in [|| User::opens(None), in_chinese] {
        let mut user = open();
        let scene = &mut user.0.state_mut().scene;
        (scene.formation.origin, scene.formation.yaw) = (glam::DVec3::new(200.0, 1.0, 1.0), 30.0);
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
    assert!(
        Language::Chinese.look_up("Radius") != "Radius"
            && user.sees(Language::Chinese.look_up("Radius"))
            && !user.sees(Language::Chinese.look_up("Focal length"))
    );
}
