//! The popup studio's interface.

use curtaincall::internals::base::color::{Color, Vision};
use curtaincall::internals::base::language::Language;
use curtaincall::internals::formats::unreal::Interpolation;
use curtaincall::internals::scene::{PlayedHits, PopupColors, Preset};
use curtaincall::internals::ui::WindowRequest;
use egui::accesskit::Role;
use egui::{Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;

use crate::support::Folder;
use crate::ui::User;

pub fn artist() -> User {
    let mut user = User::opens(None);
    user.clicks("Popups");
    user
}

#[test]
fn a_threshold_is_dragged_on_the_histogram() {
    let mut user = artist();
    user.waits_until(|user| user.0.query_by_label("White threshold").is_some());
    let [white, orange] = ["White threshold", "Orange threshold"]
        .map(|line| user.0.get_by_label(line).rect().center());
    user.drags(white, orange - vec2(0.5, 0.0));
    assert!((0.64..0.667).contains(&user.scene().popup.white_below));
    assert!(user.sees("The yellow tier is all but unused"));
}

#[test]
fn a_curves_key_is_dragged_typed_and_deleted() {
    let mut user = artist();
    user.clicks("Motion");
    let [first, second] =
        ["Opacity key 1", "Opacity key 2"].map(|key| user.0.get_by_label(key).rect().center());
    user.drags(second, first.lerp(second, 0.5));
    user.sets("Opacity key value", "0.8");
    user.clicks("Opacity key Cubic");
    let key = user.scene().popup.motion.opacity.keys[1];
    assert_eq!(
        (key.time, key.value, key.interpolation, key.tangents),
        (0.35, 0.8, Interpolation::Cubic, [-1.0; 2])
    );
    user.clicks("Delete Opacity key");
    assert_eq!(user.scene().popup.motion.opacity.keys.len(), 2);
}

#[test]
fn a_colour_is_typed_in_linear_values() {
    let mut user = artist();
    user.clicks("Pick White");
    user.sets("Linear G", "0.5");
    assert_eq!(user.scene().popup.colors.white.0, [255, 188, 255]);
}

#[test]
fn presets_apply_compare_save_and_load() {
    let folder = Folder::new();
    let mut user = artist();
    user.clicks("Pin as A");
    user.clicks("Presets");
    user.clicks("Arcade");
    user.clicks("Hits");
    user.clicks("Swatches");
    user.clicks("Side by side");
    user.chooses("Colour vision", "Deutan (no green)");
    let frames = user.app().frames();
    let shown: Vec<_> = frames
        .iter()
        .map(|frame| (frame.popups.unwrap().looks.settings.text_scale, frame.vision))
        .collect();
    assert_eq!(shown, [(300.0, Vision::Deutan), (340.0, Vision::Deutan)].repeat(3));

    user.clicks("Presets");
    user.clicks("Save this look…");
    user.picks_file(&folder.path("mine.toml"));
    user.presses(Modifiers::COMMAND, Key::Z);
    assert!(!user.has_unsaved_changes());
    user.clicks("Load a preset…");
    user.picks_file(&folder.path("mine.toml"));
    assert_eq!(user.scene().popup, Preset::ALL[1].look(Language::English));
}

#[test]
fn the_fix_makes_the_demo_readable_until_an_edit_spoils_its_contrast() {
    let mut user = artist();
    user.clicks("Readability");
    user.waits_until(|user| user.sees("Suggest a fix…"));
    assert!(user.sees("✖ Popups"));
    user.clicks("Suggest a fix…");
    user.waits_until(|user| user.sees("With the fix"));
    user.clicks("Apply");
    assert!(user.scene().popup.crowd.spread);
    user.waits_until(|user| user.sees("✔ Popups"));
    user.types(Role::TextInput, "Heal", "202020");
    user.waits_until(|user| user.sees("✖ Popups"));
}

#[test]
fn a_is_another_look_on_the_same_hits_and_can_be_restored() {
    let mut user = artist();
    user.edits(|scene| scene.hits.play = Some(PlayedHits::Stream));
    user.settle();
    user.clicks("Pin as A");
    user.sets("Text scale", "500");
    user.edits(|scene| scene.hits.rate *= 3.0);
    user.settle();
    user.clicks("Side by side");
    let frames = user.app().frames();
    let [a, b] = [0, 1].map(|index| frames[index].popups.unwrap());
    assert_eq!([a, b].map(|it| it.looks.settings.text_scale), [300.0, 500.0]);
    assert_eq!(a.live.serials().len(), b.live.serials().len());

    let rate = user.scene().hits.rate;
    user.clicks("Restore A");
    assert_eq!((user.scene().popup.text_scale, user.scene().hits.rate), (300.0, rate));
}

#[test]
fn a_rule_is_added_and_given_a_tag_with_no_log() {
    let mut user = artist();
    user.clicks("Styles");
    user.clicks("Add a rule");
    user.types(Role::TextInput, "Column", "element");
    user.types(Role::TextInput, "Values", "fire, ice");
    user.clicks("Make up a tag for element");
    user.types(Role::TextInput, "Text", "{element}!");
    let texts = |user: &User| {
        let playback = user.app().derived().hit_playback();
        let matched =
            playback.combat.looks.all.iter().filter(|look| look.rule_indices().count() > 0);
        matched.map(|look| look.appearance.text.clone()).next()
    };
    user.waits_until(|user| texts(user).as_deref() == Some("{element}!"));
    assert_eq!(user.scene().popup.tags[0].values.len(), 2);
}

#[test]
fn a_bad_hex_colour_is_explained() {
    let mut user = artist();
    user.types(Role::TextInput, "Yellow", "12345g");
    assert!(user.sees("It stays #ffd84a") && !user.has_unsaved_changes());
}

#[test]
fn switching_to_raw_amounts_converts_the_thresholds() {
    let mut user = artist();
    user.waits_until(|user| user.0.query_by_label("White threshold").is_some());
    user.chooses("Compare", "Raw amount");
    let popup = &user.scene().popup;
    assert!(popup.white_below > 10.0 && popup.orange_above > popup.white_below, "{popup:?}");
}

#[test]
fn a_dropped_hit_log_plays() {
    let folder = Folder::new();
    let mut user = User::opens(None);
    user.drops(folder.write("Boss.CSV", "time;amount\n1,5;20\n2;30\n"));
    user.waits_until(|user| user.sees("2 hits from the log."));
    user.edits(|scene| scene.popup.crowd.own_only = true);
    user.waits_until(|user| user.sees("no hit has the local player as its source"));
}

#[test]
fn the_picker_changes_nothing_until_dragged_and_keeps_its_hue_through_black() {
    let mut user = User::opens(None);
    user.clicks("Popups");
    user.clicks("Pick Yellow");
    assert!(!user.has_unsaved_changes());
    let [square, bar] =
        ["Saturation and brightness", "Hue"].map(|label| user.0.get_by_label(label).rect());
    let mut drag = |within: egui::Rect, to| {
        user.drags(within.center(), to);
        user.scene().popup.colors.yellow.0
    };
    drag(bar, bar.lerp_inside([240.0 / 359.9, 0.5]));
    assert_eq!(drag(square, square.left_bottom()), [0, 0, 0]);
    assert_eq!(drag(square, square.right_top()), [0, 0, 255]);
    assert_eq!(drag(square, square.lerp_inside([0.8, 0.0])), [51, 51, 255]);
}

#[test]
fn the_eyedropper_gives_a_pictures_colour_to_the_setting_that_asked() {
    let mut user = artist();
    let before = user.scene().popup.colors.clone();
    user.clicks("Pick Yellow");
    user.clicks("Take from the picture");
    let screen = user.0.query_all_by_label_contains("Screen ").last().unwrap().rect();
    user.clicks_at(screen.center());
    assert!(matches!(user.app().request, Some(WindowRequest::PickColor { .. })));

    user.0.state_mut().give_picked_color(Color([1, 2, 3]));
    user.settle();
    assert_eq!(user.scene().popup.colors, PopupColors { yellow: Color([1, 2, 3]), ..before });
    user.presses(Modifiers::COMMAND, Key::Z);
    assert!(!user.has_unsaved_changes(), "the reply came once");
}

#[test]
fn taking_up_a_tool_puts_the_last_one_down() {
    let mut user = artist();
    user.edits(|scene| scene.hits.play = Some(PlayedHits::Stream));
    user.clicks("Screen");
    user.clicks("Draw where the game's UI is");
    assert!(user.sees("Now drag on the picture") && !user.sees("Place "));
    user.clicks("Drag the enemies");
    assert!(user.sees("Place ") && !user.sees("Now drag on the picture"));
    user.clicks("Drag the enemies");
    assert!(!user.sees("Place "));
}
