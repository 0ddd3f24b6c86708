//! The popup studio's interface.

use curtaincall::internals::base::color::Vision;
use curtaincall::internals::formats::unreal::Interpolation;
use curtaincall::internals::scene::Preset;
use egui::{Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;

use crate::support::Folder;
use crate::ui::User;

fn artist() -> User {
    let mut user = User::opens(None);
    user.clicks("Popups");
    user
}

#[test]
fn a_threshold_is_dragged_on_the_histogram() {
    let mut user = artist();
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
    user.clicks("Linear White");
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
    user.clicks("Swatches");
    user.clicks("Wipe between A and B");
    user.chooses("Colour vision", "Deutan (no green)");
    let frames = user.app().frames();
    let shown: Vec<_> = frames
        .iter()
        .map(|frame| (frame.popups.unwrap().settings.text_scale, frame.vision))
        .collect();
    assert_eq!(shown, [(300.0, Vision::Deutan), (340.0, Vision::Deutan)].repeat(3));

    user.clicks("Save this look…");
    user.picks_file(&folder.path("mine.toml"));
    user.presses(Modifiers::COMMAND, Key::Z);
    assert!(!user.has_unsaved_changes());
    user.clicks("Load a preset…");
    user.picks_file(&folder.path("mine.toml"));
    assert_eq!(user.scene().popup, Preset::ALL[1].look());
}

#[test]
fn the_readability_report_follows_edits() {
    let mut user = artist();
    user.clicks("Readability");
    user.waits_until(|user| user.sees("Readable"));
    user.sets("Text scale", "100");
    user.waits_until(|user| user.sees("Not readable yet"));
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
