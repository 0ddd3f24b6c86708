//! One scene for several platforms, languages and options.

use curtaincall::internals::base::color::Color;
use curtaincall::internals::base::output::{FileKind, OutputFile};
use curtaincall::internals::project::{FileNeeds, Project};
use serde_json::{Value, json};

use crate::as_drawn::{CHECK, left_and_right};
use crate::linked_tables::{CAMERAS, EASE, linked_scene};
use crate::support::{Folder, assert_mentions, parse, project_of};

fn project_with(text: &str) -> Project {
    project_of(parse(text).unwrap().scene)
}

fn keys_of(project: &Project, variant: usize) -> Vec<&str> {
    project.scene().variants[variant].set.0.iter().map(|(key, _)| key.as_str()).collect()
}

#[test]
fn an_edit_goes_to_the_variant_on_show_and_the_scenes_own_reach_it() {
    let mut project = project_with("variant = [{ name = 'Phone' }, { name = 'Other' }]");
    project.show_variant(Some(0));
    project.edit(|scene| scene.popup.text_scale = 420.0).unwrap();
    assert_eq!((keys_of(&project, 0), keys_of(&project, 1)), (vec!["popup.text_scale"], vec![]));
    assert_eq!(
        (project.preview().scene.popup.text_scale, project.scene().popup.text_scale),
        (420.0, 300.0)
    );

    project.show_variant(None);
    project.edit(|scene| scene.popup.motion.rise = 7.0).unwrap();
    project.show_variant(Some(0));
    assert_eq!(project.preview().scene.popup.motion.rise, 7.0);
    project.edit(|scene| scene.popup.text_scale = 300.0).unwrap();
    assert_eq!(keys_of(&project, 0), [""; 0]);
}

#[test]
fn a_variants_change_stays_with_its_rule_when_an_earlier_one_goes() {
    let mut project = project_with(
        "popup.rule = [{ name = 'Fire' }, { name = 'Ice' }]\nvariant = [{ set = { 'popup.rule.1.color' = '#0000ff' } }]",
    );
    project.edit(|scene| _ = scene.popup.rules.remove(0)).unwrap();
    let rules = project.scene().in_variant(Some(0)).popup.rules;
    assert_eq!(
        rules.iter().map(|it| (&*it.name, it.color)).collect::<Vec<_>>(),
        [("Ice", Some(Color::hex(0xff)))]
    );
}

#[test]
fn what_a_variant_adds_and_leaves_out_is_saved() {
    let opened = parse("popup.font.family = 'Mine'\nvariant = [{ name = '手机' }]").unwrap();
    let mut project = project_of(opened.scene);
    project.show_variant(Some(0));
    project
        .edit(|scene| {
            scene.popup.font.family = None;
            scene.popup.rules = parse("popup.rule = [{ when = { side = 'own' }, size = 2 }]")
                .unwrap()
                .scene
                .popup
                .rules;
        })
        .unwrap();
    let saved = opened.document.text_for(project.scene(), None).unwrap();
    let reopened = curtaincall::internals::scene::Document::parse(&saved, None, &[]).unwrap().scene;
    assert_eq!(&reopened, project.scene(), "{saved}");
    let popup = reopened.in_variant(Some(0)).popup;
    assert_eq!((popup.font.family, popup.rules.len()), (None, 1));
}

#[test]
fn a_bad_variant_is_refused_by_name() {
    for (variants, words) in [
        ("{ name = 'Phone', set = { 'popup.text_scal' = 1 } }", &["Phone", "popup.text_scal"][..]),
        ("{ name = 'Phone', set = { 'camera.fov' = 0 } }", &["Phone", "camera.fov"]),
        ("{ set = { 'variant.0.name' = 'Me' } }", &["same for every variant"]),
        ("{ name = 'a' }, { name = 'A' }", &["variant.1.name", "its own"]),
        (&"{},".repeat(17), &["16"]),
    ] {
        assert_mentions(parse(&format!("variant = [{variants}]")).unwrap_err(), words);
    }
}

#[test]
fn one_variant_that_fails_fails_the_verdict() {
    let folder = left_and_right(
        "variant = [{ name = 'Large', set = { 'popup.text_scale' = 400 } }, { name = 'Tiny', set = { 'popup.text_scale' = 20 } }]",
    );
    assert_mentions(folder.run(&CHECK.replace("--json", "")).expect(1).stdout, &["Tiny"]);
    folder.run(&format!("{CHECK} --variant large")).expect(0);
    folder.run(&format!("{CHECK} --variant Tiny")).expect(1);
    assert_mentions(
        folder.run(&format!("{CHECK} --variant Huge")).expect(2).stderr,
        &["Large, Tiny"],
    );
}

#[test]
fn the_hand_off_has_whole_data_for_each_variant() {
    let folder = Folder::new();
    folder.write("a.toml", "format = 2\nvariant = [{ name = 'a/b', set = { 'popup.decimals' = 1 } }, { name = 'a:b', set = { 'popup.words' = ['闪避'] } }]");
    folder.run("export a.toml -o out");
    let list: Value = serde_json::from_str(&folder.read("out/data/variants.json")).unwrap();
    let read = |variant: &str, file: &str| {
        folder.read(&format!("out/data/{}/{file}", list["folders"][variant].as_str().unwrap()))
    };
    assert_ne!(list["folders"]["a/b"], json!(null));
    assert_mentions(read("a/b", "popups.json"), &["\"decimals\": 1"]);
    assert_mentions(read("a:b", "glyphs.json"), &["闪避"]);
    assert!(!folder.read("out/data/glyphs.json").contains("闪避"));
}

#[test]
fn two_looks_are_drawn_whole_side_by_side() {
    let folder = Folder::new();
    for (name, color) in [("red", "#ff0000"), ("blue", "#0000ff")] {
        folder.write(&format!("{name}.toml"), format!("format = 2\nhits.play = 'stream'\npopup.colors = {{ white = '{color}', yellow = '{color}' }}\npopup.text_scale = 900"));
    }
    folder
        .run("render blue.toml --beside red.toml --camera player --size 320x180 -o a.png")
        .expect(0);
    let picture = image::open(folder.path("a.png")).unwrap().into_rgb8();
    let [red, blue] =
        [[255, 0, 0], [0, 0, 255]].map(|color| crate::render::extent(&picture, |it| it == color));
    let step = f64::from(picture.width() - 320);
    assert_eq!(red.map(|corner| corner + glam::DVec2::X * step), blue);
    assert!(step >= 320.0);
}

#[test]
fn a_variant_is_warned_of_what_the_scene_would_be() {
    let text = "rule = [{ name = 'a' }]";
    let variant = "variant = [{ name = 'Big', set = { 'popup.rule.0.lane' = 'nope' } }]";
    let warnings = parse(&format!("popup.{text}\n{variant}")).unwrap().warnings;
    assert_mentions(&warnings[0], &["in Big", "no lane \"nope\""]);
}

#[test]
fn the_pictures_of_a_variants_digits_are_not_written_over() {
    let folder = Folder::new();
    let digit = folder.write("digits/0.png", b"\x89PNG");
    let text = "format = 1\nvariant = [{ set = { 'popup.font.sheet' = 'digits' } }]";
    let scene = folder.write("scene.toml", text);
    let project = Project::open(Some(&scene), &[], FileNeeds::Geometry).unwrap();
    let refusal = OutputFile::new(&digit, FileKind::PNG, &project.files_read()).unwrap_err();
    assert_mentions(refusal, &["being read"]);
}

#[test]
fn a_variants_curve_is_not_written_over() {
    let folder = Folder::new();
    linked_scene(&folder, CAMERAS);
    folder.write("phone/Cine/ease.csv", EASE);
    let variant = "[[variant]]\nset = { 'camera_table.curve_folder' = 'phone' }\n";
    folder.write("scene.toml", folder.read("scene.toml") + variant);
    let ran = folder.run("cameras scene.toml --role 1101 -o phone/Cine/ease.csv");
    assert_mentions(ran.expect(2).stderr, &["being read"]);
}
