"""Find the cases that steer the model, see it without one, leave it out, and put it back."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd
import streamlit as st

from regression_core import Dataset, Fit, RegressionError, Work
from regression_core.arrays import Integers
from regression_core.checks import case_tables, plots
from regression_core.checks.case_tables import MEASURES
from regression_core.checks.influence import by_influence, case_statistics, without_case
from regression_core.data import changes
from regression_ui import text
from regression_ui.figures.charts import checks_cases as charts
from regression_ui.figures.charts import show_chart
from regression_ui.sections.checks.notes import show_finding, show_guidance
from regression_ui.state import visit
from regression_ui.widgets.bound import bound
from regression_ui.widgets.downloads import offer_table
from regression_ui.widgets.guard import guarded
from regression_ui.widgets.tables import show_table

_PLOT, _PICKER, _CHOSEN = "checks_influence", "checks_case", "checks_chosen"
_PICK = "checks_pick"
_pick_dot = st.components.v2.component(
    "regression_pick_dot", js=Path(__file__).with_name("pick_dot.js").read_text(encoding="utf-8")
)
MOST_PUT_BACK_BUTTONS = 6


def cases(model: Fit) -> None:
    data = visit.current().data
    statistics = case_statistics(model)
    ranked = _drawn_by_influence(statistics)
    rows: list[int] = statistics.index[ranked].tolist()
    edition, row = st.session_state.get(_CHOSEN, ("", 0))
    if edition != visit.current().edition or row not in rows:
        row = case_tables.case_to_check(model, statistics)
    position = int(ranked[rows.index(row)])

    show_finding(case_tables.influence_finding(model, statistics, is_weighted=data.is_weighted))
    picture, comparison = st.columns(2, gap="medium")
    with picture:
        st.html(Path(__file__).with_name("cases.css"))
        st.markdown("##### Larger dots have more influence. Click or tap one")
        show_chart(
            charts.influence_plot(statistics, ranked, position),
            "Each case's studentised residual against its leverage. The list beside it chooses a case too.",
            key=_PLOT,
        )
        _pick_dot(key=_PICK, data={"chart": f".st-key-{_PLOT}"}, on_row_change=_choose_picked)
        show_table(case_tables.case_values(model, data, row))
    with comparison:
        _with_and_without(model, data, rows, ranked, position)
    show_guidance("cases", model.n)

    with (numbers := st.expander(f"All numbers for row {row}", key="checks_numbers", on_change="rerun")):
        if numbers.open:
            left, right = st.columns(2, gap="medium")
            with left:
                show_table(case_tables.case_measures(model, statistics, position))
            with right:
                show_table(case_tables.case_dfbetas(model, position))
    with (table := st.expander("The most unusual cases", key="checks_unusual", on_change="rerun")):
        if table.open:
            _unusual_cases(model, data, statistics)


def put_back(data: Dataset) -> None:
    """A way back for each case that was left out."""
    left_out = sorted(data.left_out)
    with st.container(horizontal=True, gap="small"):
        if len(left_out) <= MOST_PUT_BACK_BUTTONS:
            for row in left_out:
                st.button(f"Put row {row} back", icon=":material/undo:", on_click=_leave_out, args=([], [row]))
        if len(left_out) > 1:
            st.button("Put all back", on_click=_leave_out, args=([], left_out))


def _drawn_by_influence(statistics: pd.DataFrame) -> Integers:
    measures = (statistics[key].fillna(0).to_numpy() for key in ("cook", "studentised", "leverage", "standardised"))
    drawn = plots.drawn_with_extremes(*measures)
    return np.asarray(drawn[by_influence(statistics.iloc[drawn])])


def _with_and_without(model: Fit, data: Dataset, rows: list[int], ranked: Integers, position: int) -> None:
    row = int(model.rows[position])
    try:
        without, obstacle = without_case(model, row), ""
    except RegressionError as error:
        without, obstacle = None, f"Without row {row} there is no model. {error}"

    titles = dict(zip(rows, case_tables.case_titles(data, rows), strict=True))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.selectbox(
            "Case, most influential first", rows, format_func=titles.__getitem__, **bound(_PICKER, row, _choose)
        )
        st.button(f"Leave out row {row}", on_click=_leave_out, args=([row], []), disabled=without is None)
    if without is None:
        st.info(text.markdown(obstacle))
        return
    if charts.has_two_lines(model, without):
        show_chart(charts.two_lines(model, without, ranked, position), f"The line with and without row {row}")
    show_table(case_tables.with_and_without(model, without, visit.current().model))


def _unusual_cases(model: Fit, data: Dataset, statistics: pd.DataFrame) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        key = st.selectbox("Sorted by", list(reversed(MEASURES)), format_func=lambda key: MEASURES[key].name, width=280)
        offer_table(
            "Every case (CSV)",
            _every_case,
            "regression-cases.csv",
            statistics.size + model.n * (model.df_model + 1) * case_tables.saves_dfbetas(model),
        )
    show_table(case_tables.most_unusual(data, statistics, key))
    if not case_tables.saves_dfbetas(model):
        st.caption("With this many cases and slopes the file has no DFBETAs. They are shown for the case you choose.")


def _every_case(work: Work) -> pd.DataFrame:
    model = work.fit()
    return case_tables.all_cases(model, work.data, case_statistics(model))


def _choose(row: int) -> None:
    st.session_state[_CHOSEN] = (visit.current().edition, row)


def _choose_picked() -> None:
    if isinstance(row := st.session_state[_PICK].get("row"), int):
        _choose(row)


def _leave_out(more: Iterable[int], fewer: Iterable[int]) -> None:
    with guarded():
        workspace = visit.current()
        rows = workspace.data.left_out.union(more).difference(fewer)
        workspace.change(changes.LeaveOut(tuple(sorted(rows))))
