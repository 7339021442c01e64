"""The model in SPSS syntax, kept to what PSPP runs too."""

from regression_core.data.dataset import Dataset
from regression_core.fitting.fit import Fit
from regression_core.report.saved_data import CSV_NAME
from regression_core.report.syntax.plan import Plan, Product, Source, own_parts, plan_of, wrapped

# REGRESSION refuses a term whose tolerance is below .0001.
_DEFAULT_TOLERANCE = 1e-4
# A line holds at most 256 bytes and a label 255. A character takes up to four.
_PIECE = 40
_LONGEST_LABEL = 60
_OTHER_TEXT = "A40"


def spss_syntax(model: Fit, data: Dataset) -> str:
    plan = plan_of(model, data)
    built = [term for term in plan.terms if not term.is_column]
    lines = [
        "* Encoding: UTF-8.",
        f"* After /FILE, give the full path of {CSV_NAME}. Then choose Run > All.",
        *(f"* {remark}" for remark in plan.remarks),
        "",
        *_read_file(plan, data),
        "",
    ]
    if plan.left_out:
        rows = ", ".join(map(str, plan.left_out))
        lines += ["* The cases that were left out.", wrapped(f"SELECT IF NOT ANY({plan.columns[0].name}, {rows}).")]
    lines.append("* Keep the cases that have a value for every variable in the model.")
    for column in plan.needed:
        lines.append(
            f"SELECT IF {column.name} <> ''." if column.text_bytes else f"SELECT IF NOT MISSING({column.name})."
        )
    if built:
        lines += ["", "* Dummies and interactions. A reference group gets no dummy."]
        lines += [f"COMPUTE {term.name} = {_values(term)}." for term in built]
    labels = {plan.outcome.name: model.label(model.outcome)} | {term.name: term.label for term in plan.terms}
    entries = (f"{name} {_quoted(' '.join(label.split())[:_LONGEST_LABEL])}" for name, label in labels.items())
    lines += ["", "VARIABLE LABELS\n  " + "\n  /".join(entries) + ".", ""]
    return "\n".join([*lines, *_analysis(model, plan), ""])


def _read_file(plan: Plan, data: Dataset) -> list[str]:
    own = ["F24.0" if dtype.kind in "iuf" else _OTHER_TEXT for dtype in data.frame.dtypes]
    formats = [
        f"A{column.text_bytes}" if column.text_bytes else usual
        for column, usual in zip(plan.columns, ["F8.0", *own, _OTHER_TEXT, "F24.0", "F24.0"], strict=True)
    ]
    numbers = [column.name for column, form in zip(plan.columns, formats, strict=True) if form == "F24.0"]
    return [
        "PRESERVE.",
        "SET DECIMAL=DOT.",
        "GET DATA /TYPE=TXT",
        f"  /FILE={_quoted(CSV_NAME)}",
        "  /ENCODING='UTF8' /ARRANGEMENT=DELIMITED /FIRSTCASE=2",
        "  /DELIMITERS=',' /QUALIFIER='\"'",
        "  /VARIABLES=\n"
        + "\n".join(f"    {c.name} {form}" for c, form in zip(plan.columns, formats, strict=True))
        + ".",
        "CACHE.",
        "EXECUTE.",
        "RESTORE.",
        wrapped(f"FORMATS {' '.join(numbers)} (F12.3)."),
    ]


def _analysis(model: Fit, plan: Plan) -> list[str]:
    if not plan.terms:
        return [
            "* REGRESSION needs a predictor. This tests b0, the mean.",
            f"T-TEST /TESTVAL=0 /VARIABLES={plan.outcome.name}.",
        ]
    lenient = own_parts(model)[0] ** 2 < _DEFAULT_TOLERANCE
    return [
        *(
            ["* Without CRITERIA, SPSS would drop a term that is nearly redundant. In PSPP, delete that line."]
            * lenient
        ),
        "REGRESSION",
        "  /STATISTICS=COEFF R ANOVA CI(95)",
        *(["  /CRITERIA=TOLERANCE(1E-12)"] * lenient),
        f"  /DEPENDENT={plan.outcome.name}",
        wrapped(f"  /METHOD=ENTER {' '.join(term.name for term in plan.terms)}."),
    ]


def _values(term: Product) -> str:
    return " *\n    ".join(_factor(column, group) for column, group in term.factors)


def _factor(column: Source, group: str | None) -> str:
    return column.name if group is None else f"({column.name} = {_quoted(group)})"


def _quoted(text: str) -> str:
    pieces = [text[start : start + _PIECE] for start in range(0, len(text), _PIECE)] or [""]
    return " +\n    ".join("'" + piece.replace("'", "''") + "'" for piece in pieces)
