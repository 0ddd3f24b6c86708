//! The kinds of log that games write, their times and words, and the guess at how to read them.

use curtaincall::internals::formats::hit_log::{HitKind, HitLog, LogColumn, LogMapping, LogSample};
use curtaincall::internals::scene::Document;
use proptest::prelude::*;

use crate::support::{Folder, assert_mentions, gbk, read_log, seeded, utf16};

/// A time, an amount, a kind, a source and a target.
type Hit = (f64, f64, HitKind, String, String);

fn hits_of(log: &HitLog) -> Vec<Hit> {
    let name = |index: u32| log.names[index as usize].name.clone();
    let rows = log.rows.iter();
    rows.map(|row| (row.time, row.amount, row.kind(), name(row.source), name(row.target))).collect()
}

fn times_of(cells: &[&str]) -> Vec<f64> {
    let rows: Vec<_> = cells.iter().map(|cell| format!("\"{cell}\",1\n")).collect();
    let log = read_log(format!("time,amount\n{}", rows.concat())).unwrap();
    log.rows.iter().map(|row| (row.time * 1e6).round() / 1e6).collect()
}

/// `settings` are the lines of a scene's `[hits]`.
fn mapping(settings: &str) -> LogMapping {
    let scene = format!("format = 1\n[hits]\n{settings}");
    Document::parse(&scene, None, &[]).unwrap().scene.hits.mapping()
}

const TELEMETRY: &str = r#"{"at_ms":0,"event":"hit","by":"Aria","victim":{"name":"食人魔"},"result":{"dealt":120,"crit":false}}
{"at_ms":400,"event":"chat","text":"run!"}
{"at_ms":1500,"event":"hit","by":"Pip","victim":{"name":"Imp"},"result":{"dealt":4970,"crit":true}}
"#;
const UNREAL: &str = "Log file open, 03/01/26 10:15:00\nLogInit: Build: 5.4\n\
    [2026.03.01-10.15.29:000][  1]LogNet: Join succeeded: Aria\n\
    [2026.03.01-10.15.30:250][ 27]LogCombat: Display: Hit Damage=120 Instigator=Aria Victim=食人魔 Crit=0\n\
    [2026.03.01-10.15.31:750][ 99]LogCombat: Hit Damage=4970, Instigator=\"Pip\", Victim=Imp, Crit=true\n";
const NO_HEADER: &str = "10:15:30.250|Aria|食人魔|120|no\n10:15:31.750|Pip|Imp|4970|yes\n";

fn expected_hits() -> [Hit; 2] {
    [
        (0.0, 120.0, HitKind::Damage, "Aria".into(), "食人魔".into()),
        (1.5, 4970.0, HitKind::Critical, "Pip".into(), "Imp".into()),
    ]
}

#[test]
fn every_kind_of_log_gives_the_same_hits_however_it_is_saved() {
    let of_telemetry = "time_unit = 'ms'\nkeep = [{ column = 'event', values = ['HIT'] }]\n\
        columns = { time = 'at_ms', amount = 'result.dealt', critical = 'result.crit', source = 'by', target = 'victim.name' }";
    let array =
        format!("[\n{}\n]", TELEMETRY.trim().replace('\n', ",\n").replace(",\"", ",\n  \""));
    for (text, settings) in [
        ("Timestamp,Attacker,Victim,DMG,is_crit\n0,Aria,食人魔,120,0\n1.5,Pip,Imp,4970,1\n", ""),
        ("时间,攻击者,目标,伤害,暴击\n0:00.0,Aria,食人魔,120,否\n0:01.5,Pip,Imp,4970,是\n", ""),
        (NO_HEADER, "columns = { time = 1, source = 2, target = 3, amount = 4, critical = 5 }"),
        (TELEMETRY, of_telemetry),
        (&array, of_telemetry),
        (&TELEMETRY.replace("\"hit\"", "\"ｈｉｔ\""), of_telemetry),
        (UNREAL, "keep = [{ column = 'category', values = ['LogCombat'] }]"),
    ] {
        let for_windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        for bytes in [text.into(), for_windows.into_bytes(), utf16(text), gbk(text)] {
            let log = HitLog::read(&bytes[..], &mapping(settings)).unwrap();
            assert_eq!((hits_of(&log), log.warnings), (expected_hits().into(), vec![]), "{text}");
        }
    }
}

#[test]
fn dates_and_clock_times_count_from_the_first_hit() {
    for cells in [
        ["2026-03-01T10:15:30.25Z", "2026-03-01T18:15:31.75+08:00"],
        ["2026-12-31 23:59:59", "2027-01-01 00:00:00.5"],
        ["2026/3/1 9:05:00", "2026/3/1 9:05:01.5"],
        ["2026.03.01-10.15.30:250", "2026.03.01-10.15.31:750"],
        ["23:59:59,5", "0:00:01"],
        ["59:59.0", "1:00:00.5"],
    ] {
        assert_eq!(times_of(&cells), [0.0, 1.5], "{cells:?}");
    }
    assert_eq!(times_of(&["10:00:02", "10:00:00"]), [0.0, 2.0], "a short way back is no new day");
    assert_eq!(times_of(&["1772360130.25"]), [1_772_360_130.25]);
    let mixed = read_log("time,amount\n10:00:00,1\n5,1").unwrap_err();
    assert_mentions(mixed, &["line 3", "one form"]);
}

#[test]
fn a_word_is_shown_as_it_is_written_and_other_columns_are_kept() {
    let folder = Folder::new();
    folder
        .write("a.csv", "time,amount,kind,element\n0,MISS,,\n1,,闪避,\n2,30,block,\n3,40,,Fire\n");
    let printed = folder.run("popups --hits a.csv --json").expect(0).json();
    let texts = printed["popups"].as_array().unwrap().iter().map(|popup| &popup["text"]);
    assert_eq!(texts.collect::<Vec<_>>(), ["MISS", "闪避", "block", "40"]);
    assert_eq!(printed["popups"][3]["columns"], serde_json::json!({ "element": "Fire" }));
}

#[test]
fn an_exact_name_wins_and_a_guessed_column_that_does_not_parse_is_told_of() {
    let log = read_log("time,damage,amount,crit\n1,7,5,1\n2,7,6,x2.5").unwrap();
    assert_eq!(
        log.rows.iter().map(|it| (it.amount, it.kind())).collect::<Vec<_>>(),
        [(5.0, HitKind::Damage), (6.0, HitKind::Damage)]
    );
    assert_mentions(log.warnings.last().unwrap(), &["line 3", "crit is ignored"]);
}

#[test]
fn a_column_of_kinds_that_is_ignored_takes_back_only_its_own_heals() {
    let log =
        read_log("时间,伤害,治疗,类型\n1,5,0,治疗\n2,0,6,伤害\n3,7,0,火焰\n4,0,8,神圣").unwrap();
    let kinds: Vec<_> = log.rows.iter().map(|row| row.kind()).collect();
    assert_eq!(kinds, [HitKind::Damage, HitKind::Heal, HitKind::Damage, HitKind::Heal]);
}

#[test]
fn a_row_with_bad_healing_is_skipped_whole() {
    let text = "time,damage,healing\n1,5,lots\n2,6,0";
    let log = HitLog::read(text.as_bytes(), &mapping("skip_bad_rows = true")).unwrap();
    assert_eq!(log.rows.iter().map(|row| row.amount).collect::<Vec<_>>(), [6.0]);
}

#[test]
fn bad_rows_are_skipped_only_on_request_and_are_counted() {
    let text = "{\"time\":1,\"amount\":5}\n{\"time\":2,\"amou\n{\"time\":3,\"amount\":\"lots\"}\n{\"time\":4,\"amount\":6}";
    assert_mentions(read_log(text).unwrap_err(), &["line 2"]);
    let log = HitLog::read(text.as_bytes(), &mapping("skip_bad_rows = true")).unwrap();
    assert_eq!(log.rows.len(), 2);
    assert_mentions(&log.warnings[0], &["skipped: 2", "lines 2, 3"]);
    assert_mentions(read_log(format!("// exported\n{text}")).unwrap_err(), &["line 1", "JSON"]);
}

#[test]
fn a_mapping_that_finds_nothing_is_an_error_that_lists_the_columns() {
    for (settings, key) in [
        ("columns.target = 'foe'", "hits.columns.target"),
        ("keep = [{ column = 'type', values = ['hit'] }]", "hits.keep.0.column"),
        ("keep = [{ column = 'event', values = ['blow'] }]", "hits.keep"),
    ] {
        let problem = HitLog::read(&b"time,amount,event\n1,5,hit"[..], &mapping(settings));
        assert_mentions(problem.unwrap_err(), &[key, "time, amount, event"]);
    }
}

#[test]
fn the_guess_reads_a_log_that_has_no_header_or_has_names_of_its_own() {
    let guess = |text: &str| {
        let plain = LogMapping::default();
        LogSample::read(text.as_bytes(), &plain).unwrap().guess(&plain)
    };
    assert_eq!(
        hits_of(&HitLog::read(NO_HEADER.as_bytes(), &guess(NO_HEADER)).unwrap()),
        expected_hits()
    );
    let guess = guess(TELEMETRY);
    assert_eq!(guess.column(LogColumn::Target), Some("victim.name"));
    let log = HitLog::read(TELEMETRY.as_bytes(), &guess).unwrap();
    assert_eq!(
        log.rows.iter().map(|it| (it.time, it.amount)).collect::<Vec<_>>(),
        [(0.0, 120.0), (1.5, 4970.0)]
    );
}

#[test]
fn the_options_that_an_error_proposes_read_the_log() {
    let folder = Folder::new();
    for text in [TELEMETRY, NO_HEADER, "When (s),Hit Value\n0,120\n1.5,4970"] {
        folder.write("a.log", text);
        let refusal = folder.run("popups --hits a.log").expect(2).stderr;
        let (_, options) = refusal.split_once("Try ").expect(&refusal);
        let printed = folder.run(&format!("popups --json --hits a.log {options}")).expect(0).json();
        assert_eq!(
            (&printed["popups"][1]["time"], &printed["popups"][1]["value"]),
            (&1.5.into(), &4970.0.into())
        );
    }
}

#[test]
fn a_log_in_unix_time_is_drawn_where_its_hits_are() {
    let folder = Folder::new();
    folder.write("dated.csv", "time,amount,target\n1772360130,900,Ogre");
    folder.write("plain.csv", "time,amount,target\n0,900,Ogre");
    let render = |log: &str, options: &str| {
        let ran = folder.run(&format!("render --size 320x180 -o a.png --hits {log} {options}"));
        (ran.expect(0).stderr, image::open(folder.path("a.png")).unwrap())
    };
    for camera in ["photo", "timeline"] {
        let options = format!("--camera {camera} --time 0.3");
        assert!(render("dated.csv", &options).1 == render("plain.csv", &options).1, "{camera}");
    }
    let (warning, empty) = render("plain.csv", "--time 50");
    assert_mentions(warning, &["no popup", "from 0 to 0 s"]);
    assert!(render("dated.csv", "--time 0.3").1 != empty);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_damaged_log_of_any_kind_gives_sorted_hits_or_a_problem(
        kind in 0..3_usize, place in 0..400_usize, junk in "[0-9,|:=.\"\n\\[\\]{} -]{0,6}",
    ) {
        let mut bytes = [TELEMETRY, UNREAL, NO_HEADER][kind].as_bytes().to_vec();
        let place = place % bytes.len();
        bytes.splice(place..=place, junk.bytes());
        let plain = LogMapping::default();
        let guess = LogSample::read(&bytes[..], &plain).map_or(plain.clone(), |it| it.guess(&plain));
        if let Ok(log) = HitLog::read(&bytes[..], &guess) {
            prop_assert!(log.rows.is_sorted_by_key(|row| row.time));
        }
    }
}
