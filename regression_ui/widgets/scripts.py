"""Small gestures that only the browser can tell apart, and scrolling."""

import json
import time

import streamlit as st

_HIDDEN = '<style>[data-testid="stElementContainer"]:has(.page-script) { display: none; }</style>'


def run_script(code: str) -> None:
    """Takes no room on the page. The browser runs it again when its text or its place changes."""
    st.html(f'<div class="page-script"></div>{_HIDDEN}<script>{code}</script>', unsafe_allow_javascript=True)


def scroll_to(selector: str) -> None:
    """Brings an answer to the top of the window, each time that this is called."""
    run_script(f"document.querySelector({json.dumps(selector)})?.scrollIntoView() // {time.monotonic()}")


def ignore_second_click(selector: str) -> None:
    """A double click on these buttons counts once.

    With a quick server its second half lands on the next screen, where the server takes it for a new choice.
    """
    _listen(
        "click",
        selector,
        """if (event.detail === 2 && window.firstClickOn === selector) {
            event.preventDefault();
            event.stopImmediatePropagation();
        } else if (event.target.closest(selector)) window.firstClickOn = selector;
        else if (window.firstClickOn === selector) window.firstClickOn = null;""",
    )


def enter_presses(button: str, fields: str) -> None:
    """For fields outside a form. The press waits until the field has reported its text."""
    _listen(
        "keydown",
        fields,
        f"""if (event.key === "Enter" && !event.isComposing && event.target.matches(selector))
            setTimeout(() => document.querySelector({json.dumps(button)})?.click());""",
    )


def _listen(event: str, selector: str, handler: str) -> None:
    """A listener outlasts its page, so it is added only once."""
    run_script(
        f"""{{
        const selector = {json.dumps(selector)}, name = "{event} " + selector;
        window.listeners ??= new Set();
        if (!window.listeners.has(name)) window.addEventListener("{event}", event => {{ {handler} }}, true);
        window.listeners.add(name);
        }}"""
    )
