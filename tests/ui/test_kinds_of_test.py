"""With robust or bootstrap intervals chosen, every p-value follows the choice or says that it does not."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from regression_core import Dataset, Model, predictors
from regression_core import formatting as fmt
from regression_core.checks import without_case
from regression_core.checks.case_tables import with_and_without
from regression_core.predictors.bootstrap import BATCH, RESAMPLES, resamples
from regression_core.predictors.tables import share_table
from regression_ui.stage.session import StageSession
from regression_ui.state.workspace import Workspace
from tests.messages import answers
from tests.ui.test_checks_and_report_pages import shown
from tests.ui.test_predictors_page import html, run, words

_X, _NOISE = np.random.default_rng(8).normal(size=(2, 45))
FRAME = pd.DataFrame({"x": _X, "g": list("abc") * 15, "y": 0.5 * _X + _NOISE * (0.3 + _X**2)}, index=range(1, 46))
DATA, ROBUST = Dataset.of(FRAME, "funnel"), Model("y", ("x", "g"), interval="robust")
FIT, CASE = DATA.fit(*ROBUST), {"x": 1.5, "g": "b"}


def hc3(formula="y ~ x + g", frame=FRAME):
    return smf.ols(formula, frame).fit(cov_type="HC3", use_t=True)


def test_overlap_gives_robust_tests():
    table = predictors.alone_and_together(FIT, "robust")
    np.testing.assert_allclose(table["p"], hc3().pvalues[["x", "g[T.b]", "g[T.c]"]])
    np.testing.assert_allclose(table["p_alone"], [hc3("y ~ x").pvalues["x"], *hc3("y ~ g").pvalues[1:]])
    rows = share_table(FIT, predictors.shares(FIT), predictors.robust(FIT)).rows
    for row, hypothesis in zip(rows, ("x = 0", "g[T.b] = 0, g[T.c] = 0"), strict=True):
        test = hc3().f_test(hypothesis)
        assert row[-2:] == (f"{test.fvalue:.2f}", fmt.p_value(float(test.pvalue)))


def test_a_case_is_compared_on_robust_tests_and_has_no_p_where_there_is_none():
    _, with_it, without = with_and_without(FIT, without_case(FIT, 7), ROBUST).rows[3]
    assert fmt.p_statement(hc3().pvalues["x"]) in with_it
    assert fmt.p_statement(hc3(frame=FRAME.drop(7)).pvalues["x"]) in without
    pair = Dataset.of(FRAME.assign(g=["b", "b", *["a"] * 43]), "pair").fit(*ROBUST)
    _, with_it, without = with_and_without(pair, without_case(pair, 1), ROBUST).rows[3]
    assert "p" in with_it and "p" not in without


def test_the_interval_for_a_predicted_mean_follows_the_choice_and_that_for_one_case_does_not():
    new = pd.DataFrame([CASE])
    robust = predictors.predict(DATA, FIT, CASE, predictors.robust(FIT))
    np.testing.assert_allclose(robust.confidence, hc3().get_prediction(new).conf_int()[0])
    usual = smf.ols("y ~ x + g", FRAME).fit()
    np.testing.assert_allclose(robust.prediction, usual.get_prediction(new).conf_int(obs=True)[0])

    x, y = usual.model.exog, usual.model.endog
    drawn = (rows for batch in range(RESAMPLES // BATCH) for rows in resamples(1, batch, len(y)))
    means = [np.linalg.lstsq(x[rows], y[rows])[0] @ [1, 1, 0, 1.5] for rows in drawn]
    result = predictors.predict(DATA, FIT, CASE, predictors.bootstrap(FIT))
    np.testing.assert_allclose(result.confidence, np.quantile(means, [0.025, 0.975]))


@pytest.mark.parametrize("kind", ["usual", "robust", "bootstrap"])
def test_each_page_says_which_kind_it_gives(open_app, kind):
    asked, is_other = replace(ROBUST, interval=kind), kind != "usual"
    usual_p, robust_p = (fmt.p_value(fit.pvalues["x"]) for fit in (smf.ols("y ~ x + g", FRAME).fit(), hc3()))
    app = run(open_app("predictors", DATA, asked), "Overlap", unfold=True)
    assert usual_p != robust_p and html(app).count(f">{robust_p if kind == 'robust' else usual_p}<") >= 2
    assert words(app).count("p-values here are") == 3 * is_other
    assert ("are the usual ones" in words(run(app, "Blocks"))) == is_other
    assert (f"({kind} 95% confidence" in words(run(app, "Predict"))) == is_other
    assert ("p-values here are" in shown(open_app("checks", DATA, asked, {"checks_tab": "Cases"}))) == is_other
    assert ("are the usual ones" in shown(open_app("lab", DATA, asked))) == is_other
    assert answers(StageSession(Workspace.of(DATA, asked)))[0]["pKind"] == "usual " * is_other
