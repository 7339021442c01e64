"""Make derived terms, and see the lines that they give."""

import streamlit as st

from regression_core import Dataset, Fit
from regression_core.data.derived import DerivedKind
from regression_core.data.model_rules import is_made_from
from regression_core.predictors import line_sentences
from regression_core.predictors.simple_slopes import first_view, simple_slopes
from regression_core.predictors.structure import measured
from regression_core.predictors.tables import slope_table
from regression_ui import text
from regression_ui.figures.charts import show_chart
from regression_ui.figures.charts.predictors_cases import slopes_plot
from regression_ui.sections.predictors.layout import aside, deeper, has_slopes, picture_and_words, sample_note, say
from regression_ui.state.workspace import Workspace
from regression_ui.widgets.guard import guarded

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
        result = simple_slopes(data, model, *_choose_view(data, model))
        story = line_sentences.about_lines(model, result)
        with chart:
            show_chart(slopes_plot(data, model, result), f"The model's predictions as lines. {story}")
        held = f"Lines and dots are adjusted to {line_sentences.settings(model, result.held)}." if result.held else ""
        aside(held, sample_note(model))
    with verdict:
        say(story, *line_sentences.about_shape(data, model, result))
    deeper("Simple slopes and their tests", lambda: slope_table(model, result))


def _choose_view(data: Dataset, model: Fit) -> tuple[str, str | None]:
    """The widgets have no key, so that another model brings its own first view."""
    labels = {name: model.label(name) for name in measured(data, model)}
    focal, moderator = first_view(data, model)
    if len(labels) == 1:
        return focal, None
    row = st.container(horizontal=True)
    along = row.selectbox("Along", labels, list(labels).index(focal), text.titles(labels))
    others = [name for name in labels if name != along]
    if along == moderator:
        moderator = focal
    start = others.index(moderator) if moderator in others else None
    return along, row.selectbox("A line for each level of", others, start, text.titles(labels), placeholder="One line")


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
