"""Each b: its plot, its reading and its interval."""

from dataclasses import replace
from typing import Any

import streamlit as st

from regression_core import Fit, RegressionError
from regression_core import formatting as fmt
from regression_core.data.model import MAX_SEED
from regression_core.predictors import interpretations, sentences
from regression_core.predictors.bootstrap import RESAMPLES, bootstrap
from regression_core.predictors.intervals import Intervals, robust, usual
from regression_core.predictors.tables import interval_table
from regression_ui import text
from regression_ui.figures.charts import show_chart
from regression_ui.figures.charts.predictors import coefficient_plot
from regression_ui.sections.predictors.layout import aside, bullets, deeper, has_slopes, picture_and_words, say
from regression_ui.state.workspace import Workspace
from regression_ui.widgets.bound import bound

METHODS = {"usual": "Usual", "robust": "Robust (HC3)", "bootstrap": "Bootstrap"}


def show_slopes(workspace: Workspace, model: Fit) -> None:
    if not has_slopes(model):
        return
    data, lead = workspace.data, st.container()
    picture, words = picture_and_words()
    with picture:
        chart = st.container()
        intervals = _choose_intervals(workspace, model)
        verdict = sentences.about_intervals(model, intervals)
        with chart:
            show_chart(coefficient_plot(model, intervals), f"Coefficient plot. {verdict}")
    with lead:
        say(verdict)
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


def _choose_intervals(workspace: Workspace, model: Fit) -> Intervals:
    def setting(name: str) -> dict[str, Any]:
        shown = getattr(workspace.model, name)
        return bound(name, shown, lambda value: workspace.set_model(replace(workspace.model, **{name: value})))

    method, seed = workspace.model.interval, workspace.model.seed
    row = st.container(horizontal=True, vertical_alignment="bottom")
    row.segmented_control(
        "The lines are 95% intervals",
        list(METHODS),
        required=True,
        format_func=METHODS.__getitem__,
        **setting("interval"),
    )
    try:
        if method == "robust":
            intervals = robust(model)
            aside("Robust intervals do not assume that the residuals have the same spread everywhere.")
            return intervals
        if method == "bootstrap":
            row.number_input("Seed", 0, MAX_SEED, width=130, **setting("seed"))
            intervals = bootstrap(model, seed)
            skipped = RESAMPLES - intervals.resamples
            aside(
                f"The middle 95% of each b over {fmt.count(RESAMPLES)} resamples of the cases.",
                f"Skipped: {fmt.count(skipped)} that could not be fitted." if skipped else "",
                "The same seed gives the same result.",
            )
            return intervals
    except RegressionError as error:
        st.info(text.markdown(f"{error} The usual results are shown."))
    return usual(model)
