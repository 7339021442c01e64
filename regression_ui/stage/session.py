"""What Python remembers about one stage, and how the stage's state maps onto a workspace."""

from dataclasses import dataclass, field, replace
from typing import Any

from regression_core import Dataset, Model, Recipe, RegressionError
from regression_core.data import changes
from regression_core.data.what_if import WhatIf
from regression_ui.state import links
from regression_ui.state.workspace import View, Workspace

State = dict[str, Any]

LONGEST_NAME = 80


@dataclass(eq=False)
class StageSession:
    workspace: Workspace
    seq: int = 0  # the number of the newest state received
    context: int = 0  # the stage counts its changes other than to the predictors, and gets the count back
    first: list[str] = field(default_factory=list)  # the chips in view, which are answered ahead first
    anchor: Recipe | None = None  # the recipe when the sliders opened; it sets their ranges
    refusal: str = ""  # why the newest state's data could not be generated
    _edited: tuple[Dataset, WhatIf, Dataset] | None = None

    @property
    def data(self) -> Dataset:
        """The data that the stage shows: the student's, with any what-if changes."""
        source = (self.workspace.dataset, self.workspace.what_if)
        if not self.workspace.what_if:
            self._edited = None
            return self.workspace.dataset
        if self._edited is None or self._edited[:2] != source:
            self._edited = (*source, source[1].applied_to(source[0]))
        return self._edited[2]

    def state(self) -> State:
        workspace = self.workspace
        view, what_if, recipe = workspace.view, workspace.what_if, workspace.dataset.origin
        settings = ("n", "slopes", "noise", "seed")
        return {
            "context": self.context,
            "first": self.first,
            "outcome": workspace.model.outcome,
            "predictors": workspace.model.predictors,
            "previous": workspace.previous,
            "axis": view.axis,
            "squares": view.squares,
            "tool": view.tool,
            "lecture": view.lecture,
            "ownLine": workspace.own_line,
            "recipe": {name: getattr(recipe, name) for name in settings} if isinstance(recipe, Recipe) else None,
            "whatIf": {
                "moved": [(row, *cell) for row, cells in what_if.moved.items() for cell in cells.items()],
                "added": list(what_if.added.items()),
                "removed": sorted(what_if.removed),
            },
        }

    def receive(self, state: State) -> None:
        """Take over the stage's whole state, unless it is an old one or is about data that were replaced."""
        if state["seq"] <= self.seq:
            return
        self.seq = state["seq"]
        workspace = self.workspace
        if state["edition"] != workspace.edition:
            return
        self.context, self.first, self.refusal = state["context"], state["first"], ""
        try:
            self._regenerate(state["recipe"])
        except RegressionError as error:
            self.refusal = str(error)
        workspace.model = Model(state["outcome"], tuple(state["predictors"]))
        workspace.previous = None if state["previous"] is None else tuple(state["previous"])
        workspace.view = View(state["axis"], state["squares"], state["tool"], state["lecture"])
        workspace.own_line = state["ownLine"] and (float(state["ownLine"][0]), float(state["ownLine"][1]))
        workspace.what_if = _what_if(state["whatIf"])
        if state.get("keepAs"):
            copy = replace(self.data, name=state["keepAs"][:LONGEST_NAME], notes=("A copy with what-if changes.",))
            view = workspace.view
            workspace.load(copy, workspace.model)
            workspace.view = replace(view, tool="")

    def _regenerate(self, settings: State | None) -> None:
        data = self.workspace.dataset
        if settings and isinstance(data.origin, Recipe):
            recipe = replace(
                data.origin,
                n=int(settings["n"]),
                slopes=tuple(map(float, settings["slopes"])),
                noise=float(settings["noise"]),
                seed=int(settings["seed"]),
            )
            if recipe != data.origin:
                self.workspace.dataset = changes.replay(links.generated(recipe), data.changes)


def _what_if(edits: State) -> WhatIf:
    moved: dict[int, dict[str, float]] = {}
    for row, column, value in edits["moved"]:
        moved.setdefault(row, {})[column] = float(value)
    return WhatIf(moved, dict(edits["added"]), frozenset(edits["removed"]))
