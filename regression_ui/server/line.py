"""Uploads are read in the order in which they came. Nobody is turned away for having to wait."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from regression_ui.server import memory

LOOK_SECONDS = 0.2

_waiting: list[float] = []
_front = threading.Lock()


@contextmanager
def turn(arrived: float, show_ahead: Callable[[int], object]) -> Iterator[None]:
    """`arrived` keeps a visitor's place when their page runs again. `show_ahead` hears each new count of others."""
    _waiting.append(arrived)
    try:
        shown = 0
        while True:
            ahead = len({other for other in list(_waiting) if other < arrived})
            if ahead:
                time.sleep(LOOK_SECONDS)
            elif _front.acquire(timeout=LOOK_SECONDS):
                break
            if shown != ahead > 0:
                show_ahead(shown := ahead)
        # Only the first in line competes with tables on their way to or from a browser.
        try:
            with memory.one_at_a_time():
                yield
        finally:
            _front.release()
    finally:
        _waiting.remove(arrived)
