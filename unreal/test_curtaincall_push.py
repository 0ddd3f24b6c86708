"""Runs Push from end to end. The Rust tests also give it real hand-offs."""

import copy
import json
import shutil
import tempfile
import unittest
from pathlib import Path

import curtaincall_data as data
import stand_in as unreal
import stand_in_project as project

CURVE, SEQUENCE = "/Game/CurtainCall/Curve", "/Game/CurtainCall/CloseUp"
MATERIAL = "/Game/CurtainCall/M_Popups"


def row(row_id: int, **changed: str) -> data.RowChange:
    return {"id": row_id, "new_name": f"Role_{row_id}", "changed": changed, "whole": {"Seq2": "/A.A", "Absent": "0"}}


class Pushing(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.editor = unreal.start(self.folder / "Game")
        self.table = project.camera_table()
        (self.folder / "unreal").mkdir()
        for script in project.SCRIPTS.glob("curtaincall*.py"):
            shutil.copy(script, self.folder / "unreal")
        (self.folder / "curve.csv").write_text("0,1")

    def push(self, *rows: data.RowChange, axis: str = "maintain_y", answer: str = "YES") -> list[str]:
        key: data.CameraKey = {"time": 0, "location": (1, 2, 3), "rotation": (0, 0, 0), "fov": 90, "cuts_after": False}
        wanted: data.Push = {
            "folder": "/Game/CurtainCall",
            "tables": [{"title": "camera table", "id_column": "RoleId", "known_by": "Seq2", "rows": list(rows)}],
            "curves": [{"file": "curve.csv", "name": "Curve", "is_vector": False}],
            "dungeons": [{"name": "Crypt", "markers": [{"location": (1, 2, 3), "yaw": 40}]}],
            "close_ups": [{"name": "CloseUp", "aspect": 2, "axis": axis, "half_height": 90, "keys": [key]}],
        }
        (self.folder / "unreal" / "push.json").write_text(json.dumps(wanted))
        self.editor.selected_assets = [self.table]
        return project.run(self.folder / "unreal", "YES", answer)[1:]

    def test_only_the_changed_cells_differ_and_the_table_is_copied_first(self) -> None:
        before = copy.deepcopy(self.table.rows)
        asked, told = self.push(row(8, TweenDuration="2.500000", CameraOffset="(X=1.000000,Y=0.100000,Z=0.000000)"))
        self.assertIn("Role_2, TweenDuration: from 1.0 to 2.500000", asked)
        self.assertIn("Pushed", told)
        kept = json.loads(next(self.folder.rglob("DT_Cameras.json")).read_text("utf-8"))
        self.assertEqual({it.pop("CurtainCallRowName"): it for it in kept}, before)
        before["Role_2"] |= {"TweenDuration": 2.5, "CameraOffset": {"X": 1, "Y": 0.1, "Z": 0}}
        self.assertEqual((self.table.rows, self.table.import_key_field), (before, ""))

    def test_a_new_row_has_a_free_name_and_the_defaults_and_is_added_once(self) -> None:
        self.push(row(2, TweenDuration="0.100000"))
        added = self.table.rows["Role_2_"]
        self.assertEqual([added[it] for it in ("RoleId", "Seq2", "Weight", "Name")], [2, "/A.A", 5, "Nobody"])
        self.assertNotIn("DT_Cameras", self.push(row(2, TweenDuration="0.100000"))[0])

    def test_a_key_field_is_kept(self) -> None:
        self.table.import_key_field = "RoleId"
        self.table.rows = {str(it["RoleId"]): it for it in self.table.rows.values()}
        self.push(row(7, Weight="1"), row(9))
        held = [(name, it["RoleId"], it["Weight"]) for name, it in self.table.rows.items()]
        self.assertEqual((held, self.table.import_key_field), ([("7", 7, 1), ("8", 8, 5), ("9", 9, 5)], "RoleId"))

    def test_rows_may_be_named_by_their_ids(self) -> None:
        self.table = unreal.DataTable("DT", {"Seq2": ""}, {"1": {}})
        self.push(row(1, Seq2="b"), row(2))
        self.assertEqual(self.table.rows, {"1": {"Seq2": "b"}, "2": {"Seq2": "/A.A"}})

    def test_a_composite_table_is_refused_before_anything_changes(self) -> None:
        self.table = project.camera_table(unreal.CompositeDataTable)
        (told,) = self.push(row(7, Weight="1"))
        self.assertIn("Composite", told)
        self.assertEqual((self.table.get_editor_property("has_parents"), self.editor.assets), (True, {}))

    def test_a_missing_column_is_refused(self) -> None:
        self.assertIn('no column "Other"', self.push(row(7, Other="1"))[0])

    def test_a_table_that_loses_a_row_or_a_cell_is_put_back(self) -> None:
        self.table.drops = ["Role_3"]
        for rows, change, named in [
            (self.table.rows, row(7, Weight="1.500000"), "Knight, Weight: 1 in place of 1.5"),
            (self.table.rows, row(3), "Role_3: the row was dropped"),
            ({}, row(4, Weight="many"), "Role_4, Weight: 5 in place of many"),
        ]:
            self.table.rows = copy.deepcopy(rows)
            self.editor.assets.clear()
            told = self.push(change)[1]
            for words in ["put back as it was", named, f"Already done: Add {CURVE}"]:
                self.assertIn(words, told)
            self.assertEqual(self.table.rows, rows)

    def test_a_table_that_cannot_be_put_back_is_not_called_whole(self) -> None:
        self.table.drops = ["Knight"]
        self.assertIn("could NOT be put back", self.push(row(8, Weight="1"))[1])

    def test_an_asset_that_exists_is_named_and_copied(self) -> None:
        self.assertNotIn("Replace", self.push()[0])
        self.editor.assets[CURVE].source = b"edited"
        self.editor.assets[SEQUENCE].tracks.append("sound")
        asked, _ = self.push()
        self.assertIn(f"Replace {CURVE}\nReplace {SEQUENCE}", asked)
        curve, sequence = (self.editor.assets[it] for it in self.editor.saved)
        self.assertEqual((curve.source, sequence.tracks[-1]), (b"edited", "sound"))
        self.assertEqual((self.editor.assets[CURVE].source, len(self.editor.assets[SEQUENCE].tracks)), (b"0,1", 1))
        self.assertEqual([it.rotation.yaw for it in self.editor.actors], [40])

    def test_an_asset_of_another_kind_is_refused(self) -> None:
        self.editor.assets[SEQUENCE] = unreal.StaticMesh()
        self.assertIn("not a LevelSequence", self.push()[0])
        self.assertEqual(list(self.editor.assets), [SEQUENCE])

    def turn_plug_in_on(self) -> None:
        self.editor.has_plug_in = True
        (self.folder / "data").mkdir()
        for name in ["glyphs", "paints"]:
            (self.folder / "data" / f"{name}.png").write_text(name)

    def test_the_material_waits_for_the_plug_in(self) -> None:
        self.assertIn("NOT the popups' material", self.push()[1])
        self.assertNotIn(MATERIAL, self.editor.assets)

    def test_the_material_is_unfogged_and_its_atlas_is_imported_as_it_is(self) -> None:
        self.turn_plug_in_on()
        self.assertIn(f"Add {MATERIAL}", self.push()[0])
        material = self.editor.assets[MATERIAL]
        self.assertEqual((material.blend_mode.name[6:], material.use_translucency_vertex_fog), ("ALPHA_COMPOSITE", 0))
        widths = {name: node.hlsl_type() for name, node in material.outputs.items()}
        wanted = {"MP_WORLD_POSITION_OFFSET": "float3", "MP_EMISSIVE_COLOR": "float3", "MP_OPACITY": "float"}
        self.assertEqual(widths, wanted)
        for name, is_srgb, levels in [("glyphs", False, "TMGS_NO_MIPMAPS"), ("paints", True, "TMGS_SIMPLE_AVERAGE")]:
            it = self.editor.assets[f"/Game/CurtainCall/T_Popup_{name}"]
            held = (it.source.decode(), it.srgb, it.mip_gen_settings.name, it.compression_settings.name)
            self.assertEqual(held, (name, is_srgb, levels, "TC_EDITOR_ICON"))

    def test_a_second_push_leaves_none_of_the_materials_old_nodes(self) -> None:
        self.turn_plug_in_on()
        self.push()
        count = len(self.editor.assets[MATERIAL].nodes)
        self.assertIn(f"Replace {MATERIAL}", self.push()[0])
        self.assertEqual(len(self.editor.assets[MATERIAL].nodes), count)

    def test_no_changes_nothing(self) -> None:
        self.push(row(7, Weight="1"), answer="NO")
        self.assertEqual(
            (self.table.rows, self.editor.assets, self.editor.actors), (project.camera_table().rows, {}, [])
        )

    def test_a_close_up_has_the_aspect_and_binds_only_its_own_camera(self) -> None:
        for axis, has_bars, rule in [("maintain_y", False, "YFOV"), ("constrained", True, "XFOV")]:
            self.push(axis=axis)
            camera, component = self.editor.assets[SEQUENCE].bindings
            self.assertIs(component.parent, camera)
            lens = camera.target.lens
            self.assertEqual(lens.filmback.sensor_width / lens.filmback.sensor_height, 2)
            self.assertEqual(
                (lens.constrain_aspect_ratio, lens.aspect_ratio_axis_constraint.name[-4:]), (has_bars, rule)
            )
