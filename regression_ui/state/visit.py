"""This visitor's workspace, kept in step with the address."""

from dataclasses import replace

import streamlit as st

from regression_core import RegressionError
from regression_core.record import fields
from regression_core.record.data_link import open_link
from regression_ui import text
from regression_ui.server import internals
from regression_ui.state import address, classes
from regression_ui.state.workspace import Workspace

_WORKSPACE, _BAD_LINK, _DATA_LINK = "workspace", "bad_link", "data_link"


def current() -> Workspace:
    """For callbacks and shared widgets. A page gets it from `navigation.open_page`."""
    return st.session_state[_WORKSPACE]


def read_address() -> None:
    """Opens the link that the visitor arrived on, or went back to.

    Other runs ignore the address: on a slow connection the browser reports one that is already out of date.
    """
    known: Workspace | None = st.session_state.get(_WORKSPACE)
    if known and not internals.is_back_or_forward():
        return
    params = address.read(fields.LINK_KEYS)
    if not known and (classroom := classes.read_address()) and not params:
        st.session_state[_WORKSPACE] = Workspace(classroom.work.record, classroom.work.original)
        current().take(classroom.work)  # the same, but held once for the whole class
        return
    names_nothing = params.get("data", [fields.OWN]) == [fields.OWN]
    if known and (names_nothing or not fields.is_shareable(known.record)):
        return  # the Back button must not cost anyone their upload
    if params.get("data") == [fields.OWN]:
        params = {}
    try:
        record, table = open_link(params)
        if table:
            st.session_state[_DATA_LINK] = record.table_key, params
        if not known:
            st.session_state[_WORKSPACE] = Workspace(record, table)
        elif fields.to_link(record) != fields.to_link(now := known.record):
            if (record.source, record.changes) == (now.source, now.changes):
                record = replace(record, view=replace(record.view, what_if=now.view.what_if))
            known.open(record, table)
    except RegressionError as error:
        instead = "" if known else " Here is the starting example instead."
        st.session_state[_WORKSPACE] = known or Workspace()
        st.session_state[_BAD_LINK] = (current().record, f"This link does not work. {error}{instead}")


def data_link() -> fields.Fields:
    """The link that carried the data in use, if one did. A new tab cannot read what a frame has stored."""
    key, params = st.session_state.get(_DATA_LINK, ("", {}))
    return params if key == current().record.table_key else {}


def warn_of_bad_link() -> None:
    """Until the next change: the browser's copy starts runs of its own, which must not take the warning away."""
    record, sentence = st.session_state.get(_BAD_LINK, (None, ""))
    if record is current().record:
        st.warning(text.markdown(sentence))


def write_address() -> None:
    address.write(fields.LINK_KEYS, fields.to_link(current().record))
