"""All that was asked for, worked out once: the blocks, the intervals and the simple slopes."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from regression_core.data.dataset import Dataset
from regression_core.data.model import Model
from regression_core.fitting.fit import Fit
from regression_core.predictors.chosen import chosen_intervals
from regression_core.predictors.hierarchy import Step, hierarchy
from regression_core.predictors.intervals import Intervals
from regression_core.predictors.simple_slopes import SimpleSlopes, moderations, simple_slopes

# With more blocks than this, every step is tested but only the last one's coefficients are given.
MOST_MODELS = 6


@dataclass(frozen=True, eq=False)
class Steps:
    """A fit, with the `Model` that gives its blocks and its kind of interval. Without one: one block, as usual."""

    fit: Fit
    model: Model

    @classmethod
    def of(cls, fit: Fit, asked: Model | None) -> "Steps":
        return cls(fit, asked or Model(fit.outcome, fit.predictors))

    @cached_property
    def _chosen(self) -> tuple[Intervals, str]:
        return chosen_intervals(self.fit, self.model)

    @property
    def intervals(self) -> Intervals:
        return self._chosen[0]

    @property
    def refusal(self) -> str:
        """Why the intervals are the usual ones, though others were asked for."""
        return self._chosen[1]

    @cached_property
    def changes(self) -> list[Step]:
        """Empty if all predictors enter together."""
        return hierarchy(self.fit, self.model.in_blocks) if self.model.blocks else []

    @cached_property
    def models(self) -> dict[int, tuple[Fit, Intervals]]:
        """The models whose coefficients are reported, by the number of their step."""
        blocks, found = self.model.in_blocks, {}
        for number in range(1, len(blocks) if len(blocks) <= MOST_MODELS else 0):
            so_far = self.fit.with_predictors(list(chain(*blocks[:number])))
            found[number] = so_far, chosen_intervals(so_far, None if self.refusal else self.model)[0]
        return found | {len(blocks) or 1: (self.fit, self.intervals)}


@dataclass(frozen=True, eq=False)
class Analysis:
    steps: Steps
    data: Dataset

    @classmethod
    def of(cls, fit: Fit, data: Dataset, asked: Model | None = None) -> "Analysis":
        return cls(Steps.of(fit, asked), data)

    @property
    def fit(self) -> Fit:
        return self.steps.fit

    @cached_property
    def simple_slopes(self) -> list[SimpleSlopes]:
        """For each interaction."""
        pairs = moderations(self.data, self.fit, self.steps.model.moderator)
        return [simple_slopes(self.data, self.fit, *pair, self.steps.intervals) for pair in pairs]
