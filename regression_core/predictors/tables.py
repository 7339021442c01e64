"""The tables about predictors, as formatted text."""

import math
from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from regression_core import formatting as fmt
from regression_core.fitting.fit import Fit
from regression_core.predictors.correlations import correlation_p, descriptives, generalised_vif
from regression_core.predictors.hierarchy import Step, likelihood_constants
from regression_core.predictors.intervals import Intervals, joint_test
from regression_core.predictors.sentences import names
from regression_core.predictors.shares import Shares
from regression_core.predictors.simple_slopes import SimpleSlopes
from regression_core.predictors.structure import has_groups
from regression_core.results.tables import Cell, Table, coefficient_table, interval, symbol

MEANINGS = {
    "Alone": "R² with this as the only predictor, on the same cases.",
    "Unique": "What this predictor adds to all the others, so how much R² drops without it: "
    "for one slope, the part correlation squared.",
    "Zero-order": "The ordinary correlation with the outcome, ignoring the other terms.",
    "Partial": "The correlation with the outcome, after the other terms are taken out of both.",
    "Part": "The correlation with the outcome, after the other terms are taken out of this term only. "
    "Squared, it is what this term adds to R².",
    "Tolerance": "The share of this term's variation that the other terms cannot predict. Near 0 means much overlap.",
    "VIF": "Variance inflation factor, 1 / tolerance: how many times overlap multiplies the squared SE of this b.",
    "AIC": "Akaike's information criterion: misfit plus a penalty for each coefficient. Lower is better.",
    "BIC": "Bayesian information criterion: like AIC, with a penalty that grows with N. Lower is better.",
}
DUMMIES = "A group counts as 1 for its members and 0 for everyone else."


def interval_table(model: Fit, intervals: Intervals) -> Table:
    """The coefficients, with this method's SE, test and interval."""
    table = coefficient_table(model)
    if intervals.method == "usual":
        return table
    values = zip(intervals.se, intervals.t, intervals.p, intervals.low, intervals.high, strict=True)
    rows = [
        (name, b, fmt.number(se), beta, fmt.fixed(t), fmt.p_value(p), interval(low, high))
        for (name, b, _, beta, *_), (se, t, p, low, high) in zip(table.rows, values, strict=True)
    ]
    if intervals.method == "robust":
        return replace(table, title="Coefficients, with robust (HC3) standard errors", rows=tuple(rows))
    header = (*table.header[:4], Cell("95% CI", "The middle 95% of this b over the resamples."))
    title = f"Coefficients, with percentile intervals from {fmt.count(intervals.resamples, 'resample')}"
    return Table(title, header, tuple((*row[:4], row[-1]) for row in rows), table.note)


def share_table(model: Fit, result: Shares, intervals: Intervals | None = None) -> Table:
    tests, f_name = result.tests, symbol("F-change")
    if intervals and intervals.method == "robust":
        tests = {name: joint_test(model, intervals, name) for name in tests}
        f_name = Cell("Robust F", "Tests whether all of this predictor's slopes are 0, with robust standard errors.")
    return Table(
        "Each predictor, entered last",
        ("Predictor", *_explained("Alone", "Unique"), "Sum of squares", symbol("df"), f_name, symbol("p")),
        tuple(
            (
                model.label(name),
                fmt.bounded(result.alone[name]),
                fmt.bounded(result.unique[name]),
                fmt.sum_of_squares(test.ss, model.ss_total),
                f"{test.df}, {model.df_residual}",
                fmt.fixed(test.f_ratio),
                fmt.p_value(test.p_value),
            )
            for name, test in tests.items()
        ),
        f"R² = {fmt.bounded(model.r_squared)}; R² less the unique parts leaves {fmt.bounded(result.shared)} shared.",
    )


def alone_and_together_table(model: Fit, table: pd.DataFrame) -> Table:
    """`table` is `alone_and_together`."""
    return Table(
        "Each slope, alone and together",
        ("Term", *(symbol(name, f"{name} {when}") for when in ("alone", "together") for name in ("b", "β", "p"))),
        tuple(
            (
                label,
                fmt.number(b1),
                fmt.bounded(beta1),
                fmt.p_value(p1),
                fmt.number(b),
                fmt.bounded(beta),
                fmt.p_value(p),
            )
            for label, (b1, beta1, p1, b, beta, p) in zip(model.term_labels, table.to_numpy(), strict=True)
        ),
        f"Both use the same {fmt.count(model.n, 'case')}. A categorical predictor keeps all its groups when alone.",
    )


def collinearity_table(model: Fit, table: pd.DataFrame) -> Table:
    """`table` is `term_correlations`."""
    several = [name for name, terms in model.positions.items() if len(terms) > 1]
    gvif = generalised_vif(model) if several else {}
    wholes = fmt.listing(f"{model.label(name)} {fmt.fixed(gvif[name])}" for name in several)
    return Table(
        "Correlations with the outcome, and collinearity",
        ("Term", *_explained("Zero-order", "Partial", "Part", "Tolerance", "VIF")),
        tuple(
            (label, *map(fmt.bounded, row[:4]), fmt.fixed(row[4]))
            for label, row in zip(model.term_labels, table.to_numpy(), strict=True)
        ),
        wholes and f"A group's VIF depends on the reference group. The generalised VIF does not: {wholes}.",
    )


def descriptive_table(model: Fit) -> Table:
    rows = []
    for label, (mean, sd, *ends) in zip(variable_labels(model), descriptives(model).to_numpy(), strict=True):
        decimals = fmt.decimals_beside(sd)
        rows.append((label, *(fmt.number(value, decimals=decimals) for value in (mean, sd, *ends))))
    note = f"N = {fmt.count(model.n)}. " + f"{DUMMIES} Its mean is its share of the cases." * _any_groups(model)
    return Table("Descriptives", ("Variable", "M", "SD", "Minimum", "Maximum"), tuple(rows), note.strip())


def correlation_table(model: Fit, matrix: pd.DataFrame) -> Table:
    """The lower triangle of `correlation_matrix`. Each r explains itself with its p."""
    r = matrix.to_numpy()
    p, size = correlation_p(r, model.n), len(r)

    def cell(i: int, j: int) -> Cell | str:
        stars = "*" * sum(bool(p[i, j] < level) for level in (0.05, 0.01, 0.001))
        return Cell(fmt.bounded(r[i, j]) + stars, fmt.p_statement(p[i, j])) if j < i else ""

    return Table(
        "Correlation matrix",
        ("Variable", *map(str, range(1, size))),
        tuple(
            (f"{i + 1}. {label}", *(cell(i, j) for j in range(size - 1)))
            for i, label in enumerate(variable_labels(model))
        ),
        f"* p < .05, ** p < .01, *** p < .001, two-sided. {DUMMIES * _any_groups(model)}".strip(),
    )


def step_table(model: Fit, steps: Sequence[Step]) -> Table:
    return Table(
        "The model after each block",
        ("Block", *map(symbol, ("R²", "Adjusted R²", "ΔR²", "F-change", "df", "p"))),
        tuple(
            (
                f"{number}. {names(model, step.block)}",
                *map(fmt.bounded, (step.r_squared, step.adjusted_r_squared, step.r_squared_change)),
                fmt.fixed(step.f_change),
                f"{step.df_change}, {step.df_residual}",
                fmt.p_value(step.p_change),
            )
            for number, step in enumerate(steps, 1)
        ),
        f"Every step uses the same {fmt.count(model.n, 'case')}.",
    )


def criterion_table(model: Fit, steps: Sequence[Step]) -> Table:
    to_aic, to_bic = map(fmt.fixed, likelihood_constants(model.n))
    return Table(
        "",
        ("After block", *_explained("AIC", "BIC")),
        tuple(
            (f"{number}. {names(model, step.block)}", fmt.fixed(step.aic), fmt.fixed(step.bic))
            for number, step in enumerate(steps, 1)
        ),
        f"As in SPSS. R and jamovi add {to_aic} to each AIC and {to_bic} to each BIC, which changes no comparison.",
    )


def slope_table(model: Fit, result: SimpleSlopes) -> Table:
    rows = []
    for slope in result.slopes:
        name = slope.name or model.label(result.unit)
        test = (fmt.fixed(slope.t), fmt.p_value(slope.p), interval(slope.low, slope.high))
        rows.append((name, fmt.number(slope.b), fmt.number(slope.se), *test))
    notes = [f"Each t has {fmt.count(model.df_residual)} df. No p is corrected for the number of tests."]
    if result.method == "robust":
        notes.append("Standard errors are robust (HC3).")
    elif result.method == "bootstrap":
        notes = ["Standard errors and intervals come from the bootstrap, which gives no t or p."]
    if any(math.isnan(slope.b) for slope in result.slopes):
        notes.append("A dash means that the data hold too few such cases.")
    if result.groups:
        title = f"Differences between the groups of {model.label(result.focal)}"
    else:
        title = (
            f"Simple slopes of {model.label(result.unit)}"
            + f", at the mean of {model.label(result.focal)}" * result.curved
        )
    first = model.label(result.moderator) if result.moderator else "Term"
    header = (first, "Difference" if result.groups else "Slope", *map(symbol, ("SE", "t", "p", "95% CI")))
    return Table(title, header, tuple(rows), " ".join(notes))


def variable_labels(model: Fit) -> list[str]:
    return [model.label(model.outcome), *model.term_labels]


def _explained(*headings: str) -> list[Cell]:
    return [Cell(heading, MEANINGS[heading]) for heading in headings]


def _any_groups(model: Fit) -> bool:
    return any(map(has_groups, model.terms))
