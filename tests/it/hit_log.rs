//! Hit logs in the forms that spreadsheets and telemetry give them.

use curtaincall::internals::formats::hit_log::HitKind;
use proptest::prelude::*;

use crate::support::{assert_mentions, gbk, read_log, seeded, utf16};

fn amounts(text: &str) -> Vec<f64> {
    read_log(text).unwrap().rows.iter().map(|row| row.amount).collect()
}

#[test]
fn every_spelling_reads_like_the_clean_file() {
    let clean =
        "time,amount,max_health,critical,target\n0.5,4970,12000,0,铁山\n1.25,12.5,20,1,Aria\n";
    let summary = |bytes: &[u8]| {
        let log = read_log(bytes).unwrap();
        assert_eq!(log.warnings, []);
        let hit = |index: usize| {
            let row = log.rows[index];
            let target = log.names[row.target as usize].name.clone();
            (row.time, row.amount, log.max_health(index), row.kind(), target)
        };
        (0..log.rows.len()).map(hit).collect::<Vec<_>>()
    };
    let expected = [
        (0.5, 4970.0, Some(12000.0), HitKind::Damage, "铁山".to_owned()),
        (1.25, 12.5, Some(20.0), HitKind::Critical, "Aria".to_owned()),
    ];
    let european = "Target; Max Health ;TIME;Amount;Critical\n\
        Aria;20;1,25;12,5;yes\n\
        铁山;12.000;0,5;4 970;FALSE";
    let texts = [
        clean.to_owned(),
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.replace('\n', "\r"),
        clean.replace(',', "\t"),
        clean.replace("12.5", "１２．５"),
        format!("首领战, first try\n\n{}\n,,,,\n", clean.replace('\n', "\n\n")),
        clean.replace("4970,12000", "\"4,970\",\"12,000\""),
        european.into(),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16(clean), gbk(clean)]) {
        assert_eq!(summary(&bytes), expected, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_log_may_show_its_encoding_only_far_in() {
    let start = "time,amount,target,element\n".to_owned() + &"0,1,Ogre,fire\n".repeat(100_000);
    // In GBK the second byte of 東 is `|`, and that of 淺 is a backslash.
    let text = start + "1,闪避,東淺铁山,火焰\n";
    for bytes in [gbk(&text), utf16(&text), text.into_bytes()] {
        let log = read_log(bytes).unwrap();
        let last = log.rows.len() - 1;
        assert_eq!(log.names[log.rows[last].target as usize].name, "東淺铁山");
        assert_eq!(log.other_cells(last).collect::<Vec<_>>(), [("element", "火焰")]);
        assert_eq!(log.words, ["闪避"]);
    }
}

#[test]
fn a_log_that_is_cut_inside_a_character_keeps_its_encoding() {
    let text = "time,amount,target\n0,1,铁山\n1,1,铁山";
    let log = read_log(&text.as_bytes()[..text.len() - 1]).unwrap();
    assert_eq!(log.names[log.rows[0].target as usize].name, "铁山");
}

#[test]
fn equal_times_keep_the_files_order() {
    assert_eq!(amounts("time,amount\n2,1\n1,2\n1,3\n1,4"), [2.0, 3.0, 4.0, 1.0]);
}

#[test]
fn other_cells_settle_a_doubtful_mark() {
    assert_eq!(amounts("time\tamount\n1\t4,970\n2\t1,234,567"), [4970.0, 1_234_567.0]);
    assert_eq!(amounts("time\tamount\n1\t4,970\n2\t12,5"), [4.97, 12.5]);
    assert_eq!(amounts("time\tamount\n0.5\t4,970"), [4970.0]);
    assert_eq!(amounts("time;amount\n0,5;4.970"), [4970.0]);
    assert_eq!(amounts("time,amount\n1,4.970"), [4.97]);
}

#[test]
fn a_doubt_that_nothing_settles_is_told() {
    let log = read_log("time;amount\n1,250;5").unwrap();
    assert_mentions(&log.warnings[0], &["line 2", "time", "1250", "read as 1.250"]);
    assert_mentions(
        read_log("time;amount\n1;4,970").unwrap_err(),
        &["4970 or 4.970", "hits.decimal_mark"],
    );
    assert_mentions(read_log("time\tamount\n1\t4,970").unwrap_err(), &["line 2", "4970 or 4.970"]);
}

#[test]
fn a_bad_log_is_named_by_line_and_column() {
    for (text, words) in [
        (
            "title\r\n\r\ntime,amount\r\n\r\n1,5\r\n\r\n2,lots\r\n",
            &["line 7", "column 2 (amount)", "`lots`"][..],
        ),
        ("time,amount\n1,", &["line 2", "amount", "empty"]),
        ("time,amount\n1,-", &["line 2", "not a number"]),
        ("time,amount\nNaN,1", &["line 2", "time"]),
        ("time,amount\n1,1e39", &["line 2", "amount"]),
        ("time,amount,max_health\n1,1,0", &["max_health", "above 0"]),
        ("time,amount,critical\n1,1,maybe", &["critical", "maybe"]),
        ("time,amount\n1,4,970", &["line 2", "more cells"]),
        ("time,amount,target\n1,5,\"a\nb\"\n2,x,c", &["line 4"]),
        ("time,amount,target\n1,5,\"Aria\n2,6,Pip\n", &["line 2", "quote"]),
        ("time,points\n1,5", &["line 1", "amount"]),
        ("time,amount,Amount\n1,5,6", &["two columns"]),
        ("PK\x03\x04", &["workbook"]),
        ("", &["no header"]),
    ] {
        assert_mentions(read_log(text).unwrap_err(), words);
    }
}

#[test]
fn lost_digits_and_near_miss_columns_are_warned_of() {
    let log = read_log("time,amount,was_critical\n1,16777217,1").unwrap();
    assert_mentions(&log.warnings[0], &["was_critical", "`critical`"]);
    assert_mentions(&log.warnings[1], &["16777217 shows as 16777216"]);
}

#[test]
fn more_than_ten_million_hits_are_refused() {
    let rows = "0,1\n".repeat(10_000_001);
    let problem = read_log(format!("time,amount\n{rows}")).unwrap_err();
    assert_mentions(problem, &["line 10000002", "10 million"]);
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_body_gives_sorted_hits_or_a_problem(body in "[0-9,;.\"\n\r e万-]{0,60}") {
        match read_log(format!("time,amount,x\n{body}")) {
            Ok(log) => prop_assert!(log.rows.is_sorted_by_key(|row| row.time)),
            Err(problem) => prop_assert!(problem.line >= Some(2), "{problem}"),
        }
    }
}
