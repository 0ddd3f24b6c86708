"""Stands in for the editor's `unreal` module in the tests. It has the engine's traps, and only what the script uses."""

from __future__ import annotations

import copy
import csv
import io
import json
import math
import re
import struct
import sys
from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from types import SimpleNamespace
from typing import Any


@dataclass
class Editor:
    """All that the editor holds, and all that it was asked."""

    folder: Path
    assets: dict[str, Any] = field(default_factory=dict)
    saved: list[str] = field(default_factory=list)
    actors: list[Actor] = field(default_factory=list)
    selected_assets: list[Object] = field(default_factory=list)
    selected_actors: list[Actor] = field(default_factory=list)
    answers: list[str] = field(default_factory=list)
    dialogs: list[str] = field(default_factory=list)
    # What went into each glTF file, by the file's name, and the bytes that are written as each.
    exports: dict[str, dict[str, Any]] = field(default_factory=dict)
    glb: bytes = b"glTF"
    has_plug_in: bool = False


editor = Editor(Path())


def start(folder: Path) -> Editor:
    """Opens an empty project, and makes this module the one that `import unreal` gives."""
    global editor
    editor = Editor(folder)
    sys.modules["unreal"] = sys.modules[__name__]
    return editor


def __getattr__(name: str) -> type:
    """A plug-in's classes exist only while it is on."""
    if name == "CurtainCallSubsystem" and editor.has_plug_in:
        return Object
    raise AttributeError(name)


# Values.

Name = Text = str
FrameNumber = int
CameraFilmbackSettings = CSVImportSettings = CSVImportFactory = LevelSequenceFactoryNew = SimpleNamespace
AppMsgType = Enum("AppMsgType", "OK YES_NO YES_NO_CANCEL")
AppReturnType = Enum("AppReturnType", "OK YES NO CANCEL")
CSVImportType = Enum("CSVImportType", "ECSV_CURVE_FLOAT ECSV_CURVE_VECTOR")
CameraFocusMethod = Enum("CameraFocusMethod", "MANUAL DISABLE")
MovieSceneKeyInterpolation = Enum("MovieSceneKeyInterpolation", "AUTO LINEAR CONSTANT")
PropertyAccessChangeNotifyMode = Enum("PropertyAccessChangeNotifyMode", "DEFAULT NEVER")
AspectRatioAxisConstraint = Enum(
    "AspectRatioAxisConstraint", "ASPECT_RATIO_MAINTAIN_YFOV ASPECT_RATIO_MAINTAIN_XFOV ASPECT_RATIO_MAJOR_AXIS_FOV"
)
TextureSetting = Enum(
    "TextureSetting", "UNSET TMGS_NO_MIPMAPS TMGS_SIMPLE_AVERAGE TF_TRILINEAR TA_CLAMP TC_EDITOR_ICON"
)
Array = Set = SimpleNamespace(cast=lambda _, items: list(items))


@dataclass
class Vector:
    x: float = 0
    y: float = 0
    z: float = 0


@dataclass
class Rotator:
    roll: float = 0
    pitch: float = 0
    yaw: float = 0


@dataclass
class FrameRate:
    numerator: int
    denominator: int


class Object:
    def __init__(self, name: str = "", **properties: object) -> None:
        self.name = name
        vars(self).update(properties)

    @classmethod
    def static_class(cls) -> type:
        return cls

    def get_name(self) -> str:
        return self.name

    def get_path_name(self) -> str:
        return f"/Game/{self.name}.{self.name}"

    def get_editor_property(self, name: str) -> object:
        return getattr(self, name)

    def set_editor_property(self, name: str, value: object, notify_mode: object = None) -> None:
        self.get_editor_property(name)
        setattr(self, name, value)


# Tables.


class DataTable(Object):
    """`defaults` is the row struct. Filling drops the rows named in `drops`, and still reports success."""

    import_key_field = ""

    def __init__(self, name: str, defaults: dict[str, Any], rows: dict[str, dict[str, Any]]) -> None:
        super().__init__(name)
        self.defaults = defaults
        self.rows = {name: defaults | row for name, row in rows.items()}
        self.drops: list[str] = []

    def export_to_csv_string(self) -> str:
        def text(cell: object) -> object:
            return f"({','.join(f'{name}={it:f}' for name, it in cell.items())})" if isinstance(cell, dict) else cell

        fields = [it for it in self.defaults if it != self.import_key_field]
        file = io.StringIO()
        lines = [[name, *(text(row[it]) for it in fields)] for name, row in self.rows.items()]
        csv.writer(file, lineterminator="\n").writerows([[self.import_key_field or "---", *fields], *lines])
        return file.getvalue()

    def export_to_json_string(self) -> str:
        return json.dumps([row | {self.import_key_field or "Name": name} for name, row in self.rows.items()])

    def fill_from_json_string(self, text: str) -> bool:
        self.rows = {}
        for row in json.loads(text or "[]"):
            name = row[self.import_key_field or "Name"]
            if name not in self.drops:
                self.rows[name] = {it: read_cell(row.get(it, usual), usual) for it, usual in self.defaults.items()}
        return True


def read_cell(cell: Any, default: Any) -> object:  # noqa: ANN401
    """A cell that cannot be read keeps its default."""
    try:
        if isinstance(default, dict) and isinstance(cell, str):
            return default | {name: float(it) for name, it in re.findall(r"(\w+)=([^,)]*)", cell) if name in default}
        if isinstance(default, float):
            return struct.unpack("f", struct.pack("f", float(cell)))[0]
        return type(default)(cell)
    except ValueError:
        return default


class CompositeDataTable(DataTable):
    has_parents = True

    def fill_from_json_string(self, text: str) -> bool:
        self.has_parents = False
        return super().fill_from_json_string(text)


# Other assets.


class CurveFloat(Object): ...


class CurveVector(Object): ...


class StaticMesh(Object): ...


class SkeletalMesh(Object): ...


class World(Object): ...


class Texture2D(Object):
    srgb = True
    compression_settings = mip_gen_settings = filter = address_x = address_y = TextureSetting.UNSET


class AnimSequence(Object):
    skeleton = ""

    def get_skeleton(self) -> str:
        return self.skeleton


class Blueprint(Object):
    generated: type = Object

    def generated_class(self) -> type:
        return self.generated


class AnimBlueprint(Blueprint): ...


class AssetImportTask:
    filename = destination_path = destination_name = ""
    replace_existing = False
    factory: SimpleNamespace | None = None

    def get_objects(self) -> list[Object]:
        return [editor.assets[f"{self.destination_path}/{self.destination_name}"]]


def import_assets(tasks: list[AssetImportTask]) -> None:
    for task in tasks:
        kind = Texture2D
        if task.factory:
            is_vector = task.factory.automated_import_settings.import_type == CSVImportType.ECSV_CURVE_VECTOR
            kind = CurveVector if is_vector else CurveFloat
        path = f"{task.destination_path}/{task.destination_name}"
        if task.replace_existing or path not in editor.assets:
            editor.assets[path] = kind(task.destination_name, source=Path(task.filename).read_bytes())


def duplicate_asset(source: str, path: str) -> Object | None:
    if path in editor.assets:
        return None
    editor.assets[path] = copy.deepcopy(editor.assets[source])
    return editor.assets[path]


def save_asset(asset: Object, only_if_is_dirty: bool) -> bool:
    editor.saved += [path for path, it in editor.assets.items() if it is asset]
    return True


# Materials.

BlendMode = Enum("BlendMode", "BLEND_ALPHA_COMPOSITE")
CustomMaterialOutputType = Enum("CustomMaterialOutputType", "CMOT_FLOAT1 CMOT_FLOAT2 CMOT_FLOAT3 CMOT_FLOAT4")
MaterialFloatPrecisionMode = Enum("MaterialFloatPrecisionMode", "MFPM_FULL")
MaterialProperty = Enum("MaterialProperty", "MP_EMISSIVE_COLOR MP_OPACITY MP_WORLD_POSITION_OFFSET")
MaterialSamplerType = Enum("MaterialSamplerType", "SAMPLERTYPE_COLOR SAMPLERTYPE_LINEAR_COLOR")
MaterialShadingModel = Enum("MaterialShadingModel", "MSM_UNLIT")
MaterialTranslucencyPass = Enum("MaterialTranslucencyPass", "MTP_AFTER_MOTION_BLUR")
WorldPositionIncludedOffsets = Enum("WorldPositionIncludedOffsets", "WPT_CAMERA_RELATIVE_NO_OFFSETS")
MaterialFactoryNew = SimpleNamespace


class Material(Object):
    shading_model = blend_mode = translucency_pass = float_precision_mode = None
    two_sided = disable_depth_test = False
    use_translucency_vertex_fog = True

    def __init__(self, name: str = "") -> None:
        super().__init__(name)
        self.nodes: list[MaterialExpression] = []
        self.outputs: dict[str, MaterialExpression] = {}
        # Its Custom nodes as the engine would write them, when it was last compiled.
        self.hlsl = ""


class MaterialExpression(Object):
    pins: Iterable[str] = ()
    gives = "float"

    def __init__(self, material: Material) -> None:
        super().__init__(type(self).__name__)
        self.material = material
        self.sources: dict[str, MaterialExpression] = {}
        material.nodes.append(self)

    def input_names(self) -> list[str]:
        return list(self.pins)

    def hlsl_type(self) -> str:
        return self.sources[""].hlsl_type() if self.pins else self.gives


class MaterialExpressionSceneDepth(MaterialExpression): ...


class MaterialExpressionScalarParameter(MaterialExpression):
    parameter_name = ""


class MaterialExpressionTextureCoordinate(MaterialExpression):
    gives, coordinate_index = "float2", 0


class MaterialExpressionWorldPosition(MaterialExpression):
    gives, world_position_shader_offset = "float3", None


class MaterialExpressionTextureObjectParameter(MaterialExpression):
    gives, parameter_name = "Texture2D", ""
    texture, sampler_type = Texture2D(), MaterialSamplerType.SAMPLERTYPE_COLOR


class MaterialExpressionVertexInterpolator(MaterialExpression):
    pins = ("",)


class MaterialExpressionEyeAdaptationInverse(MaterialExpression):
    pins = ("",)


class CustomInput(Object):
    input_name = ""


class MaterialExpressionCustom(MaterialExpression):
    code, output_type = "", CustomMaterialOutputType.CMOT_FLOAT3
    inputs: Iterable[CustomInput] = ()
    include_file_paths: Iterable[str] = ()

    def input_names(self) -> list[str]:
        return [pin.input_name for pin in self.inputs]

    def hlsl_type(self) -> str:
        return f"float{self.output_type.value}".removesuffix("1")

    def hlsl(self, name: str) -> str:
        """Each node repeats its includes, and a texture brings a sampler."""
        kinds = {pin: self.sources[pin].hlsl_type() for pin in self.input_names()}
        parameters = [f"{kind} {pin}" for pin, kind in kinds.items()]
        parameters += [f"SamplerState {pin}Sampler" for pin, kind in kinds.items() if kind == "Texture2D"]
        includes = "".join(f'#include "{path}"\n' for path in self.include_file_paths)
        return f"{includes}{self.hlsl_type()} {name}({', '.join(parameters)})\n{{\n{self.code}\n}}\n"


def connect_expressions(source: MaterialExpression, output: str, node: MaterialExpression, name: str) -> bool:
    if name in node.input_names():
        node.sources[name] = source
    return name in node.sources


def connect_property(source: MaterialExpression, output: str, to: Enum) -> bool:
    source.material.outputs[to.name] = source
    return True


def delete_expressions(material: Material) -> None:
    """It skips every other one, as a loop does that removes from its own list."""
    del material.nodes[::2]


def compile_material(material: Material) -> None:
    for node in material.nodes:
        if isinstance(node, MaterialExpressionTextureObjectParameter):
            assert node.texture.srgb == (node.sampler_type == MaterialSamplerType.SAMPLERTYPE_COLOR)
    customs = [node for node in material.nodes if isinstance(node, MaterialExpressionCustom)]
    material.hlsl = "".join(node.hlsl(f"CustomExpression{index}") for index, node in enumerate(customs))


MaterialEditingLibrary = SimpleNamespace(
    create_material_expression=lambda material, kind, x, y: kind(material),
    connect_material_expressions=connect_expressions,
    connect_material_property=connect_property,
    get_num_material_expressions=lambda material: len(material.nodes),
    delete_all_material_expressions=delete_expressions,
    recompile_material=compile_material,
)


# Actors.


class PrimitiveComponent(Object):
    """Its box is a centre, from its actor's origin, and an extent."""

    is_editor_only = False
    centre = extent = (0, 0, 0)
    owner: Actor


class StaticMeshComponent(PrimitiveComponent):
    static_mesh: StaticMesh | None = None


class InstancedStaticMeshComponent(StaticMeshComponent):
    instances = 0

    def get_instance_count(self) -> int:
        return self.instances


class SkeletalMeshComponent(PrimitiveComponent):
    mesh: SkeletalMesh | None = None

    def get_skeletal_mesh_asset(self) -> SkeletalMesh | None:
        return self.mesh


class Actor(Object):
    location, rotation, extent = Vector(), Rotator(), Vector()
    parts: Iterable[PrimitiveComponent] = ()
    children: Iterable[Actor] = ()
    tags: Iterable[str] = ()

    def get_actor_label(self) -> str:
        return self.name

    def set_actor_label(self, label: str) -> None:
        self.name = label

    def actor_has_tag(self, tag: str) -> bool:
        return tag in self.tags

    def get_actor_location(self) -> Vector:
        return self.location

    def get_actor_rotation(self) -> Rotator:
        return self.rotation

    def set_actor_location_and_rotation(self, location: Vector, rotation: Rotator, sweep: bool, teleport: bool) -> None:
        self.location, self.rotation = location, rotation

    def get_actor_bounds(self, only_colliding_components: bool) -> tuple[Vector, Vector]:
        return self.location, self.extent

    def get_components_by_class(self, kind: type) -> list[PrimitiveComponent]:
        for part in self.parts:
            part.owner = self
        return [it for it in self.parts if isinstance(it, kind)]

    def get_all_child_actors(self) -> list[Actor]:
        return list(self.children)


class Character(Actor):
    capsule_component = SimpleNamespace(get_scaled_capsule_size=lambda: (45, 90))


class TargetPoint(Actor): ...


class Landscape(Actor): ...


class LandscapeStreamingProxy(Actor): ...


class InstancedFoliageActor(Actor): ...


class Brush(Actor): ...


class Volume(Brush): ...


class CineCameraActor(Actor):
    def __init__(self) -> None:
        super().__init__("CineCameraActor")
        self.lens = SimpleNamespace(
            owner=self,
            filmback=SimpleNamespace(sensor_width=23.76, sensor_height=13.365),
            lens_settings=SimpleNamespace(min_focal_length=4, max_focal_length=1000),
            focus_settings=SimpleNamespace(focus_method=CameraFocusMethod.MANUAL),
            constrain_aspect_ratio=True,
        )

    def get_cine_camera_component(self) -> SimpleNamespace:
        return self.lens


def component_bounds(part: PrimitiveComponent) -> tuple[Vector, Vector, float]:
    at, (x, y, z) = part.owner.location, part.centre
    return Vector(at.x + x, at.y + y, at.z + z), Vector(*part.extent), math.hypot(*part.extent)


class EditorSubsystem: ...


class UnrealEditorSubsystem(EditorSubsystem):
    def get_editor_world(self) -> World:
        return World("Crypt")


class EditorActorSubsystem(EditorSubsystem):
    def get_selected_level_actors(self) -> list[Actor]:
        return editor.selected_actors

    def get_all_level_actors(self) -> list[Actor]:
        return list(editor.actors)

    def spawn_actor_from_class(self, kind: type, location: Vector, transient: bool = False) -> Actor | None:
        if not issubclass(kind, Actor):
            return None
        editor.actors.append(kind())
        editor.actors[-1].location = location
        return editor.actors[-1]

    def destroy_actor(self, actor: Actor) -> None:
        editor.actors.remove(actor)


# The glTF exporter.


class GLTFExportOptions(Object):
    # This user last exported in centimetres.
    export_uniform_scale = 1.0
    export_preview_mesh = True

    def reset_to_default(self) -> None:
        self.export_uniform_scale, self.export_preview_mesh = 0.01, True


def export_to_gltf(asset: Object, file: str, options: GLTFExportOptions, chosen: list[Actor]) -> SimpleNamespace | None:
    """An asset's `warnings` are told, and one that `fails` is not written."""
    if getattr(asset, "fails", False):
        return None
    actors = (chosen or editor.actors) if isinstance(asset, World) else []
    actors = [it for it in actors if not isinstance(it, LandscapeStreamingProxy | Brush)]
    parts = [part for actor in actors for part in actor.parts if not part.is_editor_only]
    meshes = [it.name for part in parts if (it := getattr(part, "mesh", None) or getattr(part, "static_mesh", None))]
    if isinstance(asset, AnimSequence) and options.export_preview_mesh:
        meshes = ["PreviewMesh"]
    places = {it.name: it.location for it in actors}
    editor.exports[Path(file).name] = {"scale": options.export_uniform_scale, "meshes": meshes, "actors": places}
    Path(file).write_bytes(editor.glb)
    return SimpleNamespace(errors=[], warnings=getattr(asset, "warnings", []), suggestions=[])


# Sequences.


class MovieSceneScriptingDoubleChannel:
    def __init__(self) -> None:
        self.keys: list[tuple[float, float, Enum]] = []

    def add_key(self, frame: int, value: float, sub_frame: float, interpolation: Enum) -> None:
        self.keys.append((frame + sub_frame, value, interpolation))

    def value_at(self, frame: float) -> float:
        start, value, mode = next((key for key in reversed(self.keys) if key[0] <= frame), self.keys[0])
        following = next((key for key in self.keys if key[0] > start), None)
        if following is None or frame < start or mode == MovieSceneKeyInterpolation.CONSTANT:
            return value
        if mode != MovieSceneKeyInterpolation.LINEAR:
            raise ValueError("Sequencer's own smoothing is not that of the preview.")
        return value + (following[1] - value) * (frame - start) / (following[0] - start)


class MovieSceneScriptingFloatChannel(MovieSceneScriptingDoubleChannel): ...


class MovieSceneCameraCutSection:
    """It stands for every kind of section."""

    def __init__(self, channel_count: int) -> None:
        self.channels = [MovieSceneScriptingDoubleChannel() for _ in range(channel_count)]

    def get_all_channels(self) -> list[MovieSceneScriptingDoubleChannel]:
        return self.channels

    def set_start_frame_bounded(self, is_bounded: bool) -> None:
        self.has_start = is_bounded

    def set_end_frame_bounded(self, is_bounded: bool) -> None:
        self.has_end = is_bounded

    def set_range(self, start: int, end: int) -> None:
        self.range = start, end

    def set_camera_binding_id(self, binding: Binding) -> None:
        self.camera = binding


class MovieSceneCameraCutTrack(Object):
    channel_count = 0

    def add_section(self) -> MovieSceneCameraCutSection:
        self.section = MovieSceneCameraCutSection(self.channel_count)
        return self.section


class MovieScene3DTransformTrack(MovieSceneCameraCutTrack):
    channel_count = 9


class MovieSceneFloatTrack(MovieSceneCameraCutTrack):
    channel_count = 1

    def set_property_name_and_path(self, name: str, path: str) -> None:
        self.name = path


class HasTracks(Object):
    def __init__(self, name: str = "") -> None:
        super().__init__(name)
        self.tracks: list[Any] = []

    def add_track(self, kind: type) -> Object:
        self.tracks.append(kind())
        return self.tracks[-1]

    def get_tracks(self) -> list[Object]:
        return list(self.tracks)

    def remove_track(self, track: Object) -> None:
        self.tracks.remove(track)


class Binding(HasTracks):
    def __init__(self, sequence: LevelSequence, target: Any, parent: Binding | None = None) -> None:  # noqa: ANN401
        super().__init__()
        self.sequence, self.target, self.parent = sequence, target, parent
        sequence.bindings.append(self)

    def set_parent(self, parent: Binding) -> None:
        self.parent = parent

    def remove(self) -> None:
        self.sequence.bindings.remove(self)


class LevelSequence(HasTracks):
    def __init__(self, name: str = "") -> None:
        super().__init__(name)
        self.bindings: list[Binding] = []

    def get_bindings(self) -> list[Binding]:
        return list(self.bindings)

    def get_binding_id(self, binding: Binding) -> Binding:
        return binding

    def add_spawnable_from_instance(self, actor: Actor) -> Binding:
        return Binding(self, copy.deepcopy(actor))

    def add_possessable(self, component: SimpleNamespace) -> Binding:
        return Binding(self, component, Binding(self, component.owner))

    def set_display_rate(self, rate: FrameRate) -> None:
        self.rate = rate.numerator / rate.denominator

    def set_playback_start(self, frame: int) -> None:
        self.start = frame

    def set_playback_end(self, frame: int) -> None:
        self.end = frame

    def play(self, seconds: float, half_height: float) -> list[float]:
        """X, Y, Z, roll, pitch, yaw and FOV, when the origin is a Character whose feet are at zero."""
        camera = self.tracks[0].section.camera
        (zoom,) = (it for binding in self.bindings if binding.parent is camera for it in binding.tracks)
        assert zoom.name == "CurrentFocalLength"
        channels = camera.tracks[0].section.channels[:6] + zoom.section.channels
        x, y, z, *turns, focal_length = (it.value_at(seconds * self.rate) for it in channels)
        lens = camera.target.lens
        focal_length = min(max(focal_length, lens.lens_settings.min_focal_length), lens.lens_settings.max_focal_length)
        return [
            x,
            y,
            z + half_height,
            *turns,
            2 * math.degrees(math.atan(lens.filmback.sensor_width / 2 / focal_length)),
        ]


# Libraries.


def show_message(title: str, message: str, buttons: Enum) -> Enum:
    editor.dialogs.append(message)
    return AppReturnType["OK" if buttons == AppMsgType.OK else editor.answers.pop(0)]


def get_editor_subsystem(kind: type) -> object:
    return kind()


def log(line: str) -> None: ...


ScopedEditorTransaction = nullcontext
EditorDialog = SimpleNamespace(show_message=show_message)
GLTFExporter = SimpleNamespace(export_to_gltf=export_to_gltf)
MathLibrary = SimpleNamespace(class_is_child_of=issubclass)
SystemLibrary = SimpleNamespace(get_component_bounds=component_bounds, transact_object=lambda _: None)
EditorUtilityLibrary = SimpleNamespace(get_selected_assets=lambda: editor.selected_assets)
EditorAssetLibrary = SimpleNamespace(
    does_asset_exist=lambda path: path in editor.assets,
    does_directory_exist=lambda folder: any(path.startswith(f"{folder}/") for path in editor.assets),
    load_asset=lambda path: editor.assets[path],
    duplicate_asset=duplicate_asset,
    save_loaded_asset=save_asset,
)
AssetToolsHelpers = SimpleNamespace(
    get_asset_tools=lambda: SimpleNamespace(
        import_asset_tasks=import_assets,
        create_asset=lambda name, folder, kind, _: editor.assets.setdefault(f"{folder}/{name}", kind(name)),
    )
)
Paths = SimpleNamespace(
    convert_relative_path_to_full=str,
    project_saved_dir=lambda: editor.folder / "Saved",
    project_config_dir=lambda: editor.folder / "Config",
    engine_config_dir=lambda: editor.folder / "Engine",
)
