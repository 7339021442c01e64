"""The classes of one server process, within limits of number, size and age. Any thread may call it."""

import secrets
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from regression_core.classes import codes
from regression_core.classes.activities import Round
from regression_core.classes.classroom import Classroom
from regression_core.errors import RegressionError
from regression_core.record import Work
from regression_core.record.data_link import open_link
from regression_core.record.fields import Fields
from regression_core.record.packed_table import check_cells
from regression_core.record.sources import data_of

MOST_CLASSES = 50
LONGEST_HOURS = 12
LONGEST_DATA = 90_000  # characters of a packed link; the lecturer's browser keeps it as one entry
UNUSED_SECONDS = 30 * 60  # on a full server, such a class gives way until its lecturer returns
MOST_ENDED = 10_000
GUESS_SECONDS, LONGEST_PAUSE, GUESS_MEMORY_SECONDS = 0.5, 3.0, 60
NO_ROOM = f"This server holds {MOST_CLASSES} classes, which is its limit. Try again later, or share a link."
NOT_YOURS = "Only the browser that started this class can steer it."


class Ended(RegressionError):
    def __init__(self) -> None:
        super().__init__("This class has ended.")


@dataclass
class _Entry:
    key: str
    classroom: Classroom
    used: float


class Registry:
    def __init__(self, clock: Callable[[], float] = time.time) -> None:
        self._clock = clock
        self._open: dict[str, _Entry] = {}
        self._ended: deque[str] = deque(maxlen=MOST_ENDED)
        self._wrong_guesses: deque[tuple[float, str]] = deque(maxlen=1_000)
        self._lock = threading.RLock()

    def new_key(self) -> str:
        return codes.new_key(self._clock())

    def open(self, key: str, link: Fields, round_: Round | None = None) -> Classroom:
        """Starts the class of this key, or brings it back. If it is open already, it stays as it is."""
        code = codes.code_of(key)
        record, table = open_link(link, LONGEST_DATA)
        if recipe := record.recipe:
            check_cells(recipe.n * (len(recipe.true_model.predictors) + 1))
        classroom = Classroom(code, Work.open(record, table or data_of(record.source, {})))
        classroom.set_round(round_)
        with self._lock:
            self.end_expired()
            if code in self._ended or self._is_expired(key):
                raise Ended
            if code not in self._open:
                self._make_room()
                self._open[code] = _Entry(key, classroom, self._clock())
            return self._own(code, key)

    def find(self, code: str) -> Classroom | None:
        with self._lock:
            self.end_expired()
            if entry := self._open.get(code):
                entry.used = self._clock()
            return entry.classroom if entry else None

    def has_ended(self, code: str) -> bool:
        with self._lock:
            return code in self._ended

    def steer(self, code: str, key: str, round_: Round | None) -> None:
        self._own(code, key).set_round(round_)

    def end(self, code: str, key: str) -> None:
        with self._lock:
            self._own(code, key)
            self._end(code)

    def end_expired(self) -> None:
        with self._lock:
            for code in [code for code, entry in self._open.items() if self._is_expired(entry.key)]:
                self._end(code)

    def pause_for_wrong_guess(self, address: str) -> float:
        """Seconds, more for an address that keeps guessing. A right code never waits: a hall shares one address."""
        now = self._clock()
        with self._lock:
            self._wrong_guesses.append((now, address))
            recent = sum(who == address and now - when < GUESS_MEMORY_SECONDS for when, who in self._wrong_guesses)
        return min(LONGEST_PAUSE, GUESS_SECONDS * recent)

    def _own(self, code: str, key: str) -> Classroom:
        with self._lock:
            if not (entry := self._open.get(code)):
                raise Ended
            if not secrets.compare_digest(entry.key.encode(), key.encode()):
                raise RegressionError(NOT_YOURS)
            return entry.classroom

    def _end(self, code: str) -> None:
        del self._open[code]
        self._ended.append(code)

    def _is_expired(self, key: str) -> bool:
        return abs(self._clock() - codes.started(key)) > LONGEST_HOURS * 3600

    def _make_room(self) -> None:
        if len(self._open) >= MOST_CLASSES:
            code = min(self._open, key=lambda code: self._open[code].used)
            if self._clock() - self._open[code].used < UNUSED_SECONDS:
                raise RegressionError(NO_ROOM)
            del self._open[code]
