"""Writes a scene from the open level and the selected assets."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from pathlib import Path

import unreal

import curtaincall_data as data
import curtaincall_tables as tables
from curtaincall_editor import keep_table, new_folder, selected_assets, show, subsystem, table_with

# A pull knows the tables by these columns. Change them if yours have other names.
CAMERA_COLUMN = "CameraOffset"
BODY_ID_COLUMN = "BodyType"
BODY_RADIUS_COLUMN = "Radius"

LEVEL_REACH_CM = 5000
# The exporter writes all of a Landscape and every instance of foliage, however far they reach.
WIDEST_LANDSCAPE_CM = 101_000
MOST_FOLIAGE_INSTANCES = 5000


@dataclass
class Output:
    """Where a pull writes, and what it has to tell."""

    folder: Path
    left_out: list[str] = field(default_factory=list)
    messages: list[str] = field(default_factory=list)


def as_tuple(vector: unreal.Vector) -> data.Vector:
    return round(vector.x, 2), round(vector.y, 2), round(vector.z, 2)


def export_gltf(asset: unreal.Object, out: Output, actors: list[unreal.Actor] | None = None) -> str | None:
    """Exports the asset, or the actors that stand for it. Returns the file's name, if it was written."""
    name = re.sub(r"[^\w-]", "_", asset.get_path_name().split(".")[0].lstrip("/")) + ".glb"
    options = unreal.GLTFExportOptions()
    # New options are those that this user last chose, scale included.
    options.reset_to_default()
    options.set_editor_property("export_preview_mesh", False)
    source = subsystem(unreal.UnrealEditorSubsystem).get_editor_world() if actors else asset
    chosen = unreal.Set.cast(unreal.Actor, actors or [])
    told = unreal.GLTFExporter.export_to_gltf(source, str(out.folder / name), options, chosen)
    if told is not None:
        out.messages += [f"{asset.get_name()}: {it}" for it in [*told.errors, *told.warnings, *told.suggestions]]
    if told is None or not (out.folder / name).exists():
        out.left_out.append(f"{asset.get_name()}: it could not be exported as glTF. See the Output Log.")
        return None
    return name


def parts_in_game(actor: unreal.Actor) -> list[unreal.PrimitiveComponent]:
    """The editor adds arrows and camera icons, which the game does not have."""
    parts = actor.get_components_by_class(unreal.PrimitiveComponent.static_class())
    return [it for it in parts if isinstance(it, unreal.PrimitiveComponent) and not it.is_editor_only]


def mesh_of(part: unreal.PrimitiveComponent) -> unreal.Object | None:
    if isinstance(part, unreal.SkeletalMeshComponent):
        return part.get_skeletal_mesh_asset()
    return part.static_mesh if isinstance(part, unreal.StaticMeshComponent) else None


def pull_character(
    blueprint: unreal.Blueprint, clips: dict[unreal.AnimSequence, str | None], out: Output
) -> data.PulledCharacter:
    """Only a spawned character has the bounds that the game frames. `clips` gains those that it can play."""
    actors = subsystem(unreal.EditorActorSubsystem)
    actor = actors.spawn_actor_from_class(blueprint.generated_class(), unreal.Vector(), transient=True)
    try:
        if not isinstance(actor, unreal.Character):
            raise data.RefusedError(f"{blueprint.get_name()} could not be spawned. Leave it out of the selection.")
        radius, half_height = actor.capsule_component.get_scaled_capsule_size()
        # With its feet on the world's origin, its bounds and its file are both from its feet.
        actor.set_actor_location_and_rotation(unreal.Vector(0, 0, half_height), unreal.Rotator(), False, True)
        boxes = [unreal.SystemLibrary.get_component_bounds(part) for part in parts_in_game(actor)]
        bounds = data.standing_bounds([(as_tuple(centre), as_tuple(extent)) for centre, extent, _ in boxes])
        character = data.PulledCharacter(blueprint.get_name(), radius, 2 * half_height, bounds)
        family = [actor, *actor.get_all_child_actors()]
        meshes = [mesh for it in family for part in parts_in_game(it) if (mesh := mesh_of(part))]
        if not meshes:
            out.left_out.append(f"{character.name}'s model: it has no mesh in the editor, so it is a capsule.")
            return character
        character.model = export_gltf(blueprint, out, family)
        skeletons = [mesh.skeleton for mesh in meshes if isinstance(mesh, unreal.SkeletalMesh)]
        for clip in selected_assets(unreal.AnimSequence):
            if character.model and clip.get_skeleton() in skeletons:
                if clip not in clips:
                    clips[clip] = export_gltf(clip, out)
                if file := clips[clip]:
                    character.clip_files.append(file)
        return character
    finally:
        if actor:
            actors.destroy_actor(actor)


def is_character(blueprint: unreal.Blueprint) -> bool:
    """An Animation Blueprint is a Blueprint too, and cannot be spawned."""
    return unreal.MathLibrary.class_is_child_of(blueprint.generated_class(), unreal.Character.static_class())


def pull_characters(out: Output) -> list[data.PulledCharacter]:
    clips: dict[unreal.AnimSequence, str | None] = {}
    characters = [pull_character(it, clips, out) for it in selected_assets(unreal.Blueprint) if is_character(it)]
    for asset in selected_assets(unreal.Object):
        if isinstance(asset, unreal.AnimSequence):
            if asset not in clips:
                out.left_out.append(f"{asset.get_name()}: no pulled character has its skeleton.")
        elif isinstance(asset, unreal.Blueprint):
            if not is_character(asset):
                out.left_out.append(f"{asset.get_name()}: it is not a Character's Blueprint.")
        elif not isinstance(asset, unreal.DataTable):
            out.left_out.append(f"{asset.get_name()}: it is not a table, a Blueprint or an Animation Sequence.")
    return characters


def why_left_out(actor: unreal.Actor, extent: data.Vector) -> str | None:
    if isinstance(actor, unreal.LandscapeStreamingProxy):
        return "the exporter skips a streamed Landscape. Export its heightmap, and use that as the ground."
    if isinstance(actor, unreal.Landscape) and (width := 2 * max(extent[:2])) > WIDEST_LANDSCAPE_CM:
        return f"all {width / 100:.0f} m of it would be exported. Export its heightmap, and use that as the ground."
    if isinstance(actor, unreal.InstancedFoliageActor):
        parts = [it for it in parts_in_game(actor) if isinstance(it, unreal.InstancedStaticMeshComponent)]
        if (count := sum(it.get_instance_count() for it in parts)) > MOST_FOLIAGE_INSTANCES:
            return f"all its {count} instances would be exported. Place those near the party as Static Mesh Actors."
    if isinstance(actor, unreal.Brush) and not isinstance(actor, unreal.Volume):
        return "the exporter skips BSP. Convert it to a Static Mesh."
    return None


def pull_level(world: unreal.World, origin: data.Vector, out: Output) -> str | None:
    chosen: list[unreal.Actor] = []
    for actor in subsystem(unreal.EditorActorSubsystem).get_all_level_actors():
        centre, extent = map(as_tuple, actor.get_actor_bounds(False))
        if data.is_near(origin, centre, extent, LEVEL_REACH_CM):
            if reason := why_left_out(actor, extent):
                out.left_out.append(f"{actor.get_actor_label()}: {reason}")
            else:
                chosen.append(actor)
    # Choosing no actors would export them all.
    if not any(isinstance(it, unreal.Landscape) or any(map(mesh_of, parts_in_game(it))) for it in chosen):
        out.left_out.append(f"{world.get_name()}: nothing near the party can be exported, so the ground is flat.")
        return None
    return export_gltf(world, out, chosen)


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
    cameras, bodies = table_with(CAMERA_COLUMN), table_with(BODY_RADIUS_COLUMN)
    out = Output(new_folder("Pull"))

    project.level_file = pull_level(world, origin, out)
    if cameras:
        project.camera_table = keep_table(*cameras, out.folder)
    if bodies:
        project.body_table = keep_table(*bodies, out.folder)
        project.table_bodies = tables.bodies_in(bodies[1], BODY_ID_COLUMN, BODY_RADIUS_COLUMN)
    for table in selected_assets(unreal.DataTable):
        if table not in [found[0] for found in (cameras, bodies) if found]:
            out.left_out.append(f"{table.get_name()}: it has no {CAMERA_COLUMN} or {BODY_RADIUS_COLUMN} column.")
    project.characters = pull_characters(out)
    scene = out.folder / "scene.toml"
    scene.write_text(data.scene_text(project), "utf-8")
    lines = [f"Left out {it}" for it in out.left_out] + [f"The exporter says of {it}" for it in out.messages]
    show(f"Open {scene} in Curtain Call.", lines, unreal.AppMsgType.OK)
