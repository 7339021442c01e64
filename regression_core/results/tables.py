"""Result tables as formatted text, ready for a page, an HTML file or Word."""

from dataclasses import dataclass

from regression_core import formatting as fmt
from regression_core.fitting.fit import INTERCEPT, Fit
from regression_core.fitting.sums import Anova
from regression_core.results.notation import SYMBOLS


@dataclass(frozen=True)
class Cell:
    """Plain text, and optionally where it comes from or what it means."""

    text: str
    explanation: str = ""


@dataclass(frozen=True)
class Table:
    """The first cell of each row names that row. A row of one cell is a heading for those below it."""

    title: str
    header: tuple[Cell | str, ...]
    rows: tuple[tuple[Cell | str, ...], ...]
    note: str = ""


def symbol(name: str, text: str = "") -> Cell:
    """A cell that explains one of the course's symbols."""
    return Cell(text or name, SYMBOLS[name].explanation)


def anova_table(model: Anova) -> Table:
    def squares(value: float | None) -> str:
        return fmt.sum_of_squares(value, model.ss_total)

    test = (fmt.fixed(model.f_ratio), fmt.p_value(model.p_value))
    return Table(
        "ANOVA",
        ("Source", "Sum of squares", symbol("df"), "Mean square", symbol("F"), symbol("p")),
        (
            (
                symbol("SSm", "Model"),
                squares(model.ss_model),
                fmt.count(model.df_model),
                squares(model.ms_model),
                *test,
            ),
            (
                symbol("SSr", "Residual"),
                squares(model.ss_residual),
                fmt.count(model.df_residual),
                squares(model.ms_residual),
                "",
                "",
            ),
            (symbol("SSt", "Total"), squares(model.ss_total), fmt.count(model.df_total), "", "", ""),
        ),
        f"R = {fmt.bounded(model.r)}, R² = {fmt.bounded(model.r_squared)}, "
        f"adjusted R² = {fmt.bounded(model.adjusted_r_squared)}.",
    )


def interval(low: float, high: float) -> str:
    """ "[1.20, 3.45]", with enough decimals to tell the two ends apart."""
    if not low < high:
        return fmt.UNDEFINED
    digits = fmt.digits_against(max(abs(low), abs(high)), high - low)
    return f"[{fmt.number(low, digits)}, {fmt.number(high, digits)}]"


def reference_note(model: Fit) -> str:
    """Names each categorical variable's reference group."""
    grouped = dict.fromkeys(f.column for term in model.terms for f in term.factors if f.group is not None)
    return " ".join(
        f"{model.label(name)}: each group is compared with {model.reference_group(name)}." for name in grouped
    )


def coefficient_table(model: Fit) -> Table:
    names = [symbol("b0", INTERCEPT), *model.term_labels]
    columns = (model.estimates[key].tolist() for key in ("b", "se", "beta", "t", "p", "ci_low", "ci_high"))
    return Table(
        "Coefficients",
        ("Term", *map(symbol, ("b", "SE", "β", "t", "p", "95% CI"))),
        tuple(
            (name, fmt.number(b), fmt.number(se), fmt.bounded(beta), fmt.fixed(t), fmt.p_value(p), interval(low, high))
            for name, b, se, beta, t, p, low, high in zip(names, *columns, strict=True)
        ),
        reference_note(model),
    )
