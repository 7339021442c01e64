"""What every script has to do, worked out once.

Each script builds the estimated terms itself. The programs' own formulas would choose other reference groups, code
an interaction without its main effects differently, and drop other redundant terms.
Users' text appears only inside quoted strings, never in a comment.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from regression_core import formatting as fmt
from regression_core.data.conditions import Relation
from regression_core.data.dataset import Dataset
from regression_core.data.export import csv_text
from regression_core.data.model import Interval, Model
from regression_core.data.prepared import DECIMALS, Cut, Difference, Prepared, Recoded, Scale
from regression_core.fitting.fit import Fit
from regression_core.report.analysis import Analysis, Steps
from regression_core.report.saved_data import SavedData, one_line
from regression_core.report.syntax.names import Names
from regression_core.results.preparation import prepared_for


@dataclass(frozen=True)
class Source:
    """A column of the CSV."""

    header: str  # exactly as in the file
    name: str  # valid in all three languages
    text_bytes: int | None = None  # the longest group's length; None for a number


@dataclass(frozen=True)
class Check:
    """A column compared with a number, or "in" one of several groups as the file spells them."""

    name: str
    relation: Relation
    value: float = 0.0
    groups: tuple[str, ...] = ()
    is_rounded: bool = False  # the column is rounded to DECIMALS first


@dataclass(frozen=True)
class Subtraction:
    """A difference of two columns, or an item reversed by subtracting it from a number."""

    name: str
    first: str | float
    second: str


@dataclass(frozen=True)
class Score:
    name: str
    items: tuple[str, ...]
    least: int
    is_sum: bool


@dataclass(frozen=True)
class Assignment:
    """The rows that pass all of a rule's checks get its value."""

    name: str
    rules: tuple[tuple[tuple[Check, ...], str | float], ...]
    is_text: bool = False
    starts_missing: bool = True


Making = Subtraction | Score | Assignment


@dataclass(frozen=True)
class Product:
    """One term: the product of columns, each taken as a number or compared with a group."""

    name: str
    label: str
    factors: tuple[tuple[str, str | None], ...]

    @property
    def is_column(self) -> bool:
        return self.name == self.factors[0][0]


@dataclass(frozen=True)
class Plan:
    columns: tuple[Source, ...]  # the whole file; the first holds the row numbers
    read: tuple[Source, ...]  # those that the script starts from
    making: tuple[Making, ...]
    conditions: tuple[Check, ...]
    left_out: tuple[int, ...]
    needed: tuple[Source, ...]  # a case is used if it has all of these; the first is the outcome
    terms: tuple[Product, ...]
    sizes: dict[int, int]  # how many of the terms each model has, by its number in the report
    has_blocks: bool
    interval: Interval
    seed: int
    slopes: dict[str, tuple[str, ...]]  # each simple slope's weights for b0, b1, …
    remarks: tuple[str, ...]

    @property
    def outcome(self) -> str:
        return self.needed[0].name

    @property
    def row(self) -> str:
        return self.columns[0].name

    @property
    def scores(self) -> list[Score]:
        return [step for step in self.making if isinstance(step, Score)]

    @property
    def built(self) -> list[Product]:
        return [term for term in self.terms if not term.is_column]

    def title(self, number: int) -> str:
        return f"Model {number}." if self.has_blocks else "The model."

    def entered(self, size: int) -> list[str]:
        return [term.name for term in self.terms[:size]]


class _File:
    """The data's variables and groups, as the scripts call them."""

    def __init__(self, model: Fit, data: Dataset) -> None:
        self.data, self.saved, self.names = data, SavedData(model, data), Names()
        self.headers = self.saved.headers
        self.identifiers = self.names.columns(self.headers)
        self.name_of = dict(zip(data.frame.columns, self.identifiers[1:], strict=False))

    def spellings(self, variable: str) -> dict[str, str]:
        return {group: csv_text(text) for group, text in self.saved.groups(variable).items()}

    def compared(self, variable: str, relation: Relation, value: float) -> Check:
        """A script's own sum or difference may just miss the value that a case has exactly, so then it rounds."""
        is_rounded = False
        if isinstance(self.data.variables[variable].prepared, Scale | Difference):
            distances = (self.data.frame[variable] - value).abs()
            is_rounded = distances[distances < 10**-DECIMALS].max() == 0
        return Check(self.name_of[variable], relation, value, is_rounded=bool(is_rounded))

    def among(self, variable: str, groups: tuple[str, ...]) -> Check:
        spelled = self.spellings(variable)
        return Check(self.name_of[variable], "in", groups=tuple(spelled[group] for group in groups if group in spelled))


def plan_of(model: Fit, data: Dataset, asked: Model | None = None) -> Plan:
    analysis, file, prepared = Analysis.of(model, data, asked), _File(model, data), prepared_for(model, data)
    steps = analysis.steps
    needed = list(dict.fromkeys([model.outcome, *(s for name in model.predictors for s in data.columns.sources(name))]))
    used = {*needed, *prepared, *(each.variable for each in data.conditions)}
    used |= {source for how in prepared.values() for source in how.sources}
    widths = {
        file.name_of[name]: max((len(text.encode()) for text in file.spellings(name).values()), default=1)
        for name in used
        if data.variables[name].kind == "category"
    }
    columns = {
        name: Source(csv_text(header), name, widths.get(name))
        for header, name in zip(file.headers, file.identifiers, strict=True)
    }
    measured = used - prepared.keys()
    read = [file.identifiers[0], *(file.name_of[name] for name in data.frame if name in measured)]

    terms = []
    for term in model.terms:
        factors = tuple(
            (file.name_of[f.column], None if f.group is None else file.spellings(f.column)[f.group])
            for f in term.factors
        )
        is_column = len(factors) == 1 and factors[0][1] is None
        parts = [(file.name_of[f.column], f.group, file.spellings(f.column)) for f in term.factors]
        name = factors[0][0] if is_column else file.names.term(parts)
        terms.append(Product(name, one_line(term.label(model.columns)), factors))

    remarks = [f"The result should have N = {model.n} and R squared = {fmt.bounded(model.r_squared)}."]
    if data.is_weighted:
        remarks.append("The weights are applied already: the file repeats each row, so do not weight it again.")
        remarks.append("Because of those copies, a Durbin-Watson in the output says nothing.")
    if data.history:
        remarks.append("Any missing codes, edited cells and other fixes are applied in the file already.")
    if any(data.variables[name].derived for name in needed):
        remarks.append("Derived columns (centred, z, log, square) are in the file already.")
        if not data.included.all():
            remarks.append("Rows that were left out or filtered out play no part in their means and SDs.")
    if model.constant or model.redundant:
        remarks.append("Constant and redundant terms are not entered, but their missing values still count.")
    sizes = _sizes(steps)
    for number in range(1, len(steps.changes) + 1):
        if number not in sizes:
            remarks.append(f"Block {number} adds no slope, so the report's Model {number} is skipped.")
    if steps.intervals.method != "usual":
        remarks.append(f"Each model's own output has the usual tests, not the {steps.intervals.method} ones.")
    if steps.refusal:
        remarks.append(f"The {steps.model.interval} intervals could not be computed, so these are the usual ones.")
    return Plan(
        columns=tuple(columns.values()),
        read=tuple(columns[name] for name in read),
        making=tuple(step for name, how in prepared.items() for step in _making(file, name, how)),
        conditions=tuple(
            file.among(each.variable, each.groups)
            if each.relation == "in"
            else file.compared(each.variable, each.relation, each.value)
            for each in data.conditions
        ),
        left_out=tuple(data.left_out_rows),
        needed=tuple(columns[file.name_of[name]] for name in needed),
        terms=tuple(terms),
        sizes=sizes,
        has_blocks=bool(steps.changes),
        interval=steps.intervals.method,
        seed=steps.model.seed,
        slopes=dict(_slopes(analysis)),
        remarks=tuple(remarks),
    )


def _sizes(steps: Steps) -> dict[int, int]:
    """A block without a slope gives the same model again, and no change to test."""
    sizes = {number: step.df_model for number, step in enumerate(steps.changes, 1) if step.df_change}
    return sizes or {1: steps.fit.df_model}


def _making(file: _File, variable: str, how: Prepared) -> Iterator[Making]:
    name, sources = file.name_of[variable], [file.name_of[source] for source in how.sources]
    spelled = file.spellings(variable)
    rules: list[tuple[tuple[Check, ...], str | float]] = []
    if isinstance(how, Scale):
        for place in map(how.sources.index, how.reversed_items):
            reverse = Subtraction(file.names.new(f"{sources[place]}_r"), sum(how.ends), sources[place])
            sources[place] = reverse.name
            yield reverse
        yield Score(name, tuple(sources), how.least, how.score == "sum")
    elif isinstance(how, Recoded):
        old = list(file.spellings(how.sources[0]))
        for new in dict.fromkeys(map(how.of, old)):
            if isinstance(value := spelled.get(new) if isinstance(new, str) else new, str | float):
                rules.append(((file.among(how.sources[0], tuple(g for g in old if how.of(g) == new)),), value))
        yield Assignment(name, tuple(rules), not how.gives_numbers)
    elif isinstance(how, Cut):
        for place, group in enumerate(how.groups):
            above = [file.compared(how.sources[0], ">=", point) for point in how.points[:place][-1:]]
            below = [file.compared(how.sources[0], "<", point) for point in how.points[place:][:1]]
            rules += [((*above, *below), spelled[group])] if group in spelled else []
        yield Assignment(name, tuple(rules), is_text=True)
    else:
        yield Subtraction(name, *sources)
    if how.by_hand:
        moves = tuple(((Check(file.identifiers[0], "==", row),), value) for row, value in how.by_hand.items())
        yield Assignment(name, moves, starts_missing=False)


def _slopes(analysis: Analysis) -> Iterator[tuple[str, tuple[str, ...]]]:
    label = analysis.fit.label
    for result in analysis.simple_slopes if not analysis.fit.is_perfect else ():
        for slope in result.slopes:
            if not math.isnan(slope.se):
                what = label(result.unit) + f": {slope.group}" * bool(slope.group)
                name = f"{what} at {label(result.moderator or '')} = {slope.level}".replace(fmt.MINUS, "-")
                yield one_line(name), ("0", *(f"{weight:z.11g}" for weight in slope.weights))


def own_parts(model: Fit) -> tuple[float, float]:
    """How close the terms come to redundancy: the smallest share of a term's length that no other term holds.

    First as a share of its length around its mean, then of its length around 0.
    """
    parts = model.decomposition
    own = 1 / np.sqrt((parts.to_slopes**2).sum(axis=1))
    uncentred = np.hypot(parts.lengths, parts.means * model.n**0.5)
    return float((own / parts.lengths).min(initial=1)), float((own / uncentred).min(initial=1))


def model_names(plan: Plan) -> list[str]:
    """For R and Python. The last one is always `model`."""
    return [*(f"model{number}" for number in list(plan.sizes)[:-1]), "model"]
