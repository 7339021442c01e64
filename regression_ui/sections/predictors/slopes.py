"""Each b: its plot, its reading and its interval."""

import weakref

import streamlit as st

from regression_core import Fit, RegressionError
from regression_core import formatting as fmt
from regression_core.predictors import interpretations, sentences
from regression_core.predictors.bootstrap import DEFAULT_SEED, RESAMPLES, bootstrap
from regression_core.predictors.intervals import Intervals, robust, usual
from regression_core.predictors.tables import interval_table
from regression_ui import text
from regression_ui.figures.charts import show_chart
from regression_ui.figures.charts.predictors import coefficient_plot
from regression_ui.sections.predictors.layout import aside, bullets, deeper, has_slopes, picture_and_words, say
from regression_ui.state.workspace import Workspace

METHODS = {"usual": "Usual", "robust": "Robust (HC3)", "bootstrap": "Bootstrap"}
_RESAMPLED = "predictors-resampled"


def show_slopes(workspace: Workspace, model: Fit) -> None:
    if not has_slopes(model):
        return
    data, lead = workspace.data, st.container()
    picture, words = picture_and_words()
    with picture:
        chart = st.container()
        intervals = _choose_intervals(model)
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


def _choose_intervals(model: Fit) -> Intervals:
    row = st.container(horizontal=True, vertical_alignment="bottom")
    method = row.segmented_control(
        "The lines are 95% intervals",
        list(METHODS),
        default="usual",
        required=True,
        format_func=METHODS.__getitem__,
        key="predictors-method",
        persist_state="page",
    )
    try:
        if method == "robust":
            intervals = robust(model)
            aside("Robust intervals do not assume that the residuals have the same spread everywhere.")
            return intervals
        if method == "bootstrap":
            seed = row.number_input(
                "Seed", 0, 999_999, DEFAULT_SEED, key="predictors-seed", persist_state="page", width=130
            )
            intervals = _resampled(model, seed)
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


def _resampled(model: Fit, seed: int) -> Intervals:
    """The visitor's last bootstrap is kept, without keeping its data alive."""
    known = st.session_state.get(_RESAMPLED)
    if known is None or known[0]() is not model or known[1] != seed:
        known = st.session_state[_RESAMPLED] = (weakref.ref(model), seed, bootstrap(model, seed))
    return known[2]
