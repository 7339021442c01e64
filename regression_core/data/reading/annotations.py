"""Numbers with something attached that does not change them: 2022*, 6.2 b, 172 cm, 7 / 10, "1 - Not at all"."""

import re
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from regression_core.data.original import Mark
from regression_core.data.reading.cells import Cells
from regression_core.data.reading.numbers import AmbiguousNumbers
from regression_core.data.reading.text import matches

FEW_VALUES = 12

_NUMBER_FIRST = r"^(?P<number>[€$£ ]*[+−-]?\d(?:[\d.,]| \d{3})*?)(?P<rest>(?:[.,]? ?[^\d., ]|[.,]? +[^\d ]).*)$"
_NUMBER_LAST = r"^(?P<rest>\pL\D*?[ (])(?P<number>-?\d\d?)\)?$"
_LABEL = r" ?[-–=:.)(] ?\pL\D*| (?-i:\p{Lu})\pL\pL\D*|\pL\D*[ (]"
_RATING = re.compile(
    r"agree|satisf|likely|important|\b(very|strongly|somewhat|slightly|extremely|neutral|never|rarely|sometimes|often"
    r"|always|not at all|a little|a lot)\b|eens\b|tevreden|belangrijk|waarschijnlijk|\b(zeer|helemaal|heel|erg"
    r"|enigszins|neutraal|nooit|zelden|soms|vaak|altijd)\b"
    # These also begin the names of conditions, such as "High warmth", so they count only by themselves.
    r"|^\W*\d*\W*(low|medium|high|poor|fair|good|excellent|mild|moderate|severe|laag|midden|hoog|slecht|matig|goed"
    r"|weinig|veel|\d)\W*$",
    re.IGNORECASE,
)


def is_rating(labels: Collection[str]) -> bool:
    return 2 * sum(bool(_RATING.search(label[:60])) for label in labels) >= len(labels) > 1


@dataclass(frozen=True, eq=False)
class Annotated:
    cells: Cells
    example: str
    labels: dict[float, str]


def without_annotations(cells: Cells, is_number: bool = False) -> Annotated | None:
    """The column read again without them. `is_number` says that the student knows it to be one."""
    strays, bare = cells.strays, cells.numbers.values[~np.isnan(cells.numbers.values)]
    ends_in_number = r"\D+[ (]-?\d\d?\)?" if bare.size or is_number else r"\D+\(-?\d\d?\)"
    if not matches(strays[:200], rf"[€$£ +−-]*\d.*|{ends_in_number}").any():
        return None
    written = strays.unique()
    ways = [pc.extract_regex(written, pattern) for pattern in (_NUMBER_FIRST, _NUMBER_LAST)]
    number, rest = (pc.coalesce(*(pc.struct_field(way, part) for way in ways)) for part in ("number", "rest"))
    written, number, rest = written.filter(number.is_valid()), number.drop_null(), rest.drop_null()
    values = Cells.of_text(number).numbers.values

    is_label = matches(rest, _LABEL) & (values == np.rint(values))
    labels = dict(zip(values[is_label].tolist(), written.filter(is_label).to_pylist(), strict=True))
    is_scale = is_number or (len(labels) > 2 and is_rating(labels.values())) or _are_points(labels, bare)
    has_two_labels_for_one = len(labels) < is_label.sum()
    if has_two_labels_for_one or not is_scale:
        is_label, labels = np.zeros_like(is_label), {}
    drop = is_label | matches(rest, r" ?[*†‡]+") | _is_out_of(rest, values) | _is_suffix(rest, values, bare, is_number)
    if not (drop := drop & ~np.isnan(values)).any():
        return None
    plain = number.filter(drop).take(pc.index_in(cells.text, written.filter(drop)))
    example = written.filter(drop)[0].as_py()
    return Annotated(Cells.of_text(pc.coalesce(plain, cells.text), cells.stored), example, labels)


def _are_points(labels: Collection[float], bare: np.ndarray) -> bool:
    """Whether the labelled numbers and the bare ones make one short scale."""
    points = np.union1d(list(labels), bare)
    return bool(bare.size and len(points) <= FEW_VALUES and np.ptp(points) <= FEW_VALUES)


def _is_out_of(rest: pa.Array, values: np.ndarray) -> np.ndarray:
    """Scores out of the same maximum. One or two cells such as 1/2 are fractions."""
    is_score = matches(rest, r" ?/ ?[1-9]\d{0,3}(?:[.,]0+)?")
    maxima = pc.extract_regex(rest.filter(is_score), r"(?P<most>\d+)").field("most").unique().to_pylist()
    is_spaced = matches(rest.filter(is_score), " .*").all()
    are_scores = len(maxima) == 1 and (is_spaced or is_score.sum() > 2)
    return is_score & (are_scores and values[is_score].max() <= int(maxima[0]))


def _is_suffix(rest: pa.Array, values: np.ndarray, bare: np.ndarray, is_number: bool) -> np.ndarray:
    """One unit, or flags of a letter or two, on numbers of the same size as the bare ones: 1.8 m is not 1.8 cm."""
    is_many = len(values) + len(pd.unique(bare)) > FEW_VALUES
    is_word = matches(rest, rf" {'?' if is_many or is_number else ''}[\pL°][\pL°²³/.]{{0,9}}")
    suffixes = pc.utf8_trim_whitespace(rest.filter(is_word)).unique()
    if not bare.size:
        is_spaced = matches(rest.filter(is_word), " .*").all()
        return is_word & (len(suffixes) == 1 and (is_number or (is_many and is_spaced)))
    are_flags = matches(rest.filter(is_word), "(?-i: [a-z]{1,3})").all()
    sizes = np.abs(bare)
    is_alike = (np.abs(values) >= sizes.min() / 10) & (np.abs(values) / 10 <= sizes.max())
    return is_word & is_alike & (len(suffixes) == 1 or are_flags)


def to_numbers(series: pd.Series, decimal: Mark | None = None) -> pd.Series:
    """A column as float64, with NaN for what is no number."""
    if series.dtype.kind in "iufb":
        return series.astype(np.float64)
    cells = Cells.of_text(pa.chunked_array(pa.array(series.astype("str"))).combine_chunks().cast(pa.string()))
    annotated = without_annotations(cells, is_number=True)
    numbers = (annotated.cells if annotated else cells).numbers
    mark = numbers.own_mark or decimal
    if mark is None and "," in numbers.doubtful:
        raise AmbiguousNumbers(() if series.name is None else (str(series.name),), numbers.example)
    return pd.Series(numbers.resolved(mark), index=series.index, name=series.name)
