"""A link to copy, with its QR code for a lecture hall and its frame for a course page."""

from html import escape
from typing import Literal

import streamlit as st

from regression_ui.templates import render
from regression_ui.widgets.drawing import show_drawing

# A larger code has modules too fine to scan from a seat.
LONGEST_QR = 1_000
LOCAL_ONLY = "This address works on this computer only. For a class, open the app by its network address."


def show_link(url: str) -> None:
    """For any page: the Lab, a lesson or a set."""
    if st.toggle("Code for a frame in a course page"):
        st.code(frame_code(url), language=None, wrap_lines=True, height=_height(url))
        st.caption("Paste this into the HTML view of your course page.")
    else:
        st.code(url, language=None, wrap_lines=True, height=_height(url))
        if len(url) > LONGEST_QR:
            st.caption("This link is too long for a QR code that can be scanned. Copy it, or start a class.")
        else:
            show_drawing(qr_code(url, "min(100%, 56vh)", "Press to fill the screen"), "link-qr")
    if is_local(url):
        st.caption(LOCAL_ONLY)


def frame_code(url: str) -> str:
    source = escape(f"{url}{'&' if '?' in url else '?'}embed=true")
    return f'<iframe src="{source}" width="800" height="600" title="Regression Lab" allow="fullscreen"></iframe>'


def qr_code(url: str, width: str, hint: str = "") -> str:
    """For `show_drawing`. A press makes it fill the screen."""
    import segno

    image = segno.make_qr(url, error="l").svg_data_uri(light="#fff", omitsize=True)
    return render("widgets/qr_code.html.jinja", image=image, width=width, hint=hint)


def is_local(url: str) -> bool:
    return "//localhost" in url or "//127.0.0.1" in url


def _height(url: str) -> int | Literal["content"]:
    return 140 if len(url) > LONGEST_QR else "content"
