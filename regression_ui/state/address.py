"""The visitor's workspace, kept in step with the address bar."""

from collections.abc import Mapping
from urllib.parse import urlencode, urlsplit

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from regression_core import RegressionError
from regression_ui import text
from regression_ui.state import links
from regression_ui.state.workspace import Workspace

_WORKSPACE = "workspace"
_WRITTEN = "address_written"
PAGE_NAMES = ("data", "learn", "practice", "predictors", "checks", "report")

UPLOAD_GONE = (
    "Your own data are gone after a reload or a restart, because they are never stored. "
    "Here is the example instead; you can upload them again on the Data page."
)


def current() -> Workspace:
    """The workspace, for callbacks and shared widgets. A page gets it from `navigation.open_page`."""
    return st.session_state[_WORKSPACE]


def read_address() -> None:
    """Open the link that the visitor arrived on, or went back to.

    Other runs ignore the address: on a slow connection the browser reports one that is already out of date.
    """
    known: Workspace | None = st.session_state.get(_WORKSPACE)
    context = get_script_run_ctx()
    if known and not (context and context.is_history_navigation):
        return
    params = {key: values for key, values in _address().items() if key in links.KEYS}
    if known and (params.get("data", [links.OWN]) == [links.OWN] or not links.is_shareable(known.dataset)):
        return  # the Back button must not cost anyone their upload

    if params.get("data") == [links.OWN]:
        st.info(UPLOAD_GONE)
        params = {}
    try:
        workspace = links.from_params(params)
    except RegressionError as error:
        st.warning(text.markdown(f"This link does not work. {error} Here is the starting example instead."))
        workspace = links.from_params({})
    if known:
        workspace.earlier = known.earlier
        if links.data_params(workspace.dataset) == links.data_params(known.dataset):
            workspace.what_if = known.what_if
    st.session_state[_WORKSPACE] = workspace


def write_address() -> None:
    """Put the data, model and view in the address. A page's own parameters stay."""
    address = _address()
    wanted = {key: values for key, values in address.items() if key not in links.KEYS} | links.to_params(current())
    if wanted != address or wanted != st.session_state.get(_WRITTEN):
        st.query_params.from_dict(wanted)
        st.session_state[_WRITTEN] = wanted


def link_to(page: str, params: Mapping[str, str | list[str]]) -> str:
    """A whole link to a page ("" is the Lab), under whatever path this app is served from."""
    url = urlsplit(st.context.url or "http://localhost:8501")
    path = url.path.rstrip("/")
    parent, _, last = path.rpartition("/")
    # Community Cloud shows the app in a frame under /~/+; people open the address without it.
    base = (parent if last in PAGE_NAMES else path).removesuffix("/~/+")
    return f"{url.scheme}://{url.netloc}{base}/{page}?{urlencode(params, doseq=True, safe=',:')}"


def _address() -> dict[str, list[str]]:
    return {key: st.query_params.get_all(key) for key in st.query_params}
