"""The Data page: a file, an example, generated or typed data, and a look at what is in use."""

import streamlit as st

from regression_ui.navigation import open_page
from regression_ui.sections.data import (
    STYLE,
    by_hand,
    cells,
    current,
    describe,
    examples,
    generator,
    intake,
    prepare,
    state,
    upload,
    variables,
)
from regression_ui.widgets.notices import show_notices

workspace = open_page()
st.html(STYLE)

with st.container(key="data-page", gap="xsmall"):
    own_file, in_use = st.columns([4, 3], gap="medium")
    with own_file.container(gap="xsmall"):
        upload.show_uploader()
        intake.read_waiting(workspace)
    with in_use:
        current.show_current(workspace)
    with st.container():
        show_notices(workspace.work)
        upload.show_questions(workspace)

    st.session_state.setdefault(state.TAB, state.first_tab(workspace.record))
    tabs = st.tabs(state.TABS, key=state.TAB, on_change="rerun")
    example_tab, generate_tab, type_tab, inspect_tab, prepare_tab, describe_tab = tabs

    if example_tab.open:
        with example_tab:
            examples.show_examples(workspace)

    if generate_tab.open:
        with generate_tab:
            generator.show_generator(workspace)

    if type_tab.open:
        pasted, typed = type_tab.columns(2, gap="medium")
        with pasted:
            by_hand.show_paste()
        with typed:
            by_hand.show_blank_table()

    if inspect_tab.open:
        with inspect_tab:
            variables.show_understood(workspace)
            current.show_changes(workspace)
            by_variable, by_case = st.columns(2, gap="medium")
            with by_variable:
                variables.show_variables(workspace)
            with by_case:
                cells.show_cells(workspace)

    if prepare_tab.open:
        with prepare_tab:
            prepare.show_prepare(workspace)

    if describe_tab.open:
        with describe_tab:
            describe.show_describe(workspace)
