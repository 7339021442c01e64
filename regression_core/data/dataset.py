"""A table, and what is known about it. Never changed in place: examples are shared between visitors."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd

from regression_core.arrays import Floats, Mask
from regression_core.data.conditions import Condition
from regression_core.data.derived import Derived
from regression_core.data.missing_codes import codes_among
from regression_core.data.model import Model
from regression_core.data.original import Original
from regression_core.data.prepared import Prepared
from regression_core.data.variable_names import names_metadata
from regression_core.fitting.columns import Columns, as_categories
from regression_core.fitting.fit import Fit, fit_columns

Kind = Literal["number", "category", "interaction", "identifier", "date", "text", "empty"]


@dataclass(frozen=True)
class Variable:
    """In the frame a number is float64, a category a Categorical of strings with its reference group first."""

    label: str
    kind: Kind
    reason: str = ""  # why it stays off the shelf
    value_labels: Mapping[float, str] = field(default_factory=dict)  # the words for its codes
    derived: Derived | None = None
    # In generated data: the starting outcome's true value, at values of this predictor.
    true_line: Callable[[Floats], Floats] | None = field(default=None, compare=False)
    prepared: Prepared | None = None
    words: Mapping[str, bytes] = field(default_factory=dict)  # that became missing in a number, with their packed rows

    @property
    def made_from(self) -> tuple[str, ...]:
        """Empty for a variable with values of its own."""
        how = self.derived or self.prepared
        return how.sources if how else ()

    @property
    def usable(self) -> bool:
        return self.kind in ("number", "category", "interaction")


@dataclass(frozen=True, eq=False)
class Dataset:
    frame: pd.DataFrame  # the index numbers the data rows from 1
    name: str
    variables: Mapping[str, Variable]  # every column, then any interactions
    notes: tuple[str, ...] = ()  # what was understood in reading it, in plain lines
    start: Model | None = None
    case_names: str | None = None  # the column that names the cases
    left_out: frozenset[int] = frozenset()  # rows that stay in the frame but enter no model
    history: tuple[str, ...] = ()  # the changes made to its values, in plain lines
    conditions: tuple[Condition, ...] = ()  # a row that fails one is filtered out, and enters no model either
    file: Original | None = None  # what it was read from
    is_weighted: bool = False  # a file's weights repeated its rows, so neighbouring cases may be copies

    @classmethod
    def of(
        cls, frame: pd.DataFrame, name: str, labels: Mapping[str, str] | None = None, case_names: str | None = None
    ) -> "Dataset":
        """A tidy frame as a data set: numeric columns are numbers and the others, but for `case_names`, categories."""
        frame = frame.set_axis(pd.RangeIndex(1, len(frame) + 1))
        numeric = {column: frame[column].dtype.kind in "iuf" for column in frame.columns}
        typed = {
            column: frame[column].astype(np.float64) if is_number else as_categories(frame[column])
            for column, is_number in numeric.items()
        }
        variables = {
            column: Variable((labels or {}).get(column, column), "number" if is_number else "category")
            for column, is_number in numeric.items()
        }
        if case_names:
            typed[case_names] = frame[case_names].astype("str")
            variables[case_names] = Variable(variables[case_names].label, "identifier", "It names the cases.")
        return cls(pd.DataFrame(typed, index=frame.index), name, variables, case_names=case_names)

    @cached_property
    def columns(self) -> Columns:
        interactions = {
            name: (variable.derived.sources[0], variable.derived.sources[1])
            for name, variable in self.variables.items()
            if variable.derived and variable.kind == "interaction"
        }
        return Columns(self.frame, {name: variable.label for name, variable in self.variables.items()}, interactions)

    @cached_property
    def kept(self) -> Mask:
        """The rows that meet every condition."""
        kept = np.ones(len(self.frame), dtype=bool)
        for condition in self.conditions:
            kept &= condition.met_by(self.frame)
        return kept

    @cached_property
    def included(self) -> Mask:
        return self.kept & ~self.frame.index.isin(self.left_out)

    @property
    def n_filtered(self) -> int:
        return int(np.count_nonzero(~self.kept))

    @property
    def left_out_rows(self) -> list[int]:
        """Those that the conditions would have kept, so that no row is counted twice."""
        return self.frame.index[self.kept & ~self.included].tolist()

    def n_missing(self, model: Fit) -> int:
        """The cases that the model lost to missing values."""
        return int(np.count_nonzero(self.included)) - model.n

    def names(self, *kinds: Kind) -> list[str]:
        """The variables of these kinds or, given none, all that can enter a model."""
        return [name for name, v in self._metadata_last if (v.kind in kinds if kinds else v.usable)]

    @cached_property
    def _metadata_last(self) -> list[tuple[str, Variable]]:
        """A survey export starts with its own bookkeeping, which would push the questions out of view."""
        return sorted(self.variables.items(), key=lambda item: names_metadata(item[0], item[1].label))

    def label(self, name: str) -> str:
        return self.columns.label(name)

    def roots(self, name: str) -> set[str]:
        """The measured variables that a variable is derived from, or itself. A prepared one counts as measured."""
        derived = self.variables[name].derived
        return {root for source in derived.sources for root in self.roots(source)} if derived else {name}

    def lineage(self, name: str) -> set[str]:
        """A variable, and all that it is computed from."""
        found, waiting = {name}, [name]
        while waiting:
            waiting += (new := set(self.variables[waiting.pop()].made_from) - found)
            found |= new
        return found

    def unscaled(self, name: str) -> str:
        """The variable before any centring or standardising."""
        derived = self.variables[name].derived
        return self.unscaled(derived.sources[0]) if derived and derived.kind in ("centred", "standardised") else name

    def sample(self, name: str) -> pd.Series:
        """A variable's values without the left-out and filtered rows, which count for nothing."""
        return self.frame[name][self.included] if self.left_out or self.conditions else self.frame[name]

    def suspected_codes(self, name: str) -> tuple[float, ...]:
        """Values such as 999 that stand apart from a measured number's other values, and may mean "no answer"."""
        if name not in self._suspected_codes:
            is_measured = self.variables[name].kind == "number" and not self.variables[name].made_from
            self._suspected_codes[name] = codes_among(self.sample(name).to_numpy()) if is_measured else ()
        return self._suspected_codes[name]

    @cached_property
    def _suspected_codes(self) -> dict[str, tuple[float, ...]]:
        return {}

    def rows_without_logarithm(self, name: str) -> list[int]:
        values = self.sample(name)
        return values.index[values <= 0].tolist()

    def fit(self, outcome: str, predictors: Sequence[str] = ()) -> Fit:
        return fit_columns(self.columns, outcome, predictors, among=self.included)

    def with_derived(self, cases: pd.DataFrame) -> pd.DataFrame:
        """New cases, plus each derived column that their columns allow, with this data set's means and SDs."""
        for name, variable in self.variables.items():
            derived = variable.derived
            if derived and variable.kind == "number" and (source := derived.sources[0]) in cases:
                cases = with_values(cases, {name: derived.values(cases[source], self.sample(source))})
        return cases

    def recomputed(self) -> "Dataset":
        """With every prepared and derived column worked out anew from its sources."""
        frame = self.frame
        for name, variable in self.variables.items():
            if variable.prepared:
                frame = with_values(frame, {name: variable.prepared.column(frame)})
        included = replace(self, frame=frame).included  # a condition may be about a prepared variable
        for name, variable in self.variables.items():
            if variable.derived and variable.kind == "number":
                source = frame[variable.derived.sources[0]]
                frame = with_values(frame, {name: variable.derived.values(source, source[included])})
        return replace(self, frame=frame)


def with_values(frame: pd.DataFrame, columns: Mapping[str, pd.Series | float]) -> pd.DataFrame:
    """With these columns replaced or added. The other columns are shared, not copied."""
    frame = frame.copy(deep=False)
    new = {name: values for name, values in columns.items() if name not in frame}
    for name in columns.keys() - new.keys():
        frame[name] = columns[name]
    # Assigning a new column to a wide frame makes pandas warn of fragmentation.
    return pd.concat([frame, pd.DataFrame(new, index=frame.index, copy=False)], axis=1) if new else frame
