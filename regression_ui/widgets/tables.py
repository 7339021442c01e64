"""Result tables as HTML."""

import html

import streamlit as st

from regression_core.results.tables import Cell, Table
from regression_ui.text import explained


def show_table(table: Table) -> None:
    st.html(table_html(table))


def table_html(table: Table) -> str:
    header = "".join(f'<th scope="col">{_content(cell)}</th>' for cell in table.header)
    body = "".join(
        f'<tr><th scope="row">{_content(name)}</th>{"".join(f"<td>{_content(cell)}</td>" for cell in cells)}</tr>'
        if cells
        else f'<tr><th scope="rowgroup" colspan="{len(table.header)}"><b>{_content(name)}</b></th></tr>'
        for name, *cells in table.rows
    )
    caption = f"<caption>{html.escape(table.title)}</caption>" if table.title else ""
    note = f'<p class="lab-table-note">{html.escape(table.note)}</p>' if table.note else ""
    grid = f"<table>{caption}<thead><tr>{header}</tr></thead><tbody>{body}</tbody></table>"
    return f'<div class="lab-table">{grid}</div>{note}'


def _content(cell: Cell | str) -> str:
    return html.escape(cell) if isinstance(cell, str) else explained(cell.text, cell.explanation)
