"""What predictors do to one another: shares, b alone and together, added-variable plots and correlations."""

import streamlit as st

from regression_core import Fit
from regression_core.predictors import sentences, tables
from regression_core.predictors.alone_and_together import added_variable, alone_and_together
from regression_core.predictors.correlations import correlation_matrix, term_correlations
from regression_core.predictors.shares import shares
from regression_ui import text
from regression_ui.figures.charts import show_chart
from regression_ui.figures.charts.predictors import alone_and_together_plot, correlation_plot, share_plot
from regression_ui.figures.charts.predictors_cases import added_variable_plot
from regression_ui.sections.predictors.layout import (
    aside,
    bullets,
    deeper,
    has_slopes,
    picture_and_words,
    sample_note,
    say,
)
from regression_ui.state.workspace import Workspace


def show_shares(workspace: Workspace, model: Fit) -> None:
    if not has_slopes(model):
        return
    result = shares(model)
    story = sentences.about_shares(model, result)
    picture, words = picture_and_words()
    with picture:
        show_chart(share_plot(model, result), f"Unique and shared parts of R². {story[0]}")
    with words:
        say(*story)
        aside("A predictor's unique part is how much R² drops when only that predictor is taken out.")
        aside(sentences.about_entanglement(workspace.data, model))
    deeper("Each predictor's share and F", lambda: tables.share_table(model, result))


def show_alone_and_together(workspace: Workspace, model: Fit) -> None:
    if not has_slopes(model):
        return
    result = alone_and_together(model)
    story = sentences.about_alone_and_together(model, result)
    picture, words = picture_and_words()
    with picture:
        show_chart(
            alone_and_together_plot(model, result), f"Each slope alone and with the other predictors. {story[0]}"
        )
    with words:
        bullets(map(text.markdown, story))
        aside(
            "Alone, a predictor also takes credit for whatever it correlates with.",
            "In company its b rests only on the part of it that the others cannot predict.",
        )
        aside(sentences.about_entanglement(workspace.data, model))
    deeper("Each b, alone and together", lambda: tables.alone_and_together_table(model, result))


def show_added_variable(workspace: Workspace, model: Fit) -> None:
    if not has_slopes(model):
        return
    labels = dict(zip((term.name for term in model.terms), model.term_labels, strict=True))
    picture, words = picture_and_words()
    with words:
        name = st.selectbox(
            "Term", labels, format_func=text.titles(labels), key="predictors-added", persist_state="page"
        )
        position = [term.name for term in model.terms].index(name)
        story = sentences.about_added_variable(model, position, term_correlations(model)["partial"].iloc[position])
        say(story)
        aside(
            "Look for a bend, and for single cases far to the left or right: those pull hardest on this b.",
            "SPSS calls this a partial regression plot.",
            sample_note(model),
        )
    with picture:
        show_chart(added_variable_plot(model, position, added_variable(model, position)), story)


def show_correlations(workspace: Workspace, model: Fit) -> None:
    if has_slopes(model):
        matrix, result = correlation_matrix(model), term_correlations(model)
        story = sentences.about_correlations(model, result)
        picture, words = picture_and_words()
        with picture:
            show_chart(correlation_plot(model, matrix), f"Correlation matrix. {story[0]}")
        with words:
            say(*story)
            aside(
                "Overlap makes single slopes less certain. It does not bias them, and it does not harm the predictions."
                * (model.df_model > 1)
            )
            aside(sentences.about_entanglement(workspace.data, model))
        deeper(
            "Zero-order, partial and part correlations; tolerance and VIF",
            lambda: tables.collinearity_table(model, result),
        )
        deeper("Correlation matrix", lambda: tables.correlation_table(model, matrix))
    deeper("Descriptives", lambda: tables.descriptive_table(model))
