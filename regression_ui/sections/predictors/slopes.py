"""Each b: its plot, its reading and its interval."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from regression_core import Fit
from regression_core import formatting as fmt
from regression_core.data.model import MAX_SEED
from regression_core.predictors import interpretations, sentences
from regression_core.predictors.bootstrap import RESAMPLES
from regression_core.predictors.chosen import chosen_intervals
from regression_core.predictors.group_means import categories_of, group_means, group_tables
from regression_core.predictors.intervals import Intervals
from regression_core.predictors.tables import interval_table
from regression_ui import text
from regression_ui.figures.charts import show_chart
from regression_ui.figures.charts.predictors import coefficient_plot
from regression_ui.sections.predictors.layout import aside, bullets, deeper, folded, has_slopes, picture_and_words, say
from regression_ui.state.workspace import Workspace
from regression_ui.widgets.bound import bound
from regression_ui.widgets.numbers import whole_field
from regression_ui.widgets.tables import show_table

METHODS = {"usual": "Usual", "robust": "Robust (HC3)", "bootstrap": "Bootstrap"}
KINDS = {"usual": "", "robust": "robust ", "bootstrap": "bootstrap "}


def show_slopes(workspace: Workspace, model: Fit) -> None:
    if not has_slopes(model):
        return
    data, (intervals, refusal) = workspace.data, chosen_intervals(model, workspace.model)
    verdict = sentences.about_intervals(model, intervals)
    with st.container():
        say(verdict)
        if refusal:
            st.info(text.markdown(refusal))
    picture, words = picture_and_words()
    with picture:
        show_chart(coefficient_plot(model, intervals), f"Coefficient plot. {verdict}")
        aside(f"The lines are {KINDS[intervals.method]}95% intervals.")
    with words:
        bullets(
            f"**{text.markdown(label)}.** {text.markdown(sentence)}"
            for label, sentence in interpretations.interpretations(data, model)
        )
        say(*sentences.about_groups(model, intervals))
        aside(interpretations.proviso(data, model))
        if len(model.predictors) == 1:
            aside("Add a second predictor above to see what each one adds.")
    deeper(
        "Coefficients: b, SE, β, t, p and interval",
        lambda: interval_table(model, intervals),
        interpretations.intercept_interpretation(data, model),
    )
    if categories_of(model):
        folded("Adjusted means, and which groups differ", lambda: _show_groups(model, intervals))
    folded("Robust or bootstrap intervals", lambda: _choose_intervals(workspace, intervals))


def _show_groups(model: Fit, intervals: Intervals) -> None:
    for name in categories_of(model):
        for table in group_tables(model, group_means(model, name, intervals)):
            show_table(table)


def _choose_intervals(workspace: Workspace, intervals: Intervals) -> None:
    def adopt(name: str, value: Any) -> None:
        workspace.set_model(replace(workspace.model, **{name: value}))

    row = st.container(horizontal=True, vertical_alignment="bottom")
    row.segmented_control(
        "Kind of interval, here and in the report",
        list(METHODS),
        required=True,
        format_func=METHODS.__getitem__,
        **bound("interval", workspace.model.interval, partial(adopt, "interval")),
    )
    if workspace.model.interval == "bootstrap":
        with row:
            whole_field("Seed", "seed", workspace.model.seed, range(MAX_SEED + 1), partial(adopt, "seed"), width=130)
    skipped = RESAMPLES - intervals.resamples if intervals.resamples else 0
    aside(
        "Robust intervals do not assume that the residuals have the same spread everywhere.",
        f"The bootstrap takes the middle 95% of each b over {fmt.count(RESAMPLES)} resamples of the cases;",
        "the same seed gives the same result.",
        f"Skipped: {fmt.count(skipped)} that could not be fitted." if skipped else "",
    )
