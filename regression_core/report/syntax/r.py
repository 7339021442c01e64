"""The model in base R."""

from regression_core.data.dataset import Dataset
from regression_core.fitting.fit import Fit
from regression_core.report.saved_data import CSV_NAME
from regression_core.report.syntax.plan import Product, Source, own_parts, plan_of, wrapped

# lm() drops a term whose own part is below 1e-7 of its length.
_NEAR_TOLERANCE = 1e-6


def r_syntax(model: Fit, data: Dataset) -> str:
    plan = plan_of(model, data)
    lines = [
        f"# Set R's working directory to the folder that holds {CSV_NAME}.",
        *(f"# {remark}" for remark in plan.remarks),
        f'data <- read.csv({_quoted(CSV_NAME)}, fileEncoding = "UTF-8-BOM",',
        '                 check.names = FALSE, colClasses = "character", na.strings = "")',
        "",
    ]
    if plan.left_out:
        lines += [
            wrapped(f"left_out <- c({', '.join(map(str, plan.left_out))})"),
            f"data <- data[!({_number(plan.columns[0])} %in% left_out), ]",
        ]
    columns = [f"{plan.outcome.name} = {_number(plan.outcome)}", *(f"{t.name} = {_values(t)}" for t in plan.terms)]
    formula = f"{plan.outcome.name} ~ {' + '.join(term.name for term in plan.terms) or 1}"
    tolerance = ", tol = 1e-20" if own_parts(model)[1] < _NEAR_TOLERANCE else ""
    lines += [
        "# Keep the cases that have a value for every variable in the model.",
        "needed <- c(\n  " + ",\n  ".join(_quoted(column.header) for column in plan.needed) + "\n)",
        "data <- data[complete.cases(data[needed]), ]",
        "",
        "# The outcome, and one column for each slope. A reference group gets none.",
        "cases <- data.frame(\n  " + ",\n  ".join(columns) + "\n)",
        "",
        wrapped(f"model <- lm({formula}, data = cases{tolerance})"),
        "print(summary(model))",
        "print(confint(model))",
        "",
    ]
    return "\n".join(lines)


def _values(term: Product) -> str:
    return " * ".join(
        _number(column) if group is None else f"as.numeric(data[[{_quoted(column.header)}]] == {_quoted(group)})"
        for column, group in term.factors
    )


def _number(column: Source) -> str:
    return f"as.numeric(data[[{_quoted(column.header)}]])"


def _quoted(text: str) -> str:
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    # R refuses a string that holds a mark of writing direction as such.
    return '"' + "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in escaped) + '"'
