"""What a whole hall would each work out for the same public data, worked out once. Private data never come here."""

import threading
import weakref
from collections import OrderedDict
from collections.abc import Callable, Collection, Hashable, Sized
from itertools import count
from typing import Any, TypeVar

from regression_core import Dataset, Work
from regression_core.record import fields
from regression_ui.server import memory

T = TypeVar("T", bound=Sized)
Key = tuple[int, Hashable]  # the number of a data set, and what of it

MOST_BYTES = 48 * memory.MEGABYTE
LARGEST_ENTRY = MOST_BYTES // 16
ENTRY_BYTES = 500  # its key and its place in the table


class _Recent:
    """The least recently used give way. A value's length is its size in bytes."""

    def __init__(self) -> None:
        self._values: OrderedDict[Key, Any] = OrderedDict()
        self._lock = threading.Lock()
        self.size = 0

    def get(self, key: Key, make: Callable[[], T]) -> T:
        with self._lock:
            if key in self._values:
                self._values.move_to_end(key)
                return self._values[key]
        value = make()
        with self._lock:
            if len(value) <= LARGEST_ENTRY and key not in self._values:
                self._values[key] = value
                self.size += len(value) + ENTRY_BYTES
            while self.size > MOST_BYTES:
                self.size -= len(self._values.popitem(last=False)[1]) + ENTRY_BYTES
        return value

    def keep_only(self, numbers: Collection[int]) -> None:
        with self._lock:
            for key in [key for key in self._values if key[0] not in numbers]:
                self.size -= len(self._values.pop(key)) + ENTRY_BYTES

    def let_go(self) -> None:
        self.keep_only(())


_recent = _Recent()
_numbers: weakref.WeakKeyDictionary[Dataset, int] = weakref.WeakKeyDictionary()
_next_number, _numbering = count(), threading.Lock()
_published: weakref.WeakSet[Dataset] = weakref.WeakSet()
memory.ask_when_short(_recent)


def forget_unused() -> None:
    """What was worked out for data that nobody holds any more, such as those of a class that has ended."""
    with _numbering:
        numbers = set(_numbers.values())
    _recent.keep_only(numbers)


def publish(data: Dataset) -> None:
    """For data that their owner has given to a class."""
    _published.add(data)


class Results:
    """Those of one outcome on one data set, in one view. For anything but public data it remembers nothing."""

    def __init__(self, work: Work) -> None:
        view, is_public = work.view, fields.is_shareable(work.record) or work.data in _published
        self.are_shared = is_public and not (view.what_if or view.against or view.tool)
        self._number, self._scope = 0, (work.model.outcome, view.axis)
        if self.are_shared:
            with _numbering:
                self._number = _numbers.setdefault(work.data, next(_next_number))

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        """What `make` raises is not remembered."""
        return _recent.get((self._number, (self._scope, key)), make) if self.are_shared else make()
