"""What the tabs have in common."""

import re
from collections.abc import Callable, Iterable, Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from regression_core import Fit
from regression_core import formatting as fmt
from regression_core.results import wording
from regression_core.results.sampling import MOST_DRAWN
from regression_core.results.tables import Table
from regression_ui import text
from regression_ui.widgets.tables import show_table

MOST_SENTENCES = 6


def picture_and_words() -> Sequence[DeltaGenerator]:
    """Two columns. On a phone the picture comes first."""
    return st.columns([5, 4], gap="medium")


def has_slopes(model: Fit) -> bool:
    """If not, says what to do about it."""
    if not model.terms:
        st.info(text.markdown(f"{wording.summary(model)} Choose one or more predictors above."))
    return bool(model.terms)


def unbroken(sentence: str) -> str:
    """As Markdown in which "p < .001" stays on one line."""
    return re.sub(r" (\\[=<>]) ", "\u00a0\\1\u00a0", text.markdown(sentence))


def say(*sentences: str) -> None:
    if any(sentences):
        st.markdown("\n\n".join(map(unbroken, filter(None, sentences))))


def aside(*sentences: str) -> None:
    if any(sentences):
        st.caption(text.markdown(" ".join(sentences)))


def bullets(items: Iterable[str]) -> None:
    """Markdown items. A long list folds after the first few."""
    lines = [f"- {item}" for item in items]
    shown = len(lines) if len(lines) <= MOST_SENTENCES + 1 else MOST_SENTENCES
    st.markdown("\n".join(lines[:shown]))
    if lines[shown:]:
        st.expander(f"{len(lines) - shown} more", type="compact").markdown("\n".join(lines[shown:]))


def folded(title: str, show: Callable[[], None]) -> None:
    """What is worked out only once it is asked for."""
    fold = st.expander(title, key=f"predictors-fold-{title}", on_change="rerun")
    if fold.open:
        with fold:
            show()


def deeper(title: str, table: Callable[[], Table], remark: str = "") -> None:
    def show() -> None:
        show_table(table())
        aside(remark)

    folded(title, show)


def sample_note(model: Fit) -> str:
    drawn = f"The plot shows a fixed sample of {fmt.count(MOST_DRAWN)} cases; the numbers use all {fmt.count(model.n)}."
    return drawn if model.n > MOST_DRAWN else ""
