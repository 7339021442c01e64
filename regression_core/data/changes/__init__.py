"""A student's changes to a data set, kept as a list so that they can be undone and written into a link."""

from regression_core.data.changes.base import Change, apply, replay
from regression_core.data.changes.cases import AddRow, EditCells, LeaveOut
from regression_core.data.changes.missing import MissingCodes, MissingGroups
from regression_core.data.changes.moved import MoveCases
from regression_core.data.changes.preparation import (
    CutIntoGroups,
    KeepCases,
    MakeScale,
    Recode,
    RemovePrepared,
    Subtract,
)
from regression_core.data.changes.terms import Derive
from regression_core.data.changes.variables import Rename, SetKind, SetReference

__all__ = [
    "AddRow",
    "Change",
    "CutIntoGroups",
    "Derive",
    "EditCells",
    "KeepCases",
    "LeaveOut",
    "MakeScale",
    "MissingCodes",
    "MissingGroups",
    "MoveCases",
    "Recode",
    "RemovePrepared",
    "Rename",
    "SetKind",
    "SetReference",
    "Subtract",
    "apply",
    "replay",
]
