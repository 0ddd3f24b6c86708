//! Sheets, lanes, variants and enemies' handles, in the interface.

use curtaincall::internals::scene::PlayedHits;
use egui::accesskit::Role;
use egui::{Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;

use crate::sheets::uneven_sheet;
use crate::support::Folder;
use crate::ui_popups::artist;

#[test]
fn a_sheet_is_taken_only_once_its_cut_has_been_seen() {
    let folder = Folder::new();
    uneven_sheet(5).save(folder.path("grid.png")).unwrap();
    let mut user = artist();
    user.drops(folder.write("broken.fnt", "page id=0 file=\"gone.png\"\nchar id=48 x=0"));
    assert!(user.sees("broken.fnt, line 2") && !user.has_unsaved_changes());

    user.clicks("Font");
    user.clicks("Choose Digit sheet");
    user.picks_file(&folder.path("grid.png"));
    assert!(user.sees("Is grid.png cut right?") && user.sees("It keeps its own colours."));
    user.types(Role::TextInput, "Sheet order", "0123456789+-,");
    assert!(user.sees("has 10 characters"));
    user.clicks("Use this sheet");
    assert!(!user.has_unsaved_changes());
    user.types(Role::TextInput, "Sheet order", "1234567890");
    user.clicks("Use this sheet");
    user.waits_until(|user| user.scene().popup.font.sheet == Some(folder.path("grid.png")));
    assert_eq!(user.scene().popup.font.sheet_characters, "1234567890");
}

#[test]
fn a_rule_is_sent_to_a_lane_which_is_renamed_and_removed() {
    let mut user = artist();
    user.clicks("Styles");
    user.clicks("Add a rule");
    user.clicks("Amounts, hiding, merging and lane");
    user.clicks("Send them to a new lane");
    user.types(Role::TextInput, "Lane name", "Log");
    let popup = &user.scene().popup;
    assert_eq!((&*popup.lanes[0].name, popup.rules[0].lane.as_deref()), ("Log", Some("Log")));
    user.clicks("Remove this lane");
    assert_eq!((user.scene().popup.lanes.len(), &user.scene().popup.rules[0].lane), (0, &None));
}

#[test]
fn a_variant_is_added_edited_in_place_and_left() {
    let mut user = artist();
    user.clicks("Variants");
    user.clicks("Add a variant");
    user.presses(Modifiers::NONE, Key::Escape);
    assert!(user.sees("Your edits change only Variant 1."));
    user.sets("Text scale", "420");
    assert_eq!(
        (user.preview().scene.popup.text_scale, user.scene().popup.text_scale),
        (420.0, 300.0)
    );
    user.clicks("Back to the scene");
    assert_eq!(user.preview().scene.popup.text_scale, 300.0);
    user.presses(Modifiers::COMMAND, Key::Z);
    assert_eq!(user.scene().variants[0].set.0, []);
}

#[test]
fn an_enemy_is_resized_and_removed_on_the_picture() {
    let mut user = artist();
    user.edits(|scene| scene.hits.play = Some(PlayedHits::Stream));
    user.clicks("Screen");
    user.clicks("Drag the enemies");
    let before = user.preview().stage().enemies.clone();
    let name = user.preview().scene.enemy_types[before[0].type_index].title().english();
    let corner = user.0.get_by_label(&format!("Resize {name} 0")).rect().center();
    user.drags(corner, corner + vec2(10.0, -30.0));
    let resized = &user.preview().stage().enemies[0];
    assert!(
        resized.body.height > before[0].body.height && resized.body.radius > before[0].body.radius
    );
    assert!(resized.feet.distance(before[0].feet) < 0.1);
    user.clicks(&format!("Remove {name} 0"));
    assert_eq!(user.preview().stage().enemies.len(), before.len() - 1);
}
