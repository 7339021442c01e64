"""Make derived terms, and see the lines that they give."""

from dataclasses import replace
from functools import partial

import streamlit as st

from regression_core import Fit
from regression_core.data.derived import DerivedKind
from regression_core.data.model_rules import is_made_from
from regression_core.predictors import line_sentences
from regression_core.predictors.chosen import chosen_intervals
from regression_core.predictors.simple_slopes import first_view, moderations, simple_slopes
from regression_core.predictors.slopes_panel import slopes_panel
from regression_core.predictors.structure import measured
from regression_core.predictors.tables import slope_table
from regression_core.results.sampling import drawn_positions
from regression_core.results.tables import Table
from regression_ui import text
from regression_ui.figures.charts import show_chart
from regression_ui.figures.charts.panel import panel_figure
from regression_ui.sections.predictors.layout import aside, deeper, has_slopes, picture_and_words, sample_note, say
from regression_ui.state.workspace import Workspace
from regression_ui.widgets.bound import bound
from regression_ui.widgets.guard import guarded

_VIEW = "predictors-lines"
KINDS: dict[DerivedKind, tuple[str, str]] = {
    "interaction": ("Interaction", "Lets the slope of one variable depend on another. Both join the model too."),
    "square": ("Square", "Lets the line bend once. The variable itself joins the model too."),
    "log": ("Log", "Makes each doubling count the same. It takes the variable's place, also as the outcome."),
    "centred": ("Centred", "Subtracts the mean, so that 0 means average. It takes the variable's place."),
    "standardised": ("Standardised", "Counts in standard deviations from the mean. It takes the variable's place."),
}


def show_curves(workspace: Workspace, model: Fit) -> None:
    data = workspace.data
    picture, words = picture_and_words()
    with words:
        verdict = st.container()
        _new_term(workspace, model)
    with picture:
        if not has_slopes(model):
            return
        chart = st.container()
        result = simple_slopes(data, model, *_choose_view(workspace, model))
        story = line_sentences.about_lines(model, result)
        with chart:
            figure = panel_figure(slopes_panel(data, model, result, drawn_positions(model.n)))
            show_chart(figure, f"The model's predictions as lines. {story}")
        held = f"Lines and dots are adjusted to {line_sentences.settings(model, result.held)}." if result.held else ""
        aside(held, sample_note(model))
    with verdict:
        say(story, *line_sentences.about_shape(data, model, result, workspace.model))

    def tested() -> Table:
        intervals, _ = chosen_intervals(model, workspace.model)
        return slope_table(model, simple_slopes(data, model, result.focal, result.moderator, intervals))

    deeper("Simple slopes and their tests", tested)


def _choose_view(workspace: Workspace, model: Fit) -> tuple[str, str | None]:
    """Another model brings its own first view. Which way round an interaction is taken belongs to the model."""
    data = workspace.data
    labels = {name: model.label(name) for name in measured(data, model)}
    pairs = moderations(data, model, workspace.model.moderator)
    chosen_for, focal, moderator = st.session_state.get(_VIEW, (None, "", None))
    if chosen_for != workspace.model or not {focal, moderator} <= {*labels, None}:
        focal, moderator = first_view(data, model, workspace.model.moderator)

    def choose(along: str, levels: str | None) -> None:
        with guarded():
            if (levels, along) in pairs:
                workspace.set_model(replace(workspace.model, moderator=levels or ""))
            st.session_state[_VIEW] = (workspace.model, along, levels)

    if len(labels) > 1:
        row, title = st.container(horizontal=True), text.titles(labels)
        along = bound("along", focal, lambda name: choose(name, focal if name == moderator else moderator))
        row.selectbox("Along", labels, format_func=title, **along)
        others, levels = [name for name in labels if name != focal], bound("levels", moderator, partial(choose, focal))
        row.selectbox("A line for each level of", others, None, title, placeholder="One line", **levels)
    return focal, moderator


def _new_term(workspace: Workspace, model: Fit) -> None:
    data = workspace.data
    with st.container(border=True):
        kind = st.pills(
            "Add a term",
            list(KINDS),
            default="interaction",
            required=True,
            format_func=lambda kind: KINDS[kind][0],
            key="predictors-kind",
        )
        aside(KINDS[kind][1], "It also becomes a chip in the Lab.")
        allowed = data.names("number", "category") if kind == "interaction" else data.names("number")
        if kind in ("interaction", "square"):
            allowed = [name for name in allowed if not is_made_from(data, name, model.outcome)]
        allowed = list(dict.fromkeys([*(name for name in model.predictors if name in allowed), *allowed]))
        title = text.titles({name: data.label(name) for name in allowed})

        row = st.container(horizontal=True)
        sources = [row.selectbox("Variable", allowed, format_func=title)]
        if kind == "interaction":
            sources.append(row.selectbox("With", [name for name in allowed if name != sources[0]], format_func=title))
        st.button(
            "Add to the model",
            key=f"add-term-{kind}-{sources}",  # so that a late second click cannot add what the list shows next
            type="primary",
            disabled=None in sources,
            on_click=_add,
            args=(workspace, kind, sources),
        )


def _add(workspace: Workspace, kind: DerivedKind, sources: list[str]) -> None:
    with guarded():
        workspace.take(workspace.work.with_term(kind, sources))
