"""The statistics about predictors, against statsmodels and against refitting."""

from contextlib import suppress
from itertools import permutations

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from scipy import stats
from statsmodels.stats.outliers_influence import variance_inflation_factor

from regression_core import Dataset, Model, RegressionError, contribution, fit, load_example
from regression_core import predictors as pr
from regression_core.predictors.bootstrap import BATCH, RESAMPLES, resamples
from regression_core.predictors.correlations import correlation_p
from regression_core.predictors.hierarchy import Step, likelihood_constants
from regression_core.predictors.simple_slopes import adjusted_cases, first_view


def sample(seed=0, n=90):
    """Correlated predictors, two sets of groups, unequal spread and missing values."""
    rng = np.random.default_rng(seed)
    x = rng.uniform(1, 9, n)
    z = 0.6 * x + rng.normal(20, 2, n)
    g, h = rng.choice(list("abc"), n), rng.choice(["no", "yes"], n)
    y = 3 + x - 0.5 * z + (g == "b") * x + 2 * (h == "yes") + rng.normal(0, 1, n) * x / 2
    frame = pd.DataFrame({"y": y, "x": x, "z": z, "g": g, "h": h})
    for column in ("y", "z", "g"):
        frame.loc[rng.choice(n, 3), column] = np.nan
    return Dataset.of(frame, "sample")


def built(predictors, *terms, data=None):
    data, model = data or sample(), Model("y", tuple(predictors))
    for kind, *sources in terms:
        data, model = pr.with_term(data, model, kind, sources)
    return data, data.fit(*model)


def by_formula(data, model, formula):
    return smf.ols(formula, data.frame[model.used]).fit()


def ols(y, x):
    return sm.OLS(y, np.column_stack([np.ones(len(y)), x]))


MODELS = {
    "one slope": ("x",),
    "numbers": ("xz",),
    "groups": ("xgzh",),
    "number by groups": ("z", ("interaction", "x", "g")),
    "groups by groups": ("x", ("interaction", "g", "h")),
    "curve and product": ("g", ("square", "x"), ("interaction", "x", "z")),
}


@pytest.fixture(params=MODELS.values(), ids=MODELS)
def model(request):
    return built(*request.param)[1]


def test_robust_results_are_those_of_hc3(model):
    ours, theirs = pr.robust(model), ols(model.observed, model.design).fit(cov_type="HC3", use_t=True)
    assert_allclose([ours.se, ours.t, ours.p], [theirs.bse, theirs.tvalues, theirs.pvalues], rtol=1e-7)
    assert_allclose([ours.low, ours.high], theirs.conf_int().T, rtol=1e-7)


@pytest.mark.parametrize("name", ["groups", "number by groups", "groups by groups"])
@pytest.mark.parametrize(("method", "covariance"), [(pr.usual, "nonrobust"), (pr.robust, "HC3")])
def test_each_predictor_with_groups_gets_one_wald_f(name, method, covariance):
    model = built(*MODELS[name])[1]
    theirs = ols(model.observed, model.design).fit(cov_type=covariance, use_t=True)
    overall = method(model).overall
    assert set(overall) == set(model.predictors) - {"x", "z"}
    for predictor, test in overall.items():
        wald = theirs.f_test(np.eye(model.df_model + 1)[1:][model.positions[predictor]])
        assert_allclose([test.f_ratio, test.p_value, test.df], [wald.fvalue, wald.pvalue, wald.df_num], rtol=1e-7)


def test_robust_intervals_name_the_row_of_a_group_of_one():
    frame = pd.DataFrame({"y": [1, 3, 2, 5, 9], "g": list("aabbc")}, index=range(1, 6))
    with pytest.raises(RegressionError, match="row 5"):
        pr.robust(fit(frame, "y", ["g"]))


def test_the_bootstrap_equals_refitting_every_resample():
    model = built(*MODELS["number by groups"])[1]
    x = np.column_stack([np.ones(model.n), model.design])
    drawn = np.vstack([resamples(7, batch, model.n) for batch in range(RESAMPLES // BATCH)])
    slopes = np.array([np.linalg.lstsq(x[rows], model.observed[rows])[0] for rows in drawn])
    ours = pr.bootstrap(model, seed=7)
    assert ours.resamples == RESAMPLES
    assert_allclose([ours.low, ours.high], np.percentile(slopes, [2.5, 97.5], axis=0), rtol=1e-7)
    assert_allclose(ours.se, slopes.std(axis=0, ddof=1), rtol=1e-7)


def test_a_seed_gives_the_same_bootstrap_in_every_release():
    model = load_example("exam").fit("score", ["hours"])
    first = pr.bootstrap(model)
    assert [first.low[1], first.high[1]] == pytest.approx([0.91485149, 1.5639805])
    assert pr.bootstrap(model, seed=2).low[1] != first.low[1]


def test_resamples_that_miss_a_group_are_skipped_and_too_many_are_refused():
    def with_rare_group(size):
        groups = ["rare"] * size + ["common"] * (40 - size)
        return fit(pd.DataFrame({"y": np.sin(np.arange(40)), "g": groups}), "y", ["g"])

    missing = sum((resamples(1, batch, 40) >= 4).all(axis=1).sum() for batch in range(RESAMPLES // BATCH))
    assert 0 < missing == RESAMPLES - pr.bootstrap(with_rare_group(4)).resamples
    with pytest.raises(RegressionError, match="miss a group"):
        pr.bootstrap(with_rare_group(1))


@pytest.mark.parametrize(("n", "k"), [(20_000, 1), (100, 31)])
def test_a_bootstrap_that_would_take_too_long_is_refused(n, k):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(n, k + 1))).rename(columns=str)
    with pytest.raises(RegressionError, match="too long"):
        pr.bootstrap(fit(frame, "0", list(frame.columns[1:])))


def test_correlations_vif_and_added_variables_follow_their_definitions(model):
    x, y, table = model.design, model.observed, pr.term_correlations(model)
    for j, row in enumerate(table.itertuples()):
        others = np.delete(x, j, axis=1)
        own, rest = ols(x[:, j], others).fit().resid, ols(y, others).fit().resid
        vif = variance_inflation_factor(sm.add_constant(x), j + 1)
        correlations = [np.corrcoef(*pair)[0, 1] for pair in ((x[:, j], y), (own, rest), (own, y))]
        assert_allclose(row[1:], [*correlations, 1 / vif, vif], rtol=1e-7)
        plot = pr.added_variable(model, j)
        assert_allclose([plot.x, plot.y], [own, rest], atol=1e-8)


def test_descriptives_and_the_matrix_use_the_cases_of_the_model(model):
    frame = pd.DataFrame(np.column_stack([model.observed, model.design]))
    assert_allclose(pr.descriptives(model), frame.agg(["mean", "std", "min", "max"]).T)
    matrix = pr.correlation_matrix(model).to_numpy()
    assert_allclose(matrix, frame.corr())
    assert correlation_p(matrix, model.n)[0, 1] == pytest.approx(stats.pearsonr(frame[0], frame[1]).pvalue)


def test_the_generalised_vif_is_a_ratio_of_determinants(model):
    r, det = np.atleast_2d(np.corrcoef(model.design.T)), np.linalg.det
    for name, terms in model.positions.items():
        rest = [j for j in range(len(r)) if j not in terms]
        expected = det(r[np.ix_(terms, terms)]) * det(r[np.ix_(rest, rest)]) / det(r)
        assert pr.generalised_vif(model)[name] == pytest.approx(expected)


def test_shares_and_lone_slopes_equal_refitting_on_the_same_cases(model):
    result, table, full = pr.shares(model), pr.alone_and_together(model), ols(model.observed, model.design).fit()
    for name, terms in model.positions.items():
        alone = ols(model.observed, model.design[:, terms]).fit()
        without = ols(model.observed, np.delete(model.design, terms, axis=1)).fit()
        assert result.alone[name] == pytest.approx(alone.rsquared)
        assert result.unique[name] == pytest.approx(full.rsquared - without.rsquared)
        assert result.tests[name].f_ratio == pytest.approx(contribution(model, name).f_change)
        assert_allclose(table[["b_alone", "p_alone"]].iloc[terms].T, [alone.params[1:], alone.pvalues[1:]])
    assert sum(result.unique.values()) + result.shared == pytest.approx(full.rsquared)
    assert_allclose(table["b"], full.params[1:])


def test_under_suppression_the_shared_part_is_negative():
    signal, noise, error = np.array([[1, 1, -1, -1], [1, -1, 1, -1], [1, -1, -1, 1]])
    frame = pd.DataFrame({"y": signal + error, "x": signal + noise, "z": noise})
    result = pr.shares(fit(frame, "y", ["x", "z"]))
    assert result.alone == pytest.approx({"x": 1 / 4, "z": 0})
    assert result.unique == pytest.approx({"x": 1 / 2, "z": 1 / 4})
    assert (result.shared, result.strengthened) == (pytest.approx(-1 / 4), ["x", "z"])


@pytest.mark.parametrize("seed", range(5))
def test_blocks_in_any_order_equal_nested_models_on_the_same_cases(seed):
    _, model = built("zh", ("interaction", "x", "g"), data=sample(seed))
    order = [str(name) for name in np.random.default_rng(seed).permutation(model.predictors)]
    blocks = [order[:1], order[1:3], order[3:4], order[4:]]
    before, terms = ols(model.observed, model.design[:, []]).fit(), []
    for block, step in zip(blocks, pr.hierarchy(model, blocks), strict=True):
        terms += [position for name in block for position in model.positions[name]]
        now = ols(model.observed, model.design[:, terms]).fit()
        assert_allclose([step.f_change, step.p_change, step.df_change], now.compare_f_test(before))
        assert_allclose([step.r_squared, step.adjusted_r_squared], [now.rsquared, now.rsquared_adj])
        assert step.r_squared_change == pytest.approx(now.rsquared - before.rsquared)
        # statsmodels keeps the whole likelihood, as R does, but does not count σ.
        to_aic, to_bic = likelihood_constants(model.n)
        assert_allclose([step.aic + to_aic, step.bic + to_bic], [now.aic + 2, now.bic + np.log(model.n)])
        before = now


def test_aic_and_bic_match_published_spss_output():
    step = Step(50, 2, 1e6, 0, 47 * 32.459**2, block=(), ss_change=0, df_change=0, f_change=None, p_change=None)
    assert [step.aic, step.bic] == pytest.approx([350.906, 356.642], abs=0.003)


def test_blocks_are_refused_where_rounding_would_make_the_order_change_r_squared():
    far = Dataset.of(sample().frame.assign(x=lambda frame: 1e9 + frame.x / 3), "far")
    model = built("", ("interaction", "x", "h"), data=far)[1]
    for order in permutations(model.predictors):
        with suppress(RegressionError):
            assert pr.hierarchy(model, [[name] for name in order])[-1].r_squared == pytest.approx(model.r_squared)


def test_of_two_identical_predictors_the_first_block_gets_the_credit():
    data = Dataset.of(sample().frame.assign(twice=lambda frame: 2 * frame.x), "twins")
    model = data.fit("y", ["x", "twice"])
    first, second = pr.hierarchy(model, [["twice"], ["x"]])
    assert first.r_squared_change == pytest.approx(model.r_squared)
    assert (second.df_change, second.ss_change, second.f_change) == (0, 0, None)
    with pytest.raises(RegressionError, match="exactly one block"):
        pr.hierarchy(model, [["x"]])


def test_a_prediction_has_the_intervals_of_statsmodels():
    data, model = built("xzh", ("interaction", "x", "g"), ("square", "x"), ("centred", "x"), ("log", "z"))
    case = {"x": 4.5, "z": 23.0, "g": "c", "h": "yes"}
    theirs = by_formula(data, model, "y ~ x * g + I(x**2) + np.log(z) + h").get_prediction(pd.DataFrame([case]))
    ours = pr.predict(data, model, case)
    assert_allclose(
        [ours.value, *ours.confidence, *ours.prediction], theirs.summary_frame().drop(columns="mean_se").iloc[0]
    )
    assert not ours.outside and not ours.remote


def test_without_predictors_the_prediction_is_the_mean_with_its_t_interval():
    data, model = built("")
    y = data.frame.y.dropna()
    assert_allclose(pr.predict(data, model, {}).confidence, stats.t.interval(0.95, len(y) - 1, y.mean(), stats.sem(y)))


def test_extrapolation_is_noticed_beyond_a_range_and_in_an_unseen_combination():
    data, model = built("xz")
    used = data.frame[model.used]
    assert pr.predict(data, model, {"x": 30, "z": 23}).outside == {"x": (used.x.min(), used.x.max())}
    corner = pr.predict(data, model, {"x": used.x.max(), "z": used.z.min()})
    assert corner.remote and not corner.outside
    assert not any(pr.predict(data, model, row).remote for row in used.to_dict("records"))


@pytest.mark.parametrize(
    ("change", "message"),
    [({"x": 0}, "above 0"), ({"x": None}, "Type a number"), ({"x": np.inf}, "too large"), ({"g": "d"}, "a, b and c")],
)
def test_a_case_that_cannot_be_predicted_is_refused_in_words(change, message):
    data, model = built("xg", ("log", "x"))
    with pytest.raises(RegressionError, match=message):
        pr.predict(data, model, {"x": 2, "g": "a"} | change)


def test_a_combination_of_groups_that_no_case_has_gets_no_prediction_and_no_difference():
    frame = sample().frame.query("not (g == 'c' and h == 'yes')").dropna()
    data, model = built("", ("interaction", "g", "h"), data=Dataset.of(frame, "empty cell"))
    means = frame.groupby(["g", "h"]).y.mean()
    assert pr.predict(data, model, {"g": "c", "h": "no"}).value == pytest.approx(means["c", "no"])
    with pytest.raises(RegressionError, match="combination"):
        pr.predict(data, model, {"g": "c", "h": "yes"})
    differences = [slope.b for slope in pr.simple_slopes(data, model, "h", "g").slopes]
    assert_allclose(differences, [means[g, "yes"] - means[g, "no"] for g in "ab"] + [np.nan])


def assert_slope(slope, theirs, term):
    expected = [theirs.params[term], theirs.bse[term], theirs.pvalues[term], *theirs.conf_int().loc[term]]
    assert_allclose([slope.b, slope.se, slope.p, slope.low, slope.high], expected, rtol=1e-6)


def test_simple_slopes_equal_the_b_after_moving_the_moderator_s_zero():
    data, model = built("g", ("interaction", "x", "z"))
    z = data.frame.z[model.used]
    for slope, shift in zip(pr.simple_slopes(data, model, "x", "z").slopes, (-1, 0, 1), strict=True):
        assert_slope(slope, by_formula(data, model, f"y ~ g + x * I(z - {z.mean() + shift * z.std()})"), "x")


@pytest.mark.parametrize(("kind", "term"), [("centred", "x"), ("log", "np.log(x)")])
def test_simple_slopes_equal_the_b_with_each_group_as_the_reference(kind, term):
    data, model = built("z", ("interaction", "g", "x"), (kind, "x"))
    assert first_view(data, model) == ("x", "g")
    for slope in pr.simple_slopes(data, model, "x", "g").slopes:
        assert_slope(slope, by_formula(data, model, f"y ~ z + {term} * C(g, Treatment('{slope.level}'))"), term)


def test_group_differences_are_tested_at_each_level_of_the_moderator():
    data, model = built("", ("interaction", "g", "h"))
    for slope in pr.simple_slopes(data, model, "g", "h").slopes:
        assert_slope(slope, by_formula(data, model, f"y ~ g * C(h, Treatment('{slope.level}'))"), f"g[T.{slope.group}]")


def test_a_curve_is_drawn_as_predicted_and_its_slope_is_taken_at_the_mean():
    data, model = built("", ("square", "x"))
    result, mean = pr.simple_slopes(data, model, *first_view(data, model)), data.frame.x[model.used].mean()
    theirs = by_formula(data, model, f"y ~ x + I((x - {mean})**2)")
    assert result.curved
    assert_slope(result.slopes[0], theirs, "x")
    assert_allclose(result.lines[0].y, theirs.predict(pd.DataFrame({"x": result.lines[0].x})))


def test_adjusted_cases_lose_only_the_part_of_the_held_variables():
    data, model = built("xz")
    used = data.frame[model.used]
    x, y = adjusted_cases(data, model, pr.simple_slopes(data, model, "x"), np.arange(model.n))
    assert_allclose([x, y], [used.x, used.y - model.slopes[1] * (used.z - used.z.mean())])


def test_a_moderator_is_never_set_beyond_its_data():
    frame = sample().frame.assign(skewed=np.exp(np.linspace(0, 9, 90)), coded=np.arange(90) % 2)
    data, model = built(["x", "skewed", "coded"], data=Dataset.of(frame, "skewed"))
    assert "lowest" in pr.simple_slopes(data, model, "x", "skewed").lines[0].level
    assert len(pr.simple_slopes(data, model, "x", "coded").lines) == 2


def test_centring_reaches_into_squares_and_interactions_and_keeps_the_fit():
    terms = ("square", "x"), ("interaction", "x", "g")
    before, after = built("z", *terms)[1], built("z", *terms, ("centred", "x"))[1]
    assert after.predictors == ("z", "x (centred)", "x (centred)²", "g", "x (centred) × g")
    assert_allclose(after.fitted, before.fitted)


def test_a_term_is_made_once_and_never_from_the_outcome():
    data, model = built("", ("interaction", "x", "g"), ("interaction", "g", "x"), ("standardised", "y"))
    assert (model.outcome, model.predictors) == ("y (z)", ("x", "g", "x × g"))
    assert sum(bool(variable.derived) for variable in data.variables.values()) == 2
    with pytest.raises(RegressionError, match="made from the outcome"):
        built("x", ("square", "y"))


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("centred", lambda x: x - x.mean()),
        ("standardised", lambda x: stats.zscore(x, ddof=1)),
        ("log", np.log),
        ("square", np.square),
    ],
)
def test_a_derived_variable_has_the_values_of_its_name(kind, expected):
    data, model = built("", (kind, "z"))
    assert_allclose(data.frame[model.predictors[-1]].dropna(), expected(data.frame.z.dropna()))


@pytest.mark.parametrize(("unit", "offset"), [(1e-9, 0), (1e9, 0), (1, 1e7)])
def test_units_and_offsets_change_no_unitless_result(unit, offset):
    frame = sample().frame
    moved = frame.assign(x=frame.x * unit + offset, y=frame.y / unit)
    plain, odd = (fit(data, "y", ["x", "z", "g"]) for data in (frame, moved))
    assert_allclose(pr.term_correlations(odd), pr.term_correlations(plain), rtol=1e-6)
    assert_allclose(pr.robust(odd).t[1:], pr.robust(plain).t[1:], rtol=1e-6)
    assert_allclose(pr.bootstrap(odd).low[1:] / odd.slopes, pr.bootstrap(plain).low[1:] / plain.slopes, rtol=1e-6)
    assert pr.shares(odd).unique == pytest.approx(pr.shares(plain).unique)
