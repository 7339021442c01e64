"""From the cells of a table to typed columns, with a note of everything that was decided."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from regression_core.arrays import Floats
from regression_core.data.dataset import Dataset, Variable
from regression_core.data.reading import kinds
from regression_core.data.reading.cells import Cells, quoted
from regression_core.data.reading.kinds import Typed
from regression_core.data.reading.layout import Table
from regression_core.data.reading.numbers import OTHER_MARK, AmbiguousNumbers, Mark, Numbers, only, scan
from regression_core.data.reading.questions import item_labels
from regression_core.data.variable_names import names_the_cases
from regression_core.formatting import count, listing, rows_text

MOST_COLUMN_NOTES = 12
FOOT_ROWS = 3


def interpret(table: Table, decimal: Mark | None) -> dict[str, Typed]:
    """Empties `table.columns` as it goes, so that a large table is not held twice."""
    names = list(table.columns)
    typed: dict[str, Typed] = {}
    numeric: dict[str, Numbers] = {}
    remarks: dict[str, list[str]] = {}
    for name in names:
        cells = table.columns.pop(name)
        numbers = scan(cells)
        if kinds.holds_numbers(cells, numbers):
            numeric[name], remarks[name] = numbers, _remarks(name, cells, numbers)
        else:
            typed[name] = kinds.of_text(name, cells.written())
            typed[name].notes += _why_groups(name, typed[name], cells, numbers)

    file_mark = only(mark for numbers in numeric.values() for mark in numbers.shown)
    marks = {name: _decimal_mark(numbers, file_mark, table.separator) or decimal for name, numbers in numeric.items()}
    if unsettled := tuple(name for name, numbers in numeric.items() if numbers.doubtful and not marks[name]):
        raise AmbiguousNumbers(unsettled, numeric[unsettled[0]].example)
    for name, numbers in numeric.items():
        typed[name] = kinds.of_numbers(name, numbers.resolved(marks[name]))
        typed[name].notes = remarks[name]
    table.notes += _mark_notes(numeric, marks)

    if table.row_names and _counts_up(typed[table.row_names]):
        typed[table.row_names] = Typed(typed[table.row_names].values, "identifier", kinds.IDENTIFIER)
    return {name: typed[name] for name in names}


def _decimal_mark(numbers: Numbers, file_mark: Mark | None, separator: str | None) -> Mark | None:
    """The column's own evidence comes first, then that of the other columns, then the habit of the separator."""
    if numbers.shown:
        return numbers.own_mark
    written = only(numbers.doubtful)
    if written == "." and separator == ",":
        return None if file_mark == "," else "."  # "1,2" in another column may be a list of answers
    if file_mark or (written == "." and separator == " "):
        return file_mark or "."
    if written == "," and separator == ";":
        beside_hundreds = (np.abs(numbers.values[~numbers.doubtful[","]]) >= 100).any()  # 950 and 1,250
        return None if beside_hundreds else ","
    return None


def _counts_up(column: Typed) -> bool:
    """Row numbers as R and pandas write them, also after rows were filtered or shuffled."""
    values = column.values
    return column.kind == "number" and bool((values == np.rint(values)).all()) and len(set(values)) == len(values)


def _why_groups(name: str, column: Typed, cells: Cells, numbers: Numbers) -> list[str]:
    """Numbers that became groups are pointed out, because the student may have meant a number."""
    if column.kind != "category" or not 0 < numbers.stray.sum() < np.count_nonzero(~np.isnan(numbers.values)):
        return []
    word = cells.text.filter(numbers.stray)[0].as_py()
    return [f"{quoted(name)} is a category, because {quoted(word)} is not a number."]


def _remarks(name: str, cells: Cells, numbers: Numbers) -> list[str]:
    notes = []
    rows = np.flatnonzero(numbers.stray)
    if rows.size:
        words = cells.text.take(rows).unique()
        shown = listing([*map(quoted, words[:3].to_pylist()), *(["others"] if len(words) > 3 else [])])
        verdict = "is not a number, and counts" if len(words) == 1 else "are not numbers, and count"
        notes.append(f"In {quoted(name)}, {shown} ({rows_text((rows + 1).tolist(), 6)}) {verdict} as missing.")
    if len(numbers.shown) > 1:
        notes.append(f"{quoted(name)} mixes points and commas. Both were read as a decimal mark: check its values.")
    signs = [unit for unit in numbers.units if unit]
    is_mixed = "" in numbers.units or (cells.stored is not None and not np.isnan(cells.stored).all())
    if len(signs) > 1 or ("%" in signs and is_mixed):
        notes.append(f"Only some values of {quoted(name)} have {quoted(signs[-1])}. Check that all are on one scale.")
    if numbers.negative:
        notes.append(f"In {quoted(name)}, values such as {quoted(numbers.negative)} were read as negative.")
    return notes


def _mark_notes(numeric: Mapping[str, Numbers], marks: Mapping[str, Mark | None]) -> list[str]:
    commas, thousands, percents, money = (list[str]() for _ in range(4))
    for name, numbers in numeric.items():
        mark = marks[name]
        if mark == "," and (numbers.shown or mark in numbers.doubtful):
            commas.append(name)
        if mark and OTHER_MARK[mark] in numbers.doubtful:
            thousands.append(name)
        if any(numbers.units):
            (percents if "%" in numbers.units else money).append(name)
    example = numeric[thousands[0]].example if thousands else ""
    sentences = (
        (commas, "A comma is the decimal mark"),
        (thousands, f"{example} was read as {example.replace(',', '').replace('.', '')}, and so on,"),
        (percents, "Percent signs were left off (45% is 45)"),
        (money, "Currency signs were left off"),
    )
    return [f"{start} in {listing(map(quoted, names), 4)}." for names, start in sentences if names]


def assemble(name: str, typed: Mapping[str, Typed], labels: Mapping[str, str], notes: list[str]) -> Dataset:
    index = pd.RangeIndex(1, len(next(iter(typed.values())).values) + 1)
    frame = pd.DataFrame({column: entry.values for column, entry in typed.items()}, index=index, copy=False)
    items, questions = item_labels({column: labels.get(column) or column for column in typed})
    wanted = pd.Series(items)
    shared = wanted.duplicated(keep=False).to_dict()
    variables = {
        column: Variable(
            f"{label} ({column})" if shared[column] and label != column else label,
            typed[column].kind,
            typed[column].reason,
            typed[column].value_labels,
        )
        for column, label in wanted.items()
    }
    remarks = [note for entry in typed.values() for note in entry.notes]
    if len(remarks) > MOST_COLUMN_NOTES:
        rest = [column for column, entry in typed.items() if set(entry.notes) & set(remarks[MOST_COLUMN_NOTES:])]
        remarks[MOST_COLUMN_NOTES:] = [
            f"There are such remarks on {count(len(rest), 'more column')}: {listing(map(quoted, rest))}."
        ]
    told = (*_unnamed_summary(len(frame), typed), *remarks, *notes, *questions)  # first what may need a fix
    return Dataset(frame, name, variables, told, case_names=_case_names(typed))


def _unnamed_summary(n: int, typed: Mapping[str, Typed]) -> list[str]:
    """A row of sums or means at the foot could also be a case, so it is kept and pointed out."""
    columns = [column.values for column in typed.values() if column.kind == "number"]
    for row in range(max(4, n - FOOT_ROWS), n):
        filled = [values for values in columns if not np.isnan(values[row]) and _varies(values[:row])]
        for word, summary in (("sum", np.nansum), ("mean", np.nanmean)):
            if filled and all(np.isclose(summary(values[:row]), values[row], rtol=1e-7, atol=0) for values in filled):
                return [f"Row {row + 1} equals the {word} of the rows above it. If it is not a case, leave it out."]
    return []


def _varies(values: Floats) -> bool:
    return bool(np.count_nonzero(np.abs(values) > 0) > 2 and np.nanmin(values) < np.nanmax(values))


def _case_names(typed: Mapping[str, Typed]) -> str | None:
    """A column of short names, one for nearly every case. Case numbers are the row numbers, so ids do not count."""
    for position, (name, column) in enumerate(typed.items()):
        if column.kind == "identifier" and column.values.dtype == "str" and (position == 0 or names_the_cases(name)):
            values = pd.Series(column.values)
            is_code = values.head(100).str.fullmatch(r"R_\w{15}|\S+@\S+|[\da-fA-F-]{20,}").any()
            if not is_code and values.nunique() >= 0.9 * len(values):
                return name
    return None
