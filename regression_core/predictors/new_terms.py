"""Make a derived term and give it its proper place in the model."""

from collections.abc import Sequence

from regression_core.data import changes
from regression_core.data.dataset import Dataset, Model
from regression_core.data.derived import Derived, DerivedKind
from regression_core.errors import RegressionError


def with_term(data: Dataset, model: Model, kind: DerivedKind, sources: Sequence[str]) -> tuple[Dataset, Model]:
    """The data with the new term, and a model that can be fitted on them.

    A square or an interaction joins its sources. A centred, standardised or log variable takes its source's
    place, also inside squares and interactions, and also if that source is the outcome.
    """
    data, name = _derive(data, kind, tuple(sources))
    outcome, predictors = model
    joins = kind in ("square", "interaction")
    if not joins and sources[0] == outcome:
        outcome = name
    elif data.roots(name) & data.roots(outcome):
        raise RegressionError(f"“{data.label(name)}” is made from the outcome, so it cannot be a predictor.")
    elif joins:
        predictors = (*predictors, *sources, name)
    else:
        swapped = []
        for predictor in predictors:
            data, replacement = _swap(data, predictor, sources[0], name)
            swapped.append(replacement)
        predictors = (*swapped, name)

    model = Model(outcome, tuple(dict.fromkeys(predictors)))
    data.fit(*model)
    return data, model


def _derive(data: Dataset, kind: DerivedKind, sources: tuple[str, ...]) -> tuple[Dataset, str]:
    """A term that was made before is used again. A × B is B × A."""
    for name, variable in data.variables.items():
        if variable.derived in (Derived(kind, sources), Derived(kind, sources[::-1])):
            return data, name
    change = changes.Derive(kind, sources)
    return changes.apply(data, change), change.name


def _swap(data: Dataset, name: str, old: str, new: str) -> tuple[Dataset, str]:
    if name == old:
        return data, new
    derived = data.variables[name].derived
    if derived is None or derived.kind not in ("square", "interaction") or new in derived.sources:
        return data, name
    sources = []
    for source in derived.sources:
        data, replacement = _swap(data, source, old, new)
        sources.append(replacement)
    return _derive(data, derived.kind, tuple(sources))
