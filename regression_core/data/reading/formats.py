"""What kind of file this is. Its first bytes decide, because names are often wrong."""

import io
import re
import zipfile
import zlib
from pathlib import PurePath

from regression_core.data.original import Note
from regression_core.errors import RegressionError

FORMAT_OF_SUFFIX = dict.fromkeys(("csv", "tsv", "txt", "dat"), "text")
FORMAT_OF_SUFFIX |= {kind: kind for kind in ("xlsx", "xls", "ods", "sav", "dta")} | {"xlsm": "xlsx", "zsav": "sav"}
SUFFIXES = tuple(FORMAT_OF_SUFFIX)
WORKBOOKS, LABELLED = ("xlsx", "xls", "ods"), ("sav", "dta")
DESCRIPTIONS = {
    "text": "a text file",
    "xlsx": "an Excel workbook",
    "xls": "an Excel 97 workbook",
    "ods": "an OpenDocument spreadsheet",
    "sav": "an SPSS file",
    "dta": "a Stata file",
}

PROTECTED = "This file is protected with a password. Open it, save a copy without the password, and use that."
DAMAGED = (
    "This file could not be read: it seems to be damaged or incomplete. "
    "Download it again, or open it and save it as .xlsx or .csv."
)
_EXPORT = "Save or export the data as .xlsx or .csv."
NO_WORKBOOK = f"This is an Office document, but not a workbook. {_EXPORT}"
MOST_MEMBERS = 20_000  # of a zip archive: listing them takes time and memory
ZIP_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, LookupError, TypeError, ValueError, RuntimeError)

_SCRIPTS = (".r", ".rmd", ".qmd", ".py", ".sps", ".do", ".sas")
_CODE = re.compile(r"[\w.$]++ *+<-|[a-z][\w.]*+\(.*\)\s*+$|[\w.]++ = [\w.]++\(|import \w")
_OTHER_FILES = (
    (rb"%PDF", "a PDF", "Copy its table into a spreadsheet first."),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|....ftyp", "a picture or a video", "Type its numbers into a table instead."),
    (rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!|RD[XA]\d\n", "a compressed file or an R data file", _EXPORT),
    (rb"PAR1\x15|ARROW1|SQLite format", "a database, Parquet or Arrow file", _EXPORT),
)
_OTHER_ARCHIVES = (
    (r"word/", "a Word document", "Copy its table and paste the cells instead."),
    (r"xl/workbook\.bin", "a binary Excel workbook (.xlsb)", _EXPORT),
    (r"Index/.*\.iwa", "an Apple Numbers or Pages document", _EXPORT),
    (r"outputViewer", "SPSS output, not data", "Use the .sav file instead."),
    (r"xdata\.json|internal\.sqlite", "a jamovi or JASP file", _EXPORT),
    (r"ppt/|content\.xml", "a document or presentation", "Copy its table and paste the cells instead."),
    (r"", "a zip archive", "Unpack it, and use the data file inside."),
)


def format_of(content: bytes) -> str:
    """A key of DESCRIPTIONS, or a RegressionError that says what the file is instead."""
    if not content or content.isspace():
        raise RegressionError("This file is empty. Save or download it again.")
    if content.startswith((b"$FL2", b"$FL3")):
        return "sav"
    if content[8:17] == b"ENCRYPTED":
        raise RegressionError(PROTECTED)
    if re.match(rb"<stata_dta>|[\x66-\x73][\x01\x02]\x01", content):  # before Stata 13: version, byte order, 1
        return "dta"
    if content.startswith(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"):
        return "xls"
    if content.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        try:
            return _format_of_archive(opened_zip(content))
        except RegressionError:
            raise
        except ZIP_DAMAGE:
            raise RegressionError(DAMAGED) from None
    for pattern, what, advice in _OTHER_FILES:
        if re.match(pattern, content, re.DOTALL):
            raise RegressionError(f"This is {what}, which cannot be read here. {advice}")
    return "text"


def misnamed(name: str, kind: str) -> list[Note]:
    """A note, if the name ends as that of another format."""
    suffix = PurePath(name).suffix[1:].lower()
    said = f"The name ends in .{suffix}, but this is {DESCRIPTIONS[kind]}, and it was read as one."
    return [Note(said)] if FORMAT_OF_SUFFIX.get(suffix, kind) != kind else []


def check_is_data(lines: list[str], name: str) -> None:
    """Refuses the text files that are something else, by their first lines."""
    if re.match(r'\s*(<[?!]|<html|<table|\{\s*"|\[\s*[\[{]|\{\\rtf)', "".join(lines), re.IGNORECASE):
        raise RegressionError(f"This is a web page or a JSON, XML or RTF file, not a table. {_EXPORT}")
    lines = [line for line in lines if not line.startswith("#")]
    if name.lower().endswith(_SCRIPTS) or 3 * sum(bool(_CODE.match(line)) for line in lines) > len(lines):
        raise RegressionError("This is a script, not a table. Upload the data file that it reads or writes.")


def opened_zip(content: bytes) -> zipfile.ZipFile:
    if content.count(b"PK\x01\x02") > MOST_MEMBERS:
        raise zipfile.BadZipFile
    return zipfile.ZipFile(io.BytesIO(content))


def _format_of_archive(archive: zipfile.ZipFile) -> str:
    parts = archive.namelist()
    if "xl/workbook.xml" in (part.lower().replace("\\", "/") for part in parts):
        return "xlsx"
    if "mimetype" in parts and b"opendocument.spreadsheet" in archive.open("mimetype").read(100):
        if b"encryption-data" in archive.open("META-INF/manifest.xml").read(100_000):
            raise RegressionError(PROTECTED)
        return "ods"
    what, advice = next(entry[1:] for entry in _OTHER_ARCHIVES if any(re.match(entry[0], p) for p in [*parts, ""]))
    raise RegressionError(f"This is {what}, which cannot be read here. {advice}")
