"""Changes to rows and cells."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import groupby

import pandas as pd

from regression_core.data.changes.base import Change, check_room_for_rows, check_rows, measured, with_columns
from regression_core.data.dataset import Dataset
from regression_core.data.reading import parse_number
from regression_core.errors import RegressionError
from regression_core.formatting import count, exact, rows_text

EDITABLE = ("number", "category", "identifier", "text")


@dataclass(frozen=True)
class LeaveOut(Change):
    """From now on exactly these rows are left out of every model."""

    code = "out"
    alters_values = False
    rows: tuple[int, ...]

    @classmethod
    def typed(cls, text: str, data: Dataset) -> "LeaveOut":
        """From row numbers and ranges, such as "3, 7-9"."""
        spans = []
        for part in re.sub(" ?[-–] ?", "-", " ".join(text.split())).replace(",", " ").replace(";", " ").split():
            if not (match := re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", part)):
                raise RegressionError(f"“{part[:30]}” is not a row number. Write rows like this: 3, 7-9.")
            first, last = sorted((int(match[1]), int(match[2] or match[1])))
            spans.append((first, last))
            check_rows(data, sorted({first, last}))
        rows: list[int] = []
        for first, last in sorted(spans):
            rows += range(max(first, rows[-1] + 1) if rows else first, last + 1)
        return cls(tuple(rows))

    def as_typed(self) -> str:
        runs = groupby(enumerate(sorted(self.rows)), key=lambda pair: pair[1] - pair[0])
        spans = ([row for _, row in run] for _, run in runs)
        return ", ".join(f"{span[0]}-{span[-1]}" if len(span) > 1 else str(span[0]) for span in spans)

    def applied_to(self, data: Dataset) -> Dataset:
        check_rows(data, self.rows)
        return replace(data, left_out=frozenset(self.rows))

    def describe(self) -> str:
        if not self.rows:
            return "Put all cases back"
        return f"Left out {rows_text(sorted(self.rows))}"

    def for_another_sample(self, n: int) -> "LeaveOut | None":
        """Rows that a smaller sample lacks have left it anyway."""
        return LeaveOut(tuple(row for row in self.rows if row <= n))

    def on_rows(self, new_rows: Mapping[int, int]) -> "LeaveOut":
        return LeaveOut(tuple(new_rows[row] for row in self.rows if row in new_rows))


@dataclass(frozen=True)
class AddRow(Change):
    """An empty row at the end."""

    code = "row"

    def applied_to(self, data: Dataset) -> Dataset:
        check_room_for_rows(data, 1)
        return replace(data, frame=data.frame.reindex(data.frame.index.union([data.frame.index.max() + 1])))

    def describe(self) -> str:
        return "Added a row"

    def for_another_sample(self, n: int) -> None:
        return None


@dataclass(frozen=True)
class EditCells(Change):
    """The cell in `rows[i]` of `variables[i]` gets `texts[i]`, as it was typed. No text makes it missing."""

    code = "edit"
    is_private = True
    rows: tuple[int, ...]
    variables: tuple[str, ...]
    texts: tuple[str, ...]

    @classmethod
    def of(cls, data: Dataset, cells: Mapping[tuple[int, str], str]) -> "EditCells | None":
        """The change for these texts by row and variable. None if the data hold them all already."""
        news = []
        for (row, name), text in cells.items():
            old, new = data.frame.at[row, name], _value(data, row, name, text)
            if pd.isna(old) != pd.isna(new) or (pd.notna(old) and old != new):
                news.append((row, name, text))
        return cls(*zip(*news, strict=True)) if news else None

    def applied_to(self, data: Dataset) -> Dataset:
        check_rows(data, self.rows)
        if not 0 < len(self.rows) == len(self.variables) == len(self.texts):
            raise RegressionError("An edited cell needs a row, a variable and a text.")
        edits = defaultdict[str, dict[int, float | str | None]](dict)
        for row, name, text in zip(self.rows, self.variables, self.texts, strict=True):
            edits[name][row] = _value(data, row, name, text)
        return with_columns(data, {name: _edited(data.frame[name], values) for name, values in edits.items()})

    def describe(self) -> str:
        if len(self.rows) == 1:
            return f"Edited {self.variables[0]} in row {self.rows[0]}"
        return f"Edited {count(len(self.rows), 'cell')}"

    def for_another_sample(self, n: int) -> None:
        return None

    def on_rows(self, new_rows: Mapping[int, int]) -> "EditCells | None":
        cells = zip(self.rows, self.variables, self.texts, strict=True)
        kept = [(new_rows[row], name, text) for row, name, text in cells if row in new_rows]
        return EditCells(*zip(*kept, strict=True)) if kept else None


def _value(data: Dataset, row: int, name: str, text: str) -> float | str | None:
    if measured(data, name).kind not in EDITABLE:
        raise RegressionError(f"Make “{data.label(name)}” a number or a category before you edit it.")
    text = " ".join(text.split())
    if not text:
        return None
    if data.frame[name].dtype.kind != "f":
        return _same_group(data.frame[name], _label_of_code(data, name, text))
    if (code := _code_of_label(data, name, text)) is not None:
        return code
    number = parse_number(text)
    if number is None or math.isinf(number):
        raise RegressionError(
            f"“{data.label(name)}” holds numbers, so row {row} cannot be “{text[:40]}”. No cell was changed."
        )
    return number


def _label_of_code(data: Dataset, name: str, text: str) -> str:
    """Where 1 means "man", typing 1 gives "man"."""
    labels = {exact(code): label for code, label in data.variables[name].value_labels.items()}
    return text if text in labels.values() else labels.get(text.replace(",", ".").removesuffix(".0"), text)


def _code_of_label(data: Dataset, name: str, text: str) -> float | None:
    labels = data.variables[name].value_labels.items()
    return next((code for code, label in labels if label.casefold() == text.casefold() and not label.isdecimal()), None)


def _same_group(column: pd.Series, text: str) -> str:
    """Typing "female" must not start a second group beside "Female"."""
    if column.dtype != "category" or text in column.cat.categories:
        return text
    return next((group for group in column.cat.categories if group.casefold() == text.casefold()), text)


def _edited(column: pd.Series, values: Mapping[int, float | str | None]) -> pd.Series:
    if column.dtype != "category":
        column = column.copy()
        column.loc[list(values)] = pd.array(list(values.values()), dtype=column.dtype)
        return column
    column = column.copy()
    for row, value in values.items():
        group = None if value is None else _same_group(column, str(value))
        if group is not None and group not in column.cat.categories:
            column = column.cat.add_categories([group])
        column.at[row] = group
    return column.cat.remove_unused_categories()
