"""One record of the work: its rules, its history, and that it survives being written down."""

import random
from contextlib import suppress
from dataclasses import replace
from urllib.parse import parse_qs

import numpy as np
import pandas as pd
import pytest

from regression_core import Dataset, Model, Recipe, RegressionError, generate, load_example, open_saved
from regression_core.data.changes import Derive, LeaveOut, Rename
from regression_core.data.derived import Derived
from regression_core.data.what_if import WhatIf
from regression_core.record import Record, View, fields, saved_bytes
from regression_core.record.history import MOST_STEPS
from regression_ui.state.workspace import Workspace
from tests.actions import any_action
from tests.oracle import ols

EXAM = load_example("exam")


def exam(*predictors, **model):
    return Workspace(Record("exam", model=Model("score", predictors, **model)))


def mistyped(value):
    frame = pd.DataFrame({"x": [4.0, 5.1, value, 6.2, 7.0, 3.3, 8.4], "y": [9.0, 7, 6, 7, 3, 10, 1]})
    workspace = Workspace.of(Dataset.of(frame, "mine"), Model("y", ("x",)))
    return workspace, frame.drop(2)


@pytest.mark.parametrize("seed", range(12))
def test_any_run_of_actions_survives_writing_and_reading_and_is_undone_exactly(seed):
    chance = random.Random(seed)
    starts = (Workspace(), Workspace(Record(Recipe(30, (1.0, 2.0)))), Workspace.of(Dataset.of(EXAM.frame, "mine")))
    workspace, steps = starts[seed % 3], []
    for _ in range(30):
        before = workspace.work
        try:
            any_action(chance, workspace)
        except RegressionError:
            assert workspace.work is before
        if len(workspace.history.past) > len(steps):
            steps.append(before)
        work = workspace.work
        assert fields.read(fields.write(work.record)) == work.record
        assert not [concern for concern in work.concerns if "logarithm" not in concern]

    reopened = open_saved(saved_bytes(work))
    assert reopened.record == work.record
    pd.testing.assert_frame_equal(reopened.shown.frame, work.shown.frame)
    assert len(steps) > 8
    for before in reversed(steps):
        workspace.undo()
        assert workspace.record == before.record and workspace.data.left_out == before.data.left_out
        pd.testing.assert_frame_equal(workspace.work.shown.frame, before.shown.frame)
    for _ in steps:
        workspace.redo()
    assert workspace.record == work.record


@pytest.mark.parametrize("left_out_first", [True, False])
def test_a_left_out_case_sets_no_mean_and_no_sd(left_out_first):
    workspace, rest = mistyped(55)
    steps = [
        lambda: workspace.change(LeaveOut((3,))),
        lambda: workspace.take(workspace.work.with_term("standardised", ["x"])),
    ]
    for step in steps if left_out_first else steps[::-1]:
        step()
    expected = ols(rest.assign(x=(rest.x - rest.x.mean()) / rest.x.std()), "y", ["x"])
    np.testing.assert_allclose(workspace.work.fit().estimates["b"], expected.params)


def test_a_zero_in_a_left_out_case_blocks_no_logarithm_and_is_named_when_it_returns():
    workspace, rest = mistyped(0)
    with pytest.raises(RegressionError, match="above 0"):
        workspace.work.with_term("log", ["x"])
    workspace.change(LeaveOut((3,)))
    workspace.take(workspace.work.with_term("log", ["x"]))
    assert workspace.work.fit().f_ratio == pytest.approx(ols(rest.assign(x=np.log(rest.x)), "y", ["x"]).fvalue)
    workspace.change(LeaveOut(()))
    assert "row 3" in workspace.work.concerns[0]


def test_a_move_along_a_computed_variable_changes_its_source_and_outlives_the_next():
    workspace, by_hand = exam("hours"), EXAM.frame.copy()
    workspace.take(workspace.work.with_term("centred", ["hours"]))
    for row, place in ((1, 9.0), (2, -7.5)):
        by_hand.loc[row, "hours"] = by_hand.hours.mean() + place
        edit = WhatIf(((row, "hours (centred)", place),)).at_source(workspace.work.shown)
        workspace.set_view(View(what_if=edit))
        workspace.take(workspace.work.with_what_if_kept())
    expected = ols(by_hand.assign(hours=by_hand.hours - by_hand.hours.mean()), "score", ["hours"])
    np.testing.assert_allclose(workspace.work.fit().estimates["b"], expected.params)


def test_every_kept_edit_can_be_undone_and_so_can_going_back_to_the_original():
    workspace = Workspace(Record(Recipe()))
    original = workspace.data
    for row in range(1, 8):
        workspace.set_view(View(what_if=WhatIf(((row, "y", 0.0),))))
        workspace.take(workspace.work.with_what_if_kept())
    edited = workspace.record
    workspace.take(workspace.work.without_changes())
    assert workspace.data is original
    workspace.undo()
    assert workspace.record == edited and workspace.data.frame.y[:7].eq(0).all()


def test_another_n_keeps_renames_left_out_rows_and_the_model_and_names_what_it_cannot():
    workspace = Workspace(Record(Recipe()))
    workspace.change(Rename.of(workspace.data, "x1", "dose"))
    workspace.change(LeaveOut((2,)))
    workspace.set_view(View(what_if=WhatIf(((1, "y", 0.0),))))
    workspace.take(workspace.work.with_what_if_kept())
    work = workspace.work.with_recipe(Recipe(n=80), generate(Recipe(n=80)))
    assert (work.model.predictors, work.fit().n) == (("dose",), 79)
    assert "no longer applies" in work.notice and "row 1" in work.notice


def test_no_variable_is_predicted_from_its_own_square():
    work = exam("hours", "anxiety").work.with_term("square", ["hours"])
    work = work.with_model(replace(work.model, outcome="hours"))
    assert work.model.predictors == ("anxiety",) and "made from the same variable" in work.notice


def test_an_interaction_leaves_with_a_part_and_returns_with_both():
    work = exam("hours").work.with_term("interaction", ["hours", "programme"])
    work = work.with_model(work.model.with_predictors(["hours", "hours × programme"]))
    assert work.model.predictors == ("hours",) and "went out too" in work.notice
    work = work.with_model(work.model.with_predictors(["hours", "hours × programme"]))
    assert work.model.predictors == ("hours", "programme", "hours × programme") and "came in too" in work.notice


def test_a_released_link_to_a_model_that_breaks_a_rule_opens_it_with_a_sentence():
    link = 'data=exam&change=["term","square",["hours"]]&y=hours&x=hours²'
    work = Workspace(fields.from_link(parse_qs(link))).work
    expected = ols(EXAM.frame.assign(square=EXAM.frame.hours**2), "hours", ["square"])
    assert work.fit().r_squared == pytest.approx(expected.rsquared) and "means nothing" in work.concerns[0]


def test_blocks_stay_when_predictors_come_go_or_are_centred():
    workspace = exam("hours", "lectures", "programme", blocks=(2, 1), interval="robust")
    workspace.set_predictors(["lectures", "programme", "anxiety"])
    workspace.take(workspace.work.with_term("centred", ["lectures"]))
    assert workspace.model.in_blocks == [("lectures (centred)",), ("programme",), ("anxiety",)]
    assert workspace.model.interval == "robust"


def test_a_view_is_no_step_and_the_history_is_bounded():
    workspace = Workspace()
    workspace.set_view(View(squares=True))
    assert not workspace.history.past
    for row in range(2 * MOST_STEPS):
        workspace.change(LeaveOut((row % 30 + 1,)))
    assert len(workspace.history.past) == MOST_STEPS


def test_replay_computes_each_derived_column_once(monkeypatch):
    calls, values = [], Derived.values
    monkeypatch.setattr(Derived, "values", lambda self, *given: calls.append(self) or values(self, *given))
    made = (Derive("centred", ("hours",)), Derive("log", ("anxiety",)), *(LeaveOut((row,)) for row in range(1, 20)))
    with suppress(RegressionError):
        Workspace(Record("exam", made))
    assert len(calls) == 2
