"""A record together with its data. Each action gives a new Work, or raises and so changes nothing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from regression_core import formatting as fmt
from regression_core.data import changes, model_rules
from regression_core.data.changes import Change
from regression_core.data.dataset import Dataset
from regression_core.data.derived import DerivedKind
from regression_core.data.model import Model
from regression_core.data.suggestion import starting_model
from regression_core.data.what_if import WhatIf
from regression_core.errors import RegressionError
from regression_core.fitting.fit import Fit
from regression_core.limits import MAX_CHANGES
from regression_core.predictors.new_terms import with_term
from regression_core.record.record import OwnData, Record, Source, View
from regression_core.record.sources import changed_data
from regression_core.simulation.recipes import Recipe

WHAT_IF_GONE = "Your what-if edits in the Lab no longer apply."


@dataclass(frozen=True, eq=False)
class Work:
    source: Source
    original: Dataset  # as the source gives them
    changes: tuple[Change, ...]
    data: Dataset  # after the changes
    model: Model
    view: View
    notice: str = ""  # what the action that led here did besides what was asked

    @classmethod
    def open(cls, record: Record, original: Dataset) -> "Work":
        data, model = changed_data(record, original), record.model
        if model is None or not model.outcome:
            start, asked = starting_model(data), model or Model("")
            model = replace(asked, outcome=start.outcome, predictors=asked.predictors or start.predictors)
        model_rules.check_names(data, model)
        return cls(record.source, original, record.changes, data, model, View()).with_view(record.view)

    @cached_property
    def record(self) -> Record:
        return Record(self.source, self.changes, self.model, self.view)

    @cached_property
    def shown(self) -> Dataset:
        """The data with the what-if edits, as the Lab shows them."""
        return self.view.what_if.applied_to(self.data)

    @property
    def concerns(self) -> list[str]:
        return model_rules.concerns(self.data, self.model)

    @property
    def simpler(self) -> tuple[str, ...]:
        """The predictors to compare with: those before the last addition, else all but the last block or predictor."""
        predictors, previous = self.model.predictors, self.view.previous
        if previous and set(previous) < set(predictors):
            return previous
        last = self.model.in_blocks[-1] if self.model.blocks else predictors[-1:]
        rest = self.model.with_predictors(name for name in predictors if name not in last)
        return model_rules.within_rules(self.data, self.model, rest)[0].predictors

    def fit(self) -> Fit:
        return self.data.fit(*self.model)

    def with_view(self, view: View) -> "Work":
        on_axis = self.data.variables.get(view.axis[2:]) if view.axis.startswith("x:") else None
        if view.axis not in ("", "predicted", "cases") and not (on_axis and on_axis.usable):
            raise RegressionError("It asks for a view that does not exist.")
        work = replace(self, view=view)
        work.shown  # noqa: B018 - raises if the what-if edits do not suit the data
        return work

    def with_model(self, wanted: Model) -> "Work":
        """As near to this model as its rules allow."""
        model, notice = model_rules.within_rules(self.data, self.model, wanted)
        view = self.view
        if model.outcome != self.model.outcome:
            view = replace(view, previous=None, own_line=None)
        elif set(model.predictors) != set(self.model.predictors):
            view = replace(view, previous=self.model.predictors, own_line=None)
        return replace(self, model=model, view=view, notice=notice)

    def changed(self, change: Change) -> "Work":
        return self._on(changes.apply(self.data, change), (*self.changes, change), change.renamed)

    def with_term(self, kind: DerivedKind, sources: Sequence[str]) -> "Work":
        data, model = with_term(self.data, self.model, kind, sources)
        new = (variable.derived for name, variable in data.variables.items() if name not in self.data.variables)
        made = (changes.Derive(derived.kind, derived.sources) for derived in new if derived)
        work = self._on(data, (*self.changes, *made))
        previous = self.model.predictors if model.outcome == self.model.outcome else None
        axis = work.view.axis if set(self.model.predictors) <= set(model.predictors) else ""
        return replace(work, model=model, view=replace(work.view, previous=previous, axis=axis))

    def with_what_if_kept(self) -> "Work":
        kept = self.view.what_if.as_changes(self.data)
        return replace(self, view=replace(self.view, what_if=WhatIf()))._on(self.shown, (*self.changes, *kept))

    def without_changes(self) -> "Work":
        """Back to the original data. A centred, standardised or log variable gives way to its source."""

        def first_name(name: str) -> str:
            while (
                name in self.data.variables
                and (derived := self.data.variables[name].derived)
                and not derived.is_product
            ):
                name = derived.sources[0]
            for change in reversed(self.changes):
                name = change.former(name)
            return name

        return self._on(self.original, (), first_name)

    def with_recipe(self, recipe: Recipe, sample: Dataset) -> "Work":
        """Another sample, with as many of the changes and as much of the model as still apply."""
        return self._from(recipe, sample, lambda change: change.for_another_sample(recipe.n), "the new sample")

    def with_reading(self, data: Dataset) -> "Work":
        """The same file read in another way. Changes to single cases follow those cases to their new numbers."""
        before, after = self.original.file, data.file
        rows = before.cases_in(after) if before and after else {}
        old_n, new_n = len(self.original.frame), len(data.frame)
        if rows:
            rows |= {row: row - old_n + new_n for row in range(old_n + 1, len(self.data.frame) + 1)}
        work = self._from(OwnData(data.name), data, lambda change: change.on_rows(rows), "the file as it is read now")
        said = [work.notice, WHAT_IF_GONE * bool(self.view.what_if)]
        if not rows and (lost := sorted(self.data.left_out)):
            said.append(f"You had left out {fmt.rows_text(lost)}: that does not carry over to this reading.")
        work = replace(work, notice=" ".join(filter(None, said)))
        if work.model.outcome == self.model.outcome or work.model.predictors:
            return work
        return replace(work, model=starting_model(work.data))  # none of the old names is left

    def _from(self, source: Source, original: Dataset, suit: Callable[[Change], Change | None], what: str) -> "Work":
        data, kept, lost = original, [], []
        for change in self.changes:
            try:
                if not (suited := suit(change)):
                    raise RegressionError
                data = suited.applied_to(data)
                kept.append(suited)
            except RegressionError:
                lost.append(change.describe())
        moved = replace(self, source=source, original=original, view=replace(self.view, what_if=WhatIf()))
        work = moved._on(changes.replay(original, kept), tuple(kept))
        undone = f"This no longer applies to {what}: {fmt.listing(lost, 3)}." if lost else ""
        return replace(work, notice=f"{undone} {work.notice}".strip())

    def _on(self, data: Dataset, made: tuple[Change, ...], new_name: Callable[[str], str] = str) -> "Work":
        """The same model and view on another version of the data, as far as they still fit."""
        if len(made) > MAX_CHANGES:
            raise RegressionError(
                f"The limit is {fmt.count(MAX_CHANGES, 'change')}. Download the data and upload them to go on."
            )
        model, usable, said = self.model.renamed(new_name), set(data.names()), []
        if model.outcome not in data.names("number"):
            model = replace(model, outcome=starting_model(data).outcome)
            said.append(f"The outcome is now {data.label(model.outcome)}.")
        stay = [name for name in model.predictors if name in usable and name != model.outcome]
        if gone := [name for name in model.predictors if name not in stay]:
            said.append(f"{fmt.listing(map(self.data.label, gone), 3)} left the model.")
        before = replace(model.with_predictors(stay), outcome=new_name(self.model.outcome))
        model, ruled = model_rules.within_rules(data, before, model.with_predictors(stay))

        axis = self.view.axis
        if axis.startswith("x:"):
            axis = f"x:{new_name(axis[2:])}" if new_name(axis[2:]) in usable else ""
        simpler = tuple(map(new_name, self.view.previous or ())) if self.view.against else ()
        previous = simpler if simpler and set(simpler) < set(model.predictors) else None
        view = replace(self.view, axis=axis, previous=previous, own_line=None, what_if=WhatIf())
        work = Work(self.source, self.original, made, data, model, view)
        try:
            work = work.with_view(replace(view, what_if=self.view.what_if.renamed(new_name)))
        except RegressionError:
            said.append(WHAT_IF_GONE)
        return replace(work, notice=" ".join([*said, ruled]).strip())
