//! Unreal's curves: their maths, their files and baking them to CSV.

use curtaincall::internals::formats::unreal::{
    Curve, CurveAsset, Extrapolation, Interpolation, Key,
};
use proptest::prelude::*;
use serde_json::json;

use crate::support::{Folder, assert_mentions, parse, seeded};

fn cubic(time: f64, value: f64, tangent: f64) -> Key {
    Key { interpolation: Interpolation::Cubic, tangents: [tangent; 2], ..Key::linear(time, value) }
}

#[track_caller]
fn assert_values(curve: &Curve, expected: &[(f64, f64)]) {
    for &(time, value) in expected {
        let actual = curve.value_at(time);
        assert!((actual - value).abs() < 1e-9, "{actual} at {time}, not {value}");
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
        &Curve::new(vec![cubic(0.0, 0.0, 0.0), cubic(2.0, 1.0, 0.0)]),
        &[(0.5, 0.15625), (1.0, 0.5)],
    );
    // Hermite at the middle: the mean, plus an eighth of the duration times the tangents' difference.
    assert_values(&Curve::new(vec![cubic(0.0, 0.0, 4.0), cubic(2.0, 1.0, 0.0)]), &[(1.0, 1.5)]);
}

#[test]
fn a_weight_is_the_handles_length() {
    // A 3-4-5 handle puts the control points at (0, 0), (0.6, 0.8), (2, 1) and (3, 1).
    let weighted = Key { weights: [None, Some(1.0)], ..cubic(0.0, 0.0, 4.0 / 3.0) };
    assert_values(&Curve::new(vec![weighted, cubic(3.0, 1.0, 0.0)]), &[(0.0, 0.0), (1.35, 0.8)]);
}

#[test]
fn auto_tangents_span_the_neighbours_and_are_flat_at_the_ends() {
    let text = "popup.motion.scale = [
        { time = 1, value = 4 },
        { time = 0, value = 1, mode = 'cubic' },
        { time = 0.25, value = 9 },
        { time = 0.5, value = 2, leave = 7 },
    ]";
    let keys = parse(text).unwrap().scene.popup.motion.scale.keys;
    assert_eq!(
        keys.iter().map(|key| key.tangents).collect::<Vec<_>>(),
        [[0.0; 2], [2.0; 2], [0.0, 7.0], [0.0; 2]]
    );
}

#[test]
fn a_bad_curve_in_a_scene_is_refused() {
    assert_mentions(
        parse("popup.motion.scale = []").err().unwrap(),
        &["popup.motion.scale", "keys"],
    );
    assert_mentions(
        parse("popup.motion.scale = [{time=0,value=1,eas=1}]").err().unwrap(),
        &["`eas`"],
    );
}

#[test]
fn each_extrapolation_works_on_both_sides() {
    use Extrapolation::{Constant, Cycle, CycleWithOffset, Linear, Oscillate};
    for (mode, before, after) in [
        (Constant, 0.0, 6.0),
        (Linear, -2.0, 11.0),
        (Cycle, 5.0, 2.0),
        (CycleWithOffset, -1.0, 14.0),
        (Oscillate, 2.0, 2.0),
    ] {
        let curve = Curve {
            before: mode,
            after: mode,
            ..Curve::through(&[(1.0, 0.0), (2.0, 4.0), (3.0, 6.0)])
        };
        assert_values(&curve, &[(0.5, before), (5.5, after), (3.0, 6.0)]);
        assert_values(
            &Curve { keys: vec![Key::linear(1.0, 7.0); 2], ..curve },
            &[(0.0, 7.0), (2.0, 7.0)],
        );
    }
}

#[test]
fn every_file_form_gives_the_same_curve() {
    let fmodel = json!({"Keys": [
        {"Value": 1},
        {"Time": 2, "Value": 3, "InterpMode": "ERichCurveInterpMode::RCIM_Linear"},
    ]});
    let editor = json!({
        "keys": [{"time": 2, "value": 3}, {"time": 0, "value": 1}],
        "defaultValue": f32::MAX,
    });
    let unset = json!({"DefaultValue": f32::MAX});
    // What is under `Properties` wins over what is beside it.
    let with_properties = json!({
        "Type": "CurveVector",
        "Properties": {"FloatCurves[1]": fmodel},
        "FloatCurves": [fmodel, fmodel, fmodel],
    });
    for text in [
        "0,0,1,0\n2,0,3,0\n".to_owned(),
        "Time;X;Y;Z\r\n\r\n2,0;0;3;0\r\n0;0;1,0;0\r\n".into(),
        "Ease; second try\n0,0,1,0\n2,0,3,0\n".into(),
        "0,0,1,0\t\n2,0,3,0\n".into(),
        json!([{"Type": "Other"}, with_properties]).to_string(),
        json!([{"Type": "CurveVector", "FloatCurves": [{}, fmodel, unset]}]).to_string(),
        json!({"floatCurves": [{}, editor, {}]}).to_string(),
    ] {
        let channels = CurveAsset::parse(&text).unwrap().channels;
        let values: Vec<_> = channels.iter().map(|channel| channel.value_at(0.5)).collect();
        assert_eq!(values, [0.0, 1.5, 0.0], "{text}");
    }
}

#[test]
fn a_curves_numbers_are_read_as_spreadsheets_and_chinese_keyboards_write_them() {
    for text in [
        "0,0;0,0\n2,0;1200,5",
        "0;0\n2;1.200,5",
        "0;0\n2;1\u{a0}200,5",
        "０，０\n２，１２００．５",
        "0\t0\n2\t1,200.5",
    ] {
        assert_eq!(CurveAsset::parse(text).unwrap().channels[0].value_at(1.0), 600.25, "{text}");
    }
}

#[test]
fn a_bad_curve_file_says_where() {
    for (text, words) in [
        ("0,0\n1,x", &["line 2", "column 2", "\"x\"", "plain number"][..]),
        ("0,5;1,5\n1;x", &["line 2", "column 2", "\"x\""]),
        ("0,0\n1", &["line 2", "one cell"]),
        ("0,0\n1,1,1", &["line 2", "3 cells"]),
        ("", &["no keys"]),
        ("[{\"Name\": 1}]", &["no curve"]),
        (r#"{"keys": [{"interpMode": "smooth"}]}"#, &["key 1", "RCIM_Cubic"]),
    ] {
        assert_mentions(CurveAsset::parse(text).unwrap_err(), words);
    }
}

#[test]
fn the_command_samples_warns_and_bakes() {
    let folder = Folder::new();
    let ease = json!({"keys": [{"interpMode": "RCIM_Cubic"}, {"time": 1, "value": 1}]});
    folder.write("a.json", json!({"floatCurves": [ease, {"defaultValue": 2}]}).to_string());
    let ran = folder.run("curve a.json --at -1 --at 0.25 --json -o b.csv").expect(0);
    assert_eq!(ran.json(), json!({"values": [[0.0, 2.0, 0.0], [0.15625, 2.0, 0.0]]}));
    assert_mentions(ran.stderr, &["Y channel has no keys", "within 0.001"]);
    assert_mentions(folder.read("b.csv"), &["0.25,0.15625,2,0\n"]);
}

/// A key at time 0. Its handles are too short to fold a segment back on itself.
fn any_key() -> impl Strategy<Value = Key> {
    let interpolation = prop::sample::select(Interpolation::ALL.to_vec());
    let parts = (-2.0..2.0, -5.0..5.0, interpolation, prop::option::of(0.01..0.08));
    parts.prop_map(|(value, tangent, interpolation, weight)| Key {
        interpolation,
        weights: [weight; 2],
        ..cubic(0.0, value, tangent)
    })
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_baked_curve_stays_within_its_tolerance(
        mut keys in prop::collection::vec(any_key(), 2..6),
        tolerance in prop::sample::select(vec![0.01, 0.001, 0.0001]),
    ) {
        for (index, key) in keys.iter_mut().enumerate() {
            key.time = 0.2 * index as f64;
        }
        let asset = CurveAsset { channels: vec![Curve::new(keys)] };
        let baked = CurveAsset::parse(&asset.bake(tolerance).unwrap()).unwrap();
        // The offset keeps the times off the keys, where a step is baked as a short ramp.
        for time in (0..1000).map(|step| (f64::from(step) + 0.37) / 1000.0) {
            let error = baked.channels[0].value_at(time) - asset.channels[0].value_at(time);
            prop_assert!(error.abs() <= tolerance, "{error} at {time}");
        }
    }
}
