"""What predictors do to one another: shares, b alone and together, added-variable plots and correlations."""

import streamlit as st

from regression_core import Fit, Model
from regression_core.predictors import sentences, tables
from regression_core.predictors.alone_and_together import added_variable, alone_and_together
from regression_core.predictors.chosen import about_tests, chosen_tests
from regression_core.predictors.correlations import correlation_matrix, term_correlations
from regression_core.predictors.shares import shares
from regression_ui import text
from regression_ui.figures.charts import show_chart
from regression_ui.figures.charts.predictors import alone_and_together_plot, correlation_plot, share_plot
from regression_ui.figures.charts.predictors_cases import added_variable_plot
from regression_ui.sections.predictors.layout import (
    aside,
    bullets,
    folded,
    has_slopes,
    picture_and_words,
    sample_note,
    say,
)
from regression_ui.state.workspace import Workspace
from regression_ui.widgets.tables import show_table


def show_overlap(workspace: Workspace, model: Fit) -> None:
    if has_slopes(model):
        _alone_and_together(workspace, model)
        folded("What each predictor adds to the others", lambda: _shares(model, workspace.model))
        folded("Added-variable plot", lambda: _added_variable(model))
        folded("Correlations, tolerance and VIF", lambda: _correlations(model, workspace.model))


def _shares(model: Fit, asked: Model) -> None:
    result = shares(model)
    story = sentences.about_shares(model, result)
    picture, words = picture_and_words()
    with picture:
        show_chart(share_plot(model, result), f"Unique and shared parts of R². {story[0]}")
    with words:
        say(*story)
        aside("A predictor's unique part is what it adds to all the others: R² drops that much without it.")
    tests = chosen_tests(model, asked)
    show_table(tables.share_table(model, result, tests))
    aside(about_tests(asked, tests.method))


def _alone_and_together(workspace: Workspace, model: Fit) -> None:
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
    folded("Each b, alone and together", lambda: _each_b(model, workspace.model))


def _each_b(model: Fit, asked: Model) -> None:
    method = chosen_tests(model, asked).method
    show_table(tables.alone_and_together_table(model, alone_and_together(model, method)))
    aside(about_tests(asked, method))


def _added_variable(model: Fit) -> None:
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


def _correlations(model: Fit, asked: Model) -> None:
    matrix, result = correlation_matrix(model), term_correlations(model)
    story = sentences.about_correlations(model, result)
    picture, words = picture_and_words()
    with picture:
        show_chart(correlation_plot(model, matrix), f"Correlation matrix. {story[0]}")
    with words:
        say(*story)
        if model.df_model > 1:
            aside("Overlap makes single slopes less certain. It does not bias them, or harm the predictions.")
    show_table(tables.collinearity_table(model, result))
    show_table(tables.correlation_table(model, matrix))
    aside(about_tests(asked))
