"""The part of a student's work that they choose to pass on."""

from collections.abc import Collection
from dataclasses import replace

import pandas as pd

from regression_core.data.changes import Change, Derive, LeaveOut
from regression_core.data.dataset import Dataset, Variable
from regression_core.data.what_if import WhatIf
from regression_core.errors import RegressionError
from regression_core.record.record import OwnData, Record
from regression_core.record.work import Work


def columns_of(data: Dataset) -> list[str]:
    """Those that can be passed on. Names, dates and free text never are."""
    return [name for name in data.names() if not data.variables[name].derived]


def model_columns(work: Work) -> list[str]:
    needed = set().union(*map(work.data.roots, (work.model.outcome, *work.model.predictors)))
    return [name for name in columns_of(work.data) if name in needed]


def excerpt(work: Work, more: Collection[str] = ()) -> Work:
    """The model's columns and these, as they are now: no notes, no filtered rows, nothing of earlier values."""
    data, chosen = work.data, {*model_columns(work), *more}
    if not data.kept.any():
        raise RegressionError("No case meets your conditions, so there is nothing to share. See Data, under Prepare.")
    names = [name for name in columns_of(data) if name in chosen]
    frame = pd.DataFrame({name: _without_empty_groups(data.frame[name][data.kept]) for name in names})
    frame = frame.set_axis(pd.RangeIndex(1, len(frame) + 1))
    variables = {name: Variable(data.label(name), data.variables[name].kind) for name in names}
    changes: list[Change] = [
        Derive(variable.derived.kind, variable.derived.sources)
        for name, variable in data.variables.items()
        if variable.derived and data.roots(name) <= chosen
    ]
    if left_out := frame.index[~data.included[data.kept]].tolist():  # they can be put back, as in the original
        changes.append(LeaveOut(tuple(left_out)))
    model = work.model if work.model.moderator in chosen else replace(work.model, moderator="")
    table = Dataset(frame, data.name, variables, is_weighted=data.is_weighted)
    shared = Work.open(Record(OwnData(data.name), tuple(changes), model), table)
    names_other_column = work.view.axis.startswith("x:") and work.view.axis[2:] not in shared.data.variables
    axis = "" if names_other_column else work.view.axis
    previous = work.simpler if work.view.against else None  # the real one may name another column
    return shared.with_view(replace(work.view, axis=axis, previous=previous, what_if=WhatIf()))


def _without_empty_groups(column: pd.Series) -> pd.Series:
    return column.cat.remove_unused_categories() if column.dtype == "category" else column
