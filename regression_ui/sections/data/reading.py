"""How a file was read: its own cells, what became of each row, and the choices that can be made otherwise."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from regression_core import formatting as fmt
from regression_core.data.original import Choices, Encoding, Original
from regression_core.data.reading.delimited import SEPARATORS
from regression_core.data.reading.preview import COLUMNS, ROWS, Preview
from regression_core.data.reading.text import all_quoted
from regression_core.limits import MAX_ROWS
from regression_ui import text
from regression_ui.sections.data import intake, state
from regression_ui.state.workspace import Workspace
from regression_ui.widgets.bound import bound
from regression_ui.widgets.guard import guarded
from regression_ui.widgets.numbers import whole_field

TITLE, OPEN = "How this file was read", "reading_open"
NAMES, CASE, SKIPPED = "Names", "Case", "Skipped"
ALPHABETS: dict[Encoding | str, str] = {
    "": "Automatic",
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western",
    "mac-roman": "Western (Mac)",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
}
MARKS = {"": "Automatic", ".": "Point: 1.5", ",": "Comma: 1,5"}

_FIRST_ROW, _ROW, _IS_CASE, _ROLE = "reading_first_row", "row", "case", "role"
_STYLES = {
    NAMES: "background-color: rgba(37, 131, 192, 0.25)",
    CASE: "",
    SKIPPED: "background-color: rgba(128, 128, 128, 0.25)",
}


def show_reading(workspace: Workspace) -> None:
    if not (file := intake.file_at_hand(workspace)):
        return
    panel = st.expander(TITLE, key=OPEN, on_change="rerun", icon=":material/table_view:")
    if panel.open:
        with panel, guarded():
            grid = (hash(file.packed), file.choices.sheet, file.choices.sideways)
            first_row = state.first_row(_FIRST_ROW, grid)
            shown = intake.preview_of(workspace, file, first_row)
            with st.container(key="data-reading"):
                _show_choices(workspace, file, shown)
                if shown.last_row > ROWS:
                    rows = range(1, shown.last_row + 1)
                    whole_field("Show from row", _FIRST_ROW, first_row, rows, partial(state.start_at, _FIRST_ROW, grid))
            if file.choices.decimal and file.rows:
                st.caption(text.markdown(_effect_of_mark(file)))
            if shown.rows:
                _show_cells(workspace, file, shown)
            if file.choices != Choices():
                st.button("Forget my choices", on_click=intake.read_again, args=(workspace, Choices()))


def _effect_of_mark(file: Original) -> str:
    if names := file.doubtful_columns:
        return f"The decimal mark settles {all_quoted(names)}. Other columns can be read in only one way."
    return "The decimal mark changes no number here: each column shows its own mark, as 12,5 and 0.25 do."


def _show_choices(workspace: Workspace, file: Original, shown: Preview) -> None:
    choices = file.choices

    def choice(name: str, value: object, changed: Callable[[Any], Choices]) -> dict[str, Any]:
        return bound(f"reading_{name}", value, lambda new: intake.read_again(workspace, changed(new)))

    def move_names(row: int) -> None:
        intake.read_again(workspace, replace(choices, names_row=row))

    def marked(mark: Any) -> Choices:
        by_column = dict.fromkeys([*file.doubtful_columns, *choices.decimals], mark) if mark else {}
        return replace(choices, decimal=mark or None, decimals=by_column)

    if shown.sheets[1:]:
        st.selectbox("Sheet", shown.sheets, **choice("sheet", shown.sheet, lambda sheet: Choices(sheet=sheet)))
    if shown.is_text:
        separators = {mark: name.capitalize() for mark, name in SEPARATORS.items()} | {"": "None"}
        separator = shown.separator or ""
        separators.setdefault(separator, separator)
        changed = choice("separator", separator, lambda new: replace(choices, separator=new))
        st.selectbox("Separator", separators, format_func=separators.__getitem__, **changed)
    if not shown.is_labelled:
        rows = range((shown.last_row or MAX_ROWS) + 1)  # unknown after a choice that failed
        hint = "0 means that the columns have no names."
        whole_field("Names are in row", "reading_names", shown.names_row, rows, move_names, help=hint)
        changed = choice("decimal", choices.decimal or "", marked)
        st.selectbox(
            "Decimal mark", MARKS, format_func=MARKS.__getitem__, help="It settles values such as 1,234.", **changed
        )
        changed = choice("sideways", shown.is_turned, lambda new: choices.plus(Choices(sideways=new)))
        st.selectbox("A variable is", [False, True], format_func=lambda row: "A row" if row else "A column", **changed)
    if not shown.sheets:
        changed = choice("encoding", choices.encoding or "", lambda new: replace(choices, encoding=new or None))
        st.selectbox("Alphabet", ALPHABETS, format_func=ALPHABETS.__getitem__, **changed)


def _show_cells(workspace: Workspace, file: Original, shown: Preview) -> None:
    lines = list(shown.rows)
    roles = [NAMES if line == shown.names_row else CASE if line in shown.cases else SKIPPED for line in lines]
    cells = pd.DataFrame(shown.rows.values()).rename(columns=str)
    titles = shown.variables or [f"Column {place + 1}" for place in range(cells.shape[1])]
    marks = {_ROW: lines, _IS_CASE: [role == CASE for role in roles], _ROLE: roles}
    table = pd.concat([pd.DataFrame(marks), cells], axis=1)
    key = f"reading_grid_{workspace.edition}_{hash((repr(file.choices), *lines))}"
    st.data_editor(
        table.style.apply(lambda column: [_STYLES[role] for role in roles]),
        key=key,
        hide_index=True,
        height=min(10, len(lines)) * 30 + 38,
        row_height=30,
        disabled=[name for name in table if name != _IS_CASE or shown.is_labelled],
        column_config={
            _ROW: st.column_config.NumberColumn("Row", pinned=True, width=48),
            _IS_CASE: st.column_config.CheckboxColumn("Case", pinned=True, width=72),
            _ROLE: st.column_config.TextColumn("Read as", width=72),
            **{name: st.column_config.TextColumn(title) for name, title in zip(cells, titles, strict=True)},
        },
        on_change=_take_ticks,
        args=(workspace, key, file.choices, lines, shown.names_row),
        alt="The cells of the file, with what became of each row",
    )
    hint = "" if shown.is_labelled else "Tick a row to take it in as a case, or untick it to skip it."
    more = f" The first {COLUMNS} of {fmt.count(shown.n_columns, 'column')} are shown." * (shown.n_columns > COLUMNS)
    st.caption(f"The cells as your file has them. {hint}{more}")


def _take_ticks(workspace: Workspace, key: str, choices: Choices, lines: list[int], names_row: int) -> None:
    edits = st.session_state.get(key, {}).get("edited_rows", {})
    ticks = {lines[int(place)]: cells[_IS_CASE] for place, cells in edits.items() if _IS_CASE in cells}
    keep, skip = (tuple(line for line, tick in ticks.items() if tick == wanted) for wanted in (True, False))
    if ticks:
        more = Choices(keep_rows=keep, skip_rows=skip, names_row=0 if names_row in keep else None)
        intake.read_again(workspace, choices.plus(more))
