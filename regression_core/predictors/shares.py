"""R² split into what each predictor alone can supply, and a remainder that they share."""

from dataclasses import dataclass
from typing import NamedTuple

from regression_core.fitting.fit import Fit
from regression_core.fitting.least_squares import OWN_PART
from regression_core.fitting.sums import f_test, sum_of_squares
from regression_core.predictors.structure import coordinates, own_directions, positions

# A difference in R² below this is rounding.
NO_SHARE = 1e-12


class Contribution(NamedTuple):
    """What a predictor's slopes add when they enter last."""

    ss: float
    df: int
    f_ratio: float | None
    p_value: float | None


def contributions(model: Fit) -> dict[str, Contribution]:
    """For every predictor with a slope, from the model's own decomposition. Left-out terms stay out."""
    explained = coordinates(model)
    found = {}
    for name, terms in positions(model).items():
        ss = sum_of_squares(own_directions(model, terms).T @ explained)
        ss = ss if ss > OWN_PART**2 * model.ss_total else 0.0
        found[name] = Contribution(ss, len(terms), *f_test(ss, len(terms), model.ss_residual, model.df_residual))
    return found


@dataclass(frozen=True)
class Shares:
    """Shares of SSt. `shared` is R² less the unique shares, and is negative when suppression outweighs overlap."""

    alone: dict[str, float]
    unique: dict[str, float]
    shared: float
    tests: dict[str, Contribution]

    @property
    def strengthened(self) -> list[str]:
        """The predictors that add visibly more in company than they explain alone."""
        return [name for name, unique in self.unique.items() if unique - self.alone[name] >= 0.01]


def shares(model: Fit) -> Shares:
    tests = contributions(model)
    unique = {name: test.ss / model.ss_total for name, test in tests.items()}
    shared = model.r_squared - sum(unique.values())
    alone = {name: model.with_predictors([name]).r_squared for name in tests}
    return Shares(alone, unique, shared if abs(shared) > NO_SHARE else 0.0, tests)
