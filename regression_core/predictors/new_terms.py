"""Make a derived term and give it its proper place in the model."""

from collections.abc import Sequence
from dataclasses import replace

from regression_core.data import changes
from regression_core.data.dataset import Dataset
from regression_core.data.derived import Derived, DerivedKind
from regression_core.data.model import Model
from regression_core.data.model_rules import is_made_from, within_rules
from regression_core.errors import RegressionError


def with_term(data: Dataset, model: Model, kind: DerivedKind, sources: Sequence[str]) -> tuple[Dataset, Model]:
    """The data with the new term, and a model that can be fitted on them.

    A square or an interaction joins its sources. A centred, standardised or log variable takes its source's
    place, also inside squares and interactions, and also if that source is the outcome.
    """
    data, name = _derive(data, kind, tuple(sources))
    joins = Derived(kind, tuple(sources)).is_product
    if not joins and sources[0] == model.outcome:
        model = replace(model, outcome=name)
    elif is_made_from(data, name, model.outcome):
        raise RegressionError(f"“{data.label(name)}” is made from the outcome, so it cannot be a predictor.")
    elif joins:
        model, _ = within_rules(data, model, model.with_predictors((*model.predictors, name)))
    else:
        swapped = {}
        for predictor in model.predictors:
            data, swapped[predictor] = _swap(data, predictor, sources[0], name)
        # A moderator is a measured variable, in whatever form it enters.
        model = replace(model.renamed(lambda old: swapped.get(old, old)), moderator=model.moderator)
        model = model.with_predictors((*model.predictors, name))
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
    if derived is None or not derived.is_product or new in derived.sources:
        return data, name
    sources = []
    for source in derived.sources:
        data, replacement = _swap(data, source, old, new)
        sources.append(replacement)
    return _derive(data, derived.kind, tuple(sources))
