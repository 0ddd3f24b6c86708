"""Builds the popups' material. Its Custom nodes only call the runtime's shader, which the plug-in maps."""

from __future__ import annotations

from typing import TypeVar

import unreal

import curtaincall_data as data
from curtaincall_editor import loaded_or_new

NAME = "M_Popups"
INCLUDE = "/CurtainCall/popups.ush"
# The plug-in is known by a class that it adds.
PLUG_IN_CLASS = "CurtainCallSubsystem"
# The plug-in's mesh has a quad's number split over two UVs, by its constant of the same name.
QUADS_PER_ROW = 1024

DISTANCES, PAINTS = "glyphs.png", "paints.png"
# Compression would ruin both. The first holds numbers, and is read with no filter.
ATLAS: dict[str, dict[str, str | bool]] = {
    DISTANCES: {"compression_settings": "TC_EDITOR_ICON", "srgb": False, "mip_gen_settings": "TMGS_NO_MIPMAPS"},
    PAINTS: {
        "compression_settings": "TC_EDITOR_ICON",
        "srgb": True,
        "mip_gen_settings": "TMGS_SIMPLE_AVERAGE",
        "filter": "TF_TRILINEAR",
        "address_x": "TA_CLAMP",
        "address_y": "TA_CLAMP",
    },
}

VERTEX = (
    "cc_popup_vertex(FrameTable, Records, Looks, Glyphs, Phrases, Distances, "
    f"uint(Number.x + {QUADS_PER_ROW} * Number.y + 0.5), Corner)"
)
# A material can only move a vertex in the world, so it goes where its spot is, a little past the near plane.
OFFSET = (
    f"float4 There = mul(float4({VERTEX}.spot, 0.1, 1.0), ResolvedView.ClipToTranslatedWorld);\n"
    "return There.xyz / There.w - Here;"
)
# The pixel's inputs, and the fields of the vertex that they carry.
SHADING = {
    "Uvs": "uvs",
    "Fill": "fill_color_and_depth",
    "Outline": "outline_color_and_opacity",
    "Terms": "coverage_terms",
}
PIXEL = (
    "cc_popup_pixel(FrameTable, Looks, Distances, Paints, PaintsSampler, "
    f"{', '.join(SHADING)}, BehindGeometry * SceneryCm)"
)

Node = TypeVar("Node", bound=unreal.MaterialExpression)
Inputs = dict[str, unreal.MaterialExpression]


def texture_name(file: str) -> str:
    return f"T_Popup_{file.removesuffix('.png')}"


class Graph:
    """Adds nodes to a material, each under the one before."""

    def __init__(self, material: unreal.Material) -> None:
        self.material = material
        self.count = 0

    def add(self, kind: type[Node], **properties: object) -> Node:
        library = unreal.MaterialEditingLibrary
        node = library.create_material_expression(self.material, kind.static_class(), -600, 240 * self.count)
        if not isinstance(node, kind):
            raise data.RefusedError(f"{NAME} could not be given a {kind.__name__}. See the Output Log.")
        self.count += 1
        for name, value in properties.items():
            node.set_editor_property(name, value)
        return node

    def feed(self, node: Node, inputs: Inputs) -> Node:
        """An empty name is that of a node's first input."""
        for name, source in inputs.items():
            if not unreal.MaterialEditingLibrary.connect_material_expressions(source, "", node, name):
                raise data.RefusedError(f"In {NAME}, the input '{name}' of {node.get_name()} could not be connected.")
        return node

    def output(self, node: unreal.MaterialExpression, to: unreal.MaterialProperty) -> None:
        if not unreal.MaterialEditingLibrary.connect_material_property(node, "", to):
            raise data.RefusedError(f"In {NAME}, {to} could not be connected.")

    def custom(self, code: str, width: int, inputs: Inputs) -> unreal.MaterialExpression:
        pins = [unreal.CustomInput() for _ in inputs]
        for pin, name in zip(pins, inputs, strict=True):
            pin.set_editor_property("input_name", name)
        kind = getattr(unreal.CustomMaterialOutputType, f"CMOT_FLOAT{width}")
        node = self.add(
            unreal.MaterialExpressionCustom, code=code, output_type=kind, inputs=pins, include_file_paths=[INCLUDE]
        )
        return self.feed(node, inputs)

    def texture(self, name: str, path: str, sampler: unreal.MaterialSamplerType) -> unreal.MaterialExpression:
        default = unreal.EditorAssetLibrary.load_asset(path)
        kind = unreal.MaterialExpressionTextureObjectParameter
        return self.add(kind, parameter_name=name, texture=default, sampler_type=sampler)


def empty_material(folder: str) -> unreal.Material:
    material = loaded_or_new(folder, NAME, unreal.Material, unreal.MaterialFactoryNew())
    # One call may leave some of the nodes.
    for _ in range(unreal.MaterialEditingLibrary.get_num_material_expressions(material)):
        unreal.MaterialEditingLibrary.delete_all_material_expressions(material)
    return material


def set_up(material: unreal.Material) -> None:
    settings = {
        "shading_model": unreal.MaterialShadingModel.MSM_UNLIT,
        # The shader's colours are premultiplied.
        "blend_mode": unreal.BlendMode.BLEND_ALPHA_COMPOSITE,
        "two_sided": True,
        "use_translucency_vertex_fog": False,
        # Text stays sharp there. That pass has no depth test, so the shader compares depths itself.
        "translucency_pass": unreal.MaterialTranslucencyPass.MTP_AFTER_MOTION_BLUR,
        "disable_depth_test": True,
        "float_precision_mode": unreal.MaterialFloatPrecisionMode.MFPM_FULL,
    }
    for name, value in settings.items():
        material.set_editor_property(name, value)


def build_material(folder: str) -> None:
    """The atlas must have been imported into the folder."""
    material = empty_material(folder)
    set_up(material)
    graph = Graph(material)
    samplers, outputs = unreal.MaterialSamplerType, unreal.MaterialProperty

    # The plug-in fills the tables as the game runs. Until then, any linear texture stands in for them.
    linear = f"{folder}/{texture_name(DISTANCES)}"
    names = ["FrameTable", "Records", "Looks", "Glyphs", "Phrases", "Distances"]
    of_vertex = {name: graph.texture(name, linear, samplers.SAMPLERTYPE_LINEAR_COLOR) for name in names}
    for index, name in enumerate(["Corner", "Number"]):
        of_vertex[name] = graph.add(unreal.MaterialExpressionTextureCoordinate, coordinate_index=index)
    from_camera = unreal.WorldPositionIncludedOffsets.WPT_CAMERA_RELATIVE_NO_OFFSETS
    here = graph.add(unreal.MaterialExpressionWorldPosition, world_position_shader_offset=from_camera)
    graph.output(graph.custom(OFFSET, 3, {**of_vertex, "Here": here}), outputs.MP_WORLD_POSITION_OFFSET)

    of_pixel: Inputs = {
        "FrameTable": of_vertex["FrameTable"],
        "Looks": of_vertex["Looks"],
        "Distances": of_vertex["Distances"],
        "Paints": graph.texture("Paints", f"{folder}/{texture_name(PAINTS)}", samplers.SAMPLERTYPE_COLOR),
        "BehindGeometry": graph.add(unreal.MaterialExpressionScalarParameter, parameter_name="BehindGeometry"),
        "SceneryCm": graph.add(unreal.MaterialExpressionSceneDepth),
    }
    for name, field in SHADING.items():
        value = graph.custom(f"return {VERTEX}.shading.{field};", 4, of_vertex)
        of_pixel[name] = graph.feed(graph.add(unreal.MaterialExpressionVertexInterpolator), {"": value})
    color = graph.custom(f"return {PIXEL}.rgb;", 3, of_pixel)
    # A popup is as bright in a cave as in the sun.
    unexposed = graph.feed(graph.add(unreal.MaterialExpressionEyeAdaptationInverse), {"": color})
    graph.output(unexposed, outputs.MP_EMISSIVE_COLOR)
    graph.output(graph.custom(f"return {PIXEL}.a;", 1, of_pixel), outputs.MP_OPACITY)
    unreal.MaterialEditingLibrary.recompile_material(material)
