"""What the editor script reads and writes, and its maths. It works on plain data, and needs no editor."""

from __future__ import annotations

import json
import math
import re
from dataclasses import dataclass, field
from typing import TypedDict

Vector = tuple[float, float, float]


class RowChange(TypedDict):
    id: int
    new_name: str
    # Cells as Unreal writes them, by their columns. A new row takes the whole, and then the changed.
    changed: dict[str, str]
    whole: dict[str, str]


class TableChange(TypedDict):
    title: str
    id_column: str
    # A column that tells this table from others.
    known_by: str
    rows: list[RowChange]


class CurveFile(TypedDict):
    file: str
    name: str
    is_vector: bool


class Marker(TypedDict):
    location: Vector
    yaw: float


class Dungeon(TypedDict):
    name: str
    markers: list[Marker]


class CameraKey(TypedDict):
    time: float
    location: Vector
    # Pitch, yaw and roll.
    rotation: Vector
    fov: float
    cuts_after: bool


class CloseUp(TypedDict):
    name: str
    aspect: float
    # The scene's name for the axis rule.
    axis: str
    # The keys are from the middle of the MVP's capsule, which is this far above their feet.
    half_height: float
    keys: list[CameraKey]


class Push(TypedDict):
    """The hand-off's `push.json`."""

    folder: str
    tables: list[TableChange]
    curves: list[CurveFile]
    dungeons: list[Dungeon]
    close_ups: list[CloseUp]


class RefusedError(Exception):
    """Says why the script stops, and what to do."""


# Cameras.


def focal_length_mm(fov: float, sensor_width_mm: float) -> float:
    return sensor_width_mm / 2 / math.tan(math.radians(fov) / 2)


def unwound(angles: list[float]) -> list[float]:
    """Sequencer turns through every degree between two keys, so each is brought near the one before."""
    near: list[float] = []
    for angle in angles:
        near.append(angle + 360 * round((near[-1] - angle) / 360) if near else angle)
    return near


def transform_channels(keys: list[CameraKey]) -> list[list[float]]:
    """In the order of a transform section: X, Y and Z, and then roll, pitch and yaw."""
    places = [[key["location"][axis] for key in keys] for axis in range(3)]
    return places + [unwound([key["rotation"][axis] for key in keys]) for axis in (2, 0, 1)]


def frame_at(seconds: float, frames_per_second: int) -> tuple[int, float]:
    """The frame's number, and how far into it."""
    frames = round(seconds * frames_per_second, 4)
    return math.floor(frames), frames - math.floor(frames)


def dungeon_for_level(dungeons: list[Dungeon], level_name: str) -> Dungeon | None:
    """The only one, or else the one that is named as the level is."""
    if len(dungeons) == 1:
        return dungeons[0]
    return next((it for it in dungeons if it["name"].lower() == level_name.lower()), None)


# Pulling.


def axis_rule(ini_texts: list[str]) -> str | None:
    """The scene's name for the aspect constraint. A later file wins over an earlier one."""
    rules = {"MaintainXFOV": "maintain_x", "MaintainYFOV": "maintain_y", "MajorAxisFOV": "major_axis"}
    found = re.findall(r"(?m)^\s*AspectRatioAxisConstraint\s*=\s*AspectRatio_(\w+)", "\n".join(ini_texts))
    return rules.get(found[-1]) if found else None


def standing_bounds(boxes: list[tuple[Vector, Vector]]) -> Vector:
    """The depth, width and height of the least box on the feet that holds these, each a centre and an extent."""
    depth, width = (2 * max(abs(centre[axis]) + extent[axis] for centre, extent in boxes) for axis in (0, 1))
    return depth, width, max(centre[2] + extent[2] for centre, extent in boxes)


def is_near(point: Vector, centre: Vector, extent: Vector, reach: float) -> bool:
    gaps = (max(abs(point[axis] - centre[axis]) - extent[axis], 0) for axis in range(3))
    return math.hypot(*gaps) <= reach


@dataclass
class PulledCharacter:
    name: str
    radius: float
    height: float
    bounds: Vector
    model: str | None = None
    clip_files: list[str] = field(default_factory=list)


@dataclass
class PulledProject:
    level_name: str
    origin: Vector
    yaw: float
    level_file: str | None = None
    axis: str | None = None
    camera_table: str | None = None
    body_table: str | None = None
    # Each row's id and radius.
    table_bodies: list[tuple[int, float]] = field(default_factory=list)
    characters: list[PulledCharacter] = field(default_factory=list)


def toml_table(heading: str, values: dict[str, object]) -> str:
    """JSON's strings, numbers and lists are TOML's too, so a name stays text."""
    given = {key: value for key, value in values.items() if value is not None and value != []}
    lines = [f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in given.items()]
    return "\n".join(["", heading, *lines, ""]).replace("\x7f", "\\u007f") if lines else ""


def scene_text(project: PulledProject) -> str:
    """A scene file. With a body table the characters are a cast on its body types, and otherwise body types."""
    text = "format = 2\n" + toml_table("[camera]", {"axis": project.axis})
    text += toml_table("[camera_table]", {"file": project.camera_table})
    text += toml_table("[body_table]", {"file": project.body_table})
    text += toml_table("[[dungeon]]", {"name": project.level_name[:64], "origin": project.origin, "yaw": project.yaw})
    if project.level_file:
        text += toml_table("[dungeon.ground]", {"kind": "mesh", "file": project.level_file})
    roles: list[int] = []
    for number, character in enumerate(project.characters, 1):
        in_name = re.search(r"\d{3,9}", character.name)
        role = int(in_name.group()) if in_name else number
        while role in roles:
            role += 1
        roles.append(role)
        figure: dict[str, object] = {"name": character.name, "bounds": character.bounds, "model": character.model}
        if character.model:
            # It is exported as an actor, and an actor faces +X.
            figure |= {"model_faces": "+x", "clip_files": character.clip_files}
        if project.table_bodies:
            _, body_type = min((abs(radius - character.radius), it) for it, radius in project.table_bodies)
            text += toml_table("[[cast]]", {"role_id": role, "body_type": body_type, **figure})
        else:
            body_type = number
            capsule = {"id": number, "radius": character.radius, "height": character.height, "bounds_win": True}
            text += toml_table("[[body_type]]", {**capsule, **figure})
        if number <= 8:
            member: dict[str, object] = {"uid": number, "name": character.name, "role_id": role, "body_type": body_type}
            text += toml_table("[[member]]", member)
    return text
