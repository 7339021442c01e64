"""Prepared variables, filters and weights, where they meet the Lab, links, classes and the report."""

import numpy as np
import pandas as pd
import pytest

from regression_core import Model, RegressionError, Work, read_table
from regression_core.checks.case_tables import case_titles
from regression_core.classes.activities import line_predictors
from regression_core.course.lessons import LESSONS
from regression_core.course.study import own_study
from regression_core.data.changes import CutIntoGroups, Derive, KeepCases, LeaveOut, MakeScale, Recode, Subtract
from regression_core.data.conditions import Condition
from regression_core.data.what_if import WhatIf
from regression_core.record import OwnData, Record, View
from regression_core.record.data_link import open_link, to_data_link
from regression_core.report.provenance import about_the_data
from regression_ui.stage import Layout
from regression_ui.stage.session import StageSession
from regression_ui.stage.shown import shown_on
from regression_ui.state.workspace import Workspace
from tests import files
from tests.messages import answers, send
from tests.oracle import ols

PREPARED = (
    MakeScale("scale", ("stress_1", "stress_2", "stress_3"), ("stress_2",), 1, 5, "mean", 3),
    CutIntoGroups("cut", "support", (4.0,)),
    Subtract("gap", "support", "sleep"),
    Recode("shares", "housing", ("Alone", "With parents", "With students"), ("0", "1", "1"), "number"),
)


def stage_on(outcome, *predictors, more=(), **view):
    return StageSession(Workspace(Record("wellbeing", (*PREPARED, *more), Model(outcome, predictors), View(**view))))


@pytest.mark.filterwarnings("ignore:The design matrix is rank-deficient")
@pytest.mark.parametrize("against", [False, True])
@pytest.mark.parametrize(
    "predictors", [("scale", "stress_1"), ("cut", "support"), ("gap", "support"), ("housing", "shares")]
)
def test_a_prepared_variable_can_be_drawn_beside_its_source(predictors, against):
    for axis in ("", *(f"x:{name}" for name in predictors)):
        session = stage_on("wellbeing", *predictors, axis=axis, against=against)
        scene, frame = shown_on(session, Layout()).picture.scene, session.workspace.data.frame
        assert scene.fitted == pytest.approx(ols(frame, "wellbeing", predictors).fittedvalues.to_numpy())


def test_an_added_case_is_not_moved_along_a_number_that_feeds_another_predictor():
    session = stage_on("wellbeing", "support", "gap", axis="predicted")
    assert shown_on(session, Layout()).picture.lever.variable == "gap"


def test_a_student_can_fit_a_line_on_a_logarithm():
    session = stage_on("wellbeing", "ln(support)", more=[Derive("log", ("support",))], tool="own-line")
    picture, best = shown_on(session, Layout()).picture, ols(session.workspace.data.frame, "wellbeing", ["ln(support)"])
    assert picture.own.minimum == pytest.approx(best.ssr)
    assert picture.scene.x == pytest.approx(np.log(session.workspace.data.frame["support"].to_numpy()))


def test_an_item_is_never_offered_as_a_predictor_of_its_own_scale():
    session = stage_on("scale", "sleep")
    (step,) = (step for step in answers(session)[1:] if step["wanted"] == ["sleep", "stress_1"])
    assert step["predictors"] == ["sleep"] and "cannot predict" in step["notice"]
    assert not {"scale", "stress_1", "stress_2", "stress_3"} & set(line_predictors(session.workspace.work))


@pytest.mark.parametrize("added", [[], [[121, 1]]])
def test_the_lab_says_why_a_case_beyond_a_filter_is_not_drawn(added):
    session = stage_on("wellbeing", "sleep", more=[KeepCases.of([Condition("sleep", ">=", 4.0)])])
    row, workspace = 121 if added else 1, session.workspace
    send(session, {"whatIf": {"moved": [[row, "sleep", 4.0]], "added": added}})
    assert not workspace.work.notice
    send(session, {"whatIf": {"moved": [[row, "sleep", 3.5]], "added": added}})
    assert workspace.work.notice.endswith(f"is at least 4, so not row {row}.")
    assert workspace.work.shown.fit(*workspace.model).n == 119 + len(added)


def test_the_simpler_model_stays_through_kept_edits_and_a_data_link():
    view = {"against": True, "previous": ("sleep",), "what_if": WhatIf(removed=(3,))}
    work = stage_on("wellbeing", "scale", "support", "sleep", **view).workspace.work.with_what_if_kept()
    assert work.simpler == Work.open(*open_link(to_data_link(work))).simpler == ("sleep",)


def test_no_link_is_made_of_data_that_a_filter_has_emptied():
    work = stage_on("wellbeing", "sleep", more=[KeepCases.of([Condition("sleep", ">", 24.0)])]).workspace.work
    with pytest.raises(RegressionError, match="nothing to share"):
        to_data_link(work)


def test_weights_show_in_the_report_and_in_a_cases_title_and_turning_them_off_says_what_is_lost():
    frame = pd.DataFrame({"w": [3, 1, 0, 2, np.nan, 4], "x": [1.0, 2, 3, 4, 5, 7], "y": [2.0, 5, 1, 6, 0, 7]})
    content = files.weighted_sav(frame, 1)
    data = read_table(content)
    work = Work.open(Record(OwnData("a"), (LeaveOut((5,)),), Model("y", ("x",))), data)
    assert "6 rows became 10 cases" in " ".join(about_the_data(work.fit(), work.data))
    assert case_titles(work.data, [6]) == ["Row 6 (row 4 of the weighted file)"]

    work = work.with_view(View(what_if=WhatIf(removed=(1,)))).with_reading(read_table(content, weights=False))
    assert "You had left out row 5" in work.notice and "what-if" in work.notice
    assert case_titles(work.data, [6]) == ["Row 6"]


def test_the_lesson_on_a_plane_passes_over_terms_that_would_bend_it():
    work = Workspace(Record("exam", model=Model("score", ("hours", "anxiety", "lectures")))).work
    work = work.with_term("log", ["hours"])
    lesson = next(lesson for lesson in LESSONS.values() if lesson.own_data == "plane")
    assert own_study(lesson, work.data, work.model).model.predictors == ("anxiety", "lectures")
