"""Lists the changes of a hand-off, asks, and makes them."""

from __future__ import annotations

import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import unreal

import curtaincall_data as data
import curtaincall_material as material
import curtaincall_tables as tables
from curtaincall_editor import keep_table, new_folder, show, subsystem, table_with
from curtaincall_sequence import build_close_up


@dataclass
class Step:
    """One change of a push, with the lines that tell of it. A change that cannot be made has only its lines."""

    lines: list[str]
    carry_out: Callable[[], None] | None = None


# Tables. They go through JSON, since CSV resets a key field and cannot leave a field at its default.


@contextmanager
def names_apart(table: unreal.DataTable) -> Iterator[None]:
    """JSON has a row's name in place of the key field, or of a field called Name. Another key spares them both."""
    key_field = table.get_editor_property("import_key_field")
    quietly = unreal.PropertyAccessChangeNotifyMode.NEVER
    table.set_editor_property("import_key_field", tables.ROW_NAME, quietly)
    try:
        yield
    finally:
        table.set_editor_property("import_key_field", key_field, quietly)


def rows_of(table: unreal.DataTable) -> list[tables.Row] | None:
    with names_apart(table):
        text = table.export_to_json_string()
    try:
        return json.loads(text) if text else None
    except ValueError:
        return None


def fill(table: unreal.DataTable, before: list[tables.Row], rows: list[tables.Row]) -> list[str]:
    """Returns what went wrong. The editor reports success even when it drops rows, so the table is read back."""
    with names_apart(table):
        table.fill_from_json_string(json.dumps(rows, ensure_ascii=False) if rows else "")
    held = rows_of(table)
    return ["It could not be exported again"] if held is None else tables.differences(before, rows, held)


def change_table(table: unreal.DataTable, csv_text: str, before: list[tables.Row], after: list[tables.Row]) -> None:
    name, copies = table.get_name(), new_folder("Backup")
    keep_table(table, csv_text, copies)
    (copies / f"{name}.json").write_text(json.dumps(before, ensure_ascii=False, indent=1), "utf-8")
    unreal.SystemLibrary.transact_object(table)
    if wrong := fill(table, before, after):
        if lost := fill(table, before, before):
            heading = f"{name} did not take the changes, and could NOT be put back. Undo, and do not save it."
        else:
            heading = f"{name} did not take the changes, so it was put back as it was."
        raise data.RefusedError("\n".join([f"{heading} Its copy is in {copies}.", *(lost or wrong)]))


def plan_table(change: data.TableChange) -> list[Step]:
    if not change["rows"]:
        return []
    found = table_with(change["known_by"])
    if found is None:
        return [Step([f"NOT the {change['title']}: none with a {change['known_by']} column is selected"])]
    table, csv_text = found
    name = table.get_name()
    if isinstance(table, unreal.CompositeDataTable):
        raise data.RefusedError(
            f"{name} is a Composite DataTable, and filling it would empty it. Select the parent that has the rows."
        )
    before = rows_of(table)
    if before is None or any(tables.ROW_NAME not in row for row in before):
        raise data.RefusedError(f"{name} could not be exported. See the Output Log.")
    key_field = str(table.get_editor_property("import_key_field"))
    columns = list(before[0]) if before else [*tables.read_csv(csv_text)[0][1:], key_field]
    after, lines = tables.merge(before, columns, key_field, change)
    carry_out = partial(change_table, table, csv_text, before, after)
    return [Step([f"{name}: {line}" for line in lines], carry_out)] if lines else []


# Assets.


def plan_asset(path: str, kind: type[unreal.Object], copies: str, make: Callable[[], None], note: str = "") -> Step:
    library = unreal.EditorAssetLibrary
    if not library.does_asset_exist(path):
        return Step([f"Add {path}{note}"], make)
    if not isinstance(library.load_asset(path), kind):
        raise data.RefusedError(f"{path} is not a {kind.__name__}. Move it out of the way.")

    def replace() -> None:
        copy = library.duplicate_asset(path, f"{copies}/{path.rpartition('/')[2]}")
        if not copy or not library.save_loaded_asset(copy, False):
            raise data.RefusedError(f"{path} could not be copied to {copies}, so it was not replaced.")
        make()

    return Step([f"Replace {path}{note}"], replace)


def import_file(file: Path, folder: str, name: str, factory: unreal.Factory | None) -> unreal.Object:
    task = unreal.AssetImportTask()
    task.filename = str(file)
    task.destination_path = folder
    task.destination_name = name
    task.automated = True
    task.replace_existing = True
    if factory:
        task.factory = factory
    unreal.AssetToolsHelpers.get_asset_tools().import_asset_tasks(unreal.Array.cast(unreal.AssetImportTask, [task]))
    imported = task.get_objects()
    if not imported:
        raise data.RefusedError(f"{file} could not be imported. See the Output Log.")
    return imported[0]


def import_curve(handoff: Path, curve: data.CurveFile, folder: str) -> None:
    factory = unreal.CSVImportFactory()
    kind = unreal.CSVImportType.ECSV_CURVE_VECTOR if curve["is_vector"] else unreal.CSVImportType.ECSV_CURVE_FLOAT
    factory.automated_import_settings = unreal.CSVImportSettings(import_type=kind)
    import_file(handoff / curve["file"], folder, curve["name"], factory)


def import_texture(file: Path, name: str, settings: dict[str, str | bool], folder: str) -> None:
    texture = import_file(file, folder, name, None)
    for setting, value in settings.items():
        # A name is that of a member of the property's own enum.
        enum = type(texture.get_editor_property(setting))
        texture.set_editor_property(setting, getattr(enum, value) if isinstance(value, str) else value)


def plan_material(handoff: Path, folder: str, copies: str) -> list[Step]:
    if not hasattr(unreal, material.PLUG_IN_CLASS):
        return [Step(["NOT the popups' material: its shader needs the plug-in, as runtime/unreal/README.md explains"])]
    steps: list[Step] = []
    for file, settings in material.ATLAS.items():
        name = material.texture_name(file)
        make = partial(import_texture, handoff / "data" / file, name, settings, folder)
        steps.append(plan_asset(f"{folder}/{name}", unreal.Texture2D, copies, make))
    build = partial(material.build_material, folder)
    return [*steps, plan_asset(f"{folder}/{material.NAME}", unreal.Material, copies, build)]


def plan_assets(handoff: Path, push: data.Push, copies: str) -> list[Step]:
    folder = push["folder"]
    steps: list[Step] = []
    for curve in push["curves"]:
        kind = unreal.CurveVector if curve["is_vector"] else unreal.CurveFloat
        make = partial(import_curve, handoff, curve, folder)
        steps.append(plan_asset(f"{folder}/{curve['name']}", kind, copies, make))
    for close_up in push["close_ups"]:
        note = f", for a Capsule Half Height of {close_up['half_height']:g}"
        make = partial(build_close_up, close_up, folder)
        steps.append(plan_asset(f"{folder}/{close_up['name']}", unreal.LevelSequence, copies, make, note))
    return steps + plan_material(handoff, folder, copies)


# Markers.


def place_markers(markers: list[data.Marker]) -> None:
    """A marker from an earlier push is known by its tag, and is moved."""
    actors = subsystem(unreal.EditorActorSubsystem)
    in_level = actors.get_all_level_actors()
    for index, marker in enumerate(markers):
        label = f"CurtainCall_Marker_{index}"
        location = unreal.Vector(*marker["location"])
        actor = next((it for it in in_level if it.actor_has_tag(unreal.Name(label))), None)
        if actor is None:
            actor = actors.spawn_actor_from_class(unreal.TargetPoint.static_class(), location)
            actor.set_actor_label(label)
            actor.tags = unreal.Array.cast(unreal.Name, [label])
        unreal.SystemLibrary.transact_object(actor)
        actor.set_actor_location_and_rotation(location, unreal.Rotator(yaw=marker["yaw"]), False, True)


def plan_markers(dungeons: list[data.Dungeon]) -> Step:
    level = subsystem(unreal.UnrealEditorSubsystem).get_editor_world().get_name()
    dungeon = data.dungeon_for_level(dungeons, level)
    if dungeon is None:
        return Step([f"NOT the markers: no dungeon is named {level}, as the open level is"])
    line = f"Place the {len(dungeon['markers'])} markers of {dungeon['name']} in {level}, moving any pushed before"
    return Step([line], partial(place_markers, dungeon["markers"]))


def push(handoff: Path) -> None:
    wanted: data.Push = json.loads((handoff / "unreal" / "push.json").read_text("utf-8"))
    copies = time.strftime(f"{wanted['folder']}/Backup_%Y%m%d_%H%M%S")
    while unreal.EditorAssetLibrary.does_directory_exist(copies):
        copies += "_"
    # Planning changes nothing. The assets come first, since the tables' rows may name them.
    steps = [*plan_assets(handoff, wanted, copies), plan_markers(wanted["dungeons"])]
    steps += [step for change in wanted["tables"] for step in plan_table(change)]
    question = (
        f"Make these changes? Each table is first copied to Saved/CurtainCall, and each replaced asset to {copies}. "
        "Only those copies are saved."
    )
    lines = [line for step in steps for line in step.lines]
    if show(question, lines, unreal.AppMsgType.YES_NO) != unreal.AppReturnType.YES:
        return
    done: list[str] = []
    stop: list[str] = []
    # The editor cannot undo an import, but it undoes the rest in one step.
    with unreal.ScopedEditorTransaction("Push from Curtain Call"):
        try:
            for step in steps:
                if step.carry_out:
                    step.carry_out()
                    done += step.lines
        except data.RefusedError as refusal:
            # An error that left this block would cancel the transaction, and so the Undo.
            stop = [*str(refusal).split("\n"), "The push stopped there.", *(f"Already done: {it}" for it in done)]
    if stop:
        raise data.RefusedError("\n".join(stop))
    skipped = [line for step in steps if not step.carry_out for line in step.lines]
    show("Pushed. Check the result, and save it.", skipped, unreal.AppMsgType.OK)
