//! Someone who clicks and drags at random must never break the window or the scene.

use curtaincall::internals::base::language::Language;
use curtaincall::internals::popup::random;
use curtaincall::internals::ui::MenuCommand;
use egui::accesskit::Role;
use egui::{Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;

use crate::linked_tables::{CAMERAS, linked_scene};
use crate::support::{Folder, demo};
use crate::ui::User;

#[test]
fn random_use_at_any_window_size_keeps_the_scene_valid() {
    let seeds = std::env::var("UI_SEEDS").map_or(4, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        let folder = Folder::new();
        let mut user = User::opens(Some(&linked_scene(&folder, CAMERAS)));
        if seed % 2 == 1 {
            let ctx = user.0.ctx.clone();
            user.0.state_mut().run(&ctx, MenuCommand::SetLanguage(Some(Language::Chinese)));
        }
        user.edits(|scene| {
            scene.members = demo().members;
            scene.body_types = demo().body_types;
            scene.enemy_types = demo().enemy_types;
            scene.camera.screens.push("9:32".parse().unwrap());
        });
        for step in 0..250 {
            let roll = |lane| random(seed, step, lane) as f32;
            if step % 25 == 0 {
                user.0.set_size(
                    [
                        vec2(1280.0, 720.0),
                        vec2(1920.0, 1400.0),
                        vec2(60.0 + 900.0 * roll(0), 40.0 + 500.0 * roll(1)),
                    ][step / 25 % 3],
                );
                user.presses(Modifiers::NONE, Key::Escape);
            }
            let roles = [
                Role::Button,
                Role::Button,
                Role::Slider,
                Role::CheckBox,
                Role::ComboBox,
                Role::SpinButton,
                Role::Unknown,
            ];
            let role = roles[(roll(2) * roles.len() as f32) as usize];
            // Measuring readability is slow, and has a test of its own.
            let slow = user
                .0
                .query_by_label(user.app().user_state.language().look_up("Readability"))
                .map(|tab| tab.rect());
            let widgets: Vec<_> = user
                .0
                .query_all_by_role(role)
                .map(|node| node.rect())
                .filter(|rect| rect.is_finite() && Some(*rect) != slow)
                .collect();
            let Some(widget) = widgets.get((roll(3) * widgets.len() as f32) as usize) else {
                continue;
            };
            let from = widget.lerp_inside(vec2(roll(4), roll(5)));
            user.0.hover_at(from);
            user.0.drag_at(from);
            let to = if role == Role::Button || roll(6) < 0.5 {
                from
            } else {
                from + (vec2(roll(7), roll(8)) - vec2(0.5, 0.5)) * 900.0
            };
            user.0.hover_at(to);
            user.0.drop_at(to);
            user.0.run_steps(2);
            assert_eq!(user.scene().validate(), Ok(()), "seed {seed}, step {step}");
            assert!(
                user.app().frames().iter().all(|frame| frame.size.min_element() > 0
                    && frame.world.view.pose.location.is_finite())
            );
        }
    }
}
