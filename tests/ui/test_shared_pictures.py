"""A hall shares the work on public data, and gets what each student would have got alone."""

import gc
import random

import pytest

from regression_core import Dataset, Model, load_example
from regression_core.data.changes import Derive, EditCells
from regression_core.data.what_if import WhatIf
from regression_core.record import Record, View
from regression_core.results import wording
from regression_ui.server import shared
from regression_ui.stage import ahead
from regression_ui.stage.picture import EQUATION_TERMS
from regression_ui.stage.session import StageSession
from regression_ui.state.workspace import Workspace
from tests.messages import answers, body_of, message, packed_answer
from tests.oracle import ols

PENGUINS = load_example("penguins")
HOURS = Model("score", ("hours",))


@pytest.fixture(autouse=True)
def fits(monkeypatch):
    shared._recent.let_go()
    made, fit = [], Dataset.fit
    monkeypatch.setattr(Dataset, "fit", lambda data, y, xs=(): made.append(tuple(xs)) or fit(data, y, xs))
    return made


def on(record):
    return StageSession(Workspace(record))


@pytest.mark.parametrize("seed", range(4))
def test_a_shared_picture_gets_the_shares_and_equation_of_the_students_own_order(seed):
    chance = random.Random(seed)
    names = chance.sample([name for name in PENGUINS.names() if name != "body_mass_g"], 3)
    now, *steps = answers(on(Record("penguins", model=Model("body_mass_g", tuple(names)))))
    for step in (now | {"predictors": names}, *steps[:7]):
        order, picture = step["predictors"], step["picture"]
        shares = step["order"]["shares"] if step["order"] else [(p["variable"], p["ss"]) for p in picture["parts"]]
        cases = PENGUINS.frame.dropna(subset=["body_mass_g", *order])
        sums = [ols(cases, "body_mass_g", order[:k]).ssr for k in range(len(order) + 1)]
        assert [name for name, _ in shares] == order
        assert [ss for _, ss in shares] == pytest.approx([sums[k] - sums[k + 1] for k in range(len(order))])
        equation = wording.equation(PENGUINS.fit("body_mass_g", order), EQUATION_TERMS)
        assert (step["order"] or picture["words"])["equation"] == equation


def test_of_two_identical_predictors_the_students_first_keeps_its_slope():
    record = Record("exam", (Derive("centred", ("hours",)),), Model("score", ("hours (centred)",)))
    (step,) = (step for step in answers(on(record))[1:] if step["wanted"] == ["hours (centred)", "hours"])
    assert [part["variable"] for part in step["picture"]["parts"]] == ["hours (centred)"]


def test_the_second_student_costs_no_fit_and_gets_the_same(fits):
    first = answers(on(Record("penguins")))
    fits.clear()
    second = answers(on(Record("penguins")))
    assert not fits and second[1:] == first[1:] and second[0]["picture"] == first[0]["picture"]


def test_another_order_of_entry_costs_no_fit(fits):
    answers(on(Record("exam", model=Model("score", ("hours", "anxiety")))))
    fits.clear()
    now, *_ = answers(on(Record("exam", model=Model("score", ("anxiety", "hours")))))
    assert not fits and [name for name, _ in now["order"]["shares"]] == ["anxiety", "hours"]


@pytest.mark.parametrize(
    "workspace",
    [
        lambda: Workspace.of(Dataset.of(load_example("exam").frame, "mine"), HOURS),
        lambda: Workspace(Record("exam", (EditCells((1,), ("hours",), ("3",)),), HOURS)),
        lambda: Workspace(Record("exam", model=HOURS, view=View(what_if=WhatIf(removed=(1,))))),
    ],
)
def test_nothing_of_private_work_is_remembered(workspace):
    assert len(answers(StageSession(workspace()))) > 1 and shared._recent.size == 0


def test_a_classs_data_are_shared_until_nobody_holds_them(fits):
    data = Dataset.of(load_example("exam").frame, "course")
    shared.publish(data)
    for _ in range(2):
        fits.clear()
        answers(StageSession(Workspace.of(data, HOURS)))
    assert not fits and shared._recent.size
    del data
    gc.collect()
    shared.forget_unused()
    assert shared._recent.size == 0


def test_what_is_remembered_is_bounded(monkeypatch):
    monkeypatch.setattr(shared, "MOST_BYTES", 200_000)
    answers(on(Record("penguins")))
    assert 100_000 < shared._recent.size <= 200_000


def test_a_picture_that_the_stage_holds_is_not_sent_again():
    session = on(Record("penguins"))
    held = list(body_of(packed_answer(session))["pictures"])
    session.receive(message(session, {"predictors": ["flipper_length_mm", "sex"]}) | {"held": held})
    body = body_of(packed_answer(session))
    named = {step["picture"] for step in body["ahead"]}
    assert named & set(held) and set(body["pictures"]) == named - set(held)


def test_the_budget_counts_each_candidates_own_slopes(monkeypatch):
    monkeypatch.setattr(ahead, "MOST_CELLS", 30 * 3)
    session = on(Record("exam", model=Model("score")))
    session.first = ("programme", "anxiety")
    assert [step["wanted"] for step in answers(session)[1:]] == [["anxiety"]]
