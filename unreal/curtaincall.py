"""Trades files between an Unreal project and Curtain Call. Run it with Tools > Execute Python Script.

It needs Unreal 5.4 or later, and the Python Editor Script, Sequencer Scripting and glTF Exporter plugins.
It has been type-checked against Unreal's API, but it has never been run in an editor.

Pull writes a scene. First select the actor that the party stands on, and in the Content Browser the camera table,
the body table, the characters' Blueprints and any of their animations.

Push is offered when the script lies in a hand-off. First select the tables in the Content Browser, and open the level.
"""

from __future__ import annotations

import json
import re
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeVar, cast

import unreal

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE))
import curtaincall_data as data  # noqa: E402

# A pull knows the tables by these columns. Change them if yours have other names.
CAMERA_COLUMN = "CameraOffset"
BODY_ID_COLUMN = "BodyType"
BODY_RADIUS_COLUMN = "Radius"

LEVEL_REACH_CM = 5000
FRAMES_PER_SECOND = 30
MOST_LINES_ASKED = 40

Kind = TypeVar("Kind")
Subsystem = TypeVar("Subsystem", bound=unreal.EditorSubsystem)


@dataclass
class Step:
    """One change of a push, with the lines that tell of it."""

    lines: list[str]
    carry_out: Callable[[], None]


def subsystem(kind: type[Subsystem]) -> Subsystem:
    found = unreal.get_editor_subsystem(kind)
    if found is None:
        raise data.RefusedError("This script must be run in the editor.")
    return found


def selected_assets(kind: type[Kind]) -> list[Kind]:
    return [asset for asset in unreal.EditorUtilityLibrary.get_selected_assets() if isinstance(asset, kind)]


def show(message: str, buttons: unreal.AppMsgType) -> unreal.AppReturnType:
    return unreal.EditorDialog.show_message(unreal.Text("Curtain Call"), unreal.Text(message), buttons)


def as_tuple(vector: unreal.Vector) -> data.Vector:
    return round(vector.x, 2), round(vector.y, 2), round(vector.z, 2)


def new_folder(purpose: str) -> Path:
    saved = unreal.Paths.convert_relative_path_to_full(unreal.Paths.project_saved_dir())
    folder = Path(saved, "CurtainCall", time.strftime(f"{purpose}_%Y%m%d_%H%M%S"))
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def table_with(column: str) -> tuple[unreal.DataTable, str] | None:
    """The selected table that has this column, and its text."""
    found: list[tuple[unreal.DataTable, str]] = []
    for table in selected_assets(unreal.DataTable):
        text = table.export_to_csv_string()
        if text is None:
            raise data.RefusedError(f"{table.get_name()} could not be exported. See the Output Log.")
        if data.has_column(text, column):
            found.append((table, text))
    if len(found) > 1:
        raise data.RefusedError(f"Several selected tables have a {column} column. Select only one of them.")
    return found[0] if found else None


# Pull.


def export_gltf(asset: unreal.Object, folder: Path, actors: list[unreal.Actor] | None = None) -> str | None:
    """Returns the file's name, if it was written."""
    name = re.sub(r"[^\w-]", "_", asset.get_path_name().split(".")[0].lstrip("/")) + ".glb"
    chosen = unreal.Set.cast(unreal.Actor, actors or [])
    unreal.GLTFExporter.export_to_gltf(asset, str(folder / name), unreal.GLTFExportOptions(), chosen)
    if not (folder / name).exists():
        unreal.log_warning(f"Curtain Call: {asset.get_name()} could not be exported as glTF.")
        return None
    return name


def pull_character(blueprint: unreal.Blueprint, folder: Path) -> data.PulledCharacter:
    """Only a spawned character has the bounds that the game frames, which may come from its physics asset."""
    actors = subsystem(unreal.EditorActorSubsystem)
    actor = actors.spawn_actor_from_class(blueprint.generated_class(), unreal.Vector(), transient=True)
    try:
        if not isinstance(actor, unreal.Character):
            raise data.RefusedError(f"{blueprint.get_name()} is not a Character. Leave it out of the selection.")
        radius, half_height = actor.capsule_component.get_scaled_capsule_size()
        centre, extent, _ = unreal.SystemLibrary.get_component_bounds(actor.mesh)
        at = actor.get_actor_location()
        from_feet = (centre.x - at.x, centre.y - at.y, centre.z - at.z + half_height)
        bounds = data.standing_bounds(from_feet, as_tuple(extent))
        character = data.PulledCharacter(blueprint.get_name(), radius, 2 * half_height, bounds)
        if mesh := actor.mesh.get_skeletal_mesh_asset():
            character.model = export_gltf(mesh, folder)
            character.faces = data.facing_in_file(actor.mesh.relative_rotation.yaw)
            character.scale = actor.mesh.get_world_scale().z
            clips = [it for it in selected_assets(unreal.AnimSequence) if it.get_skeleton() == mesh.skeleton]
            character.clip_files = [name for clip in clips if (name := export_gltf(clip, folder))]
        return character
    finally:
        if actor:
            actors.destroy_actor(actor)


def pull_axis_rule() -> str | None:
    paths = [
        Path(unreal.Paths.engine_config_dir(), "BaseEngine.ini"),
        Path(unreal.Paths.project_config_dir(), "DefaultEngine.ini"),
    ]
    return data.axis_rule([path.read_text("utf-8", "replace") for path in paths if path.exists()])


def pull() -> None:
    actors = subsystem(unreal.EditorActorSubsystem)
    selected = actors.get_selected_level_actors()
    if len(selected) != 1:
        raise data.RefusedError("Select the one actor that the party stands on, such as the settlement's spawn point.")
    world = subsystem(unreal.UnrealEditorSubsystem).get_editor_world()
    origin = as_tuple(selected[0].get_actor_location())
    project = data.PulledProject(world.get_name(), origin, selected[0].get_actor_rotation().yaw, axis=pull_axis_rule())
    folder = new_folder("Pull")

    def is_near(actor: unreal.Actor) -> bool:
        centre, extent = actor.get_actor_bounds(False)
        return data.is_near(origin, as_tuple(centre), as_tuple(extent), LEVEL_REACH_CM)

    project.level_file = export_gltf(world, folder, list(filter(is_near, actors.get_all_level_actors())))
    if found := table_with(CAMERA_COLUMN):
        project.camera_table = keep_table(*found, folder)
    if found := table_with(BODY_RADIUS_COLUMN):
        project.body_table = keep_table(*found, folder)
        project.table_bodies = data.bodies_in(found[1], BODY_ID_COLUMN, BODY_RADIUS_COLUMN)
    project.characters = [pull_character(blueprint, folder) for blueprint in selected_assets(unreal.Blueprint)]
    scene = folder / "scene.toml"
    scene.write_text(data.scene_text(project), "utf-8")
    show(f"Open {scene} in Curtain Call.", unreal.AppMsgType.OK)


def keep_table(table: unreal.DataTable, text: str, folder: Path) -> str:
    """Returns the file's name."""
    name = f"{table.get_name()}.csv"
    (folder / name).write_bytes(text.encode("utf-8-sig"))
    return name


# Push.


def plan_table(change: data.TableChange) -> list[Step]:
    if not change["rows"]:
        return []
    found = table_with(change["known_by"])
    if found is None:
        return [Step([f"NOT the {change['title']}: none with a {change['known_by']} column is selected"], lambda: None)]
    table, before = found
    after, lines = data.merge_table(before, change)

    def fill() -> None:
        copies = new_folder("Backup")
        keep_table(table, before, copies)
        unreal.SystemLibrary.transact_object(table)
        # Filling empties the table first, so a failure is followed by putting the old rows back.
        if not table.fill_from_csv_string(after):
            table.fill_from_csv_string(before)
            raise data.RefusedError(f"{table.get_name()} refused the new rows. A copy of it as it was is in {copies}.")

    return [Step([f"{table.get_name()}: {line}" for line in lines], fill)] if lines else []


def import_file(file: str, folder: str, name: str, factory: unreal.Factory | None) -> unreal.Object:
    task = unreal.AssetImportTask()
    task.filename = str(HERE.parent / file)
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


def import_curve(curve: data.CurveFile, folder: str) -> None:
    factory = unreal.CSVImportFactory()
    kind = unreal.CSVImportType.ECSV_CURVE_VECTOR if curve["is_vector"] else unreal.CSVImportType.ECSV_CURVE_FLOAT
    factory.automated_import_settings = unreal.CSVImportSettings(import_type=kind)
    import_file(curve["file"], folder, curve["name"], factory)


def import_texture(file: str, settings: dict[str, str | bool], folder: str) -> None:
    texture = import_file(f"popups/{file}", folder, texture_name(file), None)
    for name, value in settings.items():
        # A name is that of a member of the property's own enum.
        enum = type(texture.get_editor_property(name))
        texture.set_editor_property(name, getattr(enum, value) if isinstance(value, str) else value)


def texture_name(file: str) -> str:
    return f"T_{Path(file).stem}"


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


def empty_sequence(folder: str, name: str) -> unreal.LevelSequence:
    path = f"{folder}/{name}"
    if unreal.EditorAssetLibrary.does_asset_exist(path):
        sequence = unreal.EditorAssetLibrary.load_asset(path)
    else:
        tools = unreal.AssetToolsHelpers.get_asset_tools()
        sequence = tools.create_asset(
            name, folder, unreal.LevelSequence.static_class(), unreal.LevelSequenceFactoryNew()
        )
    if not isinstance(sequence, unreal.LevelSequence):
        raise data.RefusedError(f"{path} is not a Level Sequence. Move it out of the way.")
    for binding in sequence.get_bindings():
        binding.remove()
    for track in sequence.get_tracks():
        sequence.remove_track(track)
    return sequence


def add_keys(track: unreal.MovieSceneTrack, keys: list[data.CameraKey], values_by_channel: list[list[float]]) -> None:
    section = track.add_section()
    section.set_start_frame_bounded(False)
    section.set_end_frame_bounded(False)
    modes = unreal.MovieSceneKeyInterpolation
    # A transform's last three channels are its scale, which is left alone.
    for channel, values in zip(section.get_all_channels(), values_by_channel, strict=False):
        if isinstance(channel, (unreal.MovieSceneScriptingDoubleChannel, unreal.MovieSceneScriptingFloatChannel)):
            for key, value in zip(keys, values, strict=True):
                frame, within = data.frame_at(key["time"], FRAMES_PER_SECOND)
                mode = modes.CONSTANT if key["cuts_after"] else modes.AUTO
                channel.add_key(unreal.FrameNumber(frame), value, within, interpolation=mode)


def build_close_up(close_up: data.CloseUp, folder: str) -> None:
    """Its keys are from the MVP's feet, so play it with the MVP as its Transform Origin Actor."""
    keys = close_up["keys"]
    sequence = empty_sequence(folder, close_up["name"])
    end_frame = data.frame_at(keys[-1]["time"], FRAMES_PER_SECOND)[0] + 1
    sequence.set_display_rate(unreal.FrameRate(FRAMES_PER_SECOND, 1))
    sequence.set_playback_start(0)
    sequence.set_playback_end(end_frame)

    actors = subsystem(unreal.EditorActorSubsystem)
    actor = cast(
        unreal.CineCameraActor, actors.spawn_actor_from_class(unreal.CineCameraActor.static_class(), unreal.Vector())
    )
    lens = actor.get_cine_camera_component()
    focal_lengths = [data.focal_length_mm(key["fov"], lens.filmback.sensor_width) for key in keys]
    # The lens would clamp a focal length outside its range, and blur an MVP outside its focus.
    lens.lens_settings.min_focal_length = min(focal_lengths)
    lens.lens_settings.max_focal_length = max(focal_lengths)
    lens.focus_settings.focus_method = unreal.CameraFocusMethod.DISABLE
    lens.constrain_aspect_ratio = False
    camera = sequence.add_spawnable_from_instance(actor)
    component = sequence.add_possessable(lens)
    component.set_parent(camera)
    actors.destroy_actor(actor)

    add_keys(camera.add_track(unreal.MovieScene3DTransformTrack.static_class()), keys, data.transform_channels(keys))
    zoom = cast(unreal.MovieSceneFloatTrack, component.add_track(unreal.MovieSceneFloatTrack.static_class()))
    zoom.set_property_name_and_path(unreal.Name("CurrentFocalLength"), "CurrentFocalLength")
    add_keys(zoom, keys, [focal_lengths])
    cut = sequence.add_track(unreal.MovieSceneCameraCutTrack.static_class()).add_section()
    cut.set_range(0, end_frame)
    cast(unreal.MovieSceneCameraCutSection, cut).set_camera_binding_id(sequence.get_binding_id(camera))


def plan(push: data.Push) -> list[Step]:
    """It changes nothing. The assets come first, since the tables' rows may name them."""
    folder = push["folder"]
    steps = [Step([f"Import {folder}/{it['name']}"], partial(import_curve, it, folder)) for it in push["curves"]]
    for file, settings in push["textures"].items():
        steps.append(Step([f"Import {folder}/{texture_name(file)}"], partial(import_texture, file, settings, folder)))
    steps += [Step([f"Build {folder}/{it['name']}"], partial(build_close_up, it, folder)) for it in push["close_ups"]]
    level = subsystem(unreal.UnrealEditorSubsystem).get_editor_world().get_name()
    if dungeon := data.dungeon_for_level(push["dungeons"], level):
        line = f"Place the {len(dungeon['markers'])} markers of {dungeon['name']} in {level}"
        steps.append(Step([line], partial(place_markers, dungeon["markers"])))
    else:
        steps.append(Step([f"NOT the markers: no dungeon is named {level}, as the open level is"], lambda: None))
    return steps + [step for change in push["tables"] for step in plan_table(change)]


def push() -> None:
    steps = plan(json.loads((HERE / "push.json").read_text("utf-8")))
    lines = [line for step in steps for line in step.lines]
    for line in lines:
        unreal.log(f"Curtain Call: {line}")
    if len(lines) > MOST_LINES_ASKED:
        lines[MOST_LINES_ASKED:] = [f"and {len(lines) - MOST_LINES_ASKED} more, which the Output Log lists"]
    question = "Make these changes? Nothing is saved, and each table is first copied to Saved/CurtainCall.\n\n"
    if show(question + "\n".join(lines), unreal.AppMsgType.YES_NO) != unreal.AppReturnType.YES:
        return
    # The editor cannot undo an import, but it undoes the rest in one step.
    with unreal.ScopedEditorTransaction("Push from Curtain Call"):
        for step in steps:
            step.carry_out()


def main() -> None:
    answer = unreal.AppReturnType.NO
    if (HERE / "push.json").exists():
        answer = show(
            "Push this hand-off into the project?\n\nNo pulls a new scene out of it.", unreal.AppMsgType.YES_NO_CANCEL
        )
    try:
        if answer == unreal.AppReturnType.YES:
            push()
        elif answer == unreal.AppReturnType.NO:
            pull()
    except data.RefusedError as refusal:
        show(str(refusal), unreal.AppMsgType.OK)


if __name__ == "__main__":
    main()
