"""One visitor's data, model and view, shared by all pages."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from secrets import token_hex
from typing import Literal

from regression_core import Dataset, Fit, Model
from regression_core.data import changes
from regression_core.data.what_if import WhatIf
from regression_core.limits import MAX_CELLS

Tool = Literal["", "own-line", "sliders"]
EARLIER_KEPT = 4


@dataclass(frozen=True)
class View:
    axis: str = ""  # "" lets the model decide; else "cases", or "x:" and a predictor's name
    squares: bool = False
    tool: Tool = ""
    lecture: bool = False


@dataclass(eq=False)
class Workspace:
    dataset: Dataset
    model: Model
    view: View = field(default_factory=View)
    previous: tuple[str, ...] | None = None  # the predictors before the last change
    what_if: WhatIf = field(default_factory=WhatIf)  # seen on the stage only
    own_line: tuple[float, float] | None = None  # the student's b0 and b1
    earlier: list[Dataset] = field(default_factory=list)  # the visitor's own data sets that were replaced
    edition: str = field(default_factory=lambda: token_hex(4))  # new whenever a page replaces the data

    @classmethod
    def of(cls, dataset: Dataset, model: Model | None = None) -> "Workspace":
        return cls(dataset, model or dataset.starting_model())

    def fit(self) -> Fit:
        """The current model on the student's own data. Raises RegressionError if it cannot be fitted."""
        return self.dataset.fit(*self.model)

    def set_model(self, outcome: str, predictors: Sequence[str]) -> None:
        model = Model(outcome, tuple(name for name in dict.fromkeys(predictors) if name != outcome))
        if model != self.model:
            self.previous = self.model.predictors if outcome == self.model.outcome else None
            self.model, self.own_line = model, None

    def load(self, dataset: Dataset, model: Model | None = None) -> None:
        """Open other data. If they cannot be modelled this raises, and nothing changes."""
        model = model or dataset.starting_model()
        if self.dataset.is_private:
            self.earlier.insert(0, self.dataset)
        self.earlier = [kept for kept in self.earlier if kept is not dataset][:EARLIER_KEPT]
        while len(self.earlier) > 1 and sum(kept.frame.size for kept in self.earlier) > MAX_CELLS:
            self.earlier.pop()
        self.view = View()
        self._replace(dataset, model)

    def change(self, change: changes.Change) -> None:
        """Change the data and keep as much of the model as still fits. If this raises, nothing changes."""
        outcome, predictors = self.model
        self.revise(
            changes.apply(self.dataset, change), Model(change.renamed(outcome), tuple(map(change.renamed, predictors)))
        )

    def revise(self, dataset: Dataset, model: Model | None = None) -> None:
        """Take another version of the same data, such as the one before a change."""
        outcome, predictors = model or self.model
        if outcome not in dataset.names("number"):
            outcome = dataset.starting_model().outcome
        usable = set(dataset.names()) - {outcome}
        self.view = replace(self.view, axis="")
        self._replace(dataset, Model(outcome, tuple(name for name in predictors if name in usable)))

    def _replace(self, dataset: Dataset, model: Model) -> None:
        self.dataset, self.model, self.edition = dataset, model, token_hex(4)
        self.previous, self.what_if, self.own_line = None, WhatIf(), None
