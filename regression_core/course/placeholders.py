"""Every {placeholder} that a lesson's text may hold, and how it is computed. No result is typed into a lesson."""

import re
from collections.abc import Callable

import numpy as np

from regression_core import formatting as fmt
from regression_core.arrays import Floats
from regression_core.course import chance, lines
from regression_core.course.lessons import Lesson
from regression_core.course.study import Study
from regression_core.errors import RegressionError
from regression_core.fitting.fit import Fit
from regression_core.fitting.sums import Anova
from regression_core.fitting.t_test import critical_t, two_sided_p
from regression_core.formatting import short
from regression_core.results import tables, wording

MOST_ADDENDS = 8
_PLACEHOLDER = re.compile(r"(?P<operator>[+−×] )?\{(?P<name>\w+)\}")


def short_sum(value: float | None) -> str:
    """A sum of squares or a mean square."""
    return short(value, 4)


def fill(template: str, study: Study) -> str:
    """Plain text with its numbers in. A negative number after an operator gets brackets."""

    def value(match: re.Match[str]) -> str:
        text, operator = PLACEHOLDERS[match["name"]](study), match["operator"] or ""
        return f"{operator}({text})" if operator and text.startswith(fmt.MINUS) else operator + text

    return _PLACEHOLDER.sub(value, template)


def check_question(lesson: Lesson, study: Study) -> None:
    """Raises a RegressionError if these data leave the lesson's question without one clear answer."""
    fill(lesson.question, study)
    if len({fill(choice.text, study) for choice in lesson.choices}) < len(lesson.choices):
        raise RegressionError("With your numbers, two of its answers come out the same.")


def _value(study: Study, value: float) -> str:
    """A value on the outcome's scale, with more digits when the data lie far from 0, so that sums still work."""
    model = study.model
    size = max(abs(model.mean), abs(model.intercept))
    return short(value, fmt.digits_against(size, model.standard_error or model.ss_total**0.5))


def _slope(study: Study, position: int = 0, sign: float = 0) -> str:
    """A slope, with more digits when its predictor lies far from 0. A `sign` replaces its own."""
    x, b = study.model.design[:, position], study.model.slopes[position]
    return short(np.copysign(b, sign or b), fmt.digits_against(x.mean(), x.std()))


def _share(value: float) -> str:
    """A share with enough digits to calculate on with."""
    return fmt.bounded(value, fmt.decimals_for(value, 5) if fmt.exact_decimals(value, 3, 1e-12) is None else 3)


def _added(values: Floats, squared: bool = False) -> str:
    """A sum written out: "1² + (−2)² + …"."""
    values = np.where(np.abs(values) < 1e-9 * np.abs(values).max(), 0, values)
    shown = values if len(values) <= MOST_ADDENDS else values[:3]
    terms = [(f"({short(v)})" if v < 0 else short(v)) + "²" * squared for v in shown.tolist()]
    return " + ".join(terms if len(shown) == len(values) else [*terms, "…"])


def _weak(n: int) -> Anova:
    return chance.with_r_squared(chance.WEAK_R_SQUARED, n)


def _se(study: Study) -> float:
    return float(study.model.estimates["se"][1]) * study.se_factor


def _shuffles_above(study: Study, f_ratio: float | None) -> int:
    return int(np.count_nonzero(study.shuffles >= (f_ratio or 0) * (1 - 1e-9)))


def _alone(study: Study) -> Fit:
    return study.model.with_predictors(study.model.predictors[:1])


def _split(study: Study) -> tuple[float, float, float]:
    model, case = study.model, study.clearest_split
    return model.observed[case] - model.mean, model.explained[case], model.residuals[case]


PLACEHOLDERS: dict[str, Callable[[Study], str]] = {
    # The data and the line
    "outcome": lambda s: s.model.label(s.model.outcome),
    "predictor": lambda s: s.model.label(s.model.predictors[0]),
    "n": lambda s: fmt.count(s.model.n),
    "k": lambda s: fmt.count(s.model.df_model),
    "mean": lambda s: _value(s, s.model.mean),
    "sum_of_y": lambda s: _value(s, float(s.model.observed.sum())),
    "b0": lambda s: _value(s, s.model.intercept),
    "b1": _slope,
    "b1_size": lambda s: _slope(s, sign=1),
    "b1_negative": lambda s: _slope(s, sign=-1),
    "rises_or_falls": lambda s: "falls" if s.model.slopes[0] < 0 else "rises",
    "r": lambda s: fmt.bounded(s.model.estimates["beta"][1]),
    "r_with_zero": lambda s: fmt.fixed(s.model.estimates["beta"][1], 3),
    "minutes_in_an_hour": lambda s: fmt.count(lines.MINUTES_IN_AN_HOUR),
    "b1_per_minute": lambda s: short(lines.in_units(s.model, "Minutes").slopes[0]),
    # A prediction at the chosen x
    "x": lambda s: short(s.chosen_x, 6),
    "prediction": lambda s: _value(s, s.model.intercept + s.model.slopes[0] * s.chosen_x),
    "b1_times_x": lambda s: _value(s, s.model.slopes[0] * s.chosen_x),
    "both_times_x": lambda s: _value(s, (s.model.intercept + s.model.slopes[0]) * s.chosen_x),
    # The chosen case
    "case": lambda s: s.case_name(s.chosen_case),
    "case_x": lambda s: short(s.model.design[s.chosen_case, 0], 6),
    "case_y": lambda s: _value(s, s.model.observed[s.chosen_case]),
    "case_prediction": lambda s: _value(s, s.model.fitted[s.chosen_case]),
    "case_residual": lambda s: short(s.model.residuals[s.chosen_case]),
    "case_distance": lambda s: short(abs(s.model.residuals[s.chosen_case])),
    # Sums of squares
    "residuals_added": lambda s: _added(s.model.residuals),
    "residual_squares": lambda s: _added(s.model.residuals, squared=True),
    "total_squares": lambda s: _added(s.model.explained + s.model.residuals, squared=True),
    "model_squares": lambda s: _added(s.model.explained, squared=True),
    "sst": lambda s: short_sum(s.model.ss_total),
    "ssr": lambda s: short_sum(s.model.ss_residual),
    "ssm": lambda s: short_sum(s.model.ss_model),
    "tried_b0": lambda s: _value(s, s.tried.b0),
    "tried_b1": lambda s: _value(s, s.tried.b1),
    "tried_ssr": lambda s: short_sum(s.tried.ss_residual),
    "tried_excess": lambda s: short_sum(s.tried.excess),
    # One case's deviation, split in two
    "split_case": lambda s: s.case_name(s.clearest_split),
    "split_total": lambda s: short(_split(s)[0]),
    "split_model": lambda s: short(_split(s)[1]),
    "split_residual": lambda s: short(_split(s)[2]),
    "split_total_square": lambda s: short(_split(s)[0] ** 2),
    "split_other_squares": lambda s: short(_split(s)[1] ** 2 + _split(s)[2] ** 2),
    # R²
    "r2": lambda s: fmt.bounded(s.model.r_squared),
    "r2_rough": lambda s: fmt.bounded(s.model.r_squared, 2),
    "r2_percent": lambda s: fmt.percent(s.model.r_squared),
    "share_left": lambda s: fmt.bounded(s.model.ss_residual / s.model.ss_total),
    "r2_exact": lambda s: _share(s.model.r_squared),
    "share_left_exact": lambda s: _share(s.model.ss_residual / s.model.ss_total),
    "ssm_over_ssr_as_share": lambda s: fmt.bounded(
        s.model.ss_model / s.model.ss_residual, 3 if s.model.r_squared < 0.5 else 2
    ),
    "ssm_over_ssr": lambda s: fmt.fixed(s.model.ss_model / s.model.ss_residual),
    "noise_count": lambda s: fmt.count(chance.noise_count(s.model)),
    "noise_alone_r2": lambda s: fmt.bounded(chance.noise_count(s.model) / s.model.df_total, 2),
    "noisy_k": lambda s: fmt.count(s.noisy[s.noise_predictors].df_model),
    "noisy_r2": lambda s: fmt.bounded(s.noisy[s.noise_predictors].r_squared),
    "noisy_adjusted": lambda s: fmt.bounded(s.noisy[s.noise_predictors].adjusted_r_squared),
    # F and p
    "df_total": lambda s: fmt.count(s.model.df_total),
    "df_residual": lambda s: fmt.count(s.model.df_residual),
    "msm": lambda s: short_sum(s.model.ms_model),
    "msr": lambda s: short_sum(s.model.ms_residual),
    "f": lambda s: fmt.fixed(s.model.f_ratio),
    "f_upside_down": lambda s: fmt.fixed(1 / s.model.f_ratio if s.model.f_ratio else None),
    "p_statement": lambda s: fmt.p_statement(s.model.p_value),
    "how_often": lambda s: wording.how_often(s.model.p_value or 0),
    "significant_or_not": lambda s: "significant" if (s.model.p_value or 0) < fmt.ALPHA else "not significant",
    "alpha": lambda s: fmt.bounded(fmt.ALPHA, 2),
    "alpha_percent": lambda s: fmt.percent(fmt.ALPHA),
    "critical_f": lambda s: fmt.fixed(chance.critical_f(s.model)),
    "chance_above_one": lambda s: fmt.percent(chance.chance_above(s.model, 1)),
    "shuffles": lambda s: fmt.count(len(s.shuffles)),
    "last_shuffled_f": lambda s: fmt.fixed(s.shuffles[-1]),
    "shuffles_above_f": lambda s: fmt.count(_shuffles_above(s, s.model.f_ratio)),
    "share_above_f": lambda s: fmt.bounded(_shuffles_above(s, s.model.f_ratio) / len(s.shuffles)),
    "shuffles_above_one": lambda s: fmt.count(_shuffles_above(s, 1)),
    "share_above_one": lambda s: fmt.percent(_shuffles_above(s, 1) / len(s.shuffles)),
    # One weak relation, in samples of different sizes
    "weak_r2": lambda s: fmt.bounded(chance.WEAK_R_SQUARED, 2),
    "weak_percent": lambda s: fmt.percent(chance.WEAK_R_SQUARED),
    "weak_n": lambda s: fmt.count(s.sample_size),
    "weak_f": lambda s: fmt.fixed(_weak(s.sample_size).f_ratio),
    "weak_p": lambda s: fmt.p_statement(_weak(s.sample_size).p_value),
    "largest_n": lambda s: fmt.count(chance.SAMPLE_SIZES[-1]),
    "largest_n_p": lambda s: fmt.p_statement(_weak(chance.SAMPLE_SIZES[-1]).p_value),
    "first_significant_n": lambda s: fmt.count(chance.first_significant_n(chance.WEAK_R_SQUARED)),
    # Two predictors
    "second_predictor": lambda s: s.model.label(s.model.predictors[1]),
    "b2": lambda s: _slope(s, 1),
    "b1_alone": lambda s: short(_alone(s).slopes[0]),
    "r2_alone": lambda s: fmt.bounded(_alone(s).r_squared),
    "r2_added_last": lambda s: fmt.bounded(
        s.model.r_squared - s.model.with_predictors(s.model.predictors[1:]).r_squared
    ),
    "r_between": lambda s: fmt.bounded(np.asarray(np.corrcoef(s.model.design.T))[0, 1], 2),
    "held_intercept": lambda s: _value(s, s.model.intercept + s.model.slopes[1] * s.chosen_x),
    # One slope across samples
    "se": lambda s: short(_se(s)),
    "spread_of_x": lambda s: short_sum(s.model.decomposition.lengths[0] ** 2),
    "t": lambda s: fmt.fixed(s.model.slopes[0] / _se(s)),
    "t_halved": lambda s: fmt.fixed(s.model.slopes[0] / _se(s) / 2),
    "t_p_statement": lambda s: fmt.p_statement(float(two_sided_p(s.model.slopes[0] / _se(s), s.model.df_residual))),
    "critical_t": lambda s: fmt.fixed(critical_t(s.model.df_residual)),
    "confidence": lambda s: fmt.percent(1 - fmt.ALPHA),
    "interval": lambda s: tables.interval(s.model.estimates["ci_low"][1], s.model.estimates["ci_high"][1]),
    "samples": lambda s: fmt.count(len(s.samples.slopes)),
    "last_sample_slope": lambda s: short(s.samples.slopes[-1]),
    "intervals_covering": lambda s: fmt.count(int(s.samples.covers.sum())),
}
