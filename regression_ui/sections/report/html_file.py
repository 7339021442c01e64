"""The report as one HTML file that needs no connection."""

import html
from base64 import b64encode

from regression_core import Work
from regression_core.report.analysis import Analysis
from regression_core.report.document import Block, Heading, Paragraph, document, numbered
from regression_core.report.figures import Figure
from regression_core.report.picture import png_bytes
from regression_core.report.text import ApaTable, note
from regression_ui import theme
from regression_ui.sections.report.apa_html import apa_table_html, heading_html, note_html, paragraph_html
from regression_ui.templates import render
from regression_ui.widgets.tables import table_html


def html_bytes(work: Work) -> bytes:
    blocks = document(Analysis.of(work.fit(), work.data, work.model))
    return render(
        "sections/report/report.html.jinja",
        title=f"Regression of {work.data.label(work.model.outcome)}",
        page_style=theme.PAGE_STYLE,
        blocks=[_block_html(*each) for each in numbered(blocks)],
    ).encode()


def _block_html(number: str, block: Block) -> str:
    if isinstance(block, Heading):
        return f"<h2>{html.escape(block.text)}</h2>"
    if isinstance(block, Paragraph):
        return paragraph_html(block.text)
    if isinstance(block, Figure):
        picture = (
            f'<img alt="{html.escape(block.title)}" src="data:image/png;base64,{b64encode(png_bytes(block)).decode()}">'
        )
        return f"<figure>{heading_html(number, block.title)}{picture}{note_html(note(block.note))}</figure>"
    return apa_table_html(number, block) if isinstance(block, ApaTable) else table_html(block)
