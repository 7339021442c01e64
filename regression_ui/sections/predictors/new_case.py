"""Predict a new case."""

import numpy as np
import streamlit as st

from regression_core import Dataset, Fit
from regression_core import formatting as fmt
from regression_core.data.reading import parse_number
from regression_core.predictors import line_sentences
from regression_core.predictors.chosen import chosen_intervals
from regression_core.predictors.new_cases import Value, groups_of, typical_case, values_of
from regression_core.predictors.prediction import asked_for, predict
from regression_ui import text
from regression_ui.figures.charts import show_chart
from regression_ui.figures.charts.predictors_cases import prediction_plot
from regression_ui.sections.predictors.layout import aside, picture_and_words, sample_note, say
from regression_ui.state.workspace import Workspace


def show_prediction(workspace: Workspace, model: Fit) -> None:
    data = workspace.data
    result = predict(data, model, _describe_case(data, model), chosen_intervals(model, workspace.model)[0])
    headline, *details = line_sentences.about_prediction(model, result, workspace.model)
    picture, words = picture_and_words()
    with picture:
        show_chart(prediction_plot(data, model, result), f"The new case among the others. {headline}")
    with words:
        st.markdown(f"**{text.markdown(headline)}**")
        say(line_sentences.about_own_units(data, model, result))
        if warning := line_sentences.about_extrapolation(model, result):
            st.warning(text.markdown(warning))
        say(*details)
        aside(sample_note(model))


def _describe_case(data: Dataset, model: Fit) -> dict[str, Value]:
    """Text boxes, because a number box does not take a decimal comma in every browser."""
    row = st.container(horizontal=True, vertical_alignment="bottom")
    case: dict[str, Value] = {}
    typed: dict[str, str] = {}
    typicals = typical_case(data, model)
    for name in asked_for(data, model):
        typical = typicals[name]
        label, key = text.markdown(model.label(name)), f"predictors-case:{data.name}:{name}"
        if isinstance(typical, str):
            case[name] = row.selectbox(
                label, groups_of(model, name), key=f"{key}:group", persist_state="page", width=165
            )
        else:
            decimals = fmt.decimals_for(float(values_of(model, name).std()), 2)
            start = np.format_float_positional(round(typical, decimals) + 0.0, trim="-")
            case[name] = typed[name] = row.text_input(label, start, key=key, persist_state="page", width=165)
    # Read only now, so that a refusal leaves every box on the page.
    numbers = {name: parse_number(entry) for name, entry in typed.items()}
    return case | {name: np.nan if number is None else number for name, number in numbers.items()}
