"""One server's memory is shared by a whole lecture hall: large data ask for room first, and room is given back."""

import ctypes
import gc
import os
import platform
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Protocol
from weakref import WeakSet

import psutil

from regression_core import RegressionError
from regression_core.data.reading import isolation

MEGABYTE = 1024 * 1024
# The least that Community Cloud gives an app.
BUDGET = int(os.environ.get("REGRESSION_LAB_MEMORY_MB", "690")) * MEGABYTE
ALWAYS_FITS = MEGABYTE
# Large data leave this much for everyone else.
HEADROOM = 50 * MEGABYTE
LONGEST_WAIT_SECONDS = 20

BUSY = (
    "The server has too little memory free for these data right now. "
    "Try again in a few minutes, or with fewer rows or columns."
)

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_turn = threading.Lock()
_reserving = threading.Lock()
_reservations: list[int] = []


class Holder(Protocol):
    def let_go(self) -> None:
        """Frees what it can do without. Any thread may call it."""


_holders: WeakSet[Holder] = WeakSet()
_holders_lock = threading.Lock()


def ask_when_short(holder: Holder) -> None:
    with _holders_lock:
        _holders.add(holder)


def make_room(size: int) -> bool:
    """Whether this many more bytes fit in the budget, if need be without idle visitors' data."""
    if _fits(size):
        return True
    with _holders_lock:
        holders = list(_holders)
    for holder in holders:
        holder.let_go()
    give_back()
    return _fits(size)


def check_room(size: int, seconds: float = 0) -> None:
    """Raises unless there is room now, or within these seconds."""
    if not wait_for_room(size, seconds):
        raise RegressionError(BUSY)


def wait_for_room(size: int, seconds: float) -> bool:
    """Pages that are being drawn hold their tables whole, and let them be packed when they are done."""
    deadline = time.monotonic() + seconds * (size < BUDGET - HEADROOM)
    while not (has_room := make_room(size)) and time.monotonic() < deadline:
        time.sleep(0.2)
    return has_room


@contextmanager
def reserved(size: int) -> Iterator[bool]:
    """Holds room for bytes that are still on their way. Yields whether there was any."""
    with _reserving:
        has_room = make_room(size)
        _reservations.append(size * has_room)
    try:
        yield has_room
    finally:
        _reservations.remove(size * has_room)


@contextmanager
def room_for(size: int) -> Iterator[None]:
    """Holds room for what its block will make, or raises."""
    with reserved(size) if size > ALWAYS_FITS else nullcontext(True) as has_room:
        if not has_room:
            raise RegressionError(BUSY)
        yield


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """For reading or writing a file, so that two peaks that each fit cannot come together."""
    if not _turn.acquire(timeout=LONGEST_WAIT_SECONDS):
        raise RegressionError(BUSY)
    try:
        yield
    finally:
        _turn.release()


def keep_heaps_small() -> None:
    """Left alone, glibc gives each of Streamlit's threads a heap, and lets each keep up to 64 MB that is free."""
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)
        _GLIBC.mallopt(_M_TRIM_THRESHOLD, 4 * MEGABYTE)
        _GLIBC.mallopt(_M_MMAP_THRESHOLD, 4 * MEGABYTE)


def give_back() -> None:
    gc.collect()
    if _GLIBC:
        _GLIBC.malloc_trim(0)


def in_use() -> int:
    return psutil.Process().memory_info().rss + isolation.bytes_in_use()


def _fits(size: int) -> bool:
    return size <= ALWAYS_FITS or in_use() + sum(_reservations) + size <= BUDGET - HEADROOM
