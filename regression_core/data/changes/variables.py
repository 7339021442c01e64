"""Changes to a variable as a whole: its type, its reference group and its name."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd

from regression_core.data.changes.base import (
    Change,
    check_not_prepared_from,
    checked_name,
    measured,
    with_columns,
    with_preparation,
    without_variables,
)
from regression_core.data.changes.missing import check_groups
from regression_core.data.dataset import Dataset, Variable
from regression_core.data.derived import Derived
from regression_core.data.original import pack_rows, unpack_rows
from regression_core.data.reading import to_numbers
from regression_core.errors import RegressionError
from regression_core.fitting.columns import as_categories
from regression_core.formatting import count, exact, listing, rows_text
from regression_core.limits import MAX_GROUPS


@dataclass(frozen=True)
class SetKind(Change):
    """Use a variable as a number or as a category. Codes and their labels survive the way back."""

    code = "kind"
    variable: str
    kind: Literal["number", "category"]

    def applied_to(self, data: Dataset) -> Dataset:
        name, variable = self.variable, measured(data, self.variable)
        if variable.kind == self.kind:
            raise RegressionError(f"“{variable.label}” is a {self.kind} already.")
        check_not_prepared_from(data, name)
        if data.frame[name].isna().all():
            raise RegressionError(f"“{variable.label}” has no values.")
        words: dict[str, bytes] = {}
        if self.kind == "number":
            values = _as_numbers(data.frame[name], variable)
            labels = {code: label for code, label in variable.value_labels.items() if label != exact(code)}
            lost = data.frame[name][values.isna()].dropna().astype("str")
            data = _noting_losses(data, name, lost)
            if lost.nunique() <= MAX_GROUPS:
                words = {word: pack_rows(rows.to_numpy()) for word, rows in lost.groupby(lost).groups.items()}
        else:
            values, labels = _as_groups(data.frame[name], variable)
            data = _without_computed_numbers(data, name)
            if data.names("number") == [name]:
                raise RegressionError(f"“{variable.label}” is the only number, and a regression needs one as outcome.")
        variables = {**data.variables, name: Variable(variable.label, self.kind, value_labels=labels, words=words)}
        case_names = None if data.case_names == name else data.case_names
        return with_columns(replace(data, variables=variables, case_names=case_names), {name: values})

    def describe(self) -> str:
        return f"Made {self.variable} a {self.kind}"


def _as_numbers(column: pd.Series, variable: Variable) -> pd.Series:
    if variable.kind == "date":
        raise RegressionError(
            f"“{variable.label}” holds dates. In your spreadsheet, work out a number from them, such as an age."
        )
    if column.dtype.kind in "iuf":
        return column.astype(np.float64)
    codes = {label: code for code, label in variable.value_labels.items()}
    labelled = column.isin(codes)
    values = column.astype(object).map(codes).astype(np.float64)
    if (column.notna() & ~labelled).any():
        values = values.fillna(to_numbers(column.astype("str").mask(labelled)))
    if values.isna().all():
        raise RegressionError(f"“{variable.label}” holds words such as “{column.dropna().iloc[0][:40]}”, not numbers.")
    return values


def _noting_losses(data: Dataset, name: str, lost: pd.Series) -> Dataset:
    if lost.empty:
        return data
    words = listing((f"“{word[:30]}”" for word in lost.unique()), 3)
    rows = rows_text(lost.index, 5)
    return replace(data, notes=(f"{data.label(name)} is now a number, so {words} became missing: {rows}.", *data.notes))


def _as_groups(column: pd.Series, variable: Variable) -> tuple[pd.Series, dict[float, str]]:
    """Words that were no numbers come back, where the cell is still missing."""
    words = pd.Series({row: word for word, rows in variable.words.items() for row in unpack_rows(rows)}, dtype="str")
    words = words[words.index.isin(column.index[column.isna()])]
    if (different := column.nunique() + words.nunique()) > MAX_GROUPS:
        raise RegressionError(
            f"“{variable.label}” has {count(different, 'different value')}; a category can have at most {MAX_GROUPS}."
        )
    if column.dtype.kind not in "iuf":
        return pd.Series(as_categories(column.astype("str")), index=column.index), {}
    codes = np.unique(column.dropna().astype(np.float64)).tolist()
    labels = {code: variable.value_labels.get(code) or exact(code) for code in codes}
    uses = Counter(labels.values())
    labels = {code: label if uses[label] == 1 else f"{label} ({exact(code)})" for code, label in labels.items()}
    groups = pd.CategoricalDtype(list(dict.fromkeys([*labels.values(), *sorted(words.unique())])))
    return column.map(labels).astype("str").fillna(words).astype(groups), {**variable.value_labels, **labels}


def _without_computed_numbers(data: Dataset, name: str) -> Dataset:
    """A category has no square or logarithm, so those go, with whatever was made from them. Interactions stay."""
    gone: list[str] = []
    for other, variable in data.variables.items():
        sources = variable.derived.sources if variable.derived else ()
        if (name in sources and variable.kind == "number") or any(source in gone for source in sources):
            gone.append(other)
    if not gone:
        return data
    return replace(
        without_variables(data, gone),
        notes=(f"{data.label(name)} is now a category, so {listing(map(data.label, gone))} had to go.", *data.notes),
    )


@dataclass(frozen=True)
class SetReference(Change):
    """The group that the others are compared with."""

    code = "ref"
    variable: str
    group: str

    def applied_to(self, data: Dataset) -> Dataset:
        check_groups(data, self.variable, [self.group], or_prepared=True)
        if data.variables[self.variable].prepared:
            return with_preparation(data, self.variable, reference=self.group)
        column = data.frame[self.variable]
        order = sorted(column.cat.categories, key=lambda group: group != self.group)
        return with_columns(data, {self.variable: column.cat.reorder_categories(order)})

    def describe(self) -> str:
        return f"Made {self.group} the reference group of {self.variable}"


@dataclass(frozen=True)
class Rename(Change):
    """`old[0]` gets `new[0]` as its name and its label. The other names are the variables computed from it."""

    code = "rename"
    old: tuple[str, ...]
    new: tuple[str, ...]

    @classmethod
    def of(cls, data: Dataset, variable: str, name: str) -> "Rename":
        measured(data, variable, or_prepared=True)
        names = {variable: checked_name(name)}
        for other, known in data.variables.items():
            if (derived := known.derived) and names.keys() & derived.sources:
                names[other] = derived.title(*(names.get(source, source) for source in derived.sources))
        return cls(tuple(names), tuple(names.values()))

    def applied_to(self, data: Dataset) -> Dataset:
        if not (self.old and self.new and self == Rename.of(data, self.old[0], self.new[0])):
            raise RegressionError("This renaming does not fit these data.")
        taken = {text for name in data.variables.keys() - self.old for text in (name, data.label(name))}
        for name in self.new:
            if name in taken:
                raise RegressionError(f"Another variable is called “{name}” already. Choose a different name.")
            taken.add(name)

        variables: dict[str, Variable] = {}
        for name, variable in data.variables.items():
            if name == self.old[0]:
                variable = replace(variable, label=self.new[0])
            elif name in self.old and variable.derived:
                derived = Derived(variable.derived.kind, tuple(map(self.renamed, variable.derived.sources)))
                label = derived.title(*(variables[source].label for source in derived.sources))
                variable = replace(variable, label=label, derived=derived)
            if variable.prepared:
                variable = replace(variable, prepared=variable.prepared.renamed(self.renamed))
            variables[self.renamed(name)] = variable
        return replace(
            data,
            frame=data.frame.rename(columns=self.renamed),
            variables=variables,
            conditions=tuple(replace(each, variable=self.renamed(each.variable)) for each in data.conditions),
            start=data.start and data.start.renamed(self.renamed),
            case_names=data.case_names and self.renamed(data.case_names),
        )

    def describe(self) -> str:
        return f"Renamed {self.old[0]} to {self.new[0]}"

    def renamed(self, name: str) -> str:
        return self.new[self.old.index(name)] if name in self.old else name

    def former(self, name: str) -> str:
        return self.old[self.new.index(name)] if name in self.new else name
