//! The review page.

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::handoff::{AWKWARD_NAME, small_scene};
use crate::support::{Folder, Ran, assert_mentions};
use crate::ui::User;

#[test]
fn the_demos_page_stands_alone_and_is_under_ten_megabytes() {
    let folder = Folder::new();
    folder.run("check --html page.html --set camera.fov=50 --set camera.margin=2").expect(1);
    let page = folder.read("page.html");
    assert!(page.len() < 10_000_000, "{}", page.len());
    assert_mentions(
        &page,
        &[
            "Not ready",
            "of 3,002 parties",
            "What is still wrong",
            "<code>CameraFov</code>",
            "60°",
            "50°",
            "Needs code",
        ],
    );
    // Three screens before and after, six parties, one film of the unchanged numbers, the swatches and eight close-ups.
    assert_eq!(
        [page.matches(" src=\"data:image/jpeg").count(), page.matches("src=").count()],
        [22, 22]
    );
    assert!(["<script", "href=", "url("].iter().all(|link| !page.contains(link)));
}

#[test]
fn it_compares_with_another_scene_in_chinese_and_names_stay_text() {
    let folder = Folder::new();
    let name = serde_json::Value::from(AWKWARD_NAME);
    folder
        .write("old.toml", small_scene("camera.fov = 33\nrole = [{ role_id = 7, duration = 2 }]"));
    folder.write("new.toml", small_scene(&format!("dungeon = [{{ name = {name} }}]\npopup.rule = [{{ name = {name} }}]\nrole = [{{ role_id = 3 }}, {{ role_id = 7, duration = 4 }}]")));
    let mut command =
        folder.command("check new.toml --html page.html --before old.toml --language zh");
    assert_mentions(
        Ran::from(command.env("WGPU_BACKEND", "noop")).expect(1).stderr,
        &["no pictures"],
    );
    let page = folder.read("page.html");
    assert_mentions(
        &page,
        &["lang=\"zh-Hans\"", "修改前", "33°", "role[7].duration", "&lt;/script&gt;"],
    );
    assert!(!page.contains("</script>") && !page.contains("role[7].offset"));
}

#[test]
fn it_is_green_only_if_everything_passes_and_needs_a_fitting_name() {
    let folder = Folder::new();
    folder.write("a.toml", crate::verdict::FINE);
    folder.write("hits.csv", "time,amount,target\n0,100,Ogre");
    for (options, verdict) in [("", "Ready: every check passes"), ("--only photo", "Ready: Photo.")]
    {
        folder.run(&format!("check a.toml --html page.html {options}")).expect(0);
        assert_mentions(folder.read("page.html"), &[verdict]);
    }
    assert_mentions(folder.run("check a.toml --html a.toml").expect(2).stderr, &[".html"]);
}

#[test]
fn an_artists_page_has_only_their_part_their_note_and_numbers_that_move() {
    let folder = Folder::new();
    let mut user = User::opens(None);
    user.edits(|scene| {
        scene.roles.clear();
        scene.popup = crate::support::preset("Elemental");
        scene.popup.crowd.spread = true;
    });
    user.presses(egui::Modifiers::COMMAND | egui::Modifiers::SHIFT, egui::Key::E);
    user.types(egui::accesskit::Role::MultilineTextInput, "Your note", "<b>For the raid</b>");
    user.clicks("Export…");
    user.picks_file(&folder.path("page.html"));
    user.waits_until(|user| user.sees("The review is in"));
    let page = folder.read("page.html");
    assert_mentions(
        &page,
        &[
            "Ready: Popups.",
            "does not cover: Photo, Cameras",
            "&lt;b&gt;For the raid",
            " UTC",
            "Rules › Fire",
            "element: fire, pyro",
        ],
    );
    assert!(!page.contains("parties"));

    let film = page.split("base64,").nth(2).unwrap().split('"').next().unwrap();
    let strip =
        image::load_from_memory(&BASE64_STANDARD.decode(film).unwrap()).unwrap().into_rgb8();
    let frames: Vec<_> = strip.chunks(strip.len() / 24).collect();
    let changed = frames[4].iter().zip(frames[16]).filter(|(a, b)| a.abs_diff(**b) > 100).count();
    assert!(changed > 5000, "{changed}");
}

#[test]
fn the_page_and_the_hand_off_share_a_fingerprint_that_follows_values_and_files() {
    let folder = Folder::new();
    let code_after = |text: String, lead: &str| text.split_once(lead).unwrap().1[..9].to_owned();
    let of_page = |scene: &str, log: &str| {
        folder.write("a.toml", format!("{}\n{scene}", crate::verdict::FINE));
        folder.write("hits.csv", format!("time,amount,target\n0,{log},Ogre"));
        _ = Ran::from(
            folder
                .command("check a.toml --only cameras --html page.html")
                .env("WGPU_BACKEND", "noop"),
        );
        code_after(folder.read("page.html"), "fingerprint is ")
    };
    let first = of_page("", "100");
    assert_ne!(of_page("[[cue]]\nat = 1\ncommand = 'Leave'", "100"), first);
    assert_ne!(of_page("", "101"), first);
    assert_eq!(of_page("# A comment.", "100"), first);
    Ran::from(folder.command("export a.toml -o out").env("WGPU_BACKEND", "noop")).expect(0);
    assert_eq!(code_after(folder.read("out/README.txt"), "review page: "), first);
}
