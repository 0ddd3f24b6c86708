//! Several dungeons in one scene, and the arena on their floors.

use curtaincall::internals::analysis::arena;
use curtaincall::internals::project::{FileNeeds, Project};
use curtaincall::internals::scene::{Arena, Dungeon, GroundKind, Marker, Scene};
use glam::dvec3;

use crate::import::floor_glb;
use crate::support::{Folder, assert_mentions, parse, party, project_of, stage_of};

const TWO_DUNGEONS: &str = r#"format = 1
body_type = [{ id = 1 }]
member = [{ uid = 1, body_type = 1 }]
camera.fit = "adaptive"

[[dungeon]]
name = "Crypt"
ground = { kind = "mesh", file = "gone.glb" }

# It is out of doors.
[[dungeon]]
name = "Field"
origin = [500, 0, 0]
yaw = 90
"#;

#[test]
fn an_edit_reaches_only_the_shown_dungeon_and_is_undone() {
    let mut project = project_of(party(&[1]));
    project.edit(|scene| scene.unlisted_dungeon.spot.yaw = 30.0).unwrap();
    project.edit(|scene| scene.copy_dungeon(0)).unwrap();
    project.end_undo_step();
    project.show_dungeon(1);
    project.edit(|scene| scene.dungeons_mut()[1].spot.yaw = 90.0).unwrap();
    let yaws = |project: &Project| {
        project.scene().listed_dungeons.iter().map(|it| it.spot.yaw).collect::<Vec<_>>()
    };
    assert_eq!(yaws(&project), [30.0, 90.0]);
    assert_eq!(project.scene().unlisted_dungeon, Dungeon::default());
    assert_eq!(project.preview().stage().site.yaw, 90.0);

    project.undo();
    assert_eq!(yaws(&project), [30.0, 30.0]);
    project.undo();
    assert_eq!(
        (project.preview().scene.dungeon_index, project.preview().stage().site.yaw),
        (0, 0.0)
    );
}

#[test]
fn each_dungeon_is_saved_with_its_own_ground_markers_and_comments() {
    let folder = Folder::new();
    let path = folder.write("a.toml", TWO_DUNGEONS);
    let mut project = Project::open(Some(&path), &[], FileNeeds::Geometry).unwrap();
    project.show_dungeon(1);
    let edit = |scene: &mut Scene| {
        let field = &mut scene.dungeons_mut()[1];
        field.markers.push(Marker { location: dvec3(1.0, 2.0, 3.0), yaw: 4.0 });
        field.ground.z = -7.0;
        field.arena.pit_radius = 0.0;
    };
    project.edit(edit).unwrap();
    for change in [
        |scene: &mut Scene| scene.copy_dungeon(1),
        |scene: &mut Scene| _ = scene.listed_dungeons.remove(0),
    ] {
        project.edit(change).unwrap();
        project.save(&path).unwrap();
        let reopened = Project::open(Some(&path), &[], FileNeeds::Geometry).unwrap();
        assert_eq!(reopened.scene(), project.scene(), "{}", folder.read("a.toml"));
        assert_eq!(reopened.warnings(), []);
        assert_mentions(
            folder.read("a.toml"),
            &["# It is out of doors.\n[[dungeon]]\nname = \"Field\""],
        );
    }
}

#[test]
fn a_missing_level_is_named_and_leaves_the_other_dungeons_usable() {
    let folder = Folder::new();
    let path = folder.write("a.toml", TWO_DUNGEONS);
    let ran = folder.run("check a.toml --json").expect(2);
    assert_mentions(&ran.stderr, &["gone.glb", "dungeon.0.ground.file", "no such file"]);
    assert_eq!(ran.json()["passed"], false);
    assert_eq!(ran.json()["photo"]["dungeons"][0]["name"], "Field");

    assert_mentions(folder.run("solve a.toml").expect(2).stderr, &["dungeon.0.ground.file"]);
    assert_eq!(
        folder.run("solve a.toml --dungeon field --json").expect(0).json()["slots"][0]["yaw"],
        90.0
    );
    folder.run("check a.toml --dungeon Field --only photo,cameras").expect(0);
    assert_mentions(
        folder.run("solve a.toml --dungeon Cave").expect(2).stderr,
        &["one of Crypt, Field"],
    );

    let mut scene = curtaincall::Scene::open(path).unwrap();
    assert_eq!(scene.warnings()[0].field(), Some("dungeon.0.ground.file"));
    assert_eq!(scene.line_up()[0].yaw, 90.0);
    assert!(scene.enter_dungeon("Crypt").is_err());
    assert!(scene.check_photo().is_err());
}

#[test]
fn the_sweep_and_the_hand_off_cover_every_dungeon() {
    let folder = Folder::new();
    folder.write("a.toml", TWO_DUNGEONS);
    folder.write("gone.glb", floor_glb());
    let photo = &folder.run("check a.toml --only photo --json").expect(0).json()["photo"];
    assert_eq!((&photo["parties"], &photo["dungeons"][1]["name"]), (&16.into(), &"Field".into()));
    folder.run("export a.toml -o out").expect(0);
    assert_mentions(folder.read("out/framing/Dungeons.csv"), &["Dungeon_2", "Field", "X=500"]);
    assert_mentions(folder.read("out/framing/ExactCameras_Dungeon_2.csv"), &["Party_8", "Yaw=-90"]);
}

#[test]
fn what_the_dungeons_override_is_not_ignored_in_silence() {
    let opened = parse("formation.yaw = 5\ndungeon = [{ name = 'A' }, { name = 'a' }]").unwrap();
    assert_mentions(&opened.warnings[0], &["line 2: formation.yaw: has no effect"]);
    assert_mentions(&opened.warnings[1], &["dungeon.1.name"]);
}

#[test]
fn an_arena_in_the_void_is_noticed_and_put_on_the_floor() {
    let mut scene = party(&[1]);
    scene.unlisted_dungeon.ground.kind = GroundKind::Dungeon;
    assert_eq!(arena::scant_floor(&scene.unlisted_dungeon.arena, &stage_of(&scene).site), None);

    scene.unlisted_dungeon.move_to(dvec3(2500.0, 0.0, -45.0), 20.0);
    let site = stage_of(&scene).site;
    assert!(arena::scant_floor(&scene.unlisted_dungeon.arena, &site).unwrap() < 0.3);
    let placed = arena::placed_on_floor(&scene.unlisted_dungeon.arena, &site).unwrap();
    assert_eq!(arena::scant_floor(&placed, &site), None);
    assert_eq!(placed.size, Arena::default().size, "there is room for all of it");

    let warned = Folder::new().run("results --set formation.yaw=90").expect(0).stderr;
    assert_mentions(warned, &["of the arena is on the level's floor"]);
}
