//! DataTables and struct text.

use curtaincall::internals::formats::unreal::{
    Format, Table, parse_struct_text, plain, struct_text,
};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{Folder, assert_mentions, gbk, seeded, utf16};

const NOTE: &str = "正面机位,镜头稍微偏低";

/// One row with every kind of cell, as the editor exports it.
const CSV: &str = concat!(
    "---,Id,Offset,Scale,On,Asset,Note,Kind,Tags\n",
    r#"Knight,"7","(Z=1.500000,X=2.000000)","0.800000","True","#,
    r#""/Script/Engine.Curve'/Game/A/B.B'","NSLOCTEXT(""ui"", ""k"", ""正面机位,镜头稍微偏低"")","#,
    r#""Melee","(""a b"",""c"")""#,
    "\n"
);

/// The same row, after a spreadsheet in a region that writes decimal commas.
const SPREADSHEET_CSV: &str = "Cameras\r\n\
    ---;Id;Offset;Scale;On;Asset;Note;Kind;Tags\r\n\
    Knight;7;(Z=1.5,X=2.0);0,8;yes;/Game/A/B.B;正面机位,镜头稍微偏低;Melee;\"(\"\"a b\"\",c)\"\r\n\
    ;;;\r\n";

/// Each row as its name and its fields.
fn rows(table: &Table) -> Value {
    table.rows.iter().map(|row| json!([row.name(), plain(&table.fields(row).into())])).collect()
}

fn converted(table: &Table, format: Format) -> Table {
    Table::parse(&table.to_bytes(format).unwrap()).unwrap()
}

/// Each warning in turn must mention its words.
#[track_caller]
fn assert_warnings(table: &Table, expected: &[&[&str]]) {
    assert_eq!(table.warnings.len(), expected.len(), "{:?}", table.warnings);
    for (warning, words) in table.warnings.iter().zip(expected) {
        assert_mentions(warning, words);
    }
}

#[test]
fn every_form_reads_alike_and_survives_both_conversions() {
    let fields = json!({
        "Id": 7, "Offset": {"Z": 1.5, "X": 2.0}, "Scale": 0.8, "On": true,
        "Asset": "/Game/A/B.B", "Note": NOTE, "Kind": "Melee", "Tags": ["a b", "c"],
    });
    let mut editor = fields.clone();
    editor["Name"] = "Knight".into();
    editor["Offset"] = "(Z=1.5,X=2.0)".into();
    let fmodel = json!([{"Type": "Other"}, {"Type": "DataTable", "Rows": {"Knight": {
        "Id_12_0123456789ABCDEF0123456789ABCDEF": 7,
        "Offset": {"Z": 1.5, "X": 2.0}, "Scale": 0.8, "On": true,
        "Asset": {"ObjectName": "Curve'B'", "ObjectPath": "/Game/A/B.0"},
        "Note": {"Namespace": "ui", "Key": "k", "SourceString": NOTE},
        "Kind": "EKind::Melee", "Tags": ["a b", "c"],
    }}}]);
    for bytes in [
        CSV.into(),
        utf16(CSV),
        gbk(SPREADSHEET_CSV),
        json!([editor]).to_string().into(),
        utf16(&fmodel.to_string()),
    ] {
        let table = Table::parse(&bytes).unwrap();
        let csv = converted(&table, Format::Csv);
        assert_eq!(csv.warnings, [], "what is written is what Unreal reads");
        for table in [&table, &csv, &converted(&csv, Format::EditorJson)] {
            assert_eq!(rows(table), json!([["Knight", fields]]));
        }
    }
}

#[test]
fn what_unreal_cannot_import_is_warned_of() {
    let table = Table::parse(&gbk(SPREADSHEET_CSV)).unwrap();
    assert_warnings(&table, &[&["semicolons and decimal commas"], &["above the header"], &["GBK"]]);
}

#[test]
fn punctuation_in_a_quoted_name_is_not_the_separator() {
    let table = Table::parse(b"---,\"Tags (a;b;c)\"\nOne,x\n").unwrap();
    assert_eq!(rows(&table), json!([["One", {"Tags (a;b;c)": "x"}]]));
}

#[test]
fn brackets_in_json_strings_do_not_count_as_nesting() {
    let note = format!("\"{}", "[".repeat(100));
    let table = Table::parse(json!([{"Name": "One", "Note": note}]).to_string().as_bytes());
    assert_eq!(rows(&table.unwrap()), json!([["One", {"Note": note}]]));
}

#[test]
fn localised_text_keeps_its_key_in_json() {
    let json = Table::parse(CSV.as_bytes()).unwrap().to_bytes(Format::EditorJson).unwrap();
    assert_mentions(String::from_utf8(json).unwrap(), &["NSLOCTEXT("]);
}

#[test]
fn shift_jis_is_read_and_written_as_utf8_with_a_mark() {
    let text = "---,Note\nA,カメラを少し下げて、キャラクターを正面から映します\n";
    let table = Table::parse(&encoding_rs::SHIFT_JIS.encode(text).0).unwrap();
    assert_eq!(table.to_bytes(Format::Csv).unwrap(), format!("\u{feff}{text}").as_bytes());
}

#[test]
fn an_edit_changes_only_its_cell_and_a_new_row_is_in_the_editors_style() {
    let text = "Row, A ,B\r\nOne,1.50,keep me\r\n\r\nTwo,\"2\", \"x\"";
    let mut table = Table::parse(&utf16(text)).unwrap();
    table.set(0, "a", json!(1.5));
    assert_eq!(table.to_bytes(Format::Csv).unwrap(), utf16(text));
    table.set(1, "A", json!({"X": 1.0}));
    let row = table.add_row("one");
    table.set(row, "A", json!(3));
    let expected =
        "Row, A ,B\r\nOne,1.50,keep me\r\n\r\nTwo,\"(X=1.000000)\", \"x\"\r\none_,\"3\",\"\"\r\n";
    assert_eq!(table.to_bytes(Format::Csv).unwrap(), utf16(expected));
}

#[test]
fn text_that_only_looks_like_something_stays_text() {
    let table = Table::parse(
        b"---,A,B,C,D\nOne,007,(aside),No,99999999999999999999999\nTwo,1e999,hello,Maybe,NaN\n",
    )
    .unwrap();
    assert!(
        table.rows.iter().all(|row| table.fields(row).values().all(Value::is_string)),
        "{}",
        rows(&table)
    );
}

#[test]
fn an_empty_cell_among_lists_is_an_empty_list_and_a_word_among_numbers_is_warned_of() {
    let table = Table::parse(b"---,L,N,T\nA,(1),1, a\nB,,2,\nC,(),#DIV/0!,\n").unwrap();
    let expected = json!([
        ["A", {"L": [1], "N": 1, "T": "a"}],
        ["B", {"L": [], "N": 2, "T": ""}],
        ["C", {"L": [], "N": "#DIV/0!", "T": ""}],
    ]);
    assert_eq!(rows(&table), expected);
    assert_eq!(rows(&converted(&table, Format::EditorJson)), expected);
    assert_warnings(&table, &[&["line 4: N", "column of numbers"]]);
}

#[test]
fn rows_that_unreal_would_lose_are_warned_of_and_kept() {
    let text = "---,A\nMy Row,1\nmyrow,2\n,3\n";
    let table = Table::parse(text.as_bytes()).unwrap();
    assert_warnings(
        &table,
        &[&["line 2", "MyRow"], &["line 3", "repeated"], &["line 4", "no name"]],
    );
    assert_eq!(table.to_bytes(Format::Csv).unwrap(), text.as_bytes());
}

#[test]
fn a_bad_table_names_the_place_and_the_cause() {
    for (text, words) in [
        ("---,A\n\nRow_3,(X=1,Y=2)".to_owned(), &["line 3", "Row_3", "quotes"][..]),
        ("---,A\nRow,\"open\nNext,1".into(), &["line 2", "never closed"]),
        (format!("---,A\nRow,{}", "(".repeat(100_000)), &["line 2", "64 levels"]),
        ("[".repeat(100_000), &["line 1", "64 levels"]),
        ("[".repeat(65) + &"]".repeat(65), &["64 levels"]),
        ("[{\"Name\": \"A\"},\n{\"B\": }]".into(), &["line 2", "JSON"]),
        ("[{\"Name\": 1}, {\"A\": 1}]".into(), &["row 2", "no Name"]),
        (String::new(), &["empty"]),
    ] {
        assert_mentions(Table::parse(text.as_bytes()).unwrap_err(), words);
    }
}

#[test]
fn the_command_shows_and_converts() {
    let folder = Folder::new();
    folder.write("a.csv", CSV);
    assert_mentions(folder.run("table a.csv").expect(0).stdout, &["Knight\n  Id"]);
    folder.run("table a.csv -o b.json").expect(0);
    let row = &folder.run("table b.json --json").expect(0).json()["rows"][0];
    assert_eq!(row["Name"], "Knight");
    assert_eq!(row["Offset"], json!({"Z": 1.5, "X": 2.0}));
    assert_mentions(folder.run("table a.csv -o b.xlsx").expect(2).stderr, &[".csv or .json"]);
    folder.write("huge.csv", vec![b' '; (64 << 20) + 1]);
    assert_mentions(folder.run("table huge.csv").expect(2).stderr, &["64 MB"]);
}

fn any_struct() -> impl Strategy<Value = Value> {
    const TEXT: &str = "[a-c1 =,()\"'\\\\\n万]{0,6}";
    let leaf = prop_oneof![
        any::<bool>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        (-8000..8000).prop_map(|eighths| json!(f64::from(eighths) / 8.0)),
        TEXT.prop_map(Value::from),
    ];
    let value = leaf.prop_recursive(3, 16, 4, |inner| {
        prop_oneof![
            // Unreal has no arrays of arrays.
            prop::collection::vec(
                inner.clone().prop_map(|item| if item.is_array() {
                    json!({ "A": item })
                } else {
                    item
                }),
                1..4
            )
            .prop_map(Value::from),
            prop::collection::btree_map(TEXT, inner, 0..4).prop_map(Value::from_iter),
        ]
    });
    prop::collection::btree_map(TEXT, prop_oneof![9 => value, 1 => Just(json!([]))], 1..4)
        .prop_map(Value::from_iter)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn struct_text_round_trips(value in any_struct()) {
        prop_assert_eq!(parse_struct_text(&struct_text(&value)), Ok(value));
    }

    #[test]
    fn json_survives_being_csv(values in prop::collection::vec(any_struct(), 1..4)) {
        let row = |(index, value)| json!({"Name": format!("R{index}"), "A": value, "B": index});
        let source: Value = values.iter().enumerate().map(row).collect();
        let table = Table::parse(source.to_string().as_bytes()).unwrap();
        let back = converted(&table, Format::Csv).to_bytes(Format::EditorJson).unwrap();
        prop_assert_eq!(serde_json::from_slice::<Value>(&back).unwrap(), source);
    }

    #[test]
    fn an_untouched_csv_is_written_back_byte_for_byte(
        body in "[a1 ,\"\r\n(=)万]{0,40}",
        encoding: prop::sample::Index,
    ) {
        let text = format!("---,A,\"B\",C\n{body}");
        let encodings = [text.clone().into(), format!("\u{feff}{text}").into(), utf16(&text)];
        let bytes = encoding.get(&encodings);
        let is_mended = |table: &Table| table.warnings.iter().any(|it| it.to_string().contains("written without"));
        if let Ok(table) = Table::parse(bytes) && !is_mended(&table) {
            prop_assert_eq!(&table.to_bytes(Format::Csv).unwrap(), bytes);
        }
    }
}
