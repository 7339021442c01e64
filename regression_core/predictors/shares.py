"""R² split into what each predictor adds to the others, and a remainder that they share."""

from dataclasses import dataclass

from regression_core.fitting.comparison import Gain, contributions
from regression_core.fitting.fit import Fit

# A difference in R² below this is rounding.
NO_SHARE = 1e-12


@dataclass(frozen=True)
class Shares:
    """Shares of SSt. `shared` is R² less the unique shares, and is negative when suppression outweighs overlap."""

    alone: dict[str, float]
    unique: dict[str, float]
    shared: float
    tests: dict[str, Gain]

    @property
    def strengthened(self) -> list[str]:
        """The predictors that add visibly more to the others than they explain alone."""
        return [name for name, unique in self.unique.items() if unique - self.alone[name] >= 0.01]


def shares(model: Fit) -> Shares:
    tests = contributions(model)
    unique = {name: test.ss / model.ss_total for name, test in tests.items()}
    shared = model.r_squared - sum(unique.values())
    alone = {name: model.with_predictors([name]).r_squared for name in tests}
    return Shares(alone, unique, shared if abs(shared) > NO_SHARE else 0.0, tests)
