"""What Python remembers about one stage, and how the stage's state maps onto a workspace."""

from dataclasses import dataclass, field, replace
from typing import Any

from regression_core import Dataset, Recipe, RegressionError, Work
from regression_core.data.what_if import WhatIf
from regression_core.record import View
from regression_core.record.sources import data_of
from regression_ui.server import memory
from regression_ui.state.workspace import Workspace

State = dict[str, Any]


@dataclass(eq=False)
class StageSession:
    workspace: Workspace
    seq: int = 0  # the number of the newest state received
    context: int = 0  # the stage counts its changes other than to the predictors, and gets the count back
    first: list[str] = field(default_factory=list)  # the chips in view, which are answered ahead first
    anchor: Recipe | None = None  # the recipe when the sliders opened; it sets their ranges
    refusal: str = ""  # why the newest state's data could not be generated

    @property
    def work(self) -> Work:
        return self.workspace.work

    @property
    def data(self) -> Dataset:
        return self.work.shown

    def state(self) -> State:
        workspace = self.workspace
        view, recipe = workspace.record.view, workspace.record.recipe
        settings = ("n", "slopes", "noise", "seed")
        return {
            "context": self.context,
            "first": self.first,
            "outcome": workspace.model.outcome,
            "predictors": workspace.model.predictors,
            "previous": view.previous,
            "axis": view.axis,
            "squares": view.squares,
            "tool": view.tool,
            "lecture": view.lecture,
            "ownLine": view.own_line,
            "recipe": {name: getattr(recipe, name) for name in settings} if recipe else None,
            "whatIf": view.what_if,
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
            work = self._regenerated(state["recipe"])
            model = replace(work.model.with_predictors(state["predictors"]), outcome=state["outcome"])
            moved, added, removed = (state["whatIf"][name] for name in ("moved", "added", "removed"))
            what_if = WhatIf(tuple(map(tuple, moved)), tuple(map(tuple, added)), tuple(removed)).at_source(self.data)
            previous = None if state["previous"] is None else tuple(state["previous"])
            line = state["ownLine"] and tuple(state["ownLine"])
            view = View(state["axis"], state["squares"], state["tool"], state["lecture"], line, previous, what_if)
            work = work.with_model(model).with_view(view)
            keep = bool(state.get("keepAs"))
            workspace.take(work.with_what_if_kept() if keep else work, from_stage=not keep)
        except RegressionError as error:
            self.refusal = str(error)

    def _regenerated(self, settings: State | None) -> Work:
        work, now = self.work, self.workspace.record.recipe
        if not (settings and now):
            return work
        slopes = tuple(map(float, settings["slopes"]))
        recipe = replace(
            now, n=int(settings["n"]), slopes=slopes, noise=float(settings["noise"]), seed=settings["seed"]
        )
        return work if recipe == now else work.with_recipe(recipe, data_of(recipe, {}, memory.check_room))
