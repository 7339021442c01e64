"""The heading of a page that the menu does not name."""

import streamlit as st


def show_title(name: str, question: str) -> None:
    st.html(f'<div class="page-title"><h1>{name}</h1><p>{question}</p></div>')
