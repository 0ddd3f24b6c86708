"""A small game's assets for the stand-in editor, and a way to run the script on them."""

import runpy
from pathlib import Path
from typing import Any

import stand_in as unreal

SCRIPTS = Path(__file__).resolve().parent


def run(folder: Path, *answers: str) -> list[str]:
    """Runs the folder's script as the editor does, and returns what its dialogs said."""
    unreal.editor.answers, unreal.editor.dialogs = list(answers), []
    runpy.run_path(str(folder / "curtaincall.py"), run_name="__main__")
    return unreal.editor.dialogs


def camera_table(kind: type[unreal.DataTable] = unreal.DataTable) -> unreal.DataTable:
    defaults = {"RoleId": 0, "Name": "Nobody", "CameraOffset": {"X": 0.0, "Y": 0.0, "Z": 0.0}}
    defaults |= {"TweenDuration": 1.0, "Seq2": "None", "Weight": 5, "Tags": []}
    knight = {"RoleId": 7, "Name": 'Sir "K",\n龙', "CameraOffset": {"X": 0.123456789, "Y": 2.0, "Z": 3.0}}
    return kind("DT_Cameras", defaults, {"Knight": knight, "Role_2": {"RoleId": 8, "Tags": ["1.10"]}})


def body_table() -> unreal.DataTable:
    rows = {"Small": {"BodyType": 1, "Radius": 30.0}, "Large": {"BodyType": 2, "Radius": 50.0}}
    return unreal.DataTable("DT_Bodies", {"BodyType": 0, "Radius": 40.0, "Height": 180.0}, rows)


def prop(name: str, kind: type[unreal.Actor] = unreal.Actor, **properties: object) -> unreal.Actor:
    return kind(name, **{"parts": [unreal.StaticMeshComponent(static_mesh=unreal.StaticMesh(name))], **properties})


def level() -> None:
    spawn = unreal.TargetPoint("Spawn", location=unreal.Vector(10, 20, 0), rotation=unreal.Rotator(yaw=90))
    unreal.editor.actors = [spawn, prop("Floor"), prop("Far", location=unreal.Vector(9000, 0, 0))]
    unreal.editor.selected_actors = [spawn]


def character(name: str, parts: list[Any], children: list[unreal.Actor]) -> unreal.Blueprint:
    capsule = unreal.PrimitiveComponent(extent=(45, 45, 90))
    generated = type("Generated", (unreal.Character,), {"parts": [capsule, *parts], "children": children})
    return unreal.Blueprint(name, generated=generated)


def knight(name: str) -> unreal.Blueprint:
    """His body is the deepest part, his wings the widest and his lance the tallest."""
    parts = [
        unreal.SkeletalMeshComponent(mesh=unreal.SkeletalMesh("Body", skeleton="Man"), extent=(50, 30, 90)),
        unreal.SkeletalMeshComponent(mesh=unreal.SkeletalMesh("Wings", skeleton="Bird"), extent=(10, 150, 40)),
        unreal.StaticMeshComponent(static_mesh=unreal.StaticMesh("Lance"), centre=(0, 40, 60), extent=(5, 5, 100)),
        unreal.StaticMeshComponent(static_mesh=unreal.StaticMesh("Icon"), centre=(-400, 0, 0), is_editor_only=True),
    ]
    return character(name, parts, [prop("Shield")])


def undressed(name: str) -> unreal.Blueprint:
    return character(name, [unreal.SkeletalMeshComponent()], [])
