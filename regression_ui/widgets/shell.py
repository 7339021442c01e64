"""What surrounds every page: the name, the menu and a place for Undo and Redo.

The menu is made of links, because on a phone Streamlit's own is a drawer that stays open and needs the icon font.
"""

from collections.abc import Mapping
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from regression_ui import theme
from regression_ui.state import address, visit

NAME = "Regression Lab"
PURPOSE = "See how linear regression works."
ANALYSE = ("predictors", "checks", "report")

_FOLDER = Path(__file__).parent
_STYLE = f"<style>{theme.compact(_FOLDER / 'shell.css')}</style>"
_BRAND = (
    f'<div class="brand"><img src="{theme.image_address(theme.ICON)}" alt=""><p><b>{NAME}</b>{PURPOSE}</p></div>'
    f"<script>{(_FOLDER / 'shell.js').read_text(encoding='utf-8')}</script>"
)


def show_header() -> DeltaGenerator:
    """Returns it, for the buttons that are known only once the page has run."""
    st.html(theme.PAGE_STYLE + _STYLE)
    header = st.container(key="header", horizontal=True, vertical_alignment="center", wrap=False)
    header.html(_BRAND, unsafe_allow_javascript=True)
    return header


def show_menu(pages: Mapping[str, st.Page], current: str) -> None:
    """Pages go by their address."""
    if st.context.is_embedded:
        return
    menu = st.container(key="menu", horizontal=True, vertical_alignment="center", wrap=False, gap=None)
    for name, page in pages.items():
        if name not in ANALYSE:
            menu.page_link(page)
    # Not st.popover, whose arrow is from the icon font.
    group = menu.container(key="menu-group", width="content", gap=None)
    group.html(f'<button aria-expanded="false" aria-current="{str(current in ANALYSE).lower()}">Analyse</button>')
    links = group.container(key="menu-links", gap=None)
    for name in ANALYSE:
        links.page_link(pages[name], width="stretch")


def offer_whole_app(page: str) -> None:
    """In a course page's frame, this link stands in for the menu."""
    if st.context.is_embedded:
        st.link_button("New tab", _here(page), type="tertiary")


def offer_tab_for_uploads(page: str) -> None:
    """Goes right after an uploader, and takes its place in a frame that cannot upload. Only the browser knows that."""
    if st.get_option("server.enableXsrfProtection"):
        with st.container(key="no-uploads", border=True):
            st.write("Your browser does not let you upload a file inside another site’s page.")
            st.link_button("Upload in a new tab", _here(page), type="primary")


def _here(page: str) -> str:
    return address.link_to(page, address.read(st.query_params) | visit.data_link())
