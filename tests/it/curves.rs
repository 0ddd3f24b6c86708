//! Unreal's curve maths.

use curtaincall::internals::unreal::{Curve, Interpolation, Key};

use crate::support::{assert_mentions, parse};

fn cubic(time: f64, value: f64, tangent: f64) -> Key {
    Key { interpolation: Interpolation::Cubic, tangents: [tangent; 2], ..Key::linear(time, value) }
}

#[track_caller]
fn assert_values(curve: &Curve, expected: &[(f64, f64)]) {
    for &(time, value) in expected {
        assert!(
            (curve.value_at(time) - value).abs() < 1e-9,
            "{} at {time}, not {value}",
            curve.value_at(time)
        );
    }
}

#[test]
fn the_left_key_rules_its_segment_and_the_ends_hold() {
    let mut curve = Curve::through(&[(1.0, 10.0), (2.0, 20.0), (4.0, 0.0)]);
    curve.keys[0].interpolation = Interpolation::Constant;
    assert_values(&curve, &[(0.0, 10.0), (1.999, 10.0), (2.0, 20.0), (3.5, 5.0), (9.0, 0.0)]);
    assert_values(&Curve::default(), &[(1.0, 0.0)]);
}

#[test]
fn a_cubic_uses_its_stored_tangents_and_may_overshoot() {
    assert_values(
        &Curve { keys: vec![cubic(0.0, 0.0, 0.0), cubic(2.0, 1.0, 0.0)] },
        &[(0.5, 0.15625), (1.0, 0.5)],
    );
    // Hermite at the middle: the mean, plus an eighth of the duration times the tangents' difference.
    assert_values(&Curve { keys: vec![cubic(0.0, 0.0, 4.0), cubic(2.0, 1.0, 0.0)] }, &[(1.0, 1.5)]);
}

#[test]
fn a_weight_is_the_handles_length() {
    // A 3-4-5 handle puts the control points at (0, 0), (0.6, 0.8), (2, 1) and (3, 1).
    let weighted = Key { weights: [None, Some(1.0)], ..cubic(0.0, 0.0, 4.0 / 3.0) };
    assert_values(
        &Curve { keys: vec![weighted, cubic(3.0, 1.0, 0.0)] },
        &[(0.0, 0.0), (1.35, 0.8)],
    );
}

#[test]
fn auto_tangents_span_the_neighbours_and_are_flat_at_the_ends() {
    let text = "popup.motion.scale = [{time=1,value=4}, {time=0,value=1,mode='cubic'}, {time=0.25,value=9}, {time=0.5,value=2,leave=7}]";
    let keys = parse(text).unwrap().scene.popup.motion.scale.keys;
    assert_eq!(
        keys.iter().map(|key| key.tangents).collect::<Vec<_>>(),
        [[0.0; 2], [2.0; 2], [0.0, 7.0], [0.0; 2]]
    );
    assert_mentions(
        parse("popup.motion.scale = []").err().unwrap(),
        &["popup.motion.scale", "keys"],
    );
    assert_mentions(
        parse("popup.motion.scale = [{time=0,value=1,eas=1}]").err().unwrap(),
        &["`eas`"],
    );
}
