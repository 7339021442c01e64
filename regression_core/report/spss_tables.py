"""The three tables of SPSS's REGRESSION output. Each number can say where it comes from."""

from regression_core import formatting as fmt
from regression_core.fitting.fit import Fit
from regression_core.fitting.t_test import critical_t
from regression_core.results import wording
from regression_core.results.tables import Cell, Table, reference_note, symbol

CONSTANT = "(Constant)"


def all_tables(model: Fit) -> tuple[Table, Table, Table]:
    return model_summary(model), anova(model), coefficients(model)


def model_summary(model: Fit) -> Table:
    r_squared = fmt.bounded(model.r_squared)
    return Table(
        "Model Summary",
        (
            "Model",
            symbol("R"),
            symbol("R²", "R Square"),
            symbol("Adjusted R²", "Adjusted R Square"),
            Cell("Std. Error of the Estimate", "The size of a typical residual, in the outcome's units."),
        ),
        (
            (
                "1",
                _worked(fmt.bounded(model.r), "R = √R²", f"√{r_squared}"),
                _worked(r_squared, "R² = SSm / SSt", f"{_units(model.ss_model)} / {_units(model.ss_total)}"),
                _worked(
                    fmt.bounded(model.adjusted_r_squared),
                    "Adjusted R² = 1 − (1 − R²) × (N − 1) / (N − k − 1)",
                    f"1 − (1 − {r_squared}) × {fmt.count(model.df_total)} / {fmt.count(model.df_residual)}",
                ),
                _worked(_units(model.standard_error), "A typical residual: √MSr", f"√{_units(model.ms_residual)}"),
            ),
        ),
        f"Predictors: {', '.join(_term_labels(model))}",
    )


def anova(model: Fit) -> Table:
    ss_model, ss_residual, ss_total = map(_units, (model.ss_model, model.ss_residual, model.ss_total))
    ms_model, ms_residual = _units(model.ms_model), _units(model.ms_residual)
    n, k, df_residual = map(fmt.count, (model.n, model.df_model, model.df_residual))
    if model.p_value is None:
        f_ratio = p = Cell(fmt.UNDEFINED, wording.summary(model))
    else:
        f_ratio = _worked(fmt.fixed(model.f_ratio, 3), "F = MSm / MSr", f"{ms_model} / {ms_residual}")
        p = Cell(
            fmt.p_value(model.p_value),
            f"With no real relation, an F({k}, {df_residual}) of {f_ratio.text} or more "
            f"would turn up in {wording.how_often(model.p_value)}.",
        )
    return Table(
        "ANOVA",
        ("Model", "Sum of Squares", symbol("df"), "Mean Square", symbol("F"), symbol("p", "Sig.")),
        (
            (
                symbol("SSm", "Regression"),
                _worked(ss_model, "SSm = Σ(ŷ − ȳ)² = SSt − SSr", f"{ss_total} − {ss_residual}"),
                Cell(k, f"k, the number of slopes in the model: {k}."),
                _worked(ms_model, "MSm = SSm / k", f"{ss_model} / {k}") if model.df_model else f_ratio,
                f_ratio,
                p,
            ),
            (
                symbol("SSr", "Residual"),
                Cell(ss_residual, f"SSr = Σ(y − ŷ)²: the {n} residuals, squared and added up."),
                _worked(df_residual, "N − k − 1", f"{n} − {k} − 1"),
                _worked(ms_residual, "MSr = SSr / (N − k − 1)", f"{ss_residual} / {df_residual}"),
                "",
                "",
            ),
            (
                symbol("SSt", "Total"),
                Cell(
                    ss_total,
                    f"SSt = Σ(y − ȳ)²: the {n} distances from the mean, {_units(model.mean)}, squared and added up.",
                ),
                _worked(fmt.count(model.df_total), "N − 1", f"{n} − 1"),
                "",
                "",
                "",
            ),
        ),
        _dependent(model),
    )


def coefficients(model: Fit) -> Table:
    return Table(
        "Coefficients",
        (
            "Model",
            symbol("b", "Unstandardized B"),
            symbol("SE", "Std. Error"),
            symbol("β", "Standardized Beta"),
            symbol("t"),
            symbol("p", "Sig."),
            symbol("95% CI", "95% CI Lower Bound"),
            symbol("95% CI", "Upper Bound"),
        ),
        tuple((label, *_coefficient_cells(model, row, label)) for row, label in enumerate(_term_labels(model))),
        ". ".join(filter(None, [_dependent(model), reference_note(model)])),
    )


def _coefficient_cells(model: Fit, row: int, label: str) -> list[Cell | str]:
    """The numbers in one row of the Coefficients table. Row 0 is the constant."""
    value = {key: float(column[row]) for key, column in model.estimates.items()}
    b, se, t = _units(value["b"]), _units(value["se"]), fmt.fixed(value["t"], 3)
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
        beta = _worked(fmt.bounded(value["beta"]), "β = b × SD of X / SD of y", f"{b} × {sd_x} / {sd_y}")
    if model.is_perfect:
        nothing = Cell(fmt.UNDEFINED, "The model fits exactly, so there is no error from which to compute this.")
        return [Cell(b, meaning), nothing, beta, *[nothing] * 4]

    margin = f"{fmt.fixed(critical_t(model.df_residual), 3)} × {se}"
    return [
        Cell(b, meaning),
        Cell(se, se_source),
        beta,
        _worked(t, "t = b / SE", f"{b} / {se}"),
        Cell(
            fmt.p_value(value["p"]),
            f"If the true b were 0, a t({fmt.count(model.df_residual)}) at least as far from 0 as {t} "
            f"would turn up in {wording.how_often(value['p'])}.",
        ),
        _worked(_units(value["ci_low"]), "b − critical t × SE", f"{b} − {margin}"),
        _worked(_units(value["ci_high"]), "b + critical t × SE", f"{b} + {margin}"),
    ]


def _worked(result: str, formula: str, filled_in: str) -> Cell:
    return Cell(result, f"{formula} = {filled_in} = {result}")


def _units(value: float | None) -> str:
    """SPSS's three decimals, or more where these would hide a small number."""
    return fmt.number(value, decimals=3)


def _term_labels(model: Fit) -> list[str]:
    return [CONSTANT, *model.term_labels]


def _dependent(model: Fit) -> str:
    return f"Dependent Variable: {model.label(model.outcome)}"
