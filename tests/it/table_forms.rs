//! The less usual forms of Unreal's tables and cameras.

use curtaincall::internals::base::color::Color;
use curtaincall::internals::base::tone_curve::filmic;
use curtaincall::internals::formats::unreal::{CameraActor, Format, Table};
use serde_json::{Value, json};

use crate::support::{Folder, assert_mentions};

fn table(text: impl ToString) -> Table {
    Table::parse(text.to_string().as_bytes()).unwrap()
}

fn written(table: &Table, format: Format) -> String {
    String::from_utf8(table.to_bytes(format).unwrap()).unwrap()
}

fn fmodel(class: &str, rows: Value) -> Value {
    json!([{ "Type": class, "Rows": rows }])
}

#[test]
fn a_map_is_an_object_and_goes_back_as_it_came() {
    let csv = "---,Costs,Tags\nA,\"((\"\"Red\"\", 10),(\"\"Blue\"\", 2))\",\"(1)\"\nB,\"\",\"\"\n";
    let costs = json!([{ "Key": "Red", "Value": 10 }, { "Key": "Blue", "Value": 2 }]);
    let dump = fmodel(
        "DataTable",
        json!({ "A": { "Costs": costs, "Tags": [1] }, "B": { "Costs": [], "Tags": [] } }),
    );
    for table in [table(csv), table(dump)] {
        assert_eq!(table.plain_fields(&table.rows[0])["Costs"], json!({ "Red": 10, "Blue": 2 }));
        assert_eq!(written(&table, Format::Csv), csv);
        let rows: Value = serde_json::from_str(&written(&table, Format::EditorJson)).unwrap();
        assert_eq!(
            rows,
            json!([{ "Name": "A", "Costs": { "Red": 10, "Blue": 2 }, "Tags": [1] }, { "Name": "B", "Costs": {}, "Tags": [] }])
        );
    }
}

#[test]
fn json_to_csv_warns_of_what_may_be_a_map() {
    let table = table(
        json!([{ "Name": "A", "Costs": { "Red": 10 }, "At": { "X": 1, "Y": 2 }, "Hit": { "Kind": "a", "Size": 1 } }]),
    );
    let warnings = table.conversion_warnings(Format::Csv);
    assert_eq!((warnings.len(), table.conversion_warnings(Format::EditorJson).len()), (1, 0));
    assert_mentions(&warnings[0], &["Costs", "map"]);
}

#[test]
fn rows_that_unreal_drops_are_named_and_two_kinds_are_mended() {
    let table = table("---,At\nComma,\"1\",\nSpace, \"(X=1,Y=2)\"\nnone,\"3\"\nFine, \"4\"\n");
    assert_eq!(table.warnings.len(), 3);
    for (warning, row) in table.warnings.iter().zip(["row Comma", "row Space", "named none"]) {
        assert_mentions(warning, &[row, "drops"]);
    }
    assert_eq!(
        written(&table, Format::Csv),
        "---,At\nComma,\"1\"\nSpace,\"(X=1,Y=2)\"\nnone,\"3\"\nFine, \"4\"\n"
    );
}

#[test]
fn a_key_field_or_a_name_field_loses_nothing() {
    for (json, name, csv) in [
        ("[{\"Id\":\"7\",\"Size\":2}]", "7", "Id,Size\n7,\"2\"\n"),
        ("[{\"Name\":\"Row\",\"Name\":\"Aria\"}]", "Row", "---,Name\nRow,\"Aria\"\n"),
    ] {
        let table = table(json);
        assert_eq!((&*table.rows[0].name(), table.warnings.len()), (name, 0));
        assert_eq!(written(&table, Format::EditorJson).replace(char::is_whitespace, ""), json);
        assert_eq!(written(&table, Format::Csv), csv);
    }
    let keyed = table("RoleId,Size\n1101,2\n");
    assert_eq!(keyed.field(&keyed.rows[0], "role id"), Some(&1101.into()));
}

#[test]
fn a_hard_reference_gets_the_editors_path() {
    for (on_disk, mounted) in [
        ("Game2/Content/A/B.0", "/Game/A/B.B"),
        ("Engine/Content/B.3", "/Engine/B.B"),
        ("Game2/Plugins/Fx/Content/B.0", "/Fx/B.B"),
    ] {
        let table = table(fmodel(
            "DataTable",
            json!({ "A": { "Curve": { "ObjectName": "CurveVector'B'", "ObjectPath": on_disk } } }),
        ));
        assert_eq!(table.rows[0].get(0), Some(&mounted.into()));
    }
}

#[test]
fn a_curve_tables_row_is_a_curve() {
    let folder = Folder::new();
    let keys = json!([{ "Time": 0, "Value": 2 }, { "Time": 0.5, "Value": 4 }]);
    let dump = |mode: &str| {
        fmodel("CurveTable", json!({ "Ease": { "InterpMode": mode, "Keys": keys } })).to_string()
    };
    for (file, text, halfway) in [
        ("a.csv", "---,0,0.5\nOther,1,1\nEase,2,4\n".into(), 3.0),
        ("a.json", r#"[{"Name":"Ease","0":2,"0.5":4}]"#.into(), 3.0),
        ("a.json", dump("ERichCurveInterpMode::RCIM_Linear"), 3.0),
        ("a.json", dump("RCIM_Constant"), 2.0),
        ("a.json", dump("RCIM_Constant").replace("Ease", "Ease "), 2.0),
    ] {
        folder.write(file, text);
        assert_eq!(
            folder.run(&format!("curve {file} --row Ease --at 0.25 --json")).expect(0).json()["values"]
                [0][0],
            halfway
        );
        assert_mentions(folder.run(&format!("table {file}")).expect(0).stdout, &["Ease", "0.5"]);
        assert_mentions(
            folder.run(&format!("curve {file} --row Esae --at 0")).expect(2).stderr,
            &["Ease"],
        );
    }
}

#[test]
fn a_cine_camera_has_the_fov_of_its_lens_and_one_on_a_crane_is_refused() {
    let pasted = |on_actor: &str, component: &str, lines: &str| {
        CameraActor::parse(&format!(
            "Begin Actor Class=/Script/CinematicCamera.CameraRig_Crane\nEnd Actor
             Begin Actor Class=/Script/CinematicCamera.CineCameraActor {on_actor}
             Begin Object Name=\"{component}\"\n{lines}\nEnd Object\nEnd Actor"
        ))
    };
    for (lines, fov) in [
        ("", 37.497),
        ("Filmback=(SensorWidth=36.0,SensorHeight=24.0)\nCurrentFocalLength=18", 90.0),
        ("CurrentFocalLength=85", 15.913),
    ] {
        assert!((pasted("", "CameraComponent", lines).unwrap().fov - fov).abs() < 0.001, "{lines}");
    }
    for refused in [
        pasted("ParentActor=Crane_0", "CameraComponent", ""),
        pasted("", "SceneComponent", "AttachParent=\"CraneCameraMount\""),
    ] {
        assert_mentions(refused.unwrap_err(), &["crane", "detach"]);
    }
}

#[test]
fn the_tone_curve_dims_a_strong_colour_without_washing_it_out() {
    for (picked, shown) in [
        (0x5fe87a, [108, 219, 138]),
        (0xffd84a, [227, 211, 81]),
        (0x00ff00, [0, 233, 0]),
        (0x3060ff, [46, 110, 222]),
        (0xff8020, [235, 140, 24]),
        (0xffffff, [221; 3]),
        (0x767676, [118; 3]),
        (0x000000, [0; 3]),
    ] {
        assert_eq!(Color::from_linear(filmic(Color::hex(picked).linear())).0, shown);
    }
}
