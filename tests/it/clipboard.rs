//! Unreal's clipboard text, and the parsers on the seeds that fuzzing starts from.

use curtaincall::internals::base::color::Color;
use curtaincall::internals::base::language::Text;
use curtaincall::internals::export::handoff::settings_text;
use curtaincall::internals::formats::hit_log::{HitLog, LogMapping, LogSample};
use curtaincall::internals::formats::sheet::BitmapFont;
use curtaincall::internals::formats::unreal::{
    CameraActor, ROTATOR, Table, VECTOR, color_struct, parse_pasted, parse_struct_text,
    paste_color, read_numbers, struct_text,
};
use curtaincall::internals::scene::Scene;
use curtaincall_runtime::popups::{PopupFiles, Popups};
use glam::{DVec3, dvec3};
use proptest::prelude::*;

use crate::support::{assert_mentions, in_project, seeded};

/// Pastes over three nines, which show the parts that `text` leaves alone.
fn paste(text: &str, names: [&str; 3]) -> Result<[f64; 3], Text> {
    let mut numbers = [9.0; 3];
    read_numbers(&parse_pasted(text)?, &names, &mut numbers).map(|()| numbers)
}

#[test]
fn vectors_and_rotators_paste_in_any_order_and_spelling() {
    assert_eq!(paste(" (Z=3.000000,X=1)\n", VECTOR), Ok([1.0, 9.0, 3.0]));
    assert_eq!(paste("X=1.0 Y=2.0 Z=3.0", VECTOR), Ok([1.0, 2.0, 3.0]));
    assert_eq!(paste("(R=3,P=1,Y=2)", ROTATOR), Ok([1.0, 2.0, 3.0]));
    assert_eq!(paste("(Pitch=1,Yaw=2,Roll=3)", ROTATOR), Ok([1.0, 2.0, 3.0]));
    assert_mentions(paste("(X=1,Y=2,Z=3)", ROTATOR).unwrap_err().english(), &["(Pitch=0.000000,"]);
    for wrong in ["(Pitch=1,Yaw=2,Roll=3)", "hello", "(X=far)", "(X=1", ""] {
        assert!(paste(wrong, VECTOR).is_err(), "{wrong}");
    }
}

#[test]
fn colours_are_copied_and_pasted_as_linear_values() {
    assert_eq!(
        struct_text(&color_struct(Color::hex(0xff8000))),
        "(R=1.000000,G=0.215861,B=0.000000,A=1.000000)"
    );
    assert_eq!(paste_color("(R=2.0,G=0.5,B=0,A=1)", Color::hex(0)), Ok(Color::hex(0xffbc00)));
    for grey in (0..=255).map(|level| Color([level; 3])) {
        assert_eq!(paste_color(&struct_text(&color_struct(grey)), Color::hex(0x123456)), Ok(grey));
    }
}

#[test]
fn popup_settings_copy_under_the_games_names() {
    assert_eq!(
        settings_text(&Scene::default().popup, &Default::default()),
        "(Enable=True,WhiteTextBelowPercent=0.333000,OrangeTextAbovePercent=0.667000,TextScale=300.000000,CullDistance=0.000000)"
    );
}

#[test]
fn a_camera_is_found_among_other_actors_and_has_unreals_defaults() {
    let actor = |class: &str, x: &str| {
        format!(
            "Begin Actor Class=/Script/Engine.{class}\r\n Begin Object Name=\"SceneComponent\"\r\n  RelativeLocation=(X={x})\r\n End Object\r\nEnd Actor\r\n"
        )
    };
    let camera =
        CameraActor::parse(&(actor("PointLight", "1") + &actor("CameraActor", "2"))).unwrap();
    assert_eq!(
        camera,
        CameraActor { location: dvec3(2.0, 0.0, 0.0), rotation: DVec3::ZERO, fov: 90.0 }
    );
    assert_mentions(CameraActor::parse(&actor("PointLight", "1")).unwrap_err(), &["no camera"]);
    assert_mentions(
        CameraActor::parse(&actor("CameraActor", "1e999")).unwrap_err(),
        &["line 3", "RelativeLocation"],
    );
}

/// Whether the parser that a seed's file is named for accepts `bytes`.
fn parses(seed_name: &str, bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    match seed_name.rsplit_once('-').unwrap().0 {
        "struct-text" => parse_struct_text(&text).is_ok(),
        "actor-text" => CameraActor::parse(&text).is_ok(),
        "hit-log" => {
            let plain = LogMapping::default();
            let sample = LogSample::read(bytes, &plain);
            sample.and_then(|sample| HitLog::read(bytes, &sample.guess(&plain))).is_ok()
        }
        kind @ ("gltf" | "fbx") => {
            let folder = crate::support::Folder::new();
            crate::support::read_asset(|reader| {
                reader.level(&folder.write(&format!("a.{kind}"), bytes), &[], &[])
            })
            .is_ok()
        }
        "game-data" => text.split_once('\0').is_some_and(|(popups, glyphs)| {
            let files = PopupFiles { popups: popups.as_bytes(), glyphs: glyphs.as_bytes() };
            Popups::new(files, 1).is_ok()
        }),
        "bmfont" => BitmapFont::parse(bytes).is_ok(),
        _ => Table::parse(bytes).is_ok(),
    }
}

#[test]
fn each_fuzzing_seed_parses_and_no_cut_of_it_panics() {
    for entry in std::fs::read_dir(in_project("fuzz/seeds")).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_str().unwrap();
        let bytes = std::fs::read(&path).unwrap();
        assert!(parses(name, &bytes), "{name} is refused");
        let refused = (0..bytes.len()).filter(|&length| !parses(name, &bytes[..length])).count();
        assert!(refused > 0, "every cut of {name} is accepted");
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_camera_actor_round_trips_whatever_its_label(
        eighths in prop::array::uniform7(-900_000..900_000),
        label in "(End Actor|[\"\n\\\\ a])*",
    ) {
        // Eighths are exact in the six decimals that Unreal writes.
        let [x, y, z, pitch, yaw, roll, fov] = eighths.map(|count| f64::from(count) / 8.0);
        let rotation = dvec3(pitch, yaw, roll);
        let camera = CameraActor { location: dvec3(x, y, z), rotation, fov };
        let text = camera.text(&label, 1.5, false);
        prop_assert!(text.contains("bConstrainAspectRatio=False"));
        prop_assert_eq!(text.lines().count(), 24, "the label adds no line");
        prop_assert_eq!(CameraActor::parse(&text), Ok(camera));
    }
}
