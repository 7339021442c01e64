"""The work that this browser keeps, and the way to remove it."""

from html import escape

import streamlit as st

from regression_ui import text
from regression_ui.state.browser_copy import current_copy


def show_recent() -> None:
    copy = current_copy()
    # Another key closes the list, once its choice has opened.
    with st.popover("Recent", key=f"recent_{copy.workspace.edition}"):
        for work in copy.recent.works:
            with st.container(key=f"data-recent-{work.id}", gap=None):
                label = text.markdown(work.name)
                st.button(label, key=f"recent-{work.id}", type="tertiary", on_click=copy.open_recent, args=(work.id,))
                st.html(f'<p class="data-muted">{escape(work.model)}</p>')
        if not copy.recent.works:
            st.caption("Other data that you have worked on will be listed here, each with its model.")
        if st.button("Forget my data on this device", icon=":material/delete:"):
            _confirm()


@st.dialog("Forget my data on this device")
def _confirm() -> None:
    st.write("This removes your data, models, lesson answers and scores from this browser, in every tab, for good.")
    if st.button("Forget everything", type="primary"):
        current_copy().forget()
        st.rerun()
