"""The sentences that refuse a file for its size."""

from collections.abc import Callable

from regression_core.errors import RegressionError
from regression_core.formatting import count
from regression_core.limits import MAX_BYTES, MAX_CELLS, MAX_COLUMNS, MAX_MEGABYTES, MAX_ROWS

# Room for titles, footnotes and a margin, while it is not yet known which rows and columns are data.
SPARE_ROWS = 100
SPARE_COLUMNS = 2

MAX_TEXT_BYTES = 2 * MAX_BYTES  # of a compressed file, once unpacked

SAVE_LESS = "Save a copy with only the rows and columns that you need."
FAR_CELL = f"{SAVE_LESS} If your table is small, something stands in a cell far below or beside it: delete that."


# Told how many more bytes of memory the next step may take. It raises a RegressionError to refuse them.
CheckRoom = Callable[[int], None]


def always_room(size: int) -> None:
    """Outside the server, the limits are the only guard."""


class TooLarge(RegressionError):
    """Past one of the limits."""


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise TooLarge(f"This file is larger than {MAX_MEGABYTES} MB, which is the limit. {SAVE_LESS}")


def check_unpacked(size: int, limit: int = MAX_TEXT_BYTES) -> None:
    if size > limit:
        raise TooLarge(f"This file is compressed, and too large once it is unpacked. {SAVE_LESS}")


def check_table(rows: int, columns: int, advice: str = SAVE_LESS) -> None:
    sizes = ((columns, MAX_COLUMNS, "column"), (rows, MAX_ROWS, "row"), (rows * columns, MAX_CELLS, "cell"))
    for size, limit, noun in sizes:
        if size > limit:
            raise TooLarge(f"These data have more than {count(limit, noun)}, which is the limit. {advice}")


def check_grid(rows: int, columns: int, advice: str = SAVE_LESS) -> None:
    """Refuse what is past a limit, whatever part of it turns out not to be data."""
    check_table(max(rows - SPARE_ROWS, 0), max(columns - SPARE_COLUMNS, 1), advice)
