"""How a model's terms hang together: by predictor, by the variables they are made from, and by repetition."""

from dataclasses import dataclass

import numpy as np

from regression_core.arrays import Floats, Mask
from regression_core.data.dataset import Dataset
from regression_core.fitting.fit import Fit
from regression_core.fitting.least_squares import centre
from regression_core.fitting.terms import Term, design_matrix, terms_of

# In standard deviations. A smaller difference between two columns is rounding.
NEGLIGIBLE = 1e-6


def has_groups(term: Term) -> bool:
    return any(factor.group is not None for factor in term.factors)


def root(data: Dataset, column: str) -> str:
    """The one measured variable that a column is computed from, or itself."""
    (name,) = data.roots(column)
    return name


def roots_of(data: Dataset, term: Term) -> list[str]:
    return [root(data, factor.column) for factor in term.factors]


def measured(data: Dataset, model: Fit) -> list[str]:
    """The measured variables that the predictions depend on, in the model's order."""
    return list(dict.fromkeys(name for term in model.terms for name in roots_of(data, term)))


def entangled(data: Dataset, model: Fit) -> list[str]:
    """The measured variables that feed several predictors, as with a square or an interaction."""
    feeds = [name for predictor in model.positions for name in data.roots(predictor)]
    return [name for name in measured(data, model) if feeds.count(name) > 1]


@dataclass(frozen=True, eq=False)
class Repeats:
    """The m terms without a slope. Among the cases used, their columns are means + (X − X̄) @ weights."""

    terms: tuple[Term, ...]
    means: Floats
    sds: Floats
    weights: Floats  # (k, m)

    def gaps(self, deviations: Floats, values: Floats) -> Floats:
        """How far new cases break those rules, in SDs. They have these rows of X − X̄, and these values of the terms."""
        scales = np.maximum(self.sds, NEGLIGIBLE * np.abs(self.means))
        return (values - self.means - deviations @ self.weights) / np.where(scales > 0, scales, 1)

    def only(self, places: list[int]) -> "Repeats":
        terms = tuple(self.terms[place] for place in places)
        return Repeats(terms, self.means[places], self.sds[places], self.weights[:, places])


def is_estimable(gaps: Floats) -> Mask:
    """For each row of gaps. False where the data say nothing, as for a combination of groups that no case has."""
    return np.asarray((np.abs(gaps) < NEGLIGIBLE).all(axis=-1))


def repeats(model: Fit) -> Repeats:
    terms = tuple(term for term in terms_of(model.columns, model.predictors, model.used) if term not in model.terms)
    means, deviations = centre(design_matrix(model.columns, terms, model.used))
    lengths = np.linalg.norm(deviations, axis=0)
    weights = model.decomposition.slopes(deviations)
    weights[np.abs(weights) * model.decomposition.lengths[:, None] <= NEGLIGIBLE * lengths] = 0
    weights[:, [term.predictor in model.constant for term in terms]] = 0
    return Repeats(terms, means, lengths / np.sqrt(model.df_total), weights)
