"""The address bar. The record owns some of its parameters, and a page may own others."""

from collections.abc import Collection, Mapping
from urllib.parse import urlencode, urlsplit

import streamlit as st

from regression_core import RegressionError
from regression_ui import text
from regression_ui.server import internals
from regression_ui.state import links
from regression_ui.state.workspace import Workspace

PAGE_NAMES = ("data", "learn", "practice", "predictors", "checks", "report")
_WRITTEN = "address_written"


def read(keys: Collection[str]) -> dict[str, list[str]]:
    return {key: st.query_params.get_all(key) for key in st.query_params if key in keys}


def is_news(keys: Collection[str]) -> bool:
    """Whether the visitor has just arrived on these parameters, or gone back or forward to them.

    In other runs they may be out of date: on a slow connection the browser reports an address late.
    """
    return internals.is_back_or_forward() or not any(key in st.session_state.get(_WRITTEN, {}) for key in keys)


def write(keys: Collection[str], values: Mapping[str, list[str]]) -> None:
    """Gives these keys their values, or none. Other parameters stay."""
    address = read(st.query_params)
    written: dict[str, list[str] | None] = st.session_state.setdefault(_WRITTEN, {})
    own = {key: values.get(key) for key in keys}
    if any(value != address.get(key) or value != written.get(key) for key, value in own.items()):
        st.query_params.from_dict({key: kept for key, kept in address.items() if key not in keys} | dict(values))
    written |= own


def link_to(page: str, params: Mapping[str, str | list[str]]) -> str:
    """A whole link to a page ("" is the Lab), under whatever path this app is served from."""
    url = urlsplit(st.context.url or "http://localhost:8501")
    path = url.path.rstrip("/")
    parent, _, last = path.rpartition("/")
    # Community Cloud shows the app in a frame under /~/+; people open the address without it.
    base = (parent if last in PAGE_NAMES else path).removesuffix("/~/+")
    return f"{url.scheme}://{url.netloc}{base}/{page}?{urlencode(params, doseq=True, safe=',:')}"


_WORKSPACE = "workspace"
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
    if known and not internals.is_back_or_forward():
        return
    params = read(links.KEYS)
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
    write(links.KEYS, links.to_params(current()))
