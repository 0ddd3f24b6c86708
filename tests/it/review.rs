//! The review page.

use crate::handoff::{AWKWARD_NAME, small_scene};
use crate::support::{Folder, Ran, assert_mentions};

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
    // Three screens before and after, six parties, and two films.
    assert_eq!(
        [page.matches("<img src=\"data:image/jpeg").count(), page.matches("src=").count()],
        [14, 14]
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
    for (options, verdict) in
        [("", "Ready: every check passes"), ("--only photo", "The rest was skipped")]
    {
        folder.run(&format!("check a.toml --html page.html {options}")).expect(0);
        assert_mentions(folder.read("page.html"), &[verdict]);
    }
    assert_mentions(folder.run("check a.toml --html a.toml").expect(2).stderr, &[".html"]);
}
