//! The public library, as another program uses it. Its rustdoc has the ordinary cases.

use std::panic::{RefUnwindSafe, UnwindSafe};

use curtaincall::{Curve, HitKind, PopupStyle, Scene, Table};

use crate::support::{Folder, assert_mentions};

#[test]
fn the_library_agrees_with_the_command() {
    let solved = Folder::new().run("solve --json").expect(0).json();
    let scene = Scene::demo();
    let close =
        |json: &serde_json::Value, number: f64| (json.as_f64().unwrap() - number).abs() < 1e-6;
    assert!(close(&solved["camera"]["distance"], scene.photo().distance));
    assert!(close(&solved["screens"][1]["reach"][7], scene.photo().screens[1].reach[7]));
    assert!(close(&solved["slots"][2]["feet"][1], scene.line_up()[2].feet[1]));
}

#[test]
fn a_refused_change_leaves_the_scene_as_it_was() {
    let mut scene = Scene::demo();
    let before = scene.photo();
    for (key, value, words) in [
        ("camera.fvo", "50", "fov"),
        ("camera.min_distance", "9000", "max_distance"),
        ("body_type.0.model", "gone.glb", "no such file"),
    ] {
        assert_mentions(scene.set(key, value).unwrap_err(), &[words]);
        assert_eq!(scene.photo(), before);
    }
}

#[test]
fn nonsense_gives_an_error_or_nothing() {
    assert!(Table::parse(b"").is_err());
    assert!(Curve::parse("{").is_err());
    assert!(Scene::open("missing.toml").is_err());
    assert_eq!(Curve::parse("0,1\n1,2").unwrap().sample(f64::NAN).len(), 1);
    let scene = Scene::parse("format = 1\nfvo = 1").unwrap();
    assert_eq!(scene.warnings()[0].line(), Some(2));
    assert_eq!(scene.line_up(), []);
    assert_eq!(
        [f64::NAN, 1e300].map(|amount| scene.popup(amount, 1.0, HitKind::Heal)),
        [None, None]
    );
    assert_eq!(scene.popup(333.0, 1000.0, HitKind::Damage).unwrap().style, PopupStyle::Yellow);
}

/// Programs rely on these without naming them, so losing one would break a release.
#[test]
fn a_scene_can_cross_threads_and_panics() {
    fn shareable<T: Clone + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>(value: T) -> T {
        value
    }
    let scene = shareable(Scene::demo());
    let curve = shareable(Curve::parse("0,1").unwrap());
    let table = shareable(Table::parse(b"---,A\nRow,1").unwrap());
    let error = shareable(Scene::parse("format = 9").unwrap_err());
    let on_another_thread = std::thread::spawn(move || {
        (scene.line_up().len(), curve.sample(0.0), table.rows().len(), error.line())
    });
    assert_eq!(on_another_thread.join().unwrap(), (8, vec![1.0], 1, Some(1)));
}
