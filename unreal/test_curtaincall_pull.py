"""Runs Pull from end to end. The Rust tests also open a scene that it writes."""

import tempfile
import tomllib
import unittest
from pathlib import Path
from typing import Any
from unittest.mock import patch

import stand_in as unreal
import stand_in_project as project


class Pulling(unittest.TestCase):
    def setUp(self) -> None:
        self.editor = unreal.start(Path(self.enterContext(tempfile.TemporaryDirectory())))
        project.level()

    def pull(self, *selected: unreal.Object) -> tuple[dict[str, Any], str]:
        self.editor.selected_assets = list(selected)
        actors = list(self.editor.actors)
        (told,) = project.run(project.SCRIPTS)
        self.assertEqual(self.editor.actors, actors)
        return tomllib.loads(next(self.editor.folder.rglob("scene.toml")).read_text("utf-8")), told

    def test_a_character_has_all_its_parts_and_its_clips_have_none(self) -> None:
        idle = unreal.AnimSequence("Idle", skeleton="Man", warnings=["A curve was skipped"])
        scene, told = self.pull(project.knight("BP_Knight"), idle)
        (body,) = scene["body_type"]
        self.assertEqual((body["bounds"], body["model_faces"]), ([100, 300, 250], "+x"))
        model = self.editor.exports[body["model"]]
        self.assertEqual(model["meshes"], ["Body", "Wings", "Lance", "Shield"])
        self.assertEqual(model["actors"][""], unreal.Vector(0, 0, 90))
        self.assertEqual([self.editor.exports[it]["meshes"] for it in body["clip_files"]], [[]])
        self.assertEqual({it["scale"] for it in self.editor.exports.values()}, {0.01})
        self.assertIn("Idle: A curve was skipped", told)
        self.assertNotIn("Left out", told)

    def test_each_asset_that_is_left_out_is_named(self) -> None:
        strays = [unreal.AnimBlueprint("ABP"), unreal.AnimSequence("Trot", skeleton="Horse"), unreal.Texture2D("T")]
        strays += [unreal.AnimSequence("Broken", skeleton="Man", fails=True), unreal.DataTable("Loot", {"A": 0}, {})]
        scene, told = self.pull(project.knight("BP_Knight"), project.undressed("BP_Late"), *strays)
        for name in ["BP_Late's model", *(it.name for it in strays)]:
            self.assertIn(f"Left out {name}:", told)
        late = scene["body_type"][1]
        self.assertEqual((late["bounds"], late.get("model")), ([90, 90, 180], None))

    def test_the_level_has_only_what_is_near_and_of_a_fair_size(self) -> None:
        def foliage(name: str, count: int) -> unreal.Actor:
            return unreal.InstancedFoliageActor(name, parts=[unreal.InstancedStaticMeshComponent(instances=count)])

        kept = [unreal.Landscape("Hill", extent=unreal.Vector(50_400, 50_400, 9)), foliage("Bushes", 40)]
        left = [unreal.Landscape("Land", extent=unreal.Vector(100_800, 9, 9)), foliage("Grass", 90_000)]
        left += [unreal.LandscapeStreamingProxy("Tile"), unreal.Brush("Wall")]
        self.editor.actors += [*kept, *left, unreal.Volume("Trigger")]
        scene, told = self.pull()
        exported = self.editor.exports[scene["dungeon"][0]["ground"]["file"]]
        self.assertEqual(list(exported["actors"]), ["Spawn", "Floor", "Hill", "Bushes"])
        named = [line.split(":")[0] for line in told.splitlines() if line.startswith("Left out")]
        self.assertEqual(named, [f"Left out {it.name}" for it in left])

    def test_a_level_with_nothing_near_is_not_exported(self) -> None:
        del self.editor.actors[1]
        scene, told = self.pull()
        self.assertEqual(
            (scene["dungeon"], self.editor.exports), ([{"name": "Crypt", "origin": [10, 20, 0], "yaw": 90}], {})
        )
        self.assertIn("the ground is flat", told)

    def test_with_a_body_table_the_characters_are_a_cast(self) -> None:
        scene, _ = self.pull(project.camera_table(), project.body_table(), project.knight("BP_1001"))
        self.assertEqual([(it["role_id"], it["body_type"]) for it in scene["cast"]], [(1001, 2)])
        self.assertIn("龙", next(self.editor.folder.rglob(scene["camera_table"]["file"])).read_text("utf-8"))

    def test_a_plug_in_that_is_off_is_named(self) -> None:
        with patch.dict(vars(unreal)), self.assertRaisesRegex(RuntimeError, "Editor Scripting Utilities and glTF"):
            del unreal.EditorDialog, unreal.GLTFExporter
            project.run(project.SCRIPTS)
