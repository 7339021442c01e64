"""SPSS and Stata files, which say what their variables and codes mean."""

import io
import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from regression_core.arrays import Floats
from regression_core.data.reading import kinds
from regression_core.data.reading.cells import Cells, quoted
from regression_core.data.reading.interpret import interpret
from regression_core.data.reading.kinds import Typed
from regression_core.data.reading.layout import Table
from regression_core.data.reading.missing_codes import codes_among
from regression_core.data.reading.numbers import Mark
from regression_core.data.reading.size import MAX_TEXT_BYTES, CheckRoom, check_table, check_unpacked
from regression_core.errors import RegressionError
from regression_core.formatting import listing
from regression_core.limits import MAX_GROUPS

# Text is padded to its declared width, which Qualtrics sets to 2,000. The padding costs time, not memory.
MAX_PADDED_BYTES = 400 * 1024 * 1024
BATCH_CELLS = 750_000
BYTES_PER_CELL = 20
BYTES_PER_TEXT = 100

_RATING = re.compile(
    r"agree|satisf|likely|important|\b(very|strongly|somewhat|slightly|extremely|neutral|never|rarely|sometimes|often"
    r"|always|not at all|low|medium|high|poor|fair|good|excellent|mild|moderate|severe)\b"
    r"|eens\b|tevreden|belangrijk|waarschijnlijk|\b(zeer|helemaal|heel|erg|enigszins|neutraal|nooit|zelden|soms|vaak"
    r"|altijd|laag|midden|hoog|slecht|matig|goed|weinig|veel)\b|^\d+$",
    re.IGNORECASE,
)


def read_labelled(
    content: bytes, suffix: str, decimal: Mark | None, check_room: CheckRoom
) -> tuple[dict[str, Typed], dict[str, str], list[str]]:
    """The columns, their labels, and notes."""
    frame, meta = _frame(content, suffix, check_room)
    if frame.empty:
        raise RegressionError("This file has variables but no cases. Enter the data, save the file and try again.")

    typed: dict[str, Typed] = {}
    text = Table({}, {}, None, None, [])
    had_codes = []
    for name in meta.column_names:
        series = frame.pop(name)
        labels = meta.variable_value_labels.get(name, {})
        for bounds in meta.missing_ranges.get(name, ()):
            is_code = series.between(bounds["lo"], bounds["hi"])
            had_codes += [name] * bool(is_code.any())
            series = series.mask(is_code)
            labels = {code: label for code, label in labels.items() if not bounds["lo"] <= code <= bounds["hi"]}
        if meta.readstat_variable_types[name] == "string":
            text.columns[name] = Cells.of_text(pa.array(series.replace(labels).tolist(), pa.string(), from_pandas=True))
        elif pd.api.types.infer_dtype(series) in ("date", "datetime", "datetime64", "time"):
            typed[name] = Typed(series.astype("str").array, "date", kinds.DATE)
        else:
            values = series.to_numpy(dtype=np.float64, na_value=np.nan, copy=True)
            values[np.isinf(values)] = np.nan
            codes = {float(code): label for code, label in labels.items() if not isinstance(code, str) and label}
            typed[name] = _of_codes(name, values, codes, meta.variable_measure.get(name))
    typed |= interpret(text, decimal)

    notes = text.notes
    if had_codes:
        notes.append(f"The file's missing-value codes count as missing in {_names(list(dict.fromkeys(had_codes)))}.")
    for kind, sentence in (
        ("category", "Value labels name the groups of"),
        ("number", "Kept as numbers, with labels:"),
    ):
        if names := [name for name, column in typed.items() if column.value_labels and column.kind == kind]:
            notes.append(f"{sentence} {_names(names)}.")
    labels = {name: " ".join(label.split()) for name, label in meta.column_names_to_labels.items() if label}
    return {name: typed[name] for name in meta.column_names}, labels, notes


def _frame(content: bytes, suffix: str, check_room: CheckRoom) -> tuple[pd.DataFrame, Any]:
    """Read in batches of rows: pyreadstat makes a Python object of each text, and a file need not say its length."""
    import pyreadstat

    # Given a file object, pyreadstat reads through it and makes no temporary file.
    read: Any = pyreadstat.read_sav if suffix == "sav" else pyreadstat.read_dta
    _, meta = read(io.BytesIO(content), metadataonly=True)
    declared, width = meta.number_rows or 0, meta.number_columns
    row_bytes = max(sum(meta.variable_storage_width.values()), 1)
    check_table(declared, width)
    check_unpacked(declared * row_bytes, MAX_PADDED_BYTES)
    step = max(min(BATCH_CELLS // max(width, 1), MAX_TEXT_BYTES // row_bytes), 1)
    n_texts = list(meta.readstat_variable_types.values()).count("string")
    check_room(BYTES_PER_CELL * declared * width + (BYTES_PER_TEXT * n_texts + row_bytes) * min(step, declared or step))

    batches: list[pd.DataFrame] = []
    rows = text = 0
    while not batches or (len(batches[-1]) == step and rows != declared):
        # Stata's own missing values (.a to .z) arrive as missing.
        batch, meta = read(io.BytesIO(content), row_offset=rows, row_limit=step, user_missing=suffix == "sav")
        batches.append(batch)
        rows += len(batch)
        text += sum(int(column.str.len().sum()) for _, column in batch.items() if column.dtype == "str")
        check_table(rows, width)
        check_unpacked(text)
    return pd.concat(batches, ignore_index=True), meta


def _names(names: list[str]) -> str:
    return listing(map(quoted, names), 4)


def _of_codes(name: str, values: Floats, labels: dict[float, str], measure: str | None) -> Typed:
    used = np.unique(values[~np.isnan(values)]).tolist() if labels else []
    suspects = codes_among(values) if used else ()  # an undeclared 99 must not turn a rating scale into groups
    answers = {code: label for code, label in labels.items() if code not in suspects}
    if not used or not _names_groups([code for code in used if code not in suspects], answers, measure):
        column = kinds.of_numbers(name, values)
        column.value_labels = labels
        return column
    groups = [labels.get(code, f"{code:.15g}") for code in used]
    times = Counter(groups)
    groups = [f"{group} ({code:.15g})" if times[group] > 1 else group for group, code in zip(groups, used, strict=True)]
    codes = np.where(np.isnan(values), -1, np.searchsorted(used, values))
    named = pd.Categorical.from_codes(codes, groups)
    labels = labels | dict(zip(used, groups, strict=True))
    if len(groups) > MAX_GROUPS:
        return Typed(pd.Series(named).astype("str").array, "text", kinds.too_many_groups(len(groups)), labels)
    notes = [
        f"In {quoted(name)}, {quoted(labels[code])} counts as a group, but its code {code:.0f} often means missing."
        for code in suspects
    ]
    return Typed(named, "category", value_labels=labels, notes=notes)


def _names_groups(used: list[float], labels: Mapping[float, str], measure: str | None) -> bool:
    """Whether codes stand for groups, and not for the points of a scale.

    The measurement level is a weak guide: Stata has none, and in SPSS most people leave it as it was.
    """
    points = sorted({*used, *(code for code in labels if used[0] <= code <= used[-1])})
    is_rating = 2 * sum(bool(_RATING.search(label)) for label in labels.values()) >= len(labels) > 1
    labelled = sum(code in labels for code in used)
    if labelled < len(used):  # a scale with words at its ends, or an age with one word for "refused"
        return not is_rating and labelled > max(2 if measure != "nominal" else 1, len(used) / 2)
    if not (np.diff(points) == 1).all() or (len(labels) <= 2 and not is_rating):
        return True
    return not is_rating and measure != "ordinal"
