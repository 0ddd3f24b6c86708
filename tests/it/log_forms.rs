//! The forms of a log's lines, times and amounts, and the questions that doubtful ones raise.

use curtaincall::internals::base::problem::Result;
use curtaincall::internals::formats::hit_log::{HitKind, HitLog};
use proptest::prelude::*;

use crate::support::{assert_mentions, parse, seeded};

/// `settings` are the lines of a scene's `[hits]`.
fn read(text: &str, settings: &str) -> Result<HitLog> {
    HitLog::read(text.as_bytes(), &parse(&format!("[hits]\n{settings}"))?.scene.hits.mapping())
}

/// Each hit's time and amount. A heal's amount is negative here.
fn hits(text: &str, settings: &str) -> Vec<(f64, f64)> {
    let log = read(text, settings).unwrap();
    let sign = |kind| if kind == HitKind::Heal { -1.0 } else { 1.0 };
    log.rows.iter().map(|row| (row.time, row.amount * sign(row.kind()))).collect()
}

#[test]
fn a_pattern_reads_free_text_and_passes_over_other_lines() {
    let text = "Welcome!\n<0:01> Pip hits for 70\n<0:02> Pip waves\n<0:04> Pip hits for 95\n";
    let pattern = r"pattern = '^<(?<time>.+)> \w+ hits for (?<amount>\d+)$'";
    assert_eq!(hits(text, pattern), [(0.0, 70.0), (3.0, 95.0)]);
    for (pattern, why) in [("(", "unclosed"), ("hits", "named group"), ("(?<time>§)", "no line")] {
        let problem = read(text, &format!("pattern = '{pattern}'")).unwrap_err();
        assert_mentions(problem, &["hits.pattern", why]);
    }
}

#[test]
fn a_time_format_reads_any_stamp() {
    for (format, first, second) in [
        ("%m/%d/%Y %I:%M:%S%.f %p", "2/28/2026 11:59:59 PM", "3/1/2026 12:00:00.5 AM"),
        ("%d.%m.%Y %H:%M:%S%.f", "1.3.2026 23:59:59", "2.3.2026 00:00:00.5"),
        ("%m/%d %H:%M:%S%.f", "12/31 23:59:59", "1/1 00:00:00.5"),
        ("%Hh%Mm%S%.fs", "23h59m59s", "00h00m00.5s"),
        ("%Mm%S%.f", "01m59", "02m00.5"),
    ] {
        let text = format!("time,amount\n{first},7\n{second},8");
        assert_eq!(hits(&text, &format!("time_format = '{format}'")), [(0.0, 7.0), (1.5, 8.0)]);
        assert_mentions(read(&text, "").unwrap_err(), &["line 2", "hits.time_format"]);
        assert_mentions(read(&text, "time_format = '%Y!'").unwrap_err(), &["line 2", "not fit"]);
    }
}

#[test]
fn plain_times_take_their_unit_from_the_setting_the_header_or_their_size() {
    let secs = |header: &str, first: f64, step: f64, settings: &str| {
        let rows: String =
            (0..21).map(|it| format!("{},9\n", first + step * f64::from(it))).collect();
        read(&format!("{header},amount\n{rows}"), settings).map(|log| log.duration())
    };
    assert_mentions(
        secs("time", 0.0, 50.0, "").unwrap_err(),
        &["1000 s", " 1 s", "hits.time_unit"],
    );
    assert_eq!(secs("time", 0.0, 50.0, "time_unit = 's'").unwrap(), 1000.0);
    assert_eq!(secs("time", 0.0, 4.0, "").unwrap(), 80.0);
    assert_eq!(secs("time_ms", 0.0, 50.0, "").unwrap(), 1.0);
    assert_eq!(secs("时间(毫秒)", 0.0, 50.0, "").unwrap(), 1.0);
    assert_eq!(secs("Time (s)", 0.0, 50.0, "").unwrap(), 1000.0);
    assert_eq!(secs("time", 1.8e12, 50.0, "").unwrap(), 1.0);
    assert_eq!(secs("time", 1.8e9, 50.0, "").unwrap(), 1000.0);
    assert_eq!(secs("time", 45_000.25, 2.0 / 86_400.0, "").unwrap(), 40.0);
}

#[test]
fn hits_keep_their_order_when_summer_time_ends() {
    let text = "time,amount\n2025-11-02 01:59:50,1\n2025-11-02 01:00:10,2";
    assert_eq!(hits(text, ""), [(0.0, 1.0), (20.0, 2.0)]);
    let zoned = "time,amount\n2025-11-02T01:59:50Z,1\n2025-11-02T01:00:10Z,2";
    assert_eq!(hits(zoned, ""), [(0.0, 2.0), (3580.0, 1.0)]);
}

#[test]
fn heals_are_told_by_a_type_a_healing_column_or_a_sign() {
    let expected = [(1.0, 30.0), (2.0, -8.0)];
    assert_eq!(hits("time,amount,type\n1,30,fire\n2,8,Heal", ""), expected);
    assert_eq!(hits("time,damage,healing\n1,30,\n2,,8", ""), expected);
    assert_eq!(hits("time,damage,healing\n1,30,8", ""), [(1.0, 30.0), (1.0, -8.0)]);
    let signed = "time,amount\n1,-30\n2,+8";
    assert_eq!(hits(signed, "amount_form = 'signed'"), expected);
    assert_mentions(read(signed, "").unwrap_err(), &["line 2", "negative", "hits.amount_form"]);
}

#[test]
fn amounts_are_read_in_the_form_and_with_the_mark_that_are_chosen() {
    let hex = "time,amount\n1,1E2\n2,0xff";
    assert_eq!(hits(hex, "amount_form = 'hex'"), [(1.0, 482.0), (2.0, 255.0)]);
    assert_eq!(hits("time;amount\n1;2,500", "decimal_mark = 'point'"), [(1.0, 2500.0)]);
    assert_eq!(hits("time;amount\n1;2,500", "decimal_mark = 'comma'"), [(1.0, 2.5)]);
}

#[test]
fn unreals_log_may_use_colons_and_must_have_one_category_of_hits() {
    let text = "[2026.01.05-08.00.00:000][ 1]LogFight: Hit: Damage: 21.0, Victim: Big Imp, At: X=1 Y=2\n\
        [2026.01.05-08.00.02:000][ 2]LogBank: Amount = 500\n";
    assert_mentions(read(text, "").unwrap_err(), &["LogFight, LogBank", "hits.keep"]);
    let log = read(text, "keep = [{ column = 'category', values = ['LogFight'] }]").unwrap();
    assert_eq!((log.rows.len(), log.rows[0].amount, log.location(0)[0]), (1, 21.0, Some(1.0)));
    assert_eq!(log.names[log.rows[0].target as usize].name, "Big Imp");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_pattern_or_time_format_causes_a_panic(
        format in "(%[YymdHIMSfpzsj]|[:/ ]){1,5}", stamp in "[0-9:/ +-]{1,14}", rest in "[(|)*?.a]{0,4}",
    ) {
        let settings = format!("time_format = '{format}'\npattern = '(?<time>.*),(?<amount>.){rest}'");
        if let Ok(log) = read(&format!("{stamp},1\n{stamp}1,2"), &settings) {
            prop_assert!(log.rows.is_sorted_by_key(|row| row.time));
        }
    }
}
