"""Small gestures that only the browser can tell apart, and scrolling."""

import json
import time

import streamlit as st

_HIDDEN = '<style>[data-testid="stElementContainer"]:has(.page-script) { display: none; }</style>'


def run_script(code: str) -> None:
    """Takes no room on the page. The browser runs it again when its text or its place changes."""
    st.html(f'<div class="page-script"></div>{_HIDDEN}<script>{code}</script>', unsafe_allow_javascript=True)


def scroll_to(selector: str, block: str = "start") -> None:
    """Brings an answer into view, and holds it there until the student's next move.

    Streamlit draws a page in parts, and in between it may be too short to scroll.
    """
    run_script(
        f"""{{
            const show = () => document.querySelector({json.dumps(selector)})?.scrollIntoView({{ block: "{block}" }});
            const growth = new ResizeObserver(show);
            growth.observe(document.querySelector(".stMainBlockContainer"));
            for (const type of ["pointerdown", "click", "wheel", "keydown"])
                addEventListener(type, () => growth.disconnect(), {{ capture: true, once: true, passive: true }});
        }} // {time.monotonic()}"""
    )


def enter_presses(button: str, fields: str) -> None:
    """For fields outside a form. The press waits until the field has reported its text."""
    run_script(
        f"""
        // A listener outlasts its page, so a later one takes its place.
        window.removeEventListener("keydown", window.pressOnEnter, true);
        window.pressOnEnter = event => {{
            if (event.key === "Enter" && !event.isComposing && event.target.matches({json.dumps(fields)}))
                setTimeout(() => document.querySelector({json.dumps(button)})?.click());
        }};
        window.addEventListener("keydown", window.pressOnEnter, true);
        """
    )
