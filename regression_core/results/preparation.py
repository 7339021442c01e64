"""How a prepared variable was made, in words that suit a page and a report alike."""

from regression_core import formatting as fmt
from regression_core.data.dataset import Dataset
from regression_core.data.prepared import Cut, Prepared, Recoded, Scale
from regression_core.fitting.fit import Fit


def prepared_variables(data: Dataset) -> dict[str, Prepared]:
    return {name: variable.prepared for name, variable in data.variables.items() if variable.prepared}


def prepared_for(model: Fit, data: Dataset) -> dict[str, Prepared]:
    """Those that the model's variables are made from, or that decide which cases are kept."""
    names = (model.outcome, *model.predictors, *(each.variable for each in data.conditions))
    used = set().union(*map(data.lineage, names))
    return {name: how for name, how in prepared_variables(data).items() if name in used}


def definition(data: Dataset, prepared: Prepared) -> str:
    """What follows "It is"."""
    labels = list(map(data.label, prepared.sources))
    if isinstance(prepared, Scale):
        text = f"the {prepared.score} of {fmt.count(len(labels), 'item')} ({', '.join(labels)})"
        if reverse := list(map(data.label, prepared.reversed_items)):
            text += (
                f", with {fmt.series(reverse)} reversed on a scale from {' to '.join(map(fmt.exact, prepared.ends))}"
            )
    elif isinstance(prepared, Recoded):
        text = f"{labels[0]} recoded ({_recoding(prepared)})"
    elif isinstance(prepared, Cut):
        text = f"{labels[0]} cut into groups ({', '.join(prepared.groups).lower()})"
    else:
        text = " minus ".join(labels)
    return text + f", but set by hand in {fmt.rows_text(sorted(prepared.by_hand))}" * bool(prepared.by_hand)


def missing_rule(scale: Scale) -> str:
    if scale.least == len(scale.sources):
        return "A score required an answer to every item."
    filled = ", and a missing item counted as the mean of the answered ones" if scale.score == "sum" else ""
    return f"A score required at least {scale.least} of the {len(scale.sources)} answers{filled}."


def _recoding(recoded: Recoded) -> str:
    sources: dict[str, list[str]] = {}
    for old, new in recoded.becomes.items():
        sources.setdefault("missing" if new is None else new if isinstance(new, str) else fmt.exact(new), []).append(
            old
        )
    changed = [f"{fmt.series(old)} as {new}" for new, old in sources.items() if old != [new]]
    return "; ".join(changed) or "every group kept"
