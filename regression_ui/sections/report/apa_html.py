"""The report's blocks as HTML. Styles are inline, so that they survive a copy into a word processor."""

import html
import re
from pathlib import Path

from regression_core.report.text import ApaTable, Italic, Text, plain
from regression_core.results.tables import Cell
from regression_ui.templates import render

TABLE_STYLE = Path(__file__).with_name("tables.css")
SWIPE_HINT = '<p class="swipe-hint">Swipe a table sideways to see the rest of it.</p>'


def paragraph_html(text: Text) -> str:
    return f'<p class="apa-paragraph" style="line-height:1.65;overflow-wrap:break-word">{_spans(text)}</p>'


def heading_html(number: str, title: str) -> str:
    return f'<p style="margin:0 0 0.4rem;overflow-wrap:break-word"><b>{number}</b><br><i>{html.escape(title)}</i></p>'


def note_html(text: Text) -> str:
    return f'<p class="lab-table-note">{_spans(text)}</p>'


def apa_table_html(number: str, table: ApaTable) -> str:
    grid = render("sections/report/apa_table.html.jinja", table=table, cell_html=_cell)
    return heading_html(number, table.grid.title) + grid + note_html(table.note)


def _cell(cell: Cell | str) -> str:
    return _spans((plain(cell),))


def _spans(text: Text) -> str:
    markup = "".join(
        f"<i>{html.escape(piece)}</i>" if isinstance(piece, Italic) else html.escape(piece) for piece in text
    )
    return re.sub(" (=|&lt;|&gt;) ", r"&nbsp;\1&nbsp;", markup)  # a symbol stays on the line of its value
