import tracemalloc

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import stats

from regression_core import Recipe, draws, fit, generate, load_example
from regression_core.course import chance, lines, repeats
from regression_core.course.study import course_study
from regression_core.fitting.own_line import own_line
from regression_core.fitting.t_test import critical_t, two_sided_p


def ols(y, x):
    return sm.OLS(y, sm.add_constant(x)).fit()


@pytest.fixture
def model():
    return course_study("class-sleep").model


def test_the_small_group_has_whole_numbers_throughout():
    model = course_study("small-group").model
    assert (model.intercept, *model.slopes) == pytest.approx((2, 0.5))
    assert model.residuals == pytest.approx([1, -2, 1, 1, -2, 1])
    assert (model.ss_total, model.ss_model, model.ss_residual) == pytest.approx((40, 28, 12))


def test_the_class_shows_what_its_lessons_say_about_it(model):
    both = course_study("class-lectures-hours").model
    alone = both.with_predictors(["lectures"])
    assert 0 < both.slopes[0] < alone.slopes[0] / 4
    assert np.corrcoef(both.design.T)[0, 1] > 0.7
    assert 0.01 < model.p_value < 0.05


@pytest.mark.parametrize("predictors", [["hours"], ["hours", "programme"]])
def test_each_shuffled_f_is_the_f_of_a_fresh_fit_to_that_shuffle(predictors):
    model = load_example("exam").fit("score", predictors)
    shuffled = repeats.shuffled_f(model)
    assert len(shuffled) == 5000
    for number in (1, 2, 3333, 3334, 5000):  # on both sides of a block's edge
        outcome = repeats.shuffled_outcome(model, number)
        assert sorted(outcome) == sorted(model.observed)
        assert shuffled[number - 1] == pytest.approx(ols(outcome, model.design).fvalue)


def test_more_shuffles_start_with_the_same_ones_in_every_release(model):
    assert repeats.shuffled_f(model, 3) == pytest.approx([0.62969106, 0.10574559, 0.09409351])
    assert repeats.shuffled_f(model)[:10] == pytest.approx(repeats.shuffled_f(model, 10))


def test_shuffled_f_values_follow_the_f_distribution():
    model = generate(Recipe(n=50)).fit("y", ["x1"])
    shuffled = repeats.shuffled_f(model)
    assert stats.kstest(shuffled, stats.f(1, 48).cdf).statistic < 0.03
    assert chance.chance_above(model, 1) == pytest.approx(0.32, abs=0.005)


def test_a_shuffle_that_fits_exactly_is_counted_past_the_last_bar():
    model = fit(pd.DataFrame({"x": [1.0, 2, 3, 4, 5], "y": [1.0, 3, 2, 5, 4]}), "y", ["x"])
    shuffled = repeats.shuffled_f(model)
    pile = chance.pile_up(model, shuffled)
    assert np.isinf(shuffled).mean() == pytest.approx(2 / 120, abs=0.01)
    assert pile.beyond >= np.isinf(shuffled).sum()
    assert pile.counts.sum() + pile.beyond == 5000


def test_a_large_data_set_gets_fewer_repeats_in_little_memory():
    model = generate(Recipe(n=100_000)).fit("y", ["x1"])
    tracemalloc.start()
    counts = len(repeats.shuffled_f(model)), len(repeats.repeated_samples(model).slopes)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert counts == (50, 50)
    assert peak < 10_000_000


@pytest.mark.parametrize(("k", "n"), [(1, 6), (1, 50), (3, 30), (40, 100_000)])
def test_the_curves_and_critical_values_agree_with_scipy(k, n):
    model, grid = chance.with_r_squared(0.3, n, k), np.linspace(0.05, 6, 20)
    df = n - k - 1
    assert chance.f_density(model, grid) == pytest.approx(stats.f(k, df).pdf(grid))
    assert chance.critical_f(model) == pytest.approx(stats.f(k, df).isf(0.05))
    assert repeats.t_shape(grid, df) == pytest.approx(stats.t(df).pdf(grid) / stats.t(df).pdf(0))
    assert two_sided_p(-critical_t(df), df) == pytest.approx(0.05)


def test_the_first_significant_n_is_where_p_passes_alpha():
    n = chance.first_significant_n(0.1)
    assert stats.f(1, n - 2).sf((n - 2) / 9) < 0.05 < stats.f(1, n - 3).sf((n - 3) / 9)


def test_each_noise_step_is_the_fit_with_those_noise_columns_added(model):
    noise = chance.noise_columns(model, seed=4)
    for added, step in enumerate(chance.with_noise(model, seed=4)):
        expected = ols(model.observed, np.column_stack([model.design, noise[:, :added]]))
        assert (step.r_squared, step.adjusted_r_squared) == pytest.approx((expected.rsquared, expected.rsquared_adj))


def test_on_average_noise_raises_r_squared_and_leaves_adjusted_r_squared(model):
    average = chance.with_average_noise(model)[-1]
    drawn = np.mean([chance.with_noise(model, seed)[-1].r_squared for seed in range(300)])
    assert average.r_squared == pytest.approx(drawn, abs=0.02)
    assert average.adjusted_r_squared == pytest.approx(model.adjusted_r_squared)


def test_a_repeated_sample_has_the_slope_and_interval_of_a_fresh_fit(model):
    samples = repeats.repeated_samples(model, 3, seed=2)
    for number, noise in enumerate(draws.normal(2, 0, 3 * model.n).reshape(3, -1)):
        outcome = model.fitted + model.standard_error * noise
        expected = ols(outcome, model.design)
        slope, margin = samples.slopes[number], samples.margins[number]
        assert (slope - margin, slope + margin) == pytest.approx(expected.conf_int()[1])
        assert samples.means[number] == pytest.approx(outcome.mean())


def test_sampled_slopes_vary_by_the_standard_error_and_95_percent_of_intervals_cover(model):
    samples = repeats.repeated_samples(model, 20_000)
    assert samples.slopes.std() == pytest.approx(model.estimates["se"][1], rel=0.02)
    assert samples.covers.mean() == pytest.approx(0.95, abs=0.006)


def test_every_line_on_a_ring_of_the_bowl_has_that_rings_ssr(model):
    levels = model.ss_residual * np.array([1, 1.5, 4])
    for level, b0s, b1s in zip(levels, *lines.bowl(model, levels), strict=True):
        assert [own_line(model, b0, b1).ss_residual for b0, b1 in zip(b0s, b1s, strict=True)] == pytest.approx(
            [level] * len(b0s)
        )


def test_units_change_the_slope_and_not_the_correlation():
    model = course_study("small-group").model
    r = np.corrcoef(model.design[:, 0], model.observed)[0, 1]
    fits = [lines.in_units(model, unit) for unit in lines.UNITS]
    assert [each.slopes[0] for each in fits] == pytest.approx([0.5, 0.5 / 60, r])
    assert [each.r for each in fits] == pytest.approx([r] * 3)
