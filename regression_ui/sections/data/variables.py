"""What was understood of the data, and a line for each variable with its fixes."""

from collections.abc import Callable
from functools import partial
from html import escape
from typing import Any

import streamlit as st

from regression_core import Dataset
from regression_core import formatting as fmt
from regression_core.data.changes import Change, MissingCodes, MissingGroups, Rename, SetKind, SetReference
from regression_core.data.examples import EXAMPLES
from regression_core.formatting import exact
from regression_core.results import overview
from regression_ui import text
from regression_ui.sections.data import intake, reading, state
from regression_ui.state.workspace import Workspace
from regression_ui.widgets.bound import bound

NOTES_SHOWN, MOST_NOTES = 4, 40
PER_PAGE = 8
_CODES, _FIXING, _PLACE = "likely_codes", "fixing", "variables"


def show_understood(workspace: Workspace) -> None:
    data = workspace.data
    notes = list(data.notes)
    if isinstance(source := workspace.record.source, str):
        notes.append(EXAMPLES[source].credit)
    is_settled = not intake.open_doubt(workspace)
    with st.container(gap="xsmall", key="data-notes"):
        _show_notes(workspace, notes[:NOTES_SHOWN], 0, is_settled)
        if rest := notes[NOTES_SHOWN:]:
            with st.expander(fmt.count(len(rest), "more note"), type="compact"):
                _show_notes(workspace, rest[:MOST_NOTES], NOTES_SHOWN, is_settled)
        if workspace.record.table_key:
            _offer_missing_codes(workspace)
        if is_settled:
            reading.show_reading(workspace)


def _show_notes(workspace: Workspace, notes: list[str], first: int, can_undo: bool) -> None:
    file = workspace.data.file
    undos = {note.text: note.undo for note in file.notes} if file and can_undo else {}
    lines = st.container(gap=None)
    for place, note in enumerate(notes, first):
        with lines.container(horizontal=True, vertical_alignment="center", gap="xsmall", key=f"data-note-{place}"):
            st.html(f'<ul class="data-notes"><li>{escape(note)}</li></ul>', width="content")
            if file and (undo := undos.get(note)):
                st.button(
                    text.markdown(undo.label),
                    key=f"undo_note_{place}_{workspace.record.table_key}",  # a double click must not hit the next note
                    type="tertiary",
                    icon=":material/undo:",
                    on_click=intake.read_again,
                    args=(workspace, file.choices.plus(undo.choices)),
                )


def _offer_missing_codes(workspace: Workspace) -> None:
    data = workspace.data
    found = [(name, code) for name in data.names("number") for code in data.suspected_codes(name)]

    def offer(label: str, codes: list[tuple[str, float]]) -> None:
        change = MissingCodes(*zip(*codes, strict=True))
        st.button(text.markdown(label), on_click=_fix, args=(workspace, _CODES, lambda: change))

    if found:
        places = [f"{exact(code)} in {name}" for name, code in found]
        where = fmt.listing(places, 4)
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="data-codes"):
            st.warning(text.markdown(f"These look like codes for a missing answer, but count as numbers now: {where}."))
            offer("Treat them as missing", found)
            if found[1:]:
                with st.popover("Only one of them"):
                    for place, one in zip(places[:MOST_NOTES], found, strict=False):
                        offer(place, [one])
    state.show_refusal(_CODES)


def show_variables(workspace: Workspace) -> None:
    data = workspace.data
    places = dict(enumerate(data.frame.columns))
    if len(places) > PER_PAGE:
        wanted = st.text_input(
            "Find a variable", type="search", placeholder="Find a variable", label_visibility="collapsed", live=True
        ).casefold()
        places = {place: name for place, name in places.items() if wanted in f"{name}\n{data.label(name)}".casefold()}
    lines, footer = st.container(gap=None, key="data-variables"), st.container()
    pages = -(-len(places) // PER_PAGE)
    page = footer.pagination(pages, max_visible_pages=5, key=f"variable_page_{pages}") if pages > 1 else 1
    if not places:
        footer.caption("No variable has that in its name.")
    for place, name in list(places.items())[(page - 1) * PER_PAGE : page * PER_PAGE]:
        is_open = st.session_state.get(_FIXING) == (place, workspace.record.source)
        with lines.container(horizontal=True, vertical_alignment="center", wrap=False, key=f"data-variable-{place}"):
            st.html(_line(data, name))
            st.button(
                "Done" if is_open else "Fix",
                key=f"fix_{place}",
                width=64,
                disabled=data.variables[name].derived is not None,
                on_click=st.session_state.update,
                args=({_FIXING: None if is_open else (place, workspace.record.source)},),
            )
        if is_open and not data.variables[name].derived:
            with lines.container():
                with st.container(key="data-settings-fixes"):
                    _show_fixes(workspace, name)
                state.show_refusal(_PLACE)
    with footer:
        state.show_refusal(_PLACE)  # when the click that sent a fix also closed its panel


def _line(data: Dataset, name: str) -> str:
    profile, label = overview.profile(data, name), data.label(name)
    tallest = max(profile.bars, default=1)
    bars = "".join(f'<i style="height:{max(100 * n // tallest, 6) if n else 0}%"></i>' for n in profile.bars)
    also = f' <span class="data-muted">{escape(name)}</span>' if name.casefold() != label.casefold() else ""
    missing = f"{fmt.count(profile.missing)} missing" if profile.missing else "none missing"
    return (
        '<div class="data-variable"><div>'
        f'<p class="data-clamp" title="{escape(label)}"><b>{escape(label)}</b>{also}</p>'
        f'<p class="data-muted">{profile.kind}, {missing}. {escape(profile.detail)}</p></div>'
        f'<div class="data-bars {profile.kind.lower()}" role="img" aria-label="Histogram">{bars}</div></div>'
    )


def _fix(workspace: Workspace, place: str, change: Callable[[], Change]) -> None:
    with state.attempt(place):
        workspace.change(change())


def _show_fixes(workspace: Workspace, name: str) -> None:
    data = workspace.data
    kind = data.variables[name].kind

    def on_change(field: str, shown: object, change: Callable[[Any], Change]) -> dict[str, Any]:
        return bound(f"fix_{field}_{name}", shown, lambda value: _fix(workspace, _PLACE, partial(change, value)))

    st.text_input("Name", **on_change("name", data.label(name), lambda new: Rename.of(workspace.data, name, new)))
    groups = list(data.frame[name].cat.categories) if kind == "category" else []
    if groups:
        st.selectbox(
            "Reference group",
            groups,
            help="The other groups are compared with this one.",
            **on_change("reference", groups[0], lambda group: SetReference(name, group)),
        )
    if data.variables[name].prepared:  # its type and values follow from its sources
        return
    st.segmented_control(
        "Use as a",
        ["number", "category"],
        format_func=str.capitalize,
        required=True,
        **on_change("kind", kind if data.variables[name].usable else None, lambda new: SetKind(name, new)),
    )
    if kind == "number":
        st.text_input(
            "Codes that mean missing",
            placeholder="Such as 98, 99",
            **on_change("codes", "", lambda typed: MissingCodes.typed(workspace.data, name, typed)),
        )
    elif groups:
        st.selectbox(
            "Group that means missing",
            groups,
            index=None,
            placeholder="Such as “Don't know”",
            **on_change("group", None, lambda group: MissingGroups(name, (group,))),
        )
