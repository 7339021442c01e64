"""What every script has to do, worked out once.

Each script builds the estimated terms itself. The programs' own formulas would choose other reference groups, code
an interaction without its main effects differently, and drop other redundant terms.
Users' text appears only inside quoted strings, never in a comment.
"""

import re
import textwrap
import unicodedata
from dataclasses import dataclass

import numpy as np

from regression_core import formatting as fmt
from regression_core.data.dataset import Dataset
from regression_core.data.export import csv_text
from regression_core.fitting.fit import Fit
from regression_core.report.saved_data import SavedData, distinct, one_line

LINE_LENGTH = 88
_LONGEST_NAME = 48
_RESERVED = (
    "all and by eq ge gt le lt ne not or to with "  # SPSS
    "if else repeat while function for in next break true false null inf nan na stringsAsFactors "  # R
    "na_integer_ na_real_ na_character_ na_complex_ const"
)


@dataclass(frozen=True)
class Source:
    """A column of the CSV."""

    header: str  # exactly as in the file
    name: str  # valid in all three languages
    text_bytes: int | None = None  # the longest group's length; None for a number


@dataclass(frozen=True)
class Product:
    """One term: the product of columns, each taken as a number or compared with a group."""

    name: str
    label: str
    factors: tuple[tuple[Source, str | None], ...]

    @property
    def is_column(self) -> bool:
        return self.name == self.factors[0][0].name


@dataclass(frozen=True)
class Plan:
    columns: tuple[Source, ...]  # the whole file; the first holds the row numbers
    needed: tuple[Source, ...]  # a case is used if it has all of these; the first is the outcome
    terms: tuple[Product, ...]
    left_out: tuple[int, ...]
    remarks: tuple[str, ...]

    @property
    def outcome(self) -> Source:
        return self.needed[0]


def plan_of(model: Fit, data: Dataset) -> Plan:
    saved = SavedData(model, data)
    needed = list(dict.fromkeys([model.outcome, *(s for name in model.predictors for s in data.columns.sources(name))]))
    groups = {name: {group: csv_text(text) for group, text in saved.groups(name).items()} for name in needed}
    widths = {
        saved.position(name): max(len(text.encode()) for text in texts.values())
        for name, texts in groups.items()
        if texts
    }
    names = distinct(map(_identifier, saved.headers), _RESERVED.split(), any_case=True)
    columns = [
        Source(csv_text(header), name, widths.get(position))
        for position, (header, name) in enumerate(zip(saved.headers, names, strict=True))
    ]
    source = {name: columns[saved.position(name)] for name in needed}

    built = [term for term in model.terms if len(term.factors) > 1 or term.factors[0].group is not None]
    wanted = (_identifier(term.name.replace(" × ", " x ")) for term in built)
    new_names = dict(zip(built, distinct(wanted, [*_RESERVED.split(), *names], any_case=True), strict=True))
    terms = tuple(
        Product(
            new_names.get(term, source[term.factors[0].column].name),
            one_line(term.label(model.columns)),
            tuple((source[f.column], None if f.group is None else groups[f.column][f.group]) for f in term.factors),
        )
        for term in model.terms
    )
    remarks = [f"The result should have N = {model.n} and R squared = {fmt.bounded(model.r_squared)}."]
    if any(data.variables[name].derived for name in needed):
        remarks.append("Derived columns (centred, z, log, square) are in the file already.")
        if data.left_out:
            remarks.append("Rows that were left out play no part in their means and SDs.")
    if model.constant or model.redundant:
        remarks.append("Constant and redundant terms are not entered, but their missing values still count.")
    return Plan(tuple(columns), tuple(source.values()), terms, tuple(sorted(data.left_out)), tuple(remarks))


def own_parts(model: Fit) -> tuple[float, float]:
    """How close the terms come to redundancy: the smallest share of a term's length that no other term holds.

    First as a share of its length around its mean, then of its length around 0.
    """
    parts = model.decomposition
    own = 1 / np.sqrt((parts.to_slopes**2).sum(axis=1))
    uncentred = np.hypot(parts.lengths, parts.means * model.n**0.5)
    return float((own / parts.lengths).min(initial=1)), float((own / uncentred).min(initial=1))


def wrapped(line: str, indent: str = "    ") -> str:
    """Break a line at its spaces. It must hold no quoted text."""
    return textwrap.fill(line, LINE_LENGTH, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False)


def _identifier(text: str) -> str:
    letters = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    name = re.sub(r"[^A-Za-z0-9]+", "_", letters)[:_LONGEST_NAME].strip("_")
    return name if name[:1].isalpha() else f"v{name}"
