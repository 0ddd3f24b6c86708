"""The merging and the maths of `curtaincall.py`. It works on plain data, and needs no editor."""

from __future__ import annotations

import csv
import io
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
    keys: list[CameraKey]


class Push(TypedDict):
    """The hand-off's `push.json`."""

    folder: str
    tables: list[TableChange]
    curves: list[CurveFile]
    textures: dict[str, dict[str, str | bool]]
    dungeons: list[Dungeon]
    close_ups: list[CloseUp]


class RefusedError(Exception):
    """Says why nothing was changed, and what to do."""


# Tables.


def read_table(text: str) -> list[list[str]]:
    return [row for row in csv.reader(io.StringIO(text.lstrip("\ufeff"), newline="")) if row]


def write_table(rows: list[list[str]]) -> str:
    """As the editor writes it: the header and the names bare, and every other cell in quotes."""

    def quoted(cell: str) -> str:
        return '"' + cell.replace('"', '""') + '"'

    def bare(cell: str) -> str:
        return quoted(cell) if re.search(r'[,"\r\n]', cell) else cell

    lines = [map(bare, rows[0]), *([bare(row[0]), *map(quoted, row[1:])] for row in rows[1:])]
    return "".join(",".join(line) + "\n" for line in lines)


def column_of(header: list[str], name: str) -> int | None:
    """Case and spaces are ignored. The names' own column is found too, if it is a key field."""
    plain = [column.replace(" ", "").lower() for column in header]
    wanted = name.replace(" ", "").lower()
    return plain.index(wanted) if wanted in plain else None


def has_column(table_text: str, name: str) -> bool:
    rows = read_table(table_text)
    return bool(rows) and column_of(rows[0], name) is not None


def merge_table(table_text: str, change: TableChange) -> tuple[str, list[str]]:
    """Returns the table with the changed cells in it, and a line about each. All else stays as it is."""
    rows = read_table(table_text)
    header = rows[0]
    # A table with no column for the id names its rows by it.
    id_column = column_of(header, change["id_column"]) or 0
    lines: list[str] = []
    for wanted in change["rows"]:
        row = next((row for row in rows[1:] if row[id_column].strip() == str(wanted["id"])), None)
        is_new = row is None
        if row is None:
            row = new_row(rows, wanted, id_column)
            rows.append(row)
            lines.append(f"{row[0]}: a new row")
        for name, cell in wanted["changed"].items():
            column = column_of(header, name)
            if column is None:
                raise RefusedError(f'The {change["title"]} has no column "{name}". Add it, or map it in Curtain Call.')
            if row[column] != cell and not is_new:
                lines.append(f"{row[0]}, {name}: from {row[column]} to {cell}")
            row[column] = cell
    return write_table(rows), lines


def new_row(rows: list[list[str]], wanted: RowChange, id_column: int) -> list[str]:
    header = rows[0]
    row = [wanted["new_name"]] + [""] * (len(header) - 1)
    while any(other[0].lower() == row[0].lower() for other in rows[1:]):
        row[0] += "_"
    for name, cell in wanted["whole"].items():
        if column := column_of(header, name):
            row[column] = cell
    row[id_column] = str(wanted["id"])
    return row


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


def standing_bounds(centre_from_feet: Vector, extent: Vector) -> Vector:
    """The depth, width and height of the least box that stands on the feet and holds this one."""
    x, y, z = centre_from_feet
    return 2 * (abs(x) + extent[0]), 2 * (abs(y) + extent[1]), z + extent[2]


def is_near(point: Vector, centre: Vector, extent: Vector, reach: float) -> bool:
    gaps = (max(abs(point[axis] - centre[axis]) - extent[axis], 0) for axis in range(3))
    return math.hypot(*gaps) <= reach


def facing_in_file(mesh_yaw: float) -> str:
    """The glTF axis that a mesh faces along, if its component turns it by this yaw to face ahead."""
    return ("+x", "-z", "-x", "+z")[round(mesh_yaw / 90) % 4]


@dataclass
class PulledCharacter:
    name: str
    radius: float
    height: float
    bounds: Vector
    model: str | None = None
    faces: str = "+z"
    scale: float = 1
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


def bodies_in(table_text: str, id_name: str, radius_name: str) -> list[tuple[int, float]]:
    header, *rows = read_table(table_text)
    id_column, radius_column = column_of(header, id_name) or 0, column_of(header, radius_name) or 0
    numbered = [row for row in rows if re.fullmatch(r"-?\d+", row[id_column])]
    return [(int(row[id_column]), float(row[radius_column])) for row in numbered]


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
        figure |= {"model_faces": character.faces, "scale": character.scale, "clip_files": character.clip_files}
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
