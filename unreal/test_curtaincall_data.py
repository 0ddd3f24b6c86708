"""Run by the Rust tests, which also give it real hand-offs and open the scenes that it writes."""

import unittest

import curtaincall_data as data

TABLE = '---,RoleId,Note,TweenDuration\nKnight,"1","a ""b"",\nc","1.0"\nRole_2,"3","((""Red"", 1))","0.50"\n'


def change(*rows: data.RowChange, id_column: str = "RoleId") -> data.TableChange:
    return {"title": "camera table", "id_column": id_column, "known_by": "Note", "rows": list(rows)}


def row(row_id: int, **changed: str) -> data.RowChange:
    return {"id": row_id, "new_name": f"Role_{row_id}", "changed": changed, "whole": {"Note": "new", "Absent": "0"}}


def key(rotation: data.Vector) -> data.CameraKey:
    return {"time": 0, "location": (1, 2, 3), "rotation": rotation, "fov": 90, "cuts_after": False}


class Merging(unittest.TestCase):
    def test_only_the_changed_cell_differs(self) -> None:
        merged, lines = data.merge_table(TABLE, change(row(3, TweenDuration="2")))
        self.assertEqual(merged, TABLE.replace("0.50", "2"))
        self.assertEqual(lines, ["Role_2, TweenDuration: from 0.50 to 2"])

    def test_a_new_row_takes_a_free_name_and_a_second_push_changes_nothing(self) -> None:
        merged, _ = data.merge_table(TABLE, change(row(2, TweenDuration="2")))
        self.assertEqual(merged, TABLE + 'Role_2_,"2","new","2"\n')
        self.assertEqual(data.merge_table(merged, change(row(2, TweenDuration="2"))), (merged, []))

    def test_rows_may_be_named_by_their_ids(self) -> None:
        for header in ["---", "RoleId"]:
            merged, _ = data.merge_table(f'{header},Note\n1,"a"\n', change(row(1, Note="b"), row(2)))
            self.assertEqual(merged, f'{header},Note\n1,"b"\n2,"new"\n')

    def test_a_missing_column_is_refused(self) -> None:
        with self.assertRaisesRegex(data.RefusedError, "Seq2"):
            data.merge_table(TABLE, change(row(1, Seq2="None")))


class Maths(unittest.TestCase):
    def test_a_lens_has_the_field_of_view(self) -> None:
        self.assertAlmostEqual(data.focal_length_mm(37.497, 23.76), 35, places=2)

    def test_channels_start_with_roll_and_turn_the_short_way(self) -> None:
        channels = data.transform_channels([key((-10, 170, 5)), key((-20, -170, 6))])
        self.assertEqual(channels, [[1, 1], [2, 2], [3, 3], [5, 6], [-10, -20], [170, 190]])

    def test_a_time_between_frames_is_kept(self) -> None:
        self.assertEqual([data.frame_at(time, 30) for time in (0.7, 0.25)], [(21, 0), (7, 0.5)])

    def test_bounds_hold_a_box_that_is_off_centre(self) -> None:
        self.assertEqual(data.standing_bounds((10, -20, 95), (30, 40, 100)), (80, 120, 195))

    def test_the_usual_mesh_faces_the_front_of_its_file(self) -> None:
        self.assertEqual([data.facing_in_file(yaw) for yaw in (-90, 0, 90, 180)], ["+z", "+x", "-z", "-x"])

    def test_a_large_actor_is_near_if_its_edge_is(self) -> None:
        self.assertEqual(
            [data.is_near((0, 0, 0), (900, 0, 0), (size, 1, 1), 100) for size in (850, 750)], [True, False]
        )

    def test_the_project_overrides_the_engines_axis_rule(self) -> None:
        line = "AspectRatioAxisConstraint=AspectRatio_Maintain{}FOV"
        self.assertEqual(data.axis_rule([line.format("Y"), line.format("X"), ";" + line.format("Y")]), "maintain_x")

    def test_markers_go_only_to_their_own_level(self) -> None:
        dungeons: list[data.Dungeon] = [{"name": name, "markers": []} for name in ("Crypt", "Tower")]
        self.assertEqual([data.dungeon_for_level(dungeons, name) for name in ("tower", "Town")], [dungeons[1], None])
