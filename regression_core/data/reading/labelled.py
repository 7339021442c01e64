"""SPSS and Stata files, which say what their variables and codes mean."""

import re
import struct
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from regression_core.arrays import Floats, Integers
from regression_core.data.missing_codes import codes_among
from regression_core.data.original import Alternative, Choices, Note
from regression_core.data.reading import kinds
from regression_core.data.reading.annotations import is_rating
from regression_core.data.reading.cells import Cells, joined
from regression_core.data.reading.delimited import encoding_of
from regression_core.data.reading.formats import DAMAGED
from regression_core.data.reading.interpret import interpret
from regression_core.data.reading.isolation import in_child
from regression_core.data.reading.kinds import Typed
from regression_core.data.reading.layout import Table
from regression_core.data.reading.numbers import Question
from regression_core.data.reading.size import CheckRoom, check_table, check_unpacked
from regression_core.data.reading.text import all_quoted, quoted, tidy
from regression_core.errors import RegressionError
from regression_core.formatting import count, exact
from regression_core.limits import MAX_CELLS, MAX_GROUPS, MAX_ROWS

BYTES_PER_CELL = 12
BATCH_CELLS = 1_300_000  # pyreadstat makes a Python object of each cell

# A display format, the moment that its values count from, and the seconds in their unit.
_DATES = (
    (r"[AEJS]?DATE|YMDHMS|MOYR|QYR|WKYR", "1582-10-14", 1),
    (r"%-?t[cC]", "1960-01-01", 0.001),
    (r"%-?t?d", "1960-01-01", 86_400),
    (r"D?TIME", "", 1),
)
_CODE_PAGES = (65001, 874, 932, 936, 949, 950, *range(1250, 1259))
_SPSS_CODE_PAGE = re.compile(rb"\x07\0\0\0\x03\0\0\0\x04\0\0\0\x08\0\0\0.{28}(.{4})", re.DOTALL)


@dataclass(eq=False)
class Declared:
    """A variable as the file has it."""

    cells: Cells
    is_text: bool
    label: str
    value_labels: dict[Any, str]
    missing: list[dict[str, Any]]  # ranges of codes, from "lo" to "hi"
    measure: str
    display: str
    width: int


def read_variables(content: bytes, kind: str, choices: Choices, check_room: CheckRoom) -> dict[str, Declared]:
    about, batches = in_child("variables", content, kind, choices.missing_codes, BATCH_CELLS, check_room=check_room)
    names, widths = about["column_names"], about["variable_storage_width"]
    if not all(names):
        raise RegressionError(DAMAGED)
    if not (n := sum(len(batch[0][1]) for batch in batches)):
        raise RegressionError("This file has variables but no cases. Enter the data, save the file and try again.")
    check_table(n, len(names))

    labels = [label for labels in about["value_labels"].values() for label in labels.values()]
    texts = filter(None, [*names, *about["column_labels"], *labels, *(text for batch in batches for text, _ in batch)])
    encoding = choices.encoding or _stated_encoding(content)
    encoding = encoding or encoding_of(" ".join(texts).replace("\0", " ").encode("latin-1", "ignore"))

    def decoded(text: Any) -> Any:
        """The child's Latin-1 as the text that the file means. Numbers pass through."""
        return text.encode("latin-1", "replace").decode(encoding, "replace") if isinstance(text, str) else text

    for batch in batches:  # Stata's long texts have no width, and come decoded
        batch[:] = [(decoded(text) if widths[name] else text, x) for name, (text, x) in zip(names, batch, strict=True)]
    return {
        decoded(name): Declared(
            cells,
            about["readstat_variable_types"][name] == "string",
            tidy(decoded(about["column_names_to_labels"].get(name) or "")),
            {decoded(code): decoded(label) for code, label in about["variable_value_labels"].get(name, {}).items()},
            about["missing_ranges"].get(name, []) if choices.missing_codes else [],
            about["variable_measure"].get(name, ""),
            about["original_variable_types"].get(name) or "",
            widths[name],
        )
        for name, cells in zip(names, joined(batches), strict=True)
    }


def _stated_encoding(content: bytes) -> str | None:
    """Stata writes UTF-8 from release 118, and SPSS names a code page. Older files state nothing."""
    if re.match(rb"<stata_dta><header><release>1(1[89]|2)", content):
        return "utf-8"
    stated = _SPSS_CODE_PAGE.search(content) if content.startswith(b"$FL") else None
    page = int.from_bytes(stated[1], "little") if stated else 0
    return f"cp{page}" if page in _CODE_PAGES else None


def interpret_variables(
    variables: dict[str, Declared], content: bytes, choices: Choices, check_room: CheckRoom
) -> tuple[Table, dict[str, Typed]]:
    n = len(next(iter(variables.values())).cells.text)
    table = Table({}, np.arange(1, n + 1), {name: variable.label for name, variable in variables.items()})
    had_codes = [name for name, variable in variables.items() if variable.missing and not variable.cells.filled().all()]
    rows: slice | Integers = slice(None)
    if weight := _weight(content, variables) if choices.weights else None:
        rows = _repeated_rows(weight, variables[weight].cells.numbers.values, len(variables))
        check_room(BYTES_PER_CELL * len(rows) * len(variables))
        sizes = (pc.binary_length(variable.cells.text).take(rows) for variable in variables.values())
        check_unpacked(sum(pc.sum(size).as_py() or 0 for size in sizes))
        table.lines = table.lines[rows]
        said = f"As in SPSS, each row counts that many times: {count(n, 'row')} became {count(len(rows), 'case')}."
        table.notes.append(Note.of(f"The file is weighted by {quoted(weight)}. {said}", "Do not weight", weights=False))

    typed: dict[str, Typed] = {}
    for name, variable in variables.items():
        cells, words = variable.cells[rows], variable.value_labels
        if variable.is_text:
            text = pa.array([words.get(code, code) for code in cells.text.to_pylist()], pa.string()) if words else None
            table.columns[name] = Cells(cells.text) if text is None else Cells.of_text(text)
        elif name == weight:
            typed[name] = Typed(cells.numbers.values, "identifier", "It holds the weights.")
        else:
            values = cells.numbers.values
            typed[name] = _of_dates(values, variable.display) or _of_codes(name, values, variable, choices)
    labelled = {name: column.kind for name, column in typed.items() if column.value_labels}
    table.notes += [note for column in typed.values() for note in column.notes]
    typed |= interpret(table, choices)

    if had_codes:
        said = f"The file's missing-value codes count as missing in {all_quoted(had_codes)}."
        table.notes.append(Note.of(said, "Keep the codes", missing_codes=False))
    if names := tuple(name for name, kind in labelled.items() if kind == "category"):
        said = f"Value labels name the groups of {all_quoted(names)}."
        table.notes.append(Note.of(said, "Use the codes", as_numbers=names))
    if names := tuple(name for name, kind in labelled.items() if kind == "number"):
        said = f"Kept as numbers, with labels: {all_quoted(names)}."
        table.notes.append(Note.of(said, "Use as groups", as_written=names))
    return table, {name: typed[name] for name in variables}


def _weight(content: bytes, variables: Mapping[str, Declared]) -> str | None:
    """pyreadstat leaves this out. An SPSS file's header gives the variable's place, counted in slots of 8 bytes."""
    if not content.startswith(b"$FL"):
        return None
    (place,) = struct.unpack_from("<i" if content[64] else ">i", content, 76)

    def slots(width: int) -> int:
        """A text past 255 bytes is cut in parts of 252, which take 256 each."""
        parts = (width - 1) // 252 if width > 255 else 0
        return 32 * parts + -(-(width - 252 * parts) // 8)

    starts = accumulate((slots(variable.width) for variable in variables.values()), initial=1)
    name = next((name for name, start in zip(variables, starts, strict=False) if start == place), None)
    return name if name and not variables[name].is_text else None


def _repeated_rows(name: str, weights: Floats, columns: int) -> Integers:
    weights = np.where(weights > 0, weights, 0)  # SPSS leaves out a case whose weight is missing or not positive
    if (weights != np.rint(weights)).any():
        why = "are not whole numbers"
    elif not 0 < weights.clip(max=MAX_CELLS).sum() <= min(MAX_ROWS, MAX_CELLS // columns):
        why = "add up to more cases than fit, or to none"
    else:
        return np.repeat(np.arange(len(weights)), weights.astype(np.int64))
    raise Question(
        f"This file is weighted by {quoted(name)}, and those weights {why}, so they cannot be used here. "
        "Without them, the results will differ from those in SPSS.",
        [Alternative("Go on without weights", Choices(weights=False))],
        "To go on, pass weights=False.",
    )


def _of_dates(values: Floats, display: str) -> Typed | None:
    for pattern, start, unit in _DATES:
        if re.match(pattern, display):
            is_date = np.abs(values) < 2e11 / unit  # one that is thousands of years off is a slip, and left blank
            seconds = np.rint(np.where(is_date, values, 0) * unit).astype(np.int64)
            moments = np.datetime64(start or "1970-01-01", "s") + seconds
            are_days = start and not (seconds % 86_400).any()
            text = pa.array(moments.astype("M8[D]") if are_days else moments, mask=~is_date)
            written = pd.Series(kinds.as_text(text.cast(pa.string())))
            return Typed((written if start else written.str[11:]).array, "date", kinds.DATE)
    return None


def _of_codes(name: str, values: Floats, variable: Declared, choices: Choices) -> Typed:
    ranges = [(codes["lo"], codes["hi"]) for codes in variable.missing if isinstance(codes["lo"], float)]
    labels = {
        float(code): label
        for code, label in variable.value_labels.items()
        if label and not isinstance(code, str) and not any(low <= code <= high for low, high in ranges)
    }
    used = np.unique(values[~np.isnan(values)]).tolist() if labels and name not in choices.as_numbers else []
    suspects = codes_among(values) if used else ()  # an undeclared 99 must not turn a rating scale into groups
    answers = {code: label for code, label in labels.items() if code not in suspects}
    real = [code for code in used if code not in suspects]
    if not used or not (name in choices.as_written or _names_groups(real, answers, variable.measure)):
        return kinds.settle(name, Typed(values, "number", value_labels=labels))
    if name in choices.as_missing:
        used, suspects = real, ()
    groups = [labels.get(code, exact(code)) for code in used]
    times = Counter(groups)
    groups = [
        f"{group} ({exact(code)})" if times[group] > 1 else group for group, code in zip(groups, used, strict=True)
    ]
    named = pd.Categorical.from_codes(pd.Index(used).get_indexer(pd.Index(values)), groups)
    labels = labels | dict(zip(used, groups, strict=True))
    if len(groups) > MAX_GROUPS:
        return Typed(pd.Series(named).astype("str").array, "text", kinds.too_many_groups(len(groups)), labels)
    column = Typed(named, "category", value_labels=labels)
    for code in suspects:
        group = quoted(labels[code])
        said = f"In {quoted(name)}, {group} counts as a group, but its code {code:.0f} often means missing."
        column.notes.append(Note.of(said, "Treat such codes as missing", as_missing=(name,)))
    return column


def _names_groups(used: list[float], labels: Mapping[float, str], measure: str) -> bool:
    """Whether codes stand for groups, and not for the points of a scale.

    The measurement level is a weak guide: Stata has none, and in SPSS most people leave it as it was.
    """
    points = sorted({*used, *(code for code in labels if used[0] <= code <= used[-1])})
    rates = is_rating(labels.values())
    labelled = sum(code in labels for code in used)
    if labelled < len(used):  # a scale with words at its ends, or an age with one word for "refused"
        return not rates and labelled > max(2 if measure != "nominal" else 1, len(used) / 2)
    is_scale = rates or (measure == "ordinal" and len(labels) > 2)
    return not (is_scale and (np.diff(points) == 1).all())
