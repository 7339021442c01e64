"""What the stage is told about several predictors: shares, chips, F, and the last change."""

import numpy as np
import pytest
import statsmodels.formula.api as smf
from scipy import stats
from statsmodels.stats.anova import anova_lm

from regression_core import Model, Recipe, load_example
from regression_core import formatting as fmt
from regression_core.fitting.comparison import entering_first
from regression_core.record import Record, View, fields
from regression_ui.stage import Layout
from regression_ui.stage.chance import chance_of
from regression_ui.stage.change import change_between
from regression_ui.stage.session import StageSession
from regression_ui.stage.shown import shown_on
from regression_ui.state.workspace import Workspace
from tests.messages import answers, message, send
from tests.oracle import ols

PENGUINS = load_example("penguins")


def stage_on(source, outcome, *predictors, **view):
    return StageSession(Workspace(Record(source, model=Model(outcome, predictors), view=View(**view))))


def make_term(session, kind, *sources):
    sent = message(session, {})
    sent["gestures"][0]["term"] = [kind, list(sources)]
    session.receive(sent)


@pytest.mark.parametrize("seed", range(8))
def test_every_share_b_and_p_is_that_of_statsmodels(seed):
    pool = ["species", "island", "sex", "year", "bill_length_mm", "flipper_length_mm"]
    names = np.random.default_rng(seed).permutation(pool)[: 2 + seed % 4].tolist()
    shown = shown_on(stage_on("penguins", "bill_depth_mm", *names), Layout())
    cases = PENGUINS.frame.dropna(subset=["bill_depth_mm", *names])
    result = smf.ols(f"bill_depth_mm ~ {' + '.join(names)}", cases).fit()
    last = anova_lm(result, typ=2)
    in_order = np.diff([ols(cases, "bill_depth_mm", names[:count]).ess for count in range(len(names) + 1)])

    assert [part.ss for part in shown.picture.parts] == pytest.approx(in_order)
    assert [overlap.own for overlap in shown.picture.overlaps] == pytest.approx(last["sum_sq"][names].tolist())
    for name, part in zip(names, shown.picture.parts, strict=True):
        assert entering_first(shown.fit, name) == pytest.approx(ols(cases, "bill_depth_mm", [name]).ess)
        assert part.p == fmt.p_statement(last["PR(>F)"][name])
        b = result.params.filter(like=name)
        assert part.effect.endswith(f"b = {fmt.number(b.iloc[0])}" if len(b) == 1 else "3 groups")


@pytest.mark.parametrize(("df_model", "df_residual"), [(1, 1), (1, 28), (2, 27), (40, 99_000)])
def test_the_curve_of_chance_is_the_f_distribution(df_model, df_residual):
    chance, exact = chance_of(df_model, df_residual), stats.f(df_model, df_residual)
    heights = exact.pdf(np.linspace(0, chance.end, len(chance.heights))[1:])
    assert chance.critical == pytest.approx(exact.isf(0.05))
    assert chance.heights[1:] / chance.heights[1:].max() == pytest.approx(heights / heights.max())


@pytest.mark.parametrize(
    ("source", "outcome", "before", "after", "words"),
    [
        ("penguins", "bill_depth_mm", ["bill_length_mm"], ["bill_length_mm", "species"], "negative to positive"),
        ("penguins", "bill_depth_mm", ["bill_length_mm", "species"], ["bill_length_mm"], "positive to negative"),
        ("penguins", "body_mass_g", ["island"], ["island", "species"], "Island adds little of its own"),
        ("penguins", "body_mass_g", ["species"], ["species", "sex"], "9 cases dropped out, so SSt changed"),
        ("penguins", "body_mass_g", ["flipper_length_mm"], ["flipper_length_mm", "sex"], "Adding Sex raised R²"),
        ("exam", "score", ["hours"], ["hours", "anxiety"], "R² rose, yet F fell from 35.62"),
        ("exam", "score", ["hours", "anxiety"], ["hours"], "R² fell, yet F rose from 34.70"),
    ],
)
def test_one_sentence_says_what_is_worth_noticing(source, outcome, before, after, words):
    data = load_example(source)
    change = change_between(data.fit(outcome, before), data.fit(outcome, after), data)
    earlier = ols(data.frame, outcome, before)
    assert words in change.sentence
    assert change.split == pytest.approx(earlier.rsquared)
    assert all(was in map(fmt.number, earlier.params) for _, was in change.was)


@pytest.mark.parametrize(
    ("term", "words"), [(("square", "hours"), "its slope at 0"), (("interaction", "hours", "anxiety"), "other is 0")]
)
def test_a_product_says_what_the_b_of_its_parts_has_become(term, words):
    session = stage_on("exam", "score", "hours", "anxiety")
    make_term(session, *term)
    assert words in answers(session)[0]["change"]["sentence"]


def test_against_the_previous_model_gives_f_change_and_travels_in_a_link():
    session = stage_on("penguins", "body_mass_g", "year")
    send(session, {"predictors": ["sex", "species", "year"]}, {"against": True, "turn": [-20, 10]})
    opened = StageSession(Workspace(fields.from_link(fields.to_link(session.workspace.record))))
    assert opened.workspace.record == session.workspace.record

    cases = PENGUINS.frame.dropna(subset="sex")
    simpler, fuller = (ols(cases, "body_mass_g", names) for names in (["year"], ["sex", "species", "year"]))
    numbers = shown_on(opened, Layout()).picture.numbers
    assert numbers["fChange"] == fmt.fixed(fuller.compare_f_test(simpler)[0])
    assert numbers["r2Change"] == fmt.bounded(fuller.rsquared - simpler.rsquared)
    assert numbers["dfChange"] == "3"


def test_without_a_previous_model_the_last_predictor_is_the_one_tested():
    assert stage_on("exam", "score", "hours", "anxiety", "lectures").workspace.work.simpler == ("hours", "anxiety")
    assert shown_on(stage_on("exam", "score", "hours", against=True), Layout()).picture.against is None


def test_a_term_is_one_undo_step_and_a_refused_one_changes_nothing():
    session = stage_on("exam", "score", "hours", "programme")
    make_term(session, "interaction", "hours", "programme")
    make_term(session, "centred", "hours")
    expected = smf.ols("score ~ hours * programme", load_example("exam").frame).fit()
    assert session.workspace.work.fit().f_ratio == pytest.approx(expected.fvalue)
    assert answers(session)[0]["picture"]["scene"]["view"] == "group-lines"

    record = session.workspace.record
    for kind, *sources in (["log", "hours (centred)"], ["square", "programme"], ["log", "absent"], ["cube", "hours"]):
        make_term(session, kind, *sources)
        assert (session.workspace.record, answers(session)[0]["notice"][-1]) == (record, ".")
    session.workspace.undo()
    session.workspace.undo()
    assert session.workspace.model.predictors == ("hours", "programme")


@pytest.mark.parametrize(("near", "models"), [(False, 7 + 21), (True, 7)])
def test_an_example_is_answered_two_chips_ahead_unless_answers_come_quickly(near, models):
    session = stage_on("penguins", "body_mass_g", "flipper_length_mm")
    sent = message(session, {})
    sent["gestures"][0]["near"] = near
    session.receive(sent)
    assert len({frozenset(step["predictors"]) for step in answers(session)[1:]}) == models


def test_each_stop_of_the_correlation_slider_is_the_sample_that_a_release_gives():
    session = stage_on(Recipe(slopes=(2.0, 1.0)), "y", "x1", "x2", tool="sliders")
    stop = shown_on(session, Layout()).picture.sliders.correlations[-1]
    send(session, {"recipe": {"n": 50, "slopes": [2, 1], "noise": 4, "seed": 1, "correlation": stop.value}})
    frame = session.workspace.data.frame
    assert frame["x1"].corr(frame["x2"]) > 0.98
    assert stop.picture.sums.residual == pytest.approx(ols(frame, "y", ["x1", "x2"]).ssr)
