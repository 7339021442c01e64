"""Widgets whose value lives in the workspace, and that lose no choice on a slow connection."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from regression_ui.server import internals

_VERSIONS = "widget_versions"


def bound(name: str, shown: object, adopt: Callable[[Any], None]) -> dict[str, Any]:
    """The key and callback of a widget that shows `shown`, also after an undo or a refusal.

    A value that it has already is not set again: that would reach the browser late, and undo a newer choice.
    To show another value it becomes a new widget: a slow browser goes on reporting the old value of the old one,
    which must not count as the visitor's next change.
    """
    page = internals.page_id()
    versions = st.session_state.setdefault(_VERSIONS, {})
    version, last_page = versions.get(name, (0, page))
    key = f"{name}_{version}"
    # On another page the same key makes another widget, which the browser starts at its default.
    if page != last_page or key not in st.session_state or st.session_state[key] != shown:
        version += 1
        key = f"{name}_{version}"
        versions[name], st.session_state[key] = (version, page), shown

    def on_change() -> None:
        if versions[name] == (version, page) and (value := st.session_state.get(key, shown)) != shown:
            adopt(value)

    return {"key": key, "on_change": on_change}
