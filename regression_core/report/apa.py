"""A results paragraph and a regression table in APA 7 style."""

from dataclasses import dataclass

from regression_core import formatting as fmt
from regression_core.data.dataset import Dataset
from regression_core.fitting.comparison import contribution
from regression_core.fitting.fit import INTERCEPT, Fit
from regression_core.fitting.terms import Factor, Term
from regression_core.report.provenance import exclusions, series
from regression_core.results import wording
from regression_core.results.tables import Table, reference_note

# Past this many slopes a paragraph cannot be read, and the table has to speak.
MOST_SLOPES_DESCRIBED = 8


class Italic(str):
    """A statistical symbol. APA sets Latin letters in italics and leaves Greek ones upright."""


Text = tuple[str, ...]  # pieces of plain text, some of them Italic

B, F, M, N, P, R, SD, SE, T = map(Italic, ("b", "F", "M", "N", "p", "R", "SD", "SE", "t"))


@dataclass(frozen=True)
class ApaTable:
    """Its header cells may be Italic. The note stands apart, because it mixes both kinds of text."""

    grid: Table
    note: Text


def paragraph(model: Fit, data: Dataset) -> Text:
    sentences = [_design(model), *((sentence,) for sentence in exclusions(model, data))]
    sentences += [(sentence,) for sentence in _dropped_terms(model)]
    if model.df_model:
        sentences.append(_overall(model))
    if model.df_model and not model.is_perfect:
        sentences += _slopes(model, data)
    return tuple(piece for sentence in sentences for piece in (" ", *sentence))[1:]


def table(model: Fit, data: Dataset) -> ApaTable:
    labels = [INTERCEPT, *model.term_labels]
    rows = tuple((label, *_numbers(model, row)) for row, label in enumerate(labels))
    fit: Text = (*_r_squared(model), ". ") if model.df_model else ()
    if model.p_value is not None:
        fit = (*_r_squared(model), ", ", *_model_test(model), ". ")
    remarks = [reference_note(model), *exclusions(model, data), *wording.left_out_predictors(model)]
    return ApaTable(
        Table(
            f"Regression Coefficients for {model.label(model.outcome)}",
            ("Predictor", B, SE, "95% CI", "β", T, P),
            rows,
        ),
        (
            *(Italic("Note."), " ", N, f" = {fmt.count(model.n)}. ", *fit),
            " ".join(["CI = confidence interval.", *filter(None, remarks)]),
        ),
    )


def _design(model: Fit) -> Text:
    outcome, n = model.label(model.outcome), f" = {fmt.count(model.n)})."
    if not model.terms:
        lacking = "usable predictors" if model.predictors else "predictors"
        return (
            f"The model had no {lacking}, so it described {outcome} by its mean (",
            *(M, f" = {_units(model.mean)}, ", SD, f" = {_units(model.standard_error)}, ", N, n),
        )
    labels = [model.label(name) for name in _predictors(model)]
    kind = "simple" if model.df_model == 1 else "multiple"
    return (f"A {kind} linear regression was used to predict {outcome} from {series(labels)} (", N, n)


def _dropped_terms(model: Fit) -> list[str]:
    reasons = (
        ([model.label(name) for name in model.constant], "having the same value in every case"),
        ([term.label(model.columns) for term in model.redundant], "being redundant with other predictors"),
    )
    return [
        f"{series(labels)} {'was' if len(labels) == 1 else 'were'} dropped for {reason}."
        for labels, reason in reasons
        if labels
    ]


def _overall(model: Fit) -> Text:
    outcome = model.label(model.outcome)
    if model.p_value is None:
        return (
            *(f"The model predicted {outcome} exactly, ", R, "² = 1.00. "),
            "With no residual variance, no significance tests or confidence intervals could be computed.",
        )
    return (
        *(f"The model was {_significant(model.p_value)}, ", *_model_test(model)),
        f", and accounted for {fmt.percent(model.r_squared)} of the variance in {outcome}",
        *(" in this sample, " if model.p_value >= fmt.ALPHA else ", ", *_r_squared(model), "."),
    )


def _slopes(model: Fit, data: Dataset) -> list[Text]:
    if model.df_model > MOST_SLOPES_DESCRIBED:
        return [("Table 1 gives the coefficients.",)]
    predictors = _predictors(model)
    sentences: list[Text] = []
    if len(predictors) > 1:
        sentences.append(("Each effect was estimated with the other predictors in the model.",))
    for name in predictors:
        terms = [term for term in model.terms if term.predictor == name]
        if len(terms) > 1 and len(predictors) > 1:
            sentences += _joint_test(model, terms[0])
        sentences += [(_claim(model, data, term), ", ", *_slope_test(model, term), ".") for term in terms]
    return sentences


def _joint_test(model: Fit, term: Term) -> list[Text]:
    step = contribution(model, term.predictor)
    if step.f_change is None or step.p_value is None:
        return []
    subject = f"{'interaction' if len(term.factors) > 1 else 'effect of'} {model.label(term.predictor)}"
    return [
        (
            f"The overall {subject}{_condition(model, term)} was {_significant(step.p_value)}, ",
            *_f_test(step.df_change, model.df_residual, step.f_change, step.p_value),
            ".",
        )
    ]


def _claim(model: Fit, data: Dataset, term: Term) -> str:
    """What one slope says, without claiming a direction that it does not have."""
    b, p = (_estimate(model, term, key) for key in ("b", "p"))
    outcome, label, factor = model.label(model.outcome), term.label(model.columns), term.factors[0]
    if len(term.factors) > 1:
        return f"The interaction {label} was {_significant(p)}"
    where = _condition(model, term)
    if factor.group is not None:
        verb = (
            "did not differ significantly" if p >= fmt.ALPHA else f"was significantly {'higher' if b > 0 else 'lower'}"
        )
        return (
            f"{outcome} {verb} when {model.label(factor.column)} was {factor.group} "
            f"rather than {model.reference_group(factor.column)}{where}"
        )
    if _is_part_of_curve(model, data, factor):
        return f"The coefficient of {label}{where} was {_significant(p)}"
    if p >= fmt.ALPHA:
        return f"{label} was not significantly associated with {outcome}{where}"
    return f"{label} was significantly and {'positively' if b > 0 else 'negatively'} associated with {outcome}{where}"


def _condition(model: Fit, term: Term) -> str:
    """With an interaction, a variable's own slope holds only where its partners are 0."""
    if len(term.factors) > 1:
        return ""
    own = term.factors[0].column
    pairs = [[factor.column for factor in other.factors] for other in model.terms]
    partners = dict.fromkeys(name for pair in pairs if own in pair for name in pair if name != own)
    levels = [f"{model.label(name)} = {model.reference_group(name) or 0}" for name in partners]
    return f" (at {series(levels)})" if levels else ""


def _is_part_of_curve(model: Fit, data: Dataset, factor: Factor) -> bool:
    """Whether this is a square, or another column in the model is computed from the same variable."""
    derived = data.variables[factor.column].derived
    others = {other.column for term in model.terms for other in term.factors} - {factor.column}
    shares_root = any(data.roots(name) & data.roots(factor.column) for name in others)
    return shares_root or (derived is not None and derived.kind == "square")


def _slope_test(model: Fit, term: Term) -> Text:
    b, _, interval, beta, t, _ = _numbers(model, model.terms.index(term) + 1)
    return (
        *(B, f" = {b}, 95% CI {interval}, β = {beta}, "),
        *(T, f"({model.df_residual}) = {t}, ", *_p(_estimate(model, term, "p"))),
    )


def _numbers(model: Fit, row: int) -> tuple[str, ...]:
    """b, SE, 95% CI, β, t and p. The first three share their decimals: two, or as many as the SE needs."""
    value = {key: float(column[row]) for key, column in model.estimates.items()}
    beta = _two(value["beta"]) if row else ""
    if model.is_perfect:
        return (_units(value["b"]), fmt.UNDEFINED, fmt.UNDEFINED, beta, fmt.UNDEFINED, fmt.UNDEFINED)
    in_units = [value[key] for key in ("b", "se", "ci_low", "ci_high")]
    if max(map(abs, in_units)) < fmt.SMALLEST_PLAIN:
        b, se, low, high = map(fmt.number, in_units)
    else:
        b, se, low, high = (fmt.fixed(number, max(2, fmt.decimals_for(value["se"], 2))) for number in in_units)
    return (b, se, f"[{low}, {high}]", beta, fmt.fixed(value["t"]), fmt.p_value(value["p"]))


def _model_test(model: Fit) -> Text:
    return _f_test(model.df_model, model.df_residual, model.f_ratio, model.p_value)


def _f_test(df_effect: int, df_error: int, f_ratio: float | None, p: float | None) -> Text:
    return (F, f"({df_effect}, {df_error}) = {fmt.fixed(f_ratio)}, ", *_p(p))


def _r_squared(model: Fit) -> Text:
    return (R, f"² = {_two(model.r_squared)}, adjusted ", R, f"² = {_two(model.adjusted_r_squared)}")


def _p(p: float | None) -> Text:
    return (P, fmt.p_statement(p).removeprefix("p"))


def _significant(p: float) -> str:
    return "statistically significant" if p < fmt.ALPHA else "not statistically significant"


def _predictors(model: Fit) -> list[str]:
    return list(dict.fromkeys(term.predictor for term in model.terms))


def _estimate(model: Fit, term: Term, key: str) -> float:
    return float(model.estimates[key][model.terms.index(term) + 1])


def _units(value: float) -> str:
    return fmt.number(value, digits=2, decimals=2)


def _two(value: float) -> str:
    """Two decimals, or three where two would round a small value to nothing."""
    return fmt.bounded(value, 3 if 0.0005 <= abs(value) < 0.005 else 2)
