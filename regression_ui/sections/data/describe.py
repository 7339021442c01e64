"""Any variable's mean, spread and histogram, also by group."""

import streamlit as st

from regression_core import Dataset, Work
from regression_core import formatting as fmt
from regression_core.data.model_rules import is_made_from
from regression_core.data.prepared import Scale
from regression_core.predictors.chosen import chosen_tests
from regression_core.predictors.group_means import categories_of, group_means, group_tables
from regression_core.results import description
from regression_core.results.reliability import about_reliability, reliability, reliability_table
from regression_ui import text
from regression_ui.figures.histograms import histograms_html
from regression_ui.state.workspace import Workspace
from regression_ui.widgets.drawing import show_drawing
from regression_ui.widgets.guard import guarded
from regression_ui.widgets.tables import show_table

MOST_HISTOGRAMS = 6


def show_describe(workspace: Workspace) -> None:
    data = workspace.data
    names = data.names("number", "category")
    title = text.titles({name: data.label(name) for name in names})
    row = st.container(horizontal=True)
    start = names.index(workspace.model.outcome)
    name = row.selectbox("Variable", names, start, title, key="describe_variable", persist_state="page")
    groups = [other for other in data.names("category") if other != name]
    by = row.selectbox(
        "By group",
        groups,
        None,
        title,
        key="describe_by",
        placeholder="All cases",
        disabled=not groups,
        persist_state="page",
    )
    summary = description.summary(data, name)
    st.markdown(f"**{text.markdown(summary)}**")
    picture, numbers = st.columns(2, gap="medium")
    with picture:
        show_histograms(data, name, by if by and data.sample(by).nunique() <= MOST_HISTOGRAMS else None)
    with numbers:
        show_table(description.description_table(data, name, by))
        if absent := len(data.frame) - int(data.included.sum()):
            st.caption(f"Not counted: {fmt.count(absent, 'row')} that you filtered out or left out.")
        if isinstance(scale := data.variables[name].prepared, Scale):
            show_reliability(data, scale)
        if by and data.variables[name].kind == "number":
            fold = st.expander("Do the groups differ?", key="describe_groups", on_change="rerun")
            if fold.open:
                with fold, guarded():
                    _compare_groups(workspace.work, name, by)


def show_histograms(data: Dataset, name: str, by: str | None = None) -> None:
    show_drawing(histograms_html(description.histograms(data, name, by)), "histograms")


def show_reliability(data: Dataset, scale: Scale) -> None:
    result = reliability(data, scale)
    st.markdown(text.markdown(about_reliability(data, result)))
    show_table(reliability_table(data, scale, result))


def _compare_groups(work: Work, name: str, by: str) -> None:
    """The outcome's means are adjusted for the model's predictors, and any other variable's for nothing."""
    in_model = name == work.model.outcome and not is_made_from(work.data, by, name)
    model = work.data.fit(name, [*work.model.predictors, by] if in_model else [by])
    if by not in categories_of(model):
        st.caption("These groups cannot be compared: only one is left, or the model's predictors hold them already.")
        return
    intervals = chosen_tests(model, work.model if in_model else None)
    for table in group_tables(model, group_means(model, by, intervals)):
        show_table(table)
