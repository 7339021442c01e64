"""The change that adds a computed variable."""

from dataclasses import dataclass, replace

from regression_core.data.changes.base import Change
from regression_core.data.dataset import Dataset, Variable
from regression_core.data.derived import Derived, DerivedKind
from regression_core.errors import RegressionError


@dataclass(frozen=True)
class Derive(Change):
    """Add a derived variable, called `name`."""

    code = "term"
    kind: DerivedKind
    sources: tuple[str, ...]

    @property
    def name(self) -> str:
        return Derived(self.kind, self.sources).title(*self.sources)

    def applied_to(self, data: Dataset) -> Dataset:
        is_interaction = self.kind == "interaction"
        kinds = ("number", "category") if is_interaction else ("number",)
        allowed = {name for name in self.sources if name in data.variables and data.variables[name].kind in kinds}
        if not len(allowed) == len(self.sources) == 1 + is_interaction:
            needs = "two different variables" if is_interaction else "one numeric variable"
            raise RegressionError(f"This kind of term is made from {needs}.")
        derived = Derived(self.kind, self.sources)
        label = derived.title(*map(data.label, self.sources))
        if self.name in data.variables:
            raise RegressionError(f"“{label}” exists already.")
        variable = Variable(label, "interaction" if is_interaction else "number", derived=derived)
        return replace(data, variables={**data.variables, self.name: variable})

    def check(self, before: Dataset, after: Dataset) -> None:
        if self.kind == "log" and (rows := before.rows_without_logarithm(self.sources[0])):
            label = before.label(self.sources[0])
            raise RegressionError(f"A logarithm needs values above 0, but “{label}” is 0 or less in row {rows[0]}.")

    def describe(self) -> str:
        return f"Added {self.name}"
