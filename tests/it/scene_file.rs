//! Reading, overriding and saving scenes.

use curtaincall::internals::scene::*;
use proptest::prelude::*;

use crate::stage::any_scene;
use crate::support::{
    Folder, assert_mentions, demo, gbk, in_project, output, parse, project_of, seeded, utf16,
};

/// Fails unless every value in `table` is in `section`.
pub fn assert_holds(table: &dyn toml_edit::TableLike, section: &mut dyn Section) {
    fn same(written: &toml_edit::Value, value: &Value) -> bool {
        match (written, value) {
            (toml_edit::Value::Array(a), Value::List(b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b))
            }
            (_, Value::Text(text)) => written.as_str() == Some(text),
            (_, Value::Path(path)) => path.ends_with(written.as_str().unwrap()),
            (toml_edit::Value::InlineTable(a), Value::Record(b)) => {
                a.len() == b.len() && b.iter().all(|(key, b)| same(&a[key.as_str()], b))
            }
            (_, Value::Flag(flag)) => written.as_bool() == Some(*flag),
            _ => written.as_float().or(written.as_integer().map(|n| n as f64)) == value.as_number(),
        }
    }
    // The migration changes these two.
    for (key, item) in table.iter().filter(|(key, _)| !["format", "critical_icon"].contains(key)) {
        let value = section.get(key);
        match section.child(key) {
            Some(Child::Table(mut child)) => {
                assert_holds(item.as_table_like().unwrap(), &mut *child)
            }
            Some(Child::List { entries, .. }) => {
                let tables = item.clone().into_array_of_tables().unwrap();
                assert_eq!(tables.len(), entries.entries().len());
                tables
                    .iter()
                    .zip(entries.entries())
                    .for_each(|(table, entry)| assert_holds(table, entry));
            }
            None => assert!(same(item.as_value().unwrap(), &value), "{key} was lost"),
        }
    }
}

#[test]
fn the_frozen_format_1_scenes_open_whole() {
    for name in ["format-1.toml", "format-1-run.toml"] {
        let path = in_project("tests/fixtures").join(name);
        let mut opened = Document::open(Some(&path), &[]).unwrap();
        assert_eq!(opened.warnings, []);
        let toml: toml_edit::DocumentMut = std::fs::read_to_string(path).unwrap().parse().unwrap();
        assert_holds(toml.as_table(), &mut opened.scene);
    }
}

#[test]
fn a_scene_reads_the_same_however_it_was_saved() {
    let text = "format = 1\n[[member]]\nuid = 1\nname = \"铁山\"\n";
    let folder = Folder::new();
    let windows = text.replace('\n', "\r\n");
    for bytes in
        [format!("\u{feff}{windows}").into_bytes(), utf16(&windows), gbk(text), text.into()]
    {
        let scene = Document::open(Some(&folder.write("a.toml", bytes)), &[]).unwrap().scene;
        assert_eq!(scene.members[0].name, "铁山");
    }
}

#[test]
fn a_broken_scene_gives_file_line_and_field() {
    for (text, words) in [
        ("[camera]\nfov = \"wide\"", &["test.toml, line 3: camera.fov", "write a number"][..]),
        ("[camera]\nfov = 171", &["line 3: camera.fov", "1 to 170"]),
        ("[camera]\nfov = nan", &["camera.fov", "finite"]),
        ("[formation]\norigin = [0, inf, 0]", &["formation.origin"]),
        ("[formation]\norigin = [0, 0]", &["formation.origin", "3 numbers"]),
        ("[camera]\naxis = \"x\"", &["camera.axis", "\"maintain_x\""]),
        ("[camera]\nscreens = [\"16:0\"]", &["camera.screens", "16:9"]),
        ("[camera]\nscreens = []", &["line 3: camera.screens"]),
        ("[camera]\n\nmin_distance = 3000", &["line 4: camera.min_distance", "max_distance"]),
        ("[camera]\nmax_distance = 100", &["line 3", "min_distance", "max_distance"]),
        ("[popup.colors]\nwhite = \"#12345\"", &["popup.colors.white", "hex"]),
        ("[[body_type]]\nid = 1\nradius = 0", &["line 4: body_type.0.radius"]),
        ("[[member]]\nuid = 4\n[[member]]\nuid = 4", &["line 5: member.1.uid", "repeated"]),
        ("[[member]]\nname = \"a\"", &["line 2: member", "no uid"]),
        ("[member]\nuid = 1", &["[[member]]"]),
        ("[camera]\nfov = 60,5", &["line 3: fov", "no comma"]),
        ("[[member]]\nname = “Aria”", &["line 3: name", "curly"]),
        ("[hits]\nrate = 1e6\nduration = 11", &["hits.rate", "10 million"]),
    ] {
        assert_mentions(parse(text).err().unwrap(), words);
    }
}

#[test]
fn a_missing_or_newer_format_is_refused_by_name() {
    assert_mentions(Document::parse("", None, &[]).err().unwrap(), &["format = 2"]);
    assert_mentions(
        Document::parse("camera = 5\nformat = 3", None, &[]).err().unwrap(),
        &["format 3", "update"],
    );
}

#[test]
fn limits_are_named() {
    let list = |header: &str, count: i64| {
        (1..=count).map(|id| format!("{header} = {id}\n")).collect::<String>()
    };
    let nested = |depth: usize| format!("a = {}{}", "[".repeat(depth), "]".repeat(depth));
    for (at_limit, past_it, limit) in [
        (list("[[member]]\nuid", 8), list("[[member]]\nuid", 9), "limit is 8"),
        (list("[[body_type]]\nid", 64), list("[[body_type]]\nid", 65), "limit is 64"),
        (nested(64), nested(65), "64 levels"),
        (nested(1), nested(100_000), "64 levels"),
        (nested(1), format!("[{}a]", "a.".repeat(100_000)), "64 levels"),
    ] {
        assert!(parse(&at_limit).is_ok());
        assert_mentions(parse(&past_it).err().unwrap(), &[limit]);
    }
    let folder = Folder::new();
    let huge = folder.write("huge.toml", vec![b'\n'; (16 << 20) + 1]);
    assert_mentions(Document::open(Some(&huge), &[]).err().unwrap(), &["16 MB"]);
}

#[test]
fn unknown_keys_and_body_types_are_warnings() {
    let warnings =
        parse("[camera]\nmin_distanse = 5\n[[member]]\nuid = 1\nbody_type = 9").unwrap().warnings;
    assert_mentions(&warnings[0], &["line 3: camera.min_distanse", "`min_distance`"]);
    assert_mentions(&warnings[1], &["line 6: member.0.body_type", "no body type 9"]);
}

#[test]
fn overrides_reach_every_kind_of_key() {
    let open = |sets: &[&str]| {
        Document::open(None, &sets.iter().map(|&set| set.into()).collect::<Vec<_>>())
    };
    let scene = open(&[
        "camera.fov=50",
        "camera.aspect=4:3",
        "camera.screens=[21:9, 1280x720]",
        "formation.origin=[1, 2, 3]",
        "popup.basis=raw",
        "popup.enable=false",
        "popup.colors.white=#102030",
        "member.0.name=42",
        "body_type[1].radius=.5",
    ]);
    let mut expected = demo();
    (expected.camera.fov, expected.camera.aspect) = (50.0, Screen::shape(4.0, 3.0));
    expected.camera.screens = vec![Screen::shape(21.0, 9.0), "1280x720".parse().unwrap()];
    expected.unlisted_dungeon.spot.origin = [1.0, 2.0, 3.0].into();
    (expected.popup.basis, expected.popup.enable) = (TierBasis::Raw, false);
    expected.popup.colors.white.0 = [0x10, 0x20, 0x30];
    (expected.members[0].name, expected.body_types[1].radius) = ("42".into(), Some(0.5));
    assert_eq!(scene.unwrap().scene, expected);

    for (set, advice) in
        [("camera.fvo=5", "`fov`"), ("camera.fov", "key=value"), ("member.9.name=a", "has 8")]
    {
        assert_mentions(open(&[set]).err().unwrap(), &["--set", advice]);
    }
}

fn resave(text: &str, edit: impl FnOnce(&mut Scene)) -> String {
    let folder = Folder::new();
    let path = folder.write("a.toml", text);
    let OpenedScene { mut document, mut scene, .. } = Document::open(Some(&path), &[]).unwrap();
    edit(&mut scene);
    document.save(&scene, &output(&path)).unwrap();
    assert_eq!(Document::open(Some(&path), &[]).unwrap().scene, scene);
    folder.read("a.toml")
}

#[test]
fn a_save_changes_only_what_was_edited() {
    let text = "# Boss room\r\nformat = 2\r\nours = true\r\n\r\n[camera]\r\nfov  = 50 # agreed\r\npitch = -5\r\n\r\n[[cue]]\r\nat = 1\r\n";
    assert_eq!(resave(text, |_| {}), text);
    assert_eq!(resave(text, |scene| scene.camera.fov = 45.5), text.replace("50", "45.5"));
}

#[test]
fn format_1_keeps_its_axis_rule_and_is_saved_as_format_2() {
    let axis = |text: &str| Document::parse(text, None, &[]).unwrap().scene.camera.axis;
    assert_eq!(["format = 1", "format = 2"].map(axis), [AxisRule::MaintainX, AxisRule::MaintainY]);

    for (camera, migrated) in [
        ("", "\n[camera]\naxis = \"maintain_x\"\n"),
        ("[camera]\nfov = 50 # ours\n", "[camera]\nfov = 50 # ours\naxis = \"maintain_x\"\n"),
        ("camera.fov = 50\n", "camera.fov = 50\ncamera.axis = \"maintain_x\"\n"),
        ("camera = { axis = 'legacy_y' }\n", "camera = { axis = 'legacy_y' }\n"),
    ] {
        let saved = resave(&format!("# Boss room\nformat = 1 # keep\n{camera}"), |_| {});
        assert_eq!(saved, format!("# Boss room\nformat = 2 # keep\n{migrated}"));
    }
}

#[test]
fn entries_keep_their_notes_when_others_come_and_go() {
    let text =
        "format = 1\n\n[[member]]\nuid = 1\n\n# the healer\n[[member]]\nuid = 2\nguild = \"A\"\n";
    let saved = resave(text, |scene| {
        scene.members.remove(0);
        scene.members.push(Member { uid: 3, name: "=\"x\"\n[y]".into(), ..Member::default() });
    });
    assert_mentions(
        saved,
        &["# the healer\n[[member]]\nuid = 2\nguild = \"A\"\n\n[[member]]\nuid = 3"],
    );
    resave(text, |scene| scene.members.reverse());
    let inline = "format = 1\ncamera = { fov = 50 }\npopup = { enable = false }\nmember = [{ uid = 1, guild = 7 }]\n";
    for add in [false, true] {
        let saved = resave(inline, |scene| {
            (scene.camera.pitch, scene.members[0].role_id, scene.popup.colors.heal.0) =
                (3.0, 4, [1, 2, 3]);
            scene.members.extend(add.then(Member::default));
        });
        assert_mentions(saved, &["guild = 7"]);
    }
}

#[test]
fn comments_inside_a_list_stay_with_their_items() {
    let text = "format = 2
member = [ # the regulars
    { uid = 1 }, # the tank
    # She heals.
    { uid = 2 }, # the healer
]
camera.screens = [
    \"16:9\", # most players
    \"4:3\" # tablets
]
";
    let without_tank = resave(text, |scene| {
        scene.members.remove(0);
        scene.members.push(Member { uid: 3, bot: true, ..Member::default() });
        scene.camera.screens.push(Screen::shape(21.0, 9.0));
    });
    let expected = text
        .replace("    { uid = 1 }, # the tank\n", "")
        .replace("healer\n", "healer\n    { uid = 3, bot = true },\n")
        .replace("\"4:3\" # tablets\n", "\"4:3\", # tablets\n    \"21:9\"\n");
    assert_eq!(without_tank, expected);

    let swapped = resave(text, |scene| {
        scene.members.reverse();
        scene.camera.screens[0] = Screen::shape(16.0, 10.0);
    });
    assert_mentions(
        swapped,
        &[
            "regulars\n    # She heals.\n    { uid = 2 }, # the healer\n    { uid = 1 }, # the tank\n]",
            "\"16:10\", # most players",
        ],
    );
}

#[test]
fn a_list_of_links_keeps_its_comments_in_another_folder() {
    let folder = Folder::new();
    let clips =
        "clip_files = [\n  \"idle.glb\", # standing\n  # From the library.\n  \"run.glb\",\n]\n";
    let path = folder.write("a/scene.toml", format!("format = 1\n[[cast]]\nrole_id = 1\n{clips}"));
    let OpenedScene { mut document, scene, .. } = Document::open(Some(&path), &[]).unwrap();
    document.save(&scene, &output(&folder.write("b/scene.toml", ""))).unwrap();
    assert_mentions(folder.read("b/scene.toml"), &[&clips.replace("  \"", "  \"../a/")]);
}

#[test]
fn links_follow_a_scene_that_is_saved_elsewhere() {
    let folder = Folder::new();
    let path = folder.write("a/scene.toml", "format = 1\n[hits]\nlog = 'logs\\boss.csv'\n");
    let OpenedScene { mut document, scene, .. } = Document::open(Some(&path), &[]).unwrap();
    assert_eq!(scene.hits.log, Some(folder.path("a/logs/boss.csv")));
    document.save(&scene, &output(&folder.write("b/scene.toml", ""))).unwrap();
    assert_mentions(folder.read("b/scene.toml"), &["\"../a/logs/boss.csv\""]);
}

#[test]
fn a_read_only_file_is_reported_and_left_alone() {
    let folder = Folder::new();
    let path = folder.write("a.toml", "format = 1\n");
    let mut permissions = std::fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&path, permissions).unwrap();
    let problem = project_of(demo()).save(&path).unwrap_err();
    assert_mentions(problem, &["a.toml", "read-only"]);
    assert_eq!(folder.read("a.toml"), "format = 1\n");
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn any_scene_survives_being_saved_over_the_demo(scene in any_scene()) {
        let text = std::fs::read_to_string(in_project("assets/demo.toml")).unwrap();
        prop_assert!(resave(&text, |demo| *demo = scene).starts_with("# A Curtain Call scene."));
    }
}

#[test]
fn a_critical_icon_of_format_1_becomes_an_icon() {
    let saved_as = |old: &str| {
        let opened = Document::parse(&format!("format = 1\n{old}"), None, &[]).unwrap();
        let text = opened.document.text_for(&opened.scene, None).unwrap();
        let again = Document::parse(&text, None, &[]).unwrap();
        assert_eq!(
            (&again.scene, &*again.warnings, &*opened.warnings),
            (&opened.scene, &[][..], &[][..]),
            "{text}"
        );
        (opened.scene.popup, text)
    };
    let (popup, text) = saved_as("[popup.font]\n# A star.\ncritical_icon = 'a.png' # Gold.\n");
    assert!(popup.style.critical.icon.unwrap().ends_with("a.png"));
    assert_mentions(text, &["# A star.\nicon = 'a.png' # Gold."]);

    let (popup, _) =
        saved_as("[popup]\nfont.critical_icon = 'a.png' # Gold.\nstyle = { heal.size = 2 }");
    assert!(popup.style.critical.icon.unwrap().ends_with("a.png"));
    let (popup, _) =
        saved_as("popup = { font.critical_icon = 'a.png', style.critical.icon = 'b.png' }");
    assert!(popup.style.critical.icon.unwrap().ends_with("b.png"));

    for rule in [
        "[[popup.rule]]\nname = 'Fire'\nwhen.element = 'fire'\nfont.critical_icon = 'a.png'\n[popup.size]\nmin_px = 3",
        "popup.rule = [{ name = 'Fire', when.element = 'fire', font.critical_icon = 'a.png' }]",
    ] {
        let rules = saved_as(rule).0.rules;
        let columns: Vec<_> = rules[0].when.0.iter().map(|it| &*it.column).collect();
        assert_eq!((&*columns, &*rules[1].name), (&["element", "critical"][..], "Fire"));
        assert!(rules[0].style.has("icon") && !rules[1].style.has("icon"));
    }
}
