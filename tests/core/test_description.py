"""Descriptives, Cronbach's α and adjusted means, against pandas and statsmodels."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from statsmodels.stats.multitest import multipletests

from regression_core import Dataset, Model, load_example, predictors
from regression_core import fit as fit_frame
from regression_core.data.changes import CutIntoGroups
from regression_core.predictors import intervals, line_sentences
from regression_core.predictors.group_means import group_tables
from regression_core.predictors.prediction import asked_for
from regression_core.predictors.simple_slopes import first_view
from regression_core.results import description
from regression_core.results.reliability import about_reliability, reliability
from tests.core.questionnaire import ITEMS, STRESS, by_hand, prepared


def test_a_variable_is_described_by_group_without_the_filtered_cases():
    data, groups = prepared().data, by_hand().groupby("faculty")["stress"]
    *rows, whole = description.description_table(data, "stress", "faculty").rows
    expected = np.column_stack([groups.count(), groups.size() - groups.count(), groups.mean(), groups.std()])
    np.testing.assert_allclose(np.array([row[1:5] for row in rows], dtype=float), expected, atol=0.0051)
    assert int(whole[1]) == by_hand()["stress"].count()
    assert [panel.marks[0].y.sum() for panel in description.histograms(data, "stress", "faculty")] == [*groups.count()]


@pytest.mark.parametrize(
    "values", [[1, 2, 2, 5], [0.1, 0.2, 0.3, 0.7], [3, 3], [1e12, 1e12], [-1e-9, 4e-9], [1.7e9, 1.7e9 + 1], [0, 1e60]]
)
def test_a_histogram_holds_every_case(values):
    (panel,) = description.histograms(Dataset.of(pd.DataFrame({"x": values}), "x"), "x")
    assert panel.marks[0].y.sum() == len(values) and len(panel.marks[0].y) <= 2 * description.MOST_BARS


def test_alpha_follows_the_textbook_and_an_item_that_was_not_reversed_is_named():
    def alpha(items):
        return items.shape[1] / (items.shape[1] - 1) * (1 - items.var().sum() / items.sum(axis=1).var())

    data, items = prepared().data, by_hand()[list(ITEMS)].dropna().assign(q2=lambda frame: 6 - frame["q2"])
    result, rest = reliability(data, STRESS.scale), items.drop(columns="q2")
    assert (result.alpha, result.n) == (pytest.approx(alpha(items)), len(items))
    assert result.alpha_without["q2"] == pytest.approx(alpha(rest))
    assert result.item_rest["q2"] == pytest.approx(items["q2"].corr(rest.sum(axis=1)))
    forgotten = reliability(data, replace(STRESS, reverse=()).scale)
    assert "Check whether to reverse q2:" in about_reliability(data, forgotten)


@pytest.mark.parametrize("robust", [False, True])
def test_adjusted_means_and_holms_p_are_those_of_statsmodels(robust):
    start = Model("bill_depth_mm", ("sex",))
    data, model = predictors.with_term(load_example("penguins"), start, "interaction", ["body_mass_g", "species"])
    fit = data.fit(*model)
    cases = data.frame[fit.used]
    other = smf.ols("bill_depth_mm ~ sex + body_mass_g * species", cases).fit(
        cov_type="HC3" if robust else "nonrobust", use_t=True
    )
    mass, rows = cases["body_mass_g"].mean(), []
    for group in ("Adelie", "Chinstrap", "Gentoo"):
        values = {"Intercept": 1, "sex[T.male]": 0.5, "body_mass_g": mass}
        values |= {f"species[T.{group}]": 1, f"body_mass_g:species[T.{group}]": mass}
        rows.append([values.get(name, 0) for name in other.params.index])
    rows = np.array(rows)
    means, pairs = other.t_test(rows), other.t_test(rows[[1, 2, 2]] - rows[[0, 0, 1]])
    result = predictors.group_means(fit, "species", predictors.robust(fit) if robust else None)
    np.testing.assert_allclose([result.adjusted.b, result.adjusted.se], [means.effect, means.sd])
    np.testing.assert_allclose(result.differences.t, pairs.tvalue)
    np.testing.assert_allclose(result.p_holm, multipletests(pairs.pvalue, method="holm")[1], rtol=1e-6)


def test_a_group_with_an_empty_cell_gets_no_adjusted_mean():
    frame = pd.DataFrame({"y": [1.0, 2, 4, 3, 6, 5, 9, 7, 8, 8.5], "g": list("aaaabbbbcc"), "h": list("uuvvuuvvuu")})
    data, model = predictors.with_term(Dataset.of(frame, "cells"), Model("y"), "interaction", ["g", "h"])
    result = predictors.group_means(data.fit(*model), "g")
    np.testing.assert_allclose(result.adjusted.b, [2.5, 6.75, np.nan])
    np.testing.assert_allclose(result.p_holm, [result.differences.p[0], np.nan, np.nan])


def test_robust_errors_do_not_depend_on_the_size_of_a_block_of_rows(monkeypatch):
    monkeypatch.setattr(intervals, "BLOCK_ROWS", 3)
    other = smf.ols("gain ~ band + faculty + stress + support", by_hand()).fit()
    np.testing.assert_allclose(predictors.robust(prepared().fit()).se, other.HC3_se)


def test_a_new_case_gives_a_scale_directly_and_its_age_decides_its_age_group():
    work = prepared(Model("gain", ("stress", "age", "age group")))
    other = smf.ols("gain ~ stress + age + band", by_hand()).fit()
    assert asked_for(work.data, work.fit()) == ["stress", "age"]
    result = predictors.predict(work.data, work.fit(), {"stress": 2.5, "age": 26})
    assert result.value == pytest.approx(other.params @ [1, 0, 1, 2.5, 26])
    older = work.changed(CutIntoGroups("old", "age", (28.0,))).with_model(Model("gain", ("old",)))
    assert asked_for(older.data, older.fit()) == ["old"]


def test_a_log_outcome_is_predicted_in_its_own_units_too():
    start = Model("body_mass_g", ("flipper_length_mm",))
    data, model = predictors.with_term(load_example("penguins"), start, "log", ["body_mass_g"])
    fit, case = data.fit(*model), {"flipper_length_mm": 200}
    other = (
        smf.ols("np.log(body_mass_g) ~ flipper_length_mm", data.frame)
        .fit()
        .get_prediction(pd.DataFrame([case]))
        .summary_frame()
    )
    value, low, high = np.exp(other.iloc[0][["mean", "obs_ci_lower", "obs_ci_upper"]])
    said = line_sentences.about_own_units(data, fit, predictors.predict(data, fit, case))
    assert f"Body mass (g) is {value:,.0f}, and one such case probably lies between {low:,.0f} and {high:,.0f}." in said


def test_a_square_does_not_hide_an_interaction_and_the_moderator_can_be_chosen():
    work = prepared().with_term("interaction", ["stress", "support"]).with_term("square", ["stress"])
    assert first_view(work.data, work.fit()) == ("stress", "support")
    assert first_view(work.data, work.fit(), "stress") == ("support", "stress")


def test_the_test_beside_an_interactions_lines_is_robust_when_the_slopes_are():
    work = prepared(Model("gain", ("stress", "support"), interval="robust")).with_term(
        "interaction", ["stress", "support"]
    )
    expected = smf.ols("gain ~ stress * support", by_hand()).fit(cov_type="HC3").tvalues["stress:support"] ** 2
    fit = work.fit()
    lines = predictors.simple_slopes(work.data, fit, "stress", "support")
    (sentence,) = line_sentences.about_shape(work.data, fit, lines, work.model)
    assert f"robust F(1, {fit.df_residual}) = {expected:.2f}," in sentence
    assert (
        "usual F(1," in line_sentences.about_shape(work.data, fit, lines, replace(work.model, interval="bootstrap"))[0]
    )


def test_adjusted_means_say_what_they_are_adjusted_for_and_that_they_are_not_bootstrapped():
    fit = fit_frame(by_hand(), "gain", ["faculty", "both"], interactions={"both": ("faculty", "support")})
    means, _ = group_tables(fit, predictors.group_means(fit, "faculty", predictors.bootstrap(fit)))
    assert means.note.startswith("Adjusted for support:") and "not the bootstrap's" in means.note
