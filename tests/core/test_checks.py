from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import stats
from scipy.spatial.distance import mahalanobis
from statsmodels.nonparametric.smoothers_lowess import lowess
from statsmodels.stats.diagnostic import het_breuschpagan
from statsmodels.stats.stattools import durbin_watson

from regression_core import RegressionError, fit
from regression_core.checks import assumptions, case_statistics, case_tables, dfbetas, findings, plots, without_case
from regression_core.checks.influence import by_influence
from regression_core.fitting.leverage import leverage
from tests.core.report_cases import DEGENERATE, ORDINARY


@pytest.fixture(params=ORDINARY)
def both(request):
    """Our fit, and statsmodels' on the same cases and terms."""
    data, specification = ORDINARY[request.param]
    model = data.fit(*specification)
    return model, sm.OLS(model.observed, np.column_stack([np.ones(model.n), model.design])).fit()


def degenerate(name):
    data, specification = DEGENERATE[name]
    return data.fit(*specification)


def simulated(n, outcome, seed=3):
    rng = np.random.default_rng(seed)
    x = rng.uniform(0, 10, n)
    return fit(pd.DataFrame({"x": x, "y": outcome(x, rng.normal(size=n))}), "y", ["x"])


def test_case_statistics_match_statsmodels(both):
    model, reference = both
    ours, theirs = case_statistics(model), reference.get_influence()
    expected = {
        "standardised": reference.resid_pearson,
        "studentised": theirs.resid_studentized_internal,
        "deleted": theirs.resid_press,
        "studentised_deleted": theirs.resid_studentized_external,
        "leverage": theirs.hat_matrix_diag,
        "centred_leverage": theirs.hat_matrix_diag - 1 / model.n,
        "cook": theirs.cooks_distance[0],
    }
    for name, values in expected.items():
        np.testing.assert_allclose(ours[name], values, rtol=1e-7, atol=1e-12, err_msg=name)
    np.testing.assert_allclose(dfbetas(model), theirs.dfbeta, rtol=1e-6, atol=1e-10)
    np.testing.assert_allclose(dfbetas(model, standardised=True), theirs.dfbetas, rtol=1e-6, atol=1e-10)
    assert list(ours.index) == list(model.rows)
    assert leverage(model).sum() == pytest.approx(model.df_model + 1)


def test_mahalanobis_is_the_squared_distance_from_the_means():
    data, specification = ORDINARY["interaction"]
    model = data.fit(*specification)
    x = model.design
    precision = np.linalg.inv(np.cov(x.T))
    expected = [mahalanobis(case, x.mean(axis=0), precision) ** 2 for case in x]
    np.testing.assert_allclose(case_statistics(model)["mahalanobis"], expected, rtol=1e-8)


def test_the_model_without_a_case_differs_by_its_dfbetas(both):
    model, _ = both
    without = without_case(model, model.rows[20])
    change = model.estimates["b"] - without.estimates["b"]
    np.testing.assert_allclose(dfbetas(model, np.array([20])).iloc[0], change, atol=1e-11)
    assert without.n == model.n - 1
    with pytest.raises(RegressionError, match="Row 57 is not in this model"):
        without_case(model, 57)


def test_a_huge_typing_error_keeps_an_accurate_deleted_residual():
    values = [3, 1, 4, 1, 5, 9, 2, 6, 3_000_000_000]
    others = [Fraction(value) for value in values[:-1]]
    mean = sum(others) / 8
    variance = sum((value - mean) ** 2 for value in others) / 7
    exact = float(values[-1] - mean) / float(variance * Fraction(9, 8)) ** 0.5
    ours = case_statistics(fit(pd.DataFrame({"y": values}), "y"))
    assert ours["studentised_deleted"].iloc[-1] == pytest.approx(exact, rel=1e-6)


def test_a_case_alone_in_its_group_is_named_and_has_no_cooks_distance():
    model = degenerate("alone in the reference group")
    statistics = case_statistics(model)
    assert statistics.loc[1, "leverage"] == 1
    assert statistics.loc[1, ["studentised", "deleted", "cook"]].isna().all()
    assert by_influence(statistics)[0] == 0
    assert case_tables.influence_finding(model, statistics).headline == "Row 1 alone decides a slope."
    assert "compared with b" in case_tables.with_and_without(model, without_case(model, 1)).note


def test_a_deleted_residual_cannot_be_studentised_when_the_others_fit_exactly():
    statistics = case_statistics(degenerate("perfect but for one case"))
    assert statistics["studentised_deleted"].isna().tolist() == [False] * 5 + [True]
    assert statistics["deleted"].iloc[-1] == pytest.approx(44)


def test_the_tests_of_assumptions_match_statsmodels_and_scipy(both):
    model, reference = both
    e = reference.resid
    assert assumptions.durbin_watson(model) == pytest.approx(durbin_watson(e))
    assert assumptions.neighbour_correlation(model) == pytest.approx(sm.tsa.acf(e, nlags=1)[1])
    normal = assumptions.shapiro_wilk(model)
    assert (normal.statistic, normal.p) == pytest.approx(tuple(stats.shapiro(e)), rel=1e-5)
    shape = assumptions.shape(model)
    assert (shape.skewness, shape.kurtosis) == pytest.approx((pd.Series(e).skew(), pd.Series(e).kurt()))
    spread = assumptions.breusch_pagan(model)
    if model.df_model:
        assert (spread.statistic, spread.p) == pytest.approx(het_breuschpagan(e, reference.model.exog)[:2])
    else:
        assert spread is None


def test_the_standard_errors_of_skewness_and_kurtosis_are_those_of_pspp():
    shape = assumptions.shape(simulated(342, lambda x, e: x + e))
    assert (shape.skewness_se, shape.kurtosis_se) == pytest.approx((0.13188, 0.26300), abs=5e-6)


def test_a_bend_is_the_f_change_for_adding_the_square():
    data, specification = ORDINARY["redundant and constant"]
    model = data.fit(*specification)
    x = np.column_stack([np.ones(model.n), model.design])
    plain = sm.OLS(model.observed, x).fit()
    curved = sm.OLS(model.observed, np.column_stack([x, plain.fittedvalues**2])).fit()
    share, test = assumptions.bend(model, plots.predicted_axis(model).values)
    assert share == pytest.approx(1 - curved.ssr / plain.ssr)
    assert (test.statistic, test.p) == pytest.approx(curved.compare_f_test(plain)[:2])


def test_there_is_no_bend_to_measure_when_the_square_is_in_the_model():
    data, specification = ORDINARY["derived"]
    model = data.fit(*specification)
    assert assumptions.bend(model, model.design[:, 1]) is None


def test_levene_and_the_spreads_of_groups_follow_their_definitions():
    data, specification = ORDINARY["groups"]
    model = data.fit(*specification)
    parts = plots.parts_of(plots.variable_axis(model, model.predictors[0]))
    groups = [model.residuals[parts == part] for part in range(8)]
    test = assumptions.levene(model.residuals, parts)
    distances = np.abs(model.residuals - np.array([group.mean() for group in groups])[parts])
    anova = sm.OLS(distances, np.eye(8)[parts]).fit()
    assert (test.statistic, test.p, *test.df) == pytest.approx((anova.fvalue, anova.f_pvalue, 7, anova.df_resid))
    np.testing.assert_allclose(plots.part_spreads(model.residuals, parts), [group.std(ddof=1) for group in groups])


def test_equal_values_stay_in_one_part():
    values = np.repeat([1.0, 2, 3, 4, 5], [50, 3, 3, 3, 31])
    assert plots.parts_of(plots.Axis("", values)).tolist() == [0] * 50 + [1] * 9 + [2] * 31


def test_the_trend_is_lowess():
    x, y = np.random.default_rng(1).normal(size=(2, 80))
    np.testing.assert_allclose(np.column_stack(plots.trend(x, y)), lowess(y, x, frac=0.75, it=0), atol=1e-9)


def test_a_healthy_sample_could_be_this_models_residuals(both):
    model, _ = both
    residuals = plots.healthy_residuals(model)
    np.testing.assert_allclose(np.r_[residuals.sum(), residuals @ model.design], 0, atol=1e-9)
    assert residuals @ residuals == pytest.approx(model.df_residual)
    assert not np.allclose(residuals, plots.healthy_residuals(model, sample=1))


def test_the_band_holds_nearly_all_normal_residuals():
    model = simulated(50, lambda x, e: x + e)
    scores, low, high = plots.normal_band(model)
    inside = []
    for sample in range(100):
        residuals = plots.healthy_residuals(model, sample)
        at = plots.normal_scores(residuals)
        inside.append((np.interp(at, scores, low) <= residuals) & (residuals <= np.interp(at, scores, high)))
    assert 0.95 <= np.mean(inside) < 1
    assert scores[0] == pytest.approx(stats.norm.ppf(0.625 / 50.25))


@pytest.mark.parametrize("n, reach", [(3, 3.2), (342, 4), (100_000, 300)])
def test_the_histogram_holds_every_residual_in_a_few_bars(n, reach):
    edges = plots.bar_edges(n, reach)
    assert edges[0] <= -reach and edges[-1] >= reach
    assert len(edges) <= plots.MOST_BARS + 2


def test_a_sample_of_many_cases_keeps_the_extreme_ones():
    values = np.random.default_rng(0).normal(size=50_000)
    drawn = plots.drawn_with_extremes(values)
    assert len(drawn) <= 2_050
    assert {*values.argsort()[:25], *values.argsort()[-25:]} <= set(drawn)
    assert "50,000" in plots.sample_note(50_000) and not plots.sample_note(2_000)


@pytest.mark.parametrize(
    "check, n, outcome, headline",
    [
        ("linearity", 200, lambda x, e: x + e, "The residuals show no clear bend."),
        ("linearity", 200, lambda x, e: x**2 / 5 + e, "The residuals bend."),
        ("linearity", 50_000, lambda x, e: x + x**2 / 200 + e, "The residuals bend, but only slightly."),
        ("linearity", 8, lambda x, e: x + e, "There are too few cases to tell."),
        ("spread", 200, lambda x, e: x + e, "The spread looks about even."),
        ("spread", 200, lambda x, e: x + x * e / 3, "The spread is uneven."),
        ("spread", 50_000, lambda x, e: x + e * (1 + x / 60), "The spread is uneven, but only slightly."),
        ("normality", 200, lambda x, e: x + e, "The residuals look roughly normal."),
        ("normality", 200, lambda x, e: x - np.exp(e), "The residuals have a longer tail on the low side."),
        ("normality", 200, lambda x, e: x + np.sign(e), "The residuals have lighter tails than a normal curve."),
        ("independence", 200, lambda x, e: x + e, "Neighbouring rows look unrelated."),
        ("independence", 200, lambda x, e: x + e.cumsum(), "Neighbouring rows have similar residuals."),
    ],
)
def test_a_finding_weighs_the_size_of_a_pattern_and_not_only_its_p(check, n, outcome, headline):
    model = simulated(n, outcome)
    axis = [plots.predicted_axis(model)] if check in ("linearity", "spread") else []
    found = getattr(findings, check)(model, *axis)
    assert headline in f"{found.headline} {found.detail}"


def test_healthy_data_are_seldom_called_faulty():
    alarms = 0
    for seed in range(100):
        model = simulated(30, lambda x, e: x + e, seed)
        axis = plots.predicted_axis(model)
        found = [findings.linearity(model, axis), findings.spread(model, axis)]
        found += [findings.normality(model), findings.independence(model)]
        alarms += sum("sizeable" in finding.detail for finding in found)
    assert alarms < 0.08 * 400


def test_the_file_of_cases_has_every_row_and_says_which_were_left_out():
    data, specification = ORDINARY["simple"]
    model = data.fit(*specification)
    saved = case_tables.all_cases(model, data, case_statistics(model)).set_index("Row")
    assert saved.index[saved["Status"] == "left out"].tolist() == [1, 11, 57]
    assert saved["Cook's distance"].notna().tolist() == model.used.tolist()


def test_a_far_case_leads_the_finding_even_without_a_large_cooks_distance():
    def headline(n, jump):
        x = np.arange(n, dtype=float)
        model = fit(pd.DataFrame({"x": x, "y": x + (-1) ** x + jump * (x == 30)}), "y", ["x"])
        return case_tables.influence_finding(model, case_statistics(model)).headline

    assert headline(60, jump=10) == "Row 30 lies far from the model."
    assert headline(60, jump=0) == headline(5000, jump=2.5) == "No single case dominates the model."
