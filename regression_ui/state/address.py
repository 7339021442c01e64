"""The address bar. The record owns some of its parameters, and a page may own others."""

from collections.abc import Collection, Mapping
from urllib.parse import urlencode, urlsplit

import streamlit as st

from regression_ui.server import internals

PAGE_NAMES = ("data", "learn", "practice", "predictors", "checks", "report")
_WRITTEN, _WRITTEN_ON = "address_written", "address_written_on"


def read(keys: Collection[str]) -> dict[str, list[str]]:
    return {key: st.query_params.get_all(key) for key in st.query_params if key in keys}


def is_news(keys: Collection[str]) -> bool:
    """Whether the visitor has just arrived on these parameters, or gone back or forward to them.

    In other runs they may be out of date: on a slow connection the browser reports an address late.
    """
    return internals.is_back_or_forward() or not any(key in st.session_state.get(_WRITTEN, {}) for key in keys)


def write(keys: Collection[str], values: Mapping[str, list[str]]) -> None:
    """Gives these keys their values, or none. Other parameters stay."""
    if st.session_state.get(_WRITTEN_ON) != internals.page_id():  # a link from another page is news to this one
        st.session_state.update({_WRITTEN: {}, _WRITTEN_ON: internals.page_id()})
    address = read(st.query_params)
    written: dict[str, list[str] | None] = st.session_state.setdefault(_WRITTEN, {})
    own = {key: values.get(key) for key in keys}
    if any(value != address.get(key) for key, value in own.items()):
        st.query_params.from_dict({key: kept for key, kept in address.items() if key not in keys} | dict(values))
    elif any(value != written.get(key) for key, value in own.items()):
        st.query_params.from_dict(address)  # in the same order, so that Back gets no extra stop
    written |= own


def link_to(page: str, params: Mapping[str, str | list[str]]) -> str:
    """A whole link to a page ("" is the Lab), under whatever path this app is served from."""
    url = urlsplit(st.context.url or "http://localhost:8501")
    path = url.path.rstrip("/")
    parent, _, last = path.rpartition("/")
    # Community Cloud shows the app in a frame under /~/+; people open the address without it.
    base = (parent if last in PAGE_NAMES else path).removesuffix("/~/+")
    return f"{url.scheme}://{url.netloc}{base}/{page}?{urlencode(params, doseq=True, safe=',:')}"
