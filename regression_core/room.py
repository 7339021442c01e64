"""Large arrays ask for room first. In a notebook there always is some; a server sets its own rule."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

BYTES_PER_NUMBER = 8

_hold: Callable[[int], AbstractContextManager[object]] = nullcontext


def set_rule(hold: Callable[[int], AbstractContextManager[object]]) -> None:
    """`hold` gets a size in bytes. It holds that much room for its block, or raises a RegressionError."""
    global _hold
    _hold = hold


def for_numbers(count: int) -> AbstractContextManager[object]:
    return _hold(count * BYTES_PER_NUMBER)
