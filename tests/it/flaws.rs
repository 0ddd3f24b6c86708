//! Every flaw over every party, the adaptive fit, sampling, and the `check` command.

use curtaincall::internals::analysis::framing::{FlawSet, FlawSweep, Inspection, Party};
use curtaincall::internals::base::progress::Progress;
use curtaincall::internals::scene::{
    AxisRule, BodyType, Example, Fit, Flaw, FormationShape, GroundKind, Scene, Screen, UiRect,
};
use glam::{DVec2, dvec3};
use proptest::prelude::*;

use crate::stage::any_scene;
use crate::support::{Folder, assert_mentions, parse, party, seeded, stage_of};
use crate::sweep::inputs;

pub fn sweep(scene: &Scene) -> FlawSweep {
    inputs(scene).flaw_sweep(20, &Progress::default()).unwrap()
}

/// Three of the demo's body types, which make 164 parties.
pub fn three_types() -> Scene {
    let mut scene = party(&[]);
    scene.body_types.retain(|body_type| [1, 3, 6].contains(&body_type.id));
    scene
}

fn adaptive(mut scene: Scene) -> Scene {
    scene.camera.fit = Fit::Adaptive;
    scene
}

#[test]
fn the_demos_body_types_have_their_known_flaws_on_level_ground() {
    let game = sweep(&party(&[]));
    let count = |flaw| game.total.with(flaw).parties;
    assert_eq!(
        (game.parties, count(Flaw::Cropped), count(Flaw::OutsideSafeArea)),
        (3002, 261, 1275)
    );
    assert!(count(Flaw::UnderUi).abs_diff(1178) < 50, "{}", count(Flaw::UnderUi));
    assert!(game.flawed().abs_diff(1622) < 50, "{}", game.flawed());
    assert!((game.height() - 0.41).abs() < 0.005, "{}", game.height());

    let fitted = sweep(&adaptive(party(&[])));
    assert_eq!(fitted.flawed(), 0);
    assert!((fitted.height() - 0.398).abs() < 0.001, "{}", fitted.height());
}

#[test]
fn each_plainly_bad_photo_has_its_flaw() {
    type Spoil = fn(&mut Scene);
    let cases: [(Flaw, Spoil); 13] = [
        (Flaw::Cropped, |scene| scene.camera.max_distance = 200.0),
        (Flaw::OutsideSafeArea, |scene| scene.camera.safe = 0.1),
        (Flaw::FaceHidden, |scene| scene.formation.space = -75.0),
        (Flaw::FaceUnderUi, |scene| {
            scene.ui_rects.push(UiRect {
                name: String::new(),
                edges: [0.0, 0.0, 1.0, 0.45],
                ..UiRect::default()
            })
        }),
        (Flaw::Hidden, |scene| scene.formation.z_offset = -70.0),
        (Flaw::UnderUi, |scene| scene.settlement.panel_height = 0.5),
        (Flaw::Small, |scene| scene.camera.fov = 160.0),
        (Flaw::Ungrounded, |scene| scene.unlisted_dungeon.ground.z = -5000.0),
        (Flaw::CameraInLevel, |scene| scene.camera.pitch = 30.0),
        (Flaw::TurnedAway, |scene| scene.camera.pitch = -75.0),
        (Flaw::Clipping, |scene| scene.formation.space = -20.0),
        (Flaw::Footing, |scene| scene.formation.z_offset = 21.0),
        (Flaw::Uneven, |scene| scene.unlisted_dungeon.ground.slope.y = 0.61),
    ];
    let mut good = party(&[]);
    good.body_types.retain(|body_type| body_type.id == 3);
    good.camera.min_distance = 1000.0;
    good.check.party_size = [3, 5];
    assert_eq!(sweep(&good).total.flaws(), FlawSet::NONE);
    for (flaw, spoil) in cases {
        let mut bad = good.clone();
        spoil(&mut bad);
        if flaw == Flaw::Cropped {
            bad.camera.min_distance = 0.0;
        }
        let found = sweep(&bad);
        assert_eq!((found.total.with(flaw).parties, found.flawed()), (3, 3), "{flaw:?}");
    }
}

#[test]
fn a_camera_behind_a_wall_hides_everyone() {
    let mut scene = adaptive(three_types());
    scene.unlisted_dungeon.ground.kind = GroundKind::Dungeon;
    scene.unlisted_dungeon.spot.origin = dvec3(2800.0, 0.0, -45.0);
    let found = sweep(&scene);
    assert_eq!((found.flawed(), found.blocked), (164, 164));
    assert_eq!(found.total.with(Flaw::Cropped).parties, 0);
}

#[test]
fn wings_are_cropped_like_the_body_and_the_adaptive_fit_makes_room_for_them() {
    let mut scene = party(&[3]);
    (scene.camera.min_distance, scene.camera.max_distance) = (400.0, 400.0);
    scene.camera.screens.truncate(1);
    let reach = |scene: &Scene| {
        Inspection::new(&stage_of(scene), &inputs(scene).rules).screens[0].members[0].reach
    };
    assert!(reach(&scene) < 0.9);
    scene.body_types[2].bounds = Some(dvec3(80.0, 600.0, 168.0));
    // The tips are 300 cm to the side and 360 cm away, under a half angle of 30 degrees.
    assert!((reach(&scene) - 300.0 / 360.0 * 3f64.sqrt()).abs() < 1e-9);
    assert!(sweep(&scene).total.with(Flaw::Cropped).parties > 0);
    let fitted = adaptive(scene);
    assert!((reach(&fitted) - 0.9).abs() < 1e-9);
    assert_eq!(sweep(&fitted).total.with(Flaw::OutsideSafeArea).parties, 0);
}

#[test]
fn an_accepted_flaw_is_counted_but_fails_nobody() {
    let mut scene = three_types();
    scene.camera.min_distance = 1800.0;
    assert_eq!(sweep(&scene).flawed(), 120);
    scene.check.ignore = vec![Flaw::Small];
    let found = sweep(&scene);
    assert_eq!((found.flawed(), found.total.with(Flaw::Small).parties), (0, 120));
}

#[test]
fn the_flaws_are_the_same_on_any_number_of_threads() {
    let mut scene = party(&[]);
    scene.check.sample_above = 500;
    let on = |threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| sweep(&scene))
    };
    assert_eq!(on(1), on(5));
}

#[test]
fn a_sample_climbs_to_a_flaw_that_only_a_handful_of_parties_have() {
    let body_type = |id| BodyType {
        id,
        radius: Some(30.0 + id as f64),
        height: Some(175.0),
        ..BodyType::default()
    };
    let mut scene =
        adaptive(Scene { body_types: (1..=30).map(body_type).collect(), ..Scene::default() });
    scene.camera.screens.truncate(1);
    scene.check.sample_above = 2000;
    // The widest of the 49 million parties has the smallest members. The limit is set just above
    // those, and just under those of a party that is 8 cm narrower.
    let least_height = |types: [u8; 8]| {
        let inputs = inputs(&scene);
        let inspection = Inspection::new(&inputs.stage(Party::of(&types)), &inputs.rules);
        inspection.screens[0].members.iter().filter_map(|member| member.height).fold(1.0, f64::min)
    };
    let widest = least_height([29; 8]);
    scene.check.min_height = widest.midpoint(least_height([28, 28, 28, 28, 29, 29, 29, 29]));

    let found = sweep(&scene);
    assert_eq!(found.parties, 48_903_491);
    assert!(found.total.judged < 50_000, "{}", found.total.judged);
    assert!((1..=10).contains(&found.flawed()), "{}", found.flawed());
    assert_eq!(found.worst[0].party, Party::of(&[29; 8]));
    let mut sampled = inputs(&scene).sample().weighted_parties().into_iter();
    assert!(sampled.all(|(party, _)| party != found.worst[0].party), "the sample alone misses it");
}

#[test]
fn bad_limits_and_frames_name_their_field() {
    for (text, field) in [
        ("camera.frame = [0.5, 0.1, 0.5, 0.9]", "camera.frame"),
        ("check.party_size = [0, 8]", "check.party_size"),
        ("check.party_size = [5, 2]", "check.party_size"),
        ("check.ignore = ['croped']", "check.ignore"),
        ("formation.place = [{ party_size = 3, slot = 3 }]", "formation.place.0.slot"),
        ("dungeon = [{}, { ground = { kind = 'mesh' } }]", "dungeon.1.ground.kind"),
    ] {
        assert_mentions(parse(text).err().unwrap(), &["line 2", field]);
    }
}

#[test]
fn check_fails_the_demo_and_passes_the_example() {
    let folder = Folder::new();
    let demo = folder.run("check --json --csv flaws.csv").expect(1).json();
    assert_eq!(
        demo["parts"],
        serde_json::json!({ "photo": "failed", "popups": "failed", "cameras": "passed" })
    );
    assert_eq!(demo["photo"]["flaws"].as_object().unwrap().len(), 14);
    assert_eq!(demo["photo"]["flaws"]["cropped"], 261);
    assert_mentions(
        folder.read("flaws.csv"),
        &["dungeon,party,size,screen,cropped,", "21:9 screen,yes,yes,"],
    );
    folder.run("lint").expect(0);
    folder
        .run("check --only cameras --set settlement.close_up=false --set settlement.tween=true")
        .expect(0);

    folder.write("good.toml", Example::GROUP_PHOTO.text);
    let passed = folder.run("check good.toml --suggest").expect(0);
    assert_mentions(passed.stdout, &["None of 753 parties is flawed", "Passed"]);
    assert_eq!(passed.stderr, "");
}

#[test]
fn check_gathers_what_lint_and_cameras_find() {
    let run = Folder::new().run(
        "check --only cameras --json --set role.0.duration=0 --set settlement.close_up=false --set role.1.offset=100,0,50",
    );
    let json = run.expect(1).json();
    assert!(json.get("photo").is_none());
    assert_mentions(
        &json["problems"],
        &["role 1101: its tween lasts 0 s", "Close-up of 小满", "cropped at 21:9"],
    );
}

#[test]
fn check_does_not_pass_a_flawed_party_that_the_sweep_cannot_make() {
    let folder = Folder::new();
    // The member has no listed type, and the default body is far too tall for the camera's limits.
    let scene = "format = 1\nbody_type = [{ id = 1 }]\nmember = [{ uid = 1 }]\n\
        formation.default_height = 2000\ncamera.min_distance = 1200\n";
    folder.write("tall.toml", scene);
    let json = folder.run("check tall.toml --only photo --json").expect(1).json();
    assert_eq!(json["photo"]["flawed"], 0);
    assert_mentions(&json["problems"], &["own party is flawed: Cropped"]);
}

#[test]
fn check_says_so_when_it_has_sampled() {
    let ran = Folder::new()
        .run("check --only photo --set check.sample_above=100 --set camera.fit=adaptive");
    assert_mentions(ran.expect(0).stdout, &["None is flawed in a sample of", "of 3,002 parties"]);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_adaptive_fit_fills_its_frame_on_every_screen(scene in any_scene(), axis in 0..4usize, left in 0.0..0.4, bottom in 0.5..1.0) {
        let mut scene = adaptive(scene);
        scene.camera.axis = AxisRule::ALL[axis];
        scene.camera.frame = Some([left, 0.1, 0.9, bottom]);
        scene.camera.screens.push(Screen::shape(9.0, 16.0));
        let stage = stage_of(&scene);
        let floor = stage.with_framed(|it| it.bodies.iter().map(|body| body.footing.feet.z).fold(f64::MAX, f64::min));
        for verdict in Inspection::new(&stage, &inputs(&scene).rules).screens {
            let corners = verdict.members.iter().flat_map(|member| member.span.unwrap().in_picture());
            let [min, max] = corners.fold([DVec2::ONE, DVec2::ZERO], |[min, max], at| [min.min(at), max.max(at)]);
            let spare_before = min - DVec2::new(left, 0.1);
            let spare_after = DVec2::new(0.9, bottom) - max;
            prop_assert!(spare_before.min(spare_after).min_element() > -1e-9);
            if (verdict.shot.pose.location.z - floor - 20.0).abs() < 1e-6 {
                prop_assert!(spare_before.min(spare_after).min_element() < 1e-9, "held above the floor, it touches one side");
            } else {
                prop_assert!(spare_before.max(spare_after).min_element() < 1e-9, "it touches both sides of one axis");
            }
        }
    }

    #[test]
    fn a_sweep_counts_what_each_partys_own_verdicts_say(mut scene in any_scene(), shape in 0..4usize, fit in 0..3usize) {
        scene.body_types.drain(1..5);
        scene.check.party_size = [3, 5];
        scene.formation.shape = FormationShape::ALL[shape];
        scene.camera.fit = Fit::ALL[fit];
        let inputs = inputs(&scene);
        let flaws_of = |party| {
            let alone = Scene { members: inputs.members(party), ..scene.clone() };
            Inspection::new(&stage_of(&alone), &inputs.rules).counted_flaws()
        };
        let each: Vec<_> = Party::numbered(2, Party::numbers(2, 3..=5)).map(flaws_of).collect();
        let total = sweep(&scene).total;
        for &flaw in Flaw::ALL {
            prop_assert_eq!(total.with(flaw).parties, each.iter().filter(|flaws| flaws.contains(flaw)).count() as u64);
        }
    }
}

#[test]
fn with_no_computed_camera_each_mvps_own_camera_is_judged() {
    let folder = Folder::new();
    folder.write(
        "a.toml",
        "format = 2
        check.party_size = [1, 2]
        camera.fit = 'adaptive'
        settlement.computed_camera = false
        body_type = [{ id = 1, radius = 40, height = 170 }]
        member = [{ uid = 1, role_id = 7, body_type = 1 }, { uid = 2, role_id = 8, body_type = 1 }]
        role = [{ role_id = 7, offset = [900, 0, 60] }, { role_id = 8, offset = [900, 0, 60] }]",
    );
    let check = |options: &str| folder.run(&format!("check a.toml --only photo --json {options}"));
    assert_eq!(check("").expect(0).json()["photo"]["parties"], 5);
    let camera = &folder.run("solve a.toml --json").expect(0).json()["camera"];
    assert_eq!((&camera["location"][0], &camera["set_by"]), (&900.0.into(), &"role_camera".into()));

    // The second role's camera cuts off every head, so the three parties with that role are flawed.
    let too_near = check("--set role.1.offset=200,0,60 --suggest").expect(1).json();
    assert_eq!(too_near["photo"]["flaws"]["cropped"], 3);
    assert_eq!(too_near["photo"]["worst"][0]["roles"][0], 8);
    assert_eq!(
        too_near["fixes"][0]["set"],
        serde_json::json!({ "settlement.computed_camera": true })
    );
    assert_eq!(too_near["fixes"][0]["flawed"], 0);
}
