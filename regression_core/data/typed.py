"""A table typed cell by cell, made ready for the file reader."""

import csv
import io
import math
from collections.abc import Sequence

from regression_core.data.reading import parse_number
from regression_core.errors import RegressionError
from regression_core.formatting import exact


def typed_bytes(rows: Sequence[Sequence[str]]) -> bytes:
    """Tab-separated text with decimal points. Each cell is judged alone: people type 1,4 under 2.5."""
    filled = [row for row in rows if any(cell.strip() for cell in row)]
    if len(filled) < 3:
        raise RegressionError("Type the variables' names in the first row, and at least two cases below them.")
    names, *cases = filled
    used = [place for place in range(len(names)) if any(row[place].strip() for row in cases)]
    file = io.StringIO()
    writer = csv.writer(file, delimiter="\t")
    writer.writerow(names[place] for place in used)
    writer.writerows([_plain(row[place]) for place in used] for row in cases)
    return file.getvalue().encode("utf-8", "replace")


def _plain(text: str) -> str:
    number = parse_number(text)
    return exact(number) if number is not None and math.isfinite(number) else text
