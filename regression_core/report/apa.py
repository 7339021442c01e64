"""The results in APA 7 style. `asked` is the `Model` that gives the blocks and the kind of interval."""

import math

from regression_core import formatting as fmt
from regression_core.data.dataset import Dataset
from regression_core.data.model import Model
from regression_core.fitting.fit import INTERCEPT, Fit
from regression_core.fitting.sums import Anova
from regression_core.fitting.terms import Term
from regression_core.predictors.hierarchy import Step
from regression_core.predictors.intervals import joint_test
from regression_core.predictors.line_sentences import settings
from regression_core.predictors.meaning import Meaning, meanings
from regression_core.predictors.simple_slopes import SimpleSlopes, Slope
from regression_core.report.analysis import Analysis, Steps
from regression_core.report.estimates import Estimate, about_method
from regression_core.report.provenance import exclusions, preparation, weighting
from regression_core.report.text import (
    SD,
    SE,
    ApaTable,
    B,
    Italic,
    M,
    N,
    P,
    R,
    T,
    Text,
    f_test,
    in_units,
    note,
    running,
    significant,
    two_places,
)
from regression_core.results import wording
from regression_core.results.tables import Table, reference_note

# Past this many slopes a paragraph cannot be read, and the table has to speak.
MOST_SLOPES_DESCRIBED = 8


def paragraph(model: Fit, data: Dataset, asked: Model | None = None) -> Text:
    """The whole write-up as one paragraph."""
    return running(results(Analysis.of(model, data, asked), with_preparation=True))


def table(model: Fit, data: Dataset, asked: Model | None = None) -> ApaTable:
    return coefficient_table(Analysis.of(model, data, asked))


def results(analysis: Analysis, first_table: int = 1, *, with_preparation: bool = False) -> list[Text]:
    """Its paragraphs. The coefficients are in `first_table`, and each interaction's simple slopes in the next."""
    steps, model, data = analysis.steps, analysis.fit, analysis.data
    sentences: list[Text | str] = [_design(steps)]
    if with_preparation:
        sentences += [*weighting(data), *preparation(model, data), *exclusions(model, data)]
    sentences += [*_dropped_terms(model), about_method(steps)]
    sentences += (_step(model, number, step) for number, step in enumerate(steps.changes, 1))
    if model.df_model:
        sentences.append(_overall(model, "final model" if steps.changes else "model"))
    slopes = _slopes(analysis, first_table) if model.df_model and not model.is_perfect else []
    paragraphs = [sentences, slopes] if steps.changes else [[*sentences, *slopes]]
    if not model.is_perfect:
        paragraphs += (_simple(model, each, n) for n, each in enumerate(analysis.simple_slopes, first_table + 1))
    return [running(sentences) for sentences in paragraphs if sentences]


def coefficient_table(analysis: Analysis) -> ApaTable:
    steps, model, data = analysis.steps, analysis.fit, analysis.data
    has_tests = steps.intervals.method != "bootstrap"
    rows: list[tuple[str, ...]] = []
    for number, (fit, intervals) in steps.models.items():
        rows += [(f"Model {number}",)] * bool(steps.changes)
        for row, label in enumerate([INTERCEPT, *fit.term_labels]):
            estimate = Estimate.of(fit, intervals, row)
            rows.append(
                (label, *estimate.cells(), two_places(estimate.beta) * bool(row), *_tests(estimate) * has_tests)
            )
    fits: list[Text] = [_fit_of(model)] if model.df_model and not steps.changes else []
    for number, step in enumerate(steps.changes, 1):
        fits.append(
            (f"Model {number}: ", *_fit_of(step, "; " if number > 1 else "."), *(*_change(step), ".") * (number > 1))
        )
    remarks = [
        "CI = confidence interval.",
        about_method(steps),
        reference_note(model),
        *_conditional_slopes(model, data),
        *weighting(data),
        *exclusions(model, data),
        *wording.left_out_predictors(model),
    ]
    title = f"{'Hierarchical ' * bool(steps.changes)}Regression Coefficients for {model.label(model.outcome)}"
    return ApaTable(
        Table(title, ("Predictor", B, SE, "95% CI", "β", *(T, P) * has_tests), tuple(rows)),
        running([(Italic("Note."), " ", N, f" = {fmt.count(model.n)}."), *fits, *remarks]),
    )


def slope_table(analysis: Analysis, result: SimpleSlopes) -> ApaTable:
    model, has_tests = analysis.fit, analysis.steps.intervals.method != "bootstrap"
    moderator, rows = model.label(result.moderator or ""), []
    for slope in result.slopes:
        rows.append((slope.name, *_estimate(slope).cells(), *_tests(_estimate(slope)) * has_tests))
    what = "Differences by" if result.groups else "Simple Slopes of"
    remarks = [
        f"The slopes hold at the mean of {model.label(result.focal)}." * result.curved,
        f"Other variables were held at {settings(model, result.held)}." * bool(result.held),
        about_method(analysis.steps),
        "Nothing was corrected for the number of tests.",
    ]
    title = f"{what} {model.label(result.unit)} at Each Level of {moderator}"
    grid = Table(title, (moderator, B, SE, "95% CI", *(T, P) * has_tests), tuple(rows))
    return ApaTable(grid, note(" ".join(filter(None, remarks))))


def _design(steps: Steps) -> Text:
    model = steps.fit
    outcome, n = model.label(model.outcome), f" = {fmt.count(model.n)})."
    if not model.terms:
        lacking = "usable predictors" if model.predictors else "predictors"
        return (
            f"The model had no {lacking}, so it described {outcome} by its mean (",
            *(M, f" = {in_units(model.mean)}, ", SD, f" = {in_units(model.standard_error)}, ", N, n),
        )
    if steps.changes:
        return (f"A hierarchical linear regression in {len(steps.changes)} steps was used to predict {outcome} (", N, n)
    labels = [model.label(name) for name in model.positions]
    kind = "simple" if model.df_model == 1 else "multiple"
    return (f"A {kind} linear regression was used to predict {outcome} from {fmt.series(labels)} (", N, n)


def _dropped_terms(model: Fit) -> list[str]:
    reasons = (
        ([model.label(name) for name in model.constant], "having the same value in every case"),
        ([term.label(model.columns) for term in model.redundant], "being redundant with other predictors"),
    )
    return [
        f"{fmt.series(labels)} {'was' if len(labels) == 1 else 'were'} dropped for {reason}."
        for labels, reason in reasons
        if labels
    ]


def _step(model: Fit, number: int, step: Step) -> Text:
    start = f"Step {number} {'added' if number > 1 else 'entered'} {fmt.series(list(map(model.label, step.block)))}"
    if not step.df_change:
        return (f"{start}, which held nothing new.",)
    share = f"{start}, which accounted for {fmt.percent(step.r_squared_change)} {'more ' * (number > 1)}of the variance"
    if step.p_change is not None:
        share += f"; this {'increase ' * (number > 1)}was {significant(step.p_change < fmt.ALPHA)}"
    return (f"{share}, ", *_change(step), ".")


def _change(step: Step) -> Text:
    test = f_test(step.df_change, step.df_residual, step.f_change, step.p_change, "-change")
    return ("Δ", R, f"² = {two_places(step.r_squared_change)}", *(", ", *test) * (step.f_change is not None))


def _overall(model: Fit, name: str) -> Text:
    outcome = model.label(model.outcome)
    if model.p_value is None:
        return (
            *(f"The {name} predicted {outcome} exactly, ", R, "² = 1.00. "),
            "With no residual variance, no significance tests or confidence intervals could be computed.",
        )
    return (
        *(f"The {name} was {significant(model.p_value < fmt.ALPHA)}, ", *_model_test(model)),
        f", and accounted for {fmt.percent(model.r_squared)} of the variance in {outcome}",
        *(" in this sample, " if model.p_value >= fmt.ALPHA else ", ", *_r_squared(model), "."),
    )


def _slopes(analysis: Analysis, table_number: int) -> list[Text | str]:
    model, steps = analysis.fit, analysis.steps
    if model.df_model > MOST_SLOPES_DESCRIBED:
        return [f"Table {table_number} gives the coefficients."]
    several, meaning_of = len(model.positions) > 1, meanings(analysis.data, model)
    sentences: list[Text | str] = []
    if several:
        sentences.append(
            f"Each effect was estimated with the other predictors in the {'final ' * bool(steps.changes)}model."
        )
    for positions in model.positions.values():
        if several and len(positions) > 1:
            sentences.append(_as_a_whole(steps, model.terms[positions[0]], meaning_of[model.terms[positions[0]]]))
        for position in positions:
            term, estimate = model.terms[position], Estimate.of(model, steps.intervals, position + 1)
            sentences.append(
                (_claim(model, term, meaning_of[term], estimate), ", ", *estimate.text(model.df_residual), ".")
            )
            if mixed_with := meaning_of[term].mixed_with:
                sentences.append(f"This estimate could not be separated from {fmt.series(list(mixed_with))}.")
    return sentences


def _as_a_whole(steps: Steps, term: Term, meaning: Meaning) -> Text:
    model = steps.fit
    test = joint_test(model, steps.intervals, term.predictor)
    label = model.label(term.predictor)
    if test.p_value is None:
        return ()
    if len(term.factors) > 1:
        subject = f"The overall interaction {label}"
    elif meaning.kind == "inseparable":
        subject = f"The joint test of the coefficients of {label}"
    else:
        subject = f"The overall effect of {label}{_where(model, meaning)}"
    result = f_test(test.df, model.df_residual, test.f_ratio, test.p_value)
    return (f"{subject} was {significant(test.p_value < fmt.ALPHA)}, ", *result, ".")


def _claim(model: Fit, term: Term, meaning: Meaning, estimate: Estimate) -> str:
    """What one slope says, without claiming a direction that it does not have."""
    outcome, label, factor = model.label(model.outcome), term.label(model.columns), term.factors[0]
    is_clear, rises, where = estimate.is_significant, estimate.b > 0, _where(model, meaning)
    if not estimate.is_tested:
        return f"The coefficient of {label}{where} could not be tested"
    if len(term.factors) > 1:
        return f"The interaction {label} was {significant(is_clear)}"
    if meaning.kind == "difference":
        verb = f"was significantly {'higher' if rises else 'lower'}" if is_clear else "did not differ significantly"
        return (
            f"{outcome} {verb} when {model.label(factor.column)} was {factor.group} "
            f"rather than {model.reference_group(factor.column)}{where}"
        )
    if meaning.kind != "slope":
        noun = "slope" if meaning.kind == "tangent" else "coefficient"
        return f"The {noun} of {label}{where} was {significant(is_clear)}"
    if not is_clear:
        return f"{label} was not significantly associated with {outcome}{where}"
    return f"{label} was significantly and {'positively' if rises else 'negatively'} associated with {outcome}{where}"


def _where(model: Fit, meaning: Meaning) -> str:
    return f" (at {_place(model, meaning)})" if meaning.where else ""


def _place(model: Fit, meaning: Meaning) -> str:
    return fmt.series(
        [
            f"the mean of {model.label(each.variable)}"
            if each.value is None
            else f"{model.label(each.variable)} = {each.value}"
            for each in meaning.where
        ]
    )


def _conditional_slopes(model: Fit, data: Dataset) -> list[str]:
    """A table is read without its paragraph, so it says too where a b holds."""
    places = {term.predictor: _place(model, meaning) for term, meaning in meanings(data, model).items()}
    return [f"The effect of {model.label(name)} holds at {place}." for name, place in places.items() if place]


def _simple(model: Fit, result: SimpleSlopes, table_number: int) -> list[Text | str]:
    moderator, unit = model.label(result.moderator or ""), model.label(result.unit)
    what = f"differences by {unit}" if result.groups else f"simple slopes of {unit}"
    at_mean = f", taken at the mean of {model.label(result.focal)}," * result.curved
    sentences: list[Text | str] = [f"Table {table_number} gives the {what}{at_mean} at each level of {moderator}."]
    for slope in result.slopes if len(result.slopes) <= MOST_SLOPES_DESCRIBED else ():
        subject = f"difference {slope.contrast}" if slope.group else "slope"
        start, estimate = f"Where {moderator} was {slope.level}, the {subject}", _estimate(slope)
        if math.isnan(slope.b) or not estimate.is_tested:
            sentences.append(f"{start} could not be tested.")
        else:
            sentences.append(
                (f"{start} was {significant(estimate.is_significant)}, ", *estimate.text(model.df_residual), ".")
            )
    return sentences


def _estimate(slope: Slope) -> Estimate:
    return Estimate(slope.b, slope.se, slope.t, slope.p, slope.low, slope.high)


def _tests(estimate: Estimate) -> tuple[str, ...]:
    return fmt.fixed(estimate.t), fmt.p_value(estimate.p)


def _fit_of(model: Anova, end: str = ".") -> Text:
    return (*_r_squared(model), *(", ", *_model_test(model)) * (model.p_value is not None), end)


def _model_test(model: Anova) -> Text:
    return f_test(model.df_model, model.df_residual, model.f_ratio, model.p_value)


def _r_squared(model: Anova) -> Text:
    return (R, f"² = {two_places(model.r_squared)}, adjusted ", R, f"² = {two_places(model.adjusted_r_squared)}")
