"""What Pull and Push both ask of the editor."""

from __future__ import annotations

import time
from pathlib import Path
from typing import TypeVar

import unreal

import curtaincall_data as data
import curtaincall_tables as tables

MOST_LINES_SHOWN = 40

Kind = TypeVar("Kind")
Asset = TypeVar("Asset", bound=unreal.Object)
Subsystem = TypeVar("Subsystem", bound=unreal.EditorSubsystem)


def subsystem(kind: type[Subsystem]) -> Subsystem:
    found = unreal.get_editor_subsystem(kind)
    if found is None:
        raise data.RefusedError("This script must be run in the editor.")
    return found


def selected_assets(kind: type[Kind]) -> list[Kind]:
    return [asset for asset in unreal.EditorUtilityLibrary.get_selected_assets() if isinstance(asset, kind)]


def loaded_or_new(folder: str, name: str, kind: type[Asset], factory: unreal.Factory) -> Asset:
    path = f"{folder}/{name}"
    if unreal.EditorAssetLibrary.does_asset_exist(path):
        asset = unreal.EditorAssetLibrary.load_asset(path)
    else:
        asset = unreal.AssetToolsHelpers.get_asset_tools().create_asset(name, folder, kind.static_class(), factory)
    if not isinstance(asset, kind):
        raise data.RefusedError(f"{path} is not a {kind.__name__}. Move it out of the way.")
    return asset


def show(heading: str, lines: list[str], buttons: unreal.AppMsgType) -> unreal.AppReturnType:
    for line in [heading, *lines]:
        unreal.log(f"Curtain Call: {line}")
    if len(lines) > MOST_LINES_SHOWN:
        lines = [*lines[:MOST_LINES_SHOWN], f"and {len(lines) - MOST_LINES_SHOWN} more, which the Output Log lists"]
    message = "\n".join([heading, "", *lines]).strip()
    return unreal.EditorDialog.show_message(unreal.Text("Curtain Call"), unreal.Text(message), buttons)


def new_folder(purpose: str) -> Path:
    saved = unreal.Paths.convert_relative_path_to_full(unreal.Paths.project_saved_dir())
    folder = Path(saved, "CurtainCall", time.strftime(f"{purpose}_%Y%m%d_%H%M%S"))
    while folder.exists():
        folder = folder.with_name(folder.name + "_")
    folder.mkdir(parents=True)
    return folder


def table_with(column: str) -> tuple[unreal.DataTable, str] | None:
    """The selected table that has this column, and its CSV."""
    found: list[tuple[unreal.DataTable, str]] = []
    for table in selected_assets(unreal.DataTable):
        text = table.export_to_csv_string()
        if text is None:
            raise data.RefusedError(f"{table.get_name()} could not be exported. See the Output Log.")
        if any(tables.find_column(header, column) for header in tables.read_csv(text)[:1]):
            found.append((table, text))
    if len(found) > 1:
        raise data.RefusedError(f"Several selected tables have a {column} column. Select only one of them.")
    return found[0] if found else None


def keep_table(table: unreal.DataTable, text: str, folder: Path) -> str:
    """Returns the file's name."""
    name = f"{table.get_name()}.csv"
    (folder / name).write_bytes(text.encode("utf-8-sig"))
    return name
