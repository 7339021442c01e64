"""The report as a Word document."""

import io
import re
from datetime import UTC, datetime
from typing import Any

from regression_core.data.dataset import Dataset
from regression_core.data.model import Model
from regression_core.fitting.fit import Fit
from regression_core.report.analysis import Analysis
from regression_core.report.document import Heading, Paragraph, document, numbered
from regression_core.report.figures import Figure
from regression_core.report.picture import png_bytes
from regression_core.report.text import ApaTable, Italic, Text, note, plain
from regression_core.results.tables import Table

FONT = "Times New Roman"
TEXT_WIDTH_CM = 16.0
MOST_ROWS_TOGETHER = 24  # a longer table may break across pages
_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def word_bytes(model: Fit, data: Dataset, asked: Model | None = None) -> bytes:
    """`asked` gives the blocks and the kind of interval."""
    from docx.enum.text import WD_ALIGN_PARAGRAPH
    from docx.shared import Cm

    word = _blank_document()
    word.add_heading("Results").alignment = WD_ALIGN_PARAGRAPH.CENTER
    for number, block in numbered(document(Analysis.of(model, data, asked))):
        if isinstance(block, Heading):
            word.add_heading(block.text, level=2)
        elif isinstance(block, Paragraph):
            style = _paragraph(word, block.text).paragraph_format
            style.line_spacing, style.first_line_indent = 2, Cm(1.27)
        elif isinstance(block, Figure):
            _caption(word, number, block.title)
            picture = word.add_picture(io.BytesIO(png_bytes(block)), Cm(TEXT_WIDTH_CM))
            picture._inline.docPr.set("descr", _NOT_IN_XML.sub(" ", block.title))
            word.paragraphs[-1].paragraph_format.keep_with_next = True
            _note(word, note(block.note))
        elif isinstance(block, ApaTable):
            _caption(word, number, block.grid.title)
            _table(word, block.grid, block.note)
        else:
            _caption(word, block.title)
            _table(word, block, (block.note,))
    file = io.BytesIO()
    word.save(file)
    return file.getvalue()


def _caption(word: Any, number: str, title: str = "") -> None:
    word.add_heading(number, level=3)
    if title:
        _paragraph(word, (Italic(title),)).paragraph_format.keep_with_next = True


def _note(word: Any, text: Text) -> None:
    from docx.shared import Pt

    _paragraph(word, text, 10).paragraph_format.space_before = Pt(4)


def _blank_document() -> Any:
    """A4, in APA's black 12-point type."""
    from docx import Document
    from docx.shared import Cm, Pt, RGBColor

    word = Document()
    page = word.sections[0]
    page.page_width, page.page_height = Cm(21), Cm(29.7)
    page.left_margin = page.right_margin = Cm((21 - TEXT_WIDTH_CM) / 2)
    for name in ("Normal", "Heading 1", "Heading 2", "Heading 3"):
        style = word.styles[name]
        style.element.get_or_add_rPr()._remove_rFonts()  # a theme font would outrank the one named here
        style.font.name, style.font.size, style.font.color.rgb = FONT, Pt(12), RGBColor(0, 0, 0)
        style.paragraph_format.space_after = Pt(6)
    about = word.core_properties
    about.title, about.author, about.comments = "Regression results", "Regression Lab", ""
    about.created = about.modified = datetime.now(UTC)
    return word


def _paragraph(word: Any, text: Text, points: float | None = None) -> Any:
    return _write(word.add_paragraph(), text, points)


def _write(paragraph: Any, text: Text, points: float | None) -> Any:
    from docx.shared import Pt

    for piece in text:
        run = paragraph.add_run(_NOT_IN_XML.sub(" ", piece))
        run.italic = isinstance(piece, Italic) or None
        if points:
            run.font.size = Pt(points)
    return paragraph


def _table(word: Any, table: Table, remark: Text) -> None:
    """APA's rules: a line above and below the header and one under the last row, and no vertical lines."""
    from docx.enum.text import WD_ALIGN_PARAGRAPH
    from docx.shared import Cm, Pt

    rows = [list(map(plain, row)) for row in (table.header, *table.rows)]
    widths, points = _layout(rows)
    grid = word.add_table(len(rows), len(widths))
    grid.autofit = False
    for column, width in zip(grid.columns, widths, strict=True):
        column.width = Cm(width)
    is_short = len(rows) <= MOST_ROWS_TOGETHER
    for number, (row, texts) in enumerate(zip(grid.rows, rows, strict=True)):
        edges = ["top"] * (number == 0) + ["bottom"] * (number in (0, len(rows) - 1))
        for position, (cell, text) in enumerate(zip(row.cells, texts + [""] * (len(widths) - len(texts)), strict=True)):
            cell.width = Cm(widths[position])
            _rule(cell, edges)
            style = _write(cell.paragraphs[0], (Italic(text) if len(texts) == 1 else text,), points).paragraph_format
            style.alignment = WD_ALIGN_PARAGRAPH.RIGHT if position else WD_ALIGN_PARAGRAPH.LEFT
            style.space_before = style.space_after = Pt(2)
            style.line_spacing, style.keep_with_next = Pt(1.2 * points), is_short or len(texts) == 1
    _note(word, remark)


def _layout(rows: list[list[str]]) -> tuple[list[float], float]:
    """Column widths in cm and a type size at which no number has to break. Names and headers may."""
    header, *body = (row for row in rows if len(row) > 1)
    letters = [
        max(3, *map(len, title.split()), *(len(row[position]) for row in body)) for position, title in enumerate(header)
    ]
    letters[0] = min(letters[0], 22)
    padding, cm_per_point = 0.42, 0.0176  # Word's cell margins; a digit is half as wide as the type is high
    room = TEXT_WIDTH_CM - padding * len(letters)
    points = min(11, max(6, int(2 * room / (cm_per_point * sum(letters))) / 2))
    return [padding + room * count / sum(letters) for count in letters], points


def _rule(cell: Any, edges: list[str]) -> None:
    from docx.oxml import parse_xml
    from docx.oxml.ns import nsdecls

    lines = "".join(f'<w:{edge} w:val="single" w:sz="6" w:space="0" w:color="000000"/>' for edge in edges)
    cell._tc.get_or_add_tcPr().append(parse_xml(f"<w:tcBorders {nsdecls('w')}>{lines}</w:tcBorders>"))
