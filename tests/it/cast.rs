//! Roles with their own names, models and bounds, and the sweep over them.

use std::collections::BTreeSet;

use curtaincall::internals::analysis::framing::{Party, SweepInputs};
use curtaincall::internals::project::casting::add_cast;
use curtaincall::internals::scene::{Document, Example, Scene};
use curtaincall::internals::sim::Phase;
use curtaincall::internals::ui::{MenuCommand, UserState};
use curtaincall::internals::wording::describe_party;
use curtaincall::internals::world::Stage;
use egui::accesskit::Role;
use egui_kittest::kittest::Queryable;

use crate::adventurer::adventurer;
use crate::levels::{among, block};
use crate::poses::adventurers;
use crate::runs::Run;
use crate::support::{Folder, in_project, parse, party, preview_of};
use crate::ui::User;

fn example() -> Scene {
    Document::open(Some(&in_project("assets/examples/cast.toml")), &[]).unwrap().scene
}

fn everyone(inputs: &SweepInputs) -> String {
    describe_party(inputs, Party::of(&(0..inputs.type_count() as u8).collect::<Vec<_>>())).english()
}

#[test]
fn the_sweep_goes_over_roles_and_over_body_types_that_no_role_has() {
    let scene = parse(
        "body_type = [{ id = 1, name = 'Small' }, { id = 2, name = 'Large', radius = 70 }]
         cast = [{ role_id = 9, name = 'Angel', body_type = 1, bounds = [100, 400, 250] }, { role_id = 3, name = 'Imp', body_type = 1 }]",
    );
    let mut scene = scene.unwrap().scene;
    let inputs = SweepInputs::new(&scene.clone().into());
    assert_eq!(everyone(&inputs), "Imp, Angel, Large");

    let party = Party::of(&[0, 1, 2, 2]);
    scene.members = inputs.members(party);
    let (swept, staged) = (inputs.stage(party), Stage::new(&scene.into()));
    assert_eq!(swept.slots, staged.slots);
    assert_eq!(staged.bounds.max.z, 260.0);
}

#[test]
fn a_role_with_no_model_changes_only_what_it_says_of_its_body_types() {
    let mut scene = adventurers(2, "Idle");
    scene.members[1].role_id = 77;
    scene.cast =
        parse("cast = [{ role_id = 77, pose = 'Cheer', pose_time = 0.5 }]").unwrap().scene.cast;
    let loaded = &preview_of(scene).scene;
    let [plain, cheering] = [0, 1].map(|index| loaded.body_of(&loaded.members[index]));
    assert!(cheering.height > plain.height + 30.0 && cheering.radius == plain.radius);
    let [plain, cheering] = [&plain, &cheering].map(|body| body.figure().unwrap());
    assert!(plain.file == cheering.file && plain.is_hidden == cheering.is_hidden);
}

#[test]
fn names_come_from_the_tables() {
    let folder = Folder::new();
    let mut scene = parse("cast = [{ role_id = 7, body_type = 1 }]").unwrap().scene;
    let bodies = "---,Radius,Height,DisplayName\n1,30,150,Small\n2,40,180,\"NSLOCTEXT(\"\"a\"\", \"\"b\"\", \"\"Tall\"\")\"";
    scene.body_table.file = Some(folder.write("bodies.csv", bodies));
    scene.camera_table.file = Some(folder.write("cameras.csv", "---,RoleId,HeroName\nRow,7,青岚"));
    assert_eq!(everyone(preview_of(scene).sweep_inputs().unwrap()), "青岚, Tall");
}

#[test]
fn a_folder_of_models_becomes_a_cast_that_stands_idle() {
    let folder = Folder::new();
    let mut still = adventurer(6);
    let mut clips = still.clone();
    still.json["animations"] = serde_json::json!([]);
    clips.json["meshes"] = serde_json::json!([]);
    for (name, file) in
        [("SK_1205_Mage.glb", &adventurer(6)), ("Rogue.glb", &still), ("Rogue_Moves.glb", &clips)]
    {
        folder.write(&format!("heroes/{name}"), file.to_glb());
    }
    let mut scene = party(&[1]);
    add_cast(&mut scene, &folder.path("heroes")).unwrap();
    let roles: Vec<_> = scene
        .cast
        .iter()
        .map(|it| (it.role_id, &*it.name, it.figure.pose.as_deref(), it.figure.clip_files.len()))
        .collect();
    assert_eq!(
        roles,
        [
            (scene.members[0].role_id, "Rogue", Some("Idle"), 1),
            (1205, "SK_1205_Mage", Some("Idle"), 0)
        ]
    );
    assert!(add_cast(&mut scene, &folder.path("heroes")).is_err(), "nothing is added twice");
}

#[test]
fn the_run_plays_each_clip_where_it_belongs() {
    let mut run = Run::of(example());
    let close_up = run.show.recording.start_of(Phase::CloseUp).unwrap().secs();
    let mut clips_between = |from: f64, to: f64| {
        let mut names = BTreeSet::new();
        for step in 0..((to - from) * 10.0) as u32 {
            let characters = run.frame(from + f64::from(step) / 10.0).world.characters;
            names.extend(
                characters
                    .iter()
                    .filter_map(|it| Some(it.body.figure()?.clips[it.pose.clip?].name.clone())),
            );
        }
        names.into_iter().collect::<Vec<_>>()
    };
    assert_eq!(clips_between(0.0, 8.0), ["Attack", "Idle", "Run"]);
    assert_eq!(clips_between(close_up + 0.5, close_up + 1.0), ["Cheer"]);
}

#[test]
fn the_example_opens_from_the_menu_and_a_role_is_posed_and_disarmed() {
    let folder = Folder::new();
    let mut user = User::with_user_state(None, UserState::at(folder.path("home")));
    let ctx = user.0.ctx.clone();
    user.0.state_mut().run(&ctx, MenuCommand::OpenExample(Example::CAST));
    user.waits_until(|user| {
        user.scene().cast.len() == 3 && user.app().project.wanted_file().is_none()
    });
    user.clicks("Duellist");
    let height = |user: &User| user.preview().scene.body_of_role(1103).height;
    let idle_height = height(&user);
    user.types(Role::TextInput, "Find a pose", "fal");
    user.clicks("Fall");
    user.sets("Pose time", "0.8");
    user.waits_until(|user| height(user) < idle_height - 40.0);

    user.clicks("Parts of the model");
    user.0.get_by_role_and_label(Role::CheckBox, "Sword").click();
    user.settle();
    assert_eq!(user.scene().cast[2].figure.hide.last().unwrap().0, "Sword");
}

#[test]
fn a_click_hides_a_part_of_the_level() {
    let folder = Folder::new();
    let ground = among(&folder, &[block("Rug", [-15.0, 0.0, -15.0], [30.0, 0.05, 30.0])])
        .unlisted_dungeon
        .ground;
    let mut user = User::opens(None);
    user.edits(|scene| scene.unlisted_dungeon.ground = ground);
    user.waits_until(|user| user.app().project.wanted_file().is_none());
    user.clicks("Dungeons");
    user.clicks("Click to hide");
    let on_floor = user.0.get_by_label("Viewport").rect().lerp_inside([0.8, 0.6]);
    user.clicks_at(on_floor);
    assert_eq!(
        user.scene().unlisted_dungeon.ground.hide.iter().map(|it| &*it.0).collect::<Vec<_>>(),
        ["Rug"]
    );
}
