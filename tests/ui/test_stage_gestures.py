"""What the stage's messages do to the student's work."""

import shutil

import numpy as np
import pandas as pd
import pytest

from regression_core import Dataset, Model, load_example
from regression_core.data.changes import Derive
from regression_core.record import Record, View, fields
from regression_ui.stage import Layout
from regression_ui.stage.code import BROWSER, read_code
from regression_ui.stage.session import UNREADABLE, StageSession
from regression_ui.stage.shown import shown_on
from regression_ui.state.workspace import Workspace
from tests.messages import answers, message, send, state_in
from tests.oracle import ols

EXAM = load_example("exam").frame
SQUARE = Derive("square", ("hours",))


def stage_on(*predictors, changes=(), **model):
    return StageSession(Workspace(Record("exam", changes, Model("score", predictors, **model))))


def edits(moved=(), added=(), removed=()):
    return {"moved": list(moved), "added": list(added), "removed": list(removed)}


def on_axis(kind, value, hours):
    """Where a number of hours lies on the axis of a picture with these hours in it."""
    centred = value - hours.mean()
    return {"centred": centred, "standardised": centred / hours.std(), "log": np.log(value)}[kind]


@pytest.mark.parametrize("kind", ["centred", "standardised", "log"])
def test_drags_and_added_points_change_the_measured_variable_and_survive_keeping(kind):
    term = Derive(kind, ("hours",))
    session, expected = stage_on(term.name, changes=(term,)), EXAM.copy()
    for row, hours in [(3, 38.0), (7, 1.0), (31, 25.0)]:
        moved = [[row, term.name, on_axis(kind, hours, expected["hours"])], [row, "score", 50]]
        send(session, {"whatIf": edits(moved, [[31, 1]] if row == 31 else [])})
        expected.loc[row, ["hours", "score"]] = hours, 50
        result = ols(expected.assign(x=on_axis(kind, expected["hours"], expected["hours"])), "score", ["x"])
        assert shown_on(session, Layout()).fit.r_squared == pytest.approx(result.rsquared)

        send(session, {"whatIf": edits(), "seen": edits(), "keep": True})
        assert session.workspace.data.frame["hours"].tolist() == pytest.approx(expected["hours"].tolist())
        assert session.workspace.work.fit().coefficients["b"].tolist() == pytest.approx(result.params.tolist())


def test_two_drags_on_one_picture_use_that_pictures_mean_and_sd_however_often_they_are_sent():
    term = Derive("standardised", ("hours",))
    session = stage_on(term.name, changes=(term,))
    unanswered = state_in(session)
    moved = [[row, term.name, on_axis(term.kind, hours, EXAM["hours"])] for row, hours in [(3, 60.0), (7, 1.0)]]
    for count in (1, 2, 2):
        send(session, unanswered | {"whatIf": edits(moved[:count])})
    assert session.workspace.work.shown.frame["hours"][[3, 7]].tolist() == pytest.approx([60, 1])


def test_each_gesture_in_a_message_is_one_undo_step_and_is_taken_once():
    session = stage_on("hours")
    workspace = session.workspace
    sent = message(
        session,
        {"predictors": ["anxiety"]},
        {"squares": True},
        {"whatIf": edits(removed=[4])},
        {"whatIf": edits(), "keep": True},
    )
    session.receive(sent)
    session.receive(sent)
    found = []
    for _ in range(4):
        work = workspace.work
        found.append((work.model.predictors, work.fit().n, work.shown.fit(*work.model).n))
        workspace.undo()
    assert found == [(("anxiety",), 29, 29), (("anxiety",), 30, 29), (("anxiety",), 30, 30), (("hours",), 30, 30)]


def test_a_gesture_for_work_that_was_replaced_changes_nothing():
    session = stage_on("hours")
    late = message(session, {"predictors": []})
    session.workspace.set_predictors(["anxiety"])
    session.receive(late)
    assert session.workspace.model.predictors == ("anxiety",)


def test_blocks_interval_and_seed_survive_gestures():
    session = stage_on("hours", "anxiety", "lectures", blocks=(1, 2), interval="bootstrap", seed=9)
    send(
        session,
        {"predictors": ["hours", "lectures"]},
        {"whatIf": edits(removed=[2])},
        {"whatIf": edits(), "keep": True},
    )
    assert session.workspace.model == Model("score", ("hours", "lectures"), (1, 1), "bootstrap", 9)


def test_pictures_sent_ahead_are_for_the_model_that_the_rules_give():
    _, *ahead = answers(stage_on("anxiety", changes=(SQUARE,)))
    (step,) = (step for step in ahead if step["wanted"] == ["anxiety", "hours²"])
    assert step["predictors"] == ["anxiety", "hours", "hours²"]
    assert "came in too" in step["notice"]
    result = ols(EXAM.assign(square=EXAM["hours"] ** 2), "score", ["anxiety", "hours", "square"])
    assert step["picture"]["sums"]["residual"] == pytest.approx(result.ssr)


@pytest.mark.parametrize(
    ("start", "gesture", "result", "words"),
    [
        (("hours", "hours²"), {"predictors": ["hours²"]}, [], "went out too"),
        ((), {"predictors": ["hours²"]}, ["hours", "hours²"], "came in too"),
        (("hours", "hours²"), {"outcome": "hours", "predictors": ["hours²"]}, [], "same variable"),
    ],
)
def test_what_a_rule_did_is_said_and_stands_through_a_next_quick_gesture(start, gesture, result, words):
    session = stage_on(*start, changes=(SQUARE,))
    send(session, gesture, {"squares": True})
    head = answers(session)[0]
    assert head["state"]["predictors"] == result
    assert words in head["notice"]


def test_a_link_to_a_model_that_breaks_a_rule_opens_with_a_warning():
    session = stage_on("hours²", changes=(SQUARE,))
    assert answers(session)[0]["picture"]["words"]["concerns"] == session.workspace.work.concerns[0]


@pytest.mark.parametrize(
    "fault",
    [
        {"predictors": "hours"},
        {"predictors": ["absent"]},
        {"outcome": "programme"},
        {"tool": "hammer"},
        {"axis": "x:absent"},
        {"ownLine": [None, 1]},
        {"ownLine": [1e300, 1]},
        {"whatIf": None},
        {"whatIf": edits([[1, "programme", 2]])},
        {"whatIf": edits([[999, "hours", 2]])},
        {"whatIf": edits(added=[[50, 1]])},
        {"whatIf": edits(removed=[-1])},
    ],
)
def test_a_malformed_state_is_answered_with_a_refusal(fault):
    session = stage_on("hours")
    before = session.workspace.record
    send(session, fault)
    head = answers(session)[0]
    assert (head["seq"], session.workspace.record) == (1, before)
    assert head["notice"].endswith(".")


@pytest.mark.parametrize("sent", ["text", [1], {"seq": "1"}])
def test_a_message_that_is_none_is_refused(sent):
    session = stage_on("hours")
    session.receive(sent)
    assert answers(session)[0]["notice"] == UNREADABLE


def test_a_shared_view_opens_with_the_students_line():
    session = stage_on("hours")
    send(session, {"tool": "own-line", "ownLine": [40.5, 2]})
    opened = StageSession(Workspace(fields.from_link(fields.to_link(session.workspace.record))))
    expected = ((EXAM["score"] - 40.5 - 2 * EXAM["hours"]) ** 2).sum()
    assert shown_on(opened, Layout()).picture.sums.residual == pytest.approx(expected)


def test_a_line_too_far_away_to_square_gives_way_to_the_first_guess():
    workspace = Workspace.of(
        Dataset.of(pd.DataFrame({"x": [1e11, 2e11, 4e11], "y": [1, 3, 2]}), "large"), Model("y", ("x",))
    )
    workspace.set_view(View(tool="own-line", own_line=(0, 1e149)))
    assert answers(StageSession(workspace))[0]["picture"]["own"]["b1"] == 0


def test_the_lab_fits_its_model_once_a_run(open_app, monkeypatch):
    app = open_app("lab", Dataset.of(EXAM, "mine"), Model("score", ("hours",)))
    fitted, fit = [], Dataset.fit
    monkeypatch.setattr(Dataset, "fit", lambda data, y, xs=(): fitted.append(tuple(xs)) or fit(data, y, xs))
    assert not app.run().exception
    assert fitted.count(("hours",)) == 1


def test_stray_files_beside_the_browsers_code_are_passed_over(tmp_path):
    folder = shutil.copytree(BROWSER, tmp_path / "browser")
    for name in (".DS_Store", "._main.js", "Thumbs.db"):
        (folder / name).write_bytes(b"\x00\xff\xfe")
    (folder / "notes").mkdir()
    assert read_code(folder) == read_code()


def test_the_state_of_a_record_from_a_link_is_complete():
    assert answers(StageSession(Workspace(fields.from_link({}))))[0]["state"]["whatIf"] == edits()


def test_moving_a_chip_says_what_the_blocks_have_become():
    session = StageSession(Workspace(Record("exam", model=Model("score", ("hours", "anxiety", "lectures"), (1, 2)))))
    send(session, {"predictors": ["anxiety", "hours", "lectures"]})
    assert session.workspace.work.notice == "Block 1: Test anxiety. Block 2: Hours studied and Lectures attended."
