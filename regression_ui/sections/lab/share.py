"""The Lab's Share dialog."""

import streamlit as st

from regression_core.record import fields
from regression_ui.state import address
from regression_ui.state.workspace import Workspace
from regression_ui.widgets.sharing import show_link

NOT_SHAREABLE = (
    "These data are your own, so they never go into a link: not the values, and not the names of the variables. "
    "To pass them on, press Save on the Data page and send that file."
)


@st.dialog("Share", width="large")
def share(workspace: Workspace) -> None:
    if not fields.is_shareable(workspace.record):
        st.write(NOT_SHAREABLE)
        return
    unshared = " Your what-if changes are not in it." if workspace.record.view.what_if else ""
    st.caption(f"This link opens the same data, model and view.{unshared}")
    show_link(address.link_to("", fields.to_link(workspace.record)))
