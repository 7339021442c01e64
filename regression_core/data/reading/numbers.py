"""Numbers as people write them: 1,5 and € 1.250,00 and 45%. A column is decided as a whole."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from regression_core.arrays import Floats, Mask
from regression_core.data.original import Alternative, Choices, Mark
from regression_core.data.reading.text import all_quoted, blanked, mask, matches, trimmed
from regression_core.errors import RegressionError

OTHER_MARK: dict[Mark, Mark] = {".": ",", ",": "."}

# These mean "missing" in any column. Case matters: "Na" is sodium, and "na" is Dutch for "after".
MISSING = (
    *("NA", "N/A", "n/a", "N.A.", "n.a.", "<NA>", "NaN", "nan", "NaT", "NULL", "null", "n.v.t.", "nvt", "NVT"),
    *(".", "..", "...", "-", "--", "–", "—", "?"),
    *("#N/A", "#NULL!", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#SPILL!", "#CALC!", "#ERROR!"),
    *("#N/B", "#LEEG!", "#DEEL/0!", "#DELING.DOOR.0!", "#WAARDE!", "#VERW!", "#NAAM?", "#GETAL!"),
    *("#NV", "#WERT!", "#BEZUG!", "#ZAHL!"),
)
MISSING_CELLS = pa.array(MISSING)
_MISSING_AMONG_NUMBERS = "|".join(
    [*map(re.escape, MISSING), r"missing|onbekend|unknown|n\.?b\.?|\.[a-z]|err:\d+|: ?[a-z]*"]
)

_DASHES = str.maketrans("—‐‑", "---")  # what phones and word processors make of a typed minus
_UNIT = r"(?:[€$£¥₹%]|EUR|USD|GBP|euro)"
_DOUBTFUL = r"[+-]?[1-9]\d{0,2}[.,]\d{3}"
_PLAIN = r"[+-]?(?:\d+M?\d*|M\d+)(?:e[+-]?\d+)?"
_GROUPED = r"[+-]?[1-9]\d{0,2}(?:(?:G\d{3})+|(?: \d{3})+|(?:'\d{3})+)(?:M\d*)?"

# Each step is a pattern and its replacement. Together they leave a sign, digits and marks.
_UNDRESS = (
    ("[\xa0\u2009\u202f]", " "),
    ("[−–]", "-"),
    ("’", "'"),
    (rf"(?i)^([(+-]?) ?{_UNIT} *", r"\1"),
    (rf"(?i) *{_UNIT}(\)?)$", r"\1"),
    (r"(\d),--?$", r"\1"),  # a Dutch price: 12,-
    (r"^([+-]) ", r"\1"),
)
# Accountants' negatives. A whole number with a minus after it is a Dutch school grade.
_NEGATIVE = r"\(([\d., ]+)\)|([\d., ]*[.,]\d+)-"


class Question(RegressionError):
    """The file can be read in several ways, and nothing in it tells which is meant."""

    def __init__(self, doubt: str, answers: Sequence[Alternative], advice: str) -> None:
        super().__init__(f"{doubt} {advice}")
        self.doubt, self.answers = doubt, tuple(answers)


class AmbiguousNumbers(Question):
    """Nothing tells whether the mark in `example` is a decimal mark. Answer with `decimal`."""

    def __init__(self, columns: tuple[str, ...], example: str) -> None:
        self.columns, self.example = columns, example
        mark: Mark = "," if "," in example else "."
        whole, rest = example.split(mark)
        place = f"In {all_quoted(columns)}, " if columns else ""
        doubt = f"{place}{example} could be the whole number {whole}{rest}, or {whole} with three decimals."
        near = math.floor(float(f"{whole}.{rest}"))
        labels = {
            mark: f"A decimal {'comma' if mark == ',' else 'point'}: between {near} and {near + 1}",
            OTHER_MARK[mark]: f"A thousands mark: {whole}{rest}",
        }
        answers = [Alternative(label, Choices(decimal=decimal)) for decimal, label in labels.items()]
        super().__init__(doubt, answers, f"Write it as {whole}{rest} or as {example}0 to show which.")


@dataclass(frozen=True, eq=False)
class Numbers:
    """A column read as numbers, as far as each cell speaks for itself."""

    values: Floats  # a doubtful cell's mark is taken as a decimal mark
    stray: Mask  # filled, but neither a number nor a spelling of missing
    shown: frozenset[Mark]  # the decimal marks that some cell leaves no doubt about
    doubtful: dict[Mark, Mask]  # cells such as 1,234, by the mark in them
    example: str = ""  # the first of those
    units: tuple[str, ...] = ()  # the signs that were left off, "" standing for cells without one
    negative: str = ""  # the first negative in accountants' style

    @property
    def own_mark(self) -> Mark | None:
        return only(self.shown)

    @property
    def is_beside_hundreds(self) -> bool:
        """Whether 2.500 stands beside 950, which makes a decimal mark unlikely."""
        if not self.doubtful:
            return False
        sizes, doubtful = np.abs(self.values), np.logical_or.reduce(list(self.doubtful.values()))
        return bool((sizes[~doubtful] >= 100).any() and np.median(sizes[doubtful]) < 100)

    def likeliest(self) -> Floats:
        """The values by the column's own evidence alone."""
        thousands = only(self.doubtful) if self.is_beside_hundreds else None
        return self.resolved(self.own_mark or (thousands and OTHER_MARK[thousands]))

    def resolved(self, decimal: Mark | None) -> Floats:
        """The values, given the decimal mark."""
        thousands = self.doubtful.get(OTHER_MARK[decimal]) if decimal else None
        if thousands is None:
            return self.values
        values = self.values.copy()
        values[thousands] = np.rint(values[thousands] * 1000)
        return values


def only(marks: Iterable[Mark]) -> Mark | None:
    distinct = set(marks)
    return distinct.pop() if len(distinct) == 1 else None


def scan(text: pa.Array, stored: Floats | None = None) -> Numbers:
    """`stored` has the numbers that the file stores as numbers."""
    if stored is not None and text.null_count == len(text):
        numbers = Numbers(stored, np.zeros(len(text), dtype=bool), frozenset(), {})
    else:
        numbers = _scan_plain(blanked(text, pc.is_in(text, MISSING_CELLS))) or _scan_dressed(text)
        numbers.stray[np.isinf(numbers.values)] = True
        if stored is not None:
            np.copyto(numbers.values, stored, where=~np.isnan(stored))
    numbers.values[np.isinf(numbers.values)] = np.nan
    return numbers


def _floats(text: pa.Array) -> Floats:
    return text.cast(pa.float64()).to_numpy(zero_copy_only=False, writable=True)  # Arrow rounds correctly


def _scan_plain(text: pa.Array) -> Numbers | None:
    """The usual column, quickly: bare numbers with one kind of mark."""
    marks = [mark for mark in OTHER_MARK if pc.match_substring(text, mark).true_count]
    if len(marks) > 1:
        return None
    pointed = pc.replace_substring(text, ",", ".") if "," in marks else text
    try:
        _floats(pointed[:100])  # a cast goes on after its first failure, and failing is slow
        values = _floats(pointed)
    except pa.ArrowInvalid:
        return None
    stray = np.zeros(len(text), dtype=bool)
    if not marks or _proves_decimal(pointed[:100]) or _proves_decimal(pointed):
        return Numbers(values, stray, frozenset(marks), {})
    doubtful = matches(text, _DOUBTFUL)
    return Numbers(values, stray, frozenset(), {marks[0]: doubtful}, _first(text, doubtful))


def _proves_decimal(text: pa.Array) -> bool:
    return bool((mask(pc.match_substring(text, ".")) & ~matches(text, _DOUBTFUL)).any())


def _scan_dressed(text: pa.Array) -> Numbers:
    """Any other column. Each distinct cell is read once, and only if it could be a number."""
    encoded = text.dictionary_encode()
    written = encoded.dictionary
    if (is_wide := matches(written, "[０-９．，－＋]+")).any():  # as East Asian keyboards type them
        written = pc.if_else(is_wide, pc.utf8_normalize(pc.if_else(is_wide, written, ""), "NFKC"), written)
    cells = encoded.indices.fill_null(len(written)).to_numpy()
    stray = np.append(~matches(written, _MISSING_AMONG_NUMBERS), False)
    at = np.flatnonzero(matches(written, rf"(?:[\d\s\xa0\x{{2009}}\x{{202f}}.,'’()e+−–-]|{_UNIT})+"))
    if not at.size:
        return Numbers(np.full(len(text), np.nan), stray[cells], frozenset(), {})
    written = bare = written.take(at)
    dressed = ~matches(bare, r"-?[\d.,]*")
    if dressed.any():
        undressed = bare.filter(dressed)
        for pattern, replacement in _UNDRESS:
            undressed = pc.replace_substring_regex(undressed, pattern, replacement)
        bare = pc.replace_with_mask(bare, dressed, undressed)
    negative = matches(bare, _NEGATIVE)
    if negative.any():
        bare = pc.replace_substring_regex(bare, f"^(?:{_NEGATIVE})$", r"-\1\2")

    values = np.full(len(stray), np.nan)
    doubtful = matches(bare, _DOUBTFUL)
    shown: set[Mark] = set()
    doubts: dict[Mark, Mask] = {}
    for mark, other in OTHER_MARK.items():
        pattern = f"{_PLAIN}|{_GROUPED}".replace("M", f"[{mark}]").replace("G", f"[{other}]")
        has_mark, has_other = (mask(pc.match_substring(bare, sign)) for sign in (mark, other))
        fits = matches(bare, pattern) & ~(doubtful & has_other)
        digits = pc.replace_substring_regex(bare.filter(fits), f"[{other} ']", "")
        values[at[fits]] = _floats(pc.replace_substring(digits, mark, "."))
        if (fits & ~doubtful & (has_mark | has_other)).any():
            shown.add(mark)
        if (doubtful & has_mark).any():
            doubts[mark] = np.isin(cells, at[doubtful & has_mark])
    read = ~np.isnan(values[at])
    stray[at[read]] = False
    units = pc.extract_regex(written.filter(read), f"(?i)(?P<unit>{_UNIT}|$)").field("unit").unique()
    return Numbers(
        values[cells],
        stray[cells],
        frozenset(shown),
        doubts,
        example=_first(bare, doubtful),
        units=tuple(sorted(units.to_pylist())),
        negative=_first(written, negative & read),
    )


def _first(text: pa.Array, among: Mask) -> str:
    return text[int(among.argmax())].as_py() if among.any() else ""


class Reading(NamedTuple):
    value: float
    decimals: int  # how exactly it was given


def _scan_typed(text: str) -> Numbers:
    return scan(trimmed(pa.array([" ".join(text.translate(_DASHES).split())], pa.string())))


def possible_readings(text: str) -> list[Reading]:
    """Empty if it is no number; two for "1,306", which is a good thousand to some and about 1.3 to others."""
    numbers = _scan_typed(text)
    if np.isnan(numbers.values[0]):
        return []
    found = []
    for mark in [numbers.own_mark] if numbers.own_mark else OTHER_MARK:
        fraction = re.search(rf"[{mark}](\d+)", text)
        found.append(Reading(float(numbers.resolved(mark)[0]), len(fraction[1]) if fraction else 0))
    return list(dict.fromkeys(found))


def parse_number(text: str) -> float | None:
    """One typed cell: NaN if it is blank or a spelling of missing, None if it is no number.

    The app itself writes a decimal point, so 1.234 is taken at its word. 1,234 raises AmbiguousNumbers.
    """
    numbers = _scan_typed(text)
    if "," in numbers.doubtful:
        raise AmbiguousNumbers((), numbers.example)
    return None if numbers.stray[0] else float(numbers.values[0])
