"""From the cells of a table to typed columns, with a note of everything that was decided."""

from collections import Counter
from collections.abc import Mapping
from itertools import product

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from regression_core.data.dataset import Dataset, Variable
from regression_core.data.original import Alternative, Choices, Mark, Note, Original, pack_rows
from regression_core.data.reading import kinds
from regression_core.data.reading.annotations import without_annotations
from regression_core.data.reading.cells import Cells
from regression_core.data.reading.kinds import Typed
from regression_core.data.reading.layout import Table
from regression_core.data.reading.numbers import OTHER_MARK, AmbiguousNumbers, Numbers, Question, only
from regression_core.data.reading.questions import item_labels
from regression_core.data.reading.text import all_quoted, matches, quoted
from regression_core.data.variable_names import names_the_cases
from regression_core.formatting import listing, rows_text
from regression_core.limits import MAX_GROUPS

_KEEP_WORDS, _USE_NUMBERS = "Keep the words", "Read as numbers"


def interpret(table: Table, choices: Choices) -> dict[str, Typed]:
    """Empties `table.columns` as it goes, so that a large table is not held twice."""
    typed = dict[str, Typed]()
    numeric: dict[str, Numbers] = {}
    lists: dict[str, Cells] = {}
    for name in list(table.columns):
        cells = table.columns.pop(name)
        if name in choices.as_written:
            typed[name] = kinds.of_text(name, cells.written(), as_written=True, as_missing=name in choices.as_missing)
            continue
        typed[name], numbers = _column(name, cells, choices)
        if numbers:
            numeric[name] = numbers
            if name not in choices.as_numbers and kinds.could_be_ticks(cells):
                lists[name] = cells

    file_mark = only(mark for name, numbers in numeric.items() if name not in lists for mark in numbers.shown)
    for name, cells in lists.items():
        if _are_ticks(name, cells, file_mark or choices.decimal, table.separator):
            del numeric[name]
            typed[name] = kinds.of_text(name, cells.written(), as_written=True)
            said = f"{quoted(name)} holds lists of ticked boxes, not decimal commas."
            typed[name].notes = [Note.of(said, _USE_NUMBERS, as_numbers=(name,))]

    marks = {
        name: choices.decimals.get(name) or _decimal_mark(numbers, file_mark, table.separator) or choices.decimal
        for name, numbers in numeric.items()
    }
    if unsettled := tuple(name for name, numbers in numeric.items() if numbers.doubtful and not marks[name]):
        raise AmbiguousNumbers(unsettled, numeric[unsettled[0]].example)
    for name, numbers in numeric.items():
        typed[name].values = numbers.resolved(marks[name])
        if name not in choices.as_numbers:
            kinds.settle(name, typed[name], names_rows=name == table.row_names)
    table.notes += [*(note for column in typed.values() for note in column.notes), *_mark_notes(numeric, marks)]
    return typed


def _column(name: str, cells: Cells, choices: Choices) -> tuple[Typed, Numbers | None]:
    """The numbers are None for a column of words. Otherwise its values wait for the decimal mark."""
    is_number, has_strays = name in choices.as_numbers, cells.numbers.stray.any()
    is_coded = has_strays and not is_number and kinds.holds_codes(cells)
    annotated = without_annotations(cells, is_number) if has_strays and not is_coded else None
    plain = annotated.cells if annotated else cells
    numbers = plain.numbers
    if is_coded or not (is_number or kinds.holds_numbers(plain)):
        column = kinds.of_text(name, cells.written(), as_missing=name in choices.as_missing)
        is_mostly_numbers = 0 < numbers.stray.sum() < np.count_nonzero(~np.isnan(numbers.values))
        if is_mostly_numbers and (is_coded or column.kind == "category"):
            word = plain.strays[0].as_py()
            verdict = "is a category" if column.kind == "category" else "holds codes"
            said = f"{quoted(name)} {verdict}, because {quoted(word)} is not a number."
            column.notes.append(Note.of(said, _USE_NUMBERS, as_numbers=(name,)))
        return column, None

    column, remarks = Typed(None, "number", value_labels=annotated.labels if annotated else {}), []
    if (rows := np.flatnonzero(numbers.stray)).size:
        encoded = cells.text.take(rows).dictionary_encode()
        words = encoded.dictionary[: MAX_GROUPS + 1].to_pylist()
        if len(words) <= MAX_GROUPS:
            codes = encoded.indices.to_numpy()
            column.words = {word: pack_rows(rows[codes == at] + 1) for at, word in enumerate(words)}
        shown = listing([*map(quoted, words[:3]), *(["others"] if words[3:] else [])])
        verdict = "are not numbers, and count" if words[1:] else "is not a number, and counts"
        remarks.append(f"In {quoted(name)}, {shown} ({rows_text((rows + 1).tolist(), 6)}) {verdict} as missing.")
    if annotated:
        remarks.append(f"In {quoted(name)}, only the number was read from cells such as {quoted(annotated.example)}.")
    if len(numbers.shown) > 1:
        remarks.append(f"{quoted(name)} mixes points and commas. Both were read as a decimal mark: check its values.")
    signs = [unit for unit in numbers.units if unit]
    is_mixed = "" in numbers.units or (cells.stored is not None and not np.isnan(cells.stored).all())
    if len(signs) > 1 or ("%" in signs and is_mixed):
        remarks.append(f"Only some values of {quoted(name)} have {quoted(signs[-1])}. Check that all are on one scale.")
    if numbers.negative:
        remarks.append(f"In {quoted(name)}, values such as {quoted(numbers.negative)} were read as negative.")
    column.notes = [Note.of(remark, _KEEP_WORDS, as_written=(name,)) for remark in remarks]
    return column, numbers


def _are_ticks(name: str, cells: Cells, file_mark: Mark | None, separator: str | None) -> bool:
    if file_mark or separator == ";":
        return file_mark == "."
    example = cells.text.filter(pc.match_substring(cells.text, ","))[0].as_py()
    answers = (
        Alternative(f"A number: {example.replace(',', '.')}", Choices(as_numbers=(name,))),
        Alternative(f"Ticked boxes: {example.replace(',', ' and ')}", Choices(as_written=(name,))),
    )
    doubt = f"In {quoted(name)}, {example} could be a number with a decimal comma, or a list of ticked boxes."
    raise Question(doubt, answers, "An outcome must be a number: name the column in as_numbers or as_written.")


def _decimal_mark(numbers: Numbers, file_mark: Mark | None, separator: str | None) -> Mark | None:
    """The column's own evidence comes first, then that of the other columns, then the habit of the separator."""
    if numbers.shown:
        return numbers.own_mark
    written = only(numbers.doubtful)
    habit = written if (written, separator) in ((".", ","), (".", " "), (",", ";")) else None
    if (habit, file_mark, separator) == (".", ",", ","):  # "1,2" in another column may be a list of answers
        return None
    mark = file_mark or habit
    return None if mark == written and numbers.is_beside_hundreds else mark


def _mark_notes(numeric: Mapping[str, Numbers], marks: Mapping[str, Mark | None]) -> list[Note]:
    notes = []
    for written, mark in product(OTHER_MARK, repeat=2):
        names = [name for name, numbers in numeric.items() if written in numbers.doubtful and marks[name] == mark]
        if mark == written:  # beside 12.5, a decimal point in 1.234 needs no remark
            names = [name for name in names if mark not in numeric[name].shown]
        if names:
            example = numeric[names[0]].example
            small, large = example.replace(",", ".").rstrip("0").rstrip("."), example.replace(",", "").replace(".", "")
            how, instead = ("has a decimal mark", large) if mark == written else (f"was read as {large}", small)
            said = f"{example} {how}, and so on, in {all_quoted(names)}."
            notes.append(Note.of(said, f"Read as {instead}", decimals=dict.fromkeys(names, OTHER_MARK[mark])))
    for start, applies in (
        ("A comma is the decimal mark", lambda numbers: numbers.own_mark == ","),
        ("Percent signs were left off (45% is 45)", lambda numbers: "%" in numbers.units),
        ("Currency signs were left off", lambda numbers: any(numbers.units) and "%" not in numbers.units),
    ):
        if found := tuple(name for name, numbers in numeric.items() if applies(numbers)):
            notes.append(Note.of(f"{start} in {all_quoted(found)}.", "Keep as text", as_written=found))
    return notes


def assemble(original: Original, table: Table, typed: Mapping[str, Typed]) -> Dataset:
    index = pd.RangeIndex(1, len(table.lines) + 1)
    frame = pd.DataFrame({name: column.values for name, column in typed.items()}, index=index, copy=False)
    labels = {name: table.labels.get(name) or name for name in typed}
    labels, questions = item_labels(labels) if original.choices.short_labels else (labels, [])
    uses = Counter(labels.values())
    variables = {
        name: Variable(
            f"{labels[name]} ({name})" if uses[labels[name]] > 1 and labels[name] != name else labels[name],
            column.kind,
            column.reason,
            column.value_labels,
            words=column.words,
        )
        for name, column in typed.items()
    }
    notes = table.notes + table.minor_notes + questions
    return Dataset(
        frame,
        original.name,
        variables,
        tuple(note.text for note in notes),
        is_weighted=bool((table.lines[1:] == table.lines[:-1]).any()),
        case_names=_case_names(typed),
        file=original.read_as(table.sheet, notes, table.lines),
    )


def _case_names(typed: Mapping[str, Typed]) -> str | None:
    """A column of short names, one for nearly every case. Case numbers are the row numbers, so ids do not count."""
    for position, (name, column) in enumerate(typed.items()):
        if column.kind == "identifier" and column.values.dtype == "str" and (position == 0 or names_the_cases(name)):
            values = pa.array(np.asarray(column.values), from_pandas=True)
            is_code = matches(values[:100], r"R_\w{15}|\S+@\S+|[\da-f-]{20,}").any()
            if not is_code and len(values.unique()) >= 0.9 * len(values):
                return name
    return None
