"""Write a small table in each format that the app reads. `WRITERS[suffix](frame)` gives the file's bytes."""

import io
import tempfile
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

import pandas as pd

FIXTURES = Path(__file__).parent / "fixtures"

GRADES = pd.DataFrame(
    {
        "hours": [2.0, 4.5, 3.0, 8.0, 6.5, 1.0, 7.0, 5.0],
        "programme": ["Psychology", "Sociology"] * 4,
        "grade": [5.1, 6.4, 5.5, 8.2, 7.9, 4.6, 7.1, 6.8],
    }
)


def csv(frame=GRADES):
    return frame.to_csv(index=False).encode()


def tsv(frame=GRADES):
    return frame.to_csv(index=False, sep="\t").encode()


def dutch_csv(frame=GRADES):
    return frame.to_csv(index=False, sep=";", decimal=",", lineterminator="\r\n").encode("cp1252")


def rows_of(frame):
    return [list(frame.columns), *frame.astype(object).where(frame.notna(), None).to_numpy().tolist()]


def xlsx(frame=GRADES):
    return xlsx_sheets({"Grades": rows_of(frame)})


def xlsx_sheets(sheets):
    """A workbook from {sheet name: rows}. Text stays text, also where it starts with =."""
    import xlsxwriter

    file = io.BytesIO()
    options = {"in_memory": True, "strings_to_formulas": False, "default_date_format": "yyyy-mm-dd"}
    with xlsxwriter.Workbook(file, options) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return file.getvalue()


def ods(frame=GRADES):
    return ods_sheets({"Grades": "".join(map(ods_row, rows_of(frame)))})


def ods_row(cells, repeated=1):
    def cell(value):
        if value is None:
            return "<table:table-cell/>"
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{escape(value)}</text:p></table:table-cell>'
        return f'<table:table-cell office:value-type="float" office:value="{value!r}"/>'

    return f'<table:table-row table:number-rows-repeated="{repeated}">{"".join(map(cell, cells))}</table:table-row>'


def ods_sheets(sheets):
    """A workbook from {sheet name: the XML of its rows}."""
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    tables = "".join(f"<table:table table:name={quoteattr(name)}>{rows}</table:table>" for name, rows in sheets.items())
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet", zipfile.ZIP_STORED)
        archive.writestr(
            "META-INF/manifest.xml",
            '<manifest:manifest xmlns:manifest="urn:oasis:names:tc:opendocument:xmlns:manifest:1.0"/>',
        )
        archive.writestr(
            "content.xml",
            f'<?xml version="1.0" encoding="UTF-8"?><office:document-content {spaces}><office:body>'
            f"<office:spreadsheet>{tables}</office:spreadsheet></office:body></office:document-content>",
        )
    return file.getvalue()


def xls():
    """GRADES, as LibreOffice saves it in the Excel 97 format."""
    return (FIXTURES / "grades.xls").read_bytes()


def sav(frame=GRADES, **options):
    import pyreadstat

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "data.sav")
        pyreadstat.write_sav(frame, path, **options)
        return path.read_bytes()


def dta(frame=GRADES, **options):
    file = io.BytesIO()
    frame.to_stata(file, write_index=False, **{"version": 118, **options})
    return file.getvalue()


# Called without arguments, each writes GRADES. All but xls also take another frame.
WRITERS = {"csv": csv, "tsv": tsv, "txt": dutch_csv, "xlsx": xlsx, "xls": xls, "ods": ods, "sav": sav, "dta": dta}


def weighted_sav(frame, place):
    content = sav(frame)
    return content[:76] + place.to_bytes(4, "little") + content[80:]
