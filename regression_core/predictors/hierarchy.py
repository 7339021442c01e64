"""Hierarchical regression: predictors enter in blocks, and each step is tested against the one before."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from regression_core.errors import RegressionError
from regression_core.fitting.fit import Fit
from regression_core.fitting.least_squares import OWN_PART
from regression_core.fitting.sums import Anova, f_test
from regression_core.predictors.structure import coordinates


@dataclass(frozen=True, eq=False)
class Step(Anova):
    """The model after a block has entered, and what that block added."""

    block: tuple[str, ...]
    ss_change: float
    df_change: int

    @property
    def r_squared_change(self) -> float:
        return self.ss_change / self.ss_total

    @property
    def f_change(self) -> float | None:
        return f_test(self.ss_change, self.df_change, self.ss_residual, self.df_residual)[0]

    @property
    def p_change(self) -> float | None:
        return f_test(self.ss_change, self.df_change, self.ss_residual, self.df_residual)[1]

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
    gains = coordinates(ordered) ** 2
    gains[gains < OWN_PART**2 * model.ss_total] = 0

    steps, k = [], 0
    for block in blocks:
        df_change = sum(term.predictor in block for term in ordered.terms)
        before, k = k, k + df_change
        steps.append(
            Step(
                n=model.n,
                df_model=k,
                ss_total=model.ss_total,
                ss_model=float(np.sum(gains[:k])),
                ss_residual=ordered.ss_residual + float(np.sum(gains[k:])),
                block=tuple(block),
                ss_change=float(np.sum(gains[before:k])),
                df_change=df_change,
            )
        )
    return steps
