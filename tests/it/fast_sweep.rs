//! Holds the sweep, which skips, guesses and remembers, to a plain look at every moment.

use curtaincall::internals::analysis::framing::{
    FlawSet, Party, PartyJudge, PhotoJudge, SweepInputs,
};
use curtaincall::internals::scene::{
    BodyType, FigureSettings, Fit, FormationShape, GroundKind, LooseText,
};
use curtaincall::internals::world::later_moments;
use glam::dvec3;
use proptest::prelude::*;

use crate::poses::adventurers;
use crate::support::{preview_of, seeded};

fn plain_flaws(inputs: &SweepInputs, party: Party, screen: usize) -> FlawSet {
    let stage = inputs.stage(party);
    let times = later_moments(stage.slots.iter().map(|slot| &slot.body), 0.0);
    let judge = PhotoJudge::new(&stage.rig, &stage.site, &inputs.rules);
    stage.with_framed(|framed| {
        let found =
            [0.0].into_iter().chain(times).flat_map(|secs| judge.flaws_at(framed, screen, secs));
        found.map(|it| it.flaw).collect()
    })
}

prop_compose! {
    /// A capsule, or the adventurer in some pose with some of its props.
    fn any_role()(pose in 0..4usize, prop in 0..3usize, scale in 0.5..1.3, radius in 20.0..60.0) -> BodyType {
        let Some(pose) = ["Cheer", "Attack", "Idle"].get(pose) else {
            return BodyType { radius: Some(radius), height: Some(180.0 * scale), ..BodyType::default() };
        };
        let hide = vec![LooseText(["Staff", "H*t", "S*d"][prop].into())];
        let mut figure = FigureSettings { scale, hide, ..adventurers(1, pose).body_types[0].figure.clone() };
        if prop == 0 {
            (figure.poses.mvp, figure.poses.end) = (Some("Attack".into()), Some("Idle".into()));
        }
        BodyType { radius: Some(radius), figure, ..BodyType::default() }
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn the_sweep_finds_just_the_flaws_that_a_plain_look_at_every_moment_does(
        roles in prop::collection::vec(any_role(), 3),
        (shape, fit) in (0..4usize, 0..3usize),
        (across, yaw) in (-900.0..900.0, -60.0..60.0),
        (pitch, turn_in) in (-25.0..3.0, prop::sample::select(&[0.0, 0.0, 0.7][..])),
        parties in prop::collection::vec(prop::collection::vec(0..3u8, 2..=6), 5),
    ) {
        let mut scene = adventurers(0, "Idle");
        scene.body_types = roles.into_iter().zip(1..).map(|(role, id)| BodyType { id, ..role }).collect();
        scene.unlisted_dungeon.ground.kind = GroundKind::Dungeon;
        scene.unlisted_dungeon.move_to(dvec3(-50.0, across, 0.0), yaw);
        (scene.formation.shape, scene.formation.turn_in) = (FormationShape::ALL[shape], turn_in);
        (scene.camera.fit, scene.camera.pitch) = (Fit::ALL[fit], pitch);
        let inputs = SweepInputs::new(&preview_of(scene).scene);
        let line_ups = inputs.line_ups();
        let judge = PartyJudge::new(&line_ups);
        for party in parties.iter().map(|types| Party::of(types)) {
                        let ways: Vec<_> = line_ups.of(party, |ways| ways.iter().map(|it| it.party).collect());
            for (screen, &(flaws, _)) in judge.judge(party).screens.iter().enumerate() {
                let plain = ways.iter().fold(FlawSet::NONE, |all, &way| all | plain_flaws(&inputs, way, screen));
                prop_assert_eq!(flaws, plain, "{:?} on screen {}", party, screen);
            }
        }
    }
}
