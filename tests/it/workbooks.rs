//! Logs and tables in `.xlsx` workbooks.

use std::io::{Cursor, Write};

use curtaincall::internals::formats::hit_log::{HitLog, LogMapping};
use curtaincall::internals::formats::spreadsheet::Workbook;
use curtaincall::internals::formats::unreal::Table;
use serde_json::json;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::support::{Folder, assert_mentions};

/// Rows are split at `|`. A cell is a number, a date serial after `@`, or else text.
fn rows(lines: &[&str]) -> String {
    let cell = |text: &str| match text.strip_prefix('@') {
        Some(days) => format!("<c s='1'><v>{days}</v></c>"),
        None if text.parse::<f64>().is_ok() => format!("<c><v>{text}</v></c>"),
        None => format!("<c t='inlineStr'><is><t>{text}</t></is></c>"),
    };
    let row = |line: &&str| format!("<row>{}</row>", line.split('|').map(cell).collect::<String>());
    lines.iter().map(row).collect()
}

/// A sheet whose name starts with an underscore is hidden.
fn workbook(sheets: &[(&str, String)]) -> Vec<u8> {
    const KINDS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, xml: String| {
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        zip.start_file(name, options).unwrap();
        zip.write_all(xml.replace('\'', "\"").as_bytes()).unwrap();
    };
    let (mut list, mut links) = (String::new(), String::new());
    for (index, (name, rows)) in sheets.iter().enumerate() {
        let state = if name.starts_with('_') { "hidden" } else { "visible" };
        list += &format!("<sheet name='{name}' state='{state}' r:id='r{index}'/>");
        links += &format!(
            "<Relationship Id='r{index}' Type='{KINDS}/worksheet' Target='worksheets/{index}.xml'/>"
        );
        add(
            &format!("xl/worksheets/{index}.xml"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        );
    }
    add(
        "_rels/.rels",
        format!(
            "<Relationships><Relationship Id='r' Type='{KINDS}/officeDocument' Target='xl/workbook.xml'/></Relationships>"
        ),
    );
    add(
        "xl/workbook.xml",
        format!("<workbook xmlns:r='{KINDS}'><sheets>{list}</sheets></workbook>"),
    );
    add("xl/_rels/workbook.xml.rels", format!("<Relationships>{links}</Relationships>"));
    add(
        "xl/styles.xml",
        "<styleSheet><cellXfs><xf numFmtId='0'/><xf numFmtId='22'/></cellXfs></styleSheet>".into(),
    );
    zip.finish().unwrap().into_inner()
}

fn game() -> Vec<u8> {
    workbook(&[
        ("_Lists", rows(&["---|Unused"])),
        ("Cameras", rows(&["---|RoleId|Offset|Note", "One|7|(X=1,Y=2,Z=3)|火; 冰"])),
        ("Bodies", rows(&["---|BodyType|Radius|Height", "Big|3|61.5|240"])),
        ("Hits", rows(&["Time|Damage", "@46000.5|120", "@46000.50003472222|80"])),
        ("Blank", String::new()),
    ])
}

#[test]
fn a_table_is_read_from_the_first_visible_sheet_or_a_named_one() {
    let folder = Folder::new();
    folder.write("game.xlsx", game());
    let first =
        json!({"Name": "One", "RoleId": 7, "Offset": {"X": 1, "Y": 2, "Z": 3}, "Note": "火; 冰"});
    assert_eq!(folder.run("table game.xlsx --json").expect(0).json()["rows"], json!([first]));
    let bodies = folder.run("table game.xlsx --sheet bodies --json").expect(0).json();
    assert_eq!(bodies["rows"][0]["Radius"], 61.5);
    let missing = folder.run("table game.xlsx --sheet Roles").expect(2);
    assert_mentions(missing.stderr, &["game.xlsx", "Roles", "Cameras, Bodies"]);
    assert_mentions(
        folder.run("table game.xlsx --sheet Blank").expect(2).stderr,
        &["sheet Blank", "empty"],
    );
}

#[test]
fn a_scene_names_the_sheet_of_its_table() {
    let folder = Folder::new();
    folder.write("game.xlsx", game());
    folder.write("scene.toml", "format = 2\n[body_table]\nfile = 'game.xlsx'\nsheet = 'Bodies'\n");
    assert_eq!(crate::wrong_files::capsule_in(&folder, 3), [61.5, 240.0]);
}

#[test]
fn a_log_is_read_from_a_sheet_with_its_dates() {
    let folder = Folder::new();
    let path = folder.write("game.xlsx", game());
    let mapping = LogMapping { sheet: Some("Hits".into()), ..LogMapping::default() };
    let log = HitLog::open(&path, &mapping, &Default::default()).unwrap();
    assert_eq!(log.rows.len(), 2);
    assert!((log.duration() - 3.0).abs() < 0.002);

    folder.write(
        "game.xlsx",
        workbook(&[("Hits", rows(&["Time|Damage", "0.5|1", "|", "1.5|lots"]))]),
    );
    assert_eq!(HitLog::open(&path, &mapping, &Default::default()).unwrap_err().line, Some(4));
}

#[test]
fn a_workbook_is_never_written_into() {
    let folder = Folder::new();
    for name in ["game.xlsx", "misnamed.csv"] {
        let path = folder.write(name, game());
        folder.run(&format!("table {name} -o {name}")).expect(2);
        assert_eq!(std::fs::read(path).unwrap(), game());
    }
    folder.run("table game.xlsx -o cameras.csv").expect(0);
    assert_mentions(folder.read("cameras.csv"), &["One,7,\"(X=1,Y=2,Z=3)\""]);
}

#[test]
fn a_cut_workbook_and_a_vast_sheet_are_refused() {
    assert_mentions(Table::parse(&game()[..300]).unwrap_err(), &["workbook", "save it again"]);
    let stray = rows(&["1"; 20_000]) + "<row r='1048576'><c r='XFD1048576'><v>1</v></c></row>";
    let bytes = workbook(&[("Wide", stray)]);
    let text = Workbook::parse(&bytes).unwrap().csv(None, &Default::default());
    assert_mentions(text.map(drop).unwrap_err(), &["limit", "stray"]);
}
