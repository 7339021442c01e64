"""Each check in a plain sentence. It weighs how large a pattern is and whether chance could give it, never p alone."""

from dataclasses import dataclass

import numpy as np

from regression_core import formatting as fmt
from regression_core.checks import assumptions, plots
from regression_core.checks.assumptions import Result
from regression_core.checks.plots import Axis
from regression_core.fitting.fit import Fit
from regression_core.results.tables import Cell, Table, symbol

# From these sizes on, a pattern is worth a student's attention. They are rules of thumb.
LARGE_BEND = 0.05  # share of SSr
LARGE_SPREAD_RATIO = 1.5
LARGE_SKEWNESS = 1.0
LARGE_KURTOSIS = 2.0
LARGE_NEIGHBOUR_CORRELATION = 0.25
# With fewer residual df a plot without a pattern proves nothing.
FEWEST_DF = 10
# A part with fewer cases has no SD worth comparing.
SMALLEST_PART = 3
_TWO_SES = 1.96

PERFECT_FIT = "The model predicts every case exactly, so there are no residuals to check."


@dataclass(frozen=True)
class Finding:
    headline: str
    detail: str


NO_ROW_ORDER = Finding(
    "The order of the rows says nothing here.",
    "The file's weights put copies of each row side by side, so neighbours would look alike whatever the model.",
)


def linearity(model: Fit, axis: Axis) -> Finding:
    if axis.groups is not None:
        return Finding("Groups need no straight line.", "They have no order, so there is nothing that could bend.")
    if model.df_model == 0:
        return Finding("There is no line to check yet.", "Add a predictor first.")
    if (found := assumptions.bend(model, axis.values)) is None:
        return Finding(
            "There is no simple bend to measure here.",
            "The model allows for one already, or there are too few different values to show one.",
        )
    share, test = found
    return _weigh(
        model,
        large=share >= LARGE_BEND,
        beyond_chance=test.p < fmt.ALPHA,
        seen="The residuals bend",
        unseen="The residuals show no clear bend",
        size=f"A curve would remove {fmt.percent(share)} of what the model leaves over (SSr).",
    )


def spread(model: Fit, axis: Axis) -> Finding:
    spreads, test = _compare_spreads(model, axis)
    if len(spreads) < 2:
        return Finding("There are no spreads to compare.", f"That takes two parts of at least {SMALLEST_PART} cases.")
    narrowest, widest = min(spreads), max(spreads)
    part = "part of the plot" if axis.groups is None else "group"
    return _weigh(
        model,
        large=widest >= LARGE_SPREAD_RATIO * narrowest and widest > 0,
        beyond_chance=test is not None and test.p < fmt.ALPHA,
        seen="The spread is uneven",
        unseen="The spread looks about even",
        size=f"The SD of the residuals is {fmt.number(narrowest)} in the narrowest {part} "
        f"and {fmt.number(widest)} in the widest.",
    )


def normality(model: Fit) -> Finding:
    shape = assumptions.shape(model)
    if shape is None:
        return Finding("There are too few cases to tell.", "A shape takes at least four residuals.")
    skewed, tailed = abs(shape.skewness) >= LARGE_SKEWNESS, abs(shape.kurtosis) >= LARGE_KURTOSIS
    # Kurtosis cannot fall much below −2, so flat or two-humped residuals need a nearer limit.
    tailed |= shape.kurtosis <= -LARGE_KURTOSIS / 2
    surely_skewed = abs(shape.skewness) > _TWO_SES * shape.skewness_se
    surely_tailed = abs(shape.kurtosis) > _TWO_SES * shape.kurtosis_se
    about_skew = (skewed, surely_skewed) >= (tailed, surely_tailed)
    if about_skew:
        seen = f"The residuals have a longer tail on the {'high' if shape.skewness > 0 else 'low'} side"
    else:
        seen = f"The residuals have {'heavier' if shape.kurtosis > 0 else 'lighter'} tails than a normal curve"
    return _weigh(
        model,
        large=skewed or tailed,
        beyond_chance=surely_skewed if about_skew else surely_tailed,
        seen=seen,
        unseen="The residuals look roughly normal",
        size=f"Skewness is {fmt.fixed(shape.skewness)} and kurtosis {fmt.fixed(shape.kurtosis)}; "
        "a normal curve has 0 for both.",
    )


def independence(model: Fit) -> Finding:
    r = assumptions.neighbour_correlation(model) or 0.0
    found = _weigh(
        model,
        large=abs(r) >= LARGE_NEIGHBOUR_CORRELATION,
        beyond_chance=abs(r) > _TWO_SES / model.n**0.5,
        seen=f"Neighbouring rows have {'similar' if r > 0 else 'opposite'} residuals",
        unseen="Neighbouring rows look unrelated",
        size=f"Durbin-Watson is {fmt.fixed(assumptions.durbin_watson(model))}; unrelated rows give about 2.",
    )
    return Finding("This matters only if the rows have a real order, like time.", f"{found.headline} {found.detail}")


def linearity_tests(model: Fit, axis: Axis) -> Table:
    found = assumptions.bend(model, axis.values) if axis.groups is None and model.df_model else None
    name = Cell("Adding a square", "The usual F-change when the square of the horizontal axis joins the model.")
    return _tests(_row(name, "F", found[1] if found else None))


def spread_tests(model: Fit, axis: Axis) -> Table:
    return _tests(
        _row(
            Cell("Breusch-Pagan", "Do the model's terms, all together, predict the squared residuals? Koenker's form."),
            "χ²",
            assumptions.breusch_pagan(model),
        ),
        _row(
            Cell("Levene", "Do the shaded parts of this plot differ in spread?"), "F", _compare_spreads(model, axis)[1]
        ),
    )


def normality_tests(model: Fit) -> Table:
    test = assumptions.shapiro_wilk(model)
    name = Cell("Shapiro-Wilk", "How straight the Q-Q plot is: W is 1 for a straight line.")
    rows = [(name, f"W = {fmt.bounded(test.statistic)}", fmt.p_value(test.p)) if test else _row(name, "W", None)]
    if shape := assumptions.shape(model):
        rows += [
            (Cell(title, meaning), f"{fmt.fixed(value)} (SE {fmt.fixed(se)})", "")
            for title, meaning, value, se in (
                ("Skewness", "Positive: a longer tail on the high side.", shape.skewness, shape.skewness_se),
                ("Kurtosis", "Positive: heavier tails than a normal curve.", shape.kurtosis, shape.kurtosis_se),
            )
        ]
    most = assumptions.SHAPIRO_WILK_MOST
    return _tests(*rows, note=f"Shapiro-Wilk is not given above {fmt.count(most)} cases. " if model.n > most else "")


def independence_tests(model: Fit) -> Table:
    return Table(
        "",
        ("Measure", "Value"),
        (
            (
                Cell(
                    "Durbin-Watson", "Σ(e − previous e)² / SSr. Towards 0, neighbours are alike; towards 4, opposite."
                ),
                fmt.fixed(assumptions.durbin_watson(model), 3),
            ),
            ("Correlation with the previous row's residual", fmt.bounded(assumptions.neighbour_correlation(model))),
        ),
        "Sorting the rows changes both numbers and nothing in the model. Rows that are not in the model are skipped.",
    )


def _weigh(model: Fit, *, large: bool, beyond_chance: bool, seen: str, unseen: str, size: str) -> Finding:
    n = f"N = {fmt.count(model.n)}"
    if model.df_residual < FEWEST_DF:
        return Finding("There are too few cases to tell.", f"{size} At {n} this model can show almost any pattern.")
    if large and beyond_chance:
        return Finding(f"{seen}.", f"{size} That is sizeable, and more than chance usually gives at {n}.")
    if large:
        return Finding(f"{seen}, but it may be chance.", f"{size} At {n} that also happens when all is well.")
    if beyond_chance:
        return Finding(f"{seen}, but only slightly.", f"{size} That is small, though more than chance usually gives.")
    return Finding(f"{unseen}.", f"{size} Check that the plot agrees.")


def _compare_spreads(model: Fit, axis: Axis) -> tuple[list[float], Result | None]:
    """The SD of the residuals, in the outcome's units, in each part that is large enough; and Levene's test."""
    parts = plots.parts_of(axis)
    compared = np.bincount(parts)[parts] >= SMALLEST_PART
    if not compared.any():
        return [], None
    residuals, parts = model.residuals[compared], np.unique(parts[compared], return_inverse=True)[1]
    spreads = plots.part_spreads(residuals, parts)
    spreads[spreads < 1e-9 * model.standard_error] = 0
    return spreads.tolist(), assumptions.levene(residuals, parts)


def _row(name: Cell, letter: str, test: Result | None) -> tuple[Cell, str, str]:
    if test is None:
        return name, fmt.UNDEFINED, fmt.UNDEFINED
    return name, f"{letter}({', '.join(map(str, test.df))}) = {fmt.fixed(test.statistic)}", fmt.p_value(test.p)


def _tests(*rows: tuple[Cell, str, str], note: str = "") -> Table:
    return Table(
        "",
        ("Test", "Result", symbol("p")),
        rows,
        f"{note}A p-value is no verdict: small samples hide real problems, and large ones flag harmless ones.",
    )
