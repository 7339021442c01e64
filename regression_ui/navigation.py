"""The pages, and what runs around each of them. Every page imports this first."""

import importlib
import pkgutil

import streamlit as st

from regression_ui import sections, stage, theme, widgets
from regression_ui.sections import classes
from regression_ui.sections.data.state import forget_files
from regression_ui.sections.lab import offer
from regression_ui.server import housekeeping
from regression_ui.state import address, visit
from regression_ui.state.browser_copy import current_copy
from regression_ui.state.workspace import Workspace
from regression_ui.widgets import history, quick_run, restoring, shell
from regression_ui.widgets.guard import guarded

_PAGES = "pages"
_USE_PROGRESS = ("data", "learn", "practice")

# Threads that enter a package by different modules can deadlock its first import, as when a hall returns to a restarted
# server. So one thread loads all that the pages need, while the others wait for this module.
for _package in (widgets, sections):
    for _module in pkgutil.walk_packages(_package.__path__, f"{_package.__name__}."):
        importlib.import_module(_module.name)


def run_app() -> None:
    housekeeping.prepare()
    with quick_run.turn():
        _run_page()


def _run_page() -> None:
    page, pages = _navigation()
    st.set_page_config(page_title=f"{page.title} · {shell.NAME}", page_icon=theme.ICON, layout="wide")
    header = shell.show_header()
    floating = st.container(key="browser-copy")
    messages = st.container()  # a fixed place, so that the page below does not remount
    with messages, guarded():
        visit.read_address()
    copy = current_copy()
    with messages, guarded():
        copy.take_messages()
        if copy.has_work:  # until then a gesture waits in the stage, and a press of Undo behind it
            stage.take_gestures(copy.workspace)
        if copy.has_work or copy.problem:
            history.take_steps(copy.workspace, announce=page.url_path != "")
    with messages, guarded():
        copy.check_work()
    if copy.knows_record:
        visit.write_address()
    shell.show_menu(pages, page.url_path)
    if need := copy.need(page.url_path in _USE_PROGRESS or classes.needs_progress()):
        with floating:
            restoring.wait(copy, need)
        return

    with messages, guarded():
        classes.attend(copy.workspace, page.url_path)
    with messages:
        visit.warn_of_bad_link()
        restoring.show_warnings(copy)
    if page.url_path != "data":
        forget_files()
    with guarded():
        if copy.problem:
            restoring.show_problem(copy)
        elif page.url_path or not classes.show_in_place_of_lab():
            page.run()
    if copy.knows_record:
        visit.write_address()
    with header:
        history.show_buttons(copy.workspace)
        shell.offer_whole_app(page.url_path)
    with floating, guarded():
        restoring.finish(copy, lists_recent=page.url_path == "data")
        if page.url_path == "":
            offer.offer_to_continue(copy)
        else:
            offer.end_offer()


def open_page() -> Workspace:
    """The first call in every page script."""
    if _PAGES not in st.session_state:
        # A fresh server runs a file in pages/ directly, without app.py, until st.navigation has been called.
        _navigation()
        st.rerun()
    return visit.current()


def _navigation() -> tuple[st.Page, dict[str, st.Page]]:
    """The page that was asked for, and every page by its address."""
    if (pages := st.session_state.get(_PAGES)) is None:
        pages = st.session_state[_PAGES] = {"": st.Page("pages/lab.py", title="Lab", default=True)}
        pages |= {name: st.Page(f"pages/{name}.py", title=name.capitalize()) for name in address.PAGE_NAMES}
    return st.navigation(list(pages.values()), position="hidden"), pages
