"""Every {placeholder} that a lesson's text may hold, and how it is computed. No result is typed into a lesson."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

import numpy as np

from regression_core import formatting as fmt
from regression_core.arrays import Floats
from regression_core.course import chance, lines
from regression_core.course.arithmetic import CLAUSE_END, EQUALS, comes_out, with_true_signs
from regression_core.course.lessons import Lesson
from regression_core.course.study import Study
from regression_core.errors import RegressionError
from regression_core.fitting.comparison import Comparison, compare
from regression_core.fitting.fit import Fit
from regression_core.fitting.sums import Anova
from regression_core.fitting.t_test import critical_t, two_sided_p
from regression_core.formatting import short
from regression_core.results import tables, wording

MOST_ADDENDS = 8
MOST_MORE_DIGITS = 8
_PLACEHOLDER = re.compile(r"(?P<operator>[+−×] )?\{(?P<name>\w+)\}")


class Rounded(NamedTuple):
    """Numbers that a calculation may need more digits of."""

    usual: str
    with_more: Callable[[int], str]


def _rounded(value: float | None, usual: str) -> Rounded:
    def with_more(more: int) -> str:
        digits = len(re.sub(r"\D", "", usual.partition(" ")[0]).lstrip("0"))
        if not value or math.isclose(float(f"{value:.{max(1, digits)}g}"), value, rel_tol=1e-12):
            return usual
        text = fmt.number(value, digits + more)
        return text.replace("0.", ".", 1) if usual.lstrip(fmt.MINUS).startswith(".") else text

    return Rounded(usual, with_more)


def short_sum(value: float, model: Anova) -> str:
    """A sum of squares. A model's sums are all written short or all with the same decimals, so that they add up."""
    is_short = all(fmt.exact_decimals(ss, 1, 1e-12 * ss) is not None for ss in (model.ss_total, model.ss_residual))
    return short(value, 4) if is_short else fmt.sum_of_squares(value, model.ss_total)


def fill(template: str, study: Study) -> str:
    """Plain text with its numbers in. A negative number after an operator gets brackets."""

    def value(match: re.Match[str]) -> str:
        text, operator = PLACEHOLDERS[match["name"]](study), match["operator"] or ""
        if isinstance(text, Rounded):
            more = study.more_digits.get(match["name"])
            text = text.with_more(more) if more else text.usual
        return f"{operator}({text})" if operator and text.startswith(fmt.MINUS) else operator + text

    return _PLACEHOLDER.sub(value, template)


def with_enough_digits(passages: Iterable[str], study: Study) -> Study:
    """Gives the terms of each calculation in these passages as many digits as it needs to come out."""
    calculations = [found for passage in passages for found in _calculations(passage)]
    tried, more = study, Counter(study.more_digits)
    for _ in range(MOST_MORE_DIGITS + 1):
        wanting = {name for clause, terms in calculations if not comes_out(fill(clause, tried)) for name in terms}
        if not wanting:
            return tried
        more.update(wanting)
        tried = study.with_(more_digits=dict(more))
    return study


def signed(template: str, study: Study) -> str:
    """The template, with ≈ in any calculation that no number of digits made come out."""
    return with_true_signs(template, lambda clause: fill(clause, study))


@cache
def _calculations(passage: str) -> list[tuple[str, set[str]]]:
    """Each clause that has a result and other numbers, with the placeholders of those others."""
    found = []
    for clause in CLAUSE_END.split(passage):
        sides = clause.split(EQUALS)
        results = [side for side in sides if side == "0" or _PLACEHOLDER.fullmatch(side)]
        terms = {match["name"] for side in sides if side not in results[-1:] for match in _PLACEHOLDER.finditer(side)}
        if results and terms:
            found.append((clause, terms))
    return found


def check_question(lesson: Lesson, study: Study) -> None:
    """Raises a RegressionError if these data leave the lesson's question without one clear answer."""
    fill(lesson.question, study)
    if len({fill(choice.text, study) for choice in lesson.choices}) < len(lesson.choices):
        raise RegressionError("With your numbers, two of its answers come out the same.")


def _short(value: float | None, digits: int = 3) -> Rounded:
    return _rounded(value, short(value, digits))


def _sum(study: Study, value: float) -> Rounded:
    return _rounded(value, short_sum(value, study.model))


def _bounded(value: float, decimals: int = 3) -> Rounded:
    return _rounded(value, fmt.bounded(value, decimals))


def _value(study: Study, value: float) -> Rounded:
    """A value on the outcome's scale, with more digits when the data lie far from 0."""
    model = study.model
    size = max(abs(model.mean), abs(model.intercept))
    return _short(value, fmt.digits_against(size, model.standard_error or model.ss_total**0.5))


def _slope(study: Study, position: int = 0, value: float | None = None) -> Rounded:
    """A slope, or a `value` in its place, with more digits when its predictor lies far from 0."""
    parts = study.model.decomposition
    digits = fmt.digits_against(parts.means[position], parts.lengths[position] / study.model.n**0.5)
    return _short(study.model.slopes[position] if value is None else value, digits)


def _change(study: Study) -> str:
    """What the student's line does."""
    b1 = study.tried.b1
    return f"{'falls' if b1 < 0 else 'rises'} by {_slope(study, value=abs(b1)).usual}" if b1 else "stays level"


def _added(values: Floats, squared: bool = False) -> Rounded:
    """A sum written out: "1² + (−2)² + …"."""
    values = np.where(np.abs(values) < 1e-9 * np.abs(values).max(), 0, values)
    shown = (values if len(values) <= MOST_ADDENDS else values[:3]).tolist()

    def with_more(more: int) -> str:
        terms = [short(value, 3 + more) for value in shown]
        terms = [(f"({term})" if term[0] == fmt.MINUS or " " in term else term) + "²" * squared for term in terms]
        return " + ".join(terms if len(shown) == len(values) else [*terms, "…"])

    return Rounded(with_more(0), with_more)


def _weak(n: int) -> Anova:
    return chance.with_r_squared(chance.WEAK_R_SQUARED, n)


def _se(study: Study) -> float:
    return float(study.model.estimates["se"][1]) * study.se_factor


def _ends(study: Study) -> tuple[float, float]:
    return study.model.estimates["ci_low"][1], study.model.estimates["ci_high"][1]


def _shuffles_above(study: Study, f_ratio: float | None) -> int:
    return int(np.count_nonzero(study.shuffles >= (f_ratio or 0) * (1 - 1e-9)))


def _alone(study: Study) -> Fit:
    return study.model.with_predictors(study.model.predictors[:1])


def _second_step(study: Study) -> Comparison:
    return compare(_alone(study), study.model)


def _groups(study: Study) -> tuple[str, ...]:
    return study.model.columns[study.model.predictors[0]].groups or ()


def _equation(study: Study) -> str:
    """With each dummy under the name of its group."""
    model = study.model
    names = [*_groups(study)[1:], *map(model.label, model.predictors[1:])]
    slopes = zip(model.slopes.tolist(), names, strict=True)
    return short(model.intercept) + "".join(f" {fmt.MINUS if b < 0 else '+'} {short(abs(b))} × {x}" for b, x in slopes)


def _split(study: Study) -> tuple[float, float, float]:
    model, case = study.model, study.clearest_split
    return model.observed[case] - model.mean, model.explained[case], model.residuals[case]


PLACEHOLDERS: dict[str, Callable[[Study], str | Rounded]] = {
    # The data and the line
    "outcome": lambda s: s.model.label(s.model.outcome),
    "predictor": lambda s: s.model.label(s.model.predictors[0]),
    "n": lambda s: fmt.count(s.model.n),
    "k": lambda s: fmt.count(s.model.df_model),
    "mean": lambda s: _value(s, s.model.mean),
    "sum_of_y": lambda s: _value(s, float(s.model.observed.sum())),
    "b0": lambda s: _value(s, s.model.intercept),
    "b1": _slope,
    "b1_negative": lambda s: _slope(s, value=-abs(s.model.slopes[0])),
    "tried_change": _change,
    "r": lambda s: fmt.bounded(s.model.estimates["beta"][1]),
    "r_with_zero": lambda s: fmt.fixed(s.model.estimates["beta"][1], 3),
    "minutes_in_an_hour": lambda s: fmt.count(lines.MINUTES_IN_AN_HOUR),
    "b1_per_minute": lambda s: _short(lines.in_units(s.model, "Minutes").slopes[0]),
    # A prediction at the chosen x
    "x": lambda s: _short(s.chosen_x, 6),
    "prediction": lambda s: _value(s, s.model.intercept + s.model.slopes[0] * s.chosen_x),
    "b1_times_x": lambda s: _value(s, s.model.slopes[0] * s.chosen_x),
    "both_times_x": lambda s: _value(s, (s.model.intercept + s.model.slopes[0]) * s.chosen_x),
    # The chosen case
    "case": lambda s: s.case_name(s.chosen_case),
    "case_x": lambda s: _short(s.model.design[s.chosen_case, 0], 6),
    "case_y": lambda s: _value(s, s.model.observed[s.chosen_case]),
    "case_prediction": lambda s: _value(s, s.model.fitted[s.chosen_case]),
    "case_residual": lambda s: _short(s.model.residuals[s.chosen_case]),
    "case_distance": lambda s: _short(abs(s.model.residuals[s.chosen_case])),
    # Sums of squares
    "residuals_added": lambda s: _added(s.model.residuals),
    "residual_squares": lambda s: _added(s.model.residuals, squared=True),
    "total_squares": lambda s: _added(s.model.explained + s.model.residuals, squared=True),
    "model_squares": lambda s: _added(s.model.explained, squared=True),
    "sst": lambda s: _sum(s, s.model.ss_total),
    "ssr": lambda s: _sum(s, s.model.ss_residual),
    "ssm": lambda s: _sum(s, s.model.ss_model),
    "tried_b0": lambda s: _value(s, s.tried.b0),
    "tried_b1": lambda s: _slope(s, value=s.tried.b1),
    "tried_ssr": lambda s: _sum(s, s.tried.ss_residual),
    "tried_excess": lambda s: _sum(s, s.tried.excess),
    # One case's deviation, split in two
    "split_case": lambda s: s.case_name(s.clearest_split),
    "split_total": lambda s: _short(_split(s)[0]),
    "split_model": lambda s: _short(_split(s)[1]),
    "split_residual": lambda s: _short(_split(s)[2]),
    "split_total_square": lambda s: _short(_split(s)[0] ** 2),
    "split_other_squares": lambda s: _short(_split(s)[1] ** 2 + _split(s)[2] ** 2),
    # R²
    "r2": lambda s: _bounded(s.model.r_squared),
    "r2_rough": lambda s: fmt.bounded(s.model.r_squared, 2),
    "r2_percent": lambda s: fmt.percent(s.model.r_squared),
    "share_left": lambda s: _bounded(s.model.ss_residual / s.model.ss_total),
    "ssm_over_ssr_as_share": lambda s: fmt.bounded(
        s.model.ss_model / s.model.ss_residual, 3 if s.model.r_squared < 0.5 else 2
    ),
    "ssm_over_ssr": lambda s: fmt.fixed(s.model.ss_model / s.model.ss_residual),
    "noise_count": lambda s: fmt.count(chance.noise_count(s.model)),
    "noise_alone_r2": lambda s: fmt.bounded(chance.noise_count(s.model) / s.model.df_total, 2),
    "noisy_k": lambda s: fmt.count(s.noisy[s.noise_predictors].df_model),
    "noisy_r2": lambda s: _bounded(s.noisy[s.noise_predictors].r_squared),
    "noisy_adjusted": lambda s: fmt.bounded(s.noisy[s.noise_predictors].adjusted_r_squared),
    # F and p
    "df_total": lambda s: fmt.count(s.model.df_total),
    "df_residual": lambda s: fmt.count(s.model.df_residual),
    "msm": lambda s: _short(s.model.ms_model, 4),
    "msr": lambda s: _short(s.model.ms_residual, 4),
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
    "share_above_f": lambda s: fmt.bounded(_shuffles_above(s, s.model.f_ratio) / max(1, len(s.shuffles))),
    "shuffles_above_one": lambda s: fmt.count(_shuffles_above(s, 1)),
    "share_above_one": lambda s: fmt.percent(_shuffles_above(s, 1) / max(1, len(s.shuffles))),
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
    "b1_alone": lambda s: _short(_alone(s).slopes[0]),
    "r2_alone": lambda s: _bounded(_alone(s).r_squared),
    "r2_change": lambda s: _bounded(_second_step(s).r_squared_change),
    "ssr_alone": lambda s: _sum(s, _alone(s).ss_residual),
    "ss_gain": lambda s: _sum(s, _second_step(s).ss_change),
    "f_change": lambda s: fmt.fixed(_second_step(s).f_change),
    "p_change_statement": lambda s: fmt.p_statement(_second_step(s).p_value),
    "r2_added_last": lambda s: fmt.bounded(
        s.model.r_squared - s.model.with_predictors(s.model.predictors[1:]).r_squared
    ),
    "r_between": lambda s: fmt.bounded(np.asarray(np.corrcoef(s.model.design.T))[0, 1], 2),
    "held_intercept": lambda s: _value(s, s.model.intercept + s.model.slopes[1] * s.chosen_x),
    # Groups
    "reference_group": lambda s: _groups(s)[0],
    "second_group": lambda s: _groups(s)[1],
    "reference_mean": lambda s: _value(s, s.model.intercept),
    "second_mean": lambda s: _value(s, s.model.intercept + s.model.slopes[0]),
    "equation": _equation,
    # One slope across samples
    "se": lambda s: _short(_se(s)),
    "spread_of_x": lambda s: _short(s.model.decomposition.lengths[0] ** 2, 4),
    "t": lambda s: fmt.fixed(s.model.slopes[0] / _se(s)),
    "t_halved": lambda s: fmt.fixed(s.model.slopes[0] / _se(s) / 2),
    "t_p_statement": lambda s: fmt.p_statement(float(two_sided_p(s.model.slopes[0] / _se(s), s.model.df_residual))),
    "critical_t": lambda s: _short(critical_t(s.model.df_residual)),
    "confidence": lambda s: fmt.percent(1 - fmt.ALPHA),
    "interval": lambda s: tables.interval(*_ends(s)),
    "lower_end": lambda s: tables.interval(*_ends(s))[1:-1].split(", ")[0],
    "upper_end": lambda s: tables.interval(*_ends(s))[1:-1].split(", ")[-1],
    "samples": lambda s: fmt.count(len(s.samples.slopes)),
    "last_sample_slope": lambda s: _short(s.samples.slopes[-1]),
    "intervals_covering": lambda s: fmt.count(int(s.samples.covers.sum())),
}
