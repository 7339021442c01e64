"""The report as a Word document."""

import io
import re
from datetime import UTC, datetime
from typing import Any

from regression_core.data.dataset import Dataset
from regression_core.fitting.fit import Fit
from regression_core.report import apa, spss_tables
from regression_core.report.provenance import about_the_data
from regression_core.results import wording
from regression_core.results.tables import Cell, Table

FONT = "Times New Roman"
TEXT_WIDTH_CM = 16.0
_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def word_bytes(model: Fit, data: Dataset) -> bytes:
    from docx.enum.text import WD_ALIGN_PARAGRAPH
    from docx.shared import Cm

    document = _blank_document()
    document.add_heading("Results").alignment = WD_ALIGN_PARAGRAPH.CENTER
    results = _paragraph(document, apa.paragraph(model, data)).paragraph_format
    results.line_spacing, results.first_line_indent = 2, Cm(1.27)

    table = apa.table(model, data)
    document.add_heading("Table 1", level=2)
    _paragraph(document, (apa.Italic(table.grid.title),)).paragraph_format.keep_with_next = True
    _table(document, table.grid, table.note)

    document.add_heading("Full Output").paragraph_format.page_break_before = True
    for line in (*about_the_data(model, data), *wording.left_out_predictors(model), wording.equation(model)):
        _paragraph(document, (line,))
    for output in spss_tables.all_tables(model):
        document.add_heading(output.title, level=2)
        _table(document, output, (output.note,))

    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def _blank_document() -> Any:
    """A4, in APA's black 12-point type."""
    from docx import Document
    from docx.shared import Cm, Pt, RGBColor

    document = Document()
    page = document.sections[0]
    page.page_width, page.page_height = Cm(21), Cm(29.7)
    page.left_margin = page.right_margin = Cm((21 - TEXT_WIDTH_CM) / 2)
    for name in ("Normal", "Heading 1", "Heading 2"):
        style = document.styles[name]
        style.element.get_or_add_rPr()._remove_rFonts()  # a theme font would outrank the one named here
        style.font.name, style.font.size, style.font.color.rgb = FONT, Pt(12), RGBColor(0, 0, 0)
        style.paragraph_format.space_after = Pt(6)
    about = document.core_properties
    about.title, about.author, about.comments = "Regression results", "Regression Lab", ""
    about.created = about.modified = datetime.now(UTC)
    return document


def _paragraph(document: Any, text: apa.Text, points: float | None = None) -> Any:
    return _write(document.add_paragraph(), text, points)


def _write(paragraph: Any, text: apa.Text, points: float | None) -> Any:
    from docx.shared import Pt

    for piece in text:
        run = paragraph.add_run(_NOT_IN_XML.sub(" ", piece))
        run.italic = isinstance(piece, apa.Italic) or None
        if points:
            run.font.size = Pt(points)
    return paragraph


def _table(document: Any, table: Table, note: apa.Text) -> None:
    """APA's rules: a line above and below the header and one under the last row, and no vertical lines."""
    from docx.enum.text import WD_ALIGN_PARAGRAPH
    from docx.shared import Cm, Pt

    rows = [[cell.text if isinstance(cell, Cell) else cell for cell in row] for row in (table.header, *table.rows)]
    widths, points = _layout(rows)
    grid = document.add_table(len(rows), len(widths))
    grid.autofit = False
    for column, width in zip(grid.columns, widths, strict=True):
        column.width = Cm(width)
    for number, (row, texts) in enumerate(zip(grid.rows, rows, strict=True)):
        edges = ["top"] * (number == 0) + ["bottom"] * (number in (0, len(rows) - 1))
        for position, (cell, text) in enumerate(zip(row.cells, texts, strict=True)):
            cell.width = Cm(widths[position])
            _rule(cell, edges)
            style = _write(cell.paragraphs[0], (text,), points).paragraph_format
            style.alignment = WD_ALIGN_PARAGRAPH.RIGHT if position else WD_ALIGN_PARAGRAPH.LEFT
            style.space_before = style.space_after = Pt(2)
            style.line_spacing, style.keep_with_next = Pt(1.2 * points), True
    _paragraph(document, note, 10).paragraph_format.space_before = Pt(4)


def _layout(rows: list[list[str]]) -> tuple[list[float], float]:
    """Column widths in cm and a type size at which no number has to break. Names and headers may."""
    header, *body = rows
    letters = [
        max(*map(len, title.split()), *(len(row[position]) for row in body)) for position, title in enumerate(header)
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
