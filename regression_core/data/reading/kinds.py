"""What a column is: numbers, groups, or something that has no place in a model."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from regression_core.arrays import Floats, Integers
from regression_core.data.dataset import Kind
from regression_core.data.original import Note
from regression_core.data.reading.annotations import FEW_VALUES
from regression_core.data.reading.cells import Cells
from regression_core.data.reading.numbers import MISSING_CELLS
from regression_core.data.reading.text import LONGEST_WORDS, blanked, mask, matches, quoted, tidy
from regression_core.data.variable_names import may_name_a_case_number, names_a_case_number
from regression_core.formatting import count, listing
from regression_core.limits import MAX_GROUPS

MOST_SPELLINGS = 20 * MAX_GROUPS  # with more, merging cannot bring a column down to groups

_MONTH = r"(?:jan|feb|m[aä]a?r|mrt|apr|ma[yi]|mei|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
_DAY = (
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d\d|\d{4})|\d{4}-(?:0\d|1[0-2])"
    rf"|(?:[^\d ]+ )?\d\d?[ -]{_MONTH}[ -]\d{{2,4}}|{_MONTH} \d\d?,? \d{{4}}"
)
_TIME = r"\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]\.?m\.?)? ?(?:[A-Z]{1,4})? ?(?:[+-][\d:]+)?"

_TICKED_BOXES = r"\d\d?(?:(?:,\d\d?){2,}|(?:(?:, |; ?)\d\d?)+)"  # 1,2,3 and 1, 2, which can be no decimals
_LETTERED = r"[a-z]\d+[a-z]?|\d+[a-f]"

IDENTIFIER = "It names or numbers the cases: it measures nothing."
DATE = "It holds dates or times."
EMPTY = "It has no values."


@dataclass(eq=False)
class Typed:
    """A column as it goes into the frame."""

    values: Any
    kind: Kind
    reason: str = ""
    value_labels: dict[float, str] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)
    words: dict[str, bytes] = field(default_factory=dict)


def empty(length: int) -> Typed:
    return Typed(np.full(length, np.nan), "empty", EMPTY)


def holds_codes(cells: Cells) -> bool:
    """Whole numbers among 136A and c168, or among A, B and C, are names. The letter tells them apart."""
    values = cells.numbers.values
    if len(cells.strays) < 2 or np.isnan(values).all():
        return False
    if (values % 1 > 0).any() and not matches(cells.text, r"0\d.*").any():  # 01.1 is no measurement
        return False
    letters = _LETTERED + "|(?-i:[A-Z])" * (len(cells.strays.unique()) > 1)  # one letter is a sign for missing
    return bool(matches(cells.strays, letters).mean() > 0.5)


def holds_numbers(cells: Cells) -> bool:
    """Whether any words among the numbers are strays. Otherwise they are groups: 0, 1, 2, "3 or more"."""
    found, strays = cells.numbers.values[~np.isnan(cells.numbers.values)], cells.strays
    if not found.size or not len(strays):
        return bool(found.size)
    (levels, sizes), words = np.unique(found, return_counts=True), strays.value_counts()
    times, share = words.field("counts").to_numpy(), len(strays) / (len(strays) + found.size)
    could_be_slips = int(len(levels) > 3 * FEW_VALUES)  # among many values, one such cell is a mistyped number
    if matches(strays, _TICKED_BOXES).sum() > could_be_slips:
        return False
    if share > 0.5 or len(levels) > FEW_VALUES:
        return len(levels) > max(FEW_VALUES, 4 * len(times) * (share > 0.5))
    shares = np.append(sizes, times)
    is_scale, are_whole = (np.diff(levels) == 1).all(), (levels % 1 == 0).all()
    has_digits = matches(words.field("values"), r".*\d.*")
    # Placebo, 10 and 20 each have their share of the cases. "Don't know" beside 1 to 5 seldom has just as many.
    are_conditions = shares.min() > 1 and shares.max() <= shares.min() * (1 if is_scale else 3)
    # Where many cases share 4, 6 and 8 cylinders, those name kinds of engine, and "rotary" is one more.
    are_kinds = are_whole and not is_scale and not has_digits.any() and len(levels) <= min(5, found.size / 10)
    has_open_end = (has_digits & (times > 1)).any() and (are_whole or share >= 0.2)  # not "7-8" beside 6.5 and 7
    is_another_answer = len(levels) <= 3 and share >= 0.2 and len(strays) > 1
    return not (are_conditions or are_kinds or has_open_end or is_another_answer)


def could_be_ticks(cells: Cells) -> bool:
    """Whether 1,3 may be a list of ticked boxes: it always counts up, in several ways, and some tick only one."""
    pattern = r"[1-9]\d?(,[1-9]\d?)*"
    if cells.numbers.own_mark != "," or not matches(cells.text[:50].drop_null(), pattern).all():
        return False
    if not matches(written := cells.written().drop_null().unique(), pattern).all():
        return False
    ticks = [list(map(int, cell.split(","))) for cell in written.to_pylist()]
    lists, alone = [boxes for boxes in ticks if boxes[1:]], [boxes[0] for boxes in ticks if not boxes[1:]]
    counts_up = bool(alone) and all(a < b <= max(alone) + 10 for boxes in lists for a, b in pairwise(boxes))
    return counts_up and len({boxes[-1] for boxes in lists}) > 1 and len(ticks) > 3


def settle(name: str, column: Typed, names_rows: bool = False) -> Typed:
    """A column of numbers may turn out to be empty, or to number the cases."""
    present = column.values[~np.isnan(column.values)]
    if not present.size:
        column.kind, column.reason = "empty", EMPTY
    elif (names_rows or may_name_a_case_number(name)) and _numbers_cases(name, present, names_rows):
        column.kind, column.reason = "identifier", IDENTIFIER
    return column


def _numbers_cases(name: str, values: Floats, names_rows: bool) -> bool:
    if (values != np.rint(values)).any():
        return False
    distinct = np.unique(values)
    is_unique = len(distinct) == len(values)
    if names_rows:  # as R and pandas write them, also after rows were filtered or shuffled
        return is_unique
    if names_a_case_number(name):
        return is_unique or len(distinct) > FEW_VALUES or name.lower() == "id"
    # "Response", "index" and "NO" can be measurements too, so the values must look like a numbering.
    is_dense = distinct[-1] - distinct[0] < 1.25 * len(distinct)
    is_long_code = distinct[0] >= 100_000
    comes_in_runs = len(distinct) > FEW_VALUES and np.count_nonzero(np.diff(values)) == len(distinct) - 1
    if is_unique:
        return bool(is_dense or is_long_code or (comes_in_runs and (np.diff(values) > 0).all()))
    return comes_in_runs


def of_text(name: str, text: pa.Array, as_written: bool = False, as_missing: bool = False) -> Typed:
    notes: list[Note] = []
    text = _without_missing(name, text, notes, as_missing)
    n = len(text) - text.null_count
    if not n:
        return empty(len(text))
    encoded = text.dictionary_encode()
    spellings = encoded.dictionary
    sample = spellings[:200]
    could_be_dates = (
        not as_written and matches(sample, r".*\d[-/.:, ].*").any()
    )  # the long pattern takes time to compile
    if could_be_dates and matches(sample, f"(?:{_DAY})(?:,?[ T]+{_TIME})?|{_TIME}").mean() >= 0.8:
        return Typed(as_text(text), "date", DATE)

    groups = _groups(name, encoded, notes, as_written) if len(spellings) <= MOST_SPELLINGS else None
    distinct = len(spellings if groups is None else groups.categories)
    is_prose = pc.mean(pc.count_substring(sample, " ")).as_py() >= 4
    all_different = not as_written and n >= 3 and distinct >= (0.9 * n if n >= 10 else n)
    are_own_words = is_prose and n >= 3 and distinct > 0.6 * n
    are_odd_remarks = all_different and 2 * n < len(text)
    if are_own_words or are_odd_remarks:
        return Typed(as_text(text), "text", "It holds free text.")
    if all_different:
        return Typed(as_text(text), "identifier", "Nearly every case has its own value, so it forms no groups.")
    if groups is None or distinct > MAX_GROUPS:
        return Typed(as_text(text), "identifier" if names_a_case_number(name) else "text", too_many_groups(distinct))
    return Typed(groups, "category", notes=notes)


def too_many_groups(n: int) -> str:
    return f"It has {count(n, 'different value')}; a predictor can have at most {MAX_GROUPS} groups."


def as_text(text: pa.Array) -> Any:
    return pd.array(text, dtype="str")


def _without_missing(name: str, text: pa.Array, notes: list[Note], as_missing: bool) -> pa.Array:
    is_missing = mask(pc.is_in(text, MISSING_CELLS))
    if not is_missing.any():
        return text
    found = set(text.filter(is_missing).unique().to_pylist())
    others = text.filter(~is_missing).drop_null().unique()
    are_regions = len(others) and matches(others, "(?-i:[A-Z]{2}|EMEA|APAC|LATAM)").all()
    if "NA" in found and are_regions and not as_missing:
        found.remove("NA")
        said = f"In {quoted(name)}, “NA” is kept as a group, because the other groups are codes like it."
        notes.append(Note.of(said, "Treat as missing", as_missing=(name,)))
    if mask(pc.equal(others, "+")).any():
        found -= {"-", "--"}
    return blanked(text, pc.is_in(text, pa.array(sorted(found), text.type)))


def _groups(name: str, encoded: pa.DictionaryArray, notes: list[Note], as_written: bool) -> pd.Categorical:
    """Spellings that differ only by case, spaces or a final full stop are one group, named by the commonest."""
    spellings = list(map(tidy, encoded.dictionary.to_pylist()))
    codes = encoded.indices.fill_null(len(spellings)).to_numpy()
    times = np.bincount(codes, minlength=len(spellings))[: len(spellings)]
    keys = spellings if as_written else _keys(spellings, times)
    commonest: dict[str, str] = {}
    merged = []
    for at in np.argsort(-times, kind="stable"):
        if commonest.setdefault(keys[at], spellings[at]) != spellings[at]:
            merged.append(f"{quoted(spellings[at])} as {quoted(commonest[keys[at]])}")
    if merged:
        notes.append(Note.of(f"In {quoted(name)}, read {listing(merged, 4)}.", "Keep them apart", as_written=(name,)))
    order = sorted(commonest, key=lambda key: (commonest[key].casefold(), commonest[key]))
    position = {key: at for at, key in enumerate(order)}
    recoded = np.array([*(position[key] for key in keys), -1])[codes]
    return pd.Categorical.from_codes(recoded, categories=[commonest[key] for key in order], validate=False)


def _keys(spellings: list[str], times: Integers) -> list[str]:
    """Capitals are a slip in a word, but carry meaning in a code: AA, Aa and aa.

    So they do in H and h, if both come back and no other group has such a slip.
    """
    plain = (unicodedata.normalize("NFKC", text) if len(text) <= LONGEST_WORDS else text for text in spellings)
    bare = [text.replace(" ", "").removesuffix(".") for text in plain]
    keys = [word.casefold() for word in bare]
    uses = Counter(keys)
    clashes = [at for at, key in enumerate(keys) if uses[key] > 1]
    if len(clashes) == 2 and len(keys[clashes[0]]) == 1 and times[clashes].min() > 1:
        return bare
    is_code = (re.fullmatch(r"(?:([a-z])/?\1;?){1,6}", key) for key in keys)
    return [word if code else key for word, key, code in zip(bare, keys, is_code, strict=True)]
