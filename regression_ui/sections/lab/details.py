"""What the Lab shows besides the stage: its tables and the Plotly figure."""

import streamlit as st

from regression_core import Fit, RegressionError
from regression_core.predictors.chosen import about_tests
from regression_core.results.tables import anova_table, coefficient_table
from regression_ui.stage import Result
from regression_ui.widgets.tables import table_html


def show_details(stage: Result) -> None:
    """The tables and the Plotly figure, for the same data as the stage."""
    current, view = stage.current, stage.current.work.view
    try:
        tables = current.results.get(("tables", current.work.model.predictors), lambda: _tables(current.fit))
    except RegressionError:
        return  # the stage says why
    if view.tool and current.shown().picture.own:
        st.caption("The tables describe the best line. They come back when you switch off “Fit it yourself”.")
        return
    warning = '<p class="what-if-note">With your what-if changes, not the real data.</p>' if view.what_if else ""
    if kind := about_tests(current.work.model):
        st.caption(f"{kind} Predictors and Report follow your choice of interval.")
    st.html(f'{warning}<div class="side-by-side">{tables}</div>')

    if st.toggle("Zoom in and download the figure", key="lab_plotly"):
        from regression_ui.figures.charts import show_chart
        from regression_ui.figures.charts.three_panels import three_panels

        image_format = st.radio("The camera button saves as", ("png", "svg"), format_func=str.upper, horizontal=True)
        figure = three_panels(current.shown().picture.scene, turn=view.turn)
        if view.what_if:
            figure.update_layout(title={"text": "With what-if changes", "x": 1, "y": 1})
        show_chart(figure, "The three panels, with zoom and hover", image_format, key="lab_figure")


def _tables(model: Fit) -> str:
    return "".join(f"<div>{table_html(table)}</div>" for table in (anova_table(model), coefficient_table(model)))
