//! Advice on a log that does not load is tried on the file before it is given.

use crate::support::{Folder, assert_mentions};

fn advice_on(text: &str) -> String {
    let folder = Folder::new();
    folder.write("a.log", text);
    folder.run("popups --hits a.log").expect(2).stderr
}

/// It jumps about as amounts do.
fn amount(row: u32) -> u32 {
    40 + row * 7919 % 500
}

#[test]
fn flags_ids_and_places_are_taken_for_neither_time_nor_amount() {
    let row = |it: u32| {
        let (flag, skill, place) =
            (u32::from(it > 20), 9000 + it % 3, 5000 + it * it % 7 + 90 * (it % 30));
        format!("{flag},{skill},{place},{:.2},{}\n", f64::from(it) * 0.75, amount(it))
    };
    let advice = advice_on(&(0..41).map(row).collect::<String>());
    assert_mentions(advice, &["41 hits over 30.0 s", "time=4", "amount=5"]);
}

#[test]
fn a_place_is_the_victims_and_snapshots_do_not_hide_the_hits() {
    let snapshot = format!("{{\"ts\":1,\"is\":\"world\",\"cells\":{:?}}}\n", [0; 2000]);
    let hit = |it: u32| {
        let who = r#""attacker":{"x":1,"name":"Pip"},"victim":{"x":2,"name":"Imp"}"#;
        format!("{{\"ts\":{it},\"is\":\"blow\",{who},\"dealt\":{}}}\n", amount(it))
    };
    let advice = advice_on(&(snapshot + &(2..6).map(hit).collect::<String>()));
    assert_mentions(
        advice,
        &["4 hits", "amount=dealt", "x=victim.x", "target=victim.name", "values=blow"],
    );
}

#[test]
fn a_stamps_format_is_worked_out_from_the_file() {
    let advice = advice_on("1/3/2026 23:59:59,Pip,70\n2/3/2026 00:00:01,Pip,95\n");
    assert_mentions(advice, &["over 2.0 s", "'hits.time_format=%d/%m/%Y %H:%M:%S'"]);
}

#[test]
fn with_nothing_convincing_the_columns_are_shown_and_no_options() {
    let advice = advice_on("9:00:01 swing,Pip,70\n9:00:02 aura,Pip,3\n9:00:03 swing,Pip,95\n");
    assert_mentions(&advice, &["No choice of columns", "1 = `9:00:01 swing`", "hits.pattern"]);
    assert!(!advice.contains("--set"), "{advice}");
}

#[test]
fn a_log_that_was_cut_short_still_gets_advice() {
    let rows: String = (0..150).map(|it| format!("{it}.5,{}\n", amount(it))).collect();
    let advice = advice_on(&format!("elapsed,dealt\n{rows}150."));
    assert_mentions(advice, &["150 hits", "amount=dealt", "skip_bad_rows=true"]);
}

#[test]
fn a_column_of_damage_and_heal_is_the_kind_whatever_its_name() {
    let row = |it: u32| format!("{it}.5,{},{}\n", ["damage", "heal"][it as usize % 2], amount(it));
    let advice =
        advice_on(&format!("elapsed,event,total\n{}", (0..12).map(row).collect::<String>()));
    assert_mentions(advice, &["12 hits", "kind=event"]);
}
