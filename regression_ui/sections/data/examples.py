"""A card for each built-in data set."""

from html import escape

import streamlit as st

from regression_core.data.examples import EXAMPLES
from regression_core.record import Record
from regression_ui import theme
from regression_ui.sections.data import state
from regression_ui.sections.data.thumbnail import thumbnail
from regression_ui.state.workspace import Workspace


def show_examples(workspace: Workspace) -> None:
    cards = st.container(key="data-examples")
    for key in EXAMPLES:
        with cards.container(border=True, height="stretch", key=f"data-example-{key}", gap="xsmall"):
            _show_card(workspace, key)


def _show_card(workspace: Workspace, key: str) -> None:
    example = EXAMPLES[key]
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        picture = f'<img src="{theme.image_address(thumbnail(key))}" alt="">'
        st.html(f'<p class="data-title data-pictured">{picture}{escape(example.title)}</p>')
        if st.button("Open", key=f"open_{key}"):
            workspace.open(Record(key))
            state.open_lab()
    st.html(
        f'<p class="data-story">{escape(example.story)}</p>'
        f'<p class="data-story"><b>Try:</b> {escape(example.to_try)}</p>'
        f'<p class="data-credit">{escape(example.credit)}</p>'
    )
