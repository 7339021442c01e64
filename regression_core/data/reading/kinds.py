"""What a column is: numbers, groups, or something that has no place in a model."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from regression_core.arrays import Floats
from regression_core.data.dataset import Kind
from regression_core.data.reading.cells import Cells, blanked, mask, matches, quoted
from regression_core.data.reading.numbers import MISSING, Numbers
from regression_core.data.variable_names import names_a_case_number
from regression_core.formatting import count, listing
from regression_core.limits import MAX_GROUPS

MOST_SPELLINGS = 20 * MAX_GROUPS  # with more, merging cannot bring a column down to groups
FEW_VALUES = 12

_MONTH = r"(?:jan|feb|m[aä]a?r|mrt|apr|ma[yi]|mei|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
_DAY = (
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d\d|\d{4})|\d{4}-(?:0\d|1[0-2])"
    rf"|(?:\pL+,? )?\d\d?[ -]{_MONTH}[ -]\d{{2,4}}|{_MONTH} \d\d?,? \d{{4}}"
)
_TIME = r"\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]\.?m\.?)? ?(?:[A-Z]{1,4})? ?(?:[+-][\d:]+)?"

IDENTIFIER = "It names or numbers the cases: it measures nothing."
DATE = "It holds dates or times."


@dataclass(eq=False)
class Typed:
    """A column as it goes into the frame."""

    values: Any
    kind: Kind
    reason: str = ""
    value_labels: dict[float, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def empty(length: int) -> Typed:
    return Typed(np.full(length, np.nan), "empty", "It has no values.")


def holds_numbers(cells: Cells, numbers: Numbers) -> bool:
    """Whether any words among the numbers are strays. Otherwise they are groups: 0, 1, 2, "3 or more"."""
    found = numbers.values[~np.isnan(numbers.values)]
    n_strays = int(numbers.stray.sum())
    if not found.size or not n_strays:
        return bool(found.size)
    strays = cells.text.filter(numbers.stray)
    distinct = len(pd.unique(found))
    share = n_strays / (n_strays + found.size)
    if matches(strays, r"\d\d?(,\d\d?){2,}").sum() > 1:  # the boxes that were ticked: there, 1,2 is no decimal
        return False
    if share > 0.5:
        return distinct > max(FEW_VALUES, 4 * len(strays.unique()))
    is_measured = share < 0.2 and bool((found != np.rint(found)).any())  # 6, 6.5 and 7, and a few who wrote "7-8"
    if distinct > FEW_VALUES or n_strays == 1 or is_measured:
        return True
    counts = strays.value_counts()
    repeated = counts.field("counts").to_numpy() > 1
    open_ended = (matches(counts.field("values"), r".*\d.*") & repeated).any()
    return not open_ended and not (distinct <= 3 and share >= 0.2)


def of_numbers(name: str, values: Floats) -> Typed:
    present = values[~np.isnan(values)]
    if not present.size:
        return empty(len(values))
    if names_a_case_number(name) and (present == np.rint(present)).all():
        distinct = len(pd.unique(present))
        if distinct == present.size or distinct > FEW_VALUES or name.lower() == "id":
            return Typed(values, "identifier", IDENTIFIER)
    return Typed(values, "number")


def of_text(name: str, text: pa.Array) -> Typed:
    notes: list[str] = []
    text = _without_missing(name, text, notes)
    n = len(text) - text.null_count
    if not n:
        return empty(len(text))
    encoded = text.dictionary_encode()
    spellings = encoded.dictionary
    sample = spellings[:200]
    if matches(sample, f"(?:{_DAY})(?:,?[ T]+{_TIME})?|{_TIME}").mean() >= 0.8:
        return Typed(as_text(text), "date", DATE)

    groups = _groups(name, encoded, notes) if len(spellings) <= MOST_SPELLINGS else None
    distinct = len(spellings if groups is None else groups.categories)
    is_prose = pc.mean(pc.count_substring(sample, " ")).as_py() >= 4
    all_different = n >= 3 and distinct >= (0.9 * n if n >= 10 else n)
    if (is_prose and n >= 3 and distinct > 0.6 * n) or (all_different and 2 * n < len(text)):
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


def _without_missing(name: str, text: pa.Array, notes: list[str]) -> pa.Array:
    is_missing = mask(pc.is_in(text, pa.array(MISSING)))
    if not is_missing.any():
        return text
    found = set(text.filter(is_missing).unique().to_pylist())
    others = text.filter(~is_missing).drop_null().unique()
    if "NA" in found and len(others) and matches(others, "(?-i:[A-Z]{2}|EMEA|APAC|LATAM)").all():
        found.remove("NA")
        notes.append(f"In {quoted(name)}, “NA” is kept as a group, because the other groups are codes like it.")
    if mask(pc.equal(others, "+")).any():
        found -= {"-", "--"}
    return blanked(text, pc.is_in(text, pa.array(sorted(found), text.type)))


def _groups(name: str, encoded: pa.DictionaryArray, notes: list[str]) -> pd.Categorical:
    """Spellings that differ only by case, spaces or a final full stop are one group, named by the commonest."""
    spellings: list[str] = encoded.dictionary.to_pylist()
    codes = encoded.indices.fill_null(len(spellings)).to_numpy()
    keys = [re.sub(r"\s+|\.$", "", unicodedata.normalize("NFKC", text).casefold()) for text in spellings]
    commonest: dict[str, str] = {}
    merged = []
    for at in np.argsort(-np.bincount(codes, minlength=len(spellings))[: len(spellings)], kind="stable"):
        spelling = unicodedata.normalize("NFC", " ".join(spellings[at].split()))
        if commonest.setdefault(keys[at], spelling) != spelling:
            merged.append(f"{quoted(spelling)} as {quoted(commonest[keys[at]])}")
    if merged:
        notes.append(f"In {quoted(name)}, read {listing(merged, 4)}.")
    order = sorted(commonest, key=lambda key: commonest[key].casefold())
    position = {key: at for at, key in enumerate(order)}
    recoded = np.array([*(position[key] for key in keys), -1])[codes]
    return pd.Categorical.from_codes(recoded, categories=[commonest[key] for key in order])
