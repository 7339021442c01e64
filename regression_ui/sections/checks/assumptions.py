"""The four assumptions. Each shows the model's residuals beside a simulated sample in which all is well."""

from collections.abc import Callable

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from regression_core import Fit
from regression_core import formatting as fmt
from regression_core.checks import findings, plots
from regression_core.checks.assumptions import standardised_residuals
from regression_core.checks.plots import Axis
from regression_core.results.tables import Table
from regression_ui import text
from regression_ui.figures.charts import checks as charts
from regression_ui.figures.charts import show_chart
from regression_ui.figures.charts.checks import Sample
from regression_ui.sections.checks.notes import show_finding, show_guidance
from regression_ui.state import visit
from regression_ui.widgets.tables import show_table

_SAMPLE = "checks_healthy_sample"
_SMALLEST_REACH = 3.0


def linearity(model: Fit) -> None:
    if not (model.terms or _has_row_order()):
        return
    axis = _finding_along_axis(model, findings.linearity)
    _compare(
        "linearity",
        model,
        {f"Residuals against {axis.title}, with their trend": lambda sample: charts.trend_plot(sample, axis)},
        lambda: findings.linearity_tests(model, axis),
    )


def spread(model: Fit) -> None:
    if not (model.terms or _has_row_order()):
        return
    axis = _finding_along_axis(model, findings.spread)
    _compare(
        "spread",
        model,
        {f"The spread of the residuals along {axis.title}": lambda sample: charts.spread_plot(sample, axis)},
        lambda: findings.spread_tests(model, axis),
    )


def normality(model: Fit) -> None:
    show_finding(findings.normality(model))
    _compare(
        "normality",
        model,
        {"Histogram of the residuals": charts.histogram, "Q-Q plot of the residuals": charts.quantile_plot},
        lambda: findings.normality_tests(model),
    )


def independence(model: Fit) -> None:
    if not _has_row_order():
        st.markdown("Whether the cases are independent follows from how the data were collected.")
        return
    axis = plots.order_axis(model)
    show_finding(findings.independence(model))
    _compare(
        "independence",
        model,
        {"Residuals in row order": lambda sample: charts.order_plot(sample, axis)},
        lambda: findings.independence_tests(model),
    )


def _has_row_order() -> bool:
    """If not, says so. Without a predictor, the row number is all that the residuals can be plotted against."""
    if is_weighted := visit.current().data.is_weighted:
        show_finding(findings.NO_ROW_ORDER)
    return not is_weighted


def _finding_along_axis(model: Fit, find: Callable[[Fit, Axis], findings.Finding]) -> Axis:
    """The sentence, beside the list that chooses what it is about."""
    sentence, picker = st.columns([3, 1], vertical_alignment="center")
    with picker:
        axis = _pick_axis(model)
    with sentence:
        show_finding(find(model, axis))
    return axis


def _pick_axis(model: Fit) -> Axis:
    names = plots.variables_of(model)
    if not names:
        return plots.order_axis(model)
    title = text.titles({"": "Predicted values"} | {name: model.label(name) for name in names})
    only_groups = all(model.columns[name].groups is not None for name in names)
    name = st.selectbox(
        "Plot the residuals against",
        ["", *names],
        index=int(only_groups),
        format_func=lambda name: f"Against: {title(name)}",
        label_visibility="collapsed",
    )
    return plots.variable_axis(model, name) if name else plots.predicted_axis(model)


def _compare(
    check: str, model: Fit, painters: dict[str, Callable[[Sample], go.Figure]], tests: Callable[[], Table]
) -> None:
    """`painters` maps each chart's description to the function that draws it."""
    real = standardised_residuals(model)
    healthy = plots.healthy_residuals(model, st.session_state.get(_SAMPLE, 0))
    reach = 1.08 * max(_SMALLEST_REACH, float(np.abs(real).max()), float(np.abs(healthy).max()))

    own, simulated, words = st.columns([3, 3, 2])
    with own:
        st.markdown("##### Your model")
        for alt, paint in painters.items():
            show_chart(paint(Sample(model, real, reach, is_real=True)), alt)
    with simulated:
        st.markdown(f"##### When all is well, at N = {fmt.count(model.n)}")
        for alt, paint in painters.items():
            show_chart(paint(Sample(model, healthy, reach, is_real=False)), f"{alt}, in a simulated sample")
    with words:
        show_guidance(check, model.n)
        st.button(
            "Simulate another sample",
            icon=":material/refresh:",
            help="The grey plot keeps your predictor values and draws new, well-behaved errors. "
            "Try a few to see how much chance alone can do.",
            on_click=_next_sample,
        )
    with (details := st.expander("Tests and numbers", key="checks_tests", on_change="rerun")):
        if details.open:
            show_table(tests())


def _next_sample() -> None:
    st.session_state[_SAMPLE] = st.session_state.get(_SAMPLE, 0) + 1
