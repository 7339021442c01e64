"""The analysis in SPSS syntax, kept to what PSPP runs too.

PSPP knows no CHANGE statistics, and of several METHOD lines it quietly uses only the last. So each step is a
REGRESSION of its own, and what REGRESSION lacks is computed in MATRIX.
"""

from collections import Counter
from itertools import pairwise

from regression_core import formatting as fmt
from regression_core.data.dataset import Dataset
from regression_core.data.model import Model
from regression_core.data.prepared import DECIMALS
from regression_core.fitting.fit import Fit
from regression_core.fitting.t_test import critical_t
from regression_core.predictors.bootstrap import RESAMPLES
from regression_core.report.saved_data import CSV_NAME, one_line
from regression_core.report.syntax import layout
from regression_core.report.syntax.layout import section, wrapped
from regression_core.report.syntax.plan import (
    Assignment,
    Check,
    Making,
    Plan,
    Product,
    Score,
    own_parts,
    plan_of,
)

# REGRESSION refuses a term whose tolerance is below .0001.
_DEFAULT_TOLERANCE = 1e-4
# A line holds at most 256 bytes and a label 255. A character takes up to four.
_PIECE = 40
_LABEL_BYTES = 250
_OTHER_TEXT = "A40"
_RELATIONS = {"==": "=", "!=": "<>"}


def spss_syntax(model: Fit, data: Dataset, asked: Model | None = None) -> str:
    """`asked` gives the blocks and the kind of interval."""
    plan = plan_of(model, data, asked)
    left_out = [wrapped(f"SELECT IF NOT ANY({plan.row}, {', '.join(map(str, plan.left_out))}).")] * bool(plan.left_out)
    alphas = [wrapped(f"RELIABILITY /VARIABLES={' '.join(score.items)} /MODEL=ALPHA.") for score in plan.scores]
    complete = [
        f"SELECT IF {column.name} <> ''." if column.text_bytes else f"SELECT IF NOT MISSING({column.name})."
        for column in plan.needed
    ]
    lines = [
        "* Encoding: UTF-8.",
        f"* After /FILE, give the full path of {CSV_NAME}. Then choose Run > All.",
        *(f"* {remark}" for remark in plan.remarks),
        "",
        *_read_file(plan, data),
        *_section(layout.PREPARE, [line for step in plan.making for line in _making(step)]),
        *_section(layout.KEEP, [f"SELECT IF {_check(c)}." for c in plan.conditions]),
        *_section(layout.LEFT_OUT, left_out),
        *_section(layout.ALPHA, alphas),
        *_section(layout.COMPLETE, complete),
        *_section(layout.TERMS, [f"COMPUTE {term.name} = {_values(term)}." for term in plan.built]),
        "",
        _labels(model, plan),
        *_models(model, plan),
        *_matrix(plan, model.n),
    ]
    return "\n".join([*lines, ""])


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


def _making(step: Making) -> list[str]:
    if isinstance(step, Score):
        items = ", ".join(step.items)
        total = f"SUM.{step.least}({items}) * {len(step.items)} / NVALID({items})"
        return [wrapped(f"COMPUTE {step.name} = {total if step.is_sum else f'MEAN.{step.least}({items})'}.")]
    if isinstance(step, Assignment):
        empty = [f"COMPUTE {step.name} = {_quoted('') if step.is_text else '$SYSMIS'}."] * step.starts_missing
        rules = (
            f"IF ({' AND '.join(map(_check, checks))})\n"
            f"    {step.name} = {_quoted(value) if isinstance(value, str) else fmt.exact(value)}."
            for checks, value in step.rules
        )
        return [*empty, *rules]
    return [
        f"COMPUTE {step.name} = {step.first if isinstance(step.first, str) else fmt.exact(step.first)} - {step.second}."
    ]


def _check(check: Check) -> str:
    if check.relation == "in":
        return f"ANY({check.name},\n    " + ",\n    ".join(map(_quoted, check.groups)) + ")"
    column = f"RND({check.name} * 1E{DECIMALS}) / 1E{DECIMALS}" if check.is_rounded else check.name
    return f"{column} {_RELATIONS.get(check.relation, check.relation)} {fmt.exact(check.value)}"


def _labels(model: Fit, plan: Plan) -> str:
    """The output shows labels in place of names, so labels that are alike start with their name."""
    texts = {plan.outcome: one_line(model.label(model.outcome))} | {term.name: term.label for term in plan.terms}
    uses = Counter(map(_label, texts.values()))
    labels = {name: _label(text if uses[_label(text)] == 1 else f"{name}: {text}") for name, text in texts.items()}
    return "VARIABLE LABELS\n  " + "\n  /".join(f"{name} {_quoted(label)}" for name, label in labels.items()) + "."


def _label(text: str) -> str:
    shorter = (fmt.shortened(text, most) for most in range(_LABEL_BYTES, 0, -10))
    return next(label for label in shorter if len(label.encode()) <= _LABEL_BYTES)


def _models(model: Fit, plan: Plan) -> list[str]:
    if not plan.terms:
        return _section(
            "REGRESSION needs a predictor. This tests b0, the mean.", [f"T-TEST /TESTVAL=0 /VARIABLES={plan.outcome}."]
        )
    lenient = own_parts(model)[0] ** 2 < _DEFAULT_TOLERANCE
    lines = ["", "* Without CRITERIA, SPSS would drop a nearly redundant term. In PSPP, delete those lines."] * lenient
    if plan.interval == "bootstrap":
        lines += [
            "",
            "* PSPP cannot bootstrap, and SPSS needs its Bootstrapping option: the intervals below are the usual ones.",
            "* With that option, put this before a REGRESSION. Its resamples are other ones than the report's.",
            f"* BOOTSTRAP /VARIABLES TARGET={plan.outcome} INPUT=(the names after ENTER)",
            f"  /CRITERIA CILEVEL=95 CITYPE=PERCENTILE NSAMPLES={RESAMPLES}.",
        ]
    for number, size in plan.sizes.items():
        command = [
            "REGRESSION",
            f"  /STATISTICS=COEFF R ANOVA{' CI(95)' * (plan.interval != 'robust')}",
            *["  /CRITERIA=TOLERANCE(1E-12)"] * lenient,
            f"  /DEPENDENT={plan.outcome}",
            wrapped(f"  /METHOD=ENTER {' '.join(plan.entered(size))}."),
        ]
        lines += _section(plan.title(number), command)
    if len(plan.sizes) > 1:
        blocks = (" ".join(plan.entered(end)[start:]) for start, end in pairwise([0, *plan.sizes.values()]))
        command = [f"* REGRESSION /STATISTICS=COEFF R ANOVA CI(95) CHANGE /DEPENDENT={plan.outcome}"]
        command += (wrapped(f"  /METHOD=ENTER {block}") for block in blocks)
        remark = "In SPSS, remove the star below to get all models in one table. PSPP cannot do that."
        if max(plan.sizes) > len(plan.sizes):
            remark += "\n* That table numbers its models 1, 2, ... without a gap, unlike the report."
        lines += _section(remark, ["\n".join(command) + "."])
    return lines


def _matrix(plan: Plan, n: int) -> list[str]:
    is_robust, body = plan.interval == "robust", []
    if not (is_robust or plan.slopes or len(plan.sizes) > 1):
        return []
    for before, number in pairwise([0, *plan.sizes]):
        size = plan.sizes[number]
        commands = [
            f"COMPUTE g = GINV(x(:, 1:{size + 1})).",
            "COMPUTE b = g * y.",
            f"COMPUTE e = y - x(:, 1:{size + 1}) * b.",
            f"COMPUTE df = NROW(y) - {size + 1}.",
            f"COMPUTE ssr{number} = MSSQ(e).",
        ]
        if is_robust or plan.slopes:
            commands.append(f"COMPUTE tcrit = {critical_t(n - size - 1):.10f}.")
        if is_robust:
            commands += [
                f"COMPUTE h = RSUM(x(:, 1:{size + 1}) &* T(g)).",
                f"COMPUTE v = SSCP(T(g) &* ((e / (1 - h)) * MAKE(1, {size + 1}, 1))).",
                *_estimates(f"IDENT({size + 1})", f"Model {number}: robust (HC3) intervals, for b0, b1, ..."),
            ]
        body += _section(plan.title(number), commands)
        if before:
            df, gained = size - plan.sizes[before], f"(ssr{before} - ssr{number})"
            change = [
                f"COMPUTE f = ({gained} / {df}) / (ssr{number} / df).",
                f"PRINT {{{gained} / MSSQ(y - MSUM(y) / NROW(y)), f, {df}, df, 1 - FCDF(f, {df}, df)}}",
                f"  /TITLE='Model {number}: change' /FORMAT=F14.5 /CLABELS='R2', 'F', 'df1', 'df2', 'Sig.'.",
            ]
            body += _section(layout.CHANGE, change)
    if plan.slopes:
        rows = ";\n".join(wrapped(f"  {', '.join(row)}") for row in plan.slopes.values())
        covariance = ["COMPUTE v = MSSQ(e) / df * g * T(g)."] * (not is_robust)
        title = f"Simple slopes, in the order of the report, with {'robust' if is_robust else 'the usual'} intervals"
        body += _section(layout.SLOPES, [*covariance, *_estimates(f"{{\n{rows}}}", title)])
    start = ["MATRIX.", f"GET y /VARIABLES={plan.outcome}.", "COMPUTE x = MAKE(NROW(y), 1, 1)."]
    if plan.terms:
        start += [
            wrapped(f"GET terms /VARIABLES={' '.join(plan.entered(len(plan.terms)))}."),
            "COMPUTE x = {x, terms}.",
        ]
    return _section("What REGRESSION does not print.", [*start, *body, "END MATRIX."])


def _estimates(weights: str, title: str) -> list[str]:
    """Tests weighted sums of b, whose covariance is v."""
    return [
        f"COMPUTE w = {weights}.",
        "COMPUTE est = w * b.",
        "COMPUTE se = SQRT(DIAG(w * v * T(w))).",
        "PRINT {est, se, est / se, 2 * TCDF(-ABS(est / se), df), est - tcrit * se, est + tcrit * se}",
        f"  /TITLE='{title}'",
        "  /FORMAT=F14.5 /CLABELS='B', 'SE', 't', 'Sig.', 'Lower', 'Upper'.",
    ]


def _section(remark: str, lines: list[str]) -> list[str]:
    return section(remark, lines, "*")


def _values(term: Product) -> str:
    return " *\n    ".join(name if group is None else f"({name} = {_quoted(group)})" for name, group in term.factors)


def _quoted(text: str) -> str:
    pieces = [text[start : start + _PIECE] for start in range(0, len(text), _PIECE)] or [""]
    return " +\n    ".join("'" + piece.replace("'", "''") + "'" for piece in pieces)
