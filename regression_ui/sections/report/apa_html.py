"""The APA paragraph and table as HTML. Styles are inline, so that they survive a copy into a word processor."""

import html
import re
from pathlib import Path

from regression_core.report.apa import ApaTable, Italic, Text
from regression_core.results.tables import Cell

TABLE_STYLE = Path(__file__).with_name("tables.css")
SWIPE_HINT = '<p class="swipe-hint">Swipe a table sideways to see the rest of it.</p>'
_RULE = "1px solid currentColor"


def paragraph_html(text: Text) -> str:
    return f'<p class="apa-paragraph" style="line-height:1.65;overflow-wrap:break-word">{_spans(text)}</p>'


def heading_html(number: str, title: str) -> str:
    return f'<p style="margin:0 0 0.4rem;overflow-wrap:break-word"><b>{number}</b><br><i>{html.escape(title)}</i></p>'


def apa_table_html(table: ApaTable) -> str:
    grid = table.grid
    header = "".join(
        f'<th scope="col" style="font-weight:400;border-top:{_RULE};border-bottom:{_RULE}">{_cell(cell)}</th>'
        for cell in grid.header
    )
    body = ""
    for number, (name, *cells) in enumerate(grid.rows, start=1):
        style = f'style="font-weight:400;border-bottom:{_RULE if number == len(grid.rows) else 0}"'
        values = "".join(f"<td {style}>{_cell(cell)}</td>" for cell in cells)
        body += f'<tr><th scope="row" {style}>{_cell(name)}</th>{values}</tr>'
    return (
        f"{heading_html('Table 1', grid.title)}"
        f'<div class="lab-table"><table><thead><tr>{header}</tr></thead><tbody>{body}</tbody></table></div>'
        f'<p class="lab-table-note">{_spans(table.note)}</p>'
    )


def _cell(cell: Cell | str) -> str:
    return _spans((cell.text if isinstance(cell, Cell) else cell,))


def _spans(text: Text) -> str:
    markup = "".join(
        f"<i>{html.escape(piece)}</i>" if isinstance(piece, Italic) else html.escape(piece) for piece in text
    )
    return re.sub(" (=|&lt;|&gt;) ", r"&nbsp;\1&nbsp;", markup)  # a symbol stays on the line of its value
