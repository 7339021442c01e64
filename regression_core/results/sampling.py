"""Which cases a plot draws when there are too many. Numbers always use every case."""

from collections.abc import Collection

import numpy as np

from regression_core import draws
from regression_core.arrays import Integers

MOST_DRAWN = 2_000


def drawn_among(rows: Integers, always: Collection[int] = ()) -> Integers:
    """Positions in `rows`. Each row number has a fixed ticket, so the sample holds still when cases come and go."""
    if len(rows) <= MOST_DRAWN:
        return np.arange(len(rows))
    tickets = draws.uniform(0, 0, int(rows.max()) + 1)[rows]
    if always:
        tickets[np.isin(rows, list(always))] = 0
    return np.sort(np.argpartition(tickets, MOST_DRAWN)[:MOST_DRAWN])


def drawn_positions(n: int) -> Integers:
    return drawn_among(np.arange(1, n + 1))
