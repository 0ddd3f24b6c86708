//! The formations: their layouts, and their way through the sweep, the run and the hand-off.

use curtaincall::internals::scene::{
    ArcWraps, Fit, Flaw, FormationOrder, FormationShape, ResultsFrom, Scene, Screen, Stat,
};
use curtaincall::internals::world::{Stage, place_by_hand};
use proptest::prelude::*;

use crate::flaws::{sweep, three_types};
use crate::runs::Run;
use crate::stage::any_scene;
use crate::support::{Folder, assert_mentions, assert_near, party, seeded, stage_of};

fn in_shape(shape: FormationShape, body_types: &[i64]) -> Scene {
    let mut scene = party(body_types);
    scene.formation.shape = shape;
    scene
}

#[test]
fn a_v_steps_back_from_its_middle() {
    let slots = stage_of(&in_shape(FormationShape::V, &[3; 3])).slots;
    assert_near(slots[0].feet, [-58.0, -100.0, 10.0]);
    assert_near(slots[1].feet, [0.0, 0.0, 10.0]);
}

#[test]
fn an_arc_keeps_its_spacing_and_wraps_either_way() {
    let mut scene = in_shape(FormationShape::Arc, &[3; 5]);
    for (wraps, ahead) in [(ArcWraps::Toward, true), (ArcWraps::Away, false)] {
        scene.formation.arc_wraps = wraps;
        let slots = stage_of(&scene).slots;
        assert!(
            slots.windows(2).all(|pair| (pair[0].feet.distance(pair[1].feet) - 100.0).abs() < 1e-9)
        );
        assert_eq!(slots[0].feet.x > 0.0, ahead);
    }
}

#[test]
fn two_rows_put_the_shorter_half_in_front_and_hide_no_face() {
    let mut scene = in_shape(FormationShape::TwoRows, &[6, 1, 5, 2, 4, 3]);
    for slot in stage_of(&scene).slots {
        assert_eq!(slot.feet.x == 0.0, slot.member.body_type <= 3, "{slot:?}");
    }
    scene.camera.fit = Fit::Adaptive;
    assert_eq!(sweep(&scene).total.with(Flaw::FaceHidden).parties, 0);
}

#[test]
fn turning_in_faces_each_member_toward_the_camera() {
    let mut scene = party(&[3; 5]);
    scene.formation.turn_in = 1.0;
    let Stage { slots, shot, .. } = stage_of(&scene);
    for slot in slots {
        let to_camera = (shot.pose.location - slot.feet).truncate().to_angle().to_degrees();
        assert!((slot.yaw - to_camera).abs() < 0.1, "{} {to_camera}", slot.yaw);
    }
}

#[test]
fn taking_a_shape_in_hand_moves_nobody_and_other_sizes_can_stay_in_the_row() {
    let mut scene = in_shape(FormationShape::TwoRows, &[6, 1, 5, 2, 4]);
    let before = stage_of(&scene);
    place_by_hand(&mut scene.formation, &before.positions);
    for slot in stage_of(&scene).slots {
        let was = before.slots.iter().find(|was| was.member == slot.member).unwrap();
        assert!(slot.feet.distance(was.feet) < 0.1);
    }
    scene.members.pop();
    scene.formation.carry_over = false;
    assert_eq!(stage_of(&scene).slots, stage_of(&party(&[6, 1, 5, 2])).slots);
}

#[test]
fn a_sweep_tries_each_body_type_as_the_mvp() {
    let mut scene = three_types();
    scene.camera.fit = Fit::Adaptive;
    scene.formation.shape = FormationShape::V;
    scene.formation.v_depth = 2.0;
    scene.check.party_size = [3, 3];
    let by_size = sweep(&scene);
    scene.formation.order = FormationOrder::MvpFirst;
    let by_mvp = sweep(&scene);
    // With a giant at the front of a deep V, the small members vanish behind them.
    assert_eq!(by_mvp.parties, by_size.parties);
    assert!(by_mvp.flawed() > by_size.flawed());
    assert_eq!(by_mvp.worst[0].party.ranked().next(), Some(2));
}

#[test]
fn the_run_puts_its_own_mvp_in_the_middle_and_fits_the_players_screen() {
    let mut scene = crate::settlement::scene("", "6 Settle");
    scene.formation.order = FormationOrder::MvpFirst;
    scene.camera.fit = Fit::Adaptive;
    // The server's MVP is neither the first member nor one whom the scene names.
    scene.settlement.results = ResultsFrom::Typed;
    let last = scene.members.len() - 1;
    scene.members[last].results[Stat::ALL[0]] = 1000.0;
    let mut run = Run::of(scene.clone());
    assert_eq!(run.at(8.0).client.settlement.featured(), Some(last));

    scene.settlement.mvp = Some(scene.members[last].uid);
    let expected = stage_of(&scene);
    assert_eq!(run.show.slot_of(last), &expected.slots[scene.members.len() / 2]);
    let portrait = Screen::shape(9.0, 16.0).aspect();
    assert_eq!(run.show.view(portrait), expected.photo_view(portrait));
    assert_ne!(run.show.view(portrait).pose, expected.shot.pose);
}

#[test]
fn the_hand_off_tells_the_shape_the_frame_and_each_place() {
    let folder = Folder::new();
    folder.run("export -o v --set formation.shape=v --set camera.fit=adaptive --set camera.frame=0.1,0.1,0.9,0.7").expect(0);
    assert_mentions(
        folder.read("v/framing/constants.ini"),
        &["\nshape=v\n", "\nv_depth=0.58\n", "\nframe=0.1,0.1,0.9,0.7\n"],
    );

    let place = "{ party_size = 2, slot = 1, at = [80, 30], turn = -15 }";
    folder.write(
        "a.toml",
        format!("format = 1\nformation = {{ shape = 'custom', place = [{place}] }}"),
    );
    folder.run("export a.toml -o custom").expect(0);
    assert_mentions(
        folder.read("custom/framing/Places.csv"),
        &["Party_2_Slot_1", "X=-30", "Y=80", "-15"],
    );
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_two_capsules_overlap_in_any_computed_shape(
        mut scene in any_scene(),
        shape in 0..4usize,
        mvp_step in proptest::option::of(0.0..300.0),
        v_depth in -3.0..3.0,
        arc_radius in 10.0..1000.0,
        row_opening in 0.0..2.0,
    ) {
        let formation = &mut scene.formation;
        formation.shape = FormationShape::ALL[shape];
        formation.v_depth = v_depth;
        formation.arc_radius = arc_radius;
        formation.row_opening = row_opening;
        if let Some(step) = mvp_step {
            formation.order = FormationOrder::MvpFirst;
            formation.mvp_step = step;
        }
        let slots = stage_of(&scene).slots;
        for (index, a) in slots.iter().enumerate() {
            for b in &slots[..index] {
                prop_assert!((a.feet - b.feet).truncate().length() >= a.body.radius + b.body.radius - 1e-6);
            }
        }
    }
}
