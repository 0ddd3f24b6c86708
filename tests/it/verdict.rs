//! The one verdict: what must never pass, and that every way in shows the same.

use curtaincall::internals::base::language::Text;
use curtaincall::internals::scene::Example;
use serde_json::{Value, json};

use crate::support::{Folder, Ran, assert_mentions};
use crate::ui::User;

/// Every part of it passes.
pub const FINE: &str = "format = 2
body_type = [{ id = 1, radius = 40, height = 170 }]
member = [{ uid = 1, role_id = 1, body_type = 1 }]
enemy_type = [{ id = 1, name = 'Ogre' }]
camera = { fit = 'adaptive', screens = ['16:9'] }
check.party_size = [1, 2]
hits.log = 'hits.csv'
";
/// From inside the MVP's knees.
const BROKEN_CLOSE_UP: &str = "key = [{ time = 0, location = [60, 0, 30], rotation = [0, 180, 0] }, { time = 1, location = [70, 0, 30], rotation = [0, 180, 0] }]";

fn with_scene(added: &str) -> Folder {
    let folder = Folder::new();
    folder.write("hits.csv", "time,amount,target\n0,100,Ogre\n2,500,Ogre\n4,900,Ogre\n");
    folder.write("empty.csv", "time,amount\n");
    folder.write("s.toml", format!("{FINE}{added}"));
    folder
}

#[track_caller]
fn assert_part(added: &str, options: &str, part: &str, status: &str, reason: &str) {
    let found = with_scene(added)
        .run(format!("check s.toml --json --only {part} {options}").trim())
        .expect(1)
        .json();
    assert_eq!(
        (&found["passed"], &found["parts"][part]),
        (&json!(false), &json!(status)),
        "{found}"
    );
    assert_mentions(&found["problems"], &[reason]);
}

#[test]
fn a_pass_says_what_it_rests_on() {
    let found = with_scene("")
        .run("check s.toml --json --set check.ignore=small --set check.least_read=0.5")
        .expect(0)
        .json();
    assert_eq!(
        found["parts"],
        json!({ "photo": "passed", "popups": "passed", "cameras": "passed" })
    );
    assert_mentions(
        &found["rests_on"],
        &["Keep height", "1 to 2", "Too small", "Least read 50%", "stand-in", "Taste"],
    );
}

#[test]
fn numbers_that_nobody_could_read_never_pass() {
    assert_part("popup.colors.white = '#181410'", "", "popups", "failed", "contrast");
    assert_part("popup.style.white.suffix = \"\\U0010FFF0\"", "", "popups", "failed", "U+10FFF0");
    assert_part("popup.font.family = 'NoSuchFont'", "", "popups", "not_judged", "NoSuchFont");
    assert_part("", "--hits empty.csv", "popups", "not_judged", "no hits");
    assert_part("popup.cull_distance = 1", "", "popups", "not_judged", "No number");
}

#[test]
fn popups_are_judged_in_every_dungeon() {
    let far_off = "hits.camera.location = [400, 0, 300]\ndungeon = [{ name = 'Near' }, { name = 'Far', origin = [9000, 0, 0] }]";
    assert_part(far_off, "", "popups", "failed", "Far: ");
    with_scene(far_off).run("check s.toml --only popups --dungeon Near").expect(0);
}

#[test]
fn with_no_adapter_the_popups_are_not_judged() {
    let folder = with_scene("");
    let found = Ran::from(folder.command("check s.toml --json").env("WGPU_BACKEND", "noop"))
        .expect(1)
        .json();
    assert_eq!(
        found["parts"],
        json!({ "photo": "passed", "popups": "not_judged", "cameras": "passed" })
    );
    assert_mentions(&found["problems"], &["Contrast", "install"]);
}

#[test]
fn every_role_that_can_be_the_mvp_has_its_close_up_judged() {
    let absent_role = format!("[[close_up]]\nrole_id = 9\n{BROKEN_CLOSE_UP}");
    assert_part(&absent_role, "", "cameras", "failed", "role 9");
    for view in ["lint", "cameras"] {
        assert_mentions(
            with_scene(&absent_role).run(&format!("{view} s.toml")).expect(1).stdout,
            &["role 9"],
        );
        with_scene("").run(&format!("{view} s.toml")).expect(0);
    }
}

#[test]
fn with_no_computed_camera_the_fallback_is_judged() {
    let too_near = "settlement = { computed_camera = false, close_up = false }\nrole = [{ role_id = 1, offset = [150, 0, 60], rotation = [0, 180, 0] }]";
    assert_part(too_near, "", "photo", "failed", "Cropped");
}

#[test]
fn a_mistyped_key_fails_the_verdict_but_no_part() {
    assert_part("check.min_heigth = 0.9", "", "photo", "passed", "min_height");
}

#[test]
fn several_scenes_pass_only_together() {
    let folder = with_scene("");
    folder.write("bad.toml", format!("{FINE}check.min_height = 1"));
    let found = folder.run("check s.toml bad.toml --only photo,cameras --json").expect(1).json();
    assert_eq!([&found["scenes"][0]["passed"], &found["scenes"][1]["passed"]], [true, false]);
    let ran = folder.run("check gone.toml s.toml --only photo").expect(2);
    assert_mentions(ran.stdout + &ran.stderr, &["Photo: Passed", "gone.toml"]);
    folder.run("check s.toml --only photo --set check.parts=cameras").expect(2);
    folder.run("check s.toml --set check.parts=").expect(2);
}

#[test]
fn no_folder_of_this_machine_reaches_a_page_or_a_hand_off() {
    let folder = with_scene("dungeon = [{}, { ground = { kind = 'mesh', file = 'gone.glb' } }]");
    folder.run("check s.toml --html page.html").expect(2);
    folder.run("export s.toml -o out").expect(0);
    let own_name = folder.path("").file_name().unwrap().to_str().unwrap().to_owned();
    for name in ["page.html", "out/README.txt"] {
        assert!(
            folder.read(name).contains("gone.glb") && !folder.read(name).contains(&own_name),
            "{name}"
        );
    }
}

/// The window's verdict, in the form of `check --json`.
fn in_the_corner(user: &mut User) -> Value {
    user.waits_until(|user| user.0.state().verdict().is_some());
    let verdict = user.0.state().verdict().unwrap();
    let parts: Value = verdict.parts.iter().map(|it| (it.part.key(), it.status.key())).collect();
    json!({ "passed": verdict.has_passed(), "parts": parts })
}

#[test]
fn the_corner_is_not_green_with_a_model_missing_or_a_close_up_broken() {
    for (added, cameras) in [
        ("cast = [{ role_id = 1, model = 'gone.glb' }]".into(), "not_judged"),
        (format!("[[close_up]]\nrole_id = 1\n{BROKEN_CLOSE_UP}"), "failed"),
    ] {
        let folder = with_scene(&added);
        let found = in_the_corner(&mut User::opens(Some(&folder.path("s.toml"))));
        assert_eq!(
            (&found["passed"], &found["parts"]["cameras"]),
            (&json!(false), &json!(cameras))
        );
    }
}

#[test]
fn a_designer_says_in_the_corner_that_a_scene_is_only_for_the_photo() {
    let folder = with_scene("popup.text_scale = 10");
    let mut user = User::opens(Some(&folder.path("s.toml")));
    assert_eq!(in_the_corner(&mut user)["passed"], false);
    user.clicks("Verdict");
    user.clicks("Judge: Popups");
    let found = in_the_corner(&mut user);
    assert_eq!((&found["passed"], &found["parts"]["popups"]), (&json!(true), &json!("skipped")));
}

#[test]
fn every_way_in_agrees_on_every_example() {
    for example in [Example::DEMO, Example::NEW, Example::GROUP_PHOTO, Example::CAST]
        .into_iter()
        .chain(Example::RUNS)
    {
        let folder = Folder::new();
        example.files.iter().for_each(|(name, text)| _ = folder.write(name, text));
        let path = folder.write("s.toml", example.text);
        let checked = folder.run("check s.toml --json --html page.html").json();
        let expected = json!({ "passed": checked["passed"], "parts": checked["parts"] });
        assert_eq!(in_the_corner(&mut User::opens(Some(&path))), expected, "{}", example.name);

        let verdict = curtaincall::Scene::open(&path).unwrap().check().unwrap();
        let parts = [verdict.photo, verdict.popups, verdict.cameras];
        let keys: Value =
            ["photo", "popups", "cameras"].into_iter().zip(parts.map(|it| it.key())).collect();
        assert_eq!(
            json!({ "passed": verdict.passed, "parts": keys }),
            expected,
            "{}",
            example.name
        );
        assert_eq!(json!(verdict.problems), checked["problems"]);
        assert!(verdict.passed || example != Example::GROUP_PHOTO);

        folder.run("export s.toml -o out").expect(0);
        let (readme, page) = (folder.read("out/README.txt"), folder.read("page.html"));
        let [photo, popups, cameras] = parts.map(|it| Text::join([it], "").english());
        assert_mentions(
            &readme,
            &[&format!("Photo: {photo}. Popups: {popups}. Cameras: {cameras}.")],
        );
        assert_eq!(
            [readme.contains("NOT PASSED"), page.contains("Not ready")],
            [!verdict.passed; 2]
        );
        for (title, status) in [("Photo", photo), ("Popups", popups), ("Cameras", cameras)] {
            let row = page.split(&format!("<th>{title}</th>")).nth(1).unwrap();
            assert_mentions(row.split("<td>").nth(2).unwrap(), &[&format!(">{status}<")]);
        }
    }
}

#[test]
fn a_recoloured_tier_keeps_its_name_for_scripts() {
    let folder = Folder::new();
    folder.write("a.toml", FINE);
    folder.write("hits.csv", "time,amount,target\n0,100,Ogre");
    let report =
        folder.run("check a.toml --only popups --json --set popup.colors.yellow=#80c0ff").json();
    assert_eq!(report["popups"]["contrast"][1]["name"], "yellow");
}
