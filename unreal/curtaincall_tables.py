"""Merges changes into a table's rows, and compares the result. It works on plain data, and needs no editor."""

from __future__ import annotations

import csv
import io
import math
import re

from curtaincall_data import RefusedError, RowChange, TableChange

# A row as the editor's JSON has it, with its name under ROW_NAME, which no struct has as a field.
Row = dict[str, object]
ROW_NAME = "CurtainCallRowName"
NUMBER = re.compile(r"-?\d+(\.\d+)?")


def read_csv(text: str) -> list[list[str]]:
    return [row for row in csv.reader(io.StringIO(text.lstrip("\ufeff"), newline="")) if row]


def find_column(columns: list[str], name: str) -> str | None:
    """Case and spaces are ignored."""
    return next((it for it in columns if it.replace(" ", "").lower() == name.replace(" ", "").lower()), None)


def bodies_in(table_text: str, id_name: str, radius_name: str) -> list[tuple[int, float]]:
    header, *rows = read_csv(table_text)
    id_column, radius_column = (header.index(find_column(header, it) or header[0]) for it in (id_name, radius_name))
    numbered = [row for row in rows if re.fullmatch(r"-?\d+", row[id_column])]
    return [(int(row[id_column]), float(row[radius_column])) for row in numbered]


def meaning(cell: object) -> object:
    """One form for the spellings of a number, a struct of numbers and an asset's path."""
    if isinstance(cell, dict):
        return {name.lower(): meaning(value) for name, value in cell.items()}
    if not isinstance(cell, str):
        return cell
    if NUMBER.fullmatch(cell):
        return float(cell)
    if re.fullmatch(r"\(\w+=[^,()]*(,\w+=[^,()]*)*\)", cell):
        return meaning(dict(re.findall(r"(\w+)=([^,()]*)", cell)))
    return "" if cell == "None" else re.sub(r"""^[\w/.]+'"?(/.*?)"?'$""", r"\1", cell)


def is_same(one: object, other: object) -> bool:
    """A number may be rounded, since a field may have only 32 bits."""
    one, other = meaning(one), meaning(other)
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(is_same(one[name], other[name]) for name in one)
    if isinstance(one, int | float) and isinstance(other, int | float):
        return math.isclose(one, other, rel_tol=2e-7, abs_tol=1e-6)
    return one == other


def json_cell(text: str, column: str, rows: list[Row]) -> object:
    """The editor reads a struct from its text, but wants a number as a number."""
    if NUMBER.fullmatch(text) and not any(isinstance(row.get(column), str) for row in rows):
        return float(text) if "." in text else int(text)
    return text


def merge(before: list[Row], columns: list[str], key_field: str, change: TableChange) -> tuple[list[Row], list[str]]:
    """Returns the rows with the changed cells in them, and a line about each. All else stays as it is."""
    rows = [dict(row) for row in before]
    id_column, key_column = find_column(columns, change["id_column"]), find_column(columns, key_field)
    # A table names its rows by the id if that is its key field, or if it has no column for it.
    found_by = id_column if id_column and id_column != key_column else ROW_NAME
    lines: list[str] = []
    for wanted in change["rows"]:
        row = next((row for row in rows if str(row[found_by]) == str(wanted["id"])), None)
        is_new = row is None
        if row is None:
            row = new_row(rows, columns, wanted)
            if found_by == ROW_NAME:
                row[ROW_NAME] = str(wanted["id"])
            if key_column:
                row[key_column] = row[ROW_NAME]
            if id_column:
                row[id_column] = json_cell(str(wanted["id"]), id_column, rows)
            rows.append(row)
            lines.append(f"{row[ROW_NAME]}: a new row")
        for name, cell in wanted["changed"].items():
            column = find_column(columns, name)
            if column is None:
                raise RefusedError(f'The {change["title"]} has no column "{name}". Add it, or map it in Curtain Call.')
            if not is_new:
                if is_same(row[column], cell):
                    continue
                lines.append(f"{row[ROW_NAME]}, {name}: from {row[column]} to {cell}")
            row[column] = json_cell(cell, column, rows)
    return rows, lines


def new_row(rows: list[Row], columns: list[str], wanted: RowChange) -> Row:
    """A field that is left out keeps the struct's default."""
    name = wanted["new_name"]
    while any(str(other[ROW_NAME]).lower() == name.lower() for other in rows):
        name += "_"
    row: Row = {ROW_NAME: name}
    for field, cell in wanted["whole"].items():
        if column := find_column(columns, field):
            row[column] = json_cell(cell, column, rows)
    return row


def differences(before: list[Row], wanted: list[Row], held: list[Row]) -> list[str]:
    """How the rows that a table holds differ from those wanted. A cell that was not changed must be exact."""
    old_rows, held_rows = ({str(row[ROW_NAME]).lower(): row for row in rows} for rows in (before, held))
    lines: list[str] = []
    for row in wanted:
        name = str(row[ROW_NAME])
        old, got = old_rows.get(name.lower(), {}), held_rows.pop(name.lower(), None)
        if got is None:
            lines.append(f"{name}: the row was dropped")
            continue
        for column in [column for column in got if column in row and column != ROW_NAME]:
            is_changed = column not in old or old[column] != row[column]
            if not (is_same(got[column], row[column]) if is_changed else got[column] == row[column]):
                lines.append(f"{name}, {column}: {got[column]} in place of {row[column]}")
    return lines + [f"{row[ROW_NAME]}: the row should not be there" for row in held_rows.values()]
