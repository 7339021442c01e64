"""HTML with SVG in it, which st.html would strip. It may hold users' text only as a template has escaped it."""

from pathlib import Path

import streamlit as st

_SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
_mount = st.components.v2.component("regression_drawing", js=_SCRIPT)


def show_drawing(html: str, key: str) -> None:
    """A button marked `data-opens` opens the <dialog> that follows it, and any click in there closes it."""
    _mount(key=key, data={"html": html})
