"""Hierarchical regression: predictors enter in blocks, and each step is tested against the one before."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from regression_core.errors import RegressionError
from regression_core.fitting.comparison import entering_in_order
from regression_core.fitting.fit import Fit
from regression_core.fitting.sums import Anova


@dataclass(frozen=True, eq=False)
class Step(Anova):
    """The model after a block has entered, and what that block added."""

    block: tuple[str, ...]
    ss_change: float
    df_change: int
    f_change: float | None
    p_change: float | None

    @property
    def r_squared_change(self) -> float:
        return self.ss_change / self.ss_total

    @property
    def aic(self) -> float | None:
        """N·ln(SSr / N) + 2(k + 1), as in SPSS. Undefined for a perfect fit."""
        return self._criterion(2)

    @property
    def bic(self) -> float | None:
        return self._criterion(math.log(self.n))

    def _criterion(self, penalty: float) -> float | None:
        if self.is_perfect:
            return None
        return self.n * math.log(self.ss_residual / self.n) + penalty * (self.df_model + 1)


def likelihood_constants(n: int) -> tuple[float, float]:
    """What R and jamovi add to every AIC and to every BIC: they keep the whole likelihood and count σ too."""
    constant = n * (1 + math.log(2 * math.pi))
    return constant + 2, constant + math.log(n)


def hierarchy(model: Fit, blocks: Sequence[Sequence[str]]) -> list[Step]:
    """A step for each block, all on the cases of `model`, from one fit with the predictors in this order."""
    order = tuple(name for block in blocks for name in block)
    if sorted(order) != sorted(model.predictors):
        raise RegressionError("Put each of the model's predictors in exactly one block.")
    ordered = model if order == model.predictors else model.with_predictors(order)
    if ordered.df_model != model.df_model:
        raise RegressionError(
            "Some predictors repeat each other so nearly that rounding would decide their shares. "
            "Centre any variable that is far from 0, or take one of them out."
        )
    return [
        Step(so_far.n, so_far.df_model, so_far.ss_total, so_far.ss_model, so_far.ss_residual, tuple(block), *added)
        for block, (so_far, added) in zip(blocks, entering_in_order(ordered, blocks), strict=True)
    ]
