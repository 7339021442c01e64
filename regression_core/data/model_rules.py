"""Two rules keep a model meaningful. No predictor is made from the outcome, and a product needs its parts.

Without its parts, the test of an interaction or a square depends on where 0 happens to be.
"""

from collections.abc import Collection, Iterable

from regression_core import formatting as fmt
from regression_core.data.dataset import Dataset
from regression_core.data.model import Model
from regression_core.data.prepared import Difference, Scale
from regression_core.errors import RegressionError


def check_names(data: Dataset, model: Model) -> None:
    """Raises unless these data have the model's variables, in the roles that it gives them."""
    for name in (model.outcome, *model.predictors):
        if name not in data.variables or not data.variables[name].usable:
            raise RegressionError(f"These data have no variable called “{name[:60]}”.")
    if data.variables[model.outcome].kind != "number":
        raise RegressionError(f"The outcome, “{model.outcome}”, is not a number.")
    if model.outcome in model.predictors:
        raise RegressionError(f"“{model.outcome}” cannot be both the outcome and a predictor.")


def within_rules(data: Dataset, before: Model, wanted: Model) -> tuple[Model, str]:
    """The nearest model to `wanted` that breaks no rule which `before` kept, and a sentence on what that took."""
    wanted = wanted.with_predictors(name for name in wanted.predictors if name != wanted.outcome)
    check_names(data, wanted)
    known = [name for name in before.predictors if name in data.variables]
    unchecked = [name for name in wanted.predictors if name not in known or wanted.outcome != before.outcome]
    circular = [name for name in unchecked if is_made_from(data, name, wanted.outcome)]
    names = [name for name in wanted.predictors if name not in circular]

    joined: list[str] = []
    for name in [name for name in names if name not in known]:
        parts = _all_missing_parts(data, name, names)
        names[names.index(name) : names.index(name)] = parts
        joined += parts

    def lost_a_part(name: str) -> bool:
        return name in known and not set(_missing_parts(data, name, names)) <= set(_missing_parts(data, name, known))

    orphans: list[str] = []
    while more := list(filter(lost_a_part, names)):
        orphans += more
        names = [name for name in names if name not in more]

    outcome = data.label(wanted.outcome)
    sentences = (
        (circular, f"{_labels(data, circular)} cannot predict {outcome}: they are made from the same variable."),
        (joined, f"{_labels(data, joined)} came in too: an interaction or a square needs its parts."),
        (orphans, f"{_labels(data, orphans)} went out too: an interaction or a square needs its parts."),
    )
    return wanted.with_predictors(names), " ".join(sentence for found, sentence in sentences if found)


def concerns(data: Dataset, model: Model) -> list[str]:
    """What a reader must know about a model that breaks a rule, as one from a link may, or that loses cases."""
    found = []
    if circular := [name for name in model.predictors if is_made_from(data, name, model.outcome)]:
        found.append(
            f"{_labels(data, circular)} and the outcome are made from the same variable, so this R² means nothing."
        )
    for name in model.predictors:
        if parts := _missing_parts(data, name, model.predictors):
            found.append(f"{data.label(name)} is in the model without {_labels(data, parts)}, so its p can mislead.")
    used = {root for name in (model.outcome, *model.predictors) for root in data.lineage(name)}
    for name in filter(used.__contains__, data.variables):
        derived = data.variables[name].derived
        if derived and derived.kind == "log" and (rows := data.rows_without_logarithm(derived.sources[0])):
            found.append(f"{data.label(name)} is missing in {fmt.rows_text(rows, 4)}: 0 or less has no logarithm.")
        scale = data.variables[name].prepared
        if isinstance(scale, Scale) and scale.reversed_items and not any(map(data.suspected_codes, scale.sources)):
            found += filter(None, [impossible_answer(data, scale)])
        if codes := data.suspected_codes(name):
            shown = fmt.listing(map(fmt.exact, codes))
            found.append(f"In {data.label(name)}, {shown} may mean “no answer”. If so, make it missing under Data.")
    return found


def impossible_answer(data: Dataset, scale: Scale) -> str:
    """Empty unless an item lies beyond the ends around which the scale's items are reversed."""
    low, high = scale.ends
    for item in scale.sources:
        answers = data.sample(item)
        if len(odd := answers[(answers < low) | (answers > high)]):
            return (
                f"“{data.label(item)}” is {fmt.exact(odd.iloc[0])} in row {odd.index[0]}, outside {fmt.exact(low)} to "
                f"{fmt.exact(high)}. If that is a code for no answer, make it missing."
            )
    return ""


def is_made_from(data: Dataset, name: str, outcome: str) -> bool:
    """Whether they share a source. A gain may be predicted from one of its two parts, such as the score before."""
    lineage = data.lineage(name)
    (root,) = data.roots(outcome)
    if isinstance(prepared := data.variables[root].prepared, Difference):
        return all(lineage & data.lineage(part) for part in prepared.sources)
    return bool(lineage & data.lineage(outcome))


def _missing_parts(data: Dataset, name: str, predictors: Collection[str]) -> list[str]:
    """A centred or standardised variable stands in for the plain one, and the other way round."""
    derived = data.variables[name].derived
    if not (derived and derived.is_product):
        return []
    present = set(map(data.unscaled, predictors))
    return [part for part in derived.sources if data.unscaled(part) not in present]


def _all_missing_parts(data: Dataset, name: str, predictors: Collection[str]) -> list[str]:
    found: list[str] = []
    for part in _missing_parts(data, name, predictors):
        found += [*_all_missing_parts(data, part, [*predictors, *found]), part]
    return list(dict.fromkeys(found))


def _labels(data: Dataset, names: Iterable[str]) -> str:
    return fmt.listing(map(data.label, names), 3)
