"""The three tables of SPSS's REGRESSION output. Each number can say where it comes from."""

from collections.abc import Sequence

from regression_core import formatting as fmt
from regression_core.data.model import Model
from regression_core.fitting.fit import Fit
from regression_core.fitting.sums import Anova
from regression_core.fitting.t_test import critical_t
from regression_core.predictors.hierarchy import Step
from regression_core.predictors.intervals import Intervals
from regression_core.report.analysis import Steps
from regression_core.report.estimates import Estimate, about_method
from regression_core.results import wording
from regression_core.results.tables import Cell, Table, reference_note, symbol

Row = tuple[Cell | str, ...]

CONSTANT = "(Constant)"
_METHODS = {"usual": "", "robust": "Robust ", "bootstrap": "Bootstrap "}
_NO_F = Cell(fmt.UNDEFINED, "There is no F without a slope to test, or without any residual to divide by.")


def all_tables(model: Fit, asked: Model | None = None) -> tuple[Table, Table, Table]:
    """`asked` gives the blocks and the kind of interval."""
    return tables_of(Steps.of(model, asked))


def tables_of(steps: Steps) -> tuple[Table, Table, Table]:
    return _model_summary(steps), _anova(steps), _coefficients(steps)


def _model_summary(steps: Steps) -> Table:
    model = steps.fit
    header: Row = (
        "Model",
        symbol("R"),
        symbol("R²", "R Square"),
        symbol("Adjusted R²", "Adjusted R Square"),
        Cell("Std. Error of the Estimate", "The size of a typical residual, in the outcome's units."),
    )
    if not steps.changes:
        return Table(
            "Model Summary", header, (("1", *_summary(model)),), f"Predictors: {', '.join(_term_labels(model))}"
        )
    header += (
        symbol("ΔR²", "R Square Change"),
        symbol("F-change", "F Change"),
        "df1",
        "df2",
        symbol("p", "Sig. F Change"),
    )
    numbered = list(enumerate(steps.changes, 1))
    return Table(
        "Model Summary",
        header,
        tuple((str(number), *_summary(step), *_change(step)) for number, step in numbered),
        " ".join(
            f"Model {n} {'adds' if n > 1 else 'has'} {', '.join(map(model.label, s.block))}." for n, s in numbered
        ),
    )


def _summary(model: Anova) -> Row:
    r_squared = fmt.bounded(model.r_squared)
    return (
        _worked(fmt.bounded(model.r), "R = √R²", f"√{r_squared}"),
        _worked(r_squared, "R² = SSm / SSt", f"{_units(model.ss_model)} / {_units(model.ss_total)}"),
        _worked(
            fmt.bounded(model.adjusted_r_squared),
            "Adjusted R² = 1 − (1 − R²) × (N − 1) / (N − k − 1)",
            f"1 − (1 − {r_squared}) × {fmt.count(model.df_total)} / {fmt.count(model.df_residual)}",
        ),
        _worked(_units(model.standard_error), "A typical residual: √MSr", f"√{_units(model.ms_residual)}"),
    )


def _change(step: Step) -> Row:
    gained, df1, df2 = _units(step.ss_change), fmt.count(step.df_change), fmt.count(step.df_residual)
    working = "F-change = (gain in SSm / df1) / MSr", f"({gained} / {df1}) / {_units(step.ms_residual)}"
    f_change, p = _f_and_p(step.f_change, step.p_change, f"({df1}, {df2})", *working)
    return (
        _worked(fmt.bounded(step.r_squared_change), "ΔR² = gain in SSm / SSt", f"{gained} / {_units(step.ss_total)}"),
        f_change,
        Cell(df1, f"The number of slopes that this block adds: {df1}."),
        _df_residual(step),
        p,
    )


def _f_and_p(f_ratio: float | None, p: float | None, df: str, formula: str, filled_in: str) -> tuple[Cell, Cell]:
    if p is None:
        return _NO_F, _NO_F
    f_cell = _worked(fmt.fixed(f_ratio, 3), formula, filled_in)
    chance = f"With no real relation, an F{df} of {f_cell.text} or more would turn up in {wording.how_often(p)}."
    return f_cell, Cell(fmt.p_value(p), chance)


def _df_residual(model: Anova) -> Cell:
    return _worked(fmt.count(model.df_residual), "N − k − 1", f"{fmt.count(model.n)} − {model.df_model} − 1")


def _anova(steps: Steps) -> Table:
    rows: list[Row] = []
    models: Sequence[Anova] = steps.changes or [steps.fit]
    for number, model in enumerate(models, 1):
        rows += [*_heading(steps, number), *_anova_rows(model, steps.fit.mean)]
    header = ("Model", "Sum of Squares", symbol("df"), "Mean Square", symbol("F"), symbol("p", "Sig."))
    return Table("ANOVA", header, tuple(rows), _dependent(steps.fit))


def _anova_rows(model: Anova, mean: float) -> list[Row]:
    ss_model, ss_residual, ss_total = map(_units, (model.ss_model, model.ss_residual, model.ss_total))
    ms_model, ms_residual = _units(model.ms_model), _units(model.ms_residual)
    n, k, df_residual = map(fmt.count, (model.n, model.df_model, model.df_residual))
    return [
        (
            symbol("SSm", "Regression"),
            _worked(ss_model, "SSm = Σ(ŷ − ȳ)² = SSt − SSr", f"{ss_total} − {ss_residual}"),
            Cell(k, f"k, the number of slopes in the model: {k}."),
            _worked(ms_model, "MSm = SSm / k", f"{ss_model} / {k}") if model.df_model else _NO_F,
            *_f_and_p(
                model.f_ratio, model.p_value, f"({k}, {df_residual})", "F = MSm / MSr", f"{ms_model} / {ms_residual}"
            ),
        ),
        (
            symbol("SSr", "Residual"),
            Cell(ss_residual, f"SSr = Σ(y − ŷ)²: the {n} residuals, squared and added up."),
            _df_residual(model),
            _worked(ms_residual, "MSr = SSr / (N − k − 1)", f"{ss_residual} / {df_residual}"),
            *[""] * 2,
        ),
        (
            symbol("SSt", "Total"),
            Cell(ss_total, f"SSt = Σ(y − ȳ)²: the {n} distances from the mean, {_units(mean)}, squared and added up."),
            _worked(fmt.count(model.df_total), "N − 1", f"{n} − 1"),
            *[""] * 3,
        ),
    ]


def _coefficients(steps: Steps) -> Table:
    rows: list[Row] = []
    for number, (model, intervals) in steps.models.items():
        rows += _heading(steps, number)
        rows += (_coefficient(model, intervals, row, label) for row, label in enumerate(_term_labels(model)))
    tests: Row = () if steps.intervals.method == "bootstrap" else (symbol("t"), symbol("p", "Sig."))
    header: Row = (
        "Model",
        symbol("b", "Unstandardized B"),
        symbol("SE", f"{_METHODS[steps.intervals.method]}Std. Error"),
        symbol("β", "Standardized Beta"),
        *tests,
        symbol("95% CI", "95% CI Lower Bound"),
        symbol("95% CI", "Upper Bound"),
    )
    remarks = " ".join(filter(None, [reference_note(steps.fit), about_method(steps)]))
    return Table("Coefficients", header, tuple(rows), ". ".join(filter(None, [_dependent(steps.fit), remarks])))


def _heading(steps: Steps, number: int) -> list[Row]:
    return [(f"Model {number}",)] if steps.changes else []


def _coefficient(model: Fit, intervals: Intervals, row: int, label: str) -> Row:
    """Row 0 is the constant."""
    value = Estimate.of(model, intervals, row)
    b, se, t = _units(value.b), _units(value.se), fmt.fixed(value.t, 3)
    outcome = model.label(model.outcome)
    beta: Cell | str = ""
    if row == 0:
        meaning = f"b0: the predicted {outcome} when every term in the model is 0."
        se_source = "How much b0 would vary from sample to sample. It grows as 0 lies further from the data."
    else:
        parts = model.decomposition
        spread_x, spread_y = float(parts.lengths[row - 1]), model.ss_total**0.5
        own_squares = 1 / float((parts.to_slopes[row - 1] ** 2).sum())
        others = " and the other terms stay the same" if model.df_model > 1 else ""
        meaning = (
            f"b{row}: the predicted {outcome} changes by {b} when “{label}” goes up by 1{others}. "
            "No other value gives a smaller SSr."
        )
        se_source = (
            f"SE = √(MSr / the sum of squares of X{' that no other term shares' if others else ''}) "
            f"= √({_units(model.ms_residual)} / {_units(own_squares)}) = {se}"
        )
        sd_x, sd_y = (_units(spread / model.df_total**0.5) for spread in (spread_x, spread_y))
        beta = _worked(fmt.bounded(value.beta), "β = b × SD of X / SD of y", f"{b} × {sd_x} / {sd_y}")
    start, low, high = (label, Cell(b, meaning)), _units(value.low), _units(value.high)
    if intervals.method == "bootstrap":
        ends = (
            Cell(end, f"Of the resamples, 2.5% give a {side} b.") for end, side in ((low, "lower"), (high, "higher"))
        )
        return (*start, Cell(se, "The SD of this b over the resamples."), beta, *ends)
    if not value.is_tested:
        nothing = Cell(fmt.UNDEFINED, "The model fits these cases exactly, so there is no error to compute this from.")
        return (*start, nothing, beta, *[nothing] * 4)
    if intervals.method == "robust":
        se_source = "HC3: each case's own residual, divided by 1 − its leverage, stands in for the spread at that case."
    margin = f"{fmt.fixed(critical_t(model.df_residual), 3)} × {se}"
    return (
        *start,
        Cell(se, se_source),
        beta,
        _worked(t, "t = b / SE", f"{b} / {se}"),
        Cell(
            fmt.p_value(value.p),
            f"If the true b were 0, a t({fmt.count(model.df_residual)}) at least as far from 0 as {t} "
            f"would turn up in {wording.how_often(value.p)}.",
        ),
        _worked(low, "b − critical t × SE", f"{b} − {margin}"),
        _worked(high, "b + critical t × SE", f"{b} + {margin}"),
    )


def _worked(result: str, formula: str, filled_in: str) -> Cell:
    return Cell(result, f"{formula} = {filled_in} = {result}")


def _units(value: float | None) -> str:
    """SPSS's three decimals, or more where these would hide a small number."""
    return fmt.number(value, decimals=3)


def _term_labels(model: Fit) -> list[str]:
    return [CONSTANT, *model.term_labels]


def _dependent(model: Fit) -> str:
    return f"Dependent Variable: {model.label(model.outcome)}"
