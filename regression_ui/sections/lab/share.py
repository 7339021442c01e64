"""The Lab's Share dialog: a link, or a class. Own data go into neither until the visitor says so."""

import streamlit as st

from regression_core import Work
from regression_core import formatting as fmt
from regression_core.classes.registry import LONGEST_DATA
from regression_core.record import excerpt, fields
from regression_core.record.data_link import LONGEST_LINK, to_data_link
from regression_ui import text
from regression_ui.state import address, classes
from regression_ui.state.workspace import Workspace
from regression_ui.widgets.guard import guarded
from regression_ui.widgets.sharing import show_link

_AGREED = "share_agreed"  # to a link with these columns


def share(workspace: Workspace) -> None:
    st.session_state.pop(_AGREED, None)
    _dialog(workspace)


@st.dialog("Share", width="large")
def _dialog(workspace: Workspace) -> None:
    with guarded():
        work = workspace.work
        if work.view.what_if:
            st.caption("Your what-if changes are not shared.")
        if fields.is_shareable(work.record):
            _share_record(fields.to_link(work.record))
        else:
            _share_data(work)


def _share_record(link: fields.Fields) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        wants_class = _class_buttons()
    if wants_class:
        _start_class(link)
    st.caption("Or pass on this link. It opens the same data, model and view.")
    show_link(address.link_to("", link))


def _share_data(work: Work) -> None:
    data, needed = work.data, excerpt.model_columns(work)
    others = {name: data.label(name) for name in excerpt.columns_of(data) if name not in needed}
    st.markdown("**Anyone with this link, or the class code, can read these data. Share them?**")
    label = "Columns to share besides those in the model"
    more = st.multiselect(label, others, format_func=text.titles(others), placeholder="None") if others else []
    rows, columns = fmt.count(int(data.kept.sum()), "row"), fmt.listing(map(data.label, [*needed, *more]))
    also = ", including those that you left out" if data.left_out_rows else ""
    shared = f"{rows} of {columns}{also}, under the name “{data.name}”. Nothing else of the file goes along."
    st.markdown(text.markdown(shared))
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button("Put the data in a link"):
            st.session_state[_AGREED] = more
        wants_class = _class_buttons()
    st.caption(
        f"A link holds up to {fmt.count(LONGEST_LINK, 'character')}, about 2,000 cells, and cannot be taken back. "
        "A class holds about fifteen times as much."
    )
    if wants_class:
        _start_class(to_data_link(work, more, LONGEST_DATA))
    if st.session_state.get(_AGREED) == more:
        show_link(address.link_to("", to_data_link(work, more)))


def _class_buttons() -> bool:
    """Whether she wants to start one."""
    pressed, teaching = st.button("Start a class", type="primary"), classes.teaching()
    if teaching and st.button(f"Back to class {teaching.code}"):
        classes.show_projector()
        st.rerun()
    st.caption(f"A new class ends {teaching.code}." if teaching else "Every phone in the room joins with a short code.")
    return pressed


def _start_class(link: fields.Fields) -> None:
    classes.start(link)
    st.rerun()
