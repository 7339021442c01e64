"""The course's tables: the sums of squares by hand, the steps to F, the formula sheet and the glossary."""

import numpy as np

from regression_core import formatting as fmt
from regression_core.course.placeholders import short_sum
from regression_core.course.study import Study
from regression_core.fitting.sums import Anova
from regression_core.formatting import short
from regression_core.results.notation import SYMBOLS
from regression_core.results.tables import Cell, Table, anova_table, symbol

MOST_ROWS = 8
_MAIN_SYMBOLS = ("y", "e", "SSt", "SSr", "SSm", "R²", "MSm", "MSr", "F", "t")
MAIN_FORMULAS = tuple(f"{key} = {SYMBOLS[key].formula}" for key in _MAIN_SYMBOLS)

_DISTANCES = {
    "y − ȳ": "The deviation: from the mean to the dot.",
    "ŷ − ȳ": "The model's part: from the mean to the line.",
    "y − ŷ": "The residual: from the line to the dot.",
}


def by_hand(study: Study, squares: bool = True) -> Table:
    """A row a case. Cases that do not fit share one row, so that each column still adds up to its total."""
    model = study.model
    distances = np.column_stack([model.observed - model.mean, model.explained, model.residuals])
    distances[np.abs(distances) < 1e-9 * model.standard_error] = 0
    header = [Cell(name, meaning) for name, meaning in _DISTANCES.items()]
    totals = [short(0)] * 3
    values = distances
    if squares:
        header += [Cell(f"({name})²", f"{meaning} Here it is squared.") for name, meaning in _DISTANCES.items()]
        totals += [short_sum(total, model) for total in (model.ss_total, model.ss_model, model.ss_residual)]
        values = np.hstack([distances, distances**2])

    shown = list(range(model.n))
    if model.n > MOST_ROWS:
        shown = sorted({*range(MOST_ROWS - 2), study.clearest_split})
    rows = [
        (study.case_name(case), *map(short, [model.observed[case], model.fitted[case], *values[case]]))
        for case in shown
    ]
    if others := model.n - len(shown):
        sums = np.delete(values, shown, axis=0).sum(axis=0)
        rows.append((f"{fmt.count(others)} others", "", "", *(short(total, 4) for total in sums)))
    note = f"The mean is ȳ = {short(model.mean)}." + squares * " The last three totals are SSt, SSm and SSr."
    if not np.allclose(values, values.round(), rtol=1e-9, atol=0):
        note += " The numbers are rounded, so a sum can be a little off."
    return Table("", ("Case", symbol("y"), symbol("ŷ"), *header), (*rows, ("Total", "", "", *totals)), note)


def steps_to_f(model: Anova) -> Table:
    """The ANOVA table without p, which a later lesson explains."""
    usual = anova_table(model)
    return Table("", usual.header[:-1], tuple(row[:-1] for row in usual.rows))


def formula_sheet() -> Table:
    rows = tuple((symbol(key), s.name, s.formula) for key, s in SYMBOLS.items() if s.formula)
    return Table("", ("Symbol", "What it is", "Formula"), rows)


def glossary() -> Table:
    return Table(
        "",
        ("Symbol", "What it is", "In Dutch", "In SPSS", "In R", "In other books"),
        tuple((symbol(key), s.name, s.dutch, s.spss, s.r, s.books) for key, s in SYMBOLS.items()),
    )
