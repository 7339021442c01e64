"""Large work asks for room, and takes no more than it asked for."""

import tracemalloc
from contextlib import nullcontext

import numpy as np
import pandas as pd
import pytest

from regression_core import Recipe, RegressionError, fit, room
from regression_core.data.changes import Derive, EditCells
from regression_core.record import Record
from regression_ui.state.workspace import Workspace
from tests.oracle import ols


def test_a_fit_with_constant_and_repeated_columns_holds_x_once(monkeypatch):
    frame = pd.DataFrame(np.random.default_rng(1).normal(size=(60_000, 30))).add_prefix("v")
    frame = frame.assign(v3=1.0, v7=frame.v1 - frame.v2, v20=2 * frame.v9)
    names, asked = list(frame.columns[1:]), []
    monkeypatch.setattr(room, "_hold", lambda size: nullcontext(asked.append(size)))
    tracemalloc.start()
    model = fit(frame, "v0", names)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert asked == [60_000 * 29 * 8] and peak < 1.5 * asked[0]
    np.testing.assert_allclose(model.estimates["b"], ols(frame, "v0", [term.name for term in model.terms]).params)
    assert model.df_model == 26


def test_without_room_a_change_is_refused_and_the_work_stays(monkeypatch):
    def refuse(_):
        raise RegressionError("No room.")

    workspace = Workspace()
    monkeypatch.setattr(room, "_hold", refuse)
    with pytest.raises(RegressionError, match="No room"):
        workspace.change(Derive("square", ("hours",)))
    assert not workspace.record.changes


def test_a_link_is_built_once_for_all_its_visitors_and_typed_values_never():
    linked = Record(Recipe(n=500), (Derive("square", ("x1",)),))
    typed = Record(Recipe(n=500), (EditCells((1,), ("y",), ("3",)),))
    assert Workspace(linked).data is Workspace(linked).data
    assert Workspace(typed).data is not Workspace(typed).data
