"""Tests the parts of the script that need no editor."""

import unittest

import curtaincall_data as data
import curtaincall_tables as tables


def key(rotation: data.Vector) -> data.CameraKey:
    return {"time": 0, "location": (1, 2, 3), "rotation": rotation, "fov": 90, "cuts_after": False}


class Comparing(unittest.TestCase):
    def test_a_value_has_many_spellings(self) -> None:
        self.assertTrue(tables.is_same("(X=0.100000,Y=2)", {"y": 2, "x": 0.10000000149}))
        self.assertTrue(tables.is_same("/Game/A.A", "/Script/Engine.CurveVector'/Game/A.A'"))
        self.assertFalse(tables.is_same("/Game/A.A", "None"))
        self.assertFalse(tables.is_same("(X=1,Y=2)", {"X": 1, "Y": 0}))

    def test_a_cell_that_was_not_changed_must_be_exact(self) -> None:
        before: list[tables.Row] = [{tables.ROW_NAME: "A", "Code": "1.10"}]
        held: list[tables.Row] = [{tables.ROW_NAME: "A", "Code": "1.1"}]
        self.assertEqual(tables.differences(before, before, held), ["A, Code: 1.1 in place of 1.10"])


class Maths(unittest.TestCase):
    def test_a_lens_has_the_field_of_view(self) -> None:
        self.assertAlmostEqual(data.focal_length_mm(37.497, 23.76), 35, places=2)

    def test_channels_start_with_roll_and_turn_the_short_way(self) -> None:
        channels = data.transform_channels([key((-10, 170, 5)), key((-20, -170, 6))])
        self.assertEqual(channels, [[1, 1], [2, 2], [3, 3], [5, 6], [-10, -20], [170, 190]])

    def test_a_time_between_frames_is_kept(self) -> None:
        self.assertEqual([data.frame_at(time, 30) for time in (0.7, 0.25)], [(21, 0), (7, 0.5)])

    def test_bounds_hold_a_box_that_is_off_centre(self) -> None:
        self.assertEqual(data.standing_bounds([((10, -20, 95), (30, 40, 100))]), (80, 120, 195))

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
