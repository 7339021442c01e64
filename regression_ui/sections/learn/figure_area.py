"""What a lesson hands to its figure."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from regression_core import Model
from regression_core import formatting as fmt
from regression_core.course.repeats import affordable
from regression_core.course.study import Study
from regression_core.record import OwnData, Record, View
from regression_ui.figures.charts import show_chart
from regression_ui.figures.lesson_sketches import Drawing
from regression_ui.figures.views import straight_axis
from regression_ui.sections.learn.live import Slider, show_live
from regression_ui.stage import Layout, show_stage
from regression_ui.stage.layout import Panel, Step, ToolButton
from regression_ui.state.workspace import Workspace

SIDE_BY_SIDE = 280  # the height of two charts in a row
STAGE = "lesson-stage"  # one for all lessons, so that no closed lesson's data stay in memory


@dataclass(frozen=True)
class FigureArea:
    """Until `revealed`, a figure holds still and keeps back whatever would answer the question."""

    study: Study
    revealed: bool
    key: str
    state: dict[str, Any]
    formulas: Callable[[Study], str]  # as HTML

    def chart(self, figure: go.Figure, alt: str, name: str = "chart") -> None:
        show_chart(figure, alt, key=f"{self.key}-{name}")

    def stage(
        self,
        panels: tuple[Panel, ...],
        reveal: Step,
        tools: tuple[ToolButton, ...] = (),
        view: View | None = None,
        results: bool = False,
    ) -> Study:
        """Shows the stage on a workspace of the lesson's own, and returns the study as the student left it."""
        study = self.study
        if self.state.get("data") is not study.data:
            model = Model(study.model.outcome, study.model.predictors)
            start = replace(view if view and self.revealed else View(), axis=straight_axis(study.model))
            record = Record(study.recipe or OwnData(study.data.name), model=model, view=start)
            self.state.update(data=study.data, workspace=Workspace(record, study.data))
        workspace: Workspace = self.state["workspace"]
        if workspace.model.predictors != study.model.predictors:
            workspace.set_predictors(study.model.predictors)
        tools = tools if self.revealed else ()
        layout = Layout(
            panels,
            chips=False,
            results=results,
            reveal=reveal,
            tools=tools,
            movable=self.revealed and bool(panels),
            fills_window=False,
        )
        shown = show_stage(workspace, STAGE, layout).shown
        data = workspace.work.shown
        model_now = shown.fit if shown else data.fit(*workspace.model)  # raises, and the lesson says why
        own = shown.picture.own if shown else None
        return study.with_(data=data, model=model_now, line=(own.b0, own.b1) if own else None)

    def with_model_from(self, models: Mapping[str, tuple[str, ...]]) -> "FigureArea":
        """Once revealed, the student chooses among these named lists of predictors, starting at the first."""
        if not self.revealed:
            return self
        first, key = next(iter(models)), f"{self.key}-model"
        name = st.segmented_control(
            "Model", models, default=first, required=True, key=key, label_visibility="collapsed"
        )
        return replace(self, study=self.study.with_(model=self.study.model.with_predictors(models[name])))

    def live(self, drawings: Sequence[Drawing], sliders: Sequence[Slider], study_at: Callable[..., Study]) -> None:
        """Drawings, and once revealed the sliders that move them and the formulas."""
        if self.revealed:
            show_live(f"{self.key}-live", drawings, sliders, study_at, self.formulas)
        else:
            show_live(f"{self.key}-still", drawings, (), lambda: self.study, lambda _: "")

    def redraw_button(self, words: str) -> Study:
        """The study with a seed that moves on at each press."""
        if st.button(words, key=f"{self.key}-repeat"):
            self.state["draws"] = self.state.get("draws", 0) + 1
        return self.study.with_(seed=self.study.seed + self.state.get("draws", 0))

    def repeat_buttons(self, once: str, most: int) -> Study:
        """Repeat once, ten times or `most` times. The first is done already; a full pile starts afresh."""
        limit = affordable(self.study.model.n, most)
        done, piles = self.state.get("repeats", (1, 0))
        with st.container(horizontal=True, gap="xsmall"):
            for words, more in ((once, 1), ("10 times", 10), (f"{fmt.count(limit)} times", limit)):
                if st.button(words, key=f"{self.key}-repeat-{words}"):
                    done, piles = (min(limit, done + more), piles) if done < limit else (min(limit, more), piles + 1)
        if limit < most:
            st.caption(f"With this many cases the computer stops at {fmt.count(limit)}, to stay quick.")
        self.state["repeats"] = done, piles
        return self.study.with_(count=done, seed=self.study.seed + piles)


Figure = Callable[[FigureArea], Study | None]
